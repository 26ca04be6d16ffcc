//! Values, objects, arrays and strings as terms. Nothing here knows of control flow, the job or the counters.

mod arrays;
mod join;
mod objects;
mod operands;
mod template;
mod text;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(super) use self::arrays::WORK_OF_AN_ITEM;
use super::guard::Guards;
use super::state::{Next, Object, State};
use super::value::{Choices, FIRST_OBJECT, ObjectId, Val};
use crate::budget::{Budget, Work};
use crate::link::Program;
use crate::term::Terms;

const WORK_OF_A_TERM: Work = 250;
/// Bounds the memory of one run.
const MOST_TERMS: usize = 1 << 18;

pub(super) struct Store<'a> {
    pub terms: &'a mut Terms,
    pub budget: &'a mut Budget,
    pub program: Program,
    pub guards: Guards,
    /// The states that the current instruction has split off.
    pub forks: Vec<(State, Next)>,
    pub allocated_cells: usize,
    /// Set if values of different types had to be joined, which voids the run.
    pub is_void: bool,
    choices: Choices,
    /// Objects that never change, which all states share.
    constants: FxHashMap<ObjectId, Object>,
    literals: FxHashMap<Arc<[u16]>, Val>,
    next_object: ObjectId,
    charged_terms: usize,
}

impl<'a> Store<'a> {
    pub fn new(terms: &'a mut Terms, budget: &'a mut Budget, program: Program) -> Store<'a> {
        Store {
            charged_terms: terms.len(),
            terms,
            budget,
            program,
            guards: Guards::new(),
            forks: Vec::new(),
            allocated_cells: 0,
            is_void: false,
            choices: Choices::default(),
            constants: FxHashMap::default(),
            literals: FxHashMap::default(),
            next_object: FIRST_OBJECT,
        }
    }

    /// Charges `work`, and the terms built since the last call.
    pub fn afford(&mut self, work: Work) -> Result<(), Next> {
        let built = self.terms.len() - std::mem::replace(&mut self.charged_terms, self.terms.len());
        let is_affordable = self.budget.spend(work + built as Work * WORK_OF_A_TERM).is_ok();
        if is_affordable && self.terms.len() < MOST_TERMS && !self.is_void { Ok(()) } else { Err(Next::UNKNOWN) }
    }
}
