//! Tests that drive the built `howwrong`.

mod author;
mod book;
mod browser;
mod cases;
mod class;
mod commands;
mod engine;
mod exercise_files;
mod exercises;
mod hint;
mod intake;
mod marks;
mod mutate;
mod platforms;
mod report;
mod serve;
mod support;
