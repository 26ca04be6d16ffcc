//! Tells cargo to rebuild when an embedded folder changes.

fn main() {
    println!("cargo::rerun-if-changed=library");
}
