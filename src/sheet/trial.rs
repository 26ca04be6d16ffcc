//! Finds the solutions that no name points to, such as ten programs called as their student liked, by grading each
//! file that could be one.

use super::Sheet;
use super::find::{Chosen, Division};
use crate::class::{self, Finding, Options, Verdict};
use crate::intake::{Intake, Student, Submission};

/// A student with more for one exercise needs a person.
const MAX_CANDIDATES: usize = 30;

/// What is left in doubt about one student's solution to one exercise.
#[derive(Clone, Debug)]
pub enum Doubt {
    /// A file was chosen, and this says how.
    Guessed(String),
    /// None was, and one of them may deserve a mark.
    Unclear(String),
}

struct Trial {
    item: usize,
    file: usize,
    score: Option<f64>,
}

/// Adds to each division's roots. Gives each student's doubts, for each exercise.
pub fn settle(
    sheet: &Sheet,
    divisions: &mut [Division],
    options: &Options,
) -> Result<Vec<Vec<Option<Doubt>>>, class::Error> {
    let mut trials: Vec<Vec<Trial>> = divisions.iter().map(|_| Vec::new()).collect();
    for (item, exercise) in sheet.items.iter().map(|item| &item.exercise).enumerate() {
        divisions.iter_mut().for_each(take_the_only_pair);
        let pairs = |(student, division)| to_try(division, item).into_iter().map(move |file| (student, file));
        let pairs: Vec<(usize, usize)> = divisions.iter().enumerate().flat_map(pairs).collect();
        if pairs.is_empty() {
            continue;
        }
        let submission = |(number, &(student, file)): (usize, &(usize, usize))| Submission {
            student: Student { id: format!("{number:09}"), ..Student::default() },
            files: divisions[student].sources(&[file].into()),
            ..Submission::default()
        };
        let intake = Intake { submissions: pairs.iter().enumerate().map(submission).collect(), skipped: Vec::new() };
        let mut entries = class::grade(exercise, intake, options, &drop)?.entries;
        entries.sort_by(|a, b| a.submission.student.id.cmp(&b.submission.student.id));
        for (&(student, file), entry) in pairs.iter().zip(&entries) {
            let Finding { verdict, score, suggested_score, .. } = *entry.overall();
            let score = suggested_score.filter(|suggested| *suggested > 0.0).or(score);
            // A proof leaves no doubt, and spares trying the file on the later exercises.
            if verdict == Verdict::Correct && divisions[student].roots[item].is_empty() {
                divisions[student].roots[item].insert(file);
            }
            trials[student].push(Trial { item, file, score });
        }
    }
    Ok(divisions.iter_mut().zip(trials).map(|(division, trials)| choose(division, trials)).collect())
}

fn to_try(division: &Division, item: usize) -> Chosen {
    let candidates = division.roots[item].is_empty().then(|| division.candidates(item));
    candidates.filter(|candidates| candidates.len() <= MAX_CANDIDATES).unwrap_or_default()
}

/// Where one exercise and one file are left for each other, there is nothing to choose.
fn take_the_only_pair(division: &mut Division) {
    let pairs = |item| division.candidates(item).into_iter().map(move |file| (item, file));
    if let [(item, file)] = division.unanswered().flat_map(pairs).collect::<Vec<_>>()[..] {
        division.roots[item].insert(file);
    }
}

/// The best score first, and each file for one exercise alone.
fn choose(division: &mut Division, mut trials: Vec<Trial>) -> Vec<Option<Doubt>> {
    let mut doubts = vec![None; division.roots.len()];
    trials.sort_by(|a, b| b.score.unwrap_or(0.0).total_cmp(&a.score.unwrap_or(0.0)));
    for &Trial { item, file, .. } in trials.iter().filter(|trial| trial.score.is_some_and(|score| score > 0.0)) {
        if division.roots[item].is_empty() && division.candidates(item).contains(&file) {
            division.roots[item].insert(file);
            let how = format!("no file is named after this exercise, and {} does best at it", division.name(file));
            doubts[item] = Some(Doubt::Guessed(how));
        }
    }
    take_the_only_pair(division);
    for item in division.unanswered() {
        // If each that is left earns nothing, the mark is the same whichever was meant.
        let earns_nothing =
            |&file: &usize| trials.iter().any(|it| (it.item, it.file, it.score) == (item, file, Some(0.0)));
        let candidates = division.candidates(item);
        if !candidates.iter().all(earns_nothing) {
            let names: Vec<&str> = candidates.iter().map(|&file| division.name(file)).collect();
            doubts[item] = Some(Doubt::Unclear(format!("it is not clear if any of {} answers it", names.join(", "))));
        }
    }
    doubts
}
