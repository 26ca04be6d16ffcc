//! Constructors: `this(...)` and `super(...)`, and those that the source leaves out.

use super::frame::Returns;
use super::open::{Created, Creation, Form, Invocation};
use super::{Checked, Checker, error, hidden_local, own_field};
use crate::ir::{self, Callee, Dispatch, Primitive, Span};
use crate::java::Rejection;
use crate::java::relations::Member;
use crate::java::symbols::{CONSTRUCTOR, ClassSymbol, FieldSymbol, Link};
use crate::java::syntax::ast::{self, ClassKind, Flags};
use crate::java::typed::{Body, Call, Code, Expr, ExprKind, Local, Method, Role, Stmt, StmtKind};
use crate::java::types::{ENUM, Type, short_name};

/// `field = value`, on `this` unless the field is static.
pub fn initialise(class: &ClassSymbol, field: &FieldSymbol, value: Expr, span: Span) -> Stmt {
    let kind = ExprKind::Assign { target: Box::new(own_field(class, field, field.span)), value: Box::new(value) };
    Stmt { kind: StmtKind::Expr(Expr::new(kind, field.ty.clone(), span)), span }
}

/// A constructor's `this(...)` or `super(...)`, with its position.
pub fn written_call(body: &[ast::Stmt]) -> Option<(usize, &ast::ConstructorCall)> {
    body.iter().enumerate().find_map(|(position, statement)| match &statement.kind {
        ast::StmtKind::ConstructorCall(call) => Some((position, &**call)),
        _ => None,
    })
}

impl Checker<'_> {
    /// Checks a constructor's body up to its `this(...)` or `super(...)`, written or not, and gives the rest too.
    pub(super) fn construction<'b>(
        &mut self,
        body: &'b [ast::Stmt],
        leading: &[Local],
        span: Span,
    ) -> Checked<(Vec<Stmt>, &'b [ast::Stmt])> {
        let Some((position, call)) = written_call(body) else {
            return Ok((Vec::from_iter(self.constructor_call(None, leading, span)?), body));
        };
        let (outer, start) = (self.here.scope.clone(), self.here.scope.with(Link::Prologue));
        let returns = std::mem::replace(&mut self.frame.returns, Returns::Never);
        self.here.scope = start.clone();
        let mut statements = self.statements(&body[..position])?;
        (self.here.scope, self.frame.returns) = (outer.with_declarations(&self.here.scope, &start), returns);
        statements.extend(self.constructor_call(Some(call), leading, body[position].span)?);
        Ok((statements, &body[position + 1..]))
    }

    /// `leading` are an enum's two hidden parameters.
    fn constructor_call(
        &mut self,
        written: Option<&ast::ConstructorCall>,
        leading: &[Local],
        span: Span,
    ) -> Checked<Option<Stmt>> {
        let (class, is_super) = (self.here.class.clone(), written.is_none_or(|call| call.is_super));
        let Some(ty) = (if is_super { self.table.header(&class).superclass.clone() } else { Some(class.ty.clone()) })
        else {
            return Ok(None);
        };
        let leading: Vec<Expr> = leading.iter().map(|local| Expr::of_local(local, span)).collect();
        let (call, outer) = if is_super && class.kind == ClassKind::Enum {
            if written.is_some() {
                return error(span, "an enum's constructor cannot call `super(...)`");
            }
            let callee = Callee {
                class: ENUM.into(),
                selector: ir::selector(CONSTRUCTOR, &[Type::string().erased(), Type::INT.erased()]),
            };
            (Call { dispatch: Dispatch::Direct, callee, receiver: None, arguments: leading, throws: Vec::new() }, None)
        } else {
            let created = Created { ty, has_diamond: false };
            self.in_scope(self.here.scope.with(Link::Prologue), |this| this.delegate(&created, written, leading, span))?
        };
        Ok(Some(Stmt {
            kind: StmtKind::Construct { is_super, call: Box::new(call), outer: outer.map(Box::new) },
            span,
        }))
    }

    fn delegate(
        &mut self,
        created: &Created,
        written: Option<&ast::ConstructorCall>,
        leading: Vec<Expr>,
        span: Span,
    ) -> Checked<(Call, Option<Expr>)> {
        let target = self.table.class(&created.ty.name);
        let outer = match written.and_then(|call| call.outer.as_ref()) {
            Some(outer) => Some(self.value(outer).and_then(|outer| self.rules.written_outer(outer, &target))?),
            None => self.here.implicit_outer(&target, true, span)?,
        };
        let arguments = self.open_all(written.map_or(&[], |call| &call.arguments))?;
        let type_arguments = self.here.resolve_arguments(written.map_or(&[], |call| &call.type_arguments))?;
        let candidates =
            self.rules.with_type_arguments(self.here.constructors(created, true), &type_arguments, span)?;
        let chosen = self.rules.choose_constructor(&target, &candidates, &arguments, span).map_err(|rejection| match written {
            Some(_) => rejection,
            None => {
                let name = short_name(&target.name);
                Rejection::error(span, format!("`{name}` has no constructor without parameters to use, so a constructor here has to start with `super(...)`"))
            }
        })?;
        let invocation =
            Invocation::new(chosen, arguments, Form::Creation(Creation { outer, leading, body: None }), span);
        let open = self.invoke(invocation)?;
        match self.complete_alone(open)?.kind {
            ExprKind::New(new) => Ok((new.constructor, new.outer)),
            _ => error(span, "this is not a constructor"),
        }
    }

    pub(super) fn enum_constant(&mut self, constant: &ast::EnumConstant, ordinal: i32) -> Checked<Expr> {
        let (class, span) = (self.here.class.clone(), constant.span);
        if constant.body.is_none()
            && !class.flags.has(Flags::FINAL)
            && let Some(missing) = self.table.abstract_members(&class).first()
        {
            return error(
                constant.name.span,
                format!("`{}` needs a body with the method {}", constant.name.name, missing.describe()),
            );
        }
        let arguments = self.open_all(&constant.arguments)?;
        let candidates = self.here.constructors(&Created { ty: class.ty.clone(), has_diamond: false }, true);
        let chosen = self.rules.choose_constructor(&class, &candidates, &arguments, constant.name.span)?;
        let name = Expr::of_text(constant.name.name.encode_utf16().collect(), span);
        let leading = vec![name, Expr::of_word(ordinal.into(), Primitive::Int, span)];
        let body = constant.body.clone().map(|body| (body, self.here.scope.clone()));
        let open = self.invoke(Invocation::new(
            chosen,
            arguments,
            Form::Creation(Creation { outer: None, leading, body }),
            span,
        ))?;
        self.complete_alone(open)
    }

    /// It hands its arguments on to the superclass's constructor, the first as the enclosing instance if there is one.
    pub(super) fn anonymous_constructor(
        &mut self,
        call: &Call,
        member: &Member,
        outer: Option<&Expr>,
        span: Span,
    ) -> Method {
        let erased: Vec<ir::Type> =
            outer.map(|it| it.ty.erased()).into_iter().chain(member.method.erased.iter().cloned()).collect();
        let parameters: Vec<Local> = erased.iter().map(|ty| hidden_local("argument", ty.into(), span)).collect();
        let mut values = parameters.iter().map(|local| Expr::of_local(local, span));
        let outer = outer.and_then(|_| values.next()).map(Box::new);
        let (callee, throws) = (call.callee.clone(), call.throws.clone());
        let call = Call {
            dispatch: Dispatch::Direct,
            callee,
            receiver: None,
            arguments: values.collect(),
            throws: throws.clone(),
        };
        let statements = vec![Stmt { kind: StmtKind::Construct { is_super: true, call: Box::new(call), outer }, span }];
        Method {
            name: CONSTRUCTOR.into(),
            selector: ir::selector(CONSTRUCTOR, &erased),
            role: Role::Constructor,
            is_static: false,
            is_private: false,
            parameters: erased,
            returns: None,
            throws,
            code: Code::Body(Body { parameters, statements, end: span, is_implicit: true }),
            span,
        }
    }
}

/// No constructor may come back to itself through `this(...)`.
pub fn check_no_recursion(methods: &[Method]) -> Checked<()> {
    let next = |method: &&Method| match &method.code {
        Code::Body(Body { statements, .. }) => statements.iter().find_map(|statement| match &statement.kind {
            StmtKind::Construct { is_super: false, call, .. } => {
                methods.iter().find(|it| it.selector == call.callee.selector)
            }
            _ => None,
        }),
        _ => None,
    };
    match methods.iter().find(|start| std::iter::successors(Some(*start), next).nth(methods.len()).is_some()) {
        Some(method) => error(method.span, "this constructor would call itself for ever through `this(...)`"),
        None => Ok(()),
    }
}
