//! The files in a folder or a zip, named but not yet read.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;

use super::REPORT_MARKER;

pub const MEGABYTE: u64 = 1 << 20;
/// A zip inside a zip is held in memory.
const MAX_INNER_ZIP_BYTES: u64 = 256 * MEGABYTE;
const MAX_FOLDER_DEPTH: usize = 64;
pub const MAX_ZIP_DEPTH: usize = 5;

#[derive(Clone)]
pub struct Entry {
    /// With `/` between its parts, and after the name of a folder.
    pub path: String,
    /// As the folder or the zip declares it.
    pub size: u64,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    OnDisk(PathBuf),
    Zipped(Archive, usize),
    Folder,
    Skipped(&'static str),
    /// Its submission is not graded. The reason completes a sentence that starts with the path.
    Refused(String),
}

type Archive = Rc<RefCell<ZipArchive<Box<dyn Seekable>>>>;

pub trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

impl Entry {
    pub fn is_file(&self) -> bool {
        matches!(self.content, Content::OnDisk(_) | Content::Zipped(..))
    }

    pub fn is_zip(&self) -> bool {
        self.is_file() && has_suffix(&self.path, ".zip")
    }

    /// The first part of the path, and the rest if that part is a folder.
    pub fn split(&self) -> (&str, Option<&str>) {
        self.path.split_once('/').map_or((&self.path, None), |(top, rest)| (top, Some(rest)))
    }

    pub fn at(&self, path: &str) -> Entry {
        Entry { path: path.into(), size: self.size, content: self.content.clone() }
    }

    /// The error completes a sentence that starts with the path. A zip's declared size is not trusted.
    pub fn read(&self, limit: u64) -> Result<Vec<u8>, String> {
        let too_large = || format!("is larger than the limit of {} MB", limit / MEGABYTE);
        if self.size > limit {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(self.size as usize + 1);
        let read = match &self.content {
            Content::OnDisk(path) => File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)),
            Content::Zipped(archive, index) => match archive.borrow_mut().by_index(*index) {
                Ok(file) => file.take(limit + 1).read_to_end(&mut bytes),
                Err(error) => Err(io::Error::other(error)),
            },
            Content::Folder | Content::Skipped(_) | Content::Refused(_) => Ok(0),
        };
        match read {
            Ok(length) if length as u64 > limit => Err(too_large()),
            Ok(_) => Ok(bytes),
            Err(error) => Err(format!("cannot be read ({error})")),
        }
    }

    /// The entries of this zip.
    pub fn open(&self) -> Result<Vec<Entry>, String> {
        match &self.content {
            Content::OnDisk(path) => {
                let file = File::open(path).map_err(|error| format!("cannot be read ({error})"))?;
                of_zip(Box::new(BufReader::new(file)))
            }
            _ => of_zip(Box::new(Cursor::new(self.read(MAX_INNER_ZIP_BYTES)?))),
        }
    }
}

fn strip_suffix<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(stem)
}

/// Ignores case.
pub fn has_suffix(name: &str, suffix: &str) -> bool {
    strip_suffix(name, suffix).is_some()
}

const SOURCE_SUFFIXES: [&str; 2] = [".java", ".java.txt"];

pub fn is_source(name: &str) -> bool {
    SOURCE_SUFFIXES.iter().any(|suffix| has_suffix(name, suffix))
}

/// The name of a source file or a zip, less its suffix.
pub fn stem(name: &str) -> &str {
    SOURCE_SUFFIXES.iter().chain(&[".zip"]).find_map(|suffix| strip_suffix(name, suffix)).unwrap_or(name)
}

/// The leading part of a path that tools leave behind, and what it is.
pub fn clutter(path: &str) -> Option<(&str, &'static str)> {
    let mut end = 0;
    path.split_inclusive('/').find_map(|part| {
        end += part.len();
        let reason = match part.trim_end_matches('/') {
            ".." => return None,
            "__MACOSX" => "left by macOS",
            "node_modules" => "installed packages",
            ".git" => "git's own files",
            // Some register a student who has one name with `.` as the other.
            name if name.contains("_assignsubmission_") && !name.starts_with("._") => return None,
            name if name.starts_with('.') => "hidden",
            _ => return None,
        };
        Some((&path[..end], reason))
    })
}

/// A path from the command line: the entries of a folder or a zip, or a source file by itself.
pub fn of_path(path: &Path) -> Result<Vec<Entry>, String> {
    let found = fs::metadata(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        _ => error.to_string(),
    })?;
    if found.is_dir() {
        return of_folder(path).map_err(|error| error.to_string());
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let entry = Entry { path: name, size: found.len(), content: Content::OnDisk(path.into()) };
    match entry {
        _ if entry.is_zip() => entry.open().map_err(|reason| format!("this file {reason}")),
        _ if is_source(&entry.path) => Ok(vec![entry]),
        _ => Err("this is not a .java file, a folder or a zip".into()),
    }
}

fn of_folder(folder: &Path) -> io::Result<Vec<Entry>> {
    let root = folder.canonicalize()?;
    fs::read_dir(&root)?;
    let relative = |path: &Path| {
        let parts: Vec<_> =
            path.strip_prefix(&root).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
        parts.join("/")
    };
    let mut entries = Vec::new();
    let mut walk = WalkDir::new(&root).min_depth(1).into_iter();
    while let Some(found) = walk.next() {
        let entry = match found {
            Ok(found) if found.file_type().is_dir() => {
                let path = relative(found.path()) + "/";
                let content = folder_content(&found);
                if !matches!(content, Content::Folder) || clutter(&path).is_some() {
                    walk.skip_current_dir();
                }
                Entry { path, size: 0, content }
            }
            Ok(found) => file_entry(&found, relative(found.path()), &root),
            Err(error) => {
                let path = relative(error.path().unwrap_or(&root)) + "/";
                Entry { path, size: 0, content: Content::Refused(format!("cannot be read ({error})")) }
            }
        };
        entries.push(entry);
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}

fn folder_content(folder: &DirEntry) -> Content {
    if folder.depth() > MAX_FOLDER_DEPTH {
        Content::Refused(format!("is more than {MAX_FOLDER_DEPTH} folders deep"))
    } else if is_report(folder.path()) {
        Content::Skipped("an earlier report")
    } else {
        Content::Folder
    }
}

fn is_report(folder: &Path) -> bool {
    folder.join(REPORT_MARKER).exists() || folder.ends_with("students") && folder.with_file_name(REPORT_MARKER).exists()
}

/// A link is followed only to a file of the same student.
fn file_entry(found: &DirEntry, mut path: String, root: &Path) -> Entry {
    let target = fs::metadata(found.path()).ok();
    let is_folder = target.as_ref().is_some_and(fs::Metadata::is_dir);
    let stays_inside = || {
        let own = path.split_once('/').map_or(root.to_owned(), |(top, _)| root.join(top));
        let target = found.path().canonicalize();
        target.is_ok_and(|target| target.starts_with(own) && !found.path().starts_with(&target))
    };
    let content = if found.file_type().is_symlink() && !stays_inside() {
        if is_folder || is_source(&path) || has_suffix(&path, ".zip") {
            Content::Refused("is a link that leads out of the submission, nowhere, or round in a circle".into())
        } else {
            Content::Skipped("a link")
        }
    } else if target.as_ref().is_some_and(fs::Metadata::is_file) {
        Content::OnDisk(found.path().into())
    } else {
        Content::Skipped(if is_folder { "a link to a folder that is read already" } else { "not an ordinary file" })
    };
    if is_folder {
        path.push('/');
    }
    Entry { path, size: target.map_or(0, |target| target.len()), content }
}

fn of_zip(reader: Box<dyn Seekable>) -> Result<Vec<Entry>, String> {
    let damaged = |error| format!("is not a zip that can be opened ({error})");
    let archive: Archive = Rc::new(RefCell::new(ZipArchive::new(reader).map_err(damaged)?));
    let zip = archive.borrow();
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let file = zip.by_index_data(index).map_err(damaged)?;
        // Many tools write UTF-8 names without saying so.
        let name = str::from_utf8(file.name_raw()).map(Into::into).or_else(|_| file.name()).map_err(damaged)?;
        let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        let is_folder = name.ends_with(['/', '\\']);
        let content = if parts.contains(&"..") {
            Content::Refused("leads out of its zip".into())
        } else if is_folder {
            Content::Folder
        } else if !file.is_symlink() {
            Content::Zipped(archive.clone(), index)
        } else if is_source(&name) {
            Content::Refused("is a link, and links in a zip are not followed".into())
        } else {
            Content::Skipped("a link")
        };
        if !parts.is_empty() {
            entries.push(Entry {
                path: parts.join("/") + if is_folder { "/" } else { "" },
                size: file.size(),
                content,
            });
        }
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}
