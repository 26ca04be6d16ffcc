//! Conditions that a correct solution could do without: those proved to go only one way, and those that only restate
//! a `boolean`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::exercise::policy::Wording;
use crate::grade::{Grader, TestCase};
use crate::hint::quality::dead_branches;
use crate::inspect::{Code, Place};
use crate::ir::Span;
use crate::java::syntax::ast::{BinaryOp, Expr, ExprKind, Literal, Stmt, StmtKind};
use crate::java::syntax::walk::Node;

/// The share of the usual budget for proving that a branch is dead.
const SCALE: f64 = 0.2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Redundancy {
    #[serde(flatten)]
    pub place: Place,
    pub text: String,
}

pub(super) fn find(grader: &Grader, code: &Code, samples: &[TestCase], wording: &Wording) -> Vec<Redundancy> {
    let restated = restatements(code).into_iter().map(|span| {
        let place = code.place(span);
        Redundancy { text: wording.say("restated", &[("condition", &code.quote(span)), ("place", &place)]), place }
    });
    let inputs: Vec<_> = samples.iter().map(|sample| sample.input.clone()).collect();
    let seen: BTreeSet<(Span, bool)> =
        grader.trace(code.solution, &inputs).into_iter().flat_map(|trace| trace.branches).collect();
    // No input is `null` unless the exercise says so, and a test for it is a good habit.
    let is_doubtful =
        |span: Span| !code.mentions(span, "null") && [true, false].iter().any(|&value| !seen.contains(&(span, value)));
    let grader = &grader.scaled(SCALE);
    let coverage = code.decisions().into_iter().any(is_doubtful).then(|| grader.coverage(code.solution)).flatten();
    let dead = coverage.iter().flat_map(|coverage| dead_branches(grader, code, coverage));
    let dead = dead.filter(|branch| !crate::inspect::mentions(&branch.condition, "null"));
    let mut found: Vec<Redundancy> =
        dead.map(|branch| Redundancy { text: branch.sentence(wording), place: branch.place }).chain(restated).collect();
    found.sort_by(|a, b| a.place.cmp(&b.place));
    found
}

/// The `x` of each `x == true`, `x ? true : false` and `if (x) return true; else return false;`.
fn restatements(code: &Code) -> Vec<Span> {
    let differ = |one: Option<bool>, other: Option<bool>| one.zip(other).is_some_and(|(one, other)| one != other);
    let in_node = |node| match node {
        Node::Expr(expr) => match &expr.kind {
            ExprKind::Binary { op: BinaryOp::Eq | BinaryOp::Ne, left, right, .. } if truth(right).is_some() => {
                Some(left.span)
            }
            ExprKind::Conditional { condition, then, otherwise } if differ(truth(then), truth(otherwise)) => {
                Some(condition.span)
            }
            _ => None,
        },
        Node::Stmt(Stmt { kind: StmtKind::If { condition, then, otherwise: Some(otherwise) }, .. }) => {
            differ(returned_truth(then), returned_truth(otherwise)).then_some(condition.span)
        }
        Node::Block(block) => match &block.statements[..] {
            [.., Stmt { kind: StmtKind::If { condition, then, otherwise: None }, .. }, last] => {
                differ(returned_truth(then), returned_truth(last)).then_some(condition.span)
            }
            _ => None,
        },
        _ => None,
    };
    code.nodes().into_iter().filter_map(in_node).collect()
}

fn truth(expr: &Expr) -> Option<bool> {
    if let ExprKind::Literal(Literal::Boolean(value)) = expr.without_parentheses().kind { Some(value) } else { None }
}

fn returned_truth(stmt: &Stmt) -> Option<bool> {
    match &stmt.kind {
        StmtKind::Return(Some(value)) => truth(value),
        StmtKind::Block(block) if block.statements.len() == 1 => returned_truth(&block.statements[0]),
        _ => None,
    }
}
