//! What the executors and the grader promise beyond the acceptance cases: limits, estimates, paths and gaps.

use std::fs;

use rug::Integer;
use serde_json::{Value, json};

use crate::support::{Scratch, entry, project};

/// Grades `static int f(parameters)` with each of these bodies against the first.
fn graded(parameters: &str, keys: &str, bodies: &[&str]) -> Vec<Value> {
    let source =
        |body| format!("import java.util.*;\nclass C {{\n    static int f({parameters}) {{\n{body}\n    }}\n}}\n");
    let scratch = Scratch::new();
    scratch.write("e/exercise.toml", format!("method = \"f\"\n{keys}")).write("e/Reference.java", source(bodies[0]));
    for (id, body) in bodies.iter().enumerate().skip(1) {
        scratch.write(&format!("s/{id}.java"), source(body));
    }
    let results = scratch.json(&["grade", "e", "s"]);
    (1..bodies.len()).map(|id| entry(&results, &id.to_string()).clone()).collect()
}

const DIGIT: &str = "[inputs]\nn = { min = 0, max = 9 }";
const ANY: &str = "[inputs]\nn = \"any\"";

fn count(entry: &Value) -> &str {
    assert_eq!(entry["failing"]["exact"], true, "{entry:#}");
    entry["failing"]["lower"].as_str().unwrap()
}

fn actual(entry: &Value) -> &str {
    entry["witness"]["actual"].as_str().unwrap()
}

#[test]
fn triangles_over_all_ints_differ_by_overflow() {
    let (scratch, case) = (Scratch::new(), project("tests/cases/slides/triangle"));
    scratch.write("e/Reference.java", fs::read(format!("{case}/Reference.java")).unwrap());
    scratch.write("e/exercise.toml", "method = \"classify\"\n[inputs]\na = \"any\"\nb = \"any\"\nc = \"any\"");
    let results = scratch.json(&["grade", "e", &format!("{case}/submissions")]);
    assert_eq!(results["exercise"]["inputs"], (Integer::from(1) << 96_u32).to_string());
    assert!(results["submissions"].as_array().unwrap().iter().all(|entry| entry["failing"]["exact"] == true));
    assert_eq!(entry(&results, "sides_first")["verdict"], "correct");
    let sides = entry(&results, "legal_first")["witness"]["input"].as_object().unwrap();
    assert!(sides.values().map(|side| side.as_i64().unwrap()).sum::<i64>() > i64::from(i32::MAX), "{sides:?}");
}

#[test]
fn beyond_exact_there_is_a_witness_and_an_estimate() {
    let positive = "{ min = 1, max = 2147483647 }";
    let keys = format!("[inputs]\nx = {positive}\ny = {positive}");
    let [entry] =
        &graded("int x, int y", &keys, &["return x * y % 3 == x % y ? 1 : 0;", "return x % 2 == 0 ? 1 : 0;"])[..]
    else {
        panic!()
    };
    assert_eq!((&entry["verdict"], &entry["failing"]["exact"]), (&json!("wrong"), &json!(false)));
    assert!((entry["distance"].as_f64().unwrap() - 0.5).abs() < 0.02, "{entry:#}");
}

#[test]
fn a_loop_that_never_ends_is_told_from_one_that_is_only_slow() {
    let bodies = [
        "return 0;",
        "int tally = 0;\nwhile (n == 3) tally++;\nreturn 0;",
        "int x = 8, y = n;\nwhile (x < 10 && n == 5) { y++; if (y < 5) x++; }\nreturn 0;",
        "int[] flip = {0};\nwhile (n == 7) flip[0] ^= 1;\nreturn 0;",
        "int x = n;\nwhile (n == 2) x = (x + 1) % 3;\nreturn 0;",
    ];
    for keys in [DIGIT, ANY] {
        let entries = graded("int n", keys, &bodies);
        assert_eq!(entries.iter().map(count).collect::<Vec<_>>(), ["1"; 4]);
        assert_eq!(actual(&entries[0]), "never ends (the loop on line 5)");
        assert!(actual(&entries[1]).starts_with("takes too many steps"));
        assert!(entries[2..].iter().all(|entry| actual(entry).starts_with("never ends")));
    }
}

#[test]
fn a_loop_that_counts_the_wrong_way_is_counted_over_all_ints() {
    let bodies = [
        "return 0;",
        "for (int i = 0, j = 0; i < n; j++) {}\nreturn 0;",
        "for (int i = 0; i < n; i--) System.out.println(i);\nreturn 0;",
        "String s = \"\";\nwhile (n > 0) s += \"ab\" + s.length() % 2;\nreturn 0;",
    ];
    for entry in graded("int n", ANY, &bodies) {
        assert_eq!((count(&entry), &entry["witness"]["input"]["n"]), ("2147483647", &json!(1)));
    }
}

#[test]
fn a_diverging_loop_may_still_pass_by_throwing() {
    let in_loop = "for (int i = 0; true; i++) n += 1 / (5000 - i);";
    let caught = format!("try {{ {in_loop} }} catch (RuntimeException e) {{ return 1 / (n - n); }}");
    let entries = graded("int n", DIGIT, &["return 1 / (n / 5);", in_loop, &caught]);
    assert_eq!(entries.iter().map(count).collect::<Vec<_>>(), ["5", "5"]);
}

#[test]
fn steps_and_depth_are_counted_to_the_last_one() {
    let keys = "max_steps = 1000\n[inputs]\nn = { min = 0, max = 2000000000 }";
    let entries = graded(
        "int n",
        keys,
        &["return 0;", "for (int i = 0; i < n; i++) {}\nreturn 0;", "return n == 0 ? 0 : f(n - 1);"],
    );
    assert!(entries.iter().all(|entry| count(entry) == "1999999001" && entry["witness"]["input"]["n"] == 1000));
    for (key, failing) in [("", "501"), ("max_depth = 2000", "8501")] {
        let keys = format!("{key}\n[inputs]\nn = {{ min = 0, max = 10500 }}");
        let entries = graded("int n", &keys, &["return 0;", "return n == 0 ? 0 : f(n - 1);"]);
        assert_eq!((count(&entries[0]), actual(&entries[0])), (failing, "throws StackOverflowError"));
        assert!(entries[0].to_string().contains("nested calls (`max_depth`)"), "{:#}", entries[0]);
    }
}

#[test]
fn memory_has_a_limit_that_garbage_does_not_count_towards() {
    let bodies = [
        "return 0;",
        "List<int[]> all = new ArrayList<>();\nwhile (n == 1) all.add(new int[100000]);\nreturn 0;",
        "String s = \"x\";\nwhile (n == 1) s += s;\nreturn 0;",
        "return n == 1 ? new long[Integer.MAX_VALUE - 8].length : 0;",
        "int[] kept = {7};\nfor (int i = 0; i < 400 && n == 1; i++) kept = Arrays.copyOf(kept, 100000);\nreturn kept[0] - 7;",
    ];
    let entries = graded("int n", DIGIT, &bodies);
    assert!(
        entries[..3].iter().all(|entry| count(entry) == "1" && actual(entry) == "throws OutOfMemoryError"),
        "{entries:#?}"
    );
    assert_eq!(entries[3]["verdict"], "correct");
}

#[test]
fn printing_without_end_fails_the_input() {
    let flood = "while (n == 1) System.out.print(\"x\".repeat(5000));\nreturn 0;";
    let entries = graded("int n", &format!("compare = [\"output\"]\n{DIGIT}"), &["return 0;", flood]);
    assert_eq!(count(&entries[0]), "1");
}

#[test]
fn a_gap_counts_only_where_a_run_reaches_it() {
    let bodies = [
        "return 0;",
        "if (n == 123456)\n    return (int) Math.random();\nreturn 0;",
        "if (n != n + 0)\n    new Thread().start();\nreturn 0;",
        "System.out.println(new int[1] + \" \" + n / 3.0);\nreturn 0;",
        "return new Object().toString().length();",
    ];
    let entries = graded("int n", ANY, &bodies);
    assert_eq!(
        entries.iter().map(|entry| &entry["verdict"]).collect::<Vec<_>>(),
        ["unsupported", "correct", "correct", "unsupported"]
    );
    assert!(entries[0]["message"].as_str().unwrap().contains("line 5"), "{:#}", entries[0]);
}

#[test]
fn the_few_inputs_that_terms_cannot_express_are_run() {
    let rare = "if (n >= 1000 && n < 1010) return (\"\" + n / 8.0).length() - 5;\nreturn 0;";
    // Only 1000 and 1008 divide by 8, and 1004 gives 125.5.
    assert_eq!(count(&graded("int n", ANY, &["return 0;", rare])[0]), "7");
}

#[test]
fn an_array_may_have_a_symbolic_length_and_index() {
    let keys = "[inputs]\nn = { min = -5, max = 100000 }\ni = \"any\"";
    let stores = "int[] a = new int[n];\nif (i % 2 == 0) a[i] = 7; else a[0] = 1;\nreturn a[i];";
    let reference = "if (n < 0) throw new NegativeArraySizeException();\n\
                     if (i < 0 || i >= n) throw new ArrayIndexOutOfBoundsException();\nreturn i % 2 == 0 && i != 99998 ? 7 : 0;";
    assert_eq!(count(&graded("int n, int i", keys, &[reference, stores])[0]), "2");
}

#[test]
fn distance_draws_the_length_first() {
    let keys = "[inputs]\ns = { length = { min = 0, max = 3 }, chars = \"ab\", nullable = true }";
    let entries =
        graded("String s", keys, &["return 0;", "return s != null && s.isEmpty() ? 1 : 0;", "return s.length() / 3;"]);
    assert_eq!((count(&entries[0]), &entries[0]["distance"]), ("1", &json!(0.2)));
    assert_eq!((count(&entries[1]), &entries[1]["distance"]), ("9", &json!(0.4)));
}

#[test]
fn one_hard_submission_spends_only_its_own_budget() {
    let keys = "[inputs]\nx = \"any\"\ny = \"any\"";
    let (easy, hard) = ("return x < y ? 1 : 0;", "return x * y % (x ^ y | 1) < 9 ? 1 : 0;");
    let (alone, together) =
        (graded("int x, int y", keys, &["return 0;", easy]), graded("int x, int y", keys, &["return 0;", easy, hard]));
    assert_eq!(together[1]["failing"]["exact"], false);
    assert_eq!(count(&together[0]), count(&alone[0]));
}

#[test]
fn the_sizes_of_paths_add_up_to_the_domain() {
    let programs = [
        ("core/floor_division", "zero_shortcut"),
        ("core/gcd", "keeps_sign"),
        ("core/parking_fee", "missing_break"),
        ("java/parse_fraction", "finally_too_late"),
        ("java/rock_paper_scissors", "string_switch"),
        ("scale/linear_search", "tests_in_wrong_order"),
        ("scale/midpoint", "long_with_correction"),
        ("everyday/programs", "prints_forever"),
    ];
    for (case, id) in programs {
        let case = project(&format!("tests/cases/{case}"));
        let expected: Value = serde_json::from_slice(&fs::read(format!("{case}/expected.json")).unwrap()).unwrap();
        let listed = Scratch::new().json(&["paths", &case, &format!("{case}/submissions/{id}.java")]);
        let sizes = listed["paths"]
            .as_array()
            .unwrap()
            .iter()
            .map(|path| path["count"].as_str().unwrap().parse::<Integer>().unwrap());
        assert_eq!(expected["inputs"], sizes.sum::<Integer>().to_string(), "{case}");
    }
}

#[test]
fn a_heap_that_is_only_large_is_never_held_against_a_program() {
    let sieve =
        "int sum = 0;\nfor (int i = 0; i < 2; i++) sum += new boolean[10_000_001].length;\nreturn sum - 20_000_002;";
    let grid = "return new boolean[5000][5000].length - 5000;";
    let entries = graded("int n", "[inputs]\nn = { values = [0] }", &["return 0;", sieve, grid]);
    assert!(entries.iter().all(|entry| entry["failing"]["lower"] == "0"), "{entries:#?}");
}

#[test]
fn a_class_whose_initialiser_failed_fails_again() {
    let body = "class H { static int z = 0, v = 1 / z; }\ntry { n = H.v; } catch (Error e) {}\nreturn H.v;";
    assert_eq!(actual(&graded("int n", DIGIT, &["return 0;", body])[0]), "throws NoClassDefFoundError");
}

#[test]
fn the_same_loop_in_a_later_call_is_no_repeated_state() {
    let scratch = Scratch::new();
    let ticker = |body| format!("class Ticker {{ int n; boolean tick() {{ {body} return n > 1000; }} }}");
    scratch.write("e/exercise.toml", DIGIT).write("e/Reference.java", ticker("n++;"));
    let check = "static void check(int n) { Submission ticker = new Submission(); while (!ticker.tick()) {} }";
    scratch.write("e/Harness.java", format!("class Harness {{ {check} }}"));
    scratch.write("A.java", ticker("int t = n; n = 0; for (int i = 0; i < 3; i++) {} n = t + 1;"));
    assert_eq!(entry(&scratch.json(&["grade", "e", "A.java"]), "A")["verdict"], "correct");
}

#[test]
fn an_empty_branch_is_a_path_and_an_endless_one_is_not_counted() {
    for inputs in [DIGIT, ANY] {
        let entries = graded("int n", inputs, &["return 0;", "if (n > 4);\nreturn 0;", "while (n > 4) {}\nreturn 0;"]);
        assert_eq!([&entries[0]["paths"], &entries[1]["paths"]], [&json!(2), &Value::Null]);
    }
}

#[test]
fn a_range_may_end_at_the_largest_long() {
    let keys = "requires = \"n % 2 == 0\"\n[inputs]\nn = { min = 9223372036854775744, max = 9223372036854775807 }";
    assert_eq!(count(&graded("long n", keys, &["return 0;", "return (int) (n % 4);"])[0]), "16");
}

#[test]
fn library_work_is_limited_in_a_hot_loop_too() {
    let body = "int[] x = new int[300000], y = x.clone();\n\
                for (int i = 0; i < 90000; i++) if (!Arrays.equals(x, y)) n++;\nreturn n;";
    assert_eq!(graded("int n", "[inputs]\nn = { values = [0] }", &["return 0;", body])[0]["verdict"], "undecided");
}

#[test]
fn an_endless_loop_that_grows_a_string_is_counted() {
    let bodies = [
        "return 0;",
        "String s = \"\";\nwhile (n >= 0) { s = n % 2 + s; n /= 2; }\nreturn s.length();",
        "String s = \"\";\nwhile (n >= 0) { s += String.format(\"%d%n\", n % 10); n /= 10; }\nreturn 0;",
        "String s = \"ab\" + n;\nfor (int i = 0; i < s.length(); i++) s += s.charAt(i);\nreturn 0;",
        "String s = \"ab\" + n;\nfor (int i = 0; i < s.length(); i++) s = s.charAt(i) + s;\nreturn 0;",
    ];
    let entries = graded("int n", DIGIT, &bodies);
    assert!(entries.iter().all(|entry| count(entry) == "10"), "{entries:#?}");
    assert!(entries[..2].iter().all(|entry| actual(entry).starts_with("never ends")), "{entries:#?}");
}

#[test]
fn strings_that_share_their_characters_stay_as_they_were() {
    let reference = "StringBuilder s = new StringBuilder();\nint kept = 0;\nfor (int i = 0; i < 40000; i++) {\n\
        if (i % 7 == n) s.insert(0, i); else s.append(i % 10);\n\
        if (i % 997 == 0) kept += s.toString().hashCode() + (s + \"!\").hashCode();\n}\n\
        return kept + s.toString().hashCode();";
    let shared = "String s = \"\";\nList<String> all = new ArrayList<>();\nfor (int i = 0; i < 40000; i++) {\n\
        if (i % 7 == n) s = i + s; else s += i % 10;\n\
        if (i % 997 == 0) { all.add(s); all.add(s + \"!\"); }\n}\n\
        int kept = 0;\nfor (String each : all) kept += each.hashCode();\nreturn kept + s.hashCode();";
    let keys = "max_steps = 1000000\n[inputs]\nn = { values = [3, 9] }";
    assert_eq!(graded("int n", keys, &[reference, shared])[0]["verdict"], "correct");
}

#[test]
fn a_loop_that_few_inputs_stay_in_is_swept_and_those_are_run() {
    let euclid = "while (b != 0) { int rest = a % b; a = b; b = rest; }\nreturn a;";
    let keys = "[inputs]\na = { min = 1, max = 2000 }\nb = { min = 1, max = 2000 }";
    let entry = &graded("int a, int b", keys, &[euclid, "return 1;"])[0];
    let pairs = (1..=2000u32).flat_map(|a| (1..=2000).map(move |b| (a, b)));
    let with_a_factor = pairs.filter(|&(a, b)| Integer::from(a).gcd_u(b) != 1).count();
    assert_eq!(count(entry), with_a_factor.to_string());
    assert_eq!(entry["failing"]["counted_by"], json!(["enumerate", "run"]));
}

#[test]
fn filling_an_array_as_long_as_the_input_stays_within_a_workers_memory() {
    let filling =
        "int[] sums = new int[n + 1]; for (int i = 1; i <= n; i++) sums[i] = sums[i - 1] + 2; return sums[n] + 1;";
    let [entry] = &graded("int n", "[inputs]\nn = { min = 0, max = 1000000000 }", &["return 2 * n;", filling])[..]
    else {
        panic!("one submission was graded");
    };
    assert_eq!((&entry["verdict"], &entry["notes"]), (&"wrong".into(), &Value::Array(Vec::new())));
}

#[test]
fn a_formula_that_is_cheap_to_sweep_is_not_replaced_by_a_dearer_one() {
    let euclid = "while (b != 0) { int rest = a % b; a = b; b = rest; }\nreturn a;";
    let keys = "[inputs]\na = { min = 1, max = 3000 }\nb = { min = 1, max = 3000 }";
    let entry = &graded("int a, int b", keys, &[euclid, "return a % b == 0 ? b : 1;"])[0];
    assert!(entry["failing"]["counted_by"].as_array().unwrap().contains(&"enumerate".into()), "{entry:#}");
}
