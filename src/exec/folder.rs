//! The array that holds a run's files, as `Host.folder()` documents it.

use std::collections::BTreeSet;

use crate::exercise::{TextTemplate, World};

/// How many files and folders a run may make.
const SPARE_ENTRIES: usize = 16;

pub(super) struct FolderLayout<'a> {
    /// A name with no text is a folder's.
    pub entries: Vec<(&'a str, Option<&'a TextTemplate>)>,
}

impl<'a> FolderLayout<'a> {
    pub fn of(world: &'a World) -> FolderLayout<'a> {
        let files = world.files.iter().map(|(name, text)| (name.as_str(), Some(text)));
        let folders = files.clone().flat_map(|(name, _)| name.match_indices('/').map(|(end, _)| &name[..end]));
        let folders: BTreeSet<&str> = folders.collect();
        FolderLayout { entries: files.chain(folders.into_iter().map(|name| (name, None))).collect() }
    }

    pub fn length(&self) -> usize {
        2 * (self.entries.len() + SPARE_ENTRIES)
    }
}
