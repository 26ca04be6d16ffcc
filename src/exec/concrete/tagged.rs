//! Runs on a class of inputs: the operations that the inner loop leaves because an operand is a tag.
//!
//! Arithmetic gives another tag, and a branch asks the splitter. Anything else gets the operand's very value first.

use std::cell::RefMut;

use super::heap::UNKNOWN;
use super::op::{Op, R};
use super::{Machine, Stop};
use crate::exec::rules::{self, Fault, slot};
use crate::exec::{Ending, any_order};
use crate::ir::{Binary, Primitive, Sort, Word};
use crate::split::{Shared, Splitter, Untold, is_marked, is_tag};

const WORK_OF_A_TAGGED_OPERATION: u64 = 8;

/// What a machine needs to run on classes.
pub(super) struct OnClasses {
    pub splitter: Shared,
    /// This run's texts with numbers in them, each with its array once it has been spelt out.
    pub spellings: Vec<(Vec<Word>, Option<Word>)>,
    /// Whether a loop has been shown a table in some order other than the JDK's.
    pub has_waived_an_order: bool,
}

impl From<Untold> for Stop {
    fn from(_: Untold) -> Stop {
        Stop::Ended(Ending::Unknown)
    }
}

impl Machine<'_> {
    pub(super) fn splitter(&self) -> Result<RefMut<'_, Splitter>, Untold> {
        self.on_classes.as_ref().map(|classes| classes.splitter.borrow_mut()).ok_or(Untold)
    }

    pub(super) fn run_tagged(&mut self, op: Op) -> Result<(), Stop> {
        self.meter.work += WORK_OF_A_TAGGED_OPERATION;
        let (r, int) = (|register| self.get(register), Sort::Int);
        let (op, sort, d, a, b) = match op {
            Op::AddInt { d, a, b } => (Binary::Add, int, d, r(a), r(b)),
            Op::SubInt { d, a, b } => (Binary::Sub, int, d, r(a), r(b)),
            Op::MulInt { d, a, b } => (Binary::Mul, int, d, r(a), r(b)),
            Op::AddIntK { d, a, k } => (Binary::Add, int, d, r(a), k.into()),
            Op::DivIntK { d, a, k } => (Binary::Div, int, d, r(a), k.into()),
            Op::RemIntK { d, a, k } => (Binary::Rem, int, d, r(a), k.into()),
            Op::Int { op, d, a, b } => (op, int, d, r(a), r(b)),
            Op::IntK { op, d, a, k } => (op, int, d, r(a), k.into()),
            Op::Binary { op, sort, d, a, b } => (op, sort, d, r(a), r(b)),
            _ => return self.branch_tagged(op),
        };
        let result = self.splitter()?.binary(op, sort, a, b)?;
        self.set(d, result);
        self.charge_splitter()
    }

    fn branch_tagged(&mut self, op: Op) -> Result<(), Stop> {
        let r = |register| self.get(register);
        let (op, a, b, to) = match op {
            Op::IfEq { a, b, to } => (Binary::Eq, r(a), r(b), to),
            Op::IfNe { a, b, to } => (Binary::Ne, r(a), r(b), to),
            Op::IfLt { a, b, to } => (Binary::Lt, r(a), r(b), to),
            Op::IfLe { a, b, to } => (Binary::Le, r(a), r(b), to),
            Op::IfEqK { a, k, to } => (Binary::Eq, r(a), k.into(), to),
            Op::IfNeK { a, k, to } => (Binary::Ne, r(a), k.into(), to),
            Op::IfLtK { a, k, to } => (Binary::Lt, r(a), k.into(), to),
            Op::IfLeK { a, k, to } => (Binary::Le, r(a), k.into(), to),
            Op::IfGtK { a, k, to } => (Binary::Lt, k.into(), r(a), to),
            Op::IfGeK { a, k, to } => (Binary::Le, k.into(), r(a), to),
            _ => return self.run_other_tagged(op),
        };
        if self.splitter()?.holds(op, a, b)? {
            self.pc = to;
        }
        self.charge_splitter()
    }

    fn run_other_tagged(&mut self, op: Op) -> Result<(), Stop> {
        let (d, value) = match op {
            Op::Const { d, k } => (d, self.splitter()?.constant(Sort::Long, k)),
            Op::Unary { op, sort, d, a } => (d, self.splitter()?.unary(op, sort, self.get(a))?),
            Op::Same { d, a, b } => (d, self.are_same_boxes(self.get(a), self.get(b))?.into()),
            Op::Switch { a, table } => return self.switch_tagged(self.get(a), table),
            Op::CheckDivisor { a } => {
                let is_zero = self.splitter()?.holds(Binary::Eq, self.get(a), 0)?;
                return if is_zero { Err(self.fault(Fault::Zero, 0, 0)) } else { Ok(()) };
            }
            Op::GetItem { a, b, .. } | Op::SetItem { a, b, .. } if is_tag(self.get(b)) && self.get(a) > UNKNOWN => {
                return self.settle_index(a, b);
            }
            Op::GetItem { a, .. }
            | Op::Length { a, .. }
            | Op::NewArray { a, .. }
            | Op::InstanceOf { a, .. }
            | Op::CheckCast { a, .. }
            | Op::SetItem { value: a, .. }
            | Op::CallVirtual { at: a, .. }
                if is_marked(self.get(a)) && !matches!(op, Op::SetItem { .. } if is_tag(self.get(a))) =>
            {
                self.pc -= 1;
                return self.make_plain(a);
            }
            _ => return self.run_slowly(op),
        };
        self.set(d, value);
        self.charge_splitter()
    }

    pub(super) fn charge_splitter(&mut self) -> Result<(), Stop> {
        let work = self.splitter()?.take_work();
        self.meter.work += work;
        self.check_work()
    }

    /// Puts a tag's value in its place, or the array for a text that was not spelt out.
    pub(super) fn make_plain(&mut self, register: R) -> Result<(), Stop> {
        let word = self.get(register);
        let plain = if is_tag(word) { self.splitter()?.value(word)? } else { self.spelt_out(word)? };
        self.set(register, plain);
        self.charge_splitter()
    }

    /// All the indices that are out of bounds make one class.
    fn settle_index(&mut self, array: R, index: R) -> Result<(), Stop> {
        self.make_plain(array)?;
        let (tag, length) = (self.get(index), self.heap.header(self.get(array)).len.into());
        if self.splitter()?.holds(Binary::Lt, tag, 0)? || self.splitter()?.holds(Binary::Le, length, tag)? {
            return Err(self.fault(Fault::Index, tag, length));
        }
        self.pc -= 1;
        self.make_plain(index)
    }

    /// The cases that share a target make one class.
    fn switch_tagged(&mut self, tag: Word, table: u32) -> Result<(), Stop> {
        let ((cases, default), mut splitter) = (&self.code.switches[table as usize], self.splitter()?);
        let mut targets: Vec<(u32, Word)> = Vec::new();
        for &(label, target) in cases.iter().filter(|case| case.1 != *default) {
            let matches = splitter.binary(Binary::Eq, Sort::Int, tag, label.into())?;
            match targets.iter_mut().find(|known| known.0 == target) {
                Some(known) => known.1 = splitter.binary(Binary::Or, Sort::Bool, known.1, matches)?,
                None => targets.push((target, matches)),
            }
        }
        let mut taken = *default;
        for (target, condition) in targets {
            if splitter.is_true(condition)? {
                taken = target;
                break;
            }
        }
        drop(splitter);
        self.pc = taken;
        self.charge_splitter()
    }

    /// Whether the solution is starting a loop that gives the same result in any order.
    pub(super) fn is_order_irrelevant(&mut self) -> bool {
        const WORK_TO_TELL: u64 = 400;
        self.meter.work += WORK_TO_TELL;
        let is_irrelevant = *self.known.has_plain_collections.get_or_insert_with(|| self.job.has_plain_collections())
            && self.own_site().is_some_and(|site| any_order::starts_such_a_loop(&site.translation.code, site.at));
        self.on_classes.iter_mut().for_each(|classes| classes.has_waived_an_order |= is_irrelevant);
        is_irrelevant
    }

    /// For two objects of a class whose equal values may be shared.
    fn are_same_boxes(&mut self, left: Word, right: Word) -> Result<bool, Untold> {
        let [values, shared] =
            [slot::VALUE, slot::SHARED].map(|slot| [left, right].map(|it| self.heap.field(it, slot)));
        let mut splitter = self.splitter()?;
        Ok(!shared.contains(&0)
            && splitter.holds(Binary::Eq, values[0], values[1])?
            && splitter.is_true(shared[0])?
            && splitter.is_true(shared[1])?)
    }

    /// Whether `valueOf` shares the box of this value.
    pub(super) fn is_cached(&self, primitive: Primitive, word: Word) -> Result<Word, Untold> {
        let sort = primitive.sort();
        if !sort.is_integer() || !is_tag(word) || self.on_classes.is_none() {
            return Ok((sort == Sort::Bool || sort.is_integer() && rules::CACHED.contains(&word)).into());
        }
        let mut splitter = self.splitter()?;
        let above = splitter.binary(Binary::Le, sort, *rules::CACHED.start(), word)?;
        let below = splitter.binary(Binary::Le, sort, word, *rules::CACHED.end())?;
        splitter.binary(Binary::And, Sort::Bool, above, below)
    }
}
