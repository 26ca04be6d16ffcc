//! The type of each expression and variable of a program, by its place in the source.

use rustc_hash::FxHashMap;

use super::typed::{Class, Expr, ExprKind};
use super::visit::Node;
use crate::ir::Span;

pub struct Types(FxHashMap<Span, String>);

impl Types {
    pub(super) fn of(classes: &[Class]) -> Types {
        let mut types = FxHashMap::default();
        for class in classes {
            Node::Class(class).walk(&mut |node| {
                let typed = match node {
                    Node::Expr(expr) if !is_implicit_conversion(expr) => Some((expr.span, &expr.ty)),
                    Node::Declaration(variable) => Some((variable.span, &variable.ty)),
                    _ => None,
                };
                // What the checker adds inside an expression has the same span, and comes later.
                if let Some((span, ty)) = typed {
                    types.entry(span).or_insert_with(|| ty.to_string());
                }
                true
            });
        }
        Types(types)
    }

    /// As Java source. A local variable is found by its name's span. The parts of a constant have none.
    pub fn at(&self, span: Span) -> Option<&str> {
        self.0.get(&span).map(String::as_str)
    }
}

fn is_implicit_conversion(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Convert(operand) | ExprKind::Box(operand) | ExprKind::Unbox(operand) => operand.span == expr.span,
        _ => false,
    }
}
