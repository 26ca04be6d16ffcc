//! A small set of inputs that kills every mutant: a greedy cover, drawn from the mutants' own witnesses.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::Mutant;
use crate::exercise::Solution;
use crate::grade::{Arguments, Ending, Grader, Replay};

/// Typical inputs often kill more than the simplest ones do.
const TYPICAL_INPUTS: usize = 12;

pub fn choose(grader: &Grader, mutants: &[Mutant], solutions: &[Solution]) -> Vec<Replay> {
    let witnesses = mutants.iter().filter_map(|mutant| mutant.witness.as_ref()).map(|witness| witness.input.clone());
    let mut seen = BTreeSet::new();
    let mut candidates: Vec<Arguments> = witnesses.chain(grader.sample(grader.domain(), TYPICAL_INPUTS)).collect();
    candidates.retain(|input| seen.insert(input.clone()));

    let killable = mutants.par_iter().zip(solutions).filter(|(mutant, _)| mutant.witness.is_some());
    let kills: Vec<BTreeSet<usize>> =
        killable.map(|(_, solution)| killing(&grader.replay(solution, &candidates))).collect();
    let chosen: Vec<Arguments> =
        cover(&kills, candidates.len()).into_iter().map(|index| candidates[index].clone()).collect();
    grader.replay(&grader.task().reference, &chosen)
}

/// A JVM has no `max_steps`, so a run that is only slow is the last resort.
fn killing(replays: &[Replay]) -> BTreeSet<usize> {
    let failing = || (0..replays.len()).filter(|&index| replays[index].fails == Some(true));
    let plainly: BTreeSet<usize> =
        failing().filter(|&index| !matches!(replays[index].actual.ending, Ending::TooSlow { .. })).collect();
    if plainly.is_empty() { failing().collect() } else { plainly }
}

/// Numbers below `count`, at least one from each of `sets` that has any, with none to spare.
fn cover(sets: &[BTreeSet<usize>], count: usize) -> BTreeSet<usize> {
    let unmet = |chosen: &BTreeSet<usize>| {
        sets.iter().filter(|set| !set.is_empty() && set.is_disjoint(chosen)).collect::<Vec<_>>()
    };
    let mut chosen = BTreeSet::new();
    loop {
        let left = unmet(&chosen);
        // The set with the fewest choices has to be met anyway, so meet it in the way that meets most others.
        let Some(narrowest) = left.iter().min_by_key(|set| set.len()) else { break };
        chosen.extend(narrowest.iter().rev().max_by_key(|index| left.iter().filter(|set| set.contains(index)).count()));
    }
    for index in (0..count).rev() {
        if chosen.remove(&index) && !unmet(&chosen).is_empty() {
            chosen.insert(index);
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cover_meets_every_set_with_nothing_to_spare() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..100 {
            let sets: Vec<BTreeSet<usize>> =
                (0..30).map(|_| (0..rng.usize(1..6)).map(|_| rng.usize(..20)).collect()).collect();
            let chosen = cover(&sets, 20);
            assert!(sets.iter().all(|set| !set.is_disjoint(&chosen)));
            assert!(chosen.iter().all(|only| sets.iter().any(|set| set.intersection(&chosen).eq([only]))));
        }
    }
}
