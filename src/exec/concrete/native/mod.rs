//! Compiles hot loops to machine code with Cranelift.
//!
//! Compiled code does just what the interpreter's inner loop would, with the same checks and the same meter, so no
//! result depends on it. At anything else (a call, an allocation, a failed check) it hands back the position of that
//! operation, not yet done. It can call nothing but the operators of the IR.

mod emit;

use std::ops::Range;

use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::heap::{Header, Heap};
use super::op::{Op, SwitchTable};
use super::{Meter, WINDOW};
use crate::ir::Word;

/// A loop is compiled once it has run this many operations, which take about as long as compiling does. Tests compile
/// soon, so that those against the JVM cover compiled code.
const HOT: usize = if cfg!(test) { 400 } else { 1_500_000 };
/// A long loop takes longer to compile, and a turn runs only a part of it.
const FEWEST_TURNS: usize = if cfg!(test) { 1 } else { 60_000 };
const LONGEST_COMPILED: usize = 1500;
/// Code that this often in a row hands back before a whole turn is not worth entering.
const MOST_FALSE_STARTS: u32 = 64;

/// What compiled code may read besides its registers. It writes only the first two.
#[repr(C)]
struct Surroundings {
    steps: u64,
    work: u64,
    pause_at: u64,
    work_limit: u64,
    headers: Slice<Header>,
    cells: Slice<Word>,
    statics: Slice<Word>,
    literals: Slice<Word>,
}

#[repr(C)]
struct Slice<T> {
    start: *mut T,
    length: usize,
}

impl<T> From<&mut Vec<T>> for Slice<T> {
    fn from(items: &mut Vec<T>) -> Slice<T> {
        Slice { start: items.as_mut_ptr(), length: items.len() }
    }
}

type Entry = unsafe extern "C" fn(*mut Word, *mut Surroundings) -> u32;

#[derive(Default)]
pub(super) struct Loop {
    /// The turns that the interpreter takes before it next comes here.
    pub turns_left: u32,
    /// Whether `turns_left` has been set by the loop's length.
    is_timed: bool,
    compiled: Option<Compiled>,
    false_starts: u32,
}

struct Compiled {
    module: Option<Box<JITModule>>,
    entry: Entry,
    /// The code holds the addresses of those that it cannot do inline.
    _operations: Box<[Op]>,
}

impl Loop {
    /// Goes on from the loop's head as far as its compiled code can, and gives the next position.
    #[inline(never)]
    pub fn run(
        &mut self,
        (ops, switches, body): (&[Op], &[SwitchTable], Range<usize>),
        registers: &mut [Word; WINDOW],
        heap: &mut Heap,
        meter: &mut Meter,
    ) -> usize {
        if !std::mem::replace(&mut self.is_timed, true) {
            self.turns_left = FEWEST_TURNS.max(HOT / body.len()) as u32;
            return body.start;
        }
        if self.compiled.is_none() && body.len() <= LONGEST_COMPILED {
            self.compiled = compile(ops, switches, body.clone());
        }
        let Some(compiled) = self.compiled.as_ref().filter(|_| self.false_starts < MOST_FALSE_STARTS) else {
            self.turns_left = u32::MAX;
            return body.start;
        };
        let mut surroundings = Surroundings {
            steps: meter.steps,
            work: meter.work,
            pause_at: meter.pause_at,
            work_limit: meter.work_limit,
            headers: (&mut heap.headers).into(),
            cells: (&mut heap.cells).into(),
            statics: (&mut heap.statics).into(),
            literals: (&mut heap.literals.objects).into(),
        };
        // SAFETY: `emit` made the code, whose module is alive. It names registers by `u16`, all within the window, and
        // checks every other index against the length beside its slice. Those slices are borrowed for the whole call.
        let next = unsafe { (compiled.entry)(registers.as_mut_ptr(), &mut surroundings) } as usize;
        let is_false_start = surroundings.work == meter.work && body.contains(&next);
        self.false_starts = if is_false_start { self.false_starts + 1 } else { 0 };
        (meter.steps, meter.work) = (surroundings.steps, surroundings.work);
        next
    }
}

/// `None` where the system forbids making code.
fn compile(ops: &[Op], switches: &[SwitchTable], body: Range<usize>) -> Option<Compiled> {
    let flags = [("opt_level", "speed"), ("enable_verifier", if cfg!(test) { "true" } else { "false" })];
    let mut module = Box::new(JITModule::new(JITBuilder::with_flags(&flags, default_libcall_names()).ok()?));
    let (operations, mut context): (Box<[Op]>, _) = (ops[body.clone()].into(), module.make_context());
    emit::function(&mut context.func, module.target_config(), &operations, body.start as u32, switches);
    let id = module.declare_anonymous_function(&context.func.signature).ok()?;
    let defined = module.define_function(id, &mut context);
    debug_assert!(defined.is_ok(), "{defined:?}");
    defined.ok()?;
    module.finalize_definitions().ok()?;
    // SAFETY: `emit` gave the function this very signature, in the platform's own calling convention.
    let entry = unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(id)) };
    Some(Compiled { module: Some(module), entry, _operations: operations })
}

impl Drop for Compiled {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: `entry` is the only pointer into the module's code, and goes with it.
            unsafe { module.free_memory() };
        }
    }
}
