//! The private links by which students and the teacher sign in. They stay the same from one start to the next.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::report::csv::inert;
use crate::roster::Roster;
use crate::serve::store::{Student, new_token};
use crate::storage::write_private;

const TOKENS: &str = "sign-in.json";
const VERSION: u32 = 1;

pub struct Links {
    teacher: String,
    /// For each seat.
    students: Vec<String>,
    /// By a token's hash, so that the time which a look-up takes says nothing of any token.
    seats: HashMap<blake3::Hash, usize>,
    /// Opens the teacher's reports and nothing else, until the server stops.
    pub(super) pass: String,
}

/// A token that is missing from the file is made anew, which is how a link that has leaked is replaced.
#[derive(Serialize, Deserialize)]
struct Tokens {
    version: u32,
    teacher: Option<String>,
    /// By id. Those who have left the roster stay here, and cannot sign in.
    students: BTreeMap<String, String>,
}

impl Links {
    /// The list for a mail merge, in the folder of students' work.
    pub const LIST: &str = "links.csv";

    pub fn open(data: &Path, roster: &Roster) -> io::Result<Links> {
        let path = data.join(TOKENS);
        let mut tokens = read(&path).map_err(|error| io::Error::other(format!("{TOKENS}: {error}")))?;
        let teacher = tokens.teacher.take().map_or_else(new_token, Ok)?;
        let mut students = Vec::new();
        for person in &roster.people {
            students.push(tokens.students.entry(person.id.clone()).or_insert(new_token()?).clone());
        }
        write_private(&path, &serde_json::to_vec_pretty(&Tokens { teacher: Some(teacher.clone()), ..tokens })?)?;
        let seats = students.iter().enumerate().map(|(seat, token)| (hash(token), seat)).collect();
        Ok(Links { teacher, students, seats, pass: new_token()? })
    }

    /// `site` ends in `/`. A token comes after the `#`, so it reaches no proxy's log.
    pub fn of_teacher(&self, site: &str) -> String {
        format!("{site}teacher/#sign-in={}", self.teacher)
    }

    pub fn of_students(&self, site: &str) -> impl Iterator<Item = String> {
        self.students.iter().map(move |token| format!("{site}#sign-in={token}"))
    }

    pub fn write_list(&self, data: &Path, roster: &Roster, site: &str) -> io::Result<()> {
        let mut list = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        list.write_record(["name", "id", "email", "link", "folder"])?;
        for (seat, (person, link)) in roster.people.iter().zip(self.of_students(site)).enumerate() {
            let folder = Student::in_class(&person.id, seat).folder_name();
            let cells = [&person.name, &person.id, person.email.as_deref().unwrap_or_default(), &link, &folder];
            list.write_record(cells.map(inert))?;
        }
        write_private(&data.join(Links::LIST), &list.into_inner().map_err(io::Error::other)?)
    }

    pub(in crate::serve) fn seat_of(&self, token: &str) -> Option<usize> {
        self.seats.get(&hash(token)).copied()
    }

    pub(super) fn is_teacher(&self, token: &str) -> bool {
        hash(token) == hash(&self.teacher)
    }

    pub(super) fn is_pass(&self, pass: &str) -> bool {
        hash(pass) == hash(&self.pass)
    }
}

fn hash(token: &str) -> blake3::Hash {
    blake3::hash(token.as_bytes())
}

fn read(path: &Path) -> io::Result<Tokens> {
    if !fs::exists(path)? {
        return Ok(Tokens { version: VERSION, teacher: None, students: BTreeMap::new() });
    }
    let mut tokens: Tokens = serde_json::from_slice(&fs::read(path)?)?;
    if tokens.version > VERSION {
        return Err(io::Error::other("a newer howwrong wrote this file"));
    }
    tokens.teacher.take_if(|token| token.is_empty());
    tokens.students.retain(|_, token| !token.is_empty());
    Ok(tokens)
}
