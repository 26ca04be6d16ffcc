//! Overriding: its rules (JLS 8.4.8, 9.4.1), and the bridges that erasure makes it need.

use super::Rules;
use super::modifiers::openness;
use crate::ir::{Name, Span};
use crate::java::advice::a;
use crate::java::check::class::outline_of;
use crate::java::check::{Checked, error};
use crate::java::relations::{Inference, Member, overrides};
use crate::java::symbols::{ClassSymbol, MethodRef, Nesting};
use crate::java::syntax::ast::{ClassKind, Flags};
use crate::java::typed::{Code, Hierarchy, Method};
use crate::java::types::{OBJECT, RUNTIME_EXCEPTION, Type, short_name};

impl Rules<'_> {
    /// The methods of this name that the class has from its ancestors, whether or not it overrides them.
    fn inherited(&self, class: &ClassSymbol, name: &str) -> Vec<Member> {
        let mut members = self.table.declarations_named(&class.ty, name);
        members.retain(|Member { method, .. }| {
            let is_visible = match openness(method.flags) {
                0 => false,
                1 => self.table.shares_package(&self.table.class(&method.owner), &class.body_scope()),
                2 => !class.is_interface(),
                _ => true,
            };
            method.owner != class.name && is_visible
        });
        members
    }

    pub fn overrides_something(&self, class: &ClassSymbol, method: &MethodRef) -> bool {
        !method.is_static()
            && self.inherited(class, &method.name).iter().any(|other| overrides(self.table, &method.ty, &other.ty))
    }

    /// The names of the methods that a class may inherit from two places at once.
    fn names_that_meet(&self, class: &ClassSymbol) -> Vec<Name> {
        let header = self.table.header(class);
        let parents = header.supertypes().filter(|parent| &*parent.name != OBJECT).count();
        if parents > 1 { self.table.method_names(class, Flags::ABSTRACT | Flags::DEFAULT) } else { Vec::new() }
    }

    pub fn check_inheritance(&self, class: &ClassSymbol) -> Checked<()> {
        self.check_generic_ancestors(class)?;
        for method in self.table.methods(class).iter().filter(|method| !method.is_constructor()) {
            let own = self.table.member(&class.ty, method);
            for other in self.inherited(class, &method.name) {
                if overrides(self.table, &own.ty, &other.ty) {
                    self.check_override(&own, &other, method.span)?;
                } else if method.selector == other.method.selector {
                    let (ours, theirs, owner) = (own.describe(), other.describe(), short_name(&other.method.owner));
                    return error(
                        method.span,
                        format!("{ours} clashes with {theirs} in `{owner}`: they differ only in their generic types"),
                    );
                }
            }
        }
        for name in self.names_that_meet(class) {
            self.check_meeting(class, &name)?;
        }
        self.check_nothing_is_abstract(class)
    }

    fn check_generic_ancestors(&self, class: &ClassSymbol) -> Checked<()> {
        let ancestors = self.table.ancestors(class);
        for ancestor in self.table.header(class).interfaces.iter().flat_map(|parent| self.table.supertypes(parent)) {
            let Some(first) = ancestors.iter().find(|it| it.name == ancestor.name) else { continue };
            let (first, second) = (Type::Class(first.clone()), Type::Class(ancestor));
            if !self.table.is_same(&first, &second) {
                return error(
                    class.span(),
                    format!("{} cannot be both {} and {}", class.describe(), a(&first), a(&second)),
                );
            }
        }
        Ok(())
    }

    fn check_override(&self, ours: &Member, theirs: &Member, span: Span) -> Checked<()> {
        let (method, other) = (&ours.method, &theirs.method);
        let variables: Vec<Type> = ours.ty.variables.iter().cloned().map(Type::Variable).collect();
        let wanted = if variables.len() == theirs.ty.variables.len() {
            theirs.ty.instantiate(&variables)
        } else {
            theirs.ty.raw()
        };
        let is_allowed = |thrown: &&Type| {
            [RUNTIME_EXCEPTION, "java.lang.Error"].iter().any(|unchecked| self.table.extends(thrown, unchecked))
                || wanted.throws.iter().any(|allowed| self.table.is_erased_subtype(thrown, allowed))
        };
        let problem = if method.is_static() != other.is_static() {
            if method.is_static() { "cannot be `static`".into() } else { "has to be `static` too".into() }
        } else if method.flags.has(Flags::DEFAULT) && &*other.owner == OBJECT {
            "cannot be `default`".into()
        } else if other.flags.has(Flags::FINAL) {
            "is not allowed, as that one is `final`".into()
        } else if openness(method.flags) < openness(other.flags) {
            ["", "cannot be `private`", "has to be `protected` or `public`", "has to be `public`"]
                [openness(other.flags)]
            .into()
        } else if !self.may_return_instead(&ours.ty.returns, &wanted.returns, ours.ty.parameters != wanted.parameters) {
            format!("has to return `{}`", wanted.returns)
        } else if let Some(thrown) = ours.ty.throws.iter().find(|thrown| !is_allowed(thrown)) {
            format!("cannot throw `{thrown}`")
        } else {
            return Ok(());
        };
        error(
            span,
            format!(
                "{} takes the place of the method in `{}`, so it {problem}",
                ours.describe(),
                short_name(&other.owner)
            ),
        )
    }

    fn may_return_instead(&self, ours: &Type, theirs: &Type, is_erased: bool) -> bool {
        if !ours.is_reference() || !theirs.is_reference() {
            return ours == theirs;
        }
        Inference::new(self.table).subtype_unchecked(ours, theirs)
            || (is_erased && self.table.is_subtype(ours, &theirs.raw()))
    }

    /// Methods that the class inherits from different places, and does not override, have to get on with each other.
    fn check_meeting(&self, class: &ClassSymbol, name: &str) -> Checked<()> {
        let inherited = self.inherited(class, name);
        let is_overridden = |member: &Member| {
            let is_lower = |it: &Member| {
                it.method.owner != member.method.owner && self.table.is_subclass(&it.method.owner, &member.method.owner)
            };
            inherited.iter().any(|it| is_lower(it) && self.table.are_equivalent(it, member))
        };
        for chosen in
            self.table.members_named(&class.this_type(), name).iter().filter(|it| it.method.owner != class.name)
        {
            let is_rival = |it: &&Member| {
                it.method.owner != chosen.method.owner && self.table.are_equivalent(chosen, it) && !is_overridden(it)
            };
            let in_class = !self.table.class(&chosen.method.owner).is_interface();
            for rival in inherited.iter().filter(is_rival).filter(|it| &*it.method.owner != OBJECT) {
                let has_default = !in_class && (chosen.method.flags | rival.method.flags).has(Flags::DEFAULT);
                let is_clash =
                    !overrides(self.table, &chosen.ty, &rival.ty) && !overrides(self.table, &rival.ty, &chosen.ty);
                if in_class && !chosen.method.is_abstract() && !is_clash {
                    self.check_override(chosen, rival, class.span())?;
                } else if is_clash
                    || has_default
                    || !self.may_return_instead(&chosen.ty.returns.raw(), &rival.ty.returns.raw(), true)
                {
                    let [first, second] = [chosen, rival].map(|it| short_name(&it.method.owner));
                    let message = format!(
                        "{} inherits {} from both `{first}` and `{second}`, and the two do not agree",
                        class.describe(),
                        chosen.describe()
                    );
                    return error(class.span(), message);
                }
            }
        }
        Ok(())
    }

    fn check_nothing_is_abstract(&self, class: &ClassSymbol) -> Checked<()> {
        let leaves_it_to_constants = class.kind == ClassKind::Enum && !class.flags.has(Flags::FINAL);
        if class.flags.has(Flags::ABSTRACT) || leaves_it_to_constants {
            return Ok(());
        }
        if let Some(own) = self.table.methods(class).iter().find(|method| method.is_abstract()) {
            return error(
                own.span,
                format!("{} has an abstract method, so it has to be `abstract` itself", class.describe()),
            );
        }
        let Some(missing) = self.table.abstract_members(class).into_iter().next() else { return Ok(()) };
        let span =
            class.declaration().filter(|_| class.nesting == Nesting::Anonymous).map_or(class.span(), |it| it.span);
        error(
            span,
            format!(
                "{} needs the method {} that `{}` asks for",
                class.describe(),
                missing.describe(),
                short_name(&missing.method.owner)
            ),
        )
    }

    pub fn bridges(&self, class: &ClassSymbol) -> Vec<Method> {
        // Only an ancestor with type variables can have a method that erases differently from its override.
        if self.table.ancestors(class).iter().skip(1).all(|ancestor| !ancestor.is_parameterised()) {
            return Vec::new();
        }
        let own = self.table.methods(class);
        let may_override =
            |method: &&MethodRef| !method.is_constructor() && !method.flags.has(Flags::STATIC | Flags::PRIVATE);
        let mut overriders: Vec<Member> =
            own.iter().filter(may_override).map(|it| self.table.member(&class.ty, it)).collect();
        if !class.is_interface() && self.table.header(class).superclass.as_ref().is_some_and(|it| &*it.name != OBJECT) {
            let members = self
                .names_that_meet(class)
                .into_iter()
                .flat_map(|name| self.table.members_named(&class.this_type(), &name));
            overriders.extend(members.filter(|it| it.method.owner != class.name));
        }
        let mut bridges: Vec<Method> = Vec::new();
        for overrider in overriders.iter().filter(|it| it.ty.parameters.iter().any(Type::is_reference)) {
            let target = &overrider.method;
            for other in self.inherited(class, &target.name) {
                let selector = &other.method.selector;
                let is_bridged =
                    target.owner != class.name && self.table.is_subclass(&target.owner, &other.method.owner);
                let exists = *selector == target.selector
                    || own.iter().any(|it| it.selector == *selector)
                    || bridges.iter().any(|it| it.selector == *selector);
                if !is_bridged && !exists && overrides(self.table, &overrider.ty, &other.ty) {
                    let code = Code::Bridge { selector: target.selector.clone(), parameters: target.erased.clone() };
                    let span = if target.owner == class.name { target.span } else { class.span() };
                    bridges.push(Method { code, span, ..outline_of(&other.method) });
                }
            }
        }
        bridges
    }
}
