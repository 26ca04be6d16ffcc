//! What a teacher should know about the class as a whole.

use std::collections::BTreeMap;

use super::phrases;
use crate::class::{Finding, Results};
use crate::reword::TextDifference;

/// A difference in text is worth a notice if this many students have it, and a quarter of those who were judged.
const MANY: usize = 3;
const MOST_NOTICES: usize = 3;

/// Where many differ from the reference in one piece of text, the reference is the likely cause.
pub fn shared_wording(results: &Results) -> Vec<String> {
    let mut by_text: BTreeMap<(&str, &str), (usize, &TextDifference)> = BTreeMap::new();
    for entry in &results.entries {
        let own: BTreeMap<_, _> = entry.overall().wording.iter().map(|it| (text_of(it), it)).collect();
        own.into_iter().for_each(|(text, difference)| by_text.entry(text).or_insert((0, difference)).0 += 1);
    }
    let judged = results.entries.iter().filter(|entry| entry.overall().failing.is_some()).count();
    let mut shared: Vec<_> =
        by_text.into_values().filter(|(count, _)| *count >= MANY.max(judged.div_ceil(4))).collect();
    shared.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    let notice = |(count, difference): (usize, &TextDifference)| {
        let mend = match difference.is_in_prompt {
            true => r#", or set `prompts = "ignore"`"#,
            false if letters(&difference.printed) == letters(&difference.expected) => r#", or set `output = "words"`"#,
            false => "",
        };
        format!(
            "{count} of {judged} students lose marks to one difference in text, such as {}. With so many, the \
             reference is the likely cause: check it against the statement{mend}.",
            phrases::difference(difference)
        )
    };
    shared.into_iter().take(MOST_NOTICES).map(notice).collect()
}

/// The reference's text, however each student words it, or else what is added.
fn text_of(difference: &TextDifference) -> (&str, &str) {
    (&difference.expected, if difference.expected.is_empty() { &difference.printed } else { "" })
}

fn letters(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// Says why, if some submission has a better mark than one that is ranked above it.
pub fn rank_against_mark(results: &Results) -> Option<String> {
    let ranked = results.entries.iter().filter(|entry| entry.rank.is_some()).map(|entry| entry.overall());
    let marked: Vec<(&Finding, f64)> = ranked.filter_map(|finding| Some((finding, finding.suggested_score?))).collect();
    let cause = |above: &Finding, below: &Finding| match () {
        _ if !above.broken_rules.is_empty() => "a broken rule costs marks",
        _ if !below.wording.is_empty() => "a difference in wording fails many inputs but costs few marks",
        _ if below.is_only_slow => "being slow fails many inputs but costs few marks",
        _ if results.parts.len() > 1 => "each method is marked by itself",
        _ => "marks give more weight to some inputs, for their case or their rare answer",
    };
    let out_of_order = marked.windows(2).filter(|pair| pair[1].1 > pair[0].1 + 0.005);
    let mut causes: Vec<&str> = out_of_order.map(|pair| cause(pair[0].0, pair[1].0)).collect();
    causes.sort_unstable();
    causes.dedup();
    let sentence = "Ranks go by the share of inputs that fail, so a lower rank can have a higher mark";
    (!causes.is_empty()).then(|| format!("{sentence}: {}.", causes.join("; ")))
}
