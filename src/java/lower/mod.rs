//! The typed tree to IR.
//!
//! Whoever makes an object stores its enclosing instance and its captured variables in it before the constructor runs,
//! so selectors stay as the source has them. A lambda is an object of a class of its own, filled in the same way.

mod builder;
mod captures;
mod control;
mod exceptions;
mod expressions;
mod function;
mod generated;
mod objects;
mod places;
mod scope;
#[cfg(test)]
mod tests;
mod tidy;

use std::sync::Arc;

use self::captures::Captures;
use self::function::{Function, Owner};
use super::diagnostic::Rejection;
use super::typed::{self, ClassKind, Code, Role};
use super::types::OBJECT;
use super::visit::{self, Node};
use crate::ir::{self, Name};

type Result<T> = std::result::Result<T, Rejection>;

/// The field that holds an inner class's enclosing instance, or a lambda's `this`.
const OUTER: &str = "this$0";

#[derive(Debug)]
pub struct Lowered {
    pub class: ir::Class,
    /// One for each of `class.methods`: `None` for a native method, or one that is [`Code::Deferred`].
    pub bodies: Vec<Option<Arc<ir::Body>>>,
}

/// Lowers a class, and then every member, local, anonymous and lambda class in it.
pub fn class(class: &typed::Class) -> Result<Vec<Lowered>> {
    let captures = Captures::of(|visit| visit(Node::Class(class)));
    let mut classes = Classes { captures: &captures, lowered: Vec::new() };
    classes.add(Node::Class(class), class)?;
    Ok(classes.lowered)
}

/// Lowers one method of the library, with the classes that are declared in it.
pub fn deferred(class: &typed::Class, method: &typed::Method, body: &typed::Body) -> Result<(ir::Body, Vec<Lowered>)> {
    let captures = Captures::of(|visit| visit::each_part_of_body(body, visit));
    let mut classes = Classes { captures: &captures, lowered: Vec::new() };
    let mut parts = Vec::new();
    visit::each_part_of_body(body, &mut |part| parts.push(part));
    parts.into_iter().try_for_each(|part| classes.add(part, class))?;
    Ok((classes.function(class, method).written(method, body)?, classes.lowered))
}

struct Classes<'a> {
    captures: &'a Captures<'a>,
    lowered: Vec<Lowered>,
}

impl<'a> Classes<'a> {
    /// Lowers each class and lambda in `node`, which is in `class`.
    fn add(&mut self, node: Node<'a>, mut class: &'a typed::Class) -> Result<()> {
        match node {
            Node::Class(inner) => {
                class = inner;
                self.lowered.push(self.class(class)?);
            }
            Node::Lambda(lambda) => self.lowered.push(self.lambda(lambda, class)?),
            _ => {}
        }
        node.try_each_part(|part| self.add(part, class))
    }

    fn function(&self, class: &'a typed::Class, method: &typed::Method) -> Function<'a> {
        let owner = if method.is_static { Owner::Nobody } else { Owner::Object };
        Function::new(class, owner, self.captures, method.parameters.len(), method.span)
    }

    fn class(&self, class: &'a typed::Class) -> Result<Lowered> {
        let own = class.fields.iter().map(|field| ir::Field {
            name: field.name.clone(),
            ty: field.ty.clone(),
            is_static: field.is_static,
        });
        let flags = has_static_state(class).then(generated::initialisation_flags).into_iter().flatten();
        let header = ir::Class {
            name: class.name.clone(),
            simple_name: class.simple_name.clone(),
            origin: class.origin,
            is_interface: class.kind == ClassKind::Interface,
            superclass: class.superclass.clone().or_else(|| (&*class.name != OBJECT).then(|| OBJECT.into())),
            interfaces: class.interfaces.clone(),
            fields: own.chain(self.hidden_fields(&class.name, class.outer.as_ref())).chain(flags).collect(),
            methods: Vec::new(),
        };
        let mut lowered = Lowered { class: header, bodies: Vec::new() };
        for method in class.methods.iter().filter(|method| !matches!(method.code, Code::Abstract)) {
            let declared = ir::Method {
                selector: method.selector.clone(),
                is_static: method.is_static,
                is_private: method.is_private || method.role != Role::Method,
                is_native: matches!(method.code, Code::Native),
            };
            lowered.add(declared, self.function(class, method).method(method)?.map(Arc::new));
        }
        if !class.initialised_first.is_empty() && method_with(class, Role::StaticInitialiser).is_none() {
            let body = Function::new(class, Owner::Nobody, self.captures, 0, class.span).static_initialiser(&[])?;
            let method =
                ir::Method { selector: "<clinit>()".into(), is_static: true, is_private: true, is_native: false };
            lowered.add(method, Some(Arc::new(body)));
        }
        Ok(lowered)
    }

    fn lambda(&self, lambda: &'a typed::Lambda, class: &'a typed::Class) -> Result<Lowered> {
        let header = ir::Class {
            name: lambda.class.clone(),
            simple_name: "".into(),
            origin: class.origin,
            is_interface: false,
            superclass: Some(OBJECT.into()),
            interfaces: lambda.interfaces.clone(),
            fields: self
                .hidden_fields(&lambda.class, self.captures.needs_this(&lambda.class).then_some(&class.name))
                .collect(),
            methods: Vec::new(),
        };
        let function = Function::new(
            class,
            Owner::Lambda(&lambda.class),
            self.captures,
            lambda.body.parameters.len(),
            lambda.body.end,
        );
        let body = Arc::new(function.lambda_body(lambda)?);
        let mut lowered = Lowered { class: header, bodies: Vec::new() };
        for selector in lambda.selectors.iter().cloned() {
            lowered.add(
                ir::Method { selector, is_static: false, is_private: false, is_native: false },
                Some(body.clone()),
            );
        }
        Ok(lowered)
    }

    fn hidden_fields(&self, class: &Name, outer: Option<&Name>) -> impl Iterator<Item = ir::Field> {
        let outer = outer.map(|outer| (OUTER.into(), ir::Type::Class(outer.clone())));
        let captured = self.captures.fields(class).map(|(variable, name)| (name, variable.ty.erased()));
        outer.into_iter().chain(captured).map(|(name, ty)| ir::Field { name, ty, is_static: false })
    }
}

impl Lowered {
    fn add(&mut self, method: ir::Method, body: Option<Arc<ir::Body>>) {
        self.class.methods.push(method);
        self.bodies.push(body);
    }
}

fn method_with(class: &typed::Class, role: Role) -> Option<&typed::Method> {
    class.methods.iter().find(|method| method.role == role)
}

fn has_static_state(class: &typed::Class) -> bool {
    !class.initialised_first.is_empty() || method_with(class, Role::StaticInitialiser).is_some()
}
