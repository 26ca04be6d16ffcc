//! A solution's own source, as marks, hints and mutation look at it.

mod calls;
mod literal;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::calls::Calls;
pub use self::literal::{literal, primitive_literal, zero_literal};
use crate::exercise::Solution;
use crate::ir::{Instr, Span};
use crate::java::SourceFile;
use crate::java::syntax::ast::{self, Expr, MethodDecl, Stmt};
use crate::java::syntax::parse;
use crate::java::syntax::walk::{self, Node};
use crate::words::printable;

/// Longer code is cut where it is quoted.
const LONGEST_QUOTE: usize = 100;

pub struct Code<'a> {
    pub solution: &'a Solution,
    pub calls: Calls<'a>,
    trees: Vec<ast::Unit>,
}

/// A line of a solution.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    /// Only where the solution has several files.
    pub file: Option<String>,
    pub line: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        self.file.iter().try_for_each(|file| write!(f, " of {file}"))
    }
}

pub fn encloses(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}

impl<'a> Code<'a> {
    pub fn of(solution: &'a Solution) -> Code<'a> {
        let files = solution.own.files().iter().zip(0..);
        let trees = files.filter_map(|(file, index)| parse(&file.text, index).ok()).collect();
        Code { solution, calls: Calls::of(solution), trees }
    }

    pub fn files(&self) -> &'a [SourceFile] {
        self.solution.own.files()
    }

    pub fn text(&self, span: Span) -> &'a str {
        let file = self.files().get(span.file as usize);
        file.and_then(|file| file.text.get(span.start as usize..span.end as usize)).unwrap_or_default()
    }

    pub fn mentions(&self, span: Span, name: &str) -> bool {
        mentions(self.text(span), name)
    }

    /// The text on one short line, fit to show.
    pub fn quote(&self, span: Span) -> String {
        quote(self.text(span))
    }

    pub fn quote_line(&self, file: u32, line: u32) -> String {
        let file = self.files().get(file as usize);
        quote(file.and_then(|file| file.text.lines().nth(line.checked_sub(1)? as usize)).unwrap_or_default())
    }

    pub fn place(&self, span: Span) -> Place {
        let file = self.files().get(span.file as usize).filter(|_| self.files().len() > 1);
        Place { file: file.map(|file| printable(&file.name)), line: span.line }
    }

    /// The files, with each span's text replaced. The spans do not overlap, and come in the order of the source.
    pub fn with_replaced(&self, replacements: &[(Span, &str)]) -> Vec<SourceFile> {
        let mut files = self.files().to_vec();
        for (span, text) in replacements.iter().rev() {
            files[span.file as usize].text.replace_range(span.start as usize..span.end as usize, text);
        }
        files
    }

    pub fn trees(&self) -> &[ast::Unit] {
        &self.trees
    }

    /// Every method, in the order of the source, whether or not it can be reached.
    pub fn methods(&self) -> Vec<&MethodDecl> {
        let mut methods = Vec::new();
        for tree in &self.trees {
            walk::unit(tree, &mut |node| {
                methods.extend(if let Node::Method(method) = node { Some(method) } else { None })
            });
        }
        methods
    }

    /// The method under test, or `main`. A harness has its own.
    pub fn entry(&self) -> Option<&MethodDecl> {
        let entry = &self.solution.entry;
        crate::ir::ClassSource::class(&*self.solution.own, &entry.class)?;
        self.methods().into_iter().rfind(|method| *method.name.name == entry.name && encloses(method.span, entry.span))
    }

    /// Everything outside the methods that no run can reach, each node before its parts.
    pub fn nodes(&self) -> Vec<Node<'_>> {
        let mut reached: Vec<(u32, u32)> = self.calls.instructions().map(|(_, at)| (at.file, at.start)).collect();
        reached.sort_unstable();
        let is_reached = |Span { file, start, end, .. }| {
            reached.get(reached.partition_point(|&at| at < (file, start))).is_some_and(|&at| at < (file, end))
        };
        let classes = self.trees.iter().flat_map(|tree| &tree.classes);
        let mut waiting: Vec<Node> = classes.rev().map(|class| Node::Class(class)).collect();
        let mut nodes = Vec::new();
        while let Some(node) = waiting.pop() {
            if !matches!(node, Node::Method(method) if !is_reached(method.span)) {
                nodes.push(node);
                waiting.extend(node.children().into_iter().rev());
            }
        }
        nodes
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.nodes().into_iter().filter_map(|node| if let Node::Expr(expr) = node { Some(expr) } else { None })
    }

    pub fn statements(&self) -> impl Iterator<Item = &Stmt> {
        self.nodes().into_iter().filter_map(|node| if let Node::Stmt(stmt) = node { Some(stmt) } else { None })
    }

    /// The lines on which an expression or a statement starts, by file. A line with only a brace is not among them.
    pub fn lines(&self) -> std::collections::BTreeSet<(u32, u32)> {
        let is_block = |stmt: &&Stmt| matches!(stmt.kind, ast::StmtKind::Block(_));
        let statements = self.statements().filter(|stmt| !is_block(stmt)).map(|stmt| stmt.span);
        statements.chain(self.expressions().map(|expr| expr.span)).map(|span| (span.file, span.line)).collect()
    }

    /// The conditions that paths are made of, in the order of the source.
    pub fn decisions(&self) -> Vec<Span> {
        let is_decision = |instruction: &Instr| matches!(instruction, Instr::Branch { is_decision: true, .. });
        let decisions = self.calls.instructions().filter(|(instruction, _)| is_decision(instruction));
        decisions.map(|(_, span)| span).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }
}

pub fn quote(text: &str) -> String {
    let line = printable(&text.lines().map(str::trim).collect::<Vec<_>>().join(" "));
    match line.char_indices().nth(LONGEST_QUOTE) {
        Some((cut, _)) => format!("{}...", &line[..cut]),
        None => line,
    }
}

pub fn method_name(callee: &crate::ir::Callee) -> &str {
    callee.selector.split('(').next().unwrap_or_default()
}

pub fn mentions(text: &str, name: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
}
