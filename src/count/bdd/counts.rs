//! How many settings of the bits satisfy a diagram.

use rug::Integer;
use rug::integer::Order;

use super::manager::{Edge, Manager};
use crate::budget::Exhausted;

/// Each node's count over all the levels, as a row of machine words, least significant first. One word serves up to 62
/// levels, and no node allocates.
pub struct Counts {
    levels: usize,
    stride: usize,
    /// For each node, one more than the number of its row, or 0 if it has none yet.
    rows: Vec<u32>,
    /// A row holds the count of the node and then that of its complement.
    words: Vec<u64>,
}

impl Counts {
    pub fn new(levels: usize) -> Counts {
        // The sum of two counts needs a bit more than 2^levels does.
        let stride = (levels + 2).div_ceil(64);
        let mut words = vec![0; 2 * stride];
        words[stride + levels / 64] = 1 << (levels % 64);
        Counts { levels, stride, rows: vec![1], words }
    }

    pub fn count(&mut self, manager: &mut Manager, edge: Edge) -> Result<Integer, Exhausted> {
        self.rows.resize(manager.len(), 0);
        self.fill(manager, edge)?;
        Ok(Integer::from_digits(&self.words[self.start(edge)..][..self.stride], Order::Lsf))
    }

    /// A setting of every level, drawn uniformly from those that satisfy `edge`, which has been counted.
    pub fn draw(&self, manager: &Manager, mut edge: Edge, rng: &mut fastrand::Rng) -> Vec<bool> {
        let bits = (0..self.levels as u32).map(|level| {
            let (low, high) = manager.branches(edge, level);
            let (clear, set) = self.leading_words(low, high);
            let bit = if low == high { rng.bool() } else { rng.u128(..clear + set) >= clear };
            edge = if bit { high } else { low };
            bit
        });
        bits.collect()
    }

    /// Two counts, scaled down alike until they fit. What is dropped is under 2^-62 of the greater.
    fn leading_words(&self, a: Edge, b: Edge) -> (u128, u128) {
        let (a, b) = (&self.words[self.start(a)..], &self.words[self.start(b)..]);
        let top = (1..self.stride).rfind(|&at| a[at] | b[at] != 0);
        let leading = |words: &[u64]| match top {
            Some(at) => (u128::from(words[at]) << 64 | u128::from(words[at - 1])) >> 1,
            None => words[0].into(),
        };
        (leading(a), leading(b))
    }

    fn start(&self, edge: Edge) -> usize {
        (2 * (self.rows[edge.node()] as usize - 1) + usize::from(edge.is_complemented())) * self.stride
    }

    fn fill(&mut self, manager: &mut Manager, edge: Edge) -> Result<(), Exhausted> {
        if self.rows[edge.node()] != 0 {
            return Ok(());
        }
        manager.spend_steps(1 + self.stride / 2)?;
        let (low, high) = manager.branches(edge.flipped_if(edge.is_complemented()), manager.level(edge));
        self.fill(manager, low)?;
        self.fill(manager, high)?;
        self.push_mean(low, high);
        self.push_mean(!low, !high);
        self.rows[edge.node()] = (self.words.len() / (2 * self.stride)) as u32;
        Ok(())
    }

    /// Each branch holds on half of the settings that it would hold on by itself.
    fn push_mean(&mut self, a: Edge, b: Edge) {
        let (a, b, mean) = (self.start(a), self.start(b), self.words.len());
        let mut carry = 0;
        for at in 0..self.stride {
            let sum = u128::from(self.words[a + at]) + u128::from(self.words[b + at]) + carry;
            carry = sum >> 64;
            if at > 0 {
                self.words[mean + at - 1] |= (sum as u64) << 63;
            }
            self.words.push(sum as u64 >> 1);
        }
    }
}
