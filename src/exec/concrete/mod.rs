//! Runs a program on one input at a time: the floor under every count, and the replay of every witness.
//!
//! IR is translated to a compact code on first call, and again with library calls inlined once a program proves hot.

mod code;
mod endless;
mod growth;
mod haste;
mod heap;
mod inner;
mod intrinsics;
mod slow;
mod stacks;
mod text;
mod trace;
mod translate;
mod values;

pub use trace::{Detail, Trace};

use std::rc::Rc;

use super::rules::{ListLayout, slot};
use super::{Ending, Job, Outcome};
use crate::budget::Work;
use crate::exercise::Value;
use crate::ir::{Gap, Span, Word};
use crate::link::{ClassId, Program};
use code::CodeSpace;
use endless::Watch;
use growth::Growth;
use haste::Haste;
use heap::Heap;
use stacks::WINDOW;
use trace::Reversal;

/// The work after which code is translated again, with what the runs have shown.
const FIRST_WARM_UP: Work = 200_000;

/// Runs one job on any number of inputs. Each starts from fresh static fields.
pub struct Machine<'a> {
    job: Job<'a>,
    program: Program,
    code: CodeSpace,
    heap: Heap,
    stack: Vec<Word>,
    frames: Vec<Frame>,
    /// The next operation, and where its frame's registers start.
    pc: u32,
    base: u32,
    meter: Meter,
    watch: Option<Watch>,
    /// The step at which a run is first watched.
    first_watch: u64,
    haste: Haste,
    trace: Option<Trace>,
    reversal: Option<Reversal>,
    output: Vec<u16>,
    stdin: Vec<u16>,
    /// The latest exception, and the own code that it first passed through.
    thrown: Option<(Word, Span)>,
    /// The exception that ended the last run that threw.
    escaped: Word,
    /// Where this run last made text that differs between JVMs, which may be noticed only in its result.
    unknown_text_at: Option<Span>,
    known: Known,
    work: Work,
    next_warm_up: Work,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Frame {
    return_pc: u32,
    base: u32,
    result: u16,
    is_metered: bool,
}

/// What the current input has used.
#[derive(Default)]
struct Meter {
    steps: u64,
    /// The step at which the inner loop next stops to look at the limits.
    pause_at: u64,
    depth: u32,
    work: Work,
    work_limit: Work,
    /// A class's initialiser is called once in each epoch. A run starts one, and so does an exception, since it may
    /// have left an initialiser, which must then fail again.
    epoch: u64,
    growth: Growth,
}

/// Classes and methods that the machine itself uses, each looked up once.
#[derive(Default)]
struct Known {
    start: Option<Rc<values::Start>>,
    string: Option<(ClassId, ClassId)>,
    list: Option<ListLayout>,
    faults: [Option<ClassId>; 8],
}

/// Why a call did not return.
enum Stop {
    Threw(Word),
    Ended(Ending),
    Gap(Gap),
}

impl From<Gap> for Stop {
    fn from(gap: Gap) -> Stop {
        Stop::Gap(gap)
    }
}

impl Drop for Machine<'_> {
    fn drop(&mut self) {
        stacks::give_back(std::mem::take(&mut self.stack), self.code.widest_frame);
    }
}

impl<'a> Machine<'a> {
    pub fn new(job: Job<'a>) -> Machine<'a> {
        Machine::tracing(job, None)
    }

    /// A machine whose runs each leave a [`Trace`], if `detail` is given.
    pub fn tracing(job: Job<'a>, detail: Option<Detail>) -> Machine<'a> {
        let mut program = job.program();
        let heap = Heap::new(&mut program);
        Machine {
            code: CodeSpace::new(detail, job.reads_output),
            haste: Haste::new(&job),
            job,
            program,
            heap,
            stack: stacks::take(),
            frames: Vec::new(),
            pc: 0,
            base: 0,
            meter: Meter::default(),
            watch: None,
            first_watch: endless::FIRST_WATCH,
            trace: detail.map(|_| Trace::default()),
            reversal: None,
            output: Vec::new(),
            stdin: Vec::new(),
            thrown: None,
            escaped: heap::NULL,
            unknown_text_at: None,
            known: Known::default(),
            work: 0,
            next_warm_up: FIRST_WARM_UP,
        }
    }

    /// The work of all runs so far.
    pub fn work(&self) -> Work {
        self.work
    }

    /// What the last run went through.
    pub fn take_trace(&mut self) -> Trace {
        self.trace.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// The message that the last run's exception was made with. That run must have thrown.
    pub fn message(&mut self) -> Option<String> {
        let message = Some(self.heap.field(self.escaped, slot::MESSAGE)).filter(|&message| message != heap::NULL)?;
        self.units_of(message).ok().map(|units| String::from_utf16_lossy(&units))
    }

    pub fn run(&mut self, inputs: &[Value]) -> Outcome {
        let mut arguments = Vec::new();
        let ending = match self.reset().and_then(|()| self.call_entry(inputs, &mut arguments)) {
            Ok(result) => Ending::Returned(result),
            Err(stop) => self.ending(stop),
        };
        self.work += self.meter.work;
        let output = if matches!(ending, Ending::Returned(_)) { self.output.clone() } else { Vec::new() };
        Outcome { ending, arguments, output, steps: self.meter.steps }
    }

    fn reset(&mut self) -> Result<(), Stop> {
        if self.work > self.next_warm_up {
            self.next_warm_up = self.work.saturating_mul(30);
            self.code.start_inlining();
        }
        const WORK_TO_START: Work = 60;
        let work_limit = self.job.max_steps.saturating_mul(2000).saturating_add(50_000_000);
        let pause_at = self.first_watch.min(self.job.max_steps + 1);
        self.meter =
            Meter { pause_at, work: WORK_TO_START, work_limit, epoch: self.meter.epoch + 1, ..Meter::default() };
        self.frames.clear();
        self.output.clear();
        (self.watch, self.thrown, self.unknown_text_at, self.pc) = (None, None, None, 0);
        self.take_trace();
        self.reset_heap()
    }

    fn ending(&mut self, stop: Stop) -> Ending {
        match stop {
            Stop::Ended(Ending::Exited) if self.job.stdin.is_some() => Ending::Returned(None),
            Stop::Ended(ending) => ending,
            Stop::Gap(gap) => Ending::Unsupported { gap, at: self.own_span().or(self.unknown_text_at) },
            Stop::Threw(exception) => {
                let at = self.thrown.filter(|thrown| thrown.0 == exception).map(|thrown| thrown.1);
                self.escaped = exception;
                match self.program.simple_name(self.heap.class(exception)) {
                    Ok(class) => Ending::Threw { class, at },
                    Err(gap) => Ending::Unsupported { gap, at },
                }
            }
        }
    }

    /// Where the innermost frame of the solution's own code stands.
    fn own_span(&self) -> Option<Span> {
        let positions = std::iter::once(self.pc).chain(self.frames.iter().rev().map(|frame| frame.return_pc));
        positions.filter_map(|next| self.code.site_before(next)).find_map(|site| site.own_span())
    }
}
