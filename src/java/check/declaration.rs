//! The rules for declaring a class and its members (JLS 8, 9), apart from those of overriding.

use rustc_hash::FxHashSet;

use super::annotation::Site;
use super::rules::declaration::check_distinct;
use super::rules::modifiers;
use super::{Checked, Checker, error};
use crate::java::symbols::{ClassSymbol, MethodRef, Nesting};
use crate::java::syntax::ast::{self, ClassDecl, ClassKind, Flags, MethodDecl, MethodKind};
use crate::java::typed::Hierarchy;
use crate::java::types::THROWABLE;

const NOT_COMPONENT_NAMES: [&str; 8] =
    ["clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"];

impl Checker<'_> {
    /// Checks the class that the checker is in.
    pub(super) fn check_declarations(&mut self) -> Checked<()> {
        let class = self.here.class.clone();
        let Some(declaration) = class.declaration() else { return Ok(()) };
        if class.nesting != Nesting::Anonymous {
            self.check_header(&class, declaration)?;
        }
        self.check_fields(&class, declaration)?;
        let mut selectors = FxHashSet::default();
        for method in self.table.methods(&class) {
            if !selectors.insert(&method.selector) {
                return error(
                    method.span,
                    format!("{} already has {}", class.describe(), method.describe(&method.ty.raw().parameters)),
                );
            }
            if let Some(written) = method.declaration() {
                self.check_method(&class, method, written)?;
            }
        }
        self.rules.check_inheritance(&class)
    }

    fn check_header(&mut self, class: &ClassSymbol, declaration: &ClassDecl) -> Checked<()> {
        let (span, name) = (class.span(), || class.describe());
        let in_interface = class.enclosing.as_ref().is_some_and(|outer| self.table.class(outer).is_interface());
        modifiers::check_class(class, declaration.modifiers.flags, in_interface)?;
        self.check_annotations(&declaration.modifiers.annotations, Site::Class)?;
        if self.here.enclosing().skip(1).any(|outer| outer.class.simple_name == class.simple_name) {
            return error(span, format!("{} cannot have the name of a class that it is in", name()));
        } else if class.ty.is_parameterised() && self.table.is_subclass(&class.name, THROWABLE) {
            return error(span, "an exception class cannot be generic");
        }
        self.rules.check_type_parameters(&class.variables, &declaration.type_parameters)?;
        let header = self.table.header(class);
        for (ty, written) in header.superclass.iter().zip(&declaration.superclass) {
            self.rules.check_supertype(class, ty, false, written.span)?;
        }
        for (index, (ty, written)) in header.interfaces.iter().zip(&declaration.interfaces).enumerate() {
            self.rules.check_supertype(class, ty, true, written.span)?;
            if header.interfaces[..index].iter().any(|earlier| earlier.name == ty.name) {
                return error(written.span, "this interface is named twice");
            }
        }
        self.rules.check_sealing(class, declaration)
    }

    fn check_fields(&mut self, class: &ClassSymbol, declaration: &ClassDecl) -> Checked<()> {
        let mut names = FxHashSet::default();
        for field in self.table.fields(class) {
            let (name, span) = (&field.name, field.span);
            if !names.insert(name) {
                return error(span, format!("{} already has a field called `{name}`", class.describe()));
            }
            let Some(written) = &field.declaration else {
                if field.ordinal.is_none() && NOT_COMPONENT_NAMES.contains(&&**name) {
                    return error(span, format!("a record's component cannot be called `{name}`"));
                }
                continue;
            };
            modifiers::check_field(class, written)?;
            self.check_annotations(&written.modifiers.annotations, Site::Variable)?;

            self.check_static_constant(field)?;
        }
        for component in &declaration.components {
            self.check_annotations(&component.modifiers.annotations, Site::Component)?;
        }
        for constant in &declaration.constants {
            self.check_annotations(&constant.annotations, Site::Variable)?;
        }
        for member in &declaration.members {
            if let ast::Member::Initialiser { is_static, body } = member
                && (class.is_interface() || (class.kind == ClassKind::Record && !is_static))
            {
                return error(body.span, format!("{} cannot have this block", class.describe()));
            }
        }
        Ok(())
    }

    fn check_method(&mut self, class: &ClassSymbol, method: &MethodRef, written: &MethodDecl) -> Checked<()> {
        modifiers::check_method(class, written)?;
        self.check_annotations(&written.modifiers.annotations, Site::Method(method))?;
        self.rules.check_type_parameters(&method.ty.variables, &written.type_parameters)?;
        check_distinct(written.parameters.iter().map(|it| &it.name), "a parameter")?;
        for (ty, written) in method.ty.throws.iter().zip(&written.throws) {
            self.rules.check_throwable(ty, written.span)?;
        }
        let problem = match (written.body.is_some(), method.flags.has(Flags::ABSTRACT | Flags::NATIVE)) {
            _ if method.is_constructor() && (class.is_interface() || class.nesting == Nesting::Anonymous) => {
                "cannot be a constructor here"
            }
            (true, true) if class.is_interface() => {
                "is in an interface, so it can have a body only if it is `default`, `static` or `private`"
            }
            (true, true) => "is `abstract` or `native`, so it cannot have a body",
            (false, false) => "needs a body in braces, with no `;` before it",
            _ if written.default.is_some() && class.kind != ClassKind::Annotation => "cannot have a default value",
            _ if class.kind == ClassKind::Annotation && !written.parameters.is_empty() => {
                "is in an annotation, so it cannot have parameters"
            }
            _ if class.kind == ClassKind::Record => return self.rules.check_record_method(class, method, written),
            _ if written.kind == MethodKind::CompactConstructor => "needs a list of parameters",
            _ => return Ok(()),
        };
        error(method.span, format!("{} {problem}", method.describe(&method.ty.parameters)))
    }
}
