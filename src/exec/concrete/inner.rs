//! The inner loop. It does what is quick and common, and hands everything else to `slow`.

use super::code::CodeSpace;
use super::heap::{HEADER_CELLS, NULL, UNKNOWN};
use super::op::Op;
use super::{Frame, Machine, WINDOW};
use crate::ir::{Binary, Sort, Word, switch_target};
use crate::split::{is_marked, is_tag};

#[inline(always)]
fn window(stack: &mut [Word], base: usize) -> Option<&mut [Word; WINDOW]> {
    stack.get_mut(base..)?.first_chunk_mut()
}

impl Machine<'_> {
    /// Runs until an operation needs `slow`, and returns it, not yet done. `pc` is then just past it.
    // One flat `match` keeps the state in registers. Splitting it would put a call in every step.
    pub(super) fn run_quickly<const HAS_TAGS: bool>(&mut self) -> Op {
        let (max_depth, max_frames) = (self.job.max_depth, self.job.max_frames());
        let Machine { code, heap, stack, frames, meter, program, .. } = self;
        let CodeSpace { ops, switches, loops, entries, overrides, subtypes, .. } = code;
        let (ops, stack) = (&ops[..], &mut stack[..]);
        let (mut pc, mut base) = (self.pc as usize, self.base as usize);
        let last_base = stack.len() - WINDOW;
        let Some(mut regs) = window(stack, base) else { return Op::Halt };

        macro_rules! r {
            ($register:expr) => {
                regs[$register as usize]
            };
        }
        macro_rules! known {
            ($($register:expr),*) => {
                !(HAS_TAGS && ($(is_tag(r!($register)))||*))
            };
        }
        // A `long` must not be mistaken for a tag.
        macro_rules! put {
            ($d:expr, $value:expr) => {
                match $value {
                    value if HAS_TAGS && is_marked(value) => break,
                    value => r!($d) = value,
                }
            };
        }
        macro_rules! jump_if {
            ($condition:expr, $to:expr) => {
                if $condition {
                    // Keeps this a branch. As a conditional move it would stall the fetch of every later operation.
                    std::hint::black_box(());
                    pc = $to as usize;
                }
            };
        }
        macro_rules! repeat {
            ($to:expr, $id:expr) => {{
                let (body, this) = ($to as usize..pc, &mut loops[$id as usize]);
                meter.work += body.len() as u64;
                pc = body.start;
                if this.turns_left > 0 {
                    this.turns_left -= 1;
                } else if !HAS_TAGS {
                    pc = this.run((ops, switches, body), regs, heap, meter);
                }
            }};
        }
        macro_rules! call {
            ($d:expr, $at:expr, $method:expr) => {{
                let Some(&entry) = entries.get($method as usize).filter(|entry| entry.pc != 0) else { break };
                let is_at_limit = entry.is_metered && (meter.steps + 1 >= meter.pause_at || meter.depth >= max_depth);
                if is_at_limit
                    || base + $at as usize > last_base
                    || frames.len() >= max_frames
                    || meter.work > meter.work_limit
                {
                    break;
                }
                meter.work += u64::from(entry.cost);
                meter.steps += u64::from(entry.is_metered);
                meter.depth += u32::from(entry.is_metered);
                frames.push(Frame {
                    return_pc: pc as u32,
                    base: base as u32,
                    result: $d,
                    is_metered: entry.is_metered,
                });
                (pc, base) = (entry.pc as usize, base + $at as usize);
                let Some(callee) = window(stack, base) else { break };
                regs = callee;
            }};
        }

        loop {
            let op = &ops[pc];
            pc += 1;
            match *op {
                Op::Nothing => {}
                Op::Move { d, a } => r!(d) = r!(a),
                Op::Const { d, k } => put!(d, k),
                Op::AddInt { d, a, b } if known!(a, b) => r!(d) = Binary::Add.apply(Sort::Int, r!(a), r!(b)),
                Op::SubInt { d, a, b } if known!(a, b) => r!(d) = Binary::Sub.apply(Sort::Int, r!(a), r!(b)),
                Op::MulInt { d, a, b } if known!(a, b) => r!(d) = Binary::Mul.apply(Sort::Int, r!(a), r!(b)),
                Op::AddIntK { d, a, k } if known!(a) => r!(d) = Binary::Add.apply(Sort::Int, r!(a), k.into()),
                Op::DivIntK { d, a, k } if known!(a) => r!(d) = Binary::Div.apply(Sort::Int, r!(a), k.into()),
                Op::RemIntK { d, a, k } if known!(a) => r!(d) = Binary::Rem.apply(Sort::Int, r!(a), k.into()),
                Op::Int { op, d, a, b } if known!(a, b) => r!(d) = op.apply(Sort::Int, r!(a), r!(b)),
                Op::IntK { op, d, a, k } if known!(a) => r!(d) = op.apply(Sort::Int, r!(a), k.into()),
                Op::Binary { op, sort, d, a, b } if known!(a, b) => put!(d, op.apply(sort, r!(a), r!(b))),
                Op::Unary { op, sort, d, a } if known!(a) => put!(d, op.apply(sort, r!(a))),
                Op::CheckDivisor { a } if r!(a) != 0 && known!(a) => {}
                Op::Same { a, b, .. } if HAS_TAGS && heap.may_be_shared_alike(program, r!(a), r!(b)) => break,
                Op::Same { d, a, b } => r!(d) = heap.is_same(program, r!(a), r!(b)).into(),

                Op::Jump { to } => pc = to as usize,
                Op::IfEq { a, b, to } if known!(a, b) => jump_if!(r!(a) == r!(b), to),
                Op::IfNe { a, b, to } if known!(a, b) => jump_if!(r!(a) != r!(b), to),
                Op::IfLt { a, b, to } if known!(a, b) => jump_if!(r!(a) < r!(b), to),
                Op::IfLe { a, b, to } if known!(a, b) => jump_if!(r!(a) <= r!(b), to),
                Op::IfEqK { a, k, to } if known!(a) => jump_if!(r!(a) == Word::from(k), to),
                Op::IfNeK { a, k, to } if known!(a) => jump_if!(r!(a) != Word::from(k), to),
                Op::IfLtK { a, k, to } if known!(a) => jump_if!(r!(a) < Word::from(k), to),
                Op::IfLeK { a, k, to } if known!(a) => jump_if!(r!(a) <= Word::from(k), to),
                Op::IfGtK { a, k, to } if known!(a) => jump_if!(r!(a) > Word::from(k), to),
                Op::IfGeK { a, k, to } if known!(a) => jump_if!(r!(a) >= Word::from(k), to),
                Op::IfClass { a, class, to } => jump_if!(heap.header(r!(a)).class == class, to),
                Op::Switch { a, table } if known!(a) => {
                    let (cases, default) = &switches[table as usize];
                    pc = switch_target(cases, *default, r!(a)) as usize;
                }
                Op::Repeat { to, id } if meter.work <= meter.work_limit => repeat!(to, id),
                Op::OwnRepeat { to, id } if meter.steps + 1 < meter.pause_at => {
                    meter.steps += 1;
                    repeat!(to, id);
                }

                Op::Literal { d, literal } => match heap.literals.objects[literal as usize] {
                    NULL => break,
                    object => r!(d) = object,
                },
                Op::New { d, class, size } if heap.has_room(size as usize + HEADER_CELLS) => {
                    r!(d) = heap.allocate(class, size as usize, 0);
                }
                Op::GetField { d, a, slot } => {
                    let Some(cell) = heap.cell(r!(a), slot.into()) else { break };
                    r!(d) = *cell;
                }
                Op::SetField { a, b, slot } => {
                    let Some(cell) = heap.cell(r!(a), slot.into()) else { break };
                    *cell = r!(b);
                }
                Op::GetStatic { d, slot } => r!(d) = heap.statics[slot as usize],
                Op::SetStatic { a, slot } => heap.statics[slot as usize] = r!(a),
                Op::Length { d, a } if r!(a) > UNKNOWN && !(HAS_TAGS && is_marked(r!(a))) => {
                    r!(d) = heap.header(r!(a)).len.into()
                }
                Op::GetItem { d, a, b } => {
                    let Some(cell) = heap.cell(r!(a), r!(b)) else { break };
                    r!(d) = *cell;
                }
                Op::SetItem { a, b, value } => {
                    let (item, value) = (heap.header(r!(a)).checked_item, r!(value));
                    if item != 0 && value != NULL && subtypes.get(heap.header(value).class, item) != CodeSpace::IS {
                        break;
                    }
                    let Some(cell) = heap.cell(r!(a), r!(b)) else { break };
                    *cell = value;
                }
                Op::InstanceOf { d, a, class } => match subtypes.get(heap.header(r!(a)).class, class) {
                    0 if r!(a) != NULL => break,
                    known => r!(d) = (known == CodeSpace::IS).into(),
                },
                Op::CheckCast { a, class } => {
                    let actual = heap.header(r!(a)).class;
                    if actual != class && r!(a) != NULL && subtypes.get(actual, class) != CodeSpace::IS {
                        break;
                    }
                }
                Op::CheckNull { a } if r!(a) != NULL => {}

                Op::Call { d, at, method } => call!(d, at, method),
                Op::CallVirtual { d, at, selector } => {
                    call!(d, at, overrides.get(heap.header(r!(at)).class, selector).wrapping_sub(1));
                }
                Op::Initialise { method, .. }
                    if entries.get(method as usize).is_some_and(|e| e.called_in == meter.epoch) => {}
                Op::Return { a } => {
                    let (value, Some(frame)) = (r!(a), frames.pop()) else { break };
                    meter.depth -= u32::from(frame.is_metered);
                    (pc, base) = (frame.return_pc as usize, frame.base as usize);
                    let Some(caller) = window(stack, base) else { break };
                    regs = caller;
                    r!(frame.result) = value;
                }
                _ => break,
            }
        }
        (self.pc, self.base) = (pc as u32, base as u32);
        ops[pc - 1]
    }
}
