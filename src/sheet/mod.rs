//! A week's work: several exercises with points, a due date and a late policy.
//!
//! `find` and `trial` say which of a student's files answer which exercise, `grade` grades them, and `marks` turns the
//! scores, the `deadline` and the teacher's `overrides` into points.

mod assignment;
mod clues;
mod deadline;
mod find;
mod grade;
mod marks;
mod overrides;
mod points;
mod roll;
mod trial;

use std::fs;
use std::path::{Path, PathBuf};

pub use self::assignment::Assignment;
pub use self::deadline::{Deadline, HandedIn, Lateness};
pub use self::grade::{HandIn, SheetResults, Standing, grade};
pub use self::marks::{ItemMark, Marks, Score};
pub use self::overrides::{Override, Overrides};
pub use self::points::Points;
pub use self::roll::{Member, Roll};
use crate::encoding::decode;
use crate::exercise::keys::{Checked, Entry, Table};
use crate::exercise::{Exercise, ExerciseError, SETTINGS, Shipped};
use crate::words::suggestion;

pub const SHEET: &str = "sheet.toml";

/// The newest version of a sheet, and of a file of overrides, that we read.
const FORMAT: i64 = 1;
const MAX_EXERCISES: usize = 100;
const MAX_FILE_BYTES: u64 = 1 << 20;

pub struct Sheet {
    pub title: String,
    pub items: Vec<Item>,
    pub deadline: Deadline,
    folder: PathBuf,
}

/// One exercise of a sheet.
pub struct Item {
    /// Letters, digits, `-` and `_`. No two of a sheet differ only in case.
    pub name: String,
    pub points: Points,
    pub exercise: Exercise,
    /// What students were told to call its files or its folder.
    pub files: Vec<String>,
}

impl Sheet {
    /// Whether `path` names a sheet, and not an exercise.
    pub fn is_at(path: &Path) -> bool {
        if path.is_dir() {
            return file_in(path, SHEET).is_some() && file_in(path, SETTINGS).is_none();
        }
        let is_toml = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        is_toml && !path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SETTINGS))
    }

    /// `path` is the sheet's folder, or its file.
    pub fn load(path: &Path) -> Result<Sheet, ExerciseError> {
        let file = if path.is_dir() { file_in(path, SHEET).unwrap_or(path.join(SHEET)) } else { path.to_owned() };
        let folder = file.parent().unwrap_or(path);
        let keys = read_keys(&file, &["format", "title", "due", "time_zone", "late", "exercises"])?;
        let tables = keys.tables("exercises")?;
        if !(1..=MAX_EXERCISES).contains(&tables.len()) {
            return Err(keys.error(format!("a sheet has 1 to {MAX_EXERCISES} exercises, each under `[[exercises]]`")));
        }
        let (title, deadline) = (keys.required("title")?.text()?.trim().into(), Deadline::read(&keys)?);
        let mut items: Vec<Item> = Vec::new();
        for table in tables {
            let item = Item::read(table, folder)?;
            if items.iter().any(|other| other.name.to_lowercase() == item.name.to_lowercase()) {
                return Err(table.error(format!("two exercises are called `{}`: give one another `name`", item.name)));
            }
            items.push(item);
        }
        Ok(Sheet { title, items, deadline, folder: folder.to_owned() })
    }

    pub fn points(&self) -> Points {
        self.items.iter().map(|item| item.points).sum()
    }
}

impl Item {
    fn read(keys: &Table, sheet_folder: &Path) -> Checked<Item> {
        if let Some(misplaced) = ["title", "due", "time_zone"].iter().find_map(|key| keys.get(key)) {
            return Err(misplaced.error("this is a key of the whole sheet: move it above the first line in [ ]"));
        }
        keys.only(&["folder", "shipped", "name", "points", "files"])?;
        let (usual_name, exercise) = match (keys.get("folder"), keys.get("shipped")) {
            (Some(folder), None) => own_exercise(folder, sheet_folder)?,
            (None, Some(name)) => shipped_exercise(name)?,
            _ => return Err(keys.error("give either `folder`, for an exercise of your own, or `shipped`")),
        };
        let entry = keys.required("points")?;
        let points = Some(Points::read(entry)?).filter(|points| *points > Points::NONE);
        let name = keys.optional("name", Entry::text)?.unwrap_or(&usual_name);
        let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        if words.concat().is_empty() {
            return Err(keys.error("give this exercise a `name` with a letter or a digit in it"));
        }
        Ok(Item {
            name: words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-"),
            points: points.ok_or_else(|| entry.error("give a number above 0"))?,
            exercise,
            files: keys.optional("files", one_or_more)?.unwrap_or_default(),
        })
    }
}

/// With the name of its folder.
fn own_exercise(entry: &Entry, sheet_folder: &Path) -> Checked<(String, Exercise)> {
    let folder = sheet_folder.join(entry.text()?.trim().replace('\\', "/"));
    let whole = folder.canonicalize().ok().filter(|whole| whole.is_dir());
    let whole = whole.ok_or_else(|| entry.error(format!("there is no folder {}", folder.display())))?;
    Ok((whole.file_name().unwrap_or_default().to_string_lossy().into(), Exercise::load(&folder)?))
}

/// With its name, less its number.
fn shipped_exercise(entry: &Entry) -> Checked<(String, Exercise)> {
    let unnumbered = |shipped: Shipped| shipped.name().split_once('-').map_or(shipped.name(), |(_, rest)| rest);
    let name = entry.text()?.trim().to_lowercase();
    let Some(shipped) = Shipped::all().find(|shipped| shipped.is_called(&name)) else {
        let known: Vec<&str> = Shipped::all().map(unnumbered).collect();
        return Err(entry.error(format!("no such exercise comes with howwrong. {}", suggestion(&name, &known))));
    };
    Ok((unnumbered(shipped).into(), shipped.load()?))
}

fn one_or_more(entry: &Entry) -> Checked<Vec<String>> {
    let entries = entry.list().unwrap_or(std::slice::from_ref(entry));
    entries.iter().map(|entry| Ok(entry.text()?.trim().into())).collect()
}

/// In any case, and with or without the ending that Notepad adds.
fn file_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let is_it = |entry: &fs::DirEntry| {
        let found = entry.file_name().to_string_lossy().to_lowercase();
        found.strip_suffix(".txt").unwrap_or(&found) == name
    };
    fs::read_dir(Path::new(".").join(folder)).ok()?.flatten().filter(is_it).map(|it| folder.join(it.file_name())).min()
}

/// A sheet's file or one of overrides, with no key but the `known` ones.
fn read_keys(path: &Path, known: &[&str]) -> Checked<Table> {
    let name = path.display().to_string();
    let fault = |error: std::io::Error| ExerciseError::in_file(&name, error.to_string());
    if fs::metadata(path).map_err(fault)?.len() > MAX_FILE_BYTES {
        return Err(ExerciseError::in_file(&name, "this file is larger than the limit of 1 MB"));
    }
    let keys = Table::parse(&name, &decode(&fs::read(path).map_err(fault)?))?;
    if let Some(format) = keys.get("format")
        && format.integer_in(1, i64::MAX)? > FORMAT
    {
        return Err(format.error(format!("this howwrong reads format {FORMAT}: install a newer one")));
    }
    keys.only(known)?;
    Ok(keys)
}
