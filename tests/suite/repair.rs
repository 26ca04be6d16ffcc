//! Repairs, and the lines that hints name.

use serde_json::{Value, json};

use crate::support::{Output, Scratch, entry, project};

const ROWS: &str = "method = \"f\"\n[inputs]\nv = { length = { min = 0, max = 3 }, each = { min = -2, max = 2 } }";
const NUMBER: &str = "method = \"f\"\n[inputs]\nn = { min = -20, max = 20 }";

/// The body starts on line 2.
fn method(parameters: &str, body: &str) -> String {
    format!("class A {{ static int f({parameters}) {{\n{body}\n}} }}")
}

fn exercise(keys: &str, reference: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("x/exercise.toml", keys).write("x/Reference.java", reference);
    scratch
}

fn hint(scratch: &Scratch, attempt: &str) -> Value {
    scratch.write("A.java", attempt).json(&["hint", "x", "A.java", "--no-history"])
}

fn lines(hint: &Value) -> Value {
    hint["suspects"].as_array().unwrap().iter().map(|suspect| suspect["line"].clone()).collect()
}

fn repaired_lines(scratch: &Scratch, attempt: &str) -> Value {
    let hint = hint(scratch, attempt);
    assert_eq!(hint["edit"]["fixes_all"], true, "{attempt}\n{hint:#}");
    lines(&hint)
}

#[test]
fn several_slips_are_mended_and_no_other_line_is_named() {
    let reference = "int sum = 0;\nfor (int x : v) if (x > 0) sum += x * x;\nreturn sum;";
    let scratch = exercise(ROWS, &method("int[] v", reference));
    let attempt = "int t = 1;\nfor (int i = 1; i < a.length; i++) {\nif (a[i] >= 1)\nt -= a[i] * a[i];\n}\nreturn t;";
    assert_eq!(repaired_lines(&scratch, &method("int[] a", attempt)), json!([2, 3, 5]));
}

#[test]
fn a_missing_statement_is_borrowed_in_the_students_names_and_never_shown() {
    let reference = "int secret = 0;\nfor (int item : v) {\nif (item == -2) secret = secret * 31 + 7;\nsecret += item;\n}\nreturn secret;";
    let scratch = exercise(ROWS, &method("int[] v", reference));
    let attempt = method("int[] a", "int total = 0;\nfor (int x : a) {\ntotal = total + x;\n}\nreturn total;");
    assert_eq!(repaired_lines(&scratch, &attempt), json!([4]));
    let results = scratch.write("class/ann.java", &attempt).json(&["grade", "x", "class", "--out", "out"]);
    let after = entry(&results, "ann")["repair"][0]["after"].as_str().unwrap();
    assert!(after.contains("if (x == -2) total = total * 31 + 7;"), "{after}");
    assert!(scratch.read("out/index.html").contains("total * 31 + 7"));
    for for_student in [hint(&scratch, &attempt).to_string(), scratch.read("out/students/ann.html")] {
        assert!(!for_student.contains("* 31") && !for_student.contains("secret"), "{for_student}");
    }
}

/// The reference works in another way, and has nothing to lend.
#[test]
fn a_sample_or_a_classmate_lends_what_the_reference_lacks() {
    let reference = "int r = 0;\nwhile (r < 40 && r * r * r + 5 * r < 17 * n) r++;\nreturn r;";
    let alike = |test: &str| method("int n", &format!("for (int k = 0; ; k++)\nif ({test}) return k;"));
    let (right, wrong) = (alike("k * (k * k + 5) / 17.0 >= n"), alike("k >= n"));
    let reference = method("int n", &reference.replace("r * r * r + 5 * r", "g(r)"))
        .replace("A {", "A { static int g(int r) { return r * r * r + 5 * r; }");
    let scratch = exercise(NUMBER, &reference);
    assert_ne!(hint(&scratch, &wrong)["edit"]["fixes_all"], true);

    scratch.write("class/right.java", &right).write("class/wrong.java", &wrong);
    let results = scratch.json(&["grade", "x", "class", "--out", "out"]);
    assert_eq!(entry(&results, "wrong")["repair"][0]["line"], 3, "{results:#}");
    assert!(!scratch.read("out/students/wrong.html").contains("17.0"));

    scratch.write("x/samples/wrong.java", alike("k > n")).write("x/samples/right.java", &right);
    assert_eq!(repaired_lines(&scratch, &wrong), json!([3]));
}

#[test]
fn misprints_are_traced_to_their_lines_beside_another_slip() {
    let program = |limit: &str, teenager: &str, adult: &str| {
        let print = |word: &str| format!("System.out.println(\"You are \" + age + \": {word}\");");
        let read = "int age = new java.util.Scanner(System.in).nextInt();";
        let body = format!(
            "{read}\nif (age < 13)\n{}\nelse if (age {limit})\n{}\nelse\n{}",
            print("child"),
            print(teenager),
            print(adult)
        );
        format!("class A {{ public static void main(String[] args) {{\n{body}\n}} }}")
    };
    let keys = "stdin = \"{age}\\n\"\n[inputs]\nage = { type = \"int\", min = 0, max = 40 }";
    let scratch = exercise(keys, &program("< 20", "teenager", "adult"));
    assert_eq!(repaired_lines(&scratch, &program("< 20", "teenagre", "adlut")), json!([6, 8]));
    assert_eq!(repaired_lines(&scratch, &program("<= 20", "teenagre", "adlut")), json!([5, 6, 8]));
}

#[test]
fn without_evidence_no_line_is_named() {
    let reference =
        "int steps = 0;\nfor (int k = n * n + 1; k != 1; steps++) k = k % 2 == 0 ? k / 2 : 3 * k + 1;\nreturn steps;";
    let hint =
        hint(&exercise(NUMBER, &method("int n", reference)), &method("int n", "int guess = n + 3;\nreturn guess;"));
    assert_eq!(
        [&lines(&hint), &hint["edit"], &hint["findings"][0]["kind"]],
        [&json!([]), &Value::Null, &json!("place_unknown")]
    );
}

#[test]
fn each_wrong_page_of_the_sample_class_names_a_faulty_line_first_and_its_repair_holds_on_a_jvm() {
    let (scratch, class) = (Scratch::new(), project("examples/triangle"));
    let results =
        scratch.json(&["grade", &format!("{class}/exercise"), &format!("{class}/submissions"), "--out", "out"]);
    let faulty: [(&str, &[u64]); 8] = [
        ("02", &[5]),
        ("03", &[4]),
        ("04", &[4, 6]),
        ("05", &[4]),
        ("07", &[7]),
        ("08", &[4, 5]),
        ("09", &[5]),
        ("11", &[4, 5, 6]),
    ];
    let (mut classes, mut checks) =
        (std::fs::read_to_string(format!("{class}/exercise/Reference.java")).unwrap(), String::new());
    for (number, faulty) in faulty {
        let id = format!("sample-{number}");
        let repair = entry(&results, &id)["repair"].as_array().unwrap_or_else(|| panic!("{id} has no repair"));
        assert!(faulty.contains(&repair[0]["line"].as_u64().unwrap()), "{id}: {repair:?}");
        let source = std::fs::read_to_string(format!("{class}/submissions/{id}.java")).unwrap();
        let mut source = source.lines().map(str::trim).collect::<Vec<_>>().join("\n");
        for rewrite in repair {
            source = source.replacen(rewrite["before"].as_str().unwrap(), rewrite["after"].as_str().unwrap(), 1);
        }
        classes += &source.replace("class Solution", &format!("class Repaired{number}"));
        checks += &format!(
            "if (Repaired{number}.classify(a, b, c) != Reference.classify(a, b, c)) throw new Error(\"{id}\");"
        );
    }
    let each = "for (int a = 0; a < 20; a++) for (int b = 0; b < 20; b++) for (int c = 0; c < 20; c++)";
    let check = format!("class Check {{ public static void main(String[] unused) {{ {each} {{ {checks} }} }} }}");
    scratch.write("Check.java", check + &classes.replace("public class", "class"));
    Output::of(scratch.command("java").arg("Check.java")).success();
}

#[test]
fn memorised_inputs_are_not_praised_however_they_are_kept() {
    let scratch = exercise(NUMBER, &method("int n", "return n < 0 ? -n : n;"));
    scratch.write("Before.java", method("int n", "return n;"));
    let message = |body: &str| {
        let arguments = ["hint", "x", "A.java", "--previous", "Before.java", "--show", "inputs"];
        scratch.write("A.java", method("int n", body)).json(&arguments)["message"].as_str().unwrap().to_owned()
    };
    for memorised in [
        "final int SHOWN = -1; if (n == SHOWN) return 1; return n;",
        "return java.util.Map.of(-1, 1).getOrDefault(n, n);",
        "for (int[] row : new int[][] {{-1, 1}}) if (row[0] == n) return row[1]; return n;",
    ] {
        assert!(message(memorised).contains("special cases"), "{memorised}");
    }
    assert!(!message("return n < -10 ? -n : n;").contains("special cases"));
}

#[test]
fn a_missing_base_case_is_not_taken_for_memorising() {
    let scratch = exercise(NUMBER, &method("int n", "return n == 0 ? 7 : n > 15 ? 1 : n;"));
    scratch
        .write("Before.java", method("int n", "return n;"))
        .write("A.java", method("int n", "if (n == 0) return 7; return n;"));
    let hint = scratch.json(&["hint", "x", "A.java", "--previous", "Before.java", "--show", "inputs"]);
    assert!(hint["trend"] == "closer" && !hint["message"].to_string().contains("special cases"), "{hint:#}");
}

/// The references work in other ways, and have nothing to lend.
#[test]
fn slips_with_the_library_are_mended() {
    let text = "method = \"f\"\n[inputs]\ns = { length = { min = 0, max = 4 }, chars = \"ab \" }";
    let scanning = "int n = 0, last = 32;\nfor (int c : s.toCharArray()) { n += last == 32 && c == 97 ? 1 : 0; last = c; }\nreturn n;";
    let unguarded = "int n = 0;\nfor (String word : s.split(\" \"))\nn += 'b' - word.charAt(0);\nreturn n;";
    let scratch = exercise(text, &method("String s", scanning));
    assert_eq!(repaired_lines(&scratch, &method("String s", unguarded)), json!([4]));

    let least = "int low = 9;\nfor (int x : v) low = Math.min(low, x);\nreturn low;";
    let scratch = exercise(ROWS, &method("int[] v", least));
    for attempt in [
        "java.util.Set<Integer> all =\nnew HashSet<>();\nall.add(9); for (int x : v) all.add(x);\nreturn all.iterator().next();",
        "List<Integer> all =\nArrays.stream(v).boxed().toList();\nall.add(9);\nreturn Collections.min(all);",
    ] {
        assert_eq!(
            repaired_lines(&scratch, &format!("import java.util.*; {}", method("int[] v", attempt))),
            json!([3])
        );
    }
}
