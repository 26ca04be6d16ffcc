//! Ranks, groups, the stored results, and the formats that `grade` prints.

use std::fs;
use std::process::Stdio;

use serde_json::json;

use crate::support::{Output, RIGHT, Scratch, WRONG, entry, project, returning};

/// `minus_one` and `minus_three` fail on as many inputs as each other, and first on the same one.
pub fn sample_class() -> Scratch {
    let scratch = Scratch::with_odd();
    for (id, source) in [
        ("right", RIGHT.to_owned()),
        ("branching", returning("n > 0 ? n % 2 == 1 : n % 2 == -1")),
        ("remainder", WRONG.to_owned()),
        ("remainder_again", WRONG.to_owned()),
        ("positive", returning("n > 0 && n % 2 != 0")),
        ("minus_one", returning("n == 0 || n % 2 != 0 && n != -1")),
        ("minus_three", returning("n == 0 || n % 2 != 0 && n != -3")),
        ("typo", returning("m % 2 != 0")),
        ("random", returning("Math.random() < 0.5")),
    ] {
        scratch.write(&format!("class/{id}.java"), source);
    }
    scratch
}

#[test]
fn ties_share_a_rank_and_only_equal_sets_share_a_group() {
    let results = sample_class().json(&["grade", "odd", "class"]);
    let ids = [
        "right",
        "branching",
        "minus_one",
        "minus_three",
        "positive",
        "remainder",
        "remainder_again",
        "typo",
        "random",
    ];
    let column = |key: &str| json!(ids.map(|id| &entry(&results, id)[key]));
    assert_eq!(column("rank"), json!([1, 2, 3, 3, 5, 5, 5, null, null]));
    assert_eq!(column("group"), json!([null, null, 1, 2, 3, 3, 3, null, null]));
    assert_eq!(
        [&column("score")[0], &column("score")[7], &column("score")[8]],
        [&json!(1.0), &json!(0.0), &json!(null)]
    );
}

#[test]
fn the_output_is_the_same_for_any_jobs_and_state_of_the_cache() {
    let scratch = sample_class();
    let grade =
        |flags: &[&str]| scratch.run(&[&["grade", "odd", "class", "--format", "json"], flags].concat()).success();
    let expected = grade(&["--no-cache", "--jobs", "1"]);
    assert!(!scratch.path(".cache").exists());
    scratch.run(&["grade", "odd", "class/positive.java"]).success();
    assert_eq!([grade(&["--jobs", "7"]), grade(&[])], [expected.as_str(); 2]);

    let stored = fs::read_dir(scratch.path(".cache")).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read_to_string(&stored).unwrap();
    grade(&[]);
    assert_eq!(fs::read_to_string(&stored).unwrap(), whole, "a regrade works nothing out again");
    fs::write(&stored, &whole.replace("\"3\"", "\"4\"")[..whole.len() - 9]).unwrap();
    assert_eq!(grade(&[]), expected);
}

#[test]
fn a_changed_exercise_reads_no_stored_result() {
    let scratch = sample_class();
    let verdict = || entry(&scratch.json(&["grade", "odd", "class"]), "remainder")["verdict"].clone();
    assert_eq!(verdict(), "wrong");
    scratch.write("odd/Reference.java", WRONG);
    assert_eq!(verdict(), "correct");
}

#[test]
fn identical_submissions_keep_their_own_file_names() {
    let scratch = Scratch::with_odd();
    let results = scratch.write("a.java", "class").write("b.java", "class").json(&["grade", "odd", "a.java", "b.java"]);
    for id in ["a", "b"] {
        assert!(entry(&results, id)["message"].as_str().unwrap().starts_with(&format!("{id}.java:1: ")));
    }
}

#[test]
fn each_format_reads_well() {
    let scratch = sample_class();
    for format in ["table", "csv", "junit"] {
        insta::assert_snapshot!(format, scratch.run(&["grade", "odd", "class", "--format", format]).success());
    }
    let triangle = project("tests/cases/slides/triangle");
    let missed_case = format!("{triangle}/submissions/missed_case.java");
    insta::assert_snapshot!("json", scratch.run(&["grade", &triangle, &missed_case, "--format", "json"]).success());
}

#[test]
fn an_estimate_is_marked_wherever_it_is_shown() {
    let scratch = Scratch::new();
    scratch.write(
        "x/exercise.toml",
        "method = 'f'\n[inputs]\nx = { min = 1, max = 2147483647 }\ny = { min = 1, max = 2147483647 }",
    );
    scratch.write("x/Reference.java", "boolean f(int x, int y) { return x % y == 0; }");
    scratch.write("a.java", "boolean f(int x, int y) { return x % 2 == 0; }");
    let table =
        scratch.run(&["grade", "x", "a.java", "--out", "out", "--without", "piecewise", "--budget", "0.05"]).success();
    assert!(table.contains("about") && table.contains("1?") && table.contains("99% confidence"), "{table}");
    assert!(scratch.read("out/index.html").contains("99% confidence"));
    assert!(scratch.read("out/students/a.html").contains("Provisional mark"));
    assert!(scratch.read("out/results.json").contains("\"provisional\": true"));
}

#[test]
fn names_and_output_stay_text_in_every_format() {
    let scratch = Scratch::new();
    scratch.write("x/exercise.toml", "method = 'f'").write("x/Reference.java", "void f() {}");
    scratch.write("class/=1+1\x1b[2J\u{9b}<i>&.java", r#"void f() { System.out.print("\033[31m]]><i>"); }"#);
    for format in ["table", "json", "csv", "junit"] {
        let mut command = scratch.howwrong(&["grade", "x", "class", "--format", format]);
        let text = Output::of(command.env("CLICOLOR_FORCE", "1")).success();
        assert!(!text.contains("\x1b[2J") && !text.contains("\x1b[31m]") && !text.contains('\u{9b}'), "{text}");
        assert!(format != "csv" || text.contains("\n'=1+1"), "{text}");
        assert!(format != "junit" || !text.contains("<i>"), "{text}");
    }
}

#[test]
fn colour_is_for_terminals_and_a_closed_pipe_is_quiet() {
    let scratch = sample_class();
    let is_coloured = |variables: &[(&str, &str)]| {
        Output::of(scratch.howwrong(&["grade", "odd", "class"]).envs(variables.iter().copied()))
            .success()
            .contains('\x1b')
    };
    assert!(!is_coloured(&[]) && is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let closed = Output::of(scratch.howwrong(&["grade", "odd", "class"]).stdout(Stdio::from(writer)));
    assert_eq!((closed.status, closed.stderr.as_str()), (Some(0), ""));
}
