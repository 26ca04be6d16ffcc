//! The attempt, or the attempt with some edits made: where its runs go, and which edits it could take next.

use super::candidates::{Candidate, Candidates, Cost};
use super::cases::{Cases, Loss, trimmed};
use super::donor::{Donor, Donors, Names};
use super::tree::{Kind, Tree};
use super::{borrow, slips, statements, texts};
use crate::exercise::{Solution, Value};
use crate::grade::{Ending, Grader, Outcome, Tried};
use crate::inspect::Code;
use crate::ir::Span;
use crate::java::SourceFile;

/// How many donors are borrowed from: the first, and those that are most like the draft.
const MOST_DONORS: usize = 4;

pub struct Draft<'a> {
    pub solution: Solution,
    pub tree: Tree,
    /// The edits that made it.
    pub made: Candidate,
    donors: Vec<(&'a Donor, Names)>,
}

/// A draft's runs on the scored cases.
pub struct Runs {
    tried: Vec<Tried>,
    pub losses: Vec<Loss>,
    /// For each case and each node, whether the run gets to that node's statement.
    pub reach: Vec<Vec<bool>>,
}

impl<'a> Draft<'a> {
    pub fn new(
        grader: &Grader,
        code: &Code,
        made: Candidate,
        donors: &Donors,
        mut chosen: Vec<&'a Donor>,
    ) -> Option<Draft<'a>> {
        let tree = Tree::of(grader.task(), code)?;
        chosen.get_mut(1..).unwrap_or_default().sort_by_cached_key(|donor| donor.distance_to(&tree));
        let values = donors.values(grader, code.solution, &tree);
        let donors =
            chosen.into_iter().take(MOST_DONORS).map(|donor| (donor, donor.names_in(&tree, &values))).collect();
        Some(Draft { solution: code.solution.clone(), tree, made, donors })
    }

    pub fn files(&self) -> &[SourceFile] {
        self.solution.own.files()
    }

    pub fn bytes(&self) -> usize {
        self.files().iter().map(|file| file.text.len()).sum()
    }

    /// `edit` as an edit of the attempt.
    pub fn with(&self, edit: &Candidate) -> Candidate {
        let patch = self.made.patch.then(&edit.patch, self.files());
        Candidate { patch, cost: self.made.cost + edit.cost, edits: self.made.edits + edit.edits, is_aligned: false }
    }

    pub fn run(&self, grader: &Grader, cases: &Cases) -> Runs {
        let has_code = self.holders(self.solution.own.bodies().flat_map(|(.., body)| &body.spans).copied());
        let mut trial = grader.traced_trial(&self.solution);
        let mut runs = Runs { tried: Vec::new(), losses: Vec::new(), reach: Vec::new() };
        for position in 0..cases.scored.len() {
            let tried = cases.run(&mut trial, position, self.bytes());
            let mut reach = self.holders(trial.places());
            for id in self.tree.ids() {
                // A statement with no instruction of its own may be run without a trace.
                let is_traced = self.tree[id].kind == Kind::Method || self.tree[id].kind.is_statement() && has_code[id];
                reach[id] |= !is_traced && (self.tree[id].parent == id || reach[self.tree[id].parent]);
            }
            runs.losses.push(cases.loss(position, &tried));
            runs.tried.push(tried);
            runs.reach.push(reach);
        }
        runs
    }

    /// For each node, whether one of `places` is in it.
    fn holders(&self, places: impl IntoIterator<Item = Span>) -> Vec<bool> {
        let mut holds = vec![false; self.tree.nodes.len()];
        for id in places.into_iter().filter_map(|place| self.tree.around(place)) {
            self.tree.ancestors(id).for_each(|at| holds[at] = true);
        }
        holds
    }

    /// The edits that cost at most `ceiling`, the cheapest first.
    pub fn candidates(&self, cases: &Cases, runs: &Runs, ceiling: Cost) -> Vec<Candidate> {
        let surcharges: Vec<Option<Cost>> = self.tree.ids().map(|id| runs.surcharge(id)).collect();
        let mut candidates = Candidates::new(&self.tree, &surcharges, ceiling);
        let failed = || cases.scored.iter().zip(&runs.tried).filter(|(_, tried)| !tried.passes());
        let outcomes = failed().filter_map(|(case, tried)| Some((case.test.expected.as_ref()?, &tried.outcome)));
        let outcomes: Vec<(&Outcome, &Outcome)> = outcomes.collect();
        let answers: Vec<&Value> = outcomes.iter().filter_map(|(expected, _)| result(expected)).take(2).collect();
        let inputs: Vec<&[Value]> = failed().map(|(case, _)| &case.test.input[..]).collect();

        let terms = slips::terms(&self.tree);
        slips::offer(&mut candidates, &terms, &suggested_constants(&inputs, &answers));
        let literals =
            answers.iter().filter(|answer| matches!(answer, Value::Primitive(..) | Value::Text(_) | Value::Null));
        statements::offer(&mut candidates, &terms, &literals.map(|answer| answer.to_string()).collect::<Vec<_>>());
        for (expected, actual) in outcomes {
            if let (Some(Value::Text(expected)), Some(Value::Text(actual))) = (result(expected), result(actual)) {
                texts::offer(&mut candidates, expected, actual);
            }
            if cases.compares_text() && matches!(actual.ending, Ending::Returned(_)) {
                texts::offer(&mut candidates, &expected.output, &actual.output);
                texts::offer(&mut candidates, trimmed(&expected.output), trimmed(&actual.output));
            }
        }
        self.donors.iter().for_each(|(donor, names)| borrow::offer(&mut candidates, &donor.tree, names));
        candidates.into_list()
    }
}

impl Runs {
    /// What an edit at a node costs extra: more where few failing runs get there, or many passing ones do.
    fn surcharge(&self, id: usize) -> Option<Cost> {
        let share = |is_failing: bool| {
            let runs = self.losses.iter().zip(&self.reach).filter(|(loss, _)| (**loss > 0) == is_failing);
            let (reaching, all) =
                runs.fold((0, 0), |(reaching, all), (_, reach)| (reaching + Cost::from(reach[id]), all + 1));
            (2 * reaching).div_ceil(Cost::max(all, 1))
        };
        (share(true) > 0).then(|| 2 - share(true) + share(false) / 2)
    }
}

fn result(outcome: &Outcome) -> Option<&Value> {
    if let Ending::Returned(value) = &outcome.ending { value.as_ref() } else { None }
}

/// A wrong constant is often at the edge of the failing inputs, or is the answer that they should give.
fn suggested_constants(inputs: &[&[Value]], answers: &[&Value]) -> Vec<i64> {
    let number = |value: &Value| match value {
        Value::Primitive(ty, word) if ty.sort().is_integer() => Some(*word),
        _ => None,
    };
    let mut constants: Vec<i64> = answers.iter().filter_map(|answer| number(answer)).collect();
    for position in 0..3 {
        let values = || inputs.iter().filter_map(|input| number(input.get(position)?));
        constants.extend(values().min().into_iter().flat_map(|least| [least.saturating_sub(1), least]));
        constants.extend(values().max().into_iter().flat_map(|most| [most, most.saturating_add(1)]));
    }
    constants.sort_unstable();
    constants.dedup();
    constants
}
