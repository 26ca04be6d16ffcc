//! What a name in an expression means: a variable, a field, a type or a package (JLS 6.5).

use super::convert::with_erasure_cast;
use super::enclosing::{Enclosing, Reach};
use super::{Checked, Checker, Place, error};
use crate::ir::{self, Name, Span};
use crate::java::advice::{self, a};
use crate::java::symbols::{FieldRef, Link, Meaning};
use crate::java::syntax::ast::{self, ClassKind, ExprKind as Written, Flags, Ident};
use crate::java::typed::{Constant, Expr, ExprKind, FieldAccess, Hierarchy};
use crate::java::types::{Type, short_name};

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
            Named::Other(meaning) => Err(self.not_a_variable(meaning, expr.span)),
        }
    }

    fn load(&self, Found { expr, declared, constant, dropped }: Found) -> Expr {
        let value = match constant {
            Some(constant) => Expr { kind: ExprKind::Constant(constant), ..expr },
            None if expr.ty == declared => self.captured(expr),
            None => with_erasure_cast(self.captured(expr), &declared),
        };
        value.after(dropped)
    }

    /// A place to store into.
    pub(super) fn variable(&mut self, target: &ast::Expr, is_only_written: bool) -> Checked<Found> {
        let target = target.without_parentheses();
        match &target.kind {
            Written::Index { array, index } => self.item(array, index, target.span).map(Found::plain),
            Written::Name(name) | Written::Field { name, .. } => match self.named(target, is_only_written)? {
                Named::Other(meaning) => Err(self.not_a_variable(meaning, target.span)),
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

    pub(super) fn qualifier(&mut self, expr: &ast::Expr) -> Checked<Qualifier> {
        match self.qualifier_or_package(expr)? {
            Ok(qualifier) => Ok(qualifier),
            Err(path) => Err(self.not_a_variable(Meaning::Package(path), expr.span)),
        }
    }

    fn qualifier_or_package(&mut self, expr: &ast::Expr) -> Checked<Result<Qualifier, Vec<Ident>>> {
        Ok(Ok(match &expr.kind {
            Written::Name(_) | Written::Field { .. } => match self.named(expr, false)? {
                Named::Variable(found) => Qualifier::Value(self.load(found)),
                Named::Other(Meaning::Type(ty)) => Qualifier::Type(ty),
                Named::Other(Meaning::Package(path)) => return Ok(Err(path)),
            },
            Written::Super(class) => Qualifier::Super(self.written_super(class.as_deref(), expr.span)?),
            Written::Type(ty) => Qualifier::Type(self.resolve(ty)?),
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
                    match self.field_in(&class.this_type(), name)? {
                        Some((field, ty)) if self.can_use_field(&field, &class.this_type()) => {
                            self.check_declared_before_use(&field, name.span, is_only_written)?;
                            let what = || format!("`{}`", name.name);
                            let object = (!field.is_static())
                                .then(|| self.instance(&Enclosing { class, reach }, name.span, what));
                            return self.field(&field, ty, object.transpose()?, true, name.span).map(Some);
                        }
                        found => hidden = hidden.or(found),
                    }
                }
                _ => {}
            }
            reach = reach.after(link);
        }
        match (self.imported_field(name)?, hidden) {
            (Some((field, ty)), _) => self.field(&field, ty, None, true, name.span).map(Some),
            (None, Some((field, _))) => {
                Err(advice::inaccessible(name.span, &format!("`{}`", name.name), field.flags, &field.owner))
            }
            (None, None) => Ok(None),
        }
    }

    fn imported_field(&self, name: &Ident) -> Checked<Option<(FieldRef, Type)>> {
        for on_demand in [false, true] {
            let mut fields = Vec::new();
            for class in self.table.static_imports(name, on_demand, &self.here.scope)? {
                fields.extend(
                    self.field_in(&class, name)?.filter(|(it, _)| it.is_static() && self.can_use_field(it, &class)),
                );
            }
            if let Some(found) = only_field(fields, name)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn field_in(&self, site: &Type, name: &Ident) -> Checked<Option<(FieldRef, Type)>> {
        let mut fields = self.table.fields_named(site, &name.name);
        if fields.len() > 1 {
            fields.retain(|(field, _)| !field.flags.has(Flags::PRIVATE));
        }
        only_field(fields, name)
    }

    fn can_use_field(&self, field: &FieldRef, site: &Type) -> bool {
        self.can_use(field.flags, &field.owner, site)
    }

    fn check_declared_before_use(&self, field: &FieldRef, span: Span, is_only_written: bool) -> Checked<()> {
        let Place::Initialiser { position } = self.here.place else { return Ok(()) };
        let is_same_turn = field.owner == self.here.class.name && field.is_static() == self.here.scope.is_static();
        if !is_same_turn || is_only_written || field.span.start < position {
            Ok(())
        } else if field.span.start == position {
            error(span, format!("`{}` cannot be used in its own starting value", field.name))
        } else {
            error(span, format!("`{}` is used before it is declared, on line {}", field.name, field.span.line))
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
        if field.is_static() && constant.is_none() && is_being_made && self.is_in_enum(&field.owner) {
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

    fn is_in_enum(&self, owner: &Name) -> bool {
        self.table.class(owner).kind == ClassKind::Enum && self.table.is_subclass(&self.here.class.name, owner)
    }

    fn select(&mut self, qualifier: Qualifier, written: &ast::Expr, name: &Ident, span: Span) -> Checked<Named> {
        let (site, through) = self.site(&qualifier, name)?;
        let found = self.field_in(&site, name)?;
        if let Some((field, _)) = found.as_ref().filter(|(field, _)| {
            !self.can_use_field(field, if field.flags.has(Flags::PRIVATE) { &site } else { &through })
        }) {
            return Err(advice::inaccessible(name.span, &format!("`{}`", name.name), field.flags, &field.owner));
        }
        Ok(Named::Variable(match (qualifier, found) {
            (Qualifier::Value(array), None) if site.bound().item().is_some() && &*name.name == "length" => {
                Found::plain(Expr::new(ExprKind::Length(Box::new(array)), Type::INT, span))
            }
            (Qualifier::Type(_), None) => match self.table.select_member_type(&site, name, &self.here.scope)? {
                Some(member) => return Ok(Named::Other(Meaning::Type(member))),
                None => return Err(self.unknown_field(&site, name)),
            },
            (_, None) => return Err(self.unknown_field(&site, name)),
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

    /// The type in which to look for a member, and the one by which protected access is judged.
    pub(super) fn site(&self, qualifier: &Qualifier, name: &Ident) -> Checked<(Type, Type)> {
        match qualifier {
            Qualifier::Type(Type::Variable(variable)) => error(
                name.span,
                format!("`{}` is a type parameter, so nothing can follow it after a dot", variable.name()),
            ),
            Qualifier::Value(Expr { ty, .. }) if !ty.is_reference() || *ty == Type::Null => {
                let advice = match &*name.name {
                    "equals" => ": compare it with `==`".into(),
                    "toString" | "length" | "charAt" => ": `String.valueOf(...)` turns it into text".into(),
                    _ if self.table.members_named(&ty.boxed(), &name.name).iter().any(|it| it.method.is_static()) => {
                        advice::did_you_mean(Some(&format!("{}.{}(...)", ty.boxed(), name.name)))
                    }
                    _ => String::new(),
                };
                error(name.span, format!("{} is not an object, so it has no `.{}`{advice}", a(ty), name.name))
            }
            Qualifier::Type(ty) | Qualifier::Value(Expr { ty, .. }) => Ok((ty.clone(), ty.clone())),
            Qualifier::Super(instance) => Ok((instance.ty.clone(), self.here.class.this_type())),
        }
    }
}

fn only_field(mut fields: Vec<(FieldRef, Type)>, name: &Ident) -> Checked<Option<(FieldRef, Type)>> {
    fields.dedup_by(|(a, _), (b, _)| a.owner == b.owner);
    let full = |field: &FieldRef| format!("{}.{}", short_name(&field.owner), field.name);
    match &fields[..] {
        [(first, _), (second, _), ..] => Err(advice::ambiguous(name, &full(first), &full(second))),
        _ => Ok(fields.pop()),
    }
}
