//! Who is in a class, and whose each submission is. A plain roster and a platform's gradebook both say so.

mod matching;
pub mod names;
mod plain;
pub mod table;

use rustc_hash::FxHashMap;

pub use self::matching::{Matching, Owner, Trust};
pub use self::plain::Plain;
use crate::intake::Numbering;
use crate::moment::Moment;

#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub people: Vec<Person>,
    /// The platform whose numbers the ids are.
    pub numbering: Option<Numbering>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Person {
    /// Empty where the platform hides names.
    pub name: String,
    /// No two people of a roster share one.
    pub id: String,
    pub email: Option<String>,
    /// Other cells of their row that may hold a login, a number or a team.
    pub details: Vec<String>,
    /// From a column that is known to hold teams.
    pub team: Option<String>,
    /// When they last handed something in, by the platform's gradebook.
    pub handed_in: Option<Moment>,
}

impl Person {
    /// Their name, or else their id.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }
}

impl Roster {
    /// Each person comes with the line that they are on.
    pub fn new(people: Vec<(usize, Person)>, numbering: Option<Numbering>) -> Result<Roster, String> {
        if people.is_empty() {
            return Err("there are no students in it".into());
        }
        let mut lines = FxHashMap::default();
        for (line, Person { id, .. }) in &people {
            if let Some(first) = lines.insert(names::plain_id(id), line) {
                return Err(format!("lines {first} and {line} both have the id `{id}`: each student needs one row"));
            }
        }
        Ok(Roster { people: people.into_iter().map(|(_, person)| person).collect(), numbering })
    }
}
