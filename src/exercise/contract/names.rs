//! What the name of a class or a file says of whether it is the work to grade.

use crate::ir::simple_name;

/// Words with which people mark what they keep beside their work.
const SPARE_WORDS: [&str; 14] = [
    "backup", "bak", "copy", "draft", "example", "examples", "old", "sample", "scratch", "temp", "test", "tester",
    "tests", "tmp",
];

/// The simple names that the teacher gives to the solution's class.
pub struct ExpectedNames<'a>(pub Vec<&'a str>);

impl ExpectedNames<'_> {
    pub fn has(&self, class: &str) -> bool {
        self.0.contains(&simple_name(class))
    }

    /// Whether a class is named like a draft, an example or a test. It may be the solution all the same.
    pub fn looks_spare(&self, class: &str) -> bool {
        let is_spare = |word: &str| SPARE_WORDS.iter().any(|spare| spare.eq_ignore_ascii_case(word));
        !self.has(class) && words(simple_name(class)).any(is_spare)
    }
}

/// Of `OldLamp_v2`: `Old`, `Lamp` and `v`.
fn words(name: &str) -> impl Iterator<Item = &str> {
    let continues = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic() && (b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase())
    };
    name.as_bytes().chunk_by(continues).filter_map(|word| str::from_utf8(word).ok())
}

/// As the source would write it, with its package.
pub fn source_name(class: &str) -> String {
    class.rsplit(':').next().unwrap_or(class).replace('$', ".")
}
