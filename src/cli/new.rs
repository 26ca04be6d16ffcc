//! `howwrong new`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::{Failure, print};
use crate::author::scaffold::scaffold;
use crate::encoding::decode;
use crate::java::SourceFile;
use crate::words::printable;

const REFERENCE: &str = "Reference.java";

const EXAMPLES: &str = "\
Examples:
  howwrong new triangle/Reference.java           write the other files beside it
  howwrong new Maths.java gcd --method gcd       start the folder gcd from one method of a file
  howwrong new Account.java                      grade calls on an object of a class";

/// Start an exercise from a solution of your own
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A correct solution, in one Java file
    reference: PathBuf,
    /// Where to put the exercise [default: beside a file named Reference.java, or else a new folder]
    folder: Option<PathBuf>,
    /// The method to grade, where the file has several
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
    /// The class whose methods are called, where the file has several
    #[arg(long, value_name = "NAME", conflicts_with = "method")]
    class: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let source = &arguments.reference;
    let about = |path: &Path, problem: &dyn std::fmt::Display| Failure::Usage(format!("{}: {problem}", path.display()));
    let bytes = fs::read(source).map_err(|error| about(source, &error))?;
    let name = source.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let file = SourceFile { name: name.clone(), text: decode(&bytes) };
    let exercise = scaffold(file, arguments.method.as_deref(), arguments.class.as_deref())
        .map_err(|why| if why.starts_with(&name) { Failure::Usage(why) } else { about(source, &why) })?;

    let beside = source.parent().filter(|_| name == REFERENCE).map(Path::to_owned);
    let folder = arguments.folder.or(beside).unwrap_or_else(|| exercise.name.clone().into());
    let (settings, reference) = (folder.join(exercise.files[0].0), folder.join(REFERENCE));
    if settings.exists() {
        return Err(about(&settings, &"this is an exercise already: name another folder"));
    }
    if fs::read(&reference).is_ok_and(|existing| existing != bytes) {
        return Err(about(&reference, &"this holds another solution: name another folder"));
    }

    let folder_name = if folder.as_os_str().is_empty() { Path::new(".") } else { &folder };
    fs::create_dir_all(folder_name).map_err(|error| about(folder_name, &error))?;
    let mut report = String::new();
    let files = exercise.files.iter().map(|(name, text)| (folder.join(name), text.as_bytes()));
    for (path, bytes) in [(reference, &bytes[..])].into_iter().chain(files) {
        let is_kept = path.exists();
        if !is_kept {
            let mut file = fs::File::create_new(&path).map_err(|error| about(&path, &error))?;
            file.write_all(bytes).inspect_err(|_| _ = fs::remove_file(&path))?;
        }
        report += &format!("{} {}\n", if is_kept { "kept " } else { "wrote" }, path.display());
    }
    let next =
        format!("Next, set the bounds in {}, and run: howwrong check {}", settings.display(), folder_name.display());
    print(&printable(&format!("{report}\n{next}\n")))
}
