//! Worker processes: what a crash, a kill or a limit on memory costs.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::class::sample_class;
use crate::support::{Output, Scratch, entry, project, returning};

/// The processes that `parent` has started and that still run.
pub fn workers_of(parent: &Child) -> Vec<i32> {
    let threads = fs::read_dir(format!("/proc/{}/task", parent.id())).into_iter().flatten().flatten();
    let lists: String = threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.split_whitespace().map(|pid| pid.parse().unwrap()).filter(|&pid| state_of(pid).is_some()).collect()
}

/// `R` for a process with a thread at work, `S` for one that waits, and none for one that has ended.
pub fn state_of(pid: i32) -> Option<char> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten();
    let stats = threads.filter_map(|thread| fs::read_to_string(thread.path().join("stat")).ok());
    stats.filter_map(|stat| stat.rsplit_once(") ")?.1.chars().next()).filter(|state| !"ZX".contains(*state)).min()
}

#[track_caller]
pub fn eventually<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// `howwrong` under a limit of a gigabyte on data.
pub fn within_a_gigabyte(scratch: &Scratch, arguments: &[&str]) -> Command {
    let mut command = scratch.command("prlimit");
    command.args(["--data=1000000000", env!("CARGO_BIN_EXE_howwrong")]).args(arguments);
    command
}

const LARGE: usize = 300;
const GRADE: [&str; 7] = ["grade", "odd", "class", "--format", "json", "--jobs", "2"];

/// No two are the same text, and they fall into a dozen groups.
fn large_class() -> Scratch {
    let scratch = Scratch::with_odd();
    for number in 0..LARGE {
        let source = returning(&format!("n % 2 != 0 ^ n == {} /* {number} */", (number % 12) as i32 - 5));
        scratch.write(&format!("class/{number}.java"), source);
    }
    scratch
}

/// The keys of the stored results.
fn stored(scratch: &Scratch) -> Vec<String> {
    let files = fs::read_dir(scratch.path(".cache")).into_iter().flatten();
    let text: String = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    text.lines().filter(|line| line.ends_with(']')).map(|line| line[..64].to_owned()).collect()
}

/// Returns with the run and its workers frozen, some way in.
fn frozen_in_mid_run(scratch: &Scratch) -> (Child, Vec<i32>) {
    let run = scratch.howwrong(&GRADE).stdout(Stdio::piped()).spawn().unwrap();
    eventually(|| (stored(scratch).len() >= 5).then_some(()));
    let workers = workers_of(&run);
    workers.iter().for_each(|&worker| signal(worker, Signal::STOP));
    assert!(!workers.is_empty() && stored(scratch).len() < LARGE);
    (run, workers)
}

pub fn signal(pid: i32, signal: Signal) {
    kill_process(Pid::from_raw(pid).unwrap(), signal).unwrap();
    // On a busy machine a thread may answer one more request before it stops.
    if signal == Signal::STOP {
        eventually(|| state_of(pid).is_none_or(|state| state == 'T').then_some(()));
    }
}

#[test]
fn killing_workers_in_mid_run_changes_no_result() {
    let scratch = large_class();
    let expected = scratch.run(&["grade", "odd", "class", "--format", "json", "--jobs", "1", "--no-cache"]).success();
    let (run, workers) = frozen_in_mid_run(&scratch);
    workers.into_iter().for_each(|worker| signal(worker, Signal::KILL));
    assert_eq!(String::from_utf8(run.wait_with_output().unwrap().stdout).unwrap(), expected);
}

#[test]
fn an_interrupted_run_keeps_what_it_has_finished_and_leaves_no_worker() {
    let scratch = large_class();
    let (mut run, workers) = frozen_in_mid_run(&scratch);
    run.kill().and_then(|()| run.wait()).unwrap();
    for worker in workers {
        _ = kill_process(Pid::from_raw(worker).unwrap(), Signal::CONT);
        eventually(|| state_of(worker).is_none().then_some(()));
    }
    let finished = stored(&scratch);
    scratch.run(&GRADE).success();
    let all = stored(&scratch);
    assert!(all.starts_with(&finished) && all.len() == LARGE, "{} were graded, and then {}", finished.len(), all.len());
}

fn crashing_in(stage: &str, scratch: &Scratch, arguments: &[&str]) -> Output {
    Output::of(scratch.howwrong(arguments).env("HOWWRONG_CRASH_IN", stage))
}

#[test]
fn a_crash_in_an_engine_costs_that_engine_and_says_so() {
    let scratch = sample_class();
    let grade = ["grade", "odd", "class/positive.java", "class/typo.java", "--format", "json"];
    let crashed: Value = serde_json::from_str(&crashing_in("probe", &scratch, &grade).success()).unwrap();
    let usual: Value = serde_json::from_str(&scratch.run(&grade).success()).unwrap();
    for key in ["verdict", "score", "failing", "witness"] {
        assert_eq!(entry(&crashed, "positive")[key], entry(&usual, "positive")[key], "{key}");
    }
    let note = "howwrong crashed or ran out of memory in `probe`, so this was graded without it";
    assert_eq!(entry(&crashed, "positive")["notes"][0], note);
    assert_eq!(entry(&crashed, "typo"), entry(&usual, "typo"));
    let hint = crashing_in("probe", &scratch, &["hint", "odd", "class/positive.java", "--no-history"]);
    assert!(hint.stderr.contains(note) && hint.success().contains("n = -1"));
}

#[test]
fn a_crash_in_a_hint_costs_the_hint_and_says_so() {
    let scratch = sample_class();
    let grade = ["grade", "odd", "class/positive.java", "class/typo.java", "--out", "out", "--format", "json"];
    let crashed: Value = serde_json::from_str(&crashing_in("hints", &scratch, &grade).success()).unwrap();
    assert!(scratch.read("out/index.html").contains("graded without it"));
    let usual: Value = serde_json::from_str(&scratch.run(&grade).success()).unwrap();
    for key in ["verdict", "score", "failing", "witness"] {
        assert_eq!(entry(&crashed, "positive")[key], entry(&usual, "positive")[key], "{key}");
    }
    assert!(entry(&crashed, "positive")["notes"][0].as_str().unwrap().contains("in `hints`"));
    assert!(!usual.to_string().contains("graded without it"), "a result that a crash touched was stored");
    assert_eq!(entry(&crashed, "typo"), entry(&usual, "typo"));
}

#[test]
fn workers_start_where_howwrong_was_started_through_the_loader() {
    let (scratch, binary) = (sample_class(), env!("CARGO_BIN_EXE_howwrong"));
    let libraries = Output::of(scratch.command("ldd").arg(binary)).success();
    let loader = libraries.split_whitespace().find(|word| word.starts_with('/') && word.contains("/ld-")).unwrap();
    let loaded = Output::of(scratch.command(loader).args(["--library-path", "lib", binary]).args(GRADE));
    assert_eq!(loaded.success(), scratch.run(&GRADE).success());
}

#[test]
fn every_command_works_within_a_gigabyte_on_many_cores() {
    let scratch = sample_class();
    let triangle = project("exercises/07-triangle");
    let attempt = format!("{triangle}/samples/wrong_allows_flat.java");
    for command in [
        &["grade", "odd", "class", "--out", "out", "--no-cache"][..],
        &["hint", &triangle, &attempt, "--no-history"],
        &["paths", &triangle, &attempt],
        &["mutate", "odd"],
        &["check", "odd"],
    ] {
        let limited = Output::of(within_a_gigabyte(&scratch, command).args(["--jobs", "64"]));
        assert!(!limited.stderr.contains("memory"), "{}", limited.stderr);
        assert_eq!(limited.success(), scratch.run(command).success());
    }
}
