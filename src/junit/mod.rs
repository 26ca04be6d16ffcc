//! Runs the teacher's JUnit tests on a solution, in our own machine.

mod api;
mod runner;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::api::Version;
use self::runner::{Parsed, RUNNER, Runner};
use crate::exec::concrete::Machine;
use crate::exec::{Ending, Job};
use crate::exercise::{Solution, Task};
use crate::ir::Origin;
use crate::java::syntax::{self, Survey};
use crate::java::{self, Options, Rejection, SourceFile};

/// The tests that can be run and that the reference passes.
#[derive(Default)]
pub struct Suite {
    groups: Vec<Group>,
    /// Why each other test, or file of tests, is left out.
    pub problems: Vec<String>,
}

/// A file of tests, with the files that it needs.
struct Group {
    version: Version,
    files: Vec<SourceFile>,
    /// The names that its files use and do not declare.
    used: Vec<String>,
    /// What its class's name says it is for: `Account`, of `AccountTest`.
    subject: String,
    /// By their numbers in the runner.
    tests: Vec<(usize, String)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestResult {
    pub name: String,
    /// `None` if the test reaches Java that is not modelled.
    pub passes: Option<bool>,
    /// Why it does not pass.
    pub message: Option<String>,
}

/// Whether there are tests, and all surely pass.
pub fn all_pass(results: &[TestResult]) -> bool {
    !results.is_empty() && results.iter().all(|result| result.passes == Some(true))
}

impl Suite {
    pub fn new(files: &[SourceFile], task: &Task) -> Suite {
        let (mut suite, mut parsed) = (Suite::default(), Vec::new());
        for file in files {
            match parse(file) {
                Ok(file) => parsed.push(file),
                Err(why) => suite.problems.push(why.diagnostic().render(std::slice::from_ref(file))),
            }
        }
        for tests in &parsed {
            match runner::write(tests, &parsed) {
                Ok(runner) if runner.names.is_empty() => {}
                Ok(runner) => suite.admit(Group::new(tests, &parsed, runner), task),
                Err(why) => suite.problems.push(format!("{}: {why}", tests.file.name)),
            }
        }
        suite
    }

    pub fn len(&self) -> usize {
        self.groups.iter().map(|group| group.tests.len()).sum()
    }

    /// Each test starts from fresh static fields.
    pub fn run(&self, task: &Task, solution: &Solution) -> Vec<TestResult> {
        self.groups
            .iter()
            .flat_map(|group| group.run(task, solution).unwrap_or_else(|why| group.rejected(&why)))
            .collect()
    }

    fn admit(&mut self, mut group: Group, task: &Task) {
        match group.run(task, &task.reference) {
            Ok(results) => {
                for TestResult { name, message, .. } in results.into_iter().filter(|result| result.passes != Some(true))
                {
                    group.tests.retain(|(_, known)| *known != name);
                    self.problems.push(format!("{name}, run on the reference: {}", message.unwrap_or_default()));
                }
                self.groups.push(group);
            }
            Err(why) => self.problems.push(why.diagnostic().render(&group.files)),
        }
    }
}

/// Imports of the solution's classes are blanked, since each student may have put those in another package.
fn parse(file: &SourceFile) -> Result<Parsed, Rejection> {
    let (mut unit, mut file) = (syntax::parse(&file.text, 0)?, file.clone());
    let is_of_solution = |import: &mut syntax::ast::Import| {
        !import.is_static && import.path.first().is_some_and(|first| !["java", "javax", "org"].contains(&&*first.name))
    };
    for import in unit.imports.extract_if(.., is_of_solution) {
        let range = import.span.start as usize..import.span.end as usize;
        if let Some(text) = file.text.get(range.clone()) {
            let blank: String = text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
            file.text.replace_range(range, &blank);
        }
    }
    Ok(Parsed { file, unit })
}

impl Group {
    fn new(tests: &Parsed, all: &[Parsed], runner: Runner) -> Group {
        let (mut needed, mut used) = (vec![tests], Survey::of(&tests.file.text).names);
        let declares = |file: &Parsed, name: &str| file.unit.classes.iter().any(|class| &*class.name.name == name);
        let is_new = |needed: &[&Parsed], file: &Parsed| needed.iter().all(|known| known.file.name != file.file.name);
        while let Some(helper) =
            all.iter().find(|file| is_new(&needed, file) && used.iter().any(|name| declares(file, name)))
        {
            used.extend(Survey::of(&helper.file.text).names);
            needed.push(helper);
        }
        let mut used: Vec<String> =
            used.into_iter().filter(|name| !needed.iter().any(|file| declares(file, name))).collect();
        used.sort();
        let class = runner.names[0].split('.').next().unwrap_or_default();
        Group {
            version: if used.iter().any(|name| name == "jupiter") { Version::Five } else { Version::Four },
            subject: ["Tests", "Test"]
                .iter()
                .fold(class, |name, word| name.trim_end_matches(word))
                .trim_start_matches("Test")
                .into(),
            files: needed.iter().map(|it| it.file.clone()).chain([runner.source]).collect(),
            used,
            tests: runner.names.into_iter().enumerate().collect(),
        }
    }

    fn run(&self, task: &Task, solution: &Solution) -> Result<Vec<TestResult>, Rejection> {
        let model = api::model(self.version)?;
        let support = || {
            solution
                .others
                .iter()
                .filter(|unit| unit.classes().iter().any(|it| it.name.starts_with(Origin::Support.prefix())))
        };
        let options = Options {
            dialect: solution.own.dialect(),
            visible: support().chain([&model]).map(|unit| &**unit).collect(),
            aliases: self
                .used
                .iter()
                .filter_map(|name| {
                    let class = task.class_meant_by(name, solution, *name == self.subject)?;
                    Some((name.as_str(), &*solution.own, class))
                })
                .collect(),
            respects_private: true,
            assertions: true,
            ..Options::new(Origin::Harness)
        };
        let tests = Arc::new(java::compile(&self.files, &options)?);
        let others: Vec<_> = support().chain([&model, &tests]).cloned().collect();
        let run = |(number, name): &(usize, String)| {
            let is_it = |it: &&java::Signature| it.class.ends_with(RUNNER) && it.name == format!("test{number}");
            let entry = tests.signatures().iter().find(is_it)?.clone();
            Some(result(name, task, &Solution::new(solution.own.clone(), others.clone(), entry)))
        };
        Ok(self.tests.iter().filter_map(run).collect())
    }

    fn rejected(&self, rejection: &Rejection) -> Vec<TestResult> {
        let passes = matches!(rejection, Rejection::Error(_)).then_some(false);
        let message = Some(format!("the test does not compile: {}", rejection.diagnostic().message));
        self.tests.iter().map(|(_, name)| TestResult { name: name.clone(), passes, message: message.clone() }).collect()
    }
}

fn result(name: &str, task: &Task, code: &Solution) -> TestResult {
    let mut machine = Machine::new(Job::test(task, code));
    let (passes, message) = match machine.run(&[]).ending {
        Ending::Returned(_) => (Some(true), None),
        Ending::Threw { class, .. } if &*class == api::SKIPPED => (Some(true), None),
        Ending::Threw { class, .. } if &*class == "AssertionError" => {
            (Some(false), machine.message().or(Some("an assertion fails".into())))
        }
        ending => ((!ending.is_unknown()).then_some(false), Some(ending.to_string())),
    };
    TestResult { name: name.into(), passes, message }
}
