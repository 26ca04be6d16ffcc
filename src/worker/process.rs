//! One worker process, as its parent sees it.

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};
use std::io::{self, BufRead, BufReader, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use rustix::process::Signal;
use serde::de::DeserializeOwned;

use super::protocol::{Conditions, Message};

/// By default the allocator reserves a gigabyte at once, which would leave nothing of the limit on data for Z3.
const ALLOCATOR_STEP: (&str, &str) = ("MIMALLOC_ARENA_RESERVE", "64MiB");
/// By default it gives memory back after a second, and having it cleared again takes a quarter of a long grade.
const ALLOCATOR_DELAY: (&str, &str) = ("MIMALLOC_PURGE_DELAY", "3000");

pub struct Process {
    child: Child,
    socket: Arc<UnixStream>,
}

#[derive(Debug)]
pub struct Crash {
    pub(super) cause: Cause,
    /// The engine or stage that was at work, if the process was traced.
    pub(super) stage: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// By a person, or by the system for its memory.
    Killed,
    Overran,
    Aborted,
    Panicked,
}

/// Lets another thread end a request. The worker exits when its socket closes.
#[derive(Default)]
pub struct Stop(Mutex<StopState>);

#[derive(Default)]
struct StopState {
    is_asked: bool,
    at_work: Weak<UnixStream>,
}

impl Process {
    pub fn start(service: &str, conditions: &Conditions, setup: &str) -> io::Result<Process> {
        let (ours, theirs) = UnixStream::pair()?;
        let child = Command::new(own_binary())
            .arg0("howwrong")
            .args(loader_arguments())
            .args(["worker", service])
            .envs([ALLOCATOR_STEP, ALLOCATOR_DELAY])
            .stdin(OwnedFd::from(theirs))
            .spawn()?;
        let process = Process { child, socket: Arc::new(ours) };
        process.send(&serde_json::to_string(conditions)?);
        process.send(setup);
        Ok(process)
    }

    /// A failure shows when the answer is read.
    fn send(&self, line: &str) {
        _ = (&*self.socket).write_all(format!("{line}\n").as_bytes());
    }

    pub fn ask<A: DeserializeOwned>(&mut self, request: &str, stop: &Stop) -> Result<A, Crash> {
        stop.watch(Arc::downgrade(&self.socket));
        self.send(request);
        let mut stage = None;
        // Nothing follows an answer, so no later line is lost with the buffer.
        for line in BufReader::new(&*self.socket).lines().map_while(Result::ok) {
            match serde_json::from_str(&line) {
                Ok(Message::Stage(now)) => stage = now,
                Ok(Message::Answer(answer)) if stop.watch(Weak::new()) => return Ok(answer),
                _ => break,
            }
        }
        _ = self.socket.shutdown(Shutdown::Both);
        Err(Crash { cause: self.child.wait().map_or(Cause::Killed, Cause::of), stage })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The file may have been replaced by an upgrade since the site started, and a bare root has no `/proc`.
fn own_binary() -> PathBuf {
    let found = std::env::current_exe().into_iter().chain(["/proc/self/exe".into()]).find(|path| path.exists());
    found.unwrap_or_else(|| std::env::args_os().next().unwrap_or_default().into())
}

/// Started as `ld.so --library-path lib howwrong`, our binary is the loader, and only the system knows its arguments.
fn loader_arguments() -> Vec<OsString> {
    let whole = std::fs::read("/proc/self/cmdline").unwrap_or_default();
    let words: Vec<&[u8]> = whole.strip_suffix(&[0]).unwrap_or(&whole).split(|&byte| byte == 0).skip(1).collect();
    let before_ours = (words.len() + 1).saturating_sub(std::env::args_os().len());
    words.into_iter().take(before_ours).map(|word| OsStr::from_bytes(word).into()).collect()
}

impl Cause {
    fn of(status: ExitStatus) -> Cause {
        match status.signal().map(Signal::from_named_raw) {
            Some(Some(Signal::KILL | Signal::TERM | Signal::INT | Signal::HUP)) => Cause::Killed,
            Some(Some(Signal::XCPU)) => Cause::Overran,
            Some(_) => Cause::Aborted,
            None => Cause::Panicked,
        }
    }
}

impl Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Cause::Killed => "was killed",
            Cause::Overran => "ran out of time",
            Cause::Aborted => "crashed or ran out of memory",
            Cause::Panicked => "failed",
        })
    }
}

impl Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)?;
        self.stage.iter().try_for_each(|stage| write!(f, " in `{stage}`"))
    }
}

impl Stop {
    pub fn ask(&self) {
        let mut state = self.state();
        state.is_asked = true;
        state.enforce();
    }

    pub fn is_asked(&self) -> bool {
        self.state().is_asked
    }

    /// Whether the work may go on.
    fn watch(&self, socket: Weak<UnixStream>) -> bool {
        let mut state = self.state();
        state.at_work = socket;
        state.enforce();
        !state.is_asked
    }

    fn state(&self) -> MutexGuard<'_, StopState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl StopState {
    fn enforce(&self) {
        if let Some(socket) = self.at_work.upgrade().filter(|_| self.is_asked) {
            _ = socket.shutdown(Shutdown::Both);
        }
    }
}
