//! `new`, with diamonds and anonymous classes (JLS 15.9), and the declaration of local classes.

use std::sync::Arc;

use super::call::{Form, Invocation};
use super::enclosing::{Enclosing, Reach};
use super::open::Open;
use super::overload::{Candidates, Phase};
use super::{Checked, Checker, error};
use crate::ir::{Callee, Dispatch, Name, Span};
use crate::java::advice;
use crate::java::relations::Member;
use crate::java::symbols::{ClassRef, ClassSymbol, Header, Link, MethodType, Nesting, Placement, Scope};
use crate::java::syntax::ast::{self, ClassKind, Flags, TypeKind};
use crate::java::typed::{self, Call, Expr, ExprKind, Hierarchy, New};
use crate::java::types::{ClassType, OBJECT, Type, TypeVariable};

#[derive(Default)]
pub struct Creation {
    /// The enclosing instance of the class that is named.
    pub outer: Option<Expr>,
    /// An enum constant's name and ordinal.
    pub leading: Vec<Expr>,
    pub body: Option<(Arc<ast::ClassDecl>, Scope)>,
}

/// A class that is to be instantiated. With a diamond, `ty` has no arguments yet.
pub struct Created {
    pub ty: Arc<ClassType>,
    pub has_diamond: bool,
}

impl Checker<'_> {
    pub(super) fn create(&mut self, new: &ast::New, span: Span) -> Checked<Open> {
        let outer = new.outer.as_ref().map(|outer| self.value(outer)).transpose()?;
        let created = self.created_type(&new.ty, outer.as_ref())?;
        let class = self.table.class(&created.ty.name);
        self.check_instantiable(&class, new.body.is_some(), new.ty.span)?;
        let outer = match outer {
            Some(outer) => Some(self.written_outer(outer, &class)?),
            None => self.implicit_outer(&class, false, span)?,
        };
        let (arguments, type_arguments) =
            (self.open_all(&new.arguments)?, self.resolve_arguments(&new.type_arguments)?);
        if class.is_interface() && !arguments.is_empty() {
            return error(
                span,
                format!("{} is an interface, so it has no constructor to pass arguments to", class.describe()),
            );
        }
        let candidates =
            self.with_type_arguments(self.constructors(&created, new.body.is_some()), &type_arguments, span)?;
        let chosen = self.choose_constructor(&class, &candidates, &arguments, new.ty.span)?;
        let creation =
            Creation { outer, leading: Vec::new(), body: new.body.clone().map(|body| (body, self.here.scope.clone())) };
        self.invoke(Invocation::new(chosen, arguments, Form::Creation(creation), span))
    }

    fn created_type(&self, written: &ast::Type, outer: Option<&Expr>) -> Checked<Created> {
        let scope = &self.here.scope;
        let last = if let TypeKind::Named(segments) = &written.kind { segments.last() } else { None };
        let arguments = last.and_then(|segment| segment.arguments.as_deref());
        let ty = match outer.zip(last) {
            None => self.table.resolve_supertype(written, scope)?,
            Some((outer, segment)) => {
                let mut member = self.table.select_member_type(&outer.ty.bound(), &segment.name, scope)?;
                if let Some((generic, arguments)) = member.as_ref().zip(arguments.filter(|it| !it.is_empty())) {
                    member = Some(self.table.parameterise(generic, arguments, written.span, scope)?);
                }
                match member {
                    Some(Type::Class(member)) => member,
                    _ => {
                        return error(
                            written.span,
                            format!("`{}` has no inner class called `{}`", outer.ty, segment.name.name),
                        );
                    }
                }
            }
        };
        let has_diamond = arguments.is_some_and(<[_]>::is_empty);
        if has_diamond && self.table.class(&ty.name).variables.is_empty() {
            return error(written.span, format!("`{}` is not generic, so it takes no `<>`", Type::Class(ty)));
        }
        Ok(Created { ty, has_diamond })
    }

    pub(super) fn check_instantiable(&self, class: &ClassSymbol, has_body: bool, span: Span) -> Checked<()> {
        let name = || class.describe();
        if class.kind == ClassKind::Enum {
            error(span, format!("{} is an enum, so its only objects are its constants", name()))
        } else if has_body && class.flags.has(Flags::FINAL | Flags::SEALED) {
            error(span, format!("{} cannot be extended by an anonymous class", name()))
        } else if !has_body && class.flags.has(Flags::ABSTRACT) {
            let advice = match &*class.name {
                "java.util.List" => Some("ArrayList"),
                "java.util.Map" => Some("HashMap"),
                "java.util.Set" => Some("HashSet"),
                "java.util.Queue" | "java.util.Deque" => Some("ArrayDeque"),
                _ => None,
            };
            let kind = if class.is_interface() { "an interface" } else { "abstract" };
            error(span, format!("{} is {kind}, so `new` cannot make one{}", name(), advice::did_you_mean(advice)))
        } else {
            Ok(())
        }
    }

    pub(super) fn written_outer(&self, outer: Expr, class: &ClassSymbol) -> Checked<Expr> {
        if !class.enclosing.as_ref().is_some_and(|enclosing| class.is_inner && self.table.extends(&outer.ty, enclosing))
        {
            return error(outer.span, format!("{} is not an inner class of `{}`", class.describe(), outer.ty));
        }
        let ty = outer.ty.clone();
        Ok(outer.wrap(ExprKind::NotNull, ty))
    }

    /// The enclosing instance for a new object of `class`, or for the superclass's part of this one.
    pub(super) fn implicit_outer(&self, class: &ClassSymbol, is_superclass: bool, span: Span) -> Checked<Option<Expr>> {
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

    /// A class's constructors, as methods that return it. With a diamond they are generic in the class's variables.
    pub(super) fn constructors(&self, created: &Created, for_subclass: bool) -> Candidates {
        let class = self.table.class(&created.ty.name);
        self.table.header(&class);
        // The class's own variables may be in scope here, so the constructors get copies.
        let inferred = if created.has_diamond { &class.variables[..] } else { &[] };
        let (copies, arguments) = self.table.copy_variables(inferred);
        let ty = if created.has_diamond { created.ty.with_arguments(arguments) } else { created.ty.clone() };
        let mut members =
            self.table.constructors(&if class.is_interface() { ClassType::raw(OBJECT.into()) } else { ty.clone() });
        for member in &mut members {
            let MethodType { variables, bounds, returns, .. } = Arc::make_mut(&mut member.ty);
            variables.extend_from_slice(&copies);
            bounds.extend(copies.iter().map(TypeVariable::upper));
            *returns = Type::Class(ty.clone());
        }
        Candidates::new(members, |it| match it.method.flags {
            flags if flags.has(Flags::PROTECTED) => for_subclass || self.table.shares_package(&class, &self.here.scope),
            flags => self.can_use(flags, &class.name, &Type::Class(ty.clone())),
        })
    }

    pub(super) fn choose_constructor(
        &self,
        class: &ClassSymbol,
        candidates: &Candidates,
        arguments: &[Open],
        span: Span,
    ) -> Checked<(Member, Phase)> {
        if candidates.is_empty() {
            return error(span, format!("{} has no constructor that can be used here", class.describe()));
        }
        self.choose(candidates, arguments, span)
    }

    pub(super) fn build_creation(
        &mut self,
        creation: Creation,
        mut call: Call,
        member: &Member,
        ty: &Type,
        span: Span,
    ) -> Checked<Expr> {
        call.dispatch = Dispatch::Direct;
        call.arguments.splice(0..0, creation.leading);
        let Some(((declaration, scope), supertype)) = creation.body.zip(ty.class()) else {
            return Ok(Expr::new(
                ExprKind::New(Box::new(New { constructor: call, outer: creation.outer, anonymous: None })),
                ty.clone(),
                span,
            ));
        };
        let header = match self.table.is_interface(ty) {
            true => Header { superclass: Some(ClassType::raw(OBJECT.into())), interfaces: vec![supertype.clone()] },
            false => Header { superclass: Some(supertype.clone()), interfaces: Vec::new() },
        };
        let name = self.local_class_name("", span);
        let class = self.enter_local(&declaration, name, Nesting::Anonymous, scope, Some(header))?;
        let mut anonymous = self.class(&class)?;
        let constructor = self.anonymous_constructor(&call, member, creation.outer.as_ref(), span);
        call.callee = Callee { class: class.name.clone(), selector: constructor.selector.clone() };
        call.arguments.splice(0..0, creation.outer);
        anonymous.methods.insert(0, constructor);
        let outer = class.is_inner.then(|| self.path_to(&self.here.class, span));
        let new = New { constructor: call, outer, anonymous: Some(anonymous) };
        Ok(Expr::new(ExprKind::New(Box::new(new)), class.this_type(), span))
    }

    pub(super) fn local_class(&mut self, declaration: &Arc<ast::ClassDecl>) -> Checked<typed::Class> {
        let simple_name = declaration.name.name.clone();
        if self
            .here
            .scope
            .links_in_class()
            .any(|it| matches!(it, Link::LocalClass { simple_name: it, .. } if *it == simple_name))
        {
            return error(declaration.name.span, format!("there is already a class called `{simple_name}`"));
        }
        let name = self.local_class_name(&simple_name, declaration.span);
        self.here.scope = self.here.scope.with(Link::LocalClass { simple_name, name: name.clone() });
        let class = self.enter_local(declaration, name, Nesting::Local, self.here.scope.clone(), None)?;
        self.class(&class)
    }

    fn enter_local(
        &self,
        declaration: &Arc<ast::ClassDecl>,
        name: Name,
        nesting: Nesting,
        scope: Scope,
        header: Option<Header>,
    ) -> Checked<ClassRef> {
        let placement = Placement { name, nesting, enclosing: Some(&self.here.class), scope };
        let classes = self.table.declare_local(declaration, placement, header)?;
        self.table.complete(&classes)?;
        Ok(classes[0].clone())
    }

    /// As javac numbers them. The library's methods are checked in any order, so there the position is the number.
    fn local_class_name(&self, simple_name: &str, span: Span) -> Name {
        let mut number = if self.table.is_trusted() { span.end } else { 1 };
        loop {
            let name = format!("{}${number}{simple_name}", self.here.class.name);
            if !self.table.has_met(&name) {
                return name.into();
            }
            number += 1;
        }
    }
}
