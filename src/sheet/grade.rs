//! Grades a class on a whole sheet, an exercise at a time.

use rustc_hash::FxHashMap;

use super::find::{self, Division, Finder};
use super::roll::{Member, Roll};
use super::trial::{self, Doubt};
use super::{Marks, Score, Sheet};
use crate::class::{self, Depth, Entry, Options, Results};
use crate::intake::{Intake, Skipped, Student, Submission, is_closed};

pub struct SheetResults<'a> {
    pub sheet: &'a Sheet,
    /// For each exercise, of those who answered it.
    pub exercises: Vec<Results>,
    pub hand_ins: Vec<HandIn>,
    pub standings: Vec<Standing>,
    /// Files that belong to no student.
    pub skipped: Vec<Skipped>,
}

/// All that one student or team handed in.
pub struct HandIn {
    pub student: Student,
    /// For each exercise, a position among its entries.
    pub entries: Vec<Option<usize>>,
    /// The Java files that answer no exercise.
    pub unused: Vec<String>,
    pub skipped: Vec<Skipped>,
    pub notes: Vec<String>,
}

/// One row of the grid.
pub struct Standing {
    pub member: Member,
    /// None for a student who handed in nothing, unless the teacher gave points.
    pub marks: Option<Marks>,
}

/// `intake` has every version of each file. `options` are for each exercise, and `progress` counts a submission once
/// for each too.
pub fn grade<'a>(
    sheet: &'a Sheet,
    intake: Intake,
    roll: Roll,
    options: &dyn Fn(usize) -> Options,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<SheetResults<'a>, class::Error> {
    let (finder, Intake { submissions, skipped }) = (Finder::new(sheet), intake);
    let mut divisions: Vec<Division> = submissions.iter().map(|whole| finder.divide(&whole.files)).collect();
    let doubts = trial::settle(sheet, &mut divisions, &Options { depth: Depth::Marks, ..options(0) })?;
    let mut hand_ins: Vec<HandIn> = submissions.iter().zip(&divisions).map(hand_in).collect();
    let mut exercises = Vec::new();
    for (position, item) in sheet.items.iter().enumerate() {
        let answer =
            |(student, whole): (usize, _)| answer(whole, &divisions[student], position, &doubts[student][position]);
        let answers: Vec<Submission> = submissions.iter().enumerate().filter_map(answer).collect();
        progress(submissions.len() - answers.len());
        let intake = Intake { submissions: answers, skipped: Vec::new() };
        let mut results = class::grade(&item.exercise, intake, &options(position), progress)?;
        results.entries.iter_mut().flat_map(|entry| &mut entry.submission.files).for_each(find::restore);
        let ids = results.entries.iter().map(|entry| &entry.submission.student.id);
        let places: FxHashMap<&String, usize> = ids.zip(0..).collect();
        hand_ins.iter_mut().for_each(|hand_in| hand_in.entries.push(places.get(&hand_in.student.id).copied()));
        exercises.push(results);
    }
    let mut results = SheetResults { sheet, exercises, hand_ins, standings: Vec::new(), skipped };
    results.standings = roll.members.into_iter().map(|member| results.standing(member)).collect();
    Ok(results)
}

fn hand_in((whole, division): (&Submission, &Division)) -> HandIn {
    HandIn {
        student: whole.student.clone(),
        entries: Vec::new(),
        unused: division.unclaimed().into_iter().map(|file| division.name(file).into()).collect(),
        skipped: whole.skipped.clone(),
        notes: whole.notes.clone(),
    }
}

/// What a student handed in for one exercise. There is none only where nothing could be hiding it.
fn answer(whole: &Submission, division: &Division, item: usize, doubt: &Option<Doubt>) -> Option<Submission> {
    let student = Student { is_late: false, ..whole.student.clone() };
    let mut answer = Submission { student, files: division.sources(&division.roots[item]), ..Submission::default() };
    answer.keep_latest();
    match doubt {
        Some(Doubt::Guessed(how)) => answer.notes.push(how.clone()),
        Some(Doubt::Unclear(why)) => answer.refusal = Some(why.clone()),
        None if answer.files.is_empty() => {
            let closed = || whole.skipped.iter().find(|file| is_closed(&file.path));
            let may_hold_it = || closed().map(|file| format!("{} may hold it, and needs opening by hand", file.path));
            answer.refusal = Some(whole.refusal.clone().or_else(may_hold_it)?);
        }
        None => {}
    }
    Some(answer)
}

impl SheetResults<'_> {
    fn standing(&self, member: Member) -> Standing {
        let score = |item| self.entry(&member, item).map_or(Score::Missing, |entry| Score::of(entry.overall()));
        let scores: Vec<Score> = (0..self.exercises.len()).map(score).collect();
        let has_marks = member.hand_in.is_some() || member.own.gives_points();
        Standing { marks: has_marks.then(|| self.sheet.marks(&scores, member.handed_in, &member.own)), member }
    }

    pub fn hand_in(&self, member: &Member) -> Option<&HandIn> {
        Some(&self.hand_ins[member.hand_in?])
    }

    pub fn entry(&self, member: &Member, item: usize) -> Option<&Entry> {
        Some(&self.exercises[item].entries[self.hand_in(member)?.entries[item]?])
    }
}
