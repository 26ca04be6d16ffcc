//! Edits of whole statements and declarations, made only of what the student has written.

use super::Slip;
use super::candidates::{Candidates, Cost, Reach, Snippet};
use super::slips::{Term, index_and_size, terms_at};
use super::tree::{Id, Kind, PRIMARY, Role, Tree, is_number, is_whole};
use crate::ir::Span;

/// Larger statements are neither moved nor copied.
const LARGEST_MOVED: usize = 120;
const LARGEST_COPIED: usize = 24;

/// `answers` are the right results of the simplest failing inputs, as Java.
pub fn offer(out: &mut Candidates, terms: &[Term], answers: &[String]) {
    let tree = out.tree;
    for id in tree.ids() {
        match tree[id].kind {
            Kind::If => branches(out, id),
            Kind::While | Kind::Do => other_loops(out, id),
            Kind::Method => early_returns(out, terms, answers, id),
            _ => {}
        }
        if matches!(tree[id].role, Role::Listed | Role::Body) && tree[id].kind != Kind::Block {
            remove_or_move(out, id);
            insert_beside(out, terms, id);
            guard(out, id);
        }
    }
    declarations(out);
}

fn bodies(tree: &Tree, id: Id) -> Vec<Id> {
    tree.children_as(id, Role::Body).collect()
}

fn next_in_list(tree: &Tree, id: Id) -> Option<Id> {
    let next = tree[id].end;
    tree.nodes.get(next).filter(|node| node.parent == tree[id].parent && node.role == Role::Listed).map(|_| next)
}

/// In braces, so that no `else` can attach to it.
fn braced(tree: &Tree, id: Id) -> String {
    if tree[id].kind == Kind::Block { tree.text(id).to_owned() } else { format!("{{ {} }}", tree.text(id)) }
}

fn branches(out: &mut Candidates, id: Id) {
    let (tree, span) = (out.tree, out.tree[id].span);
    let (condition, arms) = (tree.text(id + 1), bodies(tree, id));
    let is_small = tree.size(id) <= LARGEST_MOVED;
    // As a condition that always holds it leaves the branch free for other edits.
    let is_last_of_chain = tree[id].role == Role::Body && arms.len() == 1 && tree.parent(id).kind == Kind::If;
    if tree.text(id + 1) != "true" {
        out.replace(Slip::Condition, if is_last_of_chain { 19 } else { 24 }, id + 1, "true", PRIMARY);
    }
    match arms[..] {
        [then] => {
            if is_small {
                out.rewrite(Slip::Statement, 19, id, Span { end: span.start + 2, ..span }, "while");
            }
            if tree.text(then) == ";" {
                out.rewrite(Slip::Deletion, 8, id, Span { start: tree[then].span.start - 1, ..span }, ")");
            }
            // The `else` that went to an inner `if`.
            if let (Kind::If, [inner, otherwise]) = (tree[then].kind, &bodies(tree, then)[..]) {
                let inner = format!("if ({}) {}", tree.text(then + 1), tree.text(*inner));
                out.rewrite(
                    Slip::Grouping,
                    12,
                    id,
                    span,
                    format!("if ({condition}) {{ {inner} }} else {}", tree.text(*otherwise)),
                );
            }
        }
        [then, otherwise] if is_small => {
            let first = format!("if ({condition}) {}", braced(tree, then));
            out.rewrite(Slip::Statement, 21, otherwise, Span { start: tree[then].span.end, ..span }, "");
            out.rewrite(Slip::Statement, 20, otherwise, span, format!("{{ {first} {} }}", tree.text(otherwise)));
            if tree[otherwise].kind == Kind::If {
                reorder_chain(out, id);
            }
        }
        _ => {}
    }
    let last = std::iter::successors(Some(id), |&at| bodies(tree, at).get(1).copied()).last().unwrap_or(id);
    if let Some(next) = next_in_list(tree, id).filter(|_| tree[last].kind == Kind::If && tree[id].role == Role::Listed)
    {
        let gap = Span { start: span.end - 1, end: tree[next].span.start + 1, ..span };
        let [end, start] =
            [Span { end: span.end, ..gap }, Span { start: tree[next].span.start, ..gap }].map(|at| tree.source(at));
        let between = tree.source(Span { start: span.end, end: tree[next].span.start, ..span });
        let is_an_if = tree[next].kind == Kind::If;
        let change = out.change(Slip::Statement, gap, format!("{end}{between}else {start}"));
        if is_an_if {
            out.offer_habit(next, 17, change, Reach::Program, "else".into());
        } else if tree[next].kind != Kind::Declaration && tree.text(next) != ";" {
            out.offer(next, 24, [change]);
        }
    }
}

/// A test that an earlier, wider one keeps from being reached.
fn reorder_chain(out: &mut Candidates, id: Id) {
    let tree = out.tree;
    let links = std::iter::successors(Some(id), |&at| {
        bodies(tree, at).get(1).copied().filter(|&next| tree[next].kind == Kind::If)
    });
    let arm = |link: Id| Span { end: tree[bodies(tree, link)[0]].span.end, ..tree[link].span };
    let text = |link: Id| format!("if ({}) {}", tree.text(link + 1), braced(tree, bodies(tree, link)[0]));
    for later in links.skip(1).take(4) {
        let between = tree.source(Span { start: arm(id).end, end: arm(later).start, ..arm(id) });
        let swapped = format!("{}{between}{}", text(later), text(id));
        out.rewrite(Slip::Order, 17, id, Span { end: arm(later).end, ..arm(id) }, swapped);
    }
}

fn other_loops(out: &mut Candidates, id: Id) {
    let tree = out.tree;
    let (Some(condition), [body]) = (tree.children_as(id, Role::Condition).next(), &bodies(tree, id)[..]) else {
        return;
    };
    let (condition, body) = (tree.text(condition), braced(tree, *body));
    let other = match tree[id].kind {
        Kind::While => format!("do {body} while ({condition});"),
        _ => format!("while ({condition}) {body}"),
    };
    out.rewrite(Slip::Statement, 17, id, tree[id].span, other);
}

fn remove_or_move(out: &mut Candidates, id: Id) {
    let (tree, node, text) = (out.tree, &out.tree[id], out.tree.text(id));
    if text == ";" || tree.size(id) > LARGEST_MOVED {
        return;
    }
    if node.kind != Kind::Declaration {
        let cost = 20 + (tree.size(id) / 12) as Cost + if node.kind.is_loop() { 10 } else { 0 };
        out.offer(id, cost, [out.deletion(id)]);
    }
    match (node.kind, text) {
        (Kind::Jump, "break;") => out.rewrite(Slip::Statement, 17, id, node.span, "continue;"),
        (Kind::Jump, "continue;") | (Kind::Return, "return;") => {
            out.rewrite(Slip::Statement, 17, id, node.span, "break;")
        }
        _ => {}
    }
    if node.role != Role::Listed || !out.wants(id, 22) {
        return;
    }
    let mut places = Vec::new();
    let is_movable = |at: Id| !matches!(tree[at].kind, Kind::Return | Kind::Jump | Kind::Declaration);
    if let Some(next) = next_in_list(tree, id).filter(|&next| is_movable(id) && is_movable(next)) {
        places.push((22, next, true));
        // Into the next statement's block.
        let block = bodies(tree, next).first().map(|&body| &tree[body]).filter(|body| body.kind == Kind::Block);
        places.extend(block.and_then(|block| block.children.first()).map(|&first| (24, first, false)));
    }
    let previous = tree.parent(id).children.iter().copied().take_while(|&at| at < id).last();
    if let Some(&body) =
        previous.map(|previous| bodies(tree, previous)).unwrap_or_default().first().filter(|_| is_movable(id))
    {
        places.push((
            23,
            if tree[body].kind == Kind::Block { tree[body].children.last().copied().unwrap_or(body) } else { body },
            true,
        ));
    }
    // Out of its block.
    let holder = tree.parent(id).parent;
    if tree.parent(id).role == Role::Body && tree[holder].role == Role::Listed {
        places.extend([(23, holder, true)].into_iter().filter(|_| next_in_list(tree, id).is_none()));
        places.extend([(25, holder, false)].into_iter().filter(|_| is_movable(id)));
    }
    for (cost, beside, is_after) in places {
        let mut changes = [out.deletion(id), out.insertion(beside, is_after, text)];
        changes.iter_mut().for_each(|change| change.slip = Slip::Order);
        out.offer(id, cost, changes);
    }
}

/// A missing jump, step or reset, or a copy of one of the student's statements.
fn insert_beside(out: &mut Candidates, terms: &[Term], id: Id) {
    let tree = out.tree;
    if !out.wants(id, 14) || tree.text(id) == ";" {
        return;
    }
    let goes_on = !matches!(tree[id].kind, Kind::Return | Kind::Jump | Kind::Throw);
    let next = next_in_list(tree, id).filter(|_| tree[id].role == Role::Listed);
    let is_last = next.is_none()
        || tree.parent(id).kind == Kind::Switch
            && tree
                .source(Span { start: tree[id].span.end, end: tree[tree[id].end].span.start, ..tree[id].span })
                .contains(':');
    let in_loop = tree.ancestors(id).skip(1).find(|&at| tree[at].kind.is_loop());
    let is_conditional = tree.ancestors(id).skip(1).take(2).any(|at| tree[at].kind == Kind::If);
    if goes_on && is_last {
        if tree.parent(id).kind == Kind::Switch {
            out.offer_habit(id, 14, out.insertion(id, true, "break;"), Reach::Program, "break".into());
        } else if is_conditional {
            let is_void =
                tree.enclosing(id, |kind| kind == Kind::Method).is_some_and(|method| tree[method].ty == "void");
            let jumps = [("break;", in_loop.is_some()), ("continue;", in_loop.is_some()), ("return;", is_void)];
            jumps.into_iter().filter(|jump| jump.1).for_each(|(jump, _)| out.insert(19, id, true, jump));
        }
    }
    if !out.wants(id, 22) {
        return;
    }
    let sides = [false, true].into_iter().filter(|&is_after| !is_after || goes_on && next.is_none());
    let is_first = tree[id].role == Role::Body || tree[id].parent + 1 == id;
    for is_after in sides {
        if in_loop.is_some() && (is_after || is_first) {
            resets(out, id, is_after);
        }
        if is_after && in_loop.is_some() {
            for counter in terms_at(terms, tree, id, |term| term.is_place && is_whole(&term.ty)) {
                ["++", "--"].into_iter().for_each(|step| out.insert(26, id, true, &format!("{}{step};", counter.text)));
            }
        }
        if out.wants(id, 32) {
            copies(out, id, is_after);
        }
        if is_after && out.wants(id, 34) {
            for target in terms_at(terms, tree, id, |term| term.is_place).into_iter().take(6) {
                let values = terms_at(terms, tree, id, |term| term.ty == target.ty && term.text != target.text);
                let flags = ["true", "false"].into_iter().filter(|_| target.ty == "boolean");
                for value in values.into_iter().take(5).map(|value| &*value.text).chain(flags) {
                    out.insert(34, id, true, &format!("{} = {value};", target.text));
                }
            }
        }
    }
}

/// Skips a statement that would look past the end of something.
fn guard(out: &mut Candidates, id: Id) {
    let tree = out.tree;
    if tree[id].kind == Kind::Effect {
        for [index, size] in tree.within(id).take(LARGEST_MOVED).filter_map(|part| index_and_size(tree, part)) {
            out.rewrite(
                Slip::Condition,
                25,
                id,
                tree[id].span,
                format!("{{ if ({index} < {size}) {} }}", tree.text(id)),
            );
        }
    }
}

/// Gives a variable its first value again.
fn resets(out: &mut Candidates, id: Id, is_after: bool) {
    let tree = out.tree;
    for variable in tree.in_scope(tree[id].span).map(|at| &tree.variables[at]) {
        let owner = &tree[variable.owner];
        if let (Kind::Variable, &[value]) = (owner.kind, &owner.children[..])
            && matches!(tree[value].kind, Kind::Literal | Kind::Text)
            && tree.parent(variable.owner).role != Role::Header
        {
            out.insert(22, id, is_after, &format!("{} = {};", variable.name, tree.text(value)));
        }
    }
}

fn copies(out: &mut Candidates, id: Id, is_after: bool) {
    let tree = out.tree;
    let Some(method) = tree.enclosing(id, |kind| kind == Kind::Method) else { return };
    let is_visible = |variable: usize| tree.in_scope(tree[id].span).any(|known| known == variable);
    let is_copyable = |&other: &Id| {
        matches!(tree[other].kind, Kind::Effect | Kind::If)
            && tree[other].role != Role::Header
            && other != id
            && tree.size(other) <= LARGEST_COPIED
            && tree.variables_in(other).all(is_visible)
    };
    // What a loop does for each run of items is often missing once more after it.
    let follows_its_loop = |other: Id| tree.ancestors(other).any(|at| tree[at].kind.is_loop() && tree[at].end == id);
    for other in tree.within(method).filter(is_copyable).take(16) {
        out.insert(if follows_its_loop(other) && !is_after { 32 } else { 38 }, id, is_after, tree.text(other));
    }
}

/// An empty or a smallest input that needs an answer of its own.
fn early_returns(out: &mut Candidates, terms: &[Term], answers: &[String], method: Id) {
    let tree = out.tree;
    let Some(&first) = tree[method].children.first().and_then(|&body| tree[body].children.first()) else { return };
    let is_of_parameter = |term: &Term| {
        let name = term.text.split('.').next().unwrap_or_default();
        tree.variables.iter().any(|variable| variable.owner == method && variable.name == name)
    };
    let sizes = terms_at(terms, tree, first, |term| is_number(&term.ty) && is_of_parameter(term));
    let parameters = terms_at(terms, tree, first, |term| term.ty == tree[method].ty && is_of_parameter(term));
    let results: Vec<&str> = match &*tree[method].ty {
        "void" => vec![""],
        _ => answers.iter().map(String::as_str).chain(parameters.iter().map(|term| &*term.text)).take(4).collect(),
    };
    let are_small =
        sizes.iter().flat_map(|size| ["== 0", "<= 0", "< 0", "<= 1"].map(|test| format!("{} {test}", size.text)));
    let texts = terms_at(terms, tree, first, |term| term.ty == "String" && is_of_parameter(term));
    for test in are_small.chain(texts.iter().map(|text| format!("{}.isBlank()", text.text))) {
        for result in &results {
            for &statement in tree.parent(first).children.iter().take(3) {
                out.insert(30, statement, false, &format!("if ({test}) return {result};"));
            }
        }
    }
}

fn declarations(out: &mut Candidates) {
    let tree = out.tree;
    for variable in &tree.variables {
        let (owner, written) = (variable.owner, variable.written_type);
        let wider: &[&str] = match tree.source(written) {
            "byte" | "short" => &["int"],
            "int" => &["long", "double"],
            "float" | "long" => &["double"],
            _ => &[],
        };
        let is_first = tree[owner].kind != Kind::Variable
            || tree
                .parent(owner)
                .children
                .iter()
                .find(|&&at| tree[at].variable.is_some_and(|it| tree.variables[it].written_type == written))
                == Some(&owner);
        let is_counter = tree.parent(owner).role == Role::Header;
        for ty in wider.iter().filter(|_| is_first && variable.parameter.is_none() && !is_counter) {
            out.offer_habit(
                owner,
                18,
                out.change(Slip::Conversion, written, *ty),
                Reach::Program,
                format!("type {ty}"),
            );
        }
        // A narrow variable that a cast has forced a value into.
        if let (Kind::Variable, &[cast]) = (tree[owner].kind, &tree[owner].children[..])
            && tree[cast].kind == Kind::Cast
            && is_number(&tree[cast + 1].ty)
            && is_first
        {
            let uncast = out.replacement(Slip::Conversion, cast, &Snippet::of(tree, cast + 1));
            out.offer(owner, 14, [out.change(Slip::Conversion, written, &*tree[cast + 1].ty), uncast]);
        }
        if tree.parent(owner).kind == Kind::Class && tree[owner].kind == Kind::Variable && !variable.is_final {
            let before = tree.source(Span { start: 0, end: written.start, ..written }).trim_end();
            if let Some(start) = before.strip_suffix("static").map(|rest| rest.len() as u32) {
                out.rewrite(Slip::Statement, 18, owner, Span { start, end: written.start, ..written }, "");
            }
        }
        // A local variable that hides the field which was meant.
        let hides_a_field = tree.variables.iter().any(|other| {
            other.name == variable.name
                && tree.parent(other.owner).kind == Kind::Class
                && tree[other.owner].kind == Kind::Variable
        });
        if hides_a_field && tree.parent(owner).kind == Kind::Declaration {
            out.rewrite(Slip::Variable, 12, owner, written, "");
        }
    }
}
