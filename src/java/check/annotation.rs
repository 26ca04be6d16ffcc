//! Annotations (JLS 9.7). They change nothing in a run, but javac checks them.

use super::{Checked, Checker, error};
use crate::java::advice;
use crate::java::symbols::{ClassSymbol, MethodRef};
use crate::java::syntax::ast::{Annotation, ClassKind, ElementValue, Flags};
use crate::java::typed::ExprKind;
use crate::java::types::{ENUM, Type};

/// What an annotation is on.
#[derive(Clone, Copy)]
pub enum Site<'a> {
    Class,
    Method(&'a MethodRef),
    Variable,
    Component,
    /// It is the value of another annotation's element.
    Element,
}

impl Checker<'_> {
    pub(super) fn check_annotations(&mut self, annotations: &[Annotation], site: Site) -> Checked<()> {
        let mut seen = Vec::new();
        for annotation in annotations.iter().filter(|_| !self.table.is_trusted()) {
            let ty = self.check_annotation(annotation, site)?;
            // One that a program declares may be repeatable.
            if seen.contains(&ty) && ty.class().is_some_and(|it| self.table.class(&it.name).declaration().is_none()) {
                return error(annotation.span, format!("`@{ty}` is written twice"));
            }
            seen.push(ty);
        }
        Ok(())
    }

    fn check_annotation(&mut self, annotation: &Annotation, site: Site) -> Checked<Type> {
        let ty =
            self.table.resolve_path(&annotation.path, &self.here.scope).or_else(|rejection| {
                match &annotation.path[..] {
                    [name] if advice::nearest(&name.name, ["Override"]).is_some() => {
                        error(name.span, "this is spelt `@Override`")
                    }
                    _ => Err(rejection),
                }
            })?;
        let Some(class) = ty.class().map(|it| self.table.class(&it.name)).filter(|it| it.kind == ClassKind::Annotation)
        else {
            return error(annotation.span, format!("`{ty}` is not an annotation"));
        };
        if let Some(problem) = self.misplacement(&class, site) {
            return error(annotation.span, format!("`@{ty}` {problem}"));
        }
        let elements = self.table.methods(&class);
        for (name, value) in &annotation.elements {
            match elements.iter().find(|element| element.name == name.name) {
                Some(element) => self.check_element(value, &element.ty.returns)?,
                None => return error(name.span, format!("`@{ty}` takes no `{}`", name.name)),
            }
        }
        let is_required =
            |it: &&MethodRef| it.declaration().map_or(&*it.name == "value", |written| written.default.is_none());
        match elements
            .iter()
            .filter(is_required)
            .find(|it| annotation.elements.iter().all(|(name, _)| name.name != it.name))
        {
            Some(missing) => error(annotation.span, format!("`@{ty}` needs its `{}` in brackets", missing.name)),
            None => Ok(ty),
        }
    }

    /// What is wrong, if anything, with one of the language's own annotations being here.
    fn misplacement(&self, annotation: &ClassSymbol, site: Site) -> Option<&'static str> {
        let class = &self.here.class;
        let (fits, problem) = match (&*annotation.name, site) {
            ("java.lang.Override", Site::Method(method)) if !method.is_constructor() => {
                let is_accessor = class.kind == ClassKind::Record
                    && method.erased.is_empty()
                    && self.table.fields(class).iter().any(|field| field.name == method.name && !field.is_static());
                let problem = "is on a method that overrides nothing: check its name and its parameters' types";
                (is_accessor || self.rules.overrides_something(class, method), problem)
            }
            ("java.lang.Override", _) => (matches!(site, Site::Component), "can only go on a method"),
            ("java.lang.FunctionalInterface", _) => (
                matches!(site, Site::Class) && self.table.function(class).is_some(),
                "is for an interface with exactly one abstract method",
            ),
            ("java.lang.SafeVarargs", _) => {
                let is_fixed =
                    |it: &MethodRef| it.is_constructor() || it.flags.has(Flags::STATIC | Flags::FINAL | Flags::PRIVATE);
                (
                    matches!(site, Site::Method(it) if it.is_varargs && is_fixed(it)),
                    "is for a method with `...` that cannot be overridden",
                )
            }
            _ => return None,
        };
        (!fits).then_some(problem)
    }

    fn check_element(&mut self, value: &ElementValue, ty: &Type) -> Checked<()> {
        let item = ty.item().unwrap_or(ty);
        match value {
            ElementValue::Array(values) => values.iter().try_for_each(|value| self.check_element(value, item)),
            ElementValue::Annotation(annotation) => self.check_annotation(annotation, Site::Element).map(drop),
            ElementValue::Expr(expr) => match self.expr_as(expr, item)?.kind {
                ExprKind::Constant(_) | ExprKind::ClassLiteral(_) => Ok(()),
                ExprKind::Field(_) if self.table.extends(item, ENUM) => Ok(()),
                _ => error(expr.span, "an annotation's value has to be a constant"),
            },
        }
    }
}
