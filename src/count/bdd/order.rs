//! Which bits stand for each variable, and in what order the diagrams test them.

use std::cmp::Reverse;

use super::vector::free_bits;
use crate::count::partition::Partition;
use crate::ir::{Binary, Sort};
use crate::term::{Formula, Node, Variable};

/// Interleaving more variables than this pays only where none needs a range check, and they are added or masked.
pub const FEW_VARIABLES: usize = 6;

/// Bits that are this far apart cannot be kept in mind on the way from one to the other.
const FAR: usize = 12;

#[derive(Clone, Debug)]
pub struct Order {
    /// The topmost first. A group's bits are interleaved, with the most significant on top.
    groups: Vec<Vec<usize>>,
    /// Bits that are this many places apart go side by side, which suits `x ^ x >> 32`.
    fold: usize,
}

impl Order {
    /// An order for conditions that are not known yet.
    pub fn blind(variables: &[Variable]) -> Order {
        let (mut selectors, numbers): (Vec<_>, Vec<_>) =
            (0..variables.len()).partition(|&at| is_selector(&variables[at]));
        if numbers.len() > FEW_VARIABLES {
            selectors.extend(numbers);
            return Order::one_by_one(selectors);
        }
        let mut order = Order::one_by_one(selectors);
        order.groups.push(numbers);
        order
    }

    /// The orders worth trying on `formula`, the more promising first.
    pub fn candidates(formula: &Formula) -> Vec<Order> {
        let variables = formula.variables();
        let by_depth = deepest_first(formula);
        let groups = meeting_groups(formula, &by_depth);
        let largest = groups.iter().map(Vec::len).max().unwrap_or(0);
        let checked = variables.iter().filter(|variable| variable.size() != 1 << bit_count(variable)).count();
        let wide = variables.iter().filter(|variable| bit_count(variable) > 12).count();
        let (interleaved, in_turn) = (Order { groups, fold: usize::MAX }, Order::one_by_one(by_depth));
        if let Some(fold) = far_shift(formula) {
            vec![Order { fold, ..interleaved.clone() }, interleaved]
        } else if largest <= 3 || (largest <= FEW_VARIABLES && wide > 1) {
            vec![interleaved]
        } else if largest <= FEW_VARIABLES || wide > 1 {
            vec![interleaved, in_turn]
        } else if checked <= FEW_VARIABLES + 2 {
            vec![in_turn, interleaved]
        } else {
            vec![in_turn]
        }
    }

    fn one_by_one(variables: Vec<usize>) -> Order {
        Order { groups: variables.into_iter().map(|variable| vec![variable]).collect(), fold: usize::MAX }
    }

    /// For each variable, the level of each of its bits, least significant first.
    pub fn levels(&self, variables: &[Variable]) -> Vec<Vec<u32>> {
        let mut levels: Vec<Vec<u32>> = variables.iter().map(|variable| vec![0; bit_count(variable)]).collect();
        let mut next = 0;
        for group in &self.groups {
            let mut bits: Vec<usize> = (0..group.iter().map(|&at| levels[at].len()).max().unwrap_or(0)).collect();
            bits.sort_by_key(|&bit| Reverse((bit % self.fold, bit)));
            for bit in bits {
                for &variable in group {
                    if let Some(level) = levels[variable].get_mut(bit) {
                        *level = next;
                        next += 1;
                    }
                }
            }
        }
        levels
    }
}

/// Whether the variable's bits give its position among a few scattered values, and not the value itself.
pub fn is_listed(variable: &Variable) -> bool {
    variable.size() <= 256 && 1 << free_bits(variable.bounds()) > 4 * variable.size().next_power_of_two()
}

pub fn bit_count(variable: &Variable) -> usize {
    free_bits(if is_listed(variable) { (0, variable.size() as i64 - 1) } else { variable.bounds() })
}

/// Such a variable chooses among cases, so it goes on top, by itself.
fn is_selector(variable: &Variable) -> bool {
    variable.sort == Sort::Bool || (is_listed(variable) && variable.ranges.len() > 2)
}

/// The distance of a shift that moves many bits far.
fn far_shift(formula: &Formula) -> Option<usize> {
    let terms = formula.terms();
    terms.all().find_map(|term| {
        let Node::Binary(Binary::Shl | Binary::Shr | Binary::Ushr, value, count) = terms.node(term) else {
            return None;
        };
        let distance = terms.as_constant(count)? as usize % if terms.sort(term) == Sort::Long { 64 } else { 32 };
        (distance >= FAR && free_bits(terms.interval(value)) >= distance + FAR).then_some(distance)
    })
}

/// The variables by their longest distance from the root, which is the order in which a loop took them in.
fn deepest_first(formula: &Formula) -> Vec<usize> {
    let terms = formula.terms();
    let mut depths = vec![0u32; terms.len()];
    let mut of_variable = vec![0; formula.variables().len()];
    for term in terms.all().rev() {
        let depth = depths[term.index()];
        if let Node::Variable(variable) = terms.node(term) {
            of_variable[variable] = depth;
        }
        for operand in terms.node(term).operands() {
            depths[operand.index()] = depths[operand.index()].max(depth + 1);
        }
    }
    let mut variables: Vec<usize> = (0..of_variable.len()).collect();
    variables.sort_by_key(|&at| (!is_selector(&formula.variables()[at]), Reverse(of_variable[at])));
    variables
}

/// Groups the variables whose values meet in arithmetic or a comparison. Meeting only through conditions is no tie.
fn meeting_groups(formula: &Formula, variables: &[usize]) -> Vec<Vec<usize>> {
    let terms = formula.terms();
    let mut meetings = Partition::new(variables.len());
    let mut sources: Vec<Option<usize>> = Vec::with_capacity(terms.len());
    for term in terms.all() {
        let source = match terms.node(term) {
            Node::Variable(variable) => Some(variable).filter(|&at| !is_selector(&formula.variables()[at])),
            node => node.operands().filter_map(|operand| sources[operand.index()]).reduce(|a, b| meetings.join(a, b)),
        };
        sources.push(source.filter(|_| terms.sort(term) != Sort::Bool));
    }
    meetings.group(variables.iter().map(|&variable| (variable, variable)))
}
