//! `howwrong new` and `howwrong check`.

use serde_json::Value;

use crate::support::{ODD_KEYS, RIGHT, Scratch, entry, project, returning};

fn warnings(top: &str, reference: &str, starter: Option<&str>) -> Vec<String> {
    let scratch = Scratch::with_odd();
    scratch.write("odd/exercise.toml", format!("{top}\n{ODD_KEYS}")).write("odd/Reference.java", reference);
    if let Some(starter) = starter {
        scratch.write("odd/Starter.java", starter);
    }
    let review = scratch.json(&["check", "odd"]);
    let kind = |warning: &Value| warning["kind"].as_str().unwrap().to_owned();
    review["methods"][0]["warnings"].as_array().unwrap().iter().map(kind).collect()
}

#[test]
fn the_triangle_is_described() {
    insta::assert_snapshot!(Scratch::new().run(&["check", &project("tests/cases/slides/triangle")]).success());
}

#[test]
fn check_warns_of_what_a_teacher_may_not_have_meant() {
    let of = |expression: &str| warnings("", &returning(expression), None);
    assert!(of("n > 0").is_empty());
    assert_eq!(of("6 / n > 0"), ["throws"]);
    assert_eq!(of("n * 1000000000 > 0"), ["overflow"]);
    assert_eq!(of("n > 100 || n > 0"), ["unreached"]);
    assert_eq!(of("n == 0"), ["constant"]);
    assert_eq!(warnings("", RIGHT, Some(RIGHT)), ["starter"]);
    assert_eq!(warnings("forbid = [\"Arrays.srot\", \"Arrays.sort\", \"ArrayList.stream\"]", RIGHT, None), ["rule"]);
}

#[test]
fn a_dead_branch_on_references_is_named_the_right_way_round() {
    let scratch = Scratch::with_odd();
    scratch.write("odd/Reference.java", RIGHT.replace("return", "Object a = \"\", b = a; if (a != b) n++; return"));
    assert!(scratch.run(&["check", "odd"]).success().contains("`a != b` is never true"));
}

#[test]
fn the_best_constant_is_best_by_weight() {
    let scratch = Scratch::new();
    let inputs = "method = 'f'\n[inputs]\na = { length = { min = 0, max = 4 }, each = { min = 0, max = 9 } }";
    let reference = "class R { static int[] f(int[] a) { java.util.Arrays.sort(a); return a; } }";
    scratch.write("e/exercise.toml", inputs).write("e/Reference.java", reference);
    assert_eq!(scratch.json(&["check", "e"])["methods"][0]["constant_passes"], 0.2);
}

#[test]
fn check_refuses_a_reference_that_does_not_end_or_breaks_the_rules() {
    let scratch = Scratch::with_odd();
    scratch.write("odd/Reference.java", RIGHT.replace("return", "while (n == 3) {} return"));
    assert!(scratch.run(&["check", "odd"]).refusal().contains("n = 3"));
    scratch.write("odd/Reference.java", RIGHT).write("odd/exercise.toml", format!("forbid = [\"%\"]\n{ODD_KEYS}"));
    assert!(scratch.run(&["check", "odd"]).refusal().contains("`forbid`"));
}

#[test]
fn a_new_exercise_is_sound_and_its_starter_earns_nothing() {
    let method = "import java.util.*;
        class Counter {
            static boolean fits(int x, boolean up) { return up == x > 0; }
            static int count(int[] xs, boolean up) { int n = 0; for (int x : xs) if (fits(x, up)) n++; return n; }
        }";
    let program = "import java.util.Scanner;
        class Sum {
            public static void main(String[] args) {
                Scanner in = new Scanner(System.in);
                int first = in.nextInt();
                System.out.println(first + in.nextInt());
            }
        }";
    for (source, folder, key) in
        [(method, "count", "method = \"count\""), (program, "Sum", r#"stdin = "{first}\n{value2}\n""#)]
    {
        let scratch = Scratch::new();
        scratch.write("Mine.java", source).run(&["new", "Mine.java"]).success();
        assert!(scratch.read(&format!("{folder}/exercise.toml")).contains(key));
        scratch.run(&["check", folder]).success();
        let results = scratch.json(&["grade", folder, &format!("{folder}/Starter.java"), "Mine.java"]);
        assert_eq!([&entry(&results, "Starter")["verdict"], &entry(&results, "Mine")["verdict"]], ["wrong", "correct"]);
        assert_eq!(entry(&results, "Starter")["score"], 0.0);
    }
}

#[test]
fn new_overwrites_nothing_and_asks_where_it_cannot_tell() {
    let scratch = Scratch::with_odd();
    assert!(scratch.run(&["new", "odd/Reference.java"]).refusal().contains("an exercise already"));
    assert_eq!(scratch.read("odd/exercise.toml"), ODD_KEYS);
    scratch
        .write("two/Reference.java", "class A { int f(int x) { return x; } int g(int x) { return -x; } }")
        .write("two/statement.md", "Mine");
    assert!(scratch.run(&["new", "two/Reference.java"]).refusal().contains("--method: it has `f`, `g`"));
    scratch.run(&["new", "two/Reference.java", "--method", "g"]).success();
    assert_eq!(scratch.read("two/statement.md"), "Mine");
}
