//! What is known at one point of a method about which variables have been assigned.

use smallvec::SmallVec;

/// A set of variables' numbers.
#[derive(Clone, Default)]
pub struct Set(SmallVec<[u64; 2]>);

impl Set {
    pub fn contains(&self, variable: usize) -> bool {
        self.0.get(variable / 64).is_some_and(|word| word >> (variable % 64) & 1 == 1)
    }

    pub fn set(&mut self, variable: usize, is_member: bool) {
        self.0.resize(self.0.len().max(variable / 64 + 1), 0);
        let word = &mut self.0[variable / 64];
        *word = *word & !(1 << (variable % 64)) | u64::from(is_member) << (variable % 64);
    }

    pub fn add_all(&mut self, other: &Set) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    pub fn keep_only(&mut self, other: &Set) {
        self.0.truncate(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }
}

/// The default is what holds where no run can be: every variable is both definitely assigned and unassigned.
#[derive(Clone, Default)]
pub struct Facts {
    /// Those that are not definitely assigned.
    pub may_be_unassigned: Set,
    /// Those that are not definitely unassigned.
    pub may_be_assigned: Set,
}

impl Facts {
    pub fn set(&mut self, variable: usize, is_assigned: bool) {
        self.may_be_unassigned.set(variable, !is_assigned);
        self.may_be_assigned.set(variable, is_assigned);
    }

    /// Makes these the facts where two ways meet.
    pub fn join(&mut self, other: &Facts) {
        self.may_be_unassigned.add_all(&other.may_be_unassigned);
        self.may_be_assigned.add_all(&other.may_be_assigned);
    }

    /// Makes these the facts once a `finally` has also run, at whose end `finally` hold.
    pub fn pass_through(&mut self, finally: &Facts) {
        self.may_be_unassigned.keep_only(&finally.may_be_unassigned);
        self.may_be_assigned.add_all(&finally.may_be_assigned);
    }
}
