//! The exercises that are embedded in the binary.

use include_dir::{Dir, DirEntry, include_dir};

use super::{Exercise, ExerciseError, Files};

static EXERCISES: Dir = include_dir!("$CARGO_MANIFEST_DIR/exercises");

#[derive(Clone, Copy)]
pub struct Shipped(&'static Dir<'static>);

impl Shipped {
    /// In the order of the course.
    pub fn all() -> impl Iterator<Item = Shipped> {
        EXERCISES.dirs().map(Shipped)
    }

    /// Such as `07-triangle`.
    pub fn name(self) -> &'static str {
        self.0.path().to_str().unwrap_or_default()
    }

    /// Its number and the rest of its name each do as well as the whole.
    pub fn is_called(self, name: &str) -> bool {
        self.name() == name || self.name().split_once('-').is_some_and(|(number, rest)| [number, rest].contains(&name))
    }

    /// Everything in its folder, samples included.
    pub fn files(self) -> Files {
        let (mut files, mut entries) = (Files::new(), Vec::from_iter(self.0.entries()));
        while let Some(entry) = entries.pop() {
            match entry {
                DirEntry::Dir(folder) => entries.extend(folder.entries()),
                DirEntry::File(file) => {
                    let inner = file.path().strip_prefix(self.0.path()).unwrap_or(file.path());
                    files.insert(inner.to_string_lossy().into_owned(), file.contents().to_vec());
                }
            }
        }
        files
    }

    pub fn load(self) -> Result<Exercise, ExerciseError> {
        Exercise::from_files(self.name(), self.files())
    }
}
