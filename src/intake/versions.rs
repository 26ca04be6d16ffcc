//! Picks one file where a student handed in several versions of it.

use std::collections::BTreeMap;

use super::Skipped;
use super::listing::stem;
use crate::java::{SourceFile, syntax};

/// Drops copies and earlier uploads. Fails where two files declare one class and nothing says which is meant.
pub fn keep_latest(files: &mut Vec<SourceFile>, skipped: &mut Vec<Skipped>) -> Result<(), String> {
    if files.len() < 2 {
        return Ok(());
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
    for (class, mut rivals) in by_name.into_iter().chain(by_class) {
        rivals.retain(|&rival| is_kept[rival]);
        let Some(&latest) = rivals.iter().rev().max_by_key(|&&rival| &versions[rival].numbers) else { continue };
        for rival in rivals.into_iter().filter(|&rival| rival != latest) {
            let (kept, other) = (&files[latest], &files[rival]);
            let reason = if kept.text == other.text {
                format!("a copy of {}", kept.name)
            } else if versions[rival].is_before(&versions[latest]) {
                format!("an earlier version of {}", kept.name)
            } else if kept.name == other.name {
                return Err(format!("two different files are named {}, so it is not clear which to grade", kept.name));
            } else {
                let (first, second) = (&kept.name, &other.name);
                return Err(format!("both {first} and {second} declare `{class}`, so it is not clear which to grade"));
            };
            skipped.push(Skipped::new(&other.name, reason));
            is_kept[rival] = false;
        }
    }
    let mut is_kept = is_kept.into_iter();
    files.retain(|_| is_kept.next() == Some(true));
    Ok(())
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
