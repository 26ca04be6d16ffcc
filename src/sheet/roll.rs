//! The rows of a sheet's results: each student on the list, and each submission that is nobody's there.

use super::{HandedIn, Override, Overrides, SHEET, Sheet};
use crate::exercise::ExerciseError;
use crate::intake::{Numbering, Student};
use crate::roster::{Owner, Person, Roster};

pub struct Roll {
    /// The list's people come first, in its order.
    pub members: Vec<Member>,
    /// Where there is no list, an override may be for a student who has handed in nothing yet.
    pub unused_overrides: Vec<ExerciseError>,
}

pub struct Member {
    pub person: Person,
    /// Whether the roster or the gradebook has them.
    pub is_listed: bool,
    /// Its position among the submissions.
    pub hand_in: Option<usize>,
    pub handed_in: HandedIn,
    pub own: Override,
}

impl Roll {
    /// `list` comes with the owner of each of `students`.
    pub fn new(
        sheet: &Sheet,
        students: &[&Student],
        list: Option<(&Roster, &[Owner])>,
        overrides: &Overrides,
    ) -> Result<Roll, ExerciseError> {
        let mut everyone = list.map(|(roster, _)| roster.clone()).unwrap_or_default();
        let listed = everyone.people.len();
        let mut hand_ins = vec![None; listed];
        for (position, student) in students.iter().enumerate() {
            let owners = list.map_or(&[][..], |(_, owners)| owners[position].people());
            for &owner in owners {
                hand_ins[owner] = Some(position);
                everyone.people[owner].details.push(student.id.clone());
            }
            if owners.is_empty() {
                hand_ins.push(Some(position));
                everyone.people.push(person(student));
            }
        }
        let (each, unused_overrides) = match list {
            Some(_) => (overrides.of_each(&everyone)?, Vec::new()),
            None => overrides.of_those_present(&everyone)?,
        };
        let member = |(position, (person, own)): (usize, (Person, Override))| {
            let hand_in: Option<usize> = hand_ins[position];
            let handed_in = hand_in.map_or(HandedIn::Unknown, |hand_in| handed_in(students[hand_in], &person));
            Member { person, is_listed: position < listed, hand_in, handed_in, own }
        };
        let members: Vec<Member> = everyone.people.into_iter().zip(each).enumerate().map(member).collect();
        members.iter().try_for_each(|member| member.check_zone(sheet))?;
        Ok(Roll { members, unused_overrides })
    }
}

impl Member {
    /// The teacher's word comes before the platform's.
    pub fn when(&self) -> HandedIn {
        self.own.handed_in.map_or(self.handed_in, HandedIn::At)
    }

    fn check_zone(&self, sheet: &Sheet) -> Result<(), ExerciseError> {
        match self.when() {
            HandedIn::At(moment) if sheet.deadline.needs_zone(moment, self.own.extension) => {
                let message = format!(
                    "{} handed in at {moment}, and only one of that and the due date says its time zone. Add a line \
                     such as `time_zone = \"Europe/Berlin\"` below `due`",
                    self.person.label()
                );
                Err(ExerciseError::in_file(sheet.folder.join(SHEET).display().to_string(), message))
            }
            _ => Ok(()),
        }
    }
}

fn person(student: &Student) -> Person {
    Person {
        name: student.name.clone().unwrap_or_default(),
        id: student.id.clone(),
        details: student.platform_id.iter().chain(&student.logins).cloned().collect(),
        ..Person::default()
    }
}

fn handed_in(student: &Student, person: &Person) -> HandedIn {
    match student.handed_in.or(person.handed_in) {
        Some(moment) => HandedIn::At(moment),
        None if student.numbering == Some(Numbering::Canvas) => HandedIn::Flagged { is_late: student.is_late },
        None => HandedIn::Unknown,
    }
}
