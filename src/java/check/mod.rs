//! Attribution: checks the syntax tree's names and types, and turns it into the typed tree.
//!
//! Each expression is visited once. One whose type depends on where it stands is first taken as far as it can go alone,
//! to an [`open::Open`], and is completed when its target is known.

mod annotation;
mod call;
mod class;
mod completion;
mod constant;
mod constructor;
mod convert;
mod create;
mod declaration;
mod enclosing;
mod exception;
mod expr;
mod inheritance;
mod initialisation;
mod jump;
mod lambda;
mod method_reference;
mod modifiers;
mod name;
mod open;
mod operator;
mod overload;
mod solver;
mod stmt;
mod switch;
mod unknown;

use std::sync::Arc;

use super::Rejection;
use super::symbols::{ClassRef, FieldRef, Link, Scope, Table};
use super::syntax::ast;
use super::typed::{Constant, Expr, ExprKind, Local, Variable};
use super::types::Type;
use crate::ir::{Name, Span};
use jump::Jump;
use open::Open;

pub use class::first_rejection;

/// How many local variables may be in scope at once.
const MAX_SCOPE_DEPTH: usize = 4000;

type Checked<T> = Result<T, Rejection>;

pub struct Checker<'t> {
    table: &'t Table,
    assertions: bool,
    here: Context,
    targets: u32,
    lambdas: u32,
    /// The local variables of the outermost method so far, in scope or not.
    declared: Vec<Local>,
    /// The fields whose constant values are being worked out.
    evaluating: Vec<FieldRef>,
}

/// Where the code being checked is.
struct Context {
    class: ClassRef,
    scope: Scope,
    place: Place,
    frame: Frame,
}

#[derive(Clone, PartialEq)]
enum Place {
    Method,
    Constructor,
    /// An initialiser block, or the value of the field whose name is at `position`.
    Initialiser {
        position: u32,
    },
}

/// The innermost method or lambda.
#[derive(Default)]
struct Frame {
    returns: Returns,
    jumps: Vec<Jump>,
    /// What the innermost lambda returns or switch expression yields, in order.
    results: Vec<Open>,
}

#[derive(Clone, Default)]
enum Returns {
    #[default]
    Never,
    Declared(Type),
    Inferred,
}

fn error<T>(span: Span, message: impl Into<String>) -> Checked<T> {
    Err(Rejection::error(span, message))
}

impl Expr {
    fn new(kind: ExprKind, ty: Type, span: Span) -> Expr {
        Expr { kind, ty, span }
    }

    /// An expression with this one as its only operand.
    fn wrap(self, kind: impl FnOnce(Box<Expr>) -> ExprKind, ty: Type) -> Expr {
        let span = self.span;
        Expr::new(kind(Box::new(self)), ty, span)
    }

    /// This expression, after another that is evaluated only for its effects.
    fn after(self, first: Option<Box<Expr>>) -> Expr {
        let ty = self.ty.clone();
        match first {
            Some(first) => self.wrap(|value| ExprKind::Then(first, value), ty),
            None => self,
        }
    }

    fn of_local(local: &Local, span: Span) -> Expr {
        Expr::new(ExprKind::Local(local.clone()), local.ty.clone(), span)
    }
}

impl<'t> Checker<'t> {
    pub fn new(table: &'t Table, class: &ClassRef, assertions: bool) -> Checker<'t> {
        let here =
            Context { class: class.clone(), scope: class.body_scope(), place: Place::Method, frame: Frame::default() };
        Checker { table, assertions, here, targets: 0, lambdas: 0, declared: Vec::new(), evaluating: Vec::new() }
    }

    /// Runs `check` in some member of `class`.
    fn within<T>(&mut self, class: &ClassRef, scope: Scope, place: Place, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer =
            std::mem::replace(&mut self.here, Context { class: class.clone(), scope, place, frame: Frame::default() });
        let result = check(self);
        self.here = outer;
        result
    }

    /// Runs `check`, and then forgets whatever it declared.
    fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.in_scope(self.here.scope.clone(), check)
    }

    fn in_scope<T>(&mut self, scope: Scope, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.here.scope, scope);
        let result = check(self);
        self.here.scope = outer;
        result
    }

    fn resolve(&self, ty: &ast::Type) -> Checked<Type> {
        self.table.resolve_type(ty, &self.here.scope)
    }

    fn resolve_arguments(&self, types: &[ast::Type]) -> Checked<Vec<Type>> {
        types.iter().map(|ty| self.table.resolve_argument(ty, &self.here.scope)).collect()
    }

    /// A variable that no name refers to.
    fn hidden_local(&self, name: &str, ty: Type, span: Span) -> Local {
        Arc::new(Variable { name: name.into(), ty, is_final: false, span })
    }

    fn new_local(&self, name: &ast::Ident, ty: Type, is_final: bool) -> Checked<Local> {
        self.check_name_is_free(&name.name, name.span)?;
        Ok(Arc::new(Variable { name: name.name.clone(), ty, is_final, span: name.span }))
    }

    fn check_name_is_free(&self, name: &Name, span: Span) -> Checked<()> {
        if self.here.scope.depth() > MAX_SCOPE_DEPTH {
            return Err(Rejection::unsupported(span, format!("more than {MAX_SCOPE_DEPTH} variables are in scope")));
        }
        for link in self.here.scope.links_in_class() {
            if let Link::Local(earlier, _) = link
                && earlier.name == *name
            {
                let line = earlier.span.line;
                return error(span, format!("there is already a variable called `{name}`, from line {line}"));
            }
        }
        Ok(())
    }

    fn bring_into_scope(&mut self, local: &Local, constant: Option<Constant>) {
        self.here.scope = self.here.scope.with(Link::Local(local.clone(), constant));
    }

    fn declare(&mut self, name: &ast::Ident, ty: Type, modifiers: &ast::Modifiers) -> Checked<Local> {
        self.check_annotations(&modifiers.annotations, annotation::Site::Variable)?;
        let local = self.new_local(name, ty, modifiers.flags.has(ast::Flags::FINAL))?;
        self.bring_into_scope(&local, None);
        self.declared.push(local.clone());
        Ok(local)
    }
}
