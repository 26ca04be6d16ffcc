//! Mutation analysis with exact counts: how much behaviour each small change to the reference alters.

mod edit;
pub mod junit;
mod killers;

use std::collections::BTreeMap;

use rayon::prelude::*;
use rug::Rational;

pub use self::edit::{Edit, Edits, Operator, RELATED_METHODS, is_comparison};
use crate::exercise::Solution;
use crate::grade::{Broken, Grader, Measure, Replay, Verdict};
use crate::inspect::{Code, Place};

pub struct Mutation {
    /// In the order of the source. Changes that do not compile are left out.
    pub mutants: Vec<Mutant>,
    /// The operators whose mutants are hardest to notice come first.
    pub operators: Vec<OperatorSummary>,
    /// Runs of the reference on few inputs, at least one of which tells each mutant from it, where any is known to.
    pub killers: Vec<Replay>,
}

pub struct Mutant {
    pub operator: Operator,
    pub place: Place,
    pub column: usize,
    pub from: String,
    pub to: String,
    /// The expression or statement round the change, before and after it.
    pub before: String,
    pub after: String,
    /// `Correct` for an equivalent mutant.
    pub verdict: Verdict,
    pub changed: Measure,
    pub witness: Option<Replay>,
}

pub struct OperatorSummary {
    pub operator: Operator,
    pub mutants: usize,
    pub equivalent: usize,
    /// The least, the mean and the greatest share of inputs changed, among mutants that change any.
    pub shares: Option<[Rational; 3]>,
}

/// Calls `on_progress` with the number of edits in all, as each is done.
pub fn analyse(grader: &Grader, on_progress: impl Fn(usize) + Sync) -> Result<Mutation, Broken> {
    let code = Code::of(&grader.task().reference);
    let edits = Edits::usual(&code).into_list();
    let graded = edits.par_iter().filter_map(|edit| {
        let graded =
            grader.task().solution(&edit.apply(&code)).ok().map(|solution| mutant(grader, &code, edit, solution));
        on_progress(edits.len());
        graded
    });
    let (mutants, solutions): (Vec<Mutant>, Vec<Solution>) = graded.collect::<Result<Vec<_>, _>>()?.into_iter().unzip();
    Ok(Mutation {
        operators: rank_operators(&mutants),
        killers: killers::choose(grader, &mutants, &solutions),
        mutants,
    })
}

fn mutant(grader: &Grader, code: &Code, edit: &Edit, solution: Solution) -> Result<(Mutant, Solution), Broken> {
    let grade = grader.grade(&solution)?;
    let before_it = code.text(crate::ir::Span { start: 0, end: edit.span.start, ..edit.span });
    let mutant = Mutant {
        operator: edit.operator,
        place: code.place(edit.span),
        column: before_it.chars().rev().take_while(|&c| c != '\n').count() + 1,
        from: code.text(edit.span).to_owned(),
        to: edit.to.clone(),
        before: code.quote(edit.within),
        after: edit.after(code),
        verdict: grade.verdict,
        changed: grade.measure,
        witness: grade.witness,
    };
    Ok((mutant, solution))
}

fn rank_operators(mutants: &[Mutant]) -> Vec<OperatorSummary> {
    let mut by_operator: BTreeMap<Operator, Vec<&Mutant>> = BTreeMap::new();
    mutants.iter().for_each(|mutant| by_operator.entry(mutant.operator).or_default().push(mutant));
    let summarise = |(operator, mutants): (Operator, Vec<&Mutant>)| {
        let differing = mutants.iter().filter(|mutant| matches!(mutant.verdict, Verdict::Wrong));
        let shares: Vec<&Rational> = differing.map(|mutant| &mutant.changed.share.value).collect();
        let mean = || shares.iter().copied().sum::<Rational>() / shares.len() as u32;
        OperatorSummary {
            operator,
            mutants: mutants.len(),
            equivalent: mutants.iter().filter(|mutant| matches!(mutant.verdict, Verdict::Correct)).count(),
            shares: shares
                .iter()
                .min()
                .zip(shares.iter().max())
                .map(|(&least, &most)| [least.clone(), mean(), most.clone()]),
        }
    };
    let mut summaries: Vec<OperatorSummary> = by_operator.into_iter().map(summarise).collect();
    summaries.sort_by_cached_key(|summary| {
        (summary.shares.is_none(), summary.shares.as_ref().map(|[_, mean, _]| mean.clone()))
    });
    summaries
}
