//! Holds the language, as it is lowered and as both executors run it, to the JVM.

mod leaps;
mod loops;
pub mod random;

use std::sync::Arc;

use super::concrete::Machine;
use super::symbolic::{Content, Executor, Exit, Finish, Workspace};
use super::{Ending, Job};
use crate::budget::{Budget, Work};
use crate::count::{Counter, Settings};
use crate::exercise::{Exercise, Files, Task, Value};
use crate::ir::{Primitive, Sort, Word};
use crate::java::differential::{ask_javac, files, program_count, seeded, sources, with_deep_stack};
use crate::term::{Term, Terms, Variable};

const WORK_FOR_A_SYMBOLIC_RUN: Work = 200_000_000;
const MOST_PATHS: usize = 10_000;
const WAYS: [&str; 3] = ["concretely", "merged", "forked"];

/// As `tests/jvm/Javac.java` prints it. `None` is no answer.
fn describe(ending: &Ending) -> Option<String> {
    match ending {
        Ending::Returned(Some(value)) => {
            let mut units = Vec::new();
            value.write_plain(&mut units);
            Some(format!("returns {}", String::from_utf16_lossy(&units)))
        }
        _ => (!ending.is_unknown()).then(|| ending.to_string()),
    }
}

/// How the input ends under which the terms have these values.
fn ending(exits: &[Exit], values: &[Word]) -> Ending {
    let value = |term: Term| values[term.index()];
    let taken: Vec<&Exit> = exits.iter().filter(|exit| value(exit.guard) != 0).collect();
    let [exit] = taken[..] else { panic!("an input takes {} exits", taken.len()) };
    Ending::Returned(match &exit.finish {
        Finish::Otherwise(ending) => return ending.clone(),
        Finish::Returned { result: Some(Content::Primitive(ty, term)), .. } => {
            Some(Value::Primitive(*ty, value(*term)))
        }
        Finish::Returned { result: Some(Content::Text(row)), .. } => {
            Some(Value::Text(row.cells[..value(row.length) as usize].iter().map(|&cell| value(cell) as u16).collect()))
        }
        Finish::Returned { .. } => None,
    })
}

/// One run with the input unknown, and then what it gives for each of `inputs`, which are sorted.
fn run_symbolically(job: &Job, inputs: &[i32], is_forked: bool) -> Vec<Ending> {
    let ranges = inputs.chunk_by(|low, high| low + 1 == *high).map(|run| (run[0].into(), run[run.len() - 1].into()));
    let mut terms = Terms::new([Variable { sort: Sort::Int, ranges: ranges.collect() }]);
    let unknown = [Content::Primitive(Primitive::Int, terms.variable(0))];
    let (counter, budget) =
        (&mut Counter::new(&terms, &Settings::new(crate::policy::COUNTERS)), &mut Budget::new(WORK_FOR_A_SYMBOLIC_RUN));
    let executor = Executor::new(job, Workspace { terms: &mut terms, counter, budget, assumed: Term::TRUE });
    let exits = if is_forked { executor.forked(&unknown, None, MOST_PATHS) } else { Some(executor.merged(&unknown)) };
    let at = |&input: &i32| {
        exits.as_ref().map_or(Ending::Unknown, |exits| ending(exits, &terms.evaluate_all(&[input.into()])))
    };
    inputs.iter().map(at).collect()
}

/// To write `f(int)`, with this type of result and these further keys.
fn task(result: &str, keys: &str) -> Arc<Task> {
    let reference = format!("class Reference {{ static {result} f(int x) {{ throw new Error(); }} }}");
    let exercise =
        [("exercise.toml", format!("method = 'f'\n{keys}\n[inputs]\nx = 'any'")), ("Reference.java", reference)];
    let exercise =
        Exercise::from_files("language", Files::from(exercise.map(|(name, text)| (name.into(), text.into()))));
    exercise.unwrap().parts[0].task.clone()
}

/// Runs each program's `f(int)` in each way. A symbolic run may give no answer, but must not often.
fn compare(programs: &[String], result: &str, inputs: &[i32]) {
    let task = &task(result, "");
    let (mut answers, mut faults) = ([0; 3], Vec::new());
    for (program, jvm) in programs.iter().zip(ask_javac(programs, inputs)) {
        assert!(!jvm.starts_with("error"), "{program}\n{jvm}");
        let files = files(program);
        let solution =
            task.solution(&files).unwrap_or_else(|it| panic!("{program}\n{}", it.diagnostic().render(&files)));
        let job = Job::solution(task, &solution);
        let mut machine = Machine::new(job.clone());
        let concrete =
            inputs.iter().map(|&x| machine.run(&[Value::Primitive(Primitive::Int, x.into())]).ending).collect();
        let runs = [concrete, run_symbolically(&job, inputs, false), run_symbolically(&job, inputs, true)];
        for (way, endings) in runs.iter().enumerate() {
            answers[way] += endings.iter().filter(|ending| !ending.is_unknown()).count();
            let differs = |ending: &Ending, expected: &str| describe(ending).map_or(way == 0, |ours| ours != expected);
            let fault = inputs.iter().zip(endings).zip(jvm.split('\t')).find(|((_, ending), jvm)| differs(ending, jvm));
            faults.extend(
                fault.map(|((x, ending), jvm)| format!("{program}\nf({x}) {}: {ending}\nJVM: {jvm}", WAYS[way])),
            );
        }
    }
    println!("answers {WAYS:?}: {answers:?}");
    faults.sort_by_key(String::len);
    assert!(faults.is_empty(), "{} faults, the shortest being:\n{}", faults.len(), faults[0]);
    assert!(answers.iter().all(|count| count * 2 > programs.len() * inputs.len()));
}

#[test]
fn corners_run_as_on_the_jvm() {
    with_deep_stack(|| compare(&sources("tests/jvm/language"), "String", &[0, 1, 2, 3]));
}

#[test]
fn random_programs_run_as_on_the_jvm() {
    with_deep_stack(|| {
        let mut rng = seeded();
        let programs: Vec<String> = (0..program_count(60)).map(|_| random::program(&mut rng)).collect();
        compare(&programs, "long", &[i32::MIN, -70_000, -2, -1, 0, 1, 2, 3, 32, 127, 128, 65_535, i32::MAX]);
    });
}
