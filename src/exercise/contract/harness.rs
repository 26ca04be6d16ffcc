//! Finds the class that `Submission` stands for, and compiles the harness against it.

use std::cmp::Reverse;

use super::NOWHERE;
use super::names::source_name;
use super::near_miss;
use super::sources::Sought;
use crate::ir::Name;
use crate::java::syntax::Survey;
use crate::java::{self, Options, Rejection, SHARED_INSTANCE, Signature, SourceFile, Unit};

pub struct Harness<'a> {
    pub file: &'a SourceFile,
    pub options: Options<'a>,
    pub reference: &'a Unit,
    pub reference_class: &'a Name,
    /// The student's other types, which the harness may name.
    pub classes: &'a [String],
}

/// The reference's methods that the harness names.
pub fn called_methods<'a>(harness: &SourceFile, reference: &'a Unit) -> Vec<&'a str> {
    let named = Survey::of(&harness.text).names;
    reference.signatures().iter().map(|it| it.name.as_str()).filter(|name| named.contains(*name)).collect()
}

pub fn entry(harness: &Unit, check: &str) -> Result<Signature, Rejection> {
    let checks = harness.signatures().iter().filter(|found| found.name == check && found.is_static);
    let entry = checks.min_by_key(|found| (!found.is_public, found.parameters.len())).cloned();
    entry.ok_or_else(|| Rejection::error(NOWHERE, format!("the harness needs a method `static void {check}(...)`")))
}

impl Harness<'_> {
    /// The harness, compiled for the class that is most likely meant, with a note if another would do too.
    pub fn fit(&self, own: &Unit, sought: &Sought, method: Option<&str>) -> Result<(Unit, Option<String>), Rejection> {
        let mut classes: Vec<(Rank, Name)> =
            own.top_level_classes().into_iter().map(|class| (Rank::of(own, &class, sought, method), class)).collect();
        classes.sort();
        let mut first_misfit = None;
        let mut fitting = classes.iter().filter_map(|(rank, class)| match self.compile(own, class) {
            Ok(harness) => Some((rank, source_name(class), harness)),
            Err(rejection) => {
                first_misfit
                    .get_or_insert_with(|| near_miss::located(&rejection, self.file, own, |why| misfit(class, why)));
                None
            }
        });
        let Some((rank, chosen, harness)) = fitting.next() else {
            return Err(first_misfit.unwrap_or_else(|| Rejection::error(NOWHERE, "there is no class")));
        };
        let unclear =
            |why: String| Rejection::unsupported(NOWHERE, format!("{why}, so it is not clear which to grade"));
        let (likeliest_rank, likeliest) = &classes[0];
        if rank.looks_spare && !likeliest_rank.looks_spare {
            let likeliest = source_name(likeliest);
            return Err(unclear(format!("`{chosen}` has what the exercise calls, and `{likeliest}` has part of it")));
        }
        let Some((rival_rank, rival, _)) = fitting.next() else { return Ok((harness, None)) };
        let both = format!("both `{chosen}` and `{rival}` have what the exercise calls");
        if rival_rank == rank {
            Err(unclear(both))
        } else {
            Ok((harness, Some(format!("{both}; `{chosen}` is graded"))))
        }
    }

    pub fn compile(&self, own: &Unit, class: &Name) -> Result<Unit, Rejection> {
        let mut files = vec![self.file.clone()];
        if self.needs_instance(own, class) {
            let text = format!("class {SHARED_INSTANCE} {{ static final Submission Submission = new Submission(); }}");
            files.push(SourceFile { name: self.file.name.clone(), text });
        }
        let mut aliases =
            vec![("Submission", own, class.clone()), ("Reference", self.reference, self.reference_class.clone())];
        aliases.extend(super::classes::aliases(self.classes, own, self.file)?);
        java::compile(&files, &Options { aliases, ..self.options.clone() })
    }

    /// Whether the class has an instance method where the reference has a static one that the harness calls.
    fn needs_instance(&self, own: &Unit, class: &Name) -> bool {
        let is_static_in_reference = |name: &str| {
            self.reference.signatures().iter().any(|it| it.is_static && it.name == name)
                && called_methods(self.file, self.reference).contains(&name)
        };
        let mut methods = own.signatures().iter().filter(|it| it.class == *class && it.can_instantiate);
        methods.any(|it| !it.is_static && is_static_in_reference(&it.name))
    }
}

/// Lower for a class that is more likely the one meant.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    has_nothing_called: bool,
    looks_spare: bool,
    lacks_named_method: bool,
    called_methods: Reverse<usize>,
    is_package_private: bool,
    is_named_otherwise: bool,
    /// Whether it builds on another of the submission's classes for methods that are called.
    inherits: bool,
}

impl Rank {
    fn of(own: &Unit, class: &Name, sought: &Sought, method: Option<&str>) -> Rank {
        let methods = || own.signatures().iter().filter(|it| it.class == *class);
        let has = |name: &str| methods().any(|it| it.name == name);
        let called = sought.methods.iter().filter(|name| has(name)).count();
        Rank {
            has_nothing_called: called == 0 && !sought.methods.is_empty(),
            looks_spare: sought.expected.looks_spare(class),
            lacks_named_method: !method.is_none_or(has),
            called_methods: Reverse(called),
            is_package_private: !own.is_public(class),
            is_named_otherwise: !sought.expected.has(class),
            inherits: methods().any(|it| it.is_inherited && sought.methods.contains(&it.name.as_str())),
        }
    }
}

/// The harness's own source stays out of the message, which a student reads.
fn misfit(class: &str, rejection: &Rejection) -> Rejection {
    let (class, reason) = (source_name(class), &rejection.diagnostic().message);
    let message = format!("the class `{class}` does not have what the exercise calls: {reason}");
    match rejection {
        Rejection::Error(_) => Rejection::error(NOWHERE, message),
        Rejection::Unsupported(_) => Rejection::unsupported(NOWHERE, message),
    }
}
