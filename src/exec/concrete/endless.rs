//! Counts steps, and spots a loop that has come back to a state that it was in.
//!
//! Comparing at every step would slow every loop, so the machine takes a snapshot at ever rarer steps and watches for
//! a short while after each. A cycle is found within a small multiple of its start and length.

use super::{Frame, Machine, Stop};
use crate::exec::Ending;
use crate::ir::{Instr, Span, Word};
use crate::link::Dataflow;

pub(super) const FIRST_WATCH: u64 = 256;
/// A loop that never ends on one input seldom ends on the next, so from then on it is watched sooner.
const EARLY_WATCH: u64 = 16;
/// A watch lasts for this fraction of the steps before it, and the next starts at this multiple of them.
const WATCH_FRACTION: u64 = 16;
const WATCH_SPACING: u64 = 4;

pub(super) struct Watch {
    pc: u32,
    until: u64,
    /// The registers that steer the loop, by their place in the stack.
    steering: Vec<(usize, Word)>,
    frames: Vec<Frame>,
    callers: Vec<Word>,
    cells: Vec<Word>,
    statics: Vec<Word>,
}

impl Watch {
    /// Whether the watched frame is gone, if there are this many. Another call in its place would look the same.
    pub fn has_returned(&self, depth: usize) -> bool {
        depth < self.frames.len()
    }

    /// Whether the loop that ends at `pc`, this many frames deep, lies around the watched one.
    fn is_left_for(&self, depth: usize, pc: u32) -> bool {
        depth < self.frames.len() || depth == self.frames.len() && pc > self.pc
    }
}

impl Machine<'_> {
    pub(super) fn take_step(&mut self, otherwise: Option<Span>) -> Result<(), Stop> {
        self.meter.steps += 1;
        if self.meter.steps > self.job.max_steps {
            return Err(Stop::Ended(Ending::TooSlow { at: self.own_span().or(otherwise).unwrap_or_default() }));
        }
        // A watch starts at a loop, so a program that only recurses must not wait for one.
        if self.meter.steps > self.meter.pause_at + self.meter.pause_at / WATCH_FRACTION * 2 {
            self.rest();
        }
        Ok(())
    }

    /// Jumps back to the head of an own loop, at a step where the inner loop pauses.
    pub(super) fn repeat(&mut self, head: u32) -> Result<(), Stop> {
        let steps = self.meter.steps;
        let (depth, pc) = (self.frames.len(), self.pc);
        if self.watch.as_ref().is_none_or(|watch| watch.is_left_for(depth, pc)) && self.diverges() {
            return Err(Stop::Ended(Ending::Diverges));
        }
        match &self.watch {
            Some(watch) if watch.pc == pc && self.matches(watch) => {
                self.first_watch = EARLY_WATCH;
                return Err(Stop::Ended(Ending::NeverEnds { at: self.own_span().unwrap_or_default() }));
            }
            Some(watch) if steps >= watch.until => self.rest(),
            Some(watch) if watch.is_left_for(depth, pc) => self.start_watch(watch.until),
            Some(_) => {}
            None => self.start_watch(steps + steps.div_ceil(WATCH_FRACTION) + 1),
        }
        self.take_step(None)?;
        self.meter.work += u64::from(pc - head);
        self.pc = head;
        Ok(())
    }

    fn rest(&mut self) {
        self.watch = None;
        self.meter.pause_at = self.meter.steps.saturating_mul(WATCH_SPACING).min(self.job.max_steps + 1);
    }

    fn start_watch(&mut self, until: u64) {
        let base = self.base as usize;
        let size = (self.heap.cells.len() + base) as u64;
        // A snapshot must not cost more than the run has so far.
        let site = self.code.site_before(self.pc).filter(|_| size / 4 <= self.meter.work);
        let Some((code, at)) = site.map(|site| site.instruction()) else { return self.rest() };
        let Instr::Repeat { head } = code.body.code[at as usize] else { return self.rest() };
        let registers =
            self.code.steering.entry((code.id, at)).or_insert_with(|| Dataflow::steering(&code.body, head, at));
        let places = registers.iter().map(|register| base + usize::from(register.0));
        self.meter.work += 100 + size / 2;
        self.watch = Some(Watch {
            pc: self.pc,
            until,
            steering: places.map(|place| (place, self.stack[place])).collect(),
            frames: self.frames.clone(),
            callers: self.stack[..base].to_vec(),
            cells: self.heap.cells.clone(),
            statics: self.heap.statics.clone(),
        });
    }

    /// Objects made since the snapshot do not matter: if all else is as it was, nothing refers to them.
    fn matches(&self, watch: &Watch) -> bool {
        watch.steering.iter().all(|&(place, value)| self.stack[place] == value)
            && self.frames == watch.frames
            && self.heap.statics == watch.statics
            && self.stack.starts_with(&watch.callers)
            && self.heap.cells.starts_with(&watch.cells)
    }
}
