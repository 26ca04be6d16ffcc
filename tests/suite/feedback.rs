//! What a beginner reads: counts and conditions in plain words, and the difference itself.

use serde_json::Value;

use crate::support::Scratch;

/// The exercise is in `task`, and the attempt in `mine.java`. Each source is the inside of a class.
fn attempt(keys: &str, reference: &str, mine: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch
        .write("task/exercise.toml", keys)
        .write("task/Reference.java", format!("class Reference {{\n{reference} }}"));
    scratch.write("mine.java", format!("class Mine {{\n{mine} }}"));
    scratch
}

fn hint(scratch: &Scratch, rung: &str) -> Value {
    scratch.json(&["hint", "task", "mine.java", "--no-history", "--show", rung])
}

fn text(scratch: &Scratch) -> String {
    let whole = scratch.run(&["hint", "task", "mine.java", "--no-history", "--show", "inputs"]).success();
    whole.split_once("Where it goes wrong\n").expect(&whole).1.split("\nYour code, step").next().unwrap().to_owned()
}

#[test]
fn a_count_is_said_as_a_beginner_would() {
    let keys = "method = 'f'\n[inputs]\na = 'any'\nb = 'any'\n";
    for (wrong_when, amount) in [
        ("true", "every input"),
        ("a == 0 && b >= 0 && b < 4", "just 4 inputs"),
        ("a != 0 || b != 0", "all but 1 input"),
        ("a < 0", "1 in 2 inputs (50%)"),
        ("a > -1533916891", "about 6 in 7 inputs (85.71%)"),
        ("a == 0", "about 1 in 4,300,000,000 inputs (<0.01%)"),
    ] {
        let mine = format!("static int f(int a, int b) {{ return {wrong_when} ? ~a : a; }}");
        let scratch = attempt(keys, "static int f(int a, int b) { return a; }", &mine);
        assert_eq!(hint(&scratch, "bar")["count"], format!("Your code is wrong on {amount}."));
    }
}

#[test]
fn a_condition_is_a_case_or_a_plain_property_if_it_can_be() {
    let keys = "method = 'f'\n[inputs]\nxs = { length = { min = 0, max = 3 }, each = { min = 0, max = 5 } }\n";
    let reference = "static int f(int[] xs) { return xs.length == 0 ? -1 : xs[0]; }";
    let region = |keys: &str| {
        hint(&attempt(keys, reference, "static int f(int[] v) { return v[0]; }"), "region")["region"].clone()
    };
    assert_eq!(region(keys)["text"], "It fails exactly when `xs` is empty.");
    let with_a_case = format!("{keys}[[cases]]\nname = 'no items'\nwhen = 'xs.length < 1'\n");
    assert_eq!(region(&with_a_case)["text"], "It fails in one case only: no items.");
}

#[test]
fn the_headline_and_the_bar_follow_the_mark() {
    let keys = "method = 'f'\n[inputs]\nn = { min = 1, max = 10000 }\n";
    let scratch =
        attempt(keys, "static boolean f(int n) { return n <= 10; }", "static boolean f(int n) { return n <= 160; }");
    let found = hint(&scratch, "bar");
    assert!(found["message"] == "Nearly there" && found["progress"].as_f64() > Some(0.7), "{found:#}");
    scratch.write("task/exercise.toml", format!("marking = 'all-or-nothing'\n{keys}"));
    scratch.run(&["grade", "task", "mine.java", "--out", "out"]).success();
    assert!(scratch.read("out/students/mine.html").contains("The bar shows how near"));
}

const COUNTING: &str = r#"public static void main(String[] a) { var in = new java.util.Scanner(System.in);
    System.out.print("Up to? "); int n = in.nextInt();
    for (int i = 1; i <= n; i++) System.out.println(i % 7 == 0 ? "a week of " + i : i); }"#;

#[test]
fn output_is_shown_side_by_side_at_its_first_difference() {
    let keys = "stdin = \"{n}\\n\"\n[inputs]\nn = { type = 'int', values = [2, 400] }\n";
    let mut shown = Vec::new();
    for (from, to) in [("i % 7 == 0", "i % 7 == 0 && i != 350"), ("i <= n", "i < n"), ("print(", "println(")] {
        shown.push(text(&attempt(keys, COUNTING, &COUNTING.replace(from, to))));
    }
    insta::assert_snapshot!(shown.join("\n"));

    let scratch = attempt(keys, COUNTING, &COUNTING.replace("of \" + i", "of \" + (i == 350 ? \"<b>\" : i)"));
    let witness = scratch.json(&["grade", "task", "mine.java", "--out", "out"])["submissions"][0]["witness"].clone();
    assert!(witness["expected"].as_str().unwrap().contains("a week of 350"), "{witness}");
    assert!(witness["actual"].as_str().unwrap().contains("a week of <b>"), "{witness}");
    assert!(scratch.read("out/students/mine.html").contains("a·week·of·<mark>&#60;b&#62;</mark>"));
}

#[test]
fn an_exception_has_its_message_and_line_and_debugging_is_shown() {
    let keys = "method = 'f'\n[inputs]\ni = { min = 1, max = 2 }\n";
    let mine = "static int f(int i) { System.out.println(\"i is \" + i); System.err.println(\"here\");\nreturn (new int[2])[i]; }";
    insta::assert_snapshot!(text(&attempt(keys, "static int f(int i) { return 0; }", mine)));
}

#[test]
fn a_harness_shows_both_values() {
    let keys = "[inputs]\nn = { min = 1, max = 2 }\n";
    let scratch =
        attempt(keys, "static int twice(int n) { return 2 * n; }", "static int twice(int n) { return 5 - 2 * n; }");
    scratch.write(
        "task/Harness.java",
        "class Harness { static void check(int n) { int got = Submission.twice(n);\n\
         assert got >= n; assert Reference.twice(n) == got : \"not double\"; } }",
    );
    insta::assert_snapshot!(text(&scratch));
}
