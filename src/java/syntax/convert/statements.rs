//! Blocks and statements.

use super::declarations::class_kind;
use super::{Converter, Node, Result, all, optional};
use crate::ir::Span;
use crate::java::diagnostic::Rejection;
use crate::java::syntax::ast::*;
use crate::java::{Release, advice};

impl Converter<'_> {
    pub(super) fn block(&self, node: &Node) -> Result<Block> {
        self.body(node, false)
    }

    /// The body of the constructor that the skeleton put round a block.
    pub fn lone_body(&self, root: &Node) -> Result<Block> {
        let constructor = self.last_child(self.part(self.last_child(root)?, "body")?)?;
        self.body(self.part(constructor, "body")?, true)
    }

    pub(super) fn body(&self, node: &Node, is_constructor: bool) -> Result<Block> {
        let mut statements = Vec::with_capacity(node.children.len());
        let mut may_call_constructor = is_constructor;
        for child in &node.children {
            match self.constructor_call(child).filter(|_| may_call_constructor) {
                Some(call) => {
                    if !statements.is_empty() {
                        let what = "a statement before `this(...)` or `super(...)`";
                        self.note_novelty(Release::Java25, what, self.span(child));
                    }
                    may_call_constructor = false;
                    statements.push(Stmt { kind: self.constructor_statement(call)?, span: self.span(child) });
                }
                None => self.add_statement(child, &mut statements)?,
            }
        }
        Ok(Block { statements, span: self.span(node), end: self.tokens[node.last].span })
    }

    /// The call, if `statement` is `this(...)` or `super(...)`.
    fn constructor_call<'n>(&self, statement: &'n Node) -> Option<&'n Node> {
        let call = if statement.kind == "expression_statement" { statement.children.first()? } else { statement };
        let name = call.field(if call.kind == "method_invocation" { "name" } else { "constructor" })?;
        (self.text(name.first) == "super" || self.text(name.first) == "this" && call.field("object").is_none())
            .then_some(call)
    }

    fn constructor_statement(&self, call: &Node) -> Result<StmtKind> {
        Ok(StmtKind::ConstructorCall(Box::new(ConstructorCall {
            is_super: self.text(self.part(call, "arguments")?.first - 1) == "super",
            outer: optional(call.field("object"), |outer| self.expression(outer))?,
            type_arguments: self.type_arguments(call.field("type_arguments"))?,
            arguments: self.arguments(call)?,
        })))
    }

    fn add_statement(&self, node: &Node, statements: &mut Vec<Stmt>) -> Result<()> {
        let kind = match node.kind {
            "local_variable_declaration" => StmtKind::Variables(self.variables(node)?),
            "annotation_type_declaration" => {
                return self.error(node, "an annotation cannot be declared inside a method");
            }
            _ if class_kind(node).is_some() => StmtKind::Class(self.class(node)?),
            // tree-sitter may take a switch and an empty statement for one statement.
            "expression_statement" if node.child("switch_expression").is_some() => {
                statements.push(self.statement(&node.children[0])?);
                statements.push(Stmt { kind: StmtKind::Empty, span: self.tokens[node.last].span });
                return Ok(());
            }
            _ => self.statement_kind(node)?,
        };
        statements.push(Stmt { kind, span: self.span(node) });
        Ok(())
    }

    /// A statement that cannot be a declaration.
    fn statement(&self, node: &Node) -> Result<Stmt> {
        Ok(Stmt { kind: self.statement_kind(node)?, span: self.span(node) })
    }

    fn nested(&self, node: &Node, field: &str) -> Result<Box<Stmt>> {
        Ok(Box::new(self.statement(self.part(node, field)?)?))
    }

    fn statement_kind(&self, node: &Node) -> Result<StmtKind> {
        let child = |index: usize| optional(node.children.get(index), |child| self.expression(child));
        let value = || self.expression(self.last_child(node)?);
        let label = || optional(node.children.first(), |label| self.ident(label));
        Ok(match node.kind {
            ";" => StmtKind::Empty,
            "block" => StmtKind::Block(self.block(node)?),
            "expression_statement" if node.child("switch_expression").is_some() => {
                return self.statement_kind(&node.children[0]);
            }
            "expression_statement" => StmtKind::Expr(self.statement_expression(self.last_child(node)?)?),
            "if_statement" => StmtKind::If {
                condition: self.condition(node)?,
                then: self.nested(node, "consequence")?,
                otherwise: optional(node.field("alternative"), |_| self.nested(node, "alternative"))?,
            },
            "while_statement" => StmtKind::While { condition: self.condition(node)?, body: self.nested(node, "body")? },
            "do_statement" => StmtKind::DoWhile { body: self.nested(node, "body")?, condition: self.condition(node)? },
            "for_statement" => self.for_loop(node)?,
            "enhanced_for_statement" => StmtKind::ForEach {
                variable: Box::new(self.parameter(node, true)?),
                items: self.expression(self.part(node, "value")?)?,
                body: self.nested(node, "body")?,
            },
            "labeled_statement" => StmtKind::Labelled {
                label: self.ident(&node.children[0])?,
                body: Box::new(self.statement(self.last_child(node)?)?),
            },
            "switch_expression" => StmtKind::Switch(self.switch(node, false)?),
            "break_statement" => StmtKind::Break(label()?),
            "continue_statement" => StmtKind::Continue(label()?),
            "yield_statement" => StmtKind::Yield(value()?),
            "return_statement" => StmtKind::Return(child(0)?),
            "throw_statement" => StmtKind::Throw(value()?),
            "try_statement" | "try_with_resources_statement" => StmtKind::Try(Box::new(self.try_statement(node)?)),
            "synchronized_statement" => StmtKind::Synchronized {
                lock: self.expression(self.last_child(&node.children[0])?)?,
                body: self.block(self.part(node, "body")?)?,
            },
            "assert_statement" => {
                StmtKind::Assert { condition: self.expression(&node.children[0])?, message: child(1)? }
            }
            "import_declaration" | "package_declaration" => {
                return self.error(node, format!("`{}` belongs at the top of the file", self.text(node.first)));
            }
            _ => return self.error(node, "a declaration cannot be the whole body here: put `{` and `}` round it"),
        })
    }

    /// What stands between the parentheses of `if (...)` and its like.
    fn condition(&self, node: &Node) -> Result<Expr> {
        self.expression(self.last_child(self.part(node, "condition")?)?)
    }

    fn statement_expression(&self, node: &Node) -> Result<Expr> {
        let expr = self.expression(node)?;
        if expr.is_statement() {
            return Ok(expr);
        }
        // `Break;` and `retrun -1;` parse as expressions.
        let (first, second) = (self.tokens[node.first], self.text(node.first + 1));
        let meant = advice::keyword_near(first.text).filter(|keyword| match *keyword {
            "return" => matches!(second, ";" | "-" | "+" | "("),
            keyword => matches!(keyword, "break" | "continue") && second == ";",
        });
        if let Some(keyword) = meant {
            return Err(Rejection::error(first.span, advice::misspelt_keyword(first.text, keyword)));
        }
        let advice = match expr.kind {
            ExprKind::Binary { op: BinaryOp::Eq, .. } => "`==` compares, and `=` assigns",
            ExprKind::Name(_) | ExprKind::Field { .. } => {
                "a call needs `()`, and a declaration needs a type and a name"
            }
            _ => "its value must be assigned, returned or passed on",
        };
        self.error(node, format!("this is not a statement: {advice}"))
    }

    fn variables(&self, node: &Node) -> Result<Vec<Variable>> {
        let variables = all(node.fields("declarator"), |declarator| self.variable(node, declarator))?;
        match &variables[..] {
            [_, Variable { ty: Type { kind: TypeKind::Var, .. }, name, .. }, ..] => {
                Err(Rejection::error(name.span, "`var` declares only one variable at a time"))
            }
            _ => Ok(variables),
        }
    }

    fn variable(&self, declaration: &Node, declarator: &Node) -> Result<Variable> {
        let name = self.part(declarator, "name")?;
        Ok(Variable {
            modifiers: self.local_modifiers(declaration)?,
            ty: self.type_or_var(self.part(declaration, "type")?, declarator.field("dimensions"))?,
            name: if declarator.field("value").is_some() { self.local_name(name)? } else { self.ident(name)? },
            value: optional(declarator.field("value"), |value| self.expression(value))?,
            span: Span { end: self.span(declarator).end, ..self.span(name) },
        })
    }

    fn for_loop(&self, node: &Node) -> Result<StmtKind> {
        let init = all(node.fields("init"), |init| {
            let kind = match init.kind {
                "local_variable_declaration" => StmtKind::Variables(self.variables(init)?),
                _ => StmtKind::Expr(self.statement_expression(init)?),
            };
            Ok(Stmt { kind, span: self.span(init) })
        })?;
        Ok(StmtKind::For {
            init,
            condition: optional(node.field("condition"), |condition| self.expression(condition))?,
            update: all(node.fields("update"), |update| self.statement_expression(update))?,
            body: self.nested(node, "body")?,
        })
    }

    pub(super) fn switch(&self, node: &Node, is_expression: bool) -> Result<Box<Switch>> {
        let body = self.part(node, "body")?;
        let has_arrows = body.child("switch_rule").is_some();
        let mut switch = Switch { selector: self.condition(node)?, has_arrows, cases: Vec::new() };
        for child in body.children.iter().flat_map(|group| &group.children) {
            match switch.cases.last_mut() {
                Some(case) if child.kind == "expression_statement" && has_arrows => {
                    let value = self.last_child(child)?;
                    let kind = match is_expression {
                        true => StmtKind::Yield(self.expression(value)?),
                        false => StmtKind::Expr(self.statement_expression(value)?),
                    };
                    case.body.push(Stmt { kind, span: self.span(child) });
                }
                Some(case) if child.kind != "switch_label" => self.add_statement(child, &mut case.body)?,
                _ => switch.cases.push(self.case(child)?),
            }
        }
        Ok(Box::new(switch))
    }

    fn case(&self, label: &Node) -> Result<Case> {
        let (span, is_default) = (self.span(label), label.children.is_empty());
        let mut case =
            Case { labels: Vec::new(), patterns: Vec::new(), guard: None, is_default, body: Vec::new(), span };
        for part in &label.children {
            match self.pattern(part) {
                Some(pattern) => case.patterns.push(pattern),
                None if part.kind == "guard" => case.guard = Some(self.expression(self.last_child(part)?)?),
                None if self.text(part.first) == "default" && part.last == label.last => case.is_default = true,
                None => case.labels.push(self.expression(part)?),
            }
        }
        let has_null = case.labels.iter().any(Expr::is_null);
        if has_null || !case.patterns.is_empty() {
            self.note_novelty(Release::Java21, if has_null { "`case null`" } else { "a pattern in a `case`" }, span);
        }
        match (case.labels.len(), case.patterns.len()) {
            (1.., 1..) => self.error(label, "one `case` cannot have both constants and patterns"),
            (2.., _) if has_null => self.error(label, "`null` needs a `case` of its own, or `case null, default`"),
            _ if case.is_default && !is_default && !has_null => {
                self.error(label, "only `null` can share a `case` with `default`")
            }
            _ => Ok(case),
        }
    }

    fn try_statement(&self, node: &Node) -> Result<Try> {
        Ok(Try {
            resources: all(node.children_of("resource_specification"), |resource| self.resource(resource))?,
            body: self.block(self.part(node, "body")?)?,
            catches: all(node.children.iter().filter(|child| child.kind == "catch_clause"), |clause| {
                self.catch(clause)
            })?,
            finally: optional(node.children_of("finally_clause").first(), |block| self.block(block))?,
        })
    }

    fn resource(&self, node: &Node) -> Result<Resource> {
        Ok(match node.field("type") {
            Some(_) => Resource::Declared(Box::new(self.variable(node, node)?)),
            None => Resource::Existing(self.expression(self.last_child(node)?)?),
        })
    }

    fn catch(&self, clause: &Node) -> Result<Catch> {
        let parameter = &clause.children[0];
        if let Some(dimensions) = parameter.field("dimensions") {
            return self.error(dimensions, "an array cannot be caught");
        }
        Ok(Catch {
            modifiers: self.local_modifiers(parameter)?,
            types: self.types(parameter.child("catch_type"))?,
            name: self.local_name(self.part(parameter, "name")?)?,
            body: self.block(self.part(clause, "body")?)?,
        })
    }
}
