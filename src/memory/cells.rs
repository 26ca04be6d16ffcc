//! An object's cells, as a stack of layers. Cloning shares every layer.

use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use rustc_hash::FxBuildHasher;
use smallvec::smallvec;

use super::layer::{Index, Layer};

/// A run of more indexed layers than this is folded into one, which bounds the cost of a read.
const MOST_LAYERS: u32 = 12;

/// Cells that hold a `V`, some written at a symbolic index `S`.
#[derive(Clone)]
pub struct Cells<V, S> {
    top: Rc<Stack<V, S>>,
    size: u32,
    /// The XOR of a hash for each (index, value) that differs from the fill, so layering does not show in it.
    hash: u64,
}

struct Stack<V, S> {
    layer: Layer<V, S>,
    below: Option<Rc<Stack<V, S>>>,
    /// How many indexed layers lie directly below.
    run: u32,
}

/// What two copies of an object did since they forked.
pub enum Difference<V, S> {
    /// They may differ in these cells alone.
    Cells(Vec<u32>),
    /// At least one wrote at a symbolic index. Each made its writes, oldest first, on top of `shared`.
    Writes { shared: Cells<V, S>, left: Vec<(Index<S>, V)>, right: Vec<(Index<S>, V)> },
}

impl<V: Copy + Eq + Hash, S: Copy + Eq + Hash> Cells<V, S> {
    /// Takes a few bytes, whatever the size.
    pub fn new(size: u32, fill: V) -> Self {
        Cells { top: Rc::new(Stack { layer: Layer::Allocated(fill), below: None, run: 0 }), size, hash: 0 }
    }

    pub fn size(&self) -> u32 {
        self.size
    }

    /// The last value written to just this cell. `shadow` gets the later symbolic writes, newest first.
    #[inline]
    pub fn read(&self, index: u32, mut shadow: impl FnMut(S, V)) -> V {
        let mut stack = &*self.top;
        loop {
            if let Layer::Symbolic(writes) = &stack.layer {
                writes.iter().rev().for_each(|&(at, value)| shadow(at, value));
            }
            match (stack.layer.get(index), &stack.below) {
                (Some(value), _) => return value,
                (None, Some(below)) => stack = below,
                (None, None) => unreachable!("the bottom layer holds every cell"),
            }
        }
    }

    /// Writes a cell below `size`. Gives the number of earlier writes that it had to copy.
    pub fn write(&mut self, index: u32, value: V) -> usize {
        let mut is_shadowed = false;
        let old = self.read(index, |_, _| is_shadowed = true);
        if old == value && !is_shadowed {
            return 0;
        }
        self.hash ^= mix(&(index, old)) ^ mix(&(index, value));
        let mut copied = 0;
        match Rc::get_mut(&mut self.top).filter(|top| top.layer.is_indexed()) {
            Some(top) => {
                let is_undone = top.below.as_ref().is_some_and(|below| below.layer.get(index) == Some(value));
                if !(is_undone && top.layer.forget(index)) {
                    top.layer.set(index, value, self.size);
                }
            }
            None => {
                self.push(Layer::Sparse(smallvec![(index, value)]));
                copied = self.top.layer.len() - 1;
            }
        }
        self.drop_useless_layers();
        copied
    }

    /// Gives the number of earlier writes that it looked through.
    pub fn write_symbolic(&mut self, index: S, value: V) -> usize {
        self.hash = mix(&(self.hash, index, value));
        match Rc::get_mut(&mut self.top).map(|top| &mut top.layer) {
            Some(Layer::Symbolic(writes)) => {
                writes.retain(|&(earlier, _)| earlier != index);
                writes.push((index, value));
                writes.len()
            }
            _ => {
                self.push(Layer::Symbolic(vec![(index, value)]));
                0
            }
        }
    }

    /// Every write that may still show, oldest first.
    pub fn writes(&self) -> Vec<(Index<S>, V)> {
        writes_above(&self.top, None)
    }

    /// Whether these are copies that neither has written to.
    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.top, &other.top)
    }

    /// Whether two copies of one object certainly hold the same values, however they are layered.
    pub fn has_same_contents(&self, other: &Self) -> bool {
        let view = |cells: &Self, index: u32| {
            let mut shadows = Vec::new();
            (cells.read(index, |at, value| shadows.push((at, value))), shadows)
        };
        let is_equal = |index: &u32| view(self, *index) == view(other, *index);
        self.is_same(other)
            || self.hash == other.hash
                && matches!(self.difference(other), Difference::Cells(cells) if cells.iter().all(is_equal))
    }

    /// `other` must be a copy of the same object.
    pub fn difference(&self, other: &Self) -> Difference<V, S> {
        let is_shared = |stack: &&Rc<Stack<V, S>>| layers(&other.top).any(|theirs| Rc::ptr_eq(stack, theirs));
        let shared = layers(&self.top).find(is_shared).unwrap_or(&self.top);
        let (left, right) = (writes_above(&self.top, Some(shared)), writes_above(&other.top, Some(shared)));
        let known = |(index, _): &(Index<S>, V)| if let Index::At(index) = index { Some(*index) } else { None };
        match left.iter().chain(&right).map(known).collect::<Option<Vec<u32>>>() {
            Some(mut cells) => {
                cells.sort_unstable();
                cells.dedup();
                Difference::Cells(cells)
            }
            None => {
                let shared = Cells { top: shared.clone(), size: self.size, hash: mix(&(self.hash, other.hash)) };
                Difference::Writes { shared, left, right }
            }
        }
    }

    fn push(&mut self, mut layer: Layer<V, S>) {
        let mut below = self.top.clone();
        let mut run = if below.layer.is_indexed() { below.run + 1 } else { 0 };
        if layer.is_indexed() && run >= MOST_LAYERS {
            below = layers(&self.top).find(|stack| !stack.layer.is_indexed()).unwrap_or(&self.top).clone();
            let mut writes = writes_above(&self.top, Some(&below));
            layer.each_write(|index, value| writes.push((index, value)));
            for (index, value) in writes {
                let Index::At(index) = index else { continue };
                layer.set(index, value, self.size);
            }
            run = 0;
        }
        self.top = Rc::new(Stack { layer, below: Some(below), run });
    }

    /// Drops the layers that the top one hides, and the top one if it is empty. The allocated layer always stays, so
    /// that any two copies share something.
    fn drop_useless_layers(&mut self) {
        let Some(top) = Rc::get_mut(&mut self.top) else { return };
        let hides_all = top.layer.len() == self.size as usize;
        while let Some(below) = top.below.as_ref().filter(|below| hides_all || top.layer.hides(&below.layer)) {
            let Some(next) = below.below.clone() else { break };
            top.run = if next.layer.is_indexed() { next.run + 1 } else { 0 };
            top.below = Some(next);
        }
        if top.layer.len() == 0
            && let Some(below) = top.below.take()
        {
            self.top = below;
        }
    }
}

/// Frees a long stack without recursing.
impl<V, S> Drop for Stack<V, S> {
    fn drop(&mut self) {
        let mut next = self.below.take();
        while let Some(mut stack) = next.and_then(Rc::into_inner) {
            next = stack.below.take();
        }
    }
}

/// Newest first.
fn layers<V, S>(top: &Rc<Stack<V, S>>) -> impl Iterator<Item = &Rc<Stack<V, S>>> {
    std::iter::successors(Some(top), |stack| stack.below.as_ref())
}

fn writes_above<V: Copy, S: Copy>(top: &Rc<Stack<V, S>>, floor: Option<&Rc<Stack<V, S>>>) -> Vec<(Index<S>, V)> {
    let above: Vec<_> = layers(top).take_while(|stack| floor.is_none_or(|floor| !Rc::ptr_eq(stack, floor))).collect();
    let mut writes = Vec::new();
    for stack in above.into_iter().rev() {
        stack.layer.each_write(|index, value| writes.push((index, value)));
    }
    writes
}

fn mix(value: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A symbolic index is tested as one whose cell only the test knows.
    type Tested = Cells<u8, u32>;

    fn contents(cells: &Tested) -> Vec<u8> {
        let cell = |index| {
            let mut shadow = None;
            let value = cells.read(index, |at, value| shadow = shadow.or((at == index).then_some(value)));
            shadow.unwrap_or(value)
        };
        (0..cells.size()).map(cell).collect()
    }

    fn replay(mut cells: Tested, writes: Vec<(Index<u32>, u8)>) -> Vec<u8> {
        for (index, value) in writes {
            match index {
                Index::At(index) => _ = cells.write(index, value),
                Index::Symbolic(index) => _ = cells.write_symbolic(index, value),
            }
        }
        contents(&cells)
    }

    #[test]
    fn forked_copies_behave_as_plain_vectors() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (size, uses_symbols) = (random.u32(1..70), seed % 2 == 0);
            let mut states = vec![(Tested::new(size, 0), vec![0; size as usize])];
            for _ in 0..400 {
                let at = states.len() - 1 - random.usize(..states.len().min(3));
                let (index, value) = (random.u32(..size), random.u8(..3));
                if random.u8(..4) == 0 {
                    states.push(states[at].clone());
                }
                if uses_symbols && random.u8(..10) == 0 {
                    states[at].0.write_symbolic(index, value);
                } else {
                    states[at].0.write(index, value);
                }
                states[at].1[index as usize] = value;
                assert_eq!(contents(&states[at].0), states[at].1, "seed {seed}");
                check_pair(&states[at], &states[random.usize(..states.len())], uses_symbols);
            }
        }
    }

    fn check_pair((left, plain_left): &(Tested, Vec<u8>), (right, plain_right): &(Tested, Vec<u8>), has_symbols: bool) {
        let is_equal = plain_left == plain_right;
        assert!(left.has_same_contents(right) == is_equal || has_symbols && is_equal);
        match left.difference(right) {
            Difference::Cells(cells) => {
                assert!(
                    (0..left.size())
                        .all(|at| cells.contains(&at) || plain_left[at as usize] == plain_right[at as usize])
                );
            }
            Difference::Writes { shared, left, right } => {
                assert_eq!((&replay(shared.clone(), left), &replay(shared, right)), (plain_left, plain_right));
            }
        }
    }

    #[test]
    fn useless_layers_are_dropped() {
        let original = Tested::new(100, 0);
        let mut copy = original.clone();
        copy.write(5, 0);
        assert!(copy.is_same(&original), "a write that changes nothing is skipped");
        copy.write(5, 1);
        let fork = copy.clone();
        copy.write(5, 2);
        assert_eq!(layers(&copy.top).count(), 2, "the layer that `fork` holds is hidden");
        copy.write(5, 0);
        assert!(copy.is_same(&original) && !fork.is_same(&original), "an undone write leaves nothing");
    }
}
