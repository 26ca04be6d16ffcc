//! The rules for declaring a class and its members (JLS 8, 9), apart from those of overriding.

use rustc_hash::FxHashSet;

use super::annotation::Site;
use super::modifiers::{self, openness};
use super::{Checked, Checker, error};
use crate::ir::Span;
use crate::java::symbols::{ClassSymbol, MethodRef, Nesting};
use crate::java::syntax::ast::{self, ClassDecl, ClassKind, Flags, Ident, MethodDecl, MethodKind};
use crate::java::typed::Hierarchy;
use crate::java::types::{ClassType, ENUM, RECORD, THROWABLE, Type, TypeVariable};

const NOT_COMPONENT_NAMES: [&str; 8] =
    ["clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"];

fn check_distinct<'a>(names: impl IntoIterator<Item = &'a Ident>, what: &str) -> Checked<()> {
    let mut seen = FxHashSet::default();
    match names.into_iter().find(|name| !seen.insert(&name.name)) {
        Some(name) => error(name.span, format!("there is already {what} called `{}`", name.name)),
        None => Ok(()),
    }
}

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
        self.check_inheritance(&class)
    }

    fn check_header(&mut self, class: &ClassSymbol, declaration: &ClassDecl) -> Checked<()> {
        let (span, name) = (class.span(), || class.describe());
        let in_interface = class.enclosing.as_ref().is_some_and(|outer| self.table.class(outer).is_interface());
        modifiers::check_class(class, declaration.modifiers.flags, in_interface)?;
        self.check_annotations(&declaration.modifiers.annotations, Site::Class)?;
        if self.enclosing().skip(1).any(|outer| outer.class.simple_name == class.simple_name) {
            return error(span, format!("{} cannot have the name of a class that it is in", name()));
        } else if class.ty.is_parameterised() && self.table.is_subclass(&class.name, THROWABLE) {
            return error(span, "an exception class cannot be generic");
        }
        self.check_type_parameters(&class.variables, &declaration.type_parameters)?;
        let header = self.table.header(class);
        for (ty, written) in header.superclass.iter().zip(&declaration.superclass) {
            self.check_supertype(class, ty, false, written.span)?;
        }
        for (index, (ty, written)) in header.interfaces.iter().zip(&declaration.interfaces).enumerate() {
            self.check_supertype(class, ty, true, written.span)?;
            if header.interfaces[..index].iter().any(|earlier| earlier.name == ty.name) {
                return error(written.span, "this interface is named twice");
            }
        }
        self.check_sealing(class, declaration)
    }

    fn check_supertype(&self, class: &ClassSymbol, ty: &ClassType, wants_interface: bool, span: Span) -> Checked<()> {
        let parent = self.table.class(&ty.name);
        let is_nested_in_class = parent.name.strip_prefix(&*class.name).is_some_and(|rest| rest.starts_with('$'));
        let problem = match (parent.is_interface(), wants_interface) {
            (true, false) => "is an interface, so write `implements`, not `extends`",
            (false, true) if class.is_interface() => "is a class, and an interface can extend only interfaces",
            (false, true) => "is a class, so write `extends`, not `implements`",
            _ if parent.kind == ClassKind::Enum || matches!(&*parent.name, ENUM | RECORD) => "cannot be extended",
            _ if parent.flags.has(Flags::FINAL) => "is `final`, so it cannot be extended",
            _ if is_nested_in_class && parent.top == class.top => "is inside the class that extends it",
            _ if parent.flags.has(Flags::SEALED) && !self.permits(&parent, class) => {
                "is `sealed`, and does not permit this class"
            }
            _ => return Ok(()),
        };
        error(span, format!("{} {problem}", parent.describe()))
    }

    fn permits(&self, sealed: &ClassSymbol, class: &ClassSymbol) -> bool {
        let is_named = |ty: &ast::Type| {
            self.table.resolve_type(ty, &sealed.header_scope()).is_ok_and(|it| it.is_class(&class.name))
        };
        match sealed.declaration().filter(|_| class.nesting != Nesting::Local && sealed.origin == class.origin) {
            Some(declaration) if declaration.permits.is_empty() => sealed.span().file == class.span().file,
            Some(declaration) => declaration.permits.iter().any(is_named),
            None => false,
        }
    }

    fn check_sealing(&self, class: &ClassSymbol, declaration: &ClassDecl) -> Checked<()> {
        let has_sealed_parent =
            self.table.header(class).supertypes().any(|it| self.table.class(&it.name).flags.has(Flags::SEALED));
        let subclasses = if class.flags.has(Flags::SEALED) { self.table.direct_subclasses(class) } else { Vec::new() };
        let mut permitted = Vec::new();
        for written in &declaration.permits {
            let ty = self.table.resolve_type(written, &class.header_scope())?;
            if !subclasses.iter().any(|subclass| ty.is_class(&subclass.name)) || permitted.contains(&ty) {
                return error(written.span, "`permits` lists, once each, the classes that extend a `sealed` one");
            }
            permitted.push(ty);
        }
        let is_decided =
            class.flags.has(Flags::FINAL | Flags::SEALED | Flags::NON_SEALED) || class.kind == ClassKind::Enum;
        let problem = match class.flags {
            flags if flags.has(Flags::SEALED) && subclasses.is_empty() => "is `sealed`, so some class has to extend it",
            flags if flags.has(Flags::NON_SEALED) && !has_sealed_parent => {
                "extends nothing `sealed`, so it cannot be `non-sealed`"
            }
            _ if has_sealed_parent && !is_decided => {
                "extends a sealed type, so it has to be `final`, `sealed` or `non-sealed`"
            }
            _ => return Ok(()),
        };
        error(class.span(), format!("{} {problem}", class.describe()))
    }

    fn check_type_parameters(&self, variables: &[TypeVariable], written: &[ast::TypeParameter]) -> Checked<()> {
        check_distinct(written.iter().map(|it| &it.name), "a type parameter")?;
        for (variable, written) in variables.iter().zip(written) {
            let bound = variable.upper();
            if !matches!(bound, Type::Class(_) | Type::Variable(_) | Type::Intersection(_)) {
                return error(written.name.span, format!("a type parameter cannot extend `{bound}`"));
            }
            self.check_intersection(bound.parts(), written.name.span)?;
        }
        Ok(())
    }

    pub(super) fn check_intersection(&self, parts: &[Type], span: Span) -> Checked<()> {
        let is_new_interface = |index: usize| {
            self.table.is_interface(&parts[index]) && parts[..index].iter().all(|it| it.raw() != parts[index].raw())
        };
        if parts.len() < 2 || (parts[0].class().is_some() && (1..parts.len()).all(is_new_interface)) {
            return Ok(());
        }
        error(span, "`&` joins a class or an interface with other interfaces")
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
        self.check_type_parameters(&method.ty.variables, &written.type_parameters)?;
        check_distinct(written.parameters.iter().map(|it| &it.name), "a parameter")?;
        for (ty, written) in method.ty.throws.iter().zip(&written.throws) {
            self.check_throwable(ty, written.span)?;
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
            _ if class.kind == ClassKind::Record => return self.check_record_method(class, method, written),
            _ if written.kind == MethodKind::CompactConstructor => "needs a list of parameters",
            _ => return Ok(()),
        };
        error(method.span, format!("{} {problem}", method.describe(&method.ty.parameters)))
    }

    fn check_record_method(&self, class: &ClassSymbol, method: &MethodRef, written: &MethodDecl) -> Checked<()> {
        let components: Vec<_> = self.table.fields(class).iter().filter(|field| !field.is_static()).collect();
        let is_plain = method.ty.throws.is_empty() && method.ty.variables.is_empty();
        if !method.is_constructor() {
            let component = components.iter().find(|it| it.name == method.name && method.erased.is_empty());
            return match component {
                Some(it)
                    if !(is_plain
                        && method.flags.has(Flags::PUBLIC)
                        && !method.is_static()
                        && it.ty == method.ty.returns) =>
                {
                    error(
                        method.span,
                        format!("the method for a record's component has to be just `public {} {}()`", it.ty, it.name),
                    )
                }
                _ => Ok(()),
            };
        }
        let first = written.body.as_ref().and_then(|body| body.block().ok()?.statements.first());
        let delegation =
            first.and_then(|it| if let ast::StmtKind::ConstructorCall(call) = &it.kind { Some(call) } else { None });
        let is_canonical = components.iter().map(|it| it.ty.erased()).eq(method.erased.iter().cloned());
        let is_renamed =
            written.parameters.iter().zip(&components).any(|(parameter, it)| parameter.name.name != it.name);
        let problem = match is_canonical {
            false if delegation.is_some_and(|call| !call.is_super) => return Ok(()),
            false => "has to start with `this(...)`, since its parameters are not the record's components",
            true if delegation.is_some() => "cannot call `this(...)` or `super(...)`",
            true if is_renamed || !components.iter().map(|it| &it.ty).eq(&method.ty.parameters) => {
                "has to name its parameters as the record's header does"
            }
            true if !is_plain => "cannot have `throws` or type parameters",
            true if openness(method.flags) < openness(class.flags) => "has to be at least as public as the record",
            true => return Ok(()),
        };
        error(method.span, format!("this constructor {problem}"))
    }
}
