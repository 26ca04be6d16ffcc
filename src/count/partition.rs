//! Disjoint sets of small numbers.

use rustc_hash::FxHashMap;

pub struct Partition {
    parents: Vec<usize>,
}

impl Partition {
    /// Each number below `size` in a set of its own.
    pub fn new(size: usize) -> Partition {
        Partition { parents: (0..size).collect() }
    }

    /// Merges the sets of `a` and `b`, and gives a member of the result.
    pub fn join(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[b] = a;
        a
    }

    /// Gathers the items whose numbers share a set. Groups and their items keep the order in which they came.
    pub fn group<T>(&mut self, items: impl Iterator<Item = (usize, T)>) -> Vec<Vec<T>> {
        let mut places = FxHashMap::default();
        let mut groups = Vec::new();
        for (number, item) in items {
            let place = *places.entry(self.root(number)).or_insert_with(|| {
                groups.push(Vec::new());
                groups.len() - 1
            });
            groups[place].push(item);
        }
        groups
    }

    fn root(&mut self, mut number: usize) -> usize {
        while self.parents[number] != number {
            self.parents[number] = self.parents[self.parents[number]];
            number = self.parents[number];
        }
        number
    }
}
