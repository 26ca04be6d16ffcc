//! Counts formulas that only compare their inputs and move them about, as sorting does.
//!
//! Such a formula sees just the order of its inputs, ties included, so it is enough to look at each order once and to
//! weigh it by the ways to pick its distinct values. The width of the inputs then makes no difference.

mod chains;
mod orders;
#[cfg(test)]
mod tests;

use rug::Integer;

pub use chains::Chains;
pub use orders::Orders;

use super::lanes;
use super::models::Models;
use crate::ir::{Binary, Sort, Unary, Word};
use crate::plan::{self, Engine, Stop};
use crate::term::{Formula, Node, Term, Variable};

pub fn engine(formula: &Formula) -> Option<Box<dyn Engine<Formula> + '_>> {
    let orders = Orders::of(formula)?;
    Some(plan::at_once(orders.cost(), move |budget| orders.count(budget).map_err(|_| Stop::OutOfWork)))
}

/// The range of every input, if the formula sees nothing of them but their order.
pub fn compared_within(formula: &Formula) -> Option<(Word, Word)> {
    if let [range] = Ordinal::of(formula, usize::MAX)?.pieces[..] { Some(range) } else { None }
}

/// A formula whose inputs all have one domain, and are only compared and moved.
struct Ordinal<'a> {
    formula: &'a Formula,
    /// The index and term of each variable that occurs.
    items: Vec<(usize, Term)>,
    /// For each node, whether its value may be an input's.
    carries: Vec<bool>,
    /// The domain, cut so that no constant that meets an input tells two values of one piece apart.
    pieces: Vec<(Word, Word)>,
}

impl Ordinal<'_> {
    fn of(formula: &Formula, most_items: usize) -> Option<Ordinal<'_>> {
        let (terms, items) = (formula.terms(), lanes::occurring(formula.terms()));
        let domain = &formula.variables()[items.first()?.0];
        let is_alike = |&(index, _): &(usize, Term)| formula.variables()[index] == *domain;
        if items.len() > most_items || !domain.sort.is_integer() || !items.iter().all(is_alike) {
            return None;
        }
        let (mut carries, mut met, mut cuts) = (Vec::new(), Vec::new(), Vec::new());
        for term in terms.all() {
            let node = terms.node(term);
            let is_reached = node.operands().any(|operand| carries[operand.index()]);
            match node {
                _ if !is_reached => {}
                Node::Unary(Unary::Convert(Sort::Long), _) => {}
                Node::Binary(Binary::Lt, _, bound) if terms.level(bound) == 0 => cuts.extend(terms.as_constant(bound)),
                Node::Binary(Binary::Lt | Binary::Eq | Binary::Min | Binary::Max, a, b) | Node::Ite(_, a, b) => {
                    met.extend([a, b].into_iter().filter(|side| !carries[side.index()]));
                }
                _ => return None,
            }
            carries.push(matches!(node, Node::Variable(_)) || is_reached && terms.sort(term) != Sort::Bool);
        }
        for (low, high) in met.into_iter().map(|term| terms.interval(term)) {
            if high.abs_diff(low) > 16 {
                return None;
            }
            cuts.extend(low..=high.saturating_add(1));
        }
        cuts.sort_unstable();
        cuts.dedup();
        Some(Ordinal { formula, items, carries, pieces: cut(domain, &cuts) })
    }

    /// The models of the whole formula, from the count over its items and a value for each.
    fn models(&self, count: Integer, values: Option<Vec<Word>>) -> Models {
        let variables = self.formula.variables();
        let is_unused = |index: &usize| self.items.iter().all(|item| item.0 != *index);
        let count = (0..variables.len()).filter(is_unused).fold(count, |count, index| count * variables[index].size());
        let witness = values.map(|values| {
            let mut assignment: Vec<Word> = variables.iter().map(|variable| variable.nearest(0)).collect();
            self.items.iter().zip(values).for_each(|(&(index, _), value)| assignment[index] = value);
            assignment
        });
        Models { count, witness }
    }
}

/// A variable's ranges, with a new one starting at each cut.
fn cut(domain: &Variable, cuts: &[Word]) -> Vec<(Word, Word)> {
    let mut pieces = Vec::new();
    for &(mut low, high) in &domain.ranges {
        for &cut in cuts {
            if low < cut && cut <= high {
                pieces.push((std::mem::replace(&mut low, cut), cut - 1));
            }
        }
        pieces.push((low, high));
    }
    pieces
}

fn size_of((low, high): (Word, Word)) -> u128 {
    u128::from(high.abs_diff(low)) + 1
}

/// The ways to pick `count` distinct values of a piece.
fn picks(piece: (Word, Word), count: usize) -> Integer {
    Integer::from(size_of(piece)).binomial(count as u32)
}

/// The first of the `count` consecutive values of a piece that start nearest to zero. The piece has that many.
fn simplest_start((low, high): (Word, Word), count: usize) -> Word {
    0.clamp(low, high - count.saturating_sub(1) as Word)
}
