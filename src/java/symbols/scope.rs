//! What is in scope at a point in the source: a chain of declarations, innermost first, that ends at the file.

use std::sync::Arc;

use crate::ir::{Name, Origin};
use crate::java::syntax::ast;
use crate::java::typed::{Constant, Local};
use crate::java::types::TypeVariable;

pub struct FileScope {
    pub origin: Origin,
    pub package: Name,
    pub imports: Vec<ast::Import>,
    pub modules: Vec<ast::Ident>,
    /// A file of bare methods sees all of `java.base` without importing it.
    pub is_compact: bool,
}

impl FileScope {
    pub fn new(unit: &ast::Unit, origin: Origin) -> FileScope {
        let is_compact = unit.classes.iter().any(|class| class.is_implicit);
        FileScope {
            origin,
            package: super::dotted(&unit.package).into(),
            imports: unit.imports.clone(),
            modules: unit.modules.clone(),
            is_compact,
        }
    }

    pub fn empty(origin: Origin) -> FileScope {
        FileScope::new(&ast::Unit::default(), origin)
    }
}

#[derive(Clone)]
pub enum Link {
    /// A class's members and type variables.
    Class(Name),
    TypeVariables(Vec<TypeVariable>),
    LocalClass {
        simple_name: Name,
        name: Name,
    },
    Local(Local, Option<Constant>),
    /// A static member starts here: no instance, local variable or type variable further out can be used.
    Static,
    /// A constructor up to the end of its `this(...)` or `super(...)`: the next class's instance cannot be used yet.
    Prologue,
}

struct Node {
    link: Link,
    outer: Option<Arc<Node>>,
}

#[derive(Clone)]
pub struct Scope {
    file: Arc<FileScope>,
    innermost: Option<Arc<Node>>,
    depth: usize,
}

impl Scope {
    pub fn new(file: FileScope) -> Scope {
        Scope { file: Arc::new(file), innermost: None, depth: 0 }
    }

    pub fn with(&self, link: Link) -> Scope {
        let innermost = Some(Arc::new(Node { link, outer: self.innermost.clone() }));
        Scope { file: self.file.clone(), innermost, depth: self.depth + 1 }
    }

    /// This scope, with what `inner` has declared since it was `start`.
    pub fn with_declarations(&self, inner: &Scope, start: &Scope) -> Scope {
        let declared: Vec<&Link> = inner.links().take(inner.depth - start.depth).collect();
        declared.into_iter().rev().fold(self.clone(), |scope, link| scope.with(link.clone()))
    }

    pub fn file(&self) -> &FileScope {
        &self.file
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> {
        std::iter::successors(self.innermost.as_deref(), |node| node.outer.as_deref()).map(|node| &node.link)
    }

    /// The links inside the innermost class.
    pub fn links_in_class(&self) -> impl Iterator<Item = &Link> {
        self.links().take_while(|link| !matches!(link, Link::Class(_)))
    }

    /// The enclosing classes, innermost first.
    pub fn classes(&self) -> impl Iterator<Item = &Name> {
        self.links().filter_map(|link| if let Link::Class(name) = link { Some(name) } else { None })
    }

    pub fn is_static(&self) -> bool {
        self.links_in_class().any(|link| matches!(link, Link::Static))
    }
}
