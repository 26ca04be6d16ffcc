//! Some inputs of a shape as a decision diagram, with a level for each variable and an edge for each of its values.
//!
//! This suits sequences of calls: a node is all that the calls so far mean for the rest, so 6²⁰ sequences may take a few
//! hundred nodes. It also gives a set's exact chance where calls are not equally likely.

use std::sync::{Arc, OnceLock};

use rug::{Integer, Rational};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bits::Bits;
use super::operation::Operation;
use crate::budget::{Budget, Work};
use crate::input::Shape;
use crate::ir::{Binary, Word};
use crate::term::{Formula, Node as TermNode, Term, Terms, Variable, complexity};

const MOST_EDGES_OF_A_NODE: u128 = 1 << 16;
const WORK_OF_A_TERM: Work = 250;

/// The default is the empty set.
#[derive(Clone, Default)]
pub struct Diagram(Option<Arc<Node>>);

struct Node {
    /// For each value of the level's variable. The node below the last level has none.
    children: Vec<Diagram>,
    odds: Odds,
    count: Integer,
    mass: OnceLock<Rational>,
}

/// For each value, how much likelier it is than the mean, where they differ.
type Odds = Option<Arc<[Rational]>>;

/// Makes each distinct node once.
#[derive(Default)]
pub struct Builder {
    nodes: FxHashMap<(bool, Vec<usize>), Diagram>,
}

impl Builder {
    /// What lies below the last level.
    pub fn end(&mut self, is_member: bool) -> Diagram {
        if is_member { self.intern(Vec::new(), None) } else { Diagram::default() }
    }

    pub fn node(&mut self, shape: &Shape, level: usize, children: Vec<Diagram>) -> Diagram {
        let odds =
            shape.calls.as_ref().filter(|calls| calls.positions.contains(&level)).map(|calls| calls.odds.clone());
        if children.iter().all(Diagram::is_empty) { Diagram::default() } else { self.intern(children, odds) }
    }

    fn intern(&mut self, children: Vec<Diagram>, odds: Odds) -> Diagram {
        let key = (odds.is_some(), children.iter().map(Diagram::address).collect());
        let make = || {
            let count = if children.is_empty() { 1.into() } else { children.iter().map(Diagram::count).sum() };
            Diagram(Some(Arc::new(Node { children, odds, count, mass: OnceLock::new() })))
        };
        self.nodes.entry(key).or_insert_with(make).clone()
    }
}

impl Diagram {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn count(&self) -> &Integer {
        static ZERO: Integer = Integer::ZERO;
        self.0.as_ref().map_or(&ZERO, |node| &node.count)
    }

    /// The count, with each member weighed by its odds.
    pub fn mass(&self) -> Rational {
        let Some(node) = &self.0 else { return Rational::new() };
        let masses = node.children.iter().map(Diagram::mass);
        let sum = || match &node.odds {
            _ if node.children.is_empty() => Rational::from(1),
            Some(odds) => masses.zip(odds.iter()).map(|(mass, odds)| mass * odds).sum(),
            None => masses.sum(),
        };
        node.mass.get_or_init(sum).clone()
    }

    pub fn contains(&self, shape: &Shape, assignment: &[Word]) -> bool {
        let mut edges = shape.variables.iter().zip(assignment).map(|(variable, &value)| variable.position(value));
        edges.try_fold(self, |diagram, at| diagram.children().get(at as usize)).is_some_and(|end| !end.is_empty())
    }

    /// The member whose earliest values are nearest to zero.
    pub fn simplest(&self, shape: &Shape) -> Option<Vec<Word>> {
        self.descend(shape, |level, children| {
            let occupied = (0..children.len()).filter(|&at| !children[at].is_empty());
            occupied.min_by_key(|&at| complexity(shape.variables[level].nth(at as u64)))
        })
    }

    /// Up to `count` distinct members, drawn uniformly, and the same on every call.
    pub fn sample(&self, shape: &Shape, count: usize) -> Vec<Vec<Word>> {
        const TRIES_FOR_EACH: usize = 4;
        if *self.count() <= count {
            return self.members(shape);
        }
        let (mut random, mut seen) = (fastrand::Rng::with_seed(count as u64), FxHashSet::default());
        let mut shares: FxHashMap<*const Diagram, Vec<f64>> = FxHashMap::default();
        let mut choose = |_: usize, children: &[Diagram]| {
            let shares = shares.entry(children.as_ptr()).or_insert_with(|| {
                let whole: Integer = children.iter().map(Diagram::count).sum();
                children.iter().map(|child| Rational::from((child.count(), &whole)).to_f64()).collect()
            });
            let mut left = random.f64();
            let occupied = || (0..children.len()).filter(|&at| !children[at].is_empty());
            let is_reached = |at: &usize| {
                left -= shares[*at];
                left < 0.0
            };
            occupied().find(is_reached).or_else(|| occupied().next())
        };
        let draws = (0..count * TRIES_FOR_EACH).filter_map(|_| self.descend(shape, &mut choose));
        draws.filter(|draw| seen.insert(draw.clone())).take(count).collect()
    }

    pub fn combine(&self, other: &Diagram, operation: Operation, shape: &Shape) -> Diagram {
        type Known = FxHashMap<[usize; 2], Diagram>;
        fn apply(pair: [&Diagram; 2], level: usize, context: &mut (Operation, &Shape, Builder, Known)) -> Diagram {
            let (left, right) = match (pair.map(|side| side.0.as_ref()), context.0) {
                ([Some(left), Some(right)], _) => (left, right),
                ([_, None], Operation::Without) => return pair[0].clone(),
                _ => return Diagram::default(),
            };
            let key = pair.map(Diagram::address);
            if let Some(known) = context.3.get(&key) {
                return known.clone();
            }
            let children = left.children.iter().zip(&right.children).map(|(a, b)| apply([a, b], level + 1, context));
            let combined = match children.collect::<Vec<_>>() {
                children if children.is_empty() => context.2.end(context.0 == Operation::Both),
                children => context.2.node(context.1, level, children),
            };
            context.3.entry(key).or_insert(combined).clone()
        }
        apply([self, other], 0, &mut (operation, shape, Builder::default(), Known::default()))
    }

    /// Fixes one variable after another. `None` if too many different formulas are left on the way.
    pub fn of_formula(formula: &Formula, shape: &Shape, budget: &mut Budget) -> Option<Diagram> {
        type Known = FxHashMap<(usize, Formula), Diagram>;
        fn unfold(
            formula: Formula,
            level: usize,
            context: &mut (&Shape, &mut Budget, Builder, Known),
        ) -> Option<Diagram> {
            let Some(variable) = context.0.variables.get(level).filter(|_| formula.root() != Term::FALSE) else {
                return formula.terms().as_constant(formula.root()).map(|holds| context.2.end(holds != 0));
            };
            let key = (level, formula);
            if let Some(known) = context.3.get(&key) {
                return Some(known.clone());
            }
            (variable.size() <= MOST_EDGES_OF_A_NODE).then_some(())?;
            let child = |value: Word| {
                let (source, mut terms) = (key.1.terms(), key.1.terms().fresh());
                context.1.spend(source.len() as Work * WORK_OF_A_TERM).ok()?;
                let fix = |terms: &mut Terms, term: Term| {
                    matches!(source.node(term), TermNode::Variable(at) if at == level)
                        .then(|| terms.constant(variable.sort, value))
                };
                let rest = terms.rebuild(source, &[key.1.root()], fix)[0];
                unfold(terms.extract(rest), level + 1, context)
            };
            let children = variable.values().map(child).collect::<Option<_>>()?;
            let node = context.2.node(context.0, level, children);
            Some(context.3.entry(key).or_insert(node).clone())
        }
        unfold(formula.clone(), 0, &mut (shape, budget, Builder::default(), Known::default()))
    }

    pub fn of_bits(bits: &Bits, shape: &Shape) -> Diagram {
        fn unfold(
            bits: &Bits,
            shape: &Shape,
            level: usize,
            [index, stride]: [u64; 2],
            builder: &mut Builder,
        ) -> Diagram {
            let Some(size) = shape.variables.get(level).map(|variable| variable.size() as u64) else {
                return builder.end(bits.contains(index));
            };
            let children =
                (0..size).map(|at| unfold(bits, shape, level + 1, [index + at * stride, stride * size], builder));
            let children = children.collect();
            builder.node(shape, level, children)
        }
        unfold(bits, shape, 0, [0, 1], &mut Builder::default())
    }

    /// `size` is its shape's.
    pub fn to_bits(&self, size: u64) -> Bits {
        fn visit(diagram: &Diagram, index: u64, stride: u64, bits: &mut Bits) {
            let Some(Node { children, .. }) = diagram.0.as_deref() else { return };
            if children.is_empty() {
                bits.insert(index);
            }
            (0..)
                .zip(children)
                .for_each(|(at, child)| visit(child, index + at * stride, stride * children.len() as u64, bits));
        }
        let mut bits = Bits::none(size);
        visit(self, 0, 1, &mut bits);
        bits
    }

    pub fn to_formula(&self, shape: &Shape) -> Formula {
        fn term(diagram: &Diagram, level: usize, terms: &mut Terms, known: &mut FxHashMap<usize, Term>) -> Term {
            let Some(Node { children, .. }) = diagram.0.as_deref() else { return Term::FALSE };
            if let Some(&term) = known.get(&diagram.address()) {
                return term;
            }
            let mut whole = None;
            for (at, child) in children.iter().enumerate().rev() {
                let (child, variable) = (term(child, level + 1, terms, known), terms.variable(level));
                let value = terms.constant(terms.sort(variable), terms.variables()[level].nth(at as u64));
                let is_this = terms.binary(Binary::Eq, variable, value);
                whole = Some(whole.map_or(child, |rest| terms.ite(is_this, child, rest)));
            }
            *known.entry(diagram.address()).or_insert(whole.unwrap_or(Term::TRUE))
        }
        let mut terms = shape.terms();
        let root = term(self, 0, &mut terms, &mut FxHashMap::default());
        terms.extract(root)
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        let (mut seen, mut waiting, mut bytes) = (FxHashSet::default(), vec![self], 0);
        while let Some(diagram) = waiting.pop() {
            if let Some(node) = diagram.0.as_ref().filter(|_| seen.insert(diagram.address())) {
                bytes += 2 * size_of::<Node>() + size_of_val(&node.children[..]);
                waiting.extend(&node.children);
            }
        }
        bytes
    }

    fn address(&self) -> usize {
        self.0.as_ref().map_or(0, |node| Arc::as_ptr(node).addr())
    }

    fn children(&self) -> &[Diagram] {
        self.0.as_ref().map_or(&[], |node| &node.children)
    }

    /// The member that `choose` leads to. It is given each level and the children there.
    fn descend(&self, shape: &Shape, mut choose: impl FnMut(usize, &[Diagram]) -> Option<usize>) -> Option<Vec<Word>> {
        let mut diagram = Some(self).filter(|diagram| !diagram.is_empty())?;
        let value = |(level, variable): (usize, &Variable)| {
            let at = choose(level, diagram.children())?;
            diagram = &diagram.children()[at];
            Some(variable.nth(at as u64))
        };
        shape.variables.iter().enumerate().map(value).collect()
    }

    fn members(&self, shape: &Shape) -> Vec<Vec<Word>> {
        let mut prefixes = if self.is_empty() { Vec::new() } else { vec![(Vec::new(), self)] };
        for variable in shape.variables.iter() {
            let mut longer = Vec::new();
            for (prefix, diagram) in prefixes {
                let edges = variable.values().zip(diagram.children()).filter(|(_, child)| !child.is_empty());
                longer.extend(edges.map(|(value, child)| ([&prefix[..], &[value]].concat(), child)));
            }
            prefixes = longer;
        }
        prefixes.into_iter().map(|(member, _)| member).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Domain, Input, InputType};
    use crate::ir::Primitive;

    #[test]
    fn a_diagram_agrees_with_the_bits_that_it_was_made_of() {
        let each = Domain::Ranges(Primitive::Int, vec![(-2, -1), (3, 4)]).into();
        let ty = InputType::Array(InputType::Primitive(Primitive::Int).into());
        let input = Input { name: "a".into(), ty, domain: Domain::Rows { shortest: 3, longest: 3, each } };
        let shape = &Shape::all(&[input]).unwrap()[0];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let [left, right] = [(); 2].map(|()| Bits::from_words(vec![random.u64(..) & random.u64(..)]));
            let diagram = Diagram::of_bits(&left, shape);
            assert_eq!((diagram.to_bits(64), diagram.count()), (left.clone(), &left.count().into()));
            assert!((0..64).all(|index| diagram.contains(shape, &shape.at(index)) == left.contains(index)));
            let again = Diagram::of_formula(&diagram.to_formula(shape), shape, &mut Budget::new(Work::MAX)).unwrap();
            assert_eq!(again.to_bits(64), left);
            let other = Diagram::of_bits(&right, shape);
            assert_eq!(diagram.combine(&other, Operation::Both, shape).to_bits(64), left.zip(&right, |a, b| a & b));
            assert_eq!(diagram.combine(&other, Operation::Without, shape).to_bits(64), left.zip(&right, |a, b| a & !b));
            assert_eq!(diagram.sample(shape, 64).len() as u64, left.count());
            assert!(diagram.sample(shape, 3).iter().all(|member| left.contains(shape.index_of(member))));
        }
    }
}
