//! A class of inputs: the values that each subject may take, which are equal, which differ, and which come before which.
//!
//! What it says is always true of every member. It may miss what follows from several facts, or that it has no member.

use smallvec::{SmallVec, smallvec};

use super::atom::{Atom, Pairs, Subject};
use super::ranges::Ranges;
use crate::budget::Work;

#[derive(Default)]
pub(super) struct Class {
    /// Equal subjects form a tree, whose root has the values of all.
    parents: Vec<Subject>,
    values: Vec<Ranges>,
    /// In each of these, some pair differs.
    pub apart: Vec<Pairs>,
    /// The first is at most the second, or if the flag is set less.
    order: Vec<(Subject, Subject, bool)>,
    changes: Vec<Change>,
}

enum Change {
    Narrowed(Subject, Ranges),
    Joined(Subject),
    SetApart,
    Ordered,
}

impl Class {
    /// Takes in the subjects that are new.
    pub fn extend_to(&mut self, subjects: &[Ranges]) {
        self.parents.extend(self.parents.len()..subjects.len());
        self.values.extend_from_slice(&subjects[self.values.len()..]);
    }

    pub fn root(&self, mut subject: Subject) -> Subject {
        while self.parents[subject] != subject {
            subject = self.parents[subject];
        }
        subject
    }

    pub fn values(&self, subject: Subject) -> &Ranges {
        &self.values[self.root(subject)]
    }

    /// Whether values, equalities and differences of the first `inputs` subjects and of constants are all that it has been told.
    pub fn is_plain(&self, inputs: usize) -> bool {
        let is_plain = |change: &Change| match change {
            Change::Narrowed(subject, _) | Change::Joined(subject) => *subject < inputs,
            Change::SetApart => true,
            Change::Ordered => false,
        };
        let is_known = |subject: Subject| subject < inputs || self.values[subject].only_value().is_some();
        self.changes.iter().all(is_plain) && self.apart.iter().flatten().all(|&(a, b)| is_known(a) && is_known(b))
    }

    /// Whether it plainly has no member.
    pub fn is_absurd(&self) -> bool {
        self.is_apart(&[])
    }

    /// The inputs whose values have been narrowed, or which have been joined to another, as `Terms::support` has them.
    pub fn touched(&self, inputs: usize) -> u64 {
        self.changes.iter().fold(0, |touched, change| match change {
            Change::Narrowed(subject, _) | Change::Joined(subject) if *subject < inputs => {
                touched | 1 << (subject % 64)
            }
            _ => touched,
        })
    }

    /// The value that the atom has throughout the class, if that is plain.
    pub fn settles(&self, atom: &Atom) -> Option<bool> {
        match *atom {
            Atom::Within(subject, ref sides) => {
                sides.iter().position(|side| self.values(subject).is_within(side)).map(|side| side == 1)
            }
            Atom::Equal(ref pairs) => self.are_equal(pairs),
            Atom::Less(a, b) => {
                let (a, b) = (self.root(a), self.root(b));
                let Some((first, second)) = self.values[a].bounds().zip(self.values[b].bounds()) else {
                    return Some(false);
                };
                match self.comes_before(a, b) {
                    _ if a == b || first.0 >= second.1 => Some(false),
                    _ if first.1 < second.0 => Some(true),
                    Some(true) => Some(true),
                    Some(false) if self.is_apart(&[(a, b)]) => Some(true),
                    _ => self.comes_before(b, a).map(|_| false),
                }
            }
        }
    }

    fn are_equal(&self, pairs: &Pairs) -> Option<bool> {
        let open = self.open_pairs(pairs);
        let orders = |&(a, b): &(Subject, Subject)| [self.comes_before(a, b), self.comes_before(b, a)];
        let differs = |pair: &(Subject, Subject)| {
            !self.values[pair.0].meets(&self.values[pair.1]) || orders(pair).contains(&Some(true))
        };
        if open.iter().all(|pair| orders(pair) == [Some(false); 2]) {
            Some(true)
        } else {
            (open.iter().any(differs) || self.is_apart(&open)).then_some(false)
        }
    }

    /// The roots of those pairs that are not plainly equal.
    fn open_pairs(&self, pairs: &Pairs) -> Pairs {
        let roots = pairs.iter().map(|pair| (self.root(pair.0), self.root(pair.1)));
        roots.filter(|&(a, b)| !self.are_plainly_equal(a, b)).collect()
    }

    fn are_plainly_equal(&self, a: Subject, b: Subject) -> bool {
        a == b || self.values[a].only_value().is_some_and(|value| self.values[b].only_value() == Some(value))
    }

    /// Whether one of these pairs of roots is known to differ.
    fn is_apart(&self, open: &[(Subject, Subject)]) -> bool {
        let is_covered = |pair: &(Subject, Subject)| {
            let (a, b) = (self.root(pair.0), self.root(pair.1));
            self.are_plainly_equal(a, b) || open.contains(&(a, b)) || open.contains(&(b, a))
        };
        self.apart.iter().any(|pairs| pairs.iter().all(is_covered))
    }

    /// Whether any subjects have been put in order.
    pub fn has_an_order(&self) -> bool {
        !self.order.is_empty()
    }

    /// Whether the first is known to be at most the second.
    pub fn is_at_most(&self, a: Subject, b: Subject) -> bool {
        self.settles(&Atom::Less(b, a)) == Some(false)
    }

    /// If a chain of comparisons leads from one root to the other, whether one has a strict step.
    fn comes_before(&self, from: Subject, to: Subject) -> Option<bool> {
        self.has_an_order().then(|| self.reached_from(from)[to])?
    }

    /// The same for each root.
    fn reached_from(&self, from: Subject) -> SmallVec<[Option<bool>; 64]> {
        let mut reached: SmallVec<_> = smallvec![None; self.parents.len()];
        reached[from] = Some(false);
        let mut follow = |&(first, second, is_strict): &(Subject, Subject, bool)| {
            let Some(was_strict) = reached[self.root(first)] else { return false };
            let (known, found) = (&mut reached[self.root(second)], Some(was_strict || is_strict));
            let is_news = *known < found;
            *known = found.max(*known);
            is_news
        };
        // A chain is mostly made from one end, so one pass each way follows it whole.
        while self.order.iter().chain(self.order.iter().rev()).filter(|step| follow(step)).count() > 0 {}
        reached
    }

    /// The work of settling a comparison.
    pub fn work_to_compare(&self) -> Work {
        let orders = if self.order.is_empty() { 0 } else { 10 * self.order.len() + self.parents.len() / 16 };
        (2 * self.apart.len() + orders) as Work
    }

    /// Keeps the members on which the atom has this value.
    pub fn assume(&mut self, atom: &Atom, holds: bool) {
        match *atom {
            Atom::Within(subject, ref sides) => self.narrow(subject, &sides[usize::from(holds)]),
            Atom::Equal(ref pairs) if holds => {
                for &(a, b) in pairs {
                    self.join_ring(a, b);
                    self.join_ring(b, a);
                    self.join(a, b);
                }
            }
            Atom::Equal(ref pairs) => match self.open_pairs(pairs)[..] {
                [(a, b)] if self.values[b].only_value().is_some() => self.narrow(a, &self.values[b].complement()),
                [(a, b)] if self.values[a].only_value().is_some() => self.narrow(b, &self.values[a].complement()),
                ref open => self.set_apart(open),
            },
            Atom::Less(a, b) if holds => self.put_in_order(a, b, true),
            Atom::Less(a, b) => self.put_in_order(b, a, self.is_apart(&[(self.root(a), self.root(b))])),
        }
    }

    fn narrow(&mut self, subject: Subject, allowed: &Ranges) {
        let root = self.root(subject);
        let narrowed = self.values[root].and(allowed);
        self.changes.push(Change::Narrowed(root, std::mem::replace(&mut self.values[root], narrowed)));
    }

    /// The lesser root stays, so that the root of an input is an input.
    fn join(&mut self, a: Subject, b: Subject) {
        let (a, b) = (self.root(a), self.root(b));
        let (kept, joined) = (a.min(b), a.max(b));
        if !self.values[kept].is_within(&self.values[joined]) {
            self.narrow(kept, &self.values[joined].clone());
        }
        // One value says all that there is to say.
        if kept != joined && self.values[joined].only_value().is_none() {
            self.parents[joined] = kept;
            self.changes.push(Change::Joined(joined));
        }
    }

    fn put_in_order(&mut self, first: Subject, second: Subject, is_strict: bool) {
        let gap = i64::from(is_strict);
        match (self.values(first).only_value(), self.values(second).only_value()) {
            (Some(low), _) => self.narrow(second, &Ranges::between(low.saturating_add(gap), i64::MAX)),
            (_, Some(high)) => self.narrow(first, &Ranges::between(i64::MIN, high.saturating_sub(gap))),
            _ => {
                self.order.push((first, second, is_strict));
                self.changes.push(Change::Ordered);
                if !is_strict {
                    self.join_ring(first, second);
                }
            }
        }
    }

    /// Given that `first` is at most `second`, all on a chain that leads back are equal.
    fn join_ring(&mut self, first: Subject, second: Subject) {
        if !self.has_an_order() {
            return;
        }
        let (first, reached) = (self.root(first), self.reached_from(self.root(second)));
        if reached[first].is_some() {
            let is_on_ring = |&it: &Subject| reached[it].is_some() && self.comes_before(it, first).is_some();
            let ring: Vec<_> = (0..reached.len()).filter(is_on_ring).collect();
            ring.into_iter().for_each(|subject| self.join(first, subject));
        }
    }

    /// Two roots that differ are in strict order if they are in any, which a longer chain then shows too.
    fn set_apart(&mut self, pairs: &[(Subject, Subject)]) {
        self.apart.push(pairs.into());
        self.changes.push(Change::SetApart);
        if let [(a, b)] = *pairs
            && let Some((first, second)) =
                [(a, b), (b, a)].into_iter().find(|it| self.comes_before(it.0, it.1).is_some())
        {
            self.put_in_order(first, second, true);
        }
    }

    /// A point that it can be taken back to.
    pub fn mark(&self) -> usize {
        self.changes.len()
    }

    pub fn undo_to(&mut self, mark: usize) {
        for change in self.changes.drain(mark..).rev() {
            match change {
                Change::Narrowed(subject, values) => self.values[subject] = values,
                Change::Joined(subject) => self.parents[subject] = subject,
                Change::SetApart => drop(self.apart.pop()),
                Change::Ordered => drop(self.order.pop()),
            }
        }
    }
}
