//! Operators and conversions, and the order in which operands are evaluated.
//!
//! A local variable is its own operand, with no copy, unless something that is evaluated before its use could assign
//! it. A destination is written only by an expression's last act, so it may be a variable that the expression reads.

use super::function::Function;
use crate::ir::{self, Binary, Dispatch, FieldRef, Instr, Operand, Piece, Primitive, Reg, Sort, Unary};
use crate::java::typed::{Constant, Expr, ExprKind, Local};
use crate::java::types::STRING;
use crate::java::visit::{Node, key};

pub fn int(value: i32) -> Operand {
    Operand::Const(Sort::Int, value.into())
}

pub fn truth(value: bool) -> Operand {
    Operand::Const(Sort::Bool, value.into())
}

fn primitive(expr: &Expr) -> Primitive {
    expr.ty.primitive().unwrap_or(Primitive::Int)
}

pub fn assigns_local(expr: &Expr) -> bool {
    let mut found = false;
    Node::Expr(expr).walk(&mut |node| {
        found |= matches!(node, Node::Expr(expr) if expr.assigned_local().is_some());
        !found && !matches!(node, Node::Class(_) | Node::Lambda(_))
    });
    found
}

impl Function<'_> {
    pub fn value(&mut self, expr: &Expr) -> Operand {
        self.evaluate(expr, None)
    }

    pub fn store(&mut self, expr: &Expr, dst: Reg) {
        let level = self.code.level();
        let value = self.evaluate(expr, Some(dst));
        self.code.copy(dst, value);
        self.code.release(level);
    }

    /// Evaluates `expr` and drops its value.
    pub fn effect(&mut self, expr: &Expr) {
        let (level, span) = (self.code.level(), std::mem::replace(&mut self.code.span, expr.span));
        match &expr.kind {
            ExprKind::Call(call) => {
                let arguments = self.arguments(call);
                self.call(call, arguments, None);
            }
            ExprKind::Update { target, value, .. } => _ = self.update(target, value, false),
            ExprKind::Then(first, second) => [first, second].into_iter().for_each(|part| self.effect(part)),
            _ => _ = self.value(expr),
        }
        self.code.span = span;
        self.code.release(level);
    }

    /// The value of `expr`, which it keeps even if `is_threatened` by an assignment to a local variable.
    pub fn lasting_value(&mut self, expr: &Expr, is_threatened: bool) -> Operand {
        let level = self.code.level();
        match self.value(expr) {
            src if is_threatened && level.is_above(src) => self.code.compute(None, |dst| Instr::Move { dst, src }),
            value => value,
        }
    }

    /// Evaluates expressions from left to right.
    pub fn values(&mut self, exprs: &[&Expr]) -> Vec<Operand> {
        let last_assignment = (1..exprs.len()).rfind(|&index| assigns_local(exprs[index])).unwrap_or(0);
        exprs.iter().enumerate().map(|(index, expr)| self.lasting_value(expr, index < last_assignment)).collect()
    }

    /// Evaluates the operands of one instruction, which may then reuse their registers.
    pub fn operands<const N: usize>(&mut self, exprs: [&Expr; N]) -> [Operand; N] {
        let level = self.code.level();
        let values = self.values(&exprs);
        self.code.release(level);
        std::array::from_fn(|index| values[index])
    }

    /// The value is left in `dst` if that costs nothing.
    fn evaluate(&mut self, expr: &Expr, dst: Option<Reg>) -> Operand {
        let outer_span = std::mem::replace(&mut self.code.span, expr.span);
        let value = match &expr.kind {
            ExprKind::Constant(Constant::Primitive(word)) => Operand::Const(primitive(expr).sort(), *word),
            ExprKind::Constant(Constant::Text(text)) => {
                self.code.compute(dst, |dst| Instr::Literal { dst, text: text.clone() })
            }
            ExprKind::Null => Operand::Null,
            ExprKind::Current => self.current,
            ExprKind::This => self.this(dst),
            ExprKind::Local(variable) => self.variable(variable, dst),
            ExprKind::Outer { object, class } => {
                self.field_of(object, FieldRef { class: class.clone(), name: super::OUTER.into() }, dst)
            }
            ExprKind::Field(_) | ExprKind::Item { .. } => self.read(expr, dst),
            ExprKind::Assign { target, value } => self.assign(target, value),
            ExprKind::Update { target, value, gives_old_value } => self.update(target, value, *gives_old_value),
            ExprKind::Length(array) => {
                let [array] = self.operands([array]);
                self.code.compute(dst, |dst| Instr::Length { dst, array })
            }
            ExprKind::Unary(op, operand) => {
                let [src] = self.operands([operand]);
                self.unary(dst, *op, primitive(operand).sort(), src)
            }
            ExprKind::Binary { op, swapped, left, right } => {
                let [first, second] = self.operands([left, right]);
                let (first, second) = if *swapped { (second, first) } else { (first, second) };
                self.binary(dst, *op, primitive(left).sort(), first, second)
            }
            ExprKind::Same(left, right) => {
                let [left, right] = self.operands([left, right]);
                self.code.compute(dst, |dst| Instr::Same { dst, left, right })
            }
            ExprKind::And(..) | ExprKind::Or(..) => self.filled(dst, |this, dst| this.short_circuit(expr, dst)),
            ExprKind::Conditional { condition, then, otherwise } => self.filled(dst, |this, dst| {
                this.choose(condition, |this| this.store(then, dst), |this| this.store(otherwise, dst));
            }),
            // A `finally` can run between a `yield` and the end, and must not see the destination change.
            ExprKind::Switch(switch) => self.filled(None, |this, dst| this.switch(switch, Some(dst))),
            ExprKind::Concat(parts) => self.concat(parts, dst),
            ExprKind::Convert(operand) => self.convert(operand, primitive(expr), dst),
            ExprKind::Box(operand) => self.boxed(operand, dst),
            ExprKind::Unbox(operand) => self.field_of(
                operand,
                FieldRef { class: primitive(expr).box_class().into(), name: "value".into() },
                dst,
            ),
            ExprKind::Cast(operand, checks) => self.cast(operand, checks, dst),
            ExprKind::InstanceOf { object, class, binding } => self.instance_of(object, class, binding.as_ref(), dst),
            ExprKind::Bind(variable, value) => {
                self.store(value, self.registers[&key(variable)]);
                truth(true)
            }
            ExprKind::Component(call) => self.filled(None, |this, dst| this.component_for_pattern(call, dst)),
            ExprKind::Call(call) => {
                let arguments = self.arguments(call);
                self.filled(dst, |this, dst| this.call(call, arguments, Some(dst)))
            }
            ExprKind::New(new) => self.new_object(new),
            ExprKind::NewArray(lengths) => self.new_array(&expr.ty, lengths, dst),
            ExprKind::Array(items) => self.array_literal(&expr.ty, items),
            ExprKind::ClassLiteral(ty) => self.class_literal(ty, dst),
            ExprKind::Lambda(lambda) => self.lambda(lambda),
            ExprKind::Then(first, second) => {
                self.effect(first);
                self.evaluate(second, dst)
            }
            ExprKind::NotNull(operand) => self.non_null(operand),
        };
        self.code.span = outer_span;
        value
    }

    fn filled(&mut self, dst: Option<Reg>, fill: impl FnOnce(&mut Self, Reg)) -> Operand {
        let dst = dst.unwrap_or_else(|| self.code.register());
        fill(self, dst);
        Operand::Reg(dst)
    }

    fn field_of(&mut self, object: &Expr, field: FieldRef, dst: Option<Reg>) -> Operand {
        let [object] = self.operands([object]);
        self.code.compute(dst, |dst| Instr::GetField { dst, object, field })
    }

    fn unary(&mut self, dst: Option<Reg>, op: Unary, sort: Sort, src: Operand) -> Operand {
        match src {
            Operand::Const(_, word) => Operand::Const(op.result(sort), op.apply(sort, word)),
            _ => self.code.compute(dst, |dst| Instr::Unary { dst, op, sort, src }),
        }
    }

    pub fn binary(&mut self, dst: Option<Reg>, op: Binary, sort: Sort, left: Operand, right: Operand) -> Operand {
        self.code.compute(dst, |dst| Instr::Binary { dst, op, sort, left, right })
    }

    fn convert(&mut self, operand: &Expr, to: Primitive, dst: Option<Reg>) -> Operand {
        let from = primitive(operand);
        let narrowing = match (from, to) {
            _ if from == to => None,
            (Primitive::Byte, Primitive::Short) => None,
            (_, Primitive::Byte) => Some(Unary::ToByte),
            (_, Primitive::Short) => Some(Unary::ToShort),
            (_, Primitive::Char) => Some(Unary::ToChar),
            _ => None,
        };
        let change_of_sort = (from.sort() != to.sort()).then_some(Unary::Convert(to.sort()));
        if change_of_sort.is_none() && narrowing.is_none() {
            return self.evaluate(operand, dst);
        }
        let [mut value] = self.operands([operand]);
        if let Some(op) = change_of_sort {
            value = self.unary(dst, op, from.sort(), value);
        }
        narrowing.map_or(value, |op| self.unary(dst, op, Sort::Int, value))
    }

    fn boxed(&mut self, operand: &Expr, dst: Option<Reg>) -> Operand {
        let ty = primitive(operand);
        let value = self.operands([operand]);
        self.ask(dst, Dispatch::Static, (ty.box_class(), &format!("valueOf({})", ty.keyword())), &value)
    }

    fn cast(&mut self, operand: &Expr, checks: &[ir::Type], dst: Option<Reg>) -> Operand {
        let object = self.evaluate(operand, dst.filter(|_| checks.is_empty()));
        checks.iter().for_each(|ty| self.code.emit(Instr::CheckCast { object, ty: ty.clone() }));
        object
    }

    fn instance_of(&mut self, object: &Expr, class: &ir::Type, binding: Option<&Local>, dst: Option<Reg>) -> Operand {
        let [object] = self.operands([object]);
        if let Some(&register) = binding.and_then(|variable| self.registers.get(&key(variable))) {
            self.code.copy(register, object);
        }
        self.code.compute(dst, |dst| Instr::InstanceOf { dst, object, ty: class.clone() })
    }

    /// Each object gives its text before the next part is evaluated.
    fn concat(&mut self, parts: &[Expr], dst: Option<Reg>) -> Operand {
        let level = self.code.level();
        let last_assignment = parts.iter().rposition(assigns_local).unwrap_or(0);
        let pieces = parts.iter().enumerate().filter_map(|(index, part)| match &part.kind {
            ExprKind::Constant(Constant::Text(text)) => (!text.is_empty()).then(|| Piece::Literal(text.clone())),
            _ => {
                let value = self.lasting_value(part, index < last_assignment);
                Some(self.piece(&part.ty.erased(), value))
            }
        });
        let pieces = pieces.collect();
        self.code.release(level);
        self.code.compute(dst, |dst| Instr::Concat { dst, pieces })
    }

    pub fn piece(&mut self, ty: &ir::Type, value: Operand) -> Piece {
        match ty {
            ir::Type::Primitive(primitive) => Piece::Primitive(*primitive, value),
            ir::Type::Class(class) if &**class == STRING => Piece::Text(value),
            _ => Piece::Text(self.ask(None, Dispatch::Static, (STRING, "valueOf(java.lang.Object)"), &[value])),
        }
    }

    pub fn non_null(&mut self, expr: &Expr) -> Operand {
        let object = self.value(expr);
        let (level, end) = (self.code.level(), self.code.mark());
        let is_null = self.code.compute(None, |dst| Instr::Same { dst, left: object, right: Operand::Null });
        self.code.branch(is_null, false, end, true);
        self.code.emit(Instr::Throw { exception: Operand::Null });
        self.code.place(end);
        self.code.release(level);
        object
    }
}
