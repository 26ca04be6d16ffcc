//! What a submission must offer, and how that is found in its files.
//!
//! `sources` picks the files to compile, and then `method`, `scenario` or `harness` finds what to call in them.

pub(super) mod adapter;
mod caller;
mod classes;
mod harness;
mod method;
mod names;
mod near_miss;
mod scenario;
mod sources;

use std::sync::Arc;

use self::harness::Harness;
pub(super) use self::method::{declaration, is_callable};
use self::names::ExpectedNames;
pub(super) use self::sources::Sought;
use super::{Calls, Solution};
use crate::ir::{Name, Origin, Span, simple_name};
use crate::java::{self, Options, Rejection, Signature, SourceFile, Unit};

/// For a fault that lies in no one file of the submission.
const NOWHERE: Span = Span { file: u32::MAX, start: 0, end: 0, line: 0 };

#[derive(Clone)]
pub struct Contract {
    pub(super) wanted: Wanted,
    pub(super) support: Option<Arc<Unit>>,
    pub(super) reference: Arc<Unit>,
    /// The reference's own class, which `Reference` stands for in a harness or a condition.
    pub(super) reference_class: Name,
    /// The simple names of the starter's classes.
    pub(super) starter_classes: Vec<String>,
    /// The simple names of the types that the student writes, which a scenario or a harness may use.
    pub(super) classes: Vec<String>,
}

#[derive(Clone)]
pub(super) enum Wanted {
    /// A method like this one of the reference.
    Method(Signature),
    Main,
    /// The classes with which this scenario compiles.
    Scenario(SourceFile),
    /// A class on which these calls can be made.
    Calls(Arc<Calls>),
    /// A class with which the harness compiles. `method` says which class to try first.
    Harness {
        file: SourceFile,
        check: String,
        method: Option<String>,
    },
}

impl Contract {
    pub(super) fn solution(&self, files: &[SourceFile]) -> Result<Solution, Rejection> {
        if files.is_empty() {
            return Err(Rejection::error(NOWHERE, "there is no Java source file"));
        }
        sources::solution(files, &self.sought(), self.support.as_deref(), |files| {
            self.enter(Arc::new(java::compile(files, &self.options(Origin::Submission))?))
        })
    }

    /// What marks out a solution's files among others.
    pub(super) fn sought(&self) -> Sought<'_> {
        let methods = match &self.wanted {
            Wanted::Method(wanted) => vec![wanted.name.as_str()],
            Wanted::Main => vec!["main"],
            Wanted::Scenario(_) => Vec::new(),
            Wanted::Calls(calls) => calls.all_methods().map(|method| method.callable.label.name.as_str()).collect(),
            Wanted::Harness { file, method, .. } => {
                harness::called_methods(file, &self.reference).into_iter().chain(method.as_deref()).collect()
            }
        };
        Sought { methods, classes: self.classes.iter().map(String::as_str).collect(), expected: self.expected_names() }
    }

    fn expected_names(&self) -> ExpectedNames<'_> {
        let starter = self.starter_classes.iter().map(String::as_str);
        ExpectedNames(starter.chain([simple_name(&self.reference_class)]).collect())
    }

    /// The solution's class that a name in the teacher's tests stands for. The graded class goes by the reference's
    /// name, by the starter's, by `Submission`, and by the name that the tests are called after.
    pub(super) fn class_meant_by(&self, name: &str, solution: &Solution, is_subject: bool) -> Option<Name> {
        let is_declared =
            |unit: &Unit| unit.classes().iter().any(|class| class.is_top_level && &*class.simple_name == name);
        let namesake = || Some(classes::called(&solution.own, name).ok()??.name.clone());
        let is_expected = self.expected_names().0.contains(&name);
        let is_graded = match is_declared(&self.reference) {
            true => simple_name(&self.reference_class) == name,
            false => {
                (is_expected || is_subject || name == "Submission") && !self.support.as_deref().is_some_and(is_declared)
            }
        };
        match &self.wanted {
            _ if !is_graded => namesake().filter(|_| is_declared(&self.reference)),
            Wanted::Method(_) | Wanted::Main if self.reference.top_level_classes().len() == 1 => {
                Some(solution.entry.class.clone())
            }
            Wanted::Method(_) | Wanted::Main => namesake().or(Some(solution.entry.class.clone())),
            Wanted::Calls(_) => solution.called_class(),
            Wanted::Scenario(_) => namesake(),
            Wanted::Harness { .. } => namesake().or(solution.own.top_level_classes().into_iter().next()),
        }
    }

    pub(super) fn options(&self, origin: Origin) -> Options<'_> {
        let visible = self.support.as_deref().into_iter().collect();
        Options { visible, dialect: self.reference.dialect(), ..Options::new(origin) }
    }

    /// Finds where to call into compiled code.
    pub(super) fn enter(&self, own: Arc<Unit>) -> Result<Solution, Rejection> {
        let mut others: Vec<Arc<Unit>> = self.support.iter().cloned().collect();
        let (entry, note) = match &self.wanted {
            Wanted::Method(wanted) => method::like(wanted, &own, &self.expected_names())?,
            Wanted::Main => method::main(&own, &self.expected_names())?,
            Wanted::Scenario(file) => {
                let aliases = classes::aliases(&self.classes, &own, file)?;
                let scenario = self
                    .compile_using(file, aliases)
                    .map_err(|why| near_miss::located(&why, file, &own, scenario::misfit))?;
                let entry = scenario::entry(&scenario)?;
                others.push(Arc::new(scenario));
                (entry, None)
            }
            Wanted::Calls(calls) => {
                let caller = self.caller(calls, &own)?;
                let entry = scenario::entry(&caller)?;
                others.push(Arc::new(caller));
                (entry, None)
            }
            Wanted::Harness { file, check, method } => {
                let (harness, note) = self.harness(file).fit(&own, &self.sought(), method.as_deref())?;
                let entry = harness::entry(&harness, check)?;
                others.extend([self.reference.clone(), Arc::new(harness)]);
                (entry, note)
            }
        };
        Ok(Solution { note, ..Solution::new(own, others, entry) })
    }

    fn harness<'a>(&'a self, file: &'a SourceFile) -> Harness<'a> {
        let options = Options { assertions: true, ..self.options(Origin::Harness) };
        Harness {
            file,
            options,
            reference: &self.reference,
            reference_class: &self.reference_class,
            classes: &self.classes,
        }
    }

    pub(super) fn compile_scenario(&self, file: &SourceFile, own: &Unit) -> Result<Unit, Rejection> {
        self.compile_using(file, classes::aliases(&self.classes, own, file)?)
    }

    /// Compiles code that uses a solution's classes as any other class could.
    fn compile_using(&self, file: &SourceFile, aliases: Vec<classes::Alias>) -> Result<Unit, Rejection> {
        let options = Options { aliases, respects_private: true, ..self.options(Origin::Harness) };
        java::compile(std::slice::from_ref(file), &options)
    }

    pub(super) fn compile_harness(&self, file: &SourceFile, own: &Unit, class: Name) -> Result<Unit, Rejection> {
        self.harness(file).compile(own, &class)
    }
}
