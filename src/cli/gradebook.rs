//! The flags of `howwrong grade` that name a gradebook or a roster, and what is said of filling it in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::{Failure, remark};
use crate::class::Results;
use crate::intake::Student;
use crate::platform::gradebook::{Choices, Filled, Gradebook, Mark};
use crate::roster::{Matching, Owner, Plain, Roster, Trust};
use crate::words::counted;

const FILE_NAME: &str = "gradebook.csv";

#[derive(Args)]
pub struct Flags {
    /// Moodle's worksheet, or Canvas's or Brightspace's gradebook. A copy with the marks goes to DIR/gradebook.csv
    #[arg(long, value_name = "CSV", requires = "out", group = "class_list")]
    gradebook: Option<PathBuf>,
    /// Where there is no platform, a list with the columns name, id and email. It is copied in the same way
    #[arg(long, value_name = "CSV", group = "class_list")]
    roster: Option<PathBuf>,
    /// The column to fill in [default: the one with the exercise's or the sheet's title, or the only one if it is empty]
    #[arg(long, value_name = "HEADER", requires = "class_list")]
    column: Option<String>,
    /// The full mark [default: the gradebook's own; on a roster, the sheet's total or 100]
    #[arg(long, value_name = "N", requires = "class_list", value_parser = super::flags::positive)]
    points: Option<f64>,
    /// Give a submission to the student whose id it has, even where the name is not theirs
    #[arg(long, requires = "class_list")]
    trust_ids: bool,
}

/// A gradebook that has been read.
pub struct Opened<'a> {
    gradebook: Gradebook,
    path: &'a Path,
    trust: Trust,
}

/// And whose each submission is.
pub struct Matched {
    gradebook: Gradebook,
    /// Of each submission, in the order of the matching.
    ids: Vec<String>,
    matching: Matching,
}

/// And with the marks in it.
pub struct Returned {
    filled: Filled,
    /// The names on the rows that no submission belongs to.
    pub absent: Vec<String>,
    /// Whether a submission fits no row, so that one of the absent may yet have handed it in.
    has_strays: bool,
    namesakes: usize,
    /// Whose mark was not entered, with the reason.
    left_out: Vec<(String, String)>,
}

fn refusal(path: &Path, reason: String) -> Failure {
    Failure::Usage(format!("{}: {reason}", path.display()))
}

impl Flags {
    /// `points` is the full mark on a roster, which states none.
    pub fn read(&self, title: &str, points: f64) -> Result<Option<Opened<'_>>, Failure> {
        let Some(path) = self.gradebook.as_ref().or(self.roster.as_ref()) else { return Ok(None) };
        let bytes = fs::read(path).map_err(|error| refusal(path, error.to_string()))?;
        let column = self.column.as_deref();
        let gradebook = if self.roster.is_some() {
            let with_marks =
                |plain| Gradebook::of_roster(plain, column.unwrap_or(title), self.points.unwrap_or(points));
            Plain::read(&bytes).map(with_marks)
        } else {
            Gradebook::read(&bytes, &Choices { title, column, points: self.points })
        };
        let trust = if self.trust_ids { Trust::IdAlone } else { Trust::IdAndName };
        Ok(Some(Opened { gradebook: gradebook.map_err(|reason| refusal(path, reason))?, path, trust }))
    }
}

impl Opened<'_> {
    pub fn matched<'a>(self, students: impl Iterator<Item = &'a Student> + Clone) -> Result<Matched, Failure> {
        let Opened { gradebook, path, trust } = self;
        let matching = gradebook.roster().matching(students.clone(), trust).map_err(|reason| refusal(path, reason))?;
        Ok(Matched { gradebook, ids: students.map(|student| student.id.clone()).collect(), matching })
    }
}

impl Matched {
    pub fn roster(&self) -> &Roster {
        self.gradebook.roster()
    }

    /// Of each submission.
    pub fn owners(&self) -> &[Owner] {
        &self.matching.owners
    }

    /// With the marks of one exercise.
    pub fn fill_from(self, results: &Results) -> Returned {
        let entries: BTreeMap<_, _> =
            results.entries.iter().map(|entry| (&entry.submission.student.id, entry)).collect();
        let (mut marks, mut unmarked) = (vec![None; self.roster().people.len()], Vec::new());
        for (id, owner) in self.ids.iter().zip(&self.matching.owners).filter(|(_, owner)| !owner.people().is_empty()) {
            match Mark::of(entries[id], results) {
                Ok(mark) => owner.people().iter().for_each(|&person| marks[person] = Some(mark.clone())),
                Err(reason) => unmarked.push((id.clone(), reason)),
            }
        }
        self.fill(&marks, unmarked)
    }

    /// `marks` has one for each person. `unmarked` says who handed something in and has none, and why.
    pub fn fill(self, marks: &[Option<Mark>], unmarked: Vec<(String, String)>) -> Returned {
        let Matched { gradebook, ids, matching: Matching { owners, absent } } = self;
        let stray = |(id, owner): (String, &Owner)| match owner {
            Owner::Unknown(reason) => Some((id, reason.to_string())),
            _ => None,
        };
        let strays: Vec<_> = ids.into_iter().zip(&owners).filter_map(stray).collect();
        let absent = absent.into_iter().filter(|&person| marks[person].is_none());
        Returned {
            absent: absent.map(|person| gradebook.roster().people[person].label().into()).collect(),
            filled: gradebook.fill(marks),
            has_strays: !strays.is_empty(),
            namesakes: owners.iter().filter(|owner| matches!(owner, Owner::Namesake(_))).count(),
            left_out: [strays, unmarked].concat(),
        }
    }
}

impl Returned {
    /// Its name and contents in a report's folder.
    pub fn file(&self) -> (String, Vec<u8>) {
        (FILE_NAME.into(), self.filled.bytes.clone())
    }

    pub fn announce(&self, folder: &Path) {
        let Filled { marks, column, replaced, excused, .. } = &self.filled;
        let (marks, path) = (counted(marks, "mark"), folder.join(FILE_NAME));
        remark(&format!("The gradebook to upload, with {marks} under `{column}`, is {}", path.display()));
        if self.namesakes > 0 {
            let count = counted(&self.namesakes, "submission");
            remark(&format!("  Matched by a name that just one row has, for want of an id in both files: {count}"));
        }
        if !self.absent.is_empty() {
            let heading = if self.has_strays { "No submission was matched to" } else { "Handed in nothing" };
            remark(&format!("  {heading}: {}", self.absent.join("; ")));
        }
        for [name, before, now] in replaced {
            remark(&format!("  The mark of {name} was {before}, and is now {now}"));
        }
        for name in excused {
            remark(&format!("  No mark entered for {name}: the gradebook excuses them"));
        }
        for (id, reason) in &self.left_out {
            remark(&format!("  No mark entered for {id}: {reason}"));
        }
    }
}
