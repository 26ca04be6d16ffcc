//! Finds where a solution breaks `require` or `forbid`. Only code that the method under test can reach counts.

use super::structure::first_declaration;
use crate::exercise::Solution;
use crate::exercise::policy::{Construct, Rule, Rules, Wording};
use crate::inspect::{Code, method_name};
use crate::ir::{Callee, Instr, Span, simple_name};
use crate::java::syntax::ast::{BinaryOp, ExprKind, StmtKind};
use crate::java::syntax::walk::Node;

/// A sentence for each rule that `solution` breaks.
pub fn broken_rules(rules: &Rules, solution: &Solution, wording: &Wording) -> Vec<String> {
    if rules.is_empty() {
        return Vec::new();
    }
    let code = Code::of(solution);
    let missing = rules.required.iter().filter(|rule| first_use(rule, &code).is_none());
    let missing = missing.map(|rule| {
        let key = if matches!(rule, Rule::Structure(_)) { "rule_undeclared" } else { "rule_required" };
        wording.say(key, &[("what", rule)])
    });
    let forbidden = rules.forbidden.iter().filter_map(|rule| {
        Some(wording.say("rule_forbidden", &[("what", rule), ("place", &code.place(first_use(rule, &code)?))]))
    });
    missing.chain(forbidden).collect()
}

fn first_use(rule: &Rule, code: &Code) -> Option<Span> {
    match rule {
        Rule::Construct(Construct::Recursion) => code.calls.recursion(),
        Rule::Construct(Construct::Streams) => first_call(code, |callee| callee.class.starts_with("java.util.stream.")),
        Rule::Construct(Construct::Fields) => first_field(code),
        Rule::Construct(construct) => code.nodes().into_iter().find_map(|node| written_as(*construct, node)),
        Rule::Structure(structure) => first_declaration(structure, code),
        Rule::Operator(wanted) => first_operator(code, *wanted),
        Rule::Call { class, method } => first_call(code, |callee| {
            let is_class =
                |wanted: &str| code.calls.ancestors(&callee.class).iter().any(|name| simple_name(name) == wanted);
            method.as_deref().is_none_or(|wanted| method_name(callee) == wanted)
                && class.as_deref().is_none_or(is_class)
        }),
    }
}

fn written_as(construct: Construct, node: Node) -> Option<Span> {
    use Construct::*;
    let (kinds, span): (&[Construct], Span) = match node {
        Node::Stmt(stmt) => match stmt.kind {
            StmtKind::For { .. } => (&[Loops, For], stmt.span),
            StmtKind::ForEach { .. } => (&[Loops, For, ForEach], stmt.span),
            StmtKind::While { .. } => (&[Loops, While], stmt.span),
            StmtKind::DoWhile { .. } => (&[Loops, Do], stmt.span),
            StmtKind::If { .. } => (&[If], stmt.span),
            StmtKind::Switch(_) => (&[Switch], stmt.span),
            StmtKind::Break(_) => (&[Break], stmt.span),
            StmtKind::Continue(_) => (&[Continue], stmt.span),
            StmtKind::Try(_) => (&[Try], stmt.span),
            StmtKind::Throw(_) => (&[Throw], stmt.span),
            _ => return None,
        },
        Node::Expr(expr) => match expr.kind {
            ExprKind::Switch(_) => (&[Switch], expr.span),
            ExprKind::Conditional { .. } => (&[Conditional], expr.span),
            ExprKind::Lambda(_) | ExprKind::MethodRef { .. } => (&[Lambdas], expr.span),
            ExprKind::NewArray { .. } | ExprKind::ArrayLiteral { .. } => (&[NewArrays], expr.span),
            _ => return None,
        },
        _ => return None,
    };
    kinds.contains(&construct).then_some(span)
}

fn first_operator(code: &Code, wanted: BinaryOp) -> Option<Span> {
    code.expressions().find_map(|expr| match expr.kind {
        ExprKind::Binary { op, op_span, .. } | ExprKind::Assign { op: Some(op), op_span, .. } => {
            (op == wanted).then_some(op_span)
        }
        _ => None,
    })
}

/// Constants are folded away before this, so they are not fields.
fn first_field(code: &Code) -> Option<Span> {
    let is_read = |&(instruction, span): &(&Instr, Span)| match instruction {
        Instr::GetField { field, .. } | Instr::GetStatic { field, .. } => {
            field.class.contains(':') && code.mentions(span, &field.name)
        }
        _ => false,
    };
    code.calls.instructions().filter(is_read).map(|(_, span)| span).min()
}

/// Leaves out the calls that the compiler adds, as for boxing.
fn first_call(code: &Code, test: impl Fn(&Callee) -> bool) -> Option<Span> {
    let is_wanted = |&(instruction, span): &(&Instr, Span)| {
        let Instr::Call { callee, .. } = instruction else { return false };
        let name = if method_name(callee) == "<init>" { simple_name(&callee.class) } else { method_name(callee) };
        code.mentions(span, name) && test(callee)
    };
    code.calls.instructions().filter(is_wanted).map(|(_, span)| span).min()
}
