//! Says whose each file of a class is.

use std::collections::BTreeMap;

use super::listing::{Content, Entry, MAX_ZIP_DEPTH, clutter, is_source, stem};
use super::platforms::{self, Claim};
use super::{Skipped, Student};

/// One student's entries, with paths from that student's own folder.
pub struct Share {
    pub student: Student,
    /// The file or folder that it came from.
    pub origin: String,
    pub entries: Vec<Entry>,
    pub skipped: Vec<Skipped>,
}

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
        self.is_folder || is_source(&self.name) || stem(&self.name) != self.name || super::gather::is_closed(&self.name)
    }

    fn contents(&self) -> Option<Vec<Entry>> {
        match &self.entries[..] {
            _ if self.is_folder => Some(self.entries.clone()),
            [file] if file.is_zip() => file.open().ok(),
            _ => None,
        }
    }
}

/// A zip of a folder of submissions is read as that folder.
pub fn divide(entries: Vec<Entry>, is_zip: bool, skipped: &mut Vec<Skipped>) -> Vec<Share> {
    let mut tops = tops(entries, skipped);
    if let [only] = &tops[..]
        && is_zip
        && only.is_folder
        && platforms::claims(&tops).is_none()
    {
        let mut ignored = Vec::new();
        let inner = self::tops(only.entries.clone(), &mut ignored);
        if inner.iter().filter(|top| top.is_work()).count() > 1 {
            skipped.append(&mut ignored);
            tops = inner;
        }
    }
    let mut shares = match platforms::claims(&tops) {
        Some(claims) => claimed(tops, claims, skipped),
        None => tops.into_iter().flat_map(|top| unclaimed(top, skipped)).collect(),
    };
    shares.sort_by(|a, b| a.student.id.cmp(&b.student.id));
    shares
}

fn tops(entries: Vec<Entry>, skipped: &mut Vec<Skipped>) -> Vec<Top> {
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

/// A download inside the folder is a class of its own. Anything else is one student's work.
fn unclaimed(top: Top, skipped: &mut Vec<Skipped>) -> Vec<Share> {
    if !top.is_work() {
        skipped.push(Skipped::new(&top.name, "not Java source"));
        return Vec::new();
    }
    if let Some(shares) = download_within(&top, 1, skipped) {
        return shares;
    }
    let student = Student::with_id(if top.is_folder { &top.name } else { stem(&top.name) });
    vec![Share { student, origin: top.name, entries: top.entries, skipped: Vec::new() }]
}

fn download_within(top: &Top, depth: usize, skipped: &mut Vec<Skipped>) -> Option<Vec<Share>> {
    let mut ignored = Vec::new();
    let tops = tops(top.contents()?, &mut ignored);
    let mut shares = match (platforms::claims(&tops), &tops[..]) {
        (Some(claims), _) if platforms::may_be_one_students(&claims) => return None,
        (Some(claims), _) => claimed(tops, claims, &mut ignored),
        (None, [only]) if depth < MAX_ZIP_DEPTH => download_within(only, depth + 1, &mut ignored)?,
        (None, _) => return None,
    };
    let within = |path: &mut String| *path = format!("{}/{path}", top.name);
    shares.iter_mut().for_each(|share| within(&mut share.origin));
    ignored.iter_mut().for_each(|file| within(&mut file.path));
    skipped.append(&mut ignored);
    Some(shares)
}

/// One share for each student, from the latest attempt.
fn claimed(tops: Vec<Top>, claims: Vec<Option<Claim>>, skipped: &mut Vec<Skipped>) -> Vec<Share> {
    let mut shares = Vec::new();
    let mut by_student: BTreeMap<String, Vec<(Claim, Top)>> = BTreeMap::new();
    for (top, claim) in tops.into_iter().zip(claims) {
        match claim {
            Some(claim) => by_student.entry(claim.owner.clone()).or_default().push((claim, top)),
            None => shares.extend(unclaimed(top, skipped)),
        }
    }
    for mut found in by_student.into_values() {
        found.sort_by(|(a, _), (b, _)| b.attempt.cmp(&a.attempt));
        let (latest, origin) = (found[0].0.clone(), found[0].1.name.clone());
        let mut share = Share { student: latest.student, origin, entries: Vec::new(), skipped: Vec::new() };
        for (claim, top) in found {
            if claim.attempt != latest.attempt {
                share.skipped.push(Skipped::new(&top.name, "an earlier attempt"));
                continue;
            }
            share.student.is_late |= claim.student.is_late;
            let prefix = if top.is_folder && !claim.file.is_empty() { format!("{}/", claim.file) } else { claim.file };
            let renamed =
                |entry: &Entry| entry.at(&format!("{prefix}{}", if top.is_folder { &entry.path } else { "" }));
            share.entries.extend(top.entries.iter().map(renamed));
        }
        shares.push(share);
    }
    shares
}
