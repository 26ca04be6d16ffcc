//! Resolves the header and the members' signatures of a class that is written in source, and adds implicit members.

use std::sync::{Arc, OnceLock};

use super::{
    ACCESS, CONSTRUCTOR, ClassSymbol, FieldRef, FieldSymbol, Header, Link, MethodRef, MethodSource, MethodSymbol,
    MethodType, Scope, Table, enter,
};
use crate::ir::Name;
use crate::java::Rejection;
use crate::java::syntax::ast::{self, ClassKind, Flags, MethodKind};
use crate::java::types::{ClassType, ENUM, OBJECT, RECORD, Type, TypeVariable};

/// A class with its declaration. Errors are noted on the class, so that each method here gives some answer.
pub struct Written<'a> {
    pub table: &'a Table,
    pub class: &'a ClassSymbol,
    pub declaration: &'a ast::ClassDecl,
}

impl Written<'_> {
    /// The names of its supertypes, which can be found without resolving their type arguments.
    pub fn parents(&self) -> Vec<Name> {
        let scope = self.class.header_scope();
        let written = self.declaration.superclass.iter().chain(&self.declaration.interfaces);
        written.filter_map(|ty| self.table.class_named_by(ty, &scope)).collect()
    }

    pub fn header(&self) -> Header {
        let scope = self.class.header_scope();
        self.set_bounds(&self.class.variables, &self.declaration.type_parameters, &scope);
        let supertype = |ty| self.class.note(self.table.resolve_supertype(ty, &scope));
        let mut interfaces: Vec<_> = self.declaration.interfaces.iter().filter_map(supertype).collect();
        if self.class.kind == ClassKind::Annotation {
            interfaces.push(ClassType::raw("java.lang.annotation.Annotation".into()));
        }
        let implicit = || match self.class.kind {
            ClassKind::Enum => Some(ClassType::raw(ENUM.into()).with_arguments(vec![self.class.this_type()])),
            ClassKind::Record => Some(ClassType::raw(RECORD.into())),
            _ => (&*self.class.name != OBJECT).then(|| ClassType::raw(OBJECT.into())),
        };
        Header { superclass: self.declaration.superclass.as_ref().and_then(supertype).or_else(implicit), interfaces }
    }

    fn set_bounds(&self, variables: &[TypeVariable], parameters: &[ast::TypeParameter], scope: &Scope) {
        if self.class.origin != crate::ir::Origin::Library {
            self.table.own_variables(variables);
        }
        for (variable, parameter) in variables.iter().zip(parameters) {
            let bounds: Vec<Type> = parameter.bounds.iter().map(|bound| self.resolve(bound, scope)).collect();
            let next = |ty: &Type| if let Type::Variable(it) = ty { Some(it.upper().parts()[0].clone()) } else { None };
            let itself = Type::Variable(variable.clone());
            if bounds.iter().any(|bound| std::iter::successors(Some(bound.clone()), next).any(|ty| ty == itself)) {
                let message = format!("the type parameter `{itself}` cannot extend itself");
                self.class.note::<()>(Err(Rejection::error(parameter.name.span, message)));
            } else {
                variable.set_bounds(Some(Type::intersection(bounds)), None);
            }
        }
    }

    fn resolve(&self, ty: &ast::Type, scope: &Scope) -> Type {
        self.class.note(self.table.resolve_type(ty, scope)).unwrap_or_else(Type::object)
    }

    pub fn fields(&self) -> Vec<FieldRef> {
        let (scope, constant) = (self.class.body_scope(), Flags::PUBLIC | Flags::STATIC | Flags::FINAL);
        let field = |name: &ast::Ident, flags, ty| FieldSymbol {
            name: name.name.clone(),
            owner: self.class.name.clone(),
            flags,
            ty,
            ordinal: None,
            declaration: None,
            constant: OnceLock::new(),
            span: name.span,
        };
        let mut fields = Vec::new();
        for (ordinal, it) in (0..).zip(&self.declaration.constants) {
            fields.push(FieldSymbol { ordinal: Some(ordinal), ..field(&it.name, constant, self.class.this_type()) });
        }
        for it in &self.declaration.components {
            fields.push(field(&it.name, Flags::PRIVATE | Flags::FINAL, self.resolve(&it.ty, &scope)));
        }
        for member in &self.declaration.members {
            let ast::Member::Field(it) = member else { continue };
            let flags = it.modifiers.flags | if self.class.is_interface() { constant } else { Flags::NONE };
            let ty = self.resolve(&it.ty, &scope.for_member(flags));
            fields.push(FieldSymbol { declaration: Some(it.clone()), ..field(&it.name, flags, ty) });
        }
        fields.into_iter().map(Arc::new).collect()
    }

    pub fn methods(&self) -> Vec<MethodRef> {
        let scope = self.class.body_scope();
        let mut methods = Vec::new();
        for member in &self.declaration.members {
            if let ast::Member::Method(method) = member {
                methods.push(self.method(method, &scope));
            }
        }
        let has_constructor = methods.iter().any(MethodSymbol::is_constructor);
        let is_anonymous = self.class.nesting == super::Nesting::Anonymous;
        let mut implicit = self.implicit_methods();
        if self.class.kind == ClassKind::Record || !(has_constructor || is_anonymous || self.class.is_interface()) {
            implicit.push(self.implicit_constructor());
        }
        // An enum's own two stay, so that declaring one of them is found to be a duplicate.
        implicit.retain(|it| it.is_static() || methods.iter().all(|written| written.selector != it.selector));
        implicit.into_iter().chain(methods).map(Arc::new).collect()
    }

    fn method(&self, declaration: &Arc<ast::MethodDecl>, scope: &Scope) -> MethodSymbol {
        let flags = declaration.modifiers.flags | self.implicit_flags(declaration);
        let variables = enter::type_variables(&declaration.type_parameters);
        let scope = scope.for_method(flags, &variables);
        self.set_bounds(&variables, &declaration.type_parameters, &scope);
        let is_compact = declaration.kind == MethodKind::CompactConstructor;
        let parameters = if is_compact { &self.declaration.components } else { &declaration.parameters };
        let ty = MethodType {
            bounds: variables.iter().map(TypeVariable::upper).collect(),
            variables,
            returns: self.resolve(&declaration.result, &scope),
            parameters: parameters.iter().map(|parameter| self.resolve(&parameter.ty, &scope)).collect(),
            throws: declaration.throws.iter().map(|ty| self.resolve(ty, &scope)).collect(),
        };
        let name =
            if declaration.kind == MethodKind::Method { declaration.name.name.clone() } else { CONSTRUCTOR.into() };
        let symbol = MethodSymbol::new(self.class, name, flags, ty, MethodSource::Written(declaration.clone()));
        MethodSymbol { is_varargs: ends_in_varargs(parameters), span: declaration.name.span, ..symbol }
    }

    fn implicit_flags(&self, method: &ast::MethodDecl) -> Flags {
        let written = method.modifiers.flags;
        match self.class.kind {
            ClassKind::Enum if method.kind != MethodKind::Method => Flags::PRIVATE,
            _ if !self.class.is_interface() || written.has(Flags::PRIVATE) => Flags::NONE,
            _ if written.has(Flags::STATIC | Flags::DEFAULT) => Flags::PUBLIC,
            _ => Flags::PUBLIC | Flags::ABSTRACT,
        }
    }

    fn components(&self) -> &[FieldRef] {
        if self.declaration.components.is_empty() {
            return &[];
        }
        &self.table.fields(self.class)[..self.declaration.components.len()]
    }

    fn implicit_constructor(&self) -> MethodSymbol {
        let flags =
            if self.class.kind == ClassKind::Enum { Flags::PRIVATE } else { Flags(self.class.flags.0 & ACCESS.0) };
        let ty = MethodType::plain(self.components().iter().map(|field| field.ty.clone()).collect(), Type::Void);
        let symbol = MethodSymbol::new(self.class, CONSTRUCTOR.into(), flags, ty, MethodSource::ImplicitConstructor);
        MethodSymbol { is_varargs: ends_in_varargs(&self.declaration.components), ..symbol }
    }

    fn implicit_methods(&self) -> Vec<MethodSymbol> {
        let method = |name: &str, flags, parameters, returns, source| {
            let ty = MethodType::plain(parameters, returns);
            MethodSymbol::new(self.class, name.into(), Flags::PUBLIC | flags, ty, source)
        };
        match self.class.kind {
            ClassKind::Enum => vec![
                method("values", Flags::STATIC, vec![], self.class.this_type().array(), MethodSource::EnumValues),
                method(
                    "valueOf",
                    Flags::STATIC,
                    vec![Type::string()],
                    self.class.this_type(),
                    MethodSource::EnumValueOf,
                ),
            ],
            ClassKind::Record => {
                let accessor =
                    |it: &FieldRef| method(&it.name, Flags::NONE, vec![], it.ty.clone(), MethodSource::Accessor);
                let of_object = [
                    method("toString", Flags::FINAL, vec![], Type::string(), MethodSource::RecordToString),
                    method("hashCode", Flags::FINAL, vec![], Type::INT, MethodSource::RecordHash),
                    method("equals", Flags::FINAL, vec![Type::object()], Type::BOOLEAN, MethodSource::RecordEquals),
                ];
                self.components().iter().map(accessor).chain(of_object).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn ends_in_varargs(parameters: &[ast::Parameter]) -> bool {
    parameters.last().is_some_and(|parameter| parameter.is_varargs)
}

impl Scope {
    /// From a class's body, the scope of a field or an initialiser with these modifiers.
    pub fn for_member(&self, flags: Flags) -> Scope {
        if flags.has(Flags::STATIC) { self.with(Link::Static) } else { self.clone() }
    }

    pub fn for_method(&self, flags: Flags, variables: &[TypeVariable]) -> Scope {
        let scope = self.for_member(flags);
        if variables.is_empty() { scope } else { scope.with(Link::TypeVariables(variables.to_vec())) }
    }
}
