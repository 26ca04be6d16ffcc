//! Picks one file where a student handed in several versions of it.

use std::collections::BTreeMap;

use super::Skipped;
use super::listing::stem;
use crate::java::SourceFile;
use crate::java::syntax::{self, Survey};

/// Drops copies and earlier uploads. Two files that declare one class both stay if nothing says which is meant.
pub fn keep_latest(files: &mut Vec<SourceFile>, skipped: &mut Vec<Skipped>) {
    if files.len() < 2 {
        return;
    }
    let versions: Vec<Version> = files.iter().map(|file| Version::of(&file.name)).collect();
    let mut by_class: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (position, file) in files.iter().enumerate() {
        by_class
            .entry(first_class(file).unwrap_or_else(|| versions[position].original.clone()))
            .or_default()
            .push(position);
    }
    // A version that does not parse is known by its name alone.
    let mut by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (position, version) in versions.iter().enumerate() {
        by_name.entry(version.original.clone()).or_default().push(position);
    }
    by_name.retain(|name, _| by_class.contains_key(name));

    let mut is_kept = vec![true; files.len()];
    for mut rivals in by_name.into_values().chain(by_class.into_values()) {
        rivals.retain(|&rival| is_kept[rival]);
        let Some(&latest) = rivals.iter().rev().max_by_key(|&&rival| &versions[rival].numbers) else { continue };
        for rival in rivals.into_iter().filter(|&rival| rival != latest) {
            let (kept, other) = (&files[latest], &files[rival]);
            let reason = if kept.text == other.text {
                format!("a copy of {}", kept.name)
            } else if versions[rival].is_before(&versions[latest]) {
                format!("an earlier version of {}", kept.name)
            } else {
                continue;
            };
            skipped.push(Skipped::new(&other.name, reason));
            is_kept[rival] = false;
        }
    }
    let mut is_kept = is_kept.into_iter();
    files.retain(|_| is_kept.next() == Some(true));
}

/// Drops `Freeze.java` for a later `Freeze2.java` that stands alone with the same methods. A student who uploads a
/// name again gets a file that no longer fits its class, so some rename both. `files` are in the order of upload.
pub fn drop_renamed(files: &mut Vec<SourceFile>, skipped: &mut Vec<Skipped>) {
    let replaces = |later: &SourceFile, earlier: &SourceFile| {
        is_renamed(unnumbered(stem(&earlier.name)).0, unnumbered(stem(&later.name)).0) && {
            let (new, old) = (Survey::of(&later.text), Survey::of(&earlier.text));
            let uses = |user: &Survey, used: &Survey| used.classes.iter().any(|class| user.names.contains(&class.name));
            let mut others = files.iter().filter(|other| other.name != earlier.name);
            old.methods.difference(&old.types).all(|name| new.methods.contains(name))
                && !uses(&old, &new)
                && others.all(|other| !uses(&Survey::of(&other.text), &old))
        }
    };
    let successor =
        |(position, file)| Some(files[position + 1..].iter().find(|later| replaces(later, file))?.name.clone());
    let mut successors = files.iter().enumerate().map(successor).collect::<Vec<_>>().into_iter();
    files.retain(|file| {
        let Some(later) = successors.next().flatten() else { return true };
        skipped.push(Skipped::new(&file.name, format!("an earlier version of {later}")));
        false
    });
}

/// `Lab12` is not `Lab1` again.
fn is_renamed(earlier: &str, later: &str) -> bool {
    let Some(ending) = later.strip_prefix(earlier).filter(|ending| !ending.is_empty()) else { return false };
    match ending.trim_end_matches(|c: char| c.is_ascii_digit()).trim_matches('_').to_lowercase().as_str() {
        "" => !earlier.ends_with(|c: char| c.is_ascii_digit()),
        word => ["v", "new", "final", "fixed"].contains(&word),
    }
}

/// With its package.
fn first_class(file: &SourceFile) -> Option<String> {
    let unit = syntax::parse(&file.text, 0).ok()?;
    let class = unit.classes.first().filter(|class| !class.is_implicit)?;
    Some(unit.package.iter().chain([&class.name]).map(|part| &*part.name).collect::<Vec<_>>().join("."))
}

/// A path, apart from the numbers that browsers and platforms add to a name that is taken.
#[derive(Debug, PartialEq, Eq)]
struct Version {
    original: String,
    /// One for each zip on the path, and one for the file.
    numbers: Vec<u32>,
}

impl Version {
    fn of(path: &str) -> Version {
        let mut version = Version { original: String::new(), numbers: Vec::new() };
        for part in path.split('/') {
            let (name, number) = if stem(part) == part { (part, 0) } else { unnumbered(stem(part)) };
            version.original += &format!("/{name}");
            version.numbers.extend((stem(part) != part).then_some(number));
        }
        version
    }

    fn is_before(&self, other: &Version) -> bool {
        self.original == other.original && self.numbers < other.numbers
    }
}

/// A file's name less its ending, and then less what may be a number that a browser or a platform added.
pub fn original_stem(name: &str) -> [&str; 2] {
    [stem(name), if stem(name) == name { name } else { unnumbered(stem(name)).0 }]
}

fn unnumbered(name: &str) -> (&str, u32) {
    let split = name.strip_suffix(')').map_or_else(|| name.rsplit_once('-'), |name| name.rsplit_once('('));
    split.and_then(|(name, number)| Some((name.trim_end(), number.parse().ok()?))).unwrap_or((name, 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_higher_number_is_later() {
        for (earlier, later) in [
            ("Main.java", "Main-1.java"),
            ("Main (2).java", "Main (10).JAVA"),
            ("lab.zip/src/Main-3.java", "lab(1).zip/src/Main.java"),
        ] {
            assert!(Version::of(earlier).is_before(&Version::of(later)), "{earlier}");
        }
        assert!(!Version::of("part-1/Main.java").is_before(&Version::of("part-2/Main.java")));
    }
}
