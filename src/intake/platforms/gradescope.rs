//! Gradescope's export: folders `submission_123`, whose owners `submission_metadata.yml` names.

use std::collections::BTreeMap;

use yaml_rust2::parser::{Event, Parser};

use super::{Claim, Claims, text_of};
use crate::intake::Student;
use crate::intake::listing::MEGABYTE;
use crate::intake::top::Top;
use crate::moment::Moment;

const MAX_METADATA_BYTES: u64 = 256 * MEGABYTE;

#[derive(Default)]
struct Details {
    created_at: Option<String>,
    /// Each one's fields.
    submitters: Vec<BTreeMap<String, String>>,
}

pub fn claims(tops: &[Top]) -> Claims {
    let metadata = tops.iter().find(|top| top.name == "submission_metadata.yml");
    let Some(details) = metadata.and_then(|top| read(&text_of(top, MAX_METADATA_BYTES)?)) else { return Vec::new() };
    tops.iter().map(|top| Some(claim(&top.name, details.get(&top.name).filter(|_| top.is_folder)?))).collect()
}

fn claim(folder: &str, details: &Details) -> Claim {
    let student = |submitters: &[BTreeMap<String, String>]| {
        let values = |key| submitters.iter().filter_map(|fields| fields.get(key).cloned()).collect::<Vec<_>>();
        let joined = |key| Some(values(key).join(", ")).filter(|joined| !joined.is_empty());
        let platform_id = joined(":sid").or_else(|| joined(":email"));
        Student { name: joined(":name"), platform_id, logins: values(":email"), ..Student::with_id(folder) }
    };
    let mut whole = student(&details.submitters);
    whole.handed_in = details.created_at.as_ref().and_then(|time| Moment::read(time).ok());
    if details.submitters.len() > 1 {
        whole.members = details.submitters.chunks(1).map(student).collect();
    }
    Claim {
        owner: if whole.logins.is_empty() { folder.into() } else { whole.logins.join(", ") },
        attempt: details.created_at.clone().unwrap_or_else(|| folder.into()),
        student: whole,
        ..Claim::default()
    }
}

/// A mapping or a sequence that is being read.
enum Open {
    /// With the key whose value comes next, or none where a key does.
    Mapping(Option<String>),
    Sequence,
}

/// Read as events, since the file holds every result of every attempt, and since an id such as `0101` must stay text.
fn read(text: &str) -> Option<BTreeMap<String, Details>> {
    let mut all: BTreeMap<String, Details> = BTreeMap::new();
    let (mut parser, mut open, mut anchored) = (Parser::new_from_str(text), Vec::new(), BTreeMap::new());
    loop {
        let value = match parser.next_token().ok()?.0 {
            Event::StreamEnd => return Some(all),
            Event::MappingStart(..) => {
                if let [Open::Mapping(Some(folder)), Open::Mapping(Some(key)), Open::Sequence] = &open[..]
                    && key == ":submitters"
                {
                    all.entry(folder.clone()).or_default().submitters.push(BTreeMap::new());
                }
                open.push(Open::Mapping(None));
                continue;
            }
            Event::SequenceStart(..) => {
                open.push(Open::Sequence);
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => open.pop().map(|_| String::new())?,
            Event::Scalar(value, _, 0, _) => value,
            Event::Scalar(value, _, anchor, _) => anchored.entry(anchor).or_insert(value).clone(),
            Event::Alias(anchor) => anchored.get(&anchor).cloned().unwrap_or_default(),
            _ => continue,
        };
        if !["", "~"].contains(&value.as_str()) {
            keep(&mut all, &open, &value);
        }
        if let Some(Open::Mapping(key)) = open.last_mut() {
            *key = key.is_none().then_some(value);
        }
    }
}

fn keep(all: &mut BTreeMap<String, Details>, open: &[Open], value: &str) {
    let [Open::Mapping(Some(folder)), Open::Mapping(Some(key)), inner @ ..] = open else { return };
    match (key.as_str(), inner) {
        (":created_at", []) => all.entry(folder.clone()).or_default().created_at = Some(value.into()),
        (":submitters", [Open::Sequence, Open::Mapping(Some(field))]) => {
            if let Some(fields) = all.get_mut(folder).and_then(|details| details.submitters.last_mut()) {
                fields.insert(field.clone(), value.into());
            }
        }
        _ => {}
    }
}
