//! Whether two messages say the same, as far as their words can tell.

/// English words that say little.
const FILLERS: [&str; 14] = ["a", "an", "the", "is", "are", "was", "it", "of", "to", "in", "at", "you", "your", "and"];
const NEGATIONS: [&str; 9] = ["no", "not", "t", "cannot", "cant", "isnt", "never", "none", "false"];

fn words(text: &str) -> Vec<String> {
    let all: Vec<_> =
        text.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).map(str::to_lowercase).collect();
    let telling: Vec<_> = all.iter().filter(|word| !FILLERS.contains(&word.as_str())).cloned().collect();
    if telling.is_empty() { all } else { telling }
}

/// 1 for the same word, a little less for a misspelling or an abbreviation, and otherwise 0.
fn word_likeness(a: &str, b: &str) -> f64 {
    let (shorter, longer) = (a.len().min(b.len()), a.len().max(b.len()));
    let is_shortened = shorter >= 3 && (a.starts_with(b) || b.starts_with(a));
    let is_misspelt = || longer >= 3 && strsim::damerau_levenshtein(a, b) <= 1 + usize::from(shorter >= 8);
    match a == b {
        true => 1.0,
        false if is_shortened || is_misspelt() => 0.9,
        false => 0.0,
    }
}

/// From 0 to 1: the share of their words that the other has too.
pub fn likeness(a: &str, b: &str) -> f64 {
    let [a, b] = [a, b].map(words);
    if a.concat() == b.concat() {
        return 1.0;
    }
    let found = |these: &[String], those: &[String]| -> f64 {
        these.iter().map(|word| those.iter().map(|other| word_likeness(word, other)).fold(0.0, f64::max)).sum()
    };
    (found(&a, &b) + found(&b, &a)) / (a.len() + b.len()) as f64
}

pub fn is_negative(text: &str) -> bool {
    words(text).iter().any(|word| NEGATIONS.contains(&word.as_str()))
}
