//! Which of a student's files, classes and methods is graded, and how the files are read.

use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};
use serde_json::Value;

use crate::support::{RIGHT, Scratch, WRONG, entry};

/// Grades `files`, whose paths start with a student's id, against the exercise in `exercise`.
fn grade(scratch: &Scratch, exercise: &str, files: &[(&str, &str)]) -> Value {
    for (name, text) in files {
        scratch.write(&format!("class/{name}"), text);
    }
    scratch.json(&["grade", exercise, "class"])
}

/// Each row is an id, its verdict, and something that its message or notes say.
#[track_caller]
fn assert_verdicts(results: &Value, expected: &[(&str, &str, &str)]) {
    for (id, verdict, words) in expected {
        let found = entry(results, id);
        let said = format!("{} {}", found["message"], found["notes"]);
        assert!(found["verdict"] == *verdict && said.contains(words), "{id}: {} {said}", found["verdict"]);
    }
}

fn exercise(keys: &str, files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("exercise/exercise.toml", keys);
    for (name, text) in files {
        scratch.write(&format!("exercise/{name}"), text);
    }
    scratch
}

const DIGIT: &str = "[inputs]\nn = { min = 0, max = 9 }\n";

fn lamp(name: &str, step: u8) -> String {
    format!("public class {name} {{ int glow; void brighten() {{ glow += {step}; }} int level() {{ return glow; }} }}")
}

#[test]
fn a_harness_grades_the_class_that_is_meant() {
    let harness = "class Harness { static void check(int n) {
        Submission lamp = new Submission();
        for (int i = 0; i < n; i++) lamp.brighten();
        assert lamp.level() == n; } }";
    let scratch = exercise(DIGIT, &[("Harness.java", harness), ("Reference.java", &lamp("Reference", 1))]);
    let misspelt = lamp("Lamp", 1).replace("level()", "levle()");
    let files = [
        ("example/ExampleLamp.java", &*lamp("ExampleLamp", 1)),
        ("example/Lamp.java", &lamp("Lamp", 2)),
        ("draft/DraftLamp.java", &lamp("DraftLamp", 2)),
        ("draft/Lamp.java", &lamp("Lamp", 1)),
        ("equals/Bulb.java", &lamp("Bulb", 1)),
        ("equals/Lamp.java", &lamp("Lamp", 2)),
        ("typo/App.java", "public class App { public static void main(String[] args) {} }"),
        ("typo/Lamp.java", &misspelt),
        ("typo-and-example/ExampleLamp.java", &lamp("ExampleLamp", 1)),
        ("typo-and-example/Lamp.java", &misspelt),
        ("broken-and-example/ExampleLamp.java", &lamp("ExampleLamp", 1)),
        ("broken-and-example/Lamp.java", &lamp("Lamp", 1).replace("return glow;", "return glow")),
    ];
    let expected = [
        ("example", "wrong", "`Lamp` is graded"),
        ("draft", "correct", "`Lamp` is graded"),
        ("equals", "unsupported", "both `Bulb` and `Lamp`"),
        ("typo", "compile-error", "Lamp.java:1: the exercise calls `level`, but this method is named `levle`"),
        ("typo-and-example", "compile-error", "`level`"),
        ("broken-and-example", "compile-error", "Lamp.java:1"),
    ];
    assert_verdicts(&grade(&scratch, "exercise", &files), &expected);
}

#[test]
fn a_harness_calls_instance_methods_on_one_object() {
    let harness = "class Harness { static void check(int n) {
        Submission.add(n);
        java.util.function.IntConsumer add = Submission::add;
        add.accept(1);
        assert Submission.total() == n + 1; } }";
    let fixed = "class Sum { static int sum; static void add(int n) { sum += n; } static int total() { return sum; } }";
    let scratch = exercise(DIGIT, &[("Harness.java", harness), ("Reference.java", fixed)]);
    let instance = fixed.replace("static ", "");
    let files = [
        ("right.java", &*instance),
        ("wrong.java", &instance.replace("+=", "=")),
        ("unmade.java", &instance.replace("int sum;", "int sum; Sum(int start) {}")),
    ];
    let expected = [("right", "correct", ""), ("wrong", "wrong", ""), ("unmade", "compile-error", "not `static`")];
    assert_verdicts(&grade(&scratch, "exercise", &files), &expected);
}

#[test]
fn a_copy_of_a_support_class_gives_way() {
    let coin = "public class Coin { final int cents; Coin(int cents) { this.cents = cents; } }";
    let purse =
        "public class Purse { int sum; void put(Coin coin) { sum += coin.cents; } int total() { return sum; } }";
    let harness = "class Harness { static void check(int n) {
        Submission purse = new Submission();
        purse.put(new Coin(n));
        assert purse.total() == n; } }";
    let scratch = exercise(DIGIT, &[("Harness.java", harness), ("Reference.java", purse), ("support/Coin.java", coin)]);
    let files = [
        ("copy/Coin.java", coin),
        ("copy/Purse.java", purse),
        ("together.java", &format!("{}\n{purse}", coin.replace("public", ""))),
        ("packaged/Coin.java", &format!("package money; {coin}")),
        ("packaged/Purse.java", &format!("package shop; import money.Coin; {purse}")),
        ("changed/Coin.java", &coin.replace("= cents", "= cents - 1")),
        ("changed/Purse.java", &purse.replace("coin.cents", "coin.cents + 1")),
    ];
    let expected = [
        ("copy", "correct", "[]"),
        ("together", "correct", ""),
        ("packaged", "correct", ""),
        ("changed", "wrong", "the exercise's own `Coin` is used"),
    ];
    assert_verdicts(&grade(&scratch, "exercise", &files), &expected);
}

#[test]
fn a_file_that_the_solution_does_not_use_costs_nothing() {
    let helped = "class Odd { boolean isOdd(int n) { return Help.rest(n) != 0; } }";
    let files = [
        ("runner/Odd.java", RIGHT),
        ("runner/tempCodeRunnerFile.java", "static boolean isOdd(int n) {\n \"unclosed"),
        ("driver/Odd.java", RIGHT),
        ("driver/Main.java", "class Main { void main() { Odd.isOdd(3) } }"),
        ("twins/Odd.java", helped),
        ("twins/Help.java", "class Help { static int rest(int n) { return n % 2; } }"),
        ("twins/a/Notes.java", "class Notes { int a; }"),
        ("twins/b/Notes.java", "class Notes { int b; }"),
        ("helper/Odd.java", helped),
        ("helper/Help.java", "class Help { static int rest(int n) { return n % 2 } }"),
        ("draft/Odd.java", &RIGHT.replace("boolean isOdd", "isOdd")),
        ("draft/OldOdd.java", &RIGHT.replace("class Odd", "class OldOdd")),
        ("rival/First.java", &RIGHT.replace("class Odd", "class First")),
        ("rival/Second.java", &RIGHT.replace("class Odd", "class Second").replace(';', "")),
        ("maven/src/java/Odd.java", WRONG),
        ("maven/src/main/java/Odd.java", RIGHT),
    ];
    let expected = [
        ("runner", "correct", "does not use tempCodeRunnerFile.java"),
        ("driver", "correct", "does not use Main.java"),
        ("twins", "correct", "does not use a/Notes.java, b/Notes.java"),
        ("helper", "compile-error", "Help.java:1"),
        ("draft", "compile-error", "Odd.java:2"),
        ("rival", "unsupported", "First.java or Second.java"),
        ("maven", "correct", ""),
    ];
    assert_verdicts(&grade(&Scratch::with_odd(), "odd", &files), &expected);
}

#[test]
fn main_is_chosen_as_the_launcher_chooses() {
    let keys = "stdin = \"{n}\"\n[inputs]\nn = { type = \"int\", min = 0, max = 1 }\n";
    let (right, draft) = ("{ System.out.print(1); }", "{ System.out.print(2); }");
    let scratch = exercise(keys, &[("Reference.java", &format!("void main() {right}"))]);
    let files = [
        ("instance.java", &*format!("class A {{ public void main(String[] args) {right} }}")),
        ("both.java", &format!("class A {{ static void main() {draft} void main(String[] args) {right} }}")),
        ("private.java", &format!("class A {{ void main() {right} private static void main(String[] args) {draft} }}")),
    ];
    let expected = ["instance", "both", "private"].map(|id| (id, "correct", ""));
    assert_verdicts(&grade(&scratch, "exercise", &files), &expected);
}

#[test]
fn a_void_method_may_print_unless_the_reference_does() {
    let keys = "method = \"clear\"\n[inputs]\na = { length = 1, each = { min = 0, max = 3 } }\n";
    let quiet = "static void clear(int[] a) { a[0] = 0; } static void main() { System.out.println(); }";
    let printing = "static void clear(int[] a) { show(a[0] = 0); } static void show(int n) { System.out.print(n); }";
    let debugging = [("debugging.java", "void clear(int[] a) { a[0] = 0; System.out.println(\"here\"); }")];
    let restored = format!("compare = [\"arguments\", \"output\"]\n{keys}");
    for (keys, reference, verdict) in [(keys, quiet, "correct"), (keys, printing, "wrong"), (&restored, quiet, "wrong")]
    {
        let scratch = exercise(keys, &[("Reference.java", reference)]);
        assert_verdicts(&grade(&scratch, "exercise", &debugging), &[("debugging", verdict, "")]);
    }
}

#[test]
fn a_legacy_encoding_is_detected_and_noted_or_else_named() {
    let keys = format!("method = \"say\"\n{DIGIT}");
    let saying = |words: &str| format!("class Say {{ String say(int n) {{ return n + \"{words}\"; }} }}");
    for (encoding, words) in [
        (WINDOWS_1250, "jest liczbą nieparzystą, więc nie można jej podzielić"),
        (WINDOWS_1251, "это нечётное число"),
        (SHIFT_JIS, "は奇数です。表"),
        (GBK, "是一个奇数，不能被二整除"),
        (BIG5, "是一個奇數，成功"),
    ] {
        let scratch = exercise(&keys, &[("Reference.java", &saying(words))]);
        scratch.write("class/legacy.java", encoding.encode(&saying(words)).0).write("class/utf8.java", saying(words));
        let detected = scratch.json(&["grade", "exercise", "class"]);
        assert_verdicts(&detected, &[("legacy", "correct", encoding.name()), ("utf8", "correct", "[]")]);
    }
    let scratch = exercise(&keys, &[("Reference.java", &saying("č"))]);
    scratch.write("class/legacy.java", WINDOWS_1250.encode(&saying("č")).0).write("class/utf8.java", saying("č"));
    for (name, verdict) in [("Cp1250", "correct"), ("latin1", "wrong")] {
        let named = scratch.json(&["grade", "exercise", "class", "--encoding", name]);
        assert_verdicts(&named, &[("legacy", verdict, "[]"), ("utf8", "correct", "[]")]);
    }
    assert!(scratch.run(&["grade", "exercise", "class", "--encoding", "runes"]).refusal().contains("such as"));
}

#[test]
fn code_that_no_run_enters_may_use_swing() {
    let dialog = "javax.swing.JOptionPane.showMessageDialog(null, \"odd?\");";
    let files = [
        ("beside.java", &*RIGHT.replacen('{', &format!("{{ static void main() {{ {dialog} }}"), 1)),
        ("inside.java", &RIGHT.replace("return", &format!("{dialog} return"))),
    ];
    let expected = [("beside", "correct", ""), ("inside", "unsupported", "line 3: `javax.swing.JOptionPane`")];
    assert_verdicts(&grade(&Scratch::with_odd(), "odd", &files), &expected);
}

#[test]
fn an_identity_hash_hides_only_the_order_that_rests_on_it() {
    let walking = |key: &str| {
        format!(
            "enum Suit {{ A, B }} record Tag(int id) {{}} record Card(Suit suit) {{}}
            boolean isOdd(int n) {{
                new HashSet<Object>().addAll(List.of(new Object(), Suit.A, new Card(Suit.B)));
                Set<Object> keys = new HashSet<>();
                for (Suit suit : Suit.values()) keys.add({key});
                return keys.iterator().next() != null && n % 2 != 0;
            }}"
        )
    };
    let files = [("tags.java", &*walking("new Tag(suit.ordinal())")), ("cards.java", &walking("new Card(suit)"))];
    let expected = [("tags", "correct", ""), ("cards", "unsupported", "the order of keys")];
    assert_verdicts(&grade(&Scratch::with_odd(), "odd", &files), &expected);
}

#[test]
fn math_is_correctly_rounded_unless_the_exercise_is_strict() {
    let keys = format!("method = \"small\"\ntolerance = 0\n{DIGIT}");
    let files = [("power.java", "double small(int n) { return Math.pow(10, -n); }")];
    for (top, verdict) in [("", "correct"), ("math = \"strict\"\n", "wrong")] {
        let reference = "double small(int n) { return Double.parseDouble(\"1e-\" + n); }";
        let scratch = exercise(&format!("{top}{keys}"), &[("Reference.java", reference)]);
        assert_verdicts(&grade(&scratch, "exercise", &files), &[("power", verdict, "")]);
    }
}

#[test]
fn check_warns_where_any_solution_would_pass() {
    let warnings = |scratch: Scratch| scratch.json(&["check", "exercise"])["methods"][0]["warnings"].to_string();
    let keys = "stdin = \"{n}\"\noutput = \"last-numbers\"\n[inputs]\nn = { type = \"int\", min = 0, max = 9 }\n";
    let sharing = |nobody: &str| {
        let main =
            format!("void main() {{ int n = Integer.parseInt(IO.readln()); IO.println(n == 0 ? {nobody} : 60 / n); }}");
        warnings(exercise(keys, &[("Reference.java", &main)]))
    };
    assert!(sharing("\"nobody\"").contains("prints none on 1 input, `n = 0`"));
    assert!(!sharing("0").contains("unchecked"));
    let harness = "class Harness { static void check(int n) { if (n > 1) assert new Submission().level() == 0; } }";
    let lax = exercise(DIGIT, &[("Harness.java", harness), ("Reference.java", &lamp("Lamp", 1))]);
    assert!(warnings(lax).contains("none of the solution's methods on 2 inputs"));
}
