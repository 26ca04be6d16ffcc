//! Tests that drive the built `howwrong`.

mod book;
mod browser;
mod cases;
mod class;
mod commands;
mod engine;
mod exercise_files;
mod exercises;
mod intake;
mod platforms;
mod report;
mod serve;
mod support;
