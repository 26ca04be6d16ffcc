//! Java's types, with generics, and what can be done to them without looking a class up.

use std::fmt;
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use crate::ir::{self, Name, Primitive};

pub const OBJECT: &str = "java.lang.Object";
pub const STRING: &str = "java.lang.String";
pub const THROWABLE: &str = "java.lang.Throwable";
pub const RUNTIME_EXCEPTION: &str = "java.lang.RuntimeException";
pub const ENUM: &str = "java.lang.Enum";
pub const RECORD: &str = "java.lang.Record";
/// The name of every captured wildcard.
pub const CAPTURED: &str = "?";
const MAX_PARTS: u32 = 500;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Void,
    Null,
    Primitive(Primitive),
    Class(Arc<ClassType>),
    Array(Arc<Type>),
    /// A declared type variable, or a captured wildcard.
    Variable(TypeVariable),
    /// Only ever a type argument.
    Wildcard(Arc<Wildcard>),
    /// A class, if there is one, comes first.
    Intersection(Arc<[Type]>),
    /// An inference variable. None is left in a typed tree.
    Unknown(u32),
}

/// A generic class with no arguments is raw.
#[derive(Debug, PartialEq)]
pub struct ClassType {
    pub name: Name,
    pub arguments: Vec<Type>,
    /// For an inner class of a generic class, the enclosing type.
    pub outer: Option<Arc<ClassType>>,
}

#[derive(Debug, PartialEq)]
pub enum Wildcard {
    Any,
    Extends(Type),
    Super(Type),
}

/// A type variable, which is equal only to itself.
#[derive(Clone)]
pub struct TypeVariable(Arc<VariableData>);

struct VariableData {
    name: Name,
    /// Set after the variable is made, since they may mention it.
    bounds: RwLock<Bounds>,
}

#[derive(Clone, Default)]
struct Bounds {
    upper: Option<Type>,
    lower: Option<Type>,
}

impl TypeVariable {
    pub fn new(name: Name) -> TypeVariable {
        TypeVariable(Arc::new(VariableData { name, bounds: RwLock::default() }))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn is_captured(&self) -> bool {
        self.name() == CAPTURED
    }

    pub fn upper(&self) -> Type {
        self.0.bounds.read().unwrap_or_else(PoisonError::into_inner).upper.clone().unwrap_or_else(Type::object)
    }

    pub fn lower(&self) -> Option<Type> {
        self.0.bounds.read().unwrap_or_else(PoisonError::into_inner).lower.clone()
    }

    pub fn set_bounds(&self, upper: Option<Type>, lower: Option<Type>) {
        *self.0.bounds.write().unwrap_or_else(PoisonError::into_inner) = Bounds { upper, lower };
    }
}

impl PartialEq for TypeVariable {
    fn eq(&self, other: &TypeVariable) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for TypeVariable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Type {
    pub const BOOLEAN: Type = Type::Primitive(Primitive::Boolean);
    pub const INT: Type = Type::Primitive(Primitive::Int);

    /// A class that is not generic, or a raw one.
    pub fn named(name: impl Into<Name>) -> Type {
        Type::generic(name, Vec::new())
    }

    pub fn generic(name: impl Into<Name>, arguments: Vec<Type>) -> Type {
        Type::Class(Arc::new(ClassType { name: name.into(), arguments, outer: None }))
    }

    pub fn object() -> Type {
        static TYPE: LazyLock<Type> = LazyLock::new(|| Type::named(OBJECT));
        TYPE.clone()
    }

    pub fn string() -> Type {
        static TYPE: LazyLock<Type> = LazyLock::new(|| Type::named(STRING));
        TYPE.clone()
    }

    pub fn array(self) -> Type {
        Type::Array(Arc::new(self))
    }

    pub fn primitive(&self) -> Option<Primitive> {
        if let Type::Primitive(primitive) = self { Some(*primitive) } else { None }
    }

    /// The type of an array's items.
    pub fn item(&self) -> Option<&Type> {
        if let Type::Array(item) = self { Some(item) } else { None }
    }

    pub fn is_void(&self) -> bool {
        matches!(self, Type::Void)
    }

    pub fn is_class(&self, name: &str) -> bool {
        matches!(self, Type::Class(class) if &*class.name == name)
    }

    pub fn class(&self) -> Option<&Arc<ClassType>> {
        if let Type::Class(class) = self { Some(class) } else { None }
    }

    pub fn wildcard(&self) -> Option<&Wildcard> {
        if let Type::Wildcard(wildcard) = self { Some(wildcard) } else { None }
    }

    pub fn is_reference(&self) -> bool {
        !matches!(self, Type::Void | Type::Primitive(_))
    }

    /// Whether this is a class with a wildcard among its own arguments.
    pub fn has_wildcards(&self) -> bool {
        self.class().is_some_and(|class| class.has_wildcards())
    }

    /// Whether there is no inference variable in it.
    pub fn is_proper(&self) -> bool {
        !self.mentions(&mut |part| matches!(part, Type::Unknown(_)))
    }

    /// Generics can double a type's size with each line, so there is a size past which we stop.
    pub fn is_huge(&self) -> bool {
        let mut parts = 0..MAX_PARTS;
        self.mentions(&mut |_| parts.next().is_none())
    }

    /// Whether erasure loses nothing of it.
    pub fn is_reifiable(&self) -> bool {
        match self {
            Type::Class(class) => class.all_arguments().all(|argument| argument.wildcard() == Some(&Wildcard::Any)),
            Type::Array(item) => item.is_reifiable(),
            Type::Variable(_) | Type::Intersection(_) => false,
            _ => true,
        }
    }

    /// A primitive's box, and any other type itself.
    pub fn boxed(&self) -> Type {
        self.primitive().map_or_else(|| self.clone(), |primitive| Type::named(primitive.box_class()))
    }

    /// The primitive that this is, or that it unboxes to.
    pub fn unboxed(&self) -> Option<Primitive> {
        match self {
            Type::Primitive(primitive) => Some(*primitive),
            Type::Class(class) => Primitive::boxed_by(&class.name),
            Type::Variable(variable) => variable.upper().unboxed(),
            Type::Intersection(parts) => parts[0].unboxed(),
            _ => None,
        }
    }

    /// The nearest bound that is not a type variable.
    pub fn bound(&self) -> Type {
        match self {
            Type::Variable(variable) => variable.upper().bound(),
            _ => self.clone(),
        }
    }

    /// The parts of an intersection, and any other type alone.
    pub fn parts(&self) -> &[Type] {
        if let Type::Intersection(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    pub fn intersection(mut parts: Vec<Type>) -> Type {
        if parts.len() > 1 { Type::Intersection(parts.into()) } else { parts.pop().unwrap_or_else(Type::object) }
    }

    /// The erasure, as a type of the language.
    pub fn raw(&self) -> Type {
        match self {
            Type::Void | Type::Null | Type::Primitive(_) => self.clone(),
            Type::Class(class) if !class.is_parameterised() => self.clone(),
            _ => Type::from(&self.erased()),
        }
    }

    /// Whether `test` holds for this type or for one written inside it.
    pub fn mentions(&self, test: &mut impl FnMut(&Type) -> bool) -> bool {
        test(self)
            || match self {
                Type::Class(class) => class.all_arguments().any(|argument| argument.mentions(test)),
                Type::Array(item) => item.mentions(test),
                Type::Wildcard(wildcard) => wildcard.bound().is_some_and(|bound| bound.mentions(test)),
                Type::Intersection(parts) => parts.iter().any(|part| part.mentions(test)),
                _ => false,
            }
    }

    pub fn mentions_any(&self, variables: &[TypeVariable]) -> bool {
        self.mentions(&mut |part| matches!(part, Type::Variable(variable) if variables.contains(variable)))
    }

    /// Replaces each outermost part for which `replacement` has an answer.
    pub fn replace(&self, replacement: &impl Fn(&Type) -> Option<Type>) -> Type {
        replacement(self).unwrap_or_else(|| match self {
            Type::Class(class) => Type::Class(class.replace(replacement)),
            Type::Array(item) => item.replace(replacement).array(),
            Type::Wildcard(wildcard) => wildcard.replace(replacement).into(),
            Type::Intersection(parts) => Type::Intersection(parts.iter().map(|it| it.replace(replacement)).collect()),
            _ => self.clone(),
        })
    }

    /// The type at run time. That of `null` and `void` is `Object`.
    pub fn erased(&self) -> ir::Type {
        match self {
            Type::Primitive(primitive) => ir::Type::Primitive(*primitive),
            Type::Class(class) => ir::Type::Class(class.name.clone()),
            Type::Array(item) => item.erased().array(),
            Type::Variable(variable) => variable.upper().erased(),
            Type::Intersection(parts) => parts[0].erased(),
            Type::Wildcard(wildcard) => match &**wildcard {
                Wildcard::Extends(bound) => bound.erased(),
                _ => Type::object().erased(),
            },
            Type::Void | Type::Null | Type::Unknown(_) => Type::object().erased(),
        }
    }
}

impl From<&ir::Type> for Type {
    fn from(erased: &ir::Type) -> Type {
        match erased {
            ir::Type::Primitive(primitive) => Type::Primitive(*primitive),
            ir::Type::Class(name) => Type::named(name.clone()),
            ir::Type::Array(item) => Type::from(&**item).array(),
        }
    }
}

impl From<Wildcard> for Type {
    fn from(wildcard: Wildcard) -> Type {
        Type::Wildcard(Arc::new(wildcard))
    }
}

impl ClassType {
    pub fn raw(name: Name) -> Arc<ClassType> {
        Arc::new(ClassType { name, arguments: Vec::new(), outer: None })
    }

    pub fn is_parameterised(&self) -> bool {
        !self.arguments.is_empty() || self.outer.is_some()
    }

    pub fn has_wildcards(&self) -> bool {
        self.all_arguments().any(|argument| argument.wildcard().is_some())
    }

    /// Its own arguments, then its enclosing types'.
    pub fn all_arguments(&self) -> impl Iterator<Item = &Type> {
        std::iter::successors(Some(self), |class| class.outer.as_deref()).flat_map(|class| &class.arguments)
    }

    pub fn with_arguments(&self, arguments: Vec<Type>) -> Arc<ClassType> {
        Arc::new(ClassType { name: self.name.clone(), arguments, outer: self.outer.clone() })
    }

    fn replace(self: &Arc<Self>, replacement: &impl Fn(&Type) -> Option<Type>) -> Arc<ClassType> {
        if !self.is_parameterised() {
            return self.clone();
        }
        Arc::new(ClassType {
            name: self.name.clone(),
            arguments: self.arguments.iter().map(|argument| argument.replace(replacement)).collect(),
            outer: self.outer.as_ref().map(|outer| outer.replace(replacement)),
        })
    }
}

impl Wildcard {
    pub fn bound(&self) -> Option<&Type> {
        match self {
            Wildcard::Any => None,
            Wildcard::Extends(bound) | Wildcard::Super(bound) => Some(bound),
        }
    }

    /// A bound that becomes a wildcard itself is merged into this one.
    fn replace(&self, replacement: &impl Fn(&Type) -> Option<Type>) -> Wildcard {
        let Some(bound) = self.bound().map(|bound| bound.replace(replacement)) else { return Wildcard::Any };
        match (self, bound.wildcard()) {
            (Wildcard::Extends(_), None) => Wildcard::Extends(bound),
            (_, None) => Wildcard::Super(bound),
            (Wildcard::Extends(_), Some(Wildcard::Extends(inner))) => Wildcard::Extends(inner.clone()),
            (Wildcard::Super(_), Some(Wildcard::Super(inner))) => Wildcard::Super(inner.clone()),
            _ => Wildcard::Any,
        }
    }
}

/// Types to put in place of type variables.
#[derive(Default)]
pub struct Substitution(Vec<(TypeVariable, Type)>);

impl Substitution {
    pub fn new<'a>(variables: &[TypeVariable], types: impl IntoIterator<Item = &'a Type>) -> Substitution {
        Substitution(variables.iter().cloned().zip(types.into_iter().cloned()).collect())
    }

    pub fn extend(&mut self, other: Substitution) {
        self.0.extend(other.0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn apply(&self, ty: &Type) -> Type {
        if self.is_empty() { ty.clone() } else { ty.replace(&|part| self.replacement(part)) }
    }

    pub fn apply_to_class(&self, class: &Arc<ClassType>) -> Arc<ClassType> {
        class.replace(&|part| self.replacement(part))
    }

    fn replacement(&self, ty: &Type) -> Option<Type> {
        let Type::Variable(variable) = ty else { return None };
        self.0.iter().find(|(from, _)| from == variable).map(|(_, to)| to.clone())
    }
}

/// As Java source, without packages.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Void => f.write_str("void"),
            Type::Null => f.write_str("null"),
            Type::Primitive(primitive) => f.write_str(primitive.keyword()),
            Type::Class(class) if class.arguments.is_empty() => f.write_str(&short_name(&class.name)),
            Type::Class(class) => write!(f, "{}<{}>", short_name(&class.name), list(&class.arguments, ", ")),
            Type::Array(item) => write!(f, "{item}[]"),
            Type::Variable(variable) => match variable.upper().raw() {
                upper if variable.is_captured() && !upper.is_class(OBJECT) => write!(f, "? extends {upper}"),
                _ => f.write_str(variable.name()),
            },
            Type::Wildcard(wildcard) => match &**wildcard {
                Wildcard::Any => f.write_str("?"),
                Wildcard::Extends(bound) => write!(f, "? extends {bound}"),
                Wildcard::Super(bound) => write!(f, "? super {bound}"),
            },
            Type::Intersection(parts) => f.write_str(&list(parts.iter(), " & ")),
            Type::Unknown(_) => f.write_str("?"),
        }
    }
}

pub fn list(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A binary name as people write it: `Map.Entry` for `java.util.Map$Entry`.
pub fn short_name(binary: &str) -> String {
    let name = binary.rsplit(['.', ':']).next().unwrap_or(binary);
    // A local class has a number before its name, and an anonymous class has only the number.
    let local = name
        .rmatch_indices('$')
        .map(|(at, _)| &name[at + 1..])
        .find(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    match local.map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit())) {
        Some("") => "anonymous class".into(),
        local => local.unwrap_or(name).replace('$', "."),
    }
}
