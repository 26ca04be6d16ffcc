//! Definite assignment in statements (JLS 16.2).

use std::mem::{replace, take};

use super::{Assignment, Facts, Jump, Result};
use crate::ir::Span;
use crate::java::diagnostic::Rejection;
use crate::java::typed::*;
use crate::java::visit::Node;

impl<'a> Assignment<'a> {
    pub(super) fn block(&mut self, statements: &'a [Stmt]) -> Result {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt) -> Result {
        match &statement.kind {
            StmtKind::Declare(variable, value) => self.initialise(variable, value.as_ref())?,
            StmtKind::If { condition, then, otherwise } => self.choose(
                condition,
                |this| this.statement(then),
                |this| otherwise.iter().try_for_each(|otherwise| this.statement(otherwise)),
            )?,
            StmtKind::Loop(statement) => self.plain_loop(statement)?,
            StmtKind::ForEach(statement) => self.for_each(statement)?,
            StmtKind::Labelled(target, body) => {
                self.statement(body)?;
                self.land(Jump::Break(*target));
            }
            StmtKind::Switch(switch) => {
                let unmatched = self.cases(switch)?;
                self.facts.join(&unmatched);
                self.land(Jump::Break(switch.target));
            }
            StmtKind::Break(target) => self.jump(Jump::Break(*target), statement.span),
            StmtKind::Continue(target) => self.jump(Jump::Continue(*target), statement.span),
            StmtKind::Yield(target, value) => self.yield_value(*target, value)?,
            StmtKind::Return(value) => {
                value.iter().try_for_each(|value| self.expression(value))?;
                self.jump(Jump::Return, statement.span);
            }
            StmtKind::Throw(exception) => {
                self.expression(exception)?;
                self.facts = Facts::default();
            }
            StmtKind::Try(statement) => self.try_statement(statement)?,
            StmtKind::Assert { condition, error, .. } => {
                let skipped = self.facts.clone();
                let if_false = self.condition(condition)?;
                let if_true = replace(&mut self.facts, if_false);
                self.expression(error)?;
                self.facts = skipped;
                self.facts.may_be_assigned.add_all(&if_true.may_be_assigned);
            }
            _ => Node::Stmt(statement).try_each_part(|part| self.part(part))?,
        }
        Ok(())
    }

    fn initialise(&mut self, variable: &'a Local, value: Option<&'a Expr>) -> Result {
        let number = self.declare(variable, false);
        if let Some(value) = value {
            self.variables[number].is_blank = false;
            self.expression(value)?;
            self.facts.set(number, true);
        }
        Ok(())
    }

    pub(super) fn jump(&mut self, jump: Jump, span: Span) {
        self.frame.jumps.push((jump, take(&mut self.facts), span));
    }

    /// Takes the pending jumps of one kind, and joins their facts.
    pub(super) fn arrivals(&mut self, jump: Jump) -> Facts {
        let mut joined = Facts::default();
        self.frame.jumps.extract_if(.., |(other, ..)| *other == jump).for_each(|(_, facts, _)| joined.join(&facts));
        joined
    }

    fn land(&mut self, jump: Jump) {
        let arrivals = self.arrivals(jump);
        self.facts.join(&arrivals);
    }

    fn plain_loop(&mut self, statement: &'a Loop) -> Result {
        self.block(&statement.init)?;
        let test = |this: &mut Self| statement.condition.as_ref().map_or(Ok(Facts::default()), |it| this.condition(it));
        self.repeat(statement.target, |this| {
            let early_exit = statement.tests_first.then(|| test(this)).transpose()?;
            this.statement(&statement.body)?;
            this.land(Jump::Continue(statement.target));
            statement.update.iter().try_for_each(|update| this.expression(update))?;
            early_exit.map_or_else(|| test(this), Ok)
        })
    }

    fn for_each(&mut self, statement: &'a ForEach) -> Result {
        self.expression(&statement.source)?;
        self.repeat(statement.target, |this| {
            let exit = this.facts.clone();
            this.declare(&statement.variable, true);
            this.statement(&statement.body)?;
            this.land(Jump::Continue(statement.target));
            Ok(exit)
        })
    }

    /// `turn` goes once round a loop, and returns the facts where its condition fails.
    ///
    /// A variable that one turn may assign is not unassigned on the next, which a second pass would find out in time
    /// exponential in the nesting. Instead, the first turn's assignments to such variables are judged again.
    fn repeat(&mut self, target: Target, turn: impl FnOnce(&mut Self) -> Result<Facts>) -> Result {
        let (outer_variables, assignments, jumps) =
            (self.variables.len(), self.assignments.len(), self.frame.jumps.len());
        let exit = turn(self)?;
        let back = replace(&mut self.facts, exit).may_be_assigned;
        for &(variable, span) in &self.assignments[assignments..] {
            if variable >= outer_variables || !back.contains(variable) {
                continue;
            }
            let tracked = &mut self.variables[variable];
            if tracked.is_final {
                return Err(Rejection::error(
                    span,
                    format!("`{}` is `final`, so a loop cannot assign it", tracked.name),
                ));
            }
            tracked.is_reassigned = true;
        }
        self.frame.jumps[jumps..].iter_mut().for_each(|(_, facts, _)| facts.may_be_assigned.add_all(&back));
        self.land(Jump::Break(target));
        Ok(())
    }

    /// Returns the facts where no case matches.
    pub(super) fn cases(&mut self, switch: &'a Switch) -> Result<Facts> {
        self.expression(&switch.value)?;
        let mut start = take(&mut self.facts);
        for case in &switch.cases {
            let falling_through = replace(&mut self.facts, start.clone());
            case.test.iter().try_for_each(|test| self.expression(test))?;
            case.guard.iter().try_for_each(|guard| self.guard(guard))?;
            self.facts.join(&falling_through);
            let first_variable = self.variables.len();
            self.block(&case.statements)?;
            // A later case can see these variables, but skips their values.
            (first_variable..self.variables.len()).for_each(|variable| start.set(variable, false));
            if switch.has_arrows {
                self.jump(Jump::Break(switch.target), case.span);
            }
        }
        Ok(if switch.is_exhaustive { Facts::default() } else { start })
    }

    /// Leaves the facts that hold when it is true. Like a lambda, it may use only variables that never change.
    fn guard(&mut self, guard: &'a Expr) -> Result {
        let outer = (self.frame.first_variable, self.frame.user);
        (self.frame.first_variable, self.frame.user) = (self.variables.len(), Some("a `when`"));
        self.condition(guard)?;
        (self.frame.first_variable, self.frame.user) = outer;
        Ok(())
    }

    fn try_statement(&mut self, statement: &'a Try) -> Result {
        let (mut start, assignments, jumps) = (self.facts.clone(), self.assignments.len(), self.frame.jumps.len());
        for resource in &statement.resources {
            self.initialise(&resource.variable, Some(&resource.value))?;
            if !resource.is_declared {
                self.require_unchanging(&resource.value)?;
            }
        }
        self.statement(&statement.body)?;
        let mut end = take(&mut self.facts);
        start.may_be_assigned.add_all(&self.assigned_since(assignments));
        for catch in &statement.catches {
            self.facts = start.clone();
            self.declare(&catch.variable, true);
            self.statement(&catch.body)?;
            end.join(&self.facts);
        }
        if let Some(finally) = &statement.finally {
            start.may_be_assigned.add_all(&self.assigned_since(assignments));
            let mut leaving = self.frame.jumps.split_off(jumps);
            self.facts = start;
            self.statement(finally)?;
            if self.stuck.contains(finally) {
                return Ok(());
            }
            leaving
                .iter_mut()
                .map(|(_, facts, _)| facts)
                .chain([&mut end])
                .for_each(|facts| facts.pass_through(&self.facts));
            self.frame.jumps.extend(leaving);
        }
        self.facts = end;
        Ok(())
    }
}
