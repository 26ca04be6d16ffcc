//! A digest of how a set is written down. Equal digests prove sets equal, and different ones prove nothing.

use std::hash::{Hash, Hasher};

use super::part::{InputSet, Part};
use crate::term::{Formula, Node};

/// Lets `Hash` write to a hash that has no known collisions.
#[derive(Default)]
struct Digest(blake3::Hasher);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        let mut bytes = [0; 8];
        self.0.finalize_xof().fill(&mut bytes);
        u64::from_le_bytes(bytes)
    }
}

impl InputSet {
    /// `None` if it leaves any input in doubt, or has a decision diagram. Only sets of one domain can be compared by it.
    pub fn fingerprint(&self) -> Option<String> {
        let mut digest = Digest::default();
        for part in self.0.iter() {
            std::mem::discriminant(part).hash(&mut digest);
            match part {
                Part::Empty => {}
                Part::Listed(bits) if part.is_settled() => bits.sure.hash(&mut digest),
                _ => write(part.formula()?, &mut digest),
            }
        }
        Some(digest.0.finalize().to_string())
    }
}

fn write(formula: &Formula, digest: &mut Digest) {
    let terms = formula.terms();
    (terms.len(), formula.root()).hash(digest);
    for term in terms.all() {
        (terms.sort(term), terms.node(term)).hash(digest);
        if let Node::Table(table, _) = terms.node(term) {
            terms.table_values(table).hash(digest);
        }
    }
}
