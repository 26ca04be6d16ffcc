//! Finishes an open expression once its target type is known, or is known to be missing.

use super::open::{Choice, Chooser, Invocation, NO_VALUE, Open};
use super::rules::convert::{to_box, to_primitive};
use super::rules::solver::{Conversion, Solver};
use super::{Checked, Checker, error};
use crate::ir::Span;
use crate::java::Rejection;
use crate::java::relations::Inference;
use crate::java::syntax::ast;
use crate::java::typed::Expr;
use crate::java::types::Type;

impl<'t> Checker<'t> {
    pub(super) fn conditional(
        &mut self,
        condition: &ast::Expr,
        then: &ast::Expr,
        otherwise: &ast::Expr,
        span: Span,
    ) -> Checked<Open> {
        let (condition, bindings) = self.condition(condition)?;
        let then = self.given(&bindings.when_true, |this| this.open(then))?;
        let otherwise = self.given(&bindings.when_false, |this| this.open(otherwise))?;
        let is_standalone = then.is_primitive_or_null() && otherwise.is_primitive_or_null();
        let choice = Open::Choice(Box::new(Choice {
            chooser: Chooser::Condition(condition),
            results: vec![then, otherwise],
            span,
        }));
        if is_standalone { self.complete_alone(choice).map(Open::Done) } else { Ok(choice) }
    }

    /// Finishes an expression that is assigned to a variable of type `target`.
    pub(super) fn complete(&mut self, open: Open, target: &Type) -> Checked<Expr> {
        let mut solver = Solver::new(self.table, true);
        solver.reduce(&open, target, Conversion::Assignment).map_err(|failure| solver.explain(failure))?;
        let inference = self.solve(solver, open.span())?;
        self.build(open, target, &inference)
    }

    /// Finishes an expression that has no target type.
    pub(super) fn complete_alone(&mut self, open: Open) -> Checked<Expr> {
        match open {
            Open::Done(expr) => Ok(expr),
            Open::Call(invocation) => {
                let inference = self.infer(&invocation)?;
                self.build_invocation(*invocation, &inference)
            }
            Open::Choice(choice) => {
                let results =
                    choice.results.into_iter().map(|it| self.complete_alone(it)).collect::<Checked<Vec<_>>>()?;
                if let Some(void) = results.iter().find(|result| result.ty.is_void()) {
                    return error(void.span, NO_VALUE);
                }
                let ty = self.rules.common_type(&results);
                let convert = |result| {
                    if let Some(primitive) = ty.primitive() { to_primitive(result, primitive) } else { to_box(result) }
                };
                let results = results.into_iter().map(convert).collect();
                Ok(choice.chooser.finish(results, self.table.capture(&ty), choice.span))
            }
            Open::Function(function) => error(
                function.span,
                "a lambda or a method reference needs an interface type to stand for, and none is given here",
            ),
        }
    }

    /// Infers a call's type arguments from its arguments alone.
    pub(super) fn infer(&mut self, invocation: &Invocation) -> Checked<Inference<'t>> {
        let mut solver = Solver::new(self.table, true);
        solver.reduce_arguments(invocation).map_err(|failure| solver.explain(failure))?;
        self.solve(solver, invocation.span)
    }

    /// Checks the lambdas that were waiting for their parameters' types, and chooses a value for every variable.
    fn solve(&mut self, mut solver: Solver<'t, '_>, span: Span) -> Checked<Inference<'t>> {
        let undecided =
            || Rejection::unsupported(span, "the type arguments of this expression are too hard to work out");
        while let Some((function, target)) = solver.next_deferred() {
            let descriptor = solver.settle_parameters(function, &target).map_err(|failure| solver.explain(failure))?;
            self.attribute_function(function, &descriptor.parameters)?;
            solver.reduce_results(function, &descriptor).map_err(|failure| solver.explain(failure))?;
        }
        if solver.inference.resolve_all() { Ok(solver.inference) } else { Err(undecided()) }
    }

    /// Makes the typed tree of an expression that is known to fit `target`, a type with no inference variables.
    pub(super) fn build(&mut self, open: Open, target: &Type, inference: &Inference) -> Checked<Expr> {
        let expr = match open {
            Open::Done(expr) => expr,
            Open::Call(invocation) => self.build_invocation(*invocation, inference)?,
            Open::Function(function) => self.build_function(*function, target, inference)?,
            Open::Choice(choice) => {
                let results =
                    choice.results.into_iter().map(|it| self.build(it, target, inference)).collect::<Checked<_>>()?;
                choice.chooser.finish(results, target.clone(), choice.span)
            }
        };
        Ok(self.rules.coerce(expr, target))
    }
}
