//! The single edits that may mend a student's slip: the usual mutations, and more that only a repair needs. None comes
//! from the reference's source.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::Evidence;
use crate::exercise::Value;
use crate::grade::Ending;
use crate::inspect::{Code, primitive_literal};
use crate::ir::{Primitive, Span};
use crate::java::syntax::ast::{BinaryOp, Expr, ExprKind, Literal, StmtKind, Switch, TypeKind, Variable};
use crate::java::syntax::walk::Node;
use crate::mutate::{Edit, Edits, Operator, is_comparison};

/// How many other variables are tried in the place of one.
const MOST_VARIABLES: usize = 12;

pub fn candidates(evidence: &Evidence) -> Vec<Edit> {
    let code = evidence.code;
    let mut repairs =
        Repairs { edits: Edits::usual(code), types: declared_types(code), constants: suggested_constants(evidence) };
    for node in code.nodes() {
        match node {
            Node::Expr(expr) => repairs.expression(expr),
            Node::Variable(variable) => repairs.variable(variable),
            Node::Stmt(stmt) => match &stmt.kind {
                StmtKind::Return(Some(value)) => repairs.result(value),
                StmtKind::Switch(switch) => repairs.missing_breaks(switch),
                _ => {}
            },
            _ => {}
        }
    }
    repairs.edits.into_list()
}

/// Each variable's type as it is written, by the variable's name.
fn declared_types<'a>(code: &Code<'a>) -> BTreeMap<&'a str, &'a str> {
    let declared = |node: Node| match node {
        Node::Variable(variable) => vec![(variable.name.span, variable.ty.span)],
        Node::Method(method) => {
            method.parameters.iter().map(|parameter| (parameter.name.span, parameter.ty.span)).collect()
        }
        Node::Stmt(stmt) => match &stmt.kind {
            StmtKind::ForEach { variable, .. } => vec![(variable.name.span, variable.ty.span)],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    };
    code.nodes().into_iter().flat_map(declared).map(|(name, ty)| (code.text(name), code.text(ty))).collect()
}

/// A wrong constant is often at the edge of the failing inputs, or is the answer that they should give.
fn suggested_constants(evidence: &Evidence) -> BTreeSet<i64> {
    let number = |value: &Value| match value {
        Value::Primitive(ty, word) if ty.sort().is_integer() => Some(*word),
        _ => None,
    };
    let mut constants = BTreeSet::from([-1, 1]);
    for position in 0..evidence.grader.task().inputs.len().min(3) {
        let values: BTreeSet<i64> = evidence.failing.iter().filter_map(|run| number(&run.input[position])).collect();
        constants.extend(values.first().into_iter().flat_map(|&least| [least.saturating_sub(1), least]));
        constants.extend(values.last().into_iter().flat_map(|&most| [most, most.saturating_add(1)]));
    }
    if let Some(Ending::Returned(Some(value))) = evidence.grade.witness.as_ref().map(|witness| &witness.expected.ending)
    {
        constants.extend(number(value));
    }
    constants
}

struct Repairs<'a> {
    edits: Edits<'a>,
    types: BTreeMap<&'a str, &'a str>,
    constants: BTreeSet<i64>,
}

impl<'a> Repairs<'a> {
    fn text(&self, span: Span) -> &'a str {
        self.edits.code.text(span)
    }

    fn expression(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Name(name) => self.other_variables(&name.name, expr.span),
            ExprKind::Literal(Literal::Int(_)) => {
                let fitting = self.constants.iter().filter(|&&constant| i32::try_from(constant).is_ok());
                self.edits.replace(
                    Operator::Constant,
                    expr.span,
                    fitting.map(|&constant| primitive_literal(Primitive::Int, constant)),
                );
            }
            ExprKind::Index { index, .. } => self.offset(index, expr.span),
            ExprKind::Call(call) if ["charAt", "substring", "get"].contains(&&*call.name.name) => {
                call.arguments.iter().for_each(|argument| self.offset(argument, expr.span));
            }
            ExprKind::Call(call) if &*call.name.name == "nextLine" => self.skip_line_end(expr),
            ExprKind::NewArray { lengths, .. } => lengths.iter().for_each(|length| self.offset(length, expr.span)),
            ExprKind::Assign { op: None, op_span, value, .. } => {
                self.edits.add(Operator::Arithmetic, *op_span, expr.span, ["+=", "=="]);
                self.offset(value, expr.span);
            }
            ExprKind::Binary { op, left, right, .. } => self.binary(expr, *op, left, right),
            _ => {}
        }
    }

    fn binary(&mut self, expr: &Expr, op: BinaryOp, left: &Expr, right: &Expr) {
        let (first, second) = (self.text(left.span), self.text(right.span));
        let may_be_object = |side: &Expr| match &side.kind {
            ExprKind::Name(name) => self.types.get(&*name.name).is_some_and(|ty| ty.starts_with(char::is_uppercase)),
            kind => matches!(kind, ExprKind::Call(_) | ExprKind::Literal(Literal::String(_))),
        };
        let cast = |ty: &str| format!("({ty}) ({first})");
        match op {
            BinaryOp::Eq | BinaryOp::Ne if may_be_object(left) && may_be_object(right) => {
                let not = if op == BinaryOp::Ne { "!" } else { "" };
                self.edits.replace(Operator::Call, expr.span, [format!("{not}({first}).equals({second})")]);
            }
            BinaryOp::Div => {
                self.edits.add(Operator::Conversion, left.span, expr.span, [cast("double")]);
                self.edits.replace(Operator::Call, expr.span, [format!("Math.floorDiv({first}, {second})")]);
            }
            BinaryOp::Rem => {
                self.edits.replace(Operator::Call, expr.span, [format!("Math.floorMod({first}, {second})")])
            }
            BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl => {
                self.edits.add(Operator::Conversion, left.span, expr.span, [cast("long")]);
            }
            _ => {}
        }
        if is_comparison(op) {
            self.offset(right, expr.span);
        }
    }

    fn offset(&mut self, expr: &Expr, within: Span) {
        if !matches!(expr.kind, ExprKind::Literal(_)) {
            let text = self.text(expr.span);
            self.edits.add(Operator::Offset, expr.span, within, ["+", "-"].map(|sign| format!("(({text}) {sign} 1)")));
        }
    }

    fn result(&mut self, value: &Expr) {
        let text = self.text(value.span);
        self.offset(value, value.span);
        self.edits.replace(Operator::Negation, value.span, [format!("!({text})"), format!("-({text})")]);
        self.edits.replace(Operator::Call, value.span, [format!("Math.abs({text})")]);
    }

    fn other_variables(&mut self, name: &str, span: Span) {
        let Some(ty) = self.types.get(name) else { return };
        let others = self.types.iter().filter(|(_, other)| *other == ty).map(|(other, _)| other).take(MOST_VARIABLES);
        self.edits.replace(Operator::Variable, span, others);
    }

    fn variable(&mut self, variable: &Variable) {
        let TypeKind::Primitive(ty) = variable.ty.kind else { return };
        let wider: &[&str] = match ty {
            Primitive::Byte | Primitive::Short => &["int"],
            Primitive::Int => &["long", "double"],
            Primitive::Float => &["double"],
            _ => &[],
        };
        let declaration = Span { end: variable.span.end, ..variable.ty.span };
        self.edits.add(Operator::Conversion, variable.ty.span, declaration, wider);
        let Some(value) = variable.value.as_ref().filter(|_| ty != Primitive::Boolean) else { return };
        self.offset(value, declaration);
        if let ExprKind::Literal(_) = value.kind {
            self.edits.add(Operator::Constant, value.span, declaration, ["Integer.MIN_VALUE", "Integer.MAX_VALUE"]);
        }
    }

    fn missing_breaks(&mut self, switch: &Switch) {
        for last in switch.cases.iter().filter_map(|case| case.body.last()).filter(|_| !switch.has_arrows) {
            self.edits.replace(Operator::Deletion, last.span, [format!("{} break;", self.text(last.span))]);
        }
    }

    /// Reads the line twice, and keeps the second.
    fn skip_line_end(&mut self, call: &Expr) {
        let text = self.text(call.span);
        self.edits.replace(Operator::Call, call.span, [format!("{text}.substring(0, 0).concat({text})")]);
    }
}
