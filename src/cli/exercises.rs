//! `howwrong exercises`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::Args;

use super::{Failure, print};
use crate::exercise::{ExerciseError, Shipped};
use crate::report::terminal::Align::Left;
use crate::report::terminal::{Cell, columns};

const EXAMPLES: &str = "\
Examples:
  howwrong exercises                  list them
  howwrong exercises triangle         copy one into the new folder triangle
  howwrong exercises triangle week-2  or into week-2";

/// List the exercises that come with howwrong, or copy one out
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The exercise to copy, with its samples
    name: Option<String>,
    /// The folder to make for it [default: NAME]
    folder: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Some(name) = &arguments.name else { return list() };
    let shipped = Shipped::all().find(|shipped| shipped.is_called(name));
    let unknown = || Failure::Usage(format!("no exercise is called `{name}`: `howwrong exercises` lists them"));
    copy(shipped.ok_or_else(unknown)?, arguments.folder.as_deref().unwrap_or(Path::new(name)))
}

fn list() -> Result<(), Failure> {
    let row = |shipped: Shipped| Ok([Cell::whole(shipped.name()), Cell::whole(&shipped.load()?.title)]);
    let rows = Shipped::all().map(row).collect::<Result<Vec<_>, ExerciseError>>()?;
    print(&columns([("name", Left), ("title", Left)], &rows))?;
    print("\n`howwrong exercises NAME` copies one out, and `howwrong serve` serves them all.\n")
}

fn copy(shipped: Shipped, folder: &Path) -> Result<(), Failure> {
    let shown = folder.display();
    write_new(shipped, folder).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => Failure::Usage(format!("{shown} is there already: name another folder")),
        _ => Failure::Other(format!("cannot write {shown}: {error}")),
    })?;
    print(&format!("Copied {} to {shown}. Try:\n\n  howwrong grade {shown} {shown}/samples\n", shipped.name()))
}

fn write_new(shipped: Shipped, folder: &Path) -> io::Result<()> {
    let make_parent = |path: &Path| path.parent().map_or(Ok(()), fs::create_dir_all);
    make_parent(folder)?;
    fs::create_dir(folder)?;
    shipped.files().into_iter().try_for_each(|(name, contents)| {
        let path = folder.join(name);
        make_parent(&path)?;
        fs::write(path, contents)
    })
}
