//! Records what one run went through in the solution's own code.

use std::collections::BTreeSet;

use super::Machine;
use super::heap::UNKNOWN;
use crate::exec::rules::{STRING, slot};
use crate::exec::{Event, PathId};
use crate::ir::{Binary, Instr, Operand, Sort, Span, Type, Unary, Word, switch_target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Only `path` is filled in.
    Path,
    /// Also `places`.
    Places,
    /// All but `places`.
    Coverage,
    /// Nothing. It is for [`Machine::step_through`].
    Steps,
}

impl Detail {
    pub(super) fn observes(self, instr: &Instr) -> bool {
        self != Detail::Path
            || matches!(instr, Instr::Branch { is_decision: true, .. } | Instr::Switch { is_decision: true, .. })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub path: PathId,
    /// Of each instruction.
    pub places: BTreeSet<Span>,
    /// By file and line.
    pub lines: BTreeSet<(u32, u32)>,
    /// Each condition, with the values that it had.
    pub branches: BTreeSet<(Span, bool)>,
    pub events: BTreeSet<(Span, Event)>,
}

impl Machine<'_> {
    /// Looks at the instruction that is about to run.
    pub(super) fn observe(&mut self) {
        if self.code.detail == Some(Detail::Steps) {
            return self.record_step();
        }
        let (Some(mut trace), Some(site)) = (self.trace.take(), self.code.site_before(self.pc)) else { return };
        let (body, at) = (&site.translation.code.body, site.at);
        let (instr, span) = (&body.code[at as usize], body.spans[at as usize]);
        let wants_coverage = self.code.detail == Some(Detail::Coverage);
        match *instr {
            Instr::Branch { condition, when, target, is_decision: true } => {
                let value = self.operand(condition) != 0;
                trace.path = trace.path.then(span, at, if value == when { target } else { PathId::FELL_THROUGH });
                if wants_coverage {
                    trace.branches.insert((span, value));
                }
                if let Some(positions) = site.translation.positions.get().filter(|_| self.rigging.reverses(span)) {
                    self.pc = positions[if value == when { at + 1 } else { target } as usize];
                }
            }
            Instr::Switch { value, ref cases, default, is_decision: true } => {
                trace.path = trace.path.then(span, at, switch_target(cases, default, self.operand(value)));
            }
            _ => trace.events.extend(self.event(instr).map(|event| (span, event))),
        }
        if wants_coverage {
            trace.lines.insert((span.file, span.line));
        }
        if self.code.detail == Some(Detail::Places) {
            trace.places.insert(span);
        }
        self.trace = Some(trace);
    }

    pub(super) fn operand(&self, operand: Operand) -> Word {
        match operand {
            Operand::Reg(register) => self.get(register.0),
            Operand::Const(_, word) => word,
            Operand::Null => 0,
        }
    }

    fn event(&self, instr: &Instr) -> Option<Event> {
        match *instr {
            Instr::Binary { op, sort, left, right, .. } if sort.is_integer() => {
                let (a, b) = (self.operand(left), self.operand(right));
                let exact = match op {
                    Binary::Add => i128::from(a) + i128::from(b),
                    Binary::Sub => i128::from(a) - i128::from(b),
                    Binary::Mul => i128::from(a) * i128::from(b),
                    Binary::Div if b != 0 && a.wrapping_rem(b) != 0 => return Some(Event::TruncatingDivision),
                    _ => return None,
                };
                (exact != i128::from(op.apply(sort, a, b))).then_some(Event::Overflow)
            }
            Instr::Unary { op, sort, src, .. } if sort.is_integer() => {
                let a = self.operand(src);
                let exact = match op {
                    Unary::Neg => -i128::from(a),
                    Unary::ToByte | Unary::ToShort | Unary::ToChar | Unary::Convert(Sort::Int) => a.into(),
                    _ => return None,
                };
                (exact != i128::from(op.apply(sort, a))).then_some(Event::Overflow)
            }
            Instr::Same { left, right, .. } => {
                self.are_equal_but_not_same(self.operand(left), self.operand(right)).then_some(Event::EqualButNotSame)
            }
            _ => None,
        }
    }

    fn are_equal_but_not_same(&self, left: Word, right: Word) -> bool {
        let heap = &self.heap;
        if left <= UNKNOWN || heap.class(left) != heap.class(right) || heap.is_same(&self.program, left, right) {
            return false;
        }
        let layout = self.program.layout(heap.class(left));
        let (left, right) = (heap.field(left, slot::VALUE), heap.field(right, slot::VALUE));
        match &layout.ty {
            Type::Class(name) if &**name == STRING => {
                left.min(right) > UNKNOWN && heap.items(left) == heap.items(right)
            }
            _ => layout.boxes.is_some() && left == right,
        }
    }
}
