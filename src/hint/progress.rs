//! The bar, the trend and the headline.

use std::cmp::Ordering;

use rug::{Integer, Rational};
use serde::{Deserialize, Serialize};

use super::amount::{self, HANDFUL};
use super::examples::MOST as MOST_EXAMPLES;
use super::memorised::Exposure;
use super::{Attempt, Hint, Hinter, Previous, Standing, special_cases};
use crate::exercise::policy::Rung;
use crate::grade::{Grade, Measure, Verdict};
use crate::inspect::{Code, quote};
use crate::words::{brief, is_readable, thousands};

const SUMMARY_VERSION: u32 = 1;

/// The shares of the bar for doing as well as a constant answer, for the share of its failures that are mended, and
/// for each order of magnitude from there down to one input.
const BAR_SHARES: [f64; 3] = [0.1, 0.6, 0.28];
/// The most that the bar shows for a solution that is not accepted.
const ALMOST_FULL: f64 = 0.99;
/// How much of the bar for its logic is shown for a solution whose wording differs.
const WITH_OTHER_WORDING: f64 = 0.9;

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
    #[serde(default)]
    pub(super) exposure: Exposure,
    /// Whether the bar forgives wording or weighs answers evenly, as marks do, and so does not just follow the distance.
    #[serde(default)]
    follows_the_mark: Option<bool>,
}

/// How near an attempt is, as the bar and the headline put it.
struct Nearness {
    bar: f64,
    /// The share of a constant answer's failures that it does without.
    mended: f64,
    follows_the_mark: bool,
}

impl Nearness {
    fn of(hinter: &Hinter, code: &Code, grade: &Grade) -> Nearness {
        if grade.verdict == Verdict::Correct {
            return Nearness { bar: 1.0, mended: 1.0, follows_the_mark: false };
        }
        let as_printed = Nearness::by_inputs(hinter, grade);
        let Some(found) = hinter.marker.reworded(hinter.grader, code.solution, grade) else { return as_printed };
        let logic = Nearness::by_inputs(hinter, &found.grade);
        Nearness {
            bar: as_printed.bar.max(WITH_OTHER_WORDING * logic.bar),
            mended: as_printed.mended.max(WITH_OTHER_WORDING * logic.mended),
            follows_the_mark: true,
        }
    }

    fn by_inputs(hinter: &Hinter, grade: &Grade) -> Nearness {
        let ([distance, to_beat], follows_the_mark) = hinter.marker.closeness(hinter.grader, grade);
        let bar = fullness(&distance, &to_beat, &hinter.grader.size().upper);
        Nearness { bar, mended: 1.0 - (distance / to_beat).to_f64(), follows_the_mark }
    }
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
    fn of(hinter: &Hinter, code: &Code, grade: &Grade, nearness: &Nearness) -> Summary {
        let (measure, share) = (&grade.measure, &grade.measure.share);
        Summary {
            version: SUMMARY_VERSION,
            progress: nearness.bar,
            follows_the_mark: Some(nearness.follows_the_mark),
            distance: [share.low.to_string(), share.high.to_string()],
            failing: measure.is_exact().then(|| measure.lower.to_string()),
            special_cases: special_cases::count(code, hinter.grader.task()),
            exposure: Exposure::of(code),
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
    let nearness = Nearness::of(hinter, code, grade);
    let now = Summary::of(hinter, code, grade, &nearness);
    let reworded = hinter.marker.reworded(hinter.grader, code.solution, grade);
    let step =
        previous.and_then(|previous| Step::between(hinter, previous, Attempt { solution: code.solution, grade }, &now));
    let is_accepted = hint.verdict == Standing::Correct && hint.broken_rules.is_empty();
    hint.progress = if is_accepted { 1.0 } else { now.progress.min(ALMOST_FULL) };
    hint.trend = step.as_ref().map(|step| if is_accepted { Trend::Solved } else { step.trend });
    hint.gain = step.as_ref().map(|step| now.progress - step.before.progress);
    hint.count = Some(count_sentence(hinter, grade));
    hint.change = step.as_ref().and_then(|step| step.change(hinter, &now));
    if let Some(count) = hint.count.as_mut().filter(|_| step.is_none() && is_belied_by_weights(hinter, grade)) {
        *count += &format!(" {}", hinter.wording.say("unequal_weights", &[]));
    }
    if let Some((count, found)) = hint.count.as_mut().zip(reworded.as_ref()) {
        let amount = amount::of(&found.grade.measure, hinter.grader.size(), hinter.wording);
        let key = match found.grade.verdict {
            Verdict::Correct => "wording_mends_all",
            Verdict::Wrong => "wording_mends_some",
            _ => "wording_mends_all_tried",
        };
        *count += &format!(" {}", hinter.wording.say(key, &[("amount", &amount)]));
    }
    let key = match hint.verdict {
        _ if is_accepted => "solved",
        Standing::Correct => "breaks_rule",
        // A failing input is more than the lowest rung may show.
        _ if grade.is_only_slow && hinter.rung > Rung::Bar => "only_slow",
        _ if grade.is_only_slow => "only_slow_somewhere",
        _ if reworded.as_ref().is_some_and(|found| found.grade.verdict == Verdict::Correct) => "only_wording",
        _ if reworded.as_ref().is_some_and(|found| found.is_all()) => "only_wording_found",
        _ => headline(hinter, nearness.mended, step.as_ref(), &now),
    };
    let input = grade.witness.as_ref().map(|witness| quote(&hinter.grader.task().show(&witness.input)));
    let (failing, input) = (thousands(&grade.measure.lower), input.unwrap_or_default());
    hint.message = hinter.wording.say(key, &[("failing", &failing), ("input", &input)]);
    hint.summary = Some(now);
}

fn count_sentence(hinter: &Hinter, grade: &Grade) -> String {
    let (measure, size) = (&grade.measure, hinter.grader.size());
    let key = match measure.is_exact() {
        true if measure.upper == 0 && (is_readable(&size.upper) || hinter.wording.replaces("count_none")) => {
            "count_none"
        }
        true if measure.upper == 0 => "count_none_of_many",
        true if measure.lower == size.upper => "count_all",
        true => "count_exact",
        false => "count_estimated",
    };
    let total =
        if size.is_exact() { brief(&size.lower) } else { format!("~{}", brief(size.value()).trim_start_matches('~')) };
    let (amount, failing, lower) =
        (amount::of(measure, size, hinter.wording), brief(measure.value()), brief(&measure.lower));
    hinter.wording.say(key, &[("amount", &amount), ("failing", &failing), ("total", &total), ("lower", &lower)])
}

/// Whether a handful of failing inputs weigh far more than their number suggests, as a few short strings do.
fn is_belied_by_weights(hinter: &Hinter, grade: &Grade) -> bool {
    let Measure { share, upper, .. } = &grade.measure;
    *upper <= HANDFUL && share.value.clone() * hinter.grader.size().value() > upper.clone() * 3
}

fn headline(hinter: &Hinter, mended: f64, step: Option<&Step>, now: &Summary) -> &'static str {
    let is_handful = |failing: Integer| {
        failing <= HANDFUL && (mended >= 0.85 || failing * 10_000 <= hinter.grader.size().lower && mended >= 0.5)
    };
    let is_so_close = now.failing().is_some_and(is_handful);
    match step.map(|step| (step, step.trend)) {
        Some((step, Trend::Closer)) if step.is_hard_coded => "hard_coded",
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
    is_hard_coded: bool,
}

impl Step {
    fn between(hinter: &Hinter, previous: Previous, attempt: Attempt, now: &Summary) -> Option<Step> {
        let grade = attempt.grade;
        let (before, exchanged) = match previous {
            Previous::Summary(summary) => (summary.clone(), None),
            Previous::Attempt(attempt) if matches!(attempt.grade.verdict, Verdict::Correct | Verdict::Wrong) => {
                let code = Code::of(attempt.solution);
                let summary = Summary::of(hinter, &code, attempt.grade, &Nearness::of(hinter, &code, attempt.grade));
                (summary, exchanged(hinter, attempt.grade, grade))
            }
            Previous::Attempt(_) => return None,
        };
        let ([low, high], share) = (before.distance()?, &grade.measure.share);
        let is_exact = now.failing.is_some() && before.failing.is_some();
        let goes_by_the_bar =
            before.follows_the_mark.zip(now.follows_the_mark).is_some_and(|(a, b)| (a || b) && is_exact);
        let is_closer_or_further = match goes_by_the_bar && now.progress != before.progress {
            true => (now.progress > before.progress, now.progress < before.progress),
            false => (share.high < low, share.low > high),
        };
        let trend = match is_closer_or_further {
            (true, _) => Trend::Closer,
            (_, true) => Trend::Further,
            // Inputs of no weight change the count alone.
            _ => match now.failing().zip(before.failing()).map(|(now, before)| now.cmp(&before)) {
                Some(Ordering::Less) if high == 0 => Trend::Closer,
                Some(Ordering::Greater) if high == 0 => Trend::Further,
                _ => Trend::Same,
            },
        };
        let step = Step { before, trend, exchanged, is_hard_coded: false };
        Some(Step {
            is_hard_coded: trend == Trend::Closer && step.only_adds_cases(hinter, previous, attempt, now),
            ..step
        })
    }

    /// Whether new tests for single inputs, or the inputs that were shown, are enough to explain all that was gained.
    fn only_adds_cases(&self, hinter: &Hinter, previous: Previous, attempt: Attempt, now: &Summary) -> bool {
        let net_gain = || Some(self.before.failing()? - now.failing()?);
        let gain = self.exchanged.as_ref().map(|[fixed, _]| fixed.clone()).or_else(net_gain);
        let Some(gain) = gain.and_then(|gain| gain.to_usize()).filter(|&gain| gain > 0) else { return false };
        let mut before = self.before.exposure.clone();
        if let (Previous::Attempt(earlier), ..=MOST_EXAMPLES) = (previous, gain) {
            before.shown = hinter.shown_inputs(earlier);
        }
        gain <= now.special_cases.saturating_sub(self.before.special_cases)
            || before.explains(gain, hinter.grader, attempt, &now.exposure)
    }

    fn change(&self, hinter: &Hinter, now: &Summary) -> Option<Change> {
        let (before, after) = (self.before.failing()?, now.failing()?);
        let mut text = match &self.exchanged {
            Some([fixed, broke]) if *fixed == 0 && *broke == 0 => String::new(),
            _ if !is_readable(&before) || !is_readable(&after) => {
                let ratio = match self.before.distance()? {
                    [_, all] if all == 1 => hinter.wording.say("amount_all", &[]),
                    _ if before <= HANDFUL => hinter.wording.say("amount_few", &[("count", &before)]),
                    [_, share] => amount::in_words(&share, true, hinter.wording),
                };
                hinter.wording.say("change_in_share", &[("ratio", &ratio)])
            }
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
