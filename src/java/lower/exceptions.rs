//! `try`. A clean-up is repeated after the code that it guards, once for each way out, so that no jump goes back.

use super::builder::Mark;
use super::function::Function;
use super::scope::Scope;
use crate::ir::{Dispatch, Instr, Operand, Reg};
use crate::java::typed::{Expr, Resource, Stmt, Try};
use crate::java::types::OBJECT;

impl Function<'_> {
    pub fn try_statement(&mut self, statement: &Try) {
        match &statement.finally {
            Some(finally) => self.guard(|this| this.try_catch(statement), |this, _| this.statement(finally)),
            None => self.try_catch(statement),
        }
    }

    /// Lowers `body`, jumps from its end to `end`, and returns the range that handlers are to cover.
    pub fn covered(&mut self, end: Mark, body: impl FnOnce(&mut Self)) -> (Mark, Mark) {
        let from = self.code.here();
        body(self);
        let to = self.code.here();
        self.code.jump(end);
        (from, to)
    }

    fn try_catch(&mut self, statement: &Try) {
        let end = self.code.mark();
        let range = self.covered(end, |this| this.with_resources(&statement.resources, &statement.body));
        for catch in &statement.catches {
            let level = self.code.level();
            let exception = self.declare(&catch.variable);
            catch.classes.iter().for_each(|class| self.code.catch(range, Some(class.clone()), exception));
            self.statement(&catch.body);
            self.code.jump(end);
            self.code.release(level);
        }
        self.code.place(end);
    }

    pub fn component_for_pattern(&mut self, accessor_call: &Expr, dst: Reg) {
        let (level, end, cause) = (self.code.level(), self.code.mark(), self.code.register());
        let range = self.covered(end, |this| this.store(accessor_call, dst));
        self.code.catch(range, None, cause);
        let message = self.ask(None, Dispatch::Virtual, (OBJECT, "toString()"), &[Operand::Reg(cause)]);
        self.throw_mismatch(message, Operand::Reg(cause));
        self.code.place(end);
        self.code.release(level);
    }

    pub fn throw_mismatch(&mut self, message: Operand, cause: Operand) {
        const CLASS: &str = "java.lang.MatchException";
        let exception = self.code.compute(None, |dst| Instr::New { dst, class: CLASS.into() });
        let constructor = (CLASS, "<init>(java.lang.String,java.lang.Throwable)");
        self.invoke(None, Dispatch::Direct, constructor, &[exception, message, cause]);
        self.code.emit(Instr::Throw { exception });
    }

    /// `clean_up` is given the exception that is on its way, if there is one.
    fn guard(&mut self, body: impl FnOnce(&mut Self), clean_up: impl Fn(&mut Self, Option<Reg>)) {
        let (span, normal, held) = (self.code.span, self.code.mark(), self.code.register());
        self.scopes.push(Scope::Guarded { exits: Vec::new(), returned: held });
        let range = self.covered(normal, body);
        let Some(Scope::Guarded { exits, .. }) = self.scopes.pop() else { return };
        self.code.catch(range, None, held);
        clean_up(self, Some(held));
        self.code.span = span;
        self.code.emit(Instr::Throw { exception: Operand::Reg(held) });
        for (exit, mark) in exits {
            self.code.place(mark);
            clean_up(self, None);
            self.leave(exit);
        }
        self.code.place(normal);
        clean_up(self, None);
    }

    fn with_resources(&mut self, resources: &[Resource], body: &Stmt) {
        let Some((resource, rest)) = resources.split_first() else { return self.statement(body) };
        if resources.len() > usize::from(u8::MAX) {
            return self.code.fail("a `try` with over 255 resources");
        }
        let object = self.declare(&resource.variable);
        self.store(&resource.value, object);
        self.guard(|this| this.with_resources(rest, body), |this, pending| this.close(resource, object, pending));
    }

    fn close(&mut self, resource: &Resource, object: Reg, pending: Option<Reg>) {
        let (end, spare) = (self.code.mark(), self.code.register());
        let is_null =
            self.code.compute(Some(spare), |dst| Instr::Same { dst, left: Operand::Reg(object), right: Operand::Null });
        self.code.branch(is_null, true, end, false);
        let range = self.covered(end, |this| this.effect(&resource.close));
        if let Some(pending) = pending {
            self.code.catch(range, None, spare);
            let method = ("java.lang.Throwable", "addSuppressed(java.lang.Throwable)");
            self.invoke(None, Dispatch::Virtual, method, &[Operand::Reg(pending), Operand::Reg(spare)]);
        }
        self.code.place(end);
    }
}
