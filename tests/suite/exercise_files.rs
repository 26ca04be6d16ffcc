//! What `exercise.toml` can say, and what a teacher reads when it is wrong.

use serde_json::{Value, json};

use crate::support::{ODD_KEYS, RIGHT, Scratch, entry};

/// Grades the member `attempt` against the member `reference`.
fn graded(keys: &str, reference: &str, attempt: &str) -> Value {
    let scratch = Scratch::new();
    let class = |members: &str| format!("import java.util.*;\nclass Work {{\n{members}\n}}");
    scratch.write("x/exercise.toml", keys).write("x/Reference.java", class(reference)).write("a.java", class(attempt));
    scratch.json(&["grade", "x", "a.java"])
}

#[test]
fn every_spelling_gives_its_inputs() {
    for (ty, spelling, size, failure, witness) in [
        ("byte", r#""any""#, "256", "x == -128", json!(-128)),
        ("long", r#"{ min = "-2", max = 0x10 }"#, "19", "x == 16", json!("16")),
        ("Boolean", r#"{ nullable = true }"#, "3", "x == null", json!(null)),
        ("char", r#"{ chars = "-a-cb -" }"#, "5", "x == '-'", json!("-")),
        ("float", "{ min = 0.1, max = 0.35, step = 0.1 }", "3", "x == 0.3f", json!(0.3)),
        ("double", "{ min = 0, max = 1, step = 1e-1 }", "11", "x == 0.3", json!(0.3)),
        ("double", "{ values = [1, 1.0, nan, -inf] }", "3", "x != x", json!("NaN")),
        ("String", r#"{ length = 2, chars = "ab", nullable = true }"#, "5", r#""ba".equals(x)"#, json!("ba")),
        ("int[]", "{ values = [[], [1, 2], []] }", "2", "x.length > 0", json!([1, 2])),
        (
            "List<String>",
            r#"{ length = { min = 0, max = 2 }, each = { length = { min = 0, max = 1 }, chars = "a" } }"#,
            "7",
            r#"x.equals(List.of("", "a"))"#,
            json!(["", "a"]),
        ),
    ] {
        let keys = format!("method = 'f'\n[inputs]\nx = {spelling}");
        let method = |body: &str| format!("static boolean f({ty} x) {{ return {body}; }}");
        let results = graded(&keys, &method("false"), &method(failure));
        let found = entry(&results, "a");
        assert_eq!(
            (&results["exercise"]["inputs"], &found["failing"]["lower"]),
            (&json!(size), &json!("1")),
            "{spelling}"
        );
        assert_eq!(found["witness"]["input"]["x"], witness, "{spelling}");
    }
}

#[test]
fn output_modes_forgive_what_they_say() {
    let program = |text: &str| {
        format!(
            "public static void main(String[] args) {{ int n = new Scanner(System.in).nextInt(); System.out.print({text}); }}"
        )
    };
    let reference = program(r#""Of 1\nSum: " + n + "\n""#);
    for (keys, printed, failing) in [
        ("", r#""Of 1\nsum: " + n"#, "3"),
        ("ignore_case = true", r#""Of 1\nsum: " + n"#, "0"),
        ("output = 'numbers'", r#""Number 1: 1 " + n"#, "3"),
        ("output = 'last-numbers'", r#""Number 1: 1 " + n"#, "0"),
        ("output = 'last-numbers'\nlast = 1", r#""Number 7: " + n"#, "0"),
        ("output = 'last-line'", r#""Number?\nSum: " + n % 2"#, "1"),
    ] {
        let keys = format!("stdin = '{{n}}'\n{keys}\n[inputs]\nn = {{ type = 'int', min = 0, max = 2 }}");
        assert_eq!(entry(&graded(&keys, &reference, &program(printed)), "a")["failing"]["lower"], failing, "{keys}");
    }
}

#[test]
fn weights_move_the_distance_and_not_the_count() {
    let keys = "method = 'f'\nrequires = 'x != 9'\n[inputs]\nx = { min = 0, max = 9 }\n[[weights]]\nwhen = 'x == 0'\nweight = 2";
    let results = graded(keys, "int f(int x) { return 0; }", "int f(int x) { return x == 0 ? 1 : 0; }");
    assert_eq!(
        (&entry(&results, "a")["failing"]["lower"], &entry(&results, "a")["distance"]),
        (&json!("1"), &json!(0.2))
    );
}

#[test]
fn several_methods_are_marked_by_their_points() {
    let keys = "inputs.x = { min = 0, max = 9 }\n[[methods]]\nmethod = 'twice'\npoints = 3\n\
        [[methods]]\nmethod = 'half'\ninputs.x = { min = 0, max = 3 }";
    let twice = "int twice(int x) { return x + x; }";
    let reference = format!("{twice} int half(int x) {{ return x / 2; }}");
    let results = graded(keys, &reference, &format!("{twice} int half(int x) {{ return -1; }}"));
    let found = entry(&results, "a");
    assert_eq!(results["exercise"]["inputs"], "14");
    assert_eq!([&found["verdict"], &found["score"], &found["distance"]], [&json!("wrong"), &json!(0.75), &json!(0.25)]);
    assert_eq!([&found["methods"][0]["verdict"], &found["witness"]["method"]], ["correct", "half"]);

    let unfinished = graded(keys, &reference, twice);
    assert_eq!(
        [&entry(&unfinished, "a")["verdict"], &entry(&unfinished, "a")["score"]],
        [&json!("compile-error"), &json!(0.75)]
    );
}

#[test]
fn support_classes_are_there_for_everyone() {
    let scratch = Scratch::with_odd();
    scratch.write("odd/support/Parity.java", "public class Parity { public static int of(int n) { return n & 1; } }");
    scratch.write("odd/exercise.toml", format!("requires = 'Parity.of(n) == 1'\n{ODD_KEYS}"));
    scratch.write("a.java", "boolean isOdd(int n) { return Parity.of(n) == 1 && n < 5; }");
    let results = scratch.json(&["grade", "odd", "a.java"]);
    assert_eq!([&results["exercise"]["inputs"], &entry(&results, "a")["failing"]["lower"]], ["6", "1"]);
}

#[test]
fn the_method_is_found_or_the_nearest_is_shown() {
    let scratch = Scratch::with_odd();
    let sources = [
        ("boxed", "class A { private Boolean isOdd(Integer k) { return k % 2 != 0; } }"),
        (
            "inherited",
            "abstract class A { boolean isOdd(int n) { return test(n); } abstract boolean test(int n); }\n\
            class B extends A { boolean test(int n) { return n % 2 != 0; } }",
        ),
        ("misspelt", "class A { void other() {} static boolean IsOdd(int n) { return true; } }"),
        ("no_constructor", "class A { A(int n) {} boolean isOdd(int n) { return true; } }"),
        ("no_method", "class A {}"),
        ("other_type", "class A { static int isOdd(long n) { return 1; } }"),
    ];
    for (id, source) in sources {
        scratch.write(&format!("class/{id}.java"), source);
    }
    let results = scratch.json(&["grade", "odd", "class"]);
    let said = |id| entry(&results, id)["message"].as_str().or(entry(&results, id)["verdict"].as_str()).unwrap();
    insta::assert_snapshot!(sources.map(|(id, _)| format!("{id}: {}", said(id))).join("\n"));
}

#[test]
fn a_broken_exercise_names_the_place_and_the_mend() {
    let with = |line: &str| format!("{line}\n{ODD_KEYS}");
    let input = |spelling: &str| ODD_KEYS.replace("{ min = -5, max = 5 }", spelling);
    let broken_keys = [
        with("requirs = 'n > 0'"),
        with("format = 2"),
        with("illegal = “n > 0”"),
        with("requires = 'm > 0'"),
        with("requires = 'result'"),
        with("requires = 'n > 9'"),
        with("requires = '1 / n > 0'"),
        with("compare = ['returns']"),
        with("last = 2"),
        with("max_steps = 0"),
        with("stdin = '{n}'"),
        format!("{ODD_KEYS}requires = 'n > 0'"),
        format!("{ODD_KEYS}[[cases]]\nname = 'large'\nwhen = 'n > 9'"),
        format!("{ODD_KEYS}[[weights]]\nwhen = 'n > 0'\nweight = 0"),
        ODD_KEYS.replace("isOdd", "isOd"),
        ODD_KEYS.replace("n = {", "m = {"),
        "method = 'isOdd'".into(),
        input("{ min = 5, max = -5 }"),
        input("{ min = 0, maximum = 5 }"),
        input("{ min = 0, max = 3000000000 }"),
        input("{ values = [] }"),
        input("{ min = 0, max = 5, nullable = true }"),
        input("'all'"),
        "stdin = '{y}'\ninputs.x = { type = 'double', min = 0, max = 1, step = 1e-9 }".into(),
        "stdin = '{y}'\ninputs.x = { type = 'char', chars = 'z-a' }".into(),
        "stdin = '{y}'\ninputs.x = { type = 'int', values = [1] }".into(),
    ];
    let scratch = Scratch::with_odd();
    scratch.write("a.java", RIGHT);
    let refusal = |name: &str, text: &str| scratch.write(name, text).run(&["grade", "odd", "a.java"]).refusal();
    let mut said: String = broken_keys.iter().map(|keys| refusal("odd/exercise.toml", keys)).collect();
    scratch.write("odd/exercise.toml", ODD_KEYS);
    said += &refusal("odd/Reference.java", &RIGHT.replace("!= 0", ""));
    said += &refusal("odd/Reference.java", &RIGHT.replace("return", "while (n > 0) n |= 1; return"));
    scratch.write("odd/Reference.java", RIGHT);
    said += &refusal("odd/Harness.java", "class Harness { static void check(int n) { assert Submission.odd(n); } }");
    said += &scratch.run(&["grade", "a.java", "odd"]).refusal();
    insta::assert_snapshot!(said);
}
