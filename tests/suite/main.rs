//! Tests that drive the built `howwrong`.

mod browser;
mod class;
mod commands;
mod exercise_files;
mod exercises;
mod intake;
mod platforms;
mod report;
mod support;
