//! Statements and conditions.

use super::builder::Mark;
use super::expressions::{int, truth};
use super::function::Function;
use super::scope::{Exit, Scope};
use crate::ir::{Binary, Dispatch, Instr, Operand, Origin, Reg, Sort, Unary};
use crate::java::typed::*;
use crate::java::types::STRING;

pub const EQUALS: &str = "equals(java.lang.Object)";

impl Function<'_> {
    pub fn block(&mut self, statements: &[Stmt]) {
        let level = self.code.level();
        statements.iter().for_each(|statement| self.statement(statement));
        self.code.release(level);
    }

    pub fn statement(&mut self, statement: &Stmt) {
        if !self.code.spend() {
            return;
        }
        self.code.span = statement.span;
        let level = self.code.level();
        match &statement.kind {
            StmtKind::Declare(variable, value) => {
                let register = self.declare(variable);
                return value.iter().for_each(|value| self.store(value, register));
            }
            StmtKind::Block(statements) => self.block(statements),
            StmtKind::Class(_) | StmtKind::Assert { is_enabled: false, .. } => {}
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::Construct { is_super, call, outer } => self.construct(*is_super, call, outer.as_deref()),
            StmtKind::If { condition, then, otherwise } => self.choose(
                condition,
                |this| this.statement(then),
                |this| otherwise.iter().for_each(|otherwise| this.statement(otherwise)),
            ),
            StmtKind::Loop(statement) => self.plain_loop(statement),
            StmtKind::ForEach(statement) => self.for_each(statement),
            StmtKind::Labelled(target, body) => self.breakable(*target, None, |this, _, _| this.statement(body)),
            StmtKind::Switch(switch) => self.switch(switch, None),
            StmtKind::Break(target) => self.leave(Exit::Break(*target)),
            StmtKind::Continue(target) => self.leave(Exit::Continue(*target)),
            StmtKind::Yield(target, value) => self.yield_value(*target, value),
            StmtKind::Return(value) => {
                let value = value.as_ref().map(|value| self.value(value));
                self.leave(Exit::Return(value));
            }
            StmtKind::Throw(exception) => self.throw(exception),
            StmtKind::Try(statement) => self.try_statement(statement),
            StmtKind::Synchronized { lock, body } => {
                self.non_null(lock);
                self.statement(body);
            }
            StmtKind::Assert { condition, error, .. } => self.choose(condition, |_| {}, |this| this.throw(error)),
        }
        self.code.release(level);
    }

    fn throw(&mut self, exception: &Expr) {
        let exception = self.value(exception);
        self.code.emit(Instr::Throw { exception });
    }

    pub fn choose(&mut self, condition: &Expr, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        let (span, second, end) = (self.code.span, self.code.mark(), self.code.mark());
        self.jump_if(condition, false, second);
        then(self);
        self.code.span = span;
        self.code.jump(end);
        self.code.place(second);
        otherwise(self);
        self.code.place(end);
    }

    /// Decides on `condition`: jumps if it is `when`, and otherwise goes on.
    fn jump_if(&mut self, condition: &Expr, when: bool, target: Mark) {
        match &condition.kind {
            ExprKind::Unary(Unary::Not, operand) if is_short_circuit(operand) => self.jump_if(operand, !when, target),
            ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                let settles = matches!(condition.kind, ExprKind::Or(..));
                let skip = self.code.mark();
                self.jump_if(left, settles, if settles == when { target } else { skip });
                self.jump_if(right, when, target);
                self.code.place(skip);
            }
            ExprKind::Convert(operand) => self.jump_if(operand, when, target),
            // Definite assignment looks into both arms, so a constant in one must cut its path off.
            ExprKind::Conditional { condition, then, otherwise } => {
                self.choose(
                    condition,
                    |this| this.jump_if(then, when, target),
                    |this| this.jump_if(otherwise, when, target),
                );
            }
            _ => {
                let (level, span) = (self.code.level(), self.code.span);
                let (tested, when) = match &condition.kind {
                    // `a != b` on references is one expression, and hints quote a condition with its value.
                    ExprKind::Unary(Unary::Not, operand)
                        if operand.span != condition.span || self.class.origin == Origin::Library =>
                    {
                        (&**operand, !when)
                    }
                    _ => (condition, when),
                };
                let value = self.value(tested);
                self.code.span = tested.span;
                self.code.branch(value, when, target, true);
                self.code.span = span;
                self.code.release(level);
            }
        }
    }

    /// The value of `&&` or `||`.
    pub fn short_circuit(&mut self, condition: &Expr, dst: Reg) {
        self.choose(condition, |this| this.code.copy(dst, truth(true)), |this| this.code.copy(dst, truth(false)));
    }

    /// `body` is given the marks of the end and of `continue`. It places the latter, if it is a loop.
    fn breakable(&mut self, target: Target, result: Option<Reg>, body: impl FnOnce(&mut Self, Mark, Mark)) {
        let (end, next) = (self.code.mark(), self.code.mark());
        self.scopes.push(Scope::Jumps { target, end, next, result });
        body(self, end, next);
        self.scopes.pop();
        self.code.place(end);
    }

    pub fn leave(&mut self, mut exit: Exit) {
        for scope in self.scopes.iter_mut().rev() {
            match scope {
                Scope::Jumps { target, end, .. } if exit == Exit::Break(*target) => return self.code.jump(*end),
                Scope::Jumps { target, next, .. } if exit == Exit::Continue(*target) => return self.code.jump(*next),
                Scope::Jumps { .. } => {}
                Scope::Guarded { exits, returned } => {
                    if let Exit::Return(Some(value)) = &mut exit {
                        self.code.copy(*returned, std::mem::replace(value, Operand::Reg(*returned)));
                    }
                    let known = exits.iter().find(|(other, _)| *other == exit).map(|&(_, mark)| mark);
                    let mark = known.unwrap_or_else(|| self.code.mark());
                    exits.extend(known.is_none().then_some((exit, mark)));
                    return self.code.jump(mark);
                }
            }
        }
        match exit {
            Exit::Return(value) => self.code.emit(Instr::Return { value }),
            _ => self.code.fail("a jump out of this statement"),
        }
    }

    fn yield_value(&mut self, switch: Target, value: &Expr) {
        let result = self.scopes.iter().rev().find_map(|scope| match scope {
            Scope::Jumps { target, result, .. } if *target == switch => *result,
            _ => None,
        });
        result.into_iter().for_each(|result| self.store(value, result));
        self.leave(Exit::Break(switch));
    }

    fn plain_loop(&mut self, statement: &Loop) {
        statement.init.iter().for_each(|init| self.statement(init));
        self.breakable(statement.target, None, |this, end, next| {
            let test = |this: &mut Self| statement.condition.iter().for_each(|it| this.jump_if(it, false, end));
            let head = this.code.here();
            if statement.tests_first {
                test(this);
            }
            this.statement(&statement.body);
            this.code.place(next);
            statement.update.iter().for_each(|update| this.effect(update));
            if !statement.tests_first {
                test(this);
            }
            this.code.span = statement.header;
            this.code.emit(Instr::Repeat { head: head.0 });
        });
    }

    fn for_each(&mut self, statement: &ForEach) {
        self.code.span = statement.header;
        let source = self.code.register();
        self.store(&statement.source, source);
        let counter = statement.source.ty.item().map(|_| (self.code.register(), self.code.register()));
        let (variable, items) = (self.declare(&statement.variable), Operand::Reg(source));
        match counter {
            Some((index, length)) => {
                self.code.emit(Instr::Length { dst: length, array: items });
                self.code.copy(index, int(0));
            }
            None => self.invoke(Some(source), Dispatch::Virtual, ("java.lang.Iterable", "iterator()"), &[items]),
        }
        self.breakable(statement.target, None, |this, end, next| {
            let head = this.code.here();
            this.next_item(items, counter, variable, end);
            this.current = Operand::Reg(variable);
            this.store(&statement.value, variable);
            this.statement(&statement.body);
            this.code.place(next);
            this.code.span = statement.header;
            if let Some((index, _)) = counter {
                this.binary(Some(index), Binary::Add, Sort::Int, Operand::Reg(index), int(1));
            }
            this.code.emit(Instr::Repeat { head: head.0 });
        });
    }

    /// Reads the next item of an array, which has an index and a length, or of an iterator; or jumps to `end`.
    fn next_item(&mut self, items: Operand, counter: Option<(Reg, Reg)>, dst: Reg, end: Mark) {
        const ITERATOR: &str = "java.util.Iterator";
        let level = self.code.level();
        let has_next = match counter {
            Some((index, length)) => {
                self.binary(None, Binary::Lt, Sort::Int, Operand::Reg(index), Operand::Reg(length))
            }
            None => self.ask(None, Dispatch::Virtual, (ITERATOR, "hasNext()"), &[items]),
        };
        self.code.branch(has_next, false, end, true);
        self.code.release(level);
        match counter {
            Some((index, _)) => self.code.emit(Instr::GetItem { dst, array: items, index: Operand::Reg(index) }),
            None => self.invoke(Some(dst), Dispatch::Virtual, (ITERATOR, "next()"), &[items]),
        }
    }

    /// `result` is for a switch expression's value.
    pub fn switch(&mut self, switch: &Switch, result: Option<Reg>) {
        let level = self.code.level();
        self.breakable(switch.target, result, |this, end, _| {
            let mut starts: Vec<Mark> = switch.cases.iter().map(|_| this.code.mark()).collect();
            for index in (1..starts.len()).rev() {
                if switch.cases[index - 1].statements.is_empty() && !switch.has_arrows {
                    starts[index - 1] = starts[index];
                }
            }
            let default = switch.cases.iter().position(|case| case.is_default).map(|index| starts[index]);
            if matches!(switch.value.kind, ExprKind::Bind(..)) {
                this.dispatch_by_tests(switch, &starts, default);
            } else {
                // Where the cases cover their enum, any will do as the default.
                let covering = starts.last().copied().filter(|_| switch.is_exhaustive);
                this.dispatch(switch, &starts, default.or(covering).unwrap_or(end));
            }
            this.code.release(level);
            for (case, &start) in switch.cases.iter().zip(&starts) {
                this.code.place(start);
                case.statements.iter().for_each(|statement| this.statement(statement));
                if switch.has_arrows {
                    this.code.jump(end);
                }
            }
        });
        self.code.release(level);
    }

    /// With no default, only a `null` inside a record can fail every test.
    fn dispatch_by_tests(&mut self, switch: &Switch, starts: &[Mark], default: Option<Mark>) {
        self.effect(&switch.value);
        for (case, &start) in switch.cases.iter().zip(starts) {
            let Some(test) = &case.test else { continue };
            let next = self.code.mark();
            [test].into_iter().chain(&case.guard).for_each(|condition| self.jump_if(condition, false, next));
            self.code.jump(start);
            self.code.place(next);
        }
        match default {
            Some(default) => self.code.jump(default),
            None => self.throw_mismatch(Operand::Null, Operand::Null),
        }
    }

    fn dispatch(&mut self, switch: &Switch, starts: &[Mark], default: Mark) {
        let labels = switch
            .cases
            .iter()
            .zip(starts)
            .flat_map(|(case, &start)| case.labels.iter().map(move |label| (label, start)));
        let labels: Vec<(&CaseLabel, Mark)> = labels.filter(|&(_, start)| start != default).collect();
        if switch.value.ty.erased() == crate::ir::Type::class(STRING) {
            return self.dispatch_text(&switch.value, &labels, default);
        }
        let mut value = self.value(&switch.value);
        self.code.span = switch.value.span;
        if switch.value.ty.primitive().is_none() {
            value = self.ask(None, Dispatch::Virtual, ("java.lang.Enum", "ordinal()"), &[value]);
        }
        let numbered = labels.iter().filter_map(|(label, start)| match label {
            CaseLabel::Int(number) | CaseLabel::Enum { ordinal: number, .. } => Some((*number, start.0)),
            CaseLabel::Text(_) => None,
        });
        let mut cases: Box<[_]> = numbered.collect();
        cases.sort_unstable();
        self.code.emit(Instr::Switch { value, cases, default: default.0, is_decision: true });
    }

    /// Labels that lead to the same code are tested together, so that they are one decision as in any other switch.
    fn dispatch_text(&mut self, value: &Expr, labels: &[(&CaseLabel, Mark)], default: Mark) {
        let text = if labels.is_empty() { self.non_null(value) } else { self.value(value) };
        self.code.span = value.span;
        let (any, one) = (self.code.register(), self.code.register());
        for group in labels.chunk_by(|(_, left), (_, right)| left == right) {
            for (index, (label, _)) in group.iter().enumerate() {
                let CaseLabel::Text(label) = label else { continue };
                let literal = self.code.compute(Some(one), |dst| Instr::Literal { dst, text: label.clone() });
                let matches = self.ask(
                    Some(if index == 0 { any } else { one }),
                    Dispatch::Virtual,
                    (STRING, EQUALS),
                    &[text, literal],
                );
                if index > 0 {
                    self.binary(Some(any), Binary::Or, Sort::Bool, Operand::Reg(any), matches);
                }
            }
            self.code.branch(Operand::Reg(any), true, group[0].1, true);
        }
        self.code.jump(default);
    }
}

fn is_short_circuit(expr: &Expr) -> bool {
    matches!(
        expr.kind,
        ExprKind::And(..)
            | ExprKind::Or(..)
            | ExprKind::Conditional { .. }
            | ExprKind::Convert(_)
            | ExprKind::Unary(Unary::Not, _)
    )
}
