//! Definite assignment (JLS 16), `final` variables, and the effectively final variables that lambdas may use.

mod expressions;
mod statements;

use std::mem::{replace, take};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Result;
use super::facts::{Facts, Set};
use super::reachability::Stuck;
use crate::ir::{Name, Span};
use crate::java::diagnostic::Rejection;
use crate::java::typed::*;
use crate::java::visit::{VariableKey, key};

/// Returns the local variables that are not effectively final.
pub fn check(class: &Class, stuck: &Stuck) -> Result<FxHashSet<VariableKey>> {
    let mut analysis = Assignment {
        stuck,
        variables: Vec::new(),
        locals: FxHashMap::default(),
        facts: Facts::default(),
        assignments: Vec::new(),
        captured: Vec::new(),
        frame: Frame::default(),
    };
    analysis.class(class)?;
    if let Some(&(variable, span, user)) =
        analysis.captured.iter().find(|(variable, ..)| analysis.variables[*variable].is_reassigned)
    {
        let name = analysis.variables[variable].name;
        return Err(Rejection::error(
            span,
            format!("`{name}` is changed after it gets its first value, so {user} cannot use it"),
        ));
    }
    let reassigned = analysis.locals.iter().filter(|(_, variable)| analysis.variables[**variable].is_reassigned);
    Ok(reassigned.map(|(key, _)| *key).collect())
}

/// A local variable, or a `final` field.
struct Tracked<'a> {
    name: &'a str,
    is_final: bool,
    /// Whether its declaration leaves it unassigned.
    is_blank: bool,
    is_reassigned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Jump {
    Break(Target),
    Continue(Target),
    /// The `yield` of this value, in a `boolean` switch expression.
    Yield(Target, bool),
    Return,
}

/// A `final` field with no value in its declaration: its class, its name and its number.
type BlankField<'a> = (&'a Name, &'a Name, usize);

/// What belongs to one method or lambda.
#[derive(Default)]
struct Frame<'a> {
    /// Variables with lower numbers belong to the code round it.
    first_variable: usize,
    /// How messages call code that uses those variables, if it is not an inner class.
    user: Option<&'static str>,
    /// The fields that the code must assign, and may not read before.
    fields: Vec<BlankField<'a>>,
    /// In an anonymous class's initialisers, those of the code that makes it.
    outer_fields: Vec<BlankField<'a>>,
    /// The jumps that have not yet met their target.
    jumps: Vec<(Jump, Facts, Span)>,
}

struct Assignment<'a> {
    stuck: &'a Stuck,
    variables: Vec<Tracked<'a>>,
    locals: FxHashMap<VariableKey, usize>,
    facts: Facts,
    /// Each assignment so far to a variable that was definitely unassigned.
    assignments: Vec<(usize, Span)>,
    /// Each use of a variable that has to be effectively final, and who uses it.
    captured: Vec<(usize, Span, &'static str)>,
    frame: Frame<'a>,
}

impl<'a> Assignment<'a> {
    fn track(&mut self, name: &'a str, is_final: bool, is_assigned: bool) -> usize {
        self.facts.set(self.variables.len(), is_assigned);
        self.variables.push(Tracked { name, is_final, is_blank: !is_assigned, is_reassigned: false });
        self.variables.len() - 1
    }

    fn declare(&mut self, variable: &'a Local, is_assigned: bool) -> usize {
        let number = self.track(&variable.name, variable.is_final, is_assigned);
        self.locals.insert(key(variable), number);
        number
    }

    fn class(&mut self, class: &'a Class) -> Result {
        let (outer_frame, outer_facts, count) = (take(&mut self.frame), self.facts.clone(), self.assignments.len());
        let bodies = |role| {
            let methods = class.methods.iter().filter(move |method| method.role == role);
            methods.filter_map(|method| if let Code::Body(body) = &method.code { Some(body) } else { None })
        };
        if class.simple_name.is_empty() {
            self.frame.outer_fields = [&outer_frame.fields[..], &outer_frame.outer_fields].concat();
        }
        self.track_fields(class, true);
        bodies(Role::StaticInitialiser).try_for_each(|body| self.initialiser(body))?;
        self.require_fields(class, None)?;
        self.track_fields(class, false);
        bodies(Role::InstanceInitialiser).try_for_each(|body| self.initialiser(body))?;
        let initialised = self.facts.clone();
        for body in bodies(Role::Constructor) {
            self.facts = initialised.clone();
            self.constructor(class, body)?;
        }
        self.frame = Frame::default();
        for body in bodies(Role::Method) {
            self.facts = outer_facts.clone();
            self.body(body)?;
        }
        self.facts = outer_facts;
        class.members.iter().try_for_each(|member| self.class(member))?;
        self.frame = outer_frame;
        self.assignments.truncate(count);
        Ok(())
    }

    fn track_fields(&mut self, class: &'a Class, is_static: bool) {
        let fields = class
            .fields
            .iter()
            .filter(|field| field.is_final && field.is_static == is_static && !field.has_initialiser);
        self.frame.fields =
            fields.map(|field| (&class.name, &field.name, self.track(&field.name, true, false))).collect();
    }

    /// `exit` is the way out of a written constructor that is being checked.
    fn require_fields(&self, class: &Class, exit: Option<Span>) -> Result {
        let is_missing = |(.., number): &&BlankField| self.facts.may_be_unassigned.contains(*number);
        let Some(&(_, name, _)) = self.frame.fields.iter().find(is_missing) else { return Ok(()) };
        let declared = class.fields.iter().find(|field| field.name == *name).map_or(class.span, |field| field.span);
        Err(match exit {
            Some(span) => Rejection::error(
                span,
                format!("the constructor can end here without giving the `final` field `{name}` a value"),
            ),
            None => Rejection::error(declared, format!("the `final` field `{name}` is not always given a value")),
        })
    }

    fn constructor(&mut self, class: &Class, body: &'a Body) -> Result {
        if body.statements.iter().any(|it| matches!(it.kind, StmtKind::Construct { is_super: false, .. })) {
            self.frame.fields.iter().for_each(|&(.., field)| self.facts.set(field, true));
        }
        self.body(body)?;
        self.require_fields(class, (!body.is_implicit).then_some(body.end))?;
        for (_, facts, span) in take(&mut self.frame.jumps) {
            self.facts = facts;
            self.require_fields(class, Some(span))?;
        }
        Ok(())
    }

    /// Its statements are initialiser blocks, and the assignments that stand for fields' values.
    fn initialiser(&mut self, body: &'a Body) -> Result {
        self.frame.first_variable = self.variables.len();
        body.statements.iter().try_for_each(|statement| match &statement.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Assign { value, .. }, .. }) => self.expression(value),
            _ => self.statement(statement),
        })
    }

    fn body(&mut self, body: &'a Body) -> Result {
        self.frame.first_variable = self.variables.len();
        self.frame.jumps.clear();
        body.parameters.iter().for_each(|parameter| _ = self.declare(parameter, true));
        self.block(&body.statements)
    }

    fn lambda(&mut self, lambda: &'a Lambda) -> Result {
        let frame = Frame { user: Some("a lambda"), fields: self.frame.fields.clone(), ..Frame::default() };
        let (outer_frame, outer_facts, count) =
            (replace(&mut self.frame, frame), self.facts.clone(), self.assignments.len());
        self.body(&lambda.body)?;
        (self.frame, self.facts) = (outer_frame, outer_facts);
        self.assignments.truncate(count);
        Ok(())
    }

    /// What may have been assigned since there were `count` assignments.
    fn assigned_since(&self, count: usize) -> Set {
        let mut assigned = Set::default();
        self.assignments[count..].iter().for_each(|&(variable, ..)| assigned.set(variable, true));
        assigned
    }
}
