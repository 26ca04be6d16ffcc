//! The parts of an attempt in which no edit can fix given inputs, so that none there is worth compiling.

use super::evidence::Evidence;
use crate::grade::TestCase;
use crate::inspect::encloses;
use crate::ir::Span;
use crate::java::syntax::ast::{Expr, ExprKind, Stmt, StmtKind};

/// This saves work only while the runs are short and the conditions few.
const MOST_STEPS: u64 = 1_000;
const MOST_CONDITIONS: usize = 100;

pub fn places(evidence: &Evidence, failing: &[&TestCase]) -> Vec<Span> {
    if evidence.failing.iter().any(|run| run.trace.outcome.steps > MOST_STEPS) {
        return Vec::new();
    }
    [conditions(evidence, failing), unreached_statements(evidence, failing)].concat()
}

/// An edit of a condition can only change its value, unless the condition also does something.
fn conditions(Evidence { grader, code, .. }: &Evidence, failing: &[&TestCase]) -> Vec<Span> {
    let may_have_effect =
        |expr: &&Expr| matches!(expr.kind, ExprKind::Assign { .. } | ExprKind::Step { .. } | ExprKind::Call(_));
    let effects: Vec<Span> = code.expressions().filter(may_have_effect).map(|expr| expr.span).collect();
    let is_pure = |&condition: &Span| !effects.iter().any(|&effect| encloses(condition, effect));
    grader.blameless(
        code.solution,
        code.decisions().into_iter().filter(is_pure).take(MOST_CONDITIONS).collect(),
        failing,
    )
}

fn unreached_statements(Evidence { grader, code, .. }: &Evidence, failing: &[&TestCase]) -> Vec<Span> {
    let reached = grader.reached(code.solution, failing);
    let is_simple = |stmt: &&Stmt| matches!(stmt.kind, StmtKind::Return(_) | StmtKind::Expr(_));
    // One that has no instruction of its own may be run without a trace.
    let is_unreached = |&stmt: &Span| {
        !reached.iter().any(|&place| encloses(stmt, place))
            && code.calls.instructions().any(|(_, place)| encloses(stmt, place))
    };
    code.statements().filter(is_simple).map(|stmt| stmt.span).filter(is_unreached).collect()
}
