//! Edits that mend the usual slips in using the JDK: the wrong method, class or format, or a step that is left out.

use super::Slip;
use super::candidates::{Candidates, Reach};
use super::tree::{Id, Kind, PRIMARY, Role};
use crate::ir::Span;
use crate::mutate::RELATED_METHODS;

const READERS: [&str; 4] = ["next", "nextLine", "nextInt", "nextDouble"];
const MORE_RELATED_METHODS: [&[&str]; 8] = [
    &READERS,
    &["hasNext", "hasNextLine", "hasNextInt"],
    &["peek", "pop", "poll"],
    &["push", "add", "addFirst", "addLast"],
    &["pollFirst", "pollLast", "removeFirst", "removeLast"],
    &["getKey", "getValue"],
    &["isLetter", "isDigit", "isLetterOrDigit"],
    &["anyMatch", "allMatch", "noneMatch"],
];

/// Each keeps its items in another order.
const RELATED_CLASSES: [[&str; 3]; 2] =
    [["HashSet", "TreeSet", "LinkedHashSet"], ["HashMap", "TreeMap", "LinkedHashMap"]];
const DECIMAL_FORMATS: [&str; 4] = ["%s", "%.1f", "%.2f", "%.3f"];

pub fn offer(out: &mut Candidates, id: Id) {
    let (tree, node) = (out.tree, &out.tree[id]);
    match node.kind {
        Kind::Call => other_calls(out, id),
        Kind::New => other_classes(out, id),
        Kind::Text if ["printf", "format", "formatted"].contains(&&*tree.parent(id).label) => other_formats(out, id),
        _ => {}
    }
    if node.role != Role::Header && tree.parent(id).kind != Kind::Effect {
        missing_steps(out, id);
    }
}

fn other_calls(out: &mut Candidates, id: Id) {
    let (tree, node, text) = (out.tree, &out.tree[id], out.tree.text(id));
    let name = &*node.label;
    let families = RELATED_METHODS.iter().chain(&MORE_RELATED_METHODS).filter(|names| names.contains(&name));
    for other in families.copied().flatten().filter(|&&other| other != name) {
        out.offer_habit(id, 14, out.change(Slip::Call, node.name, *other), Reach::Program, format!("{name} {other}"));
    }
    // Reads the line twice, and keeps the second.
    let twice = |read: &str| format!("{read}.substring(0, 0).concat({read})");
    match (name, &tree.arguments(id)[..]) {
        ("min" | "max", _) => {
            let change = out.change(Slip::Call, node.name, if name == "min" { "max" } else { "min" });
            out.offer_habit(id, 14, change, Reach::Statement, "extremes".into());
        }
        ("nextLine", []) => out.replace(Slip::LineEnd, 5, id, twice(text), PRIMARY),
        ("next", []) => out.replace(
            Slip::Call,
            18,
            id,
            twice(&format!("{}nextLine()", tree.source(Span { end: node.name.start, ..node.span }))),
            PRIMARY,
        ),
        ("split", [pattern]) => {
            out.rewrite(Slip::Call, 19, id, tree[*pattern].span, format!("{}, -1", tree.text(*pattern)));
        }
        ("remove", [item]) => {
            out.replace(Slip::Conversion, 17, *item, format!("Integer.valueOf({})", tree.text(*item)), PRIMARY);
        }
        _ => {}
    }
}

fn other_classes(out: &mut Candidates, id: Id) {
    let (span, written) = (out.tree[id].name, out.tree.source(out.tree[id].name));
    let (name, arguments) = written.split_at(written.find('<').unwrap_or(written.len()));
    for other in RELATED_CLASSES.iter().filter(|names| names.contains(&name)).flatten().filter(|&&other| other != name)
    {
        let class = format!("new java.util.{other}{arguments}");
        let rest = out.tree.source(Span { start: span.end, ..out.tree[id].span });
        out.replace(Slip::Call, 15, id, class + rest, PRIMARY);
    }
}

fn other_formats(out: &mut Candidates, id: Id) {
    let text = out.tree.text(id);
    for own in DECIMAL_FORMATS[1..].iter().chain(&["%f"]).filter(|own| text.contains(**own)) {
        for other in DECIMAL_FORMATS.iter().filter(|other| *other != own) {
            out.replace(Slip::Constant, 15, id, text.replace(own, other), PRIMARY);
        }
    }
}

/// A value that should have been copied, tidied or put in order first.
fn missing_steps(out: &mut Candidates, id: Id) {
    let (tree, node) = (out.tree, &out.tree[id]);
    let (cost, steps): (_, &[&str]) = match &*node.ty {
        ty if ty.starts_with("Stream<") || ty == "IntStream" => (21, &["distinct", "sorted"]),
        _ if node.role == Role::Target => return,
        "String" if !matches!(node.kind, Kind::Text | Kind::Binary(_)) => (26, &["trim", "toLowerCase", "toUpperCase"]),
        _ if tree.parent(id).kind == Kind::ForEach => return,
        ty if ty.ends_with(']') => (21, &["clone"]),
        ty if ty.starts_with("List<") => {
            return out.replace(Slip::Call, 21, id, format!("new java.util.ArrayList<>({})", tree.text(id)), PRIMARY);
        }
        _ => return,
    };
    for step in steps {
        out.replace(Slip::Call, cost, id, format!("{}.{step}()", tree.operand(id, PRIMARY)), PRIMARY);
    }
}
