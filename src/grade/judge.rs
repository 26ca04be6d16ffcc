//! Whether one input fails, given both outcomes. `differ` says the same with terms.

use super::output;
use crate::exec::{Ending, Outcome};
use crate::exercise::{Compare, Value};

/// `None` if either outcome is unknown, or the reference did not finish.
pub(super) fn fails(compare: &Compare, expected: &Outcome, actual: &Outcome) -> Option<bool> {
    let is_same = match (&expected.ending, &actual.ending) {
        (expected, actual) if expected.is_unknown() || expected.is_stuck() || actual.is_unknown() => return None,
        (Ending::Threw { class: expected, .. }, Ending::Threw { class: actual, .. }) => expected == actual,
        (Ending::Threw { .. } | Ending::Exited, Ending::Doomed) => return None,
        (Ending::Exited, Ending::Exited) => true,
        (Ending::Returned(expected_result), Ending::Returned(actual_result)) => {
            (!compare.result || all_same(expected_result.as_slice(), actual_result.as_slice(), compare.tolerance))
                && all_same(&expected.arguments, &actual.arguments, compare.tolerance)
                && compare
                    .output
                    .is_none_or(|rule| output::matches(rule, compare.tolerance, &expected.output, &actual.output))
        }
        _ => false,
    };
    Some(!is_same)
}

/// With a harness, an input passes if `check` returns.
pub(super) fn fails_harness(outcome: &Outcome) -> Option<bool> {
    (!outcome.ending.is_unknown()).then_some(!matches!(outcome.ending, Ending::Returned(_)))
}

fn all_same(expected: &[Value], actual: &[Value], tolerance: f64) -> bool {
    expected.len() == actual.len()
        && expected.iter().zip(actual).all(|(expected, actual)| is_same(expected, actual, tolerance))
}

fn is_same(expected: &Value, actual: &Value, tolerance: f64) -> bool {
    match (expected, actual) {
        (Value::Primitive(ty, expected), Value::Primitive(other, actual)) if ty == other && ty.sort().is_floating() => {
            output::is_near(ty.sort().decode(*expected), ty.sort().decode(*actual), tolerance)
        }
        (Value::Items(expected), Value::Items(actual)) => all_same(expected, actual, tolerance),
        _ => expected == actual,
    }
}
