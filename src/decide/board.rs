//! What is known so far of each shape, for every engine to read and add to.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;

use rug::Integer;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::question::{Halt, Question};
use crate::budget::{Budget, Work};
use crate::ir::{Binary, Word};
use crate::plan::{Engine, Ledger, Problem, Progress};
use crate::sets::{Bits, Bounded, Count, Described, InputSet, Part, Space};
use crate::term::{Term, Terms};

/// What running inputs one by one may take. The other engines leave to it what fits in this.
pub const MOST_FOR_RUNS: Work = 7_000_000_000;
/// So few inputs in doubt can be found and named one by one, in a shape of any size.
const FEW_INPUTS: usize = 256;
/// How many of a shape's members that were found by running are named in its formula.
const MOST_NAMED: usize = 4;

pub struct Board<'a> {
    pub space: &'a Space,
    pub question: &'a mut dyn Question,
    /// By their positions, so the smallest is first.
    pub open: BTreeMap<usize, Open>,
    pub counters: Ledger,
    settled: Vec<Part>,
    methods: BTreeSet<&'static str>,
    has_member: bool,
}

/// An assignment that was run, and the answer on it.
pub type Asked = (Vec<Word>, Option<bool>);

/// A shape that is not settled.
#[derive(Default)]
pub struct Open {
    /// The work of running one of the inputs in doubt.
    pub each: f64,
    /// Runs that were made before any term, for terms to be checked against.
    pub probes: Vec<Asked>,
    pub known: Option<Known>,
    /// The answers on the shape's first draws.
    pub drawn: Vec<Option<bool>>,
    /// Hashes of the inputs that runs have shown to be members, and not to be. A collision only understates.
    members: FxHashSet<u64>,
    others: FxHashSet<u64>,
    named: Vec<Vec<Word>>,
}

/// What formulas show of an open shape.
pub struct Known {
    /// The engine whose formulas these are.
    pub posed_by: &'static str,
    pub described: Described,
    /// How many inputs they leave in doubt, where that and the sure ones have been counted.
    pub in_doubt: Option<Integer>,
    /// The work of listing what they say of every input, unless the shape is too large for that.
    pub cost_to_list: Option<Work>,
    pub listed: Option<Bounded<Bits>>,
}

pub type Started<'a> = Option<Box<dyn Engine<Board<'a>> + 'a>>;
pub type Turn = Progress<Result<(), Halt>>;

impl Problem for Board<'_> {
    type Answer = Result<(), Halt>;
}

impl<'a> Board<'a> {
    pub fn new(space: &'a Space, question: &'a mut dyn Question) -> Board<'a> {
        Board {
            open: space.domain.occupied().map(|(shape, _)| (shape, Open::default())).collect(),
            settled: vec![Part::Empty; space.shapes.len()],
            counters: Ledger::default(),
            methods: BTreeSet::new(),
            has_member: false,
            space,
            question,
        }
    }

    /// Does an engine's turn, which is the last if it halts or leaves no shape open.
    pub fn turn(&mut self, work: impl FnOnce(&mut Self) -> Result<Turn, Halt>) -> Turn {
        match work(self) {
            Err(halt) => Progress::Solved(Err(halt)),
            Ok(_) if self.open.is_empty() => Progress::Solved(Ok(())),
            Ok(progress) => progress,
        }
    }

    /// Whether the answer is surely yes for some input.
    pub fn has_member(&self) -> bool {
        self.has_member || self.open.values().any(|open| open.count().is_some_and(|count| count.lower > 0))
    }

    pub fn is_admitted(&self, shape: usize, assignment: &[Word]) -> bool {
        self.space.domain.0[shape].membership(&self.space.shapes[shape], assignment) == Some(true)
    }

    /// Runs one input of the domain, charges for it, and remembers the answer.
    pub fn ask(&mut self, shape: usize, assignment: &[Word], budget: &mut Budget) -> Result<Option<bool>, Halt> {
        /// Choosing the input, and keeping its answer.
        const WORK_AROUND_A_RUN: Work = 150;
        let before = self.question.work();
        let answer = self.question.ask(&self.space.shapes[shape].arguments(assignment), None)?;
        let _ = budget.spend(self.question.work() - before + WORK_AROUND_A_RUN + 10 * assignment.len() as Work);
        self.has_member |= answer == Some(true);
        if let Some((open, is_member)) = self.open.get_mut(&shape).zip(answer) {
            let is_new = if is_member { &mut open.members } else { &mut open.others }.insert(hash(assignment));
            if is_member && is_new && open.named.len() < MOST_NAMED {
                open.named.push(assignment.to_vec());
            }
        }
        Ok(answer)
    }

    pub fn credit(&mut self, method: &'static str) {
        self.methods.insert(method);
    }

    /// Nothing more can be found out about the shape.
    pub fn settle(&mut self, shape: usize, part: Part, method: &'static str) {
        let part = self.space.admit(shape, part);
        self.has_member |= part.has_member_at_hand();
        self.settled[shape] = part;
        self.open.remove(&shape);
        self.credit(method);
    }

    /// The work of running what is in doubt in a shape, unless that is out of the question.
    pub fn cost_to_run(&self, shape: usize) -> Option<Work> {
        let open = self.open.get(&shape)?;
        let in_doubt = open.known.as_ref().filter(|known| known.listed.is_some() || known.few_in_doubt().is_some());
        let inputs = match in_doubt.and_then(|known| known.in_doubt.as_ref()) {
            Some(inputs) => inputs.to_f64(),
            None => self.space.shapes[shape].small_size()? as f64,
        };
        Some((inputs * open.each.max(1.0)) as Work)
    }

    /// The same once what formulas show has been listed, at best.
    pub fn cost_to_list_and_run(&self, shape: usize) -> Option<Work> {
        let open = self.open.get(&shape)?;
        let known = open.known.as_ref().filter(|known| known.listed.is_none())?;
        let runs = known.in_doubt.as_ref().map_or(0.0, Integer::to_f64) * open.each;
        Some(known.cost_to_list?.saturating_add(runs as Work))
    }

    pub fn least_cost(&self, shape: usize) -> Option<Work> {
        self.cost_to_run(shape).into_iter().chain(self.cost_to_list_and_run(shape)).min()
    }

    pub fn can_run(&self, shape: usize) -> bool {
        self.least_cost(shape).is_some_and(|cost| cost <= self.space.allowed(MOST_FOR_RUNS))
    }

    pub fn ruled_out(&self) -> usize {
        self.open.values().map(|open| open.others.len()).sum()
    }

    /// The set, with bounds and an estimate for each shape that is still open, and what gave its counts.
    pub fn close(mut self) -> (InputSet, Vec<&'static str>) {
        for (shape, open) in std::mem::take(&mut self.open) {
            let described = open.into_bounds(self.space, shape);
            let method = described.count.as_ref().map_or("sample", |count| count.method);
            self.settle(shape, described.into(), method);
        }
        if self.methods.len() > 1 {
            self.methods.remove("constant");
        }
        (InputSet(self.settled.into()), self.methods.into_iter().collect())
    }
}

impl Known {
    pub fn few_in_doubt(&self) -> Option<usize> {
        self.in_doubt.as_ref()?.to_usize().filter(|&inputs| inputs <= FEW_INPUTS)
    }
}

impl Open {
    pub fn count(&self) -> Option<&Count> {
        self.known.as_ref()?.described.count.as_ref()
    }

    /// Whether a run has already answered for the input.
    pub fn has_asked(&self, assignment: &[Word]) -> bool {
        self.others.contains(&hash(assignment)) || self.members.contains(&hash(assignment))
    }

    fn into_bounds(self, space: &Space, at: usize) -> Described {
        let (shape, mut context) = (&space.shapes[at], space.context(at));
        let mut count = self.count().cloned().unwrap_or_else(|| {
            let admitted = space.domain.0[at].count_at_hand().map(|count| count.upper);
            Count { upper: admitted.unwrap_or(shape.size.clone()), ..Count::exactly(Integer::new(), "sample") }
        });
        let is_sure_counted = self.known.as_ref().is_some_and(|known| known.in_doubt.is_some());
        let mut described = self.known.map(|known| known.described).unwrap_or_else(|| {
            let admitted = space.domain.0[at].assumption(&mut context.terms);
            context.described(Term::FALSE, admitted)
        });
        described.drawn = self.drawn;
        let estimate = described.estimate(shape, (&count.lower, &count.upper), is_sure_counted);
        count.estimate = estimate.or(count.estimate);

        let unproved = described.memberships(&self.named).into_iter().filter(Option::is_none).count();
        count.lower = (count.lower + unproved).max(self.members.len().into());
        count.upper = count.upper.min(shape.size.clone() - self.others.len());
        count.witness = count.witness.or(self.named.first().cloned());
        count.method = if count.method == "solver" { count.method } else { "sample" };

        let [sure, possible] =
            [&described.formulas.sure, described.formulas.possible()].map(|it| context.terms.import(it));
        let named = any_of(&mut context.terms, self.named.iter().filter(|_| unproved > 0));
        let sure = context.terms.or(sure, named);
        let unknown = if described.formulas.possible.is_some() { possible } else { Term::FALSE };
        Described { count: Some(count), drawn: described.drawn, ..context.described(sure, unknown) }
    }
}

fn hash(assignment: &[Word]) -> u64 {
    FxBuildHasher.hash_one(assignment)
}

/// Holds on just these assignments.
pub fn any_of<'a>(terms: &mut Terms, assignments: impl Iterator<Item = &'a Vec<Word>>) -> Term {
    assignments.fold(Term::FALSE, |any, assignment| {
        let this = assignment.iter().enumerate().fold(Term::TRUE, |all, (at, &word)| {
            let variable = terms.variable(at);
            let value = terms.constant(terms.sort(variable), word);
            let is_equal = terms.binary(Binary::Eq, variable, value);
            terms.and(all, is_equal)
        });
        terms.or(any, this)
    })
}
