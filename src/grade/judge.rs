//! Whether one input fails, given both outcomes. `differ` says the same with terms.

use super::output;
use crate::exec::{Ending, Outcome};
use crate::exercise::{Compare, END_OF_STEP, Value};

/// `None` if either outcome is unknown, or the reference did not finish.
pub(super) fn fails(compare: &Compare, expected: &Outcome, actual: &Outcome) -> Option<bool> {
    if compare.is_per_call && compare.output.is_some() {
        let differs_in_results = fails(&Compare { output: None, ..*compare }, expected, actual)?;
        return Some(differs_in_results || print_differently(compare, [expected, actual]));
    }
    let prints_alike = || {
        compare.output.is_none_or(|rule| output::runs_match(rule, compare.tolerance, expected.into(), actual.into()))
    };
    let is_same = match (&expected.ending, &actual.ending) {
        (expected, actual) if expected.is_unknown() || expected.is_stuck() || actual.is_unknown() => return None,
        (Ending::Threw { class: expected, .. }, Ending::Threw { class: actual, .. }) => {
            expected == actual && (!compare.output_before_exception || prints_alike())
        }
        (Ending::Threw { .. } | Ending::Exited, Ending::Diverges) => return None,
        (Ending::Exited, Ending::Exited) => true,
        (Ending::Returned(expected_result), Ending::Returned(actual_result)) => {
            (!compare.result || all_same(expected_result.as_slice(), actual_result.as_slice(), compare.tolerance))
                && all_same(&expected.arguments, &actual.arguments, compare.tolerance)
                && prints_alike()
        }
        _ => false,
    };
    Some(!is_same || !super::files::all_match(compare, &expected.files, &actual.files))
}

pub(super) fn of_step(ending: Ending, printed: &[u16]) -> Outcome {
    Outcome { output: printed.to_vec(), ..Outcome::bare(ending) }
}

/// Whether two runs differ in what some step printed.
fn print_differently(compare: &Compare, runs: [&Outcome; 2]) -> bool {
    if runs[0].output == runs[1].output {
        return false;
    }
    let [expected, actual] = runs.map(|run| {
        let step = |printed| of_step(Ending::Returned(None), printed);
        run.output.split(|&unit| unit == END_OF_STEP).map(step).collect::<Vec<_>>()
    });
    expected.len() != actual.len()
        || expected.iter().zip(&actual).any(|(expected, actual)| steps_differ(compare, expected, actual))
}

pub(super) fn steps_differ(compare: &Compare, expected: &Outcome, actual: &Outcome) -> bool {
    let of_one_call = Compare { is_per_call: false, output_before_exception: true, ..*compare };
    fails(&of_one_call, expected, actual) == Some(true)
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
        (Value::Object(label, expected), Value::Object(other, actual)) => {
            label == other && all_same(expected, actual, tolerance)
        }
        _ => expected == actual,
    }
}
