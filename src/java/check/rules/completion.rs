//! What can be told of how statements end from their syntax alone. Overloads and the scope of patterns depend on it.

use crate::java::syntax::ast::{Expr, ExprKind, LambdaBody, Literal, Stmt, StmtKind, Switch};

/// The kinds of method that a lambda's body could implement.
pub struct Shape {
    pub may_return_nothing: bool,
    pub may_return_value: bool,
}

impl Shape {
    pub fn of(body: &LambdaBody) -> Shape {
        let statements = match body {
            LambdaBody::Expr(expr) => return Shape { may_return_nothing: expr.is_statement(), may_return_value: true },
            LambdaBody::Block(block) => &block.statements,
        };
        let returns = |has_value| {
            let is_it = |it: &Stmt| matches!(&it.kind, StmtKind::Return(value) if value.is_some() == has_value);
            statements.iter().any(|statement| contains(statement, &is_it, &|_| true))
        };
        let (gives_value, gives_nothing) = (returns(true), returns(false));
        Shape {
            may_return_nothing: !gives_value,
            may_return_value: !gives_nothing && (gives_value || !all_complete(statements)),
        }
    }
}

fn children(statement: &Stmt) -> Vec<&Stmt> {
    match &statement.kind {
        StmtKind::Block(block) | StmtKind::Synchronized { body: block, .. } => block.statements.iter().collect(),
        StmtKind::If { then, otherwise, .. } => std::iter::once(&**then).chain(otherwise.as_deref()).collect(),
        StmtKind::While { body, .. }
        | StmtKind::DoWhile { body, .. }
        | StmtKind::For { body, .. }
        | StmtKind::ForEach { body, .. }
        | StmtKind::Labelled { body, .. } => vec![body],
        StmtKind::Switch(switch) => switch.cases.iter().flat_map(|case| &case.body).collect(),
        StmtKind::Try(it) => {
            let blocks = std::iter::once(&it.body).chain(it.catches.iter().map(|catch| &catch.body)).chain(&it.finally);
            blocks.flat_map(|block| &block.statements).collect()
        }
        _ => Vec::new(),
    }
}

fn contains(statement: &Stmt, test: &dyn Fn(&Stmt) -> bool, enters: &dyn Fn(&Stmt) -> bool) -> bool {
    test(statement) || (enters(statement) && children(statement).into_iter().any(|it| contains(it, test, enters)))
}

pub fn is_loop(statement: &Stmt) -> bool {
    matches!(
        statement.kind,
        StmtKind::While { .. } | StmtKind::DoWhile { .. } | StmtKind::For { .. } | StmtKind::ForEach { .. }
    )
}

/// Whether a loop or a switch has a `break` of its own.
fn is_broken(statement: &Stmt) -> bool {
    let enters = |it: &Stmt| !is_loop(it) && !matches!(it.kind, StmtKind::Switch(_));
    children(statement).into_iter().any(|it| contains(it, &|it| matches!(it.kind, StmtKind::Break(None)), &enters))
}

fn is_always_true(condition: &Expr) -> bool {
    matches!(condition.without_parentheses().kind, ExprKind::Literal(Literal::Boolean(true)))
}

pub fn all_complete(statements: &[Stmt]) -> bool {
    statements.iter().all(completes)
}

/// Whether a statement can complete normally (JLS 14.22), taking only the literal `true` to be constant.
pub fn completes(statement: &Stmt) -> bool {
    match &statement.kind {
        StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Yield(_) | StmtKind::Return(_) | StmtKind::Throw(_) => {
            false
        }
        StmtKind::Block(block) | StmtKind::Synchronized { body: block, .. } => all_complete(&block.statements),
        StmtKind::If { then, otherwise, .. } => completes(then) || otherwise.as_deref().is_none_or(completes),
        StmtKind::While { condition, .. } => !is_always_true(condition) || is_broken(statement),
        StmtKind::For { condition, .. } => {
            condition.as_ref().is_some_and(|it| !is_always_true(it)) || is_broken(statement)
        }
        StmtKind::DoWhile { body, condition } => {
            let repeats = completes(body) || contains(body, &|it| matches!(it.kind, StmtKind::Continue(_)), &|_| true);
            (repeats && !is_always_true(condition)) || is_broken(statement)
        }
        StmtKind::Labelled { label, body } => {
            completes(body)
                || contains(body, &|it| matches!(&it.kind, StmtKind::Break(Some(it)) if it.name == label.name), &|_| {
                    true
                })
        }
        StmtKind::Switch(switch) => switch_completes(switch) || is_broken(statement),
        StmtKind::Try(it) => {
            let gets_through =
                all_complete(&it.body.statements) || it.catches.iter().any(|it| all_complete(&it.body.statements));
            gets_through && it.finally.as_ref().is_none_or(|block| all_complete(&block.statements))
        }
        _ => true,
    }
}

fn switch_completes(switch: &Switch) -> bool {
    let last = if switch.has_arrows { 0 } else { switch.cases.len().saturating_sub(1) };
    !(switch.has_patterns_or_null() || switch.cases.iter().any(|case| case.is_default))
        || switch.cases[last..].iter().any(|case| all_complete(&case.body))
}
