//! We reject just what javac rejects.

use super::*;
use crate::java::syntax;

/// Whole programs in no package. javac has no verdict on bare methods.
fn is_comparable(text: &str) -> bool {
    let has_bare_methods = syntax::parse(text, 0).is_ok_and(|unit| unit.classes.iter().any(|class| class.is_implicit));
    !has_bare_methods && !text.contains("package ")
}

fn disagreement(release: Release, program: &str, javac: &str) -> Option<String> {
    let rejection = compile_for(release, program).err();
    if matches!((&rejection, javac == "ok"), (None, true) | (Some(Rejection::Error(_)), false)) {
        return None;
    }
    let ours = rejection.map_or("ok".into(), |rejection| rejection.diagnostic().render(&files(program)));
    let path = std::env::temp_dir().join(format!("howwrong-{}.java", &blake3::hash(program.as_bytes()).to_hex()[..8]));
    std::fs::write(&path, program).unwrap();
    let line = javac
        .split([' ', ':'])
        .nth(3)
        .and_then(|line| program.lines().nth(line.parse::<usize>().ok()?.checked_sub(1)?));
    Some(format!("{}\njavac: {javac}\n    {}\nours: {ours}\n", path.display(), line.unwrap_or_default().trim()))
}

/// The programs on which we differ from javac, and a report on each.
fn disagreements(release: Release, programs: &[String], verdicts: &[String]) -> (Vec<String>, Vec<String>) {
    programs
        .iter()
        .zip(verdicts)
        .filter_map(|(program, javac)| Some((program.clone(), disagreement(release, program, javac)?)))
        .unzip()
}

fn compare(release: Release, programs: &[String]) {
    let verdicts = ask_javac_for(release, programs, &[]);
    let accepted = verdicts.iter().filter(|verdict| *verdict == "ok").count();
    println!("javac accepts {accepted} of {} programs", programs.len());
    assert!(accepted > programs.len() / 50 && accepted < programs.len());
    let (suspects, _) = disagreements(release, programs, &verdicts);
    if suspects.is_empty() {
        return;
    }
    // Now and then one broken program makes javac fail on others of its batch, so these are judged again.
    let (_, faults) = disagreements(release, &suspects, &ask_javac_for(release, &suspects, &[]));
    assert!(faults.is_empty(), "{} disagreements:\n{}", faults.len(), faults.join("\n"));
}

const NEWER_CORNERS: &str = "tests/jvm/newer.txt";

fn corners() -> Vec<String> {
    ["tests/jvm/corners.txt", "tests/jvm/typing.txt", NEWER_CORNERS].map(corners_in).concat()
}

fn corners_in(file: &str) -> Vec<String> {
    let text = std::fs::read_to_string(project(file)).unwrap();
    let program = |line: &str| {
        if line.starts_with("import ") {
            return line.into();
        }
        let (open, close) =
            if line.starts_with('>') { ("void f(int a, boolean p, Object o) {", "}") } else { ("", "") };
        format!(
            "import java.util.*; import java.util.function.*; import java.util.stream.*; class A {{ {open}\n{}\n{close} }}",
            line.trim_start_matches('>')
        )
    };
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(program).collect()
}

#[test]
fn corners_get_javacs_verdict() {
    with_deep_stack(|| compare(Release::default(), &corners()));
}

#[test]
fn older_releases_get_javacs_verdict() {
    with_deep_stack(|| {
        [Release::Java17, Release::Java21].into_iter().for_each(|it| compare(it, &corners_in(NEWER_CORNERS)))
    });
}

#[test]
fn mutants_get_javacs_verdict() {
    with_deep_stack(|| {
        let mut rng = seeded();
        let folders = ["tests/jvm/language", "tests/cases/java", "tests/cases/javac", "tests/cases/core", "exercises"];
        let seeds =
            folders.map(|folder| sources(folder).into_iter().filter(|text| is_comparable(text)).collect::<Vec<_>>());
        let mut programs = seeds.concat();
        let seeds = [&seeds[..], &[corners()]].concat();
        for _ in 0..program_count(3_000) {
            let Some(seed) = rng.choice(&seeds).and_then(|folder| rng.choice(folder)) else { continue };
            programs.extend(Some(mutants::mutate(seed, &mut rng)).filter(|mutant| is_comparable(mutant)));
        }
        compare(Release::default(), &programs);
    });
}
