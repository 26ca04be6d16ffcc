//! Grades Java exercises by how wrong they are.
#![allow(dead_code, unused_imports)]

mod budget;
mod count;
mod encoding;
mod exercise;
mod intake;
mod ir;
mod java;
mod solve;
mod term;
mod words;
