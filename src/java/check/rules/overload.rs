//! Chooses among overloaded methods and constructors (JLS 15.12.2).

use std::sync::Arc;

use super::Rules;
use super::solver::Solver;
use crate::ir::Span;
use crate::java::check::candidates::{Candidates, Phase};
use crate::java::check::open::{FunctionExpr, NO_VALUE, Open, Source};
use crate::java::check::{Checked, error};
use crate::java::relations::{Inference, Member};
use crate::java::symbols::ClassSymbol;
use crate::java::types::{Type, list};
use crate::java::{Rejection, advice};

/// How many overloads an error lists.
const MAX_LISTED: usize = 4;

impl Rules<'_> {
    /// Applies type arguments that a call writes out. A generic method that they do not suit is no candidate.
    pub fn with_type_arguments(
        &self,
        mut candidates: Candidates,
        arguments: &[Type],
        span: Span,
    ) -> Checked<Candidates> {
        if arguments.is_empty() || candidates.usable.is_empty() {
            return Ok(candidates);
        }
        candidates.usable.retain_mut(|member| {
            let count = member.ty.variables.len();
            member.ty = Arc::new(member.ty.instantiate(arguments));
            let mut bounds = arguments.iter().zip(&member.ty.bounds);
            count == 0
                || (count == arguments.len()
                    && bounds.all(|(it, bound)| Inference::new(self.table).subtype_unchecked(it, bound)))
        });
        if candidates.usable.is_empty() {
            error(span, "the types between `<` and `>` do not suit this method")
        } else {
            Ok(candidates)
        }
    }

    pub fn choose(&self, candidates: &Candidates, arguments: &[Open], span: Span) -> Checked<(Member, Phase)> {
        match self.most_specific(&candidates.usable, arguments, span)? {
            Some(chosen) => Ok(chosen),
            None => Err(self.explain_no_overload(candidates, arguments, span)),
        }
    }

    /// `None` if none is applicable. Fails if several are equally good.
    pub fn most_specific(
        &self,
        members: &[Member],
        arguments: &[Open],
        span: Span,
    ) -> Checked<Option<(Member, Phase)>> {
        let Some((applicable, phase)) = self.applicable(members, arguments) else { return Ok(None) };
        let beats = |a: &Member, b: &Member| std::ptr::eq(a, b) || self.is_as_specific(a, b, arguments, phase);
        let best: Vec<&Member> =
            applicable.iter().copied().filter(|a| applicable.iter().all(|b| beats(a, b))).collect();
        match if best.is_empty() { &applicable[..] } else { &best[..] } {
            [first, second, ..] => {
                error(span, format!("this call could mean {} or {}", first.describe(), second.describe()))
            }
            only => Ok(only.first().map(|member| (Member::clone(member), phase))),
        }
    }

    /// Those that fit in the first phase in which any does.
    pub fn applicable<'m>(&self, members: &'m [Member], arguments: &[Open]) -> Option<(Vec<&'m Member>, Phase)> {
        [Phase::Strict, Phase::Loose, Phase::Varargs].into_iter().find_map(|phase| {
            let fits = |it: &&Member| {
                phase.admits(it, arguments.len())
                    && Solver::new(self.table, false).reduce_call(&it.ty, arguments, phase).is_ok()
            };
            let applicable: Vec<&Member> = members.iter().filter(fits).collect();
            (!applicable.is_empty()).then_some((applicable, phase))
        })
    }

    fn is_as_specific(&self, first: &Member, second: &Member, arguments: &[Open], phase: Phase) -> bool {
        let mut inference = Inference::new(self.table);
        let (ours, theirs) = (&first.ty.parameters, &inference.open(&second.ty).parameters);
        (0..arguments.len().max(ours.len()).max(theirs.len())).all(|index| {
            let (ours, theirs) = (phase.parameter(ours, index), phase.parameter(theirs, index));
            match arguments.get(index) {
                Some(Open::Function(function)) if self.are_unrelated_interfaces(ours, theirs) => {
                    self.suits_function_better(&mut inference, function, ours, theirs).unwrap_or(false)
                }
                _ => inference.subtype(ours, theirs),
            }
        })
    }

    fn are_unrelated_interfaces(&self, a: &Type, b: &Type) -> bool {
        let is_unrelated = |a, b| self.table.is_interface(a) && !self.table.is_erased_subtype(a, b);
        is_unrelated(a, b) && is_unrelated(b, a)
    }

    /// For a lambda with known parameter types, or an exact method reference, the results decide (JLS 15.12.2.5).
    fn suits_function_better(
        &self,
        inference: &mut Inference,
        function: &FunctionExpr,
        ours: &Type,
        theirs: &Type,
    ) -> Option<bool> {
        let are_primitive: Vec<bool> = match &function.source {
            Source::Reference(reference) => vec![reference.exact.as_ref()?.returns.primitive().is_some()],
            Source::Lambda { .. } => function
                .body
                .get()?
                .results
                .iter()
                .map(|it| matches!(it, Open::Done(it) if it.ty.primitive().is_some()))
                .collect(),
        };
        let (ours, theirs) = (self.table.descriptor(ours.class()?)?, self.table.descriptor(theirs.class()?)?);
        if !ours.parameters.iter().zip(&theirs.parameters).all(|(a, b)| inference.same(a, b)) {
            return None;
        }
        let is_primitive = ours.returns.primitive().is_some();
        Some(match (&ours.returns, &theirs.returns) {
            (_, Type::Void) => true,
            (Type::Void, _) => false,
            (_, other) if is_primitive != other.primitive().is_some() => {
                !are_primitive.is_empty() && are_primitive.iter().all(|it| *it == is_primitive)
            }
            (ours, theirs) => inference.subtype(ours, theirs),
        })
    }

    fn explain_no_overload(&self, candidates: &Candidates, arguments: &[Open], span: Span) -> Rejection {
        let hidden =
            self.applicable(&candidates.inaccessible, arguments).and_then(|(members, _)| members.first().copied());
        if let Some(member) = hidden.or(candidates.inaccessible.first().filter(|_| candidates.usable.is_empty())) {
            return advice::inaccessible(span, &member.describe(), member.method.flags, &member.method.owner);
        }
        let phase_of = |member: &Member| if member.method.is_varargs { Phase::Varargs } else { Phase::Loose };
        let near: Vec<&Member> =
            candidates.usable.iter().filter(|it| phase_of(it).admits(it, arguments.len())).collect();
        if let [member] = near[..] {
            let mut solver = Solver::new(self.table, false);
            if let Err(failure) = solver.reduce_call(&member.ty, arguments, phase_of(member)) {
                return match solver.explain(failure) {
                    Rejection::Error(it) => {
                        Rejection::error(it.span, format!("in the call of {}, {}", member.describe(), it.message))
                    }
                    unsupported => unsupported,
                };
            }
        }
        if let Some(void) = arguments.iter().find(|it| matches!(it, Open::Done(it) if it.ty.is_void())) {
            return Rejection::error(void.span(), NO_VALUE);
        }
        let shown = if near.is_empty() { candidates.usable.iter().collect() } else { near };
        let more = if shown.len() > MAX_LISTED { " and others" } else { "" };
        let choices = list(shown.iter().take(MAX_LISTED).map(|member| member.describe()), ", ");
        let given = match arguments {
            [] => "no arguments".into(),
            _ => format!("`({})`", list(arguments.iter().map(Open::describe), ", ")),
        };
        let verb = if shown.len() == 1 { "the only choice is" } else { "the choices are" };
        Rejection::error(span, format!("this call gives {given}, but {verb} {choices}{more}"))
    }

    pub fn choose_constructor(
        &self,
        class: &ClassSymbol,
        candidates: &Candidates,
        arguments: &[Open],
        span: Span,
    ) -> Checked<(Member, Phase)> {
        if candidates.is_empty() {
            return error(span, format!("{} has no constructor that can be used here", class.describe()));
        }
        self.choose(candidates, arguments, span)
    }
}
