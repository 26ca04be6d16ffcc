//! Patterns (JLS 14.30). Each becomes a condition that also gives its variables their values.

use super::name::Qualifier;
use super::rules::convert::unchecked;
use super::rules::exhaustive::{Cover, components, narrowed};
use super::{Checked, Checker, error, hidden_local};
use crate::ir::Span;
use crate::java::Release;
use crate::java::advice::{a, count};
use crate::java::syntax::ast::{self, ClassKind, Ident, PatternKind, TypeKind};
use crate::java::typed::{Expr, ExprKind, Local};
use crate::java::types::Type;

/// A pattern, applied to a value.
pub struct Matching {
    pub test: Expr,
    pub variables: Vec<Local>,
    pub cover: Cover,
}

pub fn is_instance(object: Expr, ty: &Type, binding: Option<Local>, span: Span) -> Expr {
    let kind = ExprKind::InstanceOf { object: Box::new(unchecked(object)), class: ty.erased(), binding };
    Expr::new(kind, Type::BOOLEAN, span)
}

pub fn bind(variable: &Local, value: Expr, span: Span) -> Expr {
    Expr::new(ExprKind::Bind(variable.clone(), Box::new(value)), Type::BOOLEAN, span)
}

pub fn both(first: Expr, second: Expr) -> Expr {
    first.wrap(|first| ExprKind::And(first, Box::new(second)), Type::BOOLEAN)
}

impl Checker<'_> {
    /// Also gives the variables that are bound when it is true.
    pub(super) fn instance_of(
        &mut self,
        operand: &ast::Expr,
        pattern: &ast::Pattern,
        span: Span,
    ) -> Checked<(Expr, Vec<Local>)> {
        let object = self.value(operand)?;
        let found = object.ty.clone();
        if !found.is_reference() {
            return error(span, format!("`instanceof` works on objects, and {} is not one", a(&found)));
        }
        let Matching { test, variables, cover } = self.pattern(object, pattern, span)?;
        if let (Cover::Type(ty), [_]) = (&cover, &variables[..])
            && found != Type::Null
            && self.table.is_subtype(&found, ty)
        {
            self.table.dialect.release.require(Release::Java21, "a pattern that always matches", span)?;
        }
        Ok((test, variables))
    }

    /// An outermost pattern, which `null` never matches.
    pub(super) fn pattern(&mut self, value: Expr, pattern: &ast::Pattern, span: Span) -> Checked<Matching> {
        self.scoped(|this| this.matching(value, pattern, false, span))
    }

    /// Leaves its variables in scope, so that a second of the same name is refused.
    fn matching(&mut self, value: Expr, pattern: &ast::Pattern, is_component: bool, span: Span) -> Checked<Matching> {
        let (written, variable) = match &pattern.kind {
            PatternKind::Record { ty, components } => return self.record_pattern(value, ty, components, span),
            PatternKind::Any => {
                let test = bind(&hidden_local("_", value.ty.clone(), span), value, span);
                return Ok(Matching { test, variables: Vec::new(), cover: Cover::Everything });
            }
            PatternKind::Type(ty) => (ty, None),
            PatternKind::Variable { is_final, ty, name } => (ty, Some((name, *is_final))),
        };
        let ty = match written.kind {
            TypeKind::Var if is_component => self.table.without_captures(&value.ty),
            _ => self
                .here
                .resolve(written)
                .and_then(|ty| self.rules.check_testable(&value.ty, &ty, span).map(|()| ty))?,
        };
        let local = variable.map(|(name, is_final)| self.here.new_local(name, ty.clone(), is_final)).transpose()?;
        local.iter().for_each(|local| self.here.bring_into_scope(local, None));
        let variables =
            local.iter().filter(|_| variable.is_some_and(|(name, _)| !name.is_unnamed())).cloned().collect();
        // A component that is sure to have the type matches even if it is `null`.
        Ok(match local {
            Some(local) if is_component && self.table.is_erased_subtype(&value.ty, &ty) => {
                Matching { test: bind(&local, value, span), variables, cover: Cover::Everything }
            }
            _ => Matching { test: is_instance(value, &ty, local, span), variables, cover: Cover::Type(ty) },
        })
    }

    fn record_pattern(
        &mut self,
        value: Expr,
        written: &ast::Type,
        patterns: &[ast::Pattern],
        span: Span,
    ) -> Checked<Matching> {
        let ty = self.here.resolve(written)?;
        let Some(class) = ty.class().map(|it| self.table.class(&it.name)).filter(|it| it.kind == ClassKind::Record)
        else {
            return error(
                written.span,
                format!("`{ty}` is not a record, so a pattern cannot take it apart with `(...)`"),
            );
        };
        self.rules.check_testable(&value.ty, &ty, span)?;
        let is_raw = ty.class().is_some_and(|it| self.table.is_raw(it));
        let ty = if is_raw { narrowed(self.table, &class, &value.ty) } else { self.table.capture(&ty) };
        let names = components(self.table, &ty);
        if names.len() != patterns.len() {
            let wanted = count(names.len(), "component");
            return error(span, format!("{} has {wanted}, and its pattern needs one for each", class.describe()));
        }
        let record = hidden_local("record", ty.clone(), span);
        let mut test = is_instance(value, &ty, Some(record.clone()), span);
        let (mut variables, mut covers) = (Vec::new(), Vec::new());
        for ((name, _), pattern) in names.into_iter().zip(patterns) {
            let is_written = self.table.methods_named(&class, &name).iter().any(|it| it.declaration().is_some());
            let (receiver, span) = (Qualifier::Value(Expr::of_local(&record, pattern.span)), pattern.span);
            let call = self.call_on(receiver, &Ident { name, span }, &[], Vec::new(), span)?;
            let value = self.complete_alone(call)?;
            let ty = value.ty.clone();
            let value = if is_written { value.wrap(ExprKind::Component, ty) } else { value };
            let component = self.matching(value, pattern, true, span)?;
            test = both(test, component.test);
            variables.extend(component.variables);
            covers.push(component.cover);
        }
        Ok(Matching { test, variables, cover: Cover::Record(ty, covers) })
    }
}
