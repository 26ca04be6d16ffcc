//! Queues for grading, each with workers of its own, so that costly work never stands in front of cheap work.

use std::io;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{Semaphore, oneshot};
use tokio::time::{sleep, timeout};

use super::catalogue::Catalogue;
use super::lock;
use super::refusal::Refusal;
use super::tutoring::{Answer, Request, Tutoring};
use crate::grade::Settings;
use crate::worker::{Allowance, Answered, Assignment, Recipe, Stop, WAITER_STACK_BYTES, Worker};

/// A request that takes longer gives up its turn to the next, and goes on beside it.
const TURN: Duration = Duration::from_millis(300);
/// The longest that other work holds back for the quick queue.
const COURTESY: Duration = Duration::from_secs(2);

pub struct Queues {
    /// Every attempt, with a small budget, and runs on one input.
    pub(super) quick: Queue,
    /// The attempts that need the whole budget, and their hints.
    pub(super) slow: Queue,
    /// The upper rungs of the other attempts' hints.
    pub(super) hints: Queue,
}

pub(super) struct Queue {
    recipe: Arc<Recipe<Tutoring>>,
    /// The last to have worked is on top, since it has the most references ready.
    idle: Mutex<Vec<Worker<Tutoring>>>,
    /// For requests that are running or waiting.
    places: Semaphore,
    /// Handed out in order of arrival.
    turns: Semaphore,
    /// For requests that have outlasted their turn.
    overtime: Semaphore,
}

/// Ends the request of a future that is dropped.
struct StopOnDrop(Arc<Stop>);

impl Queues {
    /// No worker starts until it is needed.
    pub fn new(catalogue: &Catalogue, settings: &Settings, jobs: usize, waiting: usize) -> io::Result<Queues> {
        let exercises = || catalogue.offers.iter().map(|offer| offer.exercise);
        let setup = exercises().map(|exercise| Assignment::new(exercise, settings)).collect();
        let parts = exercises().map(|exercise| exercise.parts.len()).max().unwrap_or(1);
        let allowance = Allowance::new(settings.budget, parts, 1);
        let (urgent, patient) = (Recipe::new(&setup, allowance)?, Recipe::new(&setup, allowance.in_background())?);
        let queue = |recipe, overtime| Queue {
            recipe,
            idle: Mutex::default(),
            places: Semaphore::new(jobs + overtime + waiting),
            turns: Semaphore::new(jobs),
            overtime: Semaphore::new(overtime),
        };
        Ok(Queues { quick: queue(urgent, 2), slow: queue(patient.clone(), 1), hints: queue(patient, 1) })
    }

    /// Lets the attempts that are now in the quick queue go first.
    pub(super) async fn give_way(&self) {
        _ = timeout(COURTESY, self.quick.turns.acquire()).await;
    }
}

impl Queue {
    /// Dropping the future kills the worker that is at work on it.
    pub async fn ask(&'static self, request: Request) -> Result<Answered<Answer>, Refusal> {
        let _place = self.places.try_acquire().map_err(|_| Refusal::QueueFull)?;
        let turn = self.turns.acquire().await;
        let mut answer = pin!(self.ask_a_worker(request));
        let overtime = async {
            sleep(TURN).await;
            self.overtime.acquire().await
        };
        tokio::select! {
            answer = &mut answer => answer,
            _overtime = overtime => {
                drop(turn);
                answer.await
            }
        }
    }

    async fn ask_a_worker(&'static self, request: Request) -> Result<Answered<Answer>, Refusal> {
        let mut worker = lock(&self.idle).pop().unwrap_or_else(|| Worker::new(self.recipe.clone()));
        let (stop, (sender, receiver)) = (Arc::new(Stop::default()), oneshot::channel());
        let _stop = StopOnDrop(stop.clone());
        std::thread::Builder::new().stack_size(WAITER_STACK_BYTES).spawn(move || {
            let outcome = worker.ask(&request, &stop);
            if worker.is_running() {
                lock(&self.idle).push(worker);
            }
            _ = sender.send(outcome);
        })?;
        let Answered { answer, handicap } = receiver.await.map_err(|_| Refusal::panicked())??;
        Ok(Answered { answer: answer?, handicap })
    }
}

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.ask();
    }
}
