//! Finds the declaration that a rule about structure describes.

use crate::exercise::policy::{Declared, Structure};
use crate::inspect::Code;
use crate::ir::{Span, simple_name};
use crate::java::syntax::ast::Flags;
use crate::java::{Declaration, DeclarationKind};

/// A rule that names no class looks only at the classes that a run can use.
pub fn first_declaration(rule: &Structure, code: &Code) -> Option<Span> {
    let (declarations, used) = (code.solution.own.declarations(), code.calls.used_classes());
    let entered = code.calls.entered_classes();
    let is_in = |wanted: Option<&String>, found: &Declaration| match wanted {
        None => used.contains(&found.class),
        Some(wanted) if declarations.iter().any(|it| simple_name(&it.class) == wanted) => {
            simple_name(&found.class) == wanted
        }
        // Where just one class is graded, a student may name it otherwise.
        Some(_) => !entered.is_empty() && entered.iter().all(|class| **class == found.class),
    };
    let is_field = |found: &Declaration| found.kind == DeclarationKind::Field && is_in(None, found);
    let is_constant = |found: &Declaration| found.flags.has(Flags::STATIC) && found.flags.has(Flags::FINAL);
    let matches = |found: &&Declaration| match rule {
        Structure::OpenField => is_field(found) && !found.flags.has(Flags::PRIVATE) && !is_constant(found),
        Structure::StaticField => is_field(found) && found.flags.has(Flags::STATIC) && !is_constant(found),
        Structure::Subtype { class, ancestor, .. } => {
            found.ancestors.contains(ancestor) && is_in(class.as_ref(), found)
        }
        Structure::Declared(wanted @ Declared { kind: DeclarationKind::Type(_), name: Some(_), .. }) => {
            describes(wanted, found)
        }
        Structure::Declared(wanted) => describes(wanted, found) && is_in(wanted.class.as_ref(), found),
    };
    declarations.iter().find(matches).map(|found| found.span)
}

fn describes(wanted: &Declared, found: &Declaration) -> bool {
    wanted.kind == found.kind
        && (found.is_override || !wanted.is_override)
        && wanted.flags.without(found.flags) == Flags::NONE
        && wanted.name.as_ref().is_none_or(|name| *name == found.name)
        && wanted.ty.as_ref().is_none_or(|ty| *ty == found.ty)
        && wanted.parameters.as_ref().is_none_or(|types| *types == found.parameters)
}
