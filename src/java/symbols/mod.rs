//! Classes and their members as the checker knows them, whether they come from source or from the JDK index.
//!
//! Symbols name each other and never hold each other, so a [`Table`] is needed to get from one to the next. All but a
//! class's name is worked out on first use. Two threads may both do so, and get equal results, of which one is kept.

mod enter;
mod from_jdk;
mod from_source;
mod imports;
pub mod platform;
mod resolve;
mod scope;
mod table;

use std::sync::{Arc, OnceLock, RwLock};

use rustc_hash::FxHashMap;

pub use enter::Placement;
pub use resolve::{Meaning, dotted};
pub use scope::{FileScope, Link, Scope};
pub use table::{Exports, Surroundings, Table};

use super::syntax::ast::{self, ClassKind, Flags};
use super::typed::Constant;
use super::types::{ClassType, Substitution, Type, TypeVariable, list};
use super::{Rejection, jdk};
use crate::ir::{self, Name, Origin, Span};

pub const CONSTRUCTOR: &str = "<init>";
pub const ACCESS: Flags = Flags(Flags::PUBLIC.0 | Flags::PROTECTED.0 | Flags::PRIVATE.0);

pub type ClassRef = Arc<ClassSymbol>;
pub type MethodRef = Arc<MethodSymbol>;
pub type FieldRef = Arc<FieldSymbol>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nesting {
    TopLevel,
    Member,
    Local,
    Anonymous,
}

pub struct ClassSymbol {
    pub name: Name,
    pub simple_name: Name,
    pub package: Name,
    /// The top-level class that it is in, or is.
    pub top: Name,
    pub origin: Origin,
    pub kind: ClassKind,
    /// With those that are implicit.
    pub flags: Flags,
    pub nesting: Nesting,
    /// The class that its declaration is in.
    pub enclosing: Option<Name>,
    /// Whether its instances have an enclosing instance.
    pub is_inner: bool,
    pub variables: Vec<TypeVariable>,
    /// The type of `this`.
    pub ty: Arc<ClassType>,
    pub source: ClassSource,
    lazy: Lazy,
}

pub enum ClassSource {
    /// `scope` is what surrounds the declaration.
    Written {
        declaration: Arc<ast::ClassDecl>,
        scope: Scope,
    },
    Jdk(jdk::Class),
    /// A class that the JDK's signatures mention but do not export.
    Hidden,
}

#[derive(Default)]
struct Lazy {
    parents: OnceLock<Vec<Name>>,
    header: OnceLock<Header>,
    ancestors: OnceLock<Vec<Arc<ClassType>>>,
    fields: OnceLock<Vec<FieldRef>>,
    methods: OnceLock<Vec<MethodRef>>,
    methods_by_name: RwLock<FxHashMap<Name, Arc<[MethodRef]>>>,
    function: OnceLock<Option<Function>>,
    /// The first error in the header or in a member's signature, where `Object` then stands for the faulty type.
    fault: OnceLock<Rejection>,
}

#[derive(Default)]
pub struct Header {
    /// `Object` for an interface, and `None` for `Object`.
    pub superclass: Option<Arc<ClassType>>,
    pub interfaces: Vec<Arc<ClassType>>,
}

/// What makes an interface functional.
pub struct Function {
    pub method: MethodRef,
    /// Those of `method` and of every abstract method that it stands for.
    pub selectors: Vec<Name>,
}

pub struct FieldSymbol {
    pub name: Name,
    pub owner: Name,
    pub flags: Flags,
    pub ty: Type,
    /// Set for an enum constant.
    pub ordinal: Option<i32>,
    pub declaration: Option<Arc<ast::Variable>>,
    pub constant: OnceLock<Option<Constant>>,
    pub span: Span,
}

pub struct MethodSymbol {
    pub name: Name,
    pub owner: Name,
    pub flags: Flags,
    pub is_varargs: bool,
    pub ty: Arc<MethodType>,
    /// The parameters at run time: an enum's constructor has two more than it declares.
    pub erased: Vec<ir::Type>,
    pub selector: Name,
    pub source: MethodSource,
    pub span: Span,
}

#[derive(Clone)]
pub enum MethodSource {
    Written(Arc<ast::MethodDecl>),
    Jdk,
    /// The default constructor, or a record's canonical one.
    ImplicitConstructor,
    Accessor,
    EnumValues,
    EnumValueOf,
    RecordToString,
    RecordHash,
    RecordEquals,
}

#[derive(Clone)]
pub struct MethodType {
    pub variables: Vec<TypeVariable>,
    /// The variables' upper bounds, in which a class's type arguments may have been substituted.
    pub bounds: Vec<Type>,
    pub parameters: Vec<Type>,
    pub returns: Type,
    pub throws: Vec<Type>,
}

impl ClassSymbol {
    pub fn is_interface(&self) -> bool {
        matches!(self.kind, ClassKind::Interface | ClassKind::Annotation)
    }

    pub fn this_type(&self) -> Type {
        Type::Class(self.ty.clone())
    }

    pub fn declaration(&self) -> Option<&Arc<ast::ClassDecl>> {
        if let ClassSource::Written { declaration, .. } = &self.source { Some(declaration) } else { None }
    }

    /// Its name in the source.
    pub fn span(&self) -> Span {
        self.declaration().map(|declaration| declaration.name.span).unwrap_or_default()
    }

    /// What its members see.
    pub fn body_scope(&self) -> Scope {
        self.outer_scope().with(Link::Class(self.name.clone()))
    }

    /// What its supertypes and bounds see.
    pub fn header_scope(&self) -> Scope {
        self.outer_scope().with(Link::TypeVariables(self.variables.clone()))
    }

    fn outer_scope(&self) -> Scope {
        match &self.source {
            ClassSource::Written { scope, .. } => scope.clone(),
            _ => Scope::new(FileScope::empty(self.origin)),
        }
    }

    /// How messages refer to it.
    pub fn describe(&self) -> String {
        if self.nesting == Nesting::Anonymous {
            "this anonymous class".into()
        } else {
            format!("`{}`", self.simple_name)
        }
    }

    /// Computes the interface's function only if no one has yet. An answer cut short by `table`'s limits is not kept.
    pub fn function_or(&self, table: &Table, compute: impl FnOnce() -> Option<Function>) -> Option<&Function> {
        if self.lazy.function.get().is_none() {
            let function = Some(compute()).filter(|_| !table.is_exhausted())?;
            self.lazy.function.get_or_init(|| function);
        }
        self.lazy.function.get()?.as_ref()
    }

    fn note<T>(&self, result: Result<T, Rejection>) -> Option<T> {
        result.map_err(|fault| self.lazy.fault.set(fault)).ok()
    }
}

impl Header {
    pub fn supertypes(&self) -> impl Iterator<Item = &Arc<ClassType>> {
        self.superclass.iter().chain(&self.interfaces)
    }
}

impl FieldSymbol {
    pub fn is_static(&self) -> bool {
        self.flags.has(Flags::STATIC)
    }
}

impl MethodSymbol {
    fn new(class: &ClassSymbol, name: Name, flags: Flags, ty: MethodType, source: MethodSource) -> MethodSymbol {
        let hidden = (class.kind == ClassKind::Enum && &*name == CONSTRUCTOR).then(|| [Type::string(), Type::INT]);
        let erased: Vec<ir::Type> = hidden.iter().flatten().chain(&ty.parameters).map(Type::erased).collect();
        let (selector, owner, span) = (ir::selector(&name, &erased), class.name.clone(), class.span());
        MethodSymbol { name, owner, flags, is_varargs: false, ty: Arc::new(ty), erased, selector, source, span }
    }

    pub fn is_static(&self) -> bool {
        self.flags.has(Flags::STATIC)
    }

    pub fn is_abstract(&self) -> bool {
        self.flags.has(Flags::ABSTRACT)
    }

    pub fn is_constructor(&self) -> bool {
        &*self.name == CONSTRUCTOR
    }

    pub fn declaration(&self) -> Option<&Arc<ast::MethodDecl>> {
        if let MethodSource::Written(declaration) = &self.source { Some(declaration) } else { None }
    }

    /// Its name and parameters in backticks, such as `` `max(int, int)` ``.
    pub fn describe(&self, parameters: &[Type]) -> String {
        let class = self.owner.rsplit(['.', ':', '$']).next().unwrap_or_default();
        let name =
            if self.is_constructor() { class.trim_start_matches(|c: char| c.is_ascii_digit()) } else { &self.name };
        let parameters = list(parameters, ", ");
        match parameters.strip_suffix("[]").filter(|_| self.is_varargs) {
            Some(start) => format!("`{name}({start}...)`"),
            None => format!("`{name}({parameters})`"),
        }
    }
}

impl MethodType {
    pub fn plain(parameters: Vec<Type>, returns: Type) -> MethodType {
        MethodType { variables: Vec::new(), bounds: Vec::new(), parameters, returns, throws: Vec::new() }
    }

    pub fn map(&self, change: impl Fn(&Type) -> Type) -> MethodType {
        MethodType {
            variables: self.variables.clone(),
            bounds: self.bounds.iter().map(&change).collect(),
            parameters: self.parameters.iter().map(&change).collect(),
            returns: change(&self.returns),
            throws: self.throws.iter().map(&change).collect(),
        }
    }

    /// With `arguments` for its own variables, so that it is generic no more.
    pub fn instantiate(&self, arguments: &[Type]) -> MethodType {
        let substitution = Substitution::new(&self.variables, arguments);
        MethodType { variables: Vec::new(), ..self.map(|ty| substitution.apply(ty)) }
    }

    pub fn raw(&self) -> MethodType {
        MethodType { variables: Vec::new(), bounds: Vec::new(), ..self.map(Type::raw) }
    }
}

/// Like `get_or_init`, but never waits for another thread, and lets `compute` come back to the same cell.
pub fn remember<T>(cell: &OnceLock<T>, compute: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = compute();
        cell.get_or_init(|| value)
    })
}
