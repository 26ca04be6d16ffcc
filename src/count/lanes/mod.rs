//! Evaluates terms on many inputs at once, one operator at a time over a block of lanes.

mod compile;
mod kernel;
mod machine;
#[cfg(test)]
mod tests;

pub use compile::Program;
pub use machine::{Column, Machine};

use crate::ir::Word;
use crate::term::{Formula, Node, Term, Terms};

/// The variables that occur in `terms`, in ascending order, each with its term.
pub fn occurring(terms: &Terms) -> Vec<(usize, Term)> {
    let index_of = |term| if let Node::Variable(index) = terms.node(term) { Some((index, term)) } else { None };
    let mut found: Vec<_> = terms.all().filter_map(index_of).collect();
    found.sort_unstable();
    found
}

/// Whether the formula holds on each assignment. Every value must be one of its variable's.
pub fn holds_on(formula: &Formula, assignments: &[Vec<Word>]) -> Vec<bool> {
    let (indices, columns): (Vec<usize>, Vec<Term>) = occurring(formula.terms()).into_iter().unzip();
    let program = Program::compile(formula.terms(), &columns, &[], &[formula.root()]);
    let mut machine = Machine::new(&program, assignments.len());
    let mut results = Vec::with_capacity(assignments.len());
    for block in assignments.chunks(machine.lanes()) {
        for (column, &index) in indices.iter().enumerate() {
            machine.load(column, 0, block.iter().map(|assignment| assignment[index]));
        }
        machine.run(block.len());
        results.extend(machine.flags(0).iter().map(|&flag| flag != 0));
    }
    results
}

/// Runs `task` as AVX2 code where the processor has it. Only what is inlined into `task` is compiled that way.
#[inline(always)]
pub fn widest<T>(task: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(task: impl FnOnce() -> T) -> T {
            task()
        }
        // SAFETY: the processor was just seen to have AVX2.
        return unsafe { with_avx2(task) };
    }
    task()
}
