//! Holds whole grades to a JVM that runs every input, on random exercises, with each engine forced in turn.
//!
//! A few hundred run with the other tests, each under a few of the engines. `tools/soak` runs any number.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use rayon::prelude::*;

use crate::budget::STACK_BYTES;
use crate::exec::language::random::Case;
use crate::exercise::{Exercise, Files};
use crate::grade::{Grade, Grader, Settings, Verdict};
use crate::java::differential::{ask_javac, files, program_count, seeded};
use crate::policy::{COUNTERS, PLAN, engine_names};

/// So many programs go to one javac and JVM.
const BATCH: usize = 400;
/// An engine that is on its own may be hopeless, and should not take long to find that out.
const BUDGET: f64 = 0.03;
/// The usual run tries each program under one in so many engines.
const STRIDE: usize = 6;
const FEWEST_TURNS: u64 = 2;
const EVERY_ENGINE: &str = "all";
/// No case suits these: one needs calls on an object, and the other an input too wide to run on the JVM.
const OUT_OF_REACH: [&str; 2] = ["states", "digits"];

/// The engines to leave out so that `engine` has to do the work.
fn rivals_of(engine: &str) -> Vec<String> {
    let is_counter = |name: &str| COUNTERS.iter().any(|row| row.name == name);
    let is_planned = |name: &str| PLAN.engines.iter().any(|row| row.name == name);
    let is_needed = |other: &str| match engine {
        EVERY_ENGINE => true,
        // These take up the formulas that no counter finished.
        "lanes" => other == "terms",
        "bounds" | "solver" => ["terms", "bounds", "solver"].contains(&other),
        _ if is_counter(engine) => other == "terms",
        _ => !is_planned(other),
    };
    engine_names().filter(|&other| other != engine && !is_needed(other)).map(String::from).collect()
}

#[derive(Clone, Copy, Default)]
struct Record {
    grades: u64,
    exact: u64,
    /// Those in which the engine had a turn.
    tried: u64,
}

/// Grades the submission, and compares all that is said with `fails`, the JVM's answer for each input.
fn grade(case: &Case, engine: &str, fails: &[bool]) -> Result<Grade, String> {
    let exercise = [("exercise.toml", case.exercise()), ("Reference.java", case.reference())];
    let exercise = Exercise::from_files("soak", Files::from(exercise.map(|(name, text)| (name.into(), text.into()))));
    let (task, source) =
        (exercise.map_err(|error| error.to_string())?.parts[0].task.clone(), files(&case.submission()));
    let solution = task.solution(&source).map_err(|rejection| rejection.diagnostic().render(&source))?;
    let settings = Settings { budget: BUDGET, without: rivals_of(engine), ..Settings::default() };
    let grader = Grader::new(task, settings).map_err(|broken| broken.message)?;
    let grade = grader.grade(&solution).map_err(|broken| broken.message)?;

    let (domain, truth) = (case.domain(), fails.iter().filter(|&&fails| fails).count());
    let (lower, upper) = (&grade.measure.lower, &grade.measure.upper);
    let members = grader.members(&grade.failing, &domain);
    let misplaced = (0..domain.len()).find(|&at| members[at].is_some_and(|is_member| is_member != fails[at]));
    let witness = grade.witness.as_ref().map(|witness| domain.iter().position(|input| *input == witness.input));
    Err(match (&grade.verdict, misplaced) {
        (Verdict::Unsupported { message }, _) => format!("unsupported: {message}"),
        _ if grader.size().upper != fails.len() => format!("{} inputs, not {}", grader.size().upper, fails.len()),
        _ if *lower > truth || *upper < truth => format!("{lower}..{upper} fail, but on the JVM {truth}"),
        (_, Some(at)) => format!("{:?} is misplaced: on the JVM, failing is {}", domain[at], fails[at]),
        _ if witness.is_some_and(|at| !at.is_some_and(|at| fails[at])) => "the witness does not fail".into(),
        _ if grade.notes.iter().any(|note| note.contains("disagreed")) => grade.notes.join(" "),
        _ => return Ok(grade),
    })
}

/// What came of one case under each of the engines: a record, or else a report.
fn try_case(
    seed: u64,
    case: &Case,
    jvm: &str,
    engines: &[&'static str],
) -> Vec<(&'static str, Result<Record, String>)> {
    let fails: Option<Vec<bool>> =
        jvm.strip_prefix("returns ").map(|digits| digits.bytes().map(|it| it == b'1').collect());
    let under = |engine: &'static str| {
        let fails = fails.as_ref().ok_or_else(|| format!("on the JVM: {jvm}"))?;
        let grade = catch_unwind(AssertUnwindSafe(|| grade(case, engine, fails))).unwrap_or(Err("a panic".into()))?;
        let mut entries = grade.engines.entries().iter().chain(grade.counters.entries());
        let is_tried = engine == EVERY_ENGINE || entries.any(|entry| entry.engine == engine && entry.turns > 0);
        Ok(Record { grades: 1, exact: grade.measure.is_exact().into(), tried: is_tried.into() })
    };
    let report = |engine, fault: String| {
        let sources = [case.exercise(), case.reference(), case.submission()].join("\n");
        format!("case {seed}, under `{engine}`: {fault}\n{sources}")
    };
    engines.iter().map(|&engine| (engine, under(engine).map_err(|fault| report(engine, fault)))).collect()
}

fn add(all: &mut Record, result: Result<Record, String>, faults: &mut Vec<String>) {
    match result {
        Ok(new) => {
            *all =
                Record { grades: all.grades + new.grades, exact: all.exact + new.exact, tried: all.tried + new.tried }
        }
        Err(fault) => faults.push(fault),
    }
}

#[test]
fn random_exercises_are_graded_as_on_the_jvm() {
    let engines: Vec<&str> = engine_names().filter(|name| !OUT_OF_REACH.contains(name)).chain([EVERY_ENGINE]).collect();
    let mut rng = seeded();
    let seeds: Vec<u64> = (0..program_count(240)).map(|_| rng.u64(..)).collect();
    let stride = match std::env::var("HOWWRONG_SOAK").as_deref() {
        Ok("every") => 1,
        Ok("one") => engines.len(),
        _ => STRIDE,
    };
    let threads = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().unwrap();
    let (mut records, mut faults) = (BTreeMap::<&str, Record>::new(), Vec::new());
    for (batch, seeds) in seeds.chunks(BATCH).enumerate() {
        let cases: Vec<Case> = seeds.iter().map(|&seed| Case::random(&mut Rng::with_seed(seed))).collect();
        let truths = ask_javac(&cases.iter().map(Case::judge).collect::<Vec<_>>(), &[0]);
        let try_one = |at: usize| {
            let turn: Vec<&str> = engines.iter().copied().skip(at % stride).step_by(stride).collect();
            try_case(seeds[at], &cases[at], &truths[at], &turn)
        };
        let results: Vec<_> = threads.install(|| (0..cases.len()).into_par_iter().flat_map_iter(try_one).collect());
        results.into_iter().for_each(|(engine, result)| add(records.entry(engine).or_default(), result, &mut faults));
        // An engine that suits few programs goes on through the others until it has had some.
        for (&engine, record) in &mut records {
            for at in 0..cases.len() {
                if record.tried < FEWEST_TURNS {
                    let results = threads.install(|| try_case(seeds[at], &cases[at], &truths[at], &[engine]));
                    results.into_iter().for_each(|(_, result)| add(record, result, &mut faults));
                }
            }
        }
        println!("{} programs, {} disagreements", batch * BATCH + seeds.len(), faults.len());
    }
    for (engine, Record { grades, exact, tried }) in &records {
        println!("{engine:>10}: {grades} grades, a turn in {tried}, {exact} exact");
    }
    faults.sort_by_key(String::len);
    faults.iter().for_each(|fault| println!("{}", fault.lines().next().unwrap_or_default()));
    assert!(faults.is_empty(), "{} disagreements, the shortest being {}", faults.len(), faults[0]);
    assert!(records.values().all(|record| record.tried > 0), "an engine never had a turn");
    assert!(records[EVERY_ENGINE].exact * 10 > records[EVERY_ENGINE].grades * 9, "too few of the grades are exact");
}
