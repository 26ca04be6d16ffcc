//! The pages of `--out`, in a real browser, and what happens to the folder that holds them.

use std::fs;

use crate::browser::Browser;
use crate::class::sample_class;
use crate::support::{ODD_KEYS, Output, RIGHT, Scratch, WRONG, project};

const HOSTILE: &str = "<img src=x onerror=alert(1)>\"'";

fn open(browser: &mut Browser, scratch: &Scratch, page: &str) {
    browser.open(&format!("file://{}", scratch.path(page).display()));
}

#[test]
fn the_pages_work_in_a_browser() {
    let scratch = sample_class();
    scratch.write(&format!("class/{HOSTILE}.java"), format!("// </pre><script>alert(1)</script>\n{WRONG}"));
    scratch.run(&["grade", "odd", "class", "--out", "out"]).success();
    let mut browser = Browser::start();
    let students = |browser: &mut Browser| browser.texts("#ranking .who");

    open(&mut browser, &scratch, "out/index.html");
    assert_eq!(students(&mut browser)[..2], ["right", "branching"]);
    assert_eq!(browser.texts("#attention .who"), ["random"]);
    assert_eq!(browser.texts("#correct .tier div.small"), ["right", "branching"]);
    assert!(browser.texts("#mistakes article")[0].starts_with("4 students"));
    browser.click("#ranking th:nth-child(4) button");
    assert_eq!([&students(&mut browser)[0], &students(&mut browser)[9]], ["typo", "random"]);
    browser.fill("#search", "REMAINDER wrong");
    assert_eq!(students(&mut browser), ["remainder", "remainder_again"]);
    browser.fill("#search", "onerror");
    assert_eq!(students(&mut browser), [HOSTILE]);

    browser.click("#ranking tbody tr:not([hidden]) a");
    browser.wait_until("document.querySelector('.source')");
    assert_eq!(browser.texts("h1"), [HOSTILE]);
    assert!(browser.texts(".source")[0].contains("</pre><script>"));
    assert_eq!(browser.texts("[data-flag]"), ["        return n % 2 == 1;"]);
    assert_eq!(
        browser.evaluate("document.querySelector('svg .fails').getAttribute('d')"),
        "M0 0h1v1h-1zM2 0h1v1h-1zM4 0h1v1h-1z"
    );

    let triangle = project("tests/cases/slides/triangle");
    scratch.run(&["grade", &triangle, &format!("{triangle}/submissions"), "--out", "triangle"]).success();
    for (device, width) in [("desktop", 1280), ("phone", 360)] {
        browser.resize(width, 800);
        for page in
            ["out/index", "out/students/typo", "out/students/right", "triangle/index", "triangle/students/missed_case"]
        {
            open(&mut browser, &scratch, &format!("{page}.html"));
            browser.screenshot(&format!("{}-{device}", page.replace('/', "-")));
            assert_eq!(
                browser.evaluate("document.documentElement.scrollWidth <= innerWidth"),
                true,
                "{page} on a {device}"
            );
        }
    }
    assert_eq!(browser.errors, [""; 0]);
    assert!(
        browser
            .requests
            .iter()
            .all(|url| url.starts_with("file:") && url.split(['?', '#']).next().unwrap().ends_with(".html")),
        "{:?}",
        browser.requests
    );
}

#[test]
fn a_page_holds_nothing_of_others_and_only_the_hints_allowed() {
    let scratch = sample_class();
    let page = || {
        scratch.run(&["grade", "odd", "class", "--out", "out"]).success();
        scratch.read("out/students/positive.html")
    };
    let disclosures = ["<svg", "data-flag=", "<th>should give"];
    let full = page();
    assert!(disclosures.iter().all(|shown| full.contains(shown)));
    assert!(["remainder_again", "branching", "n &#38; 1", "index.html"].iter().all(|secret| !full.contains(secret)));

    scratch.write("odd/exercise.toml", format!("hints.show = 'bar'\n{ODD_KEYS}"));
    let capped = page();
    assert!(capped.contains("progressbar") && disclosures.iter().all(|shown| !capped.contains(shown)));
}

#[test]
fn hidden_names_are_nowhere_in_the_pages() {
    let scratch = Scratch::with_odd();
    scratch
        .write("class/secret one.java", format!("package secret; // by Secret\n{WRONG}"))
        .write("class/secret two.java", "class");
    scratch.write("class/secret three/secret.rar", "").write("class/secret.pdf", "");
    scratch
        .write("class/secret four/secret/Odd.java", WRONG)
        .write("class/secret four/secret/Help.java", "class Help {}");
    scratch.run(&["grade", "odd", "class", "--out", "out", "--hide-names"]).success();
    for page in ["index", "students/Student-1", "students/Student-2", "students/Student-3", "students/Student-4"] {
        assert!(!scratch.read(&format!("out/{page}.html")).to_lowercase().contains("secret"), "{page}");
    }
}

#[test]
fn a_rerun_replaces_our_files_and_no_others() {
    let scratch = Scratch::with_odd();
    scratch.write("class/a.java", RIGHT).write("class/A.java", WRONG).write("class/gone.java", WRONG);
    let grade = || scratch.run(&["grade", "odd", "class", "--out", "class/out"]);
    grade().success();
    fs::remove_file(scratch.path("class/gone.java")).unwrap();
    scratch.write("class/out/students/notes.txt", "mine");
    assert!(grade().success().contains("2 submissions"));
    let mut pages: Vec<_> =
        fs::read_dir(scratch.path("class/out/students")).unwrap().map(|page| page.unwrap().file_name()).collect();
    pages.sort();
    assert_eq!(pages, ["A.html", "a-2.html", "notes.txt"]);

    scratch.write("class/out/grades.csv", "edited");
    assert!(grade().refusal().contains("grades.csv is in the way"));
    assert_eq!(scratch.read("class/out/grades.csv"), "edited");
}

#[test]
fn a_write_that_fails_leaves_the_last_report_intact() {
    let scratch = sample_class();
    let arguments = ["grade", "odd", "class", "--out", "out"];
    let report = || {
        ["index.html", "grades.csv", "results.json", "students/right.html"]
            .map(|name| scratch.read(&format!("out/{name}")))
    };
    scratch.run(&arguments).success();
    let before = report();
    scratch.write("class/right.java", WRONG);
    // A limit on the size of files kills the run, or with its signal ignored, fails its writes as a full disk does.
    for (setting, status) in [(":", None), ("trap '' XFSZ", Some(1))] {
        let script = format!("{setting}; ulimit -c 0; ulimit -f 4; exec \"$@\" --no-cache");
        let run = Output::of(
            scratch.command("sh").args(["-c", &script, "sh", env!("CARGO_BIN_EXE_howwrong")]).args(arguments),
        );
        assert_eq!((run.status, report()), (status, before.clone()), "{}", run.stderr);
    }
    scratch.run(&arguments).success();
    assert_ne!(report(), before);
    assert_eq!(fs::read_dir(scratch.path("out")).unwrap().count(), 5, "nothing half written is left");
}
