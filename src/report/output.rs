//! Writes files whole or not at all, and never over one that we did not write.
//!
//! A report's folder keeps a list of our files with their hashes. A file is ours only while it matches, so one that a
//! teacher has edited is safe too.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::intake::REPORT_MARKER;
use crate::storage::{self, STAGING_PREFIX};

const LIST_HEADER: &str = "howwrong files, format 1";

/// Contents by path within a folder.
pub type Contents = BTreeMap<String, Vec<u8>>;

#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error("{} is in the way: howwrong did not write it, or it has been edited. Move it, or choose another --out", .0.display())]
    InTheWay(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Failed(PathBuf, io::Error),
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> OutputError {
    let path = path.to_owned();
    |error| OutputError::Failed(path, error)
}

/// Replaces `path` in one step.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), OutputError> {
    storage::write_output(path, bytes).map_err(failed(path))
}

/// Replaces the report in `folder`. Nothing of the last one changes until all of the new one is on disk.
pub fn write_report(folder: &Path, contents: &Contents) -> Result<(), OutputError> {
    let earlier = Listed::read(folder)?;
    for name in contents.keys() {
        earlier.check_free(folder, name)?;
    }
    fs::create_dir_all(folder).map_err(failed(folder))?;
    remove_leftovers(folder);
    let staging = tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(folder).map_err(failed(folder))?;
    let staged = |position: usize| staging.path().join(position.to_string());
    for (position, (name, bytes)) in contents.iter().enumerate() {
        let path = folder.join(name);
        fs::write(staged(position), bytes).map_err(failed(&path))?;
        fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(failed(&path))?;
    }

    // If the run stops among the renames, the files of both reports must still be known as ours.
    let current =
        Listed(contents.iter().map(|(name, bytes)| (name.clone(), blake3::hash(bytes).to_string())).collect());
    Listed(&earlier.0 | &current.0).write(folder)?;
    for (position, name) in contents.keys().enumerate().rev() {
        fs::rename(staged(position), folder.join(name)).map_err(failed(&folder.join(name)))?;
    }
    for (name, _) in earlier.0.iter().filter(|(name, _)| !contents.contains_key(name) && earlier.holds(folder, name)) {
        fs::remove_file(folder.join(name)).map_err(failed(&folder.join(name)))?;
    }
    current.write(folder)
}

/// What a run that was killed had begun.
fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX) {
            _ = fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path()));
        }
    }
}

/// Names and hashes.
#[derive(Default)]
struct Listed(BTreeSet<(String, String)>);

impl Listed {
    fn read(folder: &Path) -> Result<Listed, OutputError> {
        let path = folder.join(REPORT_MARKER);
        if folder.exists() && !folder.is_dir() {
            return Err(OutputError::InTheWay(folder.into()));
        }
        let text = fs::read_to_string(path).unwrap_or_default();
        let stays_inside = |name: &str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let lines = text.strip_prefix(LIST_HEADER).unwrap_or_default().lines().filter_map(|line| line.split_once(' '));
        Ok(Listed(
            lines.filter(|(_, name)| stays_inside(name)).map(|(hash, name)| (name.into(), hash.into())).collect(),
        ))
    }

    fn write(&self, folder: &Path) -> Result<(), OutputError> {
        let lines: String = self.0.iter().map(|(name, hash)| format!("{hash} {name}\n")).collect();
        write_file(&folder.join(REPORT_MARKER), format!("{LIST_HEADER}\n{lines}").as_bytes())
    }

    /// Whether `name` is a file of ours, as we left it.
    fn holds(&self, folder: &Path, name: &str) -> bool {
        let path = folder.join(name);
        let is_listed = |bytes: Vec<u8>| self.0.contains(&(name.into(), blake3::hash(&bytes).to_string()));
        fs::symlink_metadata(&path).is_ok_and(|found| found.is_file()) && fs::read(&path).is_ok_and(is_listed)
    }

    fn check_free(&self, folder: &Path, name: &str) -> Result<(), OutputError> {
        if let Some((inner, _)) = name.split_once('/')
            && fs::symlink_metadata(folder.join(inner)).is_ok_and(|found| !found.is_dir())
        {
            return Err(OutputError::InTheWay(folder.join(inner)));
        }
        let is_taken = fs::symlink_metadata(folder.join(name)).is_ok() && !self.holds(folder, name);
        if is_taken { Err(OutputError::InTheWay(folder.join(name))) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contents(files: &[(&str, &str)]) -> Contents {
        files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().to_vec())).collect()
    }

    #[test]
    fn a_new_report_replaces_only_our_own_files() {
        let folder = tempfile::tempdir().unwrap();
        let read = |name: &str| fs::read_to_string(folder.path().join(name)).ok();
        write_report(folder.path(), &contents(&[("index", "1"), ("pages/gone", "1"), ("pages/edited", "1")])).unwrap();
        fs::write(folder.path().join("pages/edited"), "mine").unwrap();
        fs::write(folder.path().join("pages/notes"), "mine").unwrap();
        write_report(folder.path(), &contents(&[("index", "2")])).unwrap();
        let found = ["index", "pages/gone", "pages/edited", "pages/notes"].map(read);
        assert_eq!(found, [Some("2".into()), None, Some("mine".into()), Some("mine".into())]);

        let clash = write_report(folder.path(), &contents(&[("index", "3"), ("pages/notes", "3")]));
        assert!(matches!(clash, Err(OutputError::InTheWay(_))));
        assert_eq!(["index", "pages/notes"].map(read), [Some("2".into()), Some("mine".into())]);
    }
}
