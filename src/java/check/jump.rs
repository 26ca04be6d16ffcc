//! Labels, and the statements that leave others: `break`, `continue`, `yield` and `return`.

use super::completion::is_loop;
use super::open::hole;
use super::{Checked, Checker, Place, Returns, error};
use crate::ir::{Name, Span};
use crate::java::advice::a;
use crate::java::syntax::ast::{self, Ident};
use crate::java::typed::{Expr, StmtKind, Target};
use crate::java::types::Type;

pub struct Jump {
    kind: JumpKind,
    target: Target,
    is_left_by_break: bool,
}

#[derive(PartialEq)]
pub enum JumpKind {
    Loop,
    Switch,
    SwitchExpression,
    Label { name: Name, is_loop: bool },
}

impl Jump {
    fn has_label(&self, label: &Ident) -> bool {
        matches!(&self.kind, JumpKind::Label { name, .. } if *name == label.name)
    }
}

impl Checker<'_> {
    /// Runs `check` inside a statement that can be jumped out of.
    pub(super) fn jumpable<T>(
        &mut self,
        kind: JumpKind,
        check: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<(T, Target, bool)> {
        self.targets += 1;
        let target = Target(self.targets);
        self.here.frame.jumps.push(Jump { kind, target, is_left_by_break: false });
        let result = check(self);
        let is_left_by_break = self.here.frame.jumps.pop().is_some_and(|jump| jump.is_left_by_break);
        result.map(|result| (result, target, is_left_by_break))
    }

    pub(super) fn labelled(&mut self, label: &Ident, body: &ast::Stmt) -> Checked<StmtKind> {
        if self.here.frame.jumps.iter().any(|jump| jump.has_label(label)) {
            return error(label.span, format!("the label `{}` is already in use", label.name));
        }
        let kind = JumpKind::Label { name: label.name.clone(), is_loop: is_loop(body) };
        let (body, target, _) = self.jumpable(kind, |this| this.statement(body))?;
        Ok(StmtKind::Labelled(target, Box::new(body)))
    }

    /// The position of the innermost enclosing statement that passes `test`.
    fn find_jump(
        &self,
        keyword: &str,
        label: Option<&Ident>,
        span: Span,
        test: impl Fn(&JumpKind) -> bool,
    ) -> Checked<usize> {
        let jumps = &self.here.frame.jumps;
        let is_it = |jump: &Jump| label.map_or_else(|| test(&jump.kind), |label| jump.has_label(label));
        match (jumps.iter().rposition(|jump| is_it(jump) || jump.kind == JumpKind::SwitchExpression), label) {
            (Some(position), _) if is_it(&jumps[position]) => Ok(position),
            (Some(_), _) => error(span, format!("`{keyword}` cannot leave a switch expression: use `yield`")),
            (None, Some(label)) => error(label.span, format!("there is no label `{}` around this", label.name)),
            (None, None) => error(span, format!("`{keyword}` is not inside a loop")),
        }
    }

    pub(super) fn break_target(&mut self, label: Option<&Ident>, span: Span) -> Checked<Target> {
        let position =
            self.find_jump("break", label, span, |kind| matches!(kind, JumpKind::Loop | JumpKind::Switch))?;
        self.here.frame.jumps[position..].iter_mut().for_each(|jump| jump.is_left_by_break = true);
        Ok(self.here.frame.jumps[position].target)
    }

    pub(super) fn continue_target(&self, label: Option<&Ident>, span: Span) -> Checked<Target> {
        let inside =
            &self.here.frame.jumps[self.find_jump("continue", label, span, |kind| *kind == JumpKind::Loop)?..];
        match inside.iter().find(|jump| !matches!(jump.kind, JumpKind::Label { is_loop: true, .. })) {
            Some(Jump { kind: JumpKind::Loop, target, .. }) => Ok(*target),
            _ => error(span, "`continue` needs the label of a loop"),
        }
    }

    pub(super) fn yield_statement(&mut self, value: &ast::Expr, span: Span) -> Checked<StmtKind> {
        let Some(jump) = self.here.frame.jumps.iter().rfind(|jump| jump.kind == JumpKind::SwitchExpression) else {
            return error(span, "`yield` is not inside a switch expression");
        };
        Ok(StmtKind::Yield(jump.target, self.open_result(value)?))
    }

    fn open_result(&mut self, value: &ast::Expr) -> Checked<Expr> {
        let result = self.open(value)?;
        self.here.frame.results.push(result);
        Ok(hole(value.span))
    }

    pub(super) fn returned(&mut self, value: Option<&ast::Expr>, span: Span) -> Checked<Option<Expr>> {
        if self.here.frame.jumps.iter().any(|jump| jump.kind == JumpKind::SwitchExpression) {
            return error(span, "`return` cannot leave a switch expression: use `yield`");
        }
        match (self.here.frame.returns.clone(), value) {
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
