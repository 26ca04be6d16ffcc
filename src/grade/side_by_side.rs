//! Two outputs as lines side by side, around the first difference that the exercise's rule does not forgive.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use similar::{Algorithm, capture_diff_slices};

use super::dialogue::typed_lines;
use super::{Outcome, Replay, output};
use crate::exercise::{OutputMode, OutputRule, Task, Value};
use crate::words::printable;

const MOST_ROWS: usize = 12;
/// How many of those come before the first difference, where not all can be shown.
const ROWS_BEFORE: usize = 3;
/// Past the first difference, no more lines are lined up.
const MOST_ALIGNED: usize = 200;
/// In characters. A longer line is cut, around its difference if it has one.
const WIDEST: usize = 60;
const SHOWN_BEFORE_A_DIFFERENCE: usize = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideBySide {
    /// How many lines that agree are left out at the start.
    pub lines_before: usize,
    pub rows: Vec<Row>,
    /// Whether more lines follow.
    pub is_cut: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// `None` where that side has no such line.
    pub expected: Option<Vec<Stretch>>,
    pub actual: Option<Vec<Stretch>>,
    /// Spaces are then shown as `·`, tabs as `→`, and a line end that matters as `↵`.
    pub differs: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    pub text: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Plain,
    Differs,
    /// Input, where a terminal would echo it.
    Typed,
}

/// A line as a terminal shows it.
#[derive(Default)]
struct Line {
    printed: Vec<u16>,
    typed: Option<Vec<u16>>,
    /// What of `printed` the rule looks at.
    compared: Vec<u16>,
    /// Whether a line end was printed after it.
    is_finished: bool,
}

impl Line {
    fn is_only_typed(&self) -> bool {
        self.printed.is_empty() && self.typed.is_some()
    }
}

impl SideBySide {
    /// Whether the two differ in just the same texts, so that one of them says it all.
    pub fn is_like(&self, other: &SideBySide) -> bool {
        let marked = |it: &SideBySide| -> Vec<Stretch> {
            let stretches = it.rows.iter().flat_map(|row| row.expected.iter().chain(&row.actual).flatten());
            stretches.filter(|stretch| stretch.kind == Kind::Differs).cloned().collect()
        };
        marked(self) == marked(other)
    }
}

impl Replay {
    /// `None` unless what the two runs print differs.
    pub fn side_by_side(&self, task: &Task) -> Option<SideBySide> {
        let (rule, tolerance) = (task.compare.output?, task.compare.tolerance);
        let (expected, actual) = (&self.expected, &self.actual);
        let has_output = matches!(actual.ending, super::Ending::Returned(_)) || !actual.output.is_empty();
        (has_output && !output::runs_match(rule, tolerance, expected.into(), actual.into())).then_some(())?;
        let stdin = if let Some(Value::Text(text)) = task.typed(&self.input) { text } else { Vec::new() };
        let [expected, actual] = [expected, actual].map(|outcome| lines(outcome, &stdin, rule));
        let pairs = aligned(&expected, &actual, rule);
        let is_positional = matches!(rule.mode, OutputMode::Exact | OutputMode::Lines);
        let differs = |&(left, right): &(Option<&Line>, Option<&Line>)| {
            let [a, b] = [left, right].map(|line| line.map_or(&[][..], |line| &line.compared));
            let is_whole_line = |line: Option<&Line>| line.is_some_and(|line| line.is_finished && !rule.ignore_prompts);
            let rule = if rule.mode.compares_text() { rule } else { OutputRule { mode: OutputMode::Numbers, ..rule } };
            let is_exact = rule.mode == OutputMode::Exact;
            let is_last =
                |line: Option<&Line>, side: &[Line]| line.zip(side.last()).is_some_and(|(a, b)| std::ptr::eq(a, b));
            let ends_differ = is_whole_line(left) != is_whole_line(right)
                && (is_exact || !(is_last(left, &expected) && is_last(right, &actual)));
            !output::matches(rule, tolerance, a, b) || is_positional && ends_differ
        };
        let mut marks: Vec<bool> = pairs.iter().map(differs).collect();
        if matches!(rule.mode, OutputMode::LastLine | OutputMode::LastNumbers(_)) {
            let last = marks.iter().rposition(|&differs| differs).unwrap_or(0);
            marks[..last].fill(false);
        }
        let first = marks.iter().position(|&differs| differs).unwrap_or(0);
        let start = if pairs.len() <= MOST_ROWS { 0 } else { first.saturating_sub(ROWS_BEFORE) };
        let rows = pairs.iter().zip(marks).skip(start).take(MOST_ROWS).map(|(&(a, b), differs)| Row::of(a, b, differs));
        Some(SideBySide { lines_before: start, rows: rows.collect(), is_cut: pairs.len() > start + MOST_ROWS })
    }
}

fn lines(outcome: &Outcome, stdin: &[u16], rule: OutputRule) -> Vec<Line> {
    const NEWLINE: u16 = b'\n' as u16;
    let prompts = if rule.ignore_prompts { output::prompts(outcome.into()) } else { Vec::new() };
    let (mut prompts, mut input) = (prompts.iter().peekable(), typed_lines(stdin, outcome).into_iter().peekable());
    let (mut lines, mut line) = (Vec::new(), Line::default());
    for at in 0..=outcome.output.len() {
        while let Some((_, typed)) = input.next_if(|&(printed, _)| printed <= at) {
            line.typed = Some(typed.strip_suffix(&[NEWLINE]).unwrap_or(typed).to_vec());
            lines.push(std::mem::take(&mut line));
        }
        prompts.next_if(|prompt| prompt.end <= at);
        match outcome.output.get(at) {
            Some(&NEWLINE) => lines.push(Line { is_finished: true, ..std::mem::take(&mut line) }),
            Some(&unit) => {
                line.printed.push(unit);
                line.compared.extend(prompts.peek().is_none_or(|prompt| !prompt.contains(&at)).then_some(unit));
            }
            None => lines.extend((!line.printed.is_empty()).then(|| std::mem::take(&mut line))),
        }
    }
    let is_blank = |line: &mut Line| line.typed.is_none() && String::from_utf16_lossy(&line.printed).trim().is_empty();
    while rule.mode != OutputMode::Exact && lines.pop_if(is_blank).is_some() {}
    lines
}

fn aligned<'a>(
    expected: &'a [Line],
    actual: &'a [Line],
    rule: OutputRule,
) -> Vec<(Option<&'a Line>, Option<&'a Line>)> {
    let key = |line: &'a Line| (format!("{:?}", output::read(rule, &line.compared)), &line.typed);
    let is_same = |(a, b): &(&'a Line, &'a Line)| a.printed == b.printed && a.typed == b.typed || key(a) == key(b);
    let alike = expected.iter().zip(actual).take_while(is_same).count();
    let mut pairs: Vec<_> = (0..alike).map(|at| (expected.get(at), actual.get(at))).collect();
    let [expected, actual] = [expected, actual].map(|side| &side[alike..side.len().min(alike + MOST_ALIGNED)]);
    let keys = [expected, actual].map(|side| side.iter().map(key).collect::<Vec<_>>());
    for operation in capture_diff_slices(Algorithm::Myers, &keys[0], &keys[1]) {
        let mut old = expected[operation.old_range()].iter().peekable();
        let mut new = actual[operation.new_range()].iter().peekable();
        while old.peek().or(new.peek()).is_some() {
            // Input on a line of its own stands beside no printed line.
            let [left, right] = [old.peek(), new.peek()].map(|line| line.is_some_and(|line| line.is_only_typed()));
            pairs.push((old.next_if(|_| left || !right), new.next_if(|_| right || !left)));
        }
    }
    pairs
}

impl Row {
    fn of(expected: Option<&Line>, actual: Option<&Line>, differs: bool) -> Row {
        let is_blank_or_alike = match (expected, actual) {
            (Some(a), Some(b)) => {
                a.is_finished != b.is_finished && (a.typed.is_some() || b.typed.is_some() || a.printed == b.printed)
            }
            (only, other) => only.or(other).is_some_and(|line| line.printed.is_empty()),
        };
        let characters = |line: Option<&Line>| -> Vec<char> {
            let end = line.is_some_and(|line| line.is_finished && differs && is_blank_or_alike).then_some('\n');
            line.map_or(String::new(), |line| String::from_utf16_lossy(&line.printed)).chars().chain(end).collect()
        };
        let [a, b] = [expected, actual].map(characters);
        let [in_a, in_b] = if differs { differing(&a, &b) } else { [0..0, 0..0] };
        let side = |line: Option<&Line>, text: &[char], part| Some(stretches(line?, text, part, differs));
        Row { expected: side(expected, &a, in_a), actual: side(actual, &b, in_b), differs }
    }
}

/// What is left of each when their common start and end are taken away, in whole words.
fn differing(a: &[char], b: &[char]) -> [Range<usize>; 2] {
    let is_between_words = |text: &[char], at: usize| {
        at == 0 || at == text.len() || !(text[at - 1].is_alphanumeric() && text[at].is_alphanumeric())
    };
    let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let is_cut = |&at: &usize| is_between_words(a, at) && is_between_words(b, at);
    let start = (start.saturating_sub(SHOWN_BEFORE_A_DIFFERENCE / 2)..=start).rfind(is_cut).unwrap_or(start);
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let is_cut = |&back: &usize| is_between_words(a, a.len() - back) && is_between_words(b, b.len() - back);
    let end = (0..=end).rfind(is_cut).unwrap_or(0);
    [start..a.len() - end, start..b.len() - end]
}

fn stretches(line: &Line, text: &[char], differing: Range<usize>, shows_spaces: bool) -> Vec<Stretch> {
    let start = if differing.start + 10 < WIDEST { 0 } else { differing.start - SHOWN_BEFORE_A_DIFFERENCE };
    let end = text.len().min(start + WIDEST);
    let visible = |&c: &char| match c {
        ' ' if shows_spaces => '·',
        '\t' if shows_spaces => '→',
        '\n' => '↵',
        _ => c,
    };
    let part = |from: usize, to: usize| text[from.min(end)..to.min(end)].iter().map(visible).collect::<String>();
    let dots = |is_cut: bool| if is_cut { "…" } else { "" };
    let typed = line.typed.as_ref().map(|typed| String::from_utf16_lossy(&typed[..typed.len().min(WIDEST)]));
    let parts = [
        (dots(start > 0).to_owned() + &part(start, differing.start), Kind::Plain),
        (part(differing.start, differing.end), Kind::Differs),
        (part(differing.end, end) + dots(end < text.len()), Kind::Plain),
    ];
    let parts = parts.into_iter().filter(|(text, _)| !text.is_empty()).chain(typed.map(|typed| (typed, Kind::Typed)));
    parts.map(|(text, kind)| Stretch { text: printable(&text), kind }).collect()
}
