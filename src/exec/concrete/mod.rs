//! Runs a program on one input at a time: the last resort of every count, and the replay of every witness.
//!
//! IR is translated to a compact code on first call, and again with library calls inlined once a program proves hot.

mod code;
mod cutoff;
mod endless;
mod growth;
mod heap;
mod inner;
mod intrinsics;
mod native;
mod op;
mod rigging;
mod show;
mod slow;
mod stacks;
mod state;
mod stepper;
mod tagged;
mod tagged_text;
mod text;
mod trace;
mod translate;
mod values;
mod world;

pub use stepper::Step;
pub use trace::{Detail, Trace};

use std::rc::Rc;

use super::rules::ListLayout;
use super::{Ending, Job, Outcome};
use crate::budget::Work;
use crate::exercise::Value;
use crate::ir::{Gap, Span, Word};
use crate::link::{ClassId, Program};
use crate::split::Shared;
use code::CodeSpace;
use cutoff::Cutoff;
use endless::Watch;
use growth::Growth;
use heap::Heap;
use rigging::Rigging;
use stacks::WINDOW;
use stepper::Stepper;
use tagged::OnClasses;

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
    cutoff: Cutoff,
    trace: Option<Trace>,
    rigging: Rigging,
    stepper: Option<Box<Stepper>>,
    output: Vec<u16>,
    stdin: Vec<u16>,
    surroundings: world::Surroundings,
    /// The latest exception, and the own code that it first passed through.
    thrown: Option<(Word, Span)>,
    /// The exception that ended the last run that threw.
    escaped: Word,
    /// Where this run last made text that differs between JVMs, which may be noticed only in its result.
    unknown_text_at: Option<Span>,
    known: Known,
    on_classes: Option<OnClasses>,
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
    readings: rustc_hash::FxHashMap<ClassId, super::rules::Reading>,
    faults: [Option<ClassId>; 8],
    has_plain_collections: Option<bool>,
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
            code: CodeSpace::new(detail, job.skips_prints()),
            cutoff: Cutoff::new(&job),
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
            rigging: Rigging::default(),
            stepper: None,
            output: Vec::new(),
            stdin: Vec::new(),
            surroundings: Default::default(),
            thrown: None,
            escaped: heap::NULL,
            unknown_text_at: None,
            known: Known::default(),
            on_classes: None,
            work: 0,
            next_warm_up: FIRST_WARM_UP,
        }
    }

    /// A machine for `run_on_class`, and for nothing else.
    pub fn on_classes(job: Job<'a>) -> Machine<'a> {
        let mut machine = Machine::new(job);
        machine.code.is_on_classes = true;
        machine
    }

    /// Runs on the splitter's current class, and splits it until all its members go the same way. The inputs and the
    /// outcome may have tags and stand-ins.
    pub fn run_on_class(&mut self, inputs: &[Value], splitter: &Shared) -> Outcome {
        self.on_classes =
            Some(OnClasses { splitter: splitter.clone(), spellings: Vec::new(), has_waived_an_order: false });
        self.run(inputs)
    }

    pub fn code(&self) -> &'a crate::exercise::Solution {
        self.job.code
    }

    /// The work of all runs so far.
    pub fn work(&self) -> Work {
        self.work
    }

    /// What the last run went through.
    pub fn take_trace(&mut self) -> Trace {
        self.trace.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// What the last run printed, however it ended.
    pub fn output(&self) -> &[u16] {
        &self.output
    }

    /// The message of the last run's exception, if it has one that every JVM agrees on. That run must have thrown.
    pub fn message(&mut self) -> Option<String> {
        let exception = self.escaped;
        let getter = self.program.method(super::rules::RESULTS, "message(java.lang.Throwable)").ok()?;
        self.frames.clear();
        let message = self.call(getter, &[exception]).ok().filter(|&message| message != heap::NULL)?;
        self.units_of(message).ok().map(|units| String::from_utf16_lossy(&units))
    }

    pub fn run(&mut self, inputs: &[Value]) -> Outcome {
        let mut arguments = Vec::new();
        let ending = match self.reset().and_then(|()| self.call_entry(inputs, &mut arguments)) {
            Ok(result) => Ending::Returned(result),
            Err(stop) => self.ending(stop),
        };
        let (ending, files) = match self.read_files() {
            Ok(files) => (ending, files),
            Err(_) if ending.is_stuck() || ending == Ending::Diverges => (ending, Vec::new()),
            Err(stop) => (self.ending(stop), Vec::new()),
        };
        self.work += self.meter.work;
        let output =
            if matches!(ending, Ending::Returned(_) | Ending::Threw { .. }) { self.output.clone() } else { Vec::new() };
        Outcome { ending, arguments, output, reads: self.surroundings.reads.clone(), files, steps: self.meter.steps }
    }

    fn reset(&mut self) -> Result<(), Stop> {
        if self.work > self.next_warm_up {
            self.next_warm_up = self.work.saturating_mul(30);
            self.code.start_inlining();
        }
        const WORK_TO_START: Work = 60;
        let work_limit = self.job.max_work;
        let pause_at = self.first_watch.min(self.job.max_steps + 1);
        self.meter =
            Meter { pause_at, work: WORK_TO_START, work_limit, epoch: self.meter.epoch + 1, ..Meter::default() };
        self.frames.clear();
        self.output.clear();
        self.surroundings.clear();
        (self.watch, self.thrown, self.unknown_text_at, self.pc) = (None, None, None, 0);
        self.take_trace();
        self.reset_heap().map(|()| self.rig())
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
        self.own_site()?.own_span()
    }

    fn own_site(&self) -> Option<&code::Site> {
        let positions = std::iter::once(self.pc).chain(self.frames.iter().rev().map(|frame| frame.return_pc));
        positions.filter_map(|next| self.code.site_before(next)).find(|site| site.translation.code.is_own)
    }
}
