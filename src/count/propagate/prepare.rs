//! Rewrites a formula for one order of its inputs, so that as much as can be is decided early.

use rustc_hash::FxHashMap;

use super::REBUILD;
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::{Binary, Sort, Word};
use crate::term::{Formula, Node, Term, Terms};

/// Operators are pushed no deeper than this.
const MAX_DEPTH: u32 = 128;

/// The formula over the variables of `order`, numbered by their places there.
pub fn prepare(formula: &Formula, order: &[usize], budget: &mut Budget) -> Result<Formula, Exhausted> {
    let source = formula.terms();
    budget.spend(source.len() as Work * REBUILD)?;
    let mut places = vec![0; source.variables().len()];
    order.iter().enumerate().for_each(|(place, &index)| places[index] = place);
    let variables: Vec<_> = order.iter().map(|&index| source.variables()[index].clone()).collect();
    let mut pusher =
        Pusher { terms: Terms::new(variables), pushed: FxHashMap::default(), room: 8 * source.len() + 4000, folded: 0 };
    let is_inner = inner_conjunctions(source);
    let mut built: Vec<Term> = Vec::with_capacity(source.len());
    for term in source.all() {
        built.push(match source.node(term).map(|operand| built[operand.index()]) {
            Node::Variable(index) => pusher.terms.variable(places[index]),
            _ if is_inner[term.index()] => Term::FALSE,
            _ if is_conjunction(source, term) => {
                let conjuncts = source.cone_above(&[term], |part| part != term && !is_inner[part.index()]);
                let operands = conjuncts.iter().flat_map(|&part| source.node(part).operands());
                let leaves = operands.filter(|part| !is_inner[part.index()]).map(|part| built[part.index()]);
                conjoin(&mut pusher.terms, leaves.collect())
            }
            node => {
                let node = pusher.terms.adopt(source, node);
                pusher.build(source.sort(term), node, 0)
            }
        });
    }
    budget.spend((pusher.pushed.len() + pusher.folded) as Work * 2 * REBUILD)?;
    Ok(pusher.terms.extract(built[formula.root().index()]))
}

fn is_conjunction(terms: &Terms, term: Term) -> bool {
    terms.sort(term) == Sort::Bool && matches!(terms.node(term), Node::Binary(Binary::And, ..))
}

/// For each node, whether it is a conjunction whose only user is another.
fn inner_conjunctions(terms: &Terms) -> Vec<bool> {
    let mut uses = vec![0u8; terms.len()];
    for term in terms.all() {
        let weight = if is_conjunction(terms, term) { 1 } else { 2 };
        terms
            .node(term)
            .operands()
            .for_each(|operand| uses[operand.index()] = uses[operand.index()].saturating_add(weight));
    }
    terms.all().map(|term| uses[term.index()] == 1 && is_conjunction(terms, term)).collect()
}

/// Joins conditions in the order in which they are decided, with `a <= x && b <= x` as `max(a, b) <= x`.
fn conjoin(terms: &mut Terms, mut conjuncts: Vec<Term>) -> Term {
    conjuncts.sort_by_key(|&conjunct| terms.level(conjunct));
    let mut merged: Vec<Term> = Vec::new();
    let mut bounds: FxHashMap<(Term, bool, bool), (usize, Term)> = FxHashMap::default();
    for conjunct in conjuncts {
        let (atom, holds) = terms.literal(conjunct);
        if let Node::Binary(Binary::Lt, a, b) = terms.node(atom)
            && terms.sort(a).is_integer()
            && terms.level(a) != terms.level(b)
        {
            let is_left = terms.level(a) > terms.level(b);
            let (late, early) = if is_left { (a, b) } else { (b, a) };
            let (place, bound) = bounds.entry((late, is_left, holds)).or_insert((merged.len(), early));
            if *place < merged.len() {
                *bound = terms.binary(if is_left == holds { Binary::Min } else { Binary::Max }, *bound, early);
                let atom = if is_left {
                    terms.binary(Binary::Lt, late, *bound)
                } else {
                    terms.binary(Binary::Lt, *bound, late)
                };
                merged[*place] = if holds { atom } else { terms.not(atom) };
                continue;
            }
        }
        merged.push(conjunct);
    }
    merged.into_iter().fold(Term::TRUE, |all, conjunct| terms.and(all, conjunct))
}

/// Moves an operator down to values that would otherwise have to wait: `f(c ? x : y)` becomes `c ? f(x) : f(y)`, and
/// `t < min(x, y)` becomes `t < x && t < y`.
struct Pusher {
    terms: Terms,
    pushed: FxHashMap<Node, Term>,
    /// The most nodes that are pushed.
    room: usize,
    /// The parts of all the sums whose remainders were made running ones.
    folded: usize,
}

impl Pusher {
    fn build(&mut self, sort: Sort, node: Node, depth: u32) -> Term {
        if let Some(entered) = self.operand_to_enter(node) {
            if let Some(&known) = self.pushed.get(&node) {
                return known;
            } else if depth < MAX_DEPTH && self.pushed.len() < self.room {
                let result = self.enter(sort, node, entered, depth + 1);
                self.pushed.insert(node, result);
                return result;
            }
        }
        let built = self.terms.build(sort, node);
        self.running_remainder(built).unwrap_or(built)
    }

    /// The remainder of a long sum, taken after each part. No part may be negative, and the sum may not wrap round.
    fn running_remainder(&mut self, term: Term) -> Option<Term> {
        let (sort, terms) = (self.terms.sort(term), &mut self.terms);
        let Node::Binary(Binary::Rem, sum, modulus) = terms.node(term) else { return None };
        let divisor = terms.as_constant(modulus).filter(|&divisor| sort.is_integer() && divisor > 0)?;
        let (parts, constant) =
            Some(terms.expanded(sum)).filter(|(parts, constant)| parts.len() > 2 && *constant >= 0)?;
        let add_greatest = |total: Word, &(part, factor): &(Term, Word)| {
            let (low, high) = terms.interval(part);
            total.checked_add(high.checked_mul(factor)?).filter(|_| low >= 0 && factor > 0)
        };
        parts.iter().try_fold(constant, add_greatest).filter(|&total| sort.wrap(total) == total)?;
        self.folded += parts.len();
        let start = terms.constant(sort, constant % divisor);
        Some(parts.into_iter().fold(start, |rest, (part, factor)| {
            let factor = terms.constant(sort, factor);
            let multiple = terms.binary(Binary::Mul, part, factor);
            let total = terms.binary(Binary::Add, rest, multiple);
            terms.binary(Binary::Rem, total, modulus)
        }))
    }

    fn enter(&mut self, sort: Sort, node: Node, entered: Term, depth: u32) -> Term {
        let inner = self.terms.node(entered);
        let mut on =
            |part| self.build(sort, node.map(|operand| if operand == entered { part } else { operand }), depth);
        match (inner, node) {
            (Node::Ite(c, a, b), _) => {
                let (a, b) = (on(a), on(b));
                self.terms.ite(c, a, b)
            }
            (Node::Binary(extreme, a, b), Node::Binary(Binary::Lt, left, _)) => {
                let (a, b) = (on(a), on(b));
                if (extreme == Binary::Max) == (left == entered) { self.terms.and(a, b) } else { self.terms.or(a, b) }
            }
            (_, Node::Binary(_, a, b)) => {
                let [less, greater] =
                    [(a, b), (b, a)].map(|(a, b)| self.build(sort, Node::Binary(Binary::Lt, a, b), depth));
                let differs = self.terms.or(less, greater);
                self.terms.not(differs)
            }
            _ => self.terms.build(sort, node),
        }
    }

    fn operand_to_enter(&self, node: Node) -> Option<Term> {
        let terms = &self.terms;
        let is_choice = |&term: &Term| matches!(terms.node(term), Node::Ite(..)) && terms.sort(term) != Sort::Bool;
        let is_extreme = |&term: &Term| {
            matches!(terms.node(term), Node::Binary(Binary::Min | Binary::Max, ..)) && terms.sort(term).is_integer()
        };
        let has_constant = |term| is_choice(&term) && terms.node(term).operands().any(|end| terms.level(end) == 0);
        match node {
            Node::Unary(_, a) | Node::Table(_, a) => Some(a).filter(is_choice),
            Node::Binary(op, a, b) if op.is_comparison() => {
                let (early, late) = if terms.level(a) < terms.level(b) { (a, b) } else { (b, a) };
                let is_ready = terms.level(early) < terms.level(late);
                let splits = is_choice(&late) || is_extreme(&late) && matches!(op, Binary::Lt | Binary::Eq);
                (is_ready && splits || has_constant(a) && has_constant(b)).then_some(late)
            }
            Node::Binary(Binary::Min | Binary::Max, ..) => None,
            Node::Binary(_, a, b) if terms.level(a).min(terms.level(b)) == 0 => [a, b].into_iter().find(is_choice),
            _ => None,
        }
    }
}
