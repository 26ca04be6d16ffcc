//! The teacher's page.

use askama::Template;
use rustc_hash::FxHashMap;

use super::attention::Attention;
use super::solutions::{Repaired, Tier, repairs, tiers};
use super::{Badge, Names, Person, Prose, Report, without_file_names};
use crate::class::{self, Entry, Finding, Results, Verdict};
use crate::hint::region::Region;
use crate::intake::Skipped;
use crate::report::phrases;
use crate::words::{self, printable};

#[derive(Template)]
#[template(path = "report/class.html")]
struct Page<'a> {
    results: &'a Results,
    title: &'a str,
    shows_names: bool,
    rows: Vec<Row<'a>>,
    verdicts: Vec<(Badge, usize)>,
    spread: Spread,
    /// How many students have each name.
    namesakes: FxHashMap<&'a str, usize>,
    attention: Attention<'a>,
    mistakes: Vec<Mistake<'a>>,
    tiers: Vec<Tier<'a>>,
    repairs: Vec<Repaired<'a>>,
    skipped: Vec<(Option<&'a Person>, &'a Skipped)>,
    absent: &'a [String],
}

impl Page<'_> {
    /// Only where another student has the same name.
    fn telling_id<'p>(&self, person: &'p Person) -> Option<&'p str> {
        person.id.as_deref().filter(|_| self.namesakes[person.name.as_str()] > 1)
    }
}

struct Row<'a> {
    entry: &'a Entry,
    finding: &'a Finding,
    person: &'a Person,
    /// The anchor and the label of each mistake that it shares.
    groups: Vec<(String, String)>,
    details: String,
}

struct Mistake<'a> {
    anchor: String,
    label: String,
    /// Only where the exercise has several.
    method: Option<&'a str>,
    finding: &'a Finding,
    region: Option<&'a Region>,
    people: Vec<&'a Person>,
}

struct Spread {
    bins: Vec<Bin>,
    /// The median and the mean.
    middle: Option<(String, String)>,
}

struct Bin {
    label: String,
    count: usize,
    /// As a percentage of the tallest.
    height: usize,
}

pub fn render(Report { results, names, absent, .. }: Report, people: &[Person]) -> String {
    let everyone = || results.entries.iter().zip(people);
    let count = |verdict| results.entries.iter().filter(|entry| entry.overall().verdict == verdict).count();
    let owned =
        everyone().flat_map(|(entry, person)| entry.submission.skipped.iter().map(move |file| (Some(person), file)));
    let mut rows: Vec<Row> = everyone().map(|(entry, person)| row(entry, person)).collect();
    let shared = results.mistakes();
    let mistakes: Vec<Mistake> = shared.iter().map(|shared| mistake(results, shared, people)).collect();
    for (shared, Mistake { anchor, label, .. }) in shared.iter().zip(&mistakes) {
        shared.members.iter().for_each(|&member| rows[member].groups.push((anchor.clone(), label.clone())));
    }
    let mut namesakes = FxHashMap::default();
    people.iter().for_each(|person| *namesakes.entry(person.name.as_str()).or_default() += 1);
    let page = Page {
        results,
        title: &results.title,
        shows_names: names == Names::Shown,
        rows,
        namesakes,
        verdicts: Verdict::ALL
            .map(|verdict| (Badge(verdict), count(verdict)))
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .collect(),
        spread: spread(results),
        attention: Attention::of(everyone()),
        mistakes,
        tiers: tiers(results, people),
        repairs: repairs(results, people),
        skipped: results.skipped.iter().map(|file| (None, file)).chain(owned).collect(),
        absent,
    };
    let files = results.entries.iter().flat_map(|entry| entry.submission.files.iter().enumerate());
    without_file_names(page.to_string(), files, names)
}

fn row<'a>(entry: &'a Entry, person: &'a Person) -> Row<'a> {
    let finding = entry.overall();
    let details = phrases::details(finding, |problem| phrases::nameless_problem(entry, problem));
    Row { entry, finding, person, groups: Vec::new(), details: printable(&details) }
}

/// Where the class's page explains a mistake.
pub fn mistake_anchor(results: &Results, mistake: &class::Mistake) -> String {
    let part = if results.parts.len() > 1 { format!("{}-", mistake.part + 1) } else { String::new() };
    format!("group-{part}{}", mistake.number)
}

fn mistake<'a>(results: &'a Results, shared: &class::Mistake, people: &'a [Person]) -> Mistake<'a> {
    let finding = |&member: &usize| &results.entries[member].assessment.parts[shared.part];
    let regions = shared.members.iter().map(finding).filter_map(|finding| finding.detail.as_ref()?.region.as_ref());
    let method = (results.parts.len() > 1).then_some(results.parts[shared.part].name.as_str());
    Mistake {
        anchor: mistake_anchor(results, shared),
        label: method.map_or_else(String::new, |method| format!("{method} ")) + &shared.number.to_string(),
        method,
        finding: finding(&shared.members[0]),
        // Members fail on the same inputs, so the clearest description of any serves for all.
        region: regions.min_by_key(|region| (region.exactly.is_none(), region.text.len())),
        people: shared.members.iter().map(|&member| &people[member]).collect(),
    }
}

/// The bin of a mark.
fn tenth(score: f64) -> usize {
    ((score * 10.0) as usize).min(10)
}

/// Tenths, and full marks by themselves.
fn spread(results: &Results) -> Spread {
    let mut scores: Vec<f64> = results.entries.iter().filter_map(|entry| entry.overall().suggested_score).collect();
    scores.sort_by(f64::total_cmp);
    let mut counts = [0; 11];
    scores.iter().for_each(|score| counts[tenth(*score)] += 1);
    let tallest = counts.into_iter().max().unwrap_or(0).max(1);
    let bin = |(tenth, count): (usize, usize)| {
        let label = if tenth == 10 { "100".into() } else { format!("{}+", tenth * 10) };
        Bin { label, count, height: (100 * count).div_ceil(tallest) }
    };
    let middle = scores.len().checked_sub(1).map(|last| {
        let median = scores[last / 2].midpoint(scores[last.div_ceil(2)]);
        (phrases::score(median), phrases::score(scores.iter().sum::<f64>() / scores.len() as f64))
    });
    Spread { bins: counts.into_iter().enumerate().map(bin).collect(), middle }
}
