//! What a teacher sets: one exercise, or a sheet of them.

use std::path::Path;

use super::{FORMAT, Item, SHEET, Sheet};
use crate::exercise::{Exercise, ExerciseError, Files};

pub enum Assignment {
    Exercise(Box<Exercise>),
    Sheet(Box<Sheet>),
}

impl Assignment {
    pub fn load(path: &Path) -> Result<Assignment, ExerciseError> {
        Ok(if Sheet::is_at(path) {
            Assignment::Sheet(Sheet::load(path)?.into())
        } else {
            Assignment::Exercise(Exercise::load(path)?.into())
        })
    }

    pub fn title(&self) -> &str {
        match self {
            Assignment::Exercise(exercise) => &exercise.title,
            Assignment::Sheet(sheet) => &sheet.title,
        }
    }

    pub fn exercises(&self) -> Vec<&Exercise> {
        match self {
            Assignment::Exercise(exercise) => vec![exercise],
            Assignment::Sheet(sheet) => sheet.items.iter().map(|item| &item.exercise).collect(),
        }
    }

    /// One folder that holds it all, for a platform. That keeps the due date itself, and must not get the overrides.
    pub fn packed(&self) -> Files {
        let with_samples = |exercise: &Exercise| exercise.files.clone().into_iter().chain(exercise.samples.clone());
        let sheet = match self {
            Assignment::Exercise(exercise) => return with_samples(exercise).collect(),
            Assignment::Sheet(sheet) => sheet,
        };
        let (title, policy) = (toml::Value::from(sheet.title.as_str()), sheet.deadline.policy_keys());
        let (mut keys, mut files) = (format!("format = {FORMAT}\ntitle = {title}\n\n{policy}"), Files::new());
        for Item { name, points, exercise, files: told } in &sheet.items {
            let told = toml::Value::from(told.clone());
            keys += &format!("\n[[exercises]]\nfolder = \"{name}\"\npoints = {points}\nfiles = {told}\n");
            files.extend(with_samples(exercise).map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        }
        files.insert(SHEET.into(), keys.into());
        files
    }
}
