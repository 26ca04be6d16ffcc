//! Unreachable statements and missing `return`s (JLS 14.22).

use rustc_hash::FxHashSet;

use super::Result;
use crate::ir::Span;
use crate::java::diagnostic::Rejection;
use crate::java::typed::*;
use crate::java::visit::Node;

/// The `finally` blocks that cannot complete normally, and so cancel whatever was leaving their `try`.
#[derive(Default)]
pub struct Stuck(FxHashSet<*const Stmt>);

impl Stuck {
    pub fn contains(&self, finally: &Stmt) -> bool {
        self.0.contains(&std::ptr::from_ref(finally))
    }
}

pub fn check(class: &Class) -> Result<Stuck> {
    let mut analysis = Reachability::default();
    analysis.class(class)?;
    Ok(analysis.stuck)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Jump {
    Break(Target),
    Continue(Target),
}

#[derive(Default)]
struct Reachability {
    /// The jumps that have not yet met their target.
    jumps: Vec<Jump>,
    stuck: Stuck,
}

impl Reachability {
    fn class(&mut self, class: &Class) -> Result {
        for method in &class.methods {
            let Code::Body(body) = &method.code else { continue };
            match method.role {
                Role::Method | Role::Constructor => {
                    self.body(body, method.returns.is_some(), &format!("`{}`", method.name))?
                }
                _ => body.statements.iter().try_for_each(|part| self.initialiser(part))?,
            }
        }
        class.members.iter().try_for_each(|member| self.class(member))
    }

    fn initialiser(&mut self, block: &Stmt) -> Result {
        if self.statement(block)? {
            Ok(())
        } else {
            Err(Rejection::error(block.span, "an initialiser must be able to reach its end"))
        }
    }

    fn body(&mut self, body: &Body, returns_value: bool, name: &str) -> Result {
        if self.block(&body.statements)? && returns_value {
            return Err(Rejection::error(
                body.end,
                format!("a `return` is missing: {name} can reach its end without returning a value"),
            ));
        }
        Ok(())
    }

    /// Whether the statements can complete normally.
    fn block(&mut self, statements: &[Stmt]) -> Result<bool> {
        let mut previous: Option<&Stmt> = None;
        for statement in statements {
            if let Some(previous) = previous {
                return Err(unreachable(statement.span, reason(previous)));
            }
            previous = (!self.statement(statement)?).then_some(statement);
        }
        Ok(previous.is_none())
    }

    fn statement(&mut self, statement: &Stmt) -> Result<bool> {
        Ok(match &statement.kind {
            StmtKind::Block(statements) => self.block(statements)?,
            StmtKind::If { condition, then, otherwise } => {
                self.search(Node::Expr(condition))?;
                self.statement(then)? | otherwise.as_ref().map_or(Ok(true), |otherwise| self.statement(otherwise))?
            }
            StmtKind::Loop(statement) => self.plain_loop(statement)?,
            StmtKind::ForEach(statement) => {
                self.search(Node::Expr(&statement.source))?;
                self.statement(&statement.body)?;
                self.arrives(Jump::Continue(statement.target)) | self.arrives(Jump::Break(statement.target)) | true
            }
            StmtKind::Labelled(target, body) => self.statement(body)? | self.arrives(Jump::Break(*target)),
            StmtKind::Switch(switch) => self.switch(switch, false)?,
            StmtKind::Try(statement) => self.try_statement(statement)?,
            StmtKind::Synchronized { lock, body } => {
                self.search(Node::Expr(lock))?;
                self.statement(body)?
            }
            StmtKind::Break(target) => self.jump(Jump::Break(*target)),
            StmtKind::Continue(target) => self.jump(Jump::Continue(*target)),
            kind => {
                self.search(Node::Stmt(statement))?;
                !matches!(kind, StmtKind::Yield(..) | StmtKind::Return(_) | StmtKind::Throw(_))
            }
        })
    }

    fn jump(&mut self, jump: Jump) -> bool {
        self.jumps.push(jump);
        false
    }

    /// Whether any such jump was seen. Each is reported once.
    fn arrives(&mut self, jump: Jump) -> bool {
        let count = self.jumps.len();
        self.jumps.retain(|&other| other != jump);
        self.jumps.len() < count
    }

    /// Checks the classes, lambdas and switch expressions in `node`.
    fn search(&mut self, node: Node) -> Result {
        match node {
            Node::Class(_) | Node::Lambda(_) => {
                let outer = std::mem::take(&mut self.jumps);
                match node {
                    Node::Lambda(lambda) => self.body(&lambda.body, lambda.returns_value, "this lambda")?,
                    Node::Class(class) => self.class(class)?,
                    _ => {}
                }
                self.jumps = outer;
                Ok(())
            }
            Node::Expr(Expr { kind: ExprKind::Switch(switch), .. }) => self.switch(switch, true).map(drop),
            _ => node.try_each_part(|part| self.search(part)),
        }
    }

    fn plain_loop(&mut self, statement: &Loop) -> Result<bool> {
        self.block(&statement.init)?;
        statement.condition.iter().chain(&statement.update).try_for_each(|expr| self.search(Node::Expr(expr)))?;
        let constant = statement.condition.as_ref().map_or(Some(true), Expr::truth);
        if statement.tests_first && constant == Some(false) {
            return Err(unreachable(statement.body.span, "the loop's condition is always false"));
        }
        let repeats = self.statement(&statement.body)? | self.arrives(Jump::Continue(statement.target));
        let can_fail = (statement.tests_first || repeats) && constant != Some(true);
        Ok(self.arrives(Jump::Break(statement.target)) || can_fail)
    }

    fn switch(&mut self, switch: &Switch, is_expression: bool) -> Result<bool> {
        self.search(Node::Expr(&switch.value))?;
        let mut completes = !switch.is_exhaustive;
        for (index, case) in switch.cases.iter().enumerate() {
            case.guard.iter().try_for_each(|guard| self.search(Node::Expr(guard)))?;
            if self.block(&case.statements)? && (switch.has_arrows || index + 1 == switch.cases.len()) {
                if is_expression {
                    return Err(Rejection::error(
                        case.span,
                        "this case can reach its end without a value: a `yield` is missing",
                    ));
                }
                completes = true;
            }
        }
        Ok(self.arrives(Jump::Break(switch.target)) || completes)
    }

    fn try_statement(&mut self, statement: &Try) -> Result<bool> {
        statement.resources.iter().try_for_each(|resource| self.search(Node::Expr(&resource.value)))?;
        let before = self.jumps.len();
        let mut completes = self.statement(&statement.body)?;
        for catch in &statement.catches {
            completes |= self.statement(&catch.body)?;
        }
        let leaving = before..self.jumps.len();
        if let Some(finally) = &statement.finally
            && !self.statement(finally)?
        {
            self.stuck.0.insert(finally);
            self.jumps.drain(leaving);
            return Ok(false);
        }
        Ok(completes)
    }
}

fn reason(previous: &Stmt) -> &'static str {
    match previous.kind {
        StmtKind::Return(_) => "it comes straight after a `return`",
        StmtKind::Break(_) => "it comes straight after a `break`",
        StmtKind::Continue(_) => "it comes straight after a `continue`",
        StmtKind::Throw(_) => "it comes straight after a `throw`",
        StmtKind::Loop(_) => "the loop before it never ends normally",
        _ => "every way through the statement before it jumps away",
    }
}

fn unreachable(span: Span, reason: &str) -> Rejection {
    Rejection::error(span, format!("this statement can never be reached: {reason}"))
}
