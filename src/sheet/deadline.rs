//! When a sheet is due, and what late work loses.

use jiff::SignedDuration;
use jiff::tz::TimeZone;
use rug::Rational;
use serde::Serialize;

use crate::exercise::keys::{Checked, Entry, Table};
use crate::moment::Moment;
use crate::words::nearest_double;

const MINUTES_A_DAY: i64 = 24 * 60;
const MAX_DAYS: i64 = 1000;

#[derive(Clone, Debug, Default)]
pub struct Deadline {
    pub due: Option<Moment>,
    zone: Option<TimeZone>,
    policy: LatePolicy,
}

#[derive(Clone, Debug, Default)]
struct LatePolicy {
    grace_minutes: i64,
    /// The share of the mark that any late work loses.
    penalty: Rational,
    /// And for each day that has begun.
    per_day: Rational,
    /// Later work loses everything.
    max_days: Option<i64>,
}

/// What is known of when a student's work came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandedIn {
    At(Moment),
    /// Canvas says only whether it was late.
    Flagged {
        is_late: bool,
    },
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Lateness {
    /// How many have begun since it was due, if that is known.
    pub days: Option<i64>,
    /// The share of the mark that is lost.
    pub penalty: f64,
    /// Whether knowing the days could change the penalty.
    pub is_provisional: bool,
}

impl Deadline {
    pub(super) fn read(keys: &Table) -> Checked<Deadline> {
        let due = keys.optional("due", moment)?;
        let policy = keys.optional("late", |entry| LatePolicy::read(entry.table()?))?;
        Ok(Deadline { due, zone: keys.optional("time_zone", zone)?, policy: policy.unwrap_or_default() })
    }

    /// A time on the clock is in the sheet's time zone, or else in this machine's.
    pub fn instant(&self, moment: Moment) -> Option<jiff::Timestamp> {
        match moment {
            Moment::Instant(instant) => Some(instant),
            Moment::OnTheClock(time) => self.zone.clone().unwrap_or_else(TimeZone::system).to_timestamp(time).ok(),
        }
    }

    pub fn has_penalty(&self) -> bool {
        self.policy.penalty(MAX_DAYS + 1) > 0
    }

    /// Whether the answer would rest on this machine's time zone: one time is on the clock and the other is not.
    pub fn needs_zone(&self, handed_in: Moment, extension: Option<Moment>) -> bool {
        let is_instant = |moment| matches!(moment, Moment::Instant(_));
        self.zone.is_none() && extension.or(self.due).is_some_and(|due| is_instant(due) != is_instant(handed_in))
    }

    /// None for work that is on time, or is not known to be late. An `extension` replaces the due date.
    pub fn lateness(&self, handed_in: HandedIn, extension: Option<Moment>) -> Option<Lateness> {
        let days = match handed_in {
            HandedIn::At(moment) => {
                // All of the minute at which it is due is on time.
                let minutes = self.between(extension.or(self.due)?, moment).as_mins() - self.policy.grace_minutes;
                Some((minutes > 0).then(|| (minutes - 1) / MINUTES_A_DAY + 1)?)
            }
            HandedIn::Flagged { is_late: true } if extension.is_none() => None,
            HandedIn::Flagged { .. } | HandedIn::Unknown => return None,
        };
        let penalty = self.policy.penalty(days.unwrap_or(1));
        let is_provisional = days.is_none() && penalty != self.policy.penalty(MAX_DAYS + 1);
        Some(Lateness { days, penalty: nearest_double(&penalty), is_provisional })
    }

    /// By the clock on the wall where the zone is known, so that a day stays a day when the clocks change.
    fn between(&self, earlier: Moment, later: Moment) -> SignedDuration {
        if let (Moment::Instant(earlier), Moment::Instant(later), None) = (earlier, later, &self.zone) {
            return later.duration_since(earlier);
        }
        let on_the_clock = |moment| match moment {
            Moment::OnTheClock(time) => time,
            Moment::Instant(instant) => self.zone.clone().unwrap_or_else(TimeZone::system).to_datetime(instant),
        };
        on_the_clock(later).duration_since(on_the_clock(earlier))
    }

    /// The table `[late]`, as a sheet has it.
    pub fn policy_keys(&self) -> String {
        let LatePolicy { grace_minutes, penalty, per_day, max_days } = &self.policy;
        let (penalty, per_day) = (nearest_double(penalty), nearest_double(per_day));
        let limit = max_days.map(|days| format!("max_days = {days}\n")).unwrap_or_default();
        format!("[late]\ngrace_minutes = {grace_minutes}\npenalty = {penalty}\nper_day = {per_day}\n{limit}")
    }
}

impl LatePolicy {
    fn read(keys: &Table) -> Checked<LatePolicy> {
        keys.only(&["grace_minutes", "penalty", "per_day", "max_days"])?;
        let minutes = |entry: &Entry| entry.integer_in(0, MAX_DAYS * MINUTES_A_DAY);
        Ok(LatePolicy {
            grace_minutes: keys.optional("grace_minutes", minutes)?.unwrap_or(0),
            penalty: keys.optional("penalty", share)?.unwrap_or_default(),
            per_day: keys.optional("per_day", share)?.unwrap_or_default(),
            max_days: keys.optional("max_days", |entry| entry.integer_in(0, MAX_DAYS))?,
        })
    }

    fn penalty(&self, days: i64) -> Rational {
        let all = Rational::from(1);
        if self.max_days.is_some_and(|most| days > most) {
            return all;
        }
        (self.per_day.clone() * Rational::from(days) + &self.penalty).min(all)
    }
}

fn share(entry: &Entry) -> Checked<Rational> {
    let share = Some(entry.number()?).filter(|share| *share >= 0 && *share <= 1);
    share.ok_or_else(|| entry.error("give a share of the mark from 0 to 1, such as 0.1 for 10%"))
}

pub(super) fn moment(entry: &Entry) -> Checked<Moment> {
    Moment::read(entry.date()?).map_err(|cause| entry.error(cause))
}

fn zone(entry: &Entry) -> Checked<TimeZone> {
    let name = entry.text()?.trim();
    let mend = "write a name such as \"Europe/Berlin\", or an offset such as \"+02:00\"";
    let parsed = jiff::fmt::temporal::DateTimeParser::new().parse_time_zone(name);
    parsed.map_err(|_| entry.error(format!("this machine knows no time zone {name:?}: {mend}")))
}
