//! Says which text differs, from a diff of the outputs that a change of wording mends.

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::learn::Change;
use super::transcript::{Replacements, Side};
use crate::exercise::{OutputMode, OutputRule};
use crate::grade::output;
use crate::inspect::Place;

const MOST_DIFFERENCES: usize = 8;
const MOST_TOKENS: usize = 1500;
/// In characters.
const LONGEST_CONTEXT: usize = 30;
const LONGEST_TEXT: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextDifference {
    /// Empty where the solution leaves something out.
    pub printed: String,
    /// Empty where the solution adds something.
    pub expected: String,
    /// What the solution has printed just before, on one input.
    pub after: String,
    /// Where the solution's text is written, if it has letters.
    pub place: Option<Place>,
    pub is_in_prompt: bool,
}

/// A word, a number or one other character.
struct Token<'a> {
    text: String,
    /// The piece of the transcript that it starts in, if that is a phrase.
    phrase: Option<(usize, &'a Place)>,
    is_in_prompt: bool,
}

pub fn list(own: &Side, reference: &Side, change: &Change, rule: OutputRule, tolerance: f64) -> Vec<TextDifference> {
    let unchanged = Change { rule, own: Replacements::new(), reference: Replacements::new() };
    let is_mended = |&sample: &usize| {
        change.mends(own, reference, sample, tolerance) && !unchanged.mends(own, reference, sample, tolerance)
    };
    let is_forgiven = |difference: &TextDifference| {
        let [expected, printed] = [&difference.expected, &difference.printed]
            .map(|text| format!("a{text}a").encode_utf16().collect::<Vec<_>>());
        let rule =
            if rule.mode == OutputMode::LastLine { OutputRule { mode: OutputMode::Lines, ..rule } } else { rule };
        output::matches(rule, tolerance, &expected, &printed)
    };
    let mut found: Vec<TextDifference> = Vec::new();
    for sample in (0..own.transcripts.len()).filter(is_mended) {
        for new in between(&tokens(own, sample, rule), &tokens(reference, sample, rule)) {
            if found.len() < MOST_DIFFERENCES && !is_forgiven(&new) && !found.iter().any(|known| known.is_like(&new)) {
                found.push(new);
            }
        }
    }
    found
}

impl TextDifference {
    /// Whether they differ only in their values.
    fn is_like(&self, other: &TextDifference) -> bool {
        let plain = |it: &TextDifference| {
            [&it.printed, &it.expected].map(|text| text.replace(|c: char| c.is_ascii_digit() || c == '-', ""))
        };
        self.place == other.place && plain(self) == plain(other)
    }
}

/// Without the prompts and spaces that `rule` ignores.
fn tokens<'a>(side: &'a Side, sample: usize, rule: OutputRule) -> Vec<Token<'a>> {
    let (transcript, unchanged) = (&side.transcripts[sample], Replacements::new());
    let rendered = side.render(transcript, &unchanged);
    let prompts = output::prompts(rendered.printed());
    let is_exact = rule.mode == OutputMode::Exact;
    let mut tokens: Vec<Token> = Vec::new();
    for (position, piece) in transcript.iter().enumerate() {
        let mut at = rendered.starts[position];
        for c in side.text_of(piece, &unchanged).chars() {
            let is_in_prompt = prompts.iter().any(|prompt| prompt.contains(&at));
            at += c.len_utf16();
            let continues = |last: &&mut Token| {
                [char::is_alphabetic, char::is_numeric].into_iter().any(|is| is(c) && last.text.ends_with(is))
            };
            if is_in_prompt && rule.ignore_prompts {
                continue;
            } else if let Some(last) = tokens.last_mut().filter(continues) {
                last.text.push(c);
                continue;
            }
            while c == '\n' && !is_exact && tokens.pop_if(|last| last.text != "\n" && last.is_blank()).is_some() {}
            let phrase = side.phrase(piece).map(|phrase| (position, &phrase.place));
            tokens.push(Token { text: c.into(), phrase, is_in_prompt });
        }
    }
    while !is_exact && tokens.pop_if(|last| last.is_blank()).is_some() {}
    if rule.mode == OutputMode::LastLine {
        tokens.drain(..tokens.iter().rposition(|token| token.text == "\n").map_or(0, |last| last + 1));
    }
    tokens
}

impl Token<'_> {
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// Each stretch that differs, widened to whole phrases on both sides.
fn between(own: &[Token], reference: &[Token]) -> Vec<TextDifference> {
    if own.len().max(reference.len()) > MOST_TOKENS {
        return between(&own[..own.len().min(MOST_TOKENS)], &reference[..reference.len().min(MOST_TOKENS)])
            .into_iter()
            .take(1)
            .collect();
    }
    let [own_texts, texts] = [own, reference].map(|side| side.iter().map(|it| it.text.as_str()).collect::<Vec<_>>());
    let is_inside_a_phrase = |side: &[Token], at: usize| {
        at > 0 && side.get(at).is_some_and(|token| token.phrase.is_some() && token.phrase == side[at - 1].phrase)
    };
    // The places, on both sides at once, that lie beside equal tokens.
    let mut cuts = vec![(0, 0)];
    for operation in capture_diff_slices(Algorithm::Myers, &own_texts, &texts) {
        let (tag, old, new) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            cuts.extend((old.start..=old.end).zip(new.start..));
        }
    }
    cuts.push((own.len(), reference.len()));
    cuts.retain(|&(at, theirs)| !is_inside_a_phrase(own, at) && !is_inside_a_phrase(reference, theirs));
    let difference = |cuts: &[(usize, usize)]| {
        let (old, new) = (cuts[0].0..cuts[1].0, cuts[0].1..cuts[1].1);
        let [printed, expected] = [own_texts[old.clone()].concat(), texts[new.clone()].concat()];
        let (printed, expected) = match (printed.is_empty(), expected.is_empty()) {
            (true, _) | (_, true) => (once(printed), once(expected)),
            _ => (printed, expected),
        };
        let mut both = own[old.clone()].iter().chain(&reference[new]);
        (printed != expected).then(|| TextDifference {
            printed: shortened(printed),
            expected: shortened(expected),
            after: context(&own_texts[..old.start].concat()),
            place: own[old].iter().find_map(|token| Some(token.phrase?.1.clone())),
            is_in_prompt: both.any(|token| token.is_in_prompt),
        })
    };
    cuts.windows(2).filter_map(difference).collect()
}

/// One copy of a message that is repeated, as a prompt in a loop is.
fn once(text: String) -> String {
    let is_repeated =
        |&end: &usize| text.len().is_multiple_of(end) && text.as_bytes()[end..] == text.as_bytes()[..text.len() - end];
    let end = text.char_indices().map(|(at, _)| at).skip(1).find(is_repeated).unwrap_or(text.len());
    if text.contains(char::is_alphabetic) { text[..end].to_owned() } else { text }
}

fn shortened(text: String) -> String {
    text.char_indices().nth(LONGEST_TEXT).map_or(text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

/// The end of the last line that is not blank.
fn context(before: &str) -> String {
    let line = before.trim_end().lines().last().unwrap_or_default();
    line.chars().skip(line.chars().count().saturating_sub(LONGEST_CONTEXT)).collect()
}
