//! Expressions: the ways in, and those kinds that have no file of their own.

use super::condition::may_bind;
use super::open::{NO_VALUE, Open};
use super::{Checked, Checker, error};
use crate::ir::Span;
use crate::java::advice::a;
use crate::java::syntax::ast::{self, ExprKind as Written};
use crate::java::typed::{Constant, Expr, ExprKind};
use crate::java::types::{STRING, Type};

impl Checker<'_> {
    /// An expression with no target type. It may be a call of a `void` method.
    pub(super) fn expr(&mut self, expr: &ast::Expr) -> Checked<Expr> {
        let open = self.open(expr)?;
        self.complete_alone(open)
    }

    pub(super) fn value(&mut self, expr: &ast::Expr) -> Checked<Expr> {
        let value = self.expr(expr)?;
        if value.ty.is_void() { error(expr.span, NO_VALUE) } else { Ok(value) }
    }

    /// An expression that is assigned to a variable of type `target`.
    pub(super) fn expr_as(&mut self, expr: &ast::Expr, target: &Type) -> Checked<Expr> {
        if let Written::ArrayLiteral { ty: None, items } = &expr.kind {
            return self.array_literal(items, target.clone(), expr.span);
        }
        let open = self.open(expr)?;
        self.complete(open, target)
    }

    pub(super) fn open(&mut self, expr: &ast::Expr) -> Checked<Open> {
        let expr = expr.without_parentheses();
        match &expr.kind {
            Written::Call(call) => self.call(call, expr.span),
            Written::New(new) => self.create(new, expr.span),
            Written::Conditional { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise, expr.span)
            }
            Written::Switch(switch) => self.switch_expression(switch, expr.span),
            Written::Lambda(lambda) => self.lambda(lambda, expr.span),
            Written::MethodRef { target, type_arguments, name } => {
                self.method_reference(target, type_arguments, name, expr.span)
            }
            _ if may_bind(expr) => self.with_bindings(expr).map(|(expr, _)| Open::Done(expr)),
            Written::Binary { .. } => self.operator_chain(expr).map(Open::Done),
            _ => self.standalone(expr).map(Open::Done),
        }
    }

    /// A long sum leans to the left, so that side is followed by a loop.
    fn operator_chain(&mut self, mut expr: &ast::Expr) -> Checked<Expr> {
        let mut steps = Vec::new();
        while let Written::Binary { op, op_span, left, right } = &expr.kind
            && !may_bind(expr)
        {
            steps.push((*op, *op_span, right, expr.span));
            expr = left;
        }
        let first = self.value(expr)?;
        steps.into_iter().rev().try_fold(first, |left, (op, op_span, right, span)| {
            let right = self.value(right)?;
            self.rules.binary(op, op_span, left, right, span)
        })
    }

    fn standalone(&mut self, expr: &ast::Expr) -> Checked<Expr> {
        let span = expr.span;
        match &expr.kind {
            Written::Literal(literal) => Ok(match Constant::of(literal) {
                Some((constant, ty)) => Expr::new(ExprKind::Constant(constant), ty, span),
                None => Expr::new(ExprKind::Null, Type::Null, span),
            }),
            Written::Name(_) | Written::Field { .. } => self.read(expr),
            Written::This(class) => self.here.written_this(class.as_deref(), span),
            Written::ClassLiteral(ty) => self.class_literal(ty, span),
            Written::Index { array, index } => self.item(array, index, span).map(|item| self.rules.captured(item)),
            Written::NewArray { ty, lengths } => {
                let ty = self.rules.creatable_array(self.here.resolve(ty)?, span)?;
                let lengths = lengths.iter().map(|length| self.expr_as(length, &Type::INT)).collect::<Checked<_>>()?;
                Ok(Expr::new(ExprKind::NewArray(lengths), ty, span))
            }
            Written::ArrayLiteral { ty: Some(ty), items } => self.array_literal(items, self.here.resolve(ty)?, span),
            Written::ArrayLiteral { .. } => {
                error(span, "an array's items need its type before them here, as in `new int[] {...}`")
            }
            Written::Unary { op, operand } => {
                self.value(operand).and_then(|operand| self.rules.unary(*op, operand, span))
            }
            Written::Step { is_increment, is_prefix, target } => self.step(target, *is_increment, *is_prefix, span),
            Written::Assign { op: None, target, value, .. } => self.assign(target, value, span),
            Written::Assign { op: Some(op), op_span, target, value } => {
                self.compound_assign((*op, *op_span), target, value, span)
            }
            Written::Cast { types, operand } => self.written_cast(types, operand, span),
            _ => error(span, "a value is needed here"),
        }
    }

    pub(super) fn item(&mut self, array: &ast::Expr, index: &ast::Expr, span: Span) -> Checked<Expr> {
        let array = self.value(array)?;
        let Some(ty) = array.ty.bound().item().cloned() else {
            let advice = match &array.ty {
                ty if ty.is_class(STRING) => ": use `charAt(...)`",
                ty if self.table.extends(ty, "java.util.List") || self.table.extends(ty, "java.util.Map") => {
                    ": use `get(...)`"
                }
                _ => "",
            };
            return error(span, format!("`[...]` works only on an array, and this is {}{advice}", a(&array.ty)));
        };
        let index = self.expr_as(index, &Type::INT)?;
        Ok(Expr::new(ExprKind::Item { array: Box::new(array), index: Box::new(index) }, ty, span))
    }

    fn array_literal(&mut self, items: &[ast::Expr], ty: Type, span: Span) -> Checked<Expr> {
        let Some(item) = ty.item() else {
            return error(span, format!("`{{...}}` makes an array, but {} is needed here", a(&ty)));
        };
        let items = items.iter().map(|it| self.expr_as(it, item)).collect::<Checked<_>>()?;
        Ok(Expr::new(ExprKind::Array(items), self.rules.creatable_array(ty, span)?, span))
    }

    fn class_literal(&self, written: &ast::Type, span: Span) -> Checked<Expr> {
        let ty = self.here.resolve(written)?;
        if is_generic(written, &ty) {
            return error(span, format!("`.class` cannot follow a generic type, such as `{ty}`"));
        }
        let class = if ty.is_void() { Type::named("java.lang.Void") } else { ty.raw() };
        Ok(Expr::new(
            ExprKind::ClassLiteral(class.erased()),
            Type::generic("java.lang.Class", vec![class.boxed()]),
            span,
        ))
    }

    fn written_cast(&mut self, types: &[ast::Type], operand: &ast::Expr, span: Span) -> Checked<Expr> {
        let parts = types.iter().map(|ty| self.here.resolve(ty)).collect::<Checked<Vec<_>>>()?;
        self.rules.check_intersection(&parts, span)?;
        let target = Type::intersection(parts);
        let value = match self.open(operand)? {
            function @ Open::Function(_) => self.complete(function, &target)?,
            other => self.complete_alone(other)?,
        };
        if value.ty.is_void() { error(operand.span, NO_VALUE) } else { self.rules.cast(value, &target, span) }
    }
}

/// Whether a type is a type parameter, is written with arguments, or is an array of such a type.
fn is_generic(written: &ast::Type, ty: &Type) -> bool {
    match (&written.kind, ty) {
        (ast::TypeKind::Array(written), Type::Array(item)) => is_generic(written, item),
        (ast::TypeKind::Named(segments), Type::Class(_)) => segments.iter().any(|it| it.arguments.is_some()),
        _ => matches!(ty, Type::Variable(_)),
    }
}
