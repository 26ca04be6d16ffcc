//! Work that outlives the request which began it, for as long as somebody waits. So a page can be reloaded meanwhile.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio::sync::watch;
use tokio::task::AbortHandle;

use super::lock;
use super::refusal::Refusal;
use super::store::Student;

/// How long a job goes on with nobody waiting.
const GRACE: Duration = Duration::from_secs(2);

/// Jobs of one kind. A student has one at most, and so cannot fill a queue.
pub struct Jobs<T>(Mutex<HashMap<Student, Job<T>>>);

struct Job<T> {
    subject: Subject,
    /// Gone once the job has ended.
    outcome: Weak<Outcome<T>>,
    task: AbortHandle,
}

type Outcome<T> = watch::Sender<Option<Result<T, Refusal>>>;

/// Two requests with one subject want the same answer.
#[derive(PartialEq, Eq)]
pub struct Subject {
    pub exercise: usize,
    pub text: String,
}

impl<T: Clone + Send + Sync + 'static> Jobs<T> {
    pub fn new() -> Jobs<T> {
        Jobs(Mutex::default())
    }

    /// The outcome of `work`, or of the student's job on the same subject. A job that nobody waits for gives way.
    pub async fn run(
        &self,
        student: Student,
        subject: Subject,
        work: impl Future<Output = Result<T, Refusal>> + Send + 'static,
    ) -> Result<T, Refusal> {
        let mut outcome = {
            let mut jobs = lock(&self.0);
            jobs.retain(|_, job| job.outcome.strong_count() > 0);
            match jobs.get(&student).and_then(|job| Some((job, job.outcome.upgrade()?))) {
                Some((job, outcome)) if job.subject == subject => outcome.subscribe(),
                Some((_, outcome)) if !outcome.is_closed() => return Err(Refusal::OneAtATime),
                _ => {
                    let (sender, receiver) = watch::channel(None);
                    let sender = Arc::new(sender);
                    let (outcome, task) = (Arc::downgrade(&sender), tokio::spawn(while_wanted(work, sender)));
                    if let Some(unwanted) = jobs.insert(student, Job { subject, outcome, task: task.abort_handle() }) {
                        unwanted.task.abort();
                    }
                    receiver
                }
            }
        };
        let outcome = outcome.wait_for(Option::is_some).await.ok().and_then(|outcome| outcome.clone());
        outcome.unwrap_or_else(|| Err(Refusal::panicked()))
    }
}

async fn while_wanted<T>(work: impl Future<Output = Result<T, Refusal>>, outcome: Arc<Outcome<T>>) {
    let abandoned = async {
        loop {
            outcome.closed().await;
            tokio::time::sleep(GRACE).await;
            if outcome.is_closed() {
                break;
            }
        }
    };
    tokio::select! {
        done = work => drop(outcome.send(Some(done))),
        () = abandoned => {}
    }
}
