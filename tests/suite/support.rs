//! A scratch folder in which to run `howwrong`, and the sample exercise that most tests grade.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub const ODD_KEYS: &str = "title = \"Is it odd?\"\nmethod = \"isOdd\"\n\n[inputs]\nn = { min = -5, max = 5 }\n";
pub const RIGHT: &str = "public class Odd {\n    static boolean isOdd(int n) {\n        return n % 2 != 0;\n    }\n}\n";
/// Fails on -5, -3 and -1.
pub const WRONG: &str = "public class Odd {\n    static boolean isOdd(int n) {\n        return n % 2 == 1;\n    }\n}\n";

/// A solution to the sample exercise that returns `expression`.
pub fn returning(expression: &str) -> String {
    RIGHT.replace("n % 2 != 0", expression)
}

/// The whole path of something in the project, such as `tests/cases/slides/triangle`.
pub fn project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// It has a home and a cache of its own, and is removed when dropped.
pub struct Scratch(TempDir);

pub struct Output {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    /// With the sample exercise in `odd`.
    pub fn with_odd() -> Scratch {
        let scratch = Scratch::new();
        scratch.write("odd/exercise.toml", ODD_KEYS).write("odd/Reference.java", returning("(n & 1) == 1"));
        scratch
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Scratch {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("HOME", self.path(".home")).env("HOWWRONG_CACHE", self.path(".cache"));
        for name in ["CLICOLOR_FORCE", "NO_COLOR", "XDG_DATA_HOME", "XDG_STATE_HOME"] {
            command.env_remove(name);
        }
        command
    }

    pub fn howwrong(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_howwrong"));
        command.args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        Output::of(&mut self.howwrong(arguments))
    }

    /// What a command that must succeed prints with `--format json`.
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.run(&[arguments, &["--format", "json"]].concat()).success()).unwrap()
    }
}

impl Output {
    pub fn of(command: &mut Command) -> Output {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Standard output, after status 0.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// Standard error, after status 2.
    #[track_caller]
    pub fn refusal(self) -> String {
        assert_eq!(self.status, Some(2), "{}{}", self.stdout, self.stderr);
        self.stderr
    }
}

/// One of the `submissions` that `grade` prints.
#[track_caller]
pub fn entry<'a>(results: &'a Value, id: &str) -> &'a Value {
    let found = results["submissions"].as_array().unwrap().iter().find(|entry| entry["id"] == id);
    found.unwrap_or_else(|| panic!("no submission {id} in {results:#}"))
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
