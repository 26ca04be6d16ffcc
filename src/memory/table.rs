//! A persistent table from small numbers to objects. Cloning shares everything, and two copies are compared by
//! visiting only the parts that either has touched.

use std::rc::Rc;

const BITS: u32 = 3;
const WIDTH: usize = 1 << BITS;

#[derive(Clone)]
pub struct Table<T> {
    root: Option<Rc<Node<T>>>,
    /// How many levels of branches lie above the leaves.
    height: u32,
}

#[derive(Clone)]
enum Node<T> {
    Leaf([Option<T>; WIDTH]),
    Branch([Option<Rc<Node<T>>>; WIDTH]),
}

fn digit(key: u32, level: u32) -> usize {
    (key >> (level * BITS)) as usize % WIDTH
}

impl<T: Clone> Table<T> {
    pub fn new() -> Self {
        Table { root: None, height: 0 }
    }

    #[inline]
    pub fn get(&self, key: u32) -> Option<&T> {
        let (mut node, mut level) = (self.root.as_deref().filter(|_| self.has_room(key))?, self.height);
        loop {
            match node {
                Node::Leaf(entries) => return entries[digit(key, 0)].as_ref(),
                Node::Branch(children) => node = children[digit(key, level)].as_deref()?,
            }
            level -= 1;
        }
    }

    /// The key's place, which this copy now owns alone.
    pub fn entry(&mut self, key: u32) -> &mut Option<T> {
        while !self.has_room(key) {
            self.grow();
        }
        let (mut place, mut level) = (&mut self.root, self.height);
        loop {
            let empty = || if level == 0 { Node::Leaf(Default::default()) } else { Node::Branch(Default::default()) };
            match Rc::make_mut(place.get_or_insert_with(|| Rc::new(empty()))) {
                Node::Leaf(entries) => return &mut entries[digit(key, 0)],
                Node::Branch(children) => place = &mut children[digit(key, level)],
            }
            level -= 1;
        }
    }

    /// Adds the entries that only `other` has, and calls `join` on those that both have and may have changed.
    pub fn absorb(&mut self, mut other: Self, join: &mut impl FnMut(&mut T, &T)) {
        self.level_with(&mut other);
        absorb(&mut self.root, &other.root, join);
    }

    /// Whether `test` holds for each entry that both have and may have changed.
    pub fn all_shared(&self, other: &Self, test: &impl Fn(&T, &T) -> bool) -> bool {
        let (mut left, mut right) = (self.clone(), other.clone());
        left.level_with(&mut right);
        all_shared(&left.root, &right.root, test)
    }

    fn has_room(&self, key: u32) -> bool {
        u64::from(key) >> ((self.height + 1) * BITS) == 0
    }

    fn grow(&mut self) {
        let mut children: [_; WIDTH] = Default::default();
        children[0] = self.root.take();
        (self.root, self.height) = (Some(Rc::new(Node::Branch(children))), self.height + 1);
    }

    fn level_with(&mut self, other: &mut Self) {
        while self.height != other.height {
            if self.height < other.height { self.grow() } else { other.grow() }
        }
    }
}

fn absorb<T: Clone>(place: &mut Option<Rc<Node<T>>>, other: &Option<Rc<Node<T>>>, join: &mut impl FnMut(&mut T, &T)) {
    match (place, other) {
        (Some(ours), Some(theirs)) if !Rc::ptr_eq(ours, theirs) => match (Rc::make_mut(ours), &**theirs) {
            (Node::Branch(ours), Node::Branch(theirs)) => {
                ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| absorb(ours, theirs, join));
            }
            (Node::Leaf(ours), Node::Leaf(theirs)) => {
                for pair in ours.iter_mut().zip(theirs) {
                    match pair {
                        (Some(ours), Some(theirs)) => join(ours, theirs),
                        (ours @ None, theirs) => ours.clone_from(theirs),
                        _ => {}
                    }
                }
            }
            _ => {}
        },
        (place @ None, _) => place.clone_from(other),
        _ => {}
    }
}

fn all_shared<T>(left: &Option<Rc<Node<T>>>, right: &Option<Rc<Node<T>>>, test: &impl Fn(&T, &T) -> bool) -> bool {
    let (Some(left), Some(right)) = (left, right) else { return true };
    match (&**left, &**right) {
        _ if Rc::ptr_eq(left, right) => true,
        (Node::Branch(left), Node::Branch(right)) => left.iter().zip(right).all(|(a, b)| all_shared(a, b, test)),
        (Node::Leaf(left), Node::Leaf(right)) => {
            left.iter().zip(right).all(|(a, b)| a.as_ref().zip(b.as_ref()).is_none_or(|(a, b)| test(a, b)))
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn absorbing_joins_what_both_have_and_keeps_the_rest() {
        let mut left = Table::new();
        *left.entry(1) = Some(10);
        let mut right = left.clone();
        *right.entry(1) = Some(20);
        *right.entry(5000) = Some(30);
        *left.entry(70) = Some(40);
        assert!(!left.all_shared(&right, &|a, b| a == b));
        left.absorb(right, &mut |ours, theirs| *ours += theirs);
        assert_eq!(
            [1, 70, 5000, 2, 1 << 30].map(|key| left.get(key).copied()),
            [Some(30), Some(40), Some(30), None, None]
        );
    }
}
