//! From `exercise.toml` to a checked exercise and its domain.

mod calls;
mod condition;
mod contract;
mod files;
#[cfg(test)]
mod fuzz;
mod input_types;
mod inputs;
pub mod keys;
pub mod policy;
mod printing;
mod read;
mod shipped;
mod solution;
mod task;
mod template;
mod verification;
mod world;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rug::Rational;

pub use self::calls::{Calls, END_OF_STEP, Step};
pub use self::files::{Files, SETTINGS};
use self::files::{HARNESS, STARTER, STATEMENT};
pub use self::input_types::Classes;
pub use self::inputs::{example, example_of_arguments, example_of_members, toml_key};
pub use self::keys::ExerciseError;
use self::keys::{Checked, Entry, Table};
use self::policy::{Policy, Rules};
use self::read::{Code, TASK_KEYS};
pub use self::shipped::Shipped;
pub use self::solution::Solution;
pub use self::task::{Compare, Condition, LeaveOut, OutputMode, OutputRule, Symbols, Task, TaskKind};
pub use self::template::{TextPiece, TextTemplate};
pub use self::verification::Verification;
pub use self::world::World;
use crate::encoding::decode;
pub use crate::input::{Domain, Input, InputType, Value};
use crate::java::SourceFile;

/// The newest version of `exercise.toml` that we read.
const FORMAT: i64 = 1;

const EXERCISE_KEYS: [&str; 12] = [
    "java",
    "math",
    "format",
    "title",
    "method",
    "stdin",
    "classes",
    "methods",
    "hide_statement",
    "marking",
    "hints",
    "rank_by",
];

pub struct Exercise {
    pub title: String,
    /// In Markdown.
    pub statement: Option<String>,
    /// Whether finding the rule is the game.
    pub hides_statement: bool,
    pub starter: Option<SourceFile>,
    /// One, or one for each of `[[methods]]`.
    pub parts: Vec<Part>,
    pub policy: Policy,
    pub files: Files,
    /// The files under `samples/`, from which hints borrow. They change no verdict and no mark.
    pub samples: Files,
    /// Where the files came from, for messages.
    pub folder: PathBuf,
    keys: Table,
}

/// A task, and how it is marked.
pub struct Part {
    /// The method's name, `main` or `check`.
    pub name: String,
    pub points: Rational,
    pub task: Arc<Task>,
    pub cases: Vec<Case>,
    pub rules: Rules,
}

/// A named set of inputs. `when` may read the reference's `result`.
pub struct Case {
    pub name: String,
    pub when: Condition,
    pub points: Rational,
    pub hint: Option<String>,
}

impl Exercise {
    /// `path` is the exercise's folder, or its `exercise.toml`.
    pub fn load(path: &Path) -> Result<Exercise, ExerciseError> {
        let folder = match path.parent() {
            Some(parent) if path.ends_with(SETTINGS) => Path::new(".").join(parent),
            _ => path.to_owned(),
        };
        Exercise::from_files(&folder, files::read_folder(&folder)?)
    }

    /// `folder` is only named in messages.
    pub fn from_files(folder: impl AsRef<Path>, files: Files) -> Result<Exercise, ExerciseError> {
        let folder = folder.as_ref();
        Exercise::read(folder, files).map_err(|error| within(folder, error))
    }

    fn read(folder: &Path, mut files: Files) -> Checked<Exercise> {
        let samples = files::take_samples(&mut files);
        let mend = "this file is missing. `howwrong new Reference.java` writes one to start from";
        let text = decode(files.get(SETTINGS).ok_or_else(|| ExerciseError::in_file(SETTINGS, mend))?);
        let keys = Table::parse(SETTINGS, &text)?;
        if let Some(format) = keys.get("format")
            && format.integer_in(1, i64::MAX)? > FORMAT
        {
            return Err(format.error(format!("this howwrong reads format {FORMAT}: install a newer one")));
        }
        keys.only(&[&EXERCISE_KEYS[..], &TASK_KEYS].concat())?;
        refuse_misplaced(&keys)?;
        let parts = parts(&keys, &Code::compile(&files, &keys)?)?;
        Ok(Exercise {
            title: keys.optional("title", Entry::text)?.unwrap_or(&parts[0].name).into(),
            statement: files.get(STATEMENT).map(|bytes| decode(bytes)),
            hides_statement: keys.optional("hide_statement", Entry::flag)?.unwrap_or(false),
            starter: files::source(&files, STARTER),
            policy: Policy::read(&keys, &files)?,
            folder: folder.to_owned(),
            parts,
            files,
            samples,
            keys,
        })
    }

    /// The teacher's JUnit tests.
    pub fn tests(&self) -> Vec<SourceFile> {
        files::sources_in(&self.files, files::TESTS)
    }

    /// Changes whenever any file of the exercise does.
    pub fn fingerprint(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        for (name, bytes) in &self.files {
            hasher.update(blake3::hash(name.as_bytes()).as_bytes()).update(blake3::hash(bytes).as_bytes());
        }
        hasher.finalize()
    }

    /// An error found after reading. `key` is a key of `exercise.toml`, such as `cases[0].when`, or a file's name.
    pub fn error_at(&self, key: &str, message: impl Into<String>) -> ExerciseError {
        let error = match self.keys.find(key) {
            Some(entry) => entry.error(message.into()),
            None if self.files.contains_key(key) => ExerciseError::in_file(key, message),
            None => ExerciseError::in_file(SETTINGS, format!("`{key}`: {}", message.into())),
        };
        within(&self.folder, error)
    }
}

fn within(folder: &Path, error: ExerciseError) -> ExerciseError {
    let path = folder.join(&error.file);
    ExerciseError { file: path.strip_prefix(".").unwrap_or(&path).display().to_string(), ..error }
}

/// In TOML, a key written at the end of the file belongs to the last table.
fn refuse_misplaced(keys: &Table) -> Checked<()> {
    let inputs = keys.optional("inputs", Entry::table)?.into_iter().flat_map(Table::entries);
    for (key, entry) in inputs {
        let is_input = entry.table().is_ok() || entry.text() == Ok("any");
        if !is_input && (EXERCISE_KEYS.contains(&key) || TASK_KEYS.contains(&key)) {
            return Err(
                entry.error(format!("move `{key}` above the line [inputs], where it is not taken for an input"))
            );
        }
    }
    Ok(())
}

fn parts(keys: &Table, code: &Code) -> Checked<Vec<Part>> {
    let methods = keys.tables("methods")?;
    if methods.is_empty() {
        return Ok(vec![read::part(keys, code, Some("check"))?]);
    }
    if let Some(entry) = keys.get("method").or(keys.get("stdin")) {
        return Err(entry.error("this cannot go with [[methods]]: remove one of the two"));
    }
    let part = |method: &Table| {
        method.only(&[&["method", "points", "check"], &TASK_KEYS[..]].concat())?;
        if let (Some(check), None) = (method.get("check"), &code.harness) {
            return Err(check.error(format!("this names a method of {HARNESS}: add that file")));
        }
        read::part(&method.inheriting(keys, &TASK_KEYS), code, method.optional("check", Entry::text)?)
    };
    methods.into_iter().map(part).collect()
}
