//! Unary and binary operators, assignments, and the variables that patterns bind.

use super::convert::{to_box, to_primitive, unchecked, with_erasure_cast};
use super::name::Found;
use super::open::Open;
use super::{Checked, Checker, error};
use crate::ir::{self, Primitive, Span};
use crate::java::advice::a;
use crate::java::syntax::ast::{self, BinaryOp, UnaryOp};
use crate::java::typed::{Expr, ExprKind, Local};
use crate::java::types::{STRING, Type};

/// The most that a class file can hold.
const MAX_CONSTANT_TEXT: usize = 65_535;

/// The pattern variables that a condition brings into scope.
#[derive(Default)]
pub struct Bindings {
    pub when_true: Vec<Local>,
    pub when_false: Vec<Local>,
}

impl Bindings {
    fn negated(self) -> Bindings {
        Bindings { when_true: self.when_false, when_false: self.when_true }
    }
}

pub fn numeric(ty: &Type) -> Option<Primitive> {
    ty.unboxed().filter(|primitive| *primitive != Primitive::Boolean)
}

pub fn is_boolean(ty: &Type) -> bool {
    ty.unboxed() == Some(Primitive::Boolean)
}

fn promoted(ty: &Type) -> Option<Primitive> {
    numeric(ty).map(|primitive| primitive.max(Primitive::Int))
}

fn integral(ty: &Type) -> Option<Primitive> {
    promoted(ty).filter(|primitive| primitive.sort().is_integer())
}

fn apply_unary(op: ir::Unary, operand: Expr, primitive: Primitive, span: Span) -> Expr {
    let operand = to_primitive(operand, primitive);
    match operand.as_word() {
        Some(word) => Expr::of_word(op.apply(primitive.sort(), word), primitive, span),
        None => Expr::new(ExprKind::Unary(op, Box::new(operand)), Type::Primitive(primitive), span),
    }
}

/// The IR's operator, and whether its operands are swapped.
fn lowered(op: BinaryOp) -> (ir::Binary, bool) {
    let lowered = match op {
        BinaryOp::Add => ir::Binary::Add,
        BinaryOp::Sub => ir::Binary::Sub,
        BinaryOp::Mul => ir::Binary::Mul,
        BinaryOp::Div => ir::Binary::Div,
        BinaryOp::Rem => ir::Binary::Rem,
        BinaryOp::Shl => ir::Binary::Shl,
        BinaryOp::Shr => ir::Binary::Shr,
        BinaryOp::Ushr => ir::Binary::Ushr,
        BinaryOp::BitAnd | BinaryOp::And => ir::Binary::And,
        BinaryOp::BitOr | BinaryOp::Or => ir::Binary::Or,
        BinaryOp::BitXor => ir::Binary::Xor,
        BinaryOp::Eq => ir::Binary::Eq,
        BinaryOp::Ne => ir::Binary::Ne,
        BinaryOp::Lt | BinaryOp::Gt => ir::Binary::Lt,
        BinaryOp::Le | BinaryOp::Ge => ir::Binary::Le,
    };
    (lowered, matches!(op, BinaryOp::Gt | BinaryOp::Ge))
}

/// The primitive types that the two operands are converted to, if the operator works on primitives here.
fn operand_types(op: BinaryOp, left: &Type, right: &Type) -> Option<(Primitive, Primitive)> {
    let booleans = (is_boolean(left) && is_boolean(right)).then_some(Primitive::Boolean);
    let numbers = || Some(promoted(left)?.max(promoted(right)?));
    let both = match op {
        BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr => {
            return integral(left).zip(integral(right).and(Some(Primitive::Int)));
        }
        BinaryOp::And | BinaryOp::Or => booleans,
        BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor => {
            booleans.or_else(|| Some(integral(left)?.max(integral(right)?)))
        }
        BinaryOp::Eq | BinaryOp::Ne if left.is_reference() && right.is_reference() => None,
        BinaryOp::Eq | BinaryOp::Ne => booleans.or_else(numbers),
        _ => numbers(),
    };
    both.zip(both)
}

fn on_primitives(written: BinaryOp, left: Expr, right: Expr, primitive: Primitive, span: Span) -> Expr {
    let (op, swapped) = lowered(written);
    let result = if op.is_comparison() { Primitive::Boolean } else { primitive };
    if let Some((a, b)) = left.as_word().zip(right.as_word())
        && !(b == 0 && op.throws_on_zero(primitive.sort()))
    {
        let (a, b) = if swapped { (b, a) } else { (a, b) };
        return Expr::of_word(op.apply(primitive.sort(), a, b), result, span);
    }
    let (left, right) = (Box::new(left), Box::new(right));
    let kind = match written {
        BinaryOp::And => ExprKind::And(left, right),
        BinaryOp::Or => ExprKind::Or(left, right),
        _ => ExprKind::Binary { op, swapped, left, right },
    };
    Expr::new(kind, Type::Primitive(result), span)
}

fn concatenation(left: Expr, right: Expr, span: Span) -> Checked<Expr> {
    if let Some((left, right)) = right.as_constant().and_then(|_| left.as_text().zip(right.as_text())) {
        if left.len() + right.len() > MAX_CONSTANT_TEXT {
            return error(span, format!("a constant string cannot be longer than {MAX_CONSTANT_TEXT} characters"));
        }
        return Ok(Expr::of_text([left, right].concat().into(), span));
    }
    let pieces = |expr: Expr| match expr.kind {
        ExprKind::Concat(pieces) => pieces,
        _ => vec![expr],
    };
    let mut all = pieces(left);
    all.extend(pieces(right));
    Ok(Expr::new(ExprKind::Concat(all), Type::string(), span))
}

fn operator_advice(op: BinaryOp, left: &Type, right: &Type) -> &'static str {
    let has = |test: fn(&Type) -> bool| test(left) || test(right);
    let (has_text, has_char) = (has(|ty| ty.is_class(STRING)), has(|ty| ty.unboxed() == Some(Primitive::Char)));
    match op {
        BinaryOp::Eq | BinaryOp::Ne if has_text && has_char => ": a `char` is written in single quotes, as in `'a'`",
        BinaryOp::Eq | BinaryOp::Ne if has(|ty| *ty == Type::Null) => ": only an object can be `null`",
        BinaryOp::Lt | BinaryOp::Le | BinaryOp::Gt | BinaryOp::Ge if left.is_class(STRING) => {
            ": use `compareTo` on strings"
        }
        BinaryOp::Eq | BinaryOp::Lt | BinaryOp::Le | BinaryOp::Gt | BinaryOp::Ge
            if is_boolean(left) && numeric(right).is_some() =>
        {
            ": comparisons cannot be chained, so write two and join them with `&&`"
        }
        BinaryOp::And | BinaryOp::Or => ": each side has to be a whole condition",
        BinaryOp::BitXor if has(|ty| numeric(ty).is_some()) => ": for a power, use `Math.pow`",
        _ => "",
    }
}

impl Checker<'_> {
    pub(super) fn unary(&self, op: UnaryOp, operand: Expr, span: Span) -> Checked<Expr> {
        let primitive = match op {
            UnaryOp::Plus | UnaryOp::Neg => promoted(&operand.ty),
            UnaryOp::Complement => integral(&operand.ty),
            UnaryOp::Not => operand.ty.unboxed().filter(|_| is_boolean(&operand.ty)),
        };
        match (op, primitive) {
            (_, None) => error(span, format!("`{}` cannot be used on {}", op.symbol(), a(&operand.ty))),
            (UnaryOp::Plus, Some(primitive)) => self.cast(operand, &Type::Primitive(primitive), span),
            (UnaryOp::Neg, Some(primitive)) => Ok(apply_unary(ir::Unary::Neg, operand, primitive, span)),
            (_, Some(primitive)) => Ok(apply_unary(ir::Unary::Not, operand, primitive, span)),
        }
    }

    pub(super) fn binary(&self, op: BinaryOp, op_span: Span, left: Expr, right: Expr, span: Span) -> Checked<Expr> {
        if op == BinaryOp::Add && (left.ty.is_class(STRING) || right.ty.is_class(STRING)) {
            return concatenation(left, right, span);
        }
        if let Some((first, second)) = operand_types(op, &left.ty, &right.ty) {
            return Ok(on_primitives(op, to_primitive(left, first), to_primitive(right, second), first, span));
        }
        let is_equality = matches!(op, BinaryOp::Eq | BinaryOp::Ne);
        if is_equality
            && left.ty.is_reference()
            && right.ty.is_reference()
            && self.table.is_castable(&left.ty, &right.ty)
        {
            let same = match left.as_constant().zip(right.as_constant()) {
                Some((a, b)) => Expr::of_word((a == b).into(), Primitive::Boolean, span),
                None => Expr::new(
                    ExprKind::Same(Box::new(unchecked(left)), Box::new(unchecked(right))),
                    Type::BOOLEAN,
                    span,
                ),
            };
            return Ok(if op == BinaryOp::Eq {
                same
            } else {
                apply_unary(ir::Unary::Not, same, Primitive::Boolean, span)
            });
        }
        let (verb, advice) =
            (if is_equality { "compare" } else { "be used on" }, operator_advice(op, &left.ty, &right.ty));
        error(op_span, format!("`{}` cannot {verb} {} and {}{advice}", op.symbol(), a(&left.ty), a(&right.ty)))
    }

    pub(super) fn assign(&mut self, target: &ast::Expr, value: &ast::Expr, span: Span) -> Checked<Expr> {
        let Found { expr: target, dropped, .. } = self.variable(target, true)?;
        let value = Box::new(self.expr_as(value, &target.ty)?);
        let ty = self.table.capture(&target.ty);
        Ok(Expr::new(ExprKind::Assign { target: Box::new(target), value }, ty, span).after(dropped))
    }

    /// Reads a variable, and stores what `change` makes of its value.
    fn update(
        &mut self,
        target: &ast::Expr,
        gives_old_value: bool,
        span: Span,
        change: impl FnOnce(&mut Self, Expr) -> Checked<Expr>,
    ) -> Checked<Expr> {
        let Found { expr: target, declared, dropped, .. } = self.variable(target, false)?;
        let current = with_erasure_cast(Expr::new(ExprKind::Current, target.ty.clone(), target.span), &declared);
        let (value, ty) = (Box::new(change(self, current)?), target.ty.clone());
        Ok(Expr::new(ExprKind::Update { target: Box::new(target), value, gives_old_value }, ty, span).after(dropped))
    }

    pub(super) fn compound_assign(
        &mut self,
        op: (BinaryOp, Span),
        target: &ast::Expr,
        value: &ast::Expr,
        span: Span,
    ) -> Checked<Expr> {
        self.update(target, false, span, |this, current| {
            let (ty, value) = (current.ty.clone(), this.value(value)?);
            let result = this.binary(op.0, op.1, current, value, span)?;
            if !this.table.is_castable(&result.ty, &ty) {
                return error(
                    op.1,
                    format!("`{}=` gives {} here, which cannot be stored in {}", op.0.symbol(), a(&result.ty), a(&ty)),
                );
            }
            Ok(this.coerce(result, &ty))
        })
    }

    pub(super) fn step(
        &mut self,
        target: &ast::Expr,
        is_increment: bool,
        is_prefix: bool,
        span: Span,
    ) -> Checked<Expr> {
        let op = if is_increment { BinaryOp::Add } else { BinaryOp::Sub };
        self.update(target, !is_prefix, span, |this, current| {
            let Some(primitive) = numeric(&current.ty) else {
                return error(span, format!("`{0}{0}` cannot be used on {1}", op.symbol(), a(&current.ty)));
            };
            let is_boxed = current.ty.is_reference();
            let result =
                to_primitive(this.binary(op, span, current, Expr::of_word(1, Primitive::Int, span), span)?, primitive);
            Ok(if is_boxed { to_box(result) } else { result })
        })
    }

    /// A condition, with the pattern variables that it binds.
    pub(super) fn condition(&mut self, expr: &ast::Expr) -> Checked<(Expr, Bindings)> {
        if may_bind(expr) {
            return self.with_bindings(expr);
        }
        match self.open(expr)? {
            Open::Done(Expr { kind: ExprKind::Assign { .. }, ty, span }) if !is_boolean(&ty) => {
                error(span, "a condition is needed here, but `=` stores a value: to compare, write `==`")
            }
            open => Ok((self.complete(open, &Type::BOOLEAN)?, Bindings::default())),
        }
    }

    /// An expression that may be made of `!`, `&&`, `||` and `instanceof`.
    pub(super) fn with_bindings(&mut self, expr: &ast::Expr) -> Checked<(Expr, Bindings)> {
        let expr = expr.without_parentheses();
        match &expr.kind {
            ast::ExprKind::Unary { op: UnaryOp::Not, operand } => {
                let (operand, bindings) = self.with_bindings(operand)?;
                Ok((self.unary(UnaryOp::Not, operand, expr.span)?, bindings.negated()))
            }
            ast::ExprKind::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), op_span, left, right } => {
                // `a || b` binds as `!(!a && !b)` does.
                let orient = |bindings: Bindings| if *op == BinaryOp::And { bindings } else { bindings.negated() };
                let (left, first) = self.with_bindings(left)?;
                let mut first = orient(first);
                let (right, second) = self.given(&first.when_true, |this| this.with_bindings(right))?;
                let second = orient(second);
                if let Some(twice) =
                    second.when_false.iter().find(|it| first.when_false.iter().any(|other| other.name == it.name))
                {
                    return error(
                        twice.span,
                        format!("this condition already has a pattern variable called `{}`", twice.name),
                    );
                }
                first.when_true.extend(second.when_true);
                let bindings = orient(Bindings { when_true: first.when_true, when_false: Vec::new() });
                Ok((self.binary(*op, *op_span, left, right, expr.span)?, bindings))
            }
            ast::ExprKind::InstanceOf { operand, ty, binding } => {
                self.instance_of(operand, ty, binding.as_deref(), expr.span)
            }
            _ => Ok((self.value(expr)?, Bindings::default())),
        }
    }

    /// Runs `check` with some pattern variables in scope.
    pub(super) fn given<T>(&mut self, bound: &[Local], check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.scoped(|this| this.bind(bound).and_then(|()| check(this)))
    }

    pub(super) fn bind(&mut self, bound: &[Local]) -> Checked<()> {
        for local in bound {
            self.check_name_is_free(&local.name, local.span)?;
            self.bring_into_scope(local, None);
        }
        Ok(())
    }

    fn instance_of(
        &mut self,
        operand: &ast::Expr,
        written: &ast::Type,
        binding: Option<&ast::Binding>,
        span: Span,
    ) -> Checked<(Expr, Bindings)> {
        let (object, ty) = (self.value(operand)?, self.resolve(written)?);
        if let Some(primitive) = [&object.ty, &ty].into_iter().find(|ty| !ty.is_reference()) {
            return error(span, format!("`instanceof` works on objects, and {} is not one", a(primitive)));
        } else if !self.table.is_castable(&object.ty, &ty) {
            return error(span, format!("{} can never be {}", a(&object.ty), a(&ty)));
        } else if !self.table.is_cast_checked(&object.ty, &ty) {
            return error(
                written.span,
                format!("`instanceof` cannot test for `{ty}`, since type arguments are not kept at run time"),
            );
        } else if binding.is_some() && self.table.is_subtype(&object.ty, &ty) && object.ty != Type::Null {
            return error(span, format!("{} is always {}, so Java 17 allows no pattern here", a(&object.ty), a(&ty)));
        }
        let binding = binding.map(|it| self.new_local(&it.name, ty.clone(), it.is_final)).transpose()?;
        let bindings = Bindings { when_true: binding.iter().cloned().collect(), when_false: Vec::new() };
        let kind = ExprKind::InstanceOf { object: Box::new(unchecked(object)), class: ty.erased(), binding };
        Ok((Expr::new(kind, Type::BOOLEAN, span), bindings))
    }
}

pub fn may_bind(expr: &ast::Expr) -> bool {
    matches!(
        expr.without_parentheses().kind,
        ast::ExprKind::Unary { op: UnaryOp::Not, .. }
            | ast::ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, .. }
            | ast::ExprKind::InstanceOf { .. }
    )
}
