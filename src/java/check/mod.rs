//! Attribution: checks the syntax tree's names and types, and turns it into the typed tree.
//!
//! Each expression is visited once. One whose type depends on where it stands is first taken as far as it can go alone,
//! to an [`open::Open`], and is completed when its target is known.
//!
//! | in | the code of | may touch |
//! | --- | --- | --- |
//! | `rules/` | [`Rules`] | the table of classes |
//! | `context/` | [`Context`] | that, and the class and scope that code is in |
//! | `frame` | [`Frame`] | the enclosing loops, switches and labels |
//! | the rest, a file for each kind of syntax | [`Checker`] | all three. Only it walks the syntax tree |

mod annotation;
mod assignment;
mod call;
mod candidates;
mod class;
mod condition;
mod constant;
mod constructor;
mod context;
mod create;
mod declaration;
mod exception;
mod expr;
mod frame;
mod initialisation;
mod jump;
mod lambda;
mod lenient;
mod method_reference;
mod name;
mod open;
mod pattern;
mod rules;
mod stmt;
mod switch;
mod target;

use std::sync::Arc;

use self::context::{Context, Place};
use self::frame::Frame;
use self::rules::Rules;
use super::Rejection;
use crate::ir::{self, Span};
use crate::java::symbols::{ClassRef, ClassSymbol, FieldRef, FieldSymbol, Scope, Table};
use crate::java::syntax::ast;
use crate::java::typed::{Expr, ExprKind, FieldAccess, Local, Variable};
use crate::java::types::Type;

pub use call::SHARED_INSTANCE;
pub use class::first_rejection;

type Checked<T> = Result<T, Rejection>;

pub struct Checker<'t> {
    table: &'t Table,
    assertions: bool,
    is_lenient: bool,
    rules: Rules<'t>,
    here: Context<'t>,
    frame: Frame,
    targets: u32,
    lambdas: u32,
    /// The local variables of the outermost method so far, in scope or not.
    declared: Vec<Local>,
    /// The fields whose constant values are being worked out.
    evaluating: Vec<FieldRef>,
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
        let here = Context::new(table, class, class.body_scope(), Place::Method);
        let (rules, frame) = (Rules { table }, Frame::default());
        Checker {
            table,
            assertions,
            is_lenient: false,
            here,
            rules,
            frame,
            targets: 0,
            lambdas: 0,
            declared: Vec::new(),
            evaluating: Vec::new(),
        }
    }

    /// Runs `check` in some member of `class`.
    fn within<T>(&mut self, class: &ClassRef, scope: Scope, place: Place, check: impl FnOnce(&mut Self) -> T) -> T {
        let here = std::mem::replace(&mut self.here, Context::new(self.table, class, scope, place));
        let frame = std::mem::take(&mut self.frame);
        let result = check(self);
        (self.here, self.frame) = (here, frame);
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

    fn declare(&mut self, name: &ast::Ident, ty: Type, modifiers: &ast::Modifiers) -> Checked<Local> {
        self.check_annotations(&modifiers.annotations, annotation::Site::Variable)?;
        let local = self.here.new_local(name, ty, modifiers.flags.has(ast::Flags::FINAL))?;
        self.here.bring_into_scope(&local, None);
        self.declared.push(local.clone());
        Ok(local)
    }
}

fn own_field(class: &ClassSymbol, field: &FieldSymbol, span: Span) -> Expr {
    let access = FieldAccess {
        object: (!field.is_static()).then(|| Expr::new(ExprKind::This, class.this_type(), span)),
        field: ir::FieldRef { class: class.name.clone(), name: field.name.clone() },
        is_final: field.flags.has(ast::Flags::FINAL),
        is_simple: true,
    };
    Expr::new(ExprKind::Field(Box::new(access)), field.ty.clone(), span)
}

/// A variable that no name refers to.
fn hidden_local(name: &str, ty: Type, span: Span) -> Local {
    Arc::new(Variable { name: name.into(), ty, is_final: false, span })
}
