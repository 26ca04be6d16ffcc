//! Numbers and untrusted text, as people read them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use rug::{Integer, Rational};

/// A whole number with its digits in threes: `14,504`.
pub fn thousands(number: &(impl Display + ?Sized)) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(text.starts_with('-').into());
    let mut grouped = String::from(sign);
    for (position, digit) in digits.chars().enumerate() {
        if position > 0 && (digits.len() - position) % 3 == 0 {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// In full up to fifteen digits, and beyond that rounded: `~7.92e28`.
pub fn brief(number: &Integer) -> String {
    let digits = number.to_string();
    if digits.len() <= 15 {
        return thousands(number);
    }
    let leading = digits[..4].parse::<u32>().map_or(0, |four| (four + 5) / 10).to_string();
    format!("~{}.{}e{}", &leading[..1], &leading[1..3], digits.len() - 4 + leading.len())
}

/// An estimate to three digits, or to as many more as keep it within what is certain.
pub fn rounded(estimate: &Integer, certain: RangeInclusive<&Integer>) -> Integer {
    let to_places = |places: usize| {
        let unit = Integer::from(Integer::u_pow_u(10, places as u32));
        estimate.clone().div_rem_round(unit.clone()).0 * unit
    };
    let mut roundings = (1..estimate.to_string().len().saturating_sub(2)).rev().map(to_places);
    roundings.find(|rounded| certain.contains(&rounded)).unwrap_or_else(|| estimate.clone())
}

/// A share from 0 to 1, to two decimal places. Only none is `0%`, and only all is `100%`.
pub fn percent(share: &Rational) -> String {
    let hundredths = (share * Rational::from(10_000)).round().numer().to_u32().unwrap_or(0);
    match hundredths {
        0 if *share > 0 => "<0.01%".into(),
        10_000 if *share < 1 => ">99.99%".into(),
        _ => format!("{}%", f64::from(hundredths) / 100.0),
    }
}

/// Whether a count can be taken in at a glance.
pub fn is_readable(count: &Integer) -> bool {
    *count < 1_000_000_000
}

/// A share as two small numbers: 6 in 7, or 1 in 250. `None` within a trillionth of none, or a thousandth of all.
pub fn ratio(share: &Rational) -> Option<(u64, u64)> {
    let (some, rest) = (share.to_f64(), (Rational::from(1) - share).to_f64());
    let one_in = |share: f64| {
        let of = (1.0 / share).round() as u64;
        let unit = 10_u64.pow(of.max(10).ilog10() - 1);
        (of + unit / 2) / unit * unit
    };
    match () {
        _ if some < 1e-12 || rest < 1e-3 => None,
        _ if some < 0.1 => Some((1, one_in(some))),
        _ if rest < 0.1 => Some((one_in(rest) - 1, one_in(rest))),
        _ => {
            let error = |&(part, of): &(u64, u64)| (Rational::from((part, of)) - share).abs();
            (2..=10).map(|of| ((some * of as f64).round() as u64, of)).min_by_key(error)
        }
    }
}

/// `1 path`, `2,000 paths`.
pub fn counted(count: &(impl Display + ?Sized), noun: &str) -> String {
    let count = thousands(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `a = 1, b = 2`.
pub fn assignments(pairs: impl Iterator<Item = (impl Display, impl Display)>) -> String {
    pairs.map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
}

/// Replaces whatever could steer a terminal, reorder a line or break XML. Line ends stay.
pub fn printable(text: &str) -> String {
    let replace = |c: char| match c {
        '\n' => c,
        '\t' => ' ',
        '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(replace).collect()
}

/// For a number that is not negative. `to_f64` rounds down, which would print 0.1 as 0.09999999999999999.
pub fn nearest_double(number: &Rational) -> f64 {
    let (below, above) = (number.to_f64(), number.to_f64().next_up());
    let midpoint = Rational::from_f64(below).zip(Rational::from_f64(above)).map(|(below, above)| (below + above) / 2);
    if midpoint.is_some_and(|midpoint: Rational| *number > midpoint) { above } else { below }
}

/// The one of `known` that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let distance = |other: &str| strsim::damerau_levenshtein(&word.to_lowercase(), &other.to_lowercase());
    let is_close = |other: &&str| {
        let is_shortened = word.len().min(other.len()) >= 3 && (word.starts_with(other) || other.starts_with(word));
        is_shortened || word.len() <= 2 * other.len() && distance(other) <= other.len().div_ceil(3)
    };
    known.into_iter().filter(is_close).min_by_key(|other| distance(other))
}

/// A sentence that offers the nearest of `known`, or else all of them.
pub fn suggestion(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None if known.is_empty() => "Remove it".into(),
        None => format!("Use one of `{}`", known.join("`, `")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped() {
        assert_eq!([0, 999, 1000, -123_456].map(|number| thousands(&number)), ["0", "999", "1,000", "-123,456"]);
        assert_eq!(brief(&(Integer::from(1) << 96)), "~7.92e28");
        assert_eq!(brief(&Integer::from(9_999_999_999_999_999_u64)), "~1.00e16");
    }

    #[test]
    fn an_estimate_is_rounded_within_its_bounds() {
        let cases = [[14_562, 1, 99_999], [14_562, 1, 14_570], [99_999, 1, 99_999], [987, 0, 5000]];
        let shown = cases.map(|case| case.map(Integer::from)).map(|[it, lower, upper]| rounded(&it, &lower..=&upper));
        assert_eq!(shown, [14_600, 14_560, 99_999, 987]);
    }

    #[test]
    fn a_ratio_is_near_its_share() {
        let shares = [(857, 1000), (1, 2), (145, 10_000), (96, 100), (1, 123_456), (9999, 10_000), (0, 1)];
        let ratios = [Some((6, 7)), Some((1, 2)), Some((1, 69)), Some((24, 25)), Some((1, 120_000)), None, None];
        assert_eq!(shares.map(|share| ratio(&share.into())), ratios);
    }

    #[test]
    fn a_sliver_is_never_none_or_all() {
        let shares = [(0, 1), (1, 1_000_000), (14_504, 1_000_000), (1, 2), (999_999, 1_000_000), (1, 1)];
        assert_eq!(shares.map(|share| percent(&share.into())), ["0%", "<0.01%", "1.45%", "50%", ">99.99%", "100%"]);
    }
}
