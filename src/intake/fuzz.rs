//! No download makes intake panic, and no two of its submissions share an id.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use fastrand::Rng;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::fuzzing::{damage, fuzz};

const WORDS: &str = "/ \\ .. . _ - ( ) : \n \0 é 😀 0 7 4821 99999999999999999999 LATE anon .zip .java .txt .git/ src/ target/ \
    _attempt_ _assignsubmission_ text.html class \u{feff} \u{7f}\u{7f}\u{7f}\u{7f} PK\x01\x02 PK\x05\x06";

const LAYOUTS: [&[&str]; 6] = [
    &["a.java", "a/Odd.java", "a/Odd (2).java", "b/src/Odd.JAVA", "b/OddTest.java", "c.zip", "__MACOSX/._a.java", "d/"],
    &[
        "A B_1_assignsubmission_file/Odd.java",
        "A B_1_assignsubmission_onlinetext/x.html",
        "C_2_assignsubmission_file_x.zip",
    ],
    &["ab_4821_990113_Odd.java", "ab_LATE_4821_990114_Odd-1.java", "anon_x_990115_lab.zip", "c_4823_text.html"],
    &[
        "L_a_attempt_2026-03-09-14-05-33.txt",
        "L_a_attempt_2026-03-09-14-05-33_Odd.java",
        "L_b_attempt_2026-03-09-14-05-34_x.zip",
    ],
    &["submission_metadata.yml", "submission_1/Odd.java", "submission_2/x.zip"],
    &["x-a/.git/HEAD", "x-a/Odd.java", "x-b/.git/HEAD", "x-b/bin/Odd.java"],
];

fn contents(name: &str, depth: u32, rng: &mut Rng) -> Vec<u8> {
    let mut bytes: Vec<u8> = match name.rsplit('.').next() {
        Some("zip") if depth < 3 => download(depth + 1, rng),
        Some("txt") => "Name: A B (a)\nOriginal: Odd.java\nFilename: L_a_attempt_2026-03-09-14-05-33_Odd.java\n".into(),
        Some("yml") => {
            "submission_1:\n  :submitters:\n  - :name: A\n    :email: a\n  :created_at: 1\nsubmission_2:\n  :x: 1"
                .into()
        }
        _ => "package p;\nclass Odd { int n; }".into(),
    };
    if rng.u8(..4) == 0 {
        damage(&mut bytes, WORDS, rng);
    }
    bytes
}

fn download(depth: u32, rng: &mut Rng) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_level(Some(1));
    let layout = LAYOUTS[rng.usize(..LAYOUTS.len())];
    for _ in 0..rng.usize(1..8) {
        let mut name = layout[rng.usize(..layout.len())].as_bytes().to_vec();
        if rng.u8(..3) == 0 {
            damage(&mut name, WORDS, rng);
        }
        let name = String::from_utf8_lossy(&name);
        if rng.u8(..30) == 0 {
            _ = zip.add_symlink(&name, "..", options);
        } else if zip.start_file(&name, options).is_ok() {
            zip.write_all(&contents(&name, depth, rng)).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn damaged_downloads_are_read_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("download.zip");
    let mut with_sources = 0;
    fuzz(500, |rng| {
        std::fs::write(&path, contents("download.zip", 0, rng)).unwrap();
        let submissions = super::read(std::slice::from_ref(&path), None).unwrap_or_default().submissions;
        let ids: BTreeSet<&str> = submissions.iter().map(|submission| submission.student.id.as_str()).collect();
        assert_eq!(ids.len(), submissions.len());
        for submission in submissions.iter().chain(&super::read_one(&path, None)) {
            assert!(submission.refusal.is_none() || submission.files.is_empty());
            with_sources += usize::from(!submission.files.is_empty());
        }
    });
    assert!(with_sources > 0);
}
