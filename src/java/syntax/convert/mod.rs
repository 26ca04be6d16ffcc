//! tree-sitter's nodes to our syntax tree, refusing what javac's parser refuses.

mod declarations;
mod expressions;
mod statements;
mod types;

use std::cell::RefCell;

use super::Result;
use super::ast::{Annotation, ElementValue, Flags, Ident, Modifiers, Novelty, Pattern, PatternKind};
use super::lexer::{self, Token};
use super::patterns::Patterns;
use super::tree::Node;
use crate::ir::Span;
use crate::java::Release;
use crate::java::diagnostic::Rejection;

const UNNAMED: &str = "the unnamed variable `_`";

pub struct Converter<'a> {
    tokens: &'a [Token<'a>],
    patterns: &'a Patterns,
    /// The whole file, if its methods' bodies were left out.
    outlined: Option<&'static str>,
    novelties: RefCell<Vec<Novelty>>,
}

impl<'a> Converter<'a> {
    pub fn new(tokens: &'a [Token<'a>], patterns: &'a Patterns, outlined: Option<&'static str>) -> Self {
        Converter { tokens, patterns, outlined, novelties: RefCell::default() }
    }

    fn note_novelty(&self, since: Release, what: &'static str, span: Span) {
        self.novelties.borrow_mut().push(Novelty { since, what, span });
    }

    fn text(&self, token: usize) -> &'a str {
        lexer::at(self.tokens, token).text
    }

    fn span(&self, node: &Node) -> Span {
        Span { end: self.tokens[node.last].span.end, ..self.tokens[node.first].span }
    }

    fn error<T>(&self, node: &Node, message: impl Into<String>) -> Result<T> {
        Err(Rejection::error(self.span(node), message))
    }

    fn misplaced<T>(&self, node: &Node) -> Result<T> {
        let token = self.tokens[node.first];
        Err(Rejection::error(token.span, format!("`{}` does not belong here", token.text)))
    }

    /// A field that the grammar always has.
    fn part<'n>(&self, node: &'n Node, field: &str) -> Result<&'n Node> {
        node.field(field).map_or_else(|| self.misplaced(node), Ok)
    }

    fn last_child<'n>(&self, node: &'n Node) -> Result<&'n Node> {
        node.children.last().map_or_else(|| self.misplaced(node), Ok)
    }

    fn word(&self, token: usize) -> Ident {
        self.tokens[token].ident()
    }

    /// The pattern that the skeleton spelt as `node`, if it is one.
    fn pattern(&self, node: &Node) -> Option<Pattern> {
        let pattern = self.patterns.starting_at(node.first).filter(|it| it.span == self.span(node))?;
        if matches!(pattern.kind, PatternKind::Record { .. }) {
            self.note_novelty(Release::Java21, "a record pattern", pattern.span);
        }
        if let Some(unnamed) = self.tokens[node.first..=node.last].iter().find(|token| token.text == "_") {
            self.note_novelty(Release::Java25, UNNAMED, unnamed.span);
        }
        Some(pattern.clone())
    }

    fn ident(&self, node: &Node) -> Result<Ident> {
        match self.tokens[node.first] {
            Token { text: "_", .. } => self.error(node, "`_` is a reserved word, so it cannot be a name"),
            token if token.is_name() => Ok(self.word(node.first)),
            _ => self.misplaced(node),
        }
    }

    /// The name of a local variable, or of a parameter of a lambda or a `catch`.
    fn local_name(&self, node: &Node) -> Result<Ident> {
        if self.text(node.first) != "_" {
            return self.ident(node);
        }
        self.note_novelty(Release::Java25, UNNAMED, self.span(node));
        Ok(self.word(node.first))
    }

    fn path(&self, node: &Node) -> Vec<Ident> {
        (node.first..=node.last).step_by(2).map(|token| self.word(token)).collect()
    }

    fn modifiers(&self, declaration: &Node) -> Result<Modifiers> {
        let mut modifiers = Modifiers::default();
        let Some(node) = declaration.child("modifiers") else { return Ok(modifiers) };
        let (mut token, mut annotations) = (node.first, node.children.iter().peekable());
        while token <= node.last {
            if let Some(annotation) = annotations.next_if(|annotation| annotation.first == token) {
                modifiers.annotations.push(self.annotation(annotation)?);
                token = annotation.last;
            } else if let Some((flag, word)) = Flags::KEYWORDS.into_iter().find(|(_, word)| *word == self.text(token)) {
                if modifiers.flags.has(flag) {
                    return Err(Rejection::error(self.tokens[token].span, format!("`{word}` is written twice")));
                }
                modifiers.flags = modifiers.flags | flag;
            }
            token += 1;
        }
        Ok(modifiers)
    }

    /// The modifiers of a local variable or a parameter.
    fn local_modifiers(&self, declaration: &Node) -> Result<Modifiers> {
        let modifiers = self.modifiers(declaration)?;
        let Some(word) = modifiers.flags.without(Flags::FINAL).keywords().next() else { return Ok(modifiers) };
        let message = format!("a local variable or a parameter cannot be `{word}`");
        self.error(declaration.child("modifiers").unwrap_or(declaration), message)
    }

    fn annotation(&self, node: &Node) -> Result<Annotation> {
        let element = |element: &Node| match element.field("key") {
            Some(key) => Ok((self.ident(key)?, self.element_value(self.part(element, "value")?)?)),
            None => Ok((Ident { name: "value".into(), span: self.span(element) }, self.element_value(element)?)),
        };
        let elements = all(node.children_of("annotation_argument_list"), element)?;
        Ok(Annotation { path: self.path(self.part(node, "name")?), elements, span: self.span(node) })
    }

    fn element_value(&self, node: &Node) -> Result<ElementValue> {
        Ok(match node.kind {
            _ if is_annotation(node) => ElementValue::Annotation(self.annotation(node)?),
            "element_value_array_initializer" => {
                ElementValue::Array(all(&node.children, |item| self.element_value(item))?)
            }
            _ => ElementValue::Expr(self.expression(node)?),
        })
    }
}

fn is_annotation(node: &Node) -> bool {
    matches!(node.kind, "annotation" | "marker_annotation")
}

fn all<'n, T>(nodes: impl IntoIterator<Item = &'n Node>, convert: impl FnMut(&'n Node) -> Result<T>) -> Result<Vec<T>> {
    nodes.into_iter().map(convert).collect()
}

fn optional<'n, T>(node: Option<&'n Node>, convert: impl FnOnce(&'n Node) -> Result<T>) -> Result<Option<T>> {
    node.map(convert).transpose()
}
