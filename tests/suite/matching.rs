//! A mark goes to its own student or to nobody.

use crate::support::{Output, RIGHT, Scratch};

const BROKEN: &str = "class";

const TEAMS: &str = "\
Identifier,Full name,Status,Group,Grade,Maximum grade
Participant 11,Sample One,Submitted,Team A,,10
Participant 12,Sample Two,Submitted,Team A,,10
Participant 13,Sample Three,Submitted,Team B,,10
Participant 14,Sample Four,Submitted,Team B,,10
";

const MOODLE: &str = "\
Identifier,Full name,Status,Grade,Maximum grade,Online text
Participant 11,Sample One,Submitted,,10,
Participant 12,. Sample,Submitted,,10,TEXT
";

const CANVAS: &str = "\
Student,ID,Section,Is it odd? (5501)
Points Possible,,,10
\"One, Sample\",11,A,
\"Örnek, İki\",12,A,
\"नमूना, तीन\",13,A,
";

fn grade(files: &[(&str, &str)], list: &str, flags: &[&str]) -> (Scratch, Output) {
    let scratch = Scratch::with_odd();
    for (name, text) in files {
        scratch.write(&format!("class/{name}"), text);
    }
    let flags = if flags.contains(&"--roster") { flags } else { &[flags, &["--gradebook"]].concat() };
    let run = scratch
        .write("list.csv", list)
        .run(&[&["grade", "odd", "class", "--out", "out"], flags, &["list.csv"]].concat());
    (scratch, run)
}

/// What was entered on each of the last rows: `10` or `0`, or `-` for nothing.
#[track_caller]
fn assert_marks(files: &[(&str, &str)], list: &str, flags: &[&str], expected: &str) {
    let (scratch, run) = grade(files, list, flags);
    run.success();
    let filled = scratch.read("out/gradebook.csv");
    let rows = csv::ReaderBuilder::new().flexible(true).from_reader(filled.as_bytes()).into_records();
    let mark = |row: csv::StringRecord| row.iter().find_map(|cell| Some(cell.strip_suffix(".00")?.to_owned()));
    let marks: Vec<String> = rows.map(|row| mark(row.unwrap()).unwrap_or("-".into())).collect();
    assert_eq!(marks[marks.len() - expected.split(' ').count()..].join(" "), expected, "{filled}");
}

#[test]
fn a_teams_mark_goes_to_its_members_in_any_language() {
    let files =
        [("Team A_13_assignsubmission_file/Odd.java", RIGHT), ("Team B_12_assignsubmission_file/Odd.java", BROKEN)];
    let (header, rows) = TEAMS.split_once('\n').unwrap();
    for (header, word) in [
        (header, "Participant "),
        ("Идентификатор,Полное имя,Статус,Группы,Оценка,Максимальная оценка", "Участник"),
        ("Αναγνωριστικό,Ονοματεπώνυμο,Κατάσταση,Ομάδα,Βαθμός,Μέγιστος βαθμός", "Συμμετέχων"),
    ] {
        assert_marks(&files, &format!("{header}\n{}", rows.replace("Participant ", word)), &[], "10 10 0 0");
    }
}

#[test]
fn moodles_other_names_for_teams_are_matched() {
    let default = [("Default group_assignsubmission_file/Odd.java", RIGHT)];
    assert_marks(&default, &TEAMS.replace("Team B", "Default group"), &[], "- - 10 10");
    let old = [
        ("Team A-Sample One_11_assignsubmission_file_/Odd.java", RIGHT),
        ("Team B-Sample Four_14_assignsubmission_file_/Odd.java", BROKEN),
    ];
    assert_marks(&old, TEAMS, &[], "10 - - 0");
    let alike = [("Team A_1_assignsubmission_file/Odd.java", RIGHT)];
    assert_marks(&alike, &TEAMS.replace("Team B", "Team_A"), &[], "- - - -");
}

#[test]
fn an_id_with_another_name_stops_the_run() {
    for (file, list, marks) in
        [("Team A_11_assignsubmission_file/Odd.java", MOODLE, "10 -"), ("teama_11_990113_Odd.java", CANVAS, "10 - -")]
    {
        let (scratch, run) = grade(&[(file, RIGHT)], list, &[]);
        let refusal = run.refusal();
        assert!(refusal.contains("the id is that of") && refusal.contains("--trust-ids"), "{refusal}");
        assert!(!scratch.path("out").exists());
        assert_marks(&[(file, RIGHT)], list, &["--trust-ids"], marks);
    }
}

#[test]
fn blind_marking_goes_by_number() {
    let list = "Identifier,Status,Grade,Maximum grade\nParticipant 11,Submitted,,10\nParticipant 12,None,,10\n";
    assert_marks(&[("Participant_11_assignsubmission_file/Odd.java", RIGHT)], list, &[], "10 -");
}

#[test]
fn nothing_that_a_student_typed_changes_how_the_worksheet_is_read() {
    let files = [
        ("Sample One_11_assignsubmission_file/Odd.java", RIGHT),
        (". Sample_12_assignsubmission_file/Odd.java", BROKEN),
    ];
    for text in [
        "&nbsp;".repeat(30),
        "\"<p>Hi</p>\n<p>I tested 0, 1, 2, 3, 4, 5, 6, \"\"7\"\", 8, 9, 10</p>\"".into(),
        "\"\nStudent;ID;a;b;c;d;e;f;g\nParticipant 11;1;2;3;4;5;6;7;8\n\"".into(),
    ] {
        assert_marks(&files, &MOODLE.replace("TEXT", &text), &[], "10 0");
    }
}

#[test]
fn canvas_names_in_any_script_split_or_shared_by_a_group() {
    let files = [
        ("onesample_11_990113_Odd.java", RIGHT),
        ("örneki\u{307}ki_12_990113_Odd.java", RIGHT),
        ("नमूनातीन_13_990120_Odd.java", BROKEN),
    ];
    assert_marks(&files, CANVAS, &[], "10 10 0");
    let split = CANVAS.replace("Student", "LastName,FirstName").replace("Possible", "Possible,").replace('"', "");
    assert_marks(&files, &split, &[], "10 10 0");
}

#[test]
fn brightspace_goes_by_login_or_by_a_name_that_one_student_has() {
    let list = "\
OrgDefinedId,Username,Last Name,First Name,Loops Points Grade <Numeric MaxPoints:5>,Is it odd? Points Grade <Numeric MaxPoints:10 Weight:2>,End-of-Line Indicator
#12,#one,One,Sample,4,,#
#11,#two,Two,Sample,,,#
#13,#twin.a,Twin,Sample,,,#
#14,#twin.b,Twin,Sample,,,#
";
    let mut files = [
        ("11-500 - Sample One - Oct 9, 2026 926 AM/Odd.java", RIGHT),
        ("12-500 - Two, Sample - Oct 9, 2026 926 AM/Odd.java", BROKEN),
        ("13-500 - Sample Twin - Oct 9, 2026 926 AM/Odd.java", RIGHT),
    ];
    assert_marks(&files, list, &[], "10 0 - -");
    files[2].0 = "13-500 - twin.b - Sample Twin - Oct 9, 2026 926 AM/Odd.java";
    assert_marks(&files, list, &[], "10 0 - 10");
}

const ROSTER: &str = "\
Class list, autumn
Name,Student ID,E-mail
Sample One,007,one@example.org
Sample Two,s2,two@example.org
Sample Twin,s3,
Sample Twin,s4,four@example.org
";

#[test]
fn a_plain_roster_takes_ids_logins_and_names() {
    let flags = ["--points", "10", "--roster"];
    let files =
        [("7.java", RIGHT), ("two/Odd.java", BROKEN), ("Sample Twin.java", RIGHT), ("s4-sample-twin.java", BROKEN)];
    assert_marks(&files, ROSTER, &flags, "10 0 - 0");
    assert_marks(&[("one.java", RIGHT), ("sample_one.java", BROKEN)], ROSTER, &flags, "- - - -");

    let metadata = "submission_1:\n  :submitters:\n  - {':name': Sample One, ':email': one@example.org}\n  \
        - {':name': Sample Twin, ':sid': s3}\nsubmission_2:\n  :submitters:\n  - {':name': Sample Two, ':email': b@example.org}\n";
    let files =
        [("submission_1/Odd.java", RIGHT), ("submission_2/Odd.java", RIGHT), ("submission_metadata.yml", metadata)];
    assert_marks(&files, ROSTER, &flags, "10 - 10 -");
}

#[test]
fn a_roster_that_cannot_be_trusted_names_the_line() {
    for (from, to, cause) in [
        ("s4", "S2", "lines 4 and 6 both have the id"),
        ("s3", "", "line 5: \"Sample Twin\" has no id"),
        ("s2", "1.23E+08", "line 4: a spreadsheet has rounded"),
        ("Sample Two", "Two, Sample", "line 4: this row has more cells"),
        ("Name,", "Who,", "no header"),
    ] {
        let refusal = grade(&[("one.java", RIGHT)], &ROSTER.replace(from, to), &["--roster"]).1.refusal();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
