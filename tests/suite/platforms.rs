//! Marks on their way back to a platform.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Output, RIGHT, Scratch, WRONG, returning};

const MOODLE: &str = "\
Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade),Feedback comments
Participant 1,Sample Ône,one@example.org,Submitted,,10.00,Yes,-,
Participant 2,Sample Two,two@example.org,Submitted,,10.00,Yes,-,See me
Participant 3,Sample Three,three@example.org,No submission,,10.00,Yes,-,
Participant 4,Sample Four,four@example.org,Submitted,7.00,10.00,Yes,-,
";

const CANVAS: &str = "\
Student,ID,SIS Login ID,Section,Loops (5500),Is it odd? (5501),Current Score
    Points Possible,,,,5.00,20.00,(read only)
\"One, Sample\",4821,one,A,4.00,,80
\"Two, Sample\",4822,two,A,,EX,0
\"Three, Sample\",4823,three,B,,,0
";

fn moodle_class() -> Scratch {
    let scratch = Scratch::with_odd();
    let random = returning("Math.random() < 0.5");
    for (owner, source) in
        [("Sample Ône_1", RIGHT), ("Sample Two_2", "class"), ("Sample Four_4", &random), ("Sample Five_5", RIGHT)]
    {
        scratch.write(&format!("class/{owner}_assignsubmission_file/Odd.java"), source);
    }
    scratch
}

fn fill(scratch: &Scratch, gradebook: impl AsRef<[u8]>, flags: &[&str]) -> Output {
    scratch
        .write("book.csv", gradebook)
        .run(&[&["grade", "odd", "class", "--out", "out", "--gradebook", "book.csv"], flags].concat())
}

#[test]
fn a_moodle_worksheet_is_filled_in_and_kept_as_it_was_saved() {
    let filled = MOODLE
        .replace(
            "one@example.org,Submitted,,10.00,Yes,-,",
            "one@example.org,Submitted,10.00,10.00,Yes,-,Correct on all 11 inputs. (howwrong)",
        )
        .replace("two@example.org,Submitted,,", "two@example.org,Submitted,0.00,");
    let ways: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| format!("\u{feff}{}", text.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("sep=;\n{}", text.replace(',', ";").replace(".00", ",00")).into(),
        |text| {
            let header = "ID,Vollständiger Name,E-Mail,Status,Bewertung,Bestwertung,Änderbar,Zuletzt geändert,Feedback als Kommentar\n";
            format!("{header}{}", text.split_once('\n').unwrap().1.replace("Participant ", "Teilnehmer/in")).into()
        },
    ];
    let scratch = moodle_class();
    for (way, save) in ways.iter().enumerate() {
        let run = fill(&scratch, save(MOODLE), &[]);
        assert_eq!(fs::read(scratch.path("out/gradebook.csv")).ok(), Some(save(&filled)), "way {way}: {}", run.stderr);
        insta::allow_duplicates!(insta::assert_snapshot!(run.stderr.replace("Bewertung", "Grade"), @r"
        The report is in out/index.html
        The gradebook to upload, with 2 marks under `Grade`, is out/gradebook.csv
          No submission was matched to: Sample Three
          No mark entered for Sample Five_5: no single row of the gradebook is theirs
          No mark entered for Sample Four_4: the verdict is unsupported, so it needs a person
        "));
    }
}

#[test]
fn a_canvas_gradebook_is_filled_in_by_id_or_by_login() {
    let scratch = Scratch::with_odd();
    scratch.write("class/onesample_4821_990113_Odd.java", RIGHT).write("class/twosample_4822_990114_Odd.java", RIGHT);
    assert!(fill(&scratch, CANVAS, &[]).stderr.contains("Handed in nothing: Three, Sample"));
    let filled = CANVAS.replace("4.00,,80", "4.00,20.00,80");
    assert_eq!(scratch.read("out/gradebook.csv"), filled);

    fs::remove_dir_all(scratch.path("class")).unwrap();
    scratch.write("class/three.java", RIGHT);
    fill(&scratch, CANVAS, &["--column", "loops", "--points", "2.5"]).success();
    assert_eq!(scratch.read("out/gradebook.csv"), CANVAS.replace("B,,,0", "B,2.50,,0"));
}

#[test]
fn a_teams_number_is_never_taken_for_a_students() {
    let scratch = Scratch::with_odd();
    scratch.write("class/Team A_2_assignsubmission_file/Odd.java", RIGHT);
    scratch.write("class/Team C_3_assignsubmission_file/Odd.java", RIGHT);
    let worksheet = "Identifier,Full name,Group,Grade,Maximum grade\nParticipant 1,Sample One,Team_A,3,10\n\
                     Participant 2,Sample Two,Team_B,,10\nParticipant 3,Sample Three,Team_B,,10\n";
    assert!(fill(&scratch, worksheet, &[]).stderr.contains("The mark of Sample One was 3, and is now 10.00"));
    assert_eq!(scratch.read("out/gradebook.csv"), worksheet.replace("A,3", "A,10.00"));
}

#[test]
fn one_platforms_number_is_never_taken_for_anothers() {
    let scratch = Scratch::with_odd();
    scratch.write("class/Sample Five_4821_assignsubmission_file/Odd.java", RIGHT);
    fill(&scratch, CANVAS, &[]).success();
    assert_eq!(scratch.read("out/gradebook.csv"), CANVAS);
}

#[test]
fn a_gradebook_that_cannot_be_filled_in_names_the_cause() {
    let scratch = moodle_class();
    for (gradebook, cause) in [
        (CANVAS.replace("Is it odd?", "Parity"), "--column"),
        ("Student,ID,Midterm (77)\nPoints Possible,,10\nSample,1,9.5\n".into(), "--column"),
        (MOODLE.replace("10.00", "Pass"), "--points"),
        (MOODLE.replace("Sample Two", "\"Sample Two"), "quote"),
        ("name,mark\na,1\n".into(), "neither a Moodle"),
        ("PK\x03\x04".into(), "save it as CSV"),
    ] {
        let refusal = fill(&scratch, gradebook, &[]).refusal();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn the_gradescope_package_runs_in_its_layout_and_follows_a_student() {
    let scratch = Scratch::with_odd();
    scratch.write("mine.zip", "mine").run(&["package", "gradescope", "odd", "--out", "mine.zip"]).refusal();
    scratch.run(&["package", "gradescope", "odd", "--points", "20"]).success();
    let mut package = zip::ZipArchive::new(fs::File::open(scratch.path("autograder.zip")).unwrap()).unwrap();
    package.extract(scratch.path("source")).unwrap();
    fs::copy(scratch.path("source/run_autograder"), scratch.path("run_autograder")).unwrap();
    Output::of(scratch.command("bash").arg("source/setup.sh")).success();

    let mut previous: Vec<Value> = Vec::new();
    let mut submit = |source: &str| {
        let metadata = json!({ "assignment": { "total_points": "25.0" }, "previous_submissions": previous });
        scratch.write("submission/Odd.java", source).write("submission_metadata.json", metadata.to_string());
        Output::of(scratch.command("sh").args(["-c", "ulimit -v 786432; exec ./run_autograder"])).success();
        let results: Value = serde_json::from_str(&scratch.read("results/results.json")).unwrap();
        previous = vec![
            json!({ "submission_time": "2026-03-09T14:05:33-07:00", "score": results["score"], "results": results }),
        ];
        (
            results["score"].as_f64().unwrap(),
            results["output"].as_str().unwrap().to_owned(),
            results["tests"][0].clone(),
        )
    };
    let (first, ..) = submit(&returning("n == 1"));
    assert_eq!(submit("class").0, 0.0);
    let (closer, output, test) = submit(WRONG);
    assert!(first < closer && closer < 20.0 && output.contains("getting closer"), "{output}");
    insta::assert_snapshot!(test["output"].as_str().unwrap());
    let (kept, output, _) = submit(&returning("Math.random() < 0.5"));
    assert!(kept == closer && output.contains("not final"), "{output}");
    let (full, _, test) = submit(RIGHT);
    assert_eq!((full, &test["status"]), (20.0, &json!("passed")));
}

#[test]
fn gradescopes_own_total_is_the_full_mark_unless_told_otherwise() {
    let scratch = Scratch::with_odd();
    scratch.write("submission/Odd.java", RIGHT);
    scratch.write("submission_metadata.json", r#"{"assignment": {"total_points": "25.0"}}"#);
    scratch.run(&["autograde", "gradescope", "odd", "--root", "."]).success();
    assert_eq!(serde_json::from_str::<Value>(&scratch.read("results/results.json")).unwrap()["score"], 25.0);
}

#[test]
fn prairielearn_gets_a_score_or_costs_no_attempt() {
    let scratch = Scratch::with_odd();
    let submit = |source: &str| -> Value {
        scratch
            .write("grade/student/Odd.java", source)
            .run(&["autograde", "prairielearn", "odd", "--root", "grade"])
            .success();
        serde_json::from_str(&scratch.read("grade/results/results.json")).unwrap()
    };
    assert_eq!(submit(RIGHT)["score"], 1.0);
    let wrong = submit(WRONG);
    assert!(
        (0.1..0.9).contains(&wrong["score"].as_f64().unwrap()) && wrong["tests"][0]["max_points"] == 100.0,
        "{wrong}"
    );
    for source in [returning("m"), returning("Math.random() < 0.5")] {
        let results = submit(&source);
        assert!(
            results["gradable"] == false && results["format_errors"][0].as_str().unwrap().contains('3'),
            "{results}"
        );
    }
}
