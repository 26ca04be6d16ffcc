//! Says whose each file of a class is.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::listing::{Entry, MAX_ZIP_DEPTH, stem};
use super::platforms::{self, Claim};
use super::top::{Top, tops};
use super::{Numbering, Skipped, Student};

/// One student's entries, with paths from that student's own folder.
pub struct Share {
    pub student: Student,
    /// The file or folder that it came from.
    pub origin: String,
    pub entries: Vec<Entry>,
    pub skipped: Vec<Skipped>,
    pub refusal: Option<String>,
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
    vec![Share { student, origin: top.name, entries: top.entries, skipped: Vec::new(), refusal: None }]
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
        found
            .sort_by_cached_key(|(claim, _)| (Reverse((claim.student.handed_in, claim.attempt.clone())), claim.upload));
        let (latest, origin) = (found[0].0.clone(), found[0].1.name.clone());
        let refusal = undated(&found)
            .map(|date| format!("the date {date:?} cannot be read, so it is not clear which attempt is the latest"));
        let mut share = Share { student: latest.student, origin, entries: Vec::new(), skipped: Vec::new(), refusal };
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

/// Brightspace spells its dates in the teacher's language, so they do not sort as text.
fn undated(found: &[(Claim, Top)]) -> Option<&str> {
    let claims = || found.iter().map(|(claim, _)| claim);
    let is_unread =
        |claim: &&Claim| claim.student.numbering == Some(Numbering::Brightspace) && claim.student.handed_in.is_none();
    let unread = claims().find(is_unread)?;
    claims().any(|other| other.attempt != unread.attempt).then_some(&unread.attempt)
}
