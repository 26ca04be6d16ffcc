//! One student's points on a sheet.

use rug::Rational;

use super::{HandedIn, Lateness, Override, Points, Sheet};
use crate::class::Finding;
use crate::words::{counted, percent};

/// What grading says of one exercise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// Nothing that was handed in answers it.
    Missing,
    NeedsAPerson,
    Earned {
        /// From 0 to 1.
        share: f64,
        is_provisional: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Marks {
    /// For each exercise of the sheet.
    pub items: Vec<ItemMark>,
    pub lateness: Option<Lateness>,
    /// Before any penalty. There is none while an exercise needs a person.
    pub sum: Option<Points>,
    /// What the gradebook gets.
    pub total: Option<Points>,
    /// Whether the teacher gave that.
    pub is_own_total: bool,
    pub comment: Option<String>,
}

#[derive(Clone, Debug)]
pub struct ItemMark {
    pub score: Score,
    /// From the score.
    pub automatic: Option<Points>,
    /// From the teacher.
    pub own: Option<Points>,
    pub comment: Option<String>,
}

impl Score {
    pub fn of(finding: &Finding) -> Score {
        let earned = |share| Score::Earned { share, is_provisional: finding.is_provisional() };
        finding.suggested_score.map_or(Score::NeedsAPerson, earned)
    }
}

impl Sheet {
    /// `scores` has one for each exercise.
    pub fn marks(&self, scores: &[Score], handed_in: HandedIn, own: &Override) -> Marks {
        let mark = |(position, &score): (usize, &Score)| ItemMark {
            score,
            automatic: match score {
                Score::Missing => Some(Points::NONE),
                Score::NeedsAPerson => None,
                Score::Earned { share, .. } => Some(self.items[position].points.times(share)),
            },
            own: own.points.get(&position).copied(),
            comment: own.comments.get(&position).cloned(),
        };
        let items: Vec<ItemMark> = scores.iter().enumerate().map(mark).collect();
        let lateness = self.deadline.lateness(own.handed_in.map_or(handed_in, HandedIn::At), own.extension);
        let sum: Option<Points> = items.iter().map(ItemMark::points).sum();
        let kept = kept(lateness);
        let after_penalty = if kept > 0.0 { sum.map(|sum| sum.times(kept)) } else { Some(Points::NONE) };
        let (total, is_own_total) = (own.total.or(after_penalty), own.total.is_some());
        Marks { items, lateness, sum, total, is_own_total, comment: own.comment.clone() }
    }
}

fn kept(lateness: Option<Lateness>) -> f64 {
    1.0 - lateness.map_or(0.0, |lateness| lateness.penalty)
}

impl Marks {
    /// The total, with nothing for the exercises that need a person.
    pub fn so_far(&self) -> Points {
        let known: Points = self.items.iter().filter_map(ItemMark::points).sum();
        self.total.unwrap_or(known.times(kept(self.lateness)))
    }

    pub fn is_provisional(&self) -> bool {
        let is_late_by_a_guess = self.lateness.is_some_and(|lateness| lateness.is_provisional);
        !self.is_own_total && (is_late_by_a_guess || self.items.iter().any(ItemMark::is_provisional))
    }

    /// A sentence on lateness, or on why else the total is not the sum.
    pub fn adjustment(&self) -> Option<String> {
        if self.is_own_total {
            return Some("The total is the teacher's own.".into());
        }
        let Lateness { days, penalty, .. } = self.lateness?;
        let late = days.map_or("It was late".into(), |days| format!("It was {} late", counted(&days, "day")));
        let share = Rational::from_f64(penalty).filter(|share| *share > 0);
        Some(share.map_or(format!("{late}."), |share| format!("{late}, which costs {} of the mark.", percent(&share))))
    }
}

impl ItemMark {
    pub fn points(&self) -> Option<Points> {
        self.own.or(self.automatic)
    }

    pub fn is_provisional(&self) -> bool {
        self.own.is_none() && matches!(self.score, Score::Earned { is_provisional: true, .. })
    }
}
