//! One run of an attempt as a table: a row for each line that does something, and a column for each variable.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::exercise::Value;
use crate::exercise::policy::Wording;
use crate::grade::{Arguments, Ending, Grader, Step};
use crate::inspect::{Code, Place, encloses};
use crate::ir::Span;
use crate::java::syntax::ast::{Expr, ExprKind};
use crate::words::thousands;

/// How many steps of a run are recorded.
const MOST_STEPS: usize = 2_000;
/// How many turns are shown at the start and at the end of a loop. The last is often only the test that ends it.
const TURNS_SHOWN: usize = 2;
/// With more variables than this, or wider ones, a row lists its changes in words.
pub const MOST_COLUMNS: usize = 6;
const WIDEST_COLUMNS: usize = 44;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walkthrough {
    pub heading: String,
    /// The names of the columns that hold values.
    pub variables: Vec<String>,
    pub rows: Vec<Row>,
    /// What the run gives, and what it should, where that may be told.
    pub ending: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// `None` for a row that stands for many.
    pub place: Option<Place>,
    /// How many calls deep it is, from 0.
    pub depth: usize,
    pub code: String,
    /// For each of the variables, its new value, or nothing where it keeps the one above.
    pub values: Vec<String>,
    pub note: String,
}

/// How a walkthrough is made.
pub struct Walker<'a> {
    pub grader: &'a Grader,
    pub code: &'a Code<'a>,
    pub wording: &'a Wording,
    pub most_rows: usize,
    /// Whether the reference's answer may be told.
    pub tells_answer: bool,
}

/// A row, before the columns are known.
struct Entry {
    span: Option<Span>,
    depth: usize,
    changes: Vec<(String, String)>,
    notes: Vec<String>,
}

impl Walker<'_> {
    pub fn walk(&self, input: &Arguments) -> Option<Walkthrough> {
        let (solution, inputs) = (self.code.solution, std::slice::from_ref(input));
        let (stepped, steps) = self.grader.step_through(solution, inputs, MOST_STEPS).pop()?;
        let replay = self.grader.replay(solution, inputs).pop()?;
        let is_cut_short = steps.len() == MOST_STEPS || stepped.ending.is_stuck() || stepped.ending == Ending::Unknown;
        // Showing a collection runs the `toString` of its items, which could steer the run.
        (is_cut_short || stepped.ending == replay.actual.ending).then_some(())?;
        let mut entries = self.shortened(self.folded(self.telling(steps), is_cut_short), is_cut_short);
        if let (Ending::Threw { at: Some(_), .. }, Some(last)) =
            (&stepped.ending, entries.last_mut().filter(|_| !is_cut_short))
        {
            last.notes.push(stepped.ending.to_string());
        }
        let (expected, actual) = replay.describe();
        let key = match replay.fails.filter(|_| self.tells_answer) {
            Some(true) => "walk_fails",
            Some(false) => "walk_passes",
            None => "walk_ends",
        };
        let variables = columns(&entries);
        Some(Walkthrough {
            heading: self.wording.say("walk_heading", &[("input", &self.grader.task().show(input))]),
            rows: entries.into_iter().map(|entry| self.row(entry, &variables)).collect(),
            variables,
            ending: self.wording.say(key, &[("expected", &expected), ("actual", &actual)]),
        })
    }

    /// Joins a loop's update to its test, and drops the steps in which nothing is seen to happen.
    fn telling(&self, steps: Vec<Step>) -> Vec<Step> {
        let written: BTreeSet<Span> = self.code.expressions().map(|expr| expr.span).collect();
        let mut joined: Vec<Step> = Vec::new();
        for mut step in steps {
            let leads_in = |last: &mut Step| {
                (last.span.file, last.span.line, last.depth) == (step.span.file, step.span.line, step.depth)
                    && !last.is_entry
                    && last.decisions.is_empty()
                    && last.printed.is_empty()
                    && last.returned.is_none()
            };
            if let Some(last) = joined.pop_if(leads_in) {
                step.changes = latest(last.changes.into_iter().chain(step.changes));
            }
            joined.push(step);
        }
        let mut telling: Vec<Step> = Vec::new();
        for mut step in joined.into_iter().rev() {
            step.decisions.retain(|(condition, _)| written.contains(condition));
            let is_quiet = step.changes.is_empty()
                && step.decisions.is_empty()
                && step.printed.is_empty()
                && step.returned.is_none();
            let calls = |next: &Step| next.depth > step.depth && !step.is_entry;
            let is_brace = || self.code.quote_line(step.span.file, step.span.line) == "}";
            if !is_quiet || telling.last().map_or_else(|| !is_brace(), calls) {
                telling.push(step);
            }
        }
        telling.reverse();
        telling
    }

    /// The middle turns of a long loop become one row.
    fn folded(&self, mut steps: Vec<Step>, is_cut_short: bool) -> Vec<Entry> {
        // A loop that was still going has no last turns to show.
        let going: Vec<usize> =
            steps.last().filter(|_| is_cut_short).iter().flat_map(|last| &last.turns).map(|turn| turn.run).collect();
        let is_late =
            |step: &Step| step.turns.iter().any(|turn| going.contains(&turn.run) && turn.number > TURNS_SHOWN);
        steps.truncate(steps.iter().position(is_late).unwrap_or(steps.len()));
        let turns: BTreeMap<usize, usize> =
            steps.iter().flat_map(|step| &step.turns).map(|turn| (turn.run, turn.number + 1)).collect();
        let fold_of = |step: &Step| {
            let is_in_the_middle = |run, number| {
                turns[&run] >= 2 * TURNS_SHOWN + 2 && (TURNS_SHOWN..turns[&run] - TURNS_SHOWN).contains(&number)
            };
            step.turns.iter().find(|turn| is_in_the_middle(turn.run, turn.number)).map(|turn| (turn.run, turn.header))
        };
        let entry = |group: &[Step]| match fold_of(&group[0]) {
            None => self.entry(&group[0]),
            Some((run, header)) => {
                let (count, place) = (thousands(&(turns[&run] - 2 * TURNS_SHOWN)), self.code.place(header));
                let note = self.wording.say("walk_turns", &[("count", &count), ("place", &place)]);
                let depth = group.iter().map(|step| step.depth).min().unwrap_or(0);
                let changes = group.iter().filter(|step| step.depth == depth).flat_map(|step| step.changes.clone());
                Entry { span: None, depth, changes: latest(changes), notes: vec![note] }
            }
        };
        let mut entries: Vec<Entry> =
            steps.chunk_by(|a, b| fold_of(a).is_some() && fold_of(a) == fold_of(b)).map(entry).collect();
        entries.extend(is_cut_short.then(|| self.gap("walk_goes_on")));
        entries
    }

    /// Leaves out the middle of a table that is still too long, or the end of one whose run goes on.
    fn shortened(&self, mut entries: Vec<Entry>, is_cut_short: bool) -> Vec<Entry> {
        if entries.len() > self.most_rows + 1 && is_cut_short {
            entries.drain(self.most_rows..entries.len() - 1);
        } else if entries.len() > self.most_rows + 1 {
            let start = self.most_rows / 2;
            let skipped: Vec<Entry> = entries.drain(start..entries.len() - start).collect();
            let depth = entries[start].depth;
            let gap = self.gap("walk_skipped");
            let changes = skipped.into_iter().filter(|entry| entry.depth == depth).flat_map(|entry| entry.changes);
            entries.insert(start, Entry { depth, changes: latest(changes), ..gap });
        }
        entries
    }

    fn gap(&self, key: &str) -> Entry {
        Entry { span: None, depth: 0, changes: Vec::new(), notes: vec![self.wording.say(key, &[])] }
    }

    fn entry(&self, step: &Step) -> Entry {
        let say = |key, value: &dyn std::fmt::Display| self.wording.say(key, &[("value", value)]);
        let decided = |&(condition, value): &(Span, bool)| {
            self.wording.say("walk_decides", &[("condition", &self.code.quote(condition)), ("value", &value)])
        };
        let mut notes: Vec<String> = step.decisions.iter().map(decided).collect();
        let printed = Value::Text(step.printed.iter().copied().take(200).collect());
        notes.extend((!step.printed.is_empty()).then(|| say("walk_prints", &printed)));
        notes.extend(step.returned.iter().map(|value| say("walk_returns", value)));
        let header = || {
            self.code
                .methods()
                .into_iter()
                .rfind(|method| encloses(method.span, step.span))
                .map(|method| method.name.span)
        };
        let is_lambda = |expr: &Expr| matches!(expr.kind, ExprKind::Lambda(_)) && encloses(expr.span, step.span);
        let span =
            (step.is_entry && !self.code.expressions().any(is_lambda)).then(header).flatten().unwrap_or(step.span);
        Entry { span: Some(span), depth: step.depth, changes: step.changes.clone(), notes }
    }

    fn row(&self, Entry { span, depth, changes, notes }: Entry, variables: &[String]) -> Row {
        let value_of = |name: &String| changes.iter().find(|change| change.0 == *name).map(|change| change.1.clone());
        let in_words =
            changes.iter().filter(|_| variables.is_empty()).map(|(name, value)| format!("`{name} = {value}`"));
        let note = if span.is_some() {
            in_words.chain(notes).collect::<Vec<_>>()
        } else {
            notes.into_iter().chain(in_words).collect()
        };
        Row {
            place: span.map(|span| self.code.place(span)),
            depth,
            code: span.map_or_else(|| "...".into(), |span| self.code.quote_line(span.file, span.line)),
            values: variables.iter().map(|name| value_of(name).unwrap_or_default()).collect(),
            note: note.join(", "),
        }
    }
}

/// The last value of each variable, in the order in which they first come.
fn latest(changes: impl Iterator<Item = (String, String)>) -> Vec<(String, String)> {
    let mut latest: Vec<(String, String)> = Vec::new();
    for (name, value) in changes {
        match latest.iter_mut().find(|known| known.0 == name) {
            Some(known) => known.1 = value,
            None => latest.push((name, value)),
        }
    }
    latest
}

/// None, if they would not fit side by side.
fn columns(entries: &[Entry]) -> Vec<String> {
    let changes = || entries.iter().flat_map(|entry| &entry.changes);
    let names: Vec<String> = latest(changes().cloned()).into_iter().map(|(name, _)| name).collect();
    let width = |name: &String| {
        changes().filter(|change| change.0 == *name).map(|change| change.1.chars().count()).fold(name.len(), usize::max)
    };
    if names.len() <= MOST_COLUMNS && names.iter().map(width).sum::<usize>() <= WIDEST_COLUMNS {
        names
    } else {
        Vec::new()
    }
}
