//! Calls, and the making of objects, arrays and lambdas.

use super::expressions::int;
use super::function::{Function, RECEIVER};
use super::{OUTER, method_with};
use crate::ir::{self, Dispatch, FieldRef, Instr, Name, Operand, Primitive, Reg};
use crate::java::typed::{Call, Expr, ExprKind, Lambda, New, Role};
use crate::java::types::{OBJECT, Type};

const GRIDS: &str = "howwrong.Grids";

impl Function<'_> {
    /// Evaluates a call's receiver and arguments. Its result may then reuse their registers.
    pub fn arguments(&mut self, call: &Call) -> Vec<Operand> {
        let level = self.code.level();
        let arguments = self.values(&call.receiver.iter().chain(&call.arguments).collect::<Vec<_>>());
        self.code.release(level);
        arguments
    }

    pub fn call(&mut self, call: &Call, arguments: Vec<Operand>, dst: Option<Reg>) {
        self.code.emit(Instr::Call {
            dst,
            dispatch: call.dispatch,
            callee: call.callee.clone(),
            arguments: arguments.into(),
        });
    }

    pub fn new_object(&mut self, new: &New) -> Operand {
        let class = &new.constructor.callee.class;
        // The constructor initialises its class, but the JVM has done so before it evaluates the arguments.
        let is_plain = |argument: &Expr| {
            matches!(argument.kind, ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Null | ExprKind::This)
        };
        let is_library = !class.contains(':');
        if !is_library && *class != self.class.name && !new.constructor.arguments.iter().all(is_plain) {
            self.code.emit(Instr::Initialise { class: class.clone() });
        }
        let object = self.code.compute(None, |dst| Instr::New { dst, class: class.clone() });
        self.run_constructor(object, &new.constructor, new.outer.as_ref(), true);
        object
    }

    /// `this(...)` or `super(...)`.
    pub fn construct(&mut self, is_super: bool, call: &Call, outer: Option<&Expr>) {
        if &*call.callee.class != OBJECT {
            self.run_constructor(RECEIVER, call, outer, is_super);
        }
        if let Some(initialiser) = method_with(self.class, Role::InstanceInitialiser).filter(|_| is_super) {
            self.invoke(None, Dispatch::Direct, (&self.class.name, &initialiser.selector), &[RECEIVER]);
        }
    }

    /// `is_first` is false for `this(...)`, where the hidden fields are already set.
    fn run_constructor(&mut self, object: Operand, call: &Call, outer: Option<&Expr>, is_first: bool) {
        let (level, class) = (self.code.level(), &call.callee.class);
        if is_first {
            let outer = outer.map(|outer| self.value(outer));
            self.fill_hidden_fields(object, class, outer);
        }
        let arguments = [object].into_iter().chain(self.arguments(call)).collect();
        self.code.emit(Instr::Call { dst: None, dispatch: Dispatch::Direct, callee: call.callee.clone(), arguments });
        self.code.release(level);
    }

    fn fill_hidden_fields(&mut self, object: Operand, class: &Name, outer: Option<Operand>) {
        let set = |name, value| Instr::SetField { object, field: FieldRef { class: class.clone(), name }, value };
        outer.into_iter().for_each(|outer| self.code.emit(set(OUTER.into(), outer)));
        for (variable, name) in self.captures.fields(class) {
            let level = self.code.level();
            let value = self.variable(variable, None);
            self.code.emit(set(name, value));
            self.code.release(level);
        }
    }

    pub fn lambda(&mut self, lambda: &Lambda) -> Operand {
        let object = self.code.compute(None, |dst| Instr::New { dst, class: lambda.class.clone() });
        let level = self.code.level();
        if let Some((variable, receiver)) = &lambda.bound {
            let register = self.declare(variable);
            self.store(receiver, register);
        }
        self.initialise(&lambda.initialised_first);
        let this = self.captures.needs_this(&lambda.class).then(|| self.this(None));
        self.fill_hidden_fields(object, &lambda.class, this);
        self.code.release(level);
        object
    }

    pub fn new_array(&mut self, ty: &Type, lengths: &[Expr], dst: Option<Reg>) -> Operand {
        if let [length] = lengths {
            let [length] = self.operands([length]);
            return self.code.compute(dst, |dst| Instr::NewArray { dst, item: item_of(ty), length });
        }
        let lengths = self.array_literal(&Type::Primitive(Primitive::Int).array(), lengths);
        let length = self.ask(None, Dispatch::Static, (GRIDS, "outerLength(int[])"), &[lengths]);
        let rows = self.code.compute(None, |dst| Instr::NewArray { dst, item: item_of(ty), length });
        self.invoke(None, Dispatch::Static, (GRIDS, "fill(java.lang.Object[],int[],int)"), &[rows, lengths, int(1)]);
        rows
    }

    pub fn array_literal(&mut self, ty: &Type, items: &[Expr]) -> Operand {
        self.array_of(item_of(ty), items, Self::value)
    }

    pub fn array_of<T>(&mut self, item: ir::Type, items: &[T], value: impl Fn(&mut Self, &T) -> Operand) -> Operand {
        let array = self.code.compute(None, |dst| Instr::NewArray { dst, item, length: int(items.len() as i32) });
        let level = self.code.level();
        for (index, item) in (0..).zip(items) {
            match value(self, item) {
                Operand::Const(_, 0) | Operand::Null => {}
                value => self.code.emit(Instr::SetItem { array, index: int(index), value }),
            }
            self.code.release(level);
        }
        array
    }

    pub fn class_literal(&mut self, ty: &ir::Type, dst: Option<Reg>) -> Operand {
        let id = self.code.compute(None, |dst| Instr::ClassId { dst, ty: ty.clone() });
        self.ask(dst, Dispatch::Static, ("java.lang.Class", "of(int)"), &[id])
    }
}

fn item_of(array: &Type) -> ir::Type {
    array.item().unwrap_or(array).erased()
}
