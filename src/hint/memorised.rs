//! Spots an attempt that has only learnt by heart the inputs that it was shown, whatever it keeps them in.

use serde::{Deserialize, Serialize};

use super::Attempt;
use crate::grade::{Arguments, Grader};
use crate::inspect::Code;
use crate::java::syntax::ast::ExprKind;

/// How many failing inputs stand for those that are left.
const STILL_FAILING: usize = 24;

/// What is kept of an attempt, to tell whether the next one only memorises.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exposure {
    /// The failing inputs that the student saw.
    pub shown: Vec<Arguments>,
    /// How many literals the code had.
    literals: usize,
}

impl Exposure {
    pub fn of(code: &Code) -> Exposure {
        Exposure {
            shown: Vec::new(),
            literals: code.expressions().filter(|expr| matches!(expr.kind, ExprKind::Literal(_))).count(),
        }
    }

    /// Whether the inputs that were shown are all that the next attempt has gained, by adding constants, although the
    /// reference treats them just like others that still fail. So a missing base case, once added, is not taken for it.
    pub fn explains(&self, gain: usize, grader: &Grader, next: Attempt, exposure: &Exposure) -> bool {
        if gain > self.shown.len() || exposure.literals <= self.literals {
            return false;
        }
        let fails = grader.members(&next.grade.failing, &self.shown);
        let mended: Vec<Arguments> = self
            .shown
            .iter()
            .zip(fails)
            .filter(|(_, fails)| *fails == Some(false))
            .map(|(input, _)| input.clone())
            .collect();
        let ways = |inputs: &[Arguments]| {
            grader.trace(&grader.task().reference, inputs).into_iter().map(|trace| trace.branches).collect::<Vec<_>>()
        };
        gain <= mended.len() && {
            let still_failing = ways(&grader.sample(&next.grade.failing, STILL_FAILING));
            ways(&mended).iter().any(|way| still_failing.contains(way))
        }
    }
}
