//! Tests that drive the built `howwrong`.

mod browser;
mod support;
