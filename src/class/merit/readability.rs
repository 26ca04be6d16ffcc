//! How hard code is to read: its nesting, after Campbell's cognitive complexity, and the length of its expressions.

use serde::{Deserialize, Serialize};

use crate::inspect::{Code, encloses};
use crate::java::syntax::ast::{BinaryOp, Expr, ExprKind, StmtKind};
use crate::java::syntax::walk::Node;

/// An expression with no more parts than this is read at a glance. Each two beyond cost a point.
const SHORT: u32 = 10;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Readability {
    /// Less is easier.
    pub difficulty: u32,
    /// How deep its branches and loops lie in each other.
    pub nesting: u32,
    /// In names, constants and operators, with a call counted twice.
    pub longest_expression: u32,
    /// Of all the code, in the same parts and in statements.
    pub length: u32,
}

impl Readability {
    /// Of the methods that a run can reach.
    pub fn of(code: &Code) -> Readability {
        let (mut readability, mut last) = (Readability::default(), None);
        for node in code.nodes() {
            let span = match node {
                Node::Method(method) => method.span,
                Node::Variable(field) => field.span,
                _ => continue,
            };
            if last.is_none_or(|last| !encloses(last, span)) {
                readability.add(node, 0);
                last = Some(span);
            }
        }
        readability
    }

    pub fn plus(self, other: Readability) -> Readability {
        Readability {
            difficulty: self.difficulty + other.difficulty,
            nesting: self.nesting.max(other.nesting),
            longest_expression: self.longest_expression.max(other.longest_expression),
            length: self.length + other.length,
        }
    }

    fn add(&mut self, node: Node, depth: u32) {
        match node {
            Node::Expr(expr) => {
                let parts = self.expression(expr, depth, None);
                self.difficulty += parts.saturating_sub(SHORT) / 2;
                (self.longest_expression, self.length) = (self.longest_expression.max(parts), self.length + parts);
            }
            Node::Stmt(stmt) => {
                self.length += u32::from(!matches!(stmt.kind, StmtKind::Block(_) | StmtKind::Empty));
                self.statement(node, &stmt.kind, depth);
            }
            _ => node.children().into_iter().for_each(|child| self.add(child, depth)),
        }
    }

    fn statement(&mut self, node: Node, kind: &StmtKind, depth: u32) {
        use StmtKind::*;
        let inner = match kind {
            If { .. } | While { .. } | DoWhile { .. } | For { .. } | ForEach { .. } | Switch(_) | Try(_) => {
                self.nest(depth)
            }
            _ => depth,
        };
        for child in node.children() {
            match (kind, child) {
                // A chain of `else if` is flat.
                (If { otherwise: Some(otherwise), .. }, Node::Stmt(next))
                    if next.span == otherwise.span && matches!(next.kind, If { .. }) =>
                {
                    self.add(child, depth);
                    self.difficulty -= depth;
                }
                (_, Node::Expr(_)) => self.add(child, depth),
                _ => self.add(child, inner),
            }
        }
    }

    fn nest(&mut self, depth: u32) -> u32 {
        self.difficulty += 1 + depth;
        self.nesting = self.nesting.max(depth + 1);
        depth + 1
    }

    /// Gives its number of parts. `joiner` is the `&&` or `||` that it is an operand of.
    fn expression(&mut self, expr: &Expr, depth: u32, joiner: Option<BinaryOp>) -> u32 {
        let expr = expr.without_parentheses();
        let (parts, depth, joiner) = match expr.kind {
            ExprKind::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), .. } => {
                self.difficulty += u32::from(joiner != Some(op));
                (1, depth, Some(op))
            }
            ExprKind::Conditional { .. } | ExprKind::Switch(_) | ExprKind::Lambda(_) => (1, self.nest(depth), None),
            ExprKind::Call(_) | ExprKind::New(_) => (2, depth, None),
            // A table is read as one thing.
            ExprKind::ArrayLiteral { .. } => return 1,
            ExprKind::Field { .. } => (0, depth, None),
            _ => (1, depth, None),
        };
        let of_child = |child| match child {
            Node::Expr(operand) => self.expression(operand, depth, joiner),
            _ => {
                self.add(child, depth);
                0
            }
        };
        parts + Node::Expr(expr).children().into_iter().map(of_child).sum::<u32>()
    }
}
