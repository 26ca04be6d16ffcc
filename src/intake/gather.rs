//! Reads one student's files, within stated limits, and sets aside what is not their solution.

use super::listing::{Content, Entry, MAX_ZIP_DEPTH, MEGABYTE, clutter, has_suffix, is_source};
use super::{Skipped, Student, Submission};
use crate::encoding::{Encoding, decode_as};
use crate::java::SourceFile;

const MAX_SOURCE_BYTES: u64 = MEGABYTE;
const MAX_SOURCES: usize = 500;
const MAX_ALL_SOURCES_BYTES: u64 = 4 * MEGABYTE;
const MAX_FILES: usize = 20_000;
const MAX_UNPACKED_BYTES: u64 = 500 * MEGABYTE;

/// Archives that we do not open, and what platforms save for text that was typed in.
const CLOSED: [&str; 9] = [".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", "text.html", "link.html"];

const DOCUMENTS: [&str; 9] = [".txt", ".doc", ".docx", ".odt", ".rtf", ".pages", ".pdf", ".png", ".jpg"];

/// Whether a file may hold code that a person could get at.
pub fn is_closed(name: &str) -> bool {
    CLOSED.iter().any(|suffix| has_suffix(name, suffix))
}

pub fn submission(student: Student, entries: Vec<Entry>, encoding: Option<&'static Encoding>) -> Submission {
    let mut gathering = Gathering { encoding, ..Gathering::default() };
    let result = gathering.take(entries, 0).and_then(|()| gathering.choose());
    let Gathering { mut files, mut skipped, detected, .. } = gathering;
    let refusal = result.err();
    if refusal.is_some() {
        skipped.extend(files.drain(..).map(|file| Skipped::new(&file.name, "the submission is not graded")));
    }
    skipped.dedup();
    let is_document = |file: &&Skipped| DOCUMENTS.iter().any(|suffix| has_suffix(&file.path, suffix));
    let document = skipped.iter().find(is_document).filter(|_| files.is_empty() && refusal.is_none());
    let mut notes =
        Vec::from_iter(document.map(|file| format!("there is no Java file, but {} may hold the work", file.path)));
    for (path, encoding) in detected.iter().filter(|(path, _)| files.iter().any(|file| file.name == *path)) {
        notes.push(format!("{path} is not UTF-8, and is read as {}: --encoding can name another", encoding.name()));
    }
    Submission { student, files, skipped, notes, refusal }
}

#[derive(Default)]
struct Gathering {
    /// That of the files that are not UTF-8, if it is known.
    encoding: Option<&'static Encoding>,
    /// The files whose encoding had to be detected.
    detected: Vec<(String, &'static Encoding)>,
    files: Vec<SourceFile>,
    skipped: Vec<Skipped>,
    listed: usize,
    unpacked_bytes: u64,
    source_bytes: u64,
}

impl Gathering {
    fn take(&mut self, entries: Vec<Entry>, zip_depth: usize) -> Result<(), String> {
        self.listed += entries.len();
        if self.listed > MAX_FILES {
            return Err(format!("the submission has more than the limit of {MAX_FILES} files"));
        }
        let zipped = entries.iter().filter(|entry| matches!(entry.content, Content::Zipped(..)));
        self.unpacked_bytes = zipped.fold(self.unpacked_bytes, |total, entry| total.saturating_add(entry.size));
        if self.unpacked_bytes > MAX_UNPACKED_BYTES {
            return Err(format!(
                "the submission unpacks to more than the limit of {} MB",
                MAX_UNPACKED_BYTES / MEGABYTE
            ));
        }
        entries.iter().try_for_each(|entry| self.take_one(entry, zip_depth))
    }

    fn take_one(&mut self, entry: &Entry, zip_depth: usize) -> Result<(), String> {
        let refusal = |reason: &str| format!("{} {reason}", entry.path);
        match (&entry.content, clutter(&entry.path)) {
            (_, Some((path, reason))) => self.skipped.push(Skipped::new(path, reason)),
            (Content::Folder, _) => {}
            (Content::Refused(reason), _) => return Err(refusal(reason)),
            (Content::Skipped(reason), _) => self.skipped.push(Skipped::new(&entry.path, *reason)),
            _ if entry.is_zip() && zip_depth == MAX_ZIP_DEPTH => {
                return Err(refusal(&format!("is nested more than the limit of {MAX_ZIP_DEPTH} zips deep")));
            }
            _ if entry.is_zip() => {
                let inner = entry.open().map_err(|reason| refusal(&reason))?;
                let within = |inner: &Entry| inner.at(&format!("{}/{}", entry.path, inner.path));
                self.take(inner.iter().map(within).collect(), zip_depth + 1)?;
            }
            _ if is_source(&entry.path) => {
                self.add_source(&entry.path, &entry.read(MAX_SOURCE_BYTES).map_err(|reason| refusal(&reason))?)?;
            }
            _ => {
                let is_compiled = has_suffix(&entry.path, ".class") || has_suffix(&entry.path, ".jar");
                self.skipped
                    .push(Skipped::new(&entry.path, if is_compiled { "compiled code" } else { "not Java source" }));
            }
        }
        Ok(())
    }

    fn add_source(&mut self, path: &str, bytes: &[u8]) -> Result<(), String> {
        self.source_bytes += bytes.len() as u64;
        if self.files.len() == MAX_SOURCES || self.source_bytes > MAX_ALL_SOURCES_BYTES {
            let megabytes = MAX_ALL_SOURCES_BYTES / MEGABYTE;
            return Err(format!(
                "the submission has more than the limit of {MAX_SOURCES} Java files or {megabytes} MB of Java"
            ));
        }
        let (text, detected) = decode_as(bytes, self.encoding);
        self.detected.extend(detected.map(|encoding| (path.into(), encoding)));
        self.files.push(SourceFile { name: path.into(), text });
        Ok(())
    }

    fn choose(&mut self) -> Result<(), String> {
        if let ([], Some(closed)) = (&self.files[..], self.skipped.iter().find(|file| is_closed(&file.path))) {
            return Err(format!("{} is neither a Java file nor a zip, so it needs opening by hand", closed.path));
        }
        self.set_aside("describes a module or a package", |file| has_suffix(&file.name, "-info.java"));
        let base_name = |file: &SourceFile| file.name.rsplit('/').next().map(String::from);
        let originals: Vec<_> = self.files.iter().filter(|file| !is_build_output(&file.name)).map(base_name).collect();
        let is_made = |file: &SourceFile| file.name.contains("/generated") || originals.contains(&base_name(file));
        self.set_aside("build output", |file| is_build_output(&file.name) && is_made(file));
        self.set_aside("a unit test", |file| is_unit_test(&file.text));
        let built: Vec<_> = self.files.iter().filter(|file| is_main_source(&file.name)).map(base_name).collect();
        self.set_aside("src/main/java has this file too", |file| {
            !is_main_source(&file.name) && built.contains(&base_name(file))
        });
        Ok(())
    }

    /// Skips the files that are `spare`, unless that would leave none.
    fn set_aside(&mut self, reason: &str, is_spare: impl Fn(&SourceFile) -> bool) {
        if self.files.len() > 1 && !self.files.iter().all(&is_spare) {
            let spare = self.files.extract_if(.., |file| is_spare(file));
            self.skipped.extend(spare.map(|file| Skipped::new(&file.name, reason)));
        }
    }
}

/// Where Maven and Gradle look for a project's code.
fn is_main_source(path: &str) -> bool {
    path.starts_with("src/main/java/") || path.contains("/src/main/java/")
}

/// Beneath `src`, these are the names of packages.
fn is_build_output(path: &str) -> bool {
    let mut folders = path.split('/').take_while(|folder| *folder != "src");
    folders.any(|folder| matches!(folder, "target" | "build" | "out" | "bin" | "dist"))
}

/// A plain import alone is no test: an editor may have added it to the solution.
fn is_unit_test(text: &str) -> bool {
    let lines = || text.lines().map(str::trim_start);
    let names_framework = ["org.junit", "junit.framework", "org.testng"].iter().any(|name| text.contains(name));
    let uses_it = ["Test", "Suite", "Before"].iter().any(|word| {
        lines().any(|line| !line.starts_with("import ") && !line.starts_with(['/', '*']) && line.contains(word))
    });
    names_framework && (uses_it || text.contains("import static"))
        || lines().any(|line| line.split_whitespace().next() == Some("@Test"))
}
