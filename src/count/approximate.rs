//! Conditions without obstacles that enclose a condition with them.

use rustc_hash::FxHashMap;

use super::bdd::Obstacles;
use crate::ir::{Binary, Sort};
use crate::term::{Node, Term, Terms};

/// `surely` implies the condition, which implies `possibly`.
pub struct Enclosure {
    pub surely: Term,
    pub possibly: Term,
}

/// A stand-in for a term, and the inputs on which it is known to equal that term.
#[derive(Clone, Copy)]
struct Partial {
    value: Term,
    known: Term,
}

/// Treats the result of each obstacle as unknown, and follows what can be known without it.
pub fn enclose(terms: &mut Terms, condition: Term, obstacles: &mut Obstacles) -> Enclosure {
    let mut partials: FxHashMap<Term, Partial> = FxHashMap::default();
    for term in terms.cone(&[condition]) {
        let partial = if !obstacles.within(terms, term) {
            Partial { value: term, known: Term::TRUE }
        } else if obstacles.at(terms, term) {
            unknown(terms, term)
        } else {
            derive(terms, term, &partials)
        };
        partials.insert(term, partial);
    }
    let Partial { value, known } = partials[&condition];
    let unknown = terms.not(known);
    Enclosure { surely: terms.and(known, value), possibly: terms.or(unknown, value) }
}

fn unknown(terms: &mut Terms, term: Term) -> Partial {
    Partial { value: terms.constant(terms.sort(term), 0), known: Term::FALSE }
}

fn derive(terms: &mut Terms, term: Term, partials: &FxHashMap<Term, Partial>) -> Partial {
    let (node, sort) = (terms.node(term), terms.sort(term));
    let known = match node {
        Node::Ite(condition, a, b) => {
            let branch = terms.ite(partials[&condition].value, partials[&a].known, partials[&b].known);
            terms.and(partials[&condition].known, branch)
        }
        Node::Binary(op @ (Binary::And | Binary::Or), a, b) if sort == Sort::Bool => {
            let both = terms.and(partials[&a].known, partials[&b].known);
            [partials[&a], partials[&b]].iter().fold(both, |known, side| {
                let decisive = if op == Binary::Or { side.value } else { terms.not(side.value) };
                let decides = terms.and(side.known, decisive);
                terms.or(known, decides)
            })
        }
        _ => node.operands().fold(Term::TRUE, |known, operand| terms.and(known, partials[&operand].known)),
    };
    let value = match node.map(|operand| partials[&operand].value) {
        _ if known == Term::FALSE => return unknown(terms, term),
        Node::Const(_) | Node::Variable(_) => term,
        Node::Unary(op, a) => terms.unary(op, a),
        Node::Binary(op, a, b) => terms.binary(op, a, b),
        Node::Ite(condition, a, b) => terms.ite(condition, a, b),
        Node::Table(table, index) => terms.table(sort, terms.table_values(table).clone(), index),
    };
    Partial { value, known }
}
