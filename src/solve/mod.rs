//! "Can this happen?", put to Z3 or CaDiCaL. Nothing outside this module knows either.
//!
//! A [`Solver`] takes many related questions as Z3's bit vectors. [`sweep`] and [`integers`] each take one hard one.
//! An answer under a limit depends on the solver's history, so a [`Solver`] serves one submission and one `Terms`.

mod circuit;
mod encode;
mod gates;
pub mod integers;
mod logic;
mod session;
pub mod sweep;

use self_cell::self_cell;

use self::session::Session;
use crate::budget::{Budget, Work};
use crate::ir::Word;
use crate::term::{Formula, Term, Terms};

/// The work of making a Z3 context and dropping it.
const START_WORK: Work = 10_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It holds on this input, as plain evaluation has confirmed.
    Yes(Vec<Word>),
    /// It holds on no input.
    No,
    Unknown,
}

/// How one solver serves many paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incremental {
    /// One solver for all of them. Each conjunct has a literal that switches it on.
    Full,
    /// A fresh solver whenever a path does not extend the one before.
    Partial,
}

self_cell!(
    struct Started {
        owner: z3::Context,
        #[not_covariant]
        dependent: Session,
    }
);

/// Costs nothing until its first check.
pub struct Solver {
    mode: Incremental,
    started: Option<Started>,
}

impl Solver {
    pub fn new(mode: Incremental) -> Solver {
        Solver { mode, started: None }
    }

    /// Whether some input meets every conjunct of `path`, which lists them from the root down.
    pub fn check(&mut self, terms: &Terms, path: &[Term], budget: &mut Budget) -> Answer {
        if path.contains(&Term::FALSE) {
            return Answer::No;
        }
        if self.started.is_none() && (budget.left() <= START_WORK || budget.spend(START_WORK).is_err()) {
            return Answer::Unknown;
        }
        let started = self.started.get_or_insert_with(|| {
            Started::new(z3::Context::new(&z3::Config::new()), |context| Session::new(context, self.mode))
        });
        match started.with_dependent_mut(|_, session| session.check(terms, path, budget)) {
            Answer::Yes(input) if !all_hold(terms, path, &input) => Answer::Unknown,
            answer => answer,
        }
    }
}

fn checked(formula: &Formula, input: Vec<Word>) -> Answer {
    if all_hold(formula.terms(), &[formula.root()], &input) { Answer::Yes(input) } else { Answer::Unknown }
}

/// Floating point is abstracted, so Z3's model may be no real input.
fn all_hold(terms: &Terms, conjuncts: &[Term], input: &[Word]) -> bool {
    let mut values = rustc_hash::FxHashMap::default();
    for term in terms.cone(conjuncts) {
        values.insert(term, terms.apply(term, input, |operand| values[&operand]));
    }
    conjuncts.iter().all(|conjunct| values[conjunct] != 0)
        && terms.variables().iter().zip(input).all(|(variable, &value)| variable.contains(value))
}
