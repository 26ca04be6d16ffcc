//! `try`, `catch` and resources (JLS 14.20).

use super::call::class_names;
use super::name::Qualifier;
use super::{Checked, Checker, error, hidden_local};
use crate::java::advice::a;
use crate::java::syntax::ast::{self, Flags, Ident};
use crate::java::typed::{Catch, Expr, Resource, StmtKind, Try};
use crate::java::types::Type;

impl Checker<'_> {
    pub(super) fn try_statement(&mut self, written: &ast::Try) -> Checked<StmtKind> {
        let (resources, body) = self.scoped(|this| {
            let resources = written.resources.iter().map(|it| this.resource(it)).collect::<Checked<_>>()?;
            Ok((resources, this.block(&written.body)?))
        })?;
        let catches = written.catches.iter().map(|it| self.scoped(|this| this.catch(it))).collect::<Checked<_>>()?;
        let finally = written.finally.as_ref().map(|block| self.block(block)).transpose()?;
        Ok(StmtKind::Try(Box::new(Try { resources, body, catches, finally })))
    }

    fn resource(&mut self, written: &ast::Resource) -> Checked<Resource> {
        let (variable, value) = match written {
            ast::Resource::Declared(it) => self.local_variable(it, &as_final(&it.modifiers))?,
            ast::Resource::Existing(expr) => {
                let value = self.value(expr)?;
                (hidden_local("resource", value.ty.clone(), expr.span), Some(value))
            }
        };
        let span = variable.span;
        let Some(value) = value.filter(|_| self.table.extends(&variable.ty, "java.lang.AutoCloseable")) else {
            return error(span, format!("`try (...)` needs something that can be closed, not {}", a(&variable.ty)));
        };
        let (receiver, name) =
            (Qualifier::Value(Expr::of_local(&variable, span)), Ident { name: "close".into(), span });
        let close = self.call_on(receiver, &name, &[], Vec::new(), span).and_then(|call| self.complete_alone(call))?;
        Ok(Resource { variable, value, is_declared: matches!(written, ast::Resource::Declared(_)), close })
    }

    fn catch(&mut self, written: &ast::Catch) -> Checked<Catch> {
        let mut types: Vec<Type> = Vec::new();
        for alternative in &written.types {
            let ty = self.here.resolve(alternative)?;
            self.rules.check_throwable(&ty, alternative.span)?;
            if ty.class().is_none() {
                return error(alternative.span, format!("`{ty}` is a type parameter, so it cannot be caught"));
            } else if let Some(other) =
                types.iter().find(|it| self.table.is_subtype(it, &ty) || self.table.is_subtype(&ty, it))
            {
                return error(
                    alternative.span,
                    format!("one of `{other}` and `{ty}` covers the other, so name only that one"),
                );
            }
            types.push(ty);
        }
        let modifiers = if types.len() > 1 { as_final(&written.modifiers) } else { written.modifiers.clone() };
        let variable = self.declare(&written.name, self.table.least_upper_bound(&types), &modifiers)?;
        let span = written.types.first().map_or(written.name.span, |ty| ty.span);
        Ok(Catch { classes: class_names(&types), variable, body: self.block(&written.body)?, span })
    }
}

fn as_final(modifiers: &ast::Modifiers) -> ast::Modifiers {
    ast::Modifiers { flags: Flags::FINAL, annotations: modifiers.annotations.clone() }
}
