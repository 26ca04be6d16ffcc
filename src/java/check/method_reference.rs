//! Method references (JLS 15.13). Each becomes a lambda whose body is one call.

use std::cell::OnceCell;

use super::candidates::Candidates;
use super::name::Qualifier;
use super::open::{
    Created, Creation, Exact, Form, FunctionBody, FunctionExpr, Invocation, MethodReference, Open, Source, Subject,
};
use super::{Checked, Checker, error, hidden_local};
use crate::ir::{Dispatch, Span};
use crate::java::relations::Member;
use crate::java::syntax::ast::{self, Ident};
use crate::java::typed::{Expr, ExprKind, Local};
use crate::java::types::{Type, list};

fn receiver_qualifier(receiver: &Local, is_super: bool) -> Qualifier {
    let object = Expr::of_local(receiver, receiver.span);
    if is_super { Qualifier::Super(object) } else { Qualifier::Value(object) }
}

impl Checker<'_> {
    pub(super) fn method_reference(
        &mut self,
        target: &ast::Expr,
        type_arguments: &[ast::Type],
        name: &Ident,
        span: Span,
    ) -> Checked<Open> {
        let (subject, type_arguments) = (self.subject(target, name)?, self.here.resolve_arguments(type_arguments)?);
        let candidates = match &subject {
            Subject::Bound { receiver, is_super, .. } => {
                self.here.candidates_on(&receiver_qualifier(receiver, *is_super), name, &type_arguments)?
            }
            Subject::Type(ty) => self.here.candidates_on(
                &Qualifier::Value(Expr::new(ExprKind::Null, ty.clone(), span)),
                name,
                &type_arguments,
            )?,
            Subject::New(created) => {
                self.rules.with_type_arguments(self.here.constructors(created, false), &type_arguments, span)?
            }
            Subject::NewArray(_) => Candidates::default(),
        };
        if candidates.usable.is_empty() && !matches!(subject, Subject::NewArray(_)) {
            self.rules.choose(&candidates, &[], name.span)?;
        }
        let has_shared_instance = matches!(&subject, Subject::Type(ty) if self.shared_instance(ty, span).is_some());
        let exact = self.exact(&subject, &candidates.usable).filter(|_| !has_shared_instance);
        let source = Source::Reference(Box::new(MethodReference {
            subject,
            name: name.clone(),
            type_arguments,
            candidates,
            has_shared_instance,
            exact,
        }));
        Ok(Open::Function(Box::new(FunctionExpr {
            source,
            scope: self.here.scope.clone(),
            body: OnceCell::new(),
            span,
        })))
    }

    fn subject(&mut self, target: &ast::Expr, name: &Ident) -> Checked<Subject> {
        let (value, is_super) = match (self.qualifier(target)?, &*name.name == "new") {
            (Qualifier::Type(ty), false) => return Ok(Subject::Type(ty)),
            (Qualifier::Type(array @ Type::Array(_)), true) => {
                return self.rules.creatable_array(array, target.span).map(Subject::NewArray);
            }
            (Qualifier::Type(Type::Class(ty)), true) if !ty.has_wildcards() => {
                let class = self.table.class(&ty.name);
                self.rules.check_instantiable(&class, false, target.span)?;
                return Ok(Subject::New(Created { has_diamond: ty.arguments.len() < class.variables.len(), ty }));
            }
            (_, true) => return error(target.span, "`::new` needs a class or an array type before it"),
            (Qualifier::Value(value), false) => (value, false),
            (Qualifier::Super(value), false) => (value, true),
        };
        let receiver = hidden_local("receiver", value.ty.clone(), target.span);
        Ok(Subject::Bound { value: value.wrap(ExprKind::NotNull, receiver.ty.clone()), receiver, is_super })
    }

    fn exact(&self, subject: &Subject, members: &[Member]) -> Option<Exact> {
        let (member, receiver) = match (subject, members) {
            (Subject::NewArray(array), _) => {
                return Some(Exact { takes_receiver: false, parameters: vec![Type::INT], returns: array.clone() });
            }
            (Subject::Type(Type::Class(class)), _) if self.table.is_raw(class) => return None,
            (Subject::Type(ty), [member]) if !member.method.is_static() => (member, Some(ty)),
            (_, [member]) => (member, None),
            _ => return None,
        };
        (member.ty.variables.is_empty() && !member.method.is_varargs).then(|| Exact {
            takes_receiver: receiver.is_some(),
            parameters: receiver.into_iter().chain(&member.ty.parameters).cloned().collect(),
            returns: member.ty.returns.clone(),
        })
    }

    pub(super) fn reference_body(
        &mut self,
        reference: &MethodReference,
        types: &[Type],
        span: Span,
    ) -> Checked<FunctionBody> {
        let parameters: Vec<Local> = types.iter().map(|ty| hidden_local("argument", ty.clone(), span)).collect();
        let mut arguments: Vec<Open> =
            parameters.iter().map(|it| Open::Done(self.rules.captured(Expr::of_local(it, span)))).collect();
        let invocation = match &reference.subject {
            Subject::NewArray(array) => {
                let lengths =
                    arguments.drain(..).map(|length| self.complete(length, &Type::INT)).collect::<Checked<_>>()?;
                let results = vec![Open::Done(Expr::new(ExprKind::NewArray(lengths), array.clone(), span))];
                return Ok(FunctionBody { parameters, block: None, results });
            }
            Subject::New(created) => {
                let outer = self.here.implicit_outer(&self.table.class(&created.ty.name), false, span)?;
                let form = Form::Creation(Creation { outer, ..Creation::default() });
                Invocation::new(self.rules.choose(&reference.candidates, &arguments, span)?, arguments, form, span)
            }
            Subject::Bound { receiver, is_super, .. } => {
                let chosen = self.rules.choose(&reference.candidates, &arguments, span)?;
                if chosen.0.method.is_static() {
                    return error(span, format!("{} is `static`, so write its class before `::`", chosen.0.describe()));
                }
                let form = self.form(receiver_qualifier(receiver, *is_super), &chosen.0, span)?;
                Invocation::new(chosen, arguments, form, span)
            }
            Subject::Type(ty) => self.call_through_type(reference, ty, arguments, span)?,
        };
        Ok(FunctionBody { parameters, block: None, results: vec![self.invoke(invocation)?] })
    }

    /// `Type::name` is a static method of all the arguments, or an instance method of the first.
    fn call_through_type(
        &self,
        reference: &MethodReference,
        ty: &Type,
        mut arguments: Vec<Open>,
        span: Span,
    ) -> Checked<Invocation> {
        let as_static = self.rules.most_specific(&reference.candidates.usable, &arguments, span)?;
        let as_instance = match (self.instance_candidates(reference, ty, arguments.first())?, arguments.get(1..)) {
            (Some(candidates), Some(rest)) => self.rules.most_specific(&candidates.usable, rest, span)?,
            _ => None,
        };
        if let Some((chosen, object)) =
            as_static.clone().filter(|(it, _)| !it.method.is_static()).zip(self.shared_instance(ty, span))
        {
            return Ok(Invocation::new(chosen, arguments, Form::Instance(object, Dispatch::Virtual), span));
        }
        let name = &reference.name.name;
        match (as_static.filter(|(it, _)| it.method.is_static()), as_instance.filter(|(it, _)| !it.method.is_static()))
        {
            (Some(chosen), None) => Ok(Invocation::new(chosen, arguments, Form::Static(None), span)),
            (None, Some(chosen)) => match arguments.remove(0) {
                Open::Done(receiver) => {
                    let form = self.form(Qualifier::Value(receiver), &chosen.0, span)?;
                    Ok(Invocation::new(chosen, arguments, form, span))
                }
                _ => error(span, "this method reference has no receiver"),
            },
            (Some((first, _)), Some((second, _))) => error(
                span,
                format!("`{ty}::{name}` could mean {} or {}: write a lambda", first.describe(), second.describe()),
            ),
            (None, None) => {
                let given = list(arguments.iter().map(Open::describe), ", ");
                error(span, format!("`{ty}::{name}` cannot take what it is given here, which is `({given})`"))
            }
        }
    }

    /// The methods to choose among if `first` is the receiver, should it be able to be.
    fn instance_candidates(
        &self,
        reference: &MethodReference,
        ty: &Type,
        first: Option<&Open>,
    ) -> Checked<Option<Candidates>> {
        let Some(Open::Done(first)) = first else { return Ok(None) };
        if !self.table.is_subtype(&first.ty, ty) && !self.table.needs_unchecked(&first.ty, ty) {
            return Ok(None);
        }
        let raw = ty.class().filter(|class| self.table.is_raw(class));
        let site =
            raw.and_then(|class| self.table.as_class(&first.ty, &class.name)).map_or_else(|| ty.clone(), Type::Class);
        let candidates = self.here.candidates(&site, &site, &reference.name.name);
        self.rules.with_type_arguments(candidates, &reference.type_arguments, reference.name.span).map(Some)
    }
}
