//! Statements (JLS 14).

use super::condition::Bindings;
use super::constant::may_hold_constant;
use super::frame::JumpKind;
use super::lenient::{forgiven, zero};
use super::open::Open;
use super::rules::completion::completes;
use super::rules::convert::{to_box, unchecked, with_erasure_cast};
use super::{Checked, Checker, error};
use crate::ir::{self, Callee, Dispatch, Span};
use crate::java::advice::a;
use crate::java::symbols::CONSTRUCTOR;
use crate::java::syntax::ast::{self, StmtKind as Written, TypeKind};
use crate::java::typed::{Call, Expr, ExprKind, ForEach, Local, Loop, New, Stmt, StmtKind};
use crate::java::types::{STRING, Type};

const ASSERTION_ERROR: &str = "java.lang.AssertionError";

impl Checker<'_> {
    /// Leaves what they declare in scope.
    pub(super) fn statements(&mut self, written: &[ast::Stmt]) -> Checked<Vec<Stmt>> {
        let mut statements = Vec::with_capacity(written.len());
        for statement in written {
            if let Written::Variables(variables) = &statement.kind {
                for variable in variables {
                    let (local, value) = self.local_variable(variable, &variable.modifiers)?;
                    let value = value.or_else(|| self.is_lenient.then(|| zero(&local)));
                    let span = if variables.len() == 1 { statement.span } else { variable.span };
                    statements.push(Stmt { kind: StmtKind::Declare(local, value), span });
                }
            } else {
                statements.push(self.statement(statement)?);
            }
        }
        Ok(statements)
    }

    pub(super) fn block(&mut self, block: &ast::Block) -> Checked<Stmt> {
        let statements = self.scoped(|this| this.statements(&block.statements));
        let statements = if self.is_lenient { forgiven(statements, block.span) } else { statements? };
        Ok(Stmt { kind: StmtKind::Block(statements), span: block.span })
    }

    pub(super) fn statement(&mut self, statement: &ast::Stmt) -> Checked<Stmt> {
        let span = statement.span;
        let kind = match &statement.kind {
            Written::Block(block) => return self.block(block),
            Written::If { condition, then, otherwise } => self.if_statement(condition, then, otherwise.as_deref()),
            Written::While { condition, body } => self.conditional_loop(&[], Some(condition), &[], body, span),
            Written::For { init, condition, update, body } => {
                self.conditional_loop(init, condition.as_ref(), update, body, span)
            }
            Written::DoWhile { body, condition } => self.do_loop(body, condition),
            Written::ForEach { variable, items, body } => {
                self.scoped(|this| this.for_each(variable, items, body, span))
            }
            Written::Labelled { label, body } => self.labelled(label, body),
            Written::Switch(switch) => self.switch_statement(switch),
            Written::Try(it) => self.try_statement(it),
            Written::Synchronized { lock, body } => self.synchronized(lock, body),
            _ => self.simple_statement(statement),
        };
        kind.map(|kind| Stmt { kind, span })
    }

    fn simple_statement(&mut self, statement: &ast::Stmt) -> Checked<StmtKind> {
        let span = statement.span;
        Ok(match &statement.kind {
            Written::Empty => StmtKind::Block(Vec::new()),
            Written::Class(declaration) => StmtKind::Class(Box::new(self.local_class(declaration)?)),
            Written::Expr(expr) => StmtKind::Expr(self.effect(expr)?),
            Written::Break(label) => StmtKind::Break(self.frame.break_target(label.as_ref(), span)?),
            Written::Continue(label) => StmtKind::Continue(self.frame.continue_target(label.as_ref(), span)?),
            Written::Yield(value) => self.yield_statement(value, span)?,
            Written::Return(value) => StmtKind::Return(self.returned(value.as_ref(), span)?),
            Written::Throw(exception) => {
                let exception = self.value(exception)?;
                self.rules.check_throwable(&exception.ty, exception.span)?;
                StmtKind::Throw(exception)
            }
            Written::Assert { condition, message } => self.assertion(condition, message.as_ref(), span)?,
            Written::ConstructorCall(_) => {
                return error(span, "`this(...)` or `super(...)` can only stand directly in a constructor's body");
            }
            _ => return error(span, "a declaration needs braces around it here"),
        })
    }

    fn effect(&mut self, expr: &ast::Expr) -> Checked<Expr> {
        self.expr(expr).map(unchecked)
    }

    pub(super) fn local_variable(
        &mut self,
        variable: &ast::Variable,
        modifiers: &ast::Modifiers,
    ) -> Checked<(Local, Option<Expr>)> {
        let outer = self.here.scope.clone();
        let (local, value) = if matches!(variable.ty.kind, TypeKind::Var) {
            let value = self.scoped(|this| this.inferred_value(variable))?;
            (self.declare(&variable.name, self.table.without_captures(&value.ty), modifiers)?, Some(value))
        } else {
            let local = self.declare(&variable.name, self.here.resolve(&variable.ty)?, modifiers)?;
            let value = variable.value.as_ref().map(|value| self.expr_as(value, &local.ty)).transpose()?;
            (local, value)
        };
        if let Some(constant) =
            value.as_ref().and_then(Expr::as_constant).filter(|_| local.is_final && may_hold_constant(&local.ty))
        {
            self.here.scope = outer;
            self.here.bring_into_scope(&local, Some(constant.clone()));
        }
        Ok((local, value))
    }

    fn inferred_value(&mut self, variable: &ast::Variable) -> Checked<Expr> {
        // While its value is checked the variable is in scope, with no type.
        self.declare(&variable.name, Type::Void, &ast::Modifiers::default())?;
        match variable.value.as_ref().map(|value| self.value(value)).transpose()? {
            Some(value) if value.ty != Type::Null => Ok(value),
            _ => error(variable.name.span, "`var` needs a value to take its type from, and `null` has none"),
        }
    }

    fn if_statement(
        &mut self,
        condition: &ast::Expr,
        then: &ast::Stmt,
        otherwise: Option<&ast::Stmt>,
    ) -> Checked<StmtKind> {
        let (condition, Bindings { when_true, when_false }) = self.condition(condition)?;
        let checked_then = Box::new(self.given(&when_true, |this| this.statement(then))?);
        let checked_otherwise = otherwise.map(|it| self.given(&when_false, |this| this.statement(it))).transpose()?;
        if !when_true.is_empty() || !when_false.is_empty() {
            match (completes(then), otherwise.is_none_or(completes)) {
                (true, false) => self.bind(&when_true)?,
                (false, true) => self.bind(&when_false)?,
                _ => {}
            }
        }
        Ok(StmtKind::If { condition, then: checked_then, otherwise: checked_otherwise.map(Box::new) })
    }

    fn conditional_loop(
        &mut self,
        init: &[ast::Stmt],
        condition: Option<&ast::Expr>,
        update: &[ast::Expr],
        body: &ast::Stmt,
        span: Span,
    ) -> Checked<StmtKind> {
        let header = Span { end: body.span.start, ..span };
        let (checked, afterwards) = self.scoped(|this| {
            let init = this.statements(init)?;
            let (condition, bindings) = condition.map(|it| this.condition(it)).transpose()?.unzip();
            let bindings = bindings.unwrap_or_default();
            this.bind(&bindings.when_true)?;
            let update = update.iter().map(|expr| this.effect(expr)).collect::<Checked<_>>()?;
            let (body, target, is_broken) = this.jumpable(JumpKind::Loop, |this| this.statement(body))?;
            let afterwards = if is_broken { Vec::new() } else { bindings.when_false };
            Ok((Loop { target, init, condition, update, body, tests_first: true, header }, afterwards))
        })?;
        self.bind(&afterwards).map(|()| StmtKind::Loop(Box::new(checked)))
    }

    fn do_loop(&mut self, body: &ast::Stmt, condition: &ast::Expr) -> Checked<StmtKind> {
        let (body, target, is_broken) =
            self.scoped(|this| this.jumpable(JumpKind::Loop, |this| this.statement(body)))?;
        let (checked, bindings) = self.condition(condition)?;
        if !is_broken {
            self.bind(&bindings.when_false)?;
        }
        let (init, update) = (Vec::new(), Vec::new());
        Ok(StmtKind::Loop(Box::new(Loop {
            target,
            init,
            condition: Some(checked),
            update,
            body,
            tests_first: false,
            header: condition.span,
        })))
    }

    fn for_each(
        &mut self,
        variable: &ast::Parameter,
        items: &ast::Expr,
        body: &ast::Stmt,
        span: Span,
    ) -> Checked<StmtKind> {
        let mut source = self.value(items)?;
        let current = |ty: &Type| Expr::new(ExprKind::Current, self.table.capture(ty), variable.name.span);
        let item = match (source.ty.bound(), self.table.as_class(&source.ty, "java.lang.Iterable")) {
            (Type::Array(item), _) => {
                source.ty = Type::Array(item.clone());
                current(&item)
            }
            (_, Some(iterable)) => {
                let erased = Type::Variable(self.table.fresh_variable());
                with_erasure_cast(current(iterable.arguments.first().unwrap_or(&Type::object())), &erased)
            }
            (ty, None) => {
                let advice = match ty {
                    _ if ty.is_class(STRING) => ": add `.toCharArray()`",
                    _ if self.table.extends(&ty, "java.util.Map") => ": add `.keySet()`, `.values()` or `.entrySet()`",
                    _ => "",
                };
                return error(
                    items.span,
                    format!("this kind of `for` goes over an array or a collection, not {}{advice}", a(&ty)),
                );
            }
        };
        let ty = if matches!(variable.ty.kind, TypeKind::Var) {
            self.table.without_captures(&item.ty)
        } else {
            self.here.resolve(&variable.ty)?
        };
        let found = item.ty.clone();
        let value = self.complete(Open::Done(item), &ty);
        let value =
            value.or_else(|_| error(variable.name.span, format!("each item here is {}, not {}", a(&found), a(&ty))))?;
        let (variable, header) =
            (self.declare(&variable.name, ty, &variable.modifiers)?, Span { end: body.span.start, ..span });
        let (body, target, _) = self.jumpable(JumpKind::Loop, |this| this.statement(body))?;
        Ok(StmtKind::ForEach(Box::new(ForEach { target, variable, source, value, body, header })))
    }

    fn synchronized(&mut self, lock: &ast::Expr, body: &ast::Block) -> Checked<StmtKind> {
        let lock = self.value(lock)?;
        if !lock.ty.is_reference() || lock.ty == Type::Null {
            return error(lock.span, format!("`synchronized` needs an object, not {}", a(&lock.ty)));
        }
        Ok(StmtKind::Synchronized { lock, body: Box::new(self.block(body)?) })
    }

    fn assertion(&mut self, condition: &ast::Expr, message: Option<&ast::Expr>, span: Span) -> Checked<StmtKind> {
        let condition = self.expr_as(condition, &Type::BOOLEAN)?;
        let arguments: Vec<Expr> = message.map(|it| self.value(it)).transpose()?.map(to_box).into_iter().collect();
        let parameters: Vec<ir::Type> = arguments.iter().map(|_| Type::object().erased()).collect();
        let callee = Callee { class: ASSERTION_ERROR.into(), selector: ir::selector(CONSTRUCTOR, &parameters) };
        let constructor = Call { dispatch: Dispatch::Direct, callee, receiver: None, arguments, throws: Vec::new() };
        let new = ExprKind::New(Box::new(New { constructor, outer: None, anonymous: None }));
        Ok(StmtKind::Assert {
            condition,
            error: Box::new(Expr::new(new, Type::named(ASSERTION_ERROR), span)),
            is_enabled: self.assertions,
        })
    }
}
