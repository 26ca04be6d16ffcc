//! Which of one student's files answer each exercise, as far as their names and declarations tell.

use std::collections::BTreeSet;

use super::Sheet;
use super::clues::Clues;
use crate::java::SourceFile;
use crate::java::syntax::Survey;
use crate::words::nearest;

const MAIN: &str = "void main(";
const RENAMED_MAIN: &str = "void mai$(";

/// Any class may have these, so they do not show which exercise it is for.
const COMMON_METHODS: [&str; 5] = ["main", "toString", "equals", "hashCode", "compareTo"];

/// Positions among a student's files.
pub type Chosen = BTreeSet<usize>;

pub struct Finder<'a> {
    clues: Clues,
    /// For each exercise.
    wanted: Vec<Wanted<'a>>,
}

/// What a solution declares.
struct Wanted<'a> {
    /// For each part.
    methods: Vec<Vec<&'a str>>,
    classes: Vec<&'a str>,
    /// Whether declaring them shows that a file is for this exercise and no other.
    is_telling: bool,
}

/// One student's files, and the exercises that they are found to answer.
pub struct Division<'a> {
    finder: &'a Finder<'a>,
    files: &'a [SourceFile],
    surveys: Vec<Survey>,
    /// Where a repository holds the whole term, the files in this sheet's folder. Otherwise all.
    scope: Chosen,
    /// For each file, the exercises that its name points to.
    named: Vec<Vec<usize>>,
    /// For each exercise, the files that hold its solution, without those that they use.
    pub roots: Vec<Chosen>,
}

impl<'a> Finder<'a> {
    pub fn new(sheet: &'a Sheet) -> Finder<'a> {
        let wanted = |item: &'a super::Item| {
            let sought: Vec<_> = item.exercise.parts.iter().map(|part| part.task.sought()).collect();
            let classes = sought.iter().flat_map(|sought| sought.classes.clone()).collect();
            Wanted { methods: sought.into_iter().map(|it| uncommon(it.methods)).collect(), classes, is_telling: false }
        };
        let mut wanted: Vec<Wanted> = sheet.items.iter().map(wanted).collect();
        for item in 0..wanted.len() {
            let own = wanted[item].names();
            let is_like = |other: usize| other != item && own.is_subset(&wanted[other].names());
            wanted[item].is_telling =
                own.iter().any(|name| !COMMON_METHODS.contains(name)) && !(0..wanted.len()).any(is_like);
        }
        Finder { clues: Clues::of(sheet), wanted }
    }

    pub fn divide(&'a self, files: &'a [SourceFile]) -> Division<'a> {
        let surveys = files.iter().map(|file| Survey::of(&file.text)).collect();
        let is_inside = |&file: &usize| files[file].name.rsplit('/').skip(1).any(|it| self.clues.is_the_sheets(it));
        let inside: Chosen = (0..files.len()).filter(is_inside).collect();
        let scope = if inside.is_empty() { (0..files.len()).collect() } else { inside };
        let mut division = Division { finder: self, files, surveys, scope, named: Vec::new(), roots: Vec::new() };
        division.named = division.exercises_named();
        division.roots = (0..self.wanted.len()).map(|item| division.roots_of(item)).collect();
        for item in division.unanswered().collect::<Vec<_>>() {
            division.roots[item] = division.misspelt(item);
        }
        division
    }
}

/// Less the common ones, unless there are no others.
fn uncommon(methods: Vec<&str>) -> Vec<&str> {
    let rest: Vec<&str> = methods.iter().copied().filter(|name| !COMMON_METHODS.contains(name)).collect();
    if rest.is_empty() { methods } else { rest }
}

/// Undoes the renaming in [`Division::sources`], once a file is graded.
pub fn restore(file: &mut SourceFile) {
    file.text = file.text.replace(RENAMED_MAIN, MAIN);
}

impl<'a> Wanted<'a> {
    fn names(&self) -> BTreeSet<&'a str> {
        if self.classes.is_empty() { self.methods.concat() } else { self.classes.clone() }.into_iter().collect()
    }
}

impl Division<'_> {
    fn folders(&self, file: usize) -> Vec<&str> {
        let mut parts: Vec<&str> = self.files[file].name.split('/').collect();
        parts.pop();
        parts
    }

    fn shared_folders(&self, one: usize, other: usize) -> usize {
        self.folders(one).into_iter().zip(self.folders(other)).take_while(|(one, other)| one == other).count()
    }

    /// For each file. A name that the sheet gives outweighs any other file's likeness to that exercise's.
    fn exercises_named(&self) -> Vec<Vec<usize>> {
        let told = |file: usize| {
            let names = [self.name(file)].into_iter().chain(self.classes(file).take(1));
            names.map(|name| self.finder.clues.told(name)).find(|items| !items.is_empty()).unwrap_or_default()
        };
        let mut named: Vec<Vec<usize>> = (0..self.files.len()).map(told).collect();
        let taken: Vec<usize> = self.scope.iter().flat_map(|&file| named[file].clone()).collect();
        for &file in &self.scope {
            if named[file].is_empty() {
                named[file].extend(self.suggested(file).filter(|item| !taken.contains(item)));
            }
        }
        named
    }

    /// A file's own folder says more than its name, and a folder round several programs says nothing.
    fn suggested(&self, file: usize) -> Option<usize> {
        let folders = self.folders(file);
        let shared = self.scope.iter().map(|&other| self.shared_folders(file, other)).min()?;
        let (outer, own) = folders.split_at(shared);
        let programs = self.scope.iter().filter(|&&other| self.surveys[other].methods.contains("main")).count();
        let outer = outer.iter().rev().filter(|_| programs <= 1).copied();
        let itself = self.name(file).rsplit('/').take(1).chain(self.classes(file).take(1));
        own.iter().rev().copied().chain(itself).chain(outer).find_map(|name| self.finder.clues.suggested(name))
    }

    /// Those of `among` that declare the most of what each part of the exercise asks for.
    fn declaring(&self, item: usize, among: &Chosen) -> Chosen {
        let Wanted { methods, classes, .. } = &self.finder.wanted[item];
        if !classes.is_empty() {
            let has_one = |&file: &usize| self.classes(file).any(|class| classes.contains(&class));
            return among.iter().copied().filter(has_one).collect();
        }
        let best = |names: &Vec<&str>| {
            let count = |file: usize| names.iter().filter(|&&name| self.surveys[file].methods.contains(name)).count();
            let most = among.iter().map(|&file| count(file)).max().filter(|&most| most > 0);
            among.iter().copied().filter(|&file| Some(count(file)) == most).collect::<Vec<_>>()
        };
        methods.iter().flat_map(best).collect()
    }

    fn roots_of(&self, item: usize) -> Chosen {
        let with =
            |fits: &dyn Fn(&[usize]) -> bool| self.scope.iter().copied().filter(|&it| fits(&self.named[it])).collect();
        let named: Chosen = with(&|items| items.contains(&item));
        let mut ways = vec![self.declaring(item, &named)];
        if self.finder.wanted[item].is_telling {
            let free = with(&|items| items.is_empty() || items.contains(&item));
            // Its parts may be in several files, of which only one is named after it.
            let is_whole = self.declared(item, &ways[0]) == self.declared(item, &free);
            ways.retain(|_| is_whole);
            ways.push(self.declaring(item, &free));
            ways.push(named.clone());
            // A file that is named after one exercise may answer the next too.
            let anywhere = self.declaring(item, &self.scope);
            let is_answer = 2 * self.declared(item, &anywhere) >= self.finder.wanted[item].names().len();
            ways.extend(is_answer.then_some(anywhere));
        }
        ways.into_iter().find(|files| !files.is_empty()).unwrap_or(named)
    }

    /// How many of the names that the exercise asks for are declared in `files`.
    fn declared(&self, item: usize, files: &Chosen) -> usize {
        let has = |file: usize, name: &str| {
            self.surveys[file].methods.contains(name) || self.classes(file).any(|it| it == name)
        };
        self.finder.wanted[item].names().into_iter().filter(|name| files.iter().any(|&file| has(file, name))).count()
    }

    /// A file that nothing else claims, with a method that is nearly the one asked for. Its student needs to be told.
    fn misspelt(&self, item: usize) -> Chosen {
        let wanted = &self.finder.wanted[item];
        let is_near = |&file: &usize| {
            let declared = || self.surveys[file].methods.iter().map(String::as_str);
            wanted.methods.concat().into_iter().any(|name| nearest(name, declared()).is_some())
        };
        (&self.unclaimed() & &self.scope).into_iter().filter(is_near).filter(|_| wanted.is_telling).take(1).collect()
    }

    pub fn unanswered(&self) -> impl Iterator<Item = usize> {
        (0..self.roots.len()).filter(|&item| self.roots[item].is_empty())
    }

    /// The files that no solution found so far is in, or uses.
    pub fn unclaimed(&self) -> Chosen {
        &Chosen::from_iter(0..self.files.len()) - &self.with_used(&self.roots.iter().flatten().copied().collect())
    }

    /// The files that could answer an exercise which nothing points to.
    pub fn candidates(&self, item: usize) -> Chosen {
        // A file may hold the methods of several exercises, but only one `main`.
        let programs = || self.roots.iter().zip(&self.finder.wanted).filter(|(_, wanted)| !wanted.is_telling);
        let is_free = |file: &usize| self.named[*file].is_empty() && !programs().any(|(roots, _)| roots.contains(file));
        self.declaring(item, &self.scope.iter().copied().filter(is_free).collect())
    }

    pub fn name(&self, file: usize) -> &str {
        &self.files[file].name
    }

    /// `roots`, and all that they use. A program that they only borrow from has its `main` renamed, to a name of the
    /// same length, so that it is not the one to be run.
    pub fn sources(&self, roots: &Chosen) -> Vec<SourceFile> {
        let used = self.with_used(roots);
        let is_main_called = used.iter().any(|&file| self.files[file].text.contains(".main"));
        let source = |file: usize| {
            let SourceFile { name, text } = &self.files[file];
            let is_borrowed_from = !roots.contains(&file) && !is_main_called;
            let text = if is_borrowed_from { text.replace(MAIN, RENAMED_MAIN) } else { text.clone() };
            SourceFile { name: name.clone(), text }
        };
        used.into_iter().map(source).collect()
    }

    fn with_used(&self, roots: &Chosen) -> Chosen {
        let (mut found, mut waiting) = (Chosen::new(), Vec::from_iter(roots.iter().copied()));
        while let Some(user) = waiting.pop() {
            if found.insert(user) {
                waiting.extend(self.used_by(user));
            }
        }
        found
    }

    /// Of the files that declare a class which `user` names, the nearest: each exercise's folder may have its own.
    fn used_by(&self, user: usize) -> Vec<usize> {
        let Survey { names, types, .. } = &self.surveys[user];
        let is_used = |class: &str| names.contains(class) && !types.contains(class);
        let uses = (0..self.files.len()).flat_map(|file| self.classes(file).map(move |class| (class, file)));
        let uses: Vec<(&str, usize)> = uses.filter(|&(class, file)| file != user && is_used(class)).collect();
        let is_nearest = |&&(class, file): &&(&str, usize)| {
            let mut rivals = uses.iter().filter(|(other, _)| *other == class);
            rivals.all(|&(_, rival)| self.shared_folders(user, rival) <= self.shared_folders(user, file))
        };
        uses.iter().filter(is_nearest).map(|&(_, file)| file).collect()
    }

    /// One that is too broken to show any goes by its own name.
    fn classes(&self, file: usize) -> impl Iterator<Item = &str> {
        let (classes, name) = (&self.surveys[file].classes, &self.files[file].name);
        let stem = name.rsplit('/').next().and_then(|name| name.split('.').next()).filter(|_| classes.is_empty());
        classes.iter().map(|class| class.name.as_str()).chain(stem)
    }
}
