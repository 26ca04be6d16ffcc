//! Grades Java exercises by how wrong they are.
#![allow(dead_code, unused_imports)]

mod author;
mod budget;
mod class;
mod cli;
mod count;
mod encoding;
mod exec;
mod exercise;
#[cfg(test)]
mod fuzzing;
mod grade;
mod hint;
mod inspect;
mod intake;
mod ir;
mod java;
mod link;
mod mark;
mod memory;
mod mutate;
mod platform;
mod report;
mod solve;
mod term;
mod words;

pub use cli::run_command_line;
