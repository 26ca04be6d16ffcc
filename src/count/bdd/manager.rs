//! Reduced, ordered binary decision diagrams with complement edges.
//!
//! Nodes are never freed: a manager lives for one submission or one count, and stops at a fixed number of nodes.

use std::ops::Not;

use crate::budget::{Budget, Exhausted, Work};
use crate::count::prefetch::prefetch;

const FIRST_BUCKETS: usize = 1 << 10;
/// Tables this small stay in the processor's nearer caches.
const NEAR_SLOTS: usize = 1 << 14;
const MAX_REMEMBERED: usize = 1 << 20;
/// The level of the terminal, below every bit.
pub const BOTTOM: u32 = u32::MAX;

/// A Boolean function: a node's index, then a bit that complements it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Edge(u32);

impl Edge {
    pub const FALSE: Edge = Edge(0);
    pub const TRUE: Edge = Edge(1);

    pub fn constant(value: bool) -> Edge {
        Edge(value.into())
    }

    pub fn is_constant(self) -> bool {
        self.0 < 2
    }

    pub fn is_complemented(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn node(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn flipped_if(self, flip: bool) -> Edge {
        Edge(self.0 ^ u32::from(flip))
    }
}

impl Not for Edge {
    type Output = Edge;

    fn not(self) -> Edge {
        self.flipped_if(true)
    }
}

#[derive(Clone, Copy)]
struct Node {
    level: u32,
    /// Never complemented, which makes each function's diagram unique.
    low: Edge,
    high: Edge,
    /// The next node in the same bucket, or 0.
    next: u32,
}

pub struct Manager {
    nodes: Vec<Node>,
    buckets: Vec<u32>,
    /// Recent results of `ite`: three operands and the answer. A newer entry overwrites an older one.
    remembered: Vec<[Edge; 4]>,
    max_nodes: usize,
    /// What the running task may still spend.
    fuel: Work,
    /// The work of one step, which rises as the tables outgrow the processor's caches.
    step: Work,
}

impl Manager {
    pub fn new(max_nodes: usize) -> Manager {
        let terminal = Node { level: BOTTOM, low: Edge::FALSE, high: Edge::FALSE, next: 0 };
        let mut manager =
            Manager { nodes: vec![terminal], buckets: Vec::new(), remembered: Vec::new(), max_nodes, fuel: 0, step: 0 };
        manager.resize(FIRST_BUCKETS);
        manager
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether more work would be of no use, for want of room.
    pub fn is_full(&self) -> bool {
        self.nodes.len() >= self.max_nodes
    }

    /// Lets `task` work until the budget is spent.
    pub fn run<T>(
        &mut self,
        budget: &mut Budget,
        task: impl FnOnce(&mut Manager) -> Result<T, Exhausted>,
    ) -> Result<T, Exhausted> {
        self.fuel = budget.left();
        let result = task(self);
        budget.spend(budget.left() - self.fuel)?;
        result
    }

    #[inline]
    pub fn spend_steps(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.fuel = self.fuel.checked_sub(self.step * steps as Work).ok_or(Exhausted)?;
        Ok(())
    }

    /// The level of the first bit that `edge` tests.
    #[inline]
    pub fn level(&self, edge: Edge) -> u32 {
        self.nodes[edge.node()].level
    }

    /// The function with the bit at `level` clear, and with it set. `edge` must test no bit above that.
    #[inline]
    pub fn branches(&self, edge: Edge, level: u32) -> (Edge, Edge) {
        let node = &self.nodes[edge.node()];
        let flip = edge.is_complemented();
        if node.level == level { (node.low.flipped_if(flip), node.high.flipped_if(flip)) } else { (edge, edge) }
    }

    /// The function that is `high` where the bit at `level` is set and `low` elsewhere. Both test only lower bits.
    #[inline]
    pub fn decide(&mut self, level: u32, low: Edge, high: Edge) -> Result<Edge, Exhausted> {
        if low == high {
            return Ok(low);
        }
        let flip = low.is_complemented();
        let (low, high) = (low.flipped_if(flip), high.flipped_if(flip));
        let bucket = hash(level, low, high) & (self.buckets.len() - 1);
        let mut at = self.buckets[bucket];
        while at != 0 {
            let node = &self.nodes[at as usize];
            if (node.level, node.low, node.high) == (level, low, high) {
                return Ok(Edge(at << 1).flipped_if(flip));
            }
            at = node.next;
        }
        if self.is_full() {
            return Err(Exhausted);
        }
        let at = self.nodes.len() as u32;
        self.nodes.push(Node { level, low, high, next: self.buckets[bucket] });
        self.buckets[bucket] = at;
        if self.nodes.len() > self.buckets.len() {
            self.resize(self.buckets.len() * 4);
        }
        Ok(Edge(at << 1).flipped_if(flip))
    }

    pub fn and(&mut self, a: Edge, b: Edge) -> Result<Edge, Exhausted> {
        self.ite(a, b, Edge::FALSE)
    }

    pub fn or(&mut self, a: Edge, b: Edge) -> Result<Edge, Exhausted> {
        self.ite(a, Edge::TRUE, b)
    }

    pub fn xor(&mut self, a: Edge, b: Edge) -> Result<Edge, Exhausted> {
        self.ite(a, !b, b)
    }

    /// If `f` then `g` else `h`. It recurses once for each level.
    #[inline(always)]
    pub fn ite(&mut self, f: Edge, g: Edge, h: Edge) -> Result<Edge, Exhausted> {
        if f.is_constant() {
            return Ok(if f == Edge::TRUE { g } else { h });
        }
        let g = if g.node() == f.node() { Edge::constant(g == f) } else { g };
        let h = if h.node() == f.node() { Edge::constant(h != f) } else { h };
        if g == h {
            Ok(g)
        } else if g.is_constant() && h.is_constant() {
            Ok(f.flipped_if(h == Edge::TRUE))
        } else {
            self.expand(f, g, h)
        }
    }

    fn expand(&mut self, f: Edge, g: Edge, h: Edge) -> Result<Edge, Exhausted> {
        let ([f, g, h], flip) = standard_form(f, g, h);
        let key = hash(f.0, g, h);
        let [known_f, known_g, known_h, answer] = self.remembered[key & (self.remembered.len() - 1)];
        if (known_f, known_g, known_h) == (f, g, h) {
            return Ok(answer.flipped_if(flip));
        }
        self.spend_steps(1)?;
        let level = self.level(f).min(self.level(g)).min(self.level(h));
        let ((f0, f1), (g0, g1), (h0, h1)) =
            (self.branches(f, level), self.branches(g, level), self.branches(h, level));
        if self.remembered.len() > NEAR_SLOTS {
            self.expect(f1, g1, h1);
        }
        let (low, high) = (self.ite(f0, g0, h0)?, self.ite(f1, g1, h1)?);
        let answer = self.decide(level, low, high)?;
        let slot = key & (self.remembered.len() - 1);
        self.remembered[slot] = [f, g, h, answer];
        Ok(answer.flipped_if(flip))
    }

    /// Starts fetching what `ite` will read for these operands.
    #[inline(always)]
    fn expect(&self, f: Edge, g: Edge, h: Edge) {
        let ([f, g, h], _) = standard_form(f, g, h);
        prefetch(&self.remembered, hash(f.0, g, h) & (self.remembered.len() - 1));
        [f, g, h].into_iter().for_each(|edge| prefetch(&self.nodes, edge.node()));
    }

    #[cold]
    fn resize(&mut self, buckets: usize) {
        self.buckets = vec![0; buckets];
        for (at, node) in self.nodes.iter_mut().enumerate().skip(1) {
            let bucket = &mut self.buckets[hash(node.level, node.low, node.high) & (buckets - 1)];
            node.next = std::mem::replace(bucket, at as u32);
        }
        let slots = buckets.min(MAX_REMEMBERED);
        if slots > self.remembered.len() {
            for entry in std::mem::replace(&mut self.remembered, vec![[Edge::FALSE; 4]; slots]) {
                self.remembered[hash(entry[0].0, entry[1], entry[2]) & (slots - 1)] = entry;
            }
        }
        self.step = match buckets.ilog2() {
            ..=14 => 30,
            15..=16 => 60,
            17..=18 => 100,
            _ => 200,
        };
    }
}

/// One spelling for the calls of `ite` that mean the same, and whether its answer is to be complemented.
#[inline(always)]
fn standard_form(f: Edge, g: Edge, h: Edge) -> ([Edge; 3], bool) {
    let conjunction = |a: Edge, b: Edge, flip| ([a.min(b), a.max(b), Edge::FALSE], flip);
    if h.is_constant() {
        conjunction(f, g.flipped_if(h == Edge::TRUE), h == Edge::TRUE)
    } else if g.is_constant() {
        conjunction(!f, h.flipped_if(g == Edge::TRUE), g == Edge::TRUE)
    } else {
        let (f, g, h) = if g == !h && g < f { (g, f, !f) } else { (f, g, h) };
        let (f, g, h) = if f.is_complemented() { (!f, h, g) } else { (f, g, h) };
        let flip = h.is_complemented();
        ([f, g.flipped_if(flip), h.flipped_if(flip)], flip)
    }
}

#[inline(always)]
fn hash(a: u32, b: Edge, c: Edge) -> usize {
    let mixed = (u64::from(b.0) << 32 | u64::from(c.0)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        ^ u64::from(a).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
    (mixed >> 32 ^ mixed >> 11) as u32 as usize
}
