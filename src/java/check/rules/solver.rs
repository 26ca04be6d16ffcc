//! Holds open expressions against target types, gathering bounds on inference variables (JLS 18.2, 18.5).

use std::sync::Arc;

use crate::ir::{Primitive, Span};
use crate::java::Rejection;
use crate::java::advice::{self, a};
use crate::java::check::candidates::Phase;
use crate::java::check::open::{Exact, FunctionExpr, Invocation, NO_VALUE, Open, Source};
use crate::java::relations::{Inference, widens};
use crate::java::symbols::{MethodType, Table};
use crate::java::typed::Expr;
use crate::java::types::{ClassType, Type};

/// Which conversions are allowed. Each allows those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Conversion {
    Strict,
    /// With boxing and unboxing.
    Loose,
    /// With the narrowing of a constant.
    Assignment,
}

/// Why an expression does not fit. It is put in words only if no other overload fits either.
pub enum Failure {
    Mismatch { span: Span, found: Type, wanted: Type },
    NotFunctional { span: Span, wanted: Type },
    Arity { span: Span, wanted: Type, parameters: usize },
    Shape { span: Span, returns: Type },
    Undecided(Span),
}

type Fit<T = ()> = Result<T, Failure>;

pub struct Solver<'t, 'o> {
    table: &'t Table,
    pub inference: Inference<'t>,
    /// False while overloads are being tried, when lambdas with no parameter types are held only to their shape.
    is_final: bool,
    deferred: Vec<(&'o FunctionExpr, Type)>,
}

impl<'t, 'o> Solver<'t, 'o> {
    pub fn new(table: &'t Table, is_final: bool) -> Self {
        Solver { table, inference: Inference::new(table), is_final, deferred: Vec::new() }
    }

    pub fn reduce(&mut self, open: &'o Open, target: &Type, conversion: Conversion) -> Fit {
        match open {
            Open::Done(expr)
                if conversion == Conversion::Assignment && narrows(expr, &self.inference.apply(target)) =>
            {
                Ok(())
            }
            Open::Done(expr) => self.require(&expr.ty, target, conversion, expr.span),
            Open::Choice(choice) => {
                choice.results.iter().try_for_each(|result| self.reduce(result, target, conversion))
            }
            Open::Call(invocation) => {
                let returns = self.reduce_arguments(invocation)?;
                self.reduce_result(&returns, &self.inference.apply(target), conversion, invocation.span)
            }
            Open::Function(function) => self.reduce_function(function, target),
        }
    }

    fn require(&mut self, found: &Type, wanted: &Type, conversion: Conversion, span: Span) -> Fit {
        let is_loose = conversion >= Conversion::Loose;
        let fits = match (found, wanted) {
            (Type::Void, _) => false,
            (Type::Primitive(from), Type::Primitive(to)) => widens(*from, *to),
            (Type::Primitive(_), _) => is_loose && self.inference.subtype(&found.boxed(), wanted),
            (_, Type::Primitive(to)) => is_loose && found.unboxed().is_some_and(|from| widens(from, *to)),
            _ => self.inference.subtype_unchecked(found, wanted),
        };
        if fits { Ok(()) } else { Err(Failure::Mismatch { span, found: found.clone(), wanted: wanted.clone() }) }
    }

    /// Holds arguments against a method's parameters. Gives its type in terms of new inference variables.
    pub fn reduce_call(
        &mut self,
        method: &Arc<MethodType>,
        arguments: &'o [Open],
        phase: Phase,
    ) -> Fit<Arc<MethodType>> {
        let opened = self.inference.open(method);
        let conversion = if phase == Phase::Strict { Conversion::Strict } else { Conversion::Loose };
        for (index, argument) in arguments.iter().enumerate() {
            self.reduce(argument, phase.parameter(&opened.parameters, index), conversion)?;
        }
        Ok(opened)
    }

    /// Gives the type of the call's result.
    pub fn reduce_arguments(&mut self, invocation: &'o Invocation) -> Fit<Type> {
        let (arguments, phase) = (&invocation.arguments, invocation.phase);
        let mut opened = self.reduce_call(&invocation.member.ty, arguments, phase)?;
        let is_unchecked = |(index, argument): (usize, &Open)| {
            let parameter = phase.parameter(&opened.parameters, index);
            matches!(argument, Open::Done(it) if !parameter.is_reifiable() && self.table.needs_unchecked(&it.ty, parameter))
        };
        // Passing a raw type erases the result. javac infers it first, though the JLS erases it as it is declared.
        if arguments.iter().enumerate().any(is_unchecked) {
            let mut returns = opened.returns.clone();
            if returns.class().is_none() && !self.inference.resolve(&self.inference.open_in([&returns])) {
                return Err(Failure::Undecided(invocation.span));
            }
            if !invocation.member.method.is_constructor() || !returns.is_proper() {
                returns = self.inference.apply(&returns).raw();
            }
            let throws = invocation.member.method.ty.raw().throws;
            opened = Arc::new(MethodType { returns, throws, ..MethodType::clone(&opened) });
        }
        let returns = opened.returns.clone();
        invocation.opened.replace(opened);
        Ok(returns)
    }

    fn reduce_result(&mut self, returns: &Type, target: &Type, conversion: Conversion, span: Span) -> Fit {
        let mismatch = || Failure::Mismatch { span, found: returns.clone(), wanted: target.clone() };
        match self.inference.apply(returns) {
            _ if conversion == Conversion::Strict && target.primitive().is_some() => Err(mismatch()),
            Type::Unknown(id) if self.inference.must_resolve_for(id, target) => {
                if !self.inference.resolve(&[id]) {
                    return Err(Failure::Undecided(span));
                }
                self.require(&self.table.capture(&self.inference.apply(returns)), target, conversion, span)
            }
            Type::Unknown(_) => self.require(returns, &target.boxed(), conversion, span).map_err(|_| mismatch()),
            returns if target.is_proper() => self.require(&returns, target, conversion, span),
            returns => {
                let captured = self.inference.capture_open(&returns);
                self.require(&captured, target, conversion, span)
            }
        }
    }

    fn reduce_function(&mut self, function: &'o FunctionExpr, target: &Type) -> Fit {
        let target = self.inference.apply(target);
        if !matches!(target, Type::Unknown(_)) {
            let descriptor = self.descriptor(function, &target)?;
            match &function.source {
                Source::Lambda { .. } if function.body.get().is_some() => {
                    return self.reduce_results(function, &descriptor);
                }
                Source::Reference(reference) => {
                    if let Some(exact) = &reference.exact {
                        return self.reduce_exact(exact, &descriptor, function.span);
                    }
                }
                Source::Lambda { .. } => {}
            }
        }
        if self.is_final {
            self.deferred.push((function, target));
        }
        Ok(())
    }

    /// The method that a lambda would implement, if the lambda has the right shape for it.
    fn descriptor(&mut self, function: &FunctionExpr, target: &Type) -> Fit<Arc<MethodType>> {
        let span = function.span;
        let not_functional = || Failure::NotFunctional { span, wanted: target.clone() };
        let interface = self.table.functional_part(target).ok_or_else(not_functional)?;
        let mut descriptor = self.table.descriptor(&interface).ok_or_else(not_functional)?;
        if !function.takes(descriptor.parameters.len()) {
            return Err(Failure::Arity { span, wanted: target.clone(), parameters: descriptor.parameters.len() });
        }
        let Source::Lambda { shape, .. } = &function.source else { return Ok(descriptor) };
        if !descriptor.variables.is_empty() {
            return Err(not_functional());
        } else if !if descriptor.returns.is_void() { shape.may_return_nothing } else { shape.may_return_value } {
            return Err(Failure::Shape { span, returns: descriptor.returns.clone() });
        }
        let Some(body) = function.body.get() else { return Ok(descriptor) };
        if interface.has_wildcards() && !body.parameters.is_empty() {
            let ground = self.ground_by_parameters(&interface, body.parameters.iter().map(|it| &it.ty));
            descriptor = self.table.descriptor(&ground).ok_or_else(not_functional)?;
            self.require(&Type::Class(ground), &Type::Class(interface), Conversion::Strict, span)?;
        }
        for (written, wanted) in body.parameters.iter().zip(&descriptor.parameters) {
            if !self.inference.same(&written.ty, wanted) {
                return Err(Failure::Mismatch {
                    span: written.span,
                    found: written.ty.clone(),
                    wanted: wanted.clone(),
                });
            }
        }
        Ok(descriptor)
    }

    /// Replaces each wildcard that a lambda's written parameter types decide (JLS 18.5.3).
    fn ground_by_parameters<'a>(
        &self,
        interface: &Arc<ClassType>,
        written: impl Iterator<Item = &'a Type>,
    ) -> Arc<ClassType> {
        let mut inference = Inference::new(self.table);
        let unknowns: Vec<Type> = interface.arguments.iter().map(|_| inference.fresh()).collect();
        let descriptor = self.table.descriptor(&interface.with_arguments(unknowns.clone()));
        for (parameter, written) in descriptor.iter().flat_map(|it| &it.parameters).zip(written) {
            inference.same(parameter, written);
        }
        let choose = |(unknown, given): (&Type, &Type)| {
            Some(inference.apply(unknown)).filter(Type::is_proper).unwrap_or_else(|| given.clone())
        };
        interface.with_arguments(unknowns.iter().zip(&interface.arguments).map(choose).collect())
    }

    fn reduce_exact(&mut self, exact: &Exact, descriptor: &MethodType, span: Span) -> Fit {
        for (index, (given, wanted)) in descriptor.parameters.iter().zip(&exact.parameters).enumerate() {
            let conversion = if index == 0 && exact.takes_receiver { Conversion::Strict } else { Conversion::Loose };
            self.reduce_result(given, wanted, conversion, span)?;
        }
        if descriptor.returns.is_void() {
            return Ok(());
        }
        self.require(&self.table.capture(&exact.returns), &descriptor.returns, Conversion::Loose, span)
    }

    pub fn reduce_results(&mut self, function: &'o FunctionExpr, descriptor: &MethodType) -> Fit {
        // What a body throws is found later, by flow analysis, so it has no say in inference.
        if self.is_final && descriptor.throws.iter().any(|thrown| !thrown.is_proper()) {
            self.table.become_unsure();
        }
        for result in function.body.get().iter().flat_map(|body| &body.results) {
            match result {
                _ if !descriptor.returns.is_void() => {
                    self.reduce(result, &descriptor.returns, Conversion::Assignment)?
                }
                Open::Call(invocation) => drop(self.reduce_arguments(invocation)?),
                _ => {}
            }
        }
        Ok(())
    }

    /// The variables that must be known before a lambda's body can be checked, and those that it then tells of.
    fn inputs_and_outputs(&self, target: &Type) -> (Vec<u32>, Vec<u32>) {
        let target = self.inference.apply(target);
        match self.table.functional_part(&target).and_then(|interface| self.table.descriptor(&interface)) {
            Some(descriptor) => {
                (self.inference.open_in(&descriptor.parameters), self.inference.open_in([&descriptor.returns]))
            }
            None => (self.inference.open_in([&target]), Vec::new()),
        }
    }

    /// The first waiting lambda that no other can tell anything, or else just the first.
    pub fn next_deferred(&mut self) -> Option<(&'o FunctionExpr, Type)> {
        if self.deferred.len() < 2 || !self.table.spend(self.deferred.len()) {
            return self.deferred.pop();
        }
        let variables: Vec<_> = self.deferred.iter().map(|(_, target)| self.inputs_and_outputs(target)).collect();
        let is_ready = |index: &usize| {
            let needed = self.inference.dependencies(variables[*index].0.clone());
            let mut others = variables.iter().enumerate().filter(|(other, _)| other != index);
            others.all(|(_, (_, outputs))| outputs.iter().all(|output| !needed.contains(output)))
        };
        Some(self.deferred.remove((0..variables.len()).find(is_ready).unwrap_or(0)))
    }

    /// Resolves what a waiting lambda's parameters depend on, and gives its descriptor.
    pub fn settle_parameters(&mut self, function: &FunctionExpr, target: &Type) -> Fit<MethodType> {
        if let Type::Unknown(id) = target
            && !self.inference.resolve(&[*id])
        {
            return Err(Failure::Undecided(function.span));
        }
        let descriptor = self.descriptor(function, &self.inference.apply(target))?;
        if !self.inference.resolve(&self.inference.open_in(&descriptor.parameters)) {
            return Err(Failure::Undecided(function.span));
        }
        Ok(descriptor.map(|ty| self.inference.apply(ty)))
    }

    pub fn explain(&self, failure: Failure) -> Rejection {
        let shown = |ty: &Type| self.inference.best_guess(ty);
        let (span, message) = match failure {
            Failure::Undecided(span) => {
                return Rejection::unsupported(span, "the type arguments of this expression are too hard to work out");
            }
            Failure::Mismatch { span, found: Type::Void, .. } => (span, NO_VALUE.into()),
            Failure::Mismatch { span, found, wanted } => {
                (span, mismatch(&shown(&found), &shown(&wanted), self.table.is_subtype(&found.raw(), &wanted.raw())))
            }
            Failure::NotFunctional { span, wanted } => {
                (span, format!("a lambda or a method reference cannot stand for {}", a(&shown(&wanted))))
            }
            Failure::Arity { span, wanted, parameters } => (
                span,
                format!("{} takes {}, and this does not", a(&wanted.raw()), advice::count(parameters, "parameter")),
            ),
            Failure::Shape { span, returns: Type::Void } => {
                (span, "this lambda gives a value, but none is wanted here".into())
            }
            Failure::Shape { span, returns } => (span, format!("this lambda has to return {}", a(&shown(&returns)))),
        };
        Rejection::error(span, message)
    }
}

fn mismatch(found: &Type, wanted: &Type, is_related: bool) -> String {
    match (found, wanted) {
        (Type::Unknown(_), _) | (_, Type::Unknown(_)) => "no choice of type arguments lets this fit here".into(),
        _ if !wanted.is_proper() && !is_related => mismatch(found, &wanted.raw(), true),
        _ if found == wanted => format!("this is {}, which does not meet the bounds of the type parameter", a(found)),
        _ if found.to_string() == wanted.to_string() => {
            format!("this is {}, but another type of that name is needed here", a(found))
        }
        _ => format!("this is {}, but {} is needed here{}", a(found), a(wanted), advice::for_conversion(found, wanted)),
    }
}

/// Whether a constant may be assigned to a narrower type, or to the box of one.
fn narrows(expr: &Expr, target: &Type) -> bool {
    let primitive = target.primitive().or_else(|| target.class().and_then(|class| Primitive::boxed_by(&class.name)));
    primitive.is_some_and(|primitive| primitive != Primitive::Int && expr.fits_in(primitive))
}
