//! A sheet's results as JSON. Keys may be added, and are never renamed or dropped.

use serde::Serialize;

use crate::class::Verdict;
use crate::intake::Skipped;
use crate::report::json::{FORMAT, pretty};
use crate::report::phrases;
use crate::sheet::{Item, Lateness, Points, SheetResults, Standing};

#[derive(Serialize)]
struct Keys<'a> {
    format: u32,
    sheet: SheetKeys<'a>,
    students: Vec<StudentKeys<'a>>,
    skipped: &'a [Skipped],
}

#[derive(Serialize)]
struct SheetKeys<'a> {
    title: &'a str,
    points: Points,
    due: Option<String>,
    exercises: Vec<ItemKeys<'a>>,
}

#[derive(Serialize)]
struct ItemKeys<'a> {
    name: &'a str,
    title: &'a str,
    points: Points,
}

#[derive(Serialize)]
struct StudentKeys<'a> {
    id: &'a str,
    name: Option<&'a str>,
    submission: Option<&'a str>,
    total: Option<Points>,
    sum: Option<Points>,
    late: Option<Lateness>,
    provisional: bool,
    overridden: bool,
    comment: Option<&'a str>,
    exercises: Vec<AnswerKeys<'a>>,
    unused: &'a [String],
    skipped: &'a [Skipped],
    notes: &'a [String],
}

#[derive(Serialize)]
struct AnswerKeys<'a> {
    name: &'a str,
    points: Option<Points>,
    automatic_points: Option<Points>,
    verdict: Option<Verdict>,
    details: Option<String>,
    files: Vec<&'a str>,
    comment: Option<&'a str>,
}

pub fn render(results: &SheetResults) -> String {
    let sheet = results.sheet;
    fn item(item: &Item) -> ItemKeys<'_> {
        ItemKeys { name: &item.name, title: &item.exercise.title, points: item.points }
    }
    let (due, exercises) = (sheet.deadline.due.map(|due| due.to_string()), sheet.items.iter().map(item).collect());
    pretty(&Keys {
        format: FORMAT,
        sheet: SheetKeys { title: &sheet.title, points: sheet.points(), due, exercises },
        students: results.standings.iter().map(|standing| student(results, standing)).collect(),
        skipped: &results.skipped,
    })
}

fn student<'a>(results: &'a SheetResults, Standing { member, marks }: &'a Standing) -> StudentKeys<'a> {
    let (hand_in, marks) = (results.hand_in(member), marks.as_ref());
    let answer = |(position, item): (usize, &'a Item)| {
        let (entry, mark) = (results.entry(member, position), marks.map(|marks| &marks.items[position]));
        AnswerKeys {
            name: &item.name,
            points: mark.and_then(|mark| mark.points()),
            automatic_points: mark.and_then(|mark| mark.automatic),
            verdict: entry.map(|entry| entry.overall().verdict),
            details: entry.map(|it| phrases::details(it.overall(), |problem| problem.render(&it.submission.files))),
            files: entry.iter().flat_map(|entry| &entry.submission.files).map(|file| file.name.as_str()).collect(),
            comment: mark.and_then(|mark| mark.comment.as_deref()),
        }
    };
    StudentKeys {
        id: &member.person.id,
        name: Some(member.person.name.as_str()).filter(|name| !name.is_empty()),
        submission: hand_in.map(|hand_in| hand_in.student.id.as_str()),
        total: marks.and_then(|marks| marks.total),
        sum: marks.and_then(|marks| marks.sum),
        late: marks.and_then(|marks| marks.lateness),
        provisional: marks.is_some_and(|marks| marks.is_provisional()),
        overridden: member.own.gives_points(),
        comment: member.own.comment.as_deref(),
        exercises: results.sheet.items.iter().enumerate().map(answer).collect(),
        unused: hand_in.map_or(&[], |hand_in| &hand_in.unused),
        skipped: hand_in.map_or(&[], |hand_in| &hand_in.skipped),
        notes: hand_in.map_or(&[], |hand_in| &hand_in.notes),
    }
}
