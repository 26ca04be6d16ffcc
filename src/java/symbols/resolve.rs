//! What the names of types mean, and the types that the source writes with them.

use std::sync::Arc;

use super::{ClassRef, ClassSymbol, Link, Scope, Table};
use crate::ir::{Name, Origin, Span};
use crate::java::Rejection;
use crate::java::advice;
use crate::java::syntax::ast::{self, Flags, Ident, TypeKind, Variance};
use crate::java::typed::Hierarchy;
use crate::java::types::{ClassType, Type, TypeVariable, Wildcard, list};

/// What a name stands for, where it is not a variable. Whatever is not known to be a type may be a package.
pub enum Meaning {
    Type(Type),
    Package(Vec<Ident>),
}

pub fn dotted(path: &[Ident]) -> String {
    list(path.iter().map(|part| &part.name), ".")
}

impl Table {
    pub fn resolve_type(&self, ty: &ast::Type, scope: &Scope) -> Result<Type, Rejection> {
        Ok(match &ty.kind {
            TypeKind::Void => Type::Void,
            TypeKind::Var => return Err(Rejection::error(ty.span, "`var` cannot be used here: write the type")),
            TypeKind::Primitive(primitive) => Type::Primitive(*primitive),
            TypeKind::Named(segments) => self.resolve_segments(segments, scope)?,
            TypeKind::Array(item) => self.resolve_type(item, scope)?.array(),
            TypeKind::Wildcard(None) => Wildcard::Any.into(),
            TypeKind::Wildcard(Some((Variance::Extends, it))) => {
                Wildcard::Extends(self.resolve_argument(it, scope)?).into()
            }
            TypeKind::Wildcard(Some((Variance::Super, it))) => {
                Wildcard::Super(self.resolve_argument(it, scope)?).into()
            }
        })
    }

    pub fn resolve_argument(&self, ty: &ast::Type, scope: &Scope) -> Result<Type, Rejection> {
        let argument = self.resolve_type(ty, scope)?;
        if argument.is_reference() {
            return Ok(argument);
        }
        let message = format!("`{argument}` cannot go between `<` and `>`: write `{}`", argument.boxed());
        Err(Rejection::error(ty.span, message))
    }

    /// A type that is extended, implemented or instantiated.
    pub fn resolve_supertype(&self, ty: &ast::Type, scope: &Scope) -> Result<Arc<ClassType>, Rejection> {
        match self.resolve_type(ty, scope)? {
            Type::Class(class) if class.arguments.iter().all(|argument| argument.wildcard().is_none()) => Ok(class),
            Type::Class(_) => Err(Rejection::error(ty.span, "`?` cannot be used here: name a type")),
            other => Err(Rejection::error(
                ty.span,
                format!("a class or an interface is needed here, and `{other}` is neither"),
            )),
        }
    }

    /// The class of a written type, leaving its arguments alone.
    pub(super) fn class_named_by(&self, ty: &ast::Type, scope: &Scope) -> Option<Name> {
        let TypeKind::Named(segments) = &ty.kind else { return None };
        let found = self.resolve_path(segments.iter().map(|segment| &segment.name), scope).ok()?;
        found.class().map(|class| class.name.clone())
    }

    pub fn resolve_path<'a>(
        &self,
        path: impl IntoIterator<Item = &'a Ident>,
        scope: &Scope,
    ) -> Result<Type, Rejection> {
        let start = Meaning::Package(Vec::new());
        let meaning = path.into_iter().try_fold(start, |meaning, name| self.select(meaning, name, scope))?;
        self.expect_type(meaning, scope)
    }

    fn resolve_segments(&self, segments: &[ast::Segment], scope: &Scope) -> Result<Type, Rejection> {
        let mut meaning = Meaning::Package(Vec::new());
        for segment in segments {
            meaning = self.select(meaning, &segment.name, scope)?;
            if let Some(arguments) = segment.arguments.as_ref().filter(|arguments| !arguments.is_empty()) {
                let generic = self.expect_type(meaning, scope)?;
                meaning = Meaning::Type(self.parameterise(&generic, arguments, segment.name.span, scope)?);
            }
        }
        self.expect_type(meaning, scope)
    }

    pub fn parameterise(&self, ty: &Type, written: &[ast::Type], span: Span, scope: &Scope) -> Result<Type, Rejection> {
        let arguments = written.iter().map(|it| self.resolve_argument(it, scope)).collect::<Result<Vec<_>, _>>()?;
        let no_arguments = || Rejection::error(span, format!("`{ty}` takes no types between `<` and `>`"));
        let class = ty.class().ok_or_else(no_arguments)?.with_arguments(arguments);
        if scope.file().origin != Origin::Library {
            let symbol = self.class(&class.name);
            let variables = &symbol.variables;
            if variables.is_empty() {
                return Err(no_arguments());
            } else if symbol.ty.outer.is_some() && class.outer.is_none() {
                return Err(Rejection::error(
                    span,
                    format!("`{ty}` has types between `<` and `>`, so the class around it needs them too"),
                ));
            } else if variables.len() != written.len() {
                let (count, names) =
                    (advice::count(variables.len(), "type"), list(variables.iter().map(|it| it.name()), ", "));
                return Err(Rejection::error(
                    span,
                    format!("`{ty}` takes {count} between `<` and `>`, as in `{ty}<{names}>`"),
                ));
            }
            self.unchecked_types.borrow_mut().push((class.clone(), span));
        }
        Ok(Type::Class(class))
    }

    pub fn expect_type(&self, meaning: Meaning, scope: &Scope) -> Result<Type, Rejection> {
        match meaning {
            Meaning::Type(ty) => Ok(ty),
            Meaning::Package(path) => Err(self.unknown_type(&path, scope)),
        }
    }

    /// What `qualifier.name` means. The empty package as qualifier asks for a simple name.
    pub fn select(&self, qualifier: Meaning, name: &Ident, scope: &Scope) -> Result<Meaning, Rejection> {
        match qualifier {
            Meaning::Package(mut path) => {
                let found = if path.is_empty() {
                    self.find_type(name, scope)?
                } else {
                    self.class_in_package(&dotted(&path), name, scope)?.map(Type::named)
                };
                Ok(found.map(Meaning::Type).unwrap_or_else(|| {
                    path.push(name.clone());
                    Meaning::Package(path)
                }))
            }
            Meaning::Type(outer) => match self.select_member_type(&outer, name, scope)? {
                Some(member) => Ok(Meaning::Type(member)),
                None => Err(Rejection::error(name.span, format!("`{outer}` has no class called `{}`", name.name))),
            },
        }
    }

    pub fn select_member_type(&self, outer: &Type, name: &Ident, scope: &Scope) -> Result<Option<Type>, Rejection> {
        let Some(outer) = outer.class() else { return Ok(None) };
        let Some(member) = self.member_class(&self.class(&outer.name), name)? else { return Ok(None) };
        if !self.is_class_accessible(&member, scope) {
            return Err(advice::inaccessible(name.span, &member.describe(), member.flags, &outer.name));
        }
        if !member.is_inner && outer.is_parameterised() {
            return Err(Rejection::error(name.span, "a static class cannot be reached through a type with `<...>`"));
        }
        Ok(Some(self.member_type(outer, &member)))
    }

    fn member_type(&self, outer: &Arc<ClassType>, member: &ClassSymbol) -> Type {
        let outer = member.ty.outer.as_ref().and_then(|declared| self.ancestor(outer, &declared.name));
        let outer = outer.filter(|outer| outer.is_parameterised());
        Type::Class(Arc::new(ClassType { name: member.name.clone(), arguments: Vec::new(), outer }))
    }

    fn find_type(&self, name: &Ident, scope: &Scope) -> Result<Option<Type>, Rejection> {
        let mut is_static = false;
        let usable = |ty: Type, is_forbidden: bool| match is_forbidden {
            true => {
                Err(Rejection::error(name.span, format!("`{ty}` belongs to each object, so static code cannot use it")))
            }
            false => Ok(Some(ty)),
        };
        let variable_among = |variables: &[TypeVariable]| {
            variables.iter().find(|variable| variable.name() == &*name.name).cloned().map(Type::Variable)
        };
        for link in scope.links() {
            match link {
                Link::Static => is_static = true,
                Link::LocalClass { simple_name, name: class } if *simple_name == name.name => {
                    return Ok(Some(Type::named(class.clone())));
                }
                Link::TypeVariables(variables) => {
                    if let Some(variable) = variable_among(variables) {
                        return usable(variable, is_static);
                    }
                }
                Link::Class(class) => {
                    let class = self.class(class);
                    if let Some(variable) = variable_among(&class.variables) {
                        return usable(variable, is_static);
                    }
                    let is_inherited =
                        |it: &ClassRef| !it.flags.has(Flags::PRIVATE) || it.enclosing.as_ref() == Some(&class.name);
                    if let Some(member) = self.member_class(&class, name)?.filter(is_inherited) {
                        let ty = self.member_type(&class.ty, &member);
                        let needs_arguments =
                            ty.class().is_some_and(|it| it.outer.is_some()) && class.ty.is_parameterised();
                        return usable(ty, is_static && needs_arguments);
                    }
                }
                _ => {}
            }
        }
        Ok(self.class_in_file(name, scope)?.map(Type::named))
    }

    /// A member class that `class` declares or inherits.
    pub(super) fn member_class(&self, class: &ClassRef, name: &Ident) -> Result<Option<ClassRef>, Rejection> {
        let (mut queue, mut next) = (vec![class.clone()], 0);
        let mut found: Option<ClassRef> = None;
        while let Some(class) = queue.get(next).cloned() {
            next += 1;
            match (self.declared_class(&class, &name.name), &found) {
                (None, _) => {
                    let unseen = |parent: &&Name| queue.iter().all(|seen| seen.name != **parent);
                    let parents: Vec<_> = self.parents(&class).iter().filter(unseen).map(|it| self.class(it)).collect();
                    queue.extend(parents);
                }
                (Some(member), Some(first)) if !first.flags.has(Flags::PRIVATE) => {
                    let is_hidden = first.enclosing.as_ref().is_some_and(|owner| self.is_subclass(owner, &class.name));
                    if !member.flags.has(Flags::PRIVATE) && !is_hidden {
                        return Err(advice::ambiguous(name, &first.name, &member.name));
                    }
                }
                (member, _) => found = member,
            }
        }
        Ok(found)
    }

    fn declared_class(&self, class: &ClassSymbol, name: &str) -> Option<ClassRef> {
        let declares = |it: &ast::Member| matches!(it, ast::Member::Class(member) if &*member.name.name == name);
        if class.declaration().is_some_and(|declaration| !declaration.members.iter().any(declares)) {
            return None;
        }
        self.find(&[&class.name, "$", name].concat())
    }

    /// Whether package access reaches from `scope` to `class`. It always does between units, so that a `package` line
    /// keeps no one from the teacher's classes.
    pub fn shares_package(&self, class: &ClassSymbol, scope: &Scope) -> bool {
        let file = scope.file();
        if class.origin == file.origin { class.package == file.package } else { class.origin != Origin::Library }
    }

    pub fn shares_top_level(&self, class: &ClassSymbol, scope: &Scope) -> bool {
        scope.classes().last().is_some_and(|top| *top == class.top)
            || !self.surroundings.respects_private && self.is_aliased(&class.top)
    }

    pub fn is_class_accessible(&self, class: &ClassSymbol, scope: &Scope) -> bool {
        let inherits = |owner: &Name| scope.classes().any(|it| self.is_subclass(it, owner));
        match class.flags {
            flags if flags.has(Flags::PUBLIC) => true,
            flags if flags.has(Flags::PRIVATE) => self.shares_top_level(class, scope),
            _ if self.shares_package(class, scope) => true,
            flags => flags.has(Flags::PROTECTED) && class.enclosing.as_ref().is_some_and(inherits),
        }
    }
}
