//! A difference in printed text costs a tenth, and a difference in logic is never taken for one.

use serde_json::Value;

use crate::support::{Scratch, entry};

const ONE_NUMBER: &str = "stdin = \"{n}\\n\"\n[inputs]\nn = { type = \"int\", min = 1, max = 20 }\n";

/// `say` and `ask` stand for `println` and `print`. The body starts on line 2.
fn program(body: &str) -> String {
    let body = body.replace("say(", "System.out.println(").replace("ask(", "System.out.print(");
    format!(
        "class Main {{ public static void main(String[] a) {{ var in = new java.util.Scanner(System.in);\n{body} }} }}"
    )
}

fn class(keys: &str, reference: &str, attempts: &[String]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("task/exercise.toml", keys).write("task/Reference.java", program(reference));
    attempts.iter().enumerate().for_each(|(at, body)| _ = scratch.write(&format!("class/{at}.java"), program(body)));
    scratch
}

/// Replacements to make in the reference.
type Edits<'a> = &'a [(&'a str, &'a str)];

fn edited(reference: &str, edits: Edits) -> String {
    edits.iter().fold(reference.to_owned(), |body, (from, to)| {
        assert!(body.contains(from), "{from}");
        body.replace(from, to)
    })
}

#[track_caller]
fn assert_marks(keys: &str, reference: &str, cases: &[(Edits, f64)]) {
    let attempts: Vec<String> = cases.iter().map(|(edits, _)| edited(reference, edits)).collect();
    let results = class(keys, reference, &attempts).json(&["grade", "task", "class"]);
    let mark = |at: usize| entry(&results, &at.to_string())["suggested_score"].as_f64().unwrap();
    let unexpected = cases.iter().enumerate().filter(|(at, (_, wanted))| (mark(*at) - wanted).abs() > 1e-9);
    let unexpected: Vec<_> = unexpected.map(|(at, case)| format!("{case:?} earns {}", mark(at))).collect();
    assert!(unexpected.is_empty(), "{}", unexpected.join("\n"));
}

const PARITY: &str = r#"ask("Number? "); int n = in.nextInt();
    if (n % 2 == 0) say(n + " is even.");
    else say(n + " is odd.");"#;

#[test]
fn any_consistent_change_of_wording_costs_a_tenth() {
    let cases: [Edits; 8] = [
        &[("even.", "even")],
        &[(" is ", "is ")],
        &[("even", "Even"), ("odd", "ODD")],
        &[("even", "evne")],
        &[("is even", "can be halved"), ("Number? ", "Go on: ")],
        &[("ask(", "say(")],
        &[(r#"ask("Number? ");"#, "")],
        &[("ask(", r#"say("Welcome!\n"); say("Type 1 number, up to 20"); //"#), ("int n", "\nint n")],
    ];
    assert_marks(ONE_NUMBER, PARITY, &cases.map(|edits| (edits, 0.9)));
}

#[test]
fn swapped_or_missing_messages_and_wrong_numbers_are_logic() {
    let cases: [Edits; 7] = [
        &[("== 0", "!= 0")],
        &[("== 0", "!= 0"), ("is even.", "is an Even number"), ("is odd.", "is an Odd number")],
        &[("== 0", "!= 0"), ("even", "evn"), ("odd", "od")],
        &[("say(n", "say(n + 1")],
        &[("say(n", "say(n + 1"), ("Number? ", "n: ")],
        &[(" is even.", ""), (" is odd.", "")],
        &[(" is even.", " is it"), (" is odd.", " is it")],
    ];
    assert_marks(ONE_NUMBER, PARITY, &cases.map(|edits| (edits, 0.0)));
}

#[test]
fn labels_may_change_or_go_but_not_trade_places() {
    let reference = r#"int n = in.nextInt(); say("Min: " + n); say("Max: " + 2 * n); say("Out of 100");"#;
    assert_marks(
        ONE_NUMBER,
        reference,
        &[
            (&[("Min: ", ""), ("Max: ", "")], 0.9),
            (&[("Min", "Minimum"), ("Max", "Largest")], 0.9),
            (&[(r#"say("Min: " + n)"#, r#"System.out.printf("low %d%n", n)"#)], 0.9),
            (&[(r#""Min: " + n"#, r#""Max: " + n"#), (r#""Max: " + 2"#, r#""Min: " + 2"#)], 0.0),
            (&[("Min", "Maximum"), ("Max:", "Minimum:")], 0.0),
            (&[("100", "10")], 0.0),
            (&[("Min: ", "Min: -")], 0.0),
        ],
    );
}

#[test]
fn text_beside_echoed_input_is_wording_and_the_input_is_not() {
    let keys = "stdin = \"{s}\\n\"\n[inputs]\ns = { type = 'String', length = { min = 1, max = 3 }, chars = 'aB ,' }\n";
    let reference = r#"say("Name?"); String s = in.nextLine(); say("Hello there, " + s + "!");"#;
    let cases: [(Edits, f64); 4] = [
        (&[("there, ", "there")], 0.9),
        (&[("Hello there", "Hi"), ("say(\"Name", "ask(\"Who")], 0.9),
        (&[("+ s +", "+ s + s +")], 0.0),
        (&[("+ s +", "+ \"Ann\" +")], 0.0),
    ];
    assert_marks(keys, reference, &cases);
    let sum = r#"int n = in.nextInt(); say("Sum: " + (n + 1));"#;
    assert_marks(ONE_NUMBER, sum, &[(&[("\"Sum: \" + (n + 1)", "n + 1 + \" is the sum\"")], 0.9)]);
}

#[test]
fn the_stars_and_spaces_of_a_drawing_are_logic() {
    let reference = r#"ask("Size: "); int n = in.nextInt();
        for (int i = 1; i <= n; i++) say(" ".repeat(n - i + 1) + "*".repeat(i));"#;
    let cases: [(Edits, f64); 4] = [
        (&[("Size", "Height")], 0.9),
        (&[("repeat(i)", "repeat(i + 1)")], 0.0),
        (&[("n - i + 1", "0")], 0.0),
        (&[("i <= n", "i < 0")], 0.0),
    ];
    assert_marks(ONE_NUMBER, reference, &cases);
}

#[test]
fn where_the_text_is_the_whole_exercise_only_a_slip_is_forgiven() {
    let cases: [(Edits, f64); 3] =
        [(&[("wide world!", "wide wrold")], 0.9), (&[("Hello, wide world!", "TODO")], 0.0), (&[("say(", "//")], 0.0)];
    assert_marks("stdin = \"\"", "say(\"Hello, wide world!\");\n", &cases);
}

#[test]
fn the_logic_that_remains_is_marked_and_the_policy_sets_the_cost() {
    // A constant answer fails on 19 of 20 inputs, and the slip on 1.
    let (slip, typo) = (("% 2 == 0", "% 2 == 0 && n != 8"), ("Number? ", "Numbr? "));
    let logic = 0.9 * (1.0 - 1.0 / 19.0);
    assert_marks(ONE_NUMBER, PARITY, &[(&[slip], logic), (&[slip, typo], 0.9 * logic)]);
    for (policy, mark) in
        [("{ when_wording_differs = 0.5 }", 0.5), ("{ when_wording_differs = 0 }", 0.0), ("'all-or-nothing'", 0.0)]
    {
        assert_marks(&format!("marking = {policy}\n{ONE_NUMBER}"), PARITY, &[(&[typo], mark)]);
    }
}

#[test]
fn a_rare_message_is_learnt_and_a_wide_domain_is_proved() {
    let reference = r#"ask("Code: "); say(in.nextInt() == 777 ? "Open." : "Shut.");"#;
    let attempt = edited(reference, &[("Open.", "Opened"), ("Shut.", "shut")]);
    let scratch = class(&ONE_NUMBER.replace("max = 20", "max = 9999"), reference, &[attempt]);
    let results = scratch.json(&["grade", "task", "class"]);
    let found = entry(&results, "0");
    assert_eq!((&found["verdict"], &found["failing"]["lower"]), (&"wrong".into(), &"9999".into()));
    assert_eq!((&found["score"], &found["provisional"]), (&0.9.into(), &false.into()));
    assert_eq!(found["wording"].as_array().map(Vec::len), Some(2));
}

#[test]
fn the_student_is_told_which_text_differs_and_the_teacher_when_many_are() {
    let attempts = [&[("ask(", "say("), ("odd.", "od")][..], &[("ask(", "say(")], &[("Number? ", "N?")]];
    let scratch = class(ONE_NUMBER, PARITY, &attempts.map(|edits| edited(PARITY, edits)));
    insta::assert_snapshot!("misprint_hint", scratch.run(&["hint", "task", "class/0.java"]).success());
    insta::assert_snapshot!("misprint_table", scratch.run(&["grade", "task", "class", "--out", "out"]).success());
    assert!(scratch.read("out/index.html").contains("3 of 3 students lose marks to one difference in text"));
    assert!(scratch.read("out/students/0.html").contains("is odd."));
    let warnings = scratch.json(&["check", "task"]).to_string();
    assert!(warnings.contains(r#"prompts = \"ignore\""#) && warnings.contains(r#"output = \"words\""#), "{warnings}");
}

#[test]
fn words_and_ignored_prompts_make_such_solutions_correct() {
    let verdicts = |top: &str| {
        let edits: [Edits; 5] = [
            &[("even.", "EVEN"), (" is", "is")],
            &[("ask(", "say("), ("Number? ", "Enter 1 number")],
            &[(r#"ask("Number? ");"#, "")],
            &[("even", "evn")],
            &[("say(n", "say(-n")],
        ];
        let scratch = class(&format!("{top}\n{ONE_NUMBER}"), PARITY, &edits.map(|edits| edited(PARITY, edits)));
        let results: Value = scratch.json(&["grade", "task", "class"]);
        [0, 1, 2, 3, 4].map(|at| entry(&results, &at.to_string())["verdict"] == "correct")
    };
    assert_eq!(verdicts("output = 'words'"), [true, false, false, false, false]);
    assert_eq!(verdicts("prompts = 'ignore'"), [false, true, true, false, false]);
    assert_eq!(verdicts("output = 'numbers'\nprompts = 'ignore'"), [true, true, true, true, false]);
}
