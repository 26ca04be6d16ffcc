//! For those who write exercises: starting one, and finding what is wrong with one before a class does.

pub mod check;
mod class_scaffold;
pub mod scaffold;
mod unchecked;
pub mod unit_tests;
