//! How each course platform names the files of its download.

mod brightspace;
mod gradescope;

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::char::is_combining_mark;

use super::listing::MEGABYTE;
use super::top::Top;
use super::{Numbering, Student};
use crate::encoding::decode;
use crate::moment::Moment;

const MAX_RECEIPT_BYTES: u64 = MEGABYTE;
const MAX_SHARED_UPLOAD_BYTES: u64 = 256 * MEGABYTE;

/// What a platform's name for a file or a folder says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    /// The same for all files and attempts of one student.
    pub owner: String,
    pub student: Student,
    /// The same for all files of one attempt.
    pub attempt: String,
    /// The platform's number for the file, which is higher for a later one.
    pub upload: Option<u64>,
    /// The name that the student gave it. Empty for the student's whole folder.
    pub file: String,
}

impl Claim {
    fn new(id: String, name: Option<&str>, platform_id: &str, file: &str) -> Claim {
        let (name, platform_id) = (name.map(Into::into), Some(platform_id.into()));
        let student = Student { name, platform_id, ..Student::with_id(&id) };
        Claim { owner: id, student, file: file.into(), ..Claim::default() }
    }
}

type Claims = Vec<Option<Claim>>;

/// A claim for each of `tops` that has one, if they are a platform's download.
pub fn claims(tops: &[Top]) -> Option<Claims> {
    let layouts: [fn(&[Top]) -> Claims; 6] =
        [moodle, blackboard, brightspace::claims, gradescope::claims, canvas, clones];
    layouts.iter().map(|layout| layout(tops)).find(|claims| claims.iter().any(Option::is_some))
}

/// One student's own files can be named as Canvas would name them, as `lab_3_101_Main.java` is.
pub fn may_be_one_students(claims: &[Option<Claim>]) -> bool {
    let owners: BTreeSet<_> = claims.iter().flatten().map(|claim| &claim.owner).collect();
    owners.len() == 1 && claims.iter().flatten().all(|claim| claim.student.numbering == Some(Numbering::Canvas))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The longest start that all names share, up to and with a `separator`.
fn shared_prefix<'a>(names: &[&'a str], separator: char) -> &'a str {
    let Some(first) = names.first() else { return "" };
    let mut prefixes = first.rmatch_indices(separator).map(|(position, _)| &first[..=position]);
    prefixes.find(|prefix| names.iter().all(|name| name.starts_with(prefix))).unwrap_or("")
}

fn text_of(top: &Top, limit: u64) -> Option<String> {
    top.entries.first().filter(|_| !top.is_folder)?.read(limit).ok().map(|bytes| decode(&bytes))
}

/// `Full Name_4821_assignsubmission_file`, as a folder or before a file's name. The default team has no number.
fn moodle(tops: &[Top]) -> Claims {
    let claim = |top: &Top| {
        let (owner, rest) = top.name.split_once("_assignsubmission_")?;
        let (name, number) = owner.rsplit_once('_').filter(|(_, number)| is_number(number)).unwrap_or((owner, ""));
        let file = rest.split_once('_').map_or(if top.is_folder { "" } else { rest }, |(_, file)| file);
        let mut claim = Claim::new(owner.into(), Some(name), number, file);
        claim.student.numbering = Some(Numbering::Moodle);
        claim.student.platform_id.take_if(|number| number.is_empty());
        Some(claim)
    };
    tops.iter().map(claim).collect()
}

/// `Assignment_user_attempt_2026-03-09-14-05-33_File.java`, beside a `.txt` receipt for each attempt.
fn blackboard(tops: &[Top]) -> Claims {
    const TIME: &str = "0000-00-00-00-00-00";
    fn split(name: &str) -> Option<(&str, &str, &str)> {
        name.match_indices("_attempt_").find_map(|(position, marker)| {
            let (time, rest) = name[position + marker.len()..].split_at_checked(TIME.len())?;
            let is_time = time.bytes().zip(TIME.bytes()).all(|(a, b)| a == b || a.is_ascii_digit() && b == b'0');
            is_time.then_some((&name[..position], time, rest))
        })
    }
    let heads: Vec<&str> = tops.iter().filter_map(|top| Some(split(&top.name)?.0)).collect();
    let assignment = shared_prefix(&heads, '_');
    let receipt = |top| {
        let top: &Top = top;
        let (head, time, _) = split(&top.name).filter(|(_, _, rest)| *rest == ".txt")?;
        Some(((head, time), text_of(top, MAX_RECEIPT_BYTES)?))
    };
    let receipts: BTreeMap<_, _> = tops.iter().filter_map(receipt).collect();
    let claim = |top: &Top| {
        let (head, time, rest) = split(&top.name)?;
        // The receipt's labels are in the course's language, so only their values are read.
        let lines = receipts.get(&(head, time)).into_iter().flat_map(|text| text.lines());
        let values: Vec<&str> = lines.filter_map(|line| Some(line.split_once(':')?.1.trim())).collect();
        let person = values.first().and_then(|value| value.strip_suffix(')')?.rsplit_once(" ("));
        let user =
            person.map(|(_, user)| user).filter(|user| head.ends_with(user)).unwrap_or(&head[assignment.len()..]);
        let original = values.windows(2).find(|pair| pair[1] == top.name).map(|pair| pair[0]);
        let file = original.or(rest.strip_prefix('_')).unwrap_or("receipt.txt");
        let mut claim = Claim::new(user.into(), person.map(|(name, _)| name), user, file);
        claim.student.handed_in = Moment::read(time).ok();
        Some(Claim { owner: head.into(), attempt: time.into(), ..claim })
    };
    tops.iter().map(claim).collect()
}

/// `name[_LATE]_4821_990113_File.java`. Ordinary files can look like that, so the folder as a whole must too.
fn canvas(tops: &[Top]) -> Claims {
    let parsed: Vec<_> = tops.iter().map(|top| canvas_name(&top.name).filter(|_| !top.is_folder)).collect();
    let found = || parsed.iter().flatten();
    let names: BTreeSet<_> = found().map(|claim| &claim.student.name).collect();
    let owners: BTreeSet<_> = found().map(|claim| &claim.owner).collect();
    // An upload's number repeats only where each member of a group has a copy of it.
    let mut uploads = BTreeMap::new();
    let is_new_or_a_copy = |(claim, top): (&Option<Claim>, _)| {
        let first = claim.as_ref().and_then(|claim| uploads.insert(claim.upload?, top));
        first.is_none_or(|first| are_copies(first, top))
    };
    let is_download = 2 * found().count() > tops.iter().filter(|top| top.is_work()).count()
        && parsed.iter().zip(tops).all(is_new_or_a_copy)
        && (names.len() > 1 || owners.len() == 1 || names.contains(&None));
    if is_download { parsed } else { Vec::new() }
}

fn are_copies(one: &Top, other: &Top) -> bool {
    let bytes = |top: &Top| top.entries.first().map(|file| file.read(MAX_SHARED_UPLOAD_BYTES));
    bytes(one) == bytes(other)
}

/// Typed text and links have no number for the upload.
fn canvas_name(name: &str) -> Option<Claim> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_id = |text: &str| is_number(text) && !text.starts_with('0');
    let is_late = |part: &&str| part.eq_ignore_ascii_case("late");
    let after_late = usize::from(is_late(&parts[0]));
    let is_anonymous = parts.get(after_late) == Some(&"anon");
    let is_user = |position: usize| if is_anonymous { position == after_late + 1 } else { is_id(parts[position]) };
    let (user, upload) = if matches!(parts.last(), Some(&("text.html" | "link.html"))) && parts.len() > 2 {
        (Some(parts.len() - 2).filter(|&position| is_user(position))?, None)
    } else {
        // A group's name and a file's may hold numbers too, but shorter ones.
        let is_upload = |text: &str| is_id(text) && text.len() >= 3;
        let pairs = (1..parts.len().saturating_sub(2)).filter(|&user| is_user(user) && is_upload(parts[user + 1]));
        let user = pairs.rev().max_by_key(|&user| parts[user].len().min(parts[user + 1].len()))?;
        (user, Some(parts[user + 1]))
    };
    let flagged = user > 1 && is_late(&parts[user - 1]);
    let owner = if is_anonymous { "anon".into() } else { parts[..user - usize::from(flagged)].join("_") };
    let is_joiner = |c: char| matches!(c, '_' | '\u{200c}' | '\u{200d}') || is_combining_mark(c);
    if !owner.chars().all(|c| is_joiner(c) || c.is_alphanumeric() && !c.is_uppercase()) {
        return None;
    }
    let file = parts[user + 1 + usize::from(upload.is_some())..].join("_");
    let mut claim =
        Claim::new(format!("{owner}_{}", parts[user]), (!is_anonymous).then_some(&owner), parts[user], &file);
    claim.student.numbering = Some(Numbering::Canvas);
    claim.student.is_late = flagged || is_anonymous && after_late == 1;
    Some(Claim { upload: upload.and_then(|upload| upload.parse().ok()), ..claim })
}

/// Git clones named `assignment-login`.
fn clones(tops: &[Top]) -> Claims {
    let is_clone = |top: &&Top| top.is_folder && top.entries.iter().any(|entry| entry.split().0 == ".git");
    let names: Vec<&str> = tops.iter().filter(is_clone).map(|top| top.name.as_str()).collect();
    let assignment = shared_prefix(&names, '-');
    let claim = |top: &Top| {
        let login = top.name.strip_prefix(assignment).filter(|_| names.len() > 1 && is_clone(&top))?;
        Some(Claim::new(top.name.clone(), Some(login), login, ""))
    };
    tops.iter().map(claim).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canvas_parts(name: &str) -> Option<(String, bool, String)> {
        canvas_name(name).map(|claim| (claim.student.id, claim.student.is_late, claim.file))
    }

    #[test]
    fn canvas_names_are_split_at_the_two_ids() {
        for (name, id, is_late, file) in [
            ("sampleone_4821_990113_Odd.java", "sampleone_4821", false, "Odd.java"),
            ("sampleone_late_4821_990113_my_Odd-1.java", "sampleone_4821", true, "my_Odd-1.java"),
            ("team_12_4821_990113_101_Odd.java", "team_12_4821", false, "101_Odd.java"),
            ("LATE_anon_aB3x9_990113_Odd.java", "anon_aB3x9", true, "Odd.java"),
            ("пример_LATE_4821_text.html", "пример_4821", true, "text.html"),
        ] {
            assert_eq!(canvas_parts(name), Some((id.into(), is_late, file.into())));
        }
    }

    #[test]
    fn ordinary_names_are_not_canvas_names() {
        for name in ["Odd.java", "lab_1_2_final.java", "Lab_2026_1003_a.java", "try_001_002_a.java", "_", "anon_"] {
            assert_eq!(canvas_parts(name), None, "{name}");
        }
    }
}
