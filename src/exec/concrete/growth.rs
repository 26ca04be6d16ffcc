//! Keeps a run's memory within bounds, and tells a heap that grows without end from one that is only large.

use super::heap::HEADER_CELLS;
use super::{Machine, Stop};
use crate::exec::Ending;
use crate::exec::rules::{Fault, MAX_CELLS};

/// An array this long overflows a JVM's usual heap whatever its type. A shorter one past our limit might not.
const CERTAINLY_TOO_LONG: usize = 1 << 30;
/// A heap that grew by half on this many different steps is taken to go on growing.
const SPURTS_OF_A_RUNAWAY: u32 = 3;

/// What the collections of one run have found alive.
#[derive(Default)]
pub(super) struct Growth {
    spurts: u32,
    /// At the last spurt.
    cells: usize,
    step: u64,
}

impl Machine<'_> {
    /// Collects if need be. Only references in registers, static fields and `roots` survive.
    pub(super) fn make_room(&mut self, cells: usize) -> Result<(), Stop> {
        self.meter.work += cells.min(MAX_CELLS) as u64 / 3;
        self.check_work()?;
        if cells >= CERTAINLY_TOO_LONG {
            return Err(self.fault(Fault::Memory, 0, 0));
        }
        if self.heap.has_room(cells + HEADER_CELLS) {
            return Ok(());
        }
        let top = self.stack.len().min(self.base as usize + self.code.widest_frame);
        self.heap.collect(&self.program, &self.stack[..top]);
        self.heap.collect_at = self.heap.collect_at.min(MAX_CELLS + MAX_CELLS / 4);
        self.meter.work += self.heap.used as u64;
        self.watch = None;
        let (growth, step) = (&mut self.meter.growth, self.meter.steps);
        if step != growth.step && self.heap.used > growth.cells + growth.cells / 2 + MAX_CELLS / 128 {
            *growth = Growth { spurts: growth.spurts + 1, cells: self.heap.used, step };
        }
        if self.heap.used + cells <= MAX_CELLS {
            Ok(())
        } else if growth.spurts >= SPURTS_OF_A_RUNAWAY {
            Err(self.fault(Fault::Memory, 0, 0))
        } else {
            Err(Stop::Ended(Ending::Unknown))
        }
    }
}
