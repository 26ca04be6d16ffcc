//! PrairieLearn's `results.json`.

use serde_json::json;

use super::feedback;
use crate::class::{Finding, Outline, Results};
use crate::exercise::Exercise;
use crate::report::json::pretty;
use crate::sheet::{Item, ItemMark, Marks, SheetResults};
use crate::words::nearest_double;

/// `results` has one entry. What does not compile, or is beyond us, costs the student no attempt.
pub fn render(exercise: &Exercise, results: &Results) -> String {
    let entry = &results.entries[0];
    let parts = || entry.assessment.parts.iter().zip(&results.parts);
    let is_counted = parts().any(|(finding, _)| finding.failing.is_some());
    let Some(score) = entry.overall().suggested_score.filter(|_| is_counted) else {
        let mut errors: Vec<String> = parts().map(|(finding, _)| feedback::of_part(exercise, entry, finding)).collect();
        errors.dedup();
        return pretty(&json!({ "gradable": false, "format_errors": errors }));
    };
    let test = |(finding, outline): (&Finding, &Outline)| {
        let most = 100.0 * nearest_double(&outline.weight);
        let points = super::points(finding.suggested_score.unwrap_or(0.0), most);
        json!({ "name": outline.name, "points": points, "max_points": most, "output": feedback::of_part(exercise, entry, finding) })
    };
    let tests: Vec<_> = parts().map(test).collect();
    pretty(
        &json!({ "gradable": true, "score": score, "output": feedback::of_submission(entry).join("\n"), "tests": tests }),
    )
}

/// `results` has one student, who spends no attempt if none of their solutions could be run.
pub fn of_sheet(results: &SheetResults, marks: &Marks) -> String {
    let (items, output) = (results.sheet.items.iter(), feedback::of_sheet(results, marks));
    let mut parts = results.exercises.iter().flat_map(|it| &it.entries).flat_map(|entry| &entry.assessment.parts);
    if !parts.any(|finding| finding.failing.is_some()) {
        let error = |(position, item): (usize, &Item)| {
            format!("{}: {}", item.exercise.title, feedback::of_item(results, position))
        };
        let errors: Vec<String> = items.enumerate().map(error).chain(output).collect();
        return pretty(&json!({ "gradable": false, "format_errors": errors }));
    }
    let test = |(position, (item, mark)): (usize, (&Item, &ItemMark))| {
        let (points, output) = (mark.points().unwrap_or_default(), feedback::of_item(results, position));
        json!({ "name": item.exercise.title, "points": points, "max_points": item.points, "output": output })
    };
    let tests: Vec<_> = items.zip(&marks.items).enumerate().map(test).collect();
    let score = marks.so_far().share_of(results.sheet.points());
    pretty(&json!({ "gradable": true, "score": score, "output": output.join("\n"), "tests": tests }))
}
