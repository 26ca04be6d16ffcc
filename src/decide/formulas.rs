//! What the symbolic engines share: shape by shape, get the answer as a formula, check it against plain runs, and count it.

use rug::Integer;

use super::board::{Board, Known, Turn};
use super::probe;
use super::question::{Halt, Posed};
use crate::budget::{Budget, Work};
use crate::count::{self, Answer, Exact};
use crate::plan::{Engine, Estimate, Progress, Stop};
use crate::sets::{Context, Count, Described};
use crate::term::Term;

/// A shape that costs less than this to run is not worth a formula.
const TRIFLE: Work = 10_000;
/// Before each turn every engine looks over the open shapes, so where those are many the turns are long.
const TURN_FOR_EACH_SHAPE: Work = 3000;
const LEAST_ATTEMPT: Work = 1_000_000;
/// Among thousands of shapes, a few may cost far more than the rest.
const MOST_SHARES: Work = 64;
/// An attempt gets this many times what the last one that failed did, or the dearest that succeeded.
const GROWTH: Work = 4;
/// No counter finishes a formula with more terms than this, and bounds gain nothing from one with more than that.
const MOST_TERMS_COUNTED: usize = 400_000;
const MOST_TERMS_BOUNDED: usize = 100_000;
/// In the formulas of all shapes, which is about 120 MB.
const MOST_TERMS_KEPT: usize = 1_500_000;

/// A way to get a shape's answer as a formula.
pub trait Poser<'a> {
    const NAME: &'static str;
    /// One part in this many of an attempt's work is kept for counting.
    const COUNTING_TAKES: Work;

    /// After `Stop::OutOfWork` it is asked again with more.
    fn pose(&mut self, board: &mut Board<'a>, shape: usize, budget: &mut Budget) -> Result<Posed, Stop>;

    /// The work that it has come to expect of the shapes that are left.
    fn work_ahead(&self) -> Work {
        0
    }
}

pub struct Formulas<P> {
    poser: P,
    /// The shapes before this one have had their attempts.
    next_shape: usize,
    /// What the next attempt needs, if the last one failed.
    needed: Work,
    dearest_success: Work,
    /// The next shape's formula, if only counting it is left.
    posed: Option<(usize, Posed)>,
    kept_terms: usize,
    /// The counter that won the last shape, unless that was cheap or an attempt has failed since.
    favourite: Option<&'static str>,
}

enum Attempt {
    /// The shape is settled, or what is left of it is best left to other engines.
    Done,
    NeedsMore,
    Failed(Stop),
}

impl<P> Formulas<P> {
    pub fn new(poser: P) -> Formulas<P> {
        Formulas { poser, next_shape: 0, needed: 0, dearest_success: 0, posed: None, kept_terms: 0, favourite: None }
    }

    fn shape(&self, board: &Board) -> Option<usize> {
        board.open.range(self.next_shape..).next().map(|(&shape, _)| shape)
    }
}

impl<'a, P: Poser<'a>> Engine<Board<'a>> for Formulas<P> {
    fn estimate(&mut self, board: &Board, limit: Work) -> Result<Estimate, Stop> {
        self.shape(board).ok_or(Stop::Finished)?;
        let least = TRIFLE.max(board.open.len() as Work * TURN_FOR_EACH_SHAPE);
        Ok(Estimate::at_least(self.needed.max(least).max(self.poser.work_ahead()).min(limit)))
    }

    fn work(&mut self, board: &mut Board<'a>, slice: Work, budget: &mut Budget) -> Turn {
        board.turn(|board| {
            let (mut progress, mut remaining) = (Progress::Paused, board.open.range(self.next_shape..).count() as Work);
            // Rivals get their share of a new forecast before it is spent.
            let ahead = self.poser.work_ahead();
            while let Some(shape) =
                self.shape(board).filter(|_| budget.spent() < slice && self.poser.work_ahead() <= ahead)
            {
                // Later shapes cost more, so one that needs much more than an even share shows that they will not all fit.
                let most = (budget.left() / (remaining + 1).min(MOST_SHARES)).saturating_mul(2);
                let least = board.space.allowed(LEAST_ATTEMPT).max(self.dearest_success.saturating_mul(GROWTH));
                let (allowed, before) = (least.max(self.needed).max(slice - budget.spent()).min(most), budget.spent());
                // The last attempt that a shape can have is a fair race.
                self.favourite.take_if(|_| allowed == most);
                let failure = match budget.within(allowed, |budget| self.attempt(board, shape, budget))? {
                    Attempt::Done => {
                        (self.needed, self.dearest_success) = (0, self.dearest_success.max(budget.spent() - before));
                        progress = Progress::Advanced;
                        board.open.contains_key(&shape).then_some(Stop::CannotFollow)
                    }
                    Attempt::NeedsMore if allowed < most => {
                        self.needed = allowed.saturating_mul(GROWTH).min(most);
                        return Ok(progress);
                    }
                    Attempt::NeedsMore => return Ok(Progress::Stopped(Stop::OutOfWork)),
                    Attempt::Failed(stop) => {
                        self.needed = (budget.spent() - before).saturating_mul(GROWTH);
                        Some(stop)
                    }
                };
                (self.next_shape, remaining) = (shape + 1, remaining - 1);
                match failure {
                    _ if self.kept_terms > MOST_TERMS_KEPT => return Ok(Progress::Stopped(Stop::OutOfMemory)),
                    Some(stop) if !board.can_run(shape) => return Ok(Progress::Stopped(stop)),
                    Some(_) => break,
                    None => {}
                }
            }
            Ok(progress)
        })
    }
}

impl<'a, P: Poser<'a>> Formulas<P> {
    fn attempt(&mut self, board: &mut Board<'a>, shape: usize, budget: &mut Budget) -> Result<Attempt, Halt> {
        if let Some((_, posed)) = self.posed.take().filter(|posed| posed.0 == shape) {
            return self.count(board, shape, posed, false, budget);
        }
        let pose = |budget: &mut Budget| (self.poser.pose(board, shape, budget), budget.left() == 0);
        let (mut posed, is_cut_short) = match budget.within(budget.left() - budget.left() / P::COUNTING_TAKES, pose) {
            (Ok(posed), is_cut_short) => (posed, is_cut_short),
            (Err(Stop::OutOfWork), _) => return Ok(Attempt::NeedsMore),
            (Err(stop), _) => return Ok(Attempt::Failed(stop)),
        };
        if board.open[&shape].probes.is_empty() {
            probe::probe(board, shape, budget)?;
        }
        let is_mostly_unknown = check(&posed, board, shape).ok_or(Halt::Contradicted(P::NAME))?;
        if is_mostly_unknown && is_cut_short {
            return Ok(Attempt::NeedsMore);
        }
        let terms = &mut posed.context.terms;
        let assumed = board.space.domain.0[shape].assumption(terms);
        [posed.holds, posed.unknown] = [posed.holds, posed.unknown].map(|term| terms.and(assumed, term));
        if is_mostly_unknown && board.can_run(shape) {
            Ok(Attempt::Failed(Stop::CannotFollow))
        } else if posed.count.is_none() && size(&posed) > MOST_TERMS_COUNTED {
            Ok(if is_cut_short { Attempt::NeedsMore } else { Attempt::Failed(Stop::OutOfMemory) })
        } else {
            self.count(board, shape, posed, is_cut_short, budget)
        }
    }

    fn count(
        &mut self,
        board: &mut Board,
        shape: usize,
        mut posed: Posed,
        is_cut_short: bool,
        budget: &mut Budget,
    ) -> Result<Attempt, Halt> {
        // A sweep settles a doubt at a known cost, so counting the doubt gets less than that.
        let has_doubt = posed.unknown != Term::FALSE && board.can_run(shape);
        let sweep = has_doubt.then(|| cost_to_list(&mut posed, board, shape)).flatten();
        posed.context.counter.favour(self.favourite);
        let before = budget.spent();
        let counts = match posed.count.take() {
            Some(count) => Some((Exact { count, method: P::NAME }, Integer::new())),
            None => budget.within(sweep.map_or(Work::MAX, |cost| cost / 2 + LEAST_ATTEMPT), |budget| {
                count_both(&mut posed.context, posed.holds, &mut posed.unknown, budget)
            }),
        };
        self.favourite =
            counts.as_ref().map(|counts| counts.0.method).filter(|_| budget.spent() - before > LEAST_ATTEMPT);
        board.counters.extend(&std::mem::take(&mut posed.context.counter.ledger));
        let Some((sure, in_doubt)) = counts else {
            if size(&posed) <= MOST_TERMS_BOUNDED {
                self.leave(board, shape, &mut posed, None);
            }
            self.posed = (!is_cut_short).then_some((shape, posed));
            return Ok(if sweep.is_some() && !is_cut_short { Attempt::Done } else { Attempt::NeedsMore });
        };
        let witness = board.open[&shape].probes.iter().find(|probe| probe.1 == Some(true)).map(|probe| probe.0.clone());
        let witness = witness.or_else(|| posed.context.counter.witness_counted(posed.holds));
        let (method, count) = (sure.method, Count { upper: sure.count.clone() + &in_doubt, witness, ..sure.into() });
        if in_doubt == 0 {
            let holds = if count.upper == 0 { Term::FALSE } else { posed.holds };
            let described = Described { count: Some(count), ..posed.context.described(holds, Term::FALSE) };
            self.kept_terms += described.formulas.sure.terms().len();
            board.settle(shape, described.into(), method);
            return Ok(Attempt::Done);
        }
        board.credit(method);
        self.leave(board, shape, &mut posed, Some((count, in_doubt)));
        time_the_doubt(board, shape, &mut posed, budget)?;
        Ok(if is_cut_short && !board.can_run(shape) { Attempt::NeedsMore } else { Attempt::Done })
    }

    /// Puts on the board what the formulas show, unless it holds better.
    fn leave(&mut self, board: &mut Board, shape: usize, posed: &mut Posed, counts: Option<(Count, Integer)>) {
        let (cost_to_list, (count, in_doubt)) = (cost_to_list(posed, board, shape), counts.unzip());
        let Some(open) = board.open.get_mut(&shape) else { return };
        let earlier = open.known.as_ref().and_then(|known| known.in_doubt.as_ref());
        let is_dearer = |known: &Known| known.posed_by != P::NAME && known.cost_to_list < cost_to_list;
        let is_better = match earlier {
            Some(earlier) => in_doubt.as_ref().is_some_and(|in_doubt| in_doubt < earlier),
            None => !open.known.as_ref().is_some_and(|known| known.cost_to_list.is_some() && is_dearer(known)),
        };
        if is_better {
            let described = Described { count, ..posed.context.described(posed.holds, posed.unknown) };
            self.kept_terms += if open.known.is_none() { 2 * described.formulas.possible().terms().len() } else { 0 };
            open.known = Some(Known { posed_by: P::NAME, described, in_doubt, cost_to_list, listed: None });
        }
    }
}

fn size(posed: &Posed) -> usize {
    posed.context.terms.cone(&[posed.holds, posed.unknown]).len()
}

fn cost_to_list(posed: &mut Posed, board: &Board, shape: usize) -> Option<Work> {
    board.space.shapes[shape].small_size()?;
    let possible = posed.context.terms.or(posed.holds, posed.unknown);
    count::cost_of_members(&mut posed.context.terms, &[posed.holds, possible])
}

/// Holds the formulas to the runs that were made anyway. `None` if they disagree, and otherwise whether they leave most
/// of those inputs unknown.
fn check(posed: &Posed, board: &Board, shape: usize) -> Option<bool> {
    const MOST_TERMS_EVALUATED: usize = 20_000;
    let (terms, probes) = (&posed.context.terms, &board.open.get(&shape)?.probes);
    let checked = &probes[..probes.len().min(2 + MOST_TERMS_EVALUATED / terms.len())];
    let mut unknown = 0;
    for (input, answer) in checked {
        let values = terms.evaluate_all(input);
        let [holds, is_unknown] = [posed.holds, posed.unknown].map(|term| values[term.index()] != 0);
        (is_unknown || answer.is_none_or(|answer| answer == holds)).then_some(())?;
        unknown += usize::from(is_unknown);
    }
    Some(2 * unknown > checked.len())
}

/// The counts of both conditions. `unknown` becomes false if no input meets it.
fn count_both(context: &mut Context, holds: Term, unknown: &mut Term, budget: &mut Budget) -> Option<(Exact, Integer)> {
    let Context { terms, counter } = context;
    if budget.within(budget.left() / 3, |budget| counter.satisfy(terms, *unknown, budget)) == Answer::No {
        *unknown = Term::FALSE;
    }
    let in_doubt = budget.within(budget.left() / 3, |budget| counter.exact(terms, *unknown, budget))?;
    Some((counter.exact(terms, holds, budget)?, in_doubt.count))
}

/// The inputs in doubt are often the costly ones.
fn time_the_doubt(board: &mut Board, shape: usize, posed: &mut Posed, budget: &mut Budget) -> Result<(), Halt> {
    const DRAWS: usize = 12;
    const WORK_TO_DRAW: Work = 30_000_000;
    let (Context { terms, counter }, mut drawing) = (&mut posed.context, board.space.budget(WORK_TO_DRAW));
    let mut draws = counter.sample(terms, posed.unknown, DRAWS, &mut drawing);
    let _ = budget.spend(drawing.spent());
    draws.retain(|draw| board.is_admitted(shape, draw));
    probe::time(board, shape, draws, budget)
}
