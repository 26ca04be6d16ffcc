//! Objects: making them, their fields, their identity and their classes.

use super::Store;
use crate::budget::Work;
use crate::exec::rules::{Fault, slot};
use crate::exec::symbolic::state::{Next, Object, State};
use crate::exec::symbolic::value::{Cases, NULL, ObjectId, UNKNOWN, Val};
use crate::ir::{Binary, FieldRef, Operand, Sort, Type};
use crate::link::ClassId;
use crate::memory::{Cells, Index};
use crate::term::Term;

impl Store<'_> {
    /// `id` is neither `NULL` nor `UNKNOWN`.
    pub fn object<'s>(&'s self, state: &'s State, id: ObjectId) -> &'s Object {
        state.heap.get(id).unwrap_or_else(|| &self.constants[&id])
    }

    pub fn allocate(&mut self, state: &mut State, class: ClassId, length: Term, size: u32, first: &[Val]) -> ObjectId {
        let mut cells = Cells::new(size, Val::Null);
        (0..size).zip(first).for_each(|(index, &value)| _ = cells.write(index, value));
        self.adopt(state, Object { class, length, cells })
    }

    pub fn adopt(&mut self, state: &mut State, object: Object) -> ObjectId {
        *state.heap.entry(self.next_object) = Some(object);
        self.next_object += 1;
        self.next_object - 1
    }

    pub fn new_object(&mut self, state: &mut State, class: ClassId, first_fields: &[Val]) -> Val {
        let size = self.program.layout(class).references.len() as u32;
        Val::Object(self.allocate(state, class, Term::FALSE, size, first_fields))
    }

    pub fn fault(&mut self, state: &mut State, fault: Fault, [index, length]: [Val; 2]) -> Next {
        match self.program.load(fault.class()) {
            Ok(class) => Next::Throw(self.new_object(state, class, &[Val::Term(Term::TRUE), index, length]), None),
            Err(gap) => gap.into(),
        }
    }

    /// The real objects that a reference may be. Inputs on which it is not one leave the state.
    pub fn dereference(&mut self, state: &mut State, reference: Val) -> Result<Cases, Next> {
        let mut cases = self.cases(reference);
        if cases.iter().any(|case| case.1 <= UNKNOWN) {
            let is_object = self.among(&cases, |object| object != NULL);
            self.require_or_throw(state, is_object, Fault::Null)?;
            cases.retain(|case| case.1 != NULL);
            let is_known = self.among(&cases, |object| object != UNKNOWN);
            self.require(state, is_known, |_, _| Next::UNKNOWN)?;
            cases.retain(|case| case.1 != UNKNOWN);
        }
        Ok(cases)
    }

    pub fn dereference_operand(&mut self, state: &mut State, operand: Operand) -> Result<Cases, Next> {
        let reference = self.operand(state, operand);
        self.dereference(state, reference)
    }

    pub fn cell(&mut self, cells: &Cells<Val, Term>, index: u32) -> Val {
        let mut shadows = Vec::new();
        let known = cells.read(index, |at, value| shadows.push((at, value)));
        self.overlay(known, Index::At(index), shadows.into_iter().rev())
    }

    pub fn read(&mut self, state: &State, object: ObjectId, index: u32) -> Val {
        let cells = self.object(state, object).cells.clone();
        self.cell(&cells, index)
    }

    /// Writes a cell, for the inputs that meet `condition`.
    pub fn write(&mut self, state: &mut State, (condition, object): (Term, ObjectId), index: u32, mut value: Val) {
        if condition != Term::TRUE {
            let old = self.read(state, object, index);
            value = self.join(condition, value, old);
        }
        if let Some(object) = state.heap.entry(object) {
            self.write_cell(&mut object.cells, index, value);
        }
    }

    pub fn write_cell(&mut self, cells: &mut Cells<Val, Term>, index: u32, value: Val) {
        // More than the time that it takes, since each state that is waiting keeps its own copy.
        const WORK_TO_COPY: Work = 50;
        let _ = self.budget.spend(cells.write(index, value) as Work * WORK_TO_COPY);
    }

    /// A reference keeps the cases that a test has ruled out, so those of other classes are dropped here.
    fn owners(&mut self, state: &mut State, object: Operand, field: &FieldRef) -> Result<Cases, Next> {
        let cases = self.dereference_operand(state, object)?;
        let class = self.program.class_id(&Type::Class(field.class.clone()));
        let reference = self.reference(cases);
        Ok(self.instances(state, reference, class, false)?.1)
    }

    pub fn get_field(&mut self, state: &mut State, object: Operand, field: &FieldRef) -> Result<Val, Next> {
        let (slot, owners) = (self.slot(state)?, self.owners(state, object, field)?);
        Ok(self.across(&owners, |this, owner| Some(this.read(state, owner, slot))))
    }

    pub fn set_field(
        &mut self,
        state: &mut State,
        object: Operand,
        field: &FieldRef,
        value: Operand,
    ) -> Result<(), Next> {
        let (slot, owners, value) = (self.slot(state)?, self.owners(state, object, field)?, self.operand(state, value));
        for case in certain_if_single(owners) {
            self.write(state, case, slot, value);
        }
        Ok(())
    }

    /// When a reference is an instance of `class`, and its cases that are.
    pub fn instances(
        &mut self,
        state: &State,
        reference: Val,
        class: ClassId,
        with_null: bool,
    ) -> Result<(Term, Cases), Next> {
        let cases = self.cases(reference);
        let mut instances = Cases::new();
        for &case in &cases {
            let is_instance = match case.1 {
                NULL => with_null,
                UNKNOWN => return Err(Next::UNKNOWN),
                object => self.program.is_subtype(self.object(state, object).class, class)?,
            };
            instances.extend(is_instance.then_some(case));
        }
        Ok((self.among(&cases, |object| instances.binary_search_by_key(&object, |case| case.1).is_ok()), instances))
    }

    pub fn check_cast(&mut self, state: &mut State, object: Operand) -> Result<(), Next> {
        let (class, reference) = (self.class(state)?, self.operand(state, object));
        let (fits, instances) = self.instances(state, reference, class, true)?;
        if fits != Term::TRUE {
            self.require_or_throw(state, fits, Fault::Cast)?;
            let narrowed = self.reference(instances);
            state.frame.registers.iter_mut().filter(|held| **held == reference).for_each(|held| *held = narrowed);
        }
        Ok(())
    }

    /// `==` on references.
    pub fn are_same(&mut self, state: &State, left: Val, right: Val) -> Term {
        let (lefts, rights) = (self.cases(left), self.cases(right));
        if left == right || right == Val::Null {
            return self.among(&lefts, |object| left == right || object == NULL);
        }
        let mut any = Term::FALSE;
        for &(is_left, left) in &lefts {
            for &(is_right, right) in &rights {
                let same = if left == right { Term::TRUE } else { self.are_shared_alike(state, left, right) };
                let same = [is_left, is_right].into_iter().fold(same, |all, condition| self.terms.and(all, condition));
                any = self.terms.or(any, same);
            }
        }
        any
    }

    fn are_shared_alike(&mut self, state: &State, left: ObjectId, right: ObjectId) -> Term {
        if left.min(right) <= UNKNOWN {
            return Term::FALSE;
        }
        let class = self.object(state, left).class;
        let layout = self.program.layout(class);
        let sort = layout.boxes.map_or(Sort::Int, |primitive| primitive.sort());
        if !layout.may_be_shared || sort.is_floating() || self.object(state, right).class != class {
            return Term::FALSE;
        }
        let mut field = |slot, sort| {
            [left, right].map(|object| {
                let value = self.read(state, object, slot);
                self.term(value, sort)
            })
        };
        let ([left, right], shared) = (field(slot::VALUE, sort), field(slot::SHARED, Sort::Bool));
        let is_equal = self.terms.binary(Binary::Eq, left, right);
        shared.into_iter().fold(is_equal, |all, is_shared| self.terms.and(all, is_shared))
    }
}

/// Once the other cases are ruled out, the last one's condition is implied.
pub fn certain_if_single(mut cases: Cases) -> Cases {
    if let [only] = &mut cases[..] {
        only.0 = Term::TRUE;
    }
    cases
}
