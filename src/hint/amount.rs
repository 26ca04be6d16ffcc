//! How many inputs, in a beginner's words: "every input", "just 4 inputs" or "about 6 in 7 inputs".

use rug::{Integer, Rational};

use crate::exercise::policy::Wording;
use crate::grade::Measure;
use crate::words::{is_readable, percent, ratio, thousands};

/// So few inputs are counted, whatever share they are.
pub const HANDFUL: u32 = 100;

/// `part` of `whole`, which is the domain or a case. A ratio follows the share, and so agrees with the percentage.
pub fn of(part: &Measure, whole: &Measure, wording: &Wording) -> String {
    let share = if whole.share.value > 0 { Rational::from(&part.share.value / &whole.share.value) } else { 1.into() };
    let is_exact = part.is_exact() && whole.is_exact();
    let rest = Integer::from(&whole.upper - &part.lower);
    let is_unweighted = is_exact && share.clone() * &whole.lower == part.lower;
    let key = match () {
        _ if rest == 0 => "amount_all",
        _ if is_unweighted && whole.lower <= HANDFUL => "amount_of_few",
        _ if part.is_exact() && part.lower <= HANDFUL && share < 0.1 => "amount_few",
        _ if is_exact && rest <= HANDFUL && share > 0.9 => "amount_all_but",
        _ if is_unweighted && is_readable(&whole.lower) => "amount_counted",
        _ if is_exact => "amount_share",
        _ if share == 0 => "amount_rare",
        _ => "amount_estimated",
    };
    let share = share.min(1.into());
    let [count, total, rest] = [&part.lower, &whole.lower, &rest].map(thousands);
    let (ratio, percent) = (in_words(&share, is_exact, wording), percent(&share));
    wording.say(key, &[("count", &count), ("total", &total), ("rest", &rest), ("ratio", &ratio), ("percent", &percent)])
}

/// Such as "about 6 in 7".
pub fn in_words(share: &Rational, is_exact: bool, wording: &Wording) -> String {
    match ratio(share) {
        Some((some, of)) => {
            let key = if is_exact && Rational::from((some, of)) == *share { "ratio_exact" } else { "ratio_about" };
            wording.say(key, &[("some", &thousands(&some)), ("of", &thousands(&of))])
        }
        None => wording.say(if *share < 0.5 { "ratio_tiny" } else { "ratio_nearly_all" }, &[]),
    }
}
