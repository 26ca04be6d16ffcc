//! A second reader of standard input, which finds nothing, since the first has buffered it all.

use super::{Evidence, Finding, Fix};
use crate::grade::Ending;
use crate::inspect::{Code, encloses};
use crate::ir::Span;
use crate::java::syntax::ast::{ExprKind, StmtKind};

pub fn find(evidence: &Evidence, _: Option<&Fix>) -> Option<Finding> {
    let readers = readers(evidence.code);
    evidence.failing.iter().find_map(|run| {
        let Ending::Threw { class, .. } = &run.trace.outcome.ending else { return None };
        let made: Vec<Span> =
            readers.iter().copied().filter(|at| run.trace.lines.contains(&(at.file, at.line))).collect();
        let another = match made[..] {
            [only] if is_repeated(evidence.code, only) => only,
            [_, second, ..] => second,
            _ => return None,
        };
        (&**class == "NoSuchElementException").then(|| Finding::at(evidence, "two_scanners", another, run))
    })
}

fn readers(code: &Code) -> Vec<Span> {
    let is_reader = |span: Span| {
        code.text(span).contains("System.in")
            && ["Scanner", "BufferedReader"].iter().any(|class| code.mentions(span, class))
    };
    let made = code.expressions().filter(|expr| matches!(expr.kind, ExprKind::New(_))).map(|expr| expr.span);
    let mut readers: Vec<Span> = made.filter(|&span| is_reader(span)).collect();
    readers.dedup_by(|inner, outer| encloses(*outer, *inner));
    readers
}

/// Whether it is in a loop, or in a method that is called in a loop or from several places.
fn is_repeated(code: &Code, reader: Span) -> bool {
    let is_loop = |kind: &StmtKind| {
        matches!(
            kind,
            StmtKind::While { .. } | StmtKind::DoWhile { .. } | StmtKind::For { .. } | StmtKind::ForEach { .. }
        )
    };
    let is_in_loop = |span: Span| code.statements().any(|stmt| is_loop(&stmt.kind) && encloses(stmt.span, span));
    let method = code.methods().into_iter().rfind(|method| encloses(method.span, reader));
    let calls_it = |kind: &ExprKind| matches!((kind, method), (ExprKind::Call(call), Some(method)) if call.name.name == method.name.name);
    let callers: Vec<Span> = code.expressions().filter(|expr| calls_it(&expr.kind)).map(|expr| expr.span).collect();
    is_in_loop(reader) || callers.len() > 1 || callers.into_iter().any(is_in_loop)
}
