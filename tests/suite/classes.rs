//! Exercises in which the student writes classes.

use serde_json::Value;

use crate::support::{Scratch, entry};

const COIN: &str =
    "class Coin { private final int cents; Coin(int cents) { this.cents = cents; } int value() { return cents; } }";
const PURSE: &str =
    "class Purse { private int sum; void add(Coin coin) { sum += coin.value(); } int total() { return sum; } }";
const PURSE_KEYS: &str =
    "classes = ['Coin', 'Purse']\n[inputs]\ncents = { length = { min = 0, max = 2 }, each = { min = 1, max = 5 } }";
const SCENARIO: &str = "class Scenario {
    static int run(int[] cents) {
        Purse purse = new Purse();
        for (int value : cents) purse.add(new Coin(value));
        return purse.total();
    }
}";

fn with_purse() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("x/exercise.toml", PURSE_KEYS).write("x/Scenario.java", SCENARIO);
    scratch.write("x/Reference.java", format!("{COIN}\n{PURSE}"));
    scratch
}

fn message<'a>(results: &'a Value, id: &str) -> &'a str {
    entry(results, id)["message"].as_str().unwrap()
}

#[test]
fn a_scenario_finds_the_classes_wherever_they_are() {
    let scratch = with_purse();
    let public = |class: &str| {
        class.replace("class", "public class").replace("; Coin(", "; public Coin(").replace("} int", "} public int")
    };
    scratch.write("s/packages/a/Coin.java", format!("package a; {}", public(COIN)));
    scratch.write("s/packages/b/Purse.java", format!("package b; import a.Coin; {PURSE}"));
    scratch.write("s/nested.java", format!("class Main {{ static {COIN} static {PURSE} }}"));
    scratch.write(
        "s/own_scenario.java",
        format!("{COIN} {PURSE} class Scenario {{ static int run(int[] c) {{ return 0; }} }}"),
    );
    scratch.write("s/last_coin.java", format!("{COIN} {}", PURSE.replace("+=", "=")));
    let results = scratch.json(&["grade", "x", "s"]);
    for id in ["packages", "nested", "own_scenario"] {
        assert_eq!(entry(&results, id)["verdict"], "correct", "{results:#}");
    }
    assert_eq!(entry(&results, "last_coin")["failing"]["lower"], "25");
}

#[test]
fn what_a_scenario_needs_and_does_not_find_is_named() {
    let scratch = with_purse();
    scratch.write("s/misnamed.java", format!("{COIN} {}", PURSE.replace("Purse", "Purses")));
    scratch.write("s/private.java", format!("{COIN} {}", PURSE.replace("int total", "private int total")));
    let results = scratch.json(&["grade", "x", "s"]);
    assert!(message(&results, "misnamed").contains("the type `Purse` is missing; the nearest is `Purses`"));
    assert!(message(&results, "private").contains("total") && !message(&results, "private").contains("purse."));
    assert_eq!(entry(&results, "private")["verdict"], "compile-error");
}

#[test]
fn a_class_of_the_jdk_never_stands_in_for_a_missing_one() {
    let scratch = Scratch::new();
    scratch.write("x/exercise.toml", "classes = ['Stack']").write("a.java", "class Pile {}");
    scratch.write("x/Reference.java", "class Stack { int size() { return 0; } }");
    scratch.write(
        "x/Scenario.java",
        "import java.util.*; class Scenario { static int run() { return new Stack().size(); } }",
    );
    assert_eq!(entry(&scratch.json(&["grade", "x", "a.java"]), "a")["verdict"], "compile-error");
}

#[test]
fn a_harness_may_name_the_classes() {
    let scratch = Scratch::new();
    scratch.write("x/exercise.toml", "classes = ['Coin']\n[inputs]\nn = { min = 0, max = 9 }");
    scratch.write("x/Reference.java", format!("{PURSE}\n{COIN}"));
    let check = "Submission purse = new Submission(); purse.add(new Coin(n)); assert purse.total() == n;";
    scratch.write("x/Harness.java", format!("class Harness {{ static void check(int n) {{ {check} }} }}"));
    scratch.write("a.java", format!("{} {PURSE}", COIN.replace("return cents", "return cents % 8")));
    assert_eq!(entry(&scratch.json(&["grade", "x", "a.java"]), "a")["failing"]["lower"], "2");
}

#[test]
fn the_teacher_is_told_what_a_scenario_lacks() {
    let scratch = with_purse();
    scratch.write("x/exercise.toml", PURSE_KEYS.replace("'Coin'", "'Coins'"));
    assert!(scratch.run(&["check", "x"]).refusal().contains("Reference.java defines no type `Coins`"));
    scratch.write("x/exercise.toml", PURSE_KEYS).write("x/Scenario.java", SCENARIO.replace("total", "sum"));
    assert!(scratch.run(&["check", "x"]).refusal().contains("Scenario.java:5"));
    std::fs::remove_file(scratch.path("x/Scenario.java")).unwrap();
    assert!(scratch.run(&["check", "x"]).refusal().contains("Scenario.java: this file is missing"));
}
