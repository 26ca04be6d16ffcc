//! The methods that have no source: bridges, those of enums and records, and the guard of `<clinit>()`.

use std::sync::Arc;

use super::Result;
use super::control::EQUALS;
use super::expressions::{int, truth};
use super::function::{Function, RECEIVER};
use crate::ir::{self, Binary, Dispatch, FieldRef, Instr, Operand, Piece, Primitive, Reg, Sort, Type, Unary};
use crate::java::typed::{Field, Method, Stmt};
use crate::java::types::STRING;

const STARTED: &str = "<started>";
const FAILED: &str = "<failed>";
const OBJECTS: &str = "java.util.Objects";

pub fn initialisation_flags() -> [ir::Field; 2] {
    [STARTED, FAILED].map(|name| ir::Field {
        name: name.into(),
        ty: Type::Primitive(Primitive::Boolean),
        is_static: true,
    })
}

fn units(text: &str) -> Arc<[u16]> {
    text.encode_utf16().collect()
}

impl<'a> Function<'a> {
    pub fn static_initialiser(mut self, statements: &[Stmt]) -> Result<ir::Body> {
        let (sound, end, spare) = (self.code.mark(), self.code.mark(), self.code.register());
        let has_started = self.get_static(STARTED, Some(spare));
        self.code.branch(has_started, true, end, false);
        let has_failed = self.get_static(FAILED, Some(spare));
        self.code.branch(has_failed, false, sound, false);
        let message = self.literal(&format!("Could not initialize class {}", self.binary_name()));
        self.throw_new("java.lang.NoClassDefFoundError", STRING, message);
        self.code.place(sound);
        self.set_flag(STARTED, true);
        let range = self.covered(end, |this| {
            this.initialise(&this.class.initialised_first);
            this.outermost_block(statements);
        });
        self.code.span = self.class.span;
        self.code.catch(range, None, spare);
        self.fail_initialisation(Operand::Reg(spare));
        self.code.place(end);
        self.code.finish(false)
    }

    fn fail_initialisation(&mut self, exception: Operand) {
        self.set_flag(STARTED, false);
        self.set_flag(FAILED, true);
        let wrap = self.code.mark();
        let is_error = self.code.compute(None, |dst| Instr::InstanceOf {
            dst,
            object: exception,
            ty: Type::class("java.lang.Error"),
        });
        self.code.branch(is_error, false, wrap, false);
        self.code.emit(Instr::Throw { exception });
        self.code.place(wrap);
        self.throw_new("java.lang.ExceptionInInitializerError", "java.lang.Throwable", exception);
    }

    pub fn bridge(&mut self, bridge: &Method, selector: &str, parameters: &[Type]) {
        let arguments: Vec<Operand> = (0..=parameters.len() as u16).map(|index| Operand::Reg(Reg(index))).collect();
        for ((&object, ty), erased) in arguments[1..].iter().zip(parameters).zip(&bridge.parameters) {
            if ty != erased {
                self.code.emit(Instr::CheckCast { object, ty: ty.clone() });
            }
        }
        let dst = bridge.returns.as_ref().map(|_| self.code.register());
        self.invoke(dst, Dispatch::Virtual, (&self.class.name, selector), &arguments);
        self.code.emit(Instr::Return { value: dst.map(Operand::Reg) });
    }

    pub fn enum_values(&mut self) {
        self.initialise_own_class();
        let constants: Vec<&Field> = self.enum_constants().collect();
        let array = self.array_of(Type::Class(self.class.name.clone()), &constants, |this, constant| {
            this.get_static(&constant.name, None)
        });
        self.give(array);
    }

    pub fn enum_value_of(&mut self) {
        self.initialise_own_class();
        let (name, level) = (Operand::Reg(Reg(0)), self.code.level());
        for constant in self.enum_constants() {
            let (next, literal) = (self.code.mark(), self.literal(&constant.name));
            let matches = self.ask(None, Dispatch::Virtual, (STRING, EQUALS), &[name, literal]);
            self.code.branch(matches, false, next, false);
            let value = self.get_static(&constant.name, None);
            self.give(value);
            self.code.place(next);
            self.code.release(level);
        }
        let start = units(&format!("No enum constant {}.", self.binary_name().replace('$', ".")));
        let message = self
            .code
            .compute(None, |dst| Instr::Concat { dst, pieces: [Piece::Literal(start), Piece::Text(name)].into() });
        self.throw_new("java.lang.IllegalArgumentException", STRING, message);
    }

    pub fn record_to_string(&mut self) {
        let mut pieces = vec![Piece::Literal(units(&format!("{}[", self.class.simple_name)))];
        for (index, component) in self.components().enumerate() {
            pieces.push(Piece::Literal(units(&format!("{}{}=", if index == 0 { "" } else { ", " }, component.name))));
            let value = self.component(RECEIVER, component);
            pieces.push(self.piece(&component.ty, value));
        }
        pieces.push(Piece::Literal(units("]")));
        let text = self.code.compute(None, |dst| Instr::Concat { dst, pieces: pieces.into() });
        self.give(text);
    }

    pub fn record_hash_code(&mut self) {
        let sum = self.code.register();
        self.code.copy(sum, int(0));
        for component in self.components() {
            let value = self.component(RECEIVER, component);
            let hash = match component.ty {
                Type::Primitive(ty) if ty.sort() == Sort::Int => value,
                Type::Primitive(ty) => {
                    self.ask(None, Dispatch::Static, (ty.box_class(), &format!("hashCode({})", ty.keyword())), &[value])
                }
                _ => self.ask(None, Dispatch::Static, (OBJECTS, "hashCode(java.lang.Object)"), &[value]),
            };
            let scaled = self.binary(Some(sum), Binary::Mul, Sort::Int, Operand::Reg(sum), int(31));
            self.binary(Some(sum), Binary::Add, Sort::Int, scaled, hash);
        }
        self.give(Operand::Reg(sum));
    }

    /// Like JDK 17, this compares the last component first.
    pub fn record_equals(&mut self) {
        let (other, differs) = (Operand::Reg(Reg(1)), self.code.mark());
        let ty = Type::Class(self.class.name.clone());
        let is_alike = self.code.compute(None, |dst| Instr::InstanceOf { dst, object: other, ty });
        self.code.branch(is_alike, false, differs, false);
        for component in self.components().rev() {
            let values = [RECEIVER, other].map(|object| self.component(object, component));
            let is_equal = match component.ty {
                Type::Primitive(ty) if ty.sort().is_floating() => {
                    let (op, sort) = (Unary::ToBits, ty.sort());
                    let [left, right] =
                        values.map(|src| self.code.compute(None, |dst| Instr::Unary { dst, op, sort, src }));
                    self.binary(None, Binary::Eq, op.result(sort), left, right)
                }
                Type::Primitive(ty) => self.binary(None, Binary::Eq, ty.sort(), values[0], values[1]),
                _ => self.ask(None, Dispatch::Static, (OBJECTS, "equals(java.lang.Object,java.lang.Object)"), &values),
            };
            self.code.branch(is_equal, false, differs, false);
        }
        self.give(truth(true));
        self.code.place(differs);
        self.give(truth(false));
    }

    fn enum_constants(&self) -> impl Iterator<Item = &'a Field> + use<'a> {
        self.class.fields.iter().filter(|field| field.is_enum_constant)
    }

    fn components(&self) -> impl DoubleEndedIterator<Item = &'a Field> + use<'a> {
        self.class.fields.iter().filter(|field| !field.is_static)
    }

    /// The class's name as the JVM would have it.
    fn binary_name(&self) -> &'a str {
        &self.class.name[self.class.origin.prefix().len()..]
    }

    fn own_field(&self, name: &str) -> FieldRef {
        FieldRef { class: self.class.name.clone(), name: name.into() }
    }

    fn component(&mut self, object: Operand, component: &Field) -> Operand {
        let field = self.own_field(&component.name);
        self.code.compute(None, |dst| Instr::GetField { dst, object, field })
    }

    fn get_static(&mut self, name: &str, dst: Option<Reg>) -> Operand {
        let field = self.own_field(name);
        self.code.compute(dst, |dst| Instr::GetStatic { dst, field })
    }

    fn set_flag(&mut self, name: &str, value: bool) {
        self.code.emit(Instr::SetStatic { field: self.own_field(name), value: truth(value) });
    }

    fn literal(&mut self, text: &str) -> Operand {
        self.code.compute(None, |dst| Instr::Literal { dst, text: units(text) })
    }

    fn give(&mut self, value: Operand) {
        self.code.emit(Instr::Return { value: Some(value) });
    }

    fn throw_new(&mut self, class: &str, parameter: &str, argument: Operand) {
        let exception = self.code.compute(None, |dst| Instr::New { dst, class: class.into() });
        self.invoke(None, Dispatch::Direct, (class, &format!("<init>({parameter})")), &[exception, argument]);
        self.code.emit(Instr::Throw { exception });
    }
}
