//! Translates IR to the machine's code, fusing comparisons with branches and inlining small library methods.

use std::rc::Rc;

use super::code::{CodeSpace, Entry, Site, TextPiece, Translation, grown};
use super::heap::Literals;
use super::op::{Op, R};
use crate::exec::rules::is_only_printed;
use crate::ir::{Binary, Dispatch, Gap, Instr, Label, Operand, Piece, Reg, Sort, Word};
use crate::link::{Code, Intrinsic, MethodId, OfClasses, Program, Routine, Target};

/// Leaves room in a frame's window for scratch registers, inlined frames and arguments.
const MOST_REGISTERS: u16 = 40_000;
const LONGEST_INLINED: usize = 60;
const DEEPEST_INLINING: u32 = 5;
/// A method stops inlining once it has this many operations.
const LONGEST_TRANSLATION: usize = 3000;

pub(super) fn method(
    space: &mut CodeSpace,
    program: &Program,
    literals: &mut Literals,
    code: &Rc<Code>,
) -> Result<(), Gap> {
    if code.body.registers > MOST_REGISTERS {
        return Err(Gap::new("a method with so many variables"));
    }
    space.has_handlers |= !code.body.handlers.is_empty();
    let start = space.ops.len();
    let translation = Rc::new(Translation { code: code.clone(), positions: Default::default() });
    let site = Site { translation: translation.clone(), at: 0, inlined: None };
    let scope = Scope { code: code.clone(), first: 0, aliases: Vec::new(), result: None, depth: 0 };
    let positions = Translator { space, program, literals, site, start }.body(&scope);
    translation.positions.get_or_init(|| positions);
    // Most calls of a long method run only part of it.
    let cost = 4 + (space.ops.len() - start).min(60) as u16;
    let entry = grown(&mut space.entries, code.id.0);
    *entry = Entry { pc: start as u32, cost, is_metered: code.is_metered(), ..*entry };
    Ok(())
}

/// Fills in the number that an operation lacks.
pub(super) fn linked(template: Op, target: Target, program: &Program, is_on_classes: bool) -> Op {
    match (template, target) {
        (Op::New { d, .. }, Target::Class(class)) => {
            Op::New { d, class: class.0, size: program.layout(class).references.len() as u32 }
        }
        (Op::NewArray { d, a, .. }, Target::Class(class)) => Op::NewArray { d, a, class: class.0 },
        (Op::InstanceOf { d, a, .. }, Target::Class(class)) => Op::InstanceOf { d, a, class: class.0 },
        (Op::CheckCast { a, .. }, Target::Class(class)) => Op::CheckCast { a, class: class.0 },
        (Op::Const { d, .. }, Target::Class(class)) => Op::Const { d, k: class.0.into() },
        (Op::GetField { d, a, .. }, Target::Field(slot)) => Op::GetField { d, a, slot },
        (Op::SetField { a, b, .. }, Target::Field(slot)) => Op::SetField { a, b, slot },
        (Op::GetStatic { d, .. }, Target::Field(slot)) => Op::GetStatic { d, slot },
        (Op::SetStatic { a, .. }, Target::Field(slot)) => Op::SetStatic { a, slot },
        (Op::Initialise { at, .. }, Target::Method(method)) => Op::Initialise { at, method: method.0 },
        (Op::Call { d, at, .. }, Target::Selector(selector)) => Op::CallVirtual { d, at, selector: selector.0 },
        (Op::Call { d, at, .. }, Target::Method(method)) => match *program.routine(method) {
            Routine::Intrinsic(Intrinsic::Unary(op, sort)) => Op::Unary { op, sort, d, a: at },
            Routine::Intrinsic(Intrinsic::Binary(op, sort)) => Op::Binary { op, sort, d, a: at, b: at + 1 },
            Routine::Intrinsic(Intrinsic::OfClasses(OfClasses::AreRunning)) => Op::Const { d, k: is_on_classes.into() },
            Routine::Intrinsic(which) => Op::Intrinsic { d, at, which },
            Routine::Code(_) => Op::Call { d, at, method: method.0 },
        },
        _ => Op::Nothing,
    }
}

/// An operand, with its register placed in the frame.
#[derive(Clone, Copy)]
enum Source {
    Register(R),
    Constant(Word),
}

/// A body within a frame: the method's own, or an inlined one.
struct Scope {
    code: Rc<Code>,
    first: R,
    /// For each parameter that is never assigned, the caller's operand, which saves a move.
    aliases: Vec<Option<Source>>,
    /// For an inlined body, where its result goes.
    result: Option<R>,
    depth: u32,
}

impl Scope {
    fn register(&self, Reg(register): Reg) -> R {
        self.first + register
    }

    fn source(&self, operand: Operand) -> Source {
        match operand {
            Operand::Const(_, word) => Source::Constant(word),
            Operand::Null => Source::Constant(0),
            Operand::Reg(register) => {
                let alias = self.aliases.get(usize::from(register.0)).copied().flatten();
                alias.unwrap_or(Source::Register(self.register(register)))
            }
        }
    }

    /// The first register past the body's own. Constants are loaded from here on, and a callee's frame starts here.
    fn scratch(&self) -> R {
        self.first + self.code.body.registers
    }
}

struct Translator<'a> {
    space: &'a mut CodeSpace,
    program: &'a Program,
    literals: &'a mut Literals,
    site: Site,
    start: usize,
}

impl Translator<'_> {
    /// Returns the position of each instruction.
    fn body(&mut self, scope: &Scope) -> Vec<u32> {
        let code = &scope.code.body.code;
        let (mut positions, mut jumps, mut tables) = (Vec::new(), Vec::new(), Vec::new());
        while positions.len() < code.len() {
            let at = positions.len() as Label;
            let start = self.position();
            match scope.result {
                None => (self.site.at, self.site.inlined) = (at, None),
                Some(_) => self.site.inlined = Some((scope.code.clone(), at)),
            }
            if self.is_observed(scope, at) {
                self.emit(Op::Observe);
            }
            let taken = if self.fused(scope, at).is_some() {
                2
            } else {
                self.instruction(scope, at, None);
                1
            };
            positions.extend(std::iter::repeat_n(start, taken));
            let last = &code[at as usize + taken - 1];
            match *last {
                Instr::Switch { .. } => tables.push(self.space.switches.len() - 1),
                Instr::Return { .. } if scope.result.is_some() && positions.len() < code.len() => {
                    jumps.push(self.emit(Op::Jump { to: code.len() as u32 }));
                }
                _ if !last.jumps().is_empty() => jumps.push(self.position() - 1),
                _ => {}
            }
        }
        positions.push(self.position());
        let placed = |label: &mut u32| *label = positions[*label as usize];
        for jump in jumps {
            self.space.ops[jump as usize].jump_target().map(placed);
        }
        for table in tables {
            let (cases, default) = &mut self.space.switches[table];
            cases.iter_mut().map(|case| &mut case.1).chain([default]).for_each(placed);
        }
        positions
    }

    fn is_observed(&self, scope: &Scope, at: Label) -> bool {
        scope.code.is_own && self.space.detail.is_some_and(|detail| detail.observes(&scope.code.body.code[at as usize]))
    }

    /// Translates this instruction and the next as one, if the first only feeds the second.
    fn fused(&mut self, scope: &Scope, at: Label) -> Option<()> {
        let [first, second] = scope.code.body.code.get(at as usize..)?.first_chunk()?;
        let fed = Operand::Reg(first.written()?);
        let is_apart = || self.is_observed(scope, at + 1) || scope.code.dataflow().is_target(at + 1);
        match *second {
            Instr::Return { value } if value == Some(fed) && scope.result.is_some() && !is_apart() => {
                self.instruction(scope, at, scope.result);
                Some(())
            }
            Instr::Branch { condition, when, target, .. } if condition == fed && !is_apart() => {
                let is_read_later =
                    |next| first.written().is_some_and(|r| scope.code.dataflow().live(next).contains(r));
                let (op, left, right) = match *first {
                    _ if is_read_later(target) || is_read_later(at + 2) => return None,
                    Instr::Binary { op, sort, left, right, .. } if op.is_comparison() && !sort.is_floating() => {
                        (op, left, right)
                    }
                    Instr::Same { left, right: Operand::Null, .. } => (Binary::Eq, left, Operand::Null),
                    _ => return None,
                };
                self.compare_and_jump(scope, op, [left, right].map(|operand| scope.source(operand)), when, target);
                Some(())
            }
            _ => None,
        }
    }

    fn compare_and_jump(&mut self, scope: &Scope, op: Binary, [left, right]: [Source; 2], when: bool, to: u32) {
        let (op, left, right) = match (op, when) {
            (_, true) => (op, left, right),
            (Binary::Eq, _) => (Binary::Ne, left, right),
            (Binary::Ne, _) => (Binary::Eq, left, right),
            (Binary::Lt, _) => (Binary::Le, right, left),
            _ => (Binary::Lt, right, left),
        };
        let jump = match (op, with_small_constant(left, right), with_small_constant(right, left)) {
            (Binary::Eq, Some((a, k)), _) | (Binary::Eq, _, Some((a, k))) => Op::IfEqK { a, k, to },
            (Binary::Ne, Some((a, k)), _) | (Binary::Ne, _, Some((a, k))) => Op::IfNeK { a, k, to },
            (Binary::Lt, Some((a, k)), _) => Op::IfLtK { a, k, to },
            (Binary::Lt, _, Some((a, k))) => Op::IfGtK { a, k, to },
            (_, Some((a, k)), _) => Op::IfLeK { a, k, to },
            (_, _, Some((a, k))) => Op::IfGeK { a, k, to },
            _ => {
                let (a, b) = (self.load(left, scope.scratch()), self.load(right, scope.scratch() + 1));
                match op {
                    Binary::Eq => Op::IfEq { a, b, to },
                    Binary::Ne => Op::IfNe { a, b, to },
                    Binary::Lt => Op::IfLt { a, b, to },
                    _ => Op::IfLe { a, b, to },
                }
            }
        };
        self.emit(jump);
    }

    /// Jumps hold labels until `body` places them.
    fn instruction(&mut self, scope: &Scope, at: Label, destination: Option<R>) {
        let instr = &scope.code.body.code[at as usize];
        let scratch = scope.scratch();
        let d = destination.or(instr.written().map(|register| scope.register(register))).unwrap_or(scratch);
        let sources: Vec<Source> = instr.operands().into_iter().map(|operand| scope.source(operand)).collect();
        self.space.widest_frame = self.space.widest_frame.max(usize::from(scratch) + sources.len() + 3);
        match *instr {
            Instr::Move { .. } => self.put(d, sources[0]),
            Instr::Binary { op, sort, .. } => self.binary(scope, op, sort, d, [sources[0], sources[1]]),
            Instr::Call { dispatch, ref callee, .. } => {
                if dispatch == Dispatch::Direct && !callee.selector.starts_with('<') {
                    let a = self.load(sources[0], scratch);
                    self.emit(Op::CheckNull { a });
                }
                self.call(scope, at, d, &sources);
            }
            Instr::Return { .. } if scope.result.is_some() => {
                scope.result.zip(sources.first()).into_iter().for_each(|(result, &value)| self.put(result, value));
            }
            _ => {
                let registers: Vec<R> =
                    (scratch..).zip(sources).map(|(spare, source)| self.load(source, spare)).collect();
                self.plain(scope, at, d, &registers);
            }
        }
    }

    /// An instruction whose operands are all in registers.
    fn plain(&mut self, scope: &Scope, at: Label, d: R, registers: &[R]) {
        let [a, b, value] = [0, 1, 2].map(|position| registers.get(position).copied().unwrap_or(0));
        let op = match scope.code.body.code[at as usize] {
            Instr::Unary { op, sort, .. } => Op::Unary { op, sort, d, a },
            Instr::Same { .. } => Op::Same { d, a, b },
            Instr::Literal { ref text, .. } => Op::Literal { d, literal: self.literals.number(text) },
            Instr::Concat { .. } if self.space.skips_prints && is_only_printed(&scope.code, at) => Op::UnreadText { d },
            Instr::Concat { ref pieces, .. } => Op::Concat { d, pieces: self.pieces(pieces, registers) },
            Instr::Length { .. } => Op::Length { d, a },
            Instr::GetItem { .. } => Op::GetItem { d, a, b },
            Instr::SetItem { .. } => Op::SetItem { a, b, value },
            Instr::Jump { target } => Op::Jump { to: target },
            Instr::Branch { when: true, target, .. } => Op::IfNeK { a, k: 0, to: target },
            Instr::Branch { when: false, target, .. } => Op::IfEqK { a, k: 0, to: target },
            Instr::Switch { ref cases, default, .. } => {
                self.space.switches.push((cases.clone(), default));
                Op::Switch { a, table: self.space.switches.len() as u32 - 1 }
            }
            Instr::Repeat { head: to } => {
                let id = self.space.loops.len() as u32;
                self.space.loops.push(Default::default());
                if scope.code.is_own { Op::OwnRepeat { to, id } } else { Op::Repeat { to, id } }
            }
            Instr::Return { .. } => Op::Return { a },
            Instr::Throw { .. } => Op::Throw { a },
            Instr::ClassId { .. } => return self.emit_linked(scope, at, Op::Const { d, k: 0 }),
            Instr::New { .. } => return self.emit_linked(scope, at, Op::New { d, class: 0, size: 0 }),
            Instr::NewArray { .. } => return self.emit_linked(scope, at, Op::NewArray { d, a, class: 0 }),
            Instr::GetField { .. } => return self.emit_linked(scope, at, Op::GetField { d, a, slot: 0 }),
            Instr::SetField { .. } => return self.emit_linked(scope, at, Op::SetField { a, b, slot: 0 }),
            Instr::GetStatic { .. } => return self.emit_linked(scope, at, Op::GetStatic { d, slot: 0 }),
            Instr::SetStatic { .. } => return self.emit_linked(scope, at, Op::SetStatic { a, slot: 0 }),
            Instr::InstanceOf { .. } => return self.emit_linked(scope, at, Op::InstanceOf { d, a, class: 0 }),
            Instr::CheckCast { .. } => return self.emit_linked(scope, at, Op::CheckCast { a, class: 0 }),
            Instr::Initialise { .. } => return self.emit_linked(scope, at, Op::Initialise { at: d, method: 0 }),
            Instr::Move { .. } | Instr::Binary { .. } | Instr::Call { .. } => Op::Nothing,
        };
        self.emit(op);
    }

    fn pieces(&mut self, pieces: &[Piece], registers: &[R]) -> u32 {
        let mut registers = registers.iter().copied();
        let placed = pieces.iter().map(|piece| match piece {
            Piece::Literal(text) => TextPiece::Literal(text.clone()),
            Piece::Primitive(primitive, _) => TextPiece::Primitive(*primitive, registers.next().unwrap_or(0)),
            Piece::Text(_) => TextPiece::Text(registers.next().unwrap_or(0)),
        });
        self.space.concats.push(placed.collect());
        self.space.concats.len() as u32 - 1
    }

    fn binary(&mut self, scope: &Scope, op: Binary, sort: Sort, d: R, [left, right]: [Source; 2]) {
        let operation = match (op, with_small_constant(left, right).filter(|_| sort == Sort::Int)) {
            (Binary::Add, Some((a, k))) => Op::AddIntK { d, a, k },
            (Binary::Sub, Some((a, k))) => Op::AddIntK { d, a, k: k.wrapping_neg() },
            (Binary::Div, Some((a, k @ 1..))) => Op::DivIntK { d, a, k },
            (Binary::Rem, Some((a, k @ 1..))) => Op::RemIntK { d, a, k },
            (_, Some((a, k))) if !op.throws_on_zero(sort) => Op::IntK { op, d, a, k },
            _ => {
                let (a, b) = (self.load(left, scope.scratch()), self.load(right, scope.scratch() + 1));
                if op.throws_on_zero(sort) && !matches!(right, Source::Constant(divisor) if divisor != 0) {
                    self.emit(Op::CheckDivisor { a: b });
                }
                match (op, sort) {
                    (Binary::Add, Sort::Int) => Op::AddInt { d, a, b },
                    (Binary::Sub, Sort::Int) => Op::SubInt { d, a, b },
                    (Binary::Mul, Sort::Int) => Op::MulInt { d, a, b },
                    (_, Sort::Int) => Op::Int { op, d, a, b },
                    _ => Op::Binary { op, sort, d, a, b },
                }
            }
        };
        self.emit(operation);
    }

    fn call(&mut self, scope: &Scope, at: Label, d: R, arguments: &[Source]) {
        let inlinable = |method: MethodId| match self.program.routine(method) {
            Routine::Code(callee) if self.may_inline(scope, callee) => Some(callee.clone()),
            _ => None,
        };
        let expected = self.space.receivers.get(&(scope.code.id, at)).copied();
        let expected = expected.and_then(|(class, method)| Some((class, inlinable(method)?)));
        if let Some(Target::Method(method)) = scope.code.known_target(at) {
            if let Some(callee) = inlinable(method) {
                return self.inline(scope, callee, d, arguments);
            }
            if let Routine::Intrinsic(Intrinsic::Binary(op, sort)) = *self.program.routine(method) {
                return self.binary(scope, op, sort, d, [arguments[0], arguments[1]]);
            }
        }
        let guard = expected.as_ref().map(|(class, _)| {
            let a = self.load(arguments[0], scope.scratch());
            self.emit(Op::IfClass { a, class: class.0, to: 0 })
        });
        (scope.scratch()..).zip(arguments).for_each(|(register, &argument)| self.put(register, argument));
        self.emit_linked(scope, at, Op::Call { d, at: scope.scratch(), method: 0 });
        if let (Some(guard), Some((_, callee))) = (guard, expected) {
            let skip = self.emit(Op::Jump { to: 0 });
            self.land_here(guard);
            self.inline(scope, callee, d, arguments);
            self.land_here(skip);
        }
    }

    /// Own methods keep their frames, which steps and call depth are counted by.
    fn may_inline(&self, scope: &Scope, callee: &Code) -> bool {
        self.space.inlines
            && !callee.is_own
            && callee.body.handlers.is_empty()
            && callee.body.code.len() <= LONGEST_INLINED
            && callee.body.registers <= 256
            && scope.depth < DEEPEST_INLINING
            && self.space.ops.len() - self.start < LONGEST_TRANSLATION
    }

    fn inline(&mut self, caller: &Scope, callee: Rc<Code>, d: R, arguments: &[Source]) {
        // One register is left for the result of a call that has none.
        let first = caller.scratch() + 1;
        let mut aliases = Vec::new();
        for (parameter, &argument) in (0..).zip(arguments) {
            let is_assigned = callee.body.code.iter().any(|instr| instr.written() == Some(Reg(parameter)));
            if is_assigned {
                self.put(first + parameter, argument);
            }
            aliases.push((!is_assigned).then_some(argument));
        }
        let outer = self.site.inlined.clone();
        self.body(&Scope { code: callee, first, aliases, result: Some(d), depth: caller.depth + 1 });
        self.site.inlined = outer;
    }

    fn position(&self) -> u32 {
        self.space.ops.len() as u32
    }

    fn land_here(&mut self, jump: u32) {
        let here = self.position();
        self.space.ops[jump as usize].jump_target().into_iter().for_each(|to| *to = here);
    }

    fn emit(&mut self, op: Op) -> u32 {
        self.space.ops.push(op);
        self.space.sites.push(self.site.clone());
        self.position() - 1
    }

    fn emit_linked(&mut self, scope: &Scope, at: Label, template: Op) {
        match scope.code.known_target(at).map(|target| linked(template, target, self.program, self.space.is_on_classes))
        {
            Some(Op::Nothing) => {}
            Some(op) => drop(self.emit(op)),
            None => {
                let position = self.emit(Op::Unlinked);
                self.space.unlinked.insert(position, template);
            }
        }
    }

    fn put(&mut self, d: R, source: Source) {
        match source {
            Source::Register(a) if a == d => return,
            Source::Register(a) => self.emit(Op::Move { d, a }),
            Source::Constant(k) => self.emit(Op::Const { d, k }),
        };
    }

    fn load(&mut self, source: Source, spare: R) -> R {
        match source {
            Source::Register(register) => register,
            Source::Constant(_) => {
                self.put(spare, source);
                spare
            }
        }
    }
}

fn with_small_constant(register: Source, constant: Source) -> Option<(R, i32)> {
    let (Source::Register(register), Source::Constant(constant)) = (register, constant) else { return None };
    Some((register, constant.try_into().ok()?))
}
