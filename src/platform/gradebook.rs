//! Fills in the teacher's own Moodle worksheet or Canvas gradebook.

mod form;

use self::form::Form;
use super::sheet::Sheet;
use crate::class::{Entry, Results, Verdict};
use crate::intake::Student;
use crate::report::phrases;

/// Ends the feedback that we write, so that a teacher's own is never replaced.
const SIGNATURE: &str = " (howwrong)";

pub struct Gradebook {
    sheet: Sheet,
    form: Form,
}

/// What the command line says about the gradebook.
pub struct Choices<'a> {
    pub title: &'a str,
    pub column: Option<&'a str>,
    pub points: Option<f64>,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub marks: usize,
    /// The names on the rows that no submission belongs to.
    pub absent: Vec<String>,
    /// The ids of submissions whose mark was not entered, with the reason.
    pub left_out: Vec<(String, String)>,
}

impl Gradebook {
    pub fn read(bytes: &[u8], choices: &Choices) -> Result<Gradebook, String> {
        let sheet = Sheet::read(bytes)?;
        Ok(Gradebook { form: Form::recognise(&sheet, choices)?, sheet })
    }

    pub fn fill(mut self, results: &Results) -> Filled {
        let rows: Vec<Vec<usize>> =
            results.entries.iter().map(|entry| self.rows_of(&entry.submission.student)).collect();
        let mut claims = vec![0; self.sheet.rows.len()];
        rows.iter().flatten().for_each(|&row| claims[row] += 1);
        let (mut marks, mut left_out) = (0, Vec::new());
        for (entry, rows) in results.entries.iter().zip(&rows) {
            let reason = match entry.overall().score {
                _ if rows.is_empty() => "no single row of the gradebook is theirs".into(),
                _ if rows.iter().any(|&row| claims[row] > 1) => "another submission belongs to the same row".into(),
                _ if rows.iter().all(|&row| self.is_excused(row)) => "the gradebook excuses them".into(),
                None => format!("the verdict is {}, so it needs a person", entry.overall().verdict.name()),
                Some(score) => {
                    marks += rows.iter().filter(|&&row| self.enter(row, score, entry, results)).count();
                    continue;
                }
            };
            left_out.push((entry.submission.student.id.clone(), reason));
        }
        let unclaimed = self.form.students.iter().filter(|(row, _)| claims[*row] == 0);
        let name = |(row, id): &(usize, String)| {
            Some(self.sheet.cell(*row, self.form.name)).filter(|name| !name.is_empty()).unwrap_or(id).to_owned()
        };
        Filled { absent: unclaimed.map(name).collect(), bytes: self.sheet.bytes(), marks, left_out }
    }

    /// A team has several rows. A platform's number is never second-guessed by a name, which two students may share.
    fn rows_of(&self, student: &Student) -> Vec<usize> {
        let rows_where = |fits: &dyn Fn(usize, &str) -> bool| -> Vec<usize> {
            self.form.students.iter().filter(|(row, id)| fits(*row, id)).map(|(row, _)| *row).collect()
        };
        let in_team = |row, _: &str| {
            self.form.team.is_some_and(|team| Some(self.sheet.cell(row, team)) == student.name.as_deref())
        };
        let team = rows_where(&in_team);
        if !team.is_empty() {
            return team;
        }
        if let Some(number) = student.platform_id.as_deref().filter(|id| id.parse::<u64>().is_ok()) {
            return rows_where(&|_, id| id == number);
        }
        let known_as = [Some(&student.id), student.platform_id.as_ref(), student.name.as_ref()];
        let known_as: Vec<String> = known_as.into_iter().flatten().map(|name| name.to_lowercase()).collect();
        let names_them = |cell: &str| {
            let cell = cell.to_lowercase();
            known_as.iter().any(|name| *name == cell || cell.split_once('@').is_some_and(|(login, _)| login == name))
        };
        let rows = rows_where(&|row, id| {
            names_them(id) || self.form.identities.iter().any(|&column| names_them(self.sheet.cell(row, column)))
        });
        if rows.len() == 1 { rows } else { Vec::new() }
    }

    fn is_excused(&self, row: usize) -> bool {
        self.sheet.cell(row, self.form.grade).eq_ignore_ascii_case("EX")
    }

    fn enter(&mut self, row: usize, score: f64, entry: &Entry, results: &Results) -> bool {
        if self.is_excused(row) {
            return false;
        }
        let points = format!("{:.2}", super::points(score, self.form.points));
        self.sheet.set(
            row,
            self.form.grade,
            if self.form.has_decimal_comma { points.replace('.', ",") } else { points },
        );
        if let Some(column) = self.form.feedback
            && (self.sheet.cell(row, column).is_empty() || self.sheet.cell(row, column).ends_with(SIGNATURE))
        {
            self.sheet.set(row, column, feedback(entry, results) + SIGNATURE);
        }
        true
    }
}

/// Moodle may read this as HTML, so it holds our own words and numbers alone.
fn feedback(entry: &Entry, results: &Results) -> String {
    let (finding, inputs) = (entry.overall(), phrases::inputs(&results.inputs));
    match (finding.verdict, &finding.failing) {
        (Verdict::Correct, _) if finding.score != Some(1.0) => {
            format!("Right on all {inputs}, but it breaks a rule of the exercise.")
        }
        (Verdict::Correct, _) => format!("Correct on all {inputs}."),
        (_, Some(failing)) => format!("Wrong on {} of {inputs}.", phrases::full_count(failing)),
        (_, None) => "It does not compile, or lacks a method that was asked for.".into(),
    }
}
