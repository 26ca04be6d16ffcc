//! Builds the zips that hold an autograder: Gradescope's, and a question for PrairieLearn.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use askama::Template;
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::exercise::Exercise;
use crate::report::json::pretty;
use crate::roster::names::words;
use crate::sheet::Assignment;

/// The zip's comment, by which a later run knows the file as ours.
const COMMENT: &str = "howwrong autograder, format 1";

const LAUNCHER: &str = include_str!("../../templates/gradescope/howwrong.sh");
const GRADESCOPE_SCRIPTS: [(&str, &str); 2] = [
    ("setup.sh", include_str!("../../templates/gradescope/setup.sh")),
    ("run_autograder", include_str!("../../templates/gradescope/run_autograder")),
];
const PRAIRIELEARN_SCRIPT: &str = include_str!("../../templates/prairielearn/grade.sh");

/// Where a release keeps Z3, from the folder above its program's.
const RELEASED_Z3: &str = "lib/howwrong/libz3.so.4";
/// The most that PrairieLearn allows.
const MAX_SECONDS: usize = 600;
const SECONDS_AN_EXERCISE: usize = 60;

/// A build of howwrong for a platform's machines.
pub struct Program {
    binary: Vec<u8>,
    /// By their paths in the package.
    libraries: BTreeMap<String, PathBuf>,
}

impl Program {
    /// This very program with its loader and libraries, so that it gives the same grades on any image.
    pub fn running() -> Result<Program, String> {
        if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            return Err("autograders run Linux on x86-64: name a howwrong that was built for it with --program".into());
        }
        let maps =
            fs::read_to_string("/proc/self/maps").map_err(|error| format!("cannot list our libraries: {error}"))?;
        let mapped = maps.lines().filter_map(|line| line.find('/').map(|start| PathBuf::from(&line[start..])));
        let libraries =
            mapped.filter(|path| path.file_name().is_some_and(|name| name.to_string_lossy().contains(".so")));
        let own = std::env::current_exe().map_err(|error| format!("cannot find our own program: {error}"))?;
        let placed = |path: PathBuf| Ok((format!("lib/{}", loaded_name(&path)?), path));
        let libraries = libraries.map(placed).collect::<io::Result<_>>();
        Ok(Program { libraries: libraries.map_err(|error| error.to_string())?, ..Program::at(&own)? })
    }

    pub fn at(path: &Path) -> Result<Program, String> {
        const X86_64: [u8; 2] = [0x3e, 0];
        let binary = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
        if !binary.starts_with(b"\x7fELF") || binary.get(18..20) != Some(&X86_64) {
            return Err(format!("{} is not a program for Linux on x86-64", path.display()));
        }
        let z3 = path.canonicalize().ok().and_then(|whole| Some(whole.parent()?.parent()?.join(RELEASED_Z3)));
        let libraries = z3.filter(|z3| z3.is_file()).map(|z3| (RELEASED_Z3.into(), z3));
        Ok(Program { binary, libraries: libraries.into_iter().collect() })
    }
}

struct Package(ZipWriter<Cursor<Vec<u8>>>);

impl Package {
    /// With the assignment and the program, each under its own prefix.
    fn new(assignment: &Assignment, tests: &str, program: &Program, tools: &str) -> io::Result<Package> {
        let mut package = Package(ZipWriter::new(Cursor::new(Vec::new())));
        package.0.set_comment(COMMENT)?;
        for (name, bytes) in assignment.packed() {
            package.add(&format!("{tests}{name}"), 0o644, &bytes)?;
        }
        package.add(&format!("{tools}howwrong.sh"), 0o755, LAUNCHER.as_bytes())?;
        package.add(&format!("{tools}bin/howwrong"), 0o755, &program.binary)?;
        for (name, library) in &program.libraries {
            package.add(&format!("{tools}{name}"), 0o755, &fs::read(library)?)?;
        }
        Ok(package)
    }

    fn add(&mut self, name: &str, mode: u32, bytes: &[u8]) -> io::Result<()> {
        let options = SimpleFileOptions::default().last_modified_time(DateTime::default()).compression_level(Some(1));
        self.0.start_file(name, options.unix_permissions(mode))?;
        self.0.write_all(bytes)
    }

    fn finish(self) -> io::Result<Vec<u8>> {
        Ok(self.0.finish()?.into_inner())
    }
}

pub fn gradescope(assignment: &Assignment, points: Option<f64>, program: &Program) -> io::Result<Vec<u8>> {
    let mut package = Package::new(assignment, "exercise/", program, "")?;
    let flags = points.map_or("--root .".into(), |points| format!("--root . --points {points}"));
    for (name, script) in GRADESCOPE_SCRIPTS {
        package.add(name, 0o755, script.replace("--root .", &flags).as_bytes())?;
    }
    package.finish()
}

#[derive(Template)]
#[template(path = "prairielearn/question.html")]
struct Question<'a> {
    /// Each exercise's title, and its statement in HTML.
    statements: Vec<(&'a str, String)>,
    upload: &'a str,
}

/// Laid out as a course is: one question, and the program that all questions share.
pub fn prairielearn(assignment: &Assignment, program: &Program) -> io::Result<Vec<u8>> {
    let (title, exercises) = (assignment.title(), assignment.exercises());
    let name = Some(words(title).join("-")).filter(|name| name.is_ascii() && !name.is_empty());
    let id = blake3::hash(title.as_bytes()).to_hex();
    let folder = format!("questions/{}", name.unwrap_or_else(|| format!("howwrong-{}", &id[..8])));
    let mut package = Package::new(assignment, &format!("{folder}/tests/"), program, "serverFilesCourse/howwrong/")?;
    package.add("serverFilesCourse/howwrong/grade.sh", 0o755, PRAIRIELEARN_SCRIPT.as_bytes())?;
    let info = json!({
        // From the title, so that packaging it again updates the question.
        "uuid": format!("{}-{}-4{}-8{}-{}", &id[..8], &id[8..12], &id[12..15], &id[15..18], &id[18..30]),
        "title": title,
        "topic": "Java",
        "type": "v3",
        "singleVariant": true,
        "gradingMethod": "External",
        "externalGradingOptions": {
            "enabled": true,
            "image": "ubuntu:24.04",
            "serverFilesCourse": ["howwrong/"],
            "entrypoint": "/grade/serverFilesCourse/howwrong/grade.sh",
            "timeout": MAX_SECONDS.min(SECONDS_AN_EXERCISE * exercises.len()),
        },
    });
    package.add(&format!("{folder}/info.json"), 0o644, pretty(&info).as_bytes())?;
    let is_one_file = matches!(&exercises[..], [only] if only.parts[0].task.sought().classes.len() < 2);
    let upload = if is_one_file { "Solution.java" } else { "solutions.zip" };
    let question = Question { statements: exercises.into_iter().map(statement).collect(), upload };
    // PrairieLearn would take two braces, as in an array of arrays, for a placeholder.
    package.add(
        &format!("{folder}/question.html"),
        0o644,
        question.to_string().replace("{{", "&#123;&#123;").as_bytes(),
    )?;
    package.finish()
}

fn statement(exercise: &Exercise) -> (&str, String) {
    let (markdown, mut html) = (exercise.statement.as_deref().filter(|_| !exercise.hides_statement), String::new());
    let parser = pulldown_cmark::Parser::new_ext(markdown.unwrap_or_default(), pulldown_cmark::Options::ENABLE_TABLES);
    pulldown_cmark::html::push_html(&mut html, parser);
    (&exercise.title, html)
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
