//! How correct solutions rank, and the reasons given.

use serde_json::{Value, json};

use crate::support::{Scratch, entry};

const INPUTS: &str = "method = \"f\"\n[inputs]\nv = { length = { min = 0, max = 6 }, each = { min = 0, max = 5 } }";
const PLAIN: &str = "boolean two = false, five = false; for (int x : v) { if (x == 2) two = true; if (x == 5) five = true; } return two && five;";

fn graded(keys: &str, signature: &str, solutions: &[(&str, &str)]) -> (Scratch, Value) {
    let (scratch, source) =
        (Scratch::new(), |body: &str| format!("import java.util.*; class A {{ static {signature} {{ {body} }} }}"));
    scratch.write("x/exercise.toml", keys).write("x/Reference.java", source(solutions[0].1));
    for (id, body) in solutions {
        scratch.write(&format!("class/{id}.java"), source(body));
    }
    let results = scratch.json(&["grade", "x", "class"]);
    (scratch, results)
}

fn order(results: &Value) -> Value {
    results["submissions"].as_array().unwrap().iter().map(|each| json!([each["rank"], each["id"]])).collect()
}

fn has_both(keys: &str) -> (Scratch, Value) {
    let boxed = "new ArrayList<>(Arrays.asList(Arrays.stream(v).boxed().toArray()))";
    let solutions = [
        ("plain", PLAIN),
        ("golfed", &format!("return {boxed}.contains(2) & {boxed}.contains(5);")),
        ("needless", &PLAIN.replace("if (x == 5)", "else if (x != 2 && x == 5)")),
        ("quadratic", "boolean found = false; for (int x : v) for (int y : v) found |= x == 2 & y == 5; return found;"),
        ("sorts", "Arrays.sort(v); return Arrays.binarySearch(v, 2) >= 0 && Arrays.binarySearch(v, 5) >= 0;"),
    ];
    graded(&format!("forbid = [\"Arrays.sort\"]\n{keys}\n{INPUTS}"), "boolean f(int[] v)", &solutions)
}

#[test]
fn plain_code_is_first_and_each_rank_says_why() {
    let (scratch, results) = has_both("");
    assert_eq!(order(&results), json!([[1, "plain"], [2, "golfed"], [3, "needless"], [4, "quadratic"], [5, "sorts"]]));
    let table = scratch.run(&["grade", "x", "class"]).success();
    insta::assert_snapshot!(table[table.find("How the correct").unwrap()..]);
}

#[test]
fn paths_are_counted_where_they_are_too_many_to_list() {
    let (_, results) = has_both("rank_by = [\"paths\"]");
    let plain = entry(&results, "plain");
    // Each item is a 2, a 5 or neither.
    let paths: u32 = (0..=6).map(|length| 3_u32.pow(length)).sum();
    assert_eq!(
        [&plain["paths"], &plain["merit"]["unlisted_paths"]],
        [&Value::Null, &json!({ "count": paths, "is_exact": true })]
    );
    assert_eq!(results["submissions"][0]["id"], "golfed");
}

#[test]
fn growth_counts_the_librarys_work_and_the_size_of_a_number() {
    let distinct = |class: &str| {
        format!(
            "Collection<Integer> seen = new {class}<>(); for (int i = 0; i < v.length; i++) if (!seen.contains(i)) seen.add(i); return seen.size();"
        )
    };
    let (_, rows) =
        graded(INPUTS, "int f(int[] v)", &[("set", &distinct("HashSet")), ("list", &distinct("ArrayList"))]);
    let prime = |limit: &str| format!("for (int d = 2; {limit}; d++) if (n % d == 0) return false; return true;");
    let keys = "method = \"f\"\n[inputs]\nn = { min = 2, max = 1100 }";
    let (_, numbers) = graded(keys, "boolean f(int n)", &[("root", &prime("d * d <= n")), ("all", &prime("d < n"))]);
    let growths = [(&rows, "set"), (&rows, "list"), (&numbers, "root"), (&numbers, "all")]
        .map(|(results, id)| &entry(results, id)["merit"]["growth"]);
    assert_eq!(growths, ["linear", "quadratic", "sublinear", "linear"]);
}

#[test]
fn an_unknown_criterion_is_refused_with_the_nearest() {
    let scratch = Scratch::with_odd();
    scratch.write("odd/exercise.toml", format!("rank_by = [\"grwoth\"]\n{}", crate::support::ODD_KEYS));
    assert!(scratch.run(&["check", "odd"]).refusal().contains("growth"));
}
