//! Method calls (JLS 15.12).

use std::sync::Arc;

use super::candidates::{Candidates, Phase};
use super::name::Qualifier;
use super::open::{Form, Invocation, Open};
use super::rules::convert::with_erasure_cast;
use super::{Checked, Checker, error, own_field};
use crate::ir::{self, Callee, Dispatch, Name, Span};
use crate::java::relations::{Inference, Member};
use crate::java::syntax::ast::{self, Flags, Ident};
use crate::java::typed::{Call, Expr, ExprKind};
use crate::java::types::Type;
use crate::java::{Rejection, advice};

/// The name of a class whose static fields stand in for their types. `Type.method()` then reaches an instance method too.
pub const SHARED_INSTANCE: &str = "$SharedInstance";

pub fn class_names(types: &[Type]) -> Vec<Name> {
    types.iter().filter_map(|ty| if let ir::Type::Class(name) = ty.erased() { Some(name) } else { None }).collect()
}

impl Checker<'_> {
    pub(super) fn call(&mut self, call: &ast::Call, span: Span) -> Checked<Open> {
        let qualifier = call.target.as_ref().map(|target| self.qualifier(target)).transpose()?;
        let arguments = self.open_all(&call.arguments)?;
        let type_arguments = self.here.resolve_arguments(&call.type_arguments)?;
        match qualifier {
            Some(qualifier) => self.call_on(qualifier, &call.name, &type_arguments, arguments, span),
            None => self.call_by_name(&call.name, arguments, span),
        }
    }

    pub(super) fn open_all(&mut self, arguments: &[ast::Expr]) -> Checked<Vec<Open>> {
        arguments.iter().map(|argument| self.open(argument)).collect()
    }

    fn call_by_name(&mut self, name: &Ident, arguments: Vec<Open>, span: Span) -> Checked<Open> {
        let (mut hidden, mut found) = (Candidates::default(), None);
        for enclosing in self.here.enclosing() {
            let site = enclosing.class.this_type();
            let candidates = self.here.candidates(&site, &site, &name.name);
            if !candidates.usable.is_empty() {
                found = Some((candidates, enclosing));
                break;
            }
            hidden.inaccessible.extend(candidates.inaccessible);
        }
        let Some((candidates, enclosing)) = found else {
            hidden.usable = self.here.imported_methods(name)?;
            if hidden.is_empty() {
                return Err(self.here.unknown_method(&self.here.class.this_type(), name, true));
            }
            let chosen = self.rules.choose(&hidden, &arguments, name.span)?;
            return self.invoke(Invocation::new(chosen, arguments, Form::Static(None), span));
        };
        let chosen = self.rules.choose(&candidates, &arguments, name.span)?;
        let form = match chosen.0.method.is_static() {
            true => Form::Static(None),
            false => {
                Form::Instance(self.here.instance(&enclosing, name.span, || chosen.0.describe())?, Dispatch::Virtual)
            }
        };
        self.invoke(Invocation::new(chosen, arguments, form, span))
    }

    pub(super) fn call_on(
        &mut self,
        qualifier: Qualifier,
        name: &Ident,
        type_arguments: &[Type],
        arguments: Vec<Open>,
        span: Span,
    ) -> Checked<Open> {
        let chosen =
            self.rules.choose(&self.here.candidates_on(&qualifier, name, type_arguments)?, &arguments, name.span)?;
        let form = self.form(qualifier, &chosen.0, name.span)?;
        self.invoke(Invocation::new(chosen, arguments, form, span))
    }

    pub(super) fn form(&self, qualifier: Qualifier, member: &Member, span: Span) -> Checked<Form> {
        let (method, owner) = (&member.method, Type::named(member.method.owner.clone()));
        match qualifier {
            Qualifier::Type(_) if method.is_static() => Ok(Form::Static(None)),
            Qualifier::Type(ty) => match self.shared_instance(&ty, span) {
                Some(object) => Ok(Form::Instance(object, Dispatch::Virtual)),
                None => error(
                    span,
                    format!(
                        "{} is not `static`, so it needs {} object before the dot",
                        member.describe(),
                        advice::a(&ty)
                    ),
                ),
            },
            _ if method.is_static() && self.table.is_interface(&owner) => error(
                span,
                format!("{} is a static method of an interface, so write `{owner}` before the dot", member.describe()),
            ),
            Qualifier::Value(object) | Qualifier::Super(object) if method.is_static() => Ok(Form::Static(Some(object))),
            Qualifier::Super(_) if method.is_abstract() => {
                error(span, format!("{} is abstract in `{owner}`, so `super` cannot call it", member.describe()))
            }
            Qualifier::Super(object) => Ok(Form::Instance(object, Dispatch::Direct)),
            Qualifier::Value(object) => Ok(Form::Instance(object, Dispatch::Virtual)),
        }
    }

    pub(super) fn shared_instance(&self, ty: &Type, span: Span) -> Option<Expr> {
        let holder = self.table.own_top_level().iter().find(|class| &*class.simple_name == SHARED_INSTANCE)?;
        let field = self.table.fields(holder).iter().find(|field| field.is_static() && field.ty == *ty)?;
        Some(own_field(holder, field, span)).filter(|_| self.table.origin == ir::Origin::Harness)
    }

    pub(super) fn invoke(&mut self, invocation: Invocation) -> Checked<Open> {
        if invocation.depends_on_target() {
            return Ok(Open::Call(Box::new(invocation)));
        }
        let inference = self.infer(&invocation)?;
        self.build_invocation(invocation, &inference).map(Open::Done)
    }

    pub(super) fn build_invocation(&mut self, invocation: Invocation, inference: &Inference) -> Checked<Expr> {
        let Invocation { member, phase, arguments, form, opened, span } = invocation;
        let mut ty = opened.into_inner();
        if !member.ty.variables.is_empty() {
            ty = Arc::new(ty.map(|ty| inference.apply(ty)));
        }
        if ty.returns.is_huge() {
            return Err(Rejection::unsupported(span, "the type of this expression is too large"));
        }
        let arguments = self.build_arguments(arguments, &ty.parameters, phase, inference, span)?;
        let callee = Callee { class: member.site.clone(), selector: member.method.selector.clone() };
        let callee = self.table.dialect.implementation(callee);
        let mut call =
            Call { dispatch: Dispatch::Static, callee, receiver: None, arguments, throws: ty.throws.clone() };
        let dropped = match form {
            Form::Creation(creation) => return self.build_creation(creation, call, &member, &ty.returns, span),
            Form::Static(dropped) => dropped,
            Form::Instance(receiver, dispatch) => {
                call.dispatch = if member.method.flags.has(Flags::PRIVATE) { Dispatch::Direct } else { dispatch };
                call.receiver = Some(receiver);
                None
            }
        };
        let expr = Expr::new(ExprKind::Call(Box::new(call)), self.table.capture(&ty.returns), span);
        Ok(with_erasure_cast(expr, &member.method.ty.returns).after(dropped.map(Box::new)))
    }

    fn build_arguments(
        &mut self,
        arguments: Vec<Open>,
        parameters: &[Type],
        phase: Phase,
        inference: &Inference,
        span: Span,
    ) -> Checked<Vec<Expr>> {
        let build = |(index, argument)| self.build(argument, phase.parameter(parameters, index), inference);
        let mut arguments = arguments.into_iter().enumerate().map(build).collect::<Checked<Vec<_>>>()?;
        if let Some(array) = parameters.last().filter(|_| phase == Phase::Varargs) {
            let items = arguments.split_off(parameters.len() - 1);
            arguments.push(Expr::new(ExprKind::Array(items), array.raw(), span));
        }
        Ok(arguments)
    }
}
