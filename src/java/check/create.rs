//! `new`, with diamonds and anonymous classes (JLS 15.9), and the declaration of local classes.

use std::sync::Arc;

use super::open::{Creation, Form, Invocation, Open};
use super::{Checked, Checker, error};
use crate::ir::{Callee, Dispatch, Span};
use crate::java::relations::Member;
use crate::java::symbols::{Header, Link, Nesting};
use crate::java::syntax::ast;
use crate::java::typed::{self, Call, Expr, ExprKind, New};
use crate::java::types::{ClassType, OBJECT, Type};

impl Checker<'_> {
    pub(super) fn create(&mut self, new: &ast::New, span: Span) -> Checked<Open> {
        let outer = new.outer.as_ref().map(|outer| self.value(outer)).transpose()?;
        let created = self.here.created_type(&new.ty, outer.as_ref())?;
        let class = self.table.class(&created.ty.name);
        self.rules.check_instantiable(&class, new.body.is_some(), new.ty.span)?;
        let outer = match outer {
            Some(outer) => Some(self.rules.written_outer(outer, &class)?),
            None => self.here.implicit_outer(&class, false, span)?,
        };
        let (arguments, type_arguments) =
            (self.open_all(&new.arguments)?, self.here.resolve_arguments(&new.type_arguments)?);
        if class.is_interface() && !arguments.is_empty() {
            return error(
                span,
                format!("{} is an interface, so it has no constructor to pass arguments to", class.describe()),
            );
        }
        let candidates = self.rules.with_type_arguments(
            self.here.constructors(&created, new.body.is_some()),
            &type_arguments,
            span,
        )?;
        let chosen = self.rules.choose_constructor(&class, &candidates, &arguments, new.ty.span)?;
        let creation =
            Creation { outer, leading: Vec::new(), body: new.body.clone().map(|body| (body, self.here.scope.clone())) };
        self.invoke(Invocation::new(chosen, arguments, Form::Creation(creation), span))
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
        let name = self.here.local_class_name("", span);
        let class = self.here.enter_local(&declaration, name, Nesting::Anonymous, scope, Some(header))?;
        let mut anonymous = self.class(&class)?;
        let constructor = self.anonymous_constructor(&call, member, creation.outer.as_ref(), span);
        call.callee = Callee { class: class.name.clone(), selector: constructor.selector.clone() };
        call.arguments.splice(0..0, creation.outer);
        anonymous.methods.insert(0, constructor);
        let outer = class.is_inner.then(|| self.here.path_to(&self.here.class, span));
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
        let name = self.here.local_class_name(&simple_name, declaration.span);
        self.here.scope = self.here.scope.with(Link::LocalClass { simple_name, name: name.clone() });
        let class = self.here.enter_local(declaration, name, Nesting::Local, self.here.scope.clone(), None)?;
        self.class(&class)
    }
}
