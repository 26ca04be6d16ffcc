//! The mark of a wrong solution by the inputs that it gets right, beyond those that take no work.

use rug::Rational;

use super::baseline::{Effortless, SHARE_OF_BUDGET};
use super::{Marker, Working, share_passed};
use crate::exercise::Solution;
use crate::grade::{Grade, Grader, Interval};
use crate::words::percent;

/// The shares that fail among the inputs with the usual answer and among the rest, and their mean.
struct Evenly {
    among_usual: Rational,
    among_rest: Rational,
    distance: Interval<Rational>,
}

impl Marker {
    pub(super) fn by_inputs(&self, grader: &Grader, solution: &Solution, grade: &Grade) -> Working {
        let share = self.marked_share(&grade.measure.share);
        let mut working = Working { is_provisional: !grade.measure.is_exact(), ..Working::default() };
        let key = if working.is_provisional { "mark_distance_estimated" } else { "mark_distance" };
        let (distance, estimate) = (percent(&share.value), percent(&grade.measure.share.value));
        working.steps.push(self.wording.say(key, &[("distance", &distance), ("estimate", &estimate)]));
        if !working.is_provisional && share.value.clone() * &grader.size().lower != grade.measure.lower {
            working.steps.push(self.wording.say("mark_weighted", &[]));
        }
        if !self.marking.above_baseline {
            return self.against(working, &share, &Rational::from(1));
        }

        let usual = self.usual_answer();
        let (distance, to_beat) = match usual {
            Some(usual) => self.even_distances(grader, grade, usual, &mut working),
            None => (share.clone(), self.plain_baseline(&mut working)),
        };
        let working = self.against(working, &distance, &to_beat);
        // Weighed evenly and exactly, no constant can do better than half.
        let may_be_constant = working.score.value > 0 && (usual.is_none() || working.is_provisional);
        let is_as_good = |constant: Effortless| {
            let Interval { low, high, .. } = constant.grade.measure.share;
            low <= share.high && (usual.is_none() || share.low <= high)
        };
        if may_be_constant && self.baseline.overlooked_constant(grader, solution, grade).is_some_and(is_as_good) {
            let steps = working.steps[..working.steps.len() - 1].to_vec();
            return Working { steps, ..working }.zero(self.wording.say("mark_like_constant", &[]));
        }
        working
    }

    /// A wrong solution's distance as a mark by inputs weighs it, and the distance to beat. Also whether that is evenly.
    pub fn closeness(&self, grader: &Grader, grade: &Grade) -> ([Rational; 2], bool) {
        match self.usual_answer() {
            Some(usual) => {
                let (distance, to_beat) = self.even_distances(grader, grade, usual, &mut Working::default());
                ([distance.value, to_beat], true)
            }
            None => ([grade.measure.share.value.clone(), self.baseline.distance()], false),
        }
    }

    fn usual_answer(&self) -> Option<&Effortless> {
        self.baseline.usual_answer().filter(|_| self.marking.weigh_answers_evenly)
    }

    /// The distance to beat.
    fn plain_baseline(&self, working: &mut Working) -> Rational {
        let to_beat = self.baseline.distance();
        if to_beat < 1 {
            let is_constant = self.baseline.is_set_by_constant();
            working.steps.push(self.baseline_sentence(is_constant, &to_beat));
        }
        to_beat
    }

    fn baseline_sentence(&self, is_constant: bool, distance: &Rational) -> String {
        let key = if is_constant { "mark_baseline_constant" } else { "mark_baseline_starter" };
        let share = percent(distance);
        let shown = if self.baseline.is_exact() { share } else { self.wording.say("about", &[("share", &share)]) };
        self.wording.say(key, &[("baseline", &shown)])
    }

    /// The solution's distance and the distance to beat, where the usual answer and the others count half each.
    fn even_distances(
        &self,
        grader: &Grader,
        grade: &Grade,
        usual: &Effortless,
        working: &mut Working,
    ) -> (Interval<Rational>, Rational) {
        let Evenly { among_usual, among_rest, distance } = evenly(grader, grade, usual);
        working.is_provisional |= distance.low != distance.high;
        let distance = self.marked_share(&distance);
        working.steps.push(self.wording.say(
            "mark_evenly",
            &[
                ("usual", &percent(&(Rational::from(1) - &usual.grade.measure.share.value))),
                ("among_usual", &percent(&among_usual)),
                ("among_rest", &percent(&among_rest)),
                ("distance", &percent(&distance.value)),
            ],
        ));
        let starter = self.starter_evenly.get_or_init(|| {
            let starter = self.baseline.starter.as_ref()?;
            Some(evenly(&self.baseline.grader, &starter.grade, usual).distance.value).filter(|distance| *distance > 0)
        });
        let half = Rational::from((1, 2));
        let to_beat = starter.as_ref().map_or(&half, |starter| starter.min(&half)).clone();
        working.steps.push(self.baseline_sentence(to_beat == half, &to_beat));
        (distance, to_beat)
    }

    /// Adds the last step.
    fn against(&self, mut working: Working, distance: &Interval<Rational>, to_beat: &Rational) -> Working {
        let most = &self.marking.most_when_wrong;
        working.score = share_passed(distance, to_beat);
        working.map(|passed| Rational::from(passed * most));
        let key = match *to_beat < 1 {
            true if distance.value >= *to_beat => "mark_no_better",
            true => "mark_by_inputs",
            false => "mark_by_inputs_plain",
        };
        let [most, distance, baseline, mark] = [most, &distance.value, to_beat, &working.score.value].map(percent);
        working.steps.push(
            self.wording
                .say(key, &[("most", &most), ("distance", &distance), ("baseline", &baseline), ("mark", &mark)]),
        );
        working
    }
}

/// The constant `usual` fails on just the inputs that have another answer.
fn evenly(grader: &Grader, grade: &Grade, usual: &Effortless) -> Evenly {
    let (whole, rest) = (&grade.measure.share, &usual.grade.measure.share.value);
    let is_countable = grade.measure.is_exact() && usual.grade.measure.is_exact();
    let grader = grader.scaled(if is_countable { 1.0 } else { SHARE_OF_BUDGET });
    let in_rest = grader.measure(&grader.both(&grade.failing, &usual.grade.failing)).share;
    let shares = |whole: &Rational, in_rest: &Rational| {
        let in_rest = in_rest.min(whole).min(rest);
        let among_usual = Rational::from(whole - in_rest) / (Rational::from(1) - rest);
        (among_usual.min(1.into()), Rational::from(in_rest / rest))
    };
    let mean = |whole, in_rest| {
        let (among_usual, among_rest) = shares(whole, in_rest);
        (among_usual + among_rest) / 2
    };
    let (among_usual, among_rest) = shares(&whole.value, &in_rest.value);
    let distance = Interval {
        value: mean(&whole.value, &in_rest.value),
        low: mean(&whole.low, &in_rest.low),
        high: mean(&whole.high, &in_rest.high),
    };
    Evenly { among_usual, among_rest, distance }
}
