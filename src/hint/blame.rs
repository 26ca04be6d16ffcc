//! Ranks lines by how closely running them goes with failing.
//!
//! The measure is Ochiai's: the share of failing inputs that pass through a line, times the share of inputs through it
//! that fail. A line with a condition also answers for the inputs that take each of its branches.

use std::collections::{BTreeMap, BTreeSet};

use rug::{Integer, Rational};
use serde::{Deserialize, Serialize};

use super::effort::{self, Effort};
use super::evidence::{Evidence, Run};
use crate::grade::{Ending, InputSet};
use crate::inspect::Place;
use crate::ir::Span;
use crate::mutate::Edits;
use crate::words::percent;

/// How many lines a student is shown.
const SHOWN: usize = 3;

/// A file's position, and a line in it.
pub type Line = (u32, u32);
/// A line, or one branch of a condition on it.
type Element = (Line, Option<(Span, bool)>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspect {
    #[serde(flatten)]
    pub place: Place,
    /// The student's own line.
    pub source: String,
    pub reason: String,
}

pub struct Blamed {
    pub line: Line,
    /// The branch that speaks against the line more than the line as a whole does.
    branch: Option<(Span, bool)>,
    suspicion: f64,
    basis: Basis,
}

enum Basis {
    /// Of all inputs that get there, and of the failing ones.
    Counted { through: Integer, failing: Integer },
    /// Of the failing runs that were traced.
    Sampled { failing: usize },
}

/// The lines that some failing input runs, the likeliest first.
pub fn rank(evidence: &Evidence) -> Vec<Blamed> {
    let mut by_line: BTreeMap<Line, Blamed> = BTreeMap::new();
    for blamed in counted(evidence).unwrap_or_else(|| sampled(evidence)) {
        if by_line.get(&blamed.line).is_none_or(|known| blamed.suspicion > known.suspicion) {
            by_line.insert(blamed.line, blamed);
        }
    }
    let mut chances: BTreeMap<Line, u32> = BTreeMap::new();
    for edit in Edits::usual(evidence.code).into_list() {
        *chances.entry((edit.span.file, edit.span.line)).or_default() += 1;
    }
    let stops: BTreeSet<Line> = evidence.failing.iter().filter_map(stopped_at).map(|at| (at.file, at.line)).collect();

    // Among lines that the inputs cannot tell apart, a longer one has more room for a slip.
    let weight = |blamed: &Blamed| {
        let room = f64::from(chances.get(&blamed.line).copied().unwrap_or(0));
        let runs_only_when_failing = blamed.branch.is_none()
            && matches!(&blamed.basis, Basis::Counted { through, failing } if through == failing && *failing == evidence.grade.measure.lower);
        let bonus = if runs_only_when_failing {
            1.4
        } else if stops.contains(&blamed.line) {
            1.2
        } else {
            1.0
        };
        blamed.suspicion * (1.0 + 0.1 * libm::log(1.0 + room)) * bonus
    };
    let lines = evidence.code.lines();
    let mut ranking: Vec<Blamed> = by_line.into_values().filter(|blamed| lines.contains(&blamed.line)).collect();
    ranking.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    ranking
}

fn stopped_at(run: &Run) -> Option<Span> {
    match run.trace.outcome.ending {
        Ending::Threw { at, .. } => at,
        Ending::NeverEnds { at } | Ending::TooSlow { at } => Some(at),
        _ => None,
    }
}

fn counted(evidence: &Evidence) -> Option<Vec<Blamed>> {
    let (coverage, all_failing) = (evidence.coverage.as_ref()?, &evidence.grade.measure);
    let lines = coverage.lines.iter().map(|(line, inputs)| (*line, None, inputs));
    let branches =
        coverage.branches.iter().map(|(branch, inputs)| ((branch.0.file, branch.0.line), Some(*branch), inputs));
    let mut effort = Effort::new(evidence.grader, effort::BLAME);
    let mut blamed = Vec::new();
    for (line, branch, inputs) in lines.chain(branches) {
        let inputs: &InputSet = inputs;
        let failing = effort.count(&evidence.grader.both(inputs, &evidence.grade.failing))?;
        if failing.share.value > 0 {
            let through = effort.count(inputs)?;
            let part_of = |whole: &Rational| Rational::from(&failing.share.value / whole).to_f64();
            let suspicion = (part_of(&all_failing.share.value) * part_of(&through.share.value)).sqrt();
            blamed.push(Blamed {
                line,
                branch,
                suspicion,
                basis: Basis::Counted { through: through.lower, failing: failing.lower },
            });
        }
    }
    Some(blamed)
}

fn sampled(evidence: &Evidence) -> Vec<Blamed> {
    let elements = |run: &Run| {
        let lines = run.trace.lines.iter().map(|line| (*line, None));
        let branches = run.trace.branches.iter().map(|branch| ((branch.0.file, branch.0.line), Some(*branch)));
        lines.chain(branches).collect::<Vec<_>>()
    };
    let mut tally: BTreeMap<Element, [usize; 2]> = BTreeMap::new();
    for (kind, runs) in [&evidence.failing, &evidence.passing].into_iter().enumerate() {
        for element in runs.iter().flat_map(elements) {
            tally.entry(element).or_default()[kind] += 1;
        }
    }
    let distance = evidence.grade.measure.share.value.to_f64().max(1e-100);
    let blame = |((line, branch), [failing, passing]): (Element, [usize; 2])| {
        let of_failing = failing as f64 / evidence.failing.len() as f64;
        let of_passing = (passing as f64 + 0.5) / (evidence.passing.len() as f64 + 0.5);
        let that_fail = of_failing * distance / (of_failing * distance + of_passing * (1.0 - distance));
        Blamed { line, branch, suspicion: (of_failing * that_fail).sqrt(), basis: Basis::Sampled { failing } }
    };
    tally.into_iter().filter(|(_, [failing, _])| *failing > 0).map(blame).collect()
}

pub fn report(evidence: &Evidence, ranking: &[Blamed]) -> Vec<Suspect> {
    let suspect = |blamed: &Blamed| {
        let (file, line) = blamed.line;
        let place = evidence.code.place(Span { file, line, ..Span::default() });
        Suspect { place, source: evidence.code.quote_line(file, line), reason: reason(evidence, blamed) }
    };
    let (size, all_failing) = (&evidence.grader.size().upper, &evidence.grade.measure.lower);
    // What goes more with passing than with failing speaks for a line, not against it.
    let speaks_against = |blamed: &&Blamed| match &blamed.basis {
        Basis::Counted { through, failing } => Integer::from(failing * size) >= Integer::from(through * all_failing),
        Basis::Sampled { .. } => true,
    };
    ranking.iter().filter(speaks_against).take(SHOWN).map(suspect).collect()
}

fn reason(evidence: &Evidence, blamed: &Blamed) -> String {
    let wording = evidence.wording;
    let event = match blamed.branch {
        Some((span, value)) => {
            wording.say("event_branch", &[("condition", &evidence.code.quote(span)), ("value", &value)])
        }
        None => wording.say("event_line", &[]),
    };
    match &blamed.basis {
        Basis::Sampled { failing } => {
            wording.say("blame_sampled", &[("event", &event), ("through", failing), ("tried", &evidence.failing.len())])
        }
        Basis::Counted { through, failing } => {
            let (size, all_failing) = (&evidence.grader.size().upper, &evidence.grade.measure.lower);
            let share = |part: Integer, whole: Integer| percent(&Rational::from((part, whole.max(1.into()))));
            let of_failing = share(failing.clone(), all_failing.clone());
            let of_passing = share(Integer::from(through - failing), Integer::from(size - all_failing));
            let key = if through == size { "blame_everyone" } else { "blame_counted" };
            wording.say(key, &[("event", &event), ("failing", &of_failing), ("passing", &of_passing)])
        }
    }
}
