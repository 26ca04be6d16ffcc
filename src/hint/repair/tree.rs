//! A solution as one flat, typed tree, in which any two parts can be compared and any part rewritten.

use std::ops::Range;

use crate::exercise::Task;
use crate::inspect::{Code, encloses};
use crate::ir::Span;
use crate::java::syntax::ast::{self, BinaryOp, ExprKind, Literal, StmtKind, UnaryOp};
use crate::java::syntax::{walk, without_comments};
use crate::java::{SourceFile, Types};

/// Larger solutions are not searched.
const MOST_NODES: usize = 6_000;
/// Deeper ones neither, since the search recurses.
const DEEPEST: usize = 200;

/// A node's position. Each node comes just before its parts.
pub type Id = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Class,
    Method,
    Variable,
    Block,
    Declaration,
    /// An expression as a statement.
    Effect,
    If,
    While,
    Do,
    For,
    ForEach,
    Switch,
    Return,
    /// `break` or `continue`.
    Jump,
    Throw,
    Try,
    OtherStatement,
    /// Any literal but a string.
    Literal,
    Text,
    Name,
    Field,
    Index,
    Call,
    New,
    NewArray,
    Not,
    Unary,
    Step,
    Binary(BinaryOp),
    Assign,
    Conditional,
    Cast,
    /// A lambda or a switch expression: an expression that may hold statements.
    Nest,
    OtherExpression,
}

/// What a node is to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A statement that others may be put beside.
    Listed,
    /// The statement under an `if`, an `else` or a loop.
    Body,
    Condition,
    /// The start or the update of a `for`.
    Header,
    /// What is assigned to, or whose member is used.
    Target,
    CaseLabel,
    Other,
}

pub struct Node {
    pub kind: Kind,
    pub role: Role,
    pub span: Span,
    /// With any parentheses round it.
    pub outer: Span,
    /// A top-level class is its own parent.
    pub parent: Id,
    pub children: Vec<Id>,
    /// Just past its last descendant.
    pub end: Id,
    /// As Java source. Empty where it has none.
    pub ty: String,
    /// What sets it apart from others of its kind: a name, an operator or a literal's value.
    pub label: String,
    /// Where a call, a method or a variable has its name.
    pub name: Span,
    /// The variable that it names or declares.
    pub variable: Option<usize>,
}

pub struct Variable {
    pub name: String,
    pub ty: String,
    /// Its type in the source.
    pub written_type: Span,
    pub scope: Span,
    /// The node that declares it: a method for a parameter.
    pub owner: Id,
    /// Its position among the parameters of its method.
    pub parameter: Option<usize>,
    pub is_final: bool,
}

pub struct Tree {
    /// With comments blanked out.
    texts: Vec<String>,
    pub nodes: Vec<Node>,
    pub variables: Vec<Variable>,
}

impl Kind {
    pub fn is_statement(self) -> bool {
        use Kind::*;
        self.is_loop()
            || matches!(self, Block | Declaration | Effect | If | Switch | Return | Jump | Throw | Try | OtherStatement)
    }

    pub fn is_expression(self) -> bool {
        !self.is_statement() && !matches!(self, Kind::Class | Kind::Method | Kind::Variable)
    }

    pub fn is_loop(self) -> bool {
        matches!(self, Kind::While | Kind::Do | Kind::For | Kind::ForEach)
    }

    pub fn is_logical(self) -> bool {
        matches!(self, Kind::Binary(BinaryOp::And | BinaryOp::Or))
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Kind::Binary(op) if crate::mutate::is_comparison(op))
    }

    /// Higher binds more tightly.
    pub fn precedence(self) -> u8 {
        match self {
            Kind::Assign | Kind::Conditional | Kind::Nest => 0,
            Kind::Binary(op) => op.precedence(),
            Kind::Not | Kind::Unary | Kind::Cast | Kind::Step => PREFIX,
            _ => PRIMARY,
        }
    }
}

pub const PREFIX: u8 = 11;
pub const PRIMARY: u8 = 12;

impl std::ops::Index<Id> for Tree {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id]
    }
}

impl Tree {
    /// Leaves out the methods that no run can reach.
    pub fn of(task: &Task, code: &Code) -> Option<Tree> {
        let reached = code.nodes();
        (reached.len() <= MOST_NODES).then_some(())?;
        let methods =
            reached.iter().filter_map(|node| if let walk::Node::Method(it) = node { Some(it.span) } else { None });
        let blanked = |file: &SourceFile| without_comments(&file.text).ok();
        let texts = code.files().iter().map(blanked).collect::<Option<_>>()?;
        let mut builder = Builder {
            tree: Tree { texts, nodes: Vec::new(), variables: Vec::new() },
            types: task.types_in(code.solution).ok()?,
            methods: methods.collect(),
        };
        for class in code.trees().iter().flat_map(|unit| &unit.classes) {
            builder.add(walk::Node::Class(class), builder.tree.nodes.len(), Role::Other, 0)?;
        }
        builder.tree.resolve_names();
        builder.tree.type_constants();
        Some(builder.tree)
    }

    fn resolve_names(&mut self) {
        for id in self.ids().filter(|&id| self[id].kind == Kind::Name).collect::<Vec<_>>() {
            let named = self.in_scope(self[id].span).filter(|&at| self.variables[at].name == self[id].label);
            self.nodes[id].variable = named.max_by_key(|&at| self.variables[at].scope.start);
        }
    }

    /// The compiler folds a constant expression, and keeps no types for its parts.
    fn type_constants(&mut self) {
        for id in self.ids().rev().filter(|&id| self[id].ty.is_empty()).collect::<Vec<_>>() {
            self.nodes[id].ty = match (self[id].kind, self[id].variable) {
                (Kind::Name, Some(variable)) => self.variables[variable].ty.clone(),
                (kind, _) if kind.is_comparison() => "boolean".into(),
                (Kind::Unary | Kind::Not | Kind::Binary(_), _) => self[id + 1].ty.clone(),
                _ => continue,
            };
        }
    }

    pub fn ids(&self) -> Range<Id> {
        0..self.nodes.len()
    }

    /// The node and all that is in it.
    pub fn within(&self, id: Id) -> Range<Id> {
        id..self[id].end
    }

    pub fn size(&self, id: Id) -> usize {
        self.within(id).len()
    }

    /// From the node itself outwards.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&at| Some(self[at].parent).filter(|&parent| parent != at))
    }

    pub fn parent(&self, id: Id) -> &Node {
        &self[self[id].parent]
    }

    pub fn enclosing(&self, id: Id, is_wanted: impl Fn(Kind) -> bool) -> Option<Id> {
        self.ancestors(id).find(|&at| is_wanted(self[at].kind))
    }

    pub fn children_as(&self, id: Id, role: Role) -> impl Iterator<Item = Id> {
        self[id].children.iter().copied().filter(move |&child| self[child].role == role)
    }

    /// The smallest node that holds all of `span`.
    pub fn around(&self, span: Span) -> Option<Id> {
        let holds = |&id: &Id| encloses(self[id].outer, span);
        let class = std::iter::successors(Some(0), |&id| Some(self.nodes.get(id)?.end));
        let class = class.take_while(|&id| id < self.nodes.len()).find(holds);
        std::iter::successors(class, |&id| self[id].children.iter().copied().find(holds)).last()
    }

    pub fn source(&self, span: Span) -> &str {
        self.texts[span.file as usize].get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    pub fn text(&self, id: Id) -> &str {
        self.source(self[id].span)
    }

    pub fn in_scope(&self, place: Span) -> impl Iterator<Item = usize> {
        let start = Span { end: place.start, ..place };
        (0..self.variables.len()).filter(move |&at| encloses(self.variables[at].scope, start))
    }

    /// The variables that a node names or declares, with repeats.
    pub fn variables_in(&self, id: Id) -> impl Iterator<Item = usize> {
        self.within(id).filter_map(|at| self[at].variable)
    }

    /// The arguments of a call, without its target.
    pub fn arguments(&self, id: Id) -> Vec<Id> {
        self.children_as(id, Role::Other).collect()
    }

    /// Whether it is a variable, or a field of one: what people think of as one value with a name.
    pub fn is_place(&self, id: Id) -> bool {
        match self[id].kind {
            Kind::Name => self[id].variable.is_some(),
            Kind::Field => self[id].label != "length" && (self.is_place(id + 1) || self.text(id + 1) == "this"),
            _ => false,
        }
    }

    /// The least precedence that an expression needs to stand in a node's place without parentheses.
    pub fn precedence_needed(&self, id: Id) -> u8 {
        let is_first = self[id].parent + 1 == id;
        match self.parent(id).kind {
            _ if self[id].outer != self[id].span => 0,
            Kind::Binary(op) => op.precedence() + u8::from(!is_first),
            Kind::Not | Kind::Unary | Kind::Cast => PREFIX,
            Kind::Conditional if is_first => 1,
            _ if self[id].role == Role::Target => PRIMARY,
            _ => 0,
        }
    }

    /// A node's text, fit to be an operand of something that needs this precedence.
    pub fn operand(&self, id: Id, needed: u8) -> String {
        bracketed(self.text(id), self[id].kind.precedence(), needed)
    }
}

pub fn bracketed(text: &str, precedence: u8, needed: u8) -> String {
    if precedence < needed { format!("({text})") } else { text.to_owned() }
}

/// A box is as good as its primitive.
pub fn unboxed(ty: &str) -> &str {
    match ty {
        "Integer" => "int",
        "Long" => "long",
        "Double" => "double",
        "Float" => "float",
        "Character" => "char",
        "Boolean" => "boolean",
        other => other,
    }
}

pub fn is_whole(ty: &str) -> bool {
    matches!(unboxed(ty), "int" | "long" | "short" | "byte")
}

pub fn is_number(ty: &str) -> bool {
    is_whole(ty) || matches!(unboxed(ty), "double" | "float")
}

/// Whether a value of one type is a likely stand-in for one of the other.
pub fn are_alike(one: &str, other: &str) -> bool {
    let family = |ty: &str| ["List<", "Set<", "Map<"].into_iter().find(|family| ty.contains(family));
    !one.is_empty() && unboxed(one) == unboxed(other)
        || is_number(one) && is_number(other)
        || family(one).is_some() && family(one) == family(other)
}

struct Builder {
    tree: Tree,
    types: Types,
    methods: Vec<Span>,
}

impl Builder {
    fn add(&mut self, node: walk::Node, parent: Id, role: Role, depth: usize) -> Option<()> {
        (depth < DEEPEST).then_some(())?;
        let outer = span_of(node);
        let node = match node {
            walk::Node::Expr(expr) => walk::Node::Expr(expr.without_parentheses()),
            walk::Node::Stmt(ast::Stmt { kind: StmtKind::Block(block), .. }) => walk::Node::Block(block),
            walk::Node::Method(method) if !self.methods.contains(&method.span) => return Some(()),
            other => other,
        };
        let (id, span) = (self.tree.nodes.len(), span_of(node));
        let (kind, name) = classify(node);
        let ty = match node {
            walk::Node::Expr(_) => [span, outer].into_iter().find_map(|at| self.types.at(at)),
            walk::Node::Variable(variable) => self.types.at(variable.name.span),
            walk::Node::Method(method) if matches!(method.result.kind, ast::TypeKind::Void) => Some("void"),
            walk::Node::Method(method) => Some(self.tree.source(method.result.span)),
            _ => None,
        };
        let (mut ty, mut label) = (ty.unwrap_or_default().to_owned(), self.tree.source(name).to_owned());
        if let walk::Node::Expr(ast::Expr { kind: ExprKind::Literal(literal), .. }) = node {
            ty = type_of(literal).to_owned();
            if let Literal::String(units) = literal {
                label = String::from_utf16_lossy(units);
            }
        } else if let walk::Node::Expr(ast::Expr { kind: ExprKind::Step { is_increment, .. }, .. }) = node {
            label = if *is_increment { "++" } else { "--" }.to_owned();
        }
        let children = Vec::new();
        self.tree.nodes.push(Node {
            kind,
            role,
            span,
            outer,
            parent,
            children,
            end: id,
            ty,
            label,
            name,
            variable: None,
        });
        if parent != id {
            self.tree.nodes[parent].children.push(id);
        }
        self.declare(node, id);
        for child in node.children() {
            self.add(child, id, role_of(node, span_of(child), matches!(child, walk::Node::Stmt(_))), depth + 1)?;
        }
        self.tree.nodes[id].end = self.tree.nodes.len();
        Some(())
    }

    fn declare(&mut self, node: walk::Node, owner: Id) {
        let whole = self.tree[owner].span;
        match node {
            walk::Node::Method(method) => {
                for (position, parameter) in method.parameters.iter().enumerate() {
                    self.variable(&parameter.name, parameter.ty.span, whole, owner).parameter = Some(position);
                }
            }
            walk::Node::Stmt(ast::Stmt { kind: StmtKind::ForEach { variable, body, .. }, .. }) => {
                self.tree.nodes[owner].variable = Some(self.tree.variables.len());
                self.tree.nodes[owner].name = variable.name.span;
                self.variable(&variable.name, variable.ty.span, body.span, owner);
            }
            walk::Node::Variable(variable) => {
                let holder = self.tree[owner].parent;
                let scope = match self.tree[holder].kind {
                    Kind::Class => self.tree[holder].span,
                    Kind::Declaration => Span { start: whole.end, ..self.tree.parent(holder).span },
                    _ => Span { start: whole.end, ..self.tree[holder].span },
                };
                self.tree.nodes[owner].variable = Some(self.tree.variables.len());
                let declared = self.variable(&variable.name, variable.ty.span, scope, owner);
                declared.is_final = variable.modifiers.flags.has(ast::Flags::FINAL);
                self.tree.nodes[owner].ty = declared.ty.clone();
            }
            walk::Node::Expr(ast::Expr { kind: ExprKind::Lambda(lambda), .. }) => {
                for parameter in &lambda.parameters {
                    self.variable(&parameter.name, Span { end: whole.start, ..whole }, whole, owner);
                }
            }
            _ => {}
        }
    }

    fn variable(&mut self, name: &ast::Ident, written_type: Span, scope: Span, owner: Id) -> &mut Variable {
        let ty = self.types.at(name.span).unwrap_or(self.tree.source(written_type)).to_owned();
        let (name, position) = (name.name.to_string(), self.tree.variables.len());
        self.tree.variables.push(Variable { name, ty, written_type, scope, owner, parameter: None, is_final: false });
        &mut self.tree.variables[position]
    }
}

fn span_of(node: walk::Node) -> Span {
    match node {
        walk::Node::Class(class) => class.span,
        walk::Node::Method(method) => method.span,
        walk::Node::Variable(variable) => variable.span,
        walk::Node::Block(block) => block.span,
        walk::Node::Stmt(stmt) => stmt.span,
        walk::Node::Expr(expr) => expr.span,
    }
}

/// A node's kind, and the text that is its label.
fn classify(node: walk::Node) -> (Kind, Span) {
    let whole = span_of(node);
    let unnamed = |kind| (kind, Span { end: whole.start, ..whole });
    match node {
        walk::Node::Class(_) => unnamed(Kind::Class),
        walk::Node::Method(method) => (Kind::Method, method.name.span),
        walk::Node::Variable(variable) => (Kind::Variable, variable.name.span),
        walk::Node::Block(_) => unnamed(Kind::Block),
        walk::Node::Stmt(stmt) => match stmt.kind {
            StmtKind::Variables(_) => unnamed(Kind::Declaration),
            StmtKind::Expr(_) => unnamed(Kind::Effect),
            StmtKind::If { .. } => unnamed(Kind::If),
            StmtKind::While { .. } => unnamed(Kind::While),
            StmtKind::DoWhile { .. } => unnamed(Kind::Do),
            StmtKind::For { .. } => unnamed(Kind::For),
            StmtKind::ForEach { .. } => unnamed(Kind::ForEach),
            StmtKind::Switch(_) => unnamed(Kind::Switch),
            StmtKind::Return(_) => unnamed(Kind::Return),
            StmtKind::Break(_) | StmtKind::Continue(_) => (Kind::Jump, whole),
            StmtKind::Throw(_) => unnamed(Kind::Throw),
            StmtKind::Try(_) => unnamed(Kind::Try),
            _ => unnamed(Kind::OtherStatement),
        },
        walk::Node::Expr(expr) => match &expr.kind {
            ExprKind::Literal(Literal::String(_)) => unnamed(Kind::Text),
            ExprKind::Literal(_) => (Kind::Literal, whole),
            ExprKind::Name(_) => (Kind::Name, whole),
            ExprKind::Field { name, .. } => (Kind::Field, name.span),
            ExprKind::Index { .. } => unnamed(Kind::Index),
            ExprKind::Call(call) => (Kind::Call, call.name.span),
            ExprKind::New(new) => (Kind::New, new.ty.span),
            ExprKind::NewArray { .. } => unnamed(Kind::NewArray),
            ExprKind::Unary { op: UnaryOp::Not, .. } => unnamed(Kind::Not),
            ExprKind::Unary { .. } => (Kind::Unary, Span { end: whole.start + 1, ..whole }),
            ExprKind::Step { .. } => unnamed(Kind::Step),
            ExprKind::Binary { op, op_span, .. } => (Kind::Binary(*op), *op_span),
            ExprKind::Assign { op_span, .. } => (Kind::Assign, *op_span),
            ExprKind::Conditional { .. } => unnamed(Kind::Conditional),
            ExprKind::Cast { operand, .. } => (Kind::Cast, Span { end: operand.span.start, ..whole }),
            ExprKind::Lambda(_) | ExprKind::Switch(_) => unnamed(Kind::Nest),
            ExprKind::MethodRef { name, .. } => (Kind::OtherExpression, name.span),
            _ => unnamed(Kind::OtherExpression),
        },
    }
}

fn role_of(parent: walk::Node, child: Span, is_statement: bool) -> Role {
    let is = |expr: &ast::Expr| expr.span == child;
    let in_switch = |switch: &ast::Switch| match is_statement {
        true if !switch.has_arrows => Role::Listed,
        false if !is(&switch.selector) => Role::CaseLabel,
        _ => Role::Other,
    };
    match parent {
        walk::Node::Block(_) => Role::Listed,
        walk::Node::Stmt(stmt) => match &stmt.kind {
            StmtKind::If { .. } | StmtKind::While { .. } | StmtKind::DoWhile { .. } if !is_statement => Role::Condition,
            StmtKind::For { condition, .. } if condition.as_ref().is_some_and(is) => Role::Condition,
            StmtKind::For { body, .. } if body.span != child => Role::Header,
            StmtKind::If { .. } | StmtKind::While { .. } | StmtKind::DoWhile { .. } | StmtKind::For { .. } => {
                Role::Body
            }
            StmtKind::ForEach { .. } if is_statement => Role::Body,
            StmtKind::Switch(switch) => in_switch(switch),
            _ => Role::Other,
        },
        walk::Node::Expr(expr) => match &expr.kind {
            ExprKind::Conditional { condition, .. } if is(condition) => Role::Condition,
            ExprKind::Field { .. } | ExprKind::Step { .. } | ExprKind::MethodRef { .. } => Role::Target,
            ExprKind::Assign { target, .. } | ExprKind::Index { array: target, .. } if is(target) => Role::Target,
            ExprKind::Call(call) if call.target.as_ref().is_some_and(is) => Role::Target,
            ExprKind::Switch(switch) => in_switch(switch),
            _ => Role::Other,
        },
        _ => Role::Other,
    }
}

fn type_of(literal: &Literal) -> &'static str {
    match literal {
        Literal::Boolean(_) => "boolean",
        Literal::Char(_) => "char",
        Literal::Int(_) => "int",
        Literal::Long(_) => "long",
        Literal::Float(_) => "float",
        Literal::Double(_) => "double",
        Literal::String(_) => "String",
        Literal::Null => "",
    }
}
