//! The classes that no program declares, read on first use and shared by every thread.

use std::sync::{LazyLock, PoisonError, RwLock};

use include_dir::{Dir, include_dir};
use rustc_hash::FxHashMap;

use super::{ClassRef, FileScope, Scope, enter, from_jdk};
use crate::ir::{Name, Origin};
use crate::java::{Rejection, Release, jdk, syntax};

static LIBRARY: Dir = include_dir!("$CARGO_MANIFEST_DIR/library");

/// A file of the library.
pub struct LibraryFile {
    /// The binary name of its one top-level class.
    pub class: String,
    pub text: &'static str,
}

/// The library's files by name. A span's `file` is a position here.
pub fn library_files() -> &'static [LibraryFile] {
    fn collect(folder: &'static Dir, files: &mut Vec<LibraryFile>) {
        folder.dirs().for_each(|inner| collect(inner, files));
        files.extend(folder.files().filter_map(|file| {
            let class = file.path().to_str()?.strip_suffix(".java")?.replace(['/', '\\'], ".");
            Some(LibraryFile { class, text: file.contents_utf8()? })
        }));
    }
    static FILES: LazyLock<Vec<LibraryFile>> = LazyLock::new(|| {
        let mut files = Vec::new();
        collect(&LIBRARY, &mut files);
        files.sort_unstable_by(|a, b| a.class.cmp(&b.class));
        files
    });
    &FILES
}

fn library_file(class: &str) -> Option<usize> {
    library_files().binary_search_by(|file| file.class.as_str().cmp(class)).ok()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Present,
    /// It is in a module of the JDK that we know only by its classes' names.
    Foreign,
    Absent,
}

/// The classes that some code is checked against.
pub struct Platform {
    release: Release,
    prefers_library: bool,
    classes: RwLock<FxHashMap<Name, ClassRef>>,
    /// Each simple name is tried in every imported package and supertype, so most searches of the index are repeats.
    answers: RwLock<FxHashMap<Box<str>, Presence>>,
}

impl Platform {
    /// The JDK as it is, which programs see.
    pub fn jdk(release: Release) -> &'static Platform {
        static PLATFORMS: LazyLock<[Platform; 3]> = LazyLock::new(|| Release::ALL.map(|it| Platform::new(it, false)));
        &PLATFORMS[release as usize]
    }

    /// The library sees its own classes, and the JDK's where it has none.
    pub fn library() -> &'static Platform {
        static PLATFORM: LazyLock<Platform> = LazyLock::new(|| Platform::new(Release::default(), true));
        &PLATFORM
    }

    fn new(release: Release, prefers_library: bool) -> Platform {
        Platform { release, prefers_library, classes: RwLock::default(), answers: RwLock::default() }
    }

    fn presence_in_jdk(&self, name: &str) -> Presence {
        const MAX_ANSWERS: usize = 20_000;
        const MAX_NAME: usize = 200;
        if name.len() > MAX_NAME || !name.rsplit(['.', '$']).next().is_some_and(|it| it.starts_with(char::is_uppercase))
        {
            return Presence::Absent;
        } else if let Some(answer) = self.answers.read().unwrap_or_else(PoisonError::into_inner).get(name) {
            return *answer;
        }
        let answer = match jdk::class_in(self.release, name) {
            Some(_) => Presence::Present,
            None if !name.contains('$') && jdk::is_foreign_class(self.release, name) => Presence::Foreign,
            None => Presence::Absent,
        };
        let mut answers = self.answers.write().unwrap_or_else(PoisonError::into_inner);
        if answers.len() < MAX_ANSWERS {
            answers.insert(name.into(), answer);
        }
        answer
    }

    /// What there is under this name, without parsing anything.
    pub fn presence(&self, name: &str) -> Presence {
        if self.prefers_library && library_file(name.split('$').next().unwrap_or(name)).is_some() {
            return Presence::Present;
        }
        self.presence_in_jdk(name)
    }

    /// Fails only for a file of the library that does not parse.
    pub fn find(&self, name: &str) -> Result<Option<ClassRef>, Rejection> {
        if let Some(class) = self.known(name) {
            return Ok(Some(class));
        }
        let top = name.split('$').next().unwrap_or(name);
        if self.prefers_library
            && self.known(top).is_none()
            && let Some(file) = library_file(top)
        {
            let unit = syntax::parse_outline(library_files()[file].text, file as u32)?;
            self.add(enter::file(&unit, &Scope::new(FileScope::new(&unit, Origin::Library))));
        }
        if self.known(name).is_none()
            && self.presence_in_jdk(name) == Presence::Present
            && let Some(class) = jdk::class_in(self.release, name)
        {
            self.add(vec![from_jdk::class(class)]);
        }
        Ok(self.known(name))
    }

    fn known(&self, name: &str) -> Option<ClassRef> {
        self.classes.read().unwrap_or_else(PoisonError::into_inner).get(name).cloned()
    }

    /// Classes that were entered together share type variables, so the first thread's are all kept.
    fn add(&self, entered: Vec<ClassRef>) {
        let mut classes = self.classes.write().unwrap_or_else(PoisonError::into_inner);
        for class in entered {
            classes.entry(class.name.clone()).or_insert(class);
        }
    }
}
