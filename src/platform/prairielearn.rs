//! PrairieLearn's `results.json`.

use serde_json::json;

use super::feedback;
use crate::class::{Finding, Outline, Results};
use crate::exercise::Exercise;
use crate::report::json::pretty;
use crate::words::nearest_double;

/// `results` has one entry. What does not compile, or is beyond us, costs the student no attempt.
pub fn render(exercise: &Exercise, results: &Results) -> String {
    let entry = &results.entries[0];
    let parts = || entry.assessment.parts.iter().zip(&results.parts);
    let is_counted = parts().any(|(finding, _)| finding.failing.is_some());
    let Some(score) = entry.overall().score.filter(|_| is_counted) else {
        let mut errors: Vec<String> = parts().map(|(finding, _)| feedback::of_part(exercise, entry, finding)).collect();
        errors.dedup();
        return pretty(&json!({ "gradable": false, "format_errors": errors }));
    };
    let test = |(finding, outline): (&Finding, &Outline)| {
        let most = 100.0 * nearest_double(&outline.weight);
        let points = super::points(finding.score.unwrap_or(0.0), most);
        json!({ "name": outline.name, "points": points, "max_points": most, "output": feedback::of_part(exercise, entry, finding) })
    };
    let tests: Vec<_> = parts().map(test).collect();
    pretty(
        &json!({ "gradable": true, "score": score, "output": feedback::of_submission(entry).join("\n"), "tests": tests }),
    )
}
