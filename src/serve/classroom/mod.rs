//! A named class on the site: who may sign in, and what their teacher sees.
//!
//! `links` holds the tokens, `grid` how everyone stands, `reports` and `marks` grade the class's work as `howwrong grade`
//! would, and `routes` gives all that to the teacher alone.

mod grid;
mod links;
mod marks;
mod reports;
mod routes;

use std::sync::Mutex;

use tokio::sync::oneshot;

use self::grid::Grid;
pub use self::links::Links;
use self::reports::Reports;
pub(super) use self::routes::router;
use super::catalogue::{Catalogue, Offer, Unit};
use super::record::Record;
use super::refusal::Refusal;
use super::store::Student;
use super::tutoring::files;
use super::{Site, lock};
use crate::class::{self, Depth, Results};
use crate::exercise::ExerciseError;
use crate::intake::{self, Intake, Submission};
use crate::moment::Moment;
use crate::roster::{Person, Roster};
use crate::sheet::{Override, Overrides};

const DESK_STACK_BYTES: usize = 16 << 20;

/// A *seat* is a position in the roster.
pub struct Classroom {
    roster: Roster,
    /// The roster's file, to write marks into a copy of.
    roster_file: Vec<u8>,
    pub(super) links: Links,
    /// For each sheet, and each seat, as last read.
    overrides: Mutex<Vec<Vec<Override>>>,
    grid: Mutex<Grid>,
    reports: Reports,
    options: class::Options,
    /// Held while the class's work is graded, which is done for one of the teacher's requests at a time.
    desk: tokio::sync::Mutex<()>,
}

impl Classroom {
    pub fn new(
        roster: Roster,
        roster_file: Vec<u8>,
        links: Links,
        catalogue: &Catalogue,
        options: class::Options,
    ) -> Result<Classroom, ExerciseError> {
        let overrides = catalogue.units.iter().map(|unit| Overrides::beside(unit.sheet)?.of_each(&roster));
        Ok(Classroom {
            overrides: overrides.collect::<Result<Vec<_>, _>>()?.into(),
            grid: Grid::new(roster.people.len(), catalogue.offers.len()).into(),
            reports: Reports::default(),
            options,
            desk: tokio::sync::Mutex::default(),
            roster,
            roster_file,
            links,
        })
    }

    pub fn size(&self) -> usize {
        self.roster.people.len()
    }

    pub(super) fn person(&self, student: Student) -> Option<&Person> {
        self.roster.people.get(student.seat?)
    }

    pub(super) fn student(&self, seat: usize) -> Student {
        Student::in_class(&self.roster.people[seat].id, seat)
    }

    pub(super) fn extension(&self, student: Student, unit: &Unit) -> Option<Moment> {
        lock(&self.overrides)[unit.position][student.seat?].extension
    }

    /// Keeps the teacher's grid up to date.
    pub(super) fn note(&self, student: Student, offer: &Offer, record: &Record) {
        student.seat.inspect(|&seat| lock(&self.grid).set(seat, offer, record));
    }

    fn students(&self) -> impl Iterator<Item = Student> {
        (0..self.size()).map(|seat| self.student(seat))
    }

    /// As a platform's download would name them.
    fn as_in_a_download(&self, seat: usize) -> intake::Student {
        let Person { id, name, email, .. } = self.roster.people[seat].clone();
        let (name, logins) = (Some(name).filter(|name| !name.is_empty()), email.into_iter().collect());
        intake::Student { platform_id: Some(id.clone()), id, name, logins, ..intake::Student::default() }
    }

    /// Results are stored, so only code that is new is graded.
    fn grade(&self, offer: &Offer, work: Vec<(intake::Student, String)>, depth: Depth) -> Result<Results, Refusal> {
        let submission = |(student, source)| Submission { student, files: files(source), ..Submission::default() };
        let intake = Intake { submissions: work.into_iter().map(submission).collect(), skipped: Vec::new() };
        let options = class::Options { depth, ..self.options.clone() };
        class::grade(offer.exercise, intake, &options, &drop).map_err(Refusal::for_teacher)
    }

    /// Does `work` on a thread of its own, once the teacher's earlier requests are done.
    async fn at_the_desk<T: Send + 'static>(
        &'static self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (desk, (sender, receiver)) = (self.desk.lock().await, oneshot::channel());
        std::thread::Builder::new().stack_size(DESK_STACK_BYTES).spawn(move || {
            _ = sender.send(work());
            drop(desk);
        })?;
        receiver.await.map_err(|_| Refusal::panicked())?
    }
}

impl Site {
    /// Fills the grid from the store, and takes up the attempts that the last server left unchecked.
    pub(super) fn resume_class(&'static self) {
        let Some(class) = &self.classroom else { return };
        for student in class.students() {
            let mut unchecked = Vec::new();
            for offer in &self.catalogue.offers {
                let record = self
                    .store
                    .read(student, offer)
                    .inspect_err(|error| (self.log)(&error.to_string()))
                    .unwrap_or_default();
                class.note(student, offer, &record);
                unchecked.extend(record.checking().map(|received| (offer, received.source.clone())));
            }
            tokio::spawn(async move {
                for (offer, source) in unchecked {
                    _ = self.attempt(student, offer, source).await;
                }
            });
        }
    }
}
