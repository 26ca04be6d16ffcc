//! Holds the library, as both executors run it, to the real JDK: every public member, on edge and random arguments.

mod truth;

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use super::concrete::Machine;
use super::symbolic::{Content, Executor, Exit, Finish, Workspace};
use super::{Ending, Job, Outcome};
use crate::budget::{Budget, Work};
use crate::count::{Counter, Settings};
use crate::exercise::{Exercise, Files, Solution, Task, Value};
use crate::ir::{Primitive, Sort, Word};
use crate::java::SourceFile;
use crate::term::{Term, Terms, Variable};
use truth::{Detail, INPUT, Probe, Seen, TRUTH, VARIANTS};

const PAGE: &str = "book/src/supported-java.md";
const WORK_FOR_A_SYMBOLIC_RUN: Work = 5_000_000;

/// The probes, compiled as a solution to an exercise.
struct Subject {
    task: Arc<Task>,
    solution: Solution,
}

static AS_METHOD: LazyLock<Subject> = LazyLock::new(|| {
    let exercise = "method = 'run'\ncompare = ['return', 'output']\n\
                    [inputs]\nprobe = 'any'\nseed = 'any'\nvariant = 'any'\ndetail = 'any'";
    Subject::new(exercise, "static String run(int probe, int seed, int variant, int detail) { return \"\"; }")
});

/// The same four inputs come first on standard input, a character each, with the probe's number in two.
static AS_PROGRAM: LazyLock<Subject> = LazyLock::new(|| {
    let exercise =
        format!("stdin = {:?}\n[inputs]\ns = {{ type = 'String', length = 5, chars = 'a' }}", format!("{{s}}{INPUT}"));
    Subject::new(&exercise, "public static void main(String[] arguments) {}")
});

impl Subject {
    fn new(exercise: &str, reference: &str) -> Subject {
        let reference = format!("class Reference {{ {reference} }}");
        let files =
            Files::from([("exercise.toml".into(), exercise.into()), ("Reference.java".into(), reference.into())]);
        let task = Exercise::from_files("probes", files).unwrap().parts[0].task.clone();
        let sources: &[SourceFile] = &TRUTH.sources;
        let solution =
            task.solution(sources).unwrap_or_else(|rejection| panic!("{}", rejection.diagnostic().render(sources)));
        Subject { task, solution }
    }

    fn job(&self) -> Job<'_> {
        Job::solution(&self.task, &self.solution)
    }
}

impl Probe {
    fn reads_input(&self) -> bool {
        !self.name.starts_with("java.") && self.name.contains("Input")
    }
}

/// How one probe fared. A run that ends as unsupported is neither an agreement nor a fault.
#[derive(Default)]
struct Tally {
    agreements: usize,
    gap: Option<Ending>,
    faults: Vec<String>,
}

impl Tally {
    /// Returns whether the run gave an answer.
    fn add(&mut self, run: usize, expected: &Seen, actual: Result<Seen, Ending>) -> bool {
        match actual {
            Ok(actual) if actual == *expected => {
                self.agreements += usize::from(!actual.returned.starts_with("had no arguments"))
            }
            Err(ending) if ending.is_unknown() => {
                self.gap = Some(ending);
                return false;
            }
            actual => self.faults.push(format!("run {run}\n   JVM {expected:?}\n  ours {actual:?}")),
        }
        true
    }
}

fn assert_no_faults(tallies: &[Tally]) {
    let shortest = |(probe, tally): (&Probe, &Tally)| {
        let fault = tally.faults.iter().min_by_key(|fault| fault.len())?;
        Some(format!("{} differs in {} runs, such as {fault:.900}\n", probe.name, tally.faults.len()))
    };
    let faults: String = TRUTH.probes.iter().zip(tallies).filter_map(shortest).collect();
    assert!(faults.is_empty(), "{faults}");
}

/// The names of the probes that never gave an answer.
fn unanswered(tallies: &[Tally]) -> Vec<String> {
    let silent = TRUTH.probes.iter().zip(tallies).filter(|(_, tally)| tally.agreements == 0);
    silent.map(|(probe, tally)| format!("{}: {:?}", probe.name, tally.gap.as_ref().map(Ending::to_string))).collect()
}

fn arguments(probe: usize, run: usize, detail: Detail) -> [Value; 4] {
    let int = |value: usize| Value::Primitive(Primitive::Int, value as Word);
    [int(probe), int(run / VARIANTS), int(run % VARIANTS), int(detail as usize)]
}

fn run_method(machine: &mut Machine, probe: usize, run: usize, detail: Detail) -> Result<Seen, Ending> {
    match machine.run(&arguments(probe, run, detail)) {
        Outcome { ending: Ending::Returned(Some(Value::Text(returned))), output, .. } => {
            Ok(Seen::new(&returned, &output))
        }
        outcome => Err(outcome.ending),
    }
}

fn run_program(probe: usize, run: usize, detail: Detail) -> Result<Seen, Ending> {
    let header = [probe / 128, probe % 128, run / VARIANTS, run % VARIANTS, detail as usize];
    match Machine::new(AS_PROGRAM.job()).run(&[Value::Text(header.map(|unit| unit as u16).into())]) {
        Outcome { ending: Ending::Returned(_), output, .. } => Ok(Seen::new(&output, &[])),
        outcome => Err(outcome.ending),
    }
}

fn tally_concretely(machine: &mut Machine, (number, probe): (usize, &Probe)) -> Tally {
    let mut tally = Tally::default();
    for (run, expected) in probe.runs.iter().enumerate() {
        for detail in [Detail::WithMessages, Detail::WithoutMessages] {
            let actual = match probe.reads_input() {
                true => run_program(number, run, detail),
                false => run_method(machine, number, run, detail),
            };
            if tally.add(run, &expected[detail as usize], actual) {
                break;
            }
        }
    }
    tally
}

/// One symbolic run with the variant unknown, and then what it gives for each variant.
fn run_symbolically(probe: usize, seed: usize) -> Vec<Result<Seen, Ending>> {
    let mut terms = Terms::new([Variable::between(Sort::Int, 0, VARIANTS as Word - 1)]);
    let mut inputs =
        arguments(probe, seed * VARIANTS, Detail::Digest).map(|value| Content::constant(&mut terms, &value));
    inputs[2] = Content::Primitive(Primitive::Int, terms.variable(0));
    let (counter, budget) =
        (&mut Counter::new(&terms, &Settings::new(crate::policy::COUNTERS)), &mut Budget::new(WORK_FOR_A_SYMBOLIC_RUN));
    let job = AS_METHOD.job();
    let exits =
        Executor::new(&job, Workspace { terms: &mut terms, counter, budget, assumed: Term::TRUE }).merged(&inputs);
    (0..VARIANTS).map(|variant| exit_taken(&exits, &terms.evaluate_all(&[variant as Word]))).collect()
}

fn exit_taken(exits: &[Exit], values: &[Word]) -> Result<Seen, Ending> {
    let taken: Vec<&Exit> = exits.iter().filter(|exit| values[exit.guard.index()] != 0).collect();
    assert_eq!(taken.len(), 1, "each input takes exactly one exit");
    let text = |content: &Option<Content>| -> Vec<u16> {
        let Some(Content::Text(row)) = content else { panic!("expected text, not {content:?}") };
        row.cells[..values[row.length.index()] as usize].iter().map(|cell| values[cell.index()] as u16).collect()
    };
    match &taken[0].finish {
        Finish::Returned { result, output, .. } => Ok(Seen::new(&text(result), &text(output))),
        Finish::Otherwise(ending) => Err(ending.clone()),
    }
}

fn tally_symbolically((number, probe): (usize, &Probe)) -> Tally {
    let mut tally = Tally::default();
    for seed in (0..TRUTH.seeds.div_ceil(6)).filter(|_| !probe.reads_input()) {
        for (run, actual) in (seed * VARIANTS..).zip(run_symbolically(number, seed)) {
            tally.add(run, &probe.runs[run][Detail::Digest as usize], actual);
        }
    }
    tally
}

#[test]
fn library_declares_what_the_jdk_does() {
    assert!(TRUTH.declarations.is_empty(), "{}", TRUTH.declarations);
}

#[test]
fn library_page_is_current() {
    if std::env::var_os("UPDATE_BOOK").is_some() {
        std::fs::write(PAGE, &TRUTH.page).unwrap();
    }
    assert!(
        std::fs::read_to_string(PAGE).unwrap() == TRUTH.page,
        "renew {PAGE}: UPDATE_BOOK=1 cargo test --lib library_page"
    );
}

#[test]
fn library_runs_concretely_as_the_jdk_does() {
    let job = AS_METHOD.job();
    let machine = &mut Machine::new(job);
    let tallies: Vec<Tally> = TRUTH.probes.iter().enumerate().map(|probe| tally_concretely(machine, probe)).collect();
    let unanswered = unanswered(&tallies);
    println!("{} runs of {} probes agree", tallies.iter().map(|tally| tally.agreements).sum::<usize>(), tallies.len());
    println!("{}", unanswered.join("\n"));
    assert_no_faults(&tallies);
    assert!(unanswered.is_empty(), "the probes above were never exercised");
}

/// What terms cannot express falls to the concrete machine, so here most members need give an answer, not all.
#[test]
fn library_runs_symbolically_as_the_jdk_does() {
    LazyLock::force(&AS_METHOD);
    let threads = rayon::ThreadPoolBuilder::new().stack_size(256 << 20).build().unwrap();
    let tallies: Vec<Tally> = threads.install(|| TRUTH.probes.par_iter().enumerate().map(tally_symbolically).collect());
    let unanswered = unanswered(&tallies);
    println!("{} of {} probes gave no answer:\n{}", unanswered.len(), tallies.len(), unanswered.join("\n"));
    assert_no_faults(&tallies);
    assert!(unanswered.len() * 10 < tallies.len());
}
