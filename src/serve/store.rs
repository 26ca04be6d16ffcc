//! Students' work on disk: a folder for each student, with a file for each exercise.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Serialize};

use super::catalogue::Offer;
use super::lock;
use super::record::Record;
use super::refusal::Refusal;

/// Each earlier version is read as this one, with fields missing.
const VERSION: u32 = 2;
const MOST_STUDENTS: usize = 20_000;

pub struct Store {
    folder: PathBuf,
    students: AtomicUsize,
    /// Held from reading a record to writing it back.
    changing: Mutex<()>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Student {
    /// The hash of a visitor's token, so that the folders' names let nobody in, or that of an id in the roster.
    key: blake3::Hash,
    /// Their position in the roster.
    pub seat: Option<usize>,
}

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
            let token = new_token()?;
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

    pub(super) async fn record(&'static self, student: Student, offer: &Offer) -> Result<Record, Refusal> {
        let path = self.file_of(student, offer);
        off_thread(move || read(&path)).await
    }

    /// For a thread that may wait for the disk.
    pub(super) fn read(&self, student: Student, offer: &Offer) -> io::Result<Record> {
        read(&self.file_of(student, offer))
    }

    /// Gives the record as it then is. The file is written whole or not at all, and only its owner can read it.
    pub(super) async fn change(
        &'static self,
        student: Student,
        offer: &Offer,
        change: impl FnOnce(&mut Record) + Send + 'static,
    ) -> Result<Record, Refusal> {
        let path = self.file_of(student, offer);
        off_thread(move || {
            let _alone = lock(&self.changing);
            let mut record = read(&path)?;
            change(&mut record);
            crate::storage::write_private(&path, &serde_json::to_vec(&Stored { version: VERSION, record: &record })?)?;
            Ok(record)
        })
        .await
    }

    fn folder_of(&self, student: Student) -> PathBuf {
        self.folder.join(student.folder_name())
    }

    fn file_of(&self, student: Student, offer: &Offer) -> PathBuf {
        self.folder_of(student).join(format!("{}.json", offer.id))
    }
}

impl Student {
    fn with(token: &str) -> Student {
        Student { key: blake3::hash(token.as_bytes()), seat: None }
    }

    /// No token has this hash, so no visitor can be this student.
    pub fn in_class(id: &str, seat: usize) -> Student {
        Student { key: blake3::derive_key("howwrong site: an id in a roster", id.as_bytes()).into(), seat: Some(seat) }
    }

    pub fn folder_name(self) -> String {
        self.key.to_string()
    }
}

/// 128 random bits.
pub(super) fn new_token() -> io::Result<String> {
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(secret)))
}

/// A file that is not a record of a version that we know is an error, so that it is never overwritten.
fn read(path: &Path) -> io::Result<Record> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Record::default()),
        other => other?,
    };
    let stored = serde_json::from_slice::<Stored<Record>>(&bytes).ok().filter(|stored| stored.version <= VERSION);
    let unreadable = || io::Error::other(format!("{} is not a record that this howwrong can read", path.display()));
    Ok(stored.ok_or_else(unreadable)?.record)
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> io::Result<T> + Send + 'static) -> Result<T, Refusal> {
    Ok(tokio::task::spawn_blocking(work).await.map_err(|_| Refusal::panicked())??)
}
