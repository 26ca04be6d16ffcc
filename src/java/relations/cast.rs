//! Which casts are allowed (JLS 5.5), and which of them can be checked at run time.

use super::widens;
use crate::ir::Primitive;
use crate::java::symbols::{ClassRef, ClassSymbol, Table};
use crate::java::syntax::ast::{ClassKind, Flags};
use crate::java::typed::Hierarchy;
use crate::java::types::{ClassType, Type, Wildcard};

impl Table {
    pub fn is_castable(&self, from: &Type, to: &Type) -> bool {
        match (from, to) {
            (Type::Void, _) | (_, Type::Void) => false,
            (Type::Primitive(from), Type::Primitive(to)) => {
                (*from == Primitive::Boolean) == (*to == Primitive::Boolean)
            }
            (Type::Primitive(_), _) => self.is_subtype(&from.boxed(), to),
            (Type::Null, _) => to.is_reference(),
            (_, Type::Primitive(primitive)) => match from.unboxed() {
                Some(unboxed) => widens(unboxed, *primitive),
                None => self.is_subtype(&to.boxed(), &self.without_captures(&from.bound())),
            },
            (_, Type::Null) => true,
            (Type::Variable(variable), _) => self.is_castable(&variable.upper(), to),
            (_, Type::Variable(variable)) => self.is_castable(from, &variable.upper()),
            (Type::Intersection(parts), _) => parts.iter().all(|part| self.is_castable(part, to)),
            (_, Type::Intersection(parts)) => parts.iter().all(|part| self.is_castable(from, part)),
            (Type::Array(from), Type::Array(to)) if from.is_reference() && to.is_reference() => {
                self.is_castable(from, to)
            }
            (Type::Class(a), Type::Class(b)) => {
                let mut shared = self.shared_generic_ancestors(&self.capture(from), &self.capture(to));
                // Between a class and its subclass, the class's own arguments say it all.
                if let Some(class) = shared.iter().position(|(it, _)| it.name == a.name || it.name == b.name) {
                    shared = vec![shared.swap_remove(class)];
                }
                self.may_share_instances(&self.class(&a.name), &self.class(&b.name))
                    && !shared.iter().any(|(a, b)| self.have_distinct_arguments(a, b))
            }
            _ => self.is_subtype(from, to) || self.is_subtype(to, from),
        }
    }

    fn may_share_instances(&self, a: &ClassSymbol, b: &ClassSymbol) -> bool {
        if self.is_subclass(&a.name, &b.name) || self.is_subclass(&b.name, &a.name) {
            return true;
        }
        let is_closed = |class: &ClassSymbol| class.flags.has(Flags::FINAL) || class.kind == ClassKind::Enum;
        if !(a.is_interface() || b.is_interface()) || is_closed(a) || is_closed(b) || !self.spend(100) {
            return false;
        }
        [(a, b), (b, a)].into_iter().all(|(sealed, other)| {
            !sealed.flags.has(Flags::SEALED)
                || sealed.declaration().is_none()
                || self.direct_subclasses(sealed).iter().any(|subclass| self.may_share_instances(subclass, other))
        })
    }

    /// The named classes that extend or implement a class of some program.
    pub fn direct_subclasses(&self, class: &ClassSymbol) -> Vec<ClassRef> {
        let mut classes = self.named_classes();
        classes.retain(|other| self.header(other).supertypes().any(|supertype| supertype.name == class.name));
        classes
    }

    fn have_distinct_arguments(&self, a: &ClassType, b: &ClassType) -> bool {
        self.spend(1) && a.arguments.iter().zip(&b.arguments).any(|(a, b)| self.are_distinct(a, b))
    }

    /// Whether two type arguments provably stand for different types.
    fn are_distinct(&self, a: &Type, b: &Type) -> bool {
        let is_exact = |ty: &Type| !matches!(ty, Type::Variable(_) | Type::Wildcard(_));
        let lower = |ty: &Type| match ty {
            Type::Variable(variable) => variable.lower(),
            Type::Wildcard(wildcard) => wildcard.bound().filter(|_| matches!(**wildcard, Wildcard::Super(_))).cloned(),
            _ => Some(ty.clone()),
        };
        let is_outside =
            |ty: &Type, range: &Type| lower(ty).is_some_and(|it| is_exact(&it) && !self.is_erased_subtype(&it, range));
        if is_exact(a) && is_exact(b) {
            let has_captures =
                |ty: &Type| ty.mentions(&mut |part| matches!(part, Type::Variable(it) if it.is_captured()));
            return match (a, b) {
                _ if !has_captures(a) && !has_captures(b) => !self.is_same(a, b),
                (Type::Class(a), Type::Class(b)) if a.name == b.name => self.have_distinct_arguments(a, b),
                (Type::Array(a), Type::Array(b)) => self.are_distinct(a, b),
                _ => true,
            };
        }
        !self.is_castable(&a.raw(), &b.raw()) || is_outside(a, b) || is_outside(b, a)
    }

    /// Whether the class of an object of type `from` is enough to tell if it is a `to`.
    pub fn is_cast_checked(&self, from: &Type, to: &Type) -> bool {
        if to.is_reifiable() || self.is_subtype(from, to) {
            return true;
        }
        match (from.bound(), to) {
            (Type::Array(from), Type::Array(to)) => self.is_cast_checked(&from, to),
            (Type::Class(source), Type::Class(target)) => {
                let class = self.class(&target.name);
                let Some(view) = self.ancestor(&class.ty, &source.name) else { return false };
                let mut variables = class.variables.iter().zip(&target.arguments);
                variables.all(|(variable, argument)| {
                    let position = view.arguments.iter().position(|it| *it == Type::Variable(variable.clone()));
                    let known = position.and_then(|position| source.arguments.get(position));
                    argument.wildcard() == Some(&Wildcard::Any)
                        || known.is_some_and(|known| self.argument_contains(argument, known))
                })
            }
            _ => false,
        }
    }
}
