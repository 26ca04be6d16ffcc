//! D2L Brightspace: `397063-2557369 - Ann Lee - Sep 25, 2026 1001 AM`, as a folder or before a file's name.

use super::{Claim, Claims, is_number};
use crate::intake::Numbering;
use crate::intake::top::Top;
use crate::moment::Moment;

pub fn claims(tops: &[Top]) -> Claims {
    tops.iter().map(|top| claim(&top.name)).collect()
}

/// The two numbers are the user's and the assignment's. Some institutions put a login before the name.
fn claim(name: &str) -> Option<Claim> {
    let (numbers, rest) = name.split_once(" - ")?;
    let (user, _) = numbers.split_once('-').filter(|(user, assignment)| is_number(user) && is_number(assignment))?;
    let parts: Vec<&str> = rest.split("- ").collect();
    let has_year = |part: &str| part.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() == 4);
    let date = (1..parts.len()).find(|&position| has_year(parts[position]))?;
    let person = parts[date - 1].trim();
    let mut claim = Claim::new(format!("{person}_{user}"), Some(person), user, &parts[date + 1..].join("- "));
    claim.student.numbering = Some(Numbering::Brightspace);
    claim.student.logins = parts[..date - 1].iter().map(|login| login.trim().into()).collect();
    claim.student.handed_in = Moment::read(parts[date]).ok();
    Some(Claim { owner: user.into(), attempt: parts[date].trim().into(), ..claim })
}
