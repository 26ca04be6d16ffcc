//! The sentences that marks and hints are made of: `grading/wording.toml`, and what an exercise replaces in it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::LazyLock;

use crate::exercise::Files;
use crate::exercise::keys::{Checked, Entry};
use crate::words::{nearest, suggestion};

static BUILT_IN: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let table = super::versioned("wording.toml", include_str!("../../../grading/wording.toml"));
    let lines = table.iter().flat_map(|table| table.entries());
    lines.filter_map(|(key, entry)| Some((key.to_owned(), entry.text().ok()?.to_owned()))).collect()
});

/// Sentences that are no longer said. An exercise that replaces one still opens.
const RETIRED: &[&str] = &[
    "event_line",
    "event_branch",
    "blame_counted",
    "blame_everyone",
    "blame_sampled",
    "better_illegal",
    "better_paths",
    "better_listed",
    "level_paths",
    "level_unlisted",
    "compared_steps",
    "region_match",
];

/// The blanks that a replacement may use though our own sentence does not.
const OTHER_BLANKS: [(&str, &[&str]); 7] = [
    ("count_all", &["total"]),
    ("count_exact", &["failing", "total"]),
    ("count_estimated", &["failing", "total", "lower"]),
    ("case_fails", &["failing", "total"]),
    ("region_exact", &["condition"]),
    ("region_whenever", &["condition"]),
    ("region_only_when", &["condition"]),
];

#[derive(Clone, Debug, Default)]
pub struct Wording {
    replaced: BTreeMap<String, String>,
}

impl Wording {
    /// `entry` is a table of sentences, or the name of a file that holds one.
    pub(super) fn read(entry: &Entry, files: &Files) -> Checked<Wording> {
        let table = entry.table().cloned().or_else(|_| super::own_file(entry, files))?;
        let sentences = table.entries().filter(|(key, _)| *key != "version" && !RETIRED.contains(key));
        let replaced = sentences.map(|(key, entry)| Ok((key.to_owned(), replacement(key, entry)?)));
        Ok(Wording { replaced: replaced.collect::<Checked<_>>()? })
    }

    /// Whether the exercise has its own sentence for this key.
    pub fn replaces(&self, key: &str) -> bool {
        self.replaced.contains_key(key)
    }

    /// The sentence with this key, with its blanks filled in.
    pub fn say(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        debug_assert!(BUILT_IN.contains_key(key), "grading/wording.toml has no `{key}`");
        let sentence = self.replaced.get(key).or_else(|| BUILT_IN.get(key)).map_or(key, String::as_str);
        let value_of = |name: &str| {
            let value = values.iter().find(|(known, _)| *known == name);
            debug_assert!(value.is_some(), "`{key}` needs a value for `{name}`");
            value.map_or_else(String::new, |(_, value)| value.to_string())
        };
        let fill = |blank: &str| match blank.split('|').collect::<Vec<_>>()[..] {
            [name, one, several] => if value_of(name) == "1" { one } else { several }.to_owned(),
            _ => value_of(blank),
        };
        pieces(sentence).map(|(text, blank)| text.to_owned() + &blank.map(fill).unwrap_or_default()).collect()
    }
}

/// Plain text, each piece with the contents of the `{...}` that follows it.
fn pieces(sentence: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    sentence.split_inclusive('}').map(|piece| {
        let split = piece.strip_suffix('}').and_then(|piece| piece.rsplit_once('{'));
        split.map_or((piece, None), |(text, blank)| (text, Some(blank)))
    })
}

fn blank_names(sentence: &str) -> impl Iterator<Item = &str> {
    let blanks = pieces(sentence).filter_map(|(_, blank)| blank);
    blanks.map(|blank| if blank.matches('|').count() == 2 { blank.split('|').next().unwrap_or(blank) } else { blank })
}

fn replacement(key: &str, entry: &Entry) -> Checked<String> {
    let Some(original) = BUILT_IN.get(key) else {
        let meant = nearest(key, BUILT_IN.keys().map(String::as_str));
        let mend = meant.map_or("The manual lists the keys".into(), |meant| format!("Did you mean `{meant}`?"));
        return Err(entry.error(format!("unknown key. {mend}")));
    };
    let mut known: Vec<&str> = blank_names(original).collect();
    known.extend(OTHER_BLANKS.iter().filter(|(other, _)| *other == key).flat_map(|(_, blanks)| *blanks));
    known.sort_unstable();
    known.dedup();
    let sentence = entry.text()?;
    match blank_names(sentence).find(|name| !known.contains(name)) {
        Some(name) => {
            Err(entry.error(format!("there is nothing to fill `{{{name}}}` with. {}", suggestion(name, &known))))
        }
        None => Ok(sentence.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blanks_are_filled_once_and_agree_in_number() {
        let say = |failing: &str| Wording::default().say("so_close", &[("failing", &failing)]);
        assert_eq!(say("1"), "So close: 1 input left");
        assert_eq!(say("21"), "So close: 21 inputs left");
        assert_eq!(say("{failing}"), "So close: {failing} inputs left");
    }
}
