//! Fills in the teacher's own gradebook: Moodle's worksheet, Canvas's or Brightspace's export, or a plain roster.

mod form;

use self::form::Form;
use crate::class::{Entry, Results, Verdict};
use crate::report::csv::inert;
use crate::report::phrases;
use crate::roster::table::Table;
use crate::roster::{Plain, Roster};
use crate::sheet::{Marks, Score, Sheet};

/// Ends the feedback that we write, so that a teacher's own is never replaced.
const SIGNATURE: &str = " (howwrong)";

pub struct Gradebook {
    table: Table,
    form: Form,
}

/// What the command line says about the gradebook.
pub struct Choices<'a> {
    pub title: &'a str,
    pub column: Option<&'a str>,
    pub points: Option<f64>,
}

#[derive(Clone)]
pub struct Mark {
    /// From 0 to 1.
    pub score: f64,
    /// Moodle may read this as HTML, so it must hold nothing that a student wrote.
    pub feedback: String,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub marks: usize,
    pub column: String,
    /// Each row's name, with the mark that it had and the different one that it has now.
    pub replaced: Vec<[String; 3]>,
    /// The names on rows that the gradebook excuses, whose marks were left out.
    pub excused: Vec<String>,
}

impl Gradebook {
    /// A platform's own.
    pub fn read(bytes: &[u8], choices: &Choices) -> Result<Gradebook, String> {
        let (table, form) = form::read(bytes, choices)?;
        Ok(Gradebook { table, form })
    }

    /// A plain roster, with marks out of `points` in a column called `title`, which is added if it is not there.
    pub fn of_roster(Plain { roster, mut table, rows }: Plain, title: &str, points: f64) -> Gradebook {
        let title = inert(title);
        let there = table.titles().columns().find(|&column| table.titles().cell(column) == title);
        let is_blank_or_marks =
            |&column: &usize| rows.iter().all(|&row| !table.row(row).cell(column).contains(char::is_lowercase));
        let grade = there.filter(is_blank_or_marks).unwrap_or_else(|| table.add_column(title));
        let has_decimal_comma = table.suggests_decimal_comma();
        Gradebook { table, form: Form { roster, rows, grade, feedback: None, points, has_decimal_comma } }
    }

    pub fn roster(&self) -> &Roster {
        &self.form.roster
    }

    /// `marks` has one for each person of the roster. A row with none is left as it was.
    pub fn fill(self, marks: &[Option<Mark>]) -> Filled {
        let Gradebook { mut table, form } = self;
        let (mut entered, mut replaced, mut excused) = (0, Vec::new(), Vec::new());
        for ((person, &row), mark) in form.roster.people.iter().zip(&form.rows).zip(marks) {
            let Some(Mark { score, feedback }) = mark else { continue };
            let before = table.row(row).cell(form.grade).to_owned();
            if before.eq_ignore_ascii_case("EX") {
                excused.push(person.label().into());
                continue;
            }
            let points = super::points(*score, form.points);
            let now = format!("{points:.2}").replace('.', if form.has_decimal_comma { "," } else { "." });
            if !before.is_empty() && before.replace(',', ".").parse() != Ok(points) {
                replaced.push([person.label().into(), before, now.clone()]);
            }
            table.set(row, form.grade, now);
            let is_ours = |cell: &str| cell.is_empty() || cell.ends_with(SIGNATURE);
            if let Some(column) = form.feedback.filter(|&column| is_ours(table.row(row).cell(column))) {
                table.set(row, column, format!("{feedback}{SIGNATURE}"));
            }
            entered += 1;
        }
        let column = table.titles().cell(form.grade).into();
        Filled { bytes: table.bytes(), marks: entered, column, replaced, excused }
    }
}

impl Mark {
    /// For one exercise. The error says why there is none.
    pub fn of(entry: &Entry, results: &Results) -> Result<Mark, String> {
        let (finding, inputs) = (entry.overall(), phrases::inputs(&results.inputs));
        let score = finding
            .suggested_score
            .ok_or_else(|| format!("the verdict is {}, so it needs a person", finding.verdict.name()))?;
        let feedback = match (finding.verdict, &finding.failing) {
            (Verdict::Correct, _) if score < 1.0 => {
                format!("Right on all {inputs}, but it breaks a rule of the exercise.")
            }
            (Verdict::Correct, _) => format!("Correct on all {inputs}."),
            (Verdict::Undecided, _) => format!("Provisional: {}.", phrases::undecided(finding)),
            _ if finding.is_only_wording => "Only the wording of its output differs.".into(),
            _ if finding.is_only_slow => "Provisional: right, but too slow on some inputs.".into(),
            (_, Some(failing)) if finding.is_provisional() => {
                format!("Provisional: wrong on {} of {inputs}.", phrases::full_count(failing))
            }
            (_, Some(failing)) => format!("Wrong on {} of {inputs}.", phrases::full_count(failing)),
            (_, None) => "It does not compile, or lacks a method that was asked for.".into(),
        };
        Ok(Mark { score, feedback })
    }

    /// For a whole sheet. The error says why there is none.
    pub fn of_sheet(sheet: &Sheet, marks: &Marks) -> Result<Mark, String> {
        let items = || sheet.items.iter().zip(&marks.items);
        let Some(total) = marks.total else {
            let unmarked = items().filter(|(_, mark)| mark.points().is_none());
            let names: Vec<&str> = unmarked.map(|(item, _)| item.name.as_str()).collect();
            return Err(format!("a person must give points for `{}`, in overrides.toml", names.join("`, `")));
        };
        let each = items().map(|(item, mark)| match (mark.points(), mark.own, mark.score) {
            (_, None, Score::Missing) => format!("{} not found", item.name),
            (Some(points), ..) => format!("{} {points} of {}", item.name, item.points),
            (None, ..) => format!("{} marked by hand", item.name),
        });
        let mut sentences = vec![format!("{}.", each.collect::<Vec<_>>().join(", "))];
        sentences.extend(marks.adjustment());
        sentences.extend(marks.is_provisional().then(|| "The mark is provisional.".into()));
        sentences.extend(items().filter_map(|(item, mark)| Some(format!("{}: {}", item.name, mark.comment.as_ref()?))));
        sentences.extend(marks.comment.clone());
        Ok(Mark { score: total.share_of(sheet.points()), feedback: inert(&sentences.join(" ")) })
    }
}
