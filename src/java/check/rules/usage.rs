//! What may be done with a type: made, thrown, or tested for.

use super::Rules;
use crate::ir::Span;
use crate::java::advice::{self, a};
use crate::java::check::{Checked, error};
use crate::java::symbols::ClassSymbol;
use crate::java::syntax::ast::{ClassKind, Flags};
use crate::java::typed::{Expr, ExprKind};
use crate::java::types::{THROWABLE, Type};

impl Rules<'_> {
    pub fn check_instantiable(&self, class: &ClassSymbol, has_body: bool, span: Span) -> Checked<()> {
        let name = || class.describe();
        if class.kind == ClassKind::Enum {
            error(span, format!("{} is an enum, so its only objects are its constants", name()))
        } else if has_body && class.flags.has(Flags::FINAL | Flags::SEALED) {
            error(span, format!("{} cannot be extended by an anonymous class", name()))
        } else if !has_body && class.flags.has(Flags::ABSTRACT) {
            let advice = match &*class.name {
                "java.util.List" => Some("ArrayList"),
                "java.util.Map" => Some("HashMap"),
                "java.util.Set" => Some("HashSet"),
                "java.util.Queue" | "java.util.Deque" => Some("ArrayDeque"),
                _ => None,
            };
            let kind = if class.is_interface() { "an interface" } else { "abstract" };
            error(span, format!("{} is {kind}, so `new` cannot make one{}", name(), advice::did_you_mean(advice)))
        } else {
            Ok(())
        }
    }

    pub fn written_outer(&self, outer: Expr, class: &ClassSymbol) -> Checked<Expr> {
        if !class.enclosing.as_ref().is_some_and(|enclosing| class.is_inner && self.table.extends(&outer.ty, enclosing))
        {
            return error(outer.span, format!("{} is not an inner class of `{}`", class.describe(), outer.ty));
        }
        let ty = outer.ty.clone();
        Ok(outer.wrap(ExprKind::NotNull, ty))
    }

    pub fn creatable_array(&self, ty: Type, span: Span) -> Checked<Type> {
        if ty.is_reifiable() {
            Ok(ty)
        } else {
            error(span, format!("Java cannot create an array of a generic type, such as `{ty}`"))
        }
    }

    pub fn check_throwable(&self, ty: &Type, span: Span) -> Checked<()> {
        if *ty == Type::Null || self.table.extends(ty, THROWABLE) {
            Ok(())
        } else {
            error(span, format!("{} is not an exception", a(ty)))
        }
    }

    pub fn check_testable(&self, found: &Type, ty: &Type, span: Span) -> Checked<()> {
        let message = if found.primitive().is_some() && found != ty {
            format!("this is {}, so its pattern needs just that type", a(found))
        } else if found.is_reference() && !ty.is_reference() {
            format!("only the class of an object can be tested, and {} is not one", a(ty))
        } else if !self.table.is_castable(found, ty) {
            format!("{} can never be {}", a(found), a(ty))
        } else if !self.table.is_cast_checked(found, ty) {
            format!("nothing can test for `{ty}`, since type arguments are not kept at run time")
        } else {
            return Ok(());
        };
        error(span, message)
    }
}
