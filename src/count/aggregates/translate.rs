//! Finds the items that a formula sees only through their aggregates, and builds it again over those.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::count::lanes;
use crate::ir::{Binary, Sort, Unary, Word};
use crate::term::{Formula, Node, Term, Terms};

const FEWEST_ITEMS: usize = 3;

/// The most items of an array that every sum, minimum and maximum treats alike, and that nothing else looks at.
pub fn items(terms: &Terms) -> Option<Vec<usize>> {
    let row = lanes::longest_row(terms)?;
    let (mut uses, mut seen) = (BTreeMap::<usize, Vec<(Term, Word)>>::new(), FxHashSet::default());
    for user in terms.all().filter(|&user| variable(terms, user).is_none()) {
        let is_whole = |&operand: &Term| {
            chain(terms, user).is_none_or(|op| chain(terms, operand) != Some(op) && variable(terms, operand).is_none())
        };
        for operand in terms.node(user).operands().filter(is_whole).filter(|&operand| seen.insert(operand)) {
            for (part, factor) in parts(terms, operand).0 {
                variable(terms, part)
                    .into_iter()
                    .for_each(|index| uses.entry(index).or_default().push((operand, factor)));
            }
        }
    }
    let mut alike = BTreeMap::<_, Vec<usize>>::new();
    row.into_iter().for_each(|index| alike.entry(uses.remove(&index)).or_default().push(index));
    alike.into_values().max_by_key(Vec::len).filter(|items| items.len() >= FEWEST_ITEMS)
}

/// The variable that a term is, perhaps as a `long`.
fn variable(terms: &Terms, term: Term) -> Option<usize> {
    match terms.node(term) {
        Node::Unary(Unary::Convert(Sort::Long), inner) if terms.sort(inner) == Sort::Int => variable(terms, inner),
        Node::Variable(index) => Some(index),
        _ => None,
    }
}

/// `Add` for a sum, or the operator of a minimum or a maximum.
fn chain(terms: &Terms, term: Term) -> Option<Binary> {
    match terms.node(term) {
        _ if !terms.sort(term).is_integer() => None,
        Node::Binary(Binary::Add | Binary::Sub, ..) | Node::Unary(Unary::Neg, _) => Some(Binary::Add),
        Node::Binary(Binary::Mul, _, by) => terms.as_constant(by).map(|_| Binary::Add),
        Node::Binary(op @ (Binary::Min | Binary::Max), ..) => Some(op),
        _ => None,
    }
}

/// A chain's parts, each once and with its factor, and a sum's constant. Anything else is its own one part.
fn parts(terms: &Terms, term: Term) -> (Vec<(Term, Word)>, Word) {
    match chain(terms, term) {
        None => (vec![(term, 1)], 0),
        Some(Binary::Add) => {
            let (parts, constant) = terms.expanded(term);
            (parts.into_vec(), constant)
        }
        op => {
            let links = terms.cone_above(&[term], |part| chain(terms, part) != op);
            let ends =
                links.iter().flat_map(|&link| terms.node(link).operands()).filter(|&part| chain(terms, part) != op);
            (ends.map(|end| (end, 1)).collect::<BTreeMap<_, _>>().into_iter().collect(), 0)
        }
    }
}

/// The formula's root in `terms`, which has its variables and also the items' total, minimum and maximum.
pub fn over_aggregates(formula: &Formula, items: &[usize], terms: &mut Terms, aggregates: [Term; 3]) -> Option<Term> {
    let source = formula.terms();
    let is_item = |term| variable(source, term).is_some_and(|index| items.contains(&index));
    // For each term so far, unless it tells the items apart.
    let mut built: Vec<Option<Term>> = Vec::with_capacity(source.len());
    for term in source.all() {
        let (node, sort) = (source.node(term), source.sort(term));
        let mut translate = || {
            if is_item(term) {
                return None;
            } else if node.operands().all(|operand| built[operand.index()].is_some()) {
                let node = terms.adopt(source, node.map(|operand| built[operand.index()].unwrap_or(operand)));
                return Some(terms.build(sort, node));
            }
            let (op, (parts, constant)) = (chain(source, term)?, parts(source, term));
            let (own, rest): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| is_item(part.0));
            let factors: BTreeMap<_, _> = own.iter().map(|&(item, factor)| (variable(source, item), factor)).collect();
            let is_each_once =
                own.len() == items.len() && factors.len() == items.len() && own.iter().all(|it| it.1 == own[0].1);
            let aggregate = aggregates[[Binary::Add, Binary::Min, Binary::Max].iter().position(|&it| it == op)?];
            let aggregate = (terms.unary(Unary::Convert(sort), aggregate), is_each_once.then(|| own[0].1)?);
            let rest: Option<Vec<_>> =
                rest.iter().map(|&(part, factor)| Some(((*built.get(part.index())?)?, factor))).collect();
            let start = if op == Binary::Add { terms.constant(sort, constant) } else { aggregate.0 };
            Some(rest?.into_iter().chain([aggregate]).fold(start, |all, (part, factor)| {
                let factor = terms.constant(sort, factor);
                let multiple = terms.binary(Binary::Mul, part, factor);
                terms.binary(op, all, multiple)
            }))
        };
        let new = translate();
        built.push(new);
    }
    built[formula.root().index()]
}
