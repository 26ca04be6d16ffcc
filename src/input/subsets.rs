//! Numbers the subsets of each size, so that one variable picks a set and each set counts once.
//!
//! This is the combinatorial number system: the members at positions c₁ < … < cₖ have the number C(c₁, 1) + … + C(cₖ, k).

use crate::input::Value;
use crate::ir::{Binary, Sort, Word};
use crate::term::{Term, Terms};

/// The sets that can be made of some values.
#[derive(Debug, PartialEq, Eq)]
pub struct Subsets {
    /// In ascending order.
    pub members: Vec<Value>,
    /// `binomials[k][n]` is C(n, k).
    binomials: Vec<Vec<Word>>,
}

impl Subsets {
    /// Those of up to `largest` members. `None` if there are too many of some size for a `long` to number.
    pub fn new(members: Vec<Value>, largest: usize) -> Option<Subsets> {
        let mut binomials: Vec<Vec<Word>> = vec![vec![1; members.len() + 1]];
        for smaller in 0..largest {
            let mut row: Vec<Word> = vec![0];
            for count in 0..members.len() {
                row.push(row[count].checked_add(binomials[smaller][count])?);
            }
            binomials.push(row);
        }
        Some(Subsets { members, binomials })
    }

    pub(super) fn count(&self, size: usize) -> Word {
        self.binomials[size][self.members.len()]
    }

    /// The members of the set with this number, in ascending order.
    pub(super) fn nth(&self, size: usize, mut number: Word) -> Vec<Value> {
        let mut members = vec![Value::Null; size];
        for (member, row) in members.iter_mut().zip(&self.binomials[1..]).rev() {
            let position = row.partition_point(|&binomial| binomial <= number) - 1;
            number -= row[position];
            member.clone_from(&self.members[position]);
        }
        members
    }

    /// The inverse of `nth`.
    pub(super) fn number_of<'a>(&self, members: impl Iterator<Item = &'a Value>) -> Option<Word> {
        let (mut number, mut next) = (0, 0);
        for (member, row) in members.zip(&self.binomials[1..]) {
            let position = next + self.members[next..].iter().position(|known| known == member)?;
            (number, next) = (number + row[position], position + 1);
        }
        Some(number)
    }

    /// As `nth`, but gives each member's position as a term.
    pub(super) fn positions(&self, terms: &mut Terms, size: usize, mut number: Term) -> Vec<Term> {
        let sort = terms.sort(number);
        let mut positions = Vec::new();
        for (least, row) in self.binomials[1..=size].iter().enumerate().rev() {
            let (mut position, mut passed) = (terms.int(least as i32), terms.constant(sort, 0));
            // Each larger member needs a position above this one.
            let end = self.members.len() - (size - 1 - least);
            for (candidate, &binomial) in row.iter().enumerate().take(end).skip(least + 1) {
                let [here, binomial] = [terms.constant(Sort::Int, candidate as Word), terms.constant(sort, binomial)];
                let is_reached = terms.binary(Binary::Le, binomial, number);
                (position, passed) = (terms.ite(is_reached, here, position), terms.ite(is_reached, binomial, passed));
            }
            number = terms.binary(Binary::Sub, number, passed);
            positions.push(position);
        }
        positions.reverse();
        positions
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::ir::Primitive;
    use crate::term::Variable;

    #[test]
    fn each_set_has_one_number_as_values_and_as_terms() {
        let int = |word| Value::Primitive(Primitive::Int, word);
        let subsets = Subsets::new((0..7).map(int).collect(), 7).unwrap();
        for size in 0..=7 {
            let count = subsets.count(size);
            assert_eq!(count as usize, (0..128u8).filter(|bits| bits.count_ones() as usize == size).count());
            let mut terms = Terms::new([Variable::between(Sort::Int, 0, count - 1)]);
            let number = terms.variable(0);
            let (positions, mut seen) = (subsets.positions(&mut terms, size, number), BTreeSet::new());
            for number in 0..count {
                let members = subsets.nth(size, number);
                assert_eq!(subsets.number_of(members.iter()), Some(number));
                assert!(positions.iter().map(|&term| int(terms.evaluate(term, &[number]))).eq(members.iter().cloned()));
                assert!(seen.insert(members));
            }
        }
    }
}
