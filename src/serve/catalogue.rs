//! The exercises on offer. All are read at the start, so no request ever names a file.

use std::fs;
use std::path::{Path, PathBuf};

use tokio::sync::OnceCell;

use super::lanes::Lane;
use super::refusal::Refusal;
use crate::exercise::{Exercise, ExerciseError, SETTINGS, Shipped};
use crate::grade::Settings;
use crate::hint::Tutor;

pub struct Catalogue(pub(super) Vec<Offer>);

pub(super) struct Offer {
    /// Safe both in an address and as a file's name.
    pub id: String,
    pub exercise: &'static Exercise,
    pub fingerprint: String,
    settings: Settings,
    tutor: OnceCell<Result<Tutor<'static>, ExerciseError>>,
}

impl Catalogue {
    pub fn shipped(settings: Settings) -> Result<Catalogue, ExerciseError> {
        let offer = |shipped: Shipped| Ok(Offer::new(shipped.name(), shipped.load()?, &settings));
        Shipped::all().map(offer).collect::<Result<_, _>>().map(Catalogue)
    }

    /// `folder` is an exercise, or holds some.
    pub fn read(folder: &Path, settings: Settings) -> Result<Catalogue, ExerciseError> {
        let is_exercise = |path: &PathBuf| path.join(SETTINGS).is_file();
        let children = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut folders: Vec<PathBuf> = children.map(|child| child.path()).filter(is_exercise).collect();
        folders.sort();
        if folders.is_empty() || is_exercise(&folder.to_owned()) {
            folders = vec![folder.to_owned()];
        }
        let offer = |folder: &PathBuf| {
            let whole = folder.file_name().map_or_else(|| folder.canonicalize().unwrap_or_default(), PathBuf::from);
            Ok(Offer::new(&whole.file_name().unwrap_or_default().to_string_lossy(), Exercise::load(folder)?, &settings))
        };
        folders.iter().map(offer).collect::<Result<_, _>>().map(Catalogue)
    }

    pub(super) fn find(&self, id: &str) -> Result<&Offer, Refusal> {
        self.0.iter().find(|offer| offer.id == id).ok_or(Refusal::NotFound)
    }
}

impl Offer {
    fn new(name: &str, exercise: Exercise, settings: &Settings) -> Offer {
        Offer {
            id: id_of(name),
            fingerprint: exercise.fingerprint().to_string(),
            // It is on offer for as long as the process lives.
            exercise: Box::leak(Box::new(exercise)),
            settings: settings.clone(),
            tutor: OnceCell::new(),
        }
    }

    /// Made on `lane` when it is first needed, since that runs the reference.
    pub async fn tutor(&'static self, lane: &'static Lane) -> Result<&'static Tutor<'static>, Refusal> {
        let made = self.tutor.get_or_try_init(|| lane.run(move || Tutor::new(self.exercise, &self.settings))).await?;
        made.as_ref().map_err(|error| error.clone().into())
    }
}

/// Different names get different ids.
fn id_of(name: &str) -> String {
    let spell = |byte: u8| match byte {
        b'-' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("~{byte:02x}"),
    };
    name.bytes().map(spell).collect()
}
