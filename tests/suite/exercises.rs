//! The shipped exercises are sound, and their samples get the verdicts that their names promise.

use std::fs;

use crate::support::{Scratch, entry, project};

/// The folder of each shipped exercise.
fn exercises() -> Vec<String> {
    let entries = fs::read_dir(project("exercises")).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<String> = entries.filter(|path| path.is_dir()).map(|path| path.display().to_string()).collect();
    assert!(folders.len() >= 30, "only {} exercises", folders.len());
    folders
}

#[test]
fn every_exercise_passes_check() {
    let scratch = Scratch::new();
    for exercise in exercises() {
        let output = scratch.run(&["check", &exercise]);
        assert_eq!(output.status, Some(0), "{exercise}: {}{}", output.stdout, output.stderr);
    }
}

#[test]
fn samples_get_their_verdicts_and_starters_fail_with_exact_counts() {
    let scratch = Scratch::new();
    for exercise in exercises() {
        let (samples, starter) = (format!("{exercise}/samples"), format!("{exercise}/Starter.java"));
        let results = scratch.json(&["grade", &exercise, &samples, &starter]);
        let graded = results["submissions"].as_array().unwrap();
        assert_eq!(graded.len(), fs::read_dir(&samples).unwrap().count() + 1, "{exercise}");
        for sample in graded {
            let id = sample["id"].as_str().unwrap();
            let promised = if id == "Starter" { "wrong" } else { id.split('_').next().unwrap() };
            assert_eq!(sample["verdict"], promised, "{exercise}: {sample:#}");
            assert_eq!(sample["failing"]["exact"], true, "{exercise}: {sample:#}");
        }
        assert!(graded.iter().any(|sample| sample["verdict"] == "correct"), "{exercise} has no correct sample");
    }
}

#[test]
fn the_sample_class_shows_what_its_readme_says() {
    let class = project("examples/triangle");
    let results = Scratch::new().json(&["grade", &format!("{class}/exercise"), &format!("{class}/submissions")]);
    let sample = |number: u32| entry(&results, &format!("sample-{number:02}"));

    let correct = [1, 6, 10].map(sample);
    assert!(correct.iter().all(|sample| sample["verdict"] == "correct"));
    assert!(correct[0]["paths"] != correct[1]["paths"] && correct[0]["paths"] != correct[2]["paths"]);
    for shared_mistake in [&[2, 7, 11][..], &[3, 9]] {
        let group = &sample(shared_mistake[0])["group"];
        let members: Vec<u32> = (1..=12).filter(|&number| sample(number)["group"] == *group).collect();
        assert_eq!(members, shared_mistake);
    }
    assert_eq!(sample(4)["failing"]["lower"], "99");
    assert_eq!(sample(8)["verdict"], "wrong");
    assert_eq!(sample(12)["verdict"], "compile-error");
}
