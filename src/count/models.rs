//! What an exact counter finds.

use rug::Integer;

use crate::ir::Word;
use crate::term::Variable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Models {
    /// How many assignments satisfy the formula.
    pub count: Integer,
    /// One of them, unless there is none.
    pub witness: Option<Vec<Word>>,
}

/// How many inputs there are.
pub fn domain_size(variables: &[Variable]) -> Integer {
    variables.iter().fold(Integer::from(1), |size, variable| size * variable.size())
}

impl Models {
    /// The models over all the variables, from the count over those that are `used` and a value for each of those.
    pub fn over(variables: &[Variable], used: &[usize], count: Integer, values: Option<Vec<Word>>) -> Models {
        let unused = (0..variables.len()).filter(|index| !used.contains(index));
        let witness = values.map(|values| {
            let mut assignment: Vec<Word> = variables.iter().map(|variable| variable.nearest(0)).collect();
            used.iter().zip(values).for_each(|(&index, value)| assignment[index] = value);
            assignment
        });
        Models { count: unused.fold(count, |count, index| count * variables[index].size()), witness }
    }

    /// Asserts that the count is `truth`, and that there is a witness if there can be.
    #[cfg(test)]
    pub fn check(&self, formula: &crate::term::Formula, truth: &Integer, seed: u64) {
        let is_input = |input: &[Word]| input.iter().zip(formula.variables()).all(|(&value, of)| of.contains(value));
        assert_eq!(&self.count, truth, "seed {seed}");
        let is_sound = self.witness.as_ref().map(|input| is_input(input) && formula.holds(input));
        assert_eq!(is_sound, (*truth > 0).then_some(true), "seed {seed}");
    }
}
