//! Each platform's download, ordinary mess, and the limits on what is read.

use std::os::unix::fs::symlink;

use serde_json::Value;

use crate::support::{RIGHT, Scratch, WRONG, entry, returning, zipped};

const GOOD: &[u8] = RIGHT.as_bytes();
const BAD: &[u8] = WRONG.as_bytes();

/// A line for each student, in the order of ids.
fn summary(results: &Value) -> Vec<String> {
    let line = |entry: &Value| {
        let known = ["id", "name", "platform_id", "verdict"].iter().filter_map(|key| entry[key].as_str());
        known.chain((entry["late"] == true).then_some("late")).collect::<Vec<_>>().join(" | ")
    };
    let mut lines: Vec<String> = results["submissions"].as_array().unwrap().iter().map(line).collect();
    lines.sort();
    lines
}

/// A download gives the same zipped, unpacked, in a wrapper folder, and zipped twice.
#[track_caller]
fn assert_download(files: &[(&str, &[u8])], expected: &[&str]) {
    let scratch = Scratch::with_odd();
    scratch.write("download.zip", zipped(files)).write("twice.zip", zipped(&[("all/download.zip", &zipped(files))]));
    for (name, bytes) in files {
        scratch.write(&format!("wrapper/unpacked/{name}"), bytes);
    }
    for path in ["download.zip", "wrapper/unpacked", "wrapper", "twice.zip"] {
        assert_eq!(summary(&scratch.json(&["grade", "odd", path])), expected, "{path}");
    }
}

#[test]
fn moodle() {
    let project = zipped(&[("lab/src/Odd.java", BAD), ("lab/Odd.class", b"")]);
    let files = [
        ("Sample Ône_4821_assignsubmission_file/Odd.java", GOOD),
        ("Sample Ône_4821_assignsubmission_onlinetext/onlinetext.html", b"done"),
        ("Sample Two_4822_assignsubmission_file_/lab.zip", &project),
        ("Sample Two_4823_assignsubmission_file_my_Odd.java", GOOD),
        ("Sample Four_4824_assignsubmission_onlinetext_onlinetext.html", GOOD),
    ];
    let expected = [
        "Sample Four_4824 | Sample Four | 4824 | unsupported",
        "Sample Two_4822 | Sample Two | 4822 | wrong",
        "Sample Two_4823 | Sample Two | 4823 | correct",
        "Sample Ône_4821 | Sample Ône | 4821 | correct",
    ];
    assert_download(&files, &expected);
}

#[test]
fn canvas() {
    let files = [
        ("onesample_4821_990113_Odd.java", BAD),
        ("onesample_4821_990120_Odd-1.java", GOOD),
        ("twosample_LATE_4822_990114_Odd.java", b"class Odd { boolean isOdd(int n) { return Help.rest(n) == 1; } }"),
        ("twosample_LATE_4822_990115_Help.java", b"class Help { static int rest(int n) { return n % 2; } }"),
        ("threesample_4823_link.html", b""),
    ];
    let expected = [
        "onesample_4821 | onesample | 4821 | correct",
        "threesample_4823 | threesample | 4823 | unsupported",
        "twosample_4822 | twosample | 4822 | wrong | late",
    ];
    assert_download(&files, &expected);
}

#[test]
fn blackboard() {
    let receipt = b"Naam: Sample One (s_one)\nBestanden:\n\tOorspronkelijke naam: Odd.java\n\
        \tBestandsnaam: Lab_3_s_one_attempt_2026-03-09-14-05-33_Odd2ejava\n";
    let files = [
        ("Lab_3_s_one_attempt_2026-03-08-09-00-00_Odd.java", BAD),
        ("Lab_3_s_one_attempt_2026-03-09-14-05-33_Odd2ejava", GOOD),
        ("Lab_3_s_one_attempt_2026-03-09-14-05-33.txt", receipt),
        ("Lab_3_20231_attempt_2026-03-09-10-00-00_Odd.java", BAD),
    ];
    assert_download(&files, &["20231 | 20231 | wrong", "s_one | Sample One | s_one | correct"]);
}

#[test]
fn gradescope_export() {
    let metadata = b"---\nsubmission_7:\n  :submitters:\n  - :name: Sample One\n    :sid: '0101'\n    :email: one@example.org\n  \
        :history:\n  - :submitters:\n    - :name: Sample One\nsubmission_8:\n  :submitters:\n  - :name: Sample Two\n    :sid: \n    \
        :email: two@example.org\n";
    let files =
        [("submission_7/Odd.java", GOOD), ("submission_8/Odd.java", BAD), ("submission_metadata.yml", metadata)];
    let expected =
        ["submission_7 | Sample One | 0101 | correct", "submission_8 | Sample Two | two@example.org | wrong"];
    assert_download(&files, &expected);
}

#[test]
fn git_clones() {
    let files = [
        ("is-odd-sample-one/.git/HEAD", &b"ref"[..]),
        ("is-odd-sample-one/src/main/java/Odd.java", GOOD),
        ("is-odd-sample-one/target/generated/Odd.java", BAD),
        ("is-odd-two/.git/HEAD", b"ref"),
        ("is-odd-two/Odd.java", BAD),
    ];
    assert_download(
        &files,
        &["is-odd-sample-one | sample-one | sample-one | correct", "is-odd-two | two | two | wrong"],
    );
}

#[test]
fn mess_changes_no_grade_and_every_file_is_accounted_for() {
    let scratch = Scratch::with_odd();
    let files = [
        ("numbered/Odd.java", "class Odd {"),
        ("numbered/Odd (2).java", WRONG),
        ("copied/Odd.java", WRONG),
        ("copied/backup/Odd copy.java", WRONG),
        ("text.java.txt", WRONG),
        ("bin/bin/Odd.JAVA", WRONG),
        ("project/src/module-info.java", "module odd { requires org.junit; }"),
        ("project/src/lab/Odd.java", &format!("package lab;\n{WRONG}")),
        ("project/src/lab/Checks.java", "import static org.junit.Assert.*;\nclass Checks {}"),
        ("project/notes.pdf", ""),
        ("tested/Odd.java", WRONG),
        ("tested/OddTester.java", "class OddTester { void broken() { Missing.call(); } }"),
        ("notes.txt", ""),
    ];
    for (name, text) in files {
        scratch.write(&format!("class/{name}"), text);
    }
    let results = scratch.json(&["grade", "odd", "class"]);
    let entries = results["submissions"].as_array().unwrap();
    let failing: Vec<_> =
        entries.iter().map(|entry| (entry["id"].as_str().unwrap(), entry["failing"]["lower"].as_str())).collect();
    assert_eq!(failing, ["bin", "copied", "numbered", "project", "tested", "text"].map(|id| (id, Some("3"))));
    let lists = entries.iter().flat_map(|entry| [&entry["files"], &entry["skipped"]]).chain([&results["skipped"]]);
    assert_eq!(lists.map(|list| list.as_array().unwrap().len()).sum::<usize>(), files.len());
}

#[test]
fn a_solution_that_is_named_like_a_test_keeps_its_own_error() {
    let scratch = Scratch::with_odd();
    scratch.write("class/a/OddTest.java", returning("m")).write("class/a/Help.java", "class Help { void help() {} }");
    let results = scratch.json(&["grade", "odd", "class"]);
    assert!(entry(&results, "a")["message"].as_str().unwrap().starts_with("OddTest.java:3"), "{results:#}");
}

#[test]
fn a_zip_of_a_folder_is_that_folder() {
    let scratch = Scratch::with_odd();
    let inner = zipped(&[("Odd.java", BAD)]);
    scratch.write(
        "class.zip",
        zipped(&[("class/a.java", GOOD), ("class\\b.zip", &inner), ("__MACOSX/class/._a.java", b"")]),
    );
    assert_eq!(summary(&scratch.json(&["grade", "odd", "class.zip"])), ["a | correct", "b | wrong"]);
}

#[test]
fn what_is_ambiguous_is_said_by_name() {
    let scratch = Scratch::with_odd();
    scratch.write("class/rivals/First.java", RIGHT.replace("class Odd", "class First"));
    scratch.write("class/rivals/Second.java", WRONG.replace("class Odd", "class Second"));
    scratch.write("class/versions/old/Odd.java", WRONG).write("class/versions/new/Odd.java", RIGHT);
    scratch.write("class/draft.java", format!("{RIGHT}{}", WRONG.replace("public class Odd", "class Draft")));
    scratch.write("class/same.java", RIGHT).write("other/same.java", WRONG);
    let results = scratch.json(&["grade", "odd", "class", "other"]);
    for (id, verdict, key, names) in [
        ("rivals", "unsupported", "message", ["`First`", "`Second`"]),
        ("versions", "unsupported", "message", ["old/Odd.java", "new/Odd.java"]),
        ("draft", "correct", "notes", ["`Odd`", "`Draft`"]),
        ("same", "correct", "notes", ["class/same.java", "other/same.java"]),
        ("same (2)", "wrong", "notes", ["class/same.java", "other/same.java"]),
    ] {
        let found = entry(&results, id);
        assert!(
            found["verdict"] == verdict && names.iter().all(|name| found[key].to_string().contains(name)),
            "{found:#}"
        );
    }
}

/// A zip whose one file claims to be `size` bytes long.
fn misdeclared(name: &str, bytes: &[u8], size: u32) -> Vec<u8> {
    let mut zip = zipped(&[(name, bytes)]);
    let directory = zip.windows(4).rposition(|signature| signature == b"PK\x01\x02").unwrap();
    zip[directory + 24..directory + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn past_a_limit_one_submission_is_refused_and_the_rest_are_graded() {
    let scratch = Scratch::with_odd();
    let padded = format!("{RIGHT}{}", " ".repeat(2 << 20));
    let nested = (0..6).fold(zipped(&[("Odd.java", GOOD)]), |inner, _| zipped(&[("inner.zip", &inner)]));
    scratch.write("class/fine.java", RIGHT).write("class/large.java", &padded).write("class/nested.zip", nested);
    scratch.write("class/gigabytes.zip", misdeclared("data.bin", b"", 3_000_000_000));
    scratch.write("class/understated.zip", misdeclared("Odd.java", padded.as_bytes(), 10));
    scratch.write("class/escaping.zip", zipped(&[("../Odd.java", GOOD)])).write("class/damaged.zip", "PK");
    scratch.write("class/round/Odd.java", RIGHT).write("class/out/notes.txt", "").write("class/packed.rar", "");
    scratch.write("class/brackets.java", returning(&format!("{}true{}", "(".repeat(200_000), ")".repeat(200_000))));
    scratch.write("class/sum.java", returning(&format!("n{} > 0", "+n".repeat(100_000))));
    symlink("..", scratch.path("class/round/up")).unwrap();
    symlink("../../odd/Reference.java", scratch.path("class/out/Odd.java")).unwrap();

    let results = scratch.json(&["grade", "odd", "class"]);
    assert_eq!(entry(&results, "fine")["verdict"], "correct");
    for (id, cause) in [
        ("large", "limit of 1 MB"),
        ("nested", "5 zips deep"),
        ("gigabytes", "limit of 500 MB"),
        ("understated", "Odd.java"),
        ("escaping", "leads out"),
        ("damaged", "not a zip"),
        ("round", "a link"),
        ("out", "a link"),
        ("packed.rar", "by hand"),
        ("brackets", "brackets.java:3"),
        ("sum", "sum.java:3"),
    ] {
        let found = entry(&results, id);
        assert!(found["verdict"] == "unsupported" && found["score"].is_null(), "{id}: {}", found["verdict"]);
        assert!(found["message"].as_str().unwrap().contains(cause), "{id}: {}", found["message"]);
    }
}

#[test]
fn a_path_that_holds_no_submissions_is_a_wrong_call() {
    let scratch = Scratch::with_odd();
    scratch.write("empty/notes.txt", "");
    for (path, cause) in
        [("missing", "no such file"), ("empty", "no submissions"), ("empty/notes.txt", "not a .java file")]
    {
        assert!(scratch.run(&["grade", "odd", path]).refusal().contains(cause), "{path}");
    }
}

#[test]
fn a_solution_is_not_lost_to_its_name_or_its_folder() {
    let scratch = Scratch::with_odd();
    scratch.write("class/one/lab_3_101_Odd.java", RIGHT).write("class/three/Odd.docx", "");
    scratch.write("class/two/bin/Odd.java", RIGHT).write("class/two/Main.java", "class Main {}");
    let results = scratch.json(&["grade", "odd", "class"]);
    assert_eq!(["one", "two"].map(|id| &entry(&results, id)["verdict"]), ["correct"; 2]);
    assert_eq!(entry(&results, "three")["notes"][0], "there is no Java file, but Odd.docx may hold the work");
}

#[test]
fn brightspace() {
    let files = [
        ("397063-2557369 - Sample One - Sep 30, 2026 926 PM/Odd.java", BAD),
        ("397063-2557369 - Sample One - Oct 1, 2026 1001 AM/Odd.java", GOOD),
        ("397064-2557369 - s2 - Sample Two-Part- 1 October 2026 1205 AM - my - Odd.java", GOOD),
        ("397064-2557369 - s2 - Sample Two-Part- 1 October 2026 105 AM - Odd.java", BAD),
        ("397065-2557369 - Sample Three - 9. syyskuuta 2026 1001/Odd.java", GOOD),
        ("397065-2557369 - Sample Three - 1. lokakuuta 2026 1001/Odd.java", BAD),
        ("index.html", b""),
    ];
    let expected = [
        "Sample One_397063 | Sample One | 397063 | correct",
        "Sample Three_397065 | Sample Three | 397065 | unsupported",
        "Sample Two-Part_397064 | Sample Two-Part | 397064 | wrong",
    ];
    assert_download(&files, &expected);
}

#[test]
fn a_gradescope_export_is_read_as_yaml() {
    let metadata = "---\nsubmission_7:\n  :submitters:\n  - :name: \"Sample \\xD4ne: the\n      first\"\n    :sid: 0101\n    \
        :email: &1 one@example.org\n  :created_at: 2026-10-09 08:00:00.000000000 -07:00\n  :results:\n    output: |\n      \
        submission_9:\n        :submitters:\n        - :name: Printed\nsubmission_9:\n  :submitters:\n  - :name: Earlier\n    \
        :email: *1\n  :created_at: 2026-10-09 14:00:00.000000000 Z\n";
    let files = [
        ("submission_7/Odd.java", GOOD),
        ("submission_9/Odd.java", BAD),
        ("submission_metadata.yml", metadata.as_bytes()),
    ];
    assert_download(&files, &["submission_7 | Sample Ône: the first | 0101 | correct"]);
}

#[test]
fn a_file_that_was_renamed_to_upload_it_again_replaces_the_first() {
    let named = |source: &str, class: &str| source.replace("class Odd", &format!("class {class}")).into_bytes();
    let files = [
        ("onesample_11_9001_Odd.java", BAD),
        ("onesample_11_10002_Odd2.java", &named(RIGHT, "Odd2")),
        ("twosample_12_9003_Lab1.java", &named(WRONG, "Lab1")),
        ("twosample_12_9004_Lab12.java", &named(RIGHT, "Lab12")),
    ];
    assert_download(
        &files,
        &["onesample_11 | onesample | 11 | correct", "twosample_12 | twosample | 12 | unsupported"],
    );
}

/// Windows packs large folders so. For a short text with no long match, the bytes are Deflate's.
#[test]
fn a_zip_packed_with_deflate64_is_read() {
    const DEFLATE64: u8 = 9;
    let mut zip = zipped(&[("Odd.java", BAD)]);
    let directory = zip.windows(4).rposition(|signature| signature == b"PK\x01\x02").unwrap();
    (zip[8], zip[directory + 10]) = (DEFLATE64, DEFLATE64);
    let scratch = Scratch::with_odd();
    assert_eq!(summary(&scratch.write("class/a.zip", zip).json(&["grade", "odd", "class"])), ["a | wrong"]);
}
