//! Scores one draft's candidates on the known cases: singly, and then on top of those that help.

use super::MOST_EDITS;
use super::candidates::{Candidate, Cost};
use super::cases::{Cases, FAILING, Loss};
use super::draft::{Draft, Runs};
use super::patch::Patch;
use super::proof::{Found, Prover, WORK_PER_BYTE};
use super::schema::Schema;
use crate::budget::Work;
use crate::grade::Trial;

/// On how many failing cases a candidate gets a chance to show that it helps: alone, and on top of others.
const PROBES: [usize; 2] = [3, 2];
/// How many sets of edits are extended with the candidates that help alone, and then with all.
const EXTENSIONS: [usize; 2] = [8, 3];
const MOST_HELPERS: usize = 40;
/// From how many candidates, and how many differences, sets are made without regard to what each does alone.
const MOST_IN_SETS: usize = 110;
const MOST_DIFFERENCES: usize = 14;

/// Some candidates together, and what they do.
#[derive(Clone, Default)]
pub struct Selection {
    chosen: Vec<usize>,
    pub losses: Vec<Loss>,
    pub cost: Cost,
    edits: usize,
    /// Whether the schema could not hold it.
    is_apart: bool,
}

pub struct Round<'r, 'a> {
    draft: &'r Draft<'a>,
    runs: &'r Runs,
    candidates: &'r [Candidate],
    schema: &'r Schema,
    trial: Trial<'r>,
    prover: &'r mut Prover<'a>,
    /// It stops when the prover has no more work left than this.
    floor: Work,
    /// The selections that do better than the draft.
    pub helpful: Vec<Selection>,
}

impl<'r, 'a> Round<'r, 'a> {
    pub fn new(
        draft: &'r Draft<'a>,
        runs: &'r Runs,
        candidates: &'r [Candidate],
        schema: &'r Schema,
        prover: &'r mut Prover<'a>,
    ) -> Self {
        let trial = prover.grader.trial(&schema.solution);
        Round { draft, runs, candidates, schema, trial, prover, floor: 0, helpful: Vec::new() }
    }

    /// Tries each candidate by itself, the cheapest first.
    pub fn singles(&mut self) -> Option<Found> {
        let start = Selection { losses: self.runs.losses.clone(), ..self.nothing() };
        self.floor = 0;
        self.extend(start, &Vec::from_iter(0..self.candidates.len()))
    }

    /// Adds to the selections that help most, within a third of the work that is left.
    pub fn combinations(&mut self) -> Option<Found> {
        self.floor = self.prover.left() / 3 * 2;
        self.sort();
        let helpers: Vec<usize> = self.helpful.iter().take(MOST_HELPERS).map(|single| single.chosen[0]).collect();
        for (pool, most) in [helpers, Vec::from_iter(0..self.candidates.len())].iter().zip(EXTENSIONS) {
            let mut extended: Vec<Vec<Loss>> = Vec::new();
            for _ in 0..most {
                self.sort();
                // Of those that do the same on every case, the cheapest stands for all.
                let is_new = |it: &&Selection| !extended.iter().any(|losses| it.losses.starts_with(losses));
                let mut open = self.helpful.iter().filter(|it| !it.is_apart && it.edits < MOST_EDITS);
                let Some(best) = open.find(is_new).cloned() else { break };
                extended.push(best.losses.clone());
                if let found @ Some(_) = self.extend(best, pool) {
                    return found;
                }
            }
        }
        None
    }

    /// Makes each of some helpful edits in turn, and keeps those that help further and harm no case.
    pub fn stacked(&mut self, is_wanted: impl Fn(&Candidate) -> bool) -> Selection {
        self.sort();
        let wanted = self.helpful.iter().filter(|it| !it.is_apart && it.chosen.len() == 1).map(|it| it.chosen[0]);
        let wanted: Vec<usize> = wanted.filter(|&it| is_wanted(&self.candidates[it])).take(MOST_HELPERS).collect();
        let mut stack = Selection { losses: self.runs.losses.clone(), ..self.nothing() };
        self.catch_up(&mut stack);
        for candidate in wanted {
            if stack.chosen.iter().all(|&other| self.schema.go_together(other, candidate)) {
                let mut higher = self.with(&stack, candidate);
                self.catch_up(&mut higher);
                if total(&higher.losses) < total(&stack.losses) && harms_none(&stack.losses, &higher.losses) {
                    stack = higher;
                }
            }
        }
        stack
    }

    /// Tries the sets of a few of the differences from the donors, none of which need help alone.
    pub fn differences(&mut self) -> Option<Found> {
        let aligned =
            (0..self.candidates.len()).filter(|&it| self.candidates[it].is_aligned && self.candidates[it].edits == 1);
        let pool: Vec<usize> = aligned.filter(|&it| self.schema.holds(it)).take(MOST_DIFFERENCES).collect();
        self.floor = self.prover.left() / 4 * 3;
        (2..=MOST_EDITS - self.draft.made.edits).find_map(|size| self.sets(&self.nothing(), &pool, size))
    }

    /// Slips may hide each other, so that mending one alone is no better. This tries all pairs and triples of the
    /// cheapest candidates.
    pub fn small_sets(&mut self) -> Option<Found> {
        self.floor = self.prover.left() / 2;
        let pool: Vec<usize> =
            (0..self.candidates.len()).filter(|&it| self.schema.holds(it)).take(MOST_IN_SETS).collect();
        (2..=3).find_map(|size| self.sets(&self.nothing(), &pool, size))
    }

    fn nothing(&self) -> Selection {
        Selection { edits: self.draft.made.edits, ..Selection::default() }
    }

    /// Tries `base` with each `size` of the candidates of `pool`, the earliest first.
    fn sets(&mut self, base: &Selection, pool: &[usize], size: usize) -> Option<Found> {
        if size == 0 {
            self.trial.preset(self.schema.settings(&base.chosen));
            // The latest counterexamples rule out the most.
            let (known, count) = (self.runs.losses.len(), self.prover.cases.scored.len());
            let passes_all = (known..count)
                .chain(0..known)
                .all(|case| loss(self.prover, &mut self.trial, case, self.schema.bytes) == 0);
            return passes_all.then(|| self.prove(base))?;
        }
        for (position, &last) in pool.iter().enumerate() {
            (self.prover.left() > self.floor).then_some(())?;
            let larger = self.with(base, last);
            if larger.edits <= MOST_EDITS
                && base.chosen.iter().all(|&other| self.schema.go_together(other, last))
                && let found @ Some(_) = self.sets(&larger, &pool[..position], size - 1)
            {
                return found;
            }
        }
        None
    }

    /// The best first, by the cases that are scored now.
    pub fn sort(&mut self) {
        let count = self.prover.cases.scored.len();
        let mut helpful = std::mem::take(&mut self.helpful);
        // What has not been run on a case is taken to fail it.
        let order = |it: &Selection| {
            (total(&it.losses) + (count - it.losses.len()) as Loss * FAILING + 4 * it.cost, it.chosen.clone())
        };
        helpful.sort_by_cached_key(order);
        helpful.iter_mut().take(MOST_HELPERS).for_each(|selection| self.catch_up(selection));
        helpful.sort_by_cached_key(order);
        self.helpful = helpful;
    }

    /// As one edit of the attempt.
    pub fn edit(&self, selection: &Selection) -> Option<Candidate> {
        let patch = Patch::of(selection.chosen.iter().flat_map(|&chosen| self.candidates[chosen].patch.0.clone()))?;
        Some(self.draft.with(&Candidate {
            patch,
            cost: selection.cost,
            edits: selection.edits - self.draft.made.edits,
            is_aligned: false,
        }))
    }

    fn catch_up(&mut self, selection: &mut Selection) {
        if !selection.is_apart && selection.losses.len() < self.prover.cases.scored.len() {
            self.trial.preset(self.schema.settings(&selection.chosen));
            for case in selection.losses.len()..self.prover.cases.scored.len() {
                selection.losses.push(loss(self.prover, &mut self.trial, case, self.schema.bytes));
            }
        }
    }

    fn with(&self, selection: &Selection, candidate: usize) -> Selection {
        Selection {
            chosen: [&selection.chosen[..], &[candidate]].concat(),
            losses: Vec::new(),
            cost: selection.cost + self.candidates[candidate].cost,
            edits: selection.edits + self.candidates[candidate].edits,
            is_apart: !self.schema.holds(candidate),
        }
    }

    fn extend(&mut self, mut base: Selection, pool: &[usize]) -> Option<Found> {
        for &candidate in pool {
            (self.prover.left() > self.floor).then_some(())?;
            let mut selection = self.with(&base, candidate);
            let fits = |&other: &usize| !selection.is_apart && self.schema.go_together(other, candidate);
            if selection.edits > MOST_EDITS || !base.chosen.iter().all(fits) {
                continue;
            }
            self.catch_up(&mut base);
            let Some(losses) = self.score(&base, &selection, candidate) else { continue };
            selection.losses = losses;
            if let found @ Some(_) = (total(&selection.losses) == 0).then(|| self.prove(&selection)).flatten() {
                return found;
            }
            self.helpful.push(selection);
        }
        None
    }

    fn prove(&mut self, selection: &Selection) -> Option<Found> {
        self.prover.prove(self.edit(selection)?.patch)
    }

    /// The losses of `selection`, which is `base` and `candidate`, if it does better than `base`.
    fn score(&mut self, base: &Selection, selection: &Selection, candidate: usize) -> Option<Vec<Loss>> {
        let patch = &self.candidates[candidate].patch;
        let nodes: Vec<usize> = patch.0.iter().filter_map(|change| self.draft.tree.around(change.span)).collect();
        let reaches = |case: usize| self.runs.reach.get(case).is_none_or(|reach| nodes.iter().any(|&id| reach[id]));
        // Other edits may have opened a way there.
        let (mut probes, others): (Vec<usize>, Vec<usize>) =
            (0..base.losses.len()).filter(|&case| base.losses[case] > 0).partition(|&case| reaches(case));
        probes.extend(others.into_iter().take(usize::from(!base.chosen.is_empty())));
        let probes =
            probes.iter().copied().step_by(probes.len().div_ceil(PROBES[usize::from(!base.chosen.is_empty())]).max(1));
        if !selection.is_apart {
            self.trial.preset(self.schema.settings(&selection.chosen));
            return compare(&base.losses, probes, |case| loss(self.prover, &mut self.trial, case, self.schema.bytes));
        }
        let (grader, bytes) = (self.prover.grader, self.draft.bytes());
        self.prover.spend(bytes as Work * WORK_PER_BYTE);
        let solution = grader.task().solution(&patch.apply(self.draft.files())).ok()?;
        let mut trial = grader.trial(&solution);
        compare(&base.losses, probes, |case| loss(self.prover, &mut trial, case, bytes))
    }
}

/// Runs the other cases only if one of the probes does better, and only until the whole cannot.
fn compare(
    before: &[Loss],
    mut probes: impl Iterator<Item = usize>,
    mut loss: impl FnMut(usize) -> Loss,
) -> Option<Vec<Loss>> {
    let mut after: Vec<Option<Loss>> = vec![None; before.len()];
    probes.any(|case| *after[case].insert(loss(case)) < before[case]).then_some(())?;
    let mut left = total(before);
    let within_what_is_left = |(case, known): (usize, Option<Loss>)| {
        let loss = known.unwrap_or_else(|| loss(case));
        left = left.checked_sub(loss).filter(|&left| left > 0)?;
        Some(loss)
    };
    after.into_iter().enumerate().map(within_what_is_left).collect()
}

fn loss(prover: &mut Prover, trial: &mut Trial, case: usize, bytes: usize) -> Loss {
    let cases: &Cases = &prover.cases;
    let tried = cases.run(trial, case, bytes);
    let loss = cases.loss(case, &tried);
    prover.spend(tried.work);
    loss
}

pub fn total(losses: &[Loss]) -> Loss {
    losses.iter().sum()
}

pub fn harms_none(before: &[Loss], after: &[Loss]) -> bool {
    before.iter().zip(after).all(|(old, new)| new <= old)
}
