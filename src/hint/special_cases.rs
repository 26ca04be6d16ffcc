//! Counts the places where a solution tests for one particular input, as in `if (x == 6) return 12;`.

use std::collections::BTreeSet;

use crate::exercise::{Task, TaskKind};
use crate::inspect::Code;
use crate::java::syntax::ast::{BinaryOp, Expr, ExprKind, StmtKind, Switch, UnaryOp};
use crate::java::syntax::walk::Node;
use crate::mutate::is_comparison;

pub fn count(code: &Code, task: &Task) -> usize {
    let parameters = code.solution.entry.parameters.iter().map(|parameter| parameter.name.as_str());
    let parameters = matches!(task.kind, TaskKind::Method).then(|| parameters.collect());
    let finder = Finder { code, inputs: task.inputs.len(), parameters, edges: edges(&Code::of(&task.reference)) };
    let in_node = |node: Node| match node {
        Node::Stmt(stmt) => match &stmt.kind {
            StmtKind::If { condition, .. } => finder.in_condition(condition),
            StmtKind::Switch(switch) => finder.in_switch(switch),
            _ => 0,
        },
        Node::Expr(expr) => match &expr.kind {
            ExprKind::Conditional { condition, .. } => finder.in_condition(condition),
            ExprKind::Switch(switch) => finder.in_switch(switch),
            _ => 0,
        },
        _ => 0,
    };
    code.nodes().into_iter().map(in_node).sum()
}

/// The constants that the reference compares with: to test for one of them is a true special case.
fn edges<'a>(reference: &Code<'a>) -> BTreeSet<&'a str> {
    let sides = reference.expressions().flat_map(|expr| match &expr.kind {
        ExprKind::Binary { op, left, right, .. } if is_comparison(*op) => vec![&**left, right],
        ExprKind::Call(call) if call.name.name.starts_with("equals") => {
            call.target.iter().chain(&call.arguments).collect()
        }
        _ => Vec::new(),
    });
    sides.filter(|side| is_constant(side)).map(|side| reference.text(side.span)).chain(["\"\"", "null"]).collect()
}

struct Finder<'a> {
    code: &'a Code<'a>,
    inputs: usize,
    /// `None` where any variable may hold an input.
    parameters: Option<Vec<&'a str>>,
    edges: BTreeSet<&'a str>,
}

impl Finder<'_> {
    fn in_switch(&self, switch: &Switch) -> usize {
        let labels = switch.cases.iter().flat_map(|case| &case.labels);
        let is_special = |label: &&Expr| is_constant(label) && !self.edges.contains(self.code.text(label.span));
        if self.inputs == 1 && self.input_in(&switch.selector).is_some() {
            labels.filter(is_special).count()
        } else {
            0
        }
    }

    fn in_condition(&self, condition: &Expr) -> usize {
        if let ExprKind::Binary { op: BinaryOp::Or, left, right, .. } = &condition.without_parentheses().kind {
            return self.in_condition(left) + self.in_condition(right);
        }
        let mut pins = Vec::new();
        self.collect_pins(condition, &mut pins);
        let pinned: BTreeSet<&str> = pins.iter().map(|(input, _)| *input).collect();
        usize::from(pinned.len() >= self.inputs && pins.iter().any(|(_, constant)| !self.edges.contains(constant)))
    }

    /// The inputs that `condition` holds to a constant, each with that constant.
    fn collect_pins<'e>(&'e self, condition: &'e Expr, pins: &mut Vec<(&'e str, &'e str)>) {
        let sides: Vec<&Expr> = match &condition.without_parentheses().kind {
            ExprKind::Binary { op: BinaryOp::And | BinaryOp::BitAnd, left, right, .. } => {
                self.collect_pins(left, pins);
                return self.collect_pins(right, pins);
            }
            ExprKind::Binary { op: BinaryOp::Eq, left, right, .. } => vec![left, right],
            ExprKind::Call(call) if &*call.name.name == "equals" => call.target.iter().chain(&call.arguments).collect(),
            // A boolean input is pinned by being tested at all.
            ExprKind::Unary { op: UnaryOp::Not, operand } => {
                return pins.extend(self.input_in(operand).map(|input| (input, "null")));
            }
            _ => return pins.extend(self.input_in(condition).map(|input| (input, "null"))),
        };
        let constant = sides.iter().find(|side| is_constant(side)).map(|side| self.code.text(side.span));
        pins.extend(sides.iter().rev().find_map(|side| self.input_in(side)).zip(constant));
    }

    /// The input that `expr` is, or is an item of.
    fn input_in<'e>(&self, expr: &'e Expr) -> Option<&'e str> {
        match &expr.without_parentheses().kind {
            ExprKind::Name(name) => {
                Some(&*name.name).filter(|name| self.parameters.as_ref().is_none_or(|known| known.contains(name)))
            }
            ExprKind::Index { array, index } if is_constant(index) => self.input_in(array),
            ExprKind::Call(call)
                if ["charAt", "get"].contains(&&*call.name.name) && call.arguments.iter().all(is_constant) =>
            {
                self.input_in(call.target.as_ref()?)
            }
            _ => None,
        }
    }
}

fn is_constant(expr: &Expr) -> bool {
    match &expr.without_parentheses().kind {
        ExprKind::Literal(_) => true,
        ExprKind::Unary { op: UnaryOp::Neg, operand } => is_constant(operand),
        ExprKind::ArrayLiteral { items, .. } => items.iter().all(is_constant),
        ExprKind::Call(call) => ["of", "asList"].contains(&&*call.name.name) && call.arguments.iter().all(is_constant),
        _ => false,
    }
}
