//! The decision tree, walked depth first. Only the path to the current class is kept: a finished subtree is two terms.

use std::rc::Rc;

use rug::Integer;

use super::atom::Atom;
use super::class::Class;
use crate::term::{Term, Terms};

/// The inputs for which the answer is yes, and those for which it is unknown.
pub struct Members {
    pub holds: Term,
    pub unknown: Term,
    /// Of `holds`, if every class could be counted and none is unknown.
    pub count: Option<Integer>,
}

/// `holds` and `unknown` within a class, or nothing if the class has no member.
pub(super) type Subtree = Option<[Term; 2]>;

struct Fork {
    /// Absent for a *pick*, whose sides have the same inputs and must give them the same answers.
    cut: Option<(Term, Rc<Atom>)>,
    mark: usize,
    /// Once that side is done.
    when_true: Option<Subtree>,
    serial: u64,
}

#[derive(Default)]
pub(super) struct Tree {
    forks: Vec<Fork>,
    serials: u64,
    /// The side taken at each of the forks that are picks.
    pub picks: Vec<bool>,
    /// Whether the sides of a pick have given different answers.
    pub has_disagreed: bool,
}

/// A node of the tree.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    depth: usize,
    serial: u64,
}

impl Tree {
    pub fn depth(&self) -> usize {
        self.forks.len()
    }

    pub fn here(&self) -> Place {
        Place { depth: self.forks.len(), serial: self.forks.last().map_or(0, |fork| fork.serial) }
    }

    /// Whether the current class lies within the one at that place.
    pub fn is_below(&self, place: Place) -> bool {
        place.depth == 0 || self.forks.get(place.depth - 1).is_some_and(|fork| fork.serial == place.serial)
    }

    /// Goes on with the members on which the condition has this value. A walk of the whole tree starts with `true`.
    pub fn fork(&mut self, class: &mut Class, cut: Option<(Term, Rc<Atom>)>, holds: bool) {
        self.enter(class, Fork { cut, mark: class.mark(), when_true: None, serial: 0 }, holds);
    }

    fn enter(&mut self, class: &mut Class, fork: Fork, side: bool) {
        match &fork.cut {
            Some((_, atom)) => class.assume(atom, side),
            None => self.picks.push(side),
        }
        self.serials += 1;
        self.forks.push(Fork { serial: self.serials, ..fork });
    }

    /// Closes the current class and moves to the next. After the last, gives the whole tree.
    pub fn advance(&mut self, class: &mut Class, terms: &mut Terms, mut done: Subtree) -> Option<Subtree> {
        while let Some(fork) = self.forks.pop() {
            class.undo_to(fork.mark);
            self.picks.pop_if(|_| fork.cut.is_none());
            let Some(when_true) = fork.when_true else {
                self.enter(class, Fork { when_true: Some(done), ..fork }, false);
                return None;
            };
            done = match (when_true, done, fork.cut) {
                (Some(yes), Some(no), Some((condition, _))) if yes != no => {
                    Some([0, 1].map(|at| terms.ite(condition, yes[at], no[at])))
                }
                (Some(yes), Some(no), None) if yes != no => {
                    self.has_disagreed = true;
                    Some([Term::FALSE, Term::TRUE])
                }
                (yes, no, _) => yes.or(no),
            };
        }
        Some(done)
    }
}
