//! Grades the acceptance cases without the command line.
use super::*;
use crate::exercise::Exercise;
use crate::java::SourceFile;

#[test]
#[ignore]
fn scratch() {
    std::thread::Builder::new().stack_size(1 << 28).spawn(|| {
        for case in std::env::var("CASES").unwrap().split_whitespace() {
            let exercise = Exercise::load(case.as_ref()).unwrap_or_else(|e| panic!("{e:?}"));
            let expected: serde_json::Value = serde_json::from_slice(&std::fs::read(format!("{case}/expected.json")).unwrap()).unwrap();
            let grader = Grader::new(exercise.parts[0].task.clone(), Settings::default()).unwrap();
            for (name, want) in expected["submissions"].as_object().unwrap() {
                let Ok(text) = std::fs::read_to_string(format!("{case}/submissions/{name}.java")) else { continue };
                let Ok(solution) = grader.task.solution(&[SourceFile { name: "x".into(), text }]) else { println!("{name} rejected"); continue };
                let start = std::time::Instant::now();
                let grade = grader.grade(&solution).unwrap();
                let t = start.elapsed();
                let paths = grader.path_counts(&solution, &grade);
                let ok = grade.measure.is_exact() && want["failing"] == grade.measure.lower.to_string();
                println!("{} {case} {name} {:?} {} {:?} {:?} {t:?} {:?}", if ok {"ok "} else {"BAD"}, grade.verdict, grade.measure.lower, grade.measure.methods, (paths.paths, paths.illegal_paths, paths.failing_paths.map(|p| p.len())), start.elapsed()-t);
            }
        }
    }).unwrap().join().unwrap();
}
