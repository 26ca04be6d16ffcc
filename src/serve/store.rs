//! Students' work on disk: a folder for each student, with a file for each exercise.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::record::Record;
use super::refusal::Refusal;

const VERSION: u32 = 1;
const MOST_STUDENTS: usize = 20_000;

pub struct Store {
    folder: PathBuf,
    students: AtomicUsize,
    /// Held from reading a record to writing it back.
    changing: Mutex<()>,
}

/// The hash of a token, so that the folders' names let nobody in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Student(blake3::Hash);

#[derive(Serialize, Deserialize)]
struct Stored<R> {
    version: u32,
    record: R,
}

impl Store {
    pub fn open(data: &Path) -> io::Result<Store> {
        let folder = data.join("students");
        fs::create_dir_all(&folder)?;
        Ok(Store { students: fs::read_dir(&folder)?.count().into(), folder, changing: Mutex::default() })
    }

    /// Makes a student, and gives their token.
    pub(super) async fn enrol(&'static self) -> Result<String, Refusal> {
        if self.students.fetch_add(1, Ordering::Relaxed) >= MOST_STUDENTS {
            return Err(Refusal::ClassFull);
        }
        off_thread(move || {
            let mut secret = [0; 16];
            getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
            let token = format!("{:032x}", u128::from_le_bytes(secret));
            fs::create_dir(self.folder_of(Student::with(&token)))?;
            Ok(token)
        })
        .await
    }

    pub(super) async fn student(&'static self, token: &str) -> Result<Student, Refusal> {
        let student = Student::with(token);
        let is_known = off_thread(move || fs::exists(self.folder_of(student))).await?;
        if is_known { Ok(student) } else { Err(Refusal::UnknownStudent) }
    }

    pub(super) async fn record(&'static self, student: Student, exercise: &str) -> Result<Record, Refusal> {
        let path = self.file_of(student, exercise);
        off_thread(move || read(&path)).await
    }

    /// Gives the record as it then is. The file is written whole or not at all, and only its owner can read it.
    pub(super) async fn change(
        &'static self,
        student: Student,
        exercise: &str,
        change: impl FnOnce(&mut Record) + Send + 'static,
    ) -> Result<Record, Refusal> {
        let path = self.file_of(student, exercise);
        off_thread(move || {
            let _alone = self.changing.lock().unwrap_or_else(PoisonError::into_inner);
            let mut record = read(&path)?;
            change(&mut record);
            crate::storage::write_private(&path, &serde_json::to_vec(&Stored { version: VERSION, record: &record })?)?;
            Ok(record)
        })
        .await
    }

    fn folder_of(&self, student: Student) -> PathBuf {
        self.folder.join(student.0.to_string())
    }

    fn file_of(&self, student: Student, exercise: &str) -> PathBuf {
        self.folder_of(student).join(format!("{exercise}.json"))
    }
}

impl Student {
    fn with(token: &str) -> Student {
        Student(blake3::hash(token.as_bytes()))
    }
}

/// A file that is not a record of this version is an error, so that it is never overwritten.
fn read(path: &Path) -> io::Result<Record> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Record::default()),
        other => other?,
    };
    let stored = serde_json::from_slice::<Stored<Record>>(&bytes).ok().filter(|stored| stored.version == VERSION);
    let unreadable = || io::Error::other(format!("{} is not a record that this howwrong can read", path.display()));
    Ok(stored.ok_or_else(unreadable)?.record)
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> io::Result<T> + Send + 'static) -> Result<T, Refusal> {
    Ok(tokio::task::spawn_blocking(work).await.map_err(|_| Refusal::panicked())??)
}
