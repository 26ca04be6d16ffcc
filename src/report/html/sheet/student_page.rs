//! One student's page for a sheet: the points, and then what each exercise's own page would say.

use askama::Template;

use crate::report::html::{Badge, Names, Person, student_page};
use crate::sheet::{HandIn, Item, ItemMark, Marks, Member, Sheet, SheetResults};
use crate::words;

#[derive(Template)]
#[template(path = "report/sheet-student.html")]
struct Page<'a> {
    sheet: &'a Sheet,
    person: &'a Person,
    member: &'a Member,
    marks: &'a Marks,
    answers: Vec<Answer<'a>>,
    /// Only where names are shown: those of files and the teacher's comments may hold the student's.
    hand_in: Option<&'a HandIn>,
    shows_names: bool,
}

struct Answer<'a> {
    item: &'a Item,
    mark: &'a ItemMark,
    /// Its verdict and its HTML, if a solution was found.
    feedback: Option<(Badge, String)>,
}

pub fn render(results: &SheetResults, member: &Member, marks: &Marks, person: &Person, names: Names) -> String {
    let answer = |(position, (item, mark)): (usize, (_, _))| {
        let feedback = results.entry(member, position).map(|entry| {
            let html = student_page::feedback(super::report(results, position, names), entry, person);
            (Badge(entry.overall().verdict), with_own_anchors(&html, item))
        });
        Answer { item, mark, feedback }
    };
    let shows_names = names == Names::Shown;
    let page = Page {
        sheet: results.sheet,
        person,
        member,
        marks,
        answers: results.sheet.items.iter().zip(&marks.items).enumerate().map(answer).collect(),
        hand_in: results.hand_in(member).filter(|_| shows_names),
        shows_names,
    };
    page.to_string()
}

/// Each exercise has a line 3. A student's own quotes are escaped, so these can only be our attributes.
fn with_own_anchors(html: &str, item: &Item) -> String {
    html.replace(" id=\"", &format!(" id=\"{}.", item.name)).replace(" href=\"#", &format!(" href=\"#{}.", item.name))
}
