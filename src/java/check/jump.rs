//! Labels, and the statements that leave others: `break`, `continue`, `yield` and `return`.

use super::context::Place;
use super::frame::{Jump, JumpKind, Returns};
use super::open::hole;
use super::rules::completion::is_loop;
use super::{Checked, Checker, error};
use crate::ir::Span;
use crate::java::advice::a;
use crate::java::syntax::ast::{self, Ident};
use crate::java::typed::{Expr, StmtKind, Target};
use crate::java::types::Type;

impl Checker<'_> {
    /// Runs `check` inside a statement that can be jumped out of.
    pub(super) fn jumpable<T>(
        &mut self,
        kind: JumpKind,
        check: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<(T, Target, bool)> {
        self.targets += 1;
        let target = Target(self.targets);
        self.frame.jumps.push(Jump { kind, target, is_left_by_break: false });
        let result = check(self);
        let is_left_by_break = self.frame.jumps.pop().is_some_and(|jump| jump.is_left_by_break);
        result.map(|result| (result, target, is_left_by_break))
    }

    pub(super) fn labelled(&mut self, label: &Ident, body: &ast::Stmt) -> Checked<StmtKind> {
        if self.frame.jumps.iter().any(|jump| jump.has_label(label)) {
            return error(label.span, format!("the label `{}` is already in use", label.name));
        }
        let kind = JumpKind::Label { name: label.name.clone(), is_loop: is_loop(body) };
        let (body, target, _) = self.jumpable(kind, |this| this.statement(body))?;
        Ok(StmtKind::Labelled(target, Box::new(body)))
    }

    pub(super) fn yield_statement(&mut self, value: &ast::Expr, span: Span) -> Checked<StmtKind> {
        let Some(jump) = self.frame.jumps.iter().rfind(|jump| jump.kind == JumpKind::SwitchExpression) else {
            return error(span, "`yield` is not inside a switch expression");
        };
        Ok(StmtKind::Yield(jump.target, self.open_result(value)?))
    }

    fn open_result(&mut self, value: &ast::Expr) -> Checked<Expr> {
        let result = self.open(value)?;
        self.frame.results.push(result);
        Ok(hole(value.span))
    }

    pub(super) fn returned(&mut self, value: Option<&ast::Expr>, span: Span) -> Checked<Option<Expr>> {
        if self.frame.jumps.iter().any(|jump| jump.kind == JumpKind::SwitchExpression) {
            return error(span, "`return` cannot leave a switch expression: use `yield`");
        }
        match (self.frame.returns.clone(), value) {
            (Returns::Never, _) => error(span, "`return` cannot be used here"),
            (Returns::Inferred | Returns::Declared(Type::Void), None) => Ok(None),
            (Returns::Inferred, Some(value)) => self.open_result(value).map(Some),
            (Returns::Declared(Type::Void), Some(value)) => {
                let subject = if self.here.place == Place::Constructor { "a constructor" } else { "a `void` method" };
                error(value.span, format!("{subject} cannot return a value"))
            }
            (Returns::Declared(ty), Some(value)) => self.expr_as(value, &ty).map(Some),
            (Returns::Declared(ty), None) => error(span, format!("this method has to return {}", a(&ty))),
        }
    }
}
