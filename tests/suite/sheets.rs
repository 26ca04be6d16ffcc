//! A week's sheet: finding each solution, lateness, overrides, the gradebook, the pages and the autograders.

use std::fs;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::support::{Output, RIGHT, Scratch, WRONG, project, zipped};

const SHEET: &str = r#"title = "Week"
due = 2026-10-09 17:00:00
[late]
grace_minutes = 10
per_day = 0.25
max_days = 2
[[exercises]]
folder = "odd"
points = 2
[[exercises]]
folder = "twice"
points = 3
[[exercises]]
folder = "square"
points = 5
"#;

const PROGRAM_KEYS: &str = "stdin = \"{n}\\n\"\n[inputs]\nn = { type = \"int\", min = 3, max = 12 }\n";
const ROSTER: &str = "name,id\nSample One,a\nSample Two,b\n";

/// It reads `n`.
fn printing(class: &str, expression: &str) -> String {
    let read = "int n = new java.util.Scanner(System.in).nextInt();";
    format!(
        "public class {class} {{ public static void main(String[] a) {{ {read} System.out.println({expression}); }} }}"
    )
}

fn week() -> Scratch {
    let scratch = Scratch::with_odd();
    for (name, expression) in [("twice", "2 * n"), ("square", "n * n")] {
        scratch.write(&format!("{name}/exercise.toml"), format!("title = \"{name}\"\n{PROGRAM_KEYS}"));
        scratch.write(&format!("{name}/Reference.java"), printing("Reference", expression));
    }
    scratch.write("sheet.toml", SHEET);
    scratch
}

fn hand_in_everything(scratch: &Scratch, folder: &str) {
    scratch.write(&format!("{folder}/Odd.java"), RIGHT);
    scratch.write(&format!("{folder}/Twice.java"), printing("Twice", "n + n"));
    scratch.write(&format!("{folder}/Square.java"), printing("Square", "n * n"));
}

fn students(results: &Value) -> impl Iterator<Item = &Value> {
    results["students"].as_array().unwrap().iter()
}

/// A line for each student, with each exercise's verdict and files.
fn found(results: &Value) -> String {
    let answer = |answer: &Value| {
        let files = answer["files"].as_array().unwrap().iter().map(|file| format!(" {}", file.as_str().unwrap()));
        answer["verdict"].as_str().unwrap_or("-").to_owned() + &files.collect::<String>()
    };
    let line = |student: &Value| {
        let answers: Vec<String> = student["exercises"].as_array().unwrap().iter().map(answer).collect();
        format!("{}: {}\n", student["id"].as_str().unwrap(), answers.join(" | "))
    };
    students(results).map(line).collect()
}

fn totals(results: &Value) -> Value {
    students(results).map(|student| student["total"].clone()).collect()
}

#[test]
fn each_solution_is_found_however_the_files_are_laid_out() {
    let (scratch, main) = (week(), |expression| printing("Main", expression));
    let helper = |expression| format!("class Helper {{ static int of(int n) {{ return {expression}; }} }}");
    let near = "n == 3 ? 0 : n * n";
    let nested = "class Odd { static class Helper {} static boolean isOdd(int n) { return n % 2 != 0; } }";
    for (path, text) in [
        ("folders/exercise3/ex1/Odd.java", RIGHT.into()),
        ("folders/exercise3/ex2/Main.java", main("Helper.of(n)")),
        ("folders/exercise3/ex2/Helper.java", helper("2 * n")),
        ("folders/exercise3/Task_03/Main.java", main("Helper.of(n)")),
        ("folders/exercise3/Task_03/Helper.java", helper("n * n")),
        ("numbered/ex-2.java", main("2 * n")),
        ("numbered/ex-3.java", main("n * n")),
        ("broken/Odd.java", nested.into()),
        ("broken/Helper.java", "class Helper {".into()),
        ("broken/Twice.java", printing("Twice", "2 *")),
        ("broken/MySquare.java", printing("MySquare", "n * n")),
        ("again/Square.java", printing("Square", "0")),
        ("again/Square-1.java", printing("Square", "n * n")),
        ("again/Parity.java", RIGHT.replace("isOdd", "isodd").replace("class Odd", "class Parity")),
        ("nameless/A.java", printing("A", near)),
        ("nameless/B.java", printing("B", "n + n")),
        ("nameless/C.java", printing("C", "-1")),
        ("unclear/A.java", printing("A", "new Thread().getPriority()")),
        ("unclear/B.java", printing("B", "-1")),
        (
            "borrowing/Twice.java",
            printing("Twice", "2 * n").replacen('{', "{ static int of(int n) { return n * n; }", 1),
        ),
        ("borrowing/Square.java", printing("Square", "Twice.of(n)")),
        ("single/Main.java", main("2 * n").replacen('{', "{ static boolean isOdd(int n) { return n % 2 != 0; }", 1)),
        ("term/before/ex2/Main.java", main("0")),
        ("term/before/ex3/Main.java", main("0")),
        ("term/week/ex2/Main.java", main("2 * n")),
        ("closed/Odd.java", RIGHT.into()),
        ("closed/rest.rar", String::new()),
    ] {
        scratch.write(&format!("class/{path}"), text);
    }
    scratch.write("class/zipped.zip", zipped(&[("w/src/Twice.java", printing("Twice", "2 * n").as_bytes())]));
    assert_eq!(
        found(&scratch.json(&["grade", ".", "class"])),
        "\
again: compile-error Parity.java | - | correct Square-1.java
borrowing: - | correct Twice.java | correct Square.java Twice.java
broken: correct Odd.java | compile-error Twice.java | correct MySquare.java
closed: correct Odd.java | unsupported | unsupported
folders: correct exercise3/ex1/Odd.java | correct exercise3/ex2/Helper.java exercise3/ex2/Main.java | \
correct exercise3/Task_03/Helper.java exercise3/Task_03/Main.java
nameless: - | correct B.java | wrong A.java
numbered: - | correct ex-2.java | correct ex-3.java
single: correct Main.java | correct Main.java | -
term: - | correct week/ex2/Main.java | -
unclear: - | unsupported | unsupported
zipped: - | correct zipped.zip/w/src/Twice.java | -
"
    );
}

#[test]
fn the_names_that_the_sheet_gives_come_first() {
    let scratch = week();
    scratch.write("sheet.toml", SHEET.replace("points = 3", "points = 3\nfiles = \"ex3\""));
    scratch.write("class/a/ex3/Main.java", printing("Main", "2 * n"));
    scratch.write("class/a/ex2/Main.java", printing("Main", "n * n"));
    let expected = "a: - | correct ex3/Main.java | correct ex2/Main.java\n";
    assert_eq!(found(&scratch.json(&["grade", ".", "class"])), expected);
}

#[test]
fn a_name_is_known_without_its_number() {
    let scratch = week();
    scratch.write("sheet.toml", SHEET.replace("points = 5", "points = 5\nname = \"part1_30-Area\""));
    scratch.write("class/a/Area.java", printing("Area", "-1"));
    assert_eq!(found(&scratch.json(&["grade", ".", "class"])), "a: - | - | wrong Area.java\n");
}

#[test]
fn late_work_loses_a_share_for_each_day_begun() {
    let scratch = week();
    let times = ["09-17-10-59", "09-17-11-00", "10-17-10-00", "10-17-11-00", "11-17-11-00", "11-17-11-00"];
    for (student, time) in times.iter().enumerate() {
        hand_in_everything(&scratch, &format!("class/Week_s{student}_attempt_2026-10-{time}_work"));
    }
    scratch.write("Overrides.toml.txt", "[students.s5]\nextension = \"11 October 2026\"\n");
    assert_eq!(totals(&scratch.json(&["grade", ".", "class"])), json!([10.0, 7.5, 7.5, 5.0, 0.0, 10.0]));
}

#[test]
fn canvas_does_not_say_how_late_so_the_teacher_may() {
    let scratch = week();
    scratch.write("class/onesample_LATE_11_9001_Odd.java", RIGHT).write("class/twosample_12_9002_Odd.java", RIGHT);
    let results = scratch.json(&["grade", ".", "class"]);
    assert_eq!((totals(&results), &results["students"][0]["provisional"]), (json!([1.5, 2.0]), &json!(true)));
    scratch.write("overrides.toml", "[students.11]\nhanded_in = 2026-10-11T09:00:00\n");
    let results = scratch.json(&["grade", ".", "class"]);
    assert_eq!((totals(&results), &results["students"][0]["provisional"]), (json!([1.0, 2.0]), &json!(false)));
}

#[test]
fn a_time_zone_is_never_guessed() {
    let scratch = week();
    let metadata = "submission_1:\n  :created_at: 2026-10-09 15:30:00 Z\n  :submitters:\n  - {':name': Sample One}\n";
    scratch.write("class/submission_1/Odd.java", RIGHT).write("class/submission_metadata.yml", metadata);
    assert!(scratch.run(&["grade", ".", "class"]).refusal().contains("time_zone"));
    for (zone, total) in [("+01:00", 2.0), ("+02:00", 1.5)] {
        scratch.write("sheet.toml", format!("time_zone = \"{zone}\"\n{SHEET}"));
        assert_eq!(totals(&scratch.json(&["grade", ".", "class"])), json!([total]));
    }
}

#[test]
fn a_row_waits_for_a_person_whose_marks_survive_a_regrade() {
    let scratch = week();
    hand_in_everything(&scratch, "class/a");
    scratch.write("roster.csv", ROSTER).write("class/a/Twice.java", printing("Twice", "new Thread().getPriority()"));
    let regrade = || {
        scratch.run(&["grade", ".", "class", "--roster", "roster.csv", "--out", "out"]).success();
        scratch.read("out/gradebook.csv")
    };
    assert_eq!(regrade(), "name,id,Week\nSample One,a,\nSample Two,b,\n");
    let overrides = "[students.\"one, sample\"]\npoints.twice = 1.25\ncomment = \"<b>Good\"\n[students.b]\ntotal = 4\n";
    scratch.write("overrides.toml", overrides);
    assert_eq!(regrade(), "name,id,Week\nSample One,a,8.25\nSample Two,b,4.00\n");
    fs::remove_file(scratch.path("class/a/Odd.java")).unwrap();
    assert_eq!(regrade(), "name,id,Week\nSample One,a,6.25\nSample Two,b,4.00\n");
    assert!(scratch.read("out/students/Sample-One-a.html").contains("&#60;b&#62;Good"));
    assert_eq!(scratch.read("overrides.toml"), overrides);
}

#[test]
fn each_refusal_names_its_cause() {
    let scratch = week();
    scratch.write("class/a/Odd.java", RIGHT).write("roster.csv", format!("{ROSTER}Sample Two,c\n"));
    let assert_refused = |cause: &str| {
        let refusal = scratch.run(&["grade", ".", "class", "--roster", "roster.csv"]).refusal();
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    };
    for (overrides, cause) in [
        ("[students.\"Sample Oen\"]", "Did you mean `Sample One`?"),
        ("[students.\"Sample Two\"]", "fits several students"),
        ("[students.a]\n[students.\"Sample One\"]", "is the same student"),
        ("[students.a]\npoints.twice = 25", "overrides.toml:2: `students.a.points.twice`: this is more than the full"),
        ("[students.a]\npoints.twise = 2", "Did you mean `twice`?"),
        ("[students.a]\nextension = \"10/11/2026\"", "the day or the month first"),
    ] {
        scratch.write("overrides.toml", overrides);
        assert_refused(cause);
    }
    for (from, to, cause) in [
        ("0.25", "0,25", "decimals with a point"),
        ("0.25", "\"0,25\"", "decimals with a point"),
        ("0.25", "25%", "0.1 for 10%"),
        ("0.25", "25", "0.1 for 10%"),
        ("title", "```toml\ntitle", "Markdown fence"),
        ("2026-10-09", "9.10.2026", "Write a date as"),
        ("\"square\"", "\"twice\"", "two exercises are called"),
        ("\"square\"", "\"cube\"", "there is no folder"),
        ("points = 5", "points = 5\ntime_zone = \"UTC\"", "move it above"),
    ] {
        scratch.write("sheet.toml", SHEET.replace(from, to));
        assert_refused(cause);
    }
}

#[test]
fn the_sample_course_is_graded_into_one_gradebook_and_its_pages_lead_to_each_other() {
    let scratch = Scratch::new();
    scratch.run(&["sample", "c"]).success();
    assert_eq!(scratch.read("c/roster.csv"), fs::read_to_string(project("examples/course/roster.csv")).unwrap());
    let command = ["grade", "c/week-1", "c/download", "--gradebook", "c/worksheet.csv", "--out", "out"];
    insta::assert_snapshot!(scratch.run(&command).success() + &scratch.read("out/gradebook.csv"));

    let mut browser = Browser::start();
    browser.open(&format!("file://{}", scratch.path("out/index.html").display()));
    assert_eq!(browser.evaluate("document.querySelectorAll('.grid a.cell').length"), 35);
    let target = browser.evaluate("document.querySelector('.grid a.cell.compile-error').href");
    browser.open(target.as_str().unwrap());
    assert!(browser.evaluate("document.querySelector(':target').innerText").as_str().unwrap().contains("int kind = 1"));
    let repeated =
        "[...document.querySelectorAll('[id]')].filter((it) => document.getElementById(it.id) !== it).length";
    assert_eq!(browser.evaluate(repeated), 0);
    browser.open(&format!("file://{}", scratch.path("out/exercises/triangle/index.html").display()));
    let target = browser.evaluate("document.querySelector('#ranking .who a').href");
    browser.open(target.as_str().unwrap());
    assert_eq!(browser.evaluate("document.querySelector(':target').id"), "triangle");
    assert_eq!(browser.errors, [""; 0]);

    scratch.run(&[&command[..], &["--hide-names"]].concat()).success();
    for page in ["index.html", "exercises/triangle/index.html", "students/Student-7.html"] {
        assert!(!scratch.read(&format!("out/{page}")).contains("Sample"), "{page}");
    }
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn unpacked(scratch: &Scratch, platform: &str, folder: &str) {
    scratch.write("overrides.toml", "[students.someone]\ntotal = 1\n").run(&["package", platform, "."]).success();
    let mut package = zip::ZipArchive::new(fs::File::open(scratch.path("autograder.zip")).unwrap()).unwrap();
    package.extract(scratch.path(folder)).unwrap();
    assert!(
        walkdir::WalkDir::new(scratch.path(folder)).into_iter().all(|it| it.unwrap().file_name() != "overrides.toml")
    );
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn gradescope_takes_a_sheet_with_its_own_due_date() {
    let scratch = week();
    unpacked(&scratch, "gradescope", "root/source");
    let submit = |created_at: &str, previous: &Value| -> Value {
        let metadata = json!({
            "created_at": created_at,
            "assignment": { "total_points": "20.0", "due_date": "2027-01-10T12:00:00-08:00" },
            "previous_submissions": [{ "submission_time": "2027-01-01T00:00:00-08:00", "results": previous }],
        });
        scratch.write("root/submission_metadata.json", metadata.to_string());
        Output::of(scratch.command("bash").current_dir(scratch.path("root")).arg("source/run_autograder")).success();
        serde_json::from_str(&scratch.read("root/results/results.json")).unwrap()
    };
    scratch.write("root/submission/Odd.java", crate::support::returning("n == 1"));
    scratch.write("root/submission/Square.java", printing("Square", "n * n"));
    let first = submit("2027-01-10T11:00:00-08:00", &Value::Null);
    assert_eq!([&first["tests"][1]["score"], &first["tests"][2]["score"]], [0.0, 10.0]);
    scratch.write("root/submission/Odd.java", WRONG);
    assert!(submit("2027-01-10T11:30:00-08:00", &first)["tests"][0]["output"].as_str().unwrap().contains("Last time"));
    hand_in_everything(&scratch, "root/submission");
    let late = submit("2027-01-10T21:00:00Z", &first);
    assert!(late["score"] == 15.0 && late["output"].as_str().unwrap().contains("1 day late"), "{late}");
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn prairielearn_takes_a_sheet() {
    let scratch = week();
    unpacked(&scratch, "prairielearn", "grade");
    let info: Value = serde_json::from_str(&scratch.read("grade/questions/week/info.json")).unwrap();
    let entrypoint = info["externalGradingOptions"]["entrypoint"].as_str().unwrap().trim_start_matches('/');
    fs::rename(scratch.path("grade/questions/week/tests"), scratch.path("grade/tests")).unwrap();
    let submit = |square: &str| -> Value {
        let files: [(&str, &[u8]); 2] = [("Odd.java", b"class Odd {"), ("Square.java", square.as_bytes())];
        scratch.write("grade/student/solutions.zip", zipped(&files));
        Output::of(scratch.command("bash").arg(entrypoint)).success();
        serde_json::from_str(&scratch.read("grade/results/results.json")).unwrap()
    };
    assert_eq!(submit(&printing("Square", "n * n"))["score"], 0.5);
    assert_eq!(submit("class Square {")["gradable"], false);
}
