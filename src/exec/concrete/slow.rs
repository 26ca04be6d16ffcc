//! What the inner loop leaves: linking, limits, allocation, and exceptions.

use super::code::{CodeSpace, Site, grown};
use super::heap::{NULL, UNKNOWN};
use super::op::{Op, R};
use super::{Frame, Machine, Stop, WINDOW, translate};
use crate::exec::rules::{self, Fault, slot};
use crate::exec::{Ending, PathId};
use crate::ir::{Type, Word};
use crate::link::{ClassId, MethodId, Routine, SelectorId};

const WORK_OF_A_SLOW_OPERATION: u64 = 12;

impl Machine<'_> {
    /// Calls a method from outside any frame.
    pub(super) fn call(&mut self, method: MethodId, arguments: &[Word]) -> Result<Word, Stop> {
        self.call_above(0, method, arguments)
    }

    /// Leaves the stack below `base` as it is. There must be no frames.
    pub(super) fn call_above(&mut self, base: u32, method: MethodId, arguments: &[Word]) -> Result<Word, Stop> {
        (self.pc, self.base) = (0, base);
        self.stack[base as usize + 1..][..arguments.len()].copy_from_slice(arguments);
        let mut step = self.enter(0, 1, method);
        loop {
            match step {
                Ok(()) => {}
                Err(Stop::Threw(exception)) => self.unwind(exception)?,
                Err(stop) => return Err(stop),
            }
            let has_tags = self.on_classes.is_some();
            step = match if has_tags { self.run_quickly::<true>() } else { self.run_quickly::<false>() } {
                Op::Halt => return Ok(self.stack[base as usize]),
                op if has_tags => self.run_tagged(op),
                op => self.run_slowly(op),
            };
        }
    }

    pub(super) fn get(&self, register: R) -> Word {
        self.stack[self.base as usize + register as usize]
    }

    pub(super) fn set(&mut self, register: R, value: Word) {
        self.stack[self.base as usize + register as usize] = value;
    }

    pub(super) fn check_work(&self) -> Result<(), Stop> {
        if self.meter.work > self.meter.work_limit { Err(Stop::Ended(Ending::Unknown)) } else { Ok(()) }
    }

    pub(super) fn run_slowly(&mut self, op: Op) -> Result<(), Stop> {
        self.meter.work += WORK_OF_A_SLOW_OPERATION;
        let (d, value) = match op {
            Op::Literal { d, literal } => (d, self.make_literal(literal)?),
            Op::Concat { d, pieces } => (d, self.concatenate(pieces)?),
            Op::UnreadText { d } => (d, self.make_room(1).and_then(|()| self.string_of(UNKNOWN))?),
            Op::NewArray { d, a, class } => (d, self.new_array(ClassId(class), self.get(a))?),
            Op::New { d, class, size } => {
                (d, self.make_room(size as usize).map(|()| self.heap.allocate(class, size as usize, 0))?)
            }
            Op::InstanceOf { d, a, class } => (d, self.is_instance(self.get(a), class)?.into()),
            Op::Intrinsic { d, at, which } => (d, self.check_work().and_then(|()| self.intrinsic(which, at))?),
            _ => return self.run_effect(op),
        };
        self.set(d, value);
        Ok(())
    }

    fn run_effect(&mut self, op: Op) -> Result<(), Stop> {
        match op {
            Op::Unlinked => self.link(),
            Op::Observe => {
                self.observe();
                Ok(())
            }
            Op::OwnRepeat { to, .. } => self.repeat(to),
            Op::Call { d, at, method } => self.enter(d, at, MethodId(method)),
            Op::CallVirtual { d, at, selector } => self.call_virtual(d, at, SelectorId(selector)),
            Op::Initialise { at, method } => {
                grown(&mut self.code.entries, method).called_in = self.meter.epoch;
                self.enter(at, at, MethodId(method))
            }
            Op::SetItem { a, b, value } => self.store_item(self.get(a), self.get(b), self.get(value)),
            Op::CheckCast { a, class } if self.is_instance(self.get(a), class)? => Ok(()),
            Op::CheckCast { .. } => Err(self.fault(Fault::Cast, 0, 0)),
            Op::CheckDivisor { .. } => Err(self.fault(Fault::Zero, 0, 0)),
            Op::Throw { a } if self.get(a) != NULL => Err(Stop::Threw(self.get(a))),
            Op::GetItem { a, b, .. } => Err(self.bad_access(self.get(a), self.get(b))),
            Op::GetField { a, .. } | Op::SetField { a, .. } | Op::Length { a, .. } => {
                Err(self.bad_access(self.get(a), 0))
            }
            Op::CheckNull { .. } | Op::Throw { .. } => Err(self.fault(Fault::Null, 0, 0)),
            _ => Err(Stop::Ended(Ending::Unknown)),
        }
    }

    fn link(&mut self) -> Result<(), Stop> {
        let position = self.pc - 1;
        let site = self.code.site_before(self.pc).map(|site| site.instruction());
        let (Some((code, at)), Some(&template)) = (site, self.code.unlinked.get(&position)) else { return Ok(()) };
        let target = self.program.target(&code, at)?;
        let op = translate::linked(template, target, &self.program, self.code.is_on_classes);
        if let Op::CallVirtual { at: receiver, selector, .. } = op
            && self.get(receiver) > UNKNOWN
        {
            let class = self.heap.class(self.get(receiver));
            self.code.receivers.insert((code.id, at), (class, self.program.dispatch(class, SelectorId(selector))?));
        }
        self.code.ops[position as usize] = op;
        self.heap.statics.resize(self.program.static_count(), 0);
        self.pc = position;
        Ok(())
    }

    fn call_virtual(&mut self, d: R, at: R, selector: SelectorId) -> Result<(), Stop> {
        if self.get(at) <= UNKNOWN {
            return Err(self.bad_access(self.get(at), 0));
        }
        let class = self.heap.class(self.get(at));
        let method = self.program.dispatch(class, selector)?;
        self.code.overrides.set(class.0, selector.0, method.0 + 1);
        self.enter(d, at, method)
    }

    fn enter(&mut self, d: R, at: R, method: MethodId) -> Result<(), Stop> {
        let code = match self.program.routine(method).clone() {
            Routine::Code(code) => code,
            Routine::Intrinsic(which) => return self.intrinsic(which, at).map(|value| self.set(d, value)),
        };
        if grown(&mut self.code.entries, method.0).pc == 0 {
            translate::method(&mut self.code, &self.program, &mut self.heap.literals, &code)?;
            self.heap.statics.resize(self.program.static_count(), 0);
        }
        let entry = self.code.entries[method.0 as usize];
        if entry.is_metered {
            self.watch.take_if(|watch| watch.has_returned(self.frames.len()));
            self.take_step(code.body.spans.first().copied())?;
        }
        if entry.is_metered && self.meter.depth >= self.job.max_depth || self.frames.len() >= self.job.max_frames() {
            return Err(self.overflow_stack());
        }
        self.check_work()?;
        self.meter.depth += u32::from(entry.is_metered);
        self.meter.work += u64::from(entry.cost);
        self.frames.push(Frame { return_pc: self.pc, base: self.base, result: d, is_metered: entry.is_metered });
        (self.pc, self.base) = (entry.pc, self.base + u32::from(at));
        if self.stack.len() < self.base as usize + WINDOW {
            self.stack.resize(2 * self.base as usize + WINDOW, 0);
        }
        Ok(())
    }

    /// Blames a call in the middle of the stack, since the last one need not be the one that runs away.
    fn overflow_stack(&mut self) -> Stop {
        let mut calls =
            self.frames[self.frames.len() / 2..].iter().filter_map(|frame| self.code.site_before(frame.return_pc));
        let (runaway, stop) = (calls.find_map(Site::own_span), self.fault(Fault::Stack, 0, 0));
        if let Stop::Threw(error) = stop {
            self.thrown = runaway.map(|at| (error, at));
        }
        stop
    }

    /// Moves to the handler of `exception`, or out of every frame.
    fn unwind(&mut self, exception: Word) -> Result<(), Stop> {
        if self.on_classes.as_ref().is_some_and(|classes| classes.has_waived_an_order) {
            // In the JDK's order, another item might have thrown first.
            return Err(Stop::Ended(Ending::Unknown));
        }
        let class = self.heap.class(exception);
        self.meter.epoch += 1;
        loop {
            let is_placed = self.trace.is_none() && self.thrown.is_some_and(|thrown| thrown.0 == exception);
            if is_placed && !self.code.has_handlers {
                self.frames.clear();
                (self.meter.depth, self.pc, self.base) = (0, 0, 0);
                return Err(Stop::Threw(exception));
            }
            let site = self.code.site_before(self.pc);
            if let Some(site) = site.filter(|site| !is_placed || !site.translation.code.body.handlers.is_empty()) {
                let (translation, at) = (&site.translation, site.at);
                let handler = self.program.handler(&translation.code.body, at, class)?;
                if let Some(span) = site.own_span() {
                    self.thrown = self.thrown.filter(|thrown| thrown.0 == exception).or(Some((exception, span)));
                    if let Some(trace) = &mut self.trace {
                        trace.path =
                            trace.path.then(span, at, handler.map_or(PathId::ESCAPED, |handler| handler.target));
                    }
                }
                if let (Some(handler), Some(positions)) = (handler, translation.positions.get()) {
                    self.pc = positions[handler.target as usize];
                    self.set(handler.exception.0, exception);
                    return Ok(());
                }
            }
            let frame = self.frames.pop().ok_or(Stop::Threw(exception))?;
            self.meter.depth -= u32::from(frame.is_metered);
            self.meter.work += WORK_OF_A_SLOW_OPERATION;
            (self.pc, self.base) = (frame.return_pc, frame.base);
        }
    }

    pub(super) fn fault(&mut self, fault: Fault, index: Word, length: Word) -> Stop {
        let class = match self.known.faults[fault as usize].map_or_else(|| self.program.load(fault.class()), Ok) {
            Ok(class) => *self.known.faults[fault as usize].insert(class),
            Err(gap) => return gap.into(),
        };
        let exception = self.new_object(class);
        let fields = self.heap.items_mut(exception);
        for (slot, value) in [(slot::RAISED_BY_HOST, 1), (slot::INDEX, index), (slot::LENGTH, length)] {
            fields[slot as usize] = value;
        }
        Stop::Threw(exception)
    }

    /// Why `object` has no cell at `index`.
    pub(super) fn bad_access(&mut self, object: Word, index: Word) -> Stop {
        match object {
            NULL => self.fault(Fault::Null, 0, 0),
            UNKNOWN => rules::unknown_text().into(),
            _ => self.fault(Fault::Index, index, self.heap.header(object).len.into()),
        }
    }

    fn store_item(&mut self, array: Word, index: Word, value: Word) -> Result<(), Stop> {
        if self.heap.cell(array, index).is_none() {
            return Err(self.bad_access(array, index));
        }
        if !self.is_instance(value, self.heap.header(array).checked_item)? {
            return Err(self.fault(Fault::Store, 0, 0));
        }
        self.heap.items_mut(array)[index as usize] = value;
        Ok(())
    }

    fn is_instance(&mut self, object: Word, of: u32) -> Result<bool, Stop> {
        if object == UNKNOWN {
            return Err(rules::unknown_text().into());
        }
        let class = self.heap.class(object);
        let answer = self.program.is_subtype(class, ClassId(of))?;
        self.code.subtypes.set(class.0, of, if answer { CodeSpace::IS } else { CodeSpace::IS_NOT });
        Ok(answer)
    }

    pub(super) fn new_object(&mut self, class: ClassId) -> Word {
        self.heap.allocate(class.0, self.program.layout(class).references.len(), 0)
    }

    pub(super) fn new_array(&mut self, class: ClassId, length: Word) -> Result<Word, Stop> {
        let Ok(size) = usize::try_from(length) else { return Err(self.fault(Fault::NegativeSize, length, 0)) };
        self.make_room(size)?;
        Ok(self.heap.allocate(class.0, size, self.checked_item(class)))
    }

    pub(super) fn checked_item(&self, array: ClassId) -> u32 {
        let item = self.program.layout(array).item;
        item.filter(|&item| !matches!(self.program.layout(item).ty, Type::Primitive(_))).map_or(0, |item| item.0)
    }
}
