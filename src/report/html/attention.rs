//! What the class's page asks a person to look at, the most pressing first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Badge, Person};
use crate::class::{Entry, Verdict};
use crate::report::phrases;

/// How many messages are shown unfolded.
const COMMONEST: usize = 5;

/// A message, and those who get it.
type CompileError<'a> = (&'a str, Vec<&'a Person>);

#[derive(Default)]
pub struct Attention<'a> {
    /// They have no mark until a person gives one.
    pub unmarked: Vec<Concern<'a>>,
    pub provisional: Vec<Concern<'a>>,
    /// Their marks stand.
    pub noted: Vec<Concern<'a>>,
    /// The commonest first.
    pub compile_errors: Vec<CompileError<'a>>,
}

pub struct Concern<'a> {
    pub person: &'a Person,
    pub badge: Badge,
    pub text: String,
    /// It may name files, and so students.
    pub private: Option<String>,
}

impl<'a> Attention<'a> {
    pub fn of(everyone: impl Iterator<Item = (&'a Entry, &'a Person)>) -> Attention<'a> {
        let (mut attention, mut errors) = (Attention::default(), BTreeMap::<_, Vec<_>>::new());
        for (entry, person) in everyone {
            let finding = entry.overall();
            if let Some(problem) = finding.problem.as_ref().filter(|_| finding.verdict == Verdict::CompileError) {
                errors.entry(problem.message.as_str()).or_default().push(person);
            }
            let list = match finding.suggested_score {
                None => &mut attention.unmarked,
                _ if finding.is_provisional() || finding.is_only_slow || entry.submission.files.is_empty() => {
                    &mut attention.provisional
                }
                _ => &mut attention.noted,
            };
            list.extend(concern(entry, person));
        }
        attention.compile_errors = errors.into_iter().collect();
        attention.compile_errors.sort_by_key(|(_, people)| Reverse(people.len()));
        attention
    }

    pub fn is_empty(&self) -> bool {
        [&self.unmarked, &self.provisional, &self.noted].iter().all(|list| list.is_empty())
            && self.compile_errors.is_empty()
    }

    pub fn commonest_errors(&self) -> &[CompileError<'a>] {
        self.compile_errors.get(..COMMONEST).unwrap_or(&self.compile_errors)
    }

    pub fn rarer_errors(&self) -> &[CompileError<'a>] {
        self.compile_errors.get(COMMONEST..).unwrap_or_default()
    }

    pub fn uncompiled(&self) -> usize {
        self.compile_errors.iter().map(|(_, people)| people.len()).sum()
    }
}

fn concern<'a>(entry: &Entry, person: &'a Person) -> Option<Concern<'a>> {
    let (finding, submission) = (entry.overall(), &entry.submission);
    let notes: Vec<&str> = submission.refusal.iter().chain(entry.notes()).map(String::as_str).collect();
    let text = match (&finding.problem, &finding.failing) {
        (Some(problem), _) if finding.suggested_score.is_none() || submission.files.is_empty() => {
            phrases::nameless_problem(entry, problem)
        }
        _ if finding.verdict == Verdict::Undecided => phrases::undecided(finding),
        _ if finding.is_only_slow => phrases::details(finding, |_| String::new()),
        (_, Some(failing)) if !failing.is_exact() => {
            let count = phrases::uncertainty(failing, finding.exact_within.as_deref());
            phrases::mark_range(finding).into_iter().chain(count).collect::<Vec<_>>().join(" ")
        }
        _ if finding.slips_past_tests() => "passes every JUnit test, and is wrong all the same".into(),
        _ if notes.is_empty() => return None,
        _ => "graded, with a note".into(),
    };
    Some(Concern {
        person,
        badge: Badge(finding.verdict),
        text,
        private: (!notes.is_empty()).then(|| notes.join("; ")),
    })
}
