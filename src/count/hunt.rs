//! Has the solvers list the few inputs that samples miss.

use crate::budget::Budget;
use crate::ir::{Binary, Word};
use crate::solve::{Answer, Incremental, Solver, sweep};
use crate::term::{Formula, Term, Terms};

/// What Z3 found of the inputs that meet a condition.
#[derive(Default)]
pub struct Hunt {
    pub inputs: Vec<Vec<Word>>,
    /// Whether it proved that there are no others.
    pub is_complete: bool,
}

/// Asks Z3 for one input after another, up to `limit`. The formula should use all its variables.
pub fn hunt(formula: &Formula, limit: usize, budget: &mut Budget) -> Hunt {
    // CaDiCaL takes larger circuits than Z3 does, but gives only one input.
    let first = match budget.within(budget.left() / 4, |budget| sweep::check(formula, budget)) {
        Ok(Answer::No) => return Hunt { inputs: Vec::new(), is_complete: true },
        Ok(Answer::Yes(input)) => vec![input],
        Ok(Answer::Unknown) | Err(_) => Vec::new(),
    };
    // Full mode's solver is the better at algebraic identities, and partial mode's at search.
    let brief = budget.within(budget.left() / 8, |budget| list(formula, limit, Incremental::Full, budget));
    if brief.is_complete || brief.inputs.len() == limit {
        return brief;
    }
    let found = [Hunt { inputs: first, is_complete: false }, brief, list(formula, limit, Incremental::Partial, budget)];
    found
        .into_iter()
        .reduce(|best, it| if it.is_complete || it.inputs.len() > best.inputs.len() { it } else { best })
        .unwrap_or_default()
}

fn list(formula: &Formula, limit: usize, mode: Incremental, budget: &mut Budget) -> Hunt {
    let mut terms = formula.terms().clone();
    let mut path = vec![formula.root()];
    let mut solver = Solver::new(mode);
    let mut inputs = Vec::new();
    let mut answer = solver.check(&terms, &path, budget);
    // Finding the first is what matters most.
    budget.within(budget.left() / 4, |budget| {
        while let Answer::Yes(input) = &answer {
            path.push(other_than(&mut terms, input));
            inputs.push(input.clone());
            answer = if inputs.len() < limit { solver.check(&terms, &path, budget) } else { Answer::Unknown };
        }
    });
    Hunt { inputs, is_complete: answer == Answer::No }
}

fn other_than(terms: &mut Terms, input: &[Word]) -> Term {
    input.iter().enumerate().fold(Term::FALSE, |others, (index, &value)| {
        let variable = terms.variable(index);
        let value = terms.constant(terms.sort(variable), value);
        let differs = terms.binary(Binary::Ne, variable, value);
        terms.or(others, differs)
    })
}
