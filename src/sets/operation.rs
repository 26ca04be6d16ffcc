//! How two sets are combined.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Both,
    Without,
}
