//! Definite assignment in expressions (JLS 16.1).

use std::mem::{replace, take};

use super::{Assignment, BlankField, Facts, Jump, Result};
use crate::ir::{Span, Unary};
use crate::java::diagnostic::Rejection;
use crate::java::typed::*;
use crate::java::types::Type;
use crate::java::visit::{Node, key};

impl<'a> Assignment<'a> {
    pub(super) fn expression(&mut self, expr: &'a Expr) -> Result {
        match &expr.kind {
            ExprKind::Local(_) => self.read(expr),
            ExprKind::Field(access) => {
                access.object.iter().try_for_each(|object| self.expression(object))?;
                self.read(expr)
            }
            ExprKind::Assign { target, value } => {
                Node::Expr(target).try_each_part(|part| self.part(part))?;
                self.expression(value)?;
                self.assign(target, false)
            }
            ExprKind::Update { target, value, .. } => {
                self.expression(target)?;
                self.expression(value)?;
                self.assign(target, true)
            }
            ExprKind::And(..) | ExprKind::Or(..) => {
                let if_false = self.condition(expr)?;
                self.facts.join(&if_false);
                Ok(())
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.choose(condition, |this| this.expression(then), |this| this.expression(otherwise))
            }
            ExprKind::Switch(switch) => {
                let if_false = self.switch_expression(switch)?;
                self.facts.join(&if_false);
                Ok(())
            }
            _ => Node::Expr(expr).try_each_part(|part| self.part(part)),
        }
    }

    pub(super) fn part(&mut self, node: Node<'a>) -> Result {
        match node {
            Node::Class(class) => self.class(class),
            Node::Lambda(lambda) => self.lambda(lambda),
            Node::Declaration(variable) => {
                self.declare(variable, true);
                Ok(())
            }
            Node::Stmt(statement) => self.statement(statement),
            Node::Expr(expr) => self.expression(expr),
        }
    }

    /// Leaves the facts that hold when `expr` is true, and returns those that hold when it is false.
    pub(super) fn condition(&mut self, expr: &'a Expr) -> Result<Facts> {
        Ok(match &expr.kind {
            _ if expr.truth() == Some(true) => Facts::default(),
            _ if expr.truth() == Some(false) => take(&mut self.facts),
            ExprKind::Unary(Unary::Not, operand) => {
                let if_true = self.condition(operand)?;
                replace(&mut self.facts, if_true)
            }
            ExprKind::And(left, right) => {
                let mut if_false = self.condition(left)?;
                if_false.join(&self.condition(right)?);
                if_false
            }
            ExprKind::Or(left, right) => {
                let if_false = self.condition(left)?;
                let if_true = replace(&mut self.facts, if_false);
                let if_false = self.condition(right)?;
                self.facts.join(&if_true);
                if_false
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let (mut first, mut second) = (Facts::default(), Facts::default());
                self.choose(
                    condition,
                    |this| this.condition(then).map(|it| first = it),
                    |this| this.condition(otherwise).map(|it| second = it),
                )?;
                first.join(&second);
                first
            }
            ExprKind::Switch(switch) => self.switch_expression(switch)?,
            ExprKind::Convert(operand) => self.condition(operand)?,
            _ => {
                self.expression(expr)?;
                self.facts.clone()
            }
        })
    }

    pub(super) fn choose(
        &mut self,
        condition: &'a Expr,
        then: impl FnOnce(&mut Self) -> Result,
        otherwise: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        let if_false = self.condition(condition)?;
        then(self)?;
        let after_then = replace(&mut self.facts, if_false);
        otherwise(self)?;
        self.facts.join(&after_then);
        Ok(())
    }

    /// As [`Self::condition`]. Any value but `false` counts as true.
    fn switch_expression(&mut self, switch: &'a Switch) -> Result<Facts> {
        self.cases(switch)?;
        self.facts = self.arrivals(Jump::Yield(switch.target, true));
        Ok(self.arrivals(Jump::Yield(switch.target, false)))
    }

    pub(super) fn yield_value(&mut self, target: Target, value: &'a Expr) -> Result {
        if value.ty == Type::BOOLEAN {
            let if_false = self.condition(value)?;
            self.frame.jumps.push((Jump::Yield(target, false), if_false, value.span));
        } else {
            self.expression(value)?;
        }
        self.jump(Jump::Yield(target, true), value.span);
        Ok(())
    }

    /// The number of the variable that `expr` names, if it is one that is being followed.
    fn variable(&self, expr: &Expr) -> Option<usize> {
        match &expr.kind {
            ExprKind::Local(variable) => self.locals.get(&key(variable)).copied(),
            ExprKind::Field(access) if access.object.as_ref().is_none_or(|it| matches!(it.kind, ExprKind::This)) => {
                find_field(&self.frame.fields, expr)
            }
            _ => None,
        }
    }

    fn is_captured(&self, expr: &Expr, variable: usize) -> bool {
        matches!(expr.kind, ExprKind::Local(_)) && variable < self.frame.first_variable
    }

    fn user(&self) -> &'static str {
        self.frame.user.unwrap_or("an inner class")
    }

    fn read(&mut self, expr: &Expr) -> Result {
        let variable = self.variable(expr).or_else(|| find_field(&self.frame.outer_fields, expr));
        let Some(variable) = variable else { return Ok(()) };
        if self.facts.may_be_unassigned.contains(variable) {
            let name = self.variables[variable].name;
            return Err(Rejection::error(expr.span, format!("`{name}` might not have been given a value yet")));
        }
        if self.is_captured(expr, variable) {
            self.captured.push((variable, expr.span, self.user()));
        }
        Ok(())
    }

    pub(super) fn require_unchanging(&mut self, resource: &Expr) -> Result {
        match &resource.kind {
            ExprKind::Field(access) if !access.is_final => {
                Err(Rejection::error(resource.span, "a field must be `final` to be a `try`'s resource"))
            }
            _ => {
                self.captured.extend(self.variable(resource).map(|variable| (variable, resource.span, "`try`")));
                Ok(())
            }
        }
    }

    fn assign(&mut self, target: &'a Expr, is_update: bool) -> Result {
        let variable = self.variable(target);
        if let ExprKind::Then(_, field) = &target.kind {
            let is_constant = matches!(field.kind, ExprKind::Constant(_));
            return if is_constant {
                Err(Rejection::error(target.span, "a constant cannot be changed"))
            } else {
                self.assign(field, is_update)
            };
        }
        if let ExprKind::Field(access) = &target.kind
            && access.is_final
            && (variable.is_none() || self.frame.user.is_some())
        {
            return Err(is_final(&access.field.name, target.span));
        }
        let Some(variable) = variable else { return Ok(()) };
        if self.is_captured(target, variable) {
            let message = format!(
                "{} cannot change `{}`, a local variable of the code round it",
                self.user(),
                self.variables[variable].name
            );
            return Err(Rejection::error(target.span, message));
        }
        let tracked = &mut self.variables[variable];
        match (tracked.is_final, tracked.is_blank, self.facts.may_be_assigned.contains(variable)) {
            (true, false, _) => return Err(is_final(tracked.name, target.span)),
            (true, true, true) => {
                return Err(Rejection::error(
                    target.span,
                    format!("`{}` is `final`, and might already have a value here", tracked.name),
                ));
            }
            (_, is_blank, may_be_assigned) => tracked.is_reassigned |= is_update || !is_blank || may_be_assigned,
        }
        if !tracked.is_reassigned && self.facts.may_be_unassigned.contains(variable) {
            self.assignments.push((variable, target.span));
        }
        self.facts.set(variable, true);
        Ok(())
    }
}

fn find_field(fields: &[BlankField], expr: &Expr) -> Option<usize> {
    let ExprKind::Field(access) = &expr.kind else { return None };
    let is_named = |(class, name, _): &&BlankField| access.field.class == **class && access.field.name == **name;
    fields.iter().find(is_named).filter(|_| access.is_simple).map(|&(.., number)| number)
}

fn is_final(name: &str, span: Span) -> Rejection {
    Rejection::error(span, format!("`{name}` is `final`, so it cannot be changed"))
}
