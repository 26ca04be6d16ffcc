//! The edits that a search may choose from, each with a cost that says how unlikely it is to be the student's slip.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Slip;
use super::patch::{Change, Patch};
use super::tree::{Id, Kind, Role, Tree, bracketed};
use crate::inspect::{encloses, mentions};
use crate::ir::Span;

/// Ten is the commonest slip there is: `<` for `<=`.
pub type Cost = u32;

/// What it adds to an edit to make the same change once more.
const REPEAT: Cost = 1;
const UNREACHED: Cost = 6;
/// An edit that leaves a variable unread works round the lines that set it, which is where the slip more likely is.
const ORPHANING: Cost = 9;

/// One change, or the same change in several places.
#[derive(Clone, Default)]
pub struct Candidate {
    pub patch: Patch,
    pub cost: Cost,
    /// How many edits it counts as.
    pub edits: usize,
    /// Whether it is one of the differences from a donor that is aligned with the draft.
    pub is_aligned: bool,
}

/// Java that can stand in an expression's place.
#[derive(Clone, PartialEq, Eq)]
pub struct Snippet {
    pub text: String,
    pub precedence: u8,
}

/// A change, with its node and its cost.
type Occurrence = (Id, Change, Cost);

/// Collects the candidates up to some cost.
pub struct Candidates<'a> {
    pub tree: &'a Tree,
    pub ceiling: Cost,
    /// For each node, what an edit there costs extra for running little with failing inputs. `None` where none runs it.
    surcharges: &'a [Option<Cost>],
    found: FxHashMap<Vec<(Span, String)>, Candidate>,
    /// The changes that are the same slip.
    families: BTreeMap<(Reach, String), Vec<Occurrence>>,
}

/// How far apart the places of one repeated slip may be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Statement,
    Program,
}

impl Snippet {
    pub fn new(text: impl Into<String>, precedence: u8) -> Snippet {
        Snippet { text: text.into(), precedence }
    }

    pub fn of(tree: &Tree, id: Id) -> Snippet {
        Snippet::new(tree.text(id), tree[id].kind.precedence())
    }

    pub fn operand(&self, needed: u8) -> String {
        bracketed(&self.text, self.precedence, needed)
    }
}

impl<'a> Candidates<'a> {
    pub fn new(tree: &'a Tree, surcharges: &'a [Option<Cost>], ceiling: Cost) -> Candidates<'a> {
        Candidates { tree, ceiling, surcharges, found: FxHashMap::default(), families: BTreeMap::new() }
    }

    /// Whether an edit of this cost at this node would be kept.
    pub fn wants(&self, id: Id, cost: Cost) -> bool {
        self.surcharges[id].is_some_and(|surcharge| cost + surcharge <= self.ceiling)
    }

    /// A change that keeps `a+-b` from becoming `a--b`, and `return(x)` from becoming `returnx`.
    pub fn change(&self, slip: Slip, span: Span, to: impl Into<String>) -> Change {
        let text = &self.tree.texts()[span.file as usize];
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let would_join = |pair: Option<(char, char)>| {
            pair.is_some_and(|(a, b)| is_word(a) && is_word(b) || "+-*/&|<>=".contains(a) && "+-*/&|<>=".contains(b))
        };
        let mut to = to.into();
        if would_join(text[..span.start as usize].chars().next_back().zip(to.chars().next())) {
            to.insert(0, ' ');
        }
        if would_join(to.chars().next_back().zip(text[span.end as usize..].chars().next())) {
            to.push(' ');
        }
        Change { span: Span { line: 0, ..span }, to, slip }
    }

    pub fn replacement(&self, slip: Slip, id: Id, snippet: &Snippet) -> Change {
        self.change(slip, self.tree[id].span, snippet.operand(self.tree.precedence_needed(id)))
    }

    /// Puts `statement` before or after the statement `id`, in braces with it if it stands alone.
    pub fn insertion(&self, id: Id, is_after: bool, statement: &str) -> Change {
        let (span, text) = (self.tree[id].span, self.tree.text(id));
        let (span, to) = match (self.tree[id].role, is_after) {
            (Role::Listed, false) => (Span { end: span.start, ..span }, format!("{statement} ")),
            (Role::Listed, true) => match self.tree.nodes.get(self.tree[id].end) {
                Some(next)
                    if next.parent == self.tree[id].parent
                        && next.role == Role::Listed
                        && self.tree.parent(id).kind == Kind::Block =>
                {
                    return self.insertion(self.tree[id].end, false, statement);
                }
                _ => (Span { start: span.end, ..span }, format!(" {statement}")),
            },
            (_, false) => (span, format!("{{ {statement} {text} }}")),
            (_, true) => (span, format!("{{ {text} {statement} }}")),
        };
        self.change(Slip::Insertion, span, to)
    }

    pub fn deletion(&self, id: Id) -> Change {
        self.change(Slip::Deletion, self.tree[id].span, if self.tree[id].role == Role::Listed { "" } else { "{}" })
    }

    pub fn replace(&mut self, slip: Slip, cost: Cost, id: Id, text: impl Into<String>, precedence: u8) {
        if self.wants(id, cost) {
            self.offer(id, cost, [self.replacement(slip, id, &Snippet::new(text, precedence))]);
        }
    }

    /// Replaces a stretch of the text of node `id`.
    pub fn rewrite(&mut self, slip: Slip, cost: Cost, id: Id, span: Span, text: impl Into<String>) {
        if self.wants(id, cost) {
            self.offer(id, cost, [self.change(slip, span, text)]);
        }
    }

    pub fn insert(&mut self, cost: Cost, id: Id, is_after: bool, statement: &str) {
        if self.wants(id, cost) {
            self.offer(id, cost, [self.insertion(id, is_after, statement)]);
        }
    }

    /// One edit, at node `id`.
    pub fn offer(&mut self, id: Id, cost: Cost, changes: impl IntoIterator<Item = Change>) {
        if let Some(surcharge) = self.surcharges[id] {
            self.keep(cost + surcharge, 1, changes);
        }
    }

    /// It is kept even where no failing run gets to it, since another difference may open the way.
    pub fn offer_difference(&mut self, id: Id, cost: Cost, changes: impl IntoIterator<Item = Change>) {
        if let Some(candidate) = self.keep(cost + self.surcharges[id].unwrap_or(UNREACHED), 1, changes) {
            candidate.is_aligned = true;
        }
    }

    /// A slip that people make wherever they write the like, so that its `family` is also mended all at once.
    pub fn offer_habit(&mut self, id: Id, cost: Cost, change: Change, reach: Reach, family: String) {
        if cost <= self.ceiling {
            self.offer(id, cost, [change.clone()]);
            self.families.entry((reach, family)).or_default().push((id, change, cost));
        }
    }

    pub fn keep(
        &mut self,
        cost: Cost,
        edits: usize,
        changes: impl IntoIterator<Item = Change>,
    ) -> Option<&mut Candidate> {
        let is_real = |change: &Change| change.to.trim() != self.tree.source(change.span).trim();
        let patch = (cost <= self.ceiling).then(|| Patch::of(changes.into_iter().filter(is_real)));
        let patch = patch.flatten().filter(|patch| !patch.0.is_empty())?;
        let key = patch.0.iter().map(|change| (change.span, change.to.clone())).collect();
        let known = self.found.entry(key).or_insert(Candidate { patch, cost, edits, is_aligned: false });
        known.cost = known.cost.min(cost);
        Some(known)
    }

    /// The cheapest first.
    pub fn into_list(mut self) -> Vec<Candidate> {
        let tree = self.tree;
        for ((reach, _), members) in std::mem::take(&mut self.families) {
            let statement = |id: Id| tree.enclosing(id, Kind::is_statement);
            // Each statement's, those of each kind of statement, and all.
            let mut groups: BTreeMap<(u8, Option<Id>), Vec<&Occurrence>> = BTreeMap::new();
            for member in &members {
                let is_of_an_if = statement(member.0).is_some_and(|at| tree[at].kind == Kind::If);
                let wider = [(1, is_of_an_if.then_some(0)), (2, None)].into_iter().filter(|_| reach == Reach::Program);
                wider.chain([(0, statement(member.0))]).for_each(|key| groups.entry(key).or_default().push(member));
            }
            for group in groups.into_values().filter(|group| group.len() > 1) {
                let Some(surcharge) = group.iter().filter_map(|member| self.surcharges[member.0]).min() else {
                    continue;
                };
                let statements = group.chunk_by(|a, b| statement(a.0) == statement(b.0)).count() as Cost;
                let cost = group[0].2 + surcharge + REPEAT * statements.min(3);
                self.keep(cost, 1, group.into_iter().map(|member| member.1.clone()));
            }
        }
        let mut list: Vec<Candidate> = self.found.into_values().collect();
        let reads = reads_of_locals(tree);
        for candidate in &mut list {
            let is_orphaned = |(name, reads): &(&str, Vec<Span>)| {
                let changes = &candidate.patch.0;
                reads.iter().all(|&read| changes.iter().any(|change| encloses(change.span, read)))
                    && !changes.iter().any(|change| mentions(&change.to, name))
            };
            candidate.cost += if reads.iter().any(is_orphaned) { ORPHANING } else { 0 };
        }
        list.retain(|candidate| candidate.cost <= self.ceiling);
        // A missing statement is best put just before what needs it.
        let lateness = |it: &Candidate| {
            it.patch.0.first().filter(|change| change.slip == Slip::Insertion).map(|change| Reverse(change.span))
        };
        list.sort_by(|a, b| (a.cost, lateness(a), &a.patch).cmp(&(b.cost, lateness(b), &b.patch)));
        list
    }
}

/// Each local variable that is read, by name, with where.
fn reads_of_locals(tree: &Tree) -> Vec<(&str, Vec<Span>)> {
    let mut reads = vec![Vec::new(); tree.variables.len()];
    for id in tree.ids().filter(|&id| tree[id].kind == Kind::Name) {
        let is_assigned = tree[id].role == Role::Target && tree.parent(id).kind == Kind::Assign;
        tree[id].variable.filter(|_| !is_assigned).into_iter().for_each(|variable| reads[variable].push(tree[id].span));
    }
    let locals =
        tree.variables.iter().zip(reads).filter(|(variable, reads)| variable.parameter.is_none() && !reads.is_empty());
    locals.map(|(variable, reads)| (variable.name.as_str(), reads)).collect()
}
