//! Folders, zips and platforms' downloads to named submissions.
//!
//! `listing` names the files, `layout` says whose each is, and `gather` reads one student's. Nothing is ever unpacked
//! to disk.

#[cfg(test)]
mod fuzz;
mod gather;
mod layout;
mod listing;
mod platforms;
mod top;
mod versions;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::Serialize;

pub use self::gather::is_closed;
pub use self::versions::original_stem;
use crate::encoding::Encoding;
use crate::java::SourceFile;
use crate::moment::Moment;

/// A folder that holds this file is a report of ours, not a student's work.
pub const REPORT_MARKER: &str = ".howwrong-files";

#[derive(Debug, Default)]
pub struct Intake {
    pub submissions: Vec<Submission>,
    /// Files that belong to no student.
    pub skipped: Vec<Skipped>,
}

/// One student's work.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    pub student: Student,
    pub files: Vec<SourceFile>,
    pub skipped: Vec<Skipped>,
    /// What a person should know about how the files were read.
    pub notes: Vec<String>,
    /// Why the files cannot be graded without a person.
    pub refusal: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Student {
    /// No two submissions of an intake share one.
    pub id: String,
    pub name: Option<String>,
    /// What the platform's gradebook calls the student.
    pub platform_id: Option<String>,
    /// Present where that is a number which means something on one platform alone.
    pub numbering: Option<Numbering>,
    /// Other logins or addresses that the download gives.
    pub logins: Vec<String>,
    /// Each of a group, where the download names them all.
    pub members: Vec<Student>,
    /// By the platform's own flag.
    pub is_late: bool,
    pub handed_in: Option<Moment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    Moodle,
    Canvas,
    Brightspace,
}

impl Submission {
    /// Drops copies and earlier uploads.
    pub fn keep_latest(&mut self) {
        versions::keep_latest(&mut self.files, &mut self.skipped);
        if self.student.numbering == Some(Numbering::Canvas) {
            versions::drop_renamed(&mut self.files, &mut self.skipped);
        }
    }

    fn refuse(&mut self, refusal: Option<String>) {
        self.skipped.extend(self.files.drain(..).map(|file| Skipped::new(&file.name, "the submission is not graded")));
        self.refusal = refusal;
    }
}

impl Student {
    fn with_id(id: &str) -> Student {
        Student { id: id.into(), ..Student::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Skipped {
    pub path: String,
    pub reason: String,
}

impl Skipped {
    fn new(path: &str, reason: impl Into<String>) -> Skipped {
        Skipped { path: path.into(), reason: reason.into() }
    }
}

/// A path that was asked for cannot be used at all.
#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}", path.display())]
pub struct IntakeError {
    path: PathBuf,
    reason: String,
}

/// Each path is a Java file, or a folder or zip of submissions. `encoding` is that of the files that are not UTF-8.
pub fn read(paths: &[PathBuf], encoding: Option<&'static Encoding>) -> Result<Intake, IntakeError> {
    let mut intake = read_every_version(paths, encoding)?;
    intake.submissions.iter_mut().for_each(Submission::keep_latest);
    Ok(intake)
}

/// On a sheet, `ex-1.java` and `ex-2.java` may answer two exercises, so neither may be dropped for the other yet.
pub fn read_every_version(paths: &[PathBuf], encoding: Option<&'static Encoding>) -> Result<Intake, IntakeError> {
    let mut intake = Intake::default();
    let mut origins = Vec::new();
    for path in paths {
        let entries = listing::of_path(path).map_err(|reason| IntakeError { path: path.clone(), reason })?;
        for share in layout::divide(entries, !path.is_dir(), &mut intake.skipped) {
            origins.push(if listing::is_source(&path.to_string_lossy()) {
                path.clone()
            } else {
                path.join(&share.origin)
            });
            let mut submission = gather::submission(share.student, share.entries, encoding);
            submission.skipped.extend(share.skipped);
            if share.refusal.is_some() {
                submission.refuse(share.refusal);
            }
            intake.submissions.push(submission);
        }
    }
    if let ([], Some(path)) = (&intake.submissions[..], paths.first()) {
        let reason = "there are no submissions here. Each is a .java file, or a folder or zip of them".into();
        return Err(IntakeError { path: path.clone(), reason });
    }
    tell_apart(&mut intake.submissions, &origins);
    Ok(intake)
}

/// A file, a folder or a zip as the work of one student.
pub fn read_one(path: &Path, encoding: Option<&'static Encoding>) -> Result<Submission, IntakeError> {
    let mut submission = read_every_version_of_one(path, encoding)?;
    submission.keep_latest();
    Ok(submission)
}

pub fn read_every_version_of_one(path: &Path, encoding: Option<&'static Encoding>) -> Result<Submission, IntakeError> {
    let entries = listing::of_path(path).map_err(|reason| IntakeError { path: path.into(), reason })?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(gather::submission(Student::with_id(listing::stem(&name)), entries, encoding))
}

/// Numbers the later holders of an id, and tells each holder of the others.
fn tell_apart(submissions: &mut [Submission], origins: &[PathBuf]) {
    let mut holders: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (position, submission) in submissions.iter().enumerate() {
        holders.entry(submission.student.id.clone()).or_default().push(position);
    }
    for (position, submission) in submissions.iter_mut().enumerate() {
        let id = submission.student.id.clone();
        let Some(&other) = holders[&id].iter().find(|&&other| other != position) else { continue };
        let (own, theirs) = (origins[position].display(), origins[other].display());
        submission.notes.push(format!("{own} and {theirs} both have the id `{id}`; each is graded by itself"));
        if other < position {
            let mut numbered = (2..).map(|number| format!("{id} ({number})"));
            submission.student.id = numbered.find(|id| !holders.contains_key(id)).unwrap_or(id);
            holders.insert(submission.student.id.clone(), vec![position]);
        }
    }
}
