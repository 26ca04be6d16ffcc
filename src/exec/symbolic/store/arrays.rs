//! Arrays, whose lengths and indices may depend on the input.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Store;
use super::objects::certain_if_single;
use crate::budget::Work;
use crate::exec::rules::{Fault, MAX_CELLS};
use crate::exec::symbolic::state::{Next, State};
use crate::exec::symbolic::value::{Cases, ObjectId, Val};
use crate::ir::{Binary, Operand, Sort, Type};
use crate::link::ClassId;
use crate::memory::{Cells, Index};
use crate::term::{Node, Term};

/// An index with more possible values than this is not taken case by case.
const MOST_CASES: usize = 128;
/// A longer array is left to the concrete machine, which knows what is still live.
const LONGEST: i32 = 1 << 20;
pub const WORK_OF_AN_ITEM: Work = 80;

impl Store<'_> {
    pub fn new_array(&mut self, state: &mut State, class: ClassId, length: Term) -> Result<ObjectId, Next> {
        let (zero, longest) = (self.terms.int(0), self.terms.int(LONGEST));
        let is_possible = self.terms.binary(Binary::Le, zero, length);
        self.require(state, is_possible, |this, state| {
            this.fault(state, Fault::NegativeSize, [Val::Term(length), Val::Null])
        })?;
        let is_modest = self.terms.binary(Binary::Le, length, longest);
        self.require(state, is_modest, |_, _| Next::UNKNOWN)?;
        let size = self.terms.interval(length).1.clamp(0, LONGEST.into()) as u32;
        self.allocated_cells += size as usize;
        if self.allocated_cells > MAX_CELLS {
            return Err(Next::UNKNOWN);
        }
        Ok(self.allocate(state, class, length, size, &[]))
    }

    pub fn length(&mut self, state: &State, arrays: &Cases) -> Term {
        let length = self.across(arrays, |this, array| {
            let array = this.object(state, array);
            this.program.layout(array.class).item.map(|_| Val::Term(array.length))
        });
        self.term(length, Sort::Int)
    }

    /// The arrays and the index of an access. Inputs on which it throws leave the state.
    fn locate(&mut self, state: &mut State, array: Operand, index: Operand) -> Result<(Cases, Term), Next> {
        let arrays = self.dereference_operand(state, array)?;
        let (index, length, zero) =
            (self.operand_term(state, index, Sort::Int), self.length(state, &arrays), self.terms.int(0));
        for is_inside in [self.terms.binary(Binary::Le, zero, index), self.terms.binary(Binary::Lt, index, length)] {
            self.require(state, is_inside, |this, state| {
                this.fault(state, Fault::Index, [index, length].map(Val::Term))
            })?;
        }
        Ok((arrays, index))
    }

    pub fn get_item(&mut self, state: &mut State, array: Operand, index: Operand) -> Result<Val, Next> {
        let (arrays, index) = self.locate(state, array, index)?;
        Ok(self.item(state, &arrays, index))
    }

    /// Anything, where the index is out of range.
    pub fn item(&mut self, state: &State, arrays: &Cases, index: Term) -> Val {
        self.across(arrays, |this, array| {
            let cells = this.object(state, array).cells.clone();
            if this.candidates(index, cells.size()).len() <= MOST_CASES {
                return this.select(index, cells.size(), &mut |this, at| this.cell(&cells, at));
            }
            let writes: Vec<_> = cells.writes().into_iter().map(|(at, value)| (this.index_term(at), value)).collect();
            Some(this.overlay(Val::Null, Index::Symbolic(index), writes.into_iter()))
        })
    }

    /// The value at `index`, given that it was `value` before these writes, oldest first.
    pub fn overlay(&mut self, value: Val, index: Index<Term>, writes: impl Iterator<Item = (Term, Val)>) -> Val {
        writes.fold(value, |older, (at, written)| {
            let _ = self.budget.spend(WORK_OF_AN_ITEM);
            let index = self.index_term(index);
            let hits = self.terms.binary(Binary::Eq, index, at);
            self.join(hits, written, older)
        })
    }

    /// The positions below `size` that an index may have.
    pub fn candidates(&self, index: Term, size: u32) -> Range<u32> {
        let (low, high) = self.terms.interval(index);
        let clamp = |bound: i64| bound.clamp(0, size.into()) as u32;
        clamp(low)..clamp(high + 1)
    }

    /// The item at an index that is known to be below `size`. `None` if it cannot be.
    pub fn select(&mut self, index: Term, size: u32, item: &mut dyn FnMut(&mut Self, u32) -> Val) -> Option<Val> {
        if let Some(choices) = self.choices_among_constants(index) {
            // `a[c ? 1 : 2]` is `c ? a[1] : a[2]`, which is what a loop that tracked the item would have built.
            let mut items: FxHashMap<Term, Option<Val>> = FxHashMap::default();
            for part in choices {
                let value = match self.terms.node(part) {
                    Node::Ite(condition, first, second) => match (items[&first], items[&second]) {
                        (Some(first), Some(second)) => Some(self.join(condition, first, second)),
                        (first, second) => first.or(second),
                    },
                    _ => self.candidates(part, size).next().map(|at| item(self, at)),
                };
                items.insert(part, value);
            }
            return items[&index];
        }
        self.candidates(index, size).rev().fold(None, |later, at| {
            let value = item(self, at);
            let Some(later) = later else { return Some(value) };
            let _ = self.budget.spend(WORK_OF_AN_ITEM);
            let at = self.terms.int(at as i32);
            let hits = self.terms.binary(Binary::Eq, index, at);
            Some(self.join(hits, value, later))
        })
    }

    /// The parts of a small tree of `?:` whose leaves are constants, operands first.
    fn choices_among_constants(&self, index: Term) -> Option<Vec<Term>> {
        let (mut parts, mut next) = (vec![index], 0);
        while let Some(&part) = parts.get(next).filter(|_| next < MOST_CASES) {
            match self.terms.node(part) {
                Node::Const(_) => {}
                Node::Ite(_, first, second) => {
                    for side in [first, second] {
                        if !parts.contains(&side) {
                            parts.push(side);
                        }
                    }
                }
                _ => return None,
            }
            next += 1;
        }
        parts.sort_unstable_by_key(|part| part.index());
        (next == parts.len()).then_some(parts)
    }

    pub fn set_item(&mut self, state: &mut State, array: Operand, index: Operand, value: Operand) -> Result<(), Next> {
        let (arrays, index) = self.locate(state, array, index)?;
        let value = self.operand(state, value);
        for (is_this, array) in certain_if_single(arrays) {
            self.check_store(state, (is_this, array), value)?;
            let candidates = self.candidates(index, self.object(state, array).cells.size());
            if candidates.len() > MOST_CASES {
                if let Some(object) = state.heap.entry(array) {
                    self.write_symbolic(&mut object.cells, is_this, index, value);
                }
                continue;
            }
            let is_certain = candidates.len() == 1 && is_this == Term::TRUE;
            for at in candidates {
                let position = self.terms.int(at as i32);
                let hits = if is_certain { Term::TRUE } else { self.terms.binary(Binary::Eq, index, position) };
                let condition = self.terms.and(is_this, hits);
                self.write(state, (condition, array), at, value);
            }
        }
        Ok(())
    }

    /// Where `condition` fails, the write goes to an index that no read has.
    pub fn write_symbolic(&mut self, cells: &mut Cells<Val, Term>, condition: Term, index: Term, value: Val) {
        let nowhere = self.terms.int(-1);
        let looked_at = cells.write_symbolic(self.terms.ite(condition, index, nowhere), value);
        let _ = self.budget.spend(looked_at as Work);
    }

    fn check_store(&mut self, state: &mut State, (is_this, array): (Term, ObjectId), value: Val) -> Result<(), Next> {
        let item = self.program.layout(self.object(state, array).class).item;
        let Some(item) = item.filter(|&item| !matches!(self.program.layout(item).ty, Type::Primitive(_))) else {
            return Ok(());
        };
        let (fits, is_other) = (self.instances(state, value, item, true)?.0, self.terms.not(is_this));
        let is_safe = self.terms.or(is_other, fits);
        self.require_or_throw(state, is_safe, Fault::Store)
    }

    /// Copies `count` items. The caller has checked the bounds.
    pub fn copy(
        &mut self,
        state: &mut State,
        from: (&Cases, Term),
        to: (Cases, Term),
        count: Term,
    ) -> Result<(), Next> {
        let end = self.terms.binary(Binary::Add, to.1, count);
        let shift = self.terms.binary(Binary::Sub, from.1, to.1);
        let (first, last) = (self.terms.interval(to.1).0.max(0), self.terms.interval(end).1);
        let mut writes = Vec::new();
        for (is_this, array) in certain_if_single(to.0) {
            for at in first..last.min(self.object(state, array).cells.size().into()) {
                self.afford(WORK_OF_AN_ITEM)?;
                let position = self.terms.int(at as i32);
                let limits =
                    [self.terms.binary(Binary::Le, to.1, position), self.terms.binary(Binary::Lt, position, end)];
                let condition = limits.into_iter().fold(is_this, |all, limit| self.terms.and(all, limit));
                let source = self.terms.binary(Binary::Add, position, shift);
                writes.push(((condition, array), at as u32, self.item(state, from.0, source)));
            }
        }
        writes.into_iter().for_each(|(case, at, value)| self.write(state, case, at, value));
        Ok(())
    }
}
