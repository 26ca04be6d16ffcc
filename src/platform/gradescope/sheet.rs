//! Gradescope's `results.json` for a sheet: a test for each exercise.

use serde_json::{Value, json};

use super::{Memo, Metadata, number};
use crate::platform::{feedback, points};
use crate::report::json::pretty;
use crate::sheet::{Item, ItemMark, Marks, Points, SheetResults, Standing};

/// `results` has one student, who has marks.
pub fn render(results: &SheetResults, marks: &Marks, metadata: &Metadata) -> String {
    let (sheet, Standing { member, .. }) = (results.sheet, &results.standings[0]);
    let total = metadata.total_points.unwrap_or(sheet.points().to_f64());
    let scaled = |earned: Points| points(earned.share_of(sheet.points()), total);
    let test = |(position, (item, mark)): (usize, (&Item, &ItemMark))| {
        let mut test = json!({
            "name": item.exercise.title,
            "status": if mark.points() == Some(item.points) { "passed" } else { "failed" },
            "output": feedback::of_item(results, position),
            "visibility": "visible",
        });
        if let Some(earned) = mark.points() {
            (test["score"], test["max_score"]) = (scaled(earned).into(), scaled(item.points).into());
        }
        test
    };
    // Gradescope must have a number. What is beyond us takes nothing from the student.
    let not_final = || scaled(marks.so_far()).max(number(&metadata.previous["score"]).unwrap_or(0.0));
    let memo = |(position, item): (usize, &Item)| {
        Memo::of(&item.exercise, results.entry(member, position), &metadata.earlier(&item.exercise))
    };
    pretty(&json!({
        "score": marks.total.map_or_else(not_final, scaled),
        "output": feedback::of_sheet(results, marks).join("\n"),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": sheet.items.iter().zip(&marks.items).enumerate().map(test).collect::<Vec<Value>>(),
        "extra_data": {
            "howwrong": sheet.items.iter().enumerate().map(memo).collect::<Vec<Memo>>(),
            "needs_a_person": marks.total.is_none(),
            "provisional": marks.is_provisional(),
        },
    }))
}
