//! Results kept between runs. Whatever goes wrong here is only a miss.
//!
//! Each exercise, settings and build has one file, to which records are appended as they are made, so that a run which
//! is killed loses nothing that it had finished. A record is a line: its key, a checksum, and JSON.

use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub type Key = blake3::Hash;

const SUFFIX: &str = ".howwrong-cache";
const HEX: usize = 64;
/// A file that grows past this starts again.
const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_FILES: usize = 200;
const MAX_AGE: Duration = Duration::from_secs(90 * 24 * 60 * 60);

#[derive(Default)]
pub struct Store {
    /// The file as it was when the run began.
    earlier: Vec<u8>,
    records: FxHashMap<Key, Range<usize>>,
    file: Option<Mutex<File>>,
}

/// A hash of several parts that no other way of cutting the same bytes shares.
pub fn key<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> Key {
    let mut hasher = blake3::Hasher::new();
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
    }
    hasher.finalize()
}

impl Store {
    /// `context` is all that results depend on besides their own keys and this build.
    pub fn open(folder: &Path, context: Key) -> Store {
        let name = key([context.as_slice(), env!("HOWWRONG_BUILD").as_bytes()]).to_hex();
        let path = folder.join(format!("{}{SUFFIX}", &name[..HEX / 2]));
        match fs::metadata(&path) {
            Ok(found) if found.is_file() && found.len() <= MAX_FILE_BYTES => {}
            Ok(_) => _ = fs::remove_file(&path),
            Err(_) => prepare(folder),
        }
        let earlier = fs::read(&path).unwrap_or_default();
        let file = OpenOptions::new().create(true).append(true).open(&path).ok().map(Mutex::new);
        Store { records: index(&earlier), earlier, file }
    }

    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let (checksum, json) = self.earlier[self.records.get(&key)?.clone()].split_at_checked(HEX)?;
        let is_whole = checksum == self::key([key.as_slice(), json]).to_hex().as_bytes();
        is_whole.then(|| serde_json::from_slice(json).ok())?
    }

    /// Returns the value as [`Self::get`] will: JSON may move a float's last bit, and a hit must equal a miss.
    pub fn put<T: Serialize + DeserializeOwned>(&self, key: Key, value: T) -> T {
        let Ok(json) = serde_json::to_string(&value) else { return value };
        if let Some(Ok(mut file)) = self.file.as_ref().map(Mutex::lock) {
            // The line end comes first, to cut off a record that an earlier run left half written.
            _ = file.write_all(format!("\n{key}{}{json}", self::key([key.as_slice(), json.as_bytes()])).as_bytes());
        }
        serde_json::from_str(&json).unwrap_or(value)
    }
}

fn index(bytes: &[u8]) -> FxHashMap<Key, Range<usize>> {
    let mut records = FxHashMap::default();
    let mut start = 0;
    for line in bytes.split(|&byte| byte == b'\n') {
        if let Some(key) = line.get(..HEX).and_then(|hex| Key::from_hex(hex).ok()) {
            records.insert(key, start + HEX..start + line.len());
        }
        start += line.len() + 1;
    }
    records
}

/// Makes the folder, private since results quote students' work, and removes our oldest files from it.
fn prepare(folder: &Path) {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    _ = builder.recursive(true).create(folder);

    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let ours = entries.filter(|entry| entry.file_name().to_string_lossy().ends_with(SUFFIX));
    let age = |entry: &fs::DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    let mut files: Vec<_> = ours.map(|entry| (age(&entry).unwrap_or_default(), entry.path())).collect();
    files.sort();
    for (position, (age, path)) in files.into_iter().enumerate() {
        if position >= MAX_FILES || age > MAX_AGE {
            _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_to_any_byte_is_a_miss_and_later_records_still_count() {
        let folder = tempfile::tempdir().unwrap();
        let (context, first, second) = (blake3::hash(b"context"), blake3::hash(b"first"), blake3::hash(b"second"));
        let open = || Store::open(folder.path(), context);
        open().put(first, 1234);
        assert_eq!(open().get(first), Some(1234));
        assert_eq!(Store::open(folder.path(), second).get::<i32>(first), None);

        let files = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
        let path = files.max_by_key(|path| fs::metadata(path).unwrap().len()).unwrap();
        let whole = fs::read(&path).unwrap();
        for position in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[position] ^= 1;
            for damaged in [&flipped[..], &whole[..position]] {
                fs::write(&path, damaged).unwrap();
                open().put(second, 5);
                assert_eq!((open().get::<i32>(first), open().get(second)), (None, Some(5)));
            }
        }
    }
}
