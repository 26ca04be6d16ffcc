//! The teacher's page.

use askama::Template;

use super::{Badge, Names, Person, Prose};
use crate::class::{Entry, Finding, Group, Results, Verdict};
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
    attention: Vec<(&'a Person, Badge, Concern)>,
    mistakes: Vec<Mistake<'a>>,
    tiers: Vec<Tier<'a>>,
    skipped: Vec<(Option<&'a Person>, &'a Skipped)>,
    absent: &'a [String],
}

struct Row<'a> {
    entry: &'a Entry,
    finding: &'a Finding,
    person: &'a Person,
    /// Only a group of several.
    group: Option<usize>,
    details: String,
}

struct Concern {
    text: String,
    /// It may name files, and so students.
    private: Option<String>,
}

struct Mistake<'a> {
    number: usize,
    finding: &'a Finding,
    regions: Vec<&'a str>,
    people: Vec<&'a Person>,
}

/// Correct solutions of one rank.
struct Tier<'a> {
    rank: usize,
    finding: &'a Finding,
    /// Why they rank above the next tier.
    reason: Option<&'a str>,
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

pub fn render(results: &Results, people: &[Person], names: Names, absent: &[String]) -> String {
    let everyone = || results.entries.iter().zip(people);
    let count = |verdict| results.entries.iter().filter(|entry| entry.overall().verdict == verdict).count();
    let owned =
        everyone().flat_map(|(entry, person)| entry.submission.skipped.iter().map(move |file| (Some(person), file)));
    let page = Page {
        results,
        title: &results.title,
        shows_names: names == Names::Shown,
        rows: everyone().map(|(entry, person)| row(results, entry, person)).collect(),
        verdicts: Verdict::ALL
            .map(|verdict| (Badge(verdict), count(verdict)))
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .collect(),
        spread: spread(results),
        attention: everyone()
            .filter_map(|(entry, person)| Some((person, Badge(entry.overall().verdict), concern(entry)?)))
            .collect(),
        mistakes: mistakes(results, people),
        tiers: tiers(results, people),
        skipped: results.skipped.iter().map(|file| (None, file)).chain(owned).collect(),
        absent,
    };
    page.to_string()
}

fn row<'a>(results: &Results, entry: &'a Entry, person: &'a Person) -> Row<'a> {
    let finding = entry.overall();
    let details = phrases::details(finding, |problem| phrases::nameless_problem(entry, problem));
    Row { entry, finding, person, group: results.shared_group(entry), details: printable(&details) }
}

fn concern(entry: &Entry) -> Option<Concern> {
    let (finding, submission) = (entry.overall(), &entry.submission);
    let notes: Vec<&str> = submission.refusal.iter().chain(entry.notes()).map(String::as_str).collect();
    let text = match (&finding.problem, &finding.failing) {
        (Some(problem), _) if finding.score.is_none() || submission.files.is_empty() => {
            phrases::nameless_problem(entry, problem)
        }
        _ if finding.verdict == Verdict::Undecided => phrases::UNDECIDED.into(),
        (_, Some(failing)) if !failing.is_exact() => phrases::uncertainty(failing, finding.exact_within.as_deref())?,
        _ if notes.is_empty() => return None,
        _ => "graded, with a note".into(),
    };
    Some(Concern { text, private: (!notes.is_empty()).then(|| notes.join("; ")) })
}

/// Groups of several, the largest first.
fn mistakes<'a>(results: &'a Results, people: &'a [Person]) -> Vec<Mistake<'a>> {
    let mistake = |(group, number): (&Group, usize)| {
        let assessment = &results.entries[group.members[0]].assessment;
        Mistake {
            number,
            finding: &assessment.overall,
            regions: assessment.parts.iter().filter_map(|part| part.detail.as_ref()?.region.as_deref()).collect(),
            people: group.members.iter().map(|&member| &people[member]).collect(),
        }
    };
    let mut mistakes: Vec<_> =
        results.groups.iter().zip(1..).filter(|(group, _)| group.members.len() > 1).map(mistake).collect();
    mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.people.len()));
    mistakes
}

fn tiers<'a>(results: &'a Results, people: &'a [Person]) -> Vec<Tier<'a>> {
    let mut tiers: Vec<Tier> = Vec::new();
    for (entry, person) in
        results.entries.iter().zip(people).filter(|(entry, _)| entry.overall().verdict == Verdict::Correct)
    {
        let (rank, finding) = (entry.rank.unwrap_or_default(), entry.overall());
        match tiers.last_mut() {
            Some(tier) if tier.rank == rank => tier.people.push(person),
            _ => tiers.push(Tier { rank, finding, reason: entry.lead.as_deref(), people: vec![person] }),
        }
    }
    tiers
}

/// Tenths, and full marks by themselves.
fn spread(results: &Results) -> Spread {
    let mut scores: Vec<f64> = results.entries.iter().filter_map(|entry| entry.overall().score).collect();
    scores.sort_by(f64::total_cmp);
    let mut counts = [0; 11];
    scores.iter().for_each(|score| counts[((score * 10.0) as usize).min(10)] += 1);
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
