//! The top level of a listing, where each student has a file or a folder.

use std::collections::BTreeMap;

use super::Skipped;
use super::gather::is_closed;
use super::listing::{Content, Entry, clutter, is_source, stem};

/// A file or a folder at the top of a listing.
pub struct Top {
    pub name: String,
    pub is_folder: bool,
    /// What the folder holds, or else the file itself.
    pub entries: Vec<Entry>,
}

impl Top {
    /// Whether it is a submission where no platform says otherwise.
    pub fn is_work(&self) -> bool {
        self.is_folder || is_source(&self.name) || stem(&self.name) != self.name || is_closed(&self.name)
    }

    pub fn contents(&self) -> Option<Vec<Entry>> {
        match &self.entries[..] {
            _ if self.is_folder => Some(self.entries.clone()),
            [file] if file.is_zip() => file.open().ok(),
            _ => None,
        }
    }
}

pub fn tops(entries: Vec<Entry>, skipped: &mut Vec<Skipped>) -> Vec<Top> {
    let mut found: BTreeMap<(String, bool), Vec<Entry>> = BTreeMap::new();
    for entry in entries {
        let (name, rest) = entry.split();
        let is_top = rest.is_none_or(str::is_empty);
        let reason = match (&entry.content, clutter(name)) {
            _ if name == ".." => Some((entry.path.as_str(), "leads out of its zip")),
            (_, Some(clutter)) => Some(clutter),
            (Content::Skipped(reason), _) if is_top => Some((name, *reason)),
            _ => None,
        };
        if let Some((path, reason)) = reason {
            skipped.push(Skipped::new(path, reason));
            continue;
        }
        let inner = entry.at(if is_top { name } else { rest.unwrap_or(name) });
        found.entry((name.into(), rest.is_some())).or_default().push(inner);
    }
    skipped.dedup();
    let top = |((name, is_folder), mut entries): (_, Vec<Entry>)| {
        entries.retain(|entry| !matches!(entry.content, Content::Folder) || entry.path.ends_with('/'));
        Top { name, is_folder, entries }
    };
    found.into_iter().map(top).collect()
}
