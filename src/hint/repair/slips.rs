//! Edits that mend the usual slips within an expression, made only of what the student has written.

use super::candidates::{Candidates, Cost, Reach, Snippet};
use super::tree::{Id, Kind, PREFIX, PRIMARY, Role, Tree, are_alike, is_number, is_whole, unboxed};
use super::{Slip, library};
use crate::inspect::encloses;
use crate::ir::Span;
use crate::java::syntax::ast::BinaryOp::{self, *};

/// How many other values are tried in the place of one.
const MOST_TERMS: usize = 12;
const SUM: u8 = 9;

/// A value that the student has named or used, such as `low`, `p.x` or `a[i]`.
pub struct Term {
    pub text: String,
    pub ty: String,
    /// Whether it is a variable or a field of one.
    pub is_place: bool,
    /// Where all its variables are in scope.
    scope: Span,
    /// Where it is declared or first used.
    start: u32,
}

pub fn terms(tree: &Tree) -> Vec<Term> {
    let variables = tree.variables.iter().map(|variable| Term {
        text: variable.name.clone(),
        ty: variable.ty.clone(),
        is_place: true,
        scope: variable.scope,
        start: tree[variable.owner].span.start,
    });
    let mut terms: Vec<Term> = variables.collect();
    for variable in &tree.variables {
        let Some(size) = size_member(&variable.ty) else { continue };
        let text = format!("{}.{size}", variable.name);
        terms.push(Term {
            text,
            ty: "int".into(),
            is_place: false,
            scope: variable.scope,
            start: variable.scope.start,
        });
    }
    for id in tree.ids() {
        let is_look_up = tree[id].kind == Kind::Call && ["charAt", "get", "peek"].contains(&&*tree[id].label);
        let has_effect = || tree.within(id).any(|at| matches!(tree[at].kind, Kind::Step | Kind::Assign));
        if (is_look_up || matches!(tree[id].kind, Kind::Field | Kind::Index)) && tree.size(id) <= 6 && !has_effect() {
            let scopes = tree.variables_in(id).map(|variable| tree.variables[variable].scope);
            let Some(scope) = scopes.max_by_key(|scope| scope.start) else { continue };
            let (text, ty) = (tree.text(id).to_owned(), tree[id].ty.clone());
            if !terms.iter().any(|known| known.text == text && known.scope == scope) {
                terms.push(Term { text, ty, is_place: tree.is_place(id), scope, start: tree[id].span.start });
            }
        }
    }
    terms
}

/// What gives the number of items in a value of this type.
fn size_member(ty: &str) -> Option<&'static str> {
    match ty {
        "String" | "StringBuilder" | "StringBuffer" => Some("length()"),
        _ if ty.ends_with(']') => Some("length"),
        _ => ty.ends_with('>').then_some("size()"),
    }
}

/// The terms that can be used at a node, variables first and then the nearest.
pub fn terms_at<'t>(terms: &'t [Term], tree: &Tree, id: Id, is_wanted: impl Fn(&Term) -> bool) -> Vec<&'t Term> {
    let here = Span { end: tree[id].span.start, ..tree[id].span };
    let mut usable: Vec<&Term> = terms.iter().filter(|term| encloses(term.scope, here) && is_wanted(term)).collect();
    usable.sort_by_key(|term| (!term.is_place, term.start.abs_diff(here.start)));
    usable.truncate(MOST_TERMS);
    usable
}

/// `constants` are whole numbers that the failing inputs suggest.
pub fn offer(candidates: &mut Candidates, terms: &[Term], constants: &[i64]) {
    let tree = candidates.tree;
    let mut slips = Slips { out: candidates, tree, terms, constants };
    for id in tree.ids().filter(|&id| tree[id].kind.is_expression()) {
        slips.expression(id);
        library::offer(slips.out, id);
    }
}

struct Slips<'s, 'a> {
    out: &'s mut Candidates<'a>,
    tree: &'a Tree,
    terms: &'s [Term],
    constants: &'s [i64],
}

impl Slips<'_, '_> {
    fn expression(&mut self, id: Id) {
        let (tree, node) = (self.tree, &self.tree[id]);
        match node.kind {
            Kind::Literal => self.literal(id),
            Kind::Text => self.text(id),
            Kind::Binary(op) if node.kind.is_comparison() => self.comparison(id, op),
            Kind::Binary(op) => self.binary(id, op),
            Kind::Assign => self.assignment(id),
            Kind::Step => self.step(id),
            Kind::Call | Kind::New => self.call(id),
            Kind::Not | Kind::Unary => self.keep_only(Slip::Negation, 15, id, id + 1),
            Kind::Cast => self.cast(id),
            Kind::Index if tree[id + 1].kind == Kind::Index => {
                self.swap(17, id, tree[id + 1].children[1], node.children[1])
            }
            Kind::Conditional => {
                self.swap(17, id, node.children[1], node.children[2]);
                node.children[1..].iter().for_each(|&arm| self.keep_only(Slip::Expression, 22, id, arm));
            }
            _ => {}
        }
        if tree.is_place(id) || matches!(node.kind, Kind::Field | Kind::Index | Kind::Call) {
            self.other_terms(id);
        }
        let parent = tree.parent(id).kind;
        if node.role != Role::Target && node.role != Role::Header && parent != Kind::Effect {
            match unboxed(&node.ty) {
                "boolean" => self.condition(id),
                ty if node.kind != Kind::Literal && (is_number(ty) || ty == "char") => self.number(id),
                _ => {}
            }
        }
    }

    fn keep_only(&mut self, slip: Slip, cost: Cost, id: Id, part: Id) {
        self.out.replace(slip, cost, id, self.tree.text(part), self.tree[part].kind.precedence());
    }

    fn swap(&mut self, cost: Cost, id: Id, one: Id, other: Id) {
        let moved = |to: Id, from: Id| self.out.replacement(Slip::Order, to, &Snippet::of(self.tree, from));
        if self.out.wants(id, cost) {
            let changes = [moved(one, other), moved(other, one)];
            self.out.offer(id, cost, changes);
        }
    }

    /// Replaces a node's operator or name.
    fn relabel(&mut self, slip: Slip, cost: Cost, id: Id, to: &str, reach: Reach) {
        let node = &self.tree[id];
        let family = match (slip, to) {
            (Slip::Boundary, "<=" | ">=") => "inclusive".to_owned(),
            (Slip::Boundary, _) => "strict".to_owned(),
            _ => format!("{} {to}", node.label),
        };
        self.out.offer_habit(id, cost, self.out.change(slip, node.name, to), reach, family);
    }

    fn habit(&mut self, slip: Slip, cost: Cost, id: Id, snippet: Snippet, family: String) {
        self.out.offer_habit(id, cost, self.out.replacement(slip, id, &snippet), Reach::Program, family);
    }

    fn literal(&mut self, id: Id) {
        let (tree, node) = (self.tree, &self.tree[id]);
        let text = tree.text(id);
        let constant = |slips: &mut Self, cost, to: String| {
            let precedence = if to.starts_with('-') { PREFIX } else { PRIMARY };
            let family = format!("{text} {to}");
            slips.habit(Slip::Constant, cost, id, Snippet::new(to, precedence), family);
        };
        match (&*node.ty, text.trim_end_matches(['l', 'L']).replace('_', "").parse::<i64>()) {
            ("boolean", _) => constant(self, 14, (text != "true").to_string()),
            ("char", _) => {
                let neighbours =
                    text.chars().nth(1).into_iter().flat_map(|c| [c as u32 + 1, (c as u32).saturating_sub(1)]);
                for near in neighbours.filter_map(char::from_u32).filter(char::is_ascii_alphanumeric) {
                    constant(self, 16, format!("'{near}'"));
                }
                if matches!(tree.parent(id).kind, Kind::Binary(Add)) {
                    self.out.replace(Slip::Conversion, 16, id, text.replace('\'', "\""), PRIMARY);
                }
            }
            (ty, Ok(value)) => {
                let suffix = if ty == "long" { "L" } else { "" };
                let near = [(13, value.saturating_add(1)), (13, value.saturating_sub(1)), (17, 0), (19, 1), (19, -1)];
                let suggested = self.constants.iter().map(|&constant| (22, constant));
                for (cost, other) in
                    near.into_iter().chain(suggested).chain([(22, value.saturating_mul(10)), (22, value / 10)])
                {
                    if other != value && (ty == "long" || i32::try_from(other).is_ok()) {
                        constant(self, cost, format!("{other}{suffix}"));
                    }
                }
                if matches!(tree.parent(id).kind, Kind::Variable | Kind::Assign) {
                    for limit in ["Integer.MIN_VALUE", "Integer.MAX_VALUE"] {
                        self.out.replace(Slip::Constant, 16, id, limit, PRIMARY);
                    }
                } else if matches!(tree.parent(id).kind, Kind::Binary(Div) | Kind::Call) {
                    self.out.replace(Slip::Conversion, 14, id, format!("{value}.0"), PRIMARY);
                }
            }
            ("double" | "float", _) => ["0", "1"].into_iter().for_each(|to| constant(self, 19, to.into())),
            _ => {}
        }
        if node.role != Role::CaseLabel && self.out.wants(id, 20) {
            for term in terms_at(self.terms, tree, id, |term| are_alike(&term.ty, &node.ty)) {
                self.out.replace(Slip::Variable, if term.is_place { 20 } else { 23 }, id, &*term.text, PRIMARY);
            }
            for row in terms_at(self.terms, tree, id, |term| term.ty.strip_suffix("[]") == Some(&node.ty)) {
                self.out.replace(Slip::Expression, 20, id, format!("{}[0]", row.text), PRIMARY);
            }
        }
    }

    fn text(&mut self, id: Id) {
        let (tree, node) = (self.tree, &self.tree[id]);
        let inner = tree.text(id).trim_matches('"');
        let mut others = vec![(20, if inner.is_empty() { " ".to_owned() } else { String::new() })];
        if ["split", "replaceAll", "matches"].contains(&&*tree.parent(id).label) {
            let patterns =
                [format!("{inner}+"), inner.replace('*', "*?"), inner.replace('+', "*"), format!("\\\\{inner}")];
            others.extend(patterns.map(|pattern| (18, pattern)));
        }
        for (cost, other) in others.into_iter().filter(|_| node.role != Role::CaseLabel) {
            self.out.replace(Slip::Constant, cost, id, format!("\"{other}\""), PRIMARY);
        }
    }

    fn comparison(&mut self, id: Id, op: BinaryOp) {
        let (tree, [left, right]) = (self.tree, [0, 1].map(|side| self.tree[id].children[side]));
        let is_ordered = is_number(&tree[left].ty) || unboxed(&tree[left].ty) == "char";
        for other in [Lt, Le, Gt, Ge, Eq, Ne].into_iter().filter(|&other| other != op) {
            match (op, other) {
                (Lt, Le) | (Le, Lt) | (Gt, Ge) | (Ge, Gt) => {
                    self.relabel(Slip::Boundary, 10, id, other.symbol(), Reach::Program)
                }
                (Lt, Gt) | (Gt, Lt) | (Le, Ge) | (Ge, Le) => {
                    self.relabel(Slip::Comparison, 13, id, other.symbol(), Reach::Program)
                }
                _ if is_ordered || matches!(other, Eq | Ne) => {
                    self.relabel(Slip::Comparison, 14, id, other.symbol(), Reach::Statement)
                }
                _ => {}
            }
        }
        let is_object = |side: Id| tree[side].ty.starts_with(char::is_uppercase);
        if matches!(op, Eq | Ne) && is_object(left) && is_object(right) {
            let call = format!(
                "{}{}.equals({})",
                if op == Ne { "!" } else { "" },
                tree.operand(left, PRIMARY),
                tree.text(right)
            );
            self.habit(Slip::Call, 9, id, Snippet::new(call, PREFIX), "equals".into());
        }
        // `a == b == c`.
        if tree[left].kind.is_comparison() {
            let (first, middle) = (tree.text(left), tree.text(tree[left].children[1]));
            let chained = format!("{first} && {middle} {} {}", op.symbol(), tree.text(right));
            self.out.replace(Slip::Logical, 12, id, chained, And.precedence());
        }
        // `n % 2 == 1` and `a.compareTo(b) == 1`.
        if matches!(op, Eq | Ne)
            && matches!(tree[left].kind, Kind::Binary(Rem) | Kind::Call)
            && tree.text(right).ends_with('1')
        {
            for other in [Ne, Eq, Gt, Lt] {
                let text = format!("{} {} 0", tree.operand(left, SUM), other.symbol());
                self.out.replace(Slip::Comparison, 15, id, text, other.precedence());
            }
        }
    }

    fn binary(&mut self, id: Id, op: BinaryOp) {
        let (tree, node, [left, right]) = (self.tree, &self.tree[id], [0, 1].map(|side| self.tree[id].children[side]));
        let (slip, others): (_, &[BinaryOp]) = match op {
            _ if node.ty == "String" => (Slip::Arithmetic, &[]),
            And | Or => (Slip::Logical, &[And, Or]),
            BitAnd | BitOr | BitXor => (Slip::Bitwise, &[BitAnd, BitOr, BitXor]),
            Shl | Shr | Ushr => (Slip::Bitwise, &[Shl, Shr, Ushr]),
            _ => (Slip::Arithmetic, &[Add, Sub, Mul, Div, Rem]),
        };
        for other in others.iter().filter(|&&other| other != op) {
            let is_kin = other.precedence() == op.precedence() || node.kind.is_logical();
            self.relabel(slip, if is_kin { 14 } else { 18 }, id, other.symbol(), Reach::Statement);
        }
        for (kept, dropped) in [(left, right), (right, left)] {
            match tree.text(dropped) {
                "1" if matches!(op, Add | Sub) => self.keep_only(Slip::Offset, 12, id, kept),
                _ if node.kind.is_logical() => self.keep_only(Slip::Condition, 17, id, kept),
                _ => self.keep_only(Slip::Expression, 19, id, kept),
            }
        }
        if matches!(op, Sub | Div | Rem | And | Or | Shl | Shr) || node.ty == "String" {
            self.swap(17, id, left, right);
        }
        self.regroup(id, op, left, right);
        let (first, second) = (tree.text(left), tree.text(right));
        let rest = format!("{} {}", op.symbol(), tree.operand(right, op.precedence() + 1));
        let cast = |ty: &str| Snippet::new(format!("({ty}) {} {rest}", tree.operand(left, PREFIX)), op.precedence());
        match op {
            _ if !is_whole(&node.ty) => {}
            Div => {
                self.habit(Slip::Conversion, 14, id, cast("double"), "double".into());
                self.out.replace(Slip::Call, 19, id, format!("Math.floorDiv({first}, {second})"), PRIMARY);
            }
            Rem => self.habit(
                Slip::Call,
                17,
                id,
                Snippet::new(format!("Math.floorMod({first}, {second})"), PRIMARY),
                "floorMod".into(),
            ),
            Add if [left, right].iter().any(|&side| tree[side].ty == "char") => {
                self.out.replace(
                    Slip::Conversion,
                    15,
                    id,
                    format!("\"\" + {} {rest}", tree.operand(left, SUM + 1)),
                    SUM,
                );
            }
            Add | Sub | Mul | Shl if node.ty == "int" => {
                self.out.replace(
                    Slip::Conversion,
                    if op == Mul { 15 } else { 19 },
                    id,
                    cast("long").text,
                    op.precedence(),
                );
            }
            BitXor if second == "2" => {
                let square = format!("{0} * {0}", tree.operand(left, PREFIX));
                self.habit(Slip::Arithmetic, 14, id, Snippet::new(square, Mul.precedence()), "square".into());
            }
            _ => {}
        }
    }

    /// Parentheses that are missing, or in the wrong place.
    fn regroup(&mut self, id: Id, op: BinaryOp, left: Id, right: Id) {
        let (tree, symbol) = (self.tree, op.symbol());
        let parts = |side: Id| match tree[side].kind {
            Kind::Binary(inner)
                if !tree[side].kind.is_comparison() && (tree[side].ty == "boolean") == (tree[id].ty == "boolean") =>
            {
                let is_associative = inner == op && matches!(op, Add | Mul | And | Or) && tree[id].ty != "String";
                (!is_associative).then(|| (inner, [0, 1].map(|at| tree.source(tree[tree[side].children[at]].outer))))
            }
            _ => None,
        };
        if let Some((inner, [a, b])) = parts(left) {
            let text = format!("{a} {} ({b} {symbol} {})", inner.symbol(), tree.source(tree[right].outer));
            self.out.replace(Slip::Grouping, 18, id, text, inner.precedence());
        }
        if let Some((inner, [b, c])) = parts(right) {
            let text = format!("({} {symbol} {b}) {} {c}", tree.source(tree[left].outer), inner.symbol());
            self.out.replace(Slip::Grouping, 18, id, text, inner.precedence());
        }
    }

    fn assignment(&mut self, id: Id) {
        let (tree, node, value) = (self.tree, &self.tree[id], self.tree[id].children[1]);
        let others: &[&str] = match (unboxed(&node.ty), &*node.label) {
            ("boolean", _) if tree.parent(id).kind != Kind::Effect => &["=="],
            ("boolean", _) => &["&=", "|=", "="],
            ("String", _) | (_, "=") => &["+=", "="],
            (_, "^=" | "&=" | "|=") => &["^=", "&=", "|=", "="],
            (_, "<<=" | ">>=" | ">>>=") => &["<<=", ">>=", ">>>="],
            _ => &["+=", "-=", "*=", "/=", "%=", "="],
        };
        for other in others.iter().filter(|&&other| other != node.label) {
            self.relabel(Slip::Arithmetic, if *other == "==" { 10 } else { 16 }, id, other, Reach::Statement);
        }
        let target = tree.text(id + 1);
        if tree[id + 1].kind == Kind::Name && target == tree.text(value) {
            self.habit(Slip::Variable, 9, id + 1, Snippet::new(format!("this.{target}"), PRIMARY), "this".into());
        }
        if node.label == "=" && tree.is_place(value) {
            self.swap(19, id, id + 1, value);
        }
        if node.label == "=" && is_number(&node.ty) {
            for pick in ["max", "min"] {
                self.out.replace(
                    Slip::Call,
                    21,
                    value,
                    format!("Math.{pick}({target}, {})", tree.text(value)),
                    PRIMARY,
                );
            }
        }
    }

    fn step(&mut self, id: Id) {
        let (node, target) = (&self.tree[id], self.tree.text(id + 1));
        let (same, opposite) = (&*node.label, if node.label == "++" { "--" } else { "++" });
        let is_prefix = self.tree.text(id).starts_with(same);
        let written =
            |step: &str, is_prefix| if is_prefix { format!("{step}{target}") } else { format!("{target}{step}") };
        self.out.replace(Slip::Increment, 15, id, written(opposite, is_prefix), PRIMARY);
        if self.tree.parent(id).kind == Kind::Effect || node.role == Role::Header {
            self.out.replace(Slip::Increment, 22, id, format!("{target} {}= 2", &same[..1]), 0);
        } else {
            self.out.replace(Slip::Increment, 13, id, written(same, !is_prefix), PREFIX);
            self.out.replace(Slip::Increment, 15, id, format!("{target} {} 1", &same[..1]), SUM);
        }
    }

    fn call(&mut self, id: Id) {
        let (tree, node, arguments) = (self.tree, &self.tree[id], self.tree.arguments(id));
        for (position, &one) in arguments.iter().enumerate().take(6) {
            for &other in arguments[..position].iter().filter(|&&other| are_alike(&tree[one].ty, &tree[other].ty)) {
                self.swap(15, id, other, one);
            }
        }
        if tree.parent(id).kind == Kind::Effect || node.role == Role::Header {
            // A string's method makes a new string.
            if node.ty == "String"
                && node.children.first().is_some_and(|&first| tree[first].ty == "String" && tree.is_place(first))
            {
                self.out.replace(Slip::Statement, 11, id, format!("{} = {}", tree.text(id + 1), tree.text(id)), 0);
            }
        } else {
            for &part in node.children.iter().filter(|&&part| are_alike(&tree[part].ty, &node.ty)) {
                self.keep_only(Slip::Call, 19, id, part);
            }
        }
    }

    fn cast(&mut self, id: Id) {
        let (tree, operand) = (self.tree, id + 1);
        let cast = tree[id].label.trim();
        self.keep_only(Slip::Conversion, 17, id, operand);
        // `(char) ('0' + n)` spells one digit only.
        if tree[operand].kind == Kind::Binary(Add) && tree[id].ty == "char" {
            tree[operand].children.iter().for_each(|&part| self.keep_only(Slip::Conversion, 19, id, part));
        }
        if is_number(&tree[operand].ty) && !is_whole(&tree[operand].ty) {
            for rounding in ["round", "ceil", "floor"] {
                self.out.replace(
                    Slip::Conversion,
                    17,
                    id,
                    format!("{cast} Math.{rounding}({})", tree.text(operand)),
                    PREFIX,
                );
            }
        }
        if let Kind::Binary(op) = tree[operand].kind {
            self.out.replace(Slip::Conversion, 13, id, format!("{cast} {}", tree.text(operand)), op.precedence());
        }
    }

    fn other_terms(&mut self, id: Id) {
        let (tree, node) = (self.tree, &self.tree[id]);
        // In `p.x` it is the whole that is a value.
        let is_part_of_place = tree.is_place(node.parent) && tree.parent(id).kind == Kind::Field;
        if is_part_of_place || tree.parent(id).kind == Kind::Effect || node.role == Role::Header {
            return;
        }
        let (text, is_place) = (tree.text(id), tree.is_place(id));
        let is_assigned = node.role == Role::Target && matches!(tree.parent(id).kind, Kind::Assign | Kind::Step);
        let fits =
            |term: &Term| are_alike(&term.ty, &node.ty) && (!is_assigned || term.is_place || term.text.ends_with(']'));
        for term in terms_at(self.terms, tree, id, |term| fits(term) && term.text != text) {
            let cost = if is_place && term.is_place { 16 } else { 22 } + Cost::from(term.ty != node.ty);
            if self.out.wants(id, cost) {
                let change = self.out.change(Slip::Variable, node.span, &*term.text);
                self.out.offer_habit(id, cost, change, Reach::Statement, format!("{text} {}", term.text));
            }
        }
        if is_whole(&node.ty) && node.role != Role::Target {
            ["0", "1"].into_iter().for_each(|constant| self.out.replace(Slip::Constant, 25, id, constant, PRIMARY));
        }
    }

    fn number(&mut self, id: Id) {
        let (tree, node, parent) = (self.tree, &self.tree[id], self.tree.parent(id));
        // To add to one side of a sum or a comparison is as good as to add to the other.
        let is_covered = matches!(parent.kind, Kind::Binary(Add | Sub)) && parent.ty != "String"
            || parent.kind.is_comparison() && node.parent + 1 == id && tree[parent.children[1]].kind != Kind::Literal;
        let is_whole_value = !matches!(parent.kind, Kind::Binary(_));
        let (text, addend) = (tree.text(id), tree.operand(id, SUM));
        if !is_covered
            && (is_whole(&node.ty) || node.ty == "char")
            && !(parent.kind.is_comparison() && node.parent + 1 == id)
        {
            for sign in ["+", "-"] {
                let snippet = Snippet::new(format!("{addend} {sign} 1"), SUM);
                let cost = if is_whole_value || parent.kind.is_comparison() { 15 } else { 19 };
                self.habit(Slip::Offset, cost, id, snippet, format!("{text} {sign}"));
            }
        }
        if node.ty == "char" || !self.out.wants(id, 20) {
            return;
        }
        self.habit(
            Slip::Call,
            if is_whole_value { 20 } else { 23 },
            id,
            Snippet::new(format!("Math.abs({text})"), PRIMARY),
            format!("abs {text}"),
        );
        if !is_whole_value && !parent.kind.is_comparison() {
            return;
        }
        self.out.replace(Slip::Negation, 22, id, format!("-{}", tree.operand(id, PRIMARY)), PREFIX);
        self.out.replace(Slip::Call, 25, id, format!("Math.max(0, {text})"), PRIMARY);
        for scale in ["* 2", "/ 2"] {
            self.out.replace(Slip::Expression, 29, id, format!("{} {scale}", tree.operand(id, SUM + 1)), SUM + 1);
        }
        if self.out.wants(id, 31) {
            for term in terms_at(self.terms, tree, id, |term| is_number(&term.ty)) {
                for op in [Add, Sub, Mul, Rem] {
                    let combined = format!("{} {} {}", tree.operand(id, op.precedence()), op.symbol(), term.text);
                    self.out.replace(
                        Slip::Expression,
                        if op.precedence() == SUM { 31 } else { 36 },
                        id,
                        combined,
                        op.precedence(),
                    );
                }
            }
        }
    }

    fn condition(&mut self, id: Id) {
        let (tree, node) = (self.tree, &self.tree[id]);
        if node.kind == Kind::Literal {
            return;
        }
        if node.kind != Kind::Not && !node.kind.is_comparison() {
            self.out.replace(Slip::Negation, 15, id, format!("!{}", tree.operand(id, PRIMARY)), PREFIX);
        }
        if tree.parent(id).kind.is_logical() || tree.parent(id).kind == Kind::Not || !self.out.wants(id, 21) {
            return;
        }
        for (cost, test) in self.further_tests(id) {
            extend_condition(self.out, cost, id, &Snippet::new(test, Eq.precedence()));
        }
    }

    /// What a condition may have left out: a test like one that it has, a bound, or any comparison.
    fn further_tests(&self, id: Id) -> Vec<(Cost, String)> {
        let (tree, mut tests) = (self.tree, Vec::new());
        for part in tree.within(id).take(60) {
            if let Some([index, size]) = index_and_size(tree, part) {
                tests.extend(["<", ">="].map(|op| (21, format!("{index} {op} {size}"))));
                tests.extend(["<", ">="].map(|op| (23, format!("{index} {op} 0"))));
            }
            if tree[part].role == Role::Target && tree.is_place(part) && !tree.is_place(tree[part].parent) {
                let object = tree.text(part);
                tests.extend(["==", "!="].map(|op| (28, format!("{object} {op} null"))));
                tests.extend(["", "!"].map(|not| (24, format!("{not}{object}.isEmpty()"))));
            }
        }
        let is_ordered = |term: &Term| is_number(&term.ty) || term.ty == "char";
        let mut terms = terms_at(self.terms, tree, id, is_ordered);
        let is_used = |term: &Term| tree.within(id).any(|part| tree.text(part) == term.text);
        terms.sort_by_cached_key(|term| !is_used(term));
        terms.truncate(6);
        let has = |op: BinaryOp| tree.within(id).any(|part| tree[part].kind == Kind::Binary(op));
        for (position, term) in terms.iter().enumerate() {
            let others = terms[..position].iter().map(|other| (&*other.text, is_used(other))).chain([("0", true)]);
            for (other, is_other_used) in others {
                let strangeness =
                    5 * (Cost::from(!is_used(term)) + Cost::from(!is_other_used)) + 2 * Cost::from(other == "0");
                let test = |op: BinaryOp| {
                    (if has(op) { 23 } else { 29 } + strangeness, format!("{} {} {other}", term.text, op.symbol()))
                };
                tests.extend([Eq, Ne, Lt, Gt, Le, Ge].map(test));
            }
        }
        for flag in terms_at(self.terms, tree, id, |term| term.ty == "boolean" && !is_used(term)) {
            tests.extend(["", "!"].map(|not| (25, format!("{not}{}", flag.text))));
        }
        tests
    }
}

/// Of a look-up in an array, a string or a list.
pub fn index_and_size(tree: &Tree, id: Id) -> Option<[String; 2]> {
    let is_look_up = tree[id].kind == Kind::Index || ["charAt", "get"].contains(&&*tree[id].label);
    let (true, &[row, index]) = (is_look_up, &tree[id].children[..]) else { return None };
    let size = size_member(&tree[row].ty)?;
    Some([tree.operand(index, SUM).to_string(), format!("{}.{size}", tree.text(row))])
}

/// Joins a test to a condition, in front, where it can guard the rest.
pub fn extend_condition(out: &mut Candidates, cost: Cost, id: Id, test: &Snippet) {
    for op in [And, Or] {
        let cost = cost + 2 * Cost::from(out.tree[id].kind.is_logical() && out.tree[id].kind != Kind::Binary(op));
        if out.wants(id, cost) {
            let text =
                format!("{} {} {}", test.operand(op.precedence()), op.symbol(), out.tree.operand(id, op.precedence()));
            out.replace(Slip::Condition, cost, id, text, op.precedence());
        }
    }
}
