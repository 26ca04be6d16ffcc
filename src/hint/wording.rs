//! Tells a student which printed text differs from what is asked for.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Suspect;
use super::evidence::Evidence;
use crate::exercise::Value;
use crate::exercise::policy::Wording;
use crate::inspect::Place;
use crate::reword::TextDifference;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Misprint {
    #[serde(flatten)]
    pub difference: TextDifference,
    pub text: String,
}

impl Misprint {
    pub(super) fn new(difference: &TextDifference, wording: &Wording) -> Misprint {
        let TextDifference { printed, expected, after, place, .. } = difference;
        let key = match (printed.is_empty(), expected.is_empty()) {
            (true, _) => "wording_missing",
            (_, true) => "wording_extra",
            _ => "wording_changed",
        };
        let place = match place {
            Some(place) => wording.say("wording_on", &[("place", place)]),
            None if after.is_empty() => wording.say("wording_at_start", &[]),
            None => wording.say("wording_after", &[("text", &named(after, wording))]),
        };
        let [printed, expected] = [printed, expected].map(|text| named(text, wording));
        let text = wording.say(key, &[("place", &place), ("printed", &printed), ("expected", &expected)]);
        Misprint { difference: difference.clone(), text }
    }
}

/// The lines on which the differing text is written.
pub(super) fn suspects(Evidence { code, wording, .. }: &Evidence, differences: &[TextDifference]) -> Vec<Suspect> {
    let places: BTreeSet<_> = differences.iter().filter_map(|difference| difference.place.as_ref()).collect();
    let lines = code.expressions().map(|expr| (code.place(expr.span), expr.span.file));
    let lines: BTreeSet<_> = lines.filter(|(place, _)| places.contains(place)).collect();
    let reason = wording.say("line_misprints", &[]);
    let suspect = |(place, file): (Place, u32)| Suspect {
        source: code.quote_line(file, place.line),
        place,
        reason: reason.clone(),
    };
    lines.into_iter().map(suspect).collect()
}

/// As a Java literal, unless it is better known by name.
fn named(text: &str, wording: &Wording) -> String {
    match text {
        "\n" => wording.say("a_line_break", &[]),
        " " => wording.say("a_space", &[]),
        _ => format!("`{}`", Value::Text(text.replace('`', "'").encode_utf16().collect())),
    }
}
