//! Types made from other types: captures, least upper and greatest lower bounds, and the type of a `var`.

use std::sync::Arc;

use crate::java::symbols::Table;
use crate::java::types::{ClassType, OBJECT, Substitution, Type, TypeVariable, Wildcard};

/// The least upper bound can be an infinite type. Arguments nested deeper than this become `?`.
const MAX_NESTING: u32 = 3;

impl Table {
    /// Replaces a class type's wildcards with fresh variables (JLS 5.1.10).
    pub fn capture(&self, ty: &Type) -> Type {
        match ty {
            Type::Class(class) if class.has_wildcards() => Type::Class(self.capture_class(class)),
            _ => ty.clone(),
        }
    }

    fn capture_class(&self, ty: &ClassType) -> Arc<ClassType> {
        let class = self.class(&ty.name);
        self.header(&class);
        let fresh =
            |it: &Type| if it.wildcard().is_some() { Type::Variable(self.fresh_variable()) } else { it.clone() };
        let outer = ty.outer.as_ref().map(|outer| self.capture_class(outer));
        let captured = ClassType { name: ty.name.clone(), arguments: ty.arguments.iter().map(fresh).collect(), outer };
        let substitution = self.substitution(&captured).unwrap_or_default();
        for ((written, argument), declared) in ty.arguments.iter().zip(&captured.arguments).zip(&class.variables) {
            let (Some(wildcard), Type::Variable(variable)) = (written.wildcard(), argument) else { continue };
            let declared = substitution.apply(&declared.upper());
            match wildcard {
                Wildcard::Any => variable.set_bounds(Some(declared), None),
                Wildcard::Super(lower) => variable.set_bounds(Some(declared), Some(lower.clone())),
                Wildcard::Extends(upper) => {
                    let both = self.greatest_lower_bound(&[upper.clone(), declared]);
                    variable.set_bounds(Some(both.unwrap_or_else(|| upper.clone())), None);
                }
            }
        }
        Arc::new(captured)
    }

    /// `None` where no type could be a subtype of them all.
    pub fn greatest_lower_bound(&self, types: &[Type]) -> Option<Type> {
        let implies = |a: &Type, b: &Type| match b {
            Type::Class(_) => self.is_erased_subtype(a, b),
            _ => self.is_subtype(a, b),
        };
        let mut parts: Vec<Type> = Vec::new();
        for ty in types.iter().flat_map(Type::parts) {
            let is_more_exact = |part: &Type| {
                part.erased() == ty.erased()
                    && part != ty
                    && ty.is_proper()
                    && !ty.has_wildcards()
                    && self.is_subtype(ty, part)
            };
            if !parts.iter().any(|part| implies(part, ty) && !is_more_exact(part)) {
                parts.retain(|part| !implies(ty, part));
                parts.push(ty.clone());
            }
        }
        parts.sort_by_key(|part| self.is_interface(part));
        let classes = parts.iter().filter(|part| !self.is_interface(part) && !matches!(part, Type::Variable(_)));
        (classes.count() <= 1).then(|| Type::intersection(parts))
    }

    pub fn is_interface(&self, ty: &Type) -> bool {
        ty.class().is_some_and(|class| self.class(&class.name).is_interface())
    }

    /// Of reference types (JLS 4.10.4).
    pub fn least_upper_bound(&self, types: &[Type]) -> Type {
        self.lub(types, 0)
    }

    fn lub(&self, types: &[Type], nesting: u32) -> Type {
        let types: Vec<&Type> = types.iter().filter(|ty| **ty != Type::Null).collect();
        let Some(first) = types.first() else { return Type::Null };
        if let Some(widest) = types.iter().find(|candidate| types.iter().all(|ty| self.is_subtype(ty, candidate))) {
            return (*widest).clone();
        }
        let items: Option<Vec<Type>> =
            types.iter().map(|ty| ty.item().filter(|it| it.is_reference()).cloned()).collect();
        if let Some(items) = items {
            return self.lub(&items, nesting).array();
        }
        let mut shared = self.erased_supertypes(first);
        shared.retain(|candidate| types.iter().all(|ty| self.is_erased_subtype(ty, candidate)));
        let is_minimal = |it: &&Type| shared.iter().all(|other| other == *it || !self.is_subtype(other, it));
        let parts = shared.iter().filter(is_minimal).map(|raw| self.merge_arguments(raw, &types, nesting));
        let mut parts: Vec<Type> = parts.collect();
        parts.sort_by_key(|part| self.is_interface(part));
        Type::intersection(parts)
    }

    fn erased_supertypes(&self, ty: &Type) -> Vec<Type> {
        let mut found = Vec::new();
        for part in ty.bound().parts() {
            let supertypes = match part {
                Type::Class(class) => self.supertypes(class).iter().map(|it| Type::named(it.name.clone())).collect(),
                Type::Array(_) => [OBJECT, "java.io.Serializable", "java.lang.Cloneable"].map(Type::named).to_vec(),
                Type::Variable(_) => self.erased_supertypes(part),
                _ => Vec::new(),
            };
            found.extend(supertypes.into_iter().filter(|it| !found.contains(it)).collect::<Vec<_>>());
        }
        found
    }

    /// The class `raw` with the tightest arguments that contain those that each of `types` gives it.
    fn merge_arguments(&self, raw: &Type, types: &[&Type], nesting: u32) -> Type {
        let Some(class) = raw.class() else { return raw.clone() };
        let views: Option<Vec<_>> =
            types.iter().map(|ty| self.as_class(ty, &class.name).filter(|view| view.is_parameterised())).collect();
        let Some(views) = views else { return raw.clone() };
        let merge = |index| {
            let arguments: Vec<Type> = views.iter().filter_map(|view| view.arguments.get(index)).cloned().collect();
            self.containing_argument(&arguments, types, nesting)
        };
        Type::Class(views[0].with_arguments((0..views[0].arguments.len()).map(merge).collect()))
    }

    fn containing_argument(&self, arguments: &[Type], merging: &[&Type], nesting: u32) -> Type {
        if arguments.iter().all(|argument| self.is_same(argument, &arguments[0])) {
            return arguments[0].clone();
        }
        let upper = |argument: &Type| match argument.wildcard() {
            None => Some(argument.clone()),
            Some(Wildcard::Extends(bound)) => Some(bound.clone()),
            Some(_) => None,
        };
        // Meeting the same types again, as `Comparable<T>` does, is allowed just once.
        let nesting = if arguments.iter().eq(merging.iter().copied()) { nesting.max(MAX_NESTING - 1) } else { nesting };
        match arguments.iter().map(upper).collect::<Option<Vec<_>>>().filter(|_| nesting < MAX_NESTING) {
            Some(uppers) => extends(self.lub(&uppers, nesting + 1)),
            None => Wildcard::Any.into(),
        }
    }

    /// The nearest supertype with no captured wildcard in it (JLS 4.10.5).
    pub fn without_captures(&self, ty: &Type) -> Type {
        project(ty, &mut Vec::new())
    }

    /// Whether each argument of a written type is within its variable's bounds. If not, the first that is not.
    pub fn argument_out_of_bounds(&self, ty: &Arc<ClassType>) -> Option<(Type, Type)> {
        let class = self.class(&ty.name);
        self.header(&class);
        let substitution = self.substitution(ty).unwrap_or_else(|| Substitution::new(&class.variables, &ty.arguments));
        ty.arguments.iter().zip(&class.variables).find_map(|(argument, variable)| {
            let bound = substitution.apply(&variable.upper());
            let is_inexact = ty.has_wildcards() && variable.upper().mentions_any(&class.variables);
            let fits = |part: &Type| match argument.wildcard() {
                Some(Wildcard::Extends(upper)) => self.is_castable(upper, &part.raw()),
                Some(Wildcard::Super(lower)) => {
                    matches!(lower, Type::Variable(_)) || self.is_erased_subtype(lower, part)
                }
                Some(Wildcard::Any) => true,
                None if is_inexact => self.is_erased_subtype(argument, part),
                None => self.is_subtype(argument, part),
            };
            (!bound.parts().iter().all(fits)).then(|| (argument.clone(), bound.clone()))
        })
    }
}

fn extends(upper: Type) -> Type {
    if upper.is_class(OBJECT) { Wildcard::Any } else { Wildcard::Extends(upper) }.into()
}

fn has_captures(ty: &Type) -> bool {
    ty.mentions(&mut |part| matches!(part, Type::Variable(variable) if variable.is_captured()))
}

fn project(ty: &Type, open: &mut Vec<TypeVariable>) -> Type {
    match ty {
        _ if !has_captures(ty) => ty.clone(),
        Type::Variable(variable) if open.contains(variable) => Type::object(),
        Type::Variable(variable) => {
            open.push(variable.clone());
            let upper = project(&variable.upper(), open);
            open.pop();
            upper
        }
        Type::Array(item) => project(item, open).array(),
        Type::Intersection(parts) => Type::Intersection(parts.iter().map(|part| project(part, open)).collect()),
        Type::Class(class) => {
            Type::Class(class.with_arguments(class.arguments.iter().map(|it| project_argument(it, open)).collect()))
        }
        _ => ty.clone(),
    }
}

fn project_argument(argument: &Type, open: &mut Vec<TypeVariable>) -> Type {
    let lower = |ty: &Type| match ty {
        Type::Variable(variable) => variable.lower().filter(|lower| !has_captures(lower)),
        _ => None,
    };
    match argument.wildcard() {
        _ if !has_captures(argument) => argument.clone(),
        Some(Wildcard::Extends(upper)) => extends(project(upper, open)),
        Some(other) => other.bound().and_then(lower).map_or(Wildcard::Any, Wildcard::Super).into(),
        None => match (project(argument, open), lower(argument)) {
            (upper, Some(lower)) if upper.is_class(OBJECT) => Wildcard::Super(lower).into(),
            (upper, _) => extends(upper),
        },
    }
}
