//! Finds the students and the columns of a gradebook, whatever language its headers are in.

use super::Choices;
use crate::intake::Numbering;
use crate::platform::sheet::Sheet;
use crate::words::suggestion;

/// Rows and columns are positions in the sheet.
pub struct Form {
    pub numbering: Numbering,
    /// Each student's row, with the platform's number for them.
    pub students: Vec<(usize, String)>,
    pub name: usize,
    /// The columns that may hold a name, a login or an address.
    pub identities: Vec<usize>,
    pub team: Option<usize>,
    pub grade: usize,
    pub grade_title: String,
    pub feedback: Option<usize>,
    pub points: f64,
    pub has_decimal_comma: bool,
}

impl Form {
    pub fn recognise(sheet: &Sheet, choices: &Choices) -> Result<Form, String> {
        let headers = || (0..sheet.rows.len()).map(|row| Header { sheet, row });
        if let Some((header, id)) =
            headers().find_map(|header| Some((header, header.named(&["student"]).and(header.named(&["id"]))?)))
        {
            return canvas(header, id, choices);
        }
        let participant_in = |header: Header| {
            let column = header.columns().find(|&column| participant(sheet.cell(header.row, column)).is_some())?;
            let above = headers().take(header.row).rfind(|above| !above.title(column).is_empty())?;
            (above.columns().filter(|&column| !above.title(column).is_empty()).count() > 1).then_some((above, column))
        };
        let (header, id) = headers().find_map(participant_in).ok_or(
            "this is neither a Moodle grading worksheet, with cells like `Participant 4821`, nor a Canvas gradebook, with \
             columns `Student` and `ID`. Download it again from the platform",
        )?;
        moodle(header, id, choices)
    }
}

#[derive(Clone, Copy)]
struct Header<'a> {
    sheet: &'a Sheet,
    row: usize,
}

impl<'a> Header<'a> {
    fn columns(self) -> std::ops::Range<usize> {
        0..self.sheet.rows[self.row].len()
    }

    fn title(self, column: usize) -> &'a str {
        self.sheet.cell(self.row, column)
    }

    /// `names` are in lower case.
    fn named(self, names: &[&str]) -> Option<usize> {
        self.columns().find(|&column| names.contains(&plain(self.title(column)).as_str()))
    }

    fn mentions(self, column: usize, words: &[&str]) -> bool {
        words.iter().any(|word| plain(self.title(column)).contains(word))
    }

    /// The rows below that have an id in `column`.
    fn students(self, column: usize, id: fn(&str) -> Option<&str>) -> Result<Vec<(usize, String)>, String> {
        let rows = self.row + 1..self.sheet.rows.len();
        let students: Vec<_> =
            rows.filter_map(|row| Some((row, id(self.sheet.cell(row, column))?.to_owned()))).collect();
        if students.is_empty() { Err("there are no students in it".into()) } else { Ok(students) }
    }

    /// The column that `--column` names, with or without Canvas's number.
    fn chosen(self, name: &str) -> Result<usize, String> {
        let fits = |&column: &usize| {
            [Some(self.title(column)), assignment(self.title(column))]
                .into_iter()
                .flatten()
                .any(|title| plain(title) == plain(name))
        };
        let titles: Vec<&str> = self.columns().map(|column| self.title(column)).collect();
        match self.columns().filter(fits).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => Err(format!("there is no column `{name}`. {}", suggestion(name, &titles))),
            _ => Err(format!("several columns are called `{name}`: give --column the whole header")),
        }
    }
}

fn plain(title: &str) -> String {
    title.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// A spreadsheet may have added decimals, or a `'` to keep it as text.
fn whole_number(cell: &str) -> Option<&str> {
    let digits = cell.strip_suffix(".0").or(cell.strip_suffix(".00")).unwrap_or(cell).trim_start_matches('\'');
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// The number in `Participant 4821`.
fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_one_word = word.starts_with(char::is_alphabetic) && !word.contains(|c: char| c.is_ascii_digit());
    whole_number(&cell[word.len()..]).filter(|_| is_one_word)
}

/// The title in `Triangle (5501)`.
fn assignment(header: &str) -> Option<&str> {
    let (title, number) = header.strip_suffix(')')?.rsplit_once('(')?;
    whole_number(number).map(|_| title.trim())
}

fn positive(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0)
}

/// `1,000` could be one or a thousand, so it is not guessed.
fn full_marks(cell: &str, choices: &Choices) -> Result<f64, String> {
    let is_ambiguous = cell.split_once(['.', ',']).is_some_and(|(_, decimals)| decimals.len() == 3);
    let stated = choices.points.or(positive(cell).filter(|_| !is_ambiguous));
    let problem = if cell.is_empty() { "is not stated".into() } else { format!("cannot be read from {cell:?}") };
    stated.ok_or_else(|| format!("the full mark {problem}: give it with --points"))
}

fn canvas(header: Header, id: usize, choices: &Choices) -> Result<Form, String> {
    let sheet = header.sheet;
    let assignments: Vec<usize> =
        header.columns().filter(|&column| assignment(header.title(column)).is_some()).collect();
    let students = header.students(id, whole_number)?;
    // Marks in a column with another title are likely to be another assignment's.
    let has_marks = |column: usize| students.iter().any(|(row, _)| positive(sheet.cell(*row, column)).is_some());
    let grade = match (choices.column, &assignments[..]) {
        (Some(name), _) => header.chosen(name)?,
        (None, [only]) if !has_marks(*only) => *only,
        (None, []) => return Err("no column is an assignment's, like `Triangle (5501)`: name one with --column".into()),
        (None, _) => header.chosen(choices.title).map_err(|_| {
            let titles: Vec<&str> = assignments.iter().map(|&column| header.title(column)).collect();
            format!("say which assignment to fill in with --column. The gradebook has `{}`", titles.join("`, `"))
        })?,
    };
    let has_maxima = |&row: &usize| sheet.rows[row].iter().any(|cell| plain(cell).contains("points possible"));
    // In an export, that row comes just before the students.
    let maxima = (0..sheet.rows.len()).find(has_maxima).or(Some(students[0].0 - 1).filter(|&row| row > header.row));
    let most = maxima.map_or("", |row| sheet.cell(row, grade));
    let name = header.named(&["student"]).unwrap_or(0);
    Ok(Form {
        numbering: Numbering::Canvas,
        grade_title: header.title(grade).into(),
        students,
        name,
        identities: header.columns().filter(|&column| column == name || header.mentions(column, &["sis "])).collect(),
        team: None,
        grade,
        feedback: None,
        points: full_marks(most, choices)?,
        has_decimal_comma: most.contains(','),
    })
}

/// In any language, the maximum is the column with one number all the way down, and the grade is just before it.
fn moodle(header: Header, id: usize, choices: &Choices) -> Result<Form, String> {
    let sheet = header.sheet;
    let students = header.students(id, participant)?;
    let first = students[0].0;
    let is_constant = |&column: &usize| {
        let most = positive(sheet.cell(first, column));
        most.is_some() && students.iter().all(|(row, _)| positive(sheet.cell(*row, column)) == most)
    };
    let maximum = header.named(&["maximum grade"]).or_else(|| header.columns().rfind(is_constant));
    let holds_marks =
        |&column: &usize| students.iter().all(|(row, _)| !sheet.cell(*row, column).contains(char::is_alphabetic));
    let is_english = header.named(&["identifier"]).is_some();
    let before_maximum = || maximum?.checked_sub(1).filter(|_| !is_english).filter(holds_marks);
    let grade = match choices.column {
        Some(name) => header.chosen(name)?,
        None => header
            .named(&["grade"])
            .or_else(before_maximum)
            .ok_or("no column holds the grade: name it with --column")?,
    };
    let most = maximum.map_or("", |column| sheet.cell(first, column));
    let is_feedback = |&column: &usize| header.mentions(column, &["feedback", "comment", "coment", "komment"]);
    Ok(Form {
        numbering: Numbering::Moodle,
        grade_title: header.title(grade).into(),
        name: header.named(&["full name"]).unwrap_or(id + 1),
        identities: (0..grade).collect(),
        team: header.columns().find(|&column| header.mentions(column, &["group", "grup", "groep"])),
        feedback: header.named(&["feedback comments"]).or_else(|| (grade + 1..header.columns().end).rfind(is_feedback)),
        points: full_marks(most, choices)?,
        has_decimal_comma: most.contains(','),
        students,
        grade,
    })
}
