//! Picks the source to compile: a solution's own files, without copies of the teacher's classes.
//!
//! What is left out is blanked, not removed, so that spans still point into the files as they were handed in.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::NOWHERE;
use super::names::ExpectedNames;
use crate::exercise::Solution;
use crate::java::syntax::{self, Survey};
use crate::java::{Rejection, SourceFile, Unit};

/// What a solution's files declare.
pub struct Sought<'a> {
    pub methods: Vec<&'a str>,
    /// Classes that are all needed, by their simple names.
    pub classes: Vec<&'a str>,
    pub expected: ExpectedNames<'a>,
}

/// How many equally likely files are tried one at a time.
const MAX_RIVALS: usize = 8;

type Built = Result<Solution, Rejection>;

/// Calls `build` on all the files, and if that fails on those that the solution uses.
pub fn solution(
    files: &[SourceFile],
    sought: &Sought,
    support: Option<&Unit>,
    build: impl Fn(&[SourceFile]) -> Built,
) -> Built {
    let mut files = Cow::Borrowed(files);
    let replaced = support.and_then(|support| blank_copies(&mut files, support, sought));
    let built = match build(&files) {
        Err(_) if files.len() > 1 => Project::new(&files).solution(sought, &build),
        built => built,
    };
    match (built, replaced) {
        (Ok(solution), Some(note)) => Ok(noted(solution, note)),
        (Err(Rejection::Error(error)), Some(note)) => {
            Err(Rejection::error(error.span, format!("{} ({note})", error.message)))
        }
        (built, _) => built,
    }
}

fn noted(solution: Solution, note: String) -> Solution {
    let notes: Vec<String> = solution.note.into_iter().chain([note]).collect();
    Solution { note: Some(notes.join("; ")), ..solution }
}

/// Blanks each class that has the name of a support class. Gives a note if one was not an exact copy.
fn blank_copies(files: &mut Cow<[SourceFile]>, support: &Unit, sought: &Sought) -> Option<String> {
    let handed_out: Vec<(&SourceFile, Survey)> = support.files().iter().map(|it| (it, Survey::of(&it.text))).collect();
    let original = |name: &str| {
        handed_out.iter().find_map(|(file, survey)| {
            Some(&file.text[survey.classes.iter().find(|class| class.name == name)?.bytes.clone()])
        })
    };
    let mut changed = Vec::new();
    for position in 0..files.len() {
        for class in Survey::of(&files[position].text).classes {
            let Some(original) = original(&class.name) else { continue };
            let copy = &files[position].text[class.bytes.clone()];
            // A solution may be named as it likes, even like a support class.
            let (ours, theirs) = (Survey::of(original).methods, Survey::of(copy).methods);
            if sought.methods.iter().any(|&name| name != "main" && theirs.contains(name) && !ours.contains(name)) {
                continue;
            }
            if !copy.split_whitespace().eq(original.split_whitespace()) {
                changed.push(class.name);
            }
            let blank: String = copy.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
            files.to_mut()[position].text.replace_range(class.bytes, &blank);
        }
    }
    (!changed.is_empty())
        .then(|| format!("the exercise's own `{}` is used, not the one handed in", changed.join("`, `")))
}

/// An import of the package may be all that the rest needs of a file.
fn package_line(text: &str) -> String {
    let line = format!("package {};", Survey::of(text).package);
    if syntax::parse(&line, 0).is_ok() { line } else { String::new() }
}

/// Several files, some of which may not parse.
struct Project<'a> {
    files: &'a [SourceFile],
    surveys: Vec<Survey>,
}

impl<'a> Project<'a> {
    fn new(files: &'a [SourceFile]) -> Project<'a> {
        Project { files, surveys: files.iter().map(|file| Survey::of(&file.text)).collect() }
    }

    /// Whether a file compiles has no say in whether it is the solution, or a draft would be graded for a typo.
    fn solution(&self, sought: &Sought, build: impl Fn(&[SourceFile]) -> Built) -> Built {
        let build_from = |roots: &[usize]| {
            let is_used = self.used_by(roots);
            self.refuse_rivals(&is_used)?;
            let file = |(file, is_used): (&SourceFile, &bool)| SourceFile {
                name: file.name.clone(),
                text: if *is_used { file.text.clone() } else { package_line(&file.text) },
            };
            let solution = build(&self.files.iter().zip(&is_used).map(file).collect::<Vec<_>>())?;
            let unused = self.positions().filter(|&it| !is_used[it]).map(|it| self.files[it].name.as_str());
            Ok(noted(solution, format!("the solution does not use {}", unused.collect::<Vec<_>>().join(", "))))
        };
        let roots = self.roots(sought);
        let built = build_from(&roots);
        if let (Err(Rejection::Error(error)), [_, _, ..], []) = (&built, &roots[..], &sought.classes[..])
            && let Some(broken) = self.files.get(error.span.file as usize)
            && let Some(&sound) = roots.iter().take(MAX_RIVALS).find(|&&root| build_from(&[root]).is_ok())
        {
            let (sound, broken, why) = (&self.files[sound].name, &broken.name, &error.message);
            let message =
                format!("it is not clear whether to grade {sound} or {broken}, which does not compile: {why}");
            return Err(Rejection::unsupported(error.span, message));
        }
        built
    }

    fn positions(&self) -> std::ops::Range<usize> {
        0..self.files.len()
    }

    /// The files that are most likely to hold the solution, or all if none is.
    fn roots(&self, sought: &Sought) -> Vec<usize> {
        let rank = |file: usize| {
            let survey = &self.surveys[file];
            if !sought.classes.is_empty() {
                return self.classes(file).any(|class| sought.classes.contains(&class)).then(Default::default);
            }
            let declared = sought.methods.iter().filter(|&&name| survey.methods.contains(name)).count();
            // A slip in a declaration can make it look like a call.
            let may_declare = || {
                sought.methods.iter().any(|&name| survey.names.contains(name))
                    && !self.positions().any(|other| self.uses(file, other))
            };
            let is_expected = self.classes(file).any(|class| sought.expected.has(class));
            let looks_spare = self.classes(file).next().is_none_or(|class| sought.expected.looks_spare(class))
                || self.files[file].name.split('/').any(|folder| matches!(folder, "test" | "tests"));
            (declared > 0 || sought.methods.is_empty() || may_declare()).then_some((
                looks_spare,
                Reverse(declared),
                !is_expected,
            ))
        };
        let ranks: Vec<_> = self.positions().map(rank).collect();
        let best = ranks.iter().flatten().min();
        self.positions().filter(|&file| ranks[file].as_ref() == best).collect()
    }

    /// The simple names of a file's classes. One that is too broken to show any goes by its own name.
    fn classes(&self, file: usize) -> impl Iterator<Item = &str> {
        let (classes, name) = (&self.surveys[file].classes, &self.files[file].name);
        let stem = name.rsplit('/').next().and_then(|name| name.split('.').next()).filter(|_| classes.is_empty());
        classes.iter().map(|class| class.name.as_str()).chain(stem)
    }

    fn uses(&self, user: usize, file: usize) -> bool {
        let (survey, package) = (&self.surveys[user], &self.surveys[file].package);
        let sees_package = *package == survey.package
            || !package.is_empty() && package.split('.').all(|part| survey.names.contains(part));
        let is_used = |class: &str| survey.names.contains(class) && self.classes(user).all(|own| own != class);
        (sees_package || self.surveys[file].classes.is_empty()) && self.classes(file).any(is_used)
    }

    fn used_by(&self, roots: &[usize]) -> Vec<bool> {
        let (mut is_used, mut waiting) = (vec![false; self.files.len()], roots.to_vec());
        while let Some(user) = waiting.pop() {
            if !std::mem::replace(&mut is_used[user], true) {
                waiting.extend(self.positions().filter(|&file| !is_used[file] && self.uses(user, file)));
            }
        }
        is_used
    }

    /// Two versions of one class are for a person to choose between.
    fn refuse_rivals(&self, is_used: &[bool]) -> Result<(), Rejection> {
        let mut declarers = rustc_hash::FxHashMap::default();
        for file in self.positions().filter(|&file| is_used[file]) {
            let (survey, name) = (&self.surveys[file], &self.files[file].name);
            let Some(class) = survey.classes.first().map(|class| &class.name) else { continue };
            let why = match declarers.insert((&survey.package, class), name) {
                None => continue,
                Some(other) if other == name => format!("two different files are named {name}"),
                Some(other) => format!("both {other} and {name} declare `{class}`"),
            };
            return Err(Rejection::unsupported(NOWHERE, format!("{why}, so it is not clear which to grade")));
        }
        Ok(())
    }
}
