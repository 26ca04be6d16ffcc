//! Where howwrong keeps files of its own, and how any file is written: whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// Starts the name of whatever is still being written.
pub const STAGING_PREFIX: &str = ".howwrong-staging-";

/// Where students' work is kept by default, if the user has a home.
pub fn state_folder() -> Option<PathBuf> {
    own_folder("XDG_STATE_HOME", ".local/state")
}

/// Where results are kept unless the user says otherwise.
pub fn cache_folder() -> Option<PathBuf> {
    let named = std::env::var_os("HOWWRONG_CACHE").filter(|value| !value.is_empty());
    named.map(PathBuf::from).or_else(|| own_folder("XDG_CACHE_HOME", ".cache"))
}

fn own_folder(variable: &str, within_home: &str) -> Option<PathBuf> {
    let named = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(named.or_else(|| Some(std::env::home_dir()?.join(within_home)))?.join("howwrong"))
}

/// Replaces a file that the user asked for, and waits until it is on the disk.
pub fn write_output(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut builder = Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let file = stage(builder, path, bytes)?;
    file.as_file().sync_all()?;
    Ok(file.persist(path).map(drop)?)
}

/// Replaces a file that only its owner may read. These change on every attempt, so nobody waits for the disk.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Ok(stage(Builder::new(), path, bytes)?.persist(path).map(drop)?)
}

fn stage(mut builder: Builder, path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    fs::create_dir_all(&folder)?;
    let mut file = builder.prefix(STAGING_PREFIX).tempfile_in(&folder)?;
    file.write_all(bytes)?;
    Ok(file)
}
