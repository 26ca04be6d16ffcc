//! For those who write exercises: starting one, and finding what is wrong with one before a class does.

pub mod check;
pub mod scaffold;
