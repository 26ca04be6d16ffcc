//! A sheet's gradebook. For each exercise, a student gets the mark of their best attempt before the due date.

use jiff::Timestamp;

use super::Classroom;
use crate::class::Depth;
use crate::intake;
use crate::moment::Moment;
use crate::platform::gradebook::{Choices, Gradebook, Mark};
use crate::roster::{Owner, Plain, Trust};
use crate::serve::catalogue::{Offer, Unit};
use crate::serve::record::{Attempt, Record};
use crate::serve::refusal::Refusal;
use crate::serve::{Site, lock};
use crate::sheet::{HandedIn, Override, Overrides, Score, Sheet};
use crate::words::counted;

pub struct Exported {
    pub file: Vec<u8>,
    /// What was entered, and whose mark was not.
    pub remarks: Vec<String>,
}

/// There is none for a student who has done nothing in time. The error says why a person must give it.
type SeatMark = Option<Result<Mark, String>>;

impl Classroom {
    /// Fills in a copy of the roster or, if one is given, of a platform's gradebook.
    pub(super) fn gradebook(&self, site: &Site, unit: &Unit, platform: Option<&[u8]>) -> Result<Exported, Refusal> {
        let (gradebook, owners) = self.open_gradebook(unit.sheet, platform).map_err(Refusal::Unusable)?;
        let (mut rows, mut remarks) = (vec![None; gradebook.roster().people.len()], Vec::new());
        let mut absent = Vec::new();
        for ((person, owner), mark) in self.roster.people.iter().zip(owners).zip(self.marks(site, unit)?) {
            let mut left_out = |reason: &str| remarks.push(format!("No mark for {}: {reason}.", person.label()));
            match (mark, &owner) {
                (None, _) => absent.push(person.label()),
                (Some(Err(reason)), _) => left_out(&reason),
                (_, Owner::Unknown(reason)) => left_out(reason),
                (Some(Ok(mark)), _) => owner.people().iter().for_each(|&row| rows[row] = Some(mark.clone())),
            }
        }
        let filled = gradebook.fill(&rows);
        remarks.insert(0, format!("Entered {} under `{}`.", counted(&filled.marks, "mark"), filled.column));
        remarks.extend((!absent.is_empty()).then(|| format!("No attempt before the due date: {}.", absent.join("; "))));
        let changes = filled.replaced.iter();
        remarks
            .extend(changes.map(|[name, before, now]| format!("The mark of {name} was {before}, and is now {now}.")));
        remarks.extend(filled.excused.iter().map(|name| format!("No mark for {name}: the gradebook excuses them.")));
        Ok(Exported { file: filled.bytes, remarks })
    }

    /// With each seat's row of it.
    fn open_gradebook(&self, sheet: &Sheet, platform: Option<&[u8]>) -> Result<(Gradebook, Vec<Owner>), String> {
        let seats = 0..self.roster.people.len();
        let Some(file) = platform else {
            let gradebook =
                Gradebook::of_roster(Plain::read(&self.roster_file)?, &sheet.title, sheet.points().to_f64());
            return Ok((gradebook, seats.map(|seat| Owner::People(vec![seat])).collect()));
        };
        let gradebook = Gradebook::read(file, &Choices { title: &sheet.title, column: None, points: None })?;
        let students: Vec<_> = seats.map(|seat| self.as_in_a_download(seat)).collect();
        let owners = gradebook.roster().matching(&students, Trust::IdAndName)?.owners;
        Ok((gradebook, owners))
    }

    /// The overrides are read again, so that the teacher can add one without stopping the site.
    fn marks(&self, site: &Site, unit: &Unit) -> Result<Vec<SeatMark>, Refusal> {
        let sheet = unit.sheet;
        let overrides =
            Overrides::beside(sheet).and_then(|it| it.of_each(&self.roster)).map_err(Refusal::for_teacher)?;
        lock(&self.overrides)[unit.position].clone_from(&overrides);
        let columns = site.catalogue.offers[unit.offers.clone()].iter();
        let columns =
            columns.map(|offer| self.scores(site, sheet, offer, &overrides)).collect::<Result<Vec<_>, _>>()?;
        let mark = |(seat, own): (usize, &Override)| {
            let scores: Vec<Score> = columns.iter().map(|column| column[seat]).collect();
            let has_work = own.gives_points() || scores.iter().any(|score| *score != Score::Missing);
            has_work.then(|| Mark::of_sheet(sheet, &sheet.marks(&scores, HandedIn::Unknown, own)))
        };
        Ok(overrides.iter().enumerate().map(mark).collect())
    }

    /// For each seat. Every mark comes from a full grading, by the exercise as it is now.
    fn scores(&self, site: &Site, sheet: &Sheet, offer: &Offer, overrides: &[Override]) -> Result<Vec<Score>, Refusal> {
        let (mut work, mut seats) = (Vec::new(), Vec::new());
        for (seat, student) in self.students().enumerate() {
            let lateness = |at| sheet.deadline.lateness(HandedIn::At(Moment::Instant(at)), overrides[seat].extension);
            for source in contenders(&site.store.read(student, offer)?, offer, |at| lateness(at).is_none()) {
                work.push((intake::Student { id: format!("{:09}", seats.len()), ..Default::default() }, source));
                seats.push(seat);
            }
        }
        let mut scores = vec![Vec::new(); overrides.len()];
        if !work.is_empty() {
            let mut entries = self.grade(offer, work, Depth::Marks)?.entries;
            entries.sort_by(|a, b| a.submission.student.id.cmp(&b.submission.student.id));
            for (entry, seat) in entries.iter().zip(seats) {
                scores[seat].push(Score::of(entry.overall()));
            }
        }
        Ok(scores.iter().map(|scores| best_of(scores)).collect())
    }
}

/// The code that may earn the best mark, oldest first: the best whose mark is known, all whose mark is not, and the last.
fn contenders(record: &Record, offer: &Offer, is_on_time: impl Fn(Timestamp) -> bool) -> Vec<String> {
    let on_time: Vec<&Attempt> = record.attempts.iter().filter(|attempt| attempt.at.is_none_or(&is_on_time)).collect();
    let score = |attempt: &Attempt| attempt.score.filter(|_| attempt.fingerprint == offer.fingerprint);
    let best = on_time.iter().filter_map(|attempt| score(attempt)).reduce(f64::max);
    let best = on_time.iter().rposition(|attempt| score(attempt) == best);
    let contends =
        |&(at, attempt): &(usize, &&Attempt)| score(attempt).is_none() || Some(at) == best || at + 1 == on_time.len();
    let checked = on_time.iter().enumerate().filter(contends).map(|(_, attempt)| (attempt.at, &attempt.source));
    let unchecked = record.unchecked.iter().filter(|it| is_on_time(it.at)).map(|it| (Some(it.at), &it.source));
    let mut all: Vec<_> = checked.chain(unchecked).collect();
    all.sort_by_key(|(at, _)| *at);
    all.into_iter().map(|(_, source)| source.clone()).collect()
}

/// Of one student's scores, oldest first. A last attempt that only a person can mark may be the best, unless one is full.
fn best_of(scores: &[Score]) -> Score {
    let earned = scores.iter().filter_map(|&score| match score {
        Score::Earned { share, is_provisional } => Some((share, !is_provisional, score)),
        _ => None,
    });
    let best = earned.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    match (best, scores.last()) {
        (Some((share, ..)), Some(Score::NeedsAPerson)) if share < 1.0 => Score::NeedsAPerson,
        (Some((.., best)), _) => best,
        (None, last) => last.copied().unwrap_or(Score::Missing),
    }
}
