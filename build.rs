//! Hashes the product's sources, so that a rebuilt binary never reads results that another build stored. This also
//! makes cargo rebuild when an embedded folder changes. On macOS, it finds Z3.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

/// Where Homebrew and MacPorts put Z3. Apple's linker does not look there by itself.
const MACOS_LIBRARIES: [&str; 3] = ["/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for source in ["Cargo.toml", "Cargo.lock", "exercises", "grading", "library", "src"].map(Path::new) {
        if source.exists() {
            println!("cargo::rerun-if-changed={}", source.display());
            hash_tree(source, &mut hasher)?;
        }
    }
    if std::env::var_os("TARGET_CPU").is_none() {
        println!("cargo::warning=this binary may run only on this kind of processor: set TARGET_CPU=x86-64");
    }
    println!("cargo::rerun-if-changed=examples/course");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "macos") {
        let holders = MACOS_LIBRARIES.iter().filter(|folder| Path::new(folder).join("libz3.dylib").exists());
        holders.for_each(|folder| println!("cargo::rustc-link-search=native={folder}"));
    }
    println!("cargo::rustc-env=HOWWRONG_BUILD={:016x}", hasher.finish());
    Ok(())
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    path.hash(hasher);
    if !path.is_dir() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let mut children = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    children.sort();
    children.iter().try_for_each(|child| hash_tree(child, hasher))
}
