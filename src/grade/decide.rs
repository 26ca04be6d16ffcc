//! Finds the inputs for which a question's answer is yes, each shape by the means that is predicted to cost least.
//!
//! A few concrete runs tell what running a whole shape would cost. Terms get a fraction of that, so that a wrong guess
//! wastes little. What they leave open goes to the `floor`.

use rug::Integer;

use super::measure::Tally;
use super::set::{Bench, Described, InputSet, Operation, Part};
use super::{Broken, Grader};
use crate::budget::{Budget, Work};
use crate::count::{Answer, Exact};
use crate::exec::Ending;
use crate::exercise::Value;
use crate::ir::Word;
use crate::term::Term;

/// For terms and counting, over all shapes, where running every input is out of reach.
const WORK_FOR_TERMS: Work = 1_600_000_000;
/// Shapes whose costs rise steadily may take this many times as much, since they are likely to end in an exact count.
const STRETCH: Work = 2;
/// Once one shape cannot be exact, the rest share about this much.
const WORK_AFTER_GIVING_UP: Work = 60_000_000;
/// Terms always get this much, and are not tried on a shape that costs less than a tenth of it to run.
const LEAST_FOR_TERMS: Work = 400_000;
/// Terms get this fraction of what running every input would cost.
const FRACTION_FOR_TERMS: f64 = 0.15;
/// After terms have failed on a shape that can be run, they are tried again only with this many times the work.
const RETRY_FACTOR: Work = 12;
/// No counter finishes a formula with more terms than this, and bounds gain nothing from one with more than that.
/// Even looking through them is slow.
const MOST_TERMS_COUNTED: Work = 400_000;
const MOST_TERMS_BOUNDED: Work = 100_000;
const LEAST_SWEPT: u32 = 1 << 21;
const PROBES: usize = 12;
/// Probing stops early after this much work, as it does on endless loops.
const WORK_FOR_PROBES: Work = 400_000;

/// A yes-or-no question about each input.
pub(super) trait Question {
    /// The answer as terms, for the inputs that meet `requires`.
    fn pose(&mut self, shape: usize, budget: &mut Budget) -> Option<Posed>;

    /// `None` if it cannot be told. `place` is given when most inputs of a shape are asked about in order.
    fn ask(&mut self, input: &[Value], place: Option<(usize, u64)>) -> Result<Option<bool>, Halt>;

    /// What `ask` has cost so far.
    fn spent(&self) -> Cost;
}

pub(super) struct Posed {
    pub bench: Bench,
    /// Disjoint from `unknown`.
    pub holds: Term,
    pub unknown: Term,
}

/// A reason to stop asking.
pub(super) enum Halt {
    Broken(Broken),
    /// Some input reaches what we do not model.
    Unsupported(Ending),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub work: f64,
    pub steps: f64,
}

impl Cost {
    pub fn times(self, factor: f64) -> Cost {
        Cost { work: self.work * factor, steps: self.steps * factor }
    }

    pub fn plus(self, other: Cost) -> Cost {
        Cost { work: self.work + other.work, steps: self.steps + other.steps }
    }
}

/// An assignment that was run, and the answer on it.
pub(super) type Asked = (Vec<Word>, Option<bool>);

/// What a few concrete runs of a shape showed.
pub(super) struct Probe {
    pub each: Cost,
    answers: Vec<Asked>,
}

/// A shape that terms did not settle.
pub(super) struct Open {
    pub shape: usize,
    /// What terms did show, if anything.
    pub known: Option<Described>,
    /// Whether `known` was counted, so that only the inputs that it leaves in doubt need running.
    pub is_counted: bool,
    /// How many inputs need running, and what each costs.
    pub count: Integer,
    pub each: Cost,
}

/// The state of one question's answering.
pub(super) struct Decision<'a> {
    pub grader: &'a Grader,
    pub question: &'a mut dyn Question,
    /// The work spent on terms.
    pub work: Work,
    pub methods: Vec<&'static str>,
}

impl Decision<'_> {
    pub fn decide(&mut self) -> Result<InputSet, Halt> {
        let grader = self.grader;
        let mut parts = vec![Part::Empty; grader.shapes.len()];
        let mut probes = Vec::new();
        for (shape, _) in grader.domain.occupied() {
            probes.push((shape, self.probe_shape(shape)?));
        }
        let cost_of = |(shape, probe): &(usize, Probe)| probe.each.times(grader.shapes[*shape].size.to_f64());
        let can_run_all = self.can_run(probes.iter().map(cost_of).fold(Cost::default(), Cost::plus));
        let (mut budget, mut largest_success) = (grader.budget(STRETCH * WORK_FOR_TERMS), 0);
        let (mut open, mut largest_failure, mut has_given_up) = (Vec::new(), 0, false);
        for (position, probed) in probes.iter().enumerate() {
            let (cost, (shape, probe)) = (cost_of(probed).work, probed);
            let fraction = grader.allowed(LEAST_FOR_TERMS).max((cost * FRACTION_FOR_TERMS) as Work);
            let share =
                grader.share_for_terms(&budget, probes.len() - position, (!has_given_up).then_some(largest_success));
            let allowance = if can_run_all { fraction } else { fraction.min(share).min(budget.left()) };
            let is_worth_trying =
                cost > (LEAST_FOR_TERMS / 10) as f64 && (!can_run_all || allowance / RETRY_FACTOR > largest_failure);
            let mut attempt = Budget::new(allowance);
            let outcome = if is_worth_trying {
                self.try_terms(*shape, probe, can_run_all, &mut attempt)?
            } else {
                Err(self.untouched(*shape, probe))
            };
            self.work += attempt.spent().min(allowance);
            let _ = budget.spend(attempt.spent().min(allowance));
            match outcome {
                Ok(part) => (parts[*shape], largest_success) = (part, largest_success.max(attempt.spent())),
                Err(left) => {
                    has_given_up |= !left.is_counted && !self.can_run(cost_of(probed));
                    largest_failure =
                        largest_failure.max(if is_worth_trying && !left.is_counted { allowance } else { 0 });
                    open.push(left);
                }
            }
        }
        self.settle(open, &mut parts)?;
        Ok(InputSet(parts.into()))
    }

    fn probe_shape(&mut self, shape: usize) -> Result<Probe, Halt> {
        let (admitted, at) = (&self.grader.domain.0[shape], &self.grader.shapes[shape]);
        let most = at.size.to_usize().map_or(PROBES, |size| PROBES.min(size.div_ceil(4)));
        let is_admitted = |draw: &Vec<Word>| admitted.membership(at, draw) == Some(true);
        let mut draws: Vec<_> = at.draws().take(8 * PROBES).filter(is_admitted).take(most).collect();
        if draws.is_empty() {
            draws = self.grader.bench(shape).sample(admitted, at, most, &mut self.grader.budget(WORK_FOR_TERMS / 100));
        }
        self.probe(shape, draws)
    }

    fn probe(&mut self, shape: usize, draws: Vec<Vec<Word>>) -> Result<Probe, Halt> {
        let before = self.question.spent();
        let (mut answers, mut cost) = (Vec::new(), Cost::default());
        for draw in draws {
            let answer = self.question.ask(&self.grader.shapes[shape].arguments(&draw), None)?;
            answers.push((draw, answer));
            cost = self.question.spent().plus(before.times(-1.0));
            if cost.work > WORK_FOR_PROBES as f64 && (answers.len() >= 4 || cost.work > 20.0 * WORK_FOR_PROBES as f64) {
                break;
            }
        }
        Ok(Probe { each: cost.times(1.0 / answers.len().max(1) as f64), answers })
    }

    fn untouched(&self, shape: usize, probe: &Probe) -> Open {
        Open { shape, known: None, is_counted: false, count: self.grader.shapes[shape].size.clone(), each: probe.each }
    }

    /// The shape's part, if terms settle it.
    fn try_terms(
        &mut self,
        shape: usize,
        probe: &Probe,
        can_run: bool,
        budget: &mut Budget,
    ) -> Result<Result<Part, Open>, Halt> {
        let posed = budget.within(budget.left() / 3 * 2, |budget| self.question.pose(shape, budget));
        let Some(Posed { mut bench, holds, unknown }) = posed.filter(|posed| posed.is_worth_counting(probe, can_run))
        else {
            return Ok(Err(self.untouched(shape, probe)));
        };
        let size = bench.terms.cone(&[holds, unknown]).len() as Work;
        if size > self.grader.allowed(MOST_TERMS_COUNTED) {
            return Ok(Err(self.untouched(shape, probe)));
        }
        let (admitted, at) = (&self.grader.domain.0[shape], &self.grader.shapes[shape]);
        let assumed = admitted.assumption(&mut bench.terms);
        let [holds, mut unknown] = [holds, unknown].map(|term| bench.terms.and(assumed, term));
        // A sweep settles a doubt at a known cost, so other means get less.
        let is_sweepable = can_run && unknown != Term::FALSE && at.size >= LEAST_SWEPT;
        let share = if is_sweepable { budget.left() / 8 } else { budget.left() };
        let counts = budget.within(share, |budget| count_both(&mut bench, holds, &mut unknown, budget));
        let Some((sure, doubtful)) = counts else {
            let known = (size <= self.grader.allowed(MOST_TERMS_BOUNDED)).then(|| bench.described(holds, unknown));
            return Ok(Err(Open { known, ..self.untouched(shape, probe) }));
        };
        let mut known = bench.described(holds, unknown);
        self.methods.push(sure.method.name());
        known.tally = Some(Tally { upper: sure.count.clone() + &doubtful, ..sure.into() });
        if doubtful == 0 {
            known.formulas.possible = None;
            let part = Part::from(known);
            return Ok(Ok(if admitted.formula().is_some() {
                part
            } else {
                part.combine(admitted, Operation::Both, at)
            }));
        }
        // The inputs in doubt are often the costly ones.
        let mut draws =
            bench.counter.sample(&mut bench.terms, unknown, PROBES, &mut self.grader.budget(WORK_FOR_TERMS / 50));
        draws.retain(|draw| admitted.membership(at, draw) == Some(true));
        let each = if draws.is_empty() { probe.each } else { self.probe(shape, draws)?.each };
        Ok(Err(Open { shape, known: Some(known), is_counted: true, count: doubtful, each }))
    }
}

/// The counts of both conditions. `unknown` becomes false if no input meets it.
fn count_both(bench: &mut Bench, holds: Term, unknown: &mut Term, budget: &mut Budget) -> Option<(Exact, Integer)> {
    let Bench { terms, counter } = bench;
    if budget.within(budget.left() / 3, |budget| counter.satisfy(terms, *unknown, budget)) == Answer::No {
        *unknown = Term::FALSE;
    }
    let doubtful = budget.within(budget.left() / 3, |budget| counter.exact(terms, *unknown, budget))?;
    Some((counter.exact(terms, holds, budget)?, doubtful.count))
}

impl Grader {
    /// What the `remaining`th shape from the end may spend, given the most that one has needed, unless one has failed.
    fn share_for_terms(&self, budget: &Budget, remaining: usize, largest_success: Option<Work>) -> Work {
        let Some(largest) = largest_success else {
            return self.allowed(WORK_AFTER_GIVING_UP) / remaining.max(4) as Work;
        };
        // Later shapes cost more, so one that needs much more than an even share shows that they will not all fit.
        let share = budget.left() / (remaining as Work + 1) * 2;
        share.min(largest.saturating_mul(3).max(share / STRETCH))
    }
}

impl Posed {
    /// The two executors check each other on the runs that were made anyway. Those also show if terms leave so much
    /// unknown that they would save little running.
    fn is_worth_counting(&self, probe: &Probe, can_run: bool) -> bool {
        const MOST_TERMS_CHECKED: usize = 20_000;
        let terms = &self.bench.terms;
        let checked = &probe.answers[..probe.answers.len().min(2 + MOST_TERMS_CHECKED / terms.len())];
        let (mut agrees, mut unknown) = (true, 0);
        for (draw, answer) in checked {
            let values = terms.evaluate_all(draw);
            let [holds, is_unknown] = [self.holds, self.unknown].map(|term| values[term.index()] != 0);
            agrees &= is_unknown || answer.is_none_or(|answer| answer == holds);
            unknown += usize::from(is_unknown);
        }
        debug_assert!(agrees, "the symbolic and concrete executors disagree");
        agrees && !(can_run && 2 * unknown > checked.len())
    }
}
