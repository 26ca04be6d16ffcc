//! Which parts of a program's text carry its answer, and which only dress it.

use std::collections::{BTreeMap, BTreeSet};

use super::Prompts;
use super::transcript::{Piece, Replacements, Side};
use crate::exercise::Symbols;
use crate::grade::output;

/// A symbol that comes in runs of this many lengths is drawing something.
const LENGTHS_OF_A_DRAWING: usize = 3;

pub struct Roles {
    /// Headings, prompts and labels, by their letters: that they are printed tells nothing about the input.
    pub dressing: BTreeSet<String>,
    /// The phrases that are only ever printed in a prompt.
    pub in_prompts: BTreeSet<String>,
    pub prompts: Prompts,
    /// The spaces and punctuation that depend on the input, as the stars of a triangle do.
    pub telling_symbols: Symbols,
    printed: usize,
}

/// One transcript, by its messages.
#[derive(Default)]
struct Outline<'a> {
    reads: usize,
    lines: Vec<Line<'a>>,
}

#[derive(Default)]
struct Line<'a> {
    phrases: Vec<&'a str>,
    values: usize,
}

impl Roles {
    pub fn of(side: &Side) -> Roles {
        let outlines: Vec<_> = side.transcripts.iter().map(|transcript| Outline::of(side, transcript)).collect();
        let printed = side.printed_phrases();
        let dressing = printed.keys().filter(|letters| is_dressing(letters, &outlines)).map(|it| it.to_string());
        let mut roles = Roles {
            dressing: dressing.collect(),
            in_prompts: BTreeSet::new(),
            prompts: Prompts::None,
            telling_symbols: telling_symbols(side),
            printed: printed.len(),
        };
        roles.find_prompts(side);
        roles
    }

    /// Whether any fixed words are printed outside prompts.
    pub fn has_messages(&self) -> bool {
        self.printed > self.in_prompts.len()
    }

    fn find_prompts(&mut self, side: &Side) {
        let (mut elsewhere, mut lists) = (BTreeSet::new(), BTreeSet::new());
        let mut only_prompts = true;
        for transcript in &side.transcripts {
            let rendered = side.render(transcript, &Replacements::new());
            let prompts = output::prompts(rendered.printed());
            for (piece, start) in transcript.iter().zip(&rendered.starts) {
                let is_prompt = prompts.iter().any(|prompt| prompt.contains(start));
                match side.phrase(piece) {
                    Some(phrase) if is_prompt => _ = self.in_prompts.insert(phrase.letters.clone()),
                    Some(phrase) => _ = elsewhere.insert(&phrase.letters),
                    None => {}
                }
            }
            lists.insert(prompts.iter().map(|prompt| rendered.text[prompt.clone()].to_vec()).collect::<Vec<_>>());
            let rest = String::from_utf16_lossy(&output::without(&rendered.text, &prompts));
            only_prompts &= rest.trim().is_empty();
        }
        self.in_prompts.retain(|letters| !elsewhere.contains(letters));
        // Prompts tell nothing if the nth is always the same.
        let longest = lists.iter().max_by_key(|list| list.len()).cloned().unwrap_or_default();
        self.prompts = match lists.iter().all(|list| longest.starts_with(list)) {
            _ if longest.is_empty() => Prompts::None,
            true if !only_prompts => Prompts::Plain,
            _ => Prompts::Telling,
        };
    }
}

impl<'a> Outline<'a> {
    fn of(side: &'a Side, transcript: &[Piece]) -> Outline<'a> {
        let (mut outline, mut line) = (Outline::default(), Line::default());
        for piece in transcript {
            match piece {
                Piece::Phrase(_) => line.phrases.extend(side.phrase(piece).map(|phrase| phrase.letters.as_str())),
                Piece::Read => {
                    outline.reads += 1;
                    outline.lines.push(std::mem::take(&mut line));
                }
                Piece::Other(text) => {
                    for part in text.split_inclusive('\n') {
                        line.values += values_in(part);
                        outline.lines.extend(part.ends_with('\n').then(|| std::mem::take(&mut line)));
                    }
                }
            }
        }
        outline.lines.push(line);
        outline
    }

    fn times(&self, letters: &str) -> usize {
        self.lines.iter().flat_map(|line| &line.phrases).filter(|phrase| **phrase == letters).count()
    }

    fn values(&self) -> usize {
        self.lines.iter().map(|line| line.values).sum()
    }
}

fn values_in(text: &str) -> usize {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '.');
    words.filter(|word| word.contains(char::is_alphanumeric)).count()
}

/// Whether each key has only one value.
fn is_function<K: Ord, V: PartialEq + Clone>(pairs: impl IntoIterator<Item = (K, V)>) -> bool {
    let mut known = BTreeMap::new();
    pairs.into_iter().all(|(key, value)| *known.entry(key).or_insert(value.clone()) == value)
}

fn is_dressing(letters: &str, outlines: &[Outline]) -> bool {
    let times = || outlines.iter().map(|outline| (outline, outline.times(letters)));
    let is_heading = is_function(times().map(|(_, times)| ((), times)));
    let is_prompt = is_function(times().map(|(outline, times)| ((), times.wrapping_sub(outline.reads))));
    let lines = || outlines.iter().flat_map(|outline| &outline.lines);
    let has_it = |line: &Line| line.phrases.contains(&letters);
    let is_beside_a_value = lines().filter(|line| has_it(line)).all(|line| line.values > 0);
    let follows_from_the_values = match times().all(|(_, times)| times <= 1) {
        true => is_function(times().map(|(outline, times)| (outline.values(), times))),
        false => is_function(lines().map(|line| (line.values, has_it(line)))),
    };
    is_heading || is_prompt || is_beside_a_value && follows_from_the_values
}

/// Those whose number differs between outputs that have the same messages and as many values, and those of a drawing.
fn telling_symbols(side: &Side) -> Symbols {
    let text = |transcript| String::from_utf16_lossy(&side.render(transcript, &Replacements::new()).text);
    let texts: Vec<String> = side.transcripts.iter().map(|transcript| text(transcript)).collect();
    let symbols: Vec<String> = texts.iter().map(|text| output::symbols_in(text)).collect();
    let template = |transcript: &Vec<Piece>| {
        let outline = Outline::of(side, transcript);
        let phrases: Vec<&str> = outline.lines.iter().flat_map(|line| line.phrases.clone()).collect();
        (phrases, outline.values(), outline.reads)
    };
    let templates: Vec<_> = side.transcripts.iter().map(template).collect();
    let is_drawing = !texts.iter().any(|text| text.contains(char::is_alphanumeric));
    let is_telling = |&symbol: &char| {
        let runs = texts.iter().flat_map(|text| text.split(|c| c != symbol).map(str::len).filter(|&run| run > 0));
        let counts = symbols.iter().map(|symbols| symbols.matches(symbol).count());
        is_drawing
            || !symbol.is_whitespace() && runs.collect::<BTreeSet<_>>().len() >= LENGTHS_OF_A_DRAWING
            || !is_function(templates.iter().zip(counts))
    };
    let printed: BTreeSet<char> = symbols.iter().flat_map(|symbols| symbols.chars()).collect();
    printed.into_iter().filter(is_telling).collect()
}
