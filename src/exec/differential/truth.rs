//! Has the JVM generate the probes of the library and run them. The Java side is in `tests/jvm/library`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::java::SourceFile;

/// Each seed is run in this many variants, which a symbolic run takes all at once.
pub const VARIANTS: usize = 4;
/// What the probes with "Input" in their names find on standard input. The others find nothing.
pub const INPUT: &str = "12 3.5\nab c\n";

pub static TRUTH: LazyLock<Truth> = LazyLock::new(Truth::ask_the_jvm);

pub struct Truth {
    pub seeds: usize,
    pub probes: Vec<Probe>,
    pub sources: Vec<SourceFile>,
    /// Where the library declares something otherwise than the JDK, a line for each.
    pub declarations: String,
    pub page: String,
}

pub struct Probe {
    pub name: String,
    /// By seed and variant, and then by detail.
    pub runs: Vec<[Seen; 3]>,
}

/// How much a probe writes down, numbered as in `Values.java`.
#[derive(Clone, Copy)]
pub enum Detail {
    WithMessages,
    WithoutMessages,
    Digest,
}

/// What a run returned and printed, in ASCII.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    pub returned: String,
    pub printed: String,
}

impl Seen {
    pub fn new(returned: &[u16], printed: &[u16]) -> Seen {
        // The JVM's encoder writes a question mark for half a surrogate pair.
        let printed: String = char::decode_utf16(printed.iter().copied()).map(|c| c.unwrap_or('?')).collect();
        Seen { returned: escaped(returned.iter().copied()), printed: escaped(printed.encode_utf16()) }
    }
}

fn escaped(units: impl Iterator<Item = u16>) -> String {
    units
        .map(|unit| if (32..127).contains(&unit) { char::from(unit as u8).into() } else { format!("\\u{unit:04x}") })
        .collect()
}

impl Truth {
    /// `PROBES` (a regular expression) and `SEEDS` in the environment narrow and deepen the search.
    fn ask_the_jvm() -> Truth {
        let seeds = std::env::var("SEEDS").map_or(6, |seeds| seeds.parse().unwrap());
        let folder = tempfile::tempdir().unwrap();
        let quick_start = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];
        let mut javac = Command::new("javac");
        javac.args(quick_start.map(|option| format!("-J{option}"))).arg("-d").arg(folder.path());
        run(javac.args(files("probe")).args(files("tools")));
        let mut java = Command::new("java");
        java.args(quick_start).arg("-XX:-OmitStackTraceInFastThrow");
        let (library, files_folder) = (std::path::absolute("library").unwrap(), folder.path().join("probe-files"));
        fs::create_dir(&files_folder).unwrap();
        java.current_dir(files_folder)
            .arg("-cp")
            .arg(folder.path())
            .arg("LibraryTruth")
            .arg(library)
            .arg(folder.path());
        run(java.args([&seeds.to_string(), &std::env::var("PROBES").unwrap_or_default(), INPUT]));

        let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
        let results = read("truth.txt");
        let mut runs = results.lines().map(parse_run);
        let probe = |name: &str| Probe { name: name.into(), runs: runs.by_ref().take(seeds * VARIANTS).collect() };
        let source = |path: PathBuf| {
            let name = path.file_name().unwrap().to_string_lossy().into_owned();
            SourceFile {
                text: if name == "Probes.java" { read(&name) } else { fs::read_to_string(path).unwrap() },
                name,
            }
        };
        Truth {
            seeds,
            probes: read("probes.txt").lines().map(probe).collect(),
            sources: files("probe").into_iter().map(source).collect(),
            declarations: read("declarations.txt"),
            page: read("page.md"),
        }
    }
}

fn parse_run(line: &str) -> [Seen; 3] {
    let mut fields = line.split('\t').map(String::from);
    [(); 3].map(|()| Seen { returned: fields.next().unwrap(), printed: fields.next().unwrap() })
}

fn files(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new("tests/jvm/library").join(folder)).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn run(command: &mut Command) {
    let output = command.output().expect("the tests need JDK 25");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
