//! Splits each input's values into the classes that a formula can tell apart.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Exhausted, Work};
use crate::count::bdd;
use crate::count::lanes::{Machine, Program};
use crate::ir::Word;
use crate::term::{Formula, Node, Term, Terms, Variable, complexity};

/// An input with more values than this is split by decision diagrams, if they can.
const FEW_VALUES: u128 = 1 << 10;
/// The most values that are tried one by one.
const MOST_VALUES: u128 = 1 << 20;

#[derive(Clone, Copy)]
pub struct Class {
    pub size: u64,
    /// The value nearest to zero.
    pub value: Word,
}

/// Classes for each variable, simplest first.
pub fn of_each(formula: &Formula, budget: &mut Budget) -> Result<Vec<Vec<Class>>, Exhausted> {
    let terms = formula.terms();
    let mut classes = Vec::new();
    for (index, observed) in observed(formula).iter().enumerate() {
        let variable = &terms.variables()[index];
        let is_seen_whole = observed.iter().any(|&term| matches!(terms.node(term), Node::Variable(_)));
        classes.push(match variable.size() {
            _ if observed.is_empty() => whole(variable),
            size if size > MOST_VALUES && is_seen_whole => return Err(Exhausted),
            size if is_seen_whole => {
                pay(budget, 20 * size as Work)?;
                simplest_first(variable).into_iter().map(|value| Class { size: 1, value }).collect()
            }
            ..=FEW_VALUES => by_trial(terms, index, observed, budget)?,
            size @ ..=MOST_VALUES => budget
                .within(10 * size as Work, |budget| by_diagrams(formula, index, observed, budget))
                .or_else(|_| by_trial(terms, index, observed, budget))?,
            _ => by_diagrams(formula, index, observed, budget)?,
        });
    }
    Ok(classes)
}

/// All the values of a variable that makes no difference.
pub fn whole(variable: &Variable) -> Vec<Class> {
    sized(variable.size(), variable.nearest(0)).collect()
}

/// One class, or two if it is all 2^64 longs.
fn sized(size: u128, value: Word) -> impl Iterator<Item = Class> {
    let first = size.min(u64::MAX.into());
    [first, size - first].into_iter().filter(|&size| size > 0).map(move |size| Class { size: size as u64, value })
}

/// For each variable, the nodes that depend on it alone and are used by others.
fn observed(formula: &Formula) -> Vec<Vec<Term>> {
    let terms = formula.terms();
    let mut observed = vec![Vec::new(); terms.variables().len()];
    let mut is_pure: Vec<bool> = Vec::with_capacity(terms.len());
    for term in terms.all() {
        let varying = || terms.node(term).operands().filter(|&operand| terms.level(operand) > 0);
        let pure = varying().all(|operand| is_pure[operand.index()] && terms.level(operand) == terms.level(term));
        if !pure {
            varying().filter(|operand| is_pure[operand.index()]).for_each(|x| observed[terms.level(x) - 1].push(x));
        } else if term == formula.root() && terms.level(term) > 0 {
            observed[terms.level(term) - 1].push(term);
        }
        is_pure.push(pure);
    }
    for terms in &mut observed {
        terms.sort_unstable();
        terms.dedup();
    }
    observed
}

/// Spends nothing on work that will not be done.
fn pay(budget: &mut Budget, work: Work) -> Result<(), Exhausted> {
    if work <= budget.left() { budget.spend(work) } else { Err(Exhausted) }
}

fn simplest_first(variable: &Variable) -> Vec<Word> {
    let mut values: Vec<Word> = variable.values().collect();
    values.sort_by_key(|&value| complexity(value));
    values
}

fn by_trial(terms: &Terms, index: usize, observed: &[Term], budget: &mut Budget) -> Result<Vec<Class>, Exhausted> {
    let input = terms.cone(&observed[..1]).into_iter().find(|&term| terms.node(term) == Node::Variable(index));
    let program = Program::compile(terms, input.as_slice(), &[], observed);
    let size = terms.variables()[index].size() as Work;
    pay(budget, program.cost_to_compile() + program.cost(size, 1) + size * (20 + 8 * observed.len() as Work))?;
    let values = simplest_first(&terms.variables()[index]);
    let mut machine = Machine::new(&program, values.len());
    let mut classes: Vec<Class> = Vec::new();
    let mut numbers: FxHashMap<Vec<Word>, usize> = FxHashMap::default();
    let mut seen = Vec::new();
    for block in values.chunks(machine.lanes()) {
        machine.load(0, 0, block.iter().copied());
        machine.run(block.len());
        for (lane, &value) in block.iter().enumerate() {
            seen.clear();
            seen.extend((0..observed.len()).map(|output| machine.output(output).get(lane)));
            if let Some(&number) = numbers.get(&seen) {
                classes[number].size += 1;
            } else {
                numbers.insert(seen.clone(), classes.len());
                classes.push(Class { size: 1, value });
            }
        }
    }
    Ok(classes)
}

fn by_diagrams(
    formula: &Formula,
    index: usize,
    observed: &[Term],
    budget: &mut Budget,
) -> Result<Vec<Class>, Exhausted> {
    let classes = bdd::classes(formula, index, observed, budget)?;
    Ok(classes.into_iter().flat_map(|class| sized(class.size, class.representative)).collect())
}
