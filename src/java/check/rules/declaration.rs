//! What a class may extend, permit and declare (JLS 8.1, 8.10).

use rustc_hash::FxHashSet;

use super::Rules;
use super::modifiers::openness;
use crate::ir::Span;
use crate::java::check::constructor::written_call;
use crate::java::check::{Checked, error};
use crate::java::symbols::{ClassSymbol, MethodRef, Nesting};
use crate::java::syntax::ast::{self, ClassDecl, ClassKind, Flags, Ident, MethodDecl};
use crate::java::types::{ClassType, ENUM, RECORD, Type, TypeVariable};

pub fn check_distinct<'a>(names: impl IntoIterator<Item = &'a Ident>, what: &str) -> Checked<()> {
    let mut seen = FxHashSet::default();
    match names.into_iter().find(|name| !seen.insert(&name.name)) {
        Some(name) => error(name.span, format!("there is already {what} called `{}`", name.name)),
        None => Ok(()),
    }
}

impl Rules<'_> {
    pub fn check_supertype(
        &self,
        class: &ClassSymbol,
        ty: &ClassType,
        wants_interface: bool,
        span: Span,
    ) -> Checked<()> {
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

    pub fn check_sealing(&self, class: &ClassSymbol, declaration: &ClassDecl) -> Checked<()> {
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

    pub fn check_type_parameters(&self, variables: &[TypeVariable], written: &[ast::TypeParameter]) -> Checked<()> {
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

    pub fn check_intersection(&self, parts: &[Type], span: Span) -> Checked<()> {
        let is_new_interface = |index: usize| {
            self.table.is_interface(&parts[index]) && parts[..index].iter().all(|it| it.raw() != parts[index].raw())
        };
        if parts.len() < 2 || (parts[0].class().is_some() && (1..parts.len()).all(is_new_interface)) {
            return Ok(());
        }
        error(span, "`&` joins a class or an interface with other interfaces")
    }

    /// Holds the arguments of the types written so far against their bounds.
    pub fn check_type_arguments(&self) -> Checked<()> {
        for (ty, span) in self.table.take_unchecked_types() {
            if let Some((argument, bound)) = self.table.argument_out_of_bounds(&ty) {
                return error(
                    span,
                    format!(
                        "`{}` needs a type that extends `{bound}`, and `{argument}` does not",
                        Type::named(ty.name.clone())
                    ),
                );
            }
        }
        Ok(())
    }

    pub fn check_record_method(&self, class: &ClassSymbol, method: &MethodRef, written: &MethodDecl) -> Checked<()> {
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
        let delegation = written.body.as_ref().and_then(|body| Some(written_call(&body.block().ok()?.statements)?.1));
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
