//! Checked exceptions: each is caught or declared, and each `catch` of one can catch something (JLS 11.2).

use std::mem::take;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Result;
use super::reachability::Stuck;
use crate::ir::{Name, Span};
use crate::java::diagnostic::Rejection;
use crate::java::typed::*;
use crate::java::types::{Type, short_name};
use crate::java::visit::{Node, VariableKey, key};

pub fn check(class: &Class, hierarchy: &dyn Hierarchy, stuck: &Stuck, reassigned: &FxHashSet<VariableKey>) -> Result {
    Exceptions { hierarchy, stuck, reassigned, thrown: Vec::new(), caught: FxHashMap::default() }.class(class)
}

struct Exceptions<'a> {
    hierarchy: &'a dyn Hierarchy,
    stuck: &'a Stuck,
    reassigned: &'a FxHashSet<VariableKey>,
    /// What the code so far may throw, and where.
    thrown: Vec<(Type, Span)>,
    /// For each effectively final parameter of a `catch`, what throwing it again may throw.
    caught: FxHashMap<VariableKey, Vec<Type>>,
}

impl Exceptions<'_> {
    fn is_checked(&self, class: &Type) -> bool {
        !["java.lang.RuntimeException", "java.lang.Error"]
            .iter()
            .any(|root| self.hierarchy.is_subclass(&name_of(class), root))
    }

    fn is_subtype(&self, class: &Type, ancestor: &Type) -> bool {
        match (class, ancestor) {
            (Type::Variable(variable), _) => class == ancestor || self.is_subtype(&variable.upper(), ancestor),
            (_, Type::Variable(variable)) => variable.lower().is_some_and(|lower| self.is_subtype(class, &lower)),
            _ => self.hierarchy.is_subclass(&name_of(class), &name_of(ancestor)),
        }
    }

    fn is_among(&self, class: &Type, ancestors: &[Type]) -> bool {
        ancestors.iter().any(|ancestor| self.is_subtype(class, ancestor))
    }

    fn throw(&mut self, classes: &[Type], span: Span) {
        self.thrown.extend(classes.iter().map(|class| (class.clone(), span)));
    }

    /// What `body` may throw.
    fn body(&mut self, body: &Body) -> Result<Vec<(Type, Span)>> {
        let outer = take(&mut self.thrown);
        body.statements.iter().try_for_each(|statement| self.visit(Node::Stmt(statement)))?;
        Ok(std::mem::replace(&mut self.thrown, outer))
    }

    fn require_declared(&self, thrown: &[(Type, Span)], declared: &[Type], can_declare: bool) -> Result {
        let Some((class, span)) =
            thrown.iter().find(|(class, _)| self.is_checked(class) && !self.is_among(class, declared))
        else {
            return Ok(());
        };
        let name = short_name(&name_of(class));
        let alternative = if can_declare { format!(", or add `throws {name}` to the method") } else { String::new() };
        Err(Rejection::error(*span, format!("this can throw `{name}`: catch it with `try` and `catch`{alternative}")))
    }

    fn class(&mut self, class: &Class) -> Result {
        for method in &class.methods {
            let Code::Body(body) = &method.code else { continue };
            let thrown = self.body(body)?;
            let mut constructors = class.methods.iter().filter(|method| method.role == Role::Constructor);
            match method.role {
                // An anonymous class's constructor throws whatever it has to.
                Role::InstanceInitialiser | Role::Constructor if class.simple_name.is_empty() => {
                    self.thrown.extend(thrown)
                }
                Role::InstanceInitialiser => {
                    constructors.try_for_each(|it| self.require_declared(&thrown, &it.throws, false))?
                }
                _ => self.require_declared(
                    &thrown,
                    &method.throws,
                    method.role != Role::StaticInitialiser && !body.is_implicit,
                )?,
            }
        }
        class.members.iter().try_for_each(|member| self.class(member))
    }

    fn visit(&mut self, node: Node) -> Result {
        match node {
            Node::Class(class) => return self.class(class),
            Node::Lambda(lambda) => {
                let thrown = self.body(&lambda.body)?;
                return self.require_declared(&thrown, &lambda.throws, false);
            }
            Node::Stmt(Stmt { kind: StmtKind::Try(statement), .. }) => return self.try_statement(statement),
            _ => node.try_each_part(|part| self.visit(part))?,
        }
        match node {
            Node::Stmt(Stmt { kind: StmtKind::Throw(exception), span }) => {
                self.throw(&self.classes_of(exception), *span)
            }
            Node::Stmt(Stmt { kind: StmtKind::Construct { call, .. }, span })
            | Node::Expr(Expr { kind: ExprKind::Call(call), span, .. }) => self.throw(&call.throws, *span),
            Node::Expr(Expr { kind: ExprKind::New(new), span, .. }) => self.throw(&new.constructor.throws, *span),
            _ => {}
        }
        Ok(())
    }

    fn classes_of(&self, exception: &Expr) -> Vec<Type> {
        match (&exception.kind, &exception.ty) {
            (ExprKind::Local(variable), _) if self.caught.contains_key(&key(variable)) => {
                self.caught[&key(variable)].clone()
            }
            (_, Type::Null) => Vec::new(),
            (_, ty) => vec![ty.clone()],
        }
    }

    fn try_statement(&mut self, statement: &Try) -> Result {
        let start = self.thrown.len();
        for resource in &statement.resources {
            self.visit(Node::Expr(&resource.value))?;
            self.visit(Node::Expr(&resource.close))?;
        }
        self.visit(Node::Stmt(&statement.body))?;
        let thrown = self.thrown.split_off(start);
        let mut handled: Vec<Type> = Vec::new();
        for catch in &statement.catches {
            let mut reaching = Vec::new();
            let classes: Vec<Type> = catch.classes.iter().cloned().map(Type::named).collect();
            for class in &classes {
                self.check_catch(class, catch.span, &thrown, &handled)?;
                let passing = thrown.iter().map(|(thrown, _)| thrown).filter(|thrown| !self.is_among(thrown, &handled));
                reaching.extend(passing.filter_map(|thrown| self.narrower(thrown, class)).cloned());
            }
            handled.extend(classes);
            if !self.reassigned.contains(&key(&catch.variable)) {
                self.caught.insert(key(&catch.variable), reaching);
            }
            self.visit(Node::Stmt(&catch.body))?;
        }
        let escaping: Vec<_> = thrown.into_iter().filter(|(class, _)| !self.is_among(class, &handled)).collect();
        self.thrown.extend(escaping);
        let Some(finally) = &statement.finally else { return Ok(()) };
        if self.stuck.contains(finally) {
            self.thrown.truncate(start);
        }
        self.visit(Node::Stmt(finally))
    }

    /// Whichever of two classes extends the other, if one does.
    fn narrower<'n>(&self, left: &'n Type, right: &'n Type) -> Option<&'n Type> {
        [(left, right), (right, left)]
            .into_iter()
            .find(|(class, other)| self.is_subtype(class, other))
            .map(|(class, _)| class)
    }

    fn check_catch(&self, class: &Type, span: Span, thrown: &[(Type, Span)], handled: &[Type]) -> Result {
        let name = short_name(&name_of(class));
        if self.is_among(class, handled) {
            return Err(Rejection::error(span, format!("`{name}` is already caught by an earlier `catch`")));
        }
        let covers_unchecked =
            matches!(&*name_of(class), "java.lang.Exception" | "java.lang.Throwable") || !self.is_checked(class);
        if !covers_unchecked && thrown.iter().all(|(thrown, _)| self.narrower(thrown, class).is_none()) {
            return Err(Rejection::error(span, format!("nothing in this `try` can throw `{name}`")));
        }
        Ok(())
    }
}

fn name_of(exception: &Type) -> Name {
    exception.erased().to_string().into()
}
