//! Single edits of a solution's source. Whether an edit still compiles is left to the compiler.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::inspect::{Code, primitive_literal, quote};
use crate::ir::{Primitive, Span};
use crate::java::SourceFile;
use crate::java::syntax::ast::{BinaryOp, Expr, ExprKind, Literal, Stmt, StmtKind, UnaryOp};
use crate::java::syntax::walk::Node;

#[derive(Clone, Debug)]
pub struct Edit {
    pub operator: Operator,
    /// The text that is replaced.
    pub span: Span,
    pub to: String,
    /// The expression or statement round it.
    pub within: Span,
}

/// A kind of edit. Those that students most often need come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operator {
    Boundary,
    Comparison,
    Logical,
    Constant,
    Arithmetic,
    Increment,
    Bitwise,
    Call,
    Negation,
    Condition,
    Deletion,
}

impl Operator {
    pub fn description(self) -> &'static str {
        match self {
            Operator::Boundary => "move a boundary, as < to <=",
            Operator::Comparison => "change a comparison",
            Operator::Logical => "swap && and ||",
            Operator::Constant => "change a constant",
            Operator::Arithmetic => "change + - * / %",
            Operator::Increment => "swap ++ and --",
            Operator::Bitwise => "change a bit operator",
            Operator::Call => "call a related method",
            Operator::Negation => "add or drop ! or -",
            Operator::Condition => "force a condition",
            Operator::Deletion => "delete a statement",
        }
    }
}

pub const RELATED_METHODS: [&[&str]; 7] = [
    &["min", "max"],
    &["floor", "ceil", "round"],
    &["indexOf", "lastIndexOf"],
    &["startsWith", "endsWith"],
    &["toLowerCase", "toUpperCase"],
    &["equals", "equalsIgnoreCase"],
    &["print", "println"],
];

impl Edit {
    pub fn apply(&self, code: &Code) -> Vec<SourceFile> {
        // Spaces keep `a+-b` from becoming `a--b`.
        code.with_replaced(&[(self.span, &format!(" {} ", self.to))])
    }

    /// The code round the edit, once it is made.
    pub fn after(&self, code: &Code) -> String {
        let (before, after) =
            (Span { end: self.span.start, ..self.within }, Span { start: self.span.end, ..self.within });
        quote(&format!("{}{}{}", code.text(before), self.to, code.text(after)))
    }
}

pub struct Edits<'a> {
    pub code: &'a Code<'a>,
    list: Vec<Edit>,
}

impl<'a> Edits<'a> {
    /// The usual mutation operators, wherever they apply.
    pub fn usual(code: &'a Code<'a>) -> Edits<'a> {
        let mut edits = Edits { code, list: Vec::new() };
        for node in code.nodes() {
            match node {
                Node::Expr(expr) => edits.expression(expr),
                Node::Stmt(stmt) => edits.statement(stmt),
                _ => {}
            }
        }
        edits
    }

    /// In the order of the source, and each once.
    pub fn into_list(mut self) -> Vec<Edit> {
        self.list.sort_by(|a, b| (a.span, &a.to, a.operator).cmp(&(b.span, &b.to, b.operator)));
        self.list.dedup_by(|a, b| a.span == b.span && a.to == b.to);
        let surroundings = surroundings(self.code);
        for edit in &mut self.list {
            edit.within = surroundings.get(&edit.within).copied().unwrap_or(edit.within);
        }
        self.list
    }

    /// Adds an edit for each replacement that changes the text.
    pub fn add<T: ToString>(
        &mut self,
        operator: Operator,
        span: Span,
        within: Span,
        texts: impl IntoIterator<Item = T>,
    ) {
        let texts = texts.into_iter().map(|text| text.to_string()).filter(|text| text != self.code.text(span));
        self.list.extend(texts.map(|to| Edit { operator, span, to, within }));
    }

    pub fn replace<T: ToString>(&mut self, operator: Operator, span: Span, texts: impl IntoIterator<Item = T>) {
        self.add(operator, span, span, texts);
    }

    fn statement(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::If { condition, .. } => self.condition(condition),
            StmtKind::Expr(_) | StmtKind::Break(_) | StmtKind::Continue(_)
                if self.code.text(stmt.span).ends_with(';') =>
            {
                self.replace(Operator::Deletion, stmt.span, [";"]);
            }
            _ => {}
        }
    }

    fn condition(&mut self, condition: &Expr) {
        self.replace(Operator::Condition, condition.span, ["true", "false"]);
        let is_negated_otherwise = match condition.without_parentheses().kind {
            ExprKind::Binary { op, .. } => is_comparison(op),
            ExprKind::Unary { .. } | ExprKind::Literal(_) => true,
            _ => false,
        };
        if !is_negated_otherwise {
            self.replace(Operator::Negation, condition.span, [format!("!({})", self.code.text(condition.span))]);
        }
    }

    fn expression(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Literal(literal) => self.replace(Operator::Constant, expr.span, near(literal)),
            ExprKind::Binary { op, op_span, .. } if is_comparison(*op) => self.comparison(expr, *op, *op_span),
            ExprKind::Binary { op, op_span, .. } if !is_text(expr) => {
                let (operator, others) = family(*op);
                self.add(operator, *op_span, expr.span, others);
            }
            ExprKind::Assign { op: Some(op), op_span, .. } => {
                let (operator, others) = family(*op);
                self.add(operator, *op_span, expr.span, others.iter().chain(&[""]).map(|other| format!("{other}=")));
            }
            ExprKind::Step { is_increment, is_prefix, target } => {
                let (target, step) = (self.code.text(target.span), if *is_increment { "--" } else { "++" });
                let text = if *is_prefix { format!("{step}{target}") } else { format!("{target}{step}") };
                self.replace(Operator::Increment, expr.span, [text]);
            }
            ExprKind::Unary { op, operand } if *op != UnaryOp::Plus => {
                self.replace(Operator::Negation, expr.span, [self.code.text(operand.span)]);
            }
            ExprKind::Conditional { condition, .. } => self.condition(condition),
            ExprKind::Call(call) => {
                let related = RELATED_METHODS.iter().filter(|names| names.contains(&&*call.name.name));
                self.add(Operator::Call, call.name.span, expr.span, related.flat_map(|names| *names));
            }
            _ => {}
        }
    }

    fn comparison(&mut self, expr: &Expr, op: BinaryOp, op_span: Span) {
        use BinaryOp::*;
        for other in [Lt, Le, Gt, Ge, Eq, Ne] {
            let moves_boundary = matches!((op, other), (Lt, Le) | (Le, Lt) | (Gt, Ge) | (Ge, Gt));
            let operator = if moves_boundary { Operator::Boundary } else { Operator::Comparison };
            self.add(operator, op_span, expr.span, [other.symbol()]);
        }
        self.replace(Operator::Condition, expr.span, ["true", "false"]);
    }
}

/// For each name and constant, which says little alone, the code that it is part of.
fn surroundings(code: &Code) -> FxHashMap<Span, Span> {
    let mut surroundings = FxHashMap::default();
    for node in code.nodes() {
        let whole = match node {
            Node::Expr(expr) => expr.span,
            Node::Variable(variable) => variable.span,
            Node::Stmt(stmt) if matches!(stmt.kind, StmtKind::Return(_) | StmtKind::Yield(_)) => stmt.span,
            _ => continue,
        };
        for child in node.children() {
            if let Node::Expr(Expr { kind: ExprKind::Literal(_) | ExprKind::Name(_), span }) = child {
                surroundings.insert(*span, whole);
            }
        }
    }
    surroundings
}

pub fn is_comparison(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Lt | BinaryOp::Le | BinaryOp::Gt | BinaryOp::Ge | BinaryOp::Eq | BinaryOp::Ne)
}

/// Whether this is plainly a string, so that its `+` is no sum.
fn is_text(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Binary { op: BinaryOp::Add, left, right, .. } => is_text(right) || is_text(left),
        kind => matches!(kind, ExprKind::Literal(Literal::String(_))),
    }
}

fn family(op: BinaryOp) -> (Operator, &'static [&'static str]) {
    match op {
        BinaryOp::And | BinaryOp::Or => (Operator::Logical, &["&&", "||"]),
        BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor => (Operator::Bitwise, &["&", "|", "^"]),
        BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr => (Operator::Bitwise, &["<<", ">>", ">>>"]),
        _ => (Operator::Arithmetic, &["+", "-", "*", "/", "%"]),
    }
}

fn near(literal: &Literal) -> Vec<String> {
    let whole = |value: i64, suffix: &str| {
        let others = [value.saturating_sub(1), value.saturating_add(1), 0].into_iter().filter(|&other| other != value);
        others.map(|other| format!("{other}{suffix}")).collect()
    };
    let floating = |value: f64, suffix: &str| {
        [value + 1.0, 0.0]
            .into_iter()
            .filter(|&other| other != value)
            .map(|other| format!("{other:?}{suffix}"))
            .collect()
    };
    let character = |unit: u16| primitive_literal(Primitive::Char, unit.into());
    match literal {
        Literal::Boolean(value) => vec![(!value).to_string()],
        Literal::Char(unit) => vec![character(unit.wrapping_sub(1)), character(unit.wrapping_add(1))],
        Literal::Int(value) => whole((*value).into(), ""),
        Literal::Long(value) => whole(*value, "L"),
        Literal::Float(value) => floating((*value).into(), "f"),
        Literal::Double(value) => floating(*value, ""),
        Literal::String(text) => vec![if text.is_empty() { "\" \"" } else { "\"\"" }.to_owned()],
        Literal::Null => Vec::new(),
    }
}
