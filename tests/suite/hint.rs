//! `howwrong hint`: the trend, the history and the ladder.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{ODD_KEYS, Output, RIGHT, Scratch, WRONG, project, returning};

fn case(name: &str) -> String {
    project(&format!("tests/cases/{name}"))
}

fn submission(exercise: &str, name: &str) -> String {
    format!("{}/submissions/{name}.java", case(exercise))
}

/// Saves each attempt over the last, as a student would.
fn story(exercise: &str, trends: &[Option<&str>]) -> String {
    let (scratch, exercise) = (Scratch::new(), format!("slides/{exercise}"));
    let step = |(position, trend): (usize, &Option<&str>)| {
        let source = std::fs::read(submission(&exercise, &format!("attempt{}", position + 1))).unwrap();
        let arguments = ["hint", &case(&exercise), "Solution.java"];
        assert_eq!(scratch.write("Solution.java", source).json(&arguments)["trend"].as_str(), *trend);
        format!("=== attempt {}\n{}", position + 1, scratch.run(&arguments).success())
    };
    trends.iter().enumerate().map(step).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_story_of_twice() {
    insta::assert_snapshot!(story("twice", &[None, Some("closer"), Some("same")]));
}

#[test]
fn the_story_of_sum() {
    insta::assert_snapshot!(story("sum", &[None, Some("closer"), Some("closer"), Some("further"), Some("closer")]));
}

#[test]
fn the_story_of_threshold() {
    insta::assert_snapshot!(story("threshold", &[None, Some("closer"), Some("same"), Some("closer")]));
}

#[test]
fn triangles_on_the_top_rung() {
    let text =
        |name| Scratch::new().run(&["hint", &case("slides/triangle"), &submission("slides/triangle", name)]).success();
    insta::assert_snapshot!(["missed_case", "flipped_sign", "sides_first"].map(text).join("\n===\n"));
}

#[test]
fn an_attempt_that_does_not_compile_keeps_the_history() {
    let scratch = Scratch::with_odd();
    let attempt = |source: &str| scratch.write("Odd.java", source).json(&["hint", "odd", "Odd.java"]);
    assert_eq!(attempt(&returning("false"))["trend"], Value::Null);
    let broken = attempt(&returning("n % 2 == one"));
    assert_eq!([&broken["verdict"], &broken["trend"]], [&json!("compile-error"), &Value::Null]);
    assert!(broken["problem"].as_str().unwrap().starts_with("Odd.java:3:"), "{broken}");
    let closer = attempt(WRONG);
    assert_eq!([&closer["trend"], &closer["change"]["fixed"], &closer["change"]["broke"]], ["closer", "3", "0"]);
    let solved = attempt(RIGHT);
    assert_eq!([&solved["trend"], &solved["progress"]], [&json!("solved"), &json!(1.0)]);
    assert!(solved["bounds"].as_str().unwrap().contains("n in -5..5"));
}

#[test]
fn previous_is_compared_with_and_leaves_no_history() {
    let scratch = Scratch::with_odd();
    scratch.write("Right.java", RIGHT).write("Wrong.java", WRONG);
    assert_eq!(scratch.json(&["hint", "odd", "Wrong.java", "--previous", "Right.java"])["trend"], "further");
    assert_eq!(scratch.json(&["hint", "odd", "Wrong.java", "--previous", "Wrong.java"])["trend"], "same");
    assert!(!scratch.path(".home").exists());
}

#[test]
fn another_file_is_never_taken_for_a_history() {
    let scratch = Scratch::with_odd();
    let refusal = scratch.write("Odd.java", WRONG).run(&["hint", "odd", "Odd.java", "--history", "Odd.java"]).refusal();
    assert!(refusal.contains("not a history"), "{refusal}");
    assert_eq!(scratch.read("Odd.java"), WRONG);
}

#[test]
fn watch_gives_a_hint_on_each_save() {
    let scratch = Scratch::with_odd();
    let mut command = scratch.write("Odd.java", WRONG).howwrong(&["hint", "odd", "Odd.java", "--watch"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut next_hint =
        || lines.by_ref().take_while(|line| !line.starts_with("Watching")).collect::<Vec<_>>().join("\n");
    let first = next_hint();
    scratch.write("Odd.java", RIGHT);
    let second = next_hint();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first.contains("wrong on 3 of the 11") && second.contains("you fixed 3 inputs"), "{first}\n{second}");
}

#[test]
fn each_rung_adds_one_thing_and_a_student_cannot_climb_past_the_cap() {
    let scratch = Scratch::with_odd();
    scratch.write("Odd.java", WRONG);
    for (height, rung) in ["bar", "inputs", "region", "lines", "edit"].into_iter().enumerate() {
        scratch.write("odd/exercise.toml", format!("hints.show = \"{rung}\"\n{ODD_KEYS}"));
        let hint = scratch.json(&["hint", "odd", "Odd.java", "--show", "edit"]);
        let shown =
            ["examples", "region", "suspects", "edit"].map(|key| !hint[key].is_null() && hint[key] != json!([]));
        assert_eq!(shown, [1, 2, 3, 4].map(|needed| height >= needed), "{hint}");
        assert!(hint["bounds"].as_str().unwrap().contains("n in -5..5") && !hint.to_string().contains("& 1"), "{hint}");
    }
}

#[test]
fn an_exercise_words_its_own_hints_and_cases() {
    let scratch = Scratch::with_odd();
    let cases = "[[cases]]\nname = \"Negative\"\nwhen = \"n < 0\"\nhint = \"What is -1 % 2?\"\n[[cases]]\nname = \"Zero\"\nwhen = \"n == 0\"";
    scratch.write(
        "odd/exercise.toml",
        format!("{ODD_KEYS}[hints.wording]\ncount_exact = \"{{failing}} falsch\"\n{cases}"),
    );
    let hint = scratch.write("Odd.java", WRONG).json(&["hint", "odd", "Odd.java"]);
    assert_eq!(hint["count"], "3 falsch");
    assert_eq!(
        hint["cases"],
        json!([{ "name": "Negative", "text": "Negative: wrong on 3 of the 5 inputs.", "hint": "What is -1 % 2?" }])
    );
}

#[test]
fn several_methods_share_one_bar() {
    let scratch = Scratch::new();
    let class = |twice: &str| {
        format!("class A {{ static int same(int n) {{ return n; }} static int twice(int n) {{ return {twice}; }} }}")
    };
    let keys = "[inputs]\nn = { min = 1, max = 9 }\n[[methods]]\nmethod = \"same\"\npoints = 3\n[[methods]]\nmethod = \"twice\"";
    scratch.write("two/exercise.toml", keys).write("two/Reference.java", class("2 * n"));
    let hint = scratch.write("A.java", class("-1")).json(&["hint", "two", "A.java"]);
    assert_eq!(
        [&hint["verdict"], &hint["progress"], &hint["methods"][0]["verdict"]],
        [&json!("wrong"), &json!(0.75), &json!("correct")]
    );
    assert_eq!(scratch.write("A.java", class("n + 1")).json(&["hint", "two", "A.java"])["trend"], "closer");
}

#[test]
fn an_exception_is_traced_to_its_line() {
    let scratch = Scratch::with_odd();
    for (expression, text) in [
        ("((String) null).isEmpty()", "uses a value that is `null`"),
        ("Integer.parseInt(\"x\") > 0", "`Integer.parseInt(\"x\")` on line 3 throws NumberFormatException"),
    ] {
        let hint = scratch.write("A.java", returning(expression)).json(&["hint", "odd", "A.java"]);
        assert!(hint["findings"][0]["text"].as_str().unwrap().contains(text), "{hint:#}");
    }
}

#[test]
fn a_harness_says_which_check_failed() {
    let scratch = Scratch::with_odd();
    let check = "static void check(int n) { assert Submission.isOdd(n) == Reference.isOdd(n) : \"at \" + n; }";
    scratch.write("odd/Harness.java", format!("class Harness {{ {check} }}")).write("A.java", returning("false"));
    assert_eq!(scratch.json(&["hint", "odd", "A.java"])["examples"][0]["actual"], "fails a check: at 1");
}

#[test]
fn the_classics_are_named_only_where_runs_show_them() {
    let expected: [(&str, &str, &[&str]); 9] = [
        ("core/lcm_overflow", "int_product", &["overflow"]),
        ("java/circle_distance", "integer_division", &["integer_division"]),
        ("java/rock_paper_scissors", "double_equals", &["string_identity"]),
        ("core/is_prime", "misses_squares", &["off_by_one"]),
        ("core/gcd", "subtract_forever", &["endless_loop"]),
        ("core/gcd", "recurse_forever", &["endless_recursion"]),
        ("java/stdin_banner", "newline_not_consumed", &["leftover_newline"]),
        // These divide whole numbers, but that is not what is wrong with them.
        ("core/reverse_digits", "positive_only", &[]),
        ("core/leap_year", "no_400_rule", &[]),
    ];
    for (exercise, name, kinds) in expected {
        let hint = Scratch::new().json(&["hint", &case(exercise), &submission(exercise, name)]);
        let found: Vec<&Value> = hint["findings"].as_array().unwrap().iter().map(|finding| &finding["kind"]).collect();
        assert_eq!(found, kinds.to_vec(), "{name}: {hint:#}");
    }
}

#[test]
fn a_second_scanner_is_named() {
    let program = |second: &str| {
        let reads = format!("Scanner in = new Scanner(System.in);\nint a = in.nextInt();\nint b = {second}.nextInt();");
        format!(
            "import java.util.Scanner;\nclass Sum {{ public static void main(String[] x) {{\n{reads}\nSystem.out.println(a + b); }} }}"
        )
    };
    let input = "{ type = \"int\", min = 0, max = 5 }";
    let scratch = Scratch::new();
    scratch.write("sum/exercise.toml", format!("stdin = \"{{a}}\\n{{b}}\\n\"\n[inputs]\na = {input}\nb = {input}"));
    scratch.write("sum/Reference.java", program("in")).write("Sum.java", program("new Scanner(System.in)"));
    let finding = &scratch.json(&["hint", "sum", "Sum.java"])["findings"][0];
    assert_eq!([&finding["kind"], &finding["place"]["line"]], [&json!("two_scanners"), &json!(5)]);
}

/// A method's parameters, its `[inputs]`, a Java loop over those, and its arguments.
type Inputs = [&'static str; 4];

const NUMBERS: Inputs = [
    "int a, int b",
    "a = { min = -9, max = 30 }\nb = { min = -9, max = 30 }",
    "for (int a = -9; a <= 30; a++) for (int b = -9; b <= 30; b++)",
    "a, b",
];
const TEXT: Inputs = [
    "String s",
    "s = { length = { min = 0, max = 6 }, chars = \"a \" }",
    "for (int k = 1; k < 128; k++) \
     for (String s : List.of(Integer.toBinaryString(k).substring(1).replace('0', 'a').replace('1', ' ')))",
    "s",
];
const ARRAY: Inputs = [
    "int[] v",
    "v = { length = 3, each = { min = -4, max = 4 } }",
    "for (int k = 0; k < 729; k++) for (int[] v : new int[][] {{k % 9 - 4, k / 9 % 9 - 4, k / 81 - 4}})",
    "v",
];

#[test]
fn regions_hold_on_exactly_the_inputs_that_fail_on_a_jvm() {
    let pairs = [
        (NUMBERS, "return Math.max(a, b);", "return a > b + 3 ? a : b;"),
        (NUMBERS, "return b == 0 ? 0 : Math.floorDiv(a, b);", "return b == 0 ? 0 : a / b;"),
        (NUMBERS, "return a % 2 != 0 ? b : 0;", "return a % 2 == 1 ? b : 0;"),
        (TEXT, "return s.trim().length();", "return s.stripLeading().length();"),
        (TEXT, "return s.length();", "return s.replace(\"  \", \" \").length();"),
        (
            ARRAY,
            "return Math.max(v[0], Math.max(v[1], v[2]));",
            "int m = 0; for (int x : v) m = Math.max(m, x); return m;",
        ),
    ];
    let (scratch, mut classes, mut checks) = (Scratch::new(), String::new(), String::new());
    for (at, ([parameters, inputs, each_input, arguments], right, wrong)) in pairs.into_iter().enumerate() {
        let class =
            |name: &str, body: &str| format!("class {name}{at} {{ static int f({parameters}) {{ {body} }} }}\n");
        scratch
            .write("x/exercise.toml", format!("method = \"f\"\n[inputs]\n{inputs}"))
            .write("x/Reference.java", class("Right", right));
        let hint = scratch.write("A.java", class("Wrong", wrong)).json(&["hint", "x", "A.java", "--show", "region"]);
        let region =
            hint["region"]["exactly"].as_str().unwrap_or_else(|| panic!("no exact region for `{wrong}`: {hint:#}"));
        classes += &(class("Right", right) + &class("Wrong", wrong));
        let check = format!("if (({region}) != (result != Wrong{at}.f({arguments}))) throw new Error({region:?});");
        checks += &format!("{each_input} {{ int result = Right{at}.f({arguments}); {check} }}\n");
    }
    scratch.write(
        "Check.java",
        format!(
            "import java.util.*; class Check {{ public static void main(String[] unused) {{\n{checks} }} }}\n{classes}"
        ),
    );
    Output::of(scratch.command("java").arg("Check.java")).success();
}

#[test]
fn a_fix_is_found_in_a_condition_that_repeats_throws_or_has_an_effect() {
    let scratch = Scratch::with_odd();
    for (body, slip) in [
        ("if (n > 9) return false;\nif (n % 2 == 1) return true;\nreturn false;", 4),
        ("boolean odd = false;\nfor (int i = 0; i < n * n + 1; i++)\nodd = !odd;\nreturn odd;", 4),
        ("if (7 / (n - 5) > 99) return false;\nreturn n % 2 != 0;", 3),
        ("if ((n *= 2) > 99) return false;\nreturn n % 2 != 0;", 3),
    ] {
        let source = format!("class A {{\nstatic boolean isOdd(int n) {{\n{body}\n}}\n}}");
        let edit = &scratch.write("A.java", source).json(&["hint", "odd", "A.java", "--no-history"])["edit"];
        assert_eq!((&edit["line"], &edit["fixes_all"]), (&json!(slip), &json!(true)), "{body}");
    }
}

#[test]
fn a_region_does_not_hand_over_the_answer() {
    let scratch = Scratch::with_odd();
    assert_eq!(scratch.write("A.java", returning("false")).json(&["hint", "odd", "A.java"])["region"], Value::Null);
    let (exercise, attempt) = (project("exercises/06-average-of-three"), "B.java");
    scratch.write(attempt, "static double average(int a, int b, int c) { return (a + b + c) / 3; }");
    let hint = scratch.json(&["hint", &exercise, attempt]);
    assert!(hint["verdict"] == "wrong" && !hint["region"].to_string().contains("3.0"), "{hint:#}");
}

#[test]
fn examples_are_small_where_small_ones_fail() {
    let scratch = Scratch::new();
    let hint = scratch.write("A.java", returning("false")).json(&["hint", &project("exercises/02-is-odd"), "A.java"]);
    let inputs: Vec<&Value> = hint["examples"].as_array().unwrap().iter().map(|example| &example["input"]).collect();
    assert_eq!(inputs, ["n = 1", "n = 3", "n = -1"]);
}
