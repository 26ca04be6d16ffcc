//! Runs the commands that the manual shows, and holds the README to real output.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Scratch, project, zipped};

const MOODLE: &str = "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\nParticipant 1,Sample One,,10,-\n";
const CANVAS: &str = "Student,ID,Section,Triangle (5501)\nPoints Possible,,,10\n\"One, Sample\",1,A,\n";
const GCD: &str = "class Gcd { static void check(int a, int b) { assert a % b < b; } }";

fn read(path: &str) -> String {
    fs::read_to_string(project(path)).unwrap()
}

/// The files that the manual's examples name.
fn classroom() -> Scratch {
    let (scratch, attempt) = (Scratch::new(), read("examples/triangle/submissions/sample-02.java"));
    for file in ["exercise.toml", "Reference.java"] {
        scratch.write(&format!("triangle/{file}"), read(&format!("examples/triangle/exercise/{file}")));
    }
    scratch.write("Triangle.java", &attempt).write("submissions/sample.java", &attempt).write("Gcd.java", GCD);
    scratch.write("download.zip", zipped(&[("Sample One_1_assignsubmission_file/Triangle.java", attempt.as_bytes())]));
    scratch.write("submissions.zip", zipped(&[("onesample_1_990113_Triangle.java", attempt.as_bytes())]));
    scratch.write("worksheet.csv", MOODLE).write("grades.csv", CANVAS).write("roster.csv", "name,id\nSample,1\n");
    scratch
}

fn fenced<'a>(page: &'a str, language: &str) -> Option<&'a str> {
    Some(page.split_once(&format!("```{language}\n"))?.1.split_once("```")?.0)
}

/// A synopsis has a placeholder in capitals, and a command for a platform's container has an absolute path.
fn is_runnable(words: &[&str]) -> bool {
    !words.iter().any(|word| word.starts_with(['/', '[']) || word.chars().all(|letter| letter.is_ascii_uppercase()))
}

/// A server has worked once it says where it is.
fn assert_serves(scratch: &Scratch, words: &[&str]) {
    let flags = words.iter().copied().take_while(|&word| word != "--port" && word != "--host");
    let words: Vec<&str> = flags.chain(["--port", "0"]).collect();
    let (output, writer) = std::io::pipe().unwrap();
    let mut server = scratch
        .howwrong(&words)
        .stdin(Stdio::null())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let has_started = BufReader::new(output).lines().any(|line| line.unwrap().contains("http://127.0.0.1:"));
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(has_started, "{words:?}");
}

#[test]
fn every_command_in_the_manual_runs() {
    let mut commands = 0;
    for page in fs::read_dir(project("book/src"))
        .unwrap()
        .map(|page| page.unwrap().path())
        .filter(|page| page.extension().is_some_and(|end| end == "md"))
    {
        let (text, scratch) = (fs::read_to_string(&page).unwrap(), classroom());
        for line in text.lines().filter_map(|line| line.strip_prefix("    howwrong ")) {
            let words: Vec<&str> = line.split_whitespace().take_while(|&word| word != ">" && word != "#").collect();
            match words[..] {
                _ if !is_runnable(&words) => continue,
                ["serve", ..] => assert_serves(&scratch, &words),
                ["new", reference] => {
                    let _ = fs::remove_file(scratch.path(reference).with_file_name("exercise.toml"));
                    if !scratch.path(reference).exists() {
                        scratch.write(reference, fenced(&text, "java").unwrap());
                    }
                    scratch.run(&words).success();
                }
                _ => drop(scratch.run(&words).success()),
            }
            commands += 1;
        }
    }
    assert!(commands > 12, "only {commands} commands were found");
}

#[test]
fn the_readme_shows_real_output() {
    let (readme, class) = (read("README.md"), project("examples/triangle"));
    let printed =
        Scratch::new().run(&["grade", &format!("{class}/exercise"), &format!("{class}/submissions")]).success();
    for line in fenced(&readme, "text").unwrap().lines().filter(|&line| line != "...") {
        assert!(
            printed.lines().any(|real| real == line),
            "the README has a line that is not printed:\n{line}\n\n{printed}"
        );
    }
}
