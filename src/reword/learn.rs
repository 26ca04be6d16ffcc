//! Seeks the change of wording that makes most sample outputs agree, one phrase at a time.

use std::collections::BTreeSet;

use similar::{Algorithm, capture_diff_slices};

use super::Prompts;
use super::meaning::{is_negative, likeness};
use super::phrases::{Phrase, letters};
use super::roles::Roles;
use super::transcript::{Piece, Replacements, Side};
use crate::exercise::{OutputMode, OutputRule};
use crate::grade::output;

/// How many characters may be compared in all.
const MOST_WORK: usize = 12_000_000;
/// One phrase may stand for this many of the reference's in a row.
const LONGEST_RUN: usize = 3;
/// Only the start of a longer stretch of differences is looked at in one round.
const LONGEST_HUNK: usize = 8;
/// Two messages this alike are one message, worded differently.
const ALIKE: f64 = 0.5;
/// A message this like one of the reference's can stand for no other.
const UNMISTAKABLE: f64 = 0.75;

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// Forgives the spacing, punctuation and prompts that tell nothing.
    pub rule: OutputRule,
    pub own: Replacements,
    /// Blanks for the text that the solution leaves out.
    pub reference: Replacements,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    /// The solution's phrase with these letters becomes this text.
    Reword(String, String),
    Remove(String),
    /// The reference's phrase with these letters may be left out.
    Excuse(String),
}

struct Search<'a> {
    own: &'a Side<'a>,
    reference: &'a Side<'a>,
    own_roles: Roles,
    roles: Roles,
    tolerance: f64,
    /// Whether the reference prints the same for every input, so that its words are the whole exercise.
    is_constant: bool,
    work: usize,
}

/// `None` if no change mends a sample that fails by `strict`.
pub fn change(own: &Side, reference: &Side, strict: OutputRule, tolerance: f64) -> Option<Change> {
    let is_constant = reference.transcripts.iter().all(|transcript| *transcript == reference.transcripts[0]);
    let (own_roles, roles) = (Roles::of(own), Roles::of(reference));
    let mut search = Search { own, reference, own_roles, roles, tolerance, is_constant, work: 0 };
    let mode = match strict.mode {
        OutputMode::Exact | OutputMode::Lines => OutputMode::Words(search.roles.telling_symbols),
        lenient => lenient,
    };
    let unchanged = Change { rule: strict, own: Replacements::new(), reference: Replacements::new() };
    let failing = search.score(&unchanged).0;
    // These can do no harm, and identical output is far easier to prove.
    let own = search.respellings().filter_map(|(letters, text, is_harmless)| is_harmless.then_some((letters, text)));
    let start = Change { rule: OutputRule { mode, ..strict }, own: own.collect(), ..unchanged };
    let mut best = search.improve(start.clone());
    if best.0 > 0 && !strict.ignore_prompts && search.roles.prompts != Prompts::Telling {
        let other = search.improve(Change { rule: OutputRule { ignore_prompts: true, ..start.rule }, ..start });
        best = if other.0 < best.0 { other } else { best };
    }
    (best.0 < failing).then_some(best.1)
}

impl Change {
    /// Whether both sides then print alike on this sample.
    pub fn mends(&self, own: &Side, reference: &Side, sample: usize, tolerance: f64) -> bool {
        let actual = own.render(&own.transcripts[sample], &self.own);
        let expected = reference.render(&reference.transcripts[sample], &self.reference);
        output::runs_match(self.rule, tolerance, expected.printed(), actual.printed())
    }

    fn with(&self, step: &Step) -> Change {
        // A space keeps two numbers apart.
        let blank = if matches!(self.rule.mode, OutputMode::Words(kept) if !kept.has(' ')) { " " } else { "" };
        let mut change = self.clone();
        match step.clone() {
            Step::Reword(letters, text) => change.own.insert(letters, text),
            Step::Remove(letters) => change.own.insert(letters, blank.into()),
            Step::Excuse(letters) => change.reference.insert(letters, blank.into()),
        };
        change
    }
}

impl Search<'_> {
    /// The reference's own text for each phrase that has its letters. The flag says whether telling symbols stay.
    fn respellings(&self) -> impl Iterator<Item = (String, String, bool)> {
        let respelling = |(letters, phrase): (&str, &Phrase)| {
            let namesakes = self.reference.phrases.list.iter().filter(|it| it.letters.eq_ignore_ascii_case(letters));
            let mut texts: BTreeSet<&String> = namesakes.map(|namesake| &namesake.text).collect();
            let text = texts.pop_first().filter(|_| texts.is_empty())?;
            let telling = |text: &str| text.replace(|c| !self.roles.telling_symbols.has(c), "");
            Some((letters.to_owned(), text.clone(), telling(text) == telling(&phrase.text)))
        };
        self.own.printed_phrases().into_iter().filter_map(respelling)
    }

    /// Takes the best step until none helps, and then drops those that mend no sample. Also gives how many still differ.
    fn improve(&mut self, start: Change) -> (usize, Change) {
        let (mut steps, mut change) = (Vec::new(), start.clone());
        let mut score = self.score(&change);
        while score.0 > 0 {
            let mut best = None;
            for step in self.candidates(&change) {
                if self.work > MOST_WORK {
                    break;
                }
                let new_score = self.score(&change.with(&step));
                if new_score < score {
                    (score, best) = (new_score, Some(step));
                }
            }
            let Some(step) = best else { break };
            change = change.with(&step);
            steps.push(step);
        }
        for position in (0..steps.len()).rev() {
            let others = steps.iter().enumerate().filter(|(at, _)| *at != position);
            let fewer = others.fold(start.clone(), |change, (_, step)| change.with(step));
            if self.score(&fewer).0 <= score.0 {
                steps.remove(position);
                change = fewer;
            }
        }
        (score.0, change)
    }

    /// How many samples differ, and how much.
    fn score(&mut self, change: &Change) -> (usize, usize) {
        let (mut differing, mut distance) = (0, 0);
        for (own, reference) in self.own.transcripts.iter().zip(&self.reference.transcripts) {
            let actual = self.own.render(own, &change.own);
            let expected = self.reference.render(reference, &change.reference);
            self.work += 100 + actual.text.len() + expected.text.len();
            if !output::runs_match(change.rule, self.tolerance, expected.printed(), actual.printed()) {
                differing += 1;
                distance += trigram_distance([expected, actual].map(|it| match change.rule.ignore_prompts {
                    true => output::without(&it.text, &output::prompts(it.printed())),
                    false => it.text,
                }));
            }
        }
        (differing, distance)
    }

    /// The fair steps that a diff of the messages suggests.
    fn candidates(&mut self, change: &Change) -> BTreeSet<Step> {
        let mut steps: BTreeSet<Step> =
            self.respellings().map(|(letters, text, _)| Step::Reword(letters, text)).collect();
        let mut seen = BTreeSet::new();
        for sample in 0..self.own.transcripts.len() {
            let (own, own_keys) = messages(self.own, sample, &change.own);
            let (reference, keys) = messages(self.reference, sample, &change.reference);
            if self.work > MOST_WORK
                || change.mends(self.own, self.reference, sample, self.tolerance)
                || !seen.insert((own_keys.clone(), keys.clone()))
            {
                continue;
            }
            self.work += own_keys.len() * keys.len();
            for operation in capture_diff_slices(Algorithm::Myers, &own_keys, &keys) {
                if operation.tag() == similar::DiffTag::Equal {
                    continue;
                }
                let wanted = &reference[operation.new_range()];
                let wanted = &wanted[..wanted.len().min(LONGEST_HUNK)];
                steps.extend(wanted.iter().flatten().map(|phrase| Step::Excuse(phrase.letters.clone())));
                for phrase in own[operation.old_range()].iter().take(LONGEST_HUNK).flatten() {
                    let runs = (1..=LONGEST_RUN).flat_map(|length| wanted.windows(length));
                    let texts = runs.filter_map(|run| run.iter().map(|it| Some((*it)?.text.as_str())).collect());
                    steps.extend(texts.map(|text| Step::Reword(phrase.letters.clone(), text)));
                    steps.insert(Step::Remove(phrase.letters.clone()));
                }
            }
        }
        steps.retain(|step| self.is_fair(step, change));
        steps
    }

    /// Whether a step changes only how something is said.
    fn is_fair(&self, step: &Step, change: &Change) -> bool {
        let own = self.own.printed_phrases();
        let says_now = |phrase: &Phrase| letters(change.own.get(&phrase.letters).unwrap_or(&phrase.text));
        match step {
            Step::Excuse(excused) => {
                let is_said = own.values().any(|phrase| says_now(phrase) == *excused);
                !self.is_constant
                    && !is_said
                    && self.roles.dressing.contains(excused)
                    && self.keeps_answers(change, step)
            }
            Step::Reword(changed, _) | Step::Remove(changed) if change.own.contains_key(changed) => false,
            Step::Remove(removed) => {
                self.own_roles.dressing.contains(removed) && !self.means_another(own[&**removed], "")
            }
            Step::Reword(changed, text) => {
                let (phrase, target) = (own[&**changed], letters(text));
                let is_taken = || own.values().any(|other| says_now(other) == target);
                let is_one_for_one = || !is_taken() && self.mostly_stands_for(changed, &target);
                let may_be_unlike = !self.is_constant && (self.roles.dressing.contains(&target) || is_one_for_one());
                (may_be_unlike || likeness(&phrase.text, text) >= ALIKE) && !self.means_another(phrase, text)
            }
        }
    }

    /// Whether the reference prints `target` on most of the samples on which the solution prints its phrase.
    fn mostly_stands_for(&self, own: &str, target: &str) -> bool {
        let says = |side: &Side, sample: usize| messages(side, sample, &Replacements::new()).1;
        let samples =
            (0..self.own.transcripts.len()).filter(|&sample| says(self.own, sample).iter().any(|it| it == own));
        let (with, without): (Vec<_>, Vec<_>) =
            samples.partition(|&at| says(self.reference, at).concat().contains(target));
        with.len() >= 3 * without.len()
    }

    /// Whether `phrase` is more like some other message of the reference than like `target`, as when two are swapped.
    fn means_another(&self, phrase: &Phrase, target: &str) -> bool {
        let to_target = if target.is_empty() { 0.0 } else { likeness(&phrase.text, target) };
        let is_prompt = self.own_roles.in_prompts.contains(&phrase.letters);
        // An only label has none to trade places with, so it may move to the other side of its value.
        let labels: Vec<_> = self.roles.dressing.difference(&self.roles.in_prompts).collect();
        let is_moved = |rival: &Phrase| target.is_empty() && labels == [&rival.letters];
        let rivals = self.reference.phrases.list.iter().filter(|rival| {
            self.roles.in_prompts.contains(&rival.letters) == is_prompt
                && !target.contains(&rival.text)
                && !is_moved(rival)
        });
        rivals.into_iter().any(|rival| {
            let to_rival = likeness(&phrase.text, &rival.text);
            let is_nearest = || self.own.phrases.list.iter().all(|it| likeness(&it.text, &rival.text) <= to_rival);
            let turns_no_to_yes =
                !target.is_empty() && is_negative(&phrase.text) && is_negative(&rival.text) && !is_negative(target);
            rival.letters == phrase.letters
                || turns_no_to_yes
                || to_rival > to_target && (to_rival >= UNMISTAKABLE || is_nearest())
        })
    }

    /// Whether the reference still prints something that depends on the input.
    fn keeps_answers(&self, change: &Change, step: &Step) -> bool {
        let blanks = change.with(step).reference;
        let visible = |transcript: &Vec<Piece>| {
            String::from_utf16_lossy(&self.reference.render(transcript, &blanks).text).replace(char::is_whitespace, "")
        };
        self.reference.transcripts.iter().map(visible).collect::<BTreeSet<_>>().len() > 1
    }
}

/// A sample's phrases, with `None` for each stretch of values, and a key for each to compare it by.
fn messages<'a>(side: &'a Side, sample: usize, replacements: &Replacements) -> (Vec<Option<&'a Phrase>>, Vec<String>) {
    let message = |piece: &Piece| {
        let text = side.text_of(piece, replacements);
        let key = if side.phrase(piece).is_some() { letters(text) } else { "#".into() };
        text.contains(char::is_alphanumeric).then(|| (side.phrase(piece), key))
    };
    side.transcripts[sample].iter().filter_map(message).unzip()
}

/// How many runs of three letters or digits one text has and the other lacks.
fn trigram_distance(texts: [Vec<u16>; 2]) -> usize {
    let mut balance = [0_isize; 1021];
    for (text, sign) in texts.iter().zip([1, -1]) {
        let units = text.iter().filter(|&&unit| char::from_u32(unit.into()).is_some_and(char::is_alphanumeric));
        let mut window = 0_u64;
        for &unit in units {
            window = (window << 16 | u64::from(unit)) & 0xffff_ffff_ffff;
            balance[(window % 1021) as usize] += sign;
        }
    }
    balance.iter().map(|count| count.unsigned_abs()).sum()
}
