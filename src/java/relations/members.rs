//! The fields and methods that a type declares or inherits, and which methods override which.

use std::sync::Arc;

use crate::ir::Name;
use crate::java::symbols::{CONSTRUCTOR, ClassRef, ClassSymbol, FieldRef, Function, MethodRef, MethodType, Table};
use crate::java::syntax::ast::{ClassKind, Flags};
use crate::java::typed::Hierarchy;
use crate::java::types::{ClassType, OBJECT, Substitution, Type, TypeVariable, Wildcard};

/// A method as a member of some type.
#[derive(Clone)]
pub struct Member {
    pub method: MethodRef,
    /// With that type's arguments in place.
    pub ty: Arc<MethodType>,
    /// The class that it was found through.
    pub site: Name,
}

impl Member {
    pub fn describe(&self) -> String {
        self.method.describe(&self.ty.parameters)
    }
}

/// Whether the signature of `a` is that of `b`, or the erasure of it (JLS 8.4.2).
pub fn overrides(table: &Table, a: &MethodType, b: &MethodType) -> bool {
    let all_same = |others: &[Type]| a.parameters.iter().zip(others).all(|(a, b)| table.is_same(a, b));
    if a.parameters.len() != b.parameters.len() {
        return false;
    }
    if a.variables.is_empty() {
        let is_erasure = || a.parameters.iter().zip(&b.parameters).all(|(a, b)| *a == b.raw());
        return (b.variables.is_empty() && all_same(&b.parameters)) || is_erasure();
    }
    let renamed = b.instantiate(&a.variables.iter().cloned().map(Type::Variable).collect::<Vec<_>>());
    a.variables.len() == b.variables.len()
        && a.bounds.iter().zip(&renamed.bounds).all(|(a, b)| table.is_same(a, b))
        && all_same(&renamed.parameters)
}

impl Table {
    /// The class types whose members a value of type `site` has.
    fn sites(&self, site: &Type) -> Vec<Arc<ClassType>> {
        match site {
            Type::Class(_) => self.capture(site).class().cloned().into_iter().collect(),
            Type::Variable(variable) => self.sites(&variable.upper()),
            Type::Intersection(parts) => parts.iter().flat_map(|part| self.sites(part)).collect(),
            Type::Array(_) => vec![ClassType::raw(OBJECT.into())],
            _ => Vec::new(),
        }
    }

    /// Every class and interface whose members `site` may have.
    pub fn classes_of(&self, site: &Type) -> Vec<ClassRef> {
        self.sites(site).iter().flat_map(|site| self.supertypes(site)).map(|it| self.class(&it.name)).collect()
    }

    /// The fields of this name that no other hides, each with its type in `site`.
    pub fn fields_named(&self, site: &Type, name: &str) -> Vec<(FieldRef, Type)> {
        let mut found: Vec<(FieldRef, Type)> = Vec::new();
        for site in self.sites(site) {
            for ancestor in self.ancestors(&self.class(&site.name)) {
                let owner = self.class(&ancestor.name);
                let Some(field) = self.fields(&owner).iter().find(|field| &*field.name == name) else { continue };
                if found.iter().all(|(nearer, _)| !self.is_subclass(&nearer.owner, &owner.name)) {
                    found.retain(|(other, _)| !self.is_subclass(&owner.name, &other.owner));
                    let ty = match self.substitution_in(&site, &owner) {
                        Some(substitution) => substitution.apply(&field.ty),
                        None if field.is_static() => field.ty.clone(),
                        None => field.ty.raw(),
                    };
                    found.push((field.clone(), ty));
                }
            }
        }
        found
    }

    /// What `site` gives for the variables of its ancestor `owner`. `None` if it inherits it raw.
    fn substitution_in(&self, site: &Arc<ClassType>, owner: &ClassSymbol) -> Option<Substitution> {
        if !owner.ty.is_parameterised() || Arc::ptr_eq(site, &owner.ty) {
            return Some(Substitution::default());
        }
        self.substitution(&*self.ancestor(site, &owner.name)?)
    }

    pub fn member(&self, site: &Arc<ClassType>, method: &MethodRef) -> Member {
        let ty = match self.substitution_in(site, &self.class(&method.owner)) {
            _ if method.is_static() => method.ty.clone(),
            Some(substitution) if substitution.is_empty() => method.ty.clone(),
            // Inside a generic method, the site's arguments may be that method's own variables.
            Some(substitution) if site.all_arguments().any(|it| it.mentions_any(&method.ty.variables)) => {
                let (variables, copies) = self.copy_variables(&method.ty.variables);
                Arc::new(MethodType { variables, ..method.ty.instantiate(&copies) }.map(|ty| substitution.apply(ty)))
            }
            Some(substitution) => Arc::new(method.ty.map(|ty| substitution.apply(ty))),
            None => Arc::new(method.ty.raw()),
        };
        Member { method: method.clone(), ty, site: site.name.clone() }
    }

    /// New variables with the same bounds, and the same again as types.
    pub fn copy_variables(&self, variables: &[TypeVariable]) -> (Vec<TypeVariable>, Vec<Type>) {
        let copies: Vec<TypeVariable> = variables.iter().map(|it| TypeVariable::new(it.name().into())).collect();
        let types: Vec<Type> = copies.iter().cloned().map(Type::Variable).collect();
        let renaming = Substitution::new(variables, &types);
        copies.iter().zip(variables).for_each(|(copy, it)| copy.set_bounds(Some(renaming.apply(&it.upper())), None));
        self.own_variables(&copies);
        (copies, types)
    }

    pub fn constructors(&self, class: &Arc<ClassType>) -> Vec<Member> {
        self.methods_named(&self.class(&class.name), CONSTRUCTOR).iter().map(|it| self.member(class, it)).collect()
    }

    /// Every method of this name in `site` and its ancestors, nearest first, overridden or not.
    pub fn declarations_named(&self, site: &Arc<ClassType>, name: &str) -> Vec<Member> {
        let mut found = Vec::new();
        for ancestor in self.ancestors(&self.class(&site.name)) {
            let owner = self.class(&ancestor.name);
            // An interface's static methods are never inherited.
            let keeps_statics = !owner.is_interface() || owner.name == site.name;
            let methods = self.methods_named(&owner, name);
            found.extend(methods.iter().filter(|it| keeps_statics || !it.is_static()).map(|it| self.member(site, it)));
        }
        found
    }

    /// The methods of this name that a call on `site` chooses among.
    pub fn members_named(&self, site: &Type, name: &str) -> Vec<Member> {
        let mut members: Vec<Member> = Vec::new();
        for site in self.sites(site) {
            let is_interface = self.class(&site.name).is_interface();
            let mut declarations = self.declarations_named(&site, name);
            if is_interface {
                declarations.retain(|it| &*it.method.owner != OBJECT || it.method.flags.has(Flags::PUBLIC));
                declarations.sort_by_key(|it| &*it.method.owner == OBJECT);
            }
            for member in declarations {
                match members.iter_mut().find(|known| self.are_equivalent(known, &member)) {
                    Some(known) => self.merge(known, member),
                    None => members.push(member),
                }
            }
        }
        members
    }

    /// Whether two methods from different places are one method in the type that has them both.
    pub fn are_equivalent(&self, a: &Member, b: &Member) -> bool {
        let (first, second) = (&a.method, &b.method);
        if first.owner == second.owner {
            return first.selector == second.selector;
        }
        first.selector == second.selector || overrides(self, &a.ty, &b.ty) || overrides(self, &b.ty, &a.ty)
    }

    /// Keeps the one of two equivalent methods that a call would use. `known` is the nearer.
    fn merge(&self, known: &mut Member, other: Member) {
        let (first, second) = (&known.method, &other.method);
        if self.is_subclass(&first.owner, &second.owner) {
            return;
        }
        let in_class = !self.class(&first.owner).is_interface();
        let is_uninherited = first.flags.has(Flags::PRIVATE) && first.owner != known.site;
        if is_uninherited || (!in_class && self.is_subclass(&second.owner, &first.owner)) {
            *known = other;
        } else if first.is_abstract() && second.is_abstract() {
            let allowed_by = |a: &Member, b: &Member| -> Vec<Type> {
                a.ty.throws
                    .iter()
                    .filter(|it| b.ty.throws.iter().any(|wider| self.is_subtype(it, wider)))
                    .cloned()
                    .collect()
            };
            let throws = [allowed_by(known, &other), allowed_by(&other, known)].concat();
            if !self.is_erased_subtype(&known.ty.returns, &other.ty.returns) {
                *known = other;
            }
            Arc::make_mut(&mut known.ty).throws = throws;
        }
    }

    /// The names of the methods that a class's ancestors, and the class itself, declare with one of these modifiers.
    pub fn method_names(&self, class: &ClassSymbol, flags: Flags) -> Vec<Name> {
        let mut names: Vec<Name> = Vec::new();
        for ancestor in self.ancestors(class) {
            let owner = self.class(&ancestor.name);
            if owner.flags.has(Flags::ABSTRACT) || owner.kind == ClassKind::Enum {
                names.extend(self.methods(&owner).iter().filter(|it| it.flags.has(flags)).map(|it| it.name.clone()));
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        names.retain(|name| seen.insert(name.clone()));
        names
    }

    /// The abstract methods that a class declares, or inherits and does not implement.
    pub fn abstract_members(&self, class: &ClassSymbol) -> Vec<Member> {
        let names = self.method_names(class, Flags::ABSTRACT);
        let members = names.iter().flat_map(|name| self.members_named(&class.this_type(), name));
        members.filter(|member| member.method.is_abstract()).collect()
    }

    pub fn function<'c>(&self, class: &'c ClassSymbol) -> Option<&'c Function> {
        if class.kind != ClassKind::Interface || class.flags.has(Flags::SEALED) {
            return None;
        }
        class.function_or(self, || {
            let object = self.class(OBJECT);
            let is_public_in_object = |method: &MethodRef| {
                self.methods_named(&object, &method.name)
                    .iter()
                    .any(|it| it.selector == method.selector && it.flags.has(Flags::PUBLIC))
            };
            let mut members = self.abstract_members(class);
            members.retain(|member| !is_public_in_object(&member.method));
            let [only] = &members[..] else { return None };
            let mut selectors = vec![only.method.selector.clone()];
            for other in self.declarations_named(&class.ty, &only.method.name) {
                if self.are_equivalent(only, &other) && !selectors.contains(&other.method.selector) {
                    selectors.push(other.method.selector.clone());
                }
            }
            Some(Function { method: only.method.clone(), selectors })
        })
    }

    /// The part of a lambda's target type that has the abstract method, if it is a functional interface.
    pub fn functional_part(&self, target: &Type) -> Option<Arc<ClassType>> {
        let is_marker = |class: &ClassSymbol| {
            &*class.name == OBJECT || (class.is_interface() && self.abstract_members(class).is_empty())
        };
        let mut functional = None;
        for part in target.parts() {
            let class = self.class(&part.class()?.name);
            if self.function(&class).is_some() {
                functional = functional.or(part.class().cloned());
            } else if !is_marker(&class) {
                return None;
            }
        }
        functional
    }

    /// The type of a functional interface's method, with each wildcard taken as its bound (JLS 9.9).
    pub fn descriptor(&self, interface: &Arc<ClassType>) -> Option<Arc<MethodType>> {
        let class = self.class(&interface.name);
        let method = &self.function(&class)?.method;
        if !interface.has_wildcards() {
            return Some(self.member(interface, method).ty);
        }
        let ground = |(argument, variable): (&Type, &TypeVariable)| {
            let declared = Some(variable.upper()).filter(|bound| !bound.mentions_any(&class.variables));
            match (argument.wildcard(), declared) {
                (None, _) => argument.clone(),
                (Some(Wildcard::Extends(upper)), Some(declared)) if upper.is_proper() => {
                    self.greatest_lower_bound(&[upper.clone(), declared]).unwrap_or_else(|| upper.clone())
                }
                (Some(wildcard), declared) => {
                    wildcard.bound().cloned().or(declared).unwrap_or_else(|| variable.upper().raw())
                }
            }
        };
        let arguments = interface.arguments.iter().zip(&class.variables).map(ground).collect();
        Some(self.member(&interface.with_arguments(arguments), method).ty)
    }
}
