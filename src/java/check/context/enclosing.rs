//! The classes around a piece of code: their instances, `this` and `super`, and what they give access to (JLS 6.6).

use super::Context;
use crate::ir::{Name, Span};
use crate::java::check::{Checked, error};
use crate::java::symbols::{ClassRef, ClassSymbol, Link, Nesting};
use crate::java::syntax::ast::{self, Flags};
use crate::java::typed::{Expr, ExprKind, Hierarchy};
use crate::java::types::{Type, short_name};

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
    pub fn after(self, link: &Link) -> Reach {
        match (self, link) {
            (Reach::Static, _) | (_, Link::Static) => Reach::Static,
            (_, Link::Prologue) => Reach::Prologue,
            (_, Link::Class(_)) => Reach::Instance,
            _ => self,
        }
    }
}

impl Context<'_> {
    /// The classes around this code, innermost first.
    pub fn enclosing(&self) -> impl Iterator<Item = Enclosing> {
        let mut next = Reach::Instance;
        self.scope.links().filter_map(move |link| {
            let reach = next;
            next = reach.after(link);
            if let Link::Class(name) = link { Some(Enclosing { class: self.table.class(name), reach }) } else { None }
        })
    }

    /// The instance of an enclosing class, which `what` is in need of.
    pub fn instance(&self, of: &Enclosing, span: Span, what: impl FnOnce() -> String) -> Checked<Expr> {
        match of.reach {
            Reach::Instance => Ok(self.path_to(&of.class, span)),
            Reach::Prologue => {
                error(span, format!("{} cannot be used before `super(...)` or `this(...)` has run", what()))
            }
            Reach::Static => {
                let class = short_name(&of.class.name);
                error(
                    span,
                    format!(
                        "{} is not `static`, so static code cannot use it: make it `static`, or use an object of `{class}`",
                        what()
                    ),
                )
            }
        }
    }

    pub fn path_to(&self, target: &ClassRef, span: Span) -> Expr {
        let mut class = self.class.clone();
        let mut expr = Expr::new(ExprKind::This, class.this_type(), span);
        while let Some(outer) = class.enclosing.as_ref().filter(|_| class.name != target.name) {
            let outer = self.table.class(outer);
            expr = expr.wrap(|object| ExprKind::Outer { object, class: class.name.clone() }, outer.this_type());
            class = outer;
        }
        expr
    }

    pub fn written_this(&self, class: Option<&ast::Type>, span: Span) -> Checked<Expr> {
        let class = class.map(|class| self.resolve(class)).transpose()?;
        match self.enclosing().find(|it| class.as_ref().is_none_or(|class| class.is_class(&it.class.name))) {
            Some(Enclosing { reach: Reach::Static, .. }) => error(span, "static code has no `this` or `super`"),
            Some(enclosing) => self.instance(&enclosing, span, || "this object".into()),
            None => error(span, format!("this code is not inside `{}`", class.unwrap_or_else(Type::object))),
        }
    }

    pub fn written_super(&self, class: Option<&ast::Type>, span: Span) -> Checked<Expr> {
        let named = class.map(|class| self.resolve(class)).transpose()?;
        if let Some(interface) = named.filter(|ty| self.table.is_interface(ty)) {
            let direct = self.table.header(&self.class).interfaces.iter().find(|it| interface.is_class(&it.name));
            let Some(direct) = direct.cloned() else {
                return error(
                    span,
                    format!("`{interface}.super` needs this class to name `{interface}` after `implements`"),
                );
            };
            let header = self.table.header(&self.class);
            if let Some(nearer) =
                header.supertypes().find(|it| it.name != direct.name && self.table.is_subclass(&it.name, &direct.name))
            {
                return error(
                    span,
                    format!("`{interface}.super` would skip `{}`, which extends it", short_name(&nearer.name)),
                );
            }
            return Ok(Expr { ty: Type::Class(direct), ..self.written_this(None, span)? });
        }
        let instance = self.written_this(class, span)?;
        let class = instance.ty.class().map(|ty| self.table.class(&ty.name)).filter(|class| !class.is_interface());
        match class.and_then(|class| self.table.header(&class).superclass.clone()) {
            Some(superclass) => Ok(Expr { ty: Type::Class(superclass), ..instance }),
            None => error(span, "there is no superclass for `super` to mean here"),
        }
    }

    /// Whether this code may use a member of `owner` through an expression of type `site`.
    pub fn can_use(&self, flags: Flags, owner: &Name, site: &Type) -> bool {
        if flags.has(Flags::PUBLIC) {
            return true;
        }
        let (class, scope) = (self.table.class(owner), &self.scope);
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

    /// The enclosing instance for a new object of `class`, or for the superclass's part of this one.
    pub fn implicit_outer(&self, class: &ClassSymbol, is_superclass: bool, span: Span) -> Checked<Option<Expr>> {
        let Some(owner) = class.enclosing.as_ref().filter(|_| class.is_inner) else { return Ok(None) };
        let is_member = class.nesting == Nesting::Member;
        let is_inherited = is_member && !class.flags.has(Flags::PRIVATE);
        let has_it =
            |it: &Enclosing| it.class.name == *owner || (is_inherited && self.table.is_subclass(&it.class.name, owner));
        match self.enclosing().skip(usize::from(is_superclass)).find(has_it) {
            Some(Enclosing { class, reach: Reach::Prologue }) if !is_member => Ok(Some(self.path_to(&class, span))),
            Some(enclosing) => self.instance(&enclosing, span, || format!("the class {}", class.describe())).map(Some),
            None => error(
                span,
                format!("{} is not `static`, so it needs an object of the class around it", class.describe()),
            ),
        }
    }
}
