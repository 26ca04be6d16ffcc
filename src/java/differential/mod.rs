//! Holds the front end against javac 25 and the JVM, and against damaged input.
//!
//! The seeded tests are quick by default. `HOWWRONG_SEED` picks other programs, `HOWWRONG_PROGRAMS` says how many, and
//! `HOWWRONG_FUZZ_SECONDS` keeps the fuzzer going.

mod fuzz;
mod mutants;
mod verdicts;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{Dialect, Options, Rejection, Release, SourceFile, Unit, compile};
use crate::ir::Origin;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().expect("a whole number"))
}

pub fn seeded() -> fastrand::Rng {
    fastrand::Rng::with_seed(setting("HOWWRONG_SEED").unwrap_or(1))
}

pub fn program_count(default: u64) -> u64 {
    setting("HOWWRONG_PROGRAMS").unwrap_or(default)
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The Java files under a folder of the project, in the order of their paths.
pub fn sources(folder: &str) -> Vec<String> {
    let entries = walkdir::WalkDir::new(project(folder)).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == "java"));
    files.filter_map(|file| std::fs::read_to_string(file.path()).ok()).filter(|text| !text.contains('\0')).collect()
}

/// The lines that `tests/jvm/Javac.java` prints for these programs and inputs.
pub fn ask_javac(programs: &[String], inputs: &[i32]) -> Vec<String> {
    ask_javac_for(Release::default(), programs, inputs)
}

fn ask_javac_for(release: Release, programs: &[String], inputs: &[i32]) -> Vec<String> {
    let mut java = Command::new("java")
        .arg(format!("-Drelease={}", release.number()))
        .args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8"])
        .arg(project("tests/jvm/Javac.java"))
        .args(inputs.iter().map(i32::to_string))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("JDK 25 is installed");
    java.stdin.take().unwrap().write_all(programs.join("\0").as_bytes()).unwrap();
    let output = java.wait_with_output().unwrap();
    let lines: Vec<String> = String::from_utf8_lossy(&output.stdout).lines().map(String::from).collect();
    assert!(output.status.success() && lines.len() == programs.len(), "the tests need JDK 25: see tools/jdk");
    lines
}

pub fn files(text: &str) -> [SourceFile; 1] {
    [SourceFile { name: "Program.java".into(), text: text.into() }]
}

fn compile_text(text: &str) -> Result<Unit, Rejection> {
    compile_for(Release::default(), text)
}

fn compile_for(release: Release, text: &str) -> Result<Unit, Rejection> {
    let dialect = Dialect { release, ..Dialect::default() };
    compile(&files(text), &Options { dialect, ..Options::new(Origin::Submission) })
}

/// Runs `test` with as much stack as a grading thread has.
pub fn with_deep_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 20).spawn(test).unwrap().join().unwrap();
}
