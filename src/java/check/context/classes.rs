//! The class that `new` names, and the classes that are declared here.

use std::sync::Arc;

use super::Context;
use crate::ir::{Name, Span};
use crate::java::check::open::Created;
use crate::java::check::{Checked, error};
use crate::java::symbols::{ClassRef, Header, Nesting, Placement, Scope};
use crate::java::syntax::ast::{self, TypeKind};
use crate::java::typed::Expr;
use crate::java::types::Type;

impl Context<'_> {
    pub fn created_type(&self, written: &ast::Type, outer: Option<&Expr>) -> Checked<Created> {
        let scope = &self.scope;
        let last = if let TypeKind::Named(segments) = &written.kind { segments.last() } else { None };
        let arguments = last.and_then(|segment| segment.arguments.as_deref());
        let ty = match outer.zip(last) {
            None => self.table.resolve_supertype(written, scope)?,
            Some((outer, segment)) => {
                let mut member = self.table.select_member_type(&outer.ty.bound(), &segment.name, scope)?;
                if let Some((generic, arguments)) = member.as_ref().zip(arguments.filter(|it| !it.is_empty())) {
                    member = Some(self.table.parameterise(generic, arguments, written.span, scope)?);
                }
                match member {
                    Some(Type::Class(member)) => member,
                    _ => {
                        return error(
                            written.span,
                            format!("`{}` has no inner class called `{}`", outer.ty, segment.name.name),
                        );
                    }
                }
            }
        };
        let has_diamond = arguments.is_some_and(<[_]>::is_empty);
        if has_diamond && self.table.class(&ty.name).variables.is_empty() {
            return error(written.span, format!("`{}` is not generic, so it takes no `<>`", Type::Class(ty)));
        }
        Ok(Created { ty, has_diamond })
    }

    pub fn enter_local(
        &self,
        declaration: &Arc<ast::ClassDecl>,
        name: Name,
        nesting: Nesting,
        scope: Scope,
        header: Option<Header>,
    ) -> Checked<ClassRef> {
        let placement = Placement { name, nesting, enclosing: Some(&self.class), scope };
        let classes = self.table.declare_local(declaration, placement, header)?;
        self.table.complete(&classes)?;
        Ok(classes[0].clone())
    }

    /// As javac numbers them. The library's methods are checked in any order, so there the position is the number.
    pub fn local_class_name(&self, simple_name: &str, span: Span) -> Name {
        let mut number = if self.table.is_trusted() { span.end } else { 1 };
        loop {
            let name = format!("{}${number}{simple_name}", self.class.name);
            if !self.table.has_met(&name) {
                return name.into();
            }
            number += 1;
        }
    }
}
