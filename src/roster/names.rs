//! Whether two spellings are one name, or one id.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A name's words, in lower case and without accents. The vowel signs of other scripts are letters, and stay.
pub fn words(name: &str) -> Vec<String> {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let plain: String = name.nfkd().flat_map(char::to_lowercase).filter(|c| !is_accent(c)).collect();
    let words = plain.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c)).filter(|word| !word.is_empty());
    words.map(|word| word.replace('ς', "σ")).collect()
}

pub fn letters(name: &str) -> String {
    words(name).concat()
}

/// Every way that a platform may run a name together: `Ann Lee` is `annlee` or `leeann`.
pub fn spellings(name: &str) -> Vec<String> {
    const MAX_WORDS: usize = 12;
    let words = words(name);
    (0..words.len().min(MAX_WORDS)).map(|first| words[first..].concat() + &words[..first].concat()).collect()
}

pub fn agree(one: &str, other: &str) -> bool {
    spellings(one).contains(&letters(other)) || spellings(other).contains(&letters(one))
}

/// An id, a login or an address without what spreadsheets and Brightspace add to one or take from it.
pub fn plain_id(id: &str) -> String {
    let id = id.trim().trim_start_matches(['#', '\'']);
    match whole_number(id).map(|digits| digits.trim_start_matches('0')) {
        Some("") => "0".into(),
        Some(digits) => digits.into(),
        None => id.nfc().flat_map(char::to_lowercase).collect(),
    }
}

/// A spreadsheet may have added decimals, or a `'` to keep it as text.
pub fn whole_number(cell: &str) -> Option<&str> {
    let decimals = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros));
    let digits = decimals.unwrap_or(cell).trim_start_matches('\'');
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_agrees_with_its_platforms_spellings_and_no_others() {
        for (one, other) in [("Lee, Ann", "leeann"), ("Ann Marie O'Lee", "oleeannmarie"), ("Zoe\u{308} B", "ZOË_B")] {
            assert!(agree(one, other), "{one}");
        }
        for (one, other) in [("Team 12", "Team 21"), ("Ann Lee", "Anna Lee"), ("राम", "रमा"), ("", "")] {
            assert!(!agree(one, other), "{one}");
        }
    }
}
