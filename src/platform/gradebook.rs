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
    pub column: String,
    /// Each row's name, with the mark that it had and the different one that it has now.
    pub replaced: Vec<[String; 3]>,
    /// Whether a submission fits no row, so that one of the absent may yet have handed it in.
    pub has_strays: bool,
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
        let earlier: Vec<String> = self.form.students.iter().map(|(row, _)| self.mark_on(*row).into()).collect();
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
        let changed = self.form.students.iter().zip(earlier).filter_map(|(student, before)| {
            let (now, number) = (self.mark_on(student.0), |mark: &str| mark.replace(',', ".").parse::<f64>().ok());
            (number(&before).is_some() && number(&before) != number(now)).then(|| [name(student), before, now.into()])
        });
        Filled {
            bytes: self.sheet.bytes(),
            marks,
            column: self.form.grade_title.clone(),
            replaced: changed.collect(),
            has_strays: rows.iter().any(Vec::is_empty),
            absent: unclaimed.map(name).collect(),
            left_out,
        }
    }

    /// A team has several rows.
    fn rows_of(&self, student: &Student) -> Vec<usize> {
        if student.numbering == Some(self.form.numbering) {
            return self.rows_by_number(student);
        }
        // Another platform's number says nothing here, and neither does this one's about a login.
        let own_id = student.platform_id.as_ref().filter(|_| student.numbering.is_none());
        let known_as = [Some(&student.id), own_id, student.name.as_ref()];
        let known_as: Vec<String> = known_as.into_iter().flatten().map(|name| name.to_lowercase()).collect();
        let names_them = |cell: &str| {
            let cell = cell.to_lowercase();
            known_as.iter().any(|name| *name == cell || cell.split_once('@').is_some_and(|(login, _)| login == name))
        };
        let rows = self.rows_where(|row, id| {
            student.platform_id.is_none() && names_them(id)
                || self.form.identities.iter().any(|&column| names_them(self.sheet.cell(row, column)))
        });
        if rows.len() == 1 { rows } else { Vec::new() }
    }

    /// A number is not second-guessed by a name, which two students may share, unless it may be a team's number.
    fn rows_by_number(&self, student: &Student) -> Vec<usize> {
        let has_number = |id: &str| Some(id) == student.platform_id.as_deref();
        let Some(teams) = self.form.team else {
            return self.rows_where(|_, id| has_number(id));
        };
        // Moodle respells a name to put it in a file's.
        let letters = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "");
        let is_named =
            |row, column| student.name.as_deref().map(letters) == Some(letters(self.sheet.cell(row, column)));
        let team = self.rows_where(|row, _| is_named(row, teams));
        match team.first().map(|&row| self.sheet.cell(row, teams)) {
            Some(first) if team.iter().all(|&row| self.sheet.cell(row, teams) == first) => team,
            Some(_) => self.rows_where(|row, _| Some(self.sheet.cell(row, teams)) == student.name.as_deref()),
            None => self.rows_where(|row, id| has_number(id) && is_named(row, self.form.name)),
        }
    }

    fn rows_where(&self, fits: impl Fn(usize, &str) -> bool) -> Vec<usize> {
        self.form.students.iter().filter(|(row, id)| fits(*row, id)).map(|(row, _)| *row).collect()
    }

    fn mark_on(&self, row: usize) -> &str {
        self.sheet.cell(row, self.form.grade)
    }

    fn is_excused(&self, row: usize) -> bool {
        self.mark_on(row).eq_ignore_ascii_case("EX")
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
