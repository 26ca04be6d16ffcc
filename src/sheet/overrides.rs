//! The teacher's own marks, comments and extensions. We only ever read this file, so it survives a regrade.

use std::collections::BTreeMap;
use std::path::Path;

use super::deadline::moment;
use super::{Points, Sheet, file_in, read_keys};
use crate::exercise::ExerciseError;
use crate::exercise::keys::{Checked, Entry, Table};
use crate::moment::Moment;
use crate::roster::Roster;
use crate::roster::names::letters;
use crate::words::{nearest, suggestion};

const OVERRIDES: &str = "overrides.toml";

#[derive(Default)]
pub struct Overrides(Vec<Named>);

struct Named {
    /// An id, a login, an address or a name.
    label: String,
    entry: Entry,
    own: Override,
}

/// What the teacher says of one student. Exercises are positions in the sheet.
#[derive(Clone, Debug, Default)]
pub struct Override {
    /// Their own due date.
    pub extension: Option<Moment>,
    /// In place of what the platform says.
    pub handed_in: Option<Moment>,
    pub points: BTreeMap<usize, Points>,
    /// No penalty is taken from it.
    pub total: Option<Points>,
    pub comments: BTreeMap<usize, String>,
    pub comment: Option<String>,
}

impl Overrides {
    /// Those in the sheet's folder, if it has any.
    pub fn beside(sheet: &Sheet) -> Result<Overrides, ExerciseError> {
        file_in(&sheet.folder, OVERRIDES).map_or(Ok(Overrides::default()), |path| Overrides::load(&path, sheet))
    }

    pub fn load(path: &Path, sheet: &Sheet) -> Result<Overrides, ExerciseError> {
        let keys = read_keys(path, &["format", "students"])?;
        let named = |(label, entry): (&str, &Entry)| {
            Ok(Named { label: label.into(), entry: entry.clone(), own: Override::read(entry.table()?, sheet)? })
        };
        let students = keys.optional("students", Entry::table)?.into_iter().flat_map(Table::entries);
        students.map(named).collect::<Checked<_>>().map(Overrides)
    }

    /// One for each person of the roster. Each override must name just one of them.
    pub fn of_each(&self, roster: &Roster) -> Result<Vec<Override>, ExerciseError> {
        let (each, unused) = self.of_those_present(roster)?;
        unused.into_iter().next().map_or(Ok(each), Err)
    }

    /// For a list that may lack some of the class. Also says which overrides name nobody on it.
    pub fn of_those_present(&self, roster: &Roster) -> Result<(Vec<Override>, Vec<ExerciseError>), ExerciseError> {
        let (mut each, mut unused) = (vec![None::<&Named>; roster.people.len()], Vec::new());
        for (named, people) in self.0.iter().zip(roster.called(self.0.iter().map(|named| named.label.as_str()))) {
            match people[..] {
                [] => {
                    let known = roster.people.iter().map(|person| person.label());
                    let mend = nearest(&named.label, known).map(|name| format!(". Did you mean `{name}`?"));
                    let mend = mend.unwrap_or_default();
                    unused.push(named.entry.error(format!("no student has this name, id or address{mend}")));
                }
                [person] => {
                    if let Some(other) = each[person].replace(named) {
                        let mend = format!("`{}` is the same student: put the two together", other.label);
                        return Err(named.entry.error(mend));
                    }
                }
                _ => {
                    let ids: Vec<&str> = people.iter().map(|&person| roster.people[person].id.as_str()).collect();
                    let mend = format!("this fits several students. Use an address, or one of `{}`", ids.join("`, `"));
                    return Err(named.entry.error(mend));
                }
            }
        }
        Ok((each.into_iter().map(|named| named.map(|named| named.own.clone()).unwrap_or_default()).collect(), unused))
    }
}

impl Override {
    fn read(keys: &Table, sheet: &Sheet) -> Checked<Override> {
        keys.only(&["extension", "handed_in", "points", "total", "comments", "comment"])?;
        let text = |entry: &Entry| Ok(entry.text()?.trim().to_owned());
        Ok(Override {
            extension: keys.optional("extension", moment)?,
            handed_in: keys.optional("handed_in", moment)?,
            points: by_exercise(keys, "points", sheet, |entry, item| points_up_to(entry, sheet.items[item].points))?,
            total: keys.optional("total", |entry| points_up_to(entry, sheet.points()))?,
            comments: by_exercise(keys, "comments", sheet, |entry, _| text(entry))?,
            comment: keys.optional("comment", text)?,
        })
    }

    /// Whether the student gets a mark even with nothing handed in.
    pub fn gives_points(&self) -> bool {
        self.total.is_some() || !self.points.is_empty()
    }
}

fn points_up_to(entry: &Entry, most: Points) -> Checked<Points> {
    let points = Some(Points::read(entry)?).filter(|points| *points <= most);
    points.ok_or_else(|| entry.error(format!("this is more than the full mark, {most}")))
}

fn by_exercise<T>(
    keys: &Table,
    key: &str,
    sheet: &Sheet,
    read: impl Fn(&Entry, usize) -> Checked<T>,
) -> Checked<BTreeMap<usize, T>> {
    let Some(whole) = keys.get(key) else { return Ok(BTreeMap::new()) };
    let names: Vec<&str> = sheet.items.iter().map(|item| item.name.as_str()).collect();
    let mend = |_| whole.error(format!("name the exercise, as in `{key}.{} = ...`", names[0]));
    let mut values = BTreeMap::new();
    for (name, entry) in whole.table().map_err(mend)?.entries() {
        let mut alike = (0..names.len()).filter(|&item| letters(names[item]) == letters(name));
        let only_alike = alike.next().filter(|_| alike.next().is_none());
        let item = names.iter().position(|known| *known == name).or(only_alike);
        let unknown = || entry.error(format!("the sheet has no such exercise. {}", suggestion(name, &names)));
        let item = item.ok_or_else(unknown)?;
        if values.insert(item, read(entry, item)?).is_some() {
            return Err(entry.error(format!("`{}` is named twice", names[item])));
        }
    }
    Ok(values)
}
