//! Rewrites a formula for one order of its inputs, so that as much as can be is decided early.

use rustc_hash::FxHashMap;

use super::REBUILD;
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::{Binary, Sort};
use crate::term::{Formula, Node, Term, Terms};

/// Operators are pushed through no more choices in a row than this.
const MAX_DEPTH: u32 = 128;

/// The formula over the variables of `order`, numbered by their places there.
pub fn prepare(formula: &Formula, order: &[usize], budget: &mut Budget) -> Result<Formula, Exhausted> {
    let source = formula.terms();
    budget.spend(source.len() as Work * REBUILD)?;
    let mut places = vec![0; source.variables().len()];
    order.iter().enumerate().for_each(|(place, &index)| places[index] = place);
    let variables: Vec<_> = order.iter().map(|&index| source.variables()[index].clone()).collect();
    let mut pusher =
        Pusher { terms: Terms::new(variables), pushed: FxHashMap::default(), room: 8 * source.len() + 4000 };
    let mut built: Vec<Term> = Vec::with_capacity(source.len());
    for term in source.all() {
        let node = match source.node(term).map(|operand| built[operand.index()]) {
            Node::Variable(index) => Node::Variable(places[index]),
            node => pusher.terms.adopt(source, node),
        };
        built.push(pusher.build(source.sort(term), node, 0));
    }
    budget.spend(pusher.pushed.len() as Work * 2 * REBUILD)?;
    Ok(pusher.terms.extract(built[formula.root().index()]))
}

/// Turns `f(c ? x : y)` into `c ? f(x) : f(y)` where `x` would otherwise have to wait for `c`.
struct Pusher {
    terms: Terms,
    pushed: FxHashMap<Node, Term>,
    /// The most nodes that are pushed.
    room: usize,
}

impl Pusher {
    fn build(&mut self, sort: Sort, node: Node, depth: u32) -> Term {
        let Some((choice, c, branches)) = self.choice_to_enter(node) else { return self.terms.build(sort, node) };
        if let Some(&known) = self.pushed.get(&node) {
            return known;
        } else if depth >= MAX_DEPTH || self.pushed.len() >= self.room {
            return self.terms.build(sort, node);
        }
        let [a, b] = branches.map(|branch| {
            self.build(sort, node.map(|operand| if operand == choice { branch } else { operand }), depth + 1)
        });
        let result = self.terms.ite(c, a, b);
        self.pushed.insert(node, result);
        result
    }

    fn choice_to_enter(&self, node: Node) -> Option<(Term, Term, [Term; 2])> {
        let terms = &self.terms;
        let as_choice = |term| match terms.node(term) {
            Node::Ite(c, a, b) if terms.sort(term) != Sort::Bool => Some((term, c, [a, b])),
            _ => None,
        };
        let has_constant =
            |term| as_choice(term).is_some_and(|(.., ends)| ends.iter().any(|&end| terms.level(end) == 0));
        match node {
            Node::Unary(_, a) | Node::Table(_, a) => as_choice(a),
            Node::Binary(op, a, b) if op.is_comparison() => {
                let (early, late) = if terms.level(a) < terms.level(b) { (a, b) } else { (b, a) };
                let is_ready = terms.level(early) < terms.level(late);
                match (is_ready, has_constant(late)) {
                    (true, _) => as_choice(late),
                    (false, true) if has_constant(early) => as_choice(late),
                    _ => None,
                }
            }
            Node::Binary(Binary::Add | Binary::Sub | Binary::Min | Binary::Max, ..) => None,
            Node::Binary(_, a, b) if terms.level(b) == 0 => as_choice(a),
            _ => None,
        }
    }
}
