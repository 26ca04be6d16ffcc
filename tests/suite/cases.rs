//! The acceptance cases in `tests/cases`, whose true counts were found on a JVM or by independent mathematics.

use std::fs;

use rug::Integer;
use serde_json::Value;

use crate::support::{Scratch, entry, project};

fn number(value: &Value) -> Integer {
    value.as_str().unwrap().parse().unwrap()
}

/// Grades every case of a family, and shows `check` what was expected and found of each submission.
fn each_submission(family: &str, flags: &[&str], mut check: impl FnMut(&str, &Value, &Value)) {
    let mut cases: Vec<_> =
        fs::read_dir(project(&format!("tests/cases/{family}"))).unwrap().map(|case| case.unwrap().path()).collect();
    cases.sort();
    assert!(!cases.is_empty());
    for case in cases {
        let expected: Value = serde_json::from_slice(&fs::read(case.join("expected.json")).unwrap()).unwrap();
        let case = case.to_str().unwrap();
        let results = Scratch::new().json(&[&["grade", case, &format!("{case}/submissions")], flags].concat());
        assert_eq!(results["exercise"]["inputs"], expected["inputs"], "{case}");
        for (id, wanted) in expected["submissions"].as_object().unwrap() {
            check(&format!("{case}: {id}"), wanted, entry(&results, id));
        }
        let ranking = expected["ranking"].as_array().into_iter().flatten();
        let ranks: Vec<_> = ranking.map(|id| entry(&results, id.as_str().unwrap())["rank"].as_u64().unwrap()).collect();
        assert!(ranks.is_sorted_by(|a, b| a < b), "{case}: {ranks:?}");
    }
}

fn assert_true(name: &str, wanted: &Value, found: &Value) {
    assert!(found["verdict"] == wanted["verdict"] || found["verdict"] == "undecided", "{name}: {found:#}");
    assert_eq!(found["verdict"] == "wrong", found["witness"].is_object(), "{name}");
    let has_no_count = ["compile-error", "unsupported"].contains(&wanted["verdict"].as_str().unwrap());
    assert_eq!([wanted["failing"].is_null(), found["failing"].is_null()], [has_no_count; 2], "{name}");
    if !has_no_count {
        let bounds = number(&found["failing"]["lower"])..=number(&found["failing"]["upper"]);
        assert!(bounds.contains(&number(&wanted["failing"])), "{name}: {found:#}");
        assert_eq!(found["failing"]["exact"], bounds.start() == bounds.end(), "{name}");
    }
}

fn assert_exact(name: &str, wanted: &Value, found: &Value) {
    assert_true(name, wanted, found);
    assert_eq!(found["verdict"], wanted["verdict"], "{name}");
    assert!(wanted["failing"].is_null() || found["failing"]["exact"] == true, "{name}: {found:#}");
    for key in ["paths", "illegal_paths"].into_iter().filter(|&key| !wanted[key].is_null()) {
        assert_eq!(found[key], wanted[key], "{name}: {key}");
    }
    if let Some(sizes) = wanted["failing_paths"].as_array() {
        assert!(
            found["failing_paths"].as_array().unwrap().iter().map(|path| &path["count"]).eq(sizes),
            "{name}: {found:#}"
        );
    }
}

#[test]
fn slides() {
    each_submission("slides", &[], assert_exact);
}

#[test]
fn course() {
    each_submission("course", &[], assert_exact);
}

#[test]
fn core() {
    each_submission("core", &[], assert_exact);
}

#[test]
fn java() {
    each_submission("java", &[], assert_exact);
}

#[test]
fn javac() {
    each_submission("javac", &[], assert_exact);
}

#[test]
fn everyday() {
    each_submission("everyday", &[], assert_exact);
}

#[test]
fn scale() {
    each_submission("scale", &[], assert_exact);
}

#[test]
fn hard() {
    const BEYOND_THE_BUDGET: [&str; 2] = ["middle_mark: drops_equal_marks", "pay_exactly: table_of_sums"];
    each_submission("hard", &[], |name, wanted, found| {
        if BEYOND_THE_BUDGET.iter().any(|open| name.ends_with(open)) {
            assert_true(name, wanted, found);
            assert_eq!(found["failing"]["exact"], false, "{name} is exact now, so take it off the list");
        } else {
            assert_exact(name, wanted, found);
        }
    });
}

#[test]
fn bounds_hold_the_true_count_when_the_budget_is_starved() {
    for (family, budget) in [("core", "0.0001"), ("scale", "0.003"), ("java", "0.0001")] {
        let mut inexact = 0;
        each_submission(family, &["--budget", budget], |name, wanted, found| {
            assert_true(name, wanted, found);
            inexact += usize::from(found["failing"]["exact"] == false);
        });
        assert!(inexact > 0, "{family} was not starved");
    }
}
