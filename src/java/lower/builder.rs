//! Assembles one body: registers, labels and handlers. Code that nothing can reach is dropped as it is emitted.

use super::{Result, tidy};
use crate::ir::{Body, Handler, Instr, Label, Local, Name, Operand, Reg, Span, Type};
use crate::java::diagnostic::Rejection;

/// A bound on the work for one method, since nested `finally` blocks multiply. The JVM's own limit is 65,535 bytes.
const MAX_INSTRUCTIONS: usize = 200_000;

/// A position that jumps can name before it is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mark(pub Label);

/// How many registers are in use. They are taken and released like a stack.
#[derive(Clone, Copy)]
pub struct Level(u16);

impl Level {
    /// Whether `operand` is a register that was taken earlier, and so may be a variable's.
    pub fn is_above(self, operand: Operand) -> bool {
        matches!(operand, Operand::Reg(Reg(index)) if index < self.0)
    }
}

pub struct Builder {
    /// Until it is finished, its labels are marks.
    body: Body,
    /// For each mark, its position once it is placed, and whether anything jumps to it.
    marks: Vec<(Label, bool)>,
    used: u16,
    /// The positions among the body's locals of those in scope.
    in_scope: Vec<usize>,
    work: usize,
    is_reachable: bool,
    failure: Option<Rejection>,
    /// What the next instruction comes from.
    pub span: Span,
}

impl Builder {
    pub fn new(parameters: u16, span: Span) -> Builder {
        let body = Body { registers: parameters, ..Body::default() };
        let (marks, in_scope) = Default::default();
        Builder { body, marks, in_scope, used: parameters, work: 0, is_reachable: true, failure: None, span }
    }

    pub fn fail(&mut self, what: &str) {
        self.failure.get_or_insert_with(|| Rejection::unsupported(self.span, what));
    }

    /// Counts one unit of work, and says whether to go on.
    pub fn spend(&mut self) -> bool {
        self.work += 1;
        if self.work > MAX_INSTRUCTIONS {
            self.fail("a method this large");
        }
        self.failure.is_none()
    }

    pub fn level(&self) -> Level {
        Level(self.used)
    }

    pub fn release(&mut self, level: Level) {
        self.used = level.0;
        while let Some(local) = self.in_scope.pop_if(|local| self.body.locals[*local].register.0 >= level.0) {
            self.body.locals[local].scope.end = self.here().0;
        }
    }

    /// Says that `register` holds a variable, from here until it is released.
    pub fn name(&mut self, register: Reg, name: Name, ty: Type, is_parameter: bool) {
        let start = self.here().0;
        self.in_scope.push(self.body.locals.len());
        self.body.locals.push(Local { name, ty, register, is_parameter, scope: start..start });
    }

    pub fn register(&mut self) -> Reg {
        if self.used == u16::MAX {
            self.fail("a method with this many variables");
            return Reg(0);
        }
        self.used += 1;
        self.body.registers = self.body.registers.max(self.used);
        Reg(self.used - 1)
    }

    pub fn emit(&mut self, mut instr: Instr) {
        if !self.spend() || !self.is_reachable {
            return;
        }
        tidy::each_label(&mut instr, |mark| self.marks[*mark as usize].1 = true);
        self.is_reachable = tidy::falls_through(&instr);
        self.body.code.push(instr);
        self.body.spans.push(self.span);
    }

    /// Emits an instruction whose result goes to `dst`, or else to a new register.
    pub fn compute(&mut self, dst: Option<Reg>, instr: impl FnOnce(Reg) -> Instr) -> Operand {
        let dst = dst.unwrap_or_else(|| self.register());
        self.emit(instr(dst));
        Operand::Reg(dst)
    }

    pub fn copy(&mut self, dst: Reg, src: Operand) {
        if src != Operand::Reg(dst) {
            self.emit(Instr::Move { dst, src });
        }
    }

    pub fn mark(&mut self) -> Mark {
        self.marks.push((0, false));
        Mark(self.marks.len() as Label - 1)
    }

    pub fn place(&mut self, mark: Mark) {
        let (position, is_used) = &mut self.marks[mark.0 as usize];
        *position = self.body.code.len() as Label;
        self.is_reachable |= *is_used;
    }

    pub fn here(&mut self) -> Mark {
        let mark = self.mark();
        self.place(mark);
        mark
    }

    pub fn jump(&mut self, target: Mark) {
        self.emit(Instr::Jump { target: target.0 });
    }

    pub fn branch(&mut self, condition: Operand, when: bool, target: Mark, is_decision: bool) {
        match condition {
            Operand::Const(_, word) if (word != 0) == when => self.jump(target),
            Operand::Const(..) => {}
            _ => self.emit(Instr::Branch { condition, when, target: target.0, is_decision }),
        }
    }

    /// Starts here the handler of what is thrown between two marks. `None` catches everything.
    pub fn catch(&mut self, (from, to): (Mark, Mark), class: Option<Name>, exception: Reg) {
        if self.marks[from.0 as usize].0 < self.marks[to.0 as usize].0 {
            let target = self.here().0;
            self.body.handlers.push(Handler { from: from.0, to: to.0, class, exception, target });
            self.is_reachable = true;
        }
    }

    pub fn finish(mut self, counts_as_step: bool) -> Result<Body> {
        self.emit(Instr::Return { value: None });
        self.release(Level(0));
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        tidy::relabel(&mut self.body, |mark| self.marks[mark as usize].0);
        tidy::shorten_jumps(&mut self.body);
        Ok(Body { counts_as_step, ..self.body })
    }
}
