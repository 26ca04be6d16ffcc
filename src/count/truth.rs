//! Truth tables of conjuncts, for many related questions on a small domain.
//!
//! Path conditions share most of their conjuncts. With a bit for each input, a new condition costs one sweep for its
//! new conjuncts, and an `and` of machine words for the old ones.

use rustc_hash::FxHashMap;

use super::enumerate::{members_of_each, take_digit};
use super::lanes;
use super::models::{Models, domain_size};
use super::slice::conjuncts;
use crate::budget::{Budget, Exhausted, Work};
use crate::ir::Unary;
use crate::term::{Node, Term, Terms};

const MAX_INPUTS: u64 = 1 << 24;
/// 16 MB for one question. At twice that in all, the tables start again.
const MAX_WORDS: usize = 1 << 21;

/// Serves one [`Terms`] as it grows.
pub struct TruthTables {
    inputs: u64,
    tables: FxHashMap<Term, Vec<u64>>,
}

/// How to answer one question.
pub struct Plan {
    /// Each conjunct less its negation, and the word that restores that.
    literals: Vec<(Term, u64)>,
    missing: Vec<Term>,
    pub rough_cost: Work,
}

impl TruthTables {
    /// `None` if the domain is too large.
    pub fn new(terms: &Terms) -> Option<TruthTables> {
        let inputs = domain_size(terms.variables()).to_u64().filter(|&inputs| inputs <= MAX_INPUTS)?;
        Some(TruthTables { inputs, tables: FxHashMap::default() })
    }

    pub fn plan(&mut self, terms: &mut Terms, condition: Term) -> Plan {
        let mut parts = conjuncts(terms, condition);
        if parts.len() * self.words() > MAX_WORDS {
            parts = vec![condition];
        }
        if (self.tables.len() + parts.len()) * self.words() > 2 * MAX_WORDS {
            self.tables.clear();
        }
        let literal =
            |part| if let Node::Unary(Unary::Not, inner) = terms.node(part) { (inner, !0) } else { (part, 0) };
        let literals: Vec<(Term, u64)> = parts.into_iter().map(literal).collect();
        let missing: Vec<Term> =
            literals.iter().map(|literal| literal.0).filter(|term| !self.tables.contains_key(term)).collect();
        let sweeping = self.inputs * (terms.cone(&missing).len() + missing.len()) as Work / 4;
        Plan { rough_cost: sweeping + self.combining(&literals), literals, missing }
    }

    pub fn count(&mut self, terms: &mut Terms, plan: Plan, budget: &mut Budget) -> Result<Models, Exhausted> {
        if !plan.missing.is_empty() {
            let tables = members_of_each(terms, &plan.missing, budget)?;
            self.tables.extend(plan.missing.into_iter().zip(tables));
        }
        budget.spend(self.combining(&plan.literals))?;
        let mut bits = vec![u64::MAX; self.words()];
        bits[self.words() - 1] >>= self.inputs.wrapping_neg() % 64;
        let count: u64 = lanes::widest(|| {
            for (term, flip) in &plan.literals {
                bits.iter_mut().zip(&self.tables[term]).for_each(|(word, other)| *word &= other ^ flip);
            }
            bits.iter().map(|word| u64::from(word.count_ones())).sum()
        });
        let witness = bits.iter().position(|&word| word != 0).map(|at| {
            let mut position = at as u64 * 64 + u64::from(bits[at].trailing_zeros());
            terms.variables().iter().map(|variable| take_digit(variable, &mut position)).collect()
        });
        Ok(Models { count: count.into(), witness })
    }

    fn words(&self) -> usize {
        self.inputs.div_ceil(64) as usize
    }

    fn combining(&self, literals: &[(Term, u64)]) -> Work {
        ((literals.len() + 2) * (100 + self.words() / 2)) as Work
    }
}
