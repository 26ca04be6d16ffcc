//! A teacher's own list of students: a CSV file with a name, and an id or an address, for each.

use super::names::letters;
use super::table::{Row, Table};
use super::{Person, Roster};

const NAME: [&str; 4] = ["name", "fullname", "studentname", "student"];
const FIRST_NAME: [&str; 3] = ["firstname", "givenname", "forename"];
const LAST_NAME: [&str; 3] = ["lastname", "surname", "familyname"];
const ID: [&str; 10] =
    ["id", "studentid", "studentnumber", "studentno", "idnumber", "sid", "orgdefinedid", "username", "login", "userid"];
const EMAIL: [&str; 3] = ["email", "emailaddress", "mail"];
const LOGIN: [&str; 4] = ["login", "username", "github", "netid"];

pub struct Plain {
    pub roster: Roster,
    pub table: Table,
    /// Each person's row of the table.
    pub rows: Vec<usize>,
}

struct Columns {
    /// One, or the first name and the last.
    name: Vec<usize>,
    id: Option<usize>,
    email: Option<usize>,
    logins: Vec<usize>,
}

impl Plain {
    pub fn read(bytes: &[u8]) -> Result<Plain, String> {
        let unknown = "there is no header with a column `name` and a column `id` or `email`. Start the file with a \
                       line such as `name,id,email`";
        let table = Table::read(bytes, |rows| rows.iter().position(|row| Columns::of(row).is_some()), unknown)?;
        let (titles, columns) = (table.titles(), Columns::of(table.titles()).ok_or(unknown)?);
        let is_twice = |&column: &usize| {
            titles.columns().any(|other| other != column && letters(titles.cell(other)) == letters(titles.cell(column)))
        };
        if let Some(column) = columns.name.iter().copied().chain(columns.id).chain(columns.email).find(is_twice) {
            return Err(format!("line {}: two columns are called `{}`", titles.line, titles.cell(column)));
        }
        // A list that was pasted together repeats its header, and one pasted from Markdown ends with a fence.
        let is_student = |row: &Row| row.filled() > 0 && Columns::of(row).is_none() && row.cell(0) != "```";
        let (rows, found): (Vec<usize>, Vec<&Row>) = table.body().filter(|(_, row)| is_student(row)).unzip();
        let person = |row: &Row| match columns.person(row, titles) {
            Ok(person) => Ok((row.line, person)),
            Err(cause) => Err(format!("line {}: {cause}", row.line)),
        };
        let roster = Roster::new(found.into_iter().map(person).collect::<Result<_, _>>()?, None)?;
        Ok(Plain { roster, table, rows })
    }
}

impl Columns {
    fn of(header: &Row) -> Option<Columns> {
        let name = match (header.titled(&FIRST_NAME), header.titled(&LAST_NAME), header.titled(&NAME)) {
            (Some(first), Some(last), _) | (Some(first), None, Some(last)) | (None, Some(last), Some(first)) => {
                vec![first, last]
            }
            (_, _, whole) => vec![whole?],
        };
        let (id, email) = (header.titled(&ID), header.titled(&EMAIL));
        let logins = header.columns().filter(|&column| header.mentions(column, &LOGIN)).collect();
        id.or(email).map(|_| Columns { name, id, email, logins })
    }

    fn person(&self, row: &Row, titles: &Row) -> Result<Person, String> {
        let cell = |column: Option<usize>| Some(row.cell(column?)).filter(|cell| !cell.is_empty());
        let parts: Vec<&str> = self.name.iter().flat_map(|&column| row.cell(column).split_whitespace()).collect();
        let (name, email) = (parts.join(" "), cell(self.email));
        if row.columns().any(|column| column >= titles.columns().end && !row.cell(column).is_empty()) {
            return Err("this row has more cells than the header. Put a name that has a comma in quotes".into());
        }
        let Some(id) = cell(self.id).or(email) else {
            return Err(format!("{name:?} has no id and no address. Add one, or remove the line if it is no student"));
        };
        if name.is_empty() {
            return Err(format!("`{id}` has no name. Add it, or remove the line if it is no student"));
        }
        if let Some(email) = email.filter(|email| !email.contains('@')) {
            return Err(format!("{email:?} is not an email address. Mend it, or leave the cell empty"));
        }
        if id.to_lowercase().contains("e+") && id.replace(',', ".").parse::<f64>().is_ok() {
            return Err(format!("a spreadsheet has rounded the id to {id}. Format the column as text, and save again"));
        }
        Ok(Person {
            name,
            id: id.trim_start_matches(['\'', '#']).into(),
            email: email.map(Into::into),
            details: self.logins.iter().map(|&column| row.cell(column).into()).collect(),
            ..Person::default()
        })
    }
}
