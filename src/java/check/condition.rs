//! Conditions, and the pattern variables that they bring into scope (JLS 6.3.1).

use super::open::Open;
use super::rules::operator::is_boolean;
use super::{Checked, Checker, error};
use crate::java::syntax::ast::{self, BinaryOp, UnaryOp};
use crate::java::typed::{Expr, ExprKind, Local};
use crate::java::types::Type;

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

pub fn may_bind(expr: &ast::Expr) -> bool {
    matches!(
        expr.without_parentheses().kind,
        ast::ExprKind::Unary { op: UnaryOp::Not, .. }
            | ast::ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, .. }
            | ast::ExprKind::InstanceOf { .. }
    )
}

impl Checker<'_> {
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
                Ok((self.rules.unary(UnaryOp::Not, operand, expr.span)?, bindings.negated()))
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
                Ok((self.rules.binary(*op, *op_span, left, right, expr.span)?, bindings))
            }
            ast::ExprKind::InstanceOf { operand, pattern } => {
                let (test, when_true) = self.instance_of(operand, pattern, expr.span)?;
                Ok((test, Bindings { when_true, when_false: Vec::new() }))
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
            self.here.check_name_is_free(&local.name, local.span)?;
            self.here.bring_into_scope(local, None);
        }
        Ok(())
    }
}
