//! What a lenient compilation puts in the place of an error.

use super::{Checked, Checker};
use crate::ir::Span;
use crate::java::typed::{Constant, Expr, ExprKind, Local, Stmt, StmtKind};
use crate::java::types::Type;

impl Checker<'_> {
    pub fn lenient(mut self, is_lenient: bool) -> Self {
        self.is_lenient = is_lenient;
        self
    }
}

/// A block's statements, or `throw null;` if they do not compile.
pub(super) fn forgiven(statements: Checked<Vec<Stmt>>, span: Span) -> Vec<Stmt> {
    statements
        .unwrap_or_else(|_| vec![Stmt { kind: StmtKind::Throw(Expr::new(ExprKind::Null, Type::Null, span)), span }])
}

pub(super) fn zero(local: &Local) -> Expr {
    let kind = if local.ty.primitive().is_some() { ExprKind::Constant(Constant::Primitive(0)) } else { ExprKind::Null };
    Expr::new(kind, local.ty.clone(), local.span)
}
