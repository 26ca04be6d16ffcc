//! A loop's operations as Cranelift's IR. Registers live in its variables, and are stored when it hands back.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8, I16, I32, I64};
use cranelift_codegen::ir::{AbiParam, Block, Function, InstBuilder, MemFlagsData, Signature, Type, Value};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};

use self::Operand::{Constant, Register};
use super::{Slice, Surroundings};
use crate::exec::concrete::heap::{Header, NULL, UNKNOWN};
use crate::exec::concrete::op::{Op, R, SwitchTable};
use crate::ir::{Binary, Sort, Unary, Word};

const WORD: i64 = size_of::<Word>() as i64;

struct Emitter<'a> {
    code: FunctionBuilder<'a>,
    signature: Signature,
    surroundings: Value,
    registers: BTreeMap<R, Variable>,
    written: BTreeSet<R>,
    steps: Variable,
    work: Variable,
    /// For each operation, from the one at `first`.
    blocks: Vec<Block>,
    first: u32,
    /// It takes the position at which the interpreter goes on.
    exit: Block,
    at: u32,
}

/// `ops` start at position `first`, and must outlive the code.
pub(super) fn function(
    function: &mut Function,
    target: TargetFrontendConfig,
    ops: &[Op],
    first: u32,
    switches: &[SwitchTable],
) {
    let signature = |parameters: usize, result: Type| Signature {
        params: vec![AbiParam::new(I64); parameters],
        returns: vec![AbiParam::new(result)],
        call_conv: target.default_call_conv,
    };
    function.signature = signature(2, I32);
    let mut context = FunctionBuilderContext::new();
    let mut code = FunctionBuilder::new(function, &mut context);
    let [entry, loading, exit] = [(); 3].map(|()| code.create_block());
    code.append_block_params_for_function_params(entry);
    code.set_cold_block(exit);
    let (next, window, surroundings) =
        (code.append_block_param(exit, I32), code.block_params(entry)[0], code.block_params(entry)[1]);
    code.switch_to_block(entry);
    code.ins().jump(loading, &[]);

    let (blocks, [steps, work]) =
        (ops.iter().map(|_| code.create_block()).collect(), [(); 2].map(|()| code.declare_var(I64)));
    let (registers, written) = Default::default();
    let mut emitter = Emitter {
        code,
        signature: signature(3, I64),
        surroundings,
        registers,
        written,
        steps,
        work,
        blocks,
        first,
        exit,
        at: first,
    };
    for (op, at) in ops.iter().zip(first..) {
        emitter.at = at;
        emitter.code.switch_to_block(emitter.blocks[(at - first) as usize]);
        let next = emitter.operation(op, switches);
        emitter.jump(next);
    }

    let Emitter { mut code, registers, written, blocks, .. } = emitter;
    let meter = [(steps, offset_of!(Surroundings, steps)), (work, offset_of!(Surroundings, work))];
    let meter = meter.map(|(variable, offset)| (variable, surroundings, offset as i32));
    let place = |register: &R| (registers[register], window, i32::from(*register) * WORD as i32);
    code.switch_to_block(loading);
    for (variable, base, offset) in registers.keys().map(place).chain(meter) {
        let value = code.ins().load(I64, MemFlagsData::trusted(), base, offset);
        code.def_var(variable, value);
    }
    code.ins().jump(blocks[0], &[]);
    code.switch_to_block(exit);
    for (variable, base, offset) in written.iter().map(place).chain(meter) {
        let value = code.use_var(variable);
        code.ins().store(MemFlagsData::trusted(), value, base, offset);
    }
    code.ins().return_(&[next]);
    code.seal_all_blocks();
    code.finalize(target);
}

/// For the operators that are not worth inlining.
extern "C" fn apply(op: &Op, a: Word, b: Word) -> Word {
    match *op {
        Op::Unary { op, sort, .. } => op.apply(sort, a),
        Op::Binary { op, sort, .. } => op.apply(sort, a, b),
        Op::Int { op, .. } | Op::IntK { op, .. } => op.apply(Sort::Int, a, b),
        _ => a,
    }
}

impl Emitter<'_> {
    /// Gives where it goes on, unless it has already jumped or handed back.
    fn operation(&mut self, whole: &Op, switches: &[SwitchTable]) -> Next {
        use IntCC::*;
        let (d, value) = match *whole {
            Op::Move { d, a } => (d, self.get(a)),
            Op::Const { d, k } => (d, self.constant(k)),
            Op::AddInt { d, a, b } => (d, self.binary(whole, (Binary::Add, Sort::Int), a, Register(b))),
            Op::SubInt { d, a, b } => (d, self.binary(whole, (Binary::Sub, Sort::Int), a, Register(b))),
            Op::MulInt { d, a, b } => (d, self.binary(whole, (Binary::Mul, Sort::Int), a, Register(b))),
            Op::AddIntK { d, a, k } => (d, self.binary(whole, (Binary::Add, Sort::Int), a, Constant(k))),
            Op::DivIntK { d, a, k } => (d, self.binary(whole, (Binary::Div, Sort::Int), a, Constant(k))),
            Op::RemIntK { d, a, k } => (d, self.binary(whole, (Binary::Rem, Sort::Int), a, Constant(k))),
            Op::Int { op, d, a, b } => (d, self.binary(whole, (op, Sort::Int), a, Register(b))),
            Op::IntK { op, d, a, k } => (d, self.binary(whole, (op, Sort::Int), a, Constant(k))),
            Op::Binary { op, sort, d, a, b } => (d, self.binary(whole, (op, sort), a, Register(b))),
            Op::Unary { op, sort, d, a } => (d, self.unary(whole, (op, sort), a)),
            Op::Literal { d, literal } => {
                let index = self.constant(literal.into());
                let address = self.item(offset_of!(Surroundings, literals), index, WORD);
                let string = self.load(address);
                self.require(NotEqual, string, NULL);
                (d, string)
            }
            Op::Length { d, a } => {
                let object = self.get(a);
                self.require(SignedGreaterThan, object, UNKNOWN);
                (d, self.of_header(object, offset_of!(Header, len)))
            }
            Op::GetField { d, .. } | Op::GetItem { d, .. } | Op::GetStatic { d, .. } => {
                let Some(address) = self.address(whole) else { return Next::HandBack };
                (d, self.load(address))
            }
            Op::IfEq { a, b, to } => return self.branch(Equal, a, Register(b), to),
            Op::IfNe { a, b, to } => return self.branch(NotEqual, a, Register(b), to),
            Op::IfLt { a, b, to } => return self.branch(SignedLessThan, a, Register(b), to),
            Op::IfLe { a, b, to } => return self.branch(SignedLessThanOrEqual, a, Register(b), to),
            Op::IfEqK { a, k, to } => return self.branch(Equal, a, Constant(k), to),
            Op::IfNeK { a, k, to } => return self.branch(NotEqual, a, Constant(k), to),
            Op::IfLtK { a, k, to } => return self.branch(SignedLessThan, a, Constant(k), to),
            Op::IfLeK { a, k, to } => return self.branch(SignedLessThanOrEqual, a, Constant(k), to),
            Op::IfGtK { a, k, to } => return self.branch(SignedGreaterThan, a, Constant(k), to),
            Op::IfGeK { a, k, to } => return self.branch(SignedGreaterThanOrEqual, a, Constant(k), to),
            _ => return self.effect(whole, switches),
        };
        let variable = self.variable(d);
        self.written.insert(d);
        self.code.def_var(variable, value);
        Next::At(self.at + 1)
    }

    fn effect(&mut self, whole: &Op, switches: &[SwitchTable]) -> Next {
        match *whole {
            Op::Nothing => {}
            Op::Jump { to } => return Next::At(to),
            Op::Repeat { to, .. } | Op::OwnRepeat { to, .. } => {
                return self.repeat(to, matches!(whole, Op::OwnRepeat { .. }));
            }
            Op::CheckDivisor { a } | Op::CheckNull { a } => {
                let value = self.get(a);
                self.require(IntCC::NotEqual, value, 0);
            }
            Op::CheckCast { a, class } => {
                let actual = self.class_of(a);
                self.require(IntCC::Equal, actual, class.into());
            }
            Op::IfClass { a, class, to } => {
                let (actual, wanted) = (self.class_of(a), self.constant(class.into()));
                let is_it = self.code.ins().icmp(IntCC::Equal, actual, wanted);
                self.jump_if(is_it, to);
            }
            Op::Switch { a, table } => {
                let (cases, default) = &switches[table as usize];
                cases.iter().for_each(|&(label, to)| _ = self.branch(IntCC::Equal, a, Constant(label), to));
                return Next::At(*default);
            }
            Op::SetField { b: value, .. } | Op::SetItem { value, .. } | Op::SetStatic { a: value, .. } => {
                let Some(address) = self.address(whole) else { return Next::HandBack };
                let value = self.get(value);
                self.code.ins().store(MemFlagsData::trusted(), value, address, 0);
            }
            _ => return Next::HandBack,
        }
        Next::At(self.at + 1)
    }

    fn repeat(&mut self, head: u32, is_own: bool) -> Next {
        let [steps, work] = [self.steps, self.work].map(|variable| self.code.use_var(variable));
        let [step, turn] = [is_own.into(), Word::from(self.at + 1 - head)].map(|amount| self.constant(amount));
        let (more_steps, more_work) = (self.code.ins().iadd(steps, step), self.code.ins().iadd(work, turn));
        let (relation, used, limit) = match is_own {
            true => (IntCC::UnsignedLessThan, more_steps, offset_of!(Surroundings, pause_at)),
            false => (IntCC::UnsignedLessThanOrEqual, work, offset_of!(Surroundings, work_limit)),
        };
        let limit = self.setting(limit);
        let is_within = self.code.ins().icmp(relation, used, limit);
        self.hand_back_unless(is_within);
        self.code.def_var(self.steps, more_steps);
        self.code.def_var(self.work, more_work);
        Next::At(head)
    }

    fn binary(&mut self, whole: &Op, (op, sort): (Binary, Sort), a: R, b: Operand) -> Value {
        let (a, right) = (self.get(a), self.operand(b));
        if sort == Sort::Double {
            return self.on_doubles(op, a, right).unwrap_or_else(|| self.call(whole, a, right));
        } else if sort == Sort::Float {
            return self.call(whole, a, right);
        }
        if op.throws_on_zero(sort) && !matches!(b, Constant(1..)) {
            // The processor traps on zero, and on the least value over -1.
            self.require(IntCC::SignedGreaterThan, right, 0);
        }
        let [a, b] =
            [a, right].map(|value| if sort == Sort::Long { value } else { self.code.ins().ireduce(I32, value) });
        let ins = self.code.ins();
        let result = match op {
            Binary::Add => ins.iadd(a, b),
            Binary::Sub => ins.isub(a, b),
            Binary::Mul => ins.imul(a, b),
            Binary::Div => ins.sdiv(a, b),
            Binary::Rem => ins.srem(a, b),
            Binary::And => ins.band(a, b),
            Binary::Or => ins.bor(a, b),
            Binary::Xor => ins.bxor(a, b),
            Binary::Shl => ins.ishl(a, b),
            Binary::Shr => ins.sshr(a, b),
            Binary::Ushr => ins.ushr(a, b),
            Binary::Min => ins.smin(a, b),
            Binary::Max => ins.smax(a, b),
            Binary::Eq => ins.icmp(IntCC::Equal, a, b),
            Binary::Ne => ins.icmp(IntCC::NotEqual, a, b),
            Binary::Lt => ins.icmp(IntCC::SignedLessThan, a, b),
            Binary::Le => ins.icmp(IntCC::SignedLessThanOrEqual, a, b),
            Binary::Strict(_) => a,
        };
        self.widened(result)
    }

    fn on_doubles(&mut self, op: Binary, a: Value, b: Value) -> Option<Value> {
        let [a, b] = [a, b].map(|word| self.code.ins().bitcast(F64, MemFlagsData::new(), word));
        let ins = self.code.ins();
        let result = match op {
            Binary::Add => ins.fadd(a, b),
            Binary::Sub => ins.fsub(a, b),
            Binary::Mul => ins.fmul(a, b),
            Binary::Div => ins.fdiv(a, b),
            Binary::Eq => ins.fcmp(FloatCC::Equal, a, b),
            Binary::Ne => ins.fcmp(FloatCC::NotEqual, a, b),
            Binary::Lt => ins.fcmp(FloatCC::LessThan, a, b),
            Binary::Le => ins.fcmp(FloatCC::LessThanOrEqual, a, b),
            _ => return None,
        };
        Some(self.widened(result))
    }

    fn unary(&mut self, whole: &Op, (op, sort): (Unary, Sort), a: R) -> Value {
        let a = self.get(a);
        let result = match op {
            Unary::Sqrt if sort == Sort::Double => {
                let a = self.code.ins().bitcast(F64, MemFlagsData::new(), a);
                self.code.ins().sqrt(a)
            }
            _ if sort.is_floating() => return self.call(whole, a, a),
            Unary::Convert(Sort::Long) => a,
            Unary::Convert(Sort::Int) => self.code.ins().ireduce(I32, a),
            Unary::Convert(Sort::Double) => self.code.ins().fcvt_from_sint(F64, a),
            Unary::ToChar => {
                let unit = self.code.ins().ireduce(I16, a);
                self.code.ins().uextend(I64, unit)
            }
            _ => return self.call(whole, a, a),
        };
        self.widened(result)
    }

    /// As a word: a flag is 0 or 1, an `int` keeps its sign, and there is only one NaN.
    fn widened(&mut self, value: Value) -> Value {
        match self.code.func.dfg.value_type(value) {
            I8 => self.code.ins().uextend(I64, value),
            I32 => self.code.ins().sextend(I64, value),
            F64 => {
                let is_nan = self.code.ins().fcmp(FloatCC::Unordered, value, value);
                let (nan, bits) = (
                    self.constant(Sort::Double.encode(f64::NAN)),
                    self.code.ins().bitcast(I64, MemFlagsData::new(), value),
                );
                self.code.ins().select(is_nan, nan, bits)
            }
            _ => value,
        }
    }

    fn call(&mut self, whole: &Op, a: Value, b: Value) -> Value {
        let [callee, op] =
            [apply as *const () as Word, std::ptr::from_ref(whole) as Word].map(|address| self.constant(address));
        let signature = self.code.import_signature(self.signature.clone());
        let call = self.code.ins().call_indirect(signature, callee, &[op, a, b]);
        self.code.inst_results(call)[0]
    }

    /// Of the cell that an operation reads or writes.
    fn address(&mut self, whole: &Op) -> Option<Value> {
        let (object, index) = match *whole {
            Op::GetStatic { slot, .. } | Op::SetStatic { slot, .. } => {
                let slot = self.constant(slot.into());
                return Some(self.item(offset_of!(Surroundings, statics), slot, WORD));
            }
            Op::GetField { a, slot, .. } | Op::SetField { a, slot, .. } => (self.get(a), self.constant(slot.into())),
            Op::GetItem { a, b, .. } | Op::SetItem { a, b, .. } => (self.get(a), self.get(b)),
            _ => return None,
        };
        if let Op::SetItem { .. } = whole {
            let checked_item = self.of_header(object, offset_of!(Header, checked_item));
            self.require(IntCC::Equal, checked_item, 0);
        }
        let [start, length] =
            [offset_of!(Header, start), offset_of!(Header, len)].map(|field| self.of_header(object, field));
        let is_inside = self.code.ins().icmp(IntCC::UnsignedLessThan, index, length);
        self.hand_back_unless(is_inside);
        let cell = self.code.ins().iadd(start, index);
        Some(self.item(offset_of!(Surroundings, cells), cell, WORD))
    }

    fn class_of(&mut self, register: R) -> Value {
        let object = self.get(register);
        self.of_header(object, offset_of!(Header, class))
    }

    /// No compiled code changes a header.
    fn of_header(&mut self, object: Value, field: usize) -> Value {
        let header = self.item(offset_of!(Surroundings, headers), object, size_of::<Header>() as i64);
        self.code.ins().uload32(MemFlagsData::trusted().with_readonly(), header, field as i32)
    }

    /// The address of an item of one of the slices, whose index is checked.
    fn item(&mut self, slice: usize, index: Value, size: i64) -> Value {
        let [start, length] =
            [offset_of!(Slice<Word>, start), offset_of!(Slice<Word>, length)].map(|field| self.setting(slice + field));
        let (is_inside, size) = (self.code.ins().icmp(IntCC::UnsignedLessThan, index, length), self.constant(size));
        self.hand_back_unless(is_inside);
        let offset = self.code.ins().imul(index, size);
        self.code.ins().iadd(start, offset)
    }

    /// A field of the surroundings that does not change during a call.
    fn setting(&mut self, offset: usize) -> Value {
        self.code.ins().load(
            I64,
            MemFlagsData::trusted().with_readonly().with_can_move(),
            self.surroundings,
            offset as i32,
        )
    }

    fn load(&mut self, address: Value) -> Value {
        self.code.ins().load(I64, MemFlagsData::trusted(), address, 0)
    }

    fn variable(&mut self, register: R) -> Variable {
        *self.registers.entry(register).or_insert_with(|| self.code.declare_var(I64))
    }

    fn get(&mut self, register: R) -> Value {
        let variable = self.variable(register);
        self.code.use_var(variable)
    }

    fn constant(&mut self, word: Word) -> Value {
        self.code.ins().iconst(I64, word)
    }

    fn operand(&mut self, operand: Operand) -> Value {
        match operand {
            Register(register) => self.get(register),
            Constant(constant) => self.constant(constant.into()),
        }
    }

    fn branch(&mut self, relation: IntCC, a: R, b: Operand, to: u32) -> Next {
        let (a, b) = (self.get(a), self.operand(b));
        let is_taken = self.code.ins().icmp(relation, a, b);
        self.jump_if(is_taken, to);
        Next::At(self.at + 1)
    }

    fn require(&mut self, relation: IntCC, value: Value, constant: Word) {
        let constant = self.constant(constant);
        let holds = self.code.ins().icmp(relation, value, constant);
        self.hand_back_unless(holds);
    }

    fn hand_back_unless(&mut self, condition: Value) {
        let (rest, at) = (self.code.create_block(), self.code.ins().iconst(I32, i64::from(self.at)));
        self.code.ins().brif(condition, rest, &[], self.exit, &[at.into()]);
        self.code.switch_to_block(rest);
    }

    fn jump_if(&mut self, condition: Value, to: u32) {
        let [taken, rest] = [(); 2].map(|()| self.code.create_block());
        self.code.ins().brif(condition, taken, &[], rest, &[]);
        self.code.switch_to_block(taken);
        self.jump(Next::At(to));
        self.code.switch_to_block(rest);
    }

    fn jump(&mut self, next: Next) {
        let (to, inside) = match next {
            Next::At(to) => (to, to.checked_sub(self.first).and_then(|at| self.blocks.get(at as usize))),
            Next::HandBack => (self.at, None),
        };
        if let Some(&block) = inside {
            self.code.ins().jump(block, &[]);
        } else {
            let to = self.code.ins().iconst(I32, i64::from(to));
            self.code.ins().jump(self.exit, &[to.into()]);
        }
    }
}

#[derive(Clone, Copy)]
enum Operand {
    Register(R),
    Constant(i32),
}

enum Next {
    At(u32),
    /// The interpreter must do this operation.
    HandBack,
}
