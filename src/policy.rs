//! The planner's policy: every way of deciding, with its share of the work. Adding an engine is adding a row.
//!
//! Shares are relative within a table's stage. An engine whose cost is known gets a large one, so the others have a
//! fraction of that cost in which to beat it. A unit of work is about a nanosecond, and `--budget` scales the limits.

use std::collections::BTreeSet;

use crate::budget::Work;
use crate::count::{self, CounterRow, Counters};
use crate::decide::{
    EngineRow, MOST_FOR_RUNS, Plan, bounds, classes, probe, run, sample, search, states, sweep, terms,
};
use crate::plan::Share;

const M: Work = 1_000_000;

/// `engines! { stage  name  start  share  share as the favourite  limit; ... }`
macro_rules! engines {
    ($($stage:literal $name:literal $start:path, $usual:literal $as_favourite:literal $limit:expr;)*) => {
        &[$(EngineRow {
            stage: $stage,
            name: $name,
            start: $start,
            share: Share { usual: $usual, as_favourite: $as_favourite },
            limit: $limit,
        }),*]
    };
}

/// For a question about programs, such as "on which inputs does this one fail?".
pub const PLAN: Plan = Plan {
    limit_of_a_stage: 8000 * M,
    engines: engines! {
    //  stage                             share  as favourite  limit
        1  "probe"    probe::engine,          1    1           200 * M;
        2  "run"      run::engine,           24   24           MOST_FOR_RUNS;
        2  "lanes"    sweep::engine,         24   24           4000 * M;
        2  "states"   states::engine,        24   24           3000 * M;
        2  "terms"    terms::engine,          4    8           3000 * M;
        2  "classes"  classes::engine,        2    8           4000 * M;
        3  "run"      run::on_small_shapes,   1    1           150 * M;
        4  "bounds"   bounds::engine,         1    1           500 * M;
        5  "search"   search::engine,         1    1           300 * M;
        6  "sample"   sample::engine,         1    1           300 * M;
    },
};

/// For counting the inputs that meet one formula. The shares are for a few numbers, and for the items of arrays.
#[rustfmt::skip]
pub const COUNTERS: Counters = &[
    CounterRow { name: "digits",    start: count::by_digits,      shares: [48, 48] },
    CounterRow { name: "enumerate", start: count::by_enumeration, shares: [96, 48] },
    CounterRow { name: "orders",    start: count::by_orders,      shares: [96, 48] },
    CounterRow { name: "totals",    start: count::by_aggregates,  shares: [96, 48] },
    CounterRow { name: "bdd",       start: count::by_diagrams,    shares: [ 8,  2] },
    CounterRow { name: "propagate", start: count::by_propagation, shares: [ 8, 24] },
    CounterRow { name: "piecewise", start: count::by_pieces,      shares: [ 8,  2] },
    CounterRow { name: "multisets", start: count::by_multisets,   shares: [48, 96] },
    CounterRow { name: "lookahead", start: count::by_lookahead,   shares: [24, 96] },
    CounterRow { name: "sat",       start: count::by_sweeping,    shares: [ 4, 24] },
    CounterRow { name: "integers",  start: count::by_integers,    shares: [ 2,  8] },
];

/// The name of every engine that can be left out. `solver` is Z3, which several of them ask.
pub fn engine_names() -> impl Iterator<Item = &'static str> {
    let (engines, counters) = (PLAN.engines.iter().map(|row| row.name), COUNTERS.iter().map(|row| row.name));
    let mut seen = BTreeSet::new();
    engines.chain(counters).chain(["solver"]).filter(move |&name| seen.insert(name))
}
