//! Expressions.

use std::sync::Arc;

use super::types::array_of;
use super::{Converter, Node, Result, all, optional};
use crate::ir::Span;
use crate::java::diagnostic::Rejection;
use crate::java::syntax::ast::*;
use crate::java::syntax::lexer::Kind;
use crate::java::syntax::literal;

impl Converter<'_> {
    /// The value of the `return` that the skeleton put round an expression.
    pub fn lone_expression(&self, root: &Node) -> Result<Expr> {
        match &root.children[..] {
            [statement] if statement.last + 1 == self.tokens.len() && statement.children.len() == 1 => {
                self.expression(&statement.children[0])
            }
            _ => self.error(root, "just one expression is needed here, with no `;`"),
        }
    }

    pub(super) fn expression(&self, node: &Node) -> Result<Expr> {
        let kind = match node.kind {
            // The skeleton spells some names as literals, and `this` as a name.
            "identifier" | "decimal_integer_literal" | "this" => self.leaf(node)?,
            "parenthesized_expression" => ExprKind::Parenthesised(Box::new(self.expression(self.last_child(node)?)?)),
            "field_access" if self.text(node.last) == ")" => return self.expression(self.part(node, "object")?),
            "field_access" => self.field_access(node)?,
            "class_literal" if self.tokens[node.first..node.last].iter().any(|token| token.text == "<") => {
                return self.error(node, "a type with `<...>` has no `.class`: leave out the `<...>`");
            }
            "class_literal" => ExprKind::ClassLiteral(Box::new(self.type_or_void(self.last_child(node)?)?)),
            "array_access" => ExprKind::Index { array: self.boxed(node, "array")?, index: self.boxed(node, "index")? },
            "method_invocation" => self.call(node)?,
            "object_creation_expression" => self.new_object(node)?,
            "array_creation_expression" => self.new_array(node)?,
            "array_initializer" => ExprKind::ArrayLiteral { ty: None, items: self.expressions(node)? },
            "unary_expression" => self.unary(node)?,
            "update_expression" => return self.step(node),
            "binary_expression" | "assignment_expression" => self.binary(node)?,
            "ternary_expression" => ExprKind::Conditional {
                condition: self.operand(self.part(node, "condition")?)?,
                then: self.boxed(node, "consequence")?,
                otherwise: self.operand(self.part(node, "alternative")?)?,
            },
            "cast_expression" => ExprKind::Cast {
                types: all(node.fields("type"), |ty| self.ty(ty))?,
                operand: self.operand(self.part(node, "value")?)?,
            },
            "instanceof_expression" => self.instance_of(node)?,
            "lambda_expression" => ExprKind::Lambda(Arc::new(self.lambda(node)?)),
            "method_reference" => self.method_reference(node)?,
            "switch_expression" => ExprKind::Switch(self.switch(node, true)?),
            _ => return self.misplaced(node),
        };
        Ok(Expr { kind, span: self.span(node) })
    }

    fn boxed(&self, node: &Node, field: &str) -> Result<Box<Expr>> {
        Ok(Box::new(self.expression(self.part(node, field)?)?))
    }

    fn expressions(&self, list: &Node) -> Result<Vec<Expr>> {
        all(&list.children, |item| self.expression(item))
    }

    pub(super) fn arguments(&self, node: &Node) -> Result<Vec<Expr>> {
        node.field("arguments").map_or(Ok(Vec::new()), |list| self.expressions(list))
    }

    /// tree-sitter reads `a && b = c` as `a && (b = c)`, where Java assigns to `a && b`.
    fn operand(&self, node: &Node) -> Result<Box<Expr>> {
        if node.kind == "assignment_expression" {
            let operator = self.tokens[self.part(node, "left")?.last + 1];
            let advice = if operator.text == "=" { ": to compare, write `==`" } else { "" };
            return Err(Rejection::error(
                operator.span,
                format!("only a variable can stand on the left of `{}`{advice}", operator.text),
            ));
        }
        Ok(Box::new(self.expression(node)?))
    }

    fn leaf(&self, node: &Node) -> Result<ExprKind> {
        let token = self.tokens[node.first];
        match token.kind {
            Kind::Literal => self.literal(node, false),
            _ if token.text == "this" => Ok(ExprKind::This(None)),
            _ => Ok(ExprKind::Name(self.ident(node)?)),
        }
    }

    fn literal(&self, node: &Node, is_negated: bool) -> Result<ExprKind> {
        literal::value(self.text(node.first), is_negated)
            .map(ExprKind::Literal)
            .or_else(|message| self.error(node, message))
    }

    /// What stands before the last dot of a field or a call.
    fn target(&self, node: &Node) -> Result<Option<Expr>> {
        let Some(object) = node.field("object") else { return Ok(None) };
        let (kind, last) = match node.children.iter().rfind(|child| child.kind == "super") {
            None => return self.expression(object).map(Some),
            Some(keyword) if keyword.first == object.first => (ExprKind::Super(None), keyword),
            Some(keyword) => (ExprKind::Super(Some(self.qualifier(object)?)), keyword),
        };
        Ok(Some(Expr { kind, span: Span { end: self.span(last).end, ..self.span(object) } }))
    }

    /// The class before `.this` or `.super`.
    fn qualifier(&self, node: &Node) -> Result<Box<Type>> {
        if !self.is_path(node) {
            return self.error(node, "only a class's name can stand before `.this` or `.super`");
        }
        let segments = self.path(node).into_iter().map(|name| Segment { name, arguments: None }).collect();
        Ok(Box::new(Type { kind: TypeKind::Named(segments), span: self.span(node) }))
    }

    fn is_path(&self, node: &Node) -> bool {
        self.tokens[node.first..=node.last]
            .chunks(2)
            .all(|pair| pair[0].is_name() && pair.get(1).is_none_or(|dot| dot.text == "."))
    }

    fn field_access(&self, node: &Node) -> Result<ExprKind> {
        let field = self.part(node, "field")?;
        if field.kind == "this" && node.child("super").is_none() {
            return Ok(ExprKind::This(Some(self.qualifier(self.part(node, "object")?)?)));
        }
        let Some(target) = self.target(node)? else { return self.misplaced(node) };
        Ok(ExprKind::Field { target: Box::new(target), name: self.ident(field)? })
    }

    fn call(&self, node: &Node) -> Result<ExprKind> {
        let name = self.part(node, "name")?;
        match self.text(name.first) {
            word @ ("this" | "super") => {
                return self.error(
                    name,
                    format!("`{word}(...)` can only stand once in a constructor, as a statement of its own"),
                );
            }
            "yield" if node.field("object").is_none() => {
                return self.error(name, "a method named `yield` is called as `this.yield(...)`");
            }
            _ => {}
        }
        Ok(ExprKind::Call(Box::new(Call {
            target: self.target(node)?,
            type_arguments: self.type_arguments(node.field("type_arguments"))?,
            name: self.ident(name)?,
            arguments: self.arguments(node)?,
        })))
    }

    fn new_object(&self, node: &Node) -> Result<ExprKind> {
        let outer = node.children.first().filter(|outer| outer.first == node.first);
        Ok(ExprKind::New(Box::new(New {
            outer: optional(outer, |outer| self.expression(outer))?,
            type_arguments: self.type_arguments(node.field("type_arguments"))?,
            ty: self.created_type(self.part(node, "type")?)?,
            arguments: self.arguments(node)?,
            body: self.anonymous_class(node)?,
        })))
    }

    fn new_array(&self, node: &Node) -> Result<ExprKind> {
        let ty = self.with_dimensions(self.ty(self.part(node, "type")?)?, node.child("dimensions"));
        if let Some(items) = node.field("value") {
            return Ok(ExprKind::ArrayLiteral { ty: Some(Box::new(ty)), items: self.expressions(items)? });
        }
        let lengths = node.children.iter().filter(|child| child.kind == "dimensions_expr");
        let lengths = all(lengths, |length| self.expression(self.last_child(length)?))?;
        Ok(ExprKind::NewArray { ty: Box::new(lengths.iter().fold(ty, |item, _| array_of(item))), lengths })
    }

    fn unary(&self, node: &Node) -> Result<ExprKind> {
        let Some(op) = UnaryOp::ALL.into_iter().find(|op| op.symbol() == self.text(node.first)) else {
            return self.misplaced(node);
        };
        let operand = self.part(node, "operand")?;
        if op == UnaryOp::Neg && operand.first == operand.last && self.tokens[operand.first].kind == Kind::Literal {
            return Ok(ExprKind::Unary {
                op,
                operand: Box::new(Expr { kind: self.literal(operand, true)?, span: self.span(operand) }),
            });
        }
        Ok(ExprKind::Unary { op, operand: self.operand(operand)? })
    }

    fn step(&self, node: &Node) -> Result<Expr> {
        let operand = self.last_child(node)?;
        let is_prefix = operand.first != node.first;
        let operator = self.tokens[if is_prefix { node.first } else { node.last }];
        let (is_increment, target) = (operator.text == "++", self.operand(operand)?);
        if is_prefix {
            return Ok(Expr { kind: ExprKind::Step { is_increment, is_prefix, target }, span: self.span(node) });
        }
        Ok(postfix(*target, is_increment, operator.span.end))
    }

    fn binary(&self, node: &Node) -> Result<ExprKind> {
        let (left, right) = (self.part(node, "left")?, self.part(node, "right")?);
        let operator = self.tokens[left.last + 1];
        let find = |symbol: &str| BinaryOp::ALL.into_iter().find(|op| op.symbol() == symbol);
        if operator.is_assignment() {
            let op = find(&operator.text[..operator.text.len() - 1]);
            return Ok(ExprKind::Assign {
                op,
                op_span: operator.span,
                target: self.boxed(node, "left")?,
                value: self.boxed(node, "right")?,
            });
        }
        match find(operator.text).filter(|_| left.last + 2 == right.first) {
            Some(op) => Ok(ExprKind::Binary {
                op,
                op_span: operator.span,
                left: self.operand(left)?,
                right: self.operand(right)?,
            }),
            None => Err(Rejection::error(operator.span, format!("`{}` does not belong here", operator.text))),
        }
    }

    fn instance_of(&self, node: &Node) -> Result<ExprKind> {
        let (operand, ty) = (self.operand(self.part(node, "left")?)?, self.part(node, "right")?);
        if let Some(name) = node.field("name") {
            let span = self.span(name);
            return Err(match self.patterns.starting_at(ty.first) {
                Some(_) => Rejection::error(span, "nothing can follow a pattern here"),
                None => Rejection::unsupported(span, "an annotation in a pattern"),
            });
        } else if self.text(ty.first - 1) == "final" {
            return self.error(ty, "a variable's name is missing after this type");
        }
        let pattern = match self.pattern(ty) {
            Some(pattern) => pattern,
            None => Pattern { kind: PatternKind::Type(self.ty(ty)?), span: self.span(ty) },
        };
        Ok(ExprKind::InstanceOf { operand, pattern: Box::new(pattern) })
    }

    fn lambda(&self, node: &Node) -> Result<Lambda> {
        let (list, body) = (self.part(node, "parameters")?, self.part(node, "body")?);
        let untyped = |name: &Node| {
            Ok(LambdaParameter { modifiers: Modifiers::default(), ty: None, name: self.local_name(name)? })
        };
        let parameters = match list.kind {
            "inferred_parameters" => all(&list.children, untyped)?,
            "formal_parameters" => self.typed_lambda_parameters(list)?,
            _ => vec![untyped(list)?],
        };
        let body = if body.kind == "block" {
            LambdaBody::Block(self.block(body)?)
        } else {
            LambdaBody::Expr(self.expression(body)?)
        };
        Ok(Lambda { parameters, body })
    }

    fn typed_lambda_parameters(&self, list: &Node) -> Result<Vec<LambdaParameter>> {
        let parameters = self.parameters(Some(list), true)?;
        let inferred = parameters.iter().filter(|parameter| matches!(parameter.ty.kind, TypeKind::Var)).count();
        if inferred != 0 && inferred != parameters.len() {
            return self.error(list, "either all of a lambda's parameters have `var`, or none has");
        }
        Ok(parameters
            .into_iter()
            .map(|Parameter { modifiers, ty, name, .. }| LambdaParameter { modifiers, ty: Some(ty), name })
            .collect())
    }

    fn method_reference(&self, node: &Node) -> Result<ExprKind> {
        let target = &node.children[0];
        let kind = match target.kind {
            "super" => ExprKind::Super(None),
            _ if self.is_path(target) => self.path_expression(target.first, target.last).kind,
            _ if self.text(target.last) == "super" => ExprKind::Super(Some(self.qualifier(&target.children[0])?)),
            "generic_type" | "array_type" | "scoped_type_identifier" => ExprKind::Type(Box::new(self.ty(target)?)),
            _ => self.expression(target)?.kind,
        };
        Ok(ExprKind::MethodRef {
            target: Box::new(Expr { kind, span: self.span(target) }),
            type_arguments: self.type_arguments(node.child("type_arguments"))?,
            name: self.word(node.last),
        })
    }

    /// `a.b.c` as fields, whether tree-sitter took it for that or for a type.
    fn path_expression(&self, first: usize, last: usize) -> Expr {
        let name = self.word(last);
        let span = Span { end: name.span.end, ..self.tokens[first].span };
        let kind = match first == last {
            true => ExprKind::Name(name),
            false => ExprKind::Field { target: Box::new(self.path_expression(first, last - 2)), name },
        };
        Expr { kind, span }
    }
}

/// Applies `++` or `--` after `operand`. tree-sitter reads `-a++` as `(-a)++`, so this goes inside any prefix.
fn postfix(operand: Expr, is_increment: bool, end: u32) -> Expr {
    let span = Span { end, ..operand.span };
    let inside = |inner: Box<Expr>| Box::new(postfix(*inner, is_increment, end));
    let kind = match operand.kind {
        ExprKind::Unary { op, operand } => ExprKind::Unary { op, operand: inside(operand) },
        ExprKind::Cast { types, operand } => ExprKind::Cast { types, operand: inside(operand) },
        _ => ExprKind::Step { is_increment, is_prefix: false, target: Box::new(operand) },
    };
    Expr { kind, span }
}
