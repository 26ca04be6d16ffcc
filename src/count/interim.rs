//! Plain versions of the lanes, enumeration and propagation, until the tuned ones land.

pub mod tally {
    #[derive(Clone, Debug)]
    pub struct Tally {
        pub count: rug::Integer,
        pub witness: Option<Vec<crate::ir::Word>>,
    }
}

pub mod lanes {
    pub fn holds_on(formula: &crate::term::Formula, rows: &[Vec<crate::ir::Word>]) -> Vec<bool> {
        rows.iter().map(|row| formula.holds(row)).collect()
    }
}

pub mod enumerate {
    use super::tally::Tally;
    use crate::budget::{Budget, Exhausted, Work};
    use crate::term::Formula;

    pub fn cost(formula: &Formula) -> Option<Work> {
        (crate::count::domain_size(formula.variables()) * formula.terms().len()).to_u64()
    }

    fn inputs(formula: &Formula) -> impl Iterator<Item = Vec<i64>> {
        (0..crate::count::domain_size(formula.variables()).to_u64_wrapping()).map(|mut index| {
            let value = |variable: &crate::term::Variable| {
                let value = variable.nth(index % variable.size() as u64);
                index /= variable.size() as u64;
                value
            };
            formula.variables().iter().map(value).collect()
        })
    }

    pub fn count(formula: &Formula, budget: &mut Budget) -> Result<Tally, Exhausted> {
        budget.spend(cost(formula).ok_or(Exhausted)?)?;
        let count = inputs(formula).filter(|input| formula.holds(input)).count().into();
        Ok(Tally { count, witness: inputs(formula).find(|input| formula.holds(input)) })
    }

    pub fn members(formula: &Formula, budget: &mut Budget) -> Result<Vec<u64>, Exhausted> {
        budget.spend(cost(formula).ok_or(Exhausted)?)?;
        let holds: Vec<bool> = inputs(formula).map(|input| formula.holds(&input)).collect();
        Ok(holds.chunks(64).map(|bits| bits.iter().rev().fold(0, |word, &bit| word << 1 | u64::from(bit))).collect())
    }
}

pub mod propagate {
    use crate::budget::{Budget, Exhausted};

    pub fn count(_: &crate::term::Formula, _: &mut Budget) -> Result<super::tally::Tally, Exhausted> {
        Err(Exhausted)
    }
}
