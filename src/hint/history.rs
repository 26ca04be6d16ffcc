//! The attempts that one student has made at one exercise, as `howwrong hint` keeps them between runs.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::exercise::Exercise;
use crate::java::SourceFile;
use crate::storage::{state_folder, write_private};

const VERSION: u32 = 1;
/// Older attempts are forgotten.
const MOST_KEPT: usize = 50;

#[derive(Debug, Serialize, Deserialize)]
pub struct History {
    version: u32,
    /// Attempts at another version of the exercise cannot be compared.
    exercise: String,
    /// Oldest first. No two neighbours have the same source.
    attempts: Vec<Entry>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Entry {
    /// Each file's name and text.
    files: Vec<(String, String)>,
    progress: f64,
}

impl Entry {
    fn files(&self) -> Vec<SourceFile> {
        self.files.iter().map(|(name, text)| SourceFile { name: name.clone(), text: text.clone() }).collect()
    }
}

impl History {
    /// Where the history of `file` is kept by default, if the user has a home.
    pub fn usual_path(exercise: &Exercise, file: &Path) -> Option<PathBuf> {
        let file = file.canonicalize().ok()?;
        let key = blake3::keyed_hash(exercise.fingerprint().as_bytes(), file.as_os_str().as_encoded_bytes());
        Some(state_folder()?.join("history").join(format!("{}.json", &key.to_hex()[..32])))
    }

    pub fn new(exercise: &Exercise) -> History {
        History { version: VERSION, exercise: exercise.fingerprint().to_string(), attempts: Vec::new() }
    }

    /// A missing or empty file is an empty history. Any other file that is not a history is an error, so that it is
    /// never overwritten.
    pub fn load(path: &Path, exercise: &Exercise) -> io::Result<History> {
        let fresh = History::new(exercise);
        let bytes = match std::fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(fresh),
            Ok(bytes) if bytes.is_empty() => return Ok(fresh),
            other => other?,
        };
        let stored = serde_json::from_slice::<History>(&bytes).ok().filter(|stored| stored.version == VERSION);
        let stored = stored.ok_or_else(|| io::Error::other("it is not a history that this howwrong can read"))?;
        Ok(if stored.exercise == fresh.exercise { stored } else { fresh })
    }

    /// Writes the file whole or not at all.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        write_private(path, &serde_json::to_vec(self)?)
    }

    /// The last attempt that is not `files`, so that asking twice gives the same hint.
    pub fn before(&self, files: &[SourceFile]) -> Option<Vec<SourceFile>> {
        self.attempts.iter().rev().map(Entry::files).find(|earlier| earlier != files)
    }

    pub fn record(&mut self, files: &[SourceFile], progress: f64) {
        self.attempts.pop_if(|last| last.files() == files);
        self.attempts
            .push(Entry { files: files.iter().map(|file| (file.name.clone(), file.text.clone())).collect(), progress });
        self.attempts.drain(..self.attempts.len().saturating_sub(MOST_KEPT));
    }

    /// The bar at each attempt, oldest first.
    pub fn progress(&self) -> Vec<f64> {
        self.attempts.iter().map(|entry| entry.progress).collect()
    }
}
