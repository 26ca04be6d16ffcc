//! What a compiled unit declares, for rules about a solution's structure.

use super::relations::overrides;
use super::symbols::{ClassSymbol, MethodRef, Nesting, Table};
use super::syntax::ast::{ClassKind, Flags};
use super::types::{Type, short_name};
use crate::ir::{Name, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclarationKind {
    Type(ClassKind),
    Field,
    Method,
    Constructor,
}

/// Types go by their simple names, without arguments.
pub struct Declaration {
    pub kind: DeclarationKind,
    /// The class that it is, or is a member of.
    pub class: Name,
    /// A constructor has its class's.
    pub name: String,
    /// With those that are implicit.
    pub flags: Flags,
    /// A field's type, or a method's result.
    pub ty: String,
    pub parameters: Vec<String>,
    /// Whether it is a method, written in the source, that overrides or implements another.
    pub is_override: bool,
    /// All that a class extends or implements, at any remove.
    pub ancestors: Vec<String>,
    pub span: Span,
}

/// A type as written, less its package, its outer class and its arguments. `int...` is `int[]`.
pub fn plain_type(written: &str) -> String {
    let written = written.replace("...", "[]").replace(' ', "");
    let (start, end) =
        (written.find('<').unwrap_or(written.len()), written.rfind('>').map_or(written.len(), |at| at + 1));
    [written[..start].rsplit('.').next().unwrap_or_default(), &written[end.max(start)..]].concat()
}

pub(super) fn of_class(table: &Table, class: &ClassSymbol) -> Vec<Declaration> {
    let plain = |ty: &Type| plain_type(&ty.to_string());
    let declaration = |kind, name: &str, flags, span| Declaration {
        kind,
        class: class.name.clone(),
        name: name.into(),
        flags,
        ty: String::new(),
        parameters: Vec::new(),
        is_override: false,
        ancestors: Vec::new(),
        span,
    };
    let ancestors = table.ancestors(class).iter().skip(1).map(|it| plain_type(&short_name(&it.name))).collect();
    let own = declaration(DeclarationKind::Type(class.kind), &class.simple_name, class.flags, class.span());
    let fields = table.fields(class).iter().map(|it| Declaration {
        ty: plain(&it.ty),
        ..declaration(DeclarationKind::Field, &it.name, it.flags, it.span)
    });
    let methods = table.methods(class).iter().map(|method| {
        let (kind, name) = match method.is_constructor() {
            true => (DeclarationKind::Constructor, &class.simple_name),
            false => (DeclarationKind::Method, &method.name),
        };
        Declaration {
            ty: plain(&method.ty.returns),
            parameters: method.ty.parameters.iter().map(plain).collect(),
            is_override: is_override(table, class, method),
            ..declaration(kind, name, method.flags, method.span)
        }
    });
    let own = (class.nesting != Nesting::Anonymous).then_some(Declaration { ancestors, ..own });
    own.into_iter().chain(fields).chain(methods).collect()
}

fn is_override(table: &Table, class: &ClassSymbol, method: &MethodRef) -> bool {
    let is_virtual = |it: &MethodRef| !it.is_constructor() && !it.flags.has(Flags::STATIC | Flags::PRIVATE);
    let mut inherited =
        table.declarations_named(&class.ty, &method.name).into_iter().filter(|it| it.method.owner != class.name);
    method.declaration().is_some()
        && is_virtual(method)
        && inherited.any(|it| is_virtual(&it.method) && overrides(table, &method.ty, &it.ty))
}
