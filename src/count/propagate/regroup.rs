//! Splits groups by their states' conditions, simplifies what is left of the formula for each part, and merges the
//! parts that are left with the same.
//!
//! Simplifying also brings decided values together: `max(p, max(x, q))` becomes `max(max(p, q), x)`, which needs one.

use rustc_hash::FxHashMap;

use super::classes::Class;
use super::group::{self, Group};
use super::keys::Keys;
use super::states::States;
use super::transfer::{Source, Target, transfer};
use super::{MAX_BYTES, REBUILD, TRANSITION};
use crate::budget::{Budget, Exhausted, Work};
use crate::count::relevance::Future;
use crate::ir::Sort;
use crate::term::{Formula, Interval, Node, Term, Terms, Variable, whole};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Policy {
    WhenItPays,
    #[cfg(test)]
    Always,
}

pub struct Regrouper {
    policy: Policy,
    /// The work of the steps since the last regrouping, the coming one included.
    since: Work,
    /// How many times over the steps must have cost what regrouping would. It grows while regrouping gains nothing.
    patience: Work,
    /// How many states there were after the last regrouping.
    settled: usize,
}

impl Regrouper {
    pub fn new(policy: Policy) -> Regrouper {
        Regrouper { policy, since: 0, patience: 1, settled: 16 }
    }

    /// A plan to regroup before the next step, if the steps have come to cost as much as that would, or if states are
    /// multiplying.
    pub fn consider(&mut self, groups: &[Group], transitions: usize) -> Option<Plan> {
        let states = count_states(groups);
        let parts: Vec<Vec<Vec<usize>>> = groups.iter().map(by_conditions).collect();
        let each = |group: &Group| PART + REBUILD * group.undecided.len() as Work;
        let cost = groups.iter().zip(&parts).map(|(group, parts)| parts.len() as Work * each(group)).sum::<Work>();
        let cost = cost + states as Work * 60;
        self.since += transitions as Work * TRANSITION;
        let is_due = self.since >= cost.saturating_mul(self.patience) || states >= 8 * self.settled;
        (is_due || self.policy != Policy::WhenItPays).then_some(Plan { parts, cost })
    }

    pub fn carry_out(&mut self, plan: Plan, groups: &mut Vec<Group>, budget: &mut Budget) -> Result<(), Exhausted> {
        let before = count_states(groups);
        *groups = regroup(groups, plan.parts, budget)?;
        let after = count_states(groups);
        self.patience = if after * 4 <= before * 3 { 1 } else { self.patience.saturating_mul(4) };
        (self.since, self.settled) = (0, after.max(16));
        Ok(())
    }
}

pub struct Plan {
    /// For each group, its states by their conditions.
    parts: Vec<Vec<Vec<usize>>>,
    pub cost: Work,
}

fn count_states(groups: &[Group]) -> usize {
    groups.iter().map(|group| group.states.len()).sum()
}

/// Setting up a part, however small.
const PART: Work = 8000;

/// A group's states, gathered by the values of their conditions.
fn by_conditions(group: &Group) -> Vec<Vec<usize>> {
    let (states, flags) = (&group.states, group.flags());
    let mask = states.layout.mask(|column| column < flags);
    let (mut seen, mut key) = (Keys::new(&mask, states.len()), mask.clone());
    let mut parts: Vec<Vec<usize>> = Vec::new();
    for state in 0..states.len() {
        key.iter_mut().zip(states.keys.get(state)).zip(&mask).for_each(|((to, word), mask)| *to = word & mask);
        match seen.number(&key) {
            (_, true) => parts.push(vec![state]),
            (number, false) => parts[number].push(state),
        }
    }
    parts
}

fn regroup(groups: &[Group], parts: Vec<Vec<Vec<usize>>>, budget: &mut Budget) -> Result<Vec<Group>, Exhausted> {
    let mut numbers: FxHashMap<Formula, usize> = FxHashMap::default();
    let mut alike: Vec<(Formula, Vec<Part>)> = Vec::new();
    let mut nodes = 0;
    for (group, parts) in groups.iter().zip(parts) {
        let mut future = group.future();
        for rows in parts {
            let part = Part::new(group, &mut future, rows);
            budget.spend(PART + future.cost() + REBUILD * part.terms.len() as Work)?;
            if part.root == Term::FALSE {
                continue;
            }
            nodes += part.terms.len();
            if nodes * 128 > MAX_BYTES {
                return Err(Exhausted);
            }
            let (outline, part) = part.outlined();
            let number = *numbers.entry(outline.clone()).or_insert(alike.len());
            if number == alike.len() {
                alike.push((outline, Vec::new()));
            }
            alike[number].1.push(part);
        }
    }
    alike.iter().map(|(outline, parts)| merge(outline, parts, budget)).collect()
}

/// States with the same conditions, and what is left of the formula for them.
struct Part<'a> {
    states: &'a States,
    rows: Vec<usize>,
    /// Over a variable for each of the group's columns that is still needed, and then the inputs to come.
    terms: Terms,
    root: Term,
    columns: Vec<(usize, Term)>,
    /// What is decided and still needed, once the part is outlined.
    decided: Vec<Term>,
}

impl<'a> Part<'a> {
    fn new(group: &'a Group, future: &mut Future, rows: Vec<usize>) -> Part<'a> {
        let (source, states) = (group.formula.terms(), &group.states);
        future.assume(states.layout.truths(group.flags(), states.keys.get(rows[0])));
        let needed = (group.flags()..group.columns.len()).filter(|&column| future.needs(group.columns[column]));
        let (kept, places) = distinct_columns(group, &rows, needed);
        let as_variable =
            |&column: &usize| variable(source.sort(group.columns[column]), source.interval(group.columns[column]));
        let inputs = source.variables()[group.cut..].iter().cloned();
        let mut terms = Terms::new(kept.iter().map(as_variable).chain(inputs).collect::<Vec<_>>());
        let columns: Vec<_> = kept.iter().enumerate().map(|(place, &column)| (column, terms.variable(place))).collect();

        let mut built = vec![Term::FALSE; source.len()];
        places.into_iter().for_each(|(column, place)| built[group.columns[column].index()] = columns[place].1);
        for term in source.all().filter(|&term| future.needs(term)) {
            let node = source.node(term).map(|operand| built[operand.index()]);
            built[term.index()] = match (future.truth(term), node) {
                (Some(holds), _) => Term::bool(holds),
                _ if (1..=group.cut).contains(&source.level(term)) => continue,
                (_, Node::Variable(index)) => terms.variable(index - group.cut + kept.len()),
                _ => {
                    let node = terms.adopt(source, node);
                    terms.build(source.sort(term), node)
                }
            };
        }
        Part { states, rows, terms, root: built[group.formula.root().index()], columns, decided: Vec::new() }
    }

    /// The formula with a variable of the widest range for each decided node, which is equal for parts that can merge.
    fn outlined(mut self) -> (Formula, Part<'a>) {
        let (terms, cut) = (&self.terms, self.columns.len());
        let is_decided = |term| (1..=cut).contains(&terms.level(term));
        let undecided = terms.cone_above(&[self.root], is_decided);
        let mut places: FxHashMap<Term, usize> = FxHashMap::default();
        for operand in undecided.iter().flat_map(|&term| terms.node(term).operands()).chain([self.root]) {
            if is_decided(operand) && places.insert(operand, 0).is_none() {
                self.decided.push(operand);
            }
        }
        self.decided.sort_by_key(|&term| terms.sort(term) != Sort::Bool);
        places.extend(self.decided.iter().copied().zip(0..));
        let known = self.decided.iter().map(|&term| variable(terms.sort(term), whole(terms.sort(term))));
        let variables: Vec<_> = known.chain(terms.variables()[cut..].iter().cloned()).collect();
        let outline = terms.extract_over(self.root, variables, |term| match terms.node(term) {
            Node::Variable(index) if index >= cut => Some(index - cut + places.len()),
            _ => is_decided(term).then(|| places[&term]),
        });
        (outline, self)
    }
}

/// The columns that differ from all before them in some row, and for every column its place among those.
fn distinct_columns(
    group: &Group,
    rows: &[usize],
    columns: impl Iterator<Item = usize>,
) -> (Vec<usize>, Vec<(usize, usize)>) {
    let sort = |column: usize| group.formula.terms().sort(group.columns[column]);
    let are_equal =
        |a, b| sort(a) == sort(b) && rows.iter().all(|&row| group.states.value(row, a) == group.states.value(row, b));
    let (mut kept, mut places) = (Vec::new(), Vec::new());
    for column in columns {
        // In a few rows, columns agree by chance, and a formula made for that would merge with no other.
        let place = kept.iter().position(|&other| rows.len() > 4 && are_equal(column, other)).unwrap_or(kept.len());
        if place == kept.len() {
            kept.push(column);
        }
        places.push((column, place));
    }
    (kept, places)
}

fn variable(sort: Sort, (low, high): Interval) -> Variable {
    Variable::between(sort, low, high)
}

fn merge(outline: &Formula, parts: &[Part], budget: &mut Budget) -> Result<Group, Exhausted> {
    budget.spend(REBUILD / 2 * outline.terms().len() as Work)?;
    let cut = parts[0].decided.len();
    let mut variables = outline.variables().to_vec();
    for (place, known) in variables[..cut].iter_mut().enumerate() {
        let intervals = parts.iter().map(|part| part.terms.interval(part.decided[place]));
        known.ranges = intervals.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).into_iter().collect();
    }
    let same = |term| if let Node::Variable(index) = outline.terms().node(term) { Some(index) } else { None };
    let formula = outline.terms().extract_over(outline.root(), variables, same);
    let occurring = crate::count::lanes::occurring(formula.terms());
    let columns: Vec<Term> = occurring[..cut].iter().map(|&(_, term)| term).collect();

    let rows = parts.iter().map(|part| part.rows.len()).sum();
    let mut states = States::new(group::layout(formula.terms(), &columns), parts[0].states.limbs, rows);
    for part in parts {
        let classes = &[Class { size: 1, value: 0 }];
        let source = Source { states: part.states, rows: &part.rows, columns: &part.columns, input: None, classes };
        let target = Target { states: &mut states, dont_cares: None, trail: None, room: MAX_BYTES };
        transfer(&part.terms, source, &part.decided, target, budget)?;
    }
    Ok(Group::new(formula, cut, columns, states))
}
