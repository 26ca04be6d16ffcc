//! What a name in an expression means: a variable, a field, a type or a package (JLS 6.5).

use super::context::Place;
use super::context::enclosing::{Enclosing, Reach};
use super::frame::Returns;
use super::rules::convert::with_erasure_cast;
use super::{Checked, Checker, error, own_field};
use crate::ir::{self, Span};
use crate::java::symbols::{FieldRef, Link, Meaning};
use crate::java::syntax::ast::{self, ExprKind as Written, Flags, Ident};
use crate::java::typed::{Constant, Expr, ExprKind, FieldAccess};
use crate::java::types::Type;
use crate::java::{Release, advice};

/// What stands before a dot or `::`.
pub enum Qualifier {
    Value(Expr),
    Type(Type),
    /// The instance, with the type of its superclass or interface.
    Super(Expr),
}

/// A variable that a name refers to.
pub struct Found {
    pub expr: Expr,
    /// Its type before any type arguments were put in.
    pub declared: Type,
    constant: Option<Constant>,
    /// The object that a static field is reached through, which is evaluated and dropped.
    pub dropped: Option<Box<Expr>>,
}

impl Found {
    fn plain(expr: Expr) -> Found {
        Found { declared: expr.ty.clone(), expr, constant: None, dropped: None }
    }
}

enum Named {
    Variable(Found),
    Other(Meaning),
}

impl Checker<'_> {
    /// The value of a name or a field.
    pub(super) fn read(&mut self, expr: &ast::Expr) -> Checked<Expr> {
        match self.named(expr, false)? {
            Named::Variable(found) => Ok(self.load(found)),
            Named::Other(meaning) => Err(self.here.not_a_variable(meaning, &self.declared, expr.span)),
        }
    }

    fn load(&self, Found { expr, declared, constant, dropped }: Found) -> Expr {
        let value = match constant {
            Some(constant) => Expr { kind: ExprKind::Constant(constant), ..expr },
            None if expr.ty == declared => self.rules.captured(expr),
            None => with_erasure_cast(self.rules.captured(expr), &declared),
        };
        value.after(dropped)
    }

    /// A place to store into.
    pub(super) fn variable(&mut self, target: &ast::Expr, is_only_written: bool) -> Checked<Found> {
        let target = target.without_parentheses();
        if let Some(field) = self.early_field(target).filter(|_| is_only_written) {
            return Ok(Found::plain(own_field(&self.here.class, &field, target.span)));
        }
        match &target.kind {
            Written::Index { array, index } => self.item(array, index, target.span).map(Found::plain),
            Written::Name(name) | Written::Field { name, .. } => match self.named(target, is_only_written)? {
                Named::Other(meaning) => Err(self.here.not_a_variable(meaning, &self.declared, target.span)),
                Named::Variable(Found { expr: Expr { kind: ExprKind::Length(_), .. }, .. }) => {
                    error(target.span, "an array's `length` cannot be changed")
                }
                Named::Variable(Found { constant: Some(_), .. }) => {
                    error(target.span, format!("`{}` is `final`, so it cannot be changed", name.name))
                }
                Named::Variable(found) => Ok(found),
            },
            _ => {
                self.expr(target)?;
                error(target.span, "only a variable can be given a value, and this is not one (to compare, write `==`)")
            }
        }
    }

    /// Before `super(...)`, a constructor may assign its class's own fields that have no starting value.
    fn early_field(&self, target: &ast::Expr) -> Option<FieldRef> {
        let is_in_lambda = matches!(self.frame.returns, Returns::Inferred);
        if self.here.place != Place::Constructor || is_in_lambda || self.table.dialect.release < Release::Java25 {
            return None;
        }
        let is_hidden = |name: &Ident| {
            self.here.scope.links_in_class().any(|it| matches!(it, Link::Local(it, _) if it.name == name.name))
        };
        let name = match &target.kind {
            Written::Name(name) if !is_hidden(name) => name,
            Written::Field { target, name } if matches!(target.without_parentheses().kind, Written::This(None)) => name,
            _ => return None,
        };
        let field = self.table.fields(&self.here.class).iter().find(|field| field.name == name.name)?;
        let has_value = field.declaration.as_ref().is_some_and(|it| it.value.is_some());
        (self.here.enclosing().next()?.reach == Reach::Prologue && !field.is_static() && !has_value)
            .then(|| field.clone())
    }

    pub(super) fn qualifier(&mut self, expr: &ast::Expr) -> Checked<Qualifier> {
        match self.qualifier_or_package(expr)? {
            Ok(qualifier) => Ok(qualifier),
            Err(path) => Err(self.here.not_a_variable(Meaning::Package(path), &self.declared, expr.span)),
        }
    }

    fn qualifier_or_package(&mut self, expr: &ast::Expr) -> Checked<Result<Qualifier, Vec<Ident>>> {
        Ok(Ok(match &expr.kind {
            Written::Name(_) | Written::Field { .. } => match self.named(expr, false)? {
                Named::Variable(found) => Qualifier::Value(self.load(found)),
                Named::Other(Meaning::Type(ty)) => Qualifier::Type(ty),
                Named::Other(Meaning::Package(path)) => return Ok(Err(path)),
            },
            Written::Super(class) => Qualifier::Super(self.here.written_super(class.as_deref(), expr.span)?),
            Written::Type(ty) => Qualifier::Type(self.here.resolve(ty)?),
            _ => Qualifier::Value(self.value(expr)?),
        }))
    }

    fn named(&mut self, expr: &ast::Expr, is_only_written: bool) -> Checked<Named> {
        let (qualifier, name) = match &expr.kind {
            Written::Name(name) => match self.find_variable(name, is_only_written)? {
                Some(found) => return Ok(Named::Variable(found)),
                None => (Meaning::Package(Vec::new()), name),
            },
            Written::Field { target, name } => match self.qualifier_or_package(target)? {
                Ok(qualifier) => return self.select(qualifier, target, name, expr.span),
                Err(path) => (Meaning::Package(path), name),
            },
            _ => return error(expr.span, "a name is needed here"),
        };
        self.table.select(qualifier, name, &self.here.scope).map(Named::Other)
    }

    fn find_variable(&mut self, name: &Ident, is_only_written: bool) -> Checked<Option<Found>> {
        let (scope, mut reach, mut hidden) = (self.here.scope.clone(), Reach::Instance, None);
        for link in scope.links() {
            match link {
                Link::Local(local, constant) if local.name == name.name => {
                    if local.ty.is_void() {
                        return error(name.span, format!("`{}` is a `var`, so its own value cannot use it", name.name));
                    } else if reach == Reach::Static {
                        return error(
                            name.span,
                            format!("a local record, enum or interface cannot use the variable `{}`", name.name),
                        );
                    }
                    return Ok(Some(Found {
                        constant: constant.clone(),
                        ..Found::plain(Expr::of_local(local, name.span))
                    }));
                }
                Link::Class(class) => {
                    let class = self.table.class(class);
                    match self.here.field_in(&class.this_type(), name)? {
                        Some((field, ty)) if self.here.can_use_field(&field, &class.this_type()) => {
                            self.here.check_declared_before_use(&field, name.span, is_only_written)?;
                            let what = || format!("`{}`", name.name);
                            let object = (!field.is_static())
                                .then(|| self.here.instance(&Enclosing { class, reach }, name.span, what));
                            return self.field(&field, ty, object.transpose()?, true, name.span).map(Some);
                        }
                        found => hidden = hidden.or(found),
                    }
                }
                _ => {}
            }
            reach = reach.after(link);
        }
        match (self.here.imported_field(name)?, hidden) {
            (Some((field, ty)), _) => self.field(&field, ty, None, true, name.span).map(Some),
            (None, Some((field, _))) => {
                Err(advice::inaccessible(name.span, &format!("`{}`", name.name), field.flags, &field.owner))
            }
            (None, None) => Ok(None),
        }
    }

    fn field(
        &mut self,
        field: &FieldRef,
        ty: Type,
        object: Option<Expr>,
        is_simple: bool,
        span: Span,
    ) -> Checked<Found> {
        let constant = self.field_constant(field);
        let is_being_made = self.here.place != Place::Method && !self.here.scope.is_static();
        if field.is_static() && constant.is_none() && is_being_made && self.here.is_in_enum(&field.owner) {
            return error(
                span,
                format!("an enum's constructor cannot use its static field `{}`, which is not set yet", field.name),
            );
        }
        let is_final = field.flags.has(Flags::FINAL);
        let access = FieldAccess {
            object,
            field: ir::FieldRef { class: field.owner.clone(), name: field.name.clone() },
            is_final,
            is_simple,
        };
        Ok(Found {
            expr: Expr::new(ExprKind::Field(Box::new(access)), ty, span),
            declared: field.ty.clone(),
            constant,
            dropped: None,
        })
    }

    fn select(&mut self, qualifier: Qualifier, written: &ast::Expr, name: &Ident, span: Span) -> Checked<Named> {
        let (site, through) = self.here.site(&qualifier, name)?;
        let found = self.here.field_in(&site, name)?;
        if let Some((field, _)) = found.as_ref().filter(|(field, _)| {
            !self.here.can_use_field(field, if field.flags.has(Flags::PRIVATE) { &site } else { &through })
        }) {
            return Err(advice::inaccessible(name.span, &format!("`{}`", name.name), field.flags, &field.owner));
        }
        Ok(Named::Variable(match (qualifier, found) {
            (Qualifier::Value(array), None) if site.bound().item().is_some() && &*name.name == "length" => {
                Found::plain(Expr::new(ExprKind::Length(Box::new(array)), Type::INT, span))
            }
            (Qualifier::Type(_), None) => match self.table.select_member_type(&site, name, &self.here.scope)? {
                Some(member) => return Ok(Named::Other(Meaning::Type(member))),
                None => return Err(self.here.unknown_field(&site, name)),
            },
            (_, None) => return Err(self.here.unknown_field(&site, name)),
            (Qualifier::Type(_), Some((field, _))) if !field.is_static() => {
                return error(
                    name.span,
                    format!("`{}` belongs to each `{site}` object, so it needs one before the dot", name.name),
                );
            }
            (Qualifier::Type(_), Some((field, ty))) => self.field(&field, ty, None, false, span)?,
            (Qualifier::Value(object) | Qualifier::Super(object), Some((field, ty))) => {
                let is_simple = matches!(written.without_parentheses().kind, Written::This(None));
                self.field_of_object(&field, ty, object, is_simple, span)?
            }
        }))
    }

    fn field_of_object(
        &mut self,
        field: &FieldRef,
        ty: Type,
        object: Expr,
        is_simple: bool,
        span: Span,
    ) -> Checked<Found> {
        if !field.is_static() {
            return Ok(Found { constant: None, ..self.field(field, ty, Some(object), is_simple, span)? });
        }
        Ok(Found { dropped: Some(Box::new(object)), ..self.field(field, ty, None, false, span)? })
    }
}
