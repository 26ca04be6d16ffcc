//! The practice site: one page, and the JSON API behind it.
//!
//! One thread serves every connection, and never grades or touches the disk. A request goes from `http` through
//! `routes` to `practice`, which has it graded by the workers of the `queues` and keeps the result in the `store`.
//! Only `views` reach a student. With a roster, the `classroom` says who may come in, and has the teacher's routes.

mod assets;
mod catalogue;
mod classroom;
mod drafts;
mod extract;
mod http;
mod jobs;
mod practice;
mod queues;
mod record;
mod refusal;
mod routes;
mod store;
mod trials;
mod tutoring;
mod views;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use self::catalogue::Catalogue;
pub use self::classroom::{Classroom, Links};
use self::jobs::Jobs;
pub use self::queues::Queues;
use self::record::Record;
pub use self::store::Store;
use self::tutoring::Answer;
pub use self::tutoring::Tutoring;

pub struct Site {
    catalogue: Catalogue,
    store: Store,
    queues: Queues,
    attempts: Jobs<Record>,
    hints: Jobs<Record>,
    trials: Jobs<Answer>,
    /// With none, anyone may practise.
    classroom: Option<Classroom>,
    /// Tells the teacher of a fault, whose details a student must not see.
    log: fn(&str),
}

impl Site {
    pub fn new(
        catalogue: Catalogue,
        store: Store,
        queues: Queues,
        classroom: Option<Classroom>,
        log: fn(&str),
    ) -> Site {
        let (attempts, hints, trials) = (Jobs::new(), Jobs::new(), Jobs::new());
        Site { catalogue, store, queues, attempts, hints, trials, classroom, log }
    }
}

/// A panic costs its own request, and not those that need the same lock.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
