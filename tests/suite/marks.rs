//! Marks: the policies, cases, and what is required or forbidden.

use serde_json::Value;

use crate::support::{ODD_KEYS, RIGHT, Scratch, WRONG, entry, project, returning};

const CASES: &str = "[[cases]]\nname = \"Negative\"\nwhen = \"n < 0\"\npoints = 1\n\
                     [[cases]]\nname = \"The rest\"\nwhen = \"n >= 0\"\npoints = 3\n";

/// The scores of `sources` under the sample exercise, with `top` put above its keys and `end` below.
fn scores<const N: usize>(top: &str, end: &str, sources: [&str; N]) -> [f64; N] {
    let scratch = Scratch::with_odd();
    scratch
        .write("odd/exercise.toml", format!("{top}\n{ODD_KEYS}{end}"))
        .write("odd/ours.toml", "version = 1\nmost_when_wrong = 0.5");
    graded(&scratch, "odd", sources)
}

fn graded<const N: usize>(scratch: &Scratch, exercise: &str, sources: [&str; N]) -> [f64; N] {
    for (position, source) in sources.iter().enumerate() {
        scratch.write(&format!("class/{position}.java"), source);
    }
    let results = scratch.json(&["grade", exercise, "class"]);
    std::array::from_fn(|position| entry(&results, &position.to_string())["score"].as_f64().unwrap())
}

#[test]
fn partial_credit_starts_from_the_best_constant() {
    // `true` fails on 5 of the 11 inputs, and WRONG on 3.
    assert_eq!(
        scores("", "", [RIGHT, WRONG, &returning("true"), &returning("false"), "class {"]),
        [1.0, 0.36, 0.0, 0.0, 0.0]
    );
}

#[test]
fn a_rare_answer_counts_as_much_as_the_usual_one() {
    let scratch = Scratch::with_odd();
    let keys = ODD_KEYS.replace("min = -5, max = 5", "min = 1, max = 1010");
    scratch.write("odd/exercise.toml", &keys).write("odd/Reference.java", returning("n <= 10"));
    let sources = ["n <= 30", "n <= 5", "n <= 5 || n > 510", "false", "true"].map(returning);
    assert_eq!(graded(&scratch, "odd", sources.each_ref().map(String::as_str)), [0.882, 0.45, 0.0, 0.0, 0.0]);
    scratch.write("odd/exercise.toml", format!("marking.weigh_answers_evenly = false\n{keys}"));
    assert_eq!(graded(&scratch, "odd", sources.each_ref().map(String::as_str)), [0.0, 0.45, 0.0, 0.0, 0.0]);
}

/// Right on every input, but a hash of a `long` is beyond proof.
const UNPROVABLE: &str = "class Odd { static boolean isOdd(long n) { long h = n; \
    for (int i = 0; i < 40; i++) h = (h ^ h >>> 29) * 0x9E3779B97F4A7C15L + (h % 1000003) * (h % 999983); \
    return h == 1234567 && n % 1009 == 77 && Long.bitCount(n * n) > 60 ? n % 2 == 0 : n % 2 != 0; } }";

#[test]
fn an_undecided_solution_has_a_provisional_mark_in_every_format() {
    let scratch = Scratch::new();
    let keys = ODD_KEYS.replace("{ min = -5, max = 5 }", "\"any\"");
    scratch.write("odd/Reference.java", RIGHT.replace("int n", "long n")).write("class/open.java", UNPROVABLE);
    let grade = ["grade", "odd", "class", "--budget", "0.01"];
    for (top, suggested) in [
        ("marking.when_undecided = 'by-hand'", Value::Null),
        ("marking.when_undecided = 0.7", 0.7.into()),
        ("forbid = ['loops']", 0.0.into()),
        ("", 1.0.into()),
    ] {
        scratch.write("odd/exercise.toml", format!("{top}\n{keys}"));
        let results = scratch.json(&grade);
        let open = entry(&results, "open");
        assert_eq!((&open["verdict"], &open["score"]), (&"undecided".into(), &Value::Null));
        assert_eq!((&open["suggested_score"], &open["provisional"]), (&suggested, &true.into()), "{top}");
    }
    assert!(scratch.run(&[&grade[..], &["--out", "out"]].concat()).success().contains("100%?"));
    assert!(scratch.read("out/grades.csv").contains(",1,true"));
    assert!(scratch.read("out/index.html").contains("100%?"));
    assert!(scratch.read("out/students/open.html").contains("Provisional mark <b>100%"));
}

#[test]
fn slow_is_not_wrong_unless_the_teacher_sets_the_limit() {
    let scratch = Scratch::new();
    let keys = ODD_KEYS.replace("{ min = -5, max = 5 }", "{ values = [1, 200001, 200002, 200003, 200004] }");
    let counting = "class Odd { static boolean isOdd(int n) { int odd = 0; for (int i = 0; i < n; i++) odd ^= 1; return odd == 1; } }";
    scratch.write("odd/Reference.java", RIGHT).write("class/slow.java", counting);
    scratch.write("class/wrong.java", counting.replace("odd == 1", "odd == 1 && n < 9"));
    for (top, score) in [
        ("max_steps = 100000", 0.0),
        ("marking = 'all-or-nothing'", 0.0),
        ("marking.when_only_slow = 0.5", 0.5),
        ("", 0.8),
    ] {
        scratch.write("odd/exercise.toml", format!("{top}\n{keys}"));
        let results = scratch.json(&["grade", "odd", "class"]);
        assert_eq!(
            ["slow", "wrong"].map(|id| entry(&results, id)["score"].as_f64()),
            [Some(score), Some(0.0)],
            "{top}"
        );
    }
    let table = scratch.run(&["grade", "odd", "class"]).success();
    assert!(table.contains("right, but too slow on n = 200001") && table.contains("limit of 100,000 steps"), "{table}");
    assert_eq!(scratch.json(&["hint", "odd", "class/slow.java"])["message"], "Right, but too slow on `n = 200001`");
}

/// Every key of `old` is in `new`, with a value of the same type.
fn assert_keeps_keys(old: &Value, new: &Value) {
    assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{old} became {new}");
    old.as_object().into_iter().flatten().for_each(|(key, old)| assert_keeps_keys(old, new.get(key).expect(key)));
    old.as_array().into_iter().flatten().take(1).for_each(|old| assert_keeps_keys(old, &new[0]));
}

#[test]
fn policies_histories_and_results_of_version_one_still_open() {
    let (scratch, stored) = (Scratch::new(), project("tests/stored/marks"));
    assert!(scratch.command("cp").args(["-R", &format!("{stored}/."), "."]).status().unwrap().success());
    let results = || serde_json::from_str::<Value>(&scratch.read("report/results.json")).unwrap();
    let (old_results, old_csv) = (results(), scratch.read("report/grades.csv"));
    scratch.run(&["grade", "odd", "class", "--out", "report"]).success();
    assert_keeps_keys(&old_results, &results());
    assert!(scratch.read("report/grades.csv").starts_with(old_csv.lines().next().unwrap()));

    let hint = scratch.json(&["hint", "odd", "class/remainder.java", "--history", "history.json"]);
    assert_eq!((&hint["trend"], &hint["count"]), (&"closer".into(), &"Your code is wrong on 3 of 11 inputs.".into()));

    let keys = scratch.read("odd/exercise.toml");
    for (policy, cases, score) in [("all-or-nothing", "", 0.0), ("by-cases", CASES, 0.75), ("partial-credit", "", 0.36)]
    {
        scratch.write("odd/exercise.toml", keys.replace("partial-credit", policy) + cases);
        assert_eq!(entry(&scratch.json(&["grade", "odd", "class"]), "remainder")["score"], score, "{policy}");
    }
}

#[test]
fn the_untouched_starter_earns_nothing() {
    let scratch = Scratch::with_odd();
    scratch.write("odd/Starter.java", WRONG);
    assert_eq!(graded(&scratch, "odd", [WRONG, &returning("n % 2 == 1 || n == -1")]), [0.0, 0.3]);
}

#[test]
fn no_constant_earns_anything_even_where_samples_miss_the_best() {
    let sources =
        [97, 98, 99, 100].map(|value| format!("class A {{ static int sum(int x, int y) {{ return {value}; }} }}"));
    assert_eq!(
        graded(&Scratch::new(), &project("tests/cases/slides/sum"), sources.each_ref().map(String::as_str)),
        [0.0; 4]
    );
}

#[test]
fn one_failing_input_in_billions_still_costs_a_tenth() {
    let scratch = Scratch::with_odd();
    scratch.write("odd/exercise.toml", ODD_KEYS.replace("{ min = -5, max = 5 }", "\"any\""));
    let [score] = graded(&scratch, "odd", [&returning("n % 2 != 0 && n != 12345")]);
    assert!(0.899 < score && score <= 0.9, "{score}");
}

#[test]
fn a_policy_is_chosen_overridden_or_brought_along() {
    assert_eq!(scores("marking = \"all-or-nothing\"", "", [RIGHT, WRONG]), [1.0, 0.0]);
    assert_eq!(scores("marking = \"ours.toml\"", "", [WRONG]), [0.2]);
    assert_eq!(scores("marking = { above_baseline = false, most_when_wrong = 0.55 }", "", [WRONG]), [0.4]);
}

#[test]
fn cases_earn_their_points() {
    let fails_on_three = returning("n % 2 != 0 && n != 3");
    assert_eq!(scores("", CASES, [WRONG, &fails_on_three]), [0.75, 0.25]);
    assert_eq!(scores("marking.credit = \"inputs-by-case\"", CASES, [WRONG, &fails_on_three]), [0.85, 0.875]);
    let by_result = CASES.replace("n < 0", "result").replace("n >= 0", "!result");
    assert_eq!(scores("", &by_result, [WRONG, &returning("true"), &returning("false")]), [0.75, 0.0, 0.0]);
}

#[test]
fn a_mark_comes_with_its_arithmetic() {
    let triangle = project("tests/cases/slides/triangle");
    let results = Scratch::new().json(&["grade", &triangle, &format!("{triangle}/submissions/missed_case.java")]);
    let steps = entry(&results, "missed_case")["arithmetic"].as_array().unwrap().iter().filter_map(Value::as_str);
    insta::assert_snapshot!(steps.collect::<Vec<_>>().join("\n"));
}

#[test]
fn rules_apply_to_the_code_that_the_method_reaches() {
    let with = |expression: &str, members: &str| returning(expression).replace("Odd {", &format!("Odd {{ {members}"));
    let recursive = "static boolean r(int n) { return n != 0 && !r(n - 1); }";
    let looping = "static int l(int n) { while (n > 1) n -= 2; return n; }";
    let boxing = "static boolean b(Integer n) { return n != 0; }";
    let sorting = "static int s(int n) { var list = new java.util.ArrayList<Integer>(); list.sort(null); return n; }";
    let (recurses, loops) = (with("r(Math.abs(n))", recursive), with("l(Math.abs(n)) == 1", looping));
    let spare = with("n % 2 != 0", &format!("{recursive} {looping}"));
    assert_eq!(scores("require = [\"recursion\"]", "", [&recurses, &loops, &spare]), [1.0, 0.0, 0.0]);
    assert_eq!(scores("forbid = [\"loops\"]", "", [&recurses, &loops, &spare]), [1.0, 0.0, 1.0]);
    assert_eq!(scores("forbid = [\"%\"]\nmarking.when_rule_broken = 0.5", "", [&recurses, &spare]), [1.0, 0.5]);
    let (boxes, sorts) = (with("b(n % 2)", boxing), with("s(n) % 2 != 0", sorting));
    assert_eq!(
        scores("forbid = [\"Math.abs\", \"Integer\", \"List.sort\"]", "", [&recurses, &boxes, &sorts]),
        [0.0, 1.0, 0.0]
    );
}

#[test]
fn a_broken_policy_or_case_names_its_key() {
    let broken = [
        ("marking = \"partial\"", "", "toml:1: `marking`: unknown policy \"partial\". Did you mean `partial-credit`?"),
        ("marking = \"by-cases\"", "", "toml:1: `marking`: marking by cases needs a case with points"),
        ("marking = \"lost.toml\"", "", "`marking`: the exercise's folder has no file \"lost.toml\""),
        ("marking.most_when_wrong = 1", "", "`marking.most_when_wrong`: write a number from 0 to 0.99"),
        ("hints.show = \"line\"", "", "`hints.show`: unknown value \"line\". Did you mean `lines`?"),
        ("hints.wording.so_close = \"{left}\"", "", "`hints.wording.so_close`: there is nothing to fill `{left}`"),
        ("forbid = [\"recusion\"]", "", "`forbid[0]`: unknown rule \"recusion\". Did you mean `recursion`?"),
        ("", "[[cases]]\nname = \"Big\"\nwhen = \"n > 5\"", "`cases[0].when`: no input meets `n > 5`"),
        ("", "[[cases]]\nname = \"Big\"\nwhen = \"6 / n > 1\"", "`cases[0].when`: on n = 0"),
    ];
    let scratch = Scratch::with_odd();
    scratch.write("Odd.java", WRONG);
    for (top, end, message) in broken {
        scratch.write("odd/exercise.toml", format!("{top}\n{ODD_KEYS}{end}"));
        for arguments in [&["check", "odd"][..], &["hint", "odd", "Odd.java"], &["grade", "odd", "Odd.java"]] {
            let refusal = scratch.run(arguments).refusal();
            assert!(refusal.contains(message), "{arguments:?}: {refusal}");
        }
    }
}

#[test]
fn by_cases_a_constant_answer_with_one_input_mended_earns_nothing() {
    let (scratch, exercise) = (Scratch::new(), project("exercises/07-triangle"));
    let answering = |answer| format!("static int classify(int a, int b, int c) {{ return {answer}; }}");
    scratch.write("s/one_input.java", answering("a == 1 && b == 1 && c == 1 ? 3 : 4"));
    scratch.write("s/one_case.java", answering("a > 0 && a == b && b == c ? 3 : 4"));
    let results = scratch.json(&["grade", &exercise, "s"]);
    assert_eq!(["one_input", "one_case"].map(|id| &entry(&results, id)["score"]), [0.0, 0.5]);
}
