//! The practice site: one page, and the JSON API behind it.
//!
//! One thread serves every connection, and never grades or touches the disk. A request goes from `http` through
//! `routes` to `practice`, which grades on the `lanes` and keeps the result in the `store`. Only `views` leave.

mod catalogue;
mod http;
mod lanes;
mod practice;
mod record;
mod refusal;
mod routes;
mod store;
mod views;

pub use self::catalogue::Catalogue;
pub use self::lanes::Lanes;
use self::practice::Turns;
pub use self::store::Store;

pub struct Site {
    catalogue: Catalogue,
    store: Store,
    lanes: Lanes,
    turns: Turns,
    /// Tells the teacher of a fault, whose details a student must not see.
    log: fn(&str),
}

impl Site {
    pub fn new(catalogue: Catalogue, store: Store, lanes: Lanes, log: fn(&str)) -> Site {
        Site { catalogue, store, lanes, turns: Turns::default(), log }
    }
}
