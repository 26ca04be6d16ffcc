//! Subtyping. Where an inference variable is involved, a question becomes a bound on that variable (JLS 18.2, 18.3).

use std::sync::Arc;

use crate::ir::Primitive;
use crate::java::symbols::{MethodType, Table};
use crate::java::types::{ClassType, OBJECT, Type, Wildcard};

/// Subtyping with wildcards is undecidable, so there has to be a limit.
const MAX_DEPTH: u32 = 150;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Equal,
    Lower,
    Upper,
}

#[derive(Clone, Default)]
pub(super) struct Unknown {
    pub bounds: Vec<(Side, Type)>,
    pub value: Option<Type>,
    pub is_thrown: bool,
    /// It stands for a captured wildcard.
    pub is_capture: bool,
}

/// What is known of some inference variables. After an answer of `false` it is fit only for wording an error.
#[derive(Clone)]
pub struct Inference<'t> {
    pub(super) table: &'t Table,
    pub(super) unknowns: Vec<Unknown>,
    /// Each type is captured only once, so that asking again gives the same answer.
    captures: Vec<(Type, Type)>,
    depth: u32,
}

/// Whether a primitive widens to another, or is the same.
pub fn widens(from: Primitive, to: Primitive) -> bool {
    from == to || (from != Primitive::Boolean && to != Primitive::Char && from < to)
}

impl<'t> Inference<'t> {
    pub fn new(table: &'t Table) -> Inference<'t> {
        Inference { table, unknowns: Vec::new(), captures: Vec::new(), depth: 0 }
    }

    pub fn fresh(&mut self) -> Type {
        self.unknowns.push(Unknown::default());
        Type::Unknown(self.unknowns.len() as u32 - 1)
    }

    /// A method's type with new inference variables for its own type variables.
    pub fn open(&mut self, method: &Arc<MethodType>) -> Arc<MethodType> {
        if method.variables.is_empty() {
            return method.clone();
        }
        let unknowns: Vec<Type> = method.variables.iter().map(|_| self.fresh()).collect();
        let opened = method.instantiate(&unknowns);
        for (unknown, bound) in unknowns.iter().zip(&opened.bounds) {
            self.subtype(unknown, bound);
        }
        for thrown in &opened.throws {
            if let Type::Unknown(id) = thrown {
                self.unknowns[*id as usize].is_thrown = true;
            }
        }
        Arc::new(opened)
    }

    pub fn subtype(&mut self, sub: &Type, sup: &Type) -> bool {
        self.nested(|this| this.subtype_within_limits(sub, sup, true))
    }

    fn nested(&mut self, question: impl FnOnce(&mut Self) -> bool) -> bool {
        if self.depth > MAX_DEPTH {
            self.table.exhaust();
        }
        self.depth += 1;
        let answer = self.table.spend(1) && question(self);
        self.depth -= 1;
        answer
    }

    fn subtype_within_limits(&mut self, sub: &Type, sup: &Type, may_capture: bool) -> bool {
        match (sub, sup) {
            (Type::Primitive(from), Type::Primitive(to)) => widens(*from, *to),
            _ if sub == sup => true,
            _ if !sub.is_reference() || !sup.is_reference() => false,
            (Type::Null, _) => true,
            (_, Type::Null) => false,
            (_, Type::Class(class)) if &*class.name == OBJECT => true,
            (Type::Unknown(_), Type::Intersection(parts)) => parts.iter().all(|part| self.subtype(sub, part)),
            (Type::Unknown(id), _) => self.bound(*id, Side::Upper, sup),
            (_, Type::Unknown(id)) => self.bound(*id, Side::Lower, sub),
            (_, Type::Intersection(parts)) => parts.iter().all(|part| self.subtype(sub, part)),
            (_, Type::Variable(variable)) => {
                reaches(sub, sup) || variable.lower().is_some_and(|lower| self.subtype(sub, &lower))
            }
            (Type::Variable(variable), _) => self.subtype(&variable.upper(), sup),
            (Type::Intersection(parts), _) => {
                let fits = |part: &&Type| self.table.is_erased_subtype(part, sup);
                parts.iter().find(fits).is_some_and(|part| self.subtype(part, sup))
            }
            (Type::Array(from), Type::Array(to)) if from.is_reference() => self.subtype(from, to),
            (Type::Array(_), Type::Class(class)) => {
                matches!(&*class.name, "java.lang.Cloneable" | "java.io.Serializable")
            }
            (Type::Class(class), Type::Class(target)) => {
                let needs_capture = target.is_parameterised() && class.has_wildcards() && sub.is_proper();
                match if needs_capture && (may_capture || sup.is_proper()) { self.capture(sub) } else { sub.clone() } {
                    Type::Class(class) => self.class_subtype(&class, target),
                    _ => false,
                }
            }
            _ => false,
        }
    }

    fn class_subtype(&mut self, class: &Arc<ClassType>, target: &ClassType) -> bool {
        let Some(ancestor) = self.table.ancestor(class, &target.name) else { return false };
        (target.arguments.is_empty() || ancestor.arguments.len() == target.arguments.len())
            && ancestor.arguments.iter().zip(&target.arguments).all(|(argument, range)| self.contains(range, argument))
            && match (&ancestor.outer, &target.outer) {
                (Some(outer), Some(target)) => self.class_subtype(outer, target),
                (outer, target) => outer.is_some() || target.is_none(),
            }
    }

    fn capture(&mut self, ty: &Type) -> Type {
        if let Some((_, captured)) = self.captures.iter().find(|(original, _)| original == ty) {
            return captured.clone();
        }
        let captured = self.table.capture(ty);
        self.captures.push((ty.clone(), captured.clone()));
        captured
    }

    /// Whether the type argument `range` contains `argument`.
    fn contains(&mut self, range: &Type, argument: &Type) -> bool {
        let mut subtype = |sub: &Type, sup: &Type| self.nested(|this| this.subtype_within_limits(sub, sup, false));
        match (range.wildcard(), argument.wildcard()) {
            (None, None) => self.same(range, argument),
            (Some(Wildcard::Any), _) => true,
            (Some(Wildcard::Extends(upper)), None) => subtype(argument, upper),
            (Some(Wildcard::Extends(upper)), Some(Wildcard::Extends(bound))) => subtype(bound, upper),
            (Some(Wildcard::Extends(upper)), Some(_)) => subtype(&Type::object(), upper),
            (Some(Wildcard::Super(lower)), None) => subtype(lower, argument),
            (Some(Wildcard::Super(lower)), Some(Wildcard::Super(bound))) => subtype(lower, bound),
            _ => false,
        }
    }

    pub fn same(&mut self, a: &Type, b: &Type) -> bool {
        a == b || self.nested(|this| this.same_within_limits(a, b))
    }

    fn same_within_limits(&mut self, a: &Type, b: &Type) -> bool {
        match (a, b) {
            (Type::Wildcard(a), Type::Wildcard(b)) => match (&**a, &**b) {
                (Wildcard::Extends(a), Wildcard::Extends(b)) | (Wildcard::Super(a), Wildcard::Super(b)) => {
                    self.same(a, b)
                }
                (Wildcard::Any, Wildcard::Extends(bound)) | (Wildcard::Extends(bound), Wildcard::Any) => {
                    self.same(bound, &Type::object())
                }
                _ => false,
            },
            (Type::Unknown(id), other) | (other, Type::Unknown(id)) => {
                other.is_reference() && other.wildcard().is_none() && self.bound(*id, Side::Equal, other)
            }
            (Type::Class(a), Type::Class(b)) => {
                a.name == b.name
                    && a.all_arguments().count() == b.all_arguments().count()
                    && a.all_arguments().zip(b.all_arguments()).all(|(a, b)| self.same(a, b))
            }
            (Type::Array(a), Type::Array(b)) => self.same(a, b),
            (Type::Intersection(a), Type::Intersection(b)) => {
                let mut matches = |part: &Type| {
                    b.iter().find(|it| it.erased() == part.erased()).is_some_and(|it| self.same(part, it))
                };
                a.len() == b.len() && a.iter().all(&mut matches)
            }
            _ => false,
        }
    }

    /// Subtyping, or else the unchecked conversion of a raw type.
    pub fn subtype_unchecked(&mut self, sub: &Type, sup: &Type) -> bool {
        self.table.needs_unchecked(sub, sup) || self.subtype(sub, sup)
    }

    /// Adds a bound, and all that follows from it and the variable's other bounds.
    pub(super) fn bound(&mut self, id: u32, side: Side, ty: &Type) -> bool {
        let ty = &self.apply(ty);
        // Outside its own inference, nothing is known to hold of a variable.
        let Some(unknown) = self.unknowns.get(id as usize) else { return false };
        if let Some(value) = unknown.value.clone() {
            return self.relate((side, ty), (Side::Equal, &value));
        }
        let unknown = &mut self.unknowns[id as usize];
        if *ty == Type::Unknown(id) || unknown.bounds.iter().any(|(known, bound)| *known == side && bound == ty) {
            return true;
        }
        let others = unknown.bounds.clone();
        unknown.bounds.push((side, ty.clone()));
        if side == Side::Equal && ty.is_proper() {
            unknown.value = Some(ty.clone());
        }
        let mirrored = match side {
            Side::Equal => Side::Equal,
            Side::Lower => Side::Upper,
            Side::Upper => Side::Lower,
        };
        self.table.spend(others.len())
            && !matches!(ty, Type::Unknown(other) if !self.nested(|this| this.bound(*other, mirrored, &Type::Unknown(id))))
            && others.iter().all(|(other_side, other)| self.relate((side, ty), (*other_side, other)))
    }

    /// What two bounds of one variable say of each other.
    fn relate(&mut self, a: (Side, &Type), b: (Side, &Type)) -> bool {
        match (a.0, b.0) {
            (Side::Equal, Side::Equal) => self.same(a.1, b.1),
            (Side::Lower, Side::Lower) => true,
            (Side::Upper, Side::Upper) => self.agree_on_ancestors(a.1, b.1),
            (Side::Lower, _) | (_, Side::Upper) => self.subtype_unchecked(a.1, b.1),
            _ => self.subtype_unchecked(b.1, a.1),
        }
    }

    /// No type can extend two unrelated classes, or inherit one generic class with two different sets of arguments.
    fn agree_on_ancestors(&mut self, a: &Type, b: &Type) -> bool {
        if a.class().and(b.class()).is_some() && self.table.greatest_lower_bound(&[a.raw(), b.raw()]).is_none() {
            return false;
        }
        self.table.shared_generic_ancestors(a, b).iter().all(|(a, b)| {
            let mut arguments = a.arguments.iter().zip(&b.arguments);
            arguments.all(|(a, b)| a.wildcard().is_some() || b.wildcard().is_some() || self.same(a, b))
        })
    }

    /// Puts in the value of each variable that has one.
    pub fn apply(&self, ty: &Type) -> Type {
        if self.unknowns.is_empty() || ty.is_proper() {
            return ty.clone();
        }
        ty.replace(&|part| if let Type::Unknown(id) = part { self.unknowns[*id as usize].value.clone() } else { None })
    }
}

/// Whether `variable` is among the bounds of `ty`, or theirs.
fn reaches(ty: &Type, variable: &Type) -> bool {
    ty.parts()
        .iter()
        .any(|part| part == variable || matches!(part, Type::Variable(it) if reaches(&it.upper(), variable)))
}

impl Table {
    pub fn is_subtype(&self, sub: &Type, sup: &Type) -> bool {
        Inference::new(self).subtype(sub, sup)
    }

    pub fn is_same(&self, a: &Type, b: &Type) -> bool {
        Inference::new(self).same(a, b)
    }

    pub fn argument_contains(&self, range: &Type, argument: &Type) -> bool {
        Inference::new(self).contains(range, argument)
    }

    pub fn is_erased_subtype(&self, sub: &Type, sup: &Type) -> bool {
        self.is_subtype(&if sub.class().is_some() { sub.raw() } else { sub.clone() }, &sup.raw())
    }

    /// Whether `ty` is of this class or of a subclass.
    pub fn extends(&self, ty: &Type, class: &str) -> bool {
        self.as_class(ty, class).is_some()
    }

    /// The supertype of `ty` that is of this class.
    pub fn as_class(&self, ty: &Type, class: &str) -> Option<Arc<ClassType>> {
        match ty {
            Type::Class(ty) => self.ancestor(ty, class),
            Type::Variable(variable) => self.as_class(&self.capture(&variable.upper()), class),
            Type::Intersection(parts) => parts.iter().find_map(|part| self.as_class(part, class)),
            _ => None,
        }
    }

    /// Whether `sub` has the class of `sup` only as a raw supertype.
    pub fn needs_unchecked(&self, sub: &Type, sup: &Type) -> bool {
        match (sub, sup) {
            (Type::Array(sub), Type::Array(sup)) => self.needs_unchecked(sub, sup),
            (_, Type::Class(target)) if target.is_parameterised() => {
                self.as_class(sub, &target.name).is_some_and(|found| !found.is_parameterised())
            }
            _ => false,
        }
    }

    /// For each generic class that both inherit, how each of them does.
    pub fn shared_generic_ancestors(&self, a: &Type, b: &Type) -> Vec<(Arc<ClassType>, Arc<ClassType>)> {
        let (Type::Class(a), Type::Class(b)) = (a, b) else { return Vec::new() };
        let generic = self.supertypes(a).into_iter().filter(|ancestor| !ancestor.arguments.is_empty());
        let pairs = generic.filter_map(|ancestor| self.ancestor(b, &ancestor.name).map(|other| (ancestor, other)));
        pairs.filter(|(_, other)| !other.arguments.is_empty()).collect()
    }
}
