//! The teacher's page.

use askama::Template;

use super::{Badge, Names, Person, Prose, Report, without_file_names};
use crate::class::{Entry, Finding, Group, Results, Verdict};
use crate::exercise::policy::Wording;
use crate::hint::quality::Quality;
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
    regions: Vec<&'a Region>,
    people: Vec<&'a Person>,
}

/// Correct solutions of one rank.
struct Tier<'a> {
    rank: usize,
    finding: &'a Finding,
    /// Why they rank above the next tier.
    lead: Option<String>,
    people: Vec<&'a Person>,
    /// Each one's longest run, where it has loops or calls, and its dead branches.
    remarks: Vec<(&'a Person, String)>,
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

pub fn render(Report { results, wording, names, absent }: Report, people: &[Person]) -> String {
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
        tiers: tiers(results, people, wording),
        skipped: results.skipped.iter().map(|file| (None, file)).chain(owned).collect(),
        absent,
    };
    let files = results.entries.iter().flat_map(|entry| entry.submission.files.iter().enumerate());
    without_file_names(page.to_string(), files, names)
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
        let assessments = || group.members.iter().map(|&member| &results.entries[member].assessment);
        // Members fail on the same inputs, so the clearest description of any serves for all.
        let region = |part: usize| {
            let regions =
                assessments().filter_map(|assessment| assessment.parts[part].detail.as_ref()?.region.as_ref());
            regions.min_by_key(|region| (region.exactly.is_none(), region.text.len()))
        };
        Mistake {
            number,
            finding: results.entries[group.members[0]].overall(),
            regions: (0..results.parts.len()).filter_map(region).collect(),
            people: group.members.iter().map(|&member| &people[member]).collect(),
        }
    };
    let mut mistakes: Vec<_> =
        results.groups.iter().zip(1..).filter(|(group, _)| group.members.len() > 1).map(mistake).collect();
    mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.people.len()));
    mistakes
}

fn tiers<'a>(results: &'a Results, people: &'a [Person], wording: &Wording) -> Vec<Tier<'a>> {
    fn quality(finding: &Finding) -> Option<&Quality> {
        finding.detail.as_ref()?.quality.as_ref()
    }
    let everyone = results.entries.iter().zip(people);
    let correct: Vec<_> = everyone.filter(|(entry, _)| entry.overall().verdict == Verdict::Correct).collect();
    let ranks: Vec<_> = correct.chunk_by(|(a, _), (b, _)| a.rank == b.rank).collect();
    let remarks = |&(entry, person): &(&Entry, &'a Person)| {
        let remark = |quality: &Quality| {
            let steps = format!("Its longest run takes {} steps.", quality.most_steps.text(wording));
            let dead = quality.dead_branches.iter().map(|branch| branch.sentence(wording));
            (quality.most_steps.count > 1).then_some(steps).into_iter().chain(dead).collect::<Vec<_>>()
        };
        let sentences: Vec<String> = entry.assessment.parts.iter().filter_map(quality).flat_map(remark).collect();
        (!sentences.is_empty()).then(|| (person, sentences.join(" ")))
    };
    let tier = |(position, tied): (usize, &&[(&'a Entry, &'a Person)])| {
        let finding = tied[0].0.overall();
        let next = ranks.get(position + 1).and_then(|next| quality(next[0].0.overall()));
        Tier {
            rank: tied[0].0.rank.unwrap_or_default(),
            finding,
            lead: quality(finding).zip(next).map(|(own, next)| own.compared_with(next, wording)),
            people: tied.iter().map(|(_, person)| *person).collect(),
            remarks: tied.iter().filter_map(remarks).collect(),
        }
    };
    ranks.iter().enumerate().map(tier).collect()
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
