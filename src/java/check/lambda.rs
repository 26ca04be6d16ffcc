//! Lambdas (JLS 15.27), and what they share with method references.

use std::cell::OnceCell;
use std::sync::Arc;

use super::call::class_names;
use super::frame::{Frame, Returns};
use super::open::{FunctionBody, FunctionExpr, Open, Source, fill_holes};
use super::rules::completion::Shape;
use super::rules::convert::unchecked;
use super::{Checked, Checker, error};
use crate::ir::{Name, Span};
use crate::java::relations::Inference;
use crate::java::syntax::ast::{self, LambdaBody, TypeKind};
use crate::java::typed::{Body, Expr, ExprKind, Lambda, Stmt, StmtKind};
use crate::java::types::Type;

impl Checker<'_> {
    pub(super) fn lambda(&mut self, lambda: &Arc<ast::Lambda>, span: Span) -> Checked<Open> {
        let source = Source::Lambda { lambda: lambda.clone(), shape: Shape::of(&lambda.body) };
        let function = FunctionExpr { source, scope: self.here.scope.clone(), body: OnceCell::new(), span };
        let written = lambda.parameters.iter().map(|it| it.ty.as_ref().filter(|ty| !matches!(ty.kind, TypeKind::Var)));
        if let Some(written) = written.collect::<Option<Vec<_>>>() {
            let types = written.into_iter().map(|ty| self.here.resolve(ty)).collect::<Checked<Vec<_>>>()?;
            self.attribute_function(&function, &types)?;
        }
        Ok(Open::Function(Box::new(function)))
    }

    pub(super) fn attribute_function(&mut self, function: &FunctionExpr, parameters: &[Type]) -> Checked<()> {
        if function.body.get().is_some() {
            return Ok(());
        }
        let outer = std::mem::replace(&mut self.frame, Frame { returns: Returns::Inferred, ..Frame::default() });
        let body = self.in_scope(function.scope.clone(), |this| match &function.source {
            Source::Lambda { lambda, .. } => this.lambda_body(lambda, parameters),
            Source::Reference(reference) => this.reference_body(reference, parameters, function.span),
        });
        self.frame = outer;
        body.map(|body| _ = function.body.set(body))
    }

    fn lambda_body(&mut self, lambda: &ast::Lambda, types: &[Type]) -> Checked<FunctionBody> {
        let declare = |(it, ty): (&ast::LambdaParameter, &Type)| self.declare(&it.name, ty.clone(), &it.modifiers);
        let parameters = lambda.parameters.iter().zip(types).map(declare).collect::<Checked<_>>()?;
        Ok(match &lambda.body {
            LambdaBody::Expr(expr) => FunctionBody { parameters, block: None, results: vec![self.open(expr)?] },
            LambdaBody::Block(block) => {
                let block = Some((self.statements(&block.statements)?, block.end));
                FunctionBody { parameters, block, results: std::mem::take(&mut self.frame.results) }
            }
        })
    }

    pub(super) fn build_function(
        &mut self,
        function: FunctionExpr,
        target: &Type,
        inference: &Inference,
    ) -> Checked<Expr> {
        let span = function.span;
        let interface = self.table.functional_part(target);
        let Some((descriptor, interface)) =
            interface.and_then(|it| self.table.descriptor(&it).zip(Some(self.table.class(&it.name))))
        else {
            return error(span, format!("a lambda or a method reference cannot stand for `{target}`"));
        };
        // An exact method reference has been held to its target by its signature alone.
        let took_part = function.body.get().is_some();
        self.attribute_function(&function, &descriptor.parameters)?;
        let Some(FunctionBody { parameters, block, results }) = function.body.into_inner() else {
            return error(span, "this lambda has no body");
        };
        let returns = &descriptor.returns;
        let finish = |result: Open| match result {
            _ if !took_part => self
                .complete_alone(result)
                .map(|it| if returns.is_void() { it } else { self.rules.coerce(it, returns) }),
            Open::Call(invocation) if returns.is_void() => self.build_invocation(*invocation, inference),
            Open::Done(expr) if returns.is_void() => Ok(expr),
            _ => self.build(result, returns, inference),
        };
        let results = results.into_iter().map(finish).collect::<Checked<Vec<_>>>()?;
        let (statements, end) = assemble(block, results, returns, span);
        let (is_implicit, bound) = match function.source {
            Source::Lambda { .. } => (false, None),
            Source::Reference(reference) => (true, reference.into_bound()),
        };
        let interfaces =
            class_names(&target.parts().iter().filter(|it| self.table.is_interface(it)).cloned().collect::<Vec<_>>());
        let lambda = Lambda {
            class: self.lambda_class_name(span),
            initialised_first: self.initialised_with_implementer(&interfaces),
            interfaces,
            selectors: self.table.function(&interface).map(|it| it.selectors.clone()).unwrap_or_default(),
            bound,
            body: Body { parameters, statements, end, is_implicit },
            returns_value: !returns.is_void(),
            throws: descriptor.throws.clone(),
        };
        Ok(Expr::new(ExprKind::Lambda(Box::new(lambda)), target.clone(), span))
    }

    /// The library's methods are checked in any order, so there a lambda is known by its position.
    fn lambda_class_name(&mut self, span: Span) -> Name {
        self.lambdas += 1;
        match self.table.is_trusted() {
            true => format!("{}$$Lambda${}_{}", self.here.class.name, span.start, span.end).into(),
            false => format!("{}$$Lambda${}", self.here.class.name, self.lambdas).into(),
        }
    }
}

fn assemble(block: Option<(Vec<Stmt>, Span)>, results: Vec<Expr>, returns: &Type, span: Span) -> (Vec<Stmt>, Span) {
    if let Some((mut statements, end)) = block {
        fill_holes(&mut statements, &mut results.into_iter());
        return (statements, end);
    }
    let statement = |result: Expr| Stmt {
        span: result.span,
        kind: if returns.is_void() { StmtKind::Expr(unchecked(result)) } else { StmtKind::Return(Some(result)) },
    };
    (results.into_iter().map(statement).collect(), span)
}
