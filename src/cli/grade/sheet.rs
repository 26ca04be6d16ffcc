//! `howwrong grade` on a sheet.

use super::{Arguments, Format, advance, progress_bar};
use crate::cli::gradebook::{Matched, Returned};
use crate::cli::{Failure, print, remark};
use crate::platform::gradebook::Mark;
use crate::report::html;
use crate::report::output::{self, Contents};
use crate::sheet::{self, Overrides, Roll, Sheet, SheetResults, Standing};
use crate::{intake, platform, report};

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let sheet = Sheet::load(&arguments.exercise)?;
    let overrides = match &arguments.overrides {
        Some(path) => Overrides::load(path, &sheet)?,
        None => Overrides::beside(&sheet)?,
    };
    let gradebook = arguments.gradebook.read(&sheet.title, sheet.points().to_f64())?;
    let intake = intake::read_every_version(&arguments.submissions, arguments.source.encoding)?;
    let students: Vec<_> = intake.submissions.iter().map(|submission| &submission.student).collect();
    let gradebook = gradebook.map(|gradebook| gradebook.matched(students.iter().copied())).transpose()?;
    let roll = Roll::new(&sheet, &students, gradebook.as_ref().map(|it| (it.roster(), it.owners())), &overrides)?;
    roll.unused_overrides.iter().for_each(|unused| remark(&format!("howwrong: not applied: {unused}")));

    let (bar, options) = (progress_bar(students.len() * sheet.items.len()), arguments.options());
    let results = sheet::grade(&sheet, intake, roll, &|_| options.clone(), &|done| advance(&bar, done));
    bar.finish_and_clear();
    let results = results?;

    let filled = gradebook.map(|gradebook| fill(gradebook, &results));
    if let Some(folder) = &arguments.out {
        let mut contents = files(&results);
        contents.extend(html::sheet::pages(&results, arguments.names()));
        contents.extend(filled.as_ref().map(Returned::file));
        output::write_report(folder, &contents)?;
    }
    print(&match arguments.format {
        Format::Table => report::sheet::table::render(&results),
        Format::Json => report::sheet::json::render(&results),
        Format::Csv => report::sheet::csv::render(&results),
        Format::Junit => platform::junit::of_sheet(&results),
    })?;
    for results in results.exercises.iter().filter(|_| arguments.explain) {
        remark(&format!("{}\n{}", results.title, report::explain::render(results)));
    }
    arguments.announce(filled.as_ref());
    Ok(())
}

fn fill(gradebook: Matched, results: &SheetResults) -> Returned {
    let mut unmarked = Vec::new();
    let mark = |Standing { member, marks }: &Standing| {
        let mark = Mark::of_sheet(results.sheet, marks.as_ref()?);
        mark.map_err(|reason| unmarked.push((member.person.label().into(), reason))).ok()
    };
    let marks: Vec<_> = results.standings.iter().filter(|standing| standing.member.is_listed).map(mark).collect();
    gradebook.fill(&marks, unmarked)
}

fn files(results: &SheetResults) -> Contents {
    let mut contents = Contents::new();
    contents.insert("grades.csv".into(), report::sheet::csv::render(results).into());
    contents.insert("results.json".into(), report::sheet::json::render(results).into());
    for (item, results) in results.sheet.items.iter().zip(&results.exercises) {
        contents.insert(format!("exercises/{}/grades.csv", item.name), report::csv::render(results).into());
        contents.insert(format!("exercises/{}/results.json", item.name), report::json::render(results).into());
    }
    contents
}
