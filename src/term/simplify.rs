//! Building terms.

use std::sync::Arc;

use super::arena::look_up;
use super::{Node, Term, Terms};
use crate::ir::{Binary, Sort, Unary, Word};

impl Terms {
    pub fn unary(&mut self, op: Unary, a: Term) -> Term {
        let sort = self.sort(a);
        match self.node(a) {
            Node::Const(word) => self.constant(op.result(sort), op.apply(sort, word)),
            Node::Unary(Unary::Not, inner) if op == Unary::Not => inner,
            _ => self.make(op.result(sort), Node::Unary(op, a)),
        }
    }

    pub fn binary(&mut self, op: Binary, a: Term, b: Term) -> Term {
        let sort = self.sort(a);
        match (op, self.as_constant(a), self.as_constant(b)) {
            (_, Some(x), Some(y)) => self.constant(op.result(sort), op.apply(sort, x, y)),
            (Binary::And | Binary::Or, Some(x), _) if sort == Sort::Bool => {
                if (x != 0) == (op == Binary::And) {
                    b
                } else {
                    a
                }
            }
            (Binary::And | Binary::Or, _, Some(_)) if sort == Sort::Bool => self.binary(op, b, a),
            _ => self.make(op.result(sort), Node::Binary(op, a, b)),
        }
    }

    pub fn ite(&mut self, condition: Term, a: Term, b: Term) -> Term {
        match condition {
            Term::FALSE => b,
            _ if condition == Term::TRUE || a == b => a,
            _ => self.make(self.sort(a), Node::Ite(condition, a, b)),
        }
    }

    pub fn and(&mut self, a: Term, b: Term) -> Term {
        self.binary(Binary::And, a, b)
    }

    pub fn or(&mut self, a: Term, b: Term) -> Term {
        self.binary(Binary::Or, a, b)
    }

    pub fn not(&mut self, a: Term) -> Term {
        self.unary(Unary::Not, a)
    }

    /// `values[index]`, or 0 where the `Int` index is out of range.
    pub fn table(&mut self, sort: Sort, values: Arc<[Word]>, index: Term) -> Term {
        if let Some(at) = self.as_constant(index) {
            return self.constant(sort, look_up(&values, at));
        }
        let table = self.table_id(&values);
        self.make(sort, Node::Table(table, index))
    }
}
