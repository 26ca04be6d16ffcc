//! The counters against each other, and against plain enumeration.

mod agreement;
mod operators;
mod wide;

use super::bdd::{Diagrams, MAX_NODES, Order};
use crate::budget::Budget;
use crate::term::Terms;

fn ample() -> Budget {
    Budget::new(20_000_000_000)
}

fn diagrams_for(terms: &Terms) -> Diagrams {
    Diagrams::new(terms.variables(), &Order::blind(terms.variables()), MAX_NODES).unwrap()
}
