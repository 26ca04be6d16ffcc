//! The words that several formats share.

use rug::Rational;

use crate::class::{Entry, Finding, Outline, Problem, Results, Tally, Verdict, Witness};
use crate::words::{brief, counted, percent, thousands};

pub const UNDECIDED: &str = "no failing input was found, and no proof that there is none";

/// `14,504`, or `about 14,000` for an estimate.
pub fn count(tally: &Tally) -> String {
    let number = brief(&tally.estimate.0);
    if tally.is_exact() { number } else { format!("about {}", number.trim_start_matches('~')) }
}

/// With every digit, where it is exact.
pub fn full_count(tally: &Tally) -> String {
    if tally.is_exact() { thousands(&tally.lower.0) } else { count(tally) }
}

pub fn inputs(tally: &Tally) -> String {
    format!("{} {}", full_count(tally), if tally.upper.0 == 1 { "input" } else { "inputs" })
}

/// An estimate of none or all is still not known to be so.
pub fn share(tally: &Tally) -> String {
    let share = percent(&tally.share.0);
    match share.as_str() {
        _ if tally.is_exact() => share,
        "0%" => "about <0.01%".into(),
        "100%" => "about >99.99%".into(),
        _ => format!("about {share}"),
    }
}

pub fn score(score: f64) -> String {
    percent(&Rational::from_f64(score).unwrap_or_default())
}

pub fn witness(witness: &Witness) -> String {
    let Witness { expected, actual, .. } = witness;
    let outcomes = match [expected, actual].map(|outcome| is_clause(outcome)) {
        [false, false] => format!("expected {expected}, got {actual}"),
        [false, true] => format!("expected {expected}, but it {actual}"),
        [true, false] => format!("the reference {expected}, but this gives {actual}"),
        [true, true] => format!("the reference {expected}, but this {actual}"),
    };
    Some(witness.call()).filter(|call| !call.is_empty()).map_or(outcomes.clone(), |call| format!("{call}: {outcomes}"))
}

/// Whether an outcome starts with a verb, as `never ends` does, and not with a value or `a = [1]`.
fn is_clause(outcome: &str) -> bool {
    let (word, rest) = outcome.split_once(' ').unwrap_or_default();
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()) && !rest.starts_with('=')
}

/// What is known of a count that is not exact.
pub fn uncertainty(tally: &Tally, exact_within: Option<&str>) -> Option<String> {
    let [low, high] = tally.interval.each_ref().map(|end| brief(&end.0));
    let (lower, upper) = (brief(&tally.lower.0), brief(&tally.upper.0));
    let mend = exact_within.map(|bounds| format!(" It would be exact with {bounds}.")).unwrap_or_default();
    let sentence =
        format!("The count is an estimate: {low} to {high} with 99% confidence, and surely {lower} to {upper}.");
    (!tally.is_exact()).then(|| sentence + &mend)
}

pub fn bounds(parts: &[Outline]) -> Vec<String> {
    let line = |part: &Outline| match parts {
        [_] => part.bounds.join("; "),
        _ => format!("{}: {}", part.name, part.bounds.join("; ")),
    };
    parts.iter().map(line).filter(|line| !line.is_empty()).collect()
}

/// `2 correct, 3 wrong`.
pub fn verdicts(results: &Results) -> String {
    let phrase = |verdict: Verdict| {
        let count = results.entries.iter().filter(|entry| entry.overall().verdict == verdict).count();
        (count > 0).then(|| format!("{} {}", thousands(&count), verdict.name()))
    };
    Verdict::ALL.into_iter().filter_map(phrase).collect::<Vec<_>>().join(", ")
}

/// `11 paths, 6 illegal`.
pub fn paths(finding: &Finding) -> String {
    match (finding.paths.map(|paths| counted(&paths, "path")), finding.illegal_paths) {
        (Some(paths), Some(illegal)) => format!("{paths}, {illegal} illegal"),
        (Some(paths), None) => paths,
        (None, _) => "too many paths to list".into(),
    }
}

/// A `?` follows what rests on an estimate.
fn provisional(text: Option<String>, finding: &Finding) -> String {
    text.map(|text| text + if finding.is_provisional() { "?" } else { "" }).unwrap_or_default()
}

pub fn rank(entry: &Entry) -> String {
    provisional(entry.rank.map(|rank| rank.to_string()), entry.overall())
}

pub fn mark(finding: &Finding) -> String {
    provisional(finding.score.map(score), finding)
}

/// The one thing most worth saying beside a verdict.
pub fn details(finding: &Finding, explain: impl Fn(&Problem) -> String) -> String {
    match (&finding.problem, &finding.witness) {
        (Some(problem), _) => explain(problem),
        (_, Some(found)) => witness(found),
        _ if finding.verdict == Verdict::Undecided => UNDECIDED.into(),
        _ => finding.broken_rules.first().cloned().unwrap_or_else(|| paths(finding)),
    }
}

/// Without the names of files, which often hold a student's.
pub fn nameless_problem(entry: &Entry, problem: &Problem) -> String {
    match problem.span {
        _ if entry.submission.refusal.is_some() => "the files cannot be graded as they are".into(),
        Some(span) if span.line > 0 => format!("line {}: {}", span.line, problem.message),
        _ => problem.message.clone(),
    }
}
