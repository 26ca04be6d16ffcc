//! What a search finds: where the attempt has to change, in what kind of way, and, for the teacher alone, to what.

use serde::{Deserialize, Serialize};

use super::patch::{Change, Slip, rewritten};
use super::proof::{Extent, Found};
use super::tree::{Id, Kind, Tree};
use crate::inspect::{Code, Place};
use crate::ir::Span;
use crate::words::printable;

pub struct Fix {
    /// In the order of the source. There is at least one.
    pub spots: Vec<Spot>,
    pub extent: Extent,
    /// They may hold a donor's code, so no student may see them.
    pub rewrites: Vec<Rewrite>,
}

/// One place that a fix changes.
pub struct Spot {
    /// Just the text that changes. It is empty where something is only added.
    pub span: Span,
    /// The expression or statement round it.
    pub within: Span,
    pub slip: Slip,
}

/// Whole lines, before and after.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rewrite {
    #[serde(flatten)]
    pub place: Place,
    pub before: String,
    pub after: String,
}

impl Fix {
    pub(super) fn new(code: &Code, tree: &Tree, Found { patch, extent }: Found) -> Fix {
        // Of a statement that moves, it is where it stands now that is wrong.
        let is_arrival = |change: &&Change| change.slip == Slip::Order && change.span.start == change.span.end;
        let mut shown: Vec<&Change> = patch.0.iter().filter(|change| !is_arrival(change)).collect();
        shown.extend(patch.0.first().filter(|_| shown.is_empty()));
        Fix {
            spots: shown.into_iter().map(|change| spot(tree, change)).collect(),
            extent,
            rewrites: rewrites(code, tree, &patch.0),
        }
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.extent, Extent::All | Extent::Tried)
    }
}

fn with_line(tree: &Tree, span: Span) -> Span {
    let before = tree.source(Span { start: 0, end: span.start, ..span });
    let line_ends = before.matches('\n').count() + before.matches('\r').count() - before.matches("\r\n").count();
    Span { line: line_ends as u32 + 1, ..span }
}

fn spot(tree: &Tree, change: &Change) -> Spot {
    let span = narrowed(tree, change);
    let is_added = span.start == span.end;
    let is_statement =
        |&id: &Id| tree[id].kind.is_statement() && tree[id].kind != Kind::Block && tree[id].span.file == span.file;
    let neighbour = || {
        let next = tree.ids().filter(is_statement).find(|&id| tree[id].span.start == span.start);
        let ending = || tree.ids().filter(is_statement).filter(|&id| tree[id].span.end == span.start);
        next.or_else(|| ending().next_back())
    };
    let adds_a_statement =
        is_added && matches!(change.slip, Slip::Insertion | Slip::Declaration | Slip::Statement | Slip::Order);
    let Some(mut id) =
        adds_a_statement.then(neighbour).flatten().or_else(|| tree.around(if is_added { change.span } else { span }))
    else {
        return Spot { span: with_line(tree, span), within: span, slip: change.slip };
    };
    // A name or a constant says little alone.
    while (tree[id].children.is_empty() || tree.is_place(id))
        && tree[id].kind.is_expression()
        && tree.parent(id).kind != Kind::Class
    {
        id = tree[id].parent;
    }
    let span =
        with_line(tree, if adds_a_statement { Span { end: tree[id].span.start, ..tree[id].span } } else { span });
    // Of what holds statements, or runs over several lines, the one line is enough.
    let is_long = tree.text(id).contains('\n') && (!tree[id].kind.is_expression() || tree[id].span.line != span.line);
    Spot {
        span,
        within: if is_long { whole_lines(tree, Span { end: span.start, ..span }) } else { tree[id].span },
        slip: change.slip,
    }
}

/// Without the words and signs at either end that stay as they are.
fn narrowed(tree: &Tree, change: &Change) -> Span {
    let (from, to) = (tree.source(change.span), change.to.trim_start_matches(' '));
    let to = if to.starts_with('{') && !from.starts_with('{') {
        to[1..].trim_start().trim_end_matches('}').trim_end()
    } else {
        to
    };
    let same = |pairs: &mut dyn Iterator<Item = (char, char)>| {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum::<usize>()
    };
    let start = same(&mut from.chars().zip(to.chars()));
    let end = from.len() - same(&mut from[start..].chars().rev().zip(to[start..].chars().rev()));
    let start = end - from[start..end].trim_start().len();
    Span { start: change.span.start + start as u32, end: change.span.start + end as u32, ..change.span }
}

fn whole_lines(tree: &Tree, span: Span) -> Span {
    let text = &tree.texts()[span.file as usize];
    let start = text[..span.start as usize].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let end = text[span.end as usize..].find(['\n', '\r']).map_or(text.len(), |end| span.end as usize + end);
    with_line(tree, Span { start: start as u32, end: end as u32, ..span })
}

fn rewrites(code: &Code, tree: &Tree, changes: &[Change]) -> Vec<Rewrite> {
    let share_a_line =
        |a: &Change, b: &Change| a.span.file == b.span.file && whole_lines(tree, a.span).end >= b.span.start;
    let rewrite = |group: &[Change]| {
        let lines = whole_lines(tree, Span { end: group[group.len() - 1].span.end, ..group[0].span });
        let after = rewritten(&tree.texts()[lines.file as usize], lines, group);
        let tidy = |text: &str| {
            printable(&text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"))
        };
        Rewrite { place: code.place(lines), before: tidy(tree.source(lines)), after: tidy(&after) }
    };
    changes.chunk_by(share_a_line).map(rewrite).collect()
}
