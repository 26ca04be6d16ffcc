//! Reading and writing variables, fields and items.

use super::OUTER;
use super::expressions::assigns_local;
use super::function::{Function, Owner, RECEIVER};
use crate::ir::{FieldRef, Instr, Name, Operand, Reg};
use crate::java::typed::{ClassKind, Expr, ExprKind, FieldAccess, Local};
use crate::java::visit::key;

/// Where a value is kept, with its object, or its array and index, already evaluated.
enum Place<'e> {
    Register(Reg),
    Field(Operand, &'e FieldRef),
    Static(&'e FieldRef),
    Item(Operand, Operand),
}

impl Function<'_> {
    pub fn this(&mut self, dst: Option<Reg>) -> Operand {
        match self.owner {
            Owner::Lambda(class) => self.hidden_field(class, OUTER.into(), dst),
            _ => RECEIVER,
        }
    }

    pub fn variable(&mut self, variable: &Local, dst: Option<Reg>) -> Operand {
        if let Some(&register) = self.registers.get(&key(variable)) {
            return Operand::Reg(register);
        }
        let class = if let Owner::Lambda(class) = self.owner { class } else { &self.class.name };
        match self.captures.fields(class).find(|(captured, _)| key(captured) == key(variable)) {
            Some((_, name)) if !matches!(self.owner, Owner::Nobody) => self.hidden_field(class, name, dst),
            _ => {
                self.code.fail("making a local class from static code inside it");
                Operand::Null
            }
        }
    }

    fn hidden_field(&mut self, class: &Name, name: Name, dst: Option<Reg>) -> Operand {
        self.code.compute(dst, |dst| Instr::GetField {
            dst,
            object: RECEIVER,
            field: FieldRef { class: class.clone(), name },
        })
    }

    pub fn read(&mut self, expr: &Expr, dst: Option<Reg>) -> Operand {
        let level = self.code.level();
        let place = self.place(expr, None);
        self.code.release(level);
        self.load(&place, dst)
    }

    pub fn assign(&mut self, target: &Expr, value: &Expr) -> Operand {
        let place = self.place(target, Some(value));
        self.save(&place, value)
    }

    pub fn update(&mut self, target: &Expr, value: &Expr, gives_old_value: bool) -> Operand {
        let place = self.place(target, Some(value));
        let mut old = self.load(&place, None);
        if gives_old_value && matches!(place, Place::Register(_)) {
            old = self.code.compute(None, |dst| Instr::Move { dst, src: old });
        }
        self.current = old;
        let new = self.save(&place, value);
        if gives_old_value { old } else { new }
    }

    /// `value` is what will be evaluated before the place is used.
    fn place<'e>(&mut self, target: &'e Expr, value: Option<&Expr>) -> Place<'e> {
        let is_threatened = || value.is_some_and(assigns_local);
        match &target.kind {
            ExprKind::Local(variable) if self.registers.contains_key(&key(variable)) => {
                Place::Register(self.registers[&key(variable)])
            }
            ExprKind::Field(access) => match &**access {
                FieldAccess { object: Some(object), field, .. } => {
                    Place::Field(self.lasting_value(object, is_threatened()), field)
                }
                FieldAccess { field, .. } => Place::Static(field),
            },
            ExprKind::Item { array, index } => {
                let array = self.lasting_value(array, is_threatened() || assigns_local(index));
                Place::Item(array, self.lasting_value(index, is_threatened()))
            }
            ExprKind::Then(first, second) => {
                self.effect(first);
                self.place(second, value)
            }
            _ => {
                self.code.fail("an assignment to this");
                Place::Register(Reg(0))
            }
        }
    }

    fn load(&mut self, place: &Place, dst: Option<Reg>) -> Operand {
        match *place {
            Place::Register(register) => Operand::Reg(register),
            Place::Field(object, field) => {
                self.code.compute(dst, |dst| Instr::GetField { dst, object, field: field.clone() })
            }
            Place::Static(field) => {
                self.initialise_owner_of(field);
                self.code.compute(dst, |dst| Instr::GetStatic { dst, field: field.clone() })
            }
            Place::Item(array, index) => self.code.compute(dst, |dst| Instr::GetItem { dst, array, index }),
        }
    }

    fn save(&mut self, place: &Place, value: &Expr) -> Operand {
        if let Place::Register(register) = *place {
            self.store(value, register);
            return Operand::Reg(register);
        }
        let value = self.value(value);
        match *place {
            Place::Register(_) => {}
            Place::Field(object, field) => self.code.emit(Instr::SetField { object, field: field.clone(), value }),
            Place::Static(field) => {
                self.initialise_owner_of(field);
                self.code.emit(Instr::SetStatic { field: field.clone(), value });
            }
            Place::Item(array, index) => self.code.emit(Instr::SetItem { array, index, value }),
        }
        value
    }

    /// A class's own code runs only once it is initialised, but an interface's default methods can run sooner.
    fn initialise_owner_of(&mut self, field: &FieldRef) {
        let is_default_method = self.class.kind == ClassKind::Interface && !matches!(self.owner, Owner::Nobody);
        if field.class != self.class.name || is_default_method {
            self.code.emit(Instr::Initialise { class: field.class.clone() });
        }
    }
}
