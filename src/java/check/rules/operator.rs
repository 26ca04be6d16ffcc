//! The types of operators' results, and their values on constants (JLS 15.15 to 15.25).

use super::Rules;
use super::convert::{to_primitive, unchecked};
use crate::ir::{self, Primitive, Span};
use crate::java::advice::a;
use crate::java::check::{Checked, error};
use crate::java::relations::widens;
use crate::java::syntax::ast::{BinaryOp, UnaryOp};
use crate::java::typed::{Expr, ExprKind};
use crate::java::types::{STRING, Type};

/// The most that a class file can hold.
const MAX_CONSTANT_TEXT: usize = 65_535;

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

impl Rules<'_> {
    pub fn unary(&self, op: UnaryOp, operand: Expr, span: Span) -> Checked<Expr> {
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

    pub fn binary(&self, op: BinaryOp, op_span: Span, left: Expr, right: Expr, span: Span) -> Checked<Expr> {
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

    /// The type of a conditional or a switch that has no target (JLS 15.25, 15.28.1).
    pub fn common_type(&self, results: &[Expr]) -> Type {
        let all = |test: &dyn Fn(&Expr) -> bool| results.iter().all(test);
        match results.first() {
            Some(first) if all(&|it| it.ty == first.ty) => return first.ty.clone(),
            _ if all(&|it| is_boolean(&it.ty)) => return Type::BOOLEAN,
            _ => {}
        }
        let Some(primitives) = results.iter().map(|it| numeric(&it.ty)).collect::<Option<Vec<_>>>() else {
            return self.table.least_upper_bound(&results.iter().map(|it| it.ty.boxed()).collect::<Vec<_>>());
        };
        let holds = |it: &Expr, wide| {
            numeric(&it.ty).is_some_and(|own| widens(own, wide)) || (it.ty == Type::INT && it.fits_in(wide))
        };
        let narrowest = primitives.iter().copied().filter(|candidate| all(&|it| holds(it, *candidate))).min();
        Type::Primitive(narrowest.unwrap_or(Primitive::Int))
    }
}
