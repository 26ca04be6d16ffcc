//! Renders results: as a table, JSON, CSV and HTML.

pub mod csv;
pub mod json;
pub mod paths;
pub mod phrases;
pub mod table;
pub mod terminal;
pub mod verify;
