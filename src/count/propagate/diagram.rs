//! The states of every node at once: a decision diagram with a level for each input, a branch for each class, and
//! values at the leaves.
//!
//! It is built from the operands up, and equal functions share a vertex. So it stays small where two programs read a
//! string in opposite directions, or where what an index means shows only at the end.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rug::Integer;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::start::{self, Start};
use super::{MAX_BYTES, NEARLY_DONE};
use crate::budget::{Budget, Exhausted, Work};
use crate::count::models::Models;
use crate::ir::{Binary, Sort, Word};
use crate::term::{Formula, Node, Term};

const MOST_CLASSES: usize = 32;
const FEW_CLASSES: usize = 6;
/// Bounds the recursion.
const MOST_LEVELS: usize = 200;
const WORK_OF_A_VERTEX: Work = 50;
const WORK_OF_A_BRANCH: Work = 10;

type Vertex = u32;
/// The leaves for 0 and 1.
const FALSE: Vertex = 0;
const TRUE: Vertex = 1;
const LEAF: u32 = u32::MAX;

pub struct Diagram {
    start: Start,
    /// For each vertex, its level, and where its branches start, or its value if it is a leaf.
    vertices: Vec<(u32, u32)>,
    branches: Vec<Vertex>,
    values: Vec<Word>,
    /// Each vertex is beside its digest, so that the table can grow without a look at any branches.
    by_branches: HashTable<(u32, Vertex)>,
    by_value: FxHashMap<Word, Vertex>,
    /// The vertex of each term so far.
    built: Vec<Vertex>,
    /// Results for the term in hand, by its operands.
    known: FxHashMap<(Vertex, Vertex, Vertex), Vertex>,
    /// The branches of the vertices that are being made.
    pending: Vec<Vertex>,
}

impl Diagram {
    pub fn new(start: Start) -> Option<Diagram> {
        if start.classes.len() > MOST_LEVELS || start.classes.iter().any(|classes| classes.len() > MOST_CLASSES) {
            return None;
        }
        let (vertices, branches, values, by_branches, by_value, built, known, pending) = Default::default();
        let mut diagram = Diagram { start, vertices, branches, values, by_branches, by_value, built, known, pending };
        diagram.leaf(0);
        diagram.leaf(1);
        Some(diagram)
    }

    /// What the diagram deserves once the runs have had `due`. With few classes, runs that cost much seldom win.
    pub fn share(&self, due: Work) -> Work {
        let is_narrow = self.start.classes.iter().all(|classes| classes.len() <= FEW_CLASSES);
        if is_narrow { due.max(due.saturating_sub(NEARLY_DONE).saturating_mul(3)) } else { due / 2 }
    }

    /// Goes on for `turn` more work, and gives the models of the original formula if that is enough.
    pub fn resume(&mut self, original: &Formula, turn: Work, budget: &mut Budget) -> Result<Option<Models>, Exhausted> {
        let (formula, end) = (self.start.formula.clone(), budget.spent().saturating_add(turn));
        for term in formula.terms().all().skip(self.built.len()) {
            let Some(vertex) = self.build(term, end, budget)? else { return Ok(None) };
            self.built.push(vertex);
            self.known.clear();
            self.known.shrink_to(1 << 10);
        }
        self.models(original, self.built[formula.root().index()], budget).map(Some)
    }

    /// `None` if the budget's spending reaches `end` first. What was found by then is kept.
    fn build(&mut self, term: Term, end: Work, budget: &mut Budget) -> Result<Option<Vertex>, Exhausted> {
        budget.spend(WORK_OF_A_VERTEX)?;
        self.pending.clear();
        match self.start.formula.terms().node(term) {
            Node::Const(word) => Ok(Some(self.leaf(word))),
            Node::Variable(level) => {
                for class in 0..self.start.classes[level].len() {
                    let leaf = self.leaf(self.start.classes[level][class].value);
                    self.pending.push(leaf);
                }
                Ok(Some(self.close(level as u32, 0)))
            }
            node => {
                let mut operands = [FALSE; 3];
                operands.iter_mut().zip(node.operands()).for_each(|(to, operand)| *to = self.built[operand.index()]);
                let is_and = matches!(node, Node::Binary(Binary::And, ..));
                let mut task =
                    Task { term, node, is_logical_and: is_and && self.sort(term) == Sort::Bool, end, budget };
                let vertex = self.apply(&mut task, operands);
                if vertex.is_none() && (budget.left() == 0 || self.bytes() > MAX_BYTES) {
                    Err(Exhausted)
                } else {
                    Ok(vertex)
                }
            }
        }
    }

    fn sort(&self, term: Term) -> Sort {
        self.start.formula.terms().sort(term)
    }

    fn bytes(&self) -> usize {
        4 * self.branches.len() + 24 * self.vertices.len() + 32 * self.known.len() + 64 * self.values.len()
    }

    /// The result, if it needs no look at any input.
    #[inline(always)]
    fn at_once(&mut self, task: &Task, operands: [Vertex; 3]) -> Option<Vertex> {
        let value = |at: usize| self.values[self.vertices[operands[at] as usize].1 as usize];
        let is_leaf = |vertex: Vertex| self.vertices[vertex as usize].0 == LEAF;
        let terms = self.start.formula.terms();
        let word = match (task.node, operands) {
            (Node::Ite(..), [TRUE, taken, _] | [FALSE, _, taken]) => return Some(taken),
            (Node::Ite(..), [_, a, b]) => return (a == b).then_some(a),
            (_, [FALSE, _, _] | [_, FALSE, _]) if task.is_logical_and => return Some(FALSE),
            (_, [TRUE, other, _] | [other, TRUE, _]) if task.is_logical_and => return Some(other),
            (_, [a, b, _]) if !is_leaf(a) || !is_leaf(b) => return None,
            (Node::Binary(op, a, _), _) => op.apply(terms.sort(a), value(0), value(1)),
            _ => terms.apply(task.term, &[], |_| value(0)),
        };
        Some(self.leaf(word))
    }

    #[inline(always)]
    fn apply(&mut self, task: &mut Task, operands: [Vertex; 3]) -> Option<Vertex> {
        let [a, b, c] = operands;
        match self.at_once(task, operands) {
            None => self.known.get(&(a, b, c)).copied().or_else(|| self.expand(task, a, b, c)),
            vertex => vertex,
        }
    }

    // The operands come apart so that they are passed in registers.
    fn expand(&mut self, task: &mut Task, a: Vertex, b: Vertex, c: Vertex) -> Option<Vertex> {
        let operands = [a, b, c];
        let places = operands.map(|operand| self.vertices[operand as usize]);
        let level = places[0].0.min(places[1].0).min(places[2].0);
        let (first, classes) = (self.pending.len(), self.start.classes[level as usize].len());
        let mut last = None;
        for class in 0..classes {
            let follow = |at: usize| {
                if places[at].0 == level { self.branches[places[at].1 as usize + class] } else { operands[at] }
            };
            let below = [follow(0), follow(1), follow(2)];
            let vertex = match last {
                Some((same, vertex)) if same == below => vertex,
                _ => self.apply(task, below)?,
            };
            last = Some((below, vertex));
            self.pending.push(vertex);
        }
        let vertex = self.close(level, first);
        self.known.insert((a, b, c), vertex);
        task.budget.spend(WORK_OF_A_VERTEX + WORK_OF_A_BRANCH * classes as Work).ok()?;
        (task.budget.spent() <= task.end && self.bytes() <= MAX_BYTES).then_some(vertex)
    }

    fn leaf(&mut self, value: Word) -> Vertex {
        if (0..=1).contains(&value) && self.values.len() >= 2 {
            return value as Vertex;
        }
        *self.by_value.entry(value).or_insert_with(|| {
            self.vertices.push((LEAF, self.values.len() as u32));
            self.values.push(value);
            self.vertices.len() as Vertex - 1
        })
    }

    /// The vertex with the pending branches from `first` on, which it takes.
    fn close(&mut self, level: u32, first: usize) -> Vertex {
        let Diagram { start, vertices, branches, by_branches, pending, .. } = self;
        let wanted = (level, &pending[first..]);
        let vertex = if wanted.1.iter().all(|&branch| branch == wanted.1[0]) {
            wanted.1[0]
        } else {
            let key_of = |vertex: Vertex| {
                let (level, at) = vertices[vertex as usize];
                (level, &branches[at as usize..][..start.classes[level as usize].len()])
            };
            let digest = FxBuildHasher.hash_one(wanted) as u32;
            let entry = by_branches.entry(
                FxBuildHasher.hash_one(digest),
                |other| other.0 == digest && key_of(other.1) == wanted,
                |other| FxBuildHasher.hash_one(other.0),
            );
            let vertex = entry.or_insert((digest, vertices.len() as Vertex)).get().1;
            if vertex as usize == vertices.len() {
                vertices.push((level, branches.len() as u32));
                branches.extend_from_slice(wanted.1);
            }
            vertex
        };
        pending.truncate(first);
        vertex
    }

    /// Where a class of the input at `level` leads from a vertex at that level or below.
    fn follow(&self, vertex: Vertex, level: usize, class: usize) -> Vertex {
        let (own, at) = self.vertices[vertex as usize];
        if own as usize == level { self.branches[at as usize + class] } else { vertex }
    }

    fn models(&self, original: &Formula, root: Vertex, budget: &mut Budget) -> Result<Models, Exhausted> {
        if root == FALSE {
            return Ok(Models { count: Integer::new(), witness: None });
        }
        let start = &self.start;
        let mut reached = FxHashMap::from_iter([(root, Integer::from(1))]);
        let (mut way, mut values) = (root, Vec::new());
        for (level, classes) in start.classes.iter().enumerate() {
            budget.spend((reached.len() * classes.len()) as Work * WORK_OF_A_VERTEX)?;
            let lowest = start.formula.variables()[level].bounds().0;
            let mut next: FxHashMap<Vertex, Integer> = FxHashMap::default();
            for (at, class) in classes.iter().enumerate() {
                let is_limit = level < start.first_input();
                let weight =
                    if is_limit { start.weights[(class.value - lowest) as usize].clone() } else { class.size.into() };
                for (&vertex, count) in &reached {
                    *next.entry(self.follow(vertex, level, at)).or_default() += count * &weight;
                }
            }
            next.remove(&FALSE);
            reached = next;
            let class = (0..classes.len()).find(|&class| self.follow(way, level, class) != FALSE).unwrap_or(0);
            way = self.follow(way, level, class);
            values.push(classes[class].value);
        }
        Ok(start::models(
            original,
            &start.order,
            reached.remove(&TRUE).unwrap_or_default(),
            &values[start.first_input()..],
        ))
    }
}

/// The term whose vertex is being worked out.
struct Task<'a> {
    term: Term,
    node: Node,
    is_logical_and: bool,
    /// The spending at which to pause.
    end: Work,
    budget: &'a mut Budget,
}
