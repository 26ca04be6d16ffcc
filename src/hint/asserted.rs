//! The two values that a harness's failed `assert` compared, from a copy of the harness that keeps them.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::grade::{Arguments, Grader, Replay};
use crate::inspect::{Code, mentions};
use crate::ir::Span;
use crate::java::syntax::ast::{Expr, ExprKind, Literal, StmtKind};
use crate::java::syntax::parse;
use crate::java::syntax::walk::{self, Node};
use crate::mutate::is_comparison;

const KEEPER: &str = include_str!("../../templates/Compared.java");
/// Between the parts of the message that the copy fails with.
const BREAK: char = '\u{1}';

pub struct Asserted {
    /// "fails a check", with the teacher's message.
    pub failure: String,
    pub values: Values,
}

pub enum Values {
    /// They should be equal, and only one is the solution's.
    Answer { expected: String, actual: String },
    /// Java that is false, such as `3 <= 2`.
    Comparison(String),
}

/// For each input, what the failed assert compared, if it compared two things.
pub fn values(grader: &Grader, code: &Code, inputs: &[Arguments]) -> Option<Vec<Option<Asserted>>> {
    let task = Arc::new(grader.task().with_harness(keeping_values)?);
    let solution = task.solution(code.files()).ok()?;
    Some(grader.for_variant(task).replay(&solution, inputs).iter().map(asserted).collect())
}

fn asserted(replay: &Replay) -> Option<Asserted> {
    let description = replay.describe().1;
    let [failure, form, left, right, _] = description.split(BREAK).collect::<Vec<_>>()[..] else { return None };
    let values = match form {
        "left" => Values::Answer { expected: right.into(), actual: left.into() },
        "right" => Values::Answer { expected: left.into(), actual: right.into() },
        operator => Values::Comparison(format!("{left} {operator} {right}")),
    };
    Some(Asserted { failure: failure.trim_end_matches([':', ' ']).into(), values })
}

/// The two sides of a comparison, and its operator.
fn sides(condition: &Expr) -> Option<([&Expr; 2], &'static str)> {
    match &condition.without_parentheses().kind {
        ExprKind::Binary { op, left, right, .. } if is_comparison(*op) => Some(([left, right], op.symbol())),
        ExprKind::Call(call) if matches!(&*call.name.name, "equals" | "deepEquals") => match &call.arguments[..] {
            [other] => Some(([call.target.as_ref()?, other], "==")),
            [left, right] => Some(([left, right], "==")),
            _ => None,
        },
        _ => None,
    }
}

fn keeping_values(source: &str) -> Option<String> {
    let text = |span: Span| source.get(span.start as usize..span.end as usize).unwrap_or_default();
    let (tree, mut insertions) = (parse(source, 0).ok()?, Vec::new());
    // The names of whatever comes from the solution.
    let mut own = BTreeSet::from(["Submission"]);
    walk::unit(&tree, &mut |node| {
        let is_own = |span: Span| own.iter().any(|name| mentions(text(span), name));
        match node {
            Node::Variable(variable) if is_own(variable.span) || is_own(variable.ty.span) => {
                own.insert(text(variable.name.span));
            }
            Node::Stmt(statement) => {
                let StmtKind::Assert { condition, message } = &statement.kind else { return };
                // A message that is worked out tells what the teacher wants told.
                let is_fixed =
                    message.as_ref().is_none_or(|it| matches!(it.kind, ExprKind::Literal(Literal::String(_))));
                let Some(([left, right], operator)) = sides(condition).filter(|_| is_fixed) else { return };
                let form = match (operator, is_own(left.span), is_own(right.span)) {
                    ("==", true, false) => "left",
                    ("==", false, true) => "right",
                    _ => operator,
                };
                for (side, keep) in [(left, "$Compared.left("), (right, "$Compared.right(")] {
                    insertions.extend([(side.span.start, keep.to_owned()), (side.span.end, ")".to_owned())]);
                }
                let (end, joint) = message.as_ref().map_or((condition.span.end, ':'), |it| (it.span.end, '+'));
                insertions.push((end, format!(" {joint} $Compared.report(\"{form}\")")));
            }
            _ => {}
        }
    });
    insertions.sort_by_key(|(at, _)| *at);
    let mut copy = source.to_owned();
    for (at, insertion) in insertions.iter().rev() {
        copy.is_char_boundary(*at as usize).then(|| copy.insert_str(*at as usize, insertion))?;
    }
    (!insertions.is_empty()).then(|| format!("{copy}\n{KEEPER}"))
}
