//! A sheet's results as CSV: a row for each student, and a column of points for each exercise.

use crate::report::csv::inert;
use crate::sheet::{ItemMark, SheetResults, Standing};

const BEFORE: [&str; 4] = ["id", "name", "email", "submission"];
const AFTER: [&str; 7] = ["sum", "days_late", "penalty", "total", "out_of", "provisional", "comment"];

pub fn render(results: &SheetResults) -> String {
    let names = results.sheet.items.iter().map(|item| item.name.as_str());
    let header: Vec<String> = BEFORE.into_iter().chain(names).chain(AFTER).map(String::from).collect();
    let mut writer = csv::Writer::from_writer(Vec::new());
    for mut row in [header.clone()].into_iter().chain(results.standings.iter().map(|it| row(results, it))) {
        row.resize(header.len(), String::new());
        writer.write_record(&row).expect("the rows are of one length, and go to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

fn row(results: &SheetResults, Standing { member, marks }: &Standing) -> Vec<String> {
    fn number(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let text = |value: Option<&String>| value.map(|value| inert(value)).unwrap_or_default();
    let (person, submission) = (&member.person, results.hand_in(member).map(|hand_in| &hand_in.student.id));
    let mut row = vec![inert(&person.id), inert(&person.name), text(person.email.as_ref()), text(submission)];
    let Some(marks) = marks else { return row };
    row.extend(marks.items.iter().map(ItemMark::points).map(number));
    row.extend([
        number(marks.sum),
        number(marks.lateness.and_then(|lateness| lateness.days)),
        number(marks.lateness.filter(|_| !marks.is_own_total).map(|lateness| lateness.penalty)),
        number(marks.total),
        results.sheet.points().to_string(),
        marks.is_provisional().to_string(),
        text(marks.comment.as_ref()),
    ]);
    row
}
