//! Features from the student's own conditions, rewritten over the inputs.

use std::collections::BTreeMap;

use super::features::{Features, as_operand};
use crate::exercise::{Task, TaskKind};
use crate::inspect::Code;
use crate::ir::Span;
use crate::java::syntax::ast::{BinaryOp, Expr, ExprKind, Literal, UnaryOp};
use crate::java::syntax::walk::Node;
use crate::mutate::is_comparison;

/// How deep an expression may be, with the variables in it replaced by their first values.
const DEEPEST: usize = 8;

const CLASSES: [&str; 5] = ["Math", "Integer", "Long", "Character", "Double"];
/// Methods of strings and lists that change nothing.
const QUERIES: [&str; 19] = [
    "length",
    "size",
    "isEmpty",
    "isBlank",
    "charAt",
    "get",
    "contains",
    "startsWith",
    "endsWith",
    "equals",
    "equalsIgnoreCase",
    "indexOf",
    "lastIndexOf",
    "trim",
    "strip",
    "toLowerCase",
    "toUpperCase",
    "compareTo",
    "substring",
];

pub fn add(features: &mut Features, task: &Task, code: &Code) {
    let rewriter = Rewriter::new(task, code);
    for expr in code.expressions() {
        constant(expr).into_iter().for_each(|constant| features.add_constant(constant));
        match &expr.kind {
            ExprKind::Binary { op, left, right, .. } if is_comparison(*op) => {
                match [left, right].map(|side| rewriter.feature(side)) {
                    [Some(left), Some(right)] => features.add_comparison(left, right),
                    sides => sides.into_iter().flatten().for_each(|side| features.add(side)),
                }
            }
            ExprKind::Binary { op: BinaryOp::Rem | BinaryOp::Div, .. } | ExprKind::Call(_) => {
                rewriter.feature(expr).into_iter().for_each(|text| features.add(text));
            }
            _ => {}
        }
    }
}

fn constant(expr: &Expr) -> Option<i64> {
    match &expr.kind {
        ExprKind::Literal(Literal::Int(value)) => Some((*value).into()),
        ExprKind::Literal(Literal::Long(value)) => Some(*value),
        ExprKind::Literal(Literal::Char(unit)) => Some((*unit).into()),
        ExprKind::Unary { op: UnaryOp::Neg, operand } => constant(operand).map(i64::wrapping_neg),
        _ => None,
    }
}

struct Rewriter<'a> {
    code: &'a Code<'a>,
    /// The exercise's name for each of the student's.
    inputs: BTreeMap<&'a str, &'a str>,
    first_values: BTreeMap<&'a str, &'a Expr>,
}

impl<'a> Rewriter<'a> {
    fn new(task: &'a Task, code: &'a Code<'a>) -> Rewriter<'a> {
        let names = || task.inputs.iter().map(|input| input.name.as_str());
        let inputs = match task.kind {
            TaskKind::Method => {
                code.solution.entry.parameters.iter().map(|own| own.name.as_str()).zip(names()).collect()
            }
            _ => names().zip(names()).collect(),
        };
        let declared = code.nodes().into_iter().filter_map(|node| match node {
            Node::Variable(variable) => Some((&*variable.name.name, variable.value.as_ref()?)),
            _ => None,
        });
        Rewriter { code, inputs, first_values: declared.collect() }
    }

    /// `expr` over the inputs, if it reads one of them and nothing else that varies.
    fn feature(&self, expr: &Expr) -> Option<String> {
        let (expr, mut reads_input) = (self.resolved(expr.without_parentheses()), false);
        let text = self.rewrite(expr, 0, &mut reads_input)?;
        reads_input.then(|| as_operand(expr, text))
    }

    fn resolved<'e>(&'e self, expr: &'e Expr) -> &'e Expr {
        match &expr.kind {
            ExprKind::Name(name) if !self.inputs.contains_key(&*name.name) => {
                self.first_values.get(&*name.name).copied().unwrap_or(expr)
            }
            _ => expr,
        }
    }

    fn rewrite(&self, expr: &Expr, depth: usize, reads_input: &mut bool) -> Option<String> {
        let is_class = |target: &Expr| CLASSES.contains(&self.code.text(target.span));
        let is_pure = match &expr.kind {
            _ if depth > DEEPEST => false,
            ExprKind::Name(name) => return self.variable(&name.name, depth, reads_input),
            ExprKind::Call(call) => call.target.as_ref().is_some_and(|target| {
                is_class(target) && &*call.name.name != "random" || QUERIES.contains(&&*call.name.name)
            }),
            ExprKind::Literal(_) | ExprKind::Field { .. } | ExprKind::Parenthesised(_) | ExprKind::Index { .. } => true,
            ExprKind::Unary { .. } | ExprKind::Binary { .. } | ExprKind::Cast { .. } | ExprKind::Conditional { .. } => {
                true
            }
            _ => false,
        };
        let (mut text, mut done) = (is_pure.then(String::new)?, expr.span.start);
        for child in Node::Expr(expr).children() {
            let Node::Expr(child) = child else { return None };
            text += self.code.text(Span { start: done, end: child.span.start, ..expr.span });
            text += &self.rewrite(child, depth + 1, reads_input)?;
            done = child.span.end;
        }
        Some(text + self.code.text(Span { start: done, ..expr.span })).filter(|text| text.len() < 200)
    }

    fn variable(&self, name: &str, depth: usize, reads_input: &mut bool) -> Option<String> {
        if let Some(input) = self.inputs.get(name) {
            *reads_input = true;
            return Some((*input).to_owned());
        }
        let Some(value) = self.first_values.get(name) else { return CLASSES.contains(&name).then(|| name.to_owned()) };
        let text = self.rewrite(value, depth + 1, reads_input)?;
        let is_compound = matches!(
            value.kind,
            ExprKind::Binary { .. } | ExprKind::Conditional { .. } | ExprKind::Cast { .. } | ExprKind::Unary { .. }
        );
        Some(if is_compound { format!("({text})") } else { text })
    }
}
