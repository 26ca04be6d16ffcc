//! The files of an exercise's folder.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use super::keys::{Checked, ExerciseError};
use crate::encoding::decode;
use crate::java::SourceFile;

/// Contents by path within the folder, with `/` between its parts.
pub type Files = BTreeMap<String, Vec<u8>>;

pub const SETTINGS: &str = "exercise.toml";
pub const REFERENCE: &str = "Reference.java";
pub const HARNESS: &str = "Harness.java";
pub const SCENARIO: &str = "Scenario.java";
pub const STARTER: &str = "Starter.java";
pub const STATEMENT: &str = "statement.md";
pub const SUPPORT: &str = "support";
pub const TESTS: &str = "tests";
const SAMPLES: &str = "samples";

const MAX_FILE_BYTES: u64 = 1 << 20;

pub fn read_folder(folder: &Path) -> Checked<Files> {
    let fault = |path: &Path, error: io::Error| ExerciseError::in_file(path.display().to_string(), error.to_string());
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| not_a_folder(folder, &error))? {
        let name = entry.map_err(|error| fault(folder, error))?.file_name().to_string_lossy().into_owned();
        // Case is ignored, as it is on the systems that many teachers write exercises on.
        let known = [SETTINGS, REFERENCE, HARNESS, SCENARIO, STARTER, STATEMENT]
            .into_iter()
            .find(|known| known.eq_ignore_ascii_case(&name));
        if known.is_some() || name.ends_with(".toml") && !name.starts_with('.') {
            paths.push((known.unwrap_or(&name).to_owned(), folder.join(&name)));
        }
    }
    for entry in
        [SUPPORT, TESTS, SAMPLES].into_iter().flat_map(|inner| walkdir::WalkDir::new(folder.join(inner))).flatten()
    {
        let name = entry.file_name().to_string_lossy();
        if name.ends_with(".java") && !name.starts_with('.') {
            let inner = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            paths.push((inner.to_string_lossy().replace('\\', "/"), entry.path().to_owned()));
        }
    }
    paths.into_iter().map(|(name, path)| Ok((name, read_file(&path).map_err(|error| fault(&path, error))?))).collect()
}

fn not_a_folder(folder: &Path, error: &io::Error) -> ExerciseError {
    let reason = match error.kind() {
        io::ErrorKind::NotFound => "there is no such folder".into(),
        io::ErrorKind::NotADirectory => "this is not a folder".into(),
        _ => error.to_string(),
    };
    let message = format!("{reason}. An exercise is a folder with {SETTINGS} and {REFERENCE}");
    ExerciseError::in_file(folder.display().to_string(), message)
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    match fs::metadata(path)? {
        found if !found.is_file() => Err(io::Error::other("this is not a file")),
        found if found.len() > MAX_FILE_BYTES => Err(io::Error::other("a file of an exercise may be at most 1 MB")),
        _ => fs::read(path),
    }
}

pub fn source(files: &Files, name: &str) -> Option<SourceFile> {
    files.get(name).map(|bytes| SourceFile { name: name.into(), text: decode(bytes) })
}

/// The Java files in an inner folder.
pub fn sources_in(files: &Files, folder: &str) -> Vec<SourceFile> {
    let is_inside = |name: &&String| name.starts_with(&format!("{folder}/")) && name.ends_with(".java");
    files.keys().filter(is_inside).filter_map(|name| source(files, name)).collect()
}

/// Removes the sample solutions, which are no part of the exercise that a student may be sent.
pub fn take_samples(files: &mut Files) -> Files {
    let samples;
    (samples, *files) =
        std::mem::take(files).into_iter().partition(|(name, _)| name.starts_with(&format!("{SAMPLES}/")));
    samples
}
