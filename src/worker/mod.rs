//! Grading in child processes that can be killed and replaced: the backstop for what the counted limits miss.
//!
//! A [`Worker`] is this binary again, started as `howwrong worker SERVICE` under limits on memory and CPU time. It is
//! set up once and then answers one request at a time. When it dies, `retry` says how the request is tried again.

mod assignment;
mod child;
mod limits;
mod process;
mod protocol;
mod retry;

use std::io;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::assignment::Assignment;
pub use self::child::{adapted, handicap, optional_stage, renew_allowance, run};
pub use self::limits::{Allowance, threads_that_fit};
use self::process::Process;
pub use self::process::{Crash, Stop};
use self::protocol::Conditions;
use self::retry::Retries;

/// A thread that waits for a worker only reads its JSON.
pub const WAITER_STACK_BYTES: usize = 512 << 10;

/// A kind of work that is done in workers.
pub trait Service {
    /// The argument of `howwrong worker`.
    const NAME: &str;
    type Setup: Serialize + DeserializeOwned;
    type Request: Serialize + DeserializeOwned + Send + 'static;
    type Answer: Serialize + DeserializeOwned;

    /// Runs in the worker. It answers each request before it takes the next.
    fn serve(setup: Self::Setup, requests: impl Iterator<Item = Self::Request>, reply: impl Fn(Self::Answer));
}

/// What any number of workers are started from.
pub struct Recipe<S> {
    setup: Arc<str>,
    allowance: Allowance,
    service: std::marker::PhantomData<fn() -> S>,
}

/// Its process starts with the first request, and ends when it is dropped.
pub struct Worker<S> {
    recipe: Arc<Recipe<S>>,
    process: Option<Process>,
}

pub struct Answered<A> {
    pub answer: A,
    /// A sentence on what had to be left out, if anything was.
    pub handicap: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// On every try.
    #[error("an internal error of howwrong, and no fault of this code: grading it {0}")]
    Crashed(Crash),
    #[error("the work was stopped")]
    Stopped,
    #[error("cannot start a process to grade in ({0}): try a smaller --jobs")]
    CannotStart(#[from] io::Error),
}

impl<S: Service> Recipe<S> {
    pub fn new(setup: &S::Setup, allowance: Allowance) -> io::Result<Arc<Recipe<S>>> {
        Ok(Arc::new(Recipe { setup: serde_json::to_string(setup)?.into(), allowance, service: Default::default() }))
    }

    fn start(&self, conditions: &Conditions) -> io::Result<Process> {
        Process::start(S::NAME, conditions, &self.setup)
    }
}

impl<S: Service> Worker<S> {
    pub fn new(recipe: Arc<Recipe<S>>) -> Worker<S> {
        Worker { recipe, process: None }
    }

    pub fn is_running(&self) -> bool {
        self.process.is_some()
    }

    /// Waits for the answer, through as many processes as that takes.
    pub fn ask(&mut self, request: &S::Request, stop: &Stop) -> Result<Answered<S::Answer>, Error> {
        let request = serde_json::to_string(request).map_err(io::Error::from)?;
        let usual = Conditions::usual(self.recipe.allowance);
        let mut process = self.process.take().map_or_else(|| self.recipe.start(&usual), Ok)?;
        let mut outcome = process.ask(&request, stop);
        self.process = outcome.is_ok().then_some(process);
        let mut retries = Retries::new(usual);
        loop {
            match outcome {
                Ok(answer) => return Ok(Answered { answer, handicap: retries.handicap() }),
                Err(_) if stop.is_asked() => return Err(Error::Stopped),
                Err(crash) => {
                    let conditions = retries.after(crash).map_err(Error::Crashed)?;
                    outcome = self.recipe.start(conditions)?.ask(&request, stop);
                }
            }
        }
    }
}
