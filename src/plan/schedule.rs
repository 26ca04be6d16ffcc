//! Weighted fair queueing, counted in work and never by the clock.
//!
//! Each engine has a virtual clock, which its work advances in inverse proportion to its share. The next turn goes to the
//! engine that would end it earliest by its own clock, and lasts until a rival would. So whichever engine suits the
//! problem, the others cost only a small multiple of what it needs, and no engine has to be predicted well.

use std::sync::Arc;

use super::engine::{Engine, Estimate, Problem, Progress, Stop};
use super::ledger::Ledger;
use crate::budget::{Budget, Work};

/// Told an engine's name as its turn starts, and `None` as it ends. One engine's turn may hold others'.
pub type Watcher = Arc<dyn Fn(Option<&'static str>) + Send + Sync>;

/// What a caller may change about every race.
#[derive(Clone, Default)]
pub struct Controls {
    /// The names of engines that get no turn.
    pub without: Arc<[String]>,
    pub watcher: Option<Watcher>,
}

impl Controls {
    pub fn allows(&self, engine: &str) -> bool {
        self.without.iter().all(|name| name != engine)
    }

    /// Does `work` in an engine's name.
    pub fn watched<T>(&self, engine: &'static str, work: impl FnOnce() -> T) -> T {
        self.watcher.iter().for_each(|watcher| watcher(Some(engine)));
        let result = work();
        self.watcher.iter().for_each(|watcher| watcher(None));
        result
    }
}

/// An engine's weight against its rivals'.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub usual: u32,
    /// While it is the last to have solved a part of the problem.
    pub as_favourite: u32,
}

pub struct Entrant<'a, P> {
    pub name: &'static str,
    pub share: Share,
    /// The most that it may spend.
    pub limit: Work,
    /// `None` if it does not apply to the problem.
    pub engine: Option<Box<dyn Engine<P> + 'a>>,
}

/// An engine's offer of a turn.
struct Bid {
    entrant: usize,
    estimate: Estimate,
    share: u128,
    /// On its clock.
    ends_at: u128,
}

/// Keeps the clocks whole numbers.
const TICKS: u128 = 1 << 16;

/// The answer and who gave it, or `None` once no engine can go on. Of two that are due together, the earlier goes first.
pub fn race<P: Problem>(
    mut entrants: Vec<Entrant<P>>,
    problem: &mut P,
    controls: &Controls,
    budget: &mut Budget,
    ledger: &mut Ledger,
) -> Option<(P::Answer, &'static str)> {
    for entrant in &mut entrants {
        let is_left_out = entrant.engine.take_if(|_| !controls.allows(entrant.name)).is_some();
        let stop = if is_left_out { Stop::LeftOut } else { Stop::DoesNotApply };
        ledger.entry(entrant.name).stop = entrant.engine.is_none().then_some(stop);
    }
    let (mut clocks, mut favourite) = (vec![0; entrants.len()], None);
    loop {
        let mut bids = Vec::new();
        for (at, entrant) in entrants.iter_mut().enumerate() {
            let share = if favourite == Some(at) { entrant.share.as_favourite } else { entrant.share.usual }.into();
            if let Some(estimate) = entrant.estimate(problem, budget.left(), ledger) {
                let ends_at = clocks[at] + u128::from(estimate.next) * TICKS / share;
                bids.push(Bid { entrant: at, estimate, share, ends_at });
            }
        }
        let (bid, slice, allowed) = award(bids, &clocks, budget.left())?;
        let entrant = &mut entrants[bid.entrant];
        let (engine, allowed, before) = (entrant.engine.as_mut()?, allowed.min(entrant.limit), budget.spent());
        let progress = controls.watched(entrant.name, || {
            budget.within(allowed, |budget| engine.work(problem, slice.min(allowed), budget))
        });
        // A turn always moves the clock, so that the race ends whatever the engines do.
        let spent = budget.spent() - before;
        let charged = spent.max(bid.estimate.next / 16).max(1);
        entrant.limit = entrant.limit.saturating_sub(charged);
        clocks[bid.entrant] += u128::from(charged) * TICKS / bid.share;
        let outcome = match progress {
            Progress::Solved(answer) => {
                ledger.record(entrant.name, spent, Ok(true));
                return Some((answer, entrant.name));
            }
            Progress::Advanced => {
                favourite = Some(bid.entrant);
                Ok(true)
            }
            Progress::Paused if slice < allowed || spent < allowed => Ok(false),
            Progress::Paused => Err(Stop::OutOfWork),
            Progress::Stopped(stop) => Err(stop),
        };
        entrant.engine.take_if(|_| outcome.is_err());
        ledger.record(entrant.name, spent, outcome);
    }
}

impl<P: Problem> Entrant<'_, P> {
    /// `None`, with the reason in the ledger, if it has no turn to offer within its limit.
    fn estimate(&mut self, problem: &P, left: Work, ledger: &mut Ledger) -> Option<Estimate> {
        let (limit, entry) = (self.limit.min(left), ledger.entry(self.name));
        let estimate = self.engine.as_mut()?.estimate(problem, limit).and_then(|Estimate { next, to_finish }| {
            let too_costly = if entry.turns == 0 { Stop::TooCostly } else { Stop::OutOfWork };
            let to_finish = to_finish.filter(|&work| work <= limit);
            if next.max(1) <= limit { Ok(Estimate { next, to_finish }) } else { Err(too_costly) }
        });
        entry.stop = estimate.err();
        estimate.ok()
    }
}

/// The bid that is due, its slice, and the most that it may spend, which spares the cheapest sure way to finish.
fn award(mut bids: Vec<Bid>, clocks: &[u128], left: Work) -> Option<(Bid, Work, Work)> {
    let surest = bids.iter().filter_map(|bid| Some((bid.estimate.to_finish?, bid.entrant))).min();
    let allowed = |bid: &Bid| left - surest.filter(|surest| surest.1 != bid.entrant).map_or(0, |surest| surest.0);
    bids.retain(|bid| bid.estimate.next.max(1) <= allowed(bid));
    let first = (0..bids.len()).min_by_key(|&at| bids[at].ends_at)?;
    let bid = bids.remove(first);
    let until_overtaken = bids.iter().map(|rival| (rival.ends_at - clocks[bid.entrant]) * bid.share / TICKS).min();
    let slice = until_overtaken.map_or(Work::MAX, |work| work.try_into().unwrap_or(Work::MAX)).max(bid.estimate.next);
    let allowed = allowed(&bid);
    Some((bid, slice, allowed))
}

#[cfg(test)]
mod tests {
    use super::super::engine::{at_once, restarting};
    use super::*;

    impl Problem for () {
        type Answer = ();
    }

    fn entrant<'a>(name: &'static str, share: u32, engine: Box<dyn Engine<()> + 'a>) -> Entrant<'a, ()> {
        Entrant { name, share: Share { usual: share, as_favourite: share }, limit: Work::MAX, engine: Some(engine) }
    }

    fn needing(work: Work) -> impl FnMut(&mut Budget) -> Result<(), Stop> {
        move |budget| budget.spend(work).map_err(|_| Stop::OutOfWork)
    }

    /// A sure engine with eight times the share of one that has to guess.
    fn winner(sure: Work, guessing: Work, total: Work, without: &[&str]) -> (Option<&'static str>, Work, Ledger) {
        let entrants = vec![
            entrant("sure", 8, at_once(sure, needing(sure))),
            entrant("guessing", 1, restarting(10, needing(guessing))),
        ];
        let controls = Controls { without: without.iter().map(ToString::to_string).collect(), watcher: None };
        let (mut budget, mut ledger) = (Budget::new(total), Ledger::default());
        let winner = race(entrants, &mut (), &controls, &mut budget, &mut ledger).map(|won| won.1);
        (winner, budget.spent(), ledger)
    }

    #[test]
    fn a_guess_gets_its_share_of_what_the_sure_way_costs() {
        assert_eq!(winner(8000, 900, 1 << 30, &[]).0, Some("guessing"));
        let (name, spent, _) = winner(8000, 1100, 1 << 30, &[]);
        assert_eq!((name, spent), (Some("sure"), 9000));
    }

    #[test]
    fn the_sure_way_is_kept_in_reserve() {
        let (name, spent, _) = winner(8000, 900, 8100, &[]);
        assert_eq!((name, spent), (Some("sure"), 8100));
    }

    #[test]
    fn the_ledger_says_why_each_stopped() {
        let stops = |ledger: Ledger| ledger.entries().iter().map(|entry| entry.stop).collect::<Vec<_>>();
        let (name, spent, ledger) = winner(8000, 9000, 5000, &[]);
        assert_eq!((name, spent, stops(ledger)), (None, 5000, vec![Some(Stop::TooCostly), Some(Stop::OutOfWork)]));
        let (name, _, ledger) = winner(80, 9000, 1 << 30, &["sure"]);
        assert_eq!((name, stops(ledger)), (Some("guessing"), vec![Some(Stop::LeftOut), None]));
    }
}
