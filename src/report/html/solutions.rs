//! The parts of the teacher's page that show students' code: correct solutions by rank, and wrong ones with their repairs.

use super::Person;
use super::source::{self, Token};
use crate::class::{Entry, Finding, Results, Verdict};
use crate::hint::Rewrite;

/// Longer code is cut. The student's own page has it all.
const MOST_LINES: usize = 40;

/// Correct solutions of one rank.
pub struct Tier<'a> {
    pub rank: usize,
    pub finding: &'a Finding,
    pub reason: Option<&'a str>,
    pub people: Vec<&'a Person>,
    /// The first one's, without its comments.
    pub code: Vec<Vec<Token>>,
}

/// Wrong submissions with the same repairs. Each repair is proved for its own method alone.
pub struct Repaired<'a> {
    pub rewrites: Vec<&'a Rewrite>,
    pub people: Vec<&'a Person>,
}

pub fn tiers<'a>(results: &'a Results, people: &'a [Person]) -> Vec<Tier<'a>> {
    let correct: Vec<_> =
        results.entries.iter().zip(people).filter(|(entry, _)| entry.overall().verdict == Verdict::Correct).collect();
    let tier = |tied: &[(&'a Entry, &'a Person)]| {
        let first = tied[0].0;
        let lines = first.submission.files.iter().flat_map(|file| source::lines(&file.text, false));
        let is_code =
            |line: &Vec<Token>| line.iter().any(|token| !token.text.trim().is_empty()) && line[0].text != "import";
        let mut code: Vec<Vec<Token>> = lines.filter(is_code).collect();
        if code.len() > MOST_LINES {
            code.splice(MOST_LINES.., [vec![Token { kind: None, text: "...".into() }]]);
        }
        Tier {
            rank: first.rank.unwrap_or_default(),
            finding: first.overall(),
            reason: first.rank_reason.as_deref(),
            people: tied.iter().map(|(_, person)| *person).collect(),
            code,
        }
    };
    correct.chunk_by(|(a, _), (b, _)| a.rank == b.rank).map(tier).collect()
}

/// The commonest first.
pub fn repairs<'a>(results: &'a Results, people: &'a [Person]) -> Vec<Repaired<'a>> {
    let mut repairs: Vec<Repaired> = Vec::new();
    for (entry, person) in results.entries.iter().zip(people) {
        let rewrites: Vec<&Rewrite> = entry.assessment.parts.iter().flat_map(Finding::repair).collect();
        match repairs.iter_mut().find(|known| known.rewrites == rewrites) {
            Some(known) => known.people.push(person),
            None if rewrites.is_empty() => {}
            None => repairs.push(Repaired { rewrites, people: vec![person] }),
        }
    }
    repairs.sort_by_key(|repaired| std::cmp::Reverse(repaired.people.len()));
    repairs
}
