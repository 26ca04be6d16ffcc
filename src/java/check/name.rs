//! Names of variables, fields, `this` and `super`, and who may use them (JLS 6.5, 6.6).

use super::convert::with_erasure_cast;
use super::{Checked, Checker, Place, error};
use crate::ir::{self, Name, Span};
use crate::java::Rejection;
use crate::java::advice::{self, a};
use crate::java::symbols::{ClassRef, FieldRef, Link, Meaning};
use crate::java::syntax::ast::{self, ClassKind, ExprKind as Written, Flags, Ident};
use crate::java::typed::{Constant, Expr, ExprKind, FieldAccess, Hierarchy};
use crate::java::types::{STRING, Type, short_name};

/// What stands before a dot or `::`.
pub enum Qualifier {
    Value(Expr),
    Type(Type),
    /// The instance, with the type of its superclass or interface.
    Super(Expr),
}

/// A variable that a name refers to.
struct Found {
    expr: Expr,
    /// Its type before any type arguments were put in.
    declared: Type,
    constant: Option<Constant>,
}

enum Named {
    Variable(Found),
    Other(Meaning),
}

/// Whether code can use the instance of one of the classes around it.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Instance,
    Static,
    Prologue,
}

/// A class around the code being checked.
pub struct Enclosing {
    pub class: ClassRef,
    pub reach: Reach,
}

impl Reach {
    fn after(self, link: &Link) -> Reach {
        match (self, link) {
            (Reach::Static, _) | (_, Link::Static) => Reach::Static,
            (_, Link::Prologue) => Reach::Prologue,
            (_, Link::Class(_)) => Reach::Instance,
            _ => self,
        }
    }
}

impl Checker<'_> {
    /// The value of a name or a field.
    pub(super) fn read(&mut self, expr: &ast::Expr) -> Checked<Expr> {
        match self.named(expr, false)? {
            Named::Variable(found) => Ok(self.load(found)),
            Named::Other(meaning) => Err(self.not_a_variable(meaning, expr.span)),
        }
    }

    fn load(&self, Found { expr, declared, constant }: Found) -> Expr {
        match constant {
            Some(constant) => Expr { kind: ExprKind::Constant(constant), ..expr },
            None => with_erasure_cast(self.captured(expr), &declared),
        }
    }

    /// A place to store into, with its declared type.
    pub(super) fn variable(&mut self, target: &ast::Expr, is_only_written: bool) -> Checked<(Expr, Type)> {
        let target = target.without_parentheses();
        match &target.kind {
            Written::Index { array, index } => self.item(array, index, target.span).map(|item| {
                let ty = item.ty.clone();
                (item, ty)
            }),
            Written::Name(name) | Written::Field { name, .. } => match self.named(target, is_only_written)? {
                Named::Other(meaning) => Err(self.not_a_variable(meaning, target.span)),
                Named::Variable(Found { expr: Expr { kind: ExprKind::Length(_), .. }, .. }) => {
                    error(target.span, "an array's `length` cannot be changed")
                }
                Named::Variable(Found { constant: Some(_), .. }) => {
                    error(target.span, format!("`{}` is `final`, so it cannot be given another value", name.name))
                }
                Named::Variable(found) => Ok((found.expr, found.declared)),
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
                    } else if reach == Reach::Static && constant.is_none() {
                        return error(
                            name.span,
                            format!("a local record, enum or interface cannot use the variable `{}`", name.name),
                        );
                    }
                    let (expr, declared) = (Expr::of_local(local, name.span), Type::Void);
                    return Ok(Some(Found { expr, declared, constant: constant.clone() }));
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

    /// Whether this code may use a member of `owner` through an expression of type `site`.
    pub(super) fn can_use(&self, flags: Flags, owner: &Name, site: &Type) -> bool {
        if flags.has(Flags::PUBLIC) {
            return true;
        }
        let (class, scope) = (self.table.class(owner), &self.here.scope);
        if flags.has(Flags::PRIVATE) {
            // A private member is not inherited, so not even a nested subclass has it.
            let is_declared_variable = matches!(site, Type::Variable(variable) if !variable.is_captured());
            return self.table.shares_top_level(&class, scope) && !is_declared_variable && site.raw().is_class(owner);
        }
        let is_for_subclass =
            |it: &Name| self.table.is_subclass(it, owner) && (flags.has(Flags::STATIC) || self.table.extends(site, it));
        self.table.shares_package(&class, scope)
            || (flags.has(Flags::PROTECTED) && scope.classes().any(is_for_subclass))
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
        Ok(Found { expr: Expr::new(ExprKind::Field(Box::new(access)), ty, span), declared: field.ty.clone(), constant })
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
            (Qualifier::Value(array), None) if site.bound().item().is_some() && &*name.name == "length" => Found {
                expr: Expr::new(ExprKind::Length(Box::new(array)), Type::INT, span),
                declared: Type::INT,
                constant: None,
            },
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
        let found = self.field(field, ty, None, false, span)?;
        if found.constant.is_none() && matches!(object.kind, ExprKind::This | ExprKind::Local(_) | ExprKind::Field(_)) {
            return Ok(found);
        }
        let (value, ty) = (self.load(found), field.ty.clone());
        Ok(Found {
            expr: Expr::new(ExprKind::Then(Box::new(object), Box::new(value)), ty, span),
            declared: Type::Void,
            constant: None,
        })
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

    /// The classes around this code, innermost first.
    pub(super) fn enclosing(&self) -> impl Iterator<Item = Enclosing> {
        let mut next = Reach::Instance;
        self.here.scope.links().filter_map(move |link| {
            let reach = next;
            next = reach.after(link);
            if let Link::Class(name) = link { Some(Enclosing { class: self.table.class(name), reach }) } else { None }
        })
    }

    /// The instance of an enclosing class, which `what` is in need of.
    pub(super) fn instance(&self, of: &Enclosing, span: Span, what: impl FnOnce() -> String) -> Checked<Expr> {
        match of.reach {
            Reach::Instance => Ok(self.path_to(&of.class, span)),
            Reach::Prologue => {
                error(span, format!("{} cannot be used before `super(...)` or `this(...)` has run", what()))
            }
            Reach::Static => {
                let class = short_name(&of.class.name);
                error(
                    span,
                    format!("{} is not `static`, so static code cannot use it without an object of `{class}`", what()),
                )
            }
        }
    }

    pub(super) fn path_to(&self, target: &ClassRef, span: Span) -> Expr {
        let mut class = self.here.class.clone();
        let mut expr = Expr::new(ExprKind::This, class.this_type(), span);
        while let Some(outer) = class.enclosing.as_ref().filter(|_| class.name != target.name) {
            let outer = self.table.class(outer);
            expr = expr.wrap(|object| ExprKind::Outer { object, class: class.name.clone() }, outer.this_type());
            class = outer;
        }
        expr
    }

    pub(super) fn written_this(&self, class: Option<&ast::Type>, span: Span) -> Checked<Expr> {
        let class = class.map(|class| self.resolve(class)).transpose()?;
        match self.enclosing().find(|it| class.as_ref().is_none_or(|class| class.is_class(&it.class.name))) {
            Some(Enclosing { reach: Reach::Static, .. }) => error(span, "static code has no `this` or `super`"),
            Some(enclosing) => self.instance(&enclosing, span, || "this object".into()),
            None => error(span, format!("this code is not inside `{}`", class.unwrap_or_else(Type::object))),
        }
    }

    fn written_super(&self, class: Option<&ast::Type>, span: Span) -> Checked<Expr> {
        let named = class.map(|class| self.resolve(class)).transpose()?;
        if let Some(interface) = named.filter(|ty| self.table.is_interface(ty)) {
            let direct = self.table.header(&self.here.class).interfaces.iter().find(|it| interface.is_class(&it.name));
            let Some(direct) = direct.cloned() else {
                return error(
                    span,
                    format!("`{interface}.super` needs this class to name `{interface}` after `implements`"),
                );
            };
            return Ok(Expr { ty: Type::Class(direct), ..self.written_this(None, span)? });
        }
        let instance = self.written_this(class, span)?;
        let class = instance.ty.class().map(|ty| self.table.class(&ty.name)).filter(|class| !class.is_interface());
        match class.and_then(|class| self.table.header(&class).superclass.clone()) {
            Some(superclass) => Ok(Expr { ty: Type::Class(superclass), ..instance }),
            None => error(span, "there is no superclass for `super` to mean here"),
        }
    }

    fn not_a_variable(&self, meaning: Meaning, span: Span) -> Rejection {
        let path = match meaning {
            Meaning::Type(ty) => {
                return Rejection::error(span, format!("`{ty}` is a type, but a value is needed here"));
            }
            Meaning::Package(path) => path,
        };
        let Some(first) = path.first().filter(|it| path.len() == 1 || !matches!(&*it.name, "java" | "javax")) else {
            return self.table.unknown_type(&path, &self.here.scope);
        };
        let name = &*first.name;
        let is_method = self.enclosing().any(|it| !self.table.members_named(&it.class.this_type(), name).is_empty());
        let known = self.variable_names();
        let advice = match advice::nearest(name, known.iter().map(|it| &**it).chain(["true", "false", "null"])) {
            _ if is_method => format!(": to call the method, write `{name}(...)`"),
            Some(near) if advice::likely_package(name).is_none() => advice::did_you_mean(Some(near)),
            _ => advice::for_type(name, self.table.class_names(&self.here.scope).iter().map(|it| &**it)),
        };
        Rejection::error(first.span, format!("nothing called `{name}` is declared here{advice}"))
    }

    fn variable_names(&self) -> Vec<Name> {
        let names = |link: &Link| match link {
            Link::Local(local, _) => vec![local.name.clone()],
            Link::Class(class) => self.field_names(&Type::named(class.clone())),
            _ => Vec::new(),
        };
        self.here.scope.links().flat_map(names).collect()
    }

    fn field_names(&self, site: &Type) -> Vec<Name> {
        let names =
            |class: ClassRef| self.table.fields(&class).iter().map(|field| field.name.clone()).collect::<Vec<_>>();
        self.table.classes_of(site).into_iter().flat_map(names).collect()
    }

    fn unknown_field(&self, site: &Type, name: &Ident) -> Rejection {
        let has_method = |name: &str| !self.table.members_named(site, name).is_empty();
        let known = self.field_names(site);
        let meant = match &*name.name {
            name if has_method(name) => Some(format!("{name}()")),
            _ if site.item().is_some() => Some("length".into()),
            "length" | "Length" | "Count" if has_method("size") => Some("size()".into()),
            "size" | "Length" | "lenght" if site.is_class(STRING) => Some("length()".into()),
            name => advice::nearest(name, known.iter().map(|it| &**it)).map(String::from),
        };
        Rejection::error(
            name.span,
            format!("`{site}` has no field called `{}`{}", name.name, advice::did_you_mean(meant.as_deref())),
        )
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
