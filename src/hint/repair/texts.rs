//! Edits of string literals, read off the difference between the text that was expected and the text that came.

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::Slip;
use super::candidates::{Candidates, Cost};
use super::tree::{Kind, PRIMARY, Role};
use crate::exercise::Value;

/// Longer texts are cut here.
const LONGEST: usize = 1_500;
/// How many of the places where a literal may have been printed are looked at.
const MOST_PLACES: usize = 40;

pub fn offer(out: &mut Candidates, expected: &[u16], actual: &[u16]) {
    let [expected, actual] = [expected, actual].map(|text| String::from_utf16_lossy(&text[..text.len().min(LONGEST)]));
    let (tree, alignment) = (out.tree, Alignment::new(&expected, &actual));
    for id in tree.ids().filter(|&id| tree[id].kind == Kind::Text && tree[id].role != Role::CaseLabel) {
        let literal = &tree[id].label;
        let is_format = ["format", "printf", "formatted"].contains(&&*tree.parent(id).label);
        let pieces = if is_format { split_format(literal) } else { vec![(literal.as_str(), "")] };
        for widening in [[false, false], [false, true], [true, false], [true, true]] {
            let mended = |(piece, after): &(&str, &str)| match alignment.in_place_of(piece, widening) {
                Some(other) if is_format => other.replace('%', "%%") + after,
                other => format!("{}{after}", other.unwrap_or(piece)),
            };
            let mended: String = pieces.iter().map(mended).collect();
            if mended != *literal {
                let unlikeness = 1.0 - strsim::normalized_damerau_levenshtein(literal, &mended);
                out.replace(Slip::Text, 8 + (16.0 * unlikeness) as Cost, id, Value::text(&mended).to_string(), PRIMARY);
            }
        }
    }
}

/// The plain pieces of a format, each with the specifier that follows it.
fn split_format(mut format: &str) -> Vec<(&str, &str)> {
    let mut pieces = Vec::new();
    while let Some(start) = format.find('%') {
        let letter = format[start + 1..].find(|c: char| c.is_ascii_alphabetic() || c == '%');
        let end = letter.map_or(format.len(), |letter| start + letter + 2);
        pieces.push((&format[..start], &format[start..end]));
        format = &format[end..];
    }
    pieces.push((format, ""));
    pieces
}

struct Alignment<'t> {
    expected: &'t str,
    actual: &'t str,
    /// For each byte of the actual text, and its end, the first and the last place in the expected text that it may be.
    places: Vec<Option<[usize; 2]>>,
}

impl<'t> Alignment<'t> {
    /// Word by word.
    fn new(expected: &'t str, actual: &'t str) -> Alignment<'t> {
        let ([old, new], mut places) = ([actual, expected].map(words), vec![None; actual.len() + 1]);
        let starts = |words: &[&str]| -> Vec<usize> {
            let mut starts = vec![0];
            words.iter().for_each(|word| starts.push(starts[starts.len() - 1] + word.len()));
            starts
        };
        let (old_starts, new_starts) = (starts(&old), starts(&new));
        let mut join = |from: usize, to: usize| {
            let [first, last]: &mut [usize; 2] = places[from].get_or_insert([to, to]);
            (*first, *last) = (to.min(*first), to.max(*last));
        };
        for op in capture_diff_slices(Algorithm::Myers, &old, &new) {
            let (from, to) = (op.old_range(), op.new_range());
            let (from, to) = (old_starts[from.start]..old_starts[from.end], new_starts[to.start]..new_starts[to.end]);
            join(from.start, to.start);
            join(from.end, to.end);
            if matches!(op, DiffOp::Equal { .. }) {
                from.zip(to).for_each(|(from, to)| join(from, to));
            }
        }
        Alignment { expected, actual, places }
    }

    /// The first thing other than itself that is expected where `piece` came. `widening` says at which of its ends it
    /// takes in text that is missing there.
    fn in_place_of(&self, piece: &str, widening: [bool; 2]) -> Option<&'t str> {
        let places = self.actual.match_indices(piece).take(if piece.is_empty() { 0 } else { MOST_PLACES });
        let mut others = places.filter_map(|(start, _)| {
            let (first, last) = (self.places[start]?, self.places[start + piece.len()]?);
            self.expected.get(first[usize::from(!widening[0])]..last[usize::from(widening[1])])
        });
        others.find(|other| *other != piece)
    }
}

/// Runs of letters, runs of digits, and each other character.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let is_alike =
            |c: char| c.is_alphabetic() && first.is_alphabetic() || c.is_ascii_digit() && first.is_ascii_digit();
        let (word, rest) = text.split_at(text.find(|c| !is_alike(c)).unwrap_or(text.len()).max(first.len_utf8()));
        words.push(word);
        text = rest;
    }
    words
}
