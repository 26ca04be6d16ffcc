//! Finds the students and the columns of a platform's gradebook. Moodle's headers may be in any language.

use std::collections::BTreeSet;

use super::Choices;
use crate::intake::Numbering;
use crate::moment::Moment;
use crate::roster::names::{letters, whole_number};
use crate::roster::table::{Row, Table};
use crate::roster::{Person, Roster};
use crate::words::suggestion;

const UNKNOWN: &str = "this is neither a Moodle grading worksheet, with cells like `Participant 4821`, nor a Canvas \
                       gradebook, with columns `Student` and `ID`, nor Brightspace's, with `End-of-Line Indicator`. \
                       Download it again from the platform, or give a list of your own with --roster";

/// Parts of the word for a team.
const TEAM: [&str; 8] = ["group", "grup", "groep", "груп", "skupin", "ryhma", "csoport", "组"];

/// Rows and columns are positions in the table.
pub struct Form {
    pub roster: Roster,
    /// Each person's.
    pub rows: Vec<usize>,
    pub grade: usize,
    pub feedback: Option<usize>,
    pub points: f64,
    pub has_decimal_comma: bool,
}

pub fn read(bytes: &[u8], choices: &Choices) -> Result<(Table, Form), String> {
    let find_header = |rows: &[Row]| {
        let titled = rows.iter().position(|row| is_brightspace(row) || canvas_columns(row).is_some());
        titled.into_iter().chain(moodle_header(rows)).min()
    };
    let table = Table::read(bytes, find_header, UNKNOWN)?;
    let form = match canvas_columns(table.titles()) {
        _ if is_brightspace(table.titles()) => brightspace(&table, choices),
        Some((name, id)) => canvas(&table, &name, id, choices),
        None => moodle(&table, choices),
    }?;
    Ok((table, form))
}

/// The rows that `person` reads as a student's.
fn students(
    table: &Table,
    numbering: Option<Numbering>,
    person: impl Fn(&Row) -> Option<Person>,
) -> Result<(Vec<usize>, Roster), String> {
    let (rows, people) = table.body().filter_map(|(position, row)| Some((position, (row.line, person(row)?)))).unzip();
    Ok((rows, Roster::new(people, numbering)?))
}

fn cells(row: &Row, columns: impl IntoIterator<Item = usize>) -> Vec<String> {
    columns.into_iter().map(|column| row.cell(column).to_owned()).filter(|cell| !cell.is_empty()).collect()
}

/// Gives the assignment's own title, if a header is an assignment's.
type Assignment = fn(&str) -> Option<&str>;

/// The column that `--column` names, by its whole header or its assignment's title.
fn chosen(titles: &Row, name: &str, assignment: Assignment) -> Result<usize, String> {
    let plain = |title: &str| title.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let fits = |&column: &usize| {
        let header = titles.cell(column);
        [header].into_iter().chain(assignment(header)).any(|title| plain(title) == plain(name))
    };
    let all: Vec<&str> = titles.columns().map(|column| titles.cell(column)).collect();
    match titles.columns().filter(fits).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => Err(format!("there is no column `{name}`. {}", suggestion(name, &all))),
        _ => Err(format!("several columns are called `{name}`: give --column the whole header")),
    }
}

/// The column to fill in, of a gradebook that has one for each assignment of the course.
fn among_assignments(table: &Table, rows: &[usize], choices: &Choices, title: Assignment) -> Result<usize, String> {
    let titles = table.titles();
    let assignments: Vec<usize> = titles.columns().filter(|&column| title(titles.cell(column)).is_some()).collect();
    // Marks in a column with another title are likely to be another assignment's.
    let has_marks = |column: usize| rows.iter().any(|&row| positive(table.row(row).cell(column)).is_some());
    match (choices.column, &assignments[..]) {
        (Some(name), _) => chosen(titles, name, title),
        (None, [only]) if !has_marks(*only) => Ok(*only),
        (None, []) => Err("no column is an assignment's: export it again with one, or name one with --column".into()),
        (None, _) => chosen(titles, choices.title, title).map_err(|_| {
            let found = cells(titles, assignments).join("`, `");
            format!("say which assignment to fill in with --column. The gradebook has `{found}`")
        }),
    }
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

/// The name, which may be split in two, and the id.
fn canvas_columns(header: &Row) -> Option<(Vec<usize>, usize)> {
    let split = || Some(vec![header.titled(&["lastname"])?, header.titled(&["firstname"])?]);
    Some((header.titled(&["student"]).map(|whole| vec![whole]).or_else(split)?, header.titled(&["id"])?))
}

/// The title in `Triangle (5501)`.
fn canvas_assignment(header: &str) -> Option<&str> {
    let (title, number) = header.strip_suffix(')')?.rsplit_once('(')?;
    whole_number(number).map(|_| title.trim())
}

fn canvas(table: &Table, name: &[usize], id: usize, choices: &Choices) -> Result<Form, String> {
    let titles = table.titles();
    let logins = || titles.columns().filter(|&column| letters(titles.cell(column)).starts_with("sis"));
    let person = |row: &Row| {
        let (name, id) = (cells(row, name.iter().copied()).join(", "), whole_number(row.cell(id))?.into());
        Some(Person { name, id, details: cells(row, logins()), ..Person::default() })
    };
    let (rows, roster) = students(table, Some(Numbering::Canvas), person)?;
    let grade = among_assignments(table, &rows, choices, canvas_assignment)?;
    let has_maxima = |(_, row): &(_, &Row)| row.columns().any(|column| row.mentions(column, &["pointspossible"]));
    // In an export, that row comes just before the students.
    let maxima = table.body().find(has_maxima).or_else(|| table.body().take_while(|(row, _)| *row < rows[0]).last());
    let most = maxima.map_or("", |(_, row)| row.cell(grade));
    let (points, has_decimal_comma) = (full_marks(most, choices)?, most.contains(','));
    Ok(Form { roster, rows, grade, feedback: None, points, has_decimal_comma })
}

fn is_brightspace(header: &Row) -> bool {
    header.titled(&["endoflineindicator"]).and(header.titled(&["orgdefinedid", "username"])).is_some()
}

/// The title in `Triangle Points Grade <Numeric MaxPoints:10 Weight:5>`.
fn brightspace_assignment(header: &str) -> Option<&str> {
    let end = header.to_ascii_lowercase().rfind(" points grade")?;
    Some(&header[..end])
}

/// Its ids are the institution's, and not the numbers in the names of its downloads.
fn brightspace(table: &Table, choices: &Choices) -> Result<Form, String> {
    let titles = table.titles();
    let columns = |names: &[&str]| names.iter().filter_map(|name| titles.titled(&[name])).collect::<Vec<_>>();
    let (ids, name) = (columns(&["orgdefinedid", "username"]), columns(&["firstname", "lastname"]));
    let person = |row: &Row| {
        let mut details = cells(row, ids.iter().copied());
        details.retain(|id| id != "#");
        let id = details.first().filter(|_| !is_brightspace(row) && row.filled() > 1)?.trim_start_matches('#').into();
        let email = cells(row, titles.titled(&["email"])).pop();
        Some(Person { name: cells(row, name.iter().copied()).join(" "), id, email, details, ..Person::default() })
    };
    let (rows, roster) = students(table, None, person)?;
    let grade = among_assignments(table, &rows, choices, brightspace_assignment)?;
    let header = titles.cell(grade).to_ascii_lowercase();
    let most = header.split_once("maxpoints:").and_then(|(_, rest)| rest.split([' ', '>']).next()).unwrap_or_default();
    let (points, has_decimal_comma) = (full_marks(most, choices)?, most.contains(','));
    Ok(Form { roster, rows, grade, feedback: None, points, has_decimal_comma })
}

/// The number in `Participant 4821`.
fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_one_word = word.starts_with(char::is_alphabetic) && !word.contains(|c: char| c.is_ascii_digit());
    whole_number(&cell[word.len()..]).filter(|_| is_one_word)
}

fn participant_column(row: &Row) -> Option<usize> {
    row.columns().find(|&column| participant(row.cell(column)).is_some()).filter(|_| row.filled() > 1)
}

/// The row above the first participant.
fn moodle_header(rows: &[Row]) -> Option<usize> {
    rows.iter().enumerate().find_map(|(position, row)| {
        let column = participant_column(row)?;
        let above = rows[..position].iter().rposition(|above| above.filled() > 1 && !above.cell(column).is_empty())?;
        participant(rows[above].cell(column)).is_none().then_some(above)
    })
}

/// In any language, the maximum is the column with one number all the way down, and the grade is just before it.
fn moodle(table: &Table, choices: &Choices) -> Result<Form, String> {
    let titles = table.titles();
    let first_found = || table.body().find_map(|(_, row)| participant_column(row));
    let id = titles.titled(&["identifier"]).or_else(first_found).ok_or(UNKNOWN)?;
    let is_student = |row: &&Row| participant(row.cell(id)).is_some() && row.filled() > 1;
    let body: Vec<&Row> = table.body().map(|(_, row)| row).filter(is_student).collect();
    let first = body.first().ok_or(UNKNOWN)?;
    let is_constant = |&column: &usize| {
        let most = positive(first.cell(column));
        most.is_some() && body.iter().all(|row| positive(row.cell(column)) == most)
    };
    let maximum = titles.titled(&["maximumgrade"]).or_else(|| titles.columns().rfind(is_constant));
    let holds_marks = |&column: &usize| body.iter().all(|row| !row.cell(column).contains(char::is_alphabetic));
    let is_english = titles.titled(&["identifier"]).is_some();
    let before_maximum = || maximum?.checked_sub(1).filter(|_| !is_english).filter(holds_marks);
    let grade = match choices.column {
        Some(name) => chosen(titles, name, |_| None)?,
        None => titles.titled(&["grade"]).or_else(before_maximum).ok_or(if is_english || maximum.is_some() {
            "no column holds the grade: name it with --column"
        } else {
            UNKNOWN
        })?,
    };

    // Blind marking leaves the names out, and the status, which many rows share, comes next instead.
    let is_status = |column| 2 * body.iter().map(|row| row.cell(column)).collect::<BTreeSet<_>>().len() <= body.len();
    let name = titles.titled(&["fullname"]).or(Some(id + 1).filter(|&next| !is_english && !is_status(next)));
    let team = titles.columns().find(|&column| titles.mentions(column, &TEAM));
    // Of the two dates, the submission's comes before the grade's, two columns after the maximum.
    let handed_in =
        titles.titled(&["lastmodifiedsubmission"]).or(maximum.map(|column| column + 2).filter(|_| !is_english));
    let person = |row: &Row| {
        let details = cells(row, (0..grade).filter(|&column| column != id && ![name, team].contains(&Some(column))));
        Some(Person {
            name: cells(row, name).concat(),
            id: participant(row.cell(id)).filter(|_| is_student(&row))?.into(),
            email: details.iter().find(|cell| cell.contains('@')).cloned(),
            details,
            team: cells(row, team).pop(),
            handed_in: handed_in.and_then(|column| Moment::read(row.cell(column)).ok()),
        })
    };
    let (rows, roster) = students(table, Some(Numbering::Moodle), person)?;
    let most = maximum.map_or("", |column| first.cell(column));
    let is_feedback =
        |&column: &usize| titles.mentions(column, &["feedback", "comment", "coment", "komment", "коммент"]);
    let feedback =
        titles.titled(&["feedbackcomments"]).or_else(|| (grade + 1..titles.columns().end).rfind(is_feedback));
    let (points, has_decimal_comma) = (full_marks(most, choices)?, most.contains(','));
    Ok(Form { roster, rows, grade, feedback, points, has_decimal_comma })
}
