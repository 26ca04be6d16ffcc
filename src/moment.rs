//! Dates and times, as teachers type them and course platforms print them.

use std::fmt::{self, Display};

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};

/// In English, German, French, Spanish, Portuguese, Italian, Dutch and Russian.
const MONTHS: [&str; 12] = [
    "january januar janvier enero janeiro gennaio januari января",
    "february februar février febrero fevereiro febbraio februari февраля",
    "march märz mars marzo março maart марта",
    "april avril abril aprile апреля",
    "may mai mayo maio maggio mei мая",
    "june juni juin junio junho giugno июня",
    "july juli juillet julio julho luglio июля",
    "august août agosto augustus августа",
    "september septembre septiembre setembro settembre сентября",
    "october oktober octobre octubre outubro ottobre октября",
    "november novembre noviembre novembro ноября",
    "december dezember décembre diciembre dezembro dicembre декабря",
];

/// Words that may stand by a time of day. Any other may be a time zone, which must not be dropped.
const TIME_WORDS: [&str; 10] = ["am", "pm", "a", "p", "m", "at", "t", "h", "um", "uhr"];

const END_OF_DAY: Time = Time::constant(23, 59, 0, 0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    Instant(Timestamp),
    /// What a clock showed, in a time zone that is not stated.
    OnTheClock(DateTime),
}

impl Moment {
    /// A date alone means the last minute of that day.
    pub fn read(text: &str) -> Result<Moment, String> {
        let text = text.trim();
        let closed_up = text.rsplit_once(' ').map(|(time, offset)| format!("{time}{}", offset.replace("UTC", "Z")));
        if let Some(instant) = text.parse().ok().or_else(|| closed_up?.parse().ok()) {
            return Ok(Moment::Instant(instant));
        }
        spelt_out(&text.to_lowercase()).map(Moment::OnTheClock).map_err(|cause| {
            format!("{text:?} {cause}: write the year, month and day, as in 2026-10-09 or 2026-10-09 17:00")
        })
    }
}

impl Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Moment::Instant(instant) => write!(f, "{}", instant.strftime("%Y-%m-%d %H:%M UTC")),
            Moment::OnTheClock(time) => write!(f, "{}", time.strftime("%Y-%m-%d %H:%M")),
        }
    }
}

fn spelt_out(text: &str) -> Result<DateTime, &'static str> {
    const NO_DATE: &str = "is not a date";
    let numerals: Vec<&str> = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    let numbers = numerals.iter().map(|run| run.parse()).collect::<Result<Vec<i16>, _>>().map_err(|_| NO_DATE)?;
    let year = numerals.iter().take(3).position(|run| run.len() == 4).ok_or("has no year of four digits")?;
    let (before_year, after_year) = text.split_once(numerals[year]).ok_or(NO_DATE)?;
    // A weekday comes first, and `mar` may be one.
    let named_month = words(before_year).filter_map(month).last();
    let (month, day, clock) = match (named_month, year, &numbers[..]) {
        (Some(month), 1, [day, _, clock @ ..]) => (month, *day, clock),
        (None, 0, [_, month, day, clock @ ..]) => (*month, *day, clock),
        (None, 2, [day, month, _, clock @ ..]) if before_year.contains('.') || *day > 12 || day == month => {
            (*month, *day, clock)
        }
        (None, 2, [month, day, _, clock @ ..]) if *day > 12 => (*month, *day, clock),
        (None, 2, _) => return Err("could have the day or the month first"),
        _ => return Err(NO_DATE),
    };
    if text.contains('+') || words(after_year).any(|word| !TIME_WORDS.contains(&word)) {
        return Err("has more than a date and a time");
    }
    let date = Date::new(numbers[year], month.try_into().map_err(|_| NO_DATE)?, day.try_into().map_err(|_| NO_DATE)?);
    let is_packed = numerals.last().is_some_and(|run| run.len() > 2);
    let time = time_of_day(clock, is_packed, after_year).ok_or("has a time that no clock shows")?;
    Ok(date.map_err(|_| "is not in the calendar")?.to_datetime(time))
}

/// A file's name has no colon, so there 9:26 is packed as `926`.
fn time_of_day(clock: &[i16], is_packed: bool, text: &str) -> Option<Time> {
    let (hour, minute, second) = match *clock {
        [] | [24, 0] | [24, 0, 0] => return Some(END_OF_DAY),
        [packed] if is_packed => (packed / 100, packed % 100, 0),
        [hour] => (hour, 0, 0),
        [hour, minute] => (hour, minute, 0),
        [hour, minute, second] => (hour, minute, second),
        _ => return None,
    };
    let hour = match words(text).find(|word| ["am", "a", "pm", "p"].contains(word)) {
        Some(half) if hour <= 12 => hour % 12 + if half.starts_with('p') { 12 } else { 0 },
        _ => hour,
    };
    Time::new(hour.try_into().ok()?, minute.try_into().ok()?, second.try_into().ok()?, 0).ok()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// By its name, or by a start that no other month's has.
fn month(word: &str) -> Option<i16> {
    let mut fitting = (1..).zip(MONTHS).filter(|(_, names)| names.split(' ').any(|name| name.starts_with(word)));
    let (number, _) = fitting.next().filter(|_| word.chars().count() >= 3)?;
    fitting.next().is_none().then_some(number)
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn spellings_of_one_time_agree() {
        for text in [
            "2026-10-09 17:03",
            "2026-10-09T17:03:00",
            "2026-10-09-17-03-00",
            "9.10.2026 17:03",
            "Friday, 9 October 2026, 5:03 PM",
            "Oct 9, 2026 503 PM",
            "October 9th, 2026 at 5:03 p.m.",
            "mar. 9 octobre 2026, 17:03",
            "пятница, 9 октября 2026, 17:03",
        ] {
            assert_eq!(Moment::read(text), Ok(Moment::OnTheClock(date(2026, 10, 9).at(17, 3, 0, 0))), "{text}");
        }
        for text in ["2026-10-09T17:03+02:00", "2026-10-09 15:03:00.000000000 Z", "2026-10-09 08:03:00 -07:00"] {
            assert_eq!(Moment::read(text), Ok(Moment::Instant("2026-10-09T15:03:00Z".parse().unwrap())), "{text}");
        }
        assert_eq!(Moment::read("10/23/2026"), Moment::read("23/10/2026 23:59"));
        assert_eq!(Moment::read("Oct 9, 2026 1205 AM"), Moment::read("2026-10-09 00:05"));
    }

    #[test]
    fn nothing_is_guessed() {
        for (text, cause) in [
            ("09/10/2026", "day or the month"),
            ("9 Oct 26", "no year"),
            ("2026-10-09 17:00 CET", "more than"),
            ("2026-02-30", "calendar"),
            ("9. marraskuuta 2026", "not a date"),
        ] {
            assert!(Moment::read(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
