//! Tries every order of a few inputs, in lanes.

use rug::Integer;

use super::{Ordinal, picks, simplest_start, size_of};
use crate::budget::{Budget, Exhausted, Work};
use crate::count::lanes::{Machine, Program};
use crate::count::models::Models;
use crate::ir::Word;
use crate::term::{Formula, Term};

/// Nine items have seven million orders, and ten have a hundred million.
const MOST_ITEMS: usize = 9;
const MOST_PIECES: usize = 12;

pub struct Orders<'a> {
    ordinal: Ordinal<'a>,
    program: Program,
}

impl Orders<'_> {
    pub fn of(formula: &Formula) -> Option<Orders<'_>> {
        let ordinal = Ordinal::of(formula, MOST_ITEMS).filter(|ordinal| ordinal.pieces.len() <= MOST_PIECES)?;
        let columns: Vec<Term> = ordinal.items.iter().map(|item| item.1).collect();
        Some(Orders { program: Program::compile(formula.terms(), &columns, &[], &[formula.root()]), ordinal })
    }

    /// The work that [`Orders::count`] spends.
    pub fn cost(&self) -> Work {
        let items = self.ordinal.items.len();
        // By the number of distinct values: the orders of the items, and the ways to deal the values to the pieces.
        let mut orders: Vec<Work> = (0..=items).map(|distinct| (distinct == 0).into()).collect();
        let mut deals = orders.clone();
        for _ in 0..items {
            orders = (0..=items).map(|k| k as Work * (orders[k] + orders[k.saturating_sub(1)])).collect();
        }
        for &piece in &self.ordinal.pieces {
            let most = size_of(piece).min(items as u128) as usize;
            deals = (0..=items).map(|k| deals[k.saturating_sub(most)..=k].iter().sum()).collect();
        }
        let each =
            |(&orders, deals): (&Work, Work)| deals * (500 + self.program.cost(orders, 1) + orders * items as Work);
        self.program.cost_to_compile() + orders.iter().zip(deals).map(each).sum::<Work>()
    }

    pub fn count(&self, budget: &mut Budget) -> Result<Models, Exhausted> {
        budget.spend(self.cost())?;
        let items = self.ordinal.items.len();
        let mut machine = Machine::new(&self.program, items.pow(items as u32));
        let (mut count, mut witness) = (Integer::new(), None);
        for distinct in 1..=items {
            let (ties, ranks) = (ties(items, distinct), permutations(distinct));
            for (values, weight) in deals(&self.ordinal.pieces, distinct) {
                let (found, first) = try_orders(&mut machine, &ties, &ranks, &values);
                count += weight * found;
                witness = witness.or(first);
            }
        }
        Ok(self.ordinal.models(count, witness))
    }
}

/// How many orders with just these values satisfy the formula, and the first that does.
fn try_orders(machine: &mut Machine, ties: &[Vec<u8>], ranks: &[Vec<u8>], values: &[Word]) -> (u64, Option<Vec<Word>>) {
    let (each, mut found, mut first) = (ranks[0].len(), 0, None);
    let total = each * ties.len();
    for start in (0..total).step_by(machine.lanes()) {
        let end = total.min(start + machine.lanes());
        let mut at = start;
        while at < end {
            let run = (each - at % each).min(end - at);
            for (item, &tie) in ties[at / each].iter().enumerate() {
                let ranks = &ranks[usize::from(tie)][at % each..][..run];
                machine.load(item, at - start, ranks.iter().map(|&rank| values[usize::from(rank)]));
            }
            at += run;
        }
        machine.run(end - start);
        found += machine.flags(0).iter().sum::<i32>() as u64;
        if found > 0 && first.is_none() {
            let at = start + machine.flags(0).iter().position(|&flag| flag != 0).unwrap_or(0);
            let value = |&tie: &u8| values[usize::from(ranks[usize::from(tie)][at % each])];
            first = Some(ties[at / each].iter().map(value).collect());
        }
    }
    (found, first)
}

/// Every way to put the items into `count` sets of equals, numbered by their first members.
fn ties(items: usize, count: usize) -> Vec<Vec<u8>> {
    let sets = |ties: &[u8]| ties.iter().max().map_or(0, |last| last + 1);
    let mut all = vec![Vec::new()];
    for later in (0..items).rev() {
        let longer = |ties: Vec<u8>| (0..=sets(&ties)).map(move |set| [&ties[..], &[set]].concat());
        let can_finish = |ties: &Vec<u8>| (count.saturating_sub(later)..=count).contains(&usize::from(sets(ties)));
        all = all.into_iter().flat_map(longer).filter(can_finish).collect();
    }
    all
}

/// For each of `count` places, its rank in each permutation.
fn permutations(count: usize) -> Vec<Vec<u8>> {
    let mut places: Vec<Vec<u8>> = vec![vec![0]];
    for size in 1..count as u8 {
        let before = places[0].len();
        for ranks in &mut places {
            *ranks = (0..=size).flat_map(|new| ranks.iter().map(move |&rank| rank + u8::from(rank >= new))).collect();
        }
        places.push((0..=size).flat_map(|new| std::iter::repeat_n(new, before)).collect());
    }
    places
}

/// Every way to take `count` distinct values from the pieces, up to which of a piece's values they are: one ascending
/// example, and how many it stands for.
fn deals(pieces: &[(Word, Word)], count: usize) -> Vec<(Vec<Word>, Integer)> {
    let mut deals = vec![(Vec::new(), Integer::from(1))];
    for &piece in pieces {
        let extend = |(values, weight): (Vec<Word>, Integer)| {
            (0..=size_of(piece).min((count - values.len()) as u128) as usize).map(move |taken| {
                let more = (0..taken as Word).map(|step| simplest_start(piece, taken) + step);
                (values.iter().copied().chain(more).collect(), picks(piece, taken) * &weight)
            })
        };
        deals = deals.into_iter().flat_map(extend).collect();
    }
    deals.retain(|deal| deal.0.len() == count);
    deals.sort_by_key(|deal| deal.0.iter().map(|value| u128::from(value.unsigned_abs())).sum::<u128>());
    deals
}
