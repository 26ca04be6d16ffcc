//! Parses the patterns of `case` and `instanceof` from the tokens, since tree-sitter's grammar has only some of them.

use std::collections::BTreeMap;

use super::ast::{Pattern, PatternKind, Segment, Type, TypeKind, Variance};
use super::lexer::{Token, at};
use crate::ir::{Primitive, Span};

/// How deeply patterns and their type arguments may nest.
const MAX_NESTING: usize = 100;

/// A file's outermost patterns by their first tokens, each with its last.
#[derive(Default)]
pub struct Patterns(BTreeMap<usize, (usize, Pattern)>);

impl Patterns {
    pub fn find(tokens: &[Token]) -> Patterns {
        let mut found = BTreeMap::new();
        for (index, keyword) in tokens.iter().enumerate().filter(|(_, it)| matches!(it.text, "case" | "instanceof")) {
            let mut first = index + 1;
            loop {
                let mut parser = Parser { tokens, next: first, closed: 0 };
                let Some(pattern) = parser.pattern(0).filter(|it| !matches!(it.kind, PatternKind::Any)) else { break };
                let after = parser.peek().text;
                if keyword.text == "case" && !matches!(after, "->" | ":" | "," | "when") {
                    break;
                }
                found.insert(first, (parser.next - 1, pattern));
                if keyword.text != "case" || after != "," {
                    break;
                }
                first = parser.next + 1;
            }
        }
        Patterns(found)
    }

    pub fn starting_at(&self, token: usize) -> Option<&Pattern> {
        self.0.get(&token).map(|(_, pattern)| pattern)
    }

    /// The first and last tokens of the pattern that `token` is part of.
    pub fn around(&self, token: usize) -> Option<(usize, usize)> {
        let (&first, &(last, _)) = self.0.range(..=token).next_back()?;
        (token <= last).then_some((first, last))
    }
}

struct Parser<'a> {
    tokens: &'a [Token<'a>],
    next: usize,
    /// How many characters of the next token, a `>>` or a `>>>`, have been taken.
    closed: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Token<'a> {
        at(self.tokens, self.next)
    }

    fn take_if(&mut self, test: impl FnOnce(&Token) -> bool) -> Option<Token<'a>> {
        Some(self.peek()).filter(test).inspect(|_| self.next += 1)
    }

    fn take(&mut self, text: &str) -> bool {
        self.take_if(|token| token.text == text).is_some()
    }

    fn span_from(&self, start: Span) -> Span {
        Span { end: at(self.tokens, self.next - 1).span.end, ..start }
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.take(",") {
            items.push(item(self)?);
        }
        Some(items)
    }

    fn pattern(&mut self, depth: usize) -> Option<Pattern> {
        let start = self.peek().span;
        if self.take("_") {
            return Some(Pattern { kind: PatternKind::Any, span: start });
        }
        let (is_final, ty) = (self.take("final"), self.ty(depth)?);
        let kind = if !is_final && self.take("(") {
            let components = if self.peek().text == ")" { Vec::new() } else { self.list(|it| it.pattern(depth + 1))? };
            self.take(")").then_some(PatternKind::Record { ty, components })?
        } else {
            PatternKind::Variable { is_final, ty, name: self.take_if(|it| it.is_name())?.ident() }
        };
        Some(Pattern { kind, span: self.span_from(start) })
    }

    fn ty(&mut self, depth: usize) -> Option<Type> {
        let first = Some(self.peek()).filter(|_| depth < MAX_NESTING)?;
        let kind = match Primitive::ALL.into_iter().find(|primitive| self.take(primitive.keyword())) {
            Some(primitive) => TypeKind::Primitive(primitive),
            None if at(self.tokens, self.next + 1).is_name() && self.take("var") => TypeKind::Var,
            None => TypeKind::Named(self.segments(depth)?),
        };
        let mut ty = Type { kind, span: self.span_from(first.span) };
        for _ in depth..MAX_NESTING {
            if !self.take("[") {
                return Some(ty);
            }
            ty = self.take("]").then(|| Type { span: ty.span, kind: TypeKind::Array(Box::new(ty)) })?;
        }
        None
    }

    fn segments(&mut self, depth: usize) -> Option<Vec<Segment>> {
        let mut segments = Vec::new();
        while segments.is_empty() || self.take(".") {
            let name = self.take_if(|it| it.is_name())?.ident();
            let arguments = if self.take("<") { Some(self.type_arguments(depth + 1)?) } else { None };
            segments.push(Segment { name, arguments });
        }
        Some(segments)
    }

    fn type_arguments(&mut self, depth: usize) -> Option<Vec<Type>> {
        let arguments = self.list(|it| it.type_argument(depth))?;
        let closing = Some(self.peek().text).filter(|text| matches!(*text, ">" | ">>" | ">>>"))?;
        self.closed = (self.closed + 1) % closing.len();
        self.next += usize::from(self.closed == 0);
        Some(arguments)
    }

    fn type_argument(&mut self, depth: usize) -> Option<Type> {
        let Some(wildcard) = self.take_if(|it| it.text == "?") else { return self.ty(depth) };
        let bound = match self.take_if(|it| matches!(it.text, "extends" | "super")) {
            Some(word) if word.text == "super" => Some((Variance::Super, Box::new(self.ty(depth)?))),
            Some(_) => Some((Variance::Extends, Box::new(self.ty(depth)?))),
            None => None,
        };
        Some(Type { kind: TypeKind::Wildcard(bound), span: self.span_from(wildcard.span) })
    }
}
