//! A sheet's pages: the grid, the class's report on each exercise, and one page for each student.

mod grid_page;
mod student_page;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Names, Person, Report, class_page, file_stem};
use crate::report::output::Contents;
use crate::sheet::{Member, SheetResults, Standing};
use crate::words::printable;

pub fn pages(results: &SheetResults, names: Names) -> Contents {
    let people = people(&results.standings, names);
    let student = |(standing, person): (&Standing, &Person)| {
        let marks = standing.marks.as_ref()?;
        Some((person.page.clone(), student_page::render(results, &standing.member, marks, person, names).into()))
    };
    let mut pages: Contents = results.standings.par_iter().zip(&people).filter_map(student).collect();
    for (position, item) in results.sheet.items.iter().enumerate() {
        let page = class_page::render(report(results, position, names), &entrants(results, position, &people, names));
        pages.insert(format!("exercises/{}/index.html", item.name), page.into());
    }
    pages.insert("index.html".into(), grid_page::render(results, &people, names).into());
    pages
}

fn report<'a>(results: &'a SheetResults, item: usize, names: Names) -> Report<'a> {
    let wording = &results.sheet.items[item].exercise.policy.wording;
    Report { results: &results.exercises[item], wording, names, absent: &[] }
}

/// One for each row of the grid.
fn people(standings: &[Standing], names: Names) -> Vec<Person> {
    let mut taken = FxHashSet::default();
    let person = |(Standing { member, .. }, number): (&Standing, usize)| {
        let (Member { person, is_listed, .. }, alias) = (member, format!("Student {number}"));
        let stem = file_stem(&match names {
            Names::Hidden => alias.clone(),
            Names::Shown if *is_listed => format!("{} {}", person.name, person.id),
            Names::Shown => person.id.clone(),
        });
        let mut stems = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let free = stems.find(|stem| taken.insert(stem.to_lowercase())).unwrap_or_default();
        let name = if names == Names::Hidden { alias.clone() } else { printable(person.label()) };
        let id = (names == Names::Shown && !person.name.is_empty()).then(|| printable(&person.id));
        Person { name, id, alias, page: format!("students/{free}.html") }
    };
    standings.iter().zip(1..).map(person).collect()
}

/// Who made each entry of an exercise, as its own report refers to them. A team's leads to its first member's page.
fn entrants(results: &SheetResults, item: usize, people: &[Person], names: Names) -> Vec<Person> {
    let mut entrants = super::people(&results.exercises[item].entries, names);
    let mut makers = vec![Vec::new(); entrants.len()];
    for (standing, person) in results.standings.iter().zip(people) {
        if let Some(entry) = results.hand_in(&standing.member).and_then(|hand_in| hand_in.entries[item]) {
            makers[entry].push(person);
        }
    }
    for (entrant, makers) in entrants.iter_mut().zip(makers) {
        let Some(first) = makers.first() else { continue };
        entrant.page = format!("../../{}#{}", first.page, results.sheet.items[item].name);
        entrant.alias.clone_from(&first.alias);
        if makers.len() == 1 || names == Names::Hidden {
            (entrant.name, entrant.id) = (first.name.clone(), first.id.clone());
        }
    }
    entrants
}
