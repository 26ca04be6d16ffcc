//! Says in words how far a count that is not exact did get.

use crate::decide::MOST_FOR_RUNS;
use crate::sets::{InputSet, Space};
use crate::words::thousands;

/// The greatest length up to which every shape is counted exactly, if there is one.
fn exact_length(space: &Space, set: &InputSet) -> Option<usize> {
    let lengths = space.shapes.iter().map(|shape| shape.longest());
    let inexact = lengths.clone().zip(set.0.iter()).filter(|(_, part)| !part.is_counted());
    let first_inexact = inexact.map(|(length, _)| length).min()?;
    (lengths.min()? < first_inexact).then(|| first_inexact - 1)
}

/// For a set of failing inputs with no known member. `ruled_out` inputs of its open shapes were run.
pub(super) fn in_words(space: &Space, failing: &InputSet, ruled_out: usize) -> String {
    let inputs = |kind: &str| format!("{} {kind}input{}", thousands(&ruled_out), if ruled_out == 1 { "" } else { "s" });
    match exact_length(space, failing) {
        Some(length) if ruled_out == 0 => format!("proved for lengths up to {length}"),
        Some(length) => format!("proved for lengths up to {length}, and no failure in {}", inputs("other ")),
        None if ruled_out == 0 => "no failure was found".into(),
        None => format!("no failure in {}", inputs("")),
    }
}

/// Smaller bounds within which the count would be exact, if running an input takes `each`.
pub(super) fn exact_within(space: &Space, failing: &InputSet, each: f64) -> Option<String> {
    if let Some(length) = exact_length(space, failing) {
        return Some(format!("lengths of at most {length}"));
    }
    let variables = &space.shapes.last()?.variables;
    let inputs = space.allowed(MOST_FOR_RUNS / 4) as f64 / each.max(1.0) / space.shapes.len() as f64;
    // Powers are found by whole numbers, since `powf` differs between machines.
    let widths = [1, 2, 5].into_iter().flat_map(|lead| (0..10).map(move |zeros| lead * 10_u64.pow(zeros)));
    let fits = |width: &u64| (0..variables.len().max(1)).fold(1.0, |product, _| product * *width as f64) <= inputs;
    let widest = variables.iter().map(|variable| variable.size()).max()?;
    // A prediction that the present bounds would do is plainly too hopeful.
    let width = widths.filter(fits).max().filter(|&width| width > 1 && u128::from(width) < widest)?;
    Some(format!("at most {} values for each input", thousands(&width)))
}
