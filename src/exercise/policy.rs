//! What a teacher decides about marks and hints: the keys `marking`, `hints`, `require` and `forbid`.

mod marking;
mod ranking;
mod rules;
mod structure;
mod wording;

use serde::{Deserialize, Serialize};

pub use self::marking::{Credit, FromEstimate, Marking};
pub use self::ranking::Criterion;
pub use self::rules::{Construct, Rule, Rules};
pub use self::structure::{Declared, Structure};
pub use self::wording::Wording;
use super::Files;
use super::keys::{Checked, Entry, Table};

pub struct Policy {
    pub marking: Marking,
    /// The most that a hint may disclose.
    pub rung: Rung,
    pub wording: Wording,
    pub rank_by: Vec<Criterion>,
}

/// A step on the ladder of disclosure. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Rung {
    /// The progress bar, and how many inputs fail
    Bar,
    /// A few inputs that fail
    Inputs,
    /// A condition that says which inputs fail
    Region,
    /// The lines most likely at fault, and well-known mistakes
    Lines,
    /// A place where one small change is proved to help
    Edit,
}

const RUNGS: [(&str, Rung); 5] = [
    ("bar", Rung::Bar),
    ("inputs", Rung::Inputs),
    ("region", Rung::Region),
    ("lines", Rung::Lines),
    ("edit", Rung::Edit),
];

impl Policy {
    pub fn read(root: &Table, files: &Files) -> Checked<Policy> {
        // Where finding the rule is the game, a region would give it away.
        let rung = if root.optional("hide_statement", Entry::flag)? == Some(true) { Rung::Inputs } else { Rung::Edit };
        let mut policy = Policy {
            marking: Marking::read(root, files)?,
            rung,
            wording: Wording::default(),
            rank_by: ranking::read(root)?,
        };
        if let Some(hints) = root.optional("hints", Entry::table)? {
            hints.only(&["show", "wording"])?;
            policy.rung = hints.optional("show", |entry| entry.choice(&RUNGS))?.unwrap_or(policy.rung);
            if let Some(wording) = hints.get("wording") {
                policy.wording = Wording::read(wording, files)?;
            }
        }
        Ok(policy)
    }
}

/// The newest version of a policy or wording file that we read.
const VERSION: i64 = 1;

/// Parses a policy or wording file, which must state its version.
fn versioned(file: &str, text: &str) -> Checked<Table> {
    let table = Table::parse(file, text)?;
    let version = table.get("version").ok_or_else(|| table.error(format!("add the line `version = {VERSION}`")))?;
    if version.integer_in(1, i64::MAX)? > VERSION {
        return Err(version.error(format!("this howwrong reads version {VERSION}: install a newer one")));
    }
    Ok(table)
}

/// The file of the exercise that `entry` names.
fn own_file(entry: &Entry, files: &Files) -> Checked<Table> {
    let name = entry.text()?;
    let bytes = files.get(name).ok_or_else(|| entry.error(format!("the exercise's folder has no file {name:?}")))?;
    versioned(name, &crate::encoding::decode(bytes))
}
