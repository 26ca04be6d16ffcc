//! Where a piece of code is, and what names mean there. Nothing here checks code: it reads the table and the scope.

mod classes;
pub mod enclosing;
mod fields;
mod methods;
mod unknown;

use std::sync::Arc;

use super::rules::Rules;
use super::{Checked, error};
use crate::ir::{Name, Span};
use crate::java::Rejection;
use crate::java::symbols::{ClassRef, Link, Scope, Table};
use crate::java::syntax::ast;
use crate::java::typed::{Constant, Local, Variable};
use crate::java::types::Type;

/// How many local variables may be in scope at once.
const MAX_SCOPE_DEPTH: usize = 4000;

pub struct Context<'t> {
    table: &'t Table,
    rules: Rules<'t>,
    pub class: ClassRef,
    pub scope: Scope,
    pub place: Place,
}

#[derive(Clone, PartialEq)]
pub enum Place {
    Method,
    Constructor,
    /// An initialiser block, or the value of the field whose name is at `position`.
    Initialiser {
        position: u32,
    },
}

impl<'t> Context<'t> {
    pub fn new(table: &'t Table, class: &ClassRef, scope: Scope, place: Place) -> Context<'t> {
        Context { table, rules: Rules { table }, class: class.clone(), scope, place }
    }

    pub fn resolve(&self, ty: &ast::Type) -> Checked<Type> {
        self.table.resolve_type(ty, &self.scope)
    }

    pub fn resolve_arguments(&self, types: &[ast::Type]) -> Checked<Vec<Type>> {
        types.iter().map(|ty| self.table.resolve_argument(ty, &self.scope)).collect()
    }

    pub fn new_local(&self, name: &ast::Ident, ty: Type, is_final: bool) -> Checked<Local> {
        self.check_name_is_free(&name.name, name.span)?;
        Ok(Arc::new(Variable { name: name.name.clone(), ty, is_final, span: name.span }))
    }

    pub fn check_name_is_free(&self, name: &Name, span: Span) -> Checked<()> {
        if self.scope.depth() > MAX_SCOPE_DEPTH {
            return Err(Rejection::unsupported(span, format!("more than {MAX_SCOPE_DEPTH} variables are in scope")));
        }
        for link in self.scope.links_in_class() {
            if let Link::Local(earlier, _) = link
                && earlier.name == *name
                && &**name != "_"
            {
                let line = earlier.span.line;
                return error(span, format!("there is already a variable called `{name}`, from line {line}"));
            }
        }
        Ok(())
    }

    pub fn bring_into_scope(&mut self, local: &Local, constant: Option<Constant>) {
        self.scope = self.scope.with(Link::Local(local.clone(), constant));
    }
}
