//! One layer of an object: the writes that a state made between two forks.

use smallvec::SmallVec;

/// A sparse layer may turn dense once it holds more cells than this.
const FEW_CELLS: usize = 8;

/// Where a write went: to a known cell, or to one that depends on the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Index<S> {
    At(u32),
    Symbolic(S),
}

#[derive(Clone)]
pub(super) enum Layer<V, S> {
    /// The bottom layer: every cell has one value.
    Allocated(V),
    /// Sorted by index.
    Sparse(SmallVec<[(u32, V); 4]>),
    Dense(Dense<V>),
    /// Oldest first.
    Symbolic(Vec<(S, V)>),
}

#[derive(Clone)]
pub(super) struct Dense<V> {
    values: Box<[V]>,
    written: Box<[u64]>,
    count: u32,
}

impl<V: Copy> Dense<V> {
    fn get(&self, index: u32) -> Option<V> {
        let is_written = self.written.get(index as usize / 64)? >> (index % 64) & 1 == 1;
        is_written.then(|| self.values[index as usize])
    }

    fn set(&mut self, index: u32, value: V) {
        self.count += u32::from(self.get(index).is_none());
        self.written[index as usize / 64] |= 1 << (index % 64);
        self.values[index as usize] = value;
    }
}

impl<V: Copy, S: Copy> Layer<V, S> {
    /// The cell's value, if this layer has one for just that cell.
    #[inline]
    pub fn get(&self, index: u32) -> Option<V> {
        match self {
            Layer::Allocated(fill) => Some(*fill),
            Layer::Sparse(cells) => cells.binary_search_by_key(&index, |cell| cell.0).ok().map(|at| cells[at].1),
            Layer::Dense(dense) => dense.get(index),
            Layer::Symbolic(_) => None,
        }
    }

    pub fn is_indexed(&self) -> bool {
        matches!(self, Layer::Sparse(_) | Layer::Dense(_))
    }

    /// Writes a cell of an indexed layer, in an object of `size` cells.
    pub fn set(&mut self, index: u32, value: V, size: u32) {
        match self {
            Layer::Dense(dense) => dense.set(index, value),
            Layer::Sparse(cells) => {
                match cells.binary_search_by_key(&index, |cell| cell.0) {
                    Ok(at) => cells[at].1 = value,
                    Err(at) => cells.insert(at, (index, value)),
                }
                if cells.len() > FEW_CELLS && cells.len() * 8 >= size as usize {
                    let (values, written) = (vec![value; size as usize], vec![0; size.div_ceil(64) as usize]);
                    let mut dense = Dense { values: values.into(), written: written.into(), count: 0 };
                    cells.iter().for_each(|&(index, value)| dense.set(index, value));
                    *self = Layer::Dense(dense);
                }
            }
            Layer::Allocated(_) | Layer::Symbolic(_) => {}
        }
    }

    /// Takes a write back, if this is a sparse layer. Says whether it did.
    pub fn forget(&mut self, index: u32) -> bool {
        let Layer::Sparse(cells) = self else { return false };
        cells.retain(|cell| cell.0 != index);
        true
    }

    /// How many writes it holds.
    pub fn len(&self) -> usize {
        match self {
            Layer::Allocated(_) => 0,
            Layer::Sparse(cells) => cells.len(),
            Layer::Dense(dense) => dense.count as usize,
            Layer::Symbolic(writes) => writes.len(),
        }
    }

    /// Whether every cell that `lower` wrote is written here too.
    pub fn hides(&self, lower: &Self) -> bool {
        let Layer::Sparse(cells) = lower else { return false };
        cells.len() <= self.len() && cells.iter().all(|cell| self.get(cell.0).is_some())
    }

    /// Its writes, oldest first.
    pub fn each_write(&self, mut visit: impl FnMut(Index<S>, V)) {
        match self {
            Layer::Allocated(_) => {}
            Layer::Sparse(cells) => cells.iter().for_each(|&(index, value)| visit(Index::At(index), value)),
            Layer::Dense(dense) => {
                let written = (0..dense.values.len() as u32).filter_map(|index| Some((index, dense.get(index)?)));
                written.for_each(|(index, value)| visit(Index::At(index), value));
            }
            Layer::Symbolic(writes) => writes.iter().for_each(|&(index, value)| visit(Index::Symbolic(index), value)),
        }
    }
}
