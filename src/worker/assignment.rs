//! An exercise and its settings, in a form that can be sent to a worker.

use serde::{Deserialize, Serialize};

use crate::exercise::{Exercise, ExerciseError, Files};
use crate::grade::Settings;

/// It holds the files themselves, so that every worker grades by the exercise as it was when the run began.
#[derive(Serialize, Deserialize)]
pub struct Assignment {
    folder: String,
    files: Files,
    settings: Settings,
}

impl Assignment {
    pub fn new(exercise: &Exercise, settings: &Settings) -> Assignment {
        let folder = exercise.folder.to_string_lossy().into_owned();
        let files = exercise.files.clone().into_iter().chain(exercise.samples.clone()).collect();
        Assignment { folder, files, settings: settings.clone() }
    }

    pub fn open(self) -> Result<(Exercise, Settings), ExerciseError> {
        Ok((Exercise::from_files(self.folder, self.files)?, super::adapted(self.settings)))
    }
}
