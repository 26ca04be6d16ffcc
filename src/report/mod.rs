//! Renders results: as a table, JSON, CSV and HTML.

pub mod check;
pub mod csv;
mod examples;
pub mod explain;
pub mod hint;
pub mod html;
pub mod json;
pub mod mutate;
pub mod notices;
pub mod output;
pub mod paths;
pub mod phrases;
pub mod prose;
pub mod sheet;
pub mod table;
pub mod terminal;
pub mod verify;
pub mod walkthrough;
