//! Visits the parts of a typed tree, in the order in which they run.

use super::typed::*;

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Class(&'a Class),
    Lambda(&'a Lambda),
    /// Where a variable is declared.
    Declaration(&'a Local),
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

impl<'a> Node<'a> {
    /// Calls `visit` on this node and, if that returns true, walks each of its parts.
    pub fn walk(self, visit: &mut dyn FnMut(Node<'a>) -> bool) {
        if visit(self) {
            self.each_part(&mut |part| part.walk(visit));
        }
    }

    /// Calls `visit` on each part until one fails.
    pub fn try_each_part<E>(self, mut visit: impl FnMut(Node<'a>) -> Result<(), E>) -> Result<(), E> {
        let mut result = Ok(());
        self.each_part(&mut |part| {
            if result.is_ok() {
                result = visit(part);
            }
        });
        result
    }

    pub fn each_part(self, visit: &mut dyn FnMut(Node<'a>)) {
        let parts = &mut Parts(visit);
        match self {
            Node::Class(class) => parts.class(class),
            Node::Lambda(lambda) => parts.body(&lambda.body),
            Node::Declaration(_) => parts,
            Node::Stmt(stmt) => parts.statement(stmt),
            Node::Expr(expr) => parts.expression(expr),
        };
    }
}

pub fn each_part_of_body<'a>(body: &'a Body, visit: &mut dyn FnMut(Node<'a>)) {
    Parts(visit).body(body);
}

struct Parts<'v, 'a>(&'v mut dyn FnMut(Node<'a>));

impl<'a> Parts<'_, 'a> {
    fn add(&mut self, nodes: impl IntoIterator<Item = Node<'a>>) -> &mut Self {
        nodes.into_iter().for_each(&mut *self.0);
        self
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> &mut Self {
        self.add(exprs.into_iter().map(Node::Expr))
    }

    fn stmts(&mut self, stmts: impl IntoIterator<Item = &'a Stmt>) -> &mut Self {
        self.add(stmts.into_iter().map(Node::Stmt))
    }

    fn declare(&mut self, variables: impl IntoIterator<Item = &'a Local>) -> &mut Self {
        self.add(variables.into_iter().map(Node::Declaration))
    }

    fn class(&mut self, class: &'a Class) -> &mut Self {
        for method in &class.methods {
            if let Code::Body(body) = &method.code {
                self.body(body);
            }
        }
        self.add(class.members.iter().map(Node::Class))
    }

    fn body(&mut self, body: &'a Body) -> &mut Self {
        self.declare(&body.parameters).stmts(&body.statements)
    }

    fn statement(&mut self, stmt: &'a Stmt) -> &mut Self {
        match &stmt.kind {
            StmtKind::Block(statements) => self.stmts(statements),
            StmtKind::Declare(variable, value) => self.declare([variable]).exprs(value),
            StmtKind::Class(class) => self.add([Node::Class(class)]),
            StmtKind::Expr(value) | StmtKind::Yield(_, value) | StmtKind::Throw(value) => self.exprs([value]),
            StmtKind::Construct { call, outer, .. } => self.exprs(outer.as_deref()).exprs(&call.arguments),
            StmtKind::If { condition, then, otherwise } => {
                self.exprs([condition]).stmts([&**then]).stmts(otherwise.as_deref())
            }
            StmtKind::Loop(it) if it.tests_first => {
                self.stmts(&it.init).exprs(&it.condition).stmts([&it.body]).exprs(&it.update)
            }
            StmtKind::Loop(it) => self.stmts([&it.body]).exprs(&it.condition),
            StmtKind::ForEach(it) => self.exprs([&it.source, &it.value]).declare([&it.variable]).stmts([&it.body]),
            StmtKind::Labelled(_, body) => self.stmts([&**body]),
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Break(_) | StmtKind::Continue(_) => self,
            StmtKind::Return(value) => self.exprs(value),
            StmtKind::Try(statement) => self.try_statement(statement),
            StmtKind::Synchronized { lock, body } => self.exprs([lock]).stmts([&**body]),
            StmtKind::Assert { condition, error, .. } => self.exprs([condition, error]),
        }
    }

    fn try_statement(&mut self, statement: &'a Try) -> &mut Self {
        for resource in &statement.resources {
            self.declare([&resource.variable]).exprs([&resource.value]);
        }
        self.stmts([&statement.body]).exprs(statement.resources.iter().rev().map(|resource| &resource.close));
        for catch in &statement.catches {
            self.declare([&catch.variable]).stmts([&catch.body]);
        }
        self.stmts(&statement.finally)
    }

    fn switch(&mut self, switch: &'a Switch) -> &mut Self {
        let parts = self.exprs([&switch.value]);
        switch
            .cases
            .iter()
            .fold(parts, |parts, case| parts.exprs(&case.test).exprs(&case.guard).stmts(&case.statements))
    }

    fn expression(&mut self, expr: &'a Expr) -> &mut Self {
        use ExprKind as E;
        match &expr.kind {
            E::Constant(_) | E::Null | E::This | E::Local(_) | E::Current | E::ClassLiteral(_) => self,
            E::Outer { object: only, .. }
            | E::Length(only)
            | E::Unary(_, only)
            | E::Convert(only)
            | E::Box(only)
            | E::Unbox(only)
            | E::Cast(only, _)
            | E::Component(only)
            | E::NotNull(only) => self.exprs([&**only]),
            E::Item { array: left, index: right }
            | E::Assign { target: left, value: right }
            | E::Update { target: left, value: right, .. }
            | E::Binary { left, right, .. }
            | E::Same(left, right)
            | E::And(left, right)
            | E::Or(left, right)
            | E::Then(left, right) => self.exprs([&**left, right]),
            E::Field(access) => self.exprs(&access.object),
            E::Conditional { condition, then, otherwise } => self.exprs([&**condition, then, otherwise]),
            E::Concat(items) | E::NewArray(items) | E::Array(items) => self.exprs(items),
            E::InstanceOf { object, binding, .. } => self.exprs([&**object]).declare(binding),
            E::Bind(variable, value) => self.exprs([&**value]).declare([variable]),
            E::Call(call) => self.exprs(&call.receiver).exprs(&call.arguments),
            E::New(new) => {
                self.exprs(&new.outer).exprs(&new.constructor.arguments).add(new.anonymous.as_ref().map(Node::Class))
            }
            E::Lambda(lambda) => {
                let bound = lambda.bound.as_ref();
                self.exprs(bound.map(|(_, value)| value))
                    .declare(bound.map(|(variable, _)| variable))
                    .add([Node::Lambda(lambda)])
            }
            E::Switch(switch) => self.switch(switch),
        }
    }
}

impl Expr {
    /// The local variable that this expression itself assigns, if any.
    pub fn assigned_local(&self) -> Option<&Local> {
        let (ExprKind::Assign { target, .. } | ExprKind::Update { target, .. }) = &self.kind else { return None };
        if let ExprKind::Local(variable) = &target.kind { Some(variable) } else { None }
    }

    /// The value of a `boolean` constant.
    pub fn truth(&self) -> Option<bool> {
        if let ExprKind::Constant(Constant::Primitive(word)) = self.kind { Some(word != 0) } else { None }
    }
}

/// A variable's identity, as a key. Its value must not decide any order.
pub type VariableKey = *const Variable;

pub fn key(variable: &Local) -> VariableKey {
    std::sync::Arc::as_ptr(variable)
}
