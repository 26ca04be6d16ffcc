//! Evaluates terms on many inputs at once, one operator at a time over a block of lanes.

mod compile;
mod kernel;
mod machine;
#[cfg(test)]
mod tests;

pub use compile::Program;
pub use machine::{Column, Machine};

use crate::ir::{Sort, Word};
use crate::term::{Formula, Node, Term, Terms};

/// The variables that occur in `terms`, in ascending order, each with its term.
pub fn occurring(terms: &Terms) -> Vec<(usize, Term)> {
    let index_of = |term| if let Node::Variable(index) = terms.node(term) { Some((index, term)) } else { None };
    let mut found: Vec<_> = terms.all().filter_map(index_of).collect();
    found.sort_unstable();
    found
}

/// The indices of the most ints that occur one after another and have one domain, if they are enough for an array.
pub fn longest_row(terms: &Terms) -> Option<Vec<usize>> {
    let (variables, indices): (_, Vec<usize>) = (terms.variables(), occurring(terms).iter().map(|it| it.0).collect());
    let longest = indices.chunk_by(|&a, &b| variables[a] == variables[b]).max_by_key(|row| row.len())?;
    (longest.len() >= 4 && variables[longest[0]].sort == Sort::Int).then(|| longest.to_vec())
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

/// Runs `task` as AVX-512 or AVX2 code where the processor has it. Only what is inlined into `task` is compiled that way.
#[inline(always)]
pub fn widest<T>(task: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx512dq") && std::arch::is_x86_feature_detected!("avx512vl") {
        #[target_feature(enable = "avx512dq,avx512vl")]
        fn with_avx512<T>(task: impl FnOnce() -> T) -> T {
            task()
        }
        // SAFETY: the processor was just seen to have both, and they imply the rest that this enables.
        return unsafe { with_avx512(task) };
    }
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
