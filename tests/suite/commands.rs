//! `paths`, `verify` and `completions`.

use serde_json::Value;

use crate::support::{Scratch, project};

const SEARCHES: [[&str; 4]; 3] = [
    ["--search", "dfs", "--incremental", "partial"],
    ["--search", "bfs", "--incremental", "full"],
    ["--search", "random", "--incremental", "partial"],
];

#[test]
fn paths_add_up_to_the_domain_in_every_search() {
    let (scratch, triangle) = (Scratch::new(), project("tests/cases/slides/triangle"));
    let command = ["paths", &triangle, &format!("{triangle}/submissions/legal_first.java")];
    insta::assert_snapshot!(scratch.run(&command).success());
    let counts = |flags: &[&str]| -> Vec<u64> {
        let count = |path: &Value| path["count"].as_str().unwrap().parse().unwrap();
        scratch.json(&[&command, flags].concat())["paths"].as_array().unwrap().iter().map(count).collect()
    };
    let expected = counts(&[]);
    assert_eq!(expected.iter().sum::<u64>(), 1_000_000);
    assert!(expected.iter().rev().is_sorted());
    for search in SEARCHES {
        assert_eq!(counts(&search), expected, "{search:?}");
    }
}

#[test]
fn verify_gives_its_three_answers() {
    let scratch = Scratch::new();
    scratch.write(
        "Abs.java",
        "class Abs { int twice(int x) { return 2 * x; } void abs(int x) { assert Math.abs(x) >= 0; } }",
    );
    scratch.write("Down.java", "void down(int n) { while (n != 0) n = (n - 2) % 8; }");
    scratch.write("First.java", "int first(int[] a) { return a[0]; }");
    scratch.write("Clock.java", "void now(int n) { assert System.nanoTime() > n; }");
    let calls: [&[&str]; 6] = [
        &["Abs.java"],
        &["Abs.java", "--requires", "x > Integer.MIN_VALUE"],
        &["Abs.java", "--method", "twice", "--input", "x=-5..5"],
        &["Down.java", "--input", "n=0..9"],
        &["First.java", "--input", "a={ length = { min = 0, max = 2 }, each = 'any' }"],
        &["Clock.java"],
    ];
    let mut said: Vec<String> =
        calls.iter().map(|call| scratch.run(&[&["verify"], *call].concat()).success()).collect();
    said.push(scratch.run(&["verify", "First.java"]).refusal());
    insta::assert_snapshot!(said.join("\n"));

    for search in SEARCHES {
        let found = scratch.json(&[&["verify", "Abs.java"], &search[..]].concat());
        assert_eq!([&found["verdict"], &found["failing"]["upper"]], ["unsafe", "1"], "{search:?}");
        assert_eq!(found["witness"]["input"]["x"], i32::MIN);
    }
}

#[test]
fn every_command_has_examples_and_is_completed() {
    let scratch = Scratch::new();
    let (help, completions) = (scratch.run(&["--help"]).success(), scratch.run(&["completions", "bash"]).success());
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = listed.filter(|command| *command != "help").collect();
    assert!(commands.contains(&"grade"));
    for command in commands {
        assert!(scratch.run(&[command, "--help"]).success().contains(&format!("  howwrong {command}")), "{command}");
        assert!(completions.contains(command), "{command}");
    }
}
