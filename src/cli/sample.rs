//! `howwrong sample`.

use std::path::PathBuf;

use clap::Args;
use include_dir::{Dir, DirEntry, include_dir};

use super::{Failure, print};
use crate::report::output;
use crate::words::printable;

static COURSE: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/course");

const EXAMPLES: &str = "\
Examples:
  howwrong sample
  howwrong sample my-course";

/// Copy out a small course to try: a sheet, a class's download, its gradebook and its roster
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder that is not there yet
    #[arg(default_value = "course")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: Arguments) -> Result<(), Failure> {
    let shown = folder.display();
    if folder.symlink_metadata().is_ok() {
        return Err(Failure::Usage(format!("{shown} is there already: name another folder")));
    }
    let mut entries = Vec::from_iter(COURSE.entries());
    while let Some(entry) = entries.pop() {
        match entry {
            DirEntry::Dir(inner) => entries.extend(inner.entries()),
            DirEntry::File(file) => output::write_file(&folder.join(file.path()), file.contents())?,
        }
    }
    let command = "howwrong grade week-1 download --gradebook worksheet.csv --out report";
    print(&printable(&format!("Wrote {shown}. In that folder, grade its first week with\n  {command}\n")))
}
