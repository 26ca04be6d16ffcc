//! The bar, the trend and the headline.

use std::cmp::Ordering;

use rug::{Integer, Rational};
use serde::{Deserialize, Serialize};

use super::{Hint, Hinter, Previous, Standing, special_cases};
use crate::grade::{Grade, Verdict};
use crate::inspect::Code;
use crate::words::{brief, thousands};

const SUMMARY_VERSION: u32 = 1;

/// The shares of the bar for doing as well as a constant answer, for the share of its failures that are mended, and
/// for each order of magnitude from there down to one input.
const BAR_SHARES: [f64; 3] = [0.1, 0.6, 0.28];
/// The most that the bar shows for a solution that is not accepted.
const ALMOST_FULL: f64 = 0.99;
/// With no more failing inputs than this, the headline counts them.
const HANDFUL: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trend {
    Solved,
    Closer,
    Same,
    Further,
}

/// As much of an attempt as the next one's trend needs. Numbers are exact, and so are kept as text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub version: u32,
    pub progress: f64,
    /// The two ends of the distance's interval, as fractions.
    distance: [String; 2],
    /// `None` where the count is not exact.
    failing: Option<String>,
    special_cases: usize,
}

/// How the failing inputs differ from last time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// Exact counts, in decimal. They are known only where the previous source is.
    pub fixed: Option<String>,
    pub broke: Option<String>,
    pub text: String,
}

impl Summary {
    fn of(hinter: &Hinter, code: &Code, grade: &Grade) -> Summary {
        let (measure, share) = (&grade.measure, &grade.measure.share);
        Summary {
            version: SUMMARY_VERSION,
            progress: if matches!(grade.verdict, Verdict::Correct) { 1.0 } else { bar(hinter, &share.value) },
            distance: [share.low.to_string(), share.high.to_string()],
            failing: measure.is_exact().then(|| measure.lower.to_string()),
            special_cases: special_cases::count(code, hinter.grader.task()),
        }
    }

    fn distance(&self) -> Option<[Rational; 2]> {
        (self.version == SUMMARY_VERSION).then_some([self.distance[0].parse().ok()?, self.distance[1].parse().ok()?])
    }

    fn failing(&self) -> Option<Integer> {
        self.failing.as_ref()?.parse().ok()
    }
}

/// How full the bar is for a solution that is not accepted. It falls strictly as `distance` grows.
pub(super) fn bar(hinter: &Hinter, distance: &Rational) -> f64 {
    fullness(distance, &hinter.marker.baseline.distance(), &hinter.grader.size().upper)
}

fn fullness(distance: &Rational, baseline: &Rational, inputs: &Integer) -> f64 {
    let [idle, linear, logarithmic] = BAR_SHARES;
    if *distance == 0 {
        return ALMOST_FULL;
    }
    if distance >= baseline {
        let passing = |share: &Rational| (Rational::from(1) - share).to_f64();
        return if *baseline < 1 { idle * passing(distance) / passing(baseline) } else { 0.0 };
    }
    let left = Rational::from(distance / baseline);
    let depth = -logarithm(&left) / logarithm(&Rational::from(baseline * inputs)).max(1.0);
    // Where inputs have unequal chances, one may be less likely than the average.
    let beyond = (ALMOST_FULL - idle - linear - logarithmic) * (1.0 - 1.0 / depth.max(1.0));
    let first_stretch = if *baseline < 1 { idle } else { idle * (1.0 - left.to_f64()) };
    first_stretch + linear * (1.0 - left.to_f64()) + logarithmic * depth.min(1.0) + beyond
}

/// In base 2, for numbers far beyond a double's range.
fn logarithm(number: &Rational) -> f64 {
    let of = |whole: &Integer| {
        let (mantissa, exponent) = whole.to_f64_exp();
        libm::log2(mantissa) + f64::from(exponent)
    };
    of(number.numer()) - of(number.denom())
}

/// Fills in the bar, the count, the trend and the headline.
pub(super) fn report(hinter: &Hinter, code: &Code, grade: &Grade, previous: Option<Previous>, hint: &mut Hint) {
    let now = Summary::of(hinter, code, grade);
    let step = previous.and_then(|previous| Step::between(hinter, previous, grade, &now));
    let is_accepted = hint.verdict == Standing::Correct && hint.broken_rules.is_empty();
    hint.progress = if is_accepted { 1.0 } else { now.progress.min(ALMOST_FULL) };
    hint.trend = step.as_ref().map(|step| if is_accepted { Trend::Solved } else { step.trend });
    hint.gain = step.as_ref().map(|step| now.progress - step.before.progress);
    hint.count = Some(count_sentence(hinter, grade));
    hint.change = step.as_ref().and_then(|step| step.change(hinter, &now));
    if let Some(count) = hint.count.as_mut().filter(|_| step.is_none() && is_belied_by_weights(hinter, grade)) {
        *count += &format!(" {}", hinter.wording.say("unequal_weights", &[]));
    }
    let key = match hint.verdict {
        _ if is_accepted => "solved",
        Standing::Correct => "breaks_rule",
        _ => headline(hinter, grade, step.as_ref(), &now),
    };
    hint.message = hinter.wording.say(key, &[("failing", &thousands(&grade.measure.lower))]);
    hint.summary = Some(now);
}

fn count_sentence(hinter: &Hinter, grade: &Grade) -> String {
    let (measure, size) = (&grade.measure, hinter.grader.size());
    let key = match measure.is_exact() {
        true if measure.upper == 0 => "count_none",
        true if measure.lower == size.upper => "count_all",
        true => "count_exact",
        false => "count_estimated",
    };
    let total =
        if size.is_exact() { brief(&size.lower) } else { format!("~{}", brief(size.value()).trim_start_matches('~')) };
    hinter
        .wording
        .say(key, &[("failing", &brief(measure.value())), ("total", &total), ("lower", &brief(&measure.lower))])
}

/// Whether the failing inputs weigh far more than their number suggests, as a few short strings do.
fn is_belied_by_weights(hinter: &Hinter, grade: &Grade) -> bool {
    grade.measure.share.value.clone() * hinter.grader.size().value() > grade.measure.value().clone() * 3
}

fn headline(hinter: &Hinter, grade: &Grade, step: Option<&Step>, now: &Summary) -> &'static str {
    let mended = 1.0 - (grade.measure.share.value.clone() / hinter.marker.baseline.distance()).to_f64();
    let is_handful = |failing: Integer| {
        failing <= HANDFUL && (mended >= 0.85 || failing * 10_000 <= hinter.grader.size().lower) && mended > 0.0
    };
    let is_so_close = now.failing().is_some_and(is_handful);
    match step.map(|step| (step, step.trend)) {
        Some((step, Trend::Closer)) if step.is_hard_coded(now) => "hard_coded",
        None | Some((_, Trend::Closer)) if is_so_close => "so_close",
        None if mended >= 0.9 => "nearly",
        None if mended >= 0.25 => "on_the_way",
        None => "way_off",
        Some((_, Trend::Closer | Trend::Solved)) if mended >= 0.5 => "getting_there",
        Some((_, Trend::Closer | Trend::Solved)) => "a_little_better",
        Some((step, Trend::Same)) => match &step.exchanged {
            Some([fixed, broke]) if *fixed == 0 && *broke == 0 => "unchanged",
            _ if now.failing.is_some() && step.before.failing.is_some() => "no_closer",
            _ => "too_close_to_tell",
        },
        Some((step, Trend::Further)) if step.before.special_cases >= 2 * now.special_cases + 2 => "sound_step",
        Some((_, Trend::Further)) => "further",
    }
}

/// From one attempt to the next.
struct Step {
    before: Summary,
    trend: Trend,
    /// How many inputs were fixed, and how many broke.
    exchanged: Option<[Integer; 2]>,
}

impl Step {
    fn between(hinter: &Hinter, previous: Previous, grade: &Grade, now: &Summary) -> Option<Step> {
        let (before, exchanged) = match previous {
            Previous::Summary(summary) => (summary.clone(), None),
            Previous::Attempt(attempt) if matches!(attempt.grade.verdict, Verdict::Correct | Verdict::Wrong) => {
                let summary = Summary::of(hinter, &Code::of(attempt.solution), attempt.grade);
                (summary, exchanged(hinter, attempt.grade, grade))
            }
            Previous::Attempt(_) => return None,
        };
        let ([low, high], share) = (before.distance()?, &grade.measure.share);
        let trend = match (share.high < low, share.low > high) {
            (true, _) => Trend::Closer,
            (_, true) => Trend::Further,
            // Inputs of no weight change the count alone.
            _ => match now.failing().zip(before.failing()).map(|(now, before)| now.cmp(&before)) {
                Some(Ordering::Less) if high == 0 => Trend::Closer,
                Some(Ordering::Greater) if high == 0 => Trend::Further,
                _ => Trend::Same,
            },
        };
        Some(Step { before, trend, exchanged })
    }

    /// Whether new tests for single inputs are enough to explain all that was gained.
    fn is_hard_coded(&self, now: &Summary) -> bool {
        let added = now.special_cases.saturating_sub(self.before.special_cases);
        let net_gain = || Some(self.before.failing()? - now.failing()?);
        let gain = self.exchanged.as_ref().map(|[fixed, _]| fixed.clone()).or_else(net_gain);
        gain.is_some_and(|gain| gain > 0 && gain <= added)
    }

    fn change(&self, hinter: &Hinter, now: &Summary) -> Option<Change> {
        let (before, after) = (self.before.failing()?, now.failing()?);
        let mut text = match &self.exchanged {
            Some([fixed, broke]) if *fixed == 0 && *broke == 0 => String::new(),
            Some([fixed, broke]) => hinter.wording.say("change", &[("fixed", &brief(fixed)), ("broke", &brief(broke))]),
            None => hinter.wording.say("change_in_count", &[("before", &brief(&before))]),
        };
        let agreeing = match after.cmp(&before) {
            Ordering::Less => Trend::Closer,
            Ordering::Equal => Trend::Same,
            Ordering::Greater => Trend::Further,
        };
        if self.trend != agreeing {
            text = format!("{text} {}", hinter.wording.say("unequal_weights", &[]));
        }
        let count = |position: usize| self.exchanged.as_ref().map(|counts| counts[position].to_string());
        Some(Change { fixed: count(0), broke: count(1), text })
    }
}

fn exchanged(hinter: &Hinter, before: &Grade, now: &Grade) -> Option<[Integer; 2]> {
    if !before.measure.is_exact() || !now.measure.is_exact() {
        return None;
    }
    let shared = hinter.grader.measure(&hinter.grader.both(&before.failing, &now.failing));
    shared.is_exact().then(|| [before, now].map(|grade| Integer::from(&grade.measure.lower - &shared.lower)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_moves_at_every_scale_and_is_never_full() {
        let inputs = Integer::from(1) << 96;
        for baseline in [Rational::from((1, 2)), 1.into()] {
            let at = |failing: Integer| fullness(&Rational::from((failing, &inputs)), &baseline, &inputs);
            let bars: Vec<f64> = (0..=96).rev().map(|bits| at(Integer::from(1) << bits)).collect();
            assert!(bars.is_sorted_by(|a, b| a < b) && bars[0] == 0.0 && bars[96] <= ALMOST_FULL, "{bars:?}");
            assert!(at(10.into()) - at(1_000_000.into()) > 1.0 / 30.0, "less than one cell of the bar");
        }
    }
}
