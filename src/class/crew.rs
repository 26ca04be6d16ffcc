//! Shares questions out among worker processes or, for the library, among threads.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::marking::{Answer, Marking, Question, Respondent};
use super::{Error, Options, guarded};
use crate::exercise::Exercise;
use crate::worker::{self, Allowance, Answered, Assignment, Recipe, Stop, WAITER_STACK_BYTES, Worker};

pub enum Crew<'a> {
    /// The threads of the current rayon pool.
    Threads(Box<Respondent<'a>>),
    /// Each worker has a thread to wait for it.
    Workers(Vec<Mutex<Worker<Marking>>>, ThreadPool),
}

/// A position in the crew.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Member(usize);

/// The answer, or the fault of ours that stood in its way.
pub type Reply = Result<Answered<Answer>, String>;

impl<'a> Crew<'a> {
    /// No more than `busy` members will have work at once.
    pub fn new(exercise: &'a Exercise, options: &'a Options, busy: usize) -> Result<Crew<'a>, Error> {
        let Some(jobs) = options.workers else {
            return Ok(Crew::Threads(Respondent::new(exercise, &options.settings, &options.depth)?.into()));
        };
        let size = jobs.min(busy).max(1);
        let allowance = Allowance::new(options.settings.budget, exercise.parts.len(), jobs / size);
        let setup = (Assignment::new(exercise, &options.settings), options.depth.clone());
        let recipe = Recipe::new(&setup, allowance).map_err(worker::Error::from)?;
        let waiters = ThreadPoolBuilder::new().num_threads(size).stack_size(WAITER_STACK_BYTES).build();
        let waiters = waiters.map_err(|error| worker::Error::from(io::Error::other(error)))?;
        Ok(Crew::Workers((0..size).map(|_| Worker::new(recipe.clone()).into()).collect(), waiters))
    }

    pub fn ask(&self, Member(member): Member, question: &Question) -> Result<Reply, Error> {
        let reply = match self {
            Crew::Threads(respondent) => guarded(|| Answered { answer: respondent.answer(question), handicap: None })
                .map_err(|panic| format!("an internal error of howwrong, and no fault of this code: {panic}")),
            Crew::Workers(workers, _) => {
                match workers[member].lock().unwrap_or_else(PoisonError::into_inner).ask(question, &Stop::default()) {
                    Ok(answered) => Ok(answered),
                    Err(crash @ worker::Error::Crashed(_)) => Err(crash.to_string()),
                    Err(error) => return Err(error.into()),
                }
            }
        };
        match reply {
            Ok(Answered { answer, handicap }) => Ok(Ok(Answered { answer: answer?, handicap })),
            Err(fault) => Ok(Err(fault)),
        }
    }

    /// Does `work` on every task, and gives the results in order. A task with an `owner` is left to that member.
    pub fn share<'t, T: Sync, R: Send>(
        &self,
        tasks: &'t [T],
        owner: impl Fn(&T) -> Option<Member> + Sync,
        work: impl Fn(Member, &'t T) -> R + Sync,
    ) -> Vec<R> {
        let next = AtomicUsize::new(0);
        let take_part = |context: rayon::BroadcastContext| {
            let member = Member(context.index());
            let own = (0..tasks.len()).filter(|&at| owner(&tasks[at]) == Some(member));
            let queue = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let common = queue.take_while(|&at| at < tasks.len()).filter(|&at| owner(&tasks[at]).is_none());
            own.chain(common).map(|at| (at, work(member, &tasks[at]))).collect::<Vec<_>>()
        };
        let parts = match self {
            Crew::Threads(_) => rayon::broadcast(take_part),
            Crew::Workers(_, waiters) => waiters.broadcast(take_part),
        };
        let mut results: Vec<_> = parts.into_iter().flatten().collect();
        results.sort_by_key(|(at, _)| *at);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
