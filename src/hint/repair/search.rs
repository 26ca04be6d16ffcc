//! The order of a search: likely edits before unlikely ones, few before many, and then on from the best so far.

use std::collections::BTreeSet;

use super::MOST_EDITS;
use super::candidates::{Candidate, Cost};
use super::cases::{Cases, Loss};
use super::donor::{Donor, Donors};
use super::draft::Draft;
use super::fix::Fix;
use super::patch::{Patch, Slip};
use super::proof::{Extent, Found, LEAST_SHARE, Prover, WORK_PER_BYTE};
use super::round::{Round, Selection, harms_none, total};
use super::schema::Schema;
use crate::budget::Work;
use crate::exercise::Solution;
use crate::grade::Grader;
use crate::hint::effort::Effort;
use crate::hint::evidence::Evidence;
use crate::inspect::Code;

/// The most that a candidate may cost: in a first look, in most rounds, and as a last resort.
const LIKELY: Cost = 15;
const PLAUSIBLE: Cost = 26;
const FAR_FETCHED: Cost = 44;
/// A dearer edit that helps only in part is too often at a line that is right.
const DEAREST_PART: Cost = 20;
/// About how much a candidate adds to a schema.
const BYTES_PER_CANDIDATE: Work = 120;
/// How many selections of each round are kept to go on from, and how many edits that help in part are counted.
const MOST_LEADS: usize = 3;

/// `grader` has the whole budget. `classmates` are borrowed from as the `donors` are.
pub fn search(grader: &Grader, evidence: &Evidence, donors: &Donors, classmates: &[Donor], work: Work) -> Option<Fix> {
    let lenders: Vec<&Donor> = donors.list.iter().chain(classmates).collect();
    let attempt = Draft::new(grader, evidence.code, Candidate::default(), donors, lenders.clone())?;
    let mut search = Search {
        prover: Prover::new(grader, evidence, Cases::new(evidence, &donors.tests), work),
        donors,
        lenders,
        leads: Vec::new(),
        followed: BTreeSet::new(),
        parts: Vec::new(),
        misprints: None,
    };
    let found = search.whole(&attempt).or_else(|| search.part(Effort::new(evidence.grader, work / 4)))?;
    Some(Fix::new(evidence.code, &attempt.tree, found))
}

struct Search<'a> {
    prover: Prover<'a>,
    donors: &'a Donors,
    lenders: Vec<&'a Donor>,
    /// Edits of the attempt that help, to go on from.
    leads: Vec<Candidate>,
    followed: BTreeSet<Patch>,
    /// Single edits that fix a good share of the failing cases and break none.
    parts: Vec<Patch>,
    /// Small changes of texts that bring some outcomes closer, and take none further. They count as no edit.
    misprints: Option<Candidate>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Depth {
    Singles,
    Combinations,
    SmallSets,
}

impl<'a> Search<'a> {
    fn whole(&mut self, attempt: &Draft<'a>) -> Option<Found> {
        if let found @ Some(_) = self.round(attempt, LIKELY, Depth::Singles) {
            return found;
        }
        // Misprints have nothing to do with other slips, and hide them by failing every input.
        let Some(misprints) = self.misprints.clone() else { return self.beyond_the_likely(attempt) };
        if let found @ Some(_) = self.prover.prove(misprints.patch.clone()) {
            return found;
        }
        let solution = self.prover.compile(&misprints.patch);
        let reworded = solution.and_then(|solution| self.draft(&solution, Candidate { edits: 0, ..misprints }));
        reworded
            .and_then(|reworded| self.beyond_the_likely(&reworded))
            .or_else(|| self.round(attempt, PLAUSIBLE, Depth::Combinations))
    }

    fn beyond_the_likely(&mut self, draft: &Draft<'a>) -> Option<Found> {
        self.round(draft, PLAUSIBLE, Depth::Combinations)
            .or_else(|| self.follow_lead(PLAUSIBLE))
            .or_else(|| self.round(draft, FAR_FETCHED, Depth::Combinations))
            .or_else(|| self.follow_lead(FAR_FETCHED))
            .or_else(|| self.round(draft, DEAREST_PART, Depth::SmallSets))
            .or_else(|| self.follow_lead(PLAUSIBLE))
    }

    fn draft(&self, solution: &Solution, made: Candidate) -> Option<Draft<'a>> {
        Draft::new(self.prover.grader, &Code::of(solution), made, self.donors, self.lenders.clone())
    }

    /// Makes the best edits so far for real, since further ones may be needed inside them.
    fn follow_lead(&mut self, ceiling: Cost) -> Option<Found> {
        (self.prover.left() > 0).then_some(())?;
        let grader = self.prover.grader;
        let mut leads = std::mem::take(&mut self.leads);
        leads.retain(|lead| lead.edits < MOST_EDITS && !self.followed.contains(&lead.patch));
        let scored = leads.iter().filter_map(|lead| {
            let solution = self.prover.compile(&lead.patch)?;
            let (cases, mut trial) = (&self.prover.cases, grader.trial(&solution));
            let loss: Loss =
                (0..cases.scored.len()).map(|case| cases.loss(case, &cases.run(&mut trial, case, 0))).sum();
            drop(trial);
            Some((loss + 8 * lead.cost, lead.clone(), solution))
        });
        let (_, lead, solution) = scored.min_by_key(|(loss, ..)| *loss)?;
        self.leads = leads;
        self.followed.insert(lead.patch.clone());
        let draft = self.draft(&solution, lead)?;
        self.round(&draft, ceiling, Depth::Combinations)
    }

    fn round(&mut self, draft: &Draft<'a>, ceiling: Cost, depth: Depth) -> Option<Found> {
        (self.prover.left() > 0).then_some(())?;
        let grader = self.prover.grader;
        let runs = draft.run(grader, &self.prover.cases);
        let mut candidates = draft.candidates(&self.prover.cases, &runs, ceiling);
        candidates.truncate((self.prover.left() / 3 / WORK_PER_BYTE / BYTES_PER_CANDIDATE) as usize);
        let schema = Schema::new(grader.task(), &draft.tree, draft.files(), &candidates)?;
        self.prover.spend(schema.bytes as Work * WORK_PER_BYTE);
        let mut round = Round::new(draft, &runs, &candidates, &schema, &mut self.prover);
        if let found @ Some(_) = round.singles() {
            return found;
        }
        round.sort();
        if draft.made.patch.0.is_empty() && ceiling <= PLAUSIBLE && depth != Depth::SmallSets {
            let is_part = |it: &&Selection| {
                it.cost <= DEAREST_PART && harms_none(&runs.losses, &it.losses) && fixes_enough(&runs.losses, it)
            };
            self.parts = round
                .helpful
                .iter()
                .filter(is_part)
                .filter_map(|it| Some(round.edit(it)?.patch))
                .take(MOST_LEADS)
                .collect();
        }
        if depth == Depth::Singles {
            let misprints = round.stacked(|candidate| candidate.patch.0.iter().all(|change| change.slip == Slip::Text));
            self.misprints = round.edit(&misprints).filter(|edit| !edit.patch.0.is_empty());
        }
        let found = match depth {
            Depth::Singles => None,
            Depth::Combinations => round.combinations().or_else(|| round.differences()),
            Depth::SmallSets => round.small_sets(),
        };
        round.sort();
        let mut seen = BTreeSet::new();
        let distinct = round.helpful.iter().filter(|it| seen.insert(total(&it.losses))).filter_map(|it| round.edit(it));
        self.leads.extend(distinct.filter(|lead| lead.edits < MOST_EDITS).take(MOST_LEADS));
        found
    }

    fn part(&mut self, mut effort: Effort) -> Option<Found> {
        let proved =
            std::mem::take(&mut self.parts).into_iter().find_map(|patch| self.prover.prove_part(patch, &mut effort));
        proved.or_else(|| Some(Found { patch: self.misprints.take()?.patch, extent: Extent::Wording }))
    }
}

fn fixes_enough(before: &[Loss], selection: &Selection) -> bool {
    let failing = before.iter().zip(&selection.losses).filter(|(old, _)| **old > 0);
    2 * LEAST_SHARE * failing.clone().filter(|(_, new)| **new == 0).count() >= failing.count()
}
