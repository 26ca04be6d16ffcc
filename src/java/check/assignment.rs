//! Assignments, compound assignments, `++` and `--` (JLS 15.26).

use super::name::Found;
use super::rules::convert::{to_box, to_primitive, with_erasure_cast};
use super::rules::operator::numeric;
use super::{Checked, Checker, error};
use crate::ir::{Primitive, Span};
use crate::java::advice::a;
use crate::java::syntax::ast::{self, BinaryOp};
use crate::java::typed::{Expr, ExprKind};

impl Checker<'_> {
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
            let result = this.rules.binary(op.0, op.1, current, value, span)?;
            if !this.table.is_castable(&result.ty, &ty) {
                return error(
                    op.1,
                    format!("`{}=` gives {} here, which cannot be stored in {}", op.0.symbol(), a(&result.ty), a(&ty)),
                );
            }
            Ok(this.rules.coerce(result, &ty))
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
            let result = to_primitive(
                this.rules.binary(op, span, current, Expr::of_word(1, Primitive::Int, span), span)?,
                primitive,
            );
            Ok(if is_boxed { to_box(result) } else { result })
        })
    }
}
