//! A run of related questions about sets of inputs. What counting one of them builds serves the next.

use rustc_hash::FxHashMap;

use super::set::Bench;
use super::{Arguments, Grader, InputSet, Measure};

/// Bounds the memory held where there are many shapes.
const MOST_BENCHES: usize = 8;

/// What a question costs depends on those before it, so each inquiry keeps to one thread and one order.
pub struct Inquiry<'a> {
    pub(super) grader: &'a Grader,
    benches: FxHashMap<usize, Bench>,
}

impl Inquiry<'_> {
    pub(super) fn on_bench<T>(&mut self, shape: usize, ask: impl FnOnce(&mut Bench) -> T) -> T {
        let mut bench = self.benches.remove(&shape).unwrap_or_else(|| self.grader.bench(shape));
        let answer = ask(&mut bench);
        if self.benches.len() < MOST_BENCHES {
            self.benches.insert(shape, bench);
        }
        answer
    }
}

/// Each of these but the first is an inquiry of one question.
impl Grader {
    pub fn inquiry(&self) -> Inquiry<'_> {
        Inquiry { grader: self, benches: FxHashMap::default() }
    }

    pub fn measure(&self, set: &InputSet) -> Measure {
        self.inquiry().measure(set)
    }

    pub fn is_empty(&self, set: &InputSet) -> Option<bool> {
        self.inquiry().is_empty(set)
    }

    pub fn simplest(&self, set: &InputSet) -> Option<Arguments> {
        self.inquiry().simplest(set)
    }

    pub fn sample(&self, set: &InputSet, count: usize) -> Vec<Arguments> {
        self.inquiry().sample(set, count)
    }
}
