//! The paths of one solution, as a table and as JSON.

use rug::Integer;
use serde::Serialize;

use super::terminal::Align::{Left, Right};
use super::terminal::{BOLD, Cell, UNSURE, columns, styled};
use super::{json, phrases};
use crate::class::{Exact, Tally};
use crate::grade::Path;
use crate::words::{brief, counted, nearest_double, percent, printable};

pub struct Listing {
    /// Such as `int max(int[] a)`.
    pub signature: String,
    pub inputs: Tally,
    pub bounds: Vec<String>,
    /// `None` where there are too many.
    pub paths: Option<Vec<Path>>,
}

pub fn table(listing: &Listing) -> String {
    let inputs = printable(&format!("{}: {}", phrases::inputs(&listing.inputs), listing.bounds.join("; ")));
    let heading = format!("{}\n{inputs}\n\n", styled(BOLD, &listing.signature));
    let Some(paths) = &listing.paths else {
        return heading + "There are too many paths to list. Smaller bounds, or a larger --budget, may list them.\n";
    };
    let row = |path: &Path| {
        let kind = Cell::new(UNSURE, if path.is_illegal { "illegal" } else { "" });
        [
            brief(&path.count).into(),
            percent(&path.share).into(),
            path.outcome.clone().into(),
            kind,
            Cell::whole(&path.condition),
        ]
    };
    let headings = [("inputs", Right), ("share", Right), ("outcome", Left), ("", Left), ("condition", Left)];
    let illegal = paths.iter().filter(|path| path.is_illegal).count();
    let illegal = if illegal > 0 { format!(", {illegal} illegal") } else { String::new() };
    let rows: Vec<_> = paths.iter().map(row).collect();
    format!("{heading}{}\n{}{illegal}\n", columns(headings, &rows), counted(&paths.len(), "path"))
}

pub fn json(listing: &Listing) -> String {
    #[derive(Serialize)]
    struct ListingKeys<'a> {
        format: u32,
        inputs: &'a Exact<Integer>,
        bounds: &'a [String],
        paths: Option<Vec<PathKeys<'a>>>,
    }
    #[derive(Serialize)]
    struct PathKeys<'a> {
        count: Exact<&'a Integer>,
        share: f64,
        condition: &'a str,
        outcome: &'a str,
        illegal: bool,
    }
    fn keys(path: &Path) -> PathKeys<'_> {
        let (count, share) = (Exact(&path.count), nearest_double(&path.share));
        PathKeys { count, share, condition: &path.condition, outcome: &path.outcome, illegal: path.is_illegal }
    }
    let paths = listing.paths.as_ref().map(|paths| paths.iter().map(keys).collect());
    json::pretty(&ListingKeys {
        format: json::FORMAT,
        inputs: &listing.inputs.estimate,
        bounds: &listing.bounds,
        paths,
    })
}
