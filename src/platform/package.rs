//! Builds the zip that Gradescope turns into an autograder.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::exercise::Exercise;

/// The zip's comment, by which a later run knows the file as ours.
const COMMENT: &str = "howwrong autograder, format 1";

const SCRIPTS: [(&str, &str); 3] = [
    ("setup.sh", include_str!("../../templates/gradescope/setup.sh")),
    ("run_autograder", include_str!("../../templates/gradescope/run_autograder")),
    ("howwrong.sh", include_str!("../../templates/gradescope/howwrong.sh")),
];

/// A build of howwrong for Gradescope's machines.
pub struct Program {
    binary: Vec<u8>,
    libraries: BTreeSet<PathBuf>,
}

impl Program {
    /// This very program with its loader and libraries, so that it gives the same grades on any image.
    pub fn running() -> Result<Program, String> {
        if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            return Err("Gradescope runs Linux on x86-64: name a howwrong that was built for it with --program".into());
        }
        let maps =
            fs::read_to_string("/proc/self/maps").map_err(|error| format!("cannot list our libraries: {error}"))?;
        let mapped = maps.lines().filter_map(|line| line.find('/').map(|start| PathBuf::from(&line[start..])));
        let libraries =
            mapped.filter(|path| path.file_name().is_some_and(|name| name.to_string_lossy().contains(".so")));
        let own = std::env::current_exe().map_err(|error| format!("cannot find our own program: {error}"))?;
        Ok(Program { libraries: libraries.collect(), ..Program::at(&own)? })
    }

    pub fn at(path: &Path) -> Result<Program, String> {
        const X86_64: [u8; 2] = [0x3e, 0];
        let binary = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
        if !binary.starts_with(b"\x7fELF") || binary.get(18..20) != Some(&X86_64) {
            return Err(format!("{} is not a program for Linux on x86-64", path.display()));
        }
        Ok(Program { binary, libraries: BTreeSet::new() })
    }
}

pub fn gradescope(exercise: &Exercise, program: &Program) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(COMMENT)?;
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default()).compression_level(Some(1));
    let mut add = |name: &str, mode: u32, bytes: &[u8]| {
        zip.start_file(name, options.unix_permissions(mode))?;
        zip.write_all(bytes)
    };
    for (name, script) in SCRIPTS {
        add(name, 0o755, script.as_bytes())?;
    }
    for (name, bytes) in &exercise.files {
        add(&format!("exercise/{name}"), 0o644, bytes)?;
    }
    add("bin/howwrong", 0o755, &program.binary)?;
    for library in &program.libraries {
        add(&format!("lib/{}", loaded_name(library)?), 0o755, &fs::read(library)?)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The loader asks for `libstdc++.so.6`, a link to the `libstdc++.so.6.0.30` that is mapped.
fn loaded_name(library: &Path) -> io::Result<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(library.parent().unwrap_or(library))? {
        let (name, path) = entry.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path()))?;
        if name.contains(".so.") && path.canonicalize().is_ok_and(|target| target == library) {
            names.push(name);
        }
    }
    let own = || library.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(names.into_iter().min_by_key(String::len).unwrap_or_else(own))
}

pub fn is_ours(path: &Path) -> bool {
    let archive = fs::File::open(path).ok().and_then(|file| ZipArchive::new(file).ok());
    archive.is_some_and(|archive| archive.comment() == COMMENT.as_bytes())
}
