//! The words that several formats share.

use rug::Rational;

use crate::class::{Entry, Finding, Outline, Problem, Results, Tally, Verdict, Witness};
use crate::exercise::Value;
use crate::reword::TextDifference;
use crate::words::{brief, counted, percent, ratio, rounded, thousands};

pub fn undecided(finding: &Finding) -> String {
    format!("no full proof: {}", finding.shown.as_deref().unwrap_or("no failure was found"))
}

/// `14,504`, or `about 14,500` for an estimate.
pub fn count(tally: &Tally) -> String {
    if tally.is_exact() {
        return brief(&tally.estimate.0);
    }
    let number = brief(&rounded(&tally.estimate.0, &tally.lower.0..=&tally.upper.0));
    format!("about {}", number.trim_start_matches('~'))
}

/// How many inputs fail: as `count`, or for a vast number `all` or `about 6 in 7`.
pub fn failing(tally: &Tally) -> String {
    match ratio(&tally.share.0) {
        _ if tally.estimate.0.significant_bits() < 50 => count(tally),
        Some((some, of)) => format!("about {} in {}", thousands(&some), thousands(&of)),
        None if tally.share.0 == 1 && tally.is_exact() => "all".into(),
        None if tally.share.0 > 0.5 => "nearly all".into(),
        None => count(tally),
    }
}

/// With every digit, where it is exact and they are not too many to read.
pub fn full_count(tally: &Tally) -> String {
    if tally.is_exact() && tally.lower.0.significant_bits() <= 65 { thousands(&tally.lower.0) } else { count(tally) }
}

pub fn inputs(tally: &Tally) -> String {
    format!("{} {}", full_count(tally), if tally.upper.0 == 1 { "input" } else { "inputs" })
}

/// An estimate of none or all is still not known to be so.
pub fn share(tally: &Tally) -> String {
    let share = percent(&tally.share.0);
    match share.as_str() {
        _ if tally.is_exact() => share,
        "0%" | "<0.01%" => "likely <0.01%".into(),
        "100%" | ">99.99%" => "likely >99.99%".into(),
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
    // Java stays fit to paste.
    let link = if witness.java.is_some() { " //" } else { ":" };
    Some(witness.call())
        .filter(|call| !call.is_empty())
        .map_or(outcomes.clone(), |call| format!("{call}{link} {outcomes}"))
}

/// Whether an outcome starts with a verb, as `never ends` does, and not with a value or `a = [1]`.
fn is_clause(outcome: &str) -> bool {
    let (word, rest) = outcome.split_once(' ').unwrap_or_default();
    let is_literal = ["true", "false", "null"].contains(&word);
    !word.is_empty() && !is_literal && word.bytes().all(|byte| byte.is_ascii_lowercase()) && !rest.starts_with('=')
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

/// A `?` follows what is provisional.
fn flagged(text: Option<String>, is_provisional: bool) -> String {
    text.map(|text| text + if is_provisional { "?" } else { "" }).unwrap_or_default()
}

pub fn rank(entry: &Entry) -> String {
    flagged(entry.rank.map(|rank| rank.to_string()), entry.overall().is_estimated())
}

pub fn mark(finding: &Finding) -> String {
    flagged(finding.suggested_score.map(score), finding.is_provisional())
}

/// Whether the bar is so much fuller than the mark that a student would wonder.
pub fn is_mark_against_bar(finding: &Finding) -> bool {
    let bar = finding.detail.as_ref().map_or(0.0, |detail| detail.hint.progress);
    finding.suggested_score.is_some_and(|mark| bar - mark > 0.3)
}

/// How far an estimate may yet move the mark, where that is worth saying.
pub fn mark_range(finding: &Finding) -> Option<String> {
    let [low, high] = finding.score_range?.map(score);
    Some(format!("Sampling could not settle the mark: it is from {low} to {high}."))
}

/// The one thing most worth saying beside a verdict.
pub fn details(finding: &Finding, explain: impl Fn(&Problem) -> String) -> String {
    match (&finding.problem, &finding.witness) {
        (Some(problem), _) => explain(problem),
        (_, Some(found)) if finding.is_only_slow => format!("right, but too slow on {}", found.call()),
        _ if finding.is_only_wording => format!("only the wording differs: {}", differences(finding)),
        _ if !finding.wording.is_empty() => {
            format!("the wording differs ({}), and so does the logic", differences(finding))
        }
        (_, Some(found)) => witness(found),
        _ if finding.verdict == Verdict::Undecided => undecided(finding),
        _ => finding.broken_rules.first().cloned().unwrap_or_else(|| paths(finding)),
    }
}

/// `"Hi" for "Hi!"`.
pub fn difference(difference: &TextDifference) -> String {
    let quoted = |text: &String| Value::Text(text.encode_utf16().collect());
    match [&difference.printed, &difference.expected] {
        [printed, expected] if printed.is_empty() => format!("{} left out", quoted(expected)),
        [printed, expected] if expected.is_empty() => format!("{} added", quoted(printed)),
        [printed, expected] => format!("{} for {}", quoted(printed), quoted(expected)),
    }
}

fn differences(finding: &Finding) -> String {
    let mut each: Vec<String> = finding.wording.iter().map(difference).collect();
    each.dedup();
    each.join(", ")
}

/// Without the names of files, which often hold a student's.
pub fn nameless_problem(entry: &Entry, problem: &Problem) -> String {
    match problem.span {
        _ if entry.submission.refusal.is_some() => "the files cannot be graded as they are".into(),
        Some(span) if span.line > 0 => format!("line {}: {}", span.line, problem.message),
        _ => problem.message.clone(),
    }
}
