//! What terms leave open is run input by input: all of it if that fits the budget, and otherwise a seeded sample.

use super::Grader;
use super::bits::Bits;
use super::decide::{Asked, Cost, Decision, Halt, Open};
use super::measure::Tally;
use super::set::{Bench, Bounded, Described, Operation, Part, WORK_TO_LIST};
use super::walk::Walk;
use crate::budget::{Budget, Work};
use crate::count;
use crate::ir::{Binary, Word};
use crate::term::{Formula, Term, Terms};

/// The stated budget of the concrete floor, with a margin for the error of predicting it.
const STEPS_TO_RUN: Work = 1_300_000_000;
/// The same for work, which includes the library's.
const WORK_TO_RUN: Work = 100_000_000_000;
/// Where the whole cannot be exact, this much goes on the shapes that can, and this much on sampling the others.
const WORK_FOR_SMALL_SHAPES: Work = 100_000_000;
const WORK_TO_SAMPLE: Work = 200_000_000;
const WORK_TO_BOUND: Work = 500_000_000;
const MOST_DRAWS: usize = 4000;
/// So few inputs are named one by one in a formula.
const FEW_POINTS: usize = 256;

impl Grader {
    /// How many inputs the floor would run in a few seconds, at this cost for each.
    pub(super) fn most_inputs_to_run(&self, each: Cost) -> f64 {
        let limits = [(STEPS_TO_RUN / 10, each.steps), (WORK_TO_RUN / 50, each.work)];
        limits.into_iter().map(|(limit, each)| self.allowed(limit) as f64 / each.max(1.0)).fold(1e9, f64::min)
    }
}

impl Decision<'_> {
    pub(super) fn can_run(&self, cost: Cost) -> bool {
        cost.steps <= self.grader.allowed(STEPS_TO_RUN) as f64 && cost.work <= self.grader.allowed(WORK_TO_RUN) as f64
    }

    pub(super) fn settle(&mut self, open: Vec<Open>, parts: &mut [Part]) -> Result<(), Halt> {
        let grader = self.grader;
        let cost_of = |open: &Open| open.each.times(open.count.to_f64());
        let is_listable = |open: &Open| grader.shapes[open.shape].small_size().is_some();
        let can_run_all = open.iter().all(|open| is_listable(open) || open.is_counted && open.count <= FEW_POINTS)
            && self.can_run(open.iter().map(cost_of).fold(Cost::default(), Cost::plus));
        let mut small = grader.budget(WORK_FOR_SMALL_SHAPES);
        let is_run = |open: &Open| {
            let is_listed_anyway = matches!(grader.domain.0[open.shape], Part::Listed(_)) && open.count <= FEW_POINTS;
            is_listable(open) && (can_run_all || is_listed_anyway || small.spend(cost_of(open).work as Work).is_ok())
        };
        let (run, sampled): (Vec<Open>, Vec<Open>) = open.into_iter().partition(is_run);
        for open in &run {
            parts[open.shape] = self.run_all(open)?;
        }
        // Most of this work goes on hunting for a member, which is not needed once one is known.
        let has_member = parts.iter().any(|part| !matches!(part, Part::Empty) && part.is_counted());
        let mut budget = grader.budget(if has_member { WORK_TO_BOUND / 4 } else { WORK_TO_BOUND });
        for (position, open) in sampled.iter().enumerate() {
            let work = grader.allowed(WORK_TO_SAMPLE) / sampled.len() as Work;
            let share = budget.left() / (sampled.len() - position) as Work;
            let part = Part::from(budget.within(share, |budget| self.sample(open, work, budget))?);
            let admitted = &grader.domain.0[open.shape];
            parts[open.shape] = if admitted.formula().is_some() {
                part
            } else {
                part.combine(admitted, Operation::Both, &grader.shapes[open.shape])
            };
        }
        self.work += budget.spent();
        Ok(())
    }

    fn run_all(&mut self, open: &Open) -> Result<Part, Halt> {
        let shape = &self.grader.shapes[open.shape];
        let size = shape.small_size().unwrap_or(0);
        let admitted = &self.grader.domain.0[open.shape];
        // Terms that were too costly to count on a guess may yet be far cheaper than the runs.
        let allowed = if open.is_counted { WORK_TO_LIST } else { (open.each.work * open.count.to_f64() / 2.0) as Work };
        let swept = open.known.as_ref().and_then(|known| known.swept(shape, &mut Budget::new(allowed)));
        let (mut sure, doubtful) = match swept {
            Some(known) => {
                self.methods.extend((!open.is_counted).then_some("enumerate"));
                let known = Part::from(known).combine(admitted, Operation::Both, shape).listed(size);
                (known.sure.clone(), known.possible().zip(&known.sure, |possible, sure| possible & !sure))
            }
            None => (Bits::none(size), admitted.listed(size).possible().clone()),
        };
        let is_dense = doubtful.count() > size / 4;
        let mut possible = sure.clone();
        let mut walk = Walk::new(shape);
        for index in doubtful.iter() {
            // The prediction can be far out, where rare inputs are costly.
            let is_affordable = self.can_run(self.question.spent().times(0.5));
            let answer = if is_affordable {
                self.question.ask(walk.arguments(index), is_dense.then_some((open.shape, index)))?
            } else {
                None
            };
            if answer != Some(false) {
                possible.insert(index);
            }
            if answer == Some(true) {
                sure.insert(index);
            }
        }
        self.methods.push("run");
        Ok(Bounded { sure, possible: Some(possible) }.into())
    }

    /// Bounds and an estimate. Runs may take `work`, and counting may take `budget`.
    fn sample(&mut self, open: &Open, work: Work, budget: &mut Budget) -> Result<Described, Halt> {
        let mut bench = self.grader.bench(open.shape);
        let (sure, possible) = match &open.known {
            Some(known) => (bench.terms.import(&known.formulas.sure), bench.terms.import(known.formulas.possible())),
            None => (Term::FALSE, self.grader.domain.0[open.shape].assumption(&mut bench.terms)),
        };
        let counted = open.known.as_ref().and_then(|known| known.tally.clone());
        let mut tally = counted.unwrap_or_else(|| {
            budget.within(if sure == possible { budget.left() } else { budget.left() / 2 }, |budget| {
                bench.counter.bounds(&mut bench.terms, sure, budget).into()
            })
        });
        if sure == possible {
            self.methods.push(tally.method);
            return Ok(Described { tally: Some(tally), ..bench.described(sure, Term::FALSE) });
        }
        let is_sure_counted = open.is_counted || tally.lower == tally.upper;
        let not_sure = bench.terms.not(sure);
        let mut unknown = bench.terms.and(possible, not_sure);
        if !open.is_counted {
            tally.upper = budget.within(budget.left() / 2, |budget| bench.count(possible, budget)).upper;
        }
        let runs = ((work as f64 / open.each.work.max(1.0)) as usize).clamp(2, MOST_DRAWS);
        let hunted = self.hunt(open, &mut bench, unknown, runs, budget)?;
        let is_whole = open.is_counted && open.count == hunted.len();
        let found: Vec<&Vec<Word>> =
            hunted.iter().filter(|(_, answer)| *answer == Some(true)).map(|(input, _)| input).collect();
        let mut described = bench.described(sure, unknown);
        if is_whole {
            unknown =
                any_of(&mut bench.terms, hunted.iter().filter(|(_, answer)| answer.is_none()).map(|(input, _)| input));
            tally.upper -= hunted.iter().filter(|(_, answer)| *answer == Some(false)).count();
        } else {
            described.drawn = self.draw(open, &described, runs)?;
            tally.estimate =
                described.estimate(&self.grader.shapes[open.shape], (&tally.lower, &tally.upper), is_sure_counted);
        }
        let shape = &self.grader.shapes[open.shape];
        let hits = described.drawn.iter().zip(shape.draws()).filter(|(answer, _)| **answer == Some(true));
        let hits: Vec<Vec<Word>> = hits.map(|(_, draw)| draw).collect();
        let new_hits = hits.iter().zip(described.memberships(&hits)).filter(|(_, known)| known.is_none());
        let drawn = new_hits.map(|(hit, _)| hit).take(1);
        let named: Vec<&Vec<Word>> = if found.is_empty() { drawn.collect() } else { found };
        tally.lower += named.len();
        tally.witness = named.first().map(|&input| input.clone()).or(tally.witness);
        let points = any_of(&mut bench.terms, named.into_iter());
        let sure = bench.terms.or(sure, points);
        let method = if is_whole { "run" } else { "sample" };
        self.methods.push(method);
        Ok(Described {
            tally: Some(Tally { method, ..tally }),
            drawn: described.drawn,
            ..bench.described(sure, unknown)
        })
    }

    /// Runs distinct inputs that are in doubt: all of them if they are few, and otherwise likely ones.
    fn hunt(
        &mut self,
        open: &Open,
        bench: &mut Bench,
        unknown: Term,
        runs: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Asked>, Halt> {
        const ENOUGH_FOUND: usize = 4;
        let (shape, admitted) = (&self.grader.shapes[open.shape], &self.grader.domain.0[open.shape]);
        let few = open.count.to_usize().filter(|&count| open.is_counted && count <= FEW_POINTS);
        let formula = bench.terms.extract(unknown);
        let mut inputs = bench.counter.sample(&mut bench.terms, unknown, few.unwrap_or(runs.min(16)), budget);
        if few.is_none() {
            let edges: Vec<_> = shape.edge_draws().take((runs / 2).min(most_draws(&formula))).collect();
            let holds = count::holds_on(&formula, &edges);
            inputs.extend(edges.into_iter().zip(holds).filter(|edge| edge.1).map(|edge| edge.0));
        }
        inputs.sort_by_cached_key(|input| {
            (input.iter().map(|word| u128::from(word.unsigned_abs())).sum::<u128>(), input.clone())
        });
        inputs.dedup();
        let (mut answers, mut found) = (Vec::new(), 0);
        for input in inputs {
            let is_admitted = admitted.membership(shape, &input) == Some(true);
            let answer = if is_admitted { self.question.ask(&shape.arguments(&input), None)? } else { Some(false) };
            found += usize::from(answer == Some(true));
            answers.push((input, answer));
            if few.is_none() && found == ENOUGH_FOUND {
                break;
            }
        }
        Ok(answers)
    }

    /// The answers on the shape's first draws, of which at most `runs` are run.
    fn draw(&mut self, open: &Open, known: &Described, mut runs: usize) -> Result<Vec<Option<bool>>, Halt> {
        let (shape, admitted) = (&self.grader.shapes[open.shape], &self.grader.domain.0[open.shape]);
        let mut answers = Vec::new();
        let draws: Vec<_> = shape.draws().take(most_draws(known.formulas.possible())).collect();
        for (draw, by_formulas) in draws.iter().zip(known.memberships(&draws)) {
            let answer = match by_formulas {
                None if runs == 0 => break,
                None if admitted.membership(shape, draw) == Some(true) => {
                    runs -= 1;
                    self.question.ask(&shape.arguments(draw), None)?
                }
                known => known.or(Some(false)),
            };
            answers.push(answer);
        }
        Ok(answers)
    }
}

fn most_draws(formula: &Formula) -> usize {
    const MOST_TERMS_EVALUATED: usize = 20_000_000;
    MOST_DRAWS.min(8 + MOST_TERMS_EVALUATED / formula.terms().len())
}

/// Holds on just these assignments.
fn any_of<'a>(terms: &mut Terms, assignments: impl Iterator<Item = &'a Vec<Word>>) -> Term {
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
