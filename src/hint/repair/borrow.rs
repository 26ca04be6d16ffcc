//! Edits that borrow from a correct solution, in the student's own names.
//!
//! The two trees are aligned from the top, which gives the differences of a close relative. Then any part of the donor
//! is offered for any part of the attempt that is like it, at a cost that grows with how much it would change.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::MOST_EDITS;
use super::Slip;
use super::candidates::{Candidates, Cost, Snippet};
use super::donor::Names;
use super::patch::Change;
use super::slips::extend_condition;
use super::tree::{Id, Kind, PRIMARY, Role, Tree, are_alike};
use crate::inspect::encloses;
use crate::ir::Span;
use crate::java;
use crate::java::syntax::ast::BinaryOp::{Ge, Gt, Le, Lt};

/// A larger piece is a solution of its own, and says nothing of where the student's went wrong.
const LARGEST_PIECE: usize = 40;
/// How many ways to name a piece's variables are tried beyond the likeliest.
const MOST_RENAMINGS: usize = 10;
/// Bounds the pairs of parts that are compared.
const MOST_PAIRS: usize = 30_000;

pub fn offer(out: &mut Candidates, donor: &Tree, names: &Names) {
    let own = out.tree;
    let mut borrower = Borrower {
        own,
        donor,
        names,
        own_bags: bags(own, |id| own[id].variable.map(|variable| &*own.variables[variable].name)),
        donor_bags: bags(donor, |id| match donor[id].variable {
            Some(variable) => Some(names.variables[variable].map_or("", |it| &own.variables[it].name)),
            None => names.methods.get(&donor[id].label).map(String::as_str),
        }),
        out,
    };
    borrower.aligned();
    borrower.similar_parts();
    borrower.missing_statements();
}

/// For each node its own mark, and the sorted marks of all that is in it. `renamed` overrides a label.
fn bags<'n>(tree: &'n Tree, renamed: impl Fn(Id) -> Option<&'n str>) -> Vec<(u64, Vec<u64>)> {
    let mark = |id: Id| FxBuildHasher.hash_one((tree[id].kind, renamed(id).unwrap_or(&tree[id].label)));
    let marks: Vec<u64> = tree.ids().map(mark).collect();
    // Braces and the fields of a variable add nothing to how much two pieces differ.
    let counts = |id: Id| {
        tree[id].kind != Kind::Block
            && !(tree[id].kind == Kind::Field && tree.is_place(id) && tree[id + 1].variable.is_some())
    };
    let counted: Vec<bool> = tree.ids().map(counts).collect();
    let bag = |id: Id| {
        let mut bag: Vec<u64> = tree.within(id).filter(|&at| counted[at]).map(|at| marks[at]).collect();
        bag.sort_unstable();
        (marks[id], bag)
    };
    tree.ids().map(bag).collect()
}

fn shared(mut one: &[u64], mut other: &[u64]) -> usize {
    let mut count = 0;
    while let (Some(a), Some(b)) = (one.first(), other.first()) {
        count += usize::from(a == b);
        (one, other) = (&one[usize::from(a <= b)..], &other[usize::from(b <= a)..]);
    }
    count
}

/// One way in which the attempt differs from the donor.
struct Difference {
    at: Id,
    change: Change,
    size: Cost,
}

struct Borrower<'b, 'a> {
    out: &'b mut Candidates<'a>,
    own: &'a Tree,
    donor: &'b Tree,
    names: &'b Names,
    own_bags: Vec<(u64, Vec<u64>)>,
    donor_bags: Vec<(u64, Vec<u64>)>,
}

impl Borrower<'_, '_> {
    /// In hundredths.
    fn likeness(&self, own: Id, theirs: Id) -> usize {
        let (a, b) = (&self.own_bags[own].1, &self.donor_bags[theirs].1);
        200 * shared(a, b) / (a.len() + b.len()).max(1)
    }

    /// About how many nodes would change.
    fn distance(&self, own: Id, theirs: Id) -> Cost {
        let (a, b) = (&self.own_bags[own].1, &self.donor_bags[theirs].1);
        (a.len().max(b.len()) - shared(a, b)).max(1) as Cost
    }

    fn is_part_of(&self, own: Id, theirs: Id) -> bool {
        self.donor.within(theirs).skip(1).any(|part| self.is_same(own, part))
    }

    fn is_same(&self, own: Id, theirs: Id) -> bool {
        let marks = self.own.within(own).map(|id| self.own_bags[id].0);
        marks.eq(self.donor.within(theirs).map(|id| self.donor_bags[id].0))
    }

    fn aligned(&mut self) {
        let (own, donor) = (self.own, self.donor);
        let (mut differences, mut kept, mut all) = (Vec::new(), 0, 0);
        for member in own.ids().filter(|&id| own.parent(id).kind == Kind::Class && own[id].kind != Kind::Class) {
            let fits = |&other: &Id| {
                donor.parent(other).kind == Kind::Class && self.donor_bags[other].0 == self.own_bags[member].0
            };
            if let Some(other) = donor.ids().filter(fits).max_by_key(|&other| self.likeness(member, other)) {
                self.compare(member, other, &mut differences);
                (kept, all) = (kept + self.likeness(member, other) * own.size(member), all + own.size(member));
            }
        }
        // The closer the relative, the likelier that a difference from it is a fault.
        let likeness = (kept / all.max(1)) as Cost;
        let (base, rate) =
            if differences.len() <= 2 && likeness >= 70 { (6, 1) } else { (12 + (100 - likeness) / 10, 2) };
        let cost = |difference: &Difference| base + rate * difference.size;
        for difference in &differences {
            self.out.offer_difference(difference.at, cost(difference), [difference.change.clone()]);
        }
        let statement = |difference: &Difference| own.enclosing(difference.at, Kind::is_statement);
        let by_statement: Vec<&[Difference]> = differences.chunk_by(|a, b| statement(a) == statement(b)).collect();
        let sizes = |group: &[Difference]| group.iter().map(|difference| difference.size).sum::<Cost>();
        for group in by_statement.iter().filter(|group| group.len() > 1) {
            self.out.offer_difference(
                group[0].at,
                base + rate * sizes(group),
                group.iter().map(|it| it.change.clone()),
            );
        }
        if (2..=MOST_EDITS).contains(&by_statement.len()) {
            let cost = by_statement.iter().map(|group| base + rate * sizes(group)).sum();
            self.out.keep(cost, by_statement.len(), differences.iter().map(|it| it.change.clone()));
        }
    }

    /// Adds the smallest changes that make a part of the attempt the same as one of the donor.
    fn compare(&self, own: Id, theirs: Id, found: &mut Vec<Difference>) {
        let (a, b) = (&self.own[own], &self.donor[theirs]);
        if self.is_same(own, theirs) && a.kind != Kind::Variable {
            return;
        }
        if a.kind == Kind::Block || b.kind == Kind::Block {
            return self.compare_lists(own, theirs, found);
        }
        let is_operator = |kind| matches!(kind, Kind::Binary(_));
        let roles = |tree: &Tree, id: Id| tree[id].children.iter().map(|&child| tree[child].role).collect::<Vec<_>>();
        let is_parallel = roles(self.own, own) == roles(self.donor, theirs);
        let pairs = || a.children.iter().copied().zip(b.children.iter().copied());
        let has_same_mark = self.own_bags[own].0 == self.donor_bags[theirs].0;
        let is_renamed = a.kind == b.kind && matches!(a.kind, Kind::Call | Kind::Assign | Kind::Field)
            || is_operator(a.kind) && is_operator(b.kind) && a.kind.precedence().abs_diff(b.kind.precedence()) <= 1;
        if is_parallel && (has_same_mark || a.kind == b.kind && matches!(a.kind, Kind::Variable | Kind::ForEach)) {
            let whole = self.replacing(own, theirs).filter(|_| a.kind.is_expression());
            let before = found.len();
            pairs().for_each(|(own, theirs)| self.compare(own, theirs, found));
            // Parts that have only changed places are one difference.
            if let Some(whole) =
                whole.filter(|whole| found[before..].iter().map(|it| it.size).sum::<Cost>() > whole.size + 1)
            {
                found.truncate(before);
                found.push(whole);
            }
        } else if is_parallel && is_renamed && pairs().all(|(own, theirs)| self.is_same(own, theirs)) {
            let label = self.names.methods.get(&b.label).unwrap_or(&b.label);
            found.push(Difference {
                at: own,
                change: self.out.change(slip(self.own, own, self.donor, theirs), a.name, label),
                size: 1,
            });
        } else if a.kind == Kind::If && b.kind == Kind::If {
            pairs().for_each(|(own, theirs)| self.compare(own, theirs, found));
            let change = match (a.children.get(2), b.children.get(2)) {
                (Some(_), _) => Some(self.out.change(
                    Slip::Statement,
                    Span { start: self.own[a.children[1]].span.end, ..a.span },
                    "",
                )),
                (_, Some(&otherwise)) => self.translate(otherwise, a.span, None).map(|text| {
                    self.out.change(Slip::Insertion, a.span, format!("{} else {}", self.own.text(own), text.text))
                }),
                _ => None,
            };
            found.extend(change.map(|change| Difference { at: own, change, size: 4 }));
        } else {
            found.extend(self.replacing(own, theirs));
        }
    }

    fn replacing(&self, own: Id, theirs: Id) -> Option<Difference> {
        let (a, b) = (&self.own[own], &self.donor[theirs]);
        let stands_alone = |tree: &Tree, id: Id| tree[id].role == Role::Header || tree.parent(id).kind == Kind::Effect;
        let is_assigned = a.role == Role::Target && matches!(self.own.parent(own).kind, Kind::Assign | Kind::Step);
        let fits = a.kind.is_expression() == b.kind.is_expression()
            && stands_alone(self.own, own) == stands_alone(self.donor, theirs)
            && (a.role == Role::Header) == (b.role == Role::Header)
            && (!is_assigned || matches!(b.kind, Kind::Name | Kind::Field | Kind::Index));
        let snippet = self.translate(theirs, a.span, None).filter(|_| fits)?;
        let change = self.out.replacement(slip(self.own, own, self.donor, theirs), own, &snippet);
        Some(Difference { at: own, change, size: self.distance(own, theirs) })
    }

    fn compare_lists(&self, own: Id, theirs: Id, found: &mut Vec<Difference>) {
        let list = |tree: &Tree, id: Id| -> Vec<Id> {
            let all = if tree[id].kind == Kind::Block { tree[id].children.clone() } else { vec![id] };
            all.into_iter().filter(|&statement| tree.text(statement) != ";").collect()
        };
        let (ours, others) = (list(self.own, own), list(self.donor, theirs));
        let gain = |a: Id, b: Id| match self.own[a].kind == self.donor[b].kind {
            true => self.likeness(a, b) + 10,
            false => self.likeness(a, b).saturating_sub(40),
        };
        // The best alignment of each pair of tails.
        let mut best = vec![vec![0; others.len() + 1]; ours.len() + 1];
        for (i, j) in (0..ours.len()).rev().flat_map(|i| (0..others.len()).rev().map(move |j| (i, j))) {
            best[i][j] = (best[i + 1][j + 1] + gain(ours[i], others[j])).max(best[i + 1][j]).max(best[i][j + 1]);
        }
        let (mut i, mut j) = (0, 0);
        while i < ours.len() || j < others.len() {
            if i < ours.len() && (j == others.len() || best[i][j] == best[i + 1][j]) {
                let size = 2 + self.own_bags[ours[i]].1.len() as Cost / 3;
                found.push(Difference { at: ours[i], change: self.out.deletion(ours[i]), size });
                i += 1;
            } else if i == ours.len() || best[i][j] == best[i][j + 1] {
                let beside = ours.get(i).map(|&next| (next, false)).or(ours.last().map(|&last| (last, true)));
                found.extend(beside.and_then(|(beside, is_after)| self.inserting(others[j], beside, is_after)));
                j += 1;
            } else {
                self.compare(ours[i], others[j], found);
                (i, j) = (i + 1, j + 1);
            }
        }
    }

    fn inserting(&self, theirs: Id, beside: Id, is_after: bool) -> Option<Difference> {
        let span = self.own[beside].span;
        let text = self.translate(theirs, if is_after { Span { start: span.end, ..span } } else { span }, None)?.text;
        let mut change = self.out.insertion(beside, is_after, &text);
        if self.donor[theirs].kind == Kind::Declaration {
            change.slip = Slip::Declaration;
        }
        Some(Difference { at: beside, change, size: 2 + self.donor_bags[theirs].1.len() as Cost / 2 })
    }

    fn similar_parts(&mut self) {
        let (own, donor) = (self.own, self.donor);
        let is_piece = |tree: &Tree, id: Id| {
            let (node, parent) = (&tree[id], tree.parent(id).kind);
            let is_value = node.kind.is_expression()
                && parent != Kind::Effect
                && (node.role != Role::Target
                    || node.kind == Kind::Name && !matches!(parent, Kind::Field | Kind::Assign | Kind::Step));
            let is_statement = matches!(node.kind, Kind::Effect | Kind::Return | Kind::Throw);
            (is_value || is_statement) && node.role != Role::Header && tree.size(id) <= 2 * LARGEST_PIECE
        };
        let mut pieces: Vec<Id> = donor.ids().filter(|&id| is_piece(donor, id) && !donor.is_place(id)).collect();
        let mut seen = std::collections::BTreeSet::new();
        pieces.retain(|&id| seen.insert(donor.text(id)));
        let sites: Vec<Id> = own.ids().filter(|&id| is_piece(own, id) && self.out.wants(id, 14)).collect();
        for (site, piece) in
            sites.iter().flat_map(|&site| pieces.iter().map(move |&piece| (site, piece))).take(MOST_PAIRS)
        {
            let (a, b) = (&own[site], &donor[piece]);
            if !(if a.kind.is_statement() { a.kind == b.kind } else { are_alike(&a.ty, &b.ty) }) {
                continue;
            }
            let is_constant = |kind| matches!(kind, Kind::Literal | Kind::Text);
            let is_in_like_place = a.role == b.role && own.parent(site).kind == donor.parent(piece).kind;
            let cost = match is_constant(a.kind) && is_constant(b.kind) {
                true if a.kind == Kind::Text => {
                    24 - (10.0 * strsim::normalized_levenshtein(&a.label, &b.label)) as Cost
                }
                true => 16,
                // A condition that lacks some of the donor's tests is likelier than a whole missing branch.
                false if b.kind.is_logical() && self.is_part_of(site, piece) => 17 + self.distance(site, piece) / 2,
                false => 16 + 2 * self.distance(site, piece).min(4) + self.distance(site, piece),
            } + if is_in_like_place { 0 } else { 4 };
            if !self.is_same(site, piece) {
                self.with_each_naming(piece, site, cost, |borrower, cost, snippet| {
                    if borrower.keeps_the_work(site, &snippet.text) {
                        let change = borrower.out.replacement(slip(own, site, donor, piece), site, &snippet);
                        borrower.out.offer(site, cost, [change]);
                    }
                });
            }
            if a.ty == "boolean" && !own.parent(site).kind.is_logical() && !is_constant(a.kind) && !is_constant(b.kind)
            {
                let cost = 19 + self.donor_bags[piece].1.len() as Cost;
                self.with_each_naming(piece, site, cost, |borrower, cost, test| {
                    extend_condition(borrower.out, cost, site, &test);
                    extend_condition(
                        borrower.out,
                        cost + 4,
                        site,
                        &Snippet::new(format!("!{}", test.operand(PRIMARY)), PRIMARY),
                    );
                });
            }
        }
    }

    /// To return the donor's answer in the place of the one that was worked out would prove nothing about that line.
    fn keeps_the_work(&self, site: Id, text: &str) -> bool {
        let own = self.own;
        let is_result = own.ancestors(site).take(2).any(|id| own[id].kind == Kind::Return);
        let is_computed = |variable: &usize| own.variables[*variable].parameter.is_none();
        let mut computed = own.variables_in(site).filter(is_computed).map(|it| &own.variables[it].name).peekable();
        !is_result || computed.peek().is_none() || computed.any(|name| crate::inspect::mentions(text, name))
    }

    fn missing_statements(&mut self) {
        let (own, donor) = (self.own, self.donor);
        let is_whole = |tree: &Tree, id: Id| {
            matches!(tree[id].role, Role::Listed | Role::Body) && tree[id].kind != Kind::Block && tree.text(id) != ";"
        };
        let depth = |tree: &Tree, id: Id| tree.ancestors(id).skip(1).filter(|&at| tree[at].kind.is_loop()).count();
        let pieces = donor
            .ids()
            .filter(|&id| is_whole(donor, id) && matches!(donor[id].kind, Kind::Effect | Kind::If | Kind::Return));
        for piece in pieces.filter(|&id| self.donor_bags[id].1.len() <= LARGEST_PIECE).collect::<Vec<_>>() {
            let is_present = own.ids().any(|id| self.is_same(id, piece));
            // Of an `if`, also its first branch alone.
            let head = donor[piece].children.get(1).filter(|_| donor[piece].kind == Kind::If).copied();
            let size = match head {
                Some(then) => self.donor_bags[piece + 1].1.len() + self.donor_bags[then].1.len(),
                None => self.donor_bags[piece].1.len(),
            };
            for site in own.ids().filter(|&id| is_whole(own, id)) {
                let cost = 21
                    + size as Cost / 2
                    + 6 * Cost::from(is_present)
                    + 6 * depth(own, site).abs_diff(depth(donor, piece)) as Cost;
                let is_last = own.nodes.get(own[site].end).is_none_or(|next| next.parent != own[site].parent)
                    || own[site].role == Role::Body;
                let goes_on = !matches!(own[site].kind, Kind::Return | Kind::Jump | Kind::Throw);
                let part =
                    head.map_or(donor[piece].span, |then| Span { end: donor[then].span.end, ..donor[piece].span });
                self.with_each_naming_of((piece, part), site, cost, |borrower, cost, statement| {
                    if donor[piece].kind != Kind::Return {
                        borrower.out.insert(cost, site, false, &statement.text);
                    }
                    if is_last && goes_on {
                        borrower.out.insert(cost, site, true, &statement.text);
                    }
                    if head.is_some() {
                        borrower.missing_branch(site, cost, &statement.text);
                    }
                });
                if head.is_none() && !is_present {
                    self.guarded_in_place_of(piece, site, cost);
                }
                // The `else` that a chain of tests lacks.
                if head.is_none() && own[site].kind == Kind::If && own[site].children.len() == 2 {
                    self.with_each_naming(piece, site, cost, |borrower, cost, statement| {
                        let text = format!("{} else {}", own.text(site), statement.text);
                        borrower.out.rewrite(Slip::Insertion, cost, site, own[site].span, text);
                    });
                }
            }
        }
    }

    /// Does a donor's statement in the place of a like one, in the case in which the donor does it.
    fn guarded_in_place_of(&mut self, piece: Id, site: Id, cost: Cost) {
        let (own, donor) = (self.own, self.donor);
        let arm = donor
            .ancestors(piece)
            .take(2)
            .find(|&at| donor[at].role == Role::Body && donor.parent(at).kind == Kind::If);
        let Some(arm) = arm.filter(|_| own[site].kind == donor[piece].kind && self.likeness(site, piece) >= 50) else {
            return;
        };
        let (place, choice) = (own[site].span, donor[arm].parent);
        let (Some(test), Some(statement)) =
            (self.translate(choice + 1, place, None), self.translate(piece, place, None))
        else {
            return;
        };
        let test = if donor[choice].children[1] == arm { test.text } else { format!("!{}", test.operand(PRIMARY)) };
        let text = format!("{{ if ({test}) {} else {} }}", statement.text, own.text(site));
        let cost = cost + 1 + self.donor_bags[choice + 1].1.len() as Cost / 2;
        self.out.rewrite(Slip::Insertion, cost, site, place, text);
    }

    /// Makes `site` the `else` of one of the donor's branches.
    fn missing_branch(&mut self, site: Id, cost: Cost, branch: &str) {
        let own = self.own;
        let whole = if own.parent(site).kind == Kind::Block && own.parent(site).children.len() == 1 {
            own[site].parent
        } else {
            site
        };
        let is_in_chain = own[whole].role == Role::Body && own.parent(whole).kind == Kind::If;
        if (is_in_chain || own[site].kind == Kind::If) && own.size(site) <= 4 * LARGEST_PIECE {
            self.out.rewrite(
                Slip::Insertion,
                cost + 1,
                site,
                own[site].span,
                format!("{{ {branch} else {} }}", own.text(site)),
            );
        }
    }

    fn with_each_naming(&mut self, piece: Id, site: Id, cost: Cost, offer: impl FnMut(&mut Self, Cost, Snippet)) {
        self.with_each_naming_of((piece, self.donor[piece].span), site, cost, offer);
    }

    /// Offers a piece in the likeliest names, and then with one of its variables named otherwise.
    fn with_each_naming_of(
        &mut self,
        (piece, part): (Id, Span),
        site: Id,
        cost: Cost,
        mut offer: impl FnMut(&mut Self, Cost, Snippet),
    ) {
        const RENAMING: Cost = 5;
        if !self.out.wants(site, cost) {
            return;
        }
        let place = self.own[site].span;
        let mut namings = vec![(cost, None)];
        if self.out.wants(site, cost + RENAMING) {
            let mut variables: Vec<usize> = self.donor.variables_in(piece).collect();
            variables.sort_unstable();
            variables.dedup();
            let mut others = Vec::new();
            for variable in variables {
                let rivals = self.names.rivals[variable].iter().filter(|&&rival| {
                    self.is_visible(rival, place) && Some(rival) != self.counterpart(variable, place)
                });
                others.extend(
                    (0..3).zip(rivals).map(|(rank, &rival)| (cost + RENAMING + 2 * rank, Some((variable, rival)))),
                );
            }
            others.sort_unstable();
            namings.extend(others.into_iter().take(MOST_RENAMINGS));
        }
        for (cost, renaming) in namings {
            if let Some(snippet) =
                self.out.wants(site, cost).then(|| self.translate_part(piece, part, place, renaming, 0)).flatten()
            {
                offer(self, cost, snippet);
            }
        }
    }

    fn is_visible(&self, variable: usize, place: Span) -> bool {
        encloses(self.own.variables[variable].scope, Span { end: place.start, ..place })
    }

    fn counterpart(&self, variable: usize, place: Span) -> Option<usize> {
        let best = self.names.variables[variable]?;
        let namesake =
            || self.own.in_scope(place).find(|&other| self.own.variables[other].name == self.own.variables[best].name);
        let is_spare = |rival: usize| !self.names.variables.contains(&Some(rival));
        let spare = || {
            self.names.rivals[variable].iter().copied().find(|&rival| self.is_visible(rival, place) && is_spare(rival))
        };
        Some(best).filter(|&best| self.is_visible(best, place)).or_else(namesake).or_else(spare)
    }

    fn translate(&self, piece: Id, place: Span, renaming: Option<(usize, usize)>) -> Option<Snippet> {
        (self.donor_bags[piece].1.len() <= LARGEST_PIECE).then_some(())?;
        self.translate_part(piece, self.donor[piece].span, place, renaming, 0)
    }

    /// The text `part` of a donor's piece, in the names that are in scope at `place`. A variable that the student has
    /// nothing for is replaced by its value, if it has only one.
    fn translate_part(
        &self,
        piece: Id,
        part: Span,
        place: Span,
        renaming: Option<(usize, usize)>,
        depth: usize,
    ) -> Option<Snippet> {
        let donor = self.donor;
        let mut named: Vec<Id> = donor.within(piece).filter(|&id| encloses(part, donor[id].name)).collect();
        named.sort_by_key(|&id| donor[id].name.start);
        let (mut text, mut done) = (String::new(), part.start);
        for id in named {
            let node = &donor[id];
            let own_name = |variable: usize| self.own.variables[variable].name.clone();
            let name = match (node.variable, renaming) {
                (Some(variable), Some((from, to))) if variable == from => own_name(to),
                (Some(variable), _) if donor.within(piece).contains(&donor.variables[variable].owner) => {
                    let is_lambda = donor[donor.variables[variable].owner].kind == Kind::Nest;
                    self.names.variables[variable]
                        .filter(|_| !is_lambda)
                        .map_or(donor.variables[variable].name.clone(), own_name)
                }
                (Some(variable), _) => match self.counterpart(variable, place) {
                    Some(counterpart) => own_name(counterpart),
                    None => {
                        let value = self.only_value(variable).filter(|_| depth < 2)?;
                        self.translate_part(value, donor[value].span, place, renaming, depth + 1)?
                            .operand(donor.precedence_needed(id))
                    }
                },
                (None, _) if node.kind == Kind::Call && donor.children_as(id, Role::Target).next().is_none() => {
                    self.names.methods.get(&node.label)?.clone()
                }
                (None, _) if matches!(node.kind, Kind::Name | Kind::New) && self.lacks_import(&node.label) => {
                    format!("java.util.{}", node.label)
                }
                _ => continue,
            };
            text += donor.source(Span { start: done, end: node.name.start, ..part });
            text += &name;
            done = node.name.end;
        }
        text += donor.source(Span { start: done, ..part });
        Some(Snippet::new(text, donor[piece].kind.precedence()))
    }

    fn only_value(&self, variable: usize) -> Option<Id> {
        let donor = self.donor;
        let is_assigned = |id: Id| {
            donor[id].variable == Some(variable)
                && donor[id].role == Role::Target
                && matches!(donor.parent(id).kind, Kind::Assign | Kind::Step)
        };
        let owner = &donor[donor.variables[variable].owner];
        let value = owner.children.first().filter(|_| owner.kind == Kind::Variable && !donor.ids().any(is_assigned));
        value.copied().filter(|&value| !matches!(donor[value].kind, Kind::New | Kind::NewArray))
    }

    fn lacks_import(&self, class: &str) -> bool {
        let class = class.split('<').next().unwrap_or(class);
        let is_imported = |text: &String| text.contains("java.util.*") || text.contains(&format!("java.util.{class};"));
        class.starts_with(char::is_uppercase)
            && !self.own.texts().iter().any(is_imported)
            && crate::ir::ClassSource::class(java::library(), &format!("java.util.{class}")).is_some()
    }
}

/// The kind of change that it is to put one node in the place of another.
fn slip(own: &Tree, id: Id, donor: &Tree, theirs: Id) -> Slip {
    match (own[id].kind, donor[theirs].kind) {
        (Kind::Binary(Lt), Kind::Binary(Le))
        | (Kind::Binary(Le), Kind::Binary(Lt))
        | (Kind::Binary(Gt), Kind::Binary(Ge))
        | (Kind::Binary(Ge), Kind::Binary(Gt))
            if own.size(id) == donor.size(theirs) =>
        {
            Slip::Boundary
        }
        (Kind::Text, Kind::Text) => Slip::Text,
        (Kind::Literal, Kind::Literal | Kind::Unary) => Slip::Constant,
        _ if own.is_place(id) && donor.is_place(theirs) => Slip::Variable,
        (a, b) if a.is_comparison() && b.is_comparison() => Slip::Comparison,
        (Kind::Call, Kind::Call) => Slip::Call,
        (kind, _) if kind.is_statement() => Slip::Statement,
        _ if own[id].ty == "boolean" => Slip::Condition,
        _ => Slip::Expression,
    }
}
