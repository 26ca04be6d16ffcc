//! A run, step by step, and `hint --input`.

use crate::support::{ODD_KEYS, Scratch, WRONG};

const KEYS: &str = "method = \"f\"\n[inputs]\nv = { length = { min = 0, max = 3 }, each = { min = 0, max = 3 } }";
const REFERENCE: &str = "class R { static int f(int[] v) { int sum = 0; for (int x : v) sum += x; return sum; } }";

fn walk(source: &str, input: &str) -> String {
    let scratch = Scratch::new();
    scratch.write("x/exercise.toml", KEYS).write("x/Reference.java", REFERENCE).write("A.java", source);
    scratch.run(&["hint", "x", "A.java", "--input", input]).success()
}

#[test]
fn loops_are_folded_and_calls_are_indented() {
    let looping = "class A {
        static int f(int[] v) {
            int sum = 0;
            for (int i = 1; i < v.length; i++) {
                sum += v[i];
            }
            return sum;
        }
    }";
    let recursive = "class A {
        static int calls;
        static int from(int[] v, int at) {
            calls++;
            if (at > v.length) return 0;
            return v[at] + from(v, at + 1);
        }
        static int f(int[] v) {
            return from(v, 0);
        }
    }";
    let collecting = "import java.util.*;
    class A {
        static int f(int[] v) {
            Map<Integer, Integer> seen = new TreeMap<>();
            for (int x : v) {
                seen.merge(x, x, Integer::sum);
            }
            System.out.println(seen.size());
            while (seen.isEmpty()) {
                int stuck = 1;
            }
            return seen.get(2) + seen.get(1);
        }
    }";
    let runs = [
        (looping, "v = [1, 2]"),
        (looping, "[1, 2, 3, 4, 5, 6, 7, 8, 9]"),
        (recursive, "{3}"),
        (collecting, "[2, 1, 2]"),
        (collecting, "[]"),
    ];
    insta::assert_snapshot!(runs.map(|(source, input)| walk(source, input)).join("\n"));
}

#[test]
fn a_bad_input_names_the_cause() {
    let scratch = Scratch::with_odd();
    scratch.write("A.java", WRONG);
    for (input, cause) in [
        ("m = 1", "no input called `m`"),
        ("n = one", "`one` is not a value of type `int`"),
        ("n = 3000000000", "not a value of type `int`"),
        ("1, 2", "too many values"),
        ("n = 1, n = 2", "given twice"),
        ("", "`n` has no value"),
    ] {
        let refusal = scratch.run(&["hint", "odd", "A.java", "--input", input]).refusal();
        assert!(refusal.contains(cause), "{input}: {refusal}");
    }
}

#[test]
fn the_answer_is_told_only_where_the_teacher_allows() {
    let scratch = Scratch::with_odd();
    scratch.write("A.java", WRONG).write("odd/statement.md", "Odd?");
    for (keys, is_told) in [("", true), ("hints.show = \"bar\"", false), ("hide_statement = true", false)] {
        scratch.write("odd/exercise.toml", format!("{keys}\n{ODD_KEYS}"));
        let ending = scratch.json(&["hint", "odd", "A.java", "--input", "-3"])["walkthrough"]["ending"].to_string();
        assert!(ending.contains("false") && ending.contains("true") == is_told, "{keys}: {ending}");
    }
    assert!(!scratch.path(".home").exists(), "a history was kept");
}
