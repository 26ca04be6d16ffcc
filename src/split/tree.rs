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
    condition: Term,
    atom: Rc<Atom>,
    mark: usize,
    /// Once that side is done.
    when_true: Option<Subtree>,
    serial: u64,
}

#[derive(Default)]
pub(super) struct Tree {
    forks: Vec<Fork>,
    serials: u64,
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
    pub fn fork(&mut self, class: &mut Class, (condition, atom): (Term, Rc<Atom>), holds: bool) {
        self.serials += 1;
        let mark = class.mark();
        class.assume(&atom, holds);
        self.forks.push(Fork { condition, atom, mark, when_true: None, serial: self.serials });
    }

    /// Closes the current class and moves to the next. After the last, gives the whole tree.
    pub fn advance(&mut self, class: &mut Class, terms: &mut Terms, mut done: Subtree) -> Option<Subtree> {
        while let Some(mut fork) = self.forks.pop() {
            class.undo_to(fork.mark);
            let Some(when_true) = fork.when_true else {
                self.serials += 1;
                class.assume(&fork.atom, false);
                (fork.when_true, fork.serial) = (Some(done), self.serials);
                self.forks.push(fork);
                return None;
            };
            done = match (when_true, done) {
                (Some(yes), Some(no)) if yes != no => Some([0, 1].map(|at| terms.ite(fork.condition, yes[at], no[at]))),
                (yes, no) => yes.or(no),
            };
        }
        Some(done)
    }
}
