//! Visits every part of a syntax tree, each before its own parts, in the order of the source.

use super::ast::*;

#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Class(&'a ClassDecl),
    Method(&'a MethodDecl),
    /// A field or a local variable.
    Variable(&'a Variable),
    Block(&'a Block),
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

/// Calls `visit` on everything in a file.
pub fn unit<'a>(unit: &'a Unit, visit: &mut impl FnMut(Node<'a>)) {
    unit.classes.iter().for_each(|class| Node::Class(class).walk(visit));
}

impl<'a> Node<'a> {
    /// Calls `visit` on this node and everything in it.
    pub fn walk(self, visit: &mut impl FnMut(Node<'a>)) {
        visit(self);
        self.children().into_iter().for_each(|child| child.walk(visit));
    }

    /// Its direct parts, for a walk that needs to know where it is or to leave parts out.
    pub fn children(self) -> Vec<Node<'a>> {
        let mut parts = Parts(Vec::new());
        match self {
            Node::Class(class) => parts.class(class),
            Node::Method(method) => parts.blocks(method.body.as_ref().and_then(|body| body.block().ok())),
            Node::Variable(variable) => parts.exprs(&variable.value),
            Node::Block(block) => parts.stmts(&block.statements),
            Node::Stmt(stmt) => parts.statement(stmt),
            Node::Expr(expr) => parts.expression(expr),
        };
        parts.0
    }
}

struct Parts<'a>(Vec<Node<'a>>);

impl<'a> Parts<'a> {
    fn add(&mut self, nodes: impl IntoIterator<Item = Node<'a>>) -> &mut Self {
        self.0.extend(nodes);
        self
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> &mut Self {
        self.add(exprs.into_iter().map(Node::Expr))
    }

    fn stmts(&mut self, stmts: impl IntoIterator<Item = &'a Stmt>) -> &mut Self {
        self.add(stmts.into_iter().map(Node::Stmt))
    }

    fn blocks(&mut self, blocks: impl IntoIterator<Item = &'a Block>) -> &mut Self {
        self.add(blocks.into_iter().map(Node::Block))
    }

    fn class(&mut self, class: &'a ClassDecl) -> &mut Self {
        for constant in &class.constants {
            self.exprs(&constant.arguments).add(constant.body.as_deref().map(Node::Class));
        }
        self.add(class.members.iter().map(|member| match member {
            Member::Field(field) => Node::Variable(field),
            Member::Method(method) => Node::Method(method),
            Member::Initialiser { body, .. } => Node::Block(body),
            Member::Class(class) => Node::Class(class),
        }))
    }

    fn statement(&mut self, stmt: &'a Stmt) -> &mut Self {
        match &stmt.kind {
            StmtKind::Empty | StmtKind::Break(_) | StmtKind::Continue(_) => self,
            StmtKind::Block(block) => self.blocks([block]),
            StmtKind::Variables(variables) => self.add(variables.iter().map(Node::Variable)),
            StmtKind::Class(class) => self.add([Node::Class(class)]),
            StmtKind::Expr(value) | StmtKind::Yield(value) | StmtKind::Throw(value) => self.exprs([value]),
            StmtKind::ConstructorCall(call) => self.exprs(&call.outer).exprs(&call.arguments),
            StmtKind::If { condition, then, otherwise } => {
                self.exprs([condition]).stmts([&**then]).stmts(otherwise.as_deref())
            }
            StmtKind::While { condition: head, body } | StmtKind::ForEach { items: head, body, .. } => {
                self.exprs([head]).stmts([&**body])
            }
            StmtKind::DoWhile { body, condition } => self.stmts([&**body]).exprs([condition]),
            StmtKind::For { init, condition, update, body } => {
                self.stmts(init).exprs(condition).exprs(update).stmts([&**body])
            }
            StmtKind::Labelled { body, .. } => self.stmts([&**body]),
            StmtKind::Switch(switch) => self.switch(switch),
            StmtKind::Return(value) => self.exprs(value),
            StmtKind::Try(statement) => self.try_statement(statement),
            StmtKind::Synchronized { lock, body } => self.exprs([lock]).blocks([body]),
            StmtKind::Assert { condition, message } => self.exprs([condition]).exprs(message),
        }
    }

    fn try_statement(&mut self, statement: &'a Try) -> &mut Self {
        self.add(statement.resources.iter().map(|resource| match resource {
            Resource::Declared(variable) => Node::Variable(variable),
            Resource::Existing(value) => Node::Expr(value),
        }));
        self.blocks([&statement.body])
            .blocks(statement.catches.iter().map(|catch| &catch.body))
            .blocks(&statement.finally)
    }

    fn switch(&mut self, switch: &'a Switch) -> &mut Self {
        switch.cases.iter().fold(self.exprs([&switch.selector]), |parts, case| {
            parts.exprs(&case.labels).exprs(&case.guard).stmts(&case.body)
        })
    }

    fn expression(&mut self, expr: &'a Expr) -> &mut Self {
        use ExprKind::*;
        match &expr.kind {
            Literal(_) | Name(_) | This(_) | Super(_) | Type(_) | ClassLiteral(_) => self,
            Field { target, .. } | Step { target, .. } | MethodRef { target, .. } => self.exprs([&**target]),
            Parenthesised(operand) | Unary { operand, .. } | Cast { operand, .. } | InstanceOf { operand, .. } => {
                self.exprs([&**operand])
            }
            Index { array: left, index: right }
            | Binary { left, right, .. }
            | Assign { target: left, value: right, .. } => self.exprs([&**left, right]),
            Call(call) => self.exprs(&call.target).exprs(&call.arguments),
            New(new) => self.exprs(&new.outer).exprs(&new.arguments).add(new.body.as_deref().map(Node::Class)),
            NewArray { lengths: items, .. } | ArrayLiteral { items, .. } => self.exprs(items),
            Conditional { condition, then, otherwise } => self.exprs([&**condition, then, otherwise]),
            Lambda(lambda) => match &lambda.body {
                LambdaBody::Expr(value) => self.exprs([value]),
                LambdaBody::Block(block) => self.blocks([block]),
            },
            Switch(switch) => self.switch(switch),
        }
    }
}
