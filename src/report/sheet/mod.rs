//! A sheet's results as a table, CSV and JSON, and the words that they share with its pages.

pub mod csv;
pub mod json;
pub mod table;

use super::phrases;
use crate::sheet::{HandedIn, ItemMark, Marks, Points, Score, Sheet, SheetResults, Standing};
use crate::words::counted;

/// Why a teacher should look at a student's work.
pub struct Concern {
    /// The exercise, unless it is about all of them.
    pub item: Option<usize>,
    pub text: String,
    /// It may name files, and so students.
    pub private: Option<String>,
    /// Whether the student has no mark until it is settled.
    pub holds_up_the_mark: bool,
}

/// What the teacher has overridden is settled.
pub fn concerns(results: &SheetResults, Standing { member, marks }: &Standing) -> Vec<Concern> {
    let (Some(hand_in), Some(marks)) = (results.hand_in(member), marks.as_ref().filter(|it| !it.is_own_total)) else {
        return Vec::new();
    };
    let about_all = |text: &str, private| Concern { item: None, text: text.into(), private, holds_up_the_mark: false };
    let about_one = |(item, mark): (usize, &ItemMark)| {
        let entry = results.entry(member, item).filter(|_| mark.own.is_none())?;
        let private = Some(entry.submission.notes.join("; ")).filter(|notes| !notes.is_empty());
        let text = match &entry.overall().problem {
            Some(problem) if mark.score == Score::NeedsAPerson => phrases::nameless_problem(entry, problem),
            _ if mark.score == Score::NeedsAPerson => phrases::undecided(entry.overall()),
            _ if mark.is_provisional() => "the mark is provisional".into(),
            _ => private.as_ref().map(|_| "graded, with a note".into())?,
        };
        let private = entry.submission.refusal.clone().or(private);
        Some(Concern { item: Some(item), text, private, holds_up_the_mark: mark.score == Score::NeedsAPerson })
    };
    let mut concerns: Vec<Concern> = marks.items.iter().enumerate().filter_map(about_one).collect();
    if !member.is_listed && results.standings[0].member.is_listed {
        let stray = about_all("this submission was matched to nobody on the list", None);
        concerns.push(Concern { holds_up_the_mark: true, ..stray });
    }
    if !hand_in.unused.is_empty() && marks.items.iter().any(|mark| mark.score == Score::Missing && mark.own.is_none()) {
        let text = "an exercise has no solution, and some Java answers no exercise";
        concerns.push(about_all(text, Some(hand_in.unused.join(", "))));
    }
    if marks.lateness.is_some_and(|lateness| lateness.is_provisional) {
        concerns.push(about_all("the platform does not say how late it is: one day is charged", None));
    }
    if member.when() == (HandedIn::Flagged { is_late: true }) && member.own.extension.is_some() {
        concerns.push(about_all("the platform does not say whether it came within the extension: it counts so", None));
    }
    concerns.extend(hand_in.notes.iter().map(|note| about_all("there is a note", Some(note.clone()))));
    concerns
}

/// `5 exercises, 20 points, due 2026-10-09 17:00`.
pub fn outline(sheet: &Sheet) -> String {
    let due = sheet.deadline.due.map(|due| format!(", due {due}")).unwrap_or_default();
    format!("{}, {} points{due}", counted(&sheet.items.len(), "exercise"), sheet.points())
}

/// Says so where a late policy could not be applied.
pub fn undated(results: &SheetResults) -> Option<String> {
    let deadline = &results.sheet.deadline;
    let is_unknown = |Standing { member, .. }: &&Standing| match member.when() {
        HandedIn::Unknown => member.hand_in.is_some(),
        HandedIn::At(_) => member.own.extension.or(deadline.due).is_none(),
        HandedIn::Flagged { .. } => false,
    };
    let students = results.standings.iter().filter(is_unknown).count();
    (students > 0 && deadline.has_penalty()).then(|| {
        format!("Nothing says whether the work of {} was late, so it loses nothing.", counted(&students, "student"))
    })
}

/// `3.5`, with `?` if it is provisional and `*` if it is the teacher's.
pub fn cell(mark: &ItemMark) -> String {
    match (mark.own, mark.score) {
        (None, Score::Missing) => "-".into(),
        _ => flagged(mark.points(), mark.own.is_some(), mark.is_provisional()),
    }
}

pub fn total(marks: &Marks) -> String {
    flagged(marks.total, marks.is_own_total, marks.is_provisional())
}

fn flagged(points: Option<Points>, is_own: bool, is_provisional: bool) -> String {
    match points {
        None => "?".into(),
        Some(points) if is_own => format!("{points}*"),
        Some(points) if is_provisional => format!("{points}?"),
        Some(points) => points.to_string(),
    }
}

/// `2 days, -20%`.
pub fn lateness(marks: &Marks) -> String {
    let Some(lateness) = marks.lateness else { return String::new() };
    let days = lateness.days.map_or("late".into(), |days| counted(&days, "day"));
    let is_charged = lateness.penalty > 0.0 && !marks.is_own_total;
    if is_charged { format!("{days}, -{}", phrases::score(lateness.penalty)) } else { days }
}
