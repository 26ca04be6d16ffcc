//! The exercises on offer. All are read at the start, so no request ever names a file.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::refusal::Refusal;
use super::tutoring::{Question, Request};
use crate::exercise::{Exercise, ExerciseError, SETTINGS, Shipped};
use crate::sheet::Sheet;

/// What it holds is on offer for as long as the process lives, and is never freed.
#[derive(Default)]
pub struct Catalogue {
    pub(super) offers: Vec<Offer>,
    pub(super) units: Vec<Unit>,
}

pub(super) struct Offer {
    /// Safe both in an address and as a file's name.
    pub id: String,
    /// Among the offers.
    pub position: usize,
    pub exercise: &'static Exercise,
    pub fingerprint: String,
    /// Whether a worker has been told to run the reference.
    pub is_prepared: AtomicBool,
}

/// A sheet, with its place in the catalogue.
pub(super) struct Unit {
    pub id: String,
    /// Among the units.
    pub position: usize,
    pub sheet: &'static Sheet,
    pub offers: Range<usize>,
}

impl Catalogue {
    pub fn shipped() -> Result<Catalogue, ExerciseError> {
        let mut catalogue = Catalogue::default();
        for shipped in Shipped::all() {
            catalogue.add(id_of(shipped.name()), Box::leak(shipped.load()?.into()));
        }
        Ok(catalogue)
    }

    /// `path` is an exercise or a sheet, or a folder that holds some. An exercise of a sheet is offered only there.
    pub fn read(path: &Path) -> Result<Catalogue, ExerciseError> {
        let is_offered = |path: &PathBuf| path.is_dir() && (path.join(SETTINGS).is_file() || Sheet::is_at(path));
        let children = fs::read_dir(path).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = children.map(|child| child.path()).filter(is_offered).collect();
        paths.sort();
        if paths.is_empty() || is_offered(&path.to_owned()) {
            paths = vec![path.to_owned()];
        }
        let (sheets, exercises): (Vec<_>, Vec<_>) = paths.iter().partition(|path| Sheet::is_at(path));
        let mut catalogue = Catalogue::default();
        for path in sheets {
            catalogue.add_sheet(id_of(&name_of(path)), Box::leak(Sheet::load(path)?.into()));
        }
        let in_sheets: Vec<_> = catalogue.offers.iter().map(|offer| offer.exercise.fingerprint()).collect();
        for folder in exercises {
            let exercise = Exercise::load(folder)?;
            if !in_sheets.contains(&exercise.fingerprint()) {
                catalogue.add(id_of(&name_of(folder)), Box::leak(exercise.into()));
            }
        }
        Ok(catalogue)
    }

    fn add(&mut self, id: String, exercise: &'static Exercise) {
        let (position, fingerprint) = (self.offers.len(), exercise.fingerprint().to_string());
        self.offers.push(Offer { id, position, exercise, fingerprint, is_prepared: false.into() });
    }

    fn add_sheet(&mut self, id: String, sheet: &'static Sheet) {
        let first = self.offers.len();
        for item in &sheet.items {
            self.add(format!("{id}.{}", id_of(&item.name)), &item.exercise);
        }
        self.units.push(Unit { id, position: self.units.len(), sheet, offers: first..self.offers.len() });
    }

    pub(super) fn find(&self, id: &str) -> Result<&Offer, Refusal> {
        self.offers.iter().find(|offer| offer.id == id).ok_or(Refusal::NotFound)
    }

    pub(super) fn unit_of(&self, offer: &Offer) -> Option<&Unit> {
        self.units.iter().find(|unit| unit.offers.contains(&offer.position))
    }
}

impl Offer {
    pub fn request(&self, question: Question) -> Request {
        Request { exercise: self.position, question }
    }
}

/// A sheet is called after its folder, however it was named on the command line.
fn name_of(path: &Path) -> String {
    let folder = if path.ends_with(crate::sheet::SHEET) { path.with_file_name(".") } else { path.to_owned() };
    let whole = folder.file_name().map_or_else(|| folder.canonicalize().unwrap_or_default(), PathBuf::from);
    whole.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Different names get different ids, and none has a dot.
fn id_of(name: &str) -> String {
    let spell = |byte: u8| match byte {
        b'-' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("~{byte:02x}"),
    };
    name.bytes().map(spell).collect()
}
