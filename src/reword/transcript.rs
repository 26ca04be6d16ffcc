//! A program's output on one input, split into its phrases and whatever lies between them.
//!
//! To see where each phrase is printed, a copy of the program is run in which its first letter is a private-use character.

use std::collections::BTreeMap;

use super::phrases::{Phrase, Phrases};
use crate::exec::Read;
use crate::grade::output::Printed;
use crate::grade::{Arguments, Grader, Outcome};

const FIRST_MARK: u16 = 0xe000;
/// How many marked copies are compiled, at most, to find the phrases that a program also computes with.
const MOST_COPIES: usize = 24;

/// New texts for phrases, by their letters.
pub type Replacements = BTreeMap<String, String>;

/// The solution or the reference, on the sample inputs.
pub struct Side<'a> {
    pub phrases: Phrases<'a>,
    pub transcripts: Vec<Transcript>,
}

pub type Transcript = Vec<Piece>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// By its position in the program's list.
    Phrase(usize),
    /// Values, and text without letters.
    Other(String),
    /// The program reads its input here.
    Read,
}

/// A transcript as it is printed.
#[derive(Default)]
pub struct Rendered {
    pub text: Vec<u16>,
    reads: Vec<Read>,
    /// Where each piece starts.
    pub starts: Vec<usize>,
}

impl Rendered {
    pub fn printed(&self) -> Printed<'_> {
        Printed { text: &self.text, reads: &self.reads }
    }
}

impl<'a> Side<'a> {
    pub fn of(grader: &Grader, phrases: Phrases<'a>, runs: &[(&Arguments, &Outcome)]) -> Option<Side<'a>> {
        let mut marks = vec![BTreeMap::new(); runs.len()];
        let mut waiting = Vec::from_iter(Some(0..phrases.list.len()));
        for _ in 0..MOST_COPIES {
            let Some(group) = waiting.pop().filter(|group| !group.is_empty()) else { break };
            match marked_runs(grader, &phrases, group.clone(), runs) {
                Some(found) => marks.iter_mut().zip(found).for_each(|(marks, found)| marks.extend(found)),
                None if group.len() > 1 => {
                    let middle = group.start + group.len() / 2;
                    waiting.extend([middle..group.end, group.start..middle]);
                }
                None => {}
            }
        }
        let transcripts = runs.iter().zip(&marks).map(|((_, outcome), marks)| split(&phrases.list, outcome, marks));
        let transcripts: Vec<_> = transcripts.collect();
        (!transcripts.is_empty()).then_some(Side { phrases, transcripts })
    }

    pub fn phrase(&self, piece: &Piece) -> Option<&Phrase> {
        if let Piece::Phrase(position) = piece { self.phrases.list.get(*position) } else { None }
    }

    /// Each phrase that some sample prints, once for each message.
    pub fn printed_phrases(&self) -> BTreeMap<&str, &Phrase> {
        let printed = self.transcripts.iter().flatten().filter_map(|piece| self.phrase(piece));
        printed.map(|phrase| (phrase.letters.as_str(), phrase)).collect()
    }

    pub fn text_of<'s>(&'s self, piece: &'s Piece, replacements: &'s Replacements) -> &'s str {
        match (piece, self.phrase(piece)) {
            (_, Some(phrase)) => replacements.get(&phrase.letters).unwrap_or(&phrase.text),
            (Piece::Other(text), _) => text,
            _ => "",
        }
    }

    pub fn render(&self, transcript: &[Piece], replacements: &Replacements) -> Rendered {
        let mut rendered = Rendered::default();
        for piece in transcript {
            let printed = rendered.text.len();
            rendered.starts.push(printed);
            rendered.reads.extend((*piece == Piece::Read).then_some(Read { printed, taken: 0 }));
            rendered.text.extend(self.text_of(piece, replacements).encode_utf16());
        }
        rendered
    }
}

/// The text up to its first letter, that letter, and the rest.
fn at_first_letter(text: &str) -> Option<(&str, char, &str)> {
    let (at, letter) = text.char_indices().find(|(_, c)| c.is_alphabetic()).filter(|(_, c)| c.len_utf16() == 1)?;
    Some((&text[..at], letter, &text[at + letter.len_utf8()..]))
}

/// For each run, the phrase whose first letter is at each position. `None` if marking these changes anything else.
fn marked_runs(
    grader: &Grader,
    phrases: &Phrases,
    group: std::ops::Range<usize>,
    runs: &[(&Arguments, &Outcome)],
) -> Option<Vec<BTreeMap<usize, usize>>> {
    let marked = |position: usize| {
        let phrase = &phrases.list[position];
        let (before, _, after) = at_first_letter(&phrase.text)?;
        Some((phrase, format!("{before}{}{after}", char::from_u32(u32::from(FIRST_MARK) + position as u32)?)))
    };
    let copy = phrases.with_replaced(grader.task(), group.filter_map(marked).collect())?;
    let marks_in = |(marked, (_, plain)): (Outcome, &(&Arguments, &Outcome))| {
        (marked.output.len() == plain.output.len() && marked.steps == plain.steps).then_some(())?;
        let changed = marked.output.iter().zip(&plain.output).enumerate().filter(|(_, (mark, plain))| mark != plain);
        let phrase_at = |(at, (mark, _)): (usize, (&u16, _))| {
            Some((at, usize::from(mark.checked_sub(FIRST_MARK)?))).filter(|(_, phrase)| *phrase < phrases.list.len())
        };
        changed.map(phrase_at).collect()
    };
    grader.outcomes(&copy, runs.iter().map(|(input, _)| *input)).zip(runs).map(marks_in).collect()
}

fn split(phrases: &[Phrase], outcome: &Outcome, marks: &BTreeMap<usize, usize>) -> Transcript {
    let reads = outcome.reads.iter().map(|read| (read.printed, 0, Piece::Read));
    let whole_phrase = |(&at, &position): (&usize, &usize)| {
        let text = &phrases[position].text;
        let start = at.checked_sub(at_first_letter(text)?.0.encode_utf16().count())?;
        let units: Vec<u16> = text.encode_utf16().collect();
        outcome.output[start..].starts_with(&units).then_some((start, units.len(), Piece::Phrase(position)))
    };
    let mut found: Vec<_> = reads.chain(marks.iter().filter_map(whole_phrase)).collect();
    found.sort_by_key(|&(start, length, _)| (start, length));
    let (mut transcript, mut done) = (Vec::new(), 0);
    let other = |units: &[u16]| (!units.is_empty()).then(|| Piece::Other(String::from_utf16_lossy(units)));
    for (start, length, piece) in found {
        if let Some(between) = outcome.output.get(done..start) {
            transcript.extend(other(between).into_iter().chain([piece]));
            done = start + length;
        }
    }
    transcript.extend(other(&outcome.output[done..]));
    transcript
}
