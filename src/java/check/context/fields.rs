//! The fields that a name here could mean, and when they may be used.

use super::{Context, Place};
use crate::ir::{Name, Span};
use crate::java::advice;
use crate::java::check::{Checked, error};
use crate::java::symbols::FieldRef;
use crate::java::syntax::ast::{ClassKind, Flags, Ident};
use crate::java::typed::Hierarchy;
use crate::java::types::{Type, short_name};

fn only_field(mut fields: Vec<(FieldRef, Type)>, name: &Ident) -> Checked<Option<(FieldRef, Type)>> {
    fields.dedup_by(|(a, _), (b, _)| a.owner == b.owner);
    let full = |field: &FieldRef| format!("{}.{}", short_name(&field.owner), field.name);
    match &fields[..] {
        [(first, _), (second, _), ..] => Err(advice::ambiguous(name, &full(first), &full(second))),
        _ => Ok(fields.pop()),
    }
}

impl Context<'_> {
    pub fn imported_field(&self, name: &Ident) -> Checked<Option<(FieldRef, Type)>> {
        for on_demand in [false, true] {
            let mut fields = Vec::new();
            for class in self.table.static_imports(name, on_demand, &self.scope)? {
                fields.extend(
                    self.field_in(&class, name)?.filter(|(it, _)| it.is_static() && self.can_use_field(it, &class)),
                );
            }
            if let Some(found) = only_field(fields, name)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    pub fn field_in(&self, site: &Type, name: &Ident) -> Checked<Option<(FieldRef, Type)>> {
        let mut fields = self.table.fields_named(site, &name.name);
        if fields.len() > 1 {
            fields.retain(|(field, _)| !field.flags.has(Flags::PRIVATE));
        }
        only_field(fields, name)
    }

    pub fn can_use_field(&self, field: &FieldRef, site: &Type) -> bool {
        self.can_use(field.flags, &field.owner, site)
    }

    pub fn check_declared_before_use(&self, field: &FieldRef, span: Span, is_only_written: bool) -> Checked<()> {
        let Place::Initialiser { position } = self.place else { return Ok(()) };
        let is_same_turn = field.owner == self.class.name && field.is_static() == self.scope.is_static();
        if !is_same_turn || is_only_written || field.span.start < position {
            Ok(())
        } else if field.span.start == position {
            error(span, format!("`{}` cannot be used in its own starting value", field.name))
        } else {
            error(span, format!("`{}` is used before it is declared, on line {}", field.name, field.span.line))
        }
    }

    pub fn is_in_enum(&self, owner: &Name) -> bool {
        self.table.class(owner).kind == ClassKind::Enum && self.table.is_subclass(&self.class.name, owner)
    }
}
