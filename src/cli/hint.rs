//! `howwrong hint`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::{Engine, Failure, TextOrJson, print, remark};
use crate::exercise::Exercise;
use crate::exercise::policy::Rung;
use crate::grade::Settings;
use crate::hint::history::History;
use crate::hint::{Advice, Tutor, Unwalkable};
use crate::intake::{self, Submission};
use crate::java::SourceFile;
use crate::report::{hint as report, walkthrough};
use crate::words::printable;

/// How often `--watch` looks at the file.
const POLL: Duration = Duration::from_millis(150);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

const EXAMPLES: &str = "\
Examples:
  howwrong hint triangle Triangle.java
  howwrong hint triangle Triangle.java --watch            again on every save
  howwrong hint triangle Triangle.java --show inputs      no more than a few failing inputs
  howwrong hint triangle Triangle.java --input 'a = 3, b = 3, c = 7'
  howwrong hint triangle Second.java --previous First.java";

/// See how close one attempt is, and where to look next
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with exercise.toml and Reference.java
    exercise: PathBuf,
    /// Your attempt: a Java file, or a folder or zip of them
    file: PathBuf,
    /// Compare with this attempt, and not with the last one in the history
    #[arg(long, value_name = "FILE")]
    previous: Option<PathBuf>,
    /// Only run the attempt on this input, line by line, such as 'a = 1, items = [2, 3]'
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true, conflicts_with = "previous")]
    input: Option<String>,
    /// Give a new hint each time the attempt is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
    /// Show less than the teacher allows
    #[arg(long, value_name = "RUNG", default_value = "edit", hide_default_value = true)]
    show: Rung,
    /// Keep earlier attempts in this file [default: one under ~/.local/state/howwrong]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["previous", "no_history"])]
    history: Option<PathBuf>,
    /// Neither read nor keep earlier attempts
    #[arg(long)]
    no_history: bool,
    /// What to print
    #[arg(long, default_value = "table")]
    format: TextOrJson,
    #[command(flatten)]
    source: super::flags::SourceFlags,
    #[command(flatten)]
    pub(super) engine: Engine,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let exercise = Exercise::load(&arguments.exercise)?;
    let Submission { mut files, notes, .. } = read(&arguments.file, &arguments)?;
    notes.iter().for_each(|note| eprintln!("note: {}", crate::words::printable(note)));
    let mut session = Session::open(&arguments, &exercise, arguments.engine.settings())?;
    loop {
        session.show(&files)?;
        if !arguments.watch {
            return Ok(());
        }
        super::worker::own_up();
        files = next_save(&arguments, &files);
        crate::worker::renew_allowance();
    }
}

fn read(path: &Path, arguments: &Arguments) -> Result<Submission, Failure> {
    let submission = intake::read_one(path, arguments.source.encoding)?;
    submission.refusal.clone().map_or(Ok(submission), |refusal| Err(Failure::Other(refusal)))
}

/// An editor may empty or remove a file on the way to saving it, so a change counts once it has stood for one poll.
fn next_save(arguments: &Arguments, last: &[SourceFile]) -> Vec<SourceFile> {
    let mut seen = None;
    loop {
        std::thread::sleep(POLL);
        let now =
            read(&arguments.file, arguments).ok().map(|it| it.files).filter(|files| !files.is_empty() && files != last);
        match now {
            Some(files) if seen.as_ref() == Some(&files) => return files,
            _ => seen = now,
        }
    }
}

struct Session<'a> {
    arguments: &'a Arguments,
    exercise: &'a Exercise,
    tutor: Tutor<'a>,
    history: History,
    /// Where the history is kept, if it outlives this run.
    path: Option<PathBuf>,
    /// From `--previous`, until there is an attempt to follow it.
    previous: Option<Vec<SourceFile>>,
}

impl<'a> Session<'a> {
    fn open(arguments: &'a Arguments, exercise: &'a Exercise, settings: Settings) -> Result<Session<'a>, Failure> {
        let previous = arguments.previous.as_deref().map(|path| read(path, arguments)).transpose()?.map(|it| it.files);
        let usual =
            || History::usual_path(exercise, &arguments.file).filter(|_| !arguments.no_history && previous.is_none());
        let history = match &arguments.history {
            Some(path) => {
                History::load(path, exercise).map_err(|error| Failure::Usage(format!("{}: {error}", path.display())))?
            }
            None => {
                usual().and_then(|path| History::load(&path, exercise).ok()).unwrap_or_else(|| History::new(exercise))
            }
        };
        let path = arguments.history.clone().or_else(usual);
        Ok(Session { arguments, exercise, tutor: Tutor::new(exercise, &settings)?, history, path, previous })
    }

    fn show(&mut self, files: &[SourceFile]) -> Result<(), Failure> {
        let text = match &self.arguments.input {
            Some(input) => self.walk(files, input)?,
            None => self.advise(files)?,
        };
        if !self.arguments.watch || self.arguments.format == TextOrJson::Json {
            return print(&text);
        }
        let clear = if std::io::stdout().is_terminal() { CLEAR_SCREEN } else { "" };
        print(&format!("{clear}{text}\nWatching for the next save. Ctrl-C stops.\n\n"))
    }

    fn walk(&self, files: &[SourceFile], input: &str) -> Result<String, Failure> {
        match self.tutor.walk(files, input, self.arguments.show) {
            Ok(run) if self.arguments.format == TextOrJson::Json => Ok(walkthrough::json(&run)),
            Ok(run) => Ok(walkthrough::text(&run, &self.exercise.policy.wording)),
            Err(Unwalkable::Input(why)) => Err(Failure::Usage(format!("--input: {why}"))),
            Err(why) if self.arguments.watch => Ok(printable(&format!("{why}\n"))),
            Err(why) => Err(Failure::Other(why.to_string())),
        }
    }

    fn advise(&mut self, files: &[SourceFile]) -> Result<String, Failure> {
        let earlier = self.previous.clone().or_else(|| self.history.before(files));
        let advice = self.tutor.advise(files, earlier.as_deref(), self.arguments.show)?;
        if advice.is_counted() {
            self.remember(files, &advice);
        }
        Ok(match self.arguments.format == TextOrJson::Json {
            true => report::json(self.exercise, &advice),
            false => report::text(self.exercise, &advice, &self.history.progress()),
        })
    }

    fn remember(&mut self, files: &[SourceFile], advice: &Advice) {
        self.previous = None;
        self.history.record(files, advice.progress);
        if let Some((path, Err(error))) = self.path.as_ref().map(|path| (path, self.history.save(path))) {
            remark(&format!("howwrong: this attempt could not be added to the history in {}: {error}", path.display()));
        }
    }
}
