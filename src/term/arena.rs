//! Where terms are stored, each distinct node once.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::simplify::{Links, Rewriting};
use super::{Interval, Variable, interval};
use crate::ir::{Binary, Sort, Unary, Word};

/// A node of one [`Terms`], or of a clone made since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(u32);

impl Term {
    pub const FALSE: Term = Term(0);
    pub const TRUE: Term = Term(1);

    pub fn bool(value: bool) -> Term {
        Term(value.into())
    }

    /// The inverse of `index`.
    pub fn at(index: u32) -> Term {
        Term(index)
    }

    /// A number below [`Terms::len`], for tables with an entry for each term.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Names the values that [`Terms::table_values`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Const(Word),
    Variable(usize),
    Unary(Unary, Term),
    /// Both operands have one sort, except that a shift's count is an `Int`.
    Binary(Binary, Term, Term),
    Ite(Term, Term, Term),
    /// The value at an `Int` index, or 0 where the index is out of range.
    Table(TableId, Term),
}

impl Node {
    pub fn operands(self) -> impl DoubleEndedIterator<Item = Term> {
        let (operands, count) = match self {
            Node::Const(_) | Node::Variable(_) => ([Term::FALSE; 3], 0),
            Node::Unary(_, a) | Node::Table(_, a) => ([a; 3], 1),
            Node::Binary(_, a, b) => ([a, b, b], 2),
            Node::Ite(c, a, b) => ([c, a, b], 3),
        };
        operands.into_iter().take(count)
    }

    pub fn map(self, mut f: impl FnMut(Term) -> Term) -> Node {
        match self {
            Node::Const(_) | Node::Variable(_) => self,
            Node::Unary(op, a) => Node::Unary(op, f(a)),
            Node::Binary(op, a, b) => Node::Binary(op, f(a), f(b)),
            Node::Ite(c, a, b) => Node::Ite(f(c), f(a), f(b)),
            Node::Table(table, index) => Node::Table(table, f(index)),
        }
    }
}

#[derive(Clone, Debug)]
struct Entry {
    node: Node,
    sort: Sort,
    interval: Interval,
    /// A hash of the structure, which does not depend on the order in which terms were made.
    shape: u64,
    support: u64,
    level: u32,
    links: Links,
}

#[derive(Clone, Debug)]
struct Table {
    values: Arc<[Word]>,
    shape: u64,
}

#[derive(Clone, Debug)]
pub struct Terms {
    variables: Arc<[Variable]>,
    entries: Vec<Entry>,
    by_shape: HashTable<Term>,
    tables: Vec<Table>,
    pub(super) rewriting: Rewriting,
}

impl Terms {
    pub fn new(variables: impl Into<Arc<[Variable]>>) -> Terms {
        let mut terms = Terms {
            variables: variables.into(),
            entries: Vec::with_capacity(64),
            by_shape: HashTable::with_capacity(64),
            tables: Vec::new(),
            rewriting: Rewriting::default(),
        };
        terms.constant(Sort::Bool, 0);
        terms.constant(Sort::Bool, 1);
        terms
    }

    /// An empty arena over the same variables.
    pub fn fresh(&self) -> Terms {
        Terms::new(self.variables.clone())
    }

    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Every term, operands first.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = Term> + use<> {
        (0..self.entries.len() as u32).map(Term)
    }

    pub fn node(&self, term: Term) -> Node {
        self.entries[term.index()].node
    }

    pub fn sort(&self, term: Term) -> Sort {
        self.entries[term.index()].sort
    }

    /// Bounds on the term's word under every assignment. For a floating sort they say nothing.
    pub fn interval(&self, term: Term) -> Interval {
        self.entries[term.index()].interval
    }

    /// A hash of the term's structure, equal for equal terms of different arenas.
    pub fn shape(&self, term: Term) -> u64 {
        self.entries[term.index()].shape
    }

    /// One more than the index of the last variable that the term depends on, or 0 for a constant.
    pub fn level(&self, term: Term) -> usize {
        self.entries[term.index()].level as usize
    }

    /// The variables that the term depends on: bit `index % 64` for each.
    pub fn support(&self, term: Term) -> u64 {
        self.entries[term.index()].support
    }

    pub(super) fn links(&self, term: Term) -> Links {
        self.entries[term.index()].links
    }

    pub fn as_constant(&self, term: Term) -> Option<Word> {
        if let Node::Const(word) = self.node(term) { Some(word) } else { None }
    }

    pub fn table_values(&self, table: TableId) -> &Arc<[Word]> {
        &self.tables[table.0 as usize].values
    }

    pub fn constant(&mut self, sort: Sort, word: Word) -> Term {
        self.intern(sort, Node::Const(word))
    }

    pub fn int(&mut self, value: i32) -> Term {
        self.constant(Sort::Int, value.into())
    }

    pub fn variable(&mut self, index: usize) -> Term {
        self.make(self.variables[index].sort, Node::Variable(index))
    }

    /// The terms that `roots` depend on, themselves included, operands first. The order depends on structure alone.
    pub fn cone(&self, roots: &[Term]) -> Vec<Term> {
        self.cone_above(roots, |_| false)
    }

    /// The indices of those of the terms that are variables.
    pub fn variables_in(&self, cone: &[Term]) -> impl Iterator<Item = usize> {
        cone.iter().filter_map(|&term| if let Node::Variable(index) = self.node(term) { Some(index) } else { None })
    }

    /// The part of the cone that is reached without passing a term that `is_given`.
    pub fn cone_above(&self, roots: &[Term], is_given: impl Fn(Term) -> bool) -> Vec<Term> {
        let mut order = Vec::new();
        let mut seen = FxHashSet::default();
        let mut stack: Vec<(Term, bool)> = roots.iter().rev().map(|&root| (root, false)).collect();
        while let Some((term, expanded)) = stack.pop() {
            if expanded {
                order.push(term);
            } else if !is_given(term) && seen.insert(term) {
                stack.push((term, true));
                stack.extend(self.node(term).operands().rev().map(|operand| (operand, false)));
            }
        }
        order
    }

    /// The value of `term`, given the values of its operands.
    #[inline]
    pub fn apply(&self, term: Term, assignment: &[Word], value: impl Fn(Term) -> Word) -> Word {
        match self.node(term) {
            Node::Const(word) => word,
            Node::Variable(index) => assignment[index],
            Node::Unary(op, a) => op.apply(self.sort(a), value(a)),
            Node::Binary(op, a, b) => op.apply(self.sort(a), value(a), value(b)),
            Node::Ite(c, a, b) => value(if value(c) != 0 { a } else { b }),
            Node::Table(table, index) => look_up(self.table_values(table), value(index)),
        }
    }

    pub fn evaluate(&self, term: Term, assignment: &[Word]) -> Word {
        let mut values = vec![0; term.index() + 1];
        for part in self.cone(&[term]) {
            values[part.index()] = self.apply(part, assignment, |operand| values[operand.index()]);
        }
        values[term.index()]
    }

    /// The value of every term, by its index.
    pub fn evaluate_all(&self, assignment: &[Word]) -> Vec<Word> {
        let mut values = Vec::with_capacity(self.len());
        for term in self.all() {
            values.push(self.apply(term, assignment, |operand| values[operand.index()]));
        }
        values
    }

    pub(super) fn table_id(&mut self, values: &Arc<[Word]>) -> TableId {
        if let Some(known) = self.tables.iter().rposition(|table| Arc::ptr_eq(&table.values, values)) {
            return TableId(known as u32);
        }
        let shape = FxBuildHasher.hash_one(values);
        let known = self.tables.iter().position(|table| table.shape == shape && table.values == *values);
        TableId(known.unwrap_or_else(|| {
            self.tables.push(Table { values: values.clone(), shape });
            self.tables.len() - 1
        }) as u32)
    }

    /// The term for `node` as it stands, or a constant if its interval leaves only one value.
    pub(super) fn make(&mut self, sort: Sort, node: Node) -> Term {
        let shape = self.shape_of(sort, node);
        self.find(sort, node, shape).unwrap_or_else(|| match interval::of(self, sort, node) {
            (low, high) if low == high => self.constant(sort, low),
            interval => self.push(sort, node, shape, interval),
        })
    }

    /// The term for `node` exactly as it stands.
    pub(super) fn intern(&mut self, sort: Sort, node: Node) -> Term {
        let shape = self.shape_of(sort, node);
        self.find(sort, node, shape).unwrap_or_else(|| self.push(sort, node, shape, interval::of(self, sort, node)))
    }

    fn find(&self, sort: Sort, node: Node, shape: u64) -> Option<Term> {
        self.by_shape.find(shape, |&term| self.node(term) == node && self.sort(term) == sort).copied()
    }

    fn push(&mut self, sort: Sort, node: Node, shape: u64, interval: Interval) -> Term {
        let term = Term(self.entries.len() as u32);
        let (mut support, mut level) = match node {
            Node::Variable(index) => (1 << (index % 64), index as u32 + 1),
            _ => (0, 0),
        };
        for operand in node.operands() {
            support |= self.entries[operand.index()].support;
            level = level.max(self.entries[operand.index()].level);
        }
        let links = Links::of(self, sort, node);
        self.entries.push(Entry { node, sort, interval, shape, support, level, links });
        self.by_shape.insert_unique(shape, term, |other| self.entries[other.index()].shape);
        term
    }

    fn shape_of(&self, sort: Sort, node: Node) -> u64 {
        let own = match node {
            Node::Table(table, _) => FxBuildHasher.hash_one((sort, self.tables[table.0 as usize].shape)),
            _ => FxBuildHasher.hash_one((sort, node.map(|_| Term::FALSE))),
        };
        node.operands().fold(mix(own), |hash, operand| mix(hash.rotate_left(5) ^ self.shape(operand)))
    }
}

/// What a table gives at `index`.
#[inline]
pub fn look_up(values: &[Word], index: Word) -> Word {
    values.get(index as usize).copied().unwrap_or(0)
}

fn mix(hash: u64) -> u64 {
    let hash = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    hash ^ hash >> 29
}
