//! The methods and constructors that a call from here could mean (JLS 15.12.1).

use std::sync::Arc;

use super::Context;
use crate::java::advice::{self, a};
use crate::java::check::candidates::Candidates;
use crate::java::check::name::Qualifier;
use crate::java::check::open::Created;
use crate::java::check::{Checked, error};
use crate::java::relations::Member;
use crate::java::symbols::MethodType;
use crate::java::syntax::ast::{Flags, Ident};
use crate::java::typed::Expr;
use crate::java::types::{ClassType, OBJECT, Type, TypeVariable, Wildcard};

impl Context<'_> {
    pub fn imported_methods(&self, name: &Ident) -> Checked<Vec<Member>> {
        let mut members: Vec<Member> = Vec::new();
        for on_demand in [false, true] {
            let nearer = members.len();
            for class in self.table.static_imports(name, on_demand, &self.scope)? {
                for member in self.candidates(&class, &class, &name.name).usable {
                    let is_shadowed = |(index, it): (usize, &Member)| {
                        it.method.selector == member.method.selector
                            && (index < nearer || it.method.owner == member.method.owner)
                    };
                    if member.method.is_static() && !members.iter().enumerate().any(is_shadowed) {
                        members.push(member);
                    }
                }
            }
        }
        Ok(members)
    }

    /// The methods of `site` with this name. Protected access is judged by `through`.
    pub fn candidates(&self, site: &Type, through: &Type, name: &str) -> Candidates {
        let mut members = self.table.members_named(site, name);
        let is_array_clone = name == "clone" && site.bound().item().is_some();
        if is_array_clone {
            members.iter_mut().for_each(|it| it.ty = Arc::new(MethodType::plain(Vec::new(), site.bound())));
        } else if name == "getClass" {
            let class = Type::generic("java.lang.Class", vec![Wildcard::Extends(site.raw()).into()]);
            let of_object = members.iter_mut().filter(|it| &*it.method.owner == OBJECT);
            of_object.for_each(|it| it.ty = Arc::new(MethodType::plain(Vec::new(), class.clone())));
        }
        Candidates::new(members, |Member { method, .. }| {
            let by = if method.flags.has(Flags::PRIVATE) { site } else { through };
            is_array_clone || self.can_use(method.flags, &method.owner, by)
        })
    }

    pub fn candidates_on(&self, qualifier: &Qualifier, name: &Ident, type_arguments: &[Type]) -> Checked<Candidates> {
        let (site, through) = self.site(qualifier, name)?;
        let candidates = self.candidates(&site, &through, &name.name);
        if candidates.is_empty() {
            return Err(self.unknown_method(&site, name, false));
        }
        self.rules.with_type_arguments(candidates, type_arguments, name.span)
    }

    /// The type in which to look for a member, and the one by which protected access is judged.
    pub fn site(&self, qualifier: &Qualifier, name: &Ident) -> Checked<(Type, Type)> {
        match qualifier {
            Qualifier::Type(Type::Variable(variable)) => error(
                name.span,
                format!("`{}` is a type parameter, so nothing can follow it after a dot", variable.name()),
            ),
            Qualifier::Value(Expr { ty, .. }) if !ty.is_reference() || *ty == Type::Null => {
                let advice = match &*name.name {
                    "equals" => ": compare it with `==`".into(),
                    "toString" | "length" | "charAt" => ": `String.valueOf(...)` turns it into text".into(),
                    _ if self.table.members_named(&ty.boxed(), &name.name).iter().any(|it| it.method.is_static()) => {
                        advice::did_you_mean(Some(&format!("{}.{}(...)", ty.boxed(), name.name)))
                    }
                    _ => String::new(),
                };
                error(name.span, format!("{} is not an object, so it has no `.{}`{advice}", a(ty), name.name))
            }
            Qualifier::Type(ty) | Qualifier::Value(Expr { ty, .. }) => Ok((ty.clone(), ty.clone())),
            Qualifier::Super(instance) => Ok((instance.ty.clone(), self.class.this_type())),
        }
    }

    /// A class's constructors, as methods that return it. With a diamond they are generic in the class's variables.
    pub fn constructors(&self, created: &Created, for_subclass: bool) -> Candidates {
        let class = self.table.class(&created.ty.name);
        self.table.header(&class);
        // The class's own variables may be in scope here, so the constructors get copies.
        let inferred = if created.has_diamond { &class.variables[..] } else { &[] };
        let (copies, arguments) = self.table.copy_variables(inferred);
        let ty = if created.has_diamond { created.ty.with_arguments(arguments) } else { created.ty.clone() };
        let mut members =
            self.table.constructors(&if class.is_interface() { ClassType::raw(OBJECT.into()) } else { ty.clone() });
        for member in &mut members {
            let MethodType { variables, bounds, returns, .. } = Arc::make_mut(&mut member.ty);
            variables.extend_from_slice(&copies);
            bounds.extend(copies.iter().map(TypeVariable::upper));
            *returns = Type::Class(ty.clone());
        }
        Candidates::new(members, |it| match it.method.flags {
            flags if flags.has(Flags::PROTECTED) => for_subclass || self.table.shares_package(&class, &self.scope),
            flags => self.can_use(flags, &class.name, &Type::Class(ty.clone())),
        })
    }
}
