//! Expressions that wait for a target type (JLS 15.2).

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use super::candidates::{Candidates, Phase};
use super::rules::completion::Shape;
use crate::ir::{Dispatch, Span};
use crate::java::relations::Member;
use crate::java::symbols::{MethodType, Scope};
use crate::java::syntax::ast::{self, Ident};
use crate::java::typed::{Expr, ExprKind, Local, Stmt, StmtKind, Switch};
use crate::java::types::{ClassType, Type};

pub const NO_VALUE: &str = "this method is `void`, so it gives no value to use here";

pub enum Open {
    Done(Expr),
    /// Of a generic method whose result depends on its type arguments, or of a constructor with `<>`.
    Call(Box<Invocation>),
    /// A conditional between references, or a switch expression.
    Choice(Box<Choice>),
    /// A lambda or a method reference.
    Function(Box<FunctionExpr>),
}

pub struct Choice {
    pub chooser: Chooser,
    pub results: Vec<Open>,
    pub span: Span,
}

pub enum Chooser {
    Condition(Expr),
    /// Its yields are [`hole`]s.
    Switch(Box<Switch>),
}

impl Open {
    pub fn span(&self) -> Span {
        match self {
            Open::Done(expr) => expr.span,
            Open::Call(invocation) => invocation.span,
            Open::Choice(choice) => choice.span,
            Open::Function(function) => function.span,
        }
    }

    /// How a message lists it among a call's arguments.
    pub fn describe(&self) -> String {
        match self {
            Open::Done(expr) => expr.ty.to_string(),
            Open::Call(invocation) => invocation.member.ty.returns.raw().to_string(),
            Open::Choice(choice) => choice.results.first().map(Open::describe).unwrap_or_default(),
            Open::Function(_) => "a lambda".into(),
        }
    }

    pub fn is_primitive_or_null(&self) -> bool {
        matches!(self, Open::Done(expr) if expr.ty.unboxed().is_some() || expr.ty == Type::Null)
    }
}

/// Stands for what a `return` or a `yield` gives, until that is complete.
pub fn hole(span: Span) -> Expr {
    Expr::new(ExprKind::Null, Type::Void, span)
}

/// Puts `values` in the holes among some statements, in order.
pub fn fill_holes(statements: &mut [Stmt], values: &mut impl Iterator<Item = Expr>) {
    for statement in statements {
        let mut fill = |inner: &mut Stmt| fill_holes(std::slice::from_mut(inner), values);
        match &mut statement.kind {
            StmtKind::Return(Some(value)) | StmtKind::Yield(_, value) => {
                if let Some(next) = values.next() {
                    *value = next;
                }
            }
            StmtKind::Block(inner) => inner.iter_mut().for_each(fill),
            StmtKind::If { then, otherwise, .. } => std::iter::once(then).chain(otherwise).for_each(|it| fill(it)),
            StmtKind::Loop(it) => fill(&mut it.body),
            StmtKind::ForEach(it) => fill(&mut it.body),
            StmtKind::Labelled(_, body) | StmtKind::Synchronized { body, .. } => fill(body),
            StmtKind::Switch(switch) => switch.cases.iter_mut().flat_map(|case| &mut case.statements).for_each(fill),
            StmtKind::Try(it) => {
                let catches = it.catches.iter_mut().map(|catch| &mut catch.body);
                std::iter::once(&mut it.body).chain(catches).chain(&mut it.finally).for_each(fill);
            }
            _ => {}
        }
    }
}

impl Chooser {
    pub fn finish(self, results: Vec<Expr>, ty: Type, span: Span) -> Expr {
        let mut results = results.into_iter();
        match self {
            Chooser::Switch(mut switch) => {
                switch.cases.iter_mut().for_each(|case| fill_holes(&mut case.statements, &mut results));
                Expr::new(ExprKind::Switch(switch), ty, span)
            }
            Chooser::Condition(condition) => {
                let [then, otherwise] = [(); 2].map(|()| Box::new(results.next().unwrap_or_else(|| hole(span))));
                match condition.as_word().filter(|_| then.as_constant().and(otherwise.as_constant()).is_some()) {
                    Some(word) => Expr { span, ..*if word != 0 { then } else { otherwise } },
                    None => {
                        Expr::new(ExprKind::Conditional { condition: Box::new(condition), then, otherwise }, ty, span)
                    }
                }
            }
        }
    }
}

/// A call whose method or constructor is chosen, but whose type arguments may not be.
pub struct Invocation {
    /// A constructor "returns" the type that it makes.
    pub member: Member,
    pub phase: Phase,
    pub arguments: Vec<Open>,
    pub form: Form,
    /// The member's type in terms of the variables of the latest inference that this call took part in.
    pub opened: RefCell<Arc<MethodType>>,
    pub span: Span,
}

pub enum Form {
    /// With an object that is evaluated and dropped.
    Static(Option<Expr>),
    Instance(Expr, Dispatch),
    Creation(Creation),
}

impl Invocation {
    pub fn new((member, phase): (Member, Phase), arguments: Vec<Open>, form: Form, span: Span) -> Invocation {
        Invocation { opened: RefCell::new(member.ty.clone()), member, phase, arguments, form, span }
    }

    pub fn depends_on_target(&self) -> bool {
        self.member.ty.returns.mentions_any(&self.member.ty.variables)
    }
}

#[derive(Default)]
pub struct Creation {
    /// The enclosing instance of the class that is named.
    pub outer: Option<Expr>,
    /// An enum constant's name and ordinal.
    pub leading: Vec<Expr>,
    pub body: Option<(Arc<ast::ClassDecl>, Scope)>,
}

/// A class that is to be instantiated. With a diamond, `ty` has no arguments yet.
pub struct Created {
    pub ty: Arc<ClassType>,
    pub has_diamond: bool,
}

pub struct FunctionExpr {
    pub source: Source,
    pub scope: Scope,
    /// Set as soon as the parameters' types are known, which is at once if they are written.
    pub body: OnceCell<FunctionBody>,
    pub span: Span,
}

pub enum Source {
    Lambda { lambda: Arc<ast::Lambda>, shape: Shape },
    Reference(Box<MethodReference>),
}

pub struct FunctionBody {
    pub parameters: Vec<Local>,
    /// A block's statements, with a hole for each result, and its closing brace. `None` for an expression.
    pub block: Option<(Vec<Stmt>, Span)>,
    pub results: Vec<Open>,
}

impl FunctionExpr {
    pub fn takes(&self, parameters: usize) -> bool {
        match &self.source {
            Source::Lambda { lambda, .. } => lambda.parameters.len() == parameters,
            Source::Reference(reference) => reference.takes(parameters),
        }
    }
}

pub struct MethodReference {
    pub subject: Subject,
    pub name: Ident,
    pub type_arguments: Vec<Type>,
    pub candidates: Candidates,
    pub has_shared_instance: bool,
    /// Set if it can mean only one method, whatever the arguments.
    pub exact: Option<Exact>,
}

pub enum Subject {
    /// `object::name`, or with `is_super`, `super::name`.
    Bound {
        receiver: Local,
        value: Expr,
        is_super: bool,
    },
    Type(Type),
    New(Created),
    NewArray(Type),
}

pub struct Exact {
    /// Whether the first parameter is the object to call the method on.
    pub takes_receiver: bool,
    pub parameters: Vec<Type>,
    pub returns: Type,
}

impl MethodReference {
    pub fn takes(&self, count: usize) -> bool {
        if let Some(exact) = &self.exact {
            return exact.parameters.len() == count;
        }
        let admits = |it: &Member, count: usize| {
            count == it.ty.parameters.len() || (it.method.is_varargs && count + 1 >= it.ty.parameters.len())
        };
        let may_take_receiver = matches!(self.subject, Subject::Type(_));
        self.candidates.usable.iter().any(|member| match may_take_receiver && !member.method.is_static() {
            true => count > 0 && admits(member, count - 1) || self.has_shared_instance && admits(member, count),
            false => admits(member, count),
        })
    }

    pub fn into_bound(self) -> Option<(Local, Expr)> {
        if let Subject::Bound { receiver, value, .. } = self.subject { Some((receiver, value)) } else { None }
    }
}
