//! Enums, objects, sets and maps, as inputs and as results.

use serde_json::{Value, json};

use crate::support::{Scratch, entry};

/// Grades one submission, and gives the number of inputs and its entry.
fn graded(keys: &str, support: &str, reference: &str, submission: &str) -> (String, Value) {
    let scratch = Scratch::new();
    let source = |members: &str| format!("import java.util.*; class Solution {{ {members} }}");
    scratch.write("x/exercise.toml", format!("method = 'f'\n{keys}")).write("x/support/Given.java", support);
    scratch.write("x/Reference.java", source(reference)).write("a.java", source(submission));
    let results = scratch.json(&["grade", "x", "a.java"]);
    (results["exercise"]["inputs"].as_str().unwrap().into(), entry(&results, "a").clone())
}

#[test]
fn each_solution_may_declare_its_own_enum_and_record() {
    let keys = "requires = 'p.x() <= 5 && side != Side.NONE'\nillegal = 'result.x() < 0'\n[inputs]\nside = 'any'
        p = { new = { x = { min = 0, max = 9 }, y = { min = 0, max = 3 } } }";
    let reference = "enum Side { LEFT, RIGHT, NONE } record P(int x, int y) {}
        static P f(P p, Side side) { return new P(side == Side.LEFT ? p.x() - 1 : p.x() + 1, p.y()); }";
    let submission = "enum Side { NONE, RIGHT, LEFT } record P(int a, int b) {}
        private P f(P p, Side side) { return new P(side == Side.LEFT ? Math.max(0, p.a - 1) : p.a + 1, p.b); }";
    let (inputs, grade) = graded(keys, "", reference, submission);
    assert_eq!((&*inputs, &grade["failing"]["lower"]), ("48", &json!("4")));
    assert_eq!(grade["witness"]["input"], json!({ "p": { "x": 0, "y": 0 }, "side": "LEFT" }));
    assert_eq!(grade["witness"]["expected"], "P[x=-1, y=0]");
}

#[test]
fn objects_over_every_int_are_counted_as_terms() {
    let support = "class Point { int x, y; Point(int x, int y) { this.x = x; this.y = y; } } enum Axis { X, Y }";
    let keys = "[inputs]\naxis = 'any'\np = { new = { x = 'any', y = 'any' } }";
    let reference = "static void f(Point p, Axis axis) { if (axis == Axis.X) p.x = 0; else p.y = 0; }";
    let submission = "static void f(Point p, Axis axis) { switch (axis) { case X: p.x = 0; case Y: p.y = 0; } }";
    let (_, grade) = graded(keys, support, reference, submission);
    assert_eq!(grade["failing"]["exact"], true);
    assert_eq!(grade["failing"]["lower"], ((1u128 << 32) * ((1 << 32) - 1)).to_string());
}

#[test]
fn each_distinct_set_and_map_counts_once() {
    let keys = "[inputs]\nset = { size = { min = 0, max = 9 }, each = { min = 1, max = 4 } }
        map = { size = { min = 0, max = 2 }, key = { values = ['a', 'b', 'c'] }, value = { min = 0, max = 1 } }";
    let reference = "static int f(Set<Integer> set, Map<String, Integer> map) { return set.size() + map.size(); }";
    let submission = "static int f(HashSet<Integer> set, HashMap<String, Integer> map) {
        return set.size() + new HashSet<>(map.values()).size(); }";
    let (inputs, grade) = graded(keys, "", reference, submission);
    assert_eq!((inputs, &grade["failing"]["lower"]), ((16 * (1 + 3 * 2 + 3 * 4)).to_string(), &json!("96")));
    // The size is drawn first: a third of the maps have two keys, and half of those have equal values.
    assert!((grade["distance"].as_f64().unwrap() - 1.0 / 6.0).abs() < 1e-6);
    assert_eq!(grade["witness"]["input"], json!({ "set": [], "map": [["a", 0], ["b", 0]] }));
}

#[test]
fn objects_nest_in_arrays_and_may_be_listed_or_null() {
    let keys = "[inputs]\ngrid = { length = 1, each = { length = 2, each = { values = [{ marks = [1] }, { marks = [] }], nullable = true } } }";
    let reference = "static int f(Row[][] grid) { return grid[0][1] == null ? 0 : grid[0][1].marks().length; }";
    let submission = "static int f(Row[][] grid) { return grid[0][1].marks().length; }";
    let (inputs, grade) = graded(keys, "record Row(int[] marks) {}", reference, submission);
    assert_eq!((&*inputs, &grade["failing"]["lower"]), ("9", &json!("3")));
}

#[test]
fn the_fields_of_a_solutions_own_class_are_not_compared() {
    let scratch = Scratch::new();
    scratch.write("x/exercise.toml", "method = 'f'");
    scratch.write("x/Reference.java", "class Cell { int held; static Cell f() { return new Cell(); } }");
    assert!(scratch.run(&["check", "x"]).refusal().contains("comparing objects of class Cell"));
}

#[test]
fn inputs_on_which_the_reference_does_not_end_or_throws_may_be_left_out() {
    let reference = "static int f(int n) { while (n == 7 || n == 8) {} return 60 / n; }";
    let submission = "static int f(int n) { return n == 0 ? 0 : 60 / Math.abs(n); }";
    for (leave_out, inputs, failing) in [("['endless']", "11", "4"), ("['endless', 'throws']", "10", "3")] {
        let (counted, grade) = graded(
            &format!("leave_out = {leave_out}\n[inputs]\nn = {{ min = -3, max = 9 }}"),
            "",
            reference,
            submission,
        );
        assert_eq!((&*counted, &grade["failing"]["lower"]), (inputs, &json!(failing)));
    }
    let scratch = Scratch::new();
    scratch.write("x/exercise.toml", "method = 'f'\nleave_out = ['throws']\n[inputs]\nn = 'any'");
    scratch.write("x/Reference.java", "class A { static int f(int n) { return 60 / (n & 3); } }");
    let method = &scratch.json(&["check", "x"])["methods"][0];
    assert_eq!([&method["left_out"], &method["inputs"]], ["1073741824", "3221225472"]);
    assert_eq!(method["bounds"][1], "leaving out 1,073,741,824 on which the reference throws");
}
