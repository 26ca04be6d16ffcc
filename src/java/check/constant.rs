//! Constant expressions (JLS 15.29).

use std::sync::Arc;

use super::Checker;
use super::context::Place;
use crate::ir::{self, Primitive, Sort, Span, Word};
use crate::java::symbols::{FieldRef, remember};
use crate::java::syntax::ast::{self, Flags, Literal};
use crate::java::typed::{Constant, Expr, ExprKind};
use crate::java::types::{STRING, Type};

/// How many constants may be waiting on the next one's value.
const MAX_CHAIN: usize = 50;

impl Constant {
    /// A literal's value and type. `null` is not a constant.
    pub fn of(literal: &Literal) -> Option<(Constant, Type)> {
        let (word, primitive) = match *literal {
            Literal::Boolean(value) => (value.into(), Primitive::Boolean),
            Literal::Char(value) => (value.into(), Primitive::Char),
            Literal::Int(value) => (value.into(), Primitive::Int),
            Literal::Long(value) => (value, Primitive::Long),
            Literal::Float(value) => (Sort::Float.encode(value.into()), Primitive::Float),
            Literal::Double(value) => (Sort::Double.encode(value), Primitive::Double),
            Literal::String(ref text) => return Some((Constant::Text(text.clone()), Type::string())),
            Literal::Null => return None,
        };
        Some((Constant::Primitive(word), Type::Primitive(primitive)))
    }
}

impl Expr {
    pub(super) fn of_word(word: Word, primitive: Primitive, span: Span) -> Expr {
        Expr::new(ExprKind::Constant(Constant::Primitive(word)), Type::Primitive(primitive), span)
    }

    pub(super) fn of_text(text: Arc<[u16]>, span: Span) -> Expr {
        Expr::new(ExprKind::Constant(Constant::Text(text)), Type::string(), span)
    }

    pub(super) fn as_constant(&self) -> Option<&Constant> {
        if let ExprKind::Constant(constant) = &self.kind { Some(constant) } else { None }
    }

    pub(super) fn as_word(&self) -> Option<Word> {
        if let Some(Constant::Primitive(word)) = self.as_constant() { Some(*word) } else { None }
    }

    /// What a constant adds to a string.
    pub(super) fn as_text(&self) -> Option<Arc<[u16]>> {
        let word = match self.as_constant()? {
            Constant::Text(text) => return Some(text.clone()),
            Constant::Primitive(word) => *word,
        };
        let mut text = Vec::new();
        self.ty.primitive()?.write(word, &mut |unit| text.push(unit));
        Some(text.into())
    }

    /// Whether this is an `int` constant, or a narrower one, whose value `primitive` can hold.
    pub(super) fn fits_in(&self, primitive: Primitive) -> bool {
        let is_small = |it: Primitive| it.sort() == Sort::Int;
        let source = self.ty.primitive().filter(|source| is_small(*source) && is_small(primitive));
        source.zip(self.as_word()).is_some_and(|(source, word)| convert_word(word, source, primitive) == word)
    }
}

pub fn convert_word(word: Word, from: Primitive, to: Primitive) -> Word {
    let word = if from.sort() == to.sort() { word } else { ir::Unary::Convert(to.sort()).apply(from.sort(), word) };
    match to {
        Primitive::Byte => ir::Unary::ToByte.apply(Sort::Int, word),
        Primitive::Short => ir::Unary::ToShort.apply(Sort::Int, word),
        Primitive::Char => ir::Unary::ToChar.apply(Sort::Int, word),
        _ => word,
    }
}

/// Whether a `final` variable of this type is a constant if its value is.
pub fn may_hold_constant(ty: &Type) -> bool {
    ty.primitive().is_some() || ty.is_class(STRING)
}

/// Whether an expression is made only of the forms that constants are, so that checking it twice does no harm.
fn looks_constant(expr: &ast::Expr) -> bool {
    use ast::ExprKind::{Binary, Cast, Conditional, Field, Literal, Name, Parenthesised, Unary};
    match &expr.kind {
        Literal(_) | Name(_) => true,
        Field { target: operand, .. } | Parenthesised(operand) | Unary { operand, .. } | Cast { operand, .. } => {
            looks_constant(operand)
        }
        Binary { left, right, .. } => looks_constant(left) && looks_constant(right),
        Conditional { condition, then, otherwise } => {
            [condition, then, otherwise].into_iter().all(|it| looks_constant(it))
        }
        _ => false,
    }
}

impl Checker<'_> {
    /// The value of a constant variable. An error in it is left for when its class is checked.
    pub(super) fn field_constant(&mut self, field: &FieldRef) -> Option<Constant> {
        if let Some(known) = field.constant.get() {
            return known.clone();
        }
        let value = field.declaration.as_ref()?.value.as_ref();
        let value =
            value.filter(|it| field.flags.has(Flags::FINAL) && may_hold_constant(&field.ty) && looks_constant(it))?;
        if self.evaluating.len() > MAX_CHAIN {
            self.table.exhaust();
        }
        if self.table.is_exhausted() || self.evaluating.iter().any(|other| Arc::ptr_eq(other, field)) {
            return None;
        }
        self.evaluating.push(field.clone());
        let class = self.table.class(&field.owner);
        let scope = class.body_scope().for_member(field.flags);
        let checked = self.within(&class, scope, Place::Method, |this| this.expr_as(value, &field.ty));
        self.evaluating.pop();
        remember(&field.constant, || checked.ok()?.as_constant().cloned()).clone()
    }
}
