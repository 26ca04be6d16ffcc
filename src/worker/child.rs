//! A worker process, from the inside. In any other process, all that is here leaves the work as it is.

use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};
use std::{panic, process, thread};

use rustix::process::{Signal, getpid, kill_process};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Service;
use super::protocol::{Conditions, Message};
use crate::budget::STACK_BYTES;
use crate::grade::Settings;

/// Names an engine or a stage at whose start a worker aborts, so that recovery can be tested.
const CRASH_VARIABLE: &str = "HOWWRONG_CRASH_IN";

struct Child {
    socket: UnixStream,
    conditions: Conditions,
    crash_in: Option<String>,
    /// Those whose turn it is, the innermost last.
    engines: Mutex<Vec<&'static str>>,
    /// An optional stage takes the blame for the engines that it calls.
    is_in_optional_stage: AtomicBool,
}

static CHILD: OnceLock<Child> = OnceLock::new();

/// Serves the parent, for as long as it is there. The calling thread must have a stack to grade on.
pub fn run<S: Service>() -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut reader = BufReader::new(socket.try_clone()?);
    let (conditions, setup) = (read(&mut reader)?, read(&mut reader)?);
    let crash_in = std::env::var(CRASH_VARIABLE).ok();
    let (engines, is_in_optional_stage) = Default::default();
    let child = CHILD.get_or_init(|| Child { socket, conditions, crash_in, engines, is_in_optional_stage });
    let allowance = child.conditions.allowance;
    allowance.impose();

    // A panic is a crash like any other, so that the request is tried without the engine that it came from.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        report(panic);
        process::exit(1);
    }));
    let threads = rayon::ThreadPoolBuilder::new().num_threads(allowance.threads).stack_size(STACK_BYTES);
    crate::cores::lend(allowance.threads.saturating_sub(1));
    threads.use_current_thread().build_global().map_err(io::Error::other)?;

    // This thread also notices, in the middle of a request, that the parent has gone or has lost interest.
    let (sender, requests) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        while read(&mut reader).is_ok_and(|request| sender.send(request).is_ok()) {}
        // `exit` would run Z3's destructors under the thread that is using it.
        _ = kill_process(getpid(), Signal::KILL);
    })?;
    let requests = requests.into_iter().inspect(|_| allowance.renew());
    S::serve(setup, requests, |answer| child.send(&Message::Answer(answer)));
    Ok(())
}

fn read<T: DeserializeOwned>(reader: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    reader.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

impl Child {
    fn send<A: Serialize>(&self, message: &Message<A>) {
        let mut line = serde_json::to_vec(message).unwrap_or_default();
        line.push(b'\n');
        _ = (&self.socket).write_all(&line);
    }

    /// An engine's turn starts, or the innermost ends.
    fn watch(&self, engine: Option<&'static str>) {
        if self.is_in_optional_stage.load(Ordering::Relaxed) {
            return;
        }
        let mut engines = self.engines.lock().unwrap_or_else(PoisonError::into_inner);
        match engine {
            Some(engine) => engines.push(engine),
            None => _ = engines.pop(),
        }
        self.enter(engines.last().copied());
    }

    fn enter(&self, stage: Option<&str>) {
        if self.conditions.is_traced {
            self.send(&Message::<()>::Stage(stage.map(str::to_owned)));
        }
        if stage.is_some() && stage == self.crash_in.as_deref() {
            process::abort();
        }
    }
}

/// `settings` as this worker must use them.
pub fn adapted(mut settings: Settings) -> Settings {
    let Some(child) = CHILD.get() else { return settings };
    settings.without.extend(child.conditions.left_out.iter().cloned());
    if child.conditions.is_traced || child.crash_in.is_some() {
        settings.watcher = Some(Arc::new(|engine| child.watch(engine)));
    }
    settings
}

/// Does `work`, unless an earlier try crashed in it.
pub fn optional_stage<T>(name: &str, work: impl FnOnce() -> T) -> Option<T> {
    let Some(child) = CHILD.get() else { return Some(work()) };
    if child.conditions.left_out.iter().any(|stage| stage == name) {
        return None;
    }
    child.enter(Some(name));
    child.is_in_optional_stage.store(true, Ordering::Relaxed);
    let result = work();
    child.is_in_optional_stage.store(false, Ordering::Relaxed);
    child.enter(None);
    Some(result)
}

/// A sentence on what this worker leaves out.
pub fn handicap() -> Option<&'static str> {
    CHILD.get()?.conditions.handicap.as_deref()
}

/// For a request that goes on to grade something else.
pub fn renew_allowance() {
    if let Some(child) = CHILD.get() {
        child.conditions.allowance.renew();
    }
}
