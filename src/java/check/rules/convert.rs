//! Spells out conversions that are already known to be allowed (JLS 5).

use super::Rules;
use crate::ir::{Primitive, Span};
use crate::java::check::constant::convert_word;
use crate::java::check::{Checked, error};
use crate::java::typed::{Expr, ExprKind};
use crate::java::types::{STRING, Type};

/// Unboxes if need be, and converts to another primitive.
pub fn to_primitive(expr: Expr, to: Primitive) -> Expr {
    let from = expr.ty.unboxed().unwrap_or(to);
    let expr = if expr.ty.is_reference() { expr.wrap(ExprKind::Unbox, Type::Primitive(from)) } else { expr };
    match expr.as_word() {
        Some(word) => Expr::of_word(convert_word(word, from, to), to, expr.span),
        None if from == to => expr,
        None => expr.wrap(ExprKind::Convert, Type::Primitive(to)),
    }
}

pub fn to_box(expr: Expr) -> Expr {
    let boxed = expr.ty.boxed();
    if expr.ty.primitive().is_some() { expr.wrap(ExprKind::Box, boxed) } else { expr }
}

/// Gives `expr`, whose declared type erases to `declared`, the cast that its actual type needs.
pub fn with_erasure_cast(expr: Expr, declared: &Type) -> Expr {
    if !matches!(declared, Type::Variable(_) | Type::Array(_)) || declared.erased() == expr.ty.erased() {
        return expr;
    }
    let (actual, check) = (expr.ty.clone(), expr.ty.erased());
    Expr { ty: declared.raw(), ..expr }.wrap(|operand| ExprKind::Cast(operand, vec![check]), actual)
}

/// Drops an erasure cast, as javac does where any object will do.
pub fn unchecked(mut expr: Expr) -> Expr {
    if let Some((_, checks)) = erasure_cast(&mut expr) {
        checks.clear();
    }
    expr
}

/// A written cast starts before its operand, and an erasure cast does not.
fn erasure_cast(expr: &mut Expr) -> Option<(&Type, &mut Vec<crate::ir::Type>)> {
    match &mut expr.kind {
        ExprKind::Cast(operand, checks) if operand.span == expr.span => Some((&operand.ty, checks)),
        _ => None,
    }
}

impl Rules<'_> {
    /// The conversion of an assignment or of an argument.
    pub fn coerce(&self, mut expr: Expr, target: &Type) -> Expr {
        if let Some(primitive) = target.primitive() {
            return to_primitive(expr, primitive);
        }
        if expr.ty.primitive().is_some() {
            return to_box(match target.unboxed() {
                Some(primitive) => to_primitive(expr, primitive),
                None => expr,
            });
        }
        // javac checks only as much as the target needs.
        if let Some((declared, checks)) = erasure_cast(&mut expr) {
            *checks = if self.table.is_erased_subtype(declared, target) { Vec::new() } else { vec![target.erased()] };
        }
        expr
    }

    pub fn cast(&self, expr: Expr, target: &Type, span: Span) -> Checked<Expr> {
        if !self.table.is_castable(&expr.ty, target) {
            let advice = crate::java::advice::for_conversion(&expr.ty, target);
            return error(span, format!("{} cannot be cast to `{target}`{advice}", crate::java::advice::a(&expr.ty)));
        }
        let Some(primitive) = target.primitive() else {
            let is_constant = expr.as_constant().is_some() && target.is_class(STRING);
            return Ok(if is_constant {
                Expr { span, ..expr }
            } else {
                self.reference_cast(to_box(expr), target, span)
            });
        };
        let expr = if expr.ty.unboxed().is_some() { expr } else { self.reference_cast(expr, &target.boxed(), span) };
        Ok(Expr { span, ..to_primitive(expr, primitive) })
    }

    fn reference_cast(&self, expr: Expr, target: &Type, span: Span) -> Expr {
        let needed = target.parts().iter().filter(|part| !self.table.is_subtype(&expr.ty.raw(), &part.raw()));
        let checks: Vec<_> = needed.map(Type::erased).collect();
        let operand = if checks.is_empty() { self.coerce(expr, target) } else { unchecked(expr) };
        Expr::new(ExprKind::Cast(Box::new(operand), checks), self.table.capture(target), span)
    }

    pub fn captured(&self, expr: Expr) -> Expr {
        if expr.ty.has_wildcards() { Expr { ty: self.table.capture(&expr.ty), ..expr } } else { expr }
    }
}
