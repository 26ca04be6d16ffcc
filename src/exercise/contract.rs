//! What a submission must offer, and how that is found in its files.

use std::sync::Arc;

use super::Solution;
use crate::ir::{Name, Origin, Primitive, Span, Type};
use crate::java::{self, DeclaredType, Options, Rejection, Signature, SourceFile, Unit};
use crate::words::nearest;

/// For a fault that lies in no one file of the submission.
const NOWHERE: Span = Span { file: u32::MAX, start: 0, end: 0, line: 0 };

#[derive(Clone)]
pub struct Contract {
    pub(super) wanted: Wanted,
    pub(super) support: Option<Arc<Unit>>,
    pub(super) reference: Arc<Unit>,
    /// The reference's own class, which `Reference` stands for in a harness or a condition.
    pub(super) reference_class: Name,
}

#[derive(Clone)]
pub(super) enum Wanted {
    /// A method like this one of the reference.
    Method(Signature),
    Main,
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
        self.compile(files).or_else(|rejection| self.without_tests(files).unwrap_or(Err(rejection)))
    }

    /// A test beside the solution never costs a mark. A solution may be called `PrimeTest` too, so this comes second.
    fn without_tests(&self, files: &[SourceFile]) -> Option<Result<Solution, Rejection>> {
        let blank = |file: &SourceFile| SourceFile { name: file.name.clone(), text: String::new() };
        let is_spare = |file: &SourceFile| is_named_like_a_test(&file.name);
        if files.iter().all(is_spare) || !files.iter().any(is_spare) {
            return None;
        }
        // Blank files keep the positions that spans refer to.
        let rest: Vec<_> = files.iter().map(|file| if is_spare(file) { blank(file) } else { file.clone() }).collect();
        match java::compile(&rest, &self.options(Origin::Submission)) {
            Ok(own) => self.enter(Arc::new(own)).ok().map(Ok),
            Err(rejection) => Some(Err(rejection)),
        }
    }

    fn compile(&self, files: &[SourceFile]) -> Result<Solution, Rejection> {
        let own = Arc::new(java::compile(files, &self.options(Origin::Submission))?);
        self.enter(own)
    }

    pub(super) fn options(&self, origin: Origin) -> Options<'_> {
        Options { visible: self.support.as_deref().into_iter().collect(), ..Options::new(origin) }
    }

    /// Finds where to call into compiled code.
    pub(super) fn enter(&self, own: Arc<Unit>) -> Result<Solution, Rejection> {
        let (entry, note) = match &self.wanted {
            Wanted::Method(wanted) => self.choose(&own, |found| method_fit(wanted, found))?,
            Wanted::Main => self.choose(&own, |found| main_fit(&own, found))?,
            Wanted::Harness { file, check, method } => return self.harnessed(own, file, check, method.as_deref()),
        };
        Ok(Solution { own, others: self.support.iter().cloned().collect(), entry, note })
    }

    /// The method that fits best, with a note if another class has one too. `fit` is lower for a closer match.
    fn choose(
        &self,
        own: &Unit,
        fit: impl Fn(&Signature) -> Option<u8>,
    ) -> Result<(Signature, Option<String>), Rejection> {
        let rank = |found: &Signature| {
            let is_named_otherwise = simple_name(&found.class) != simple_name(&self.reference_class);
            Some((
                !found.class_is_top_level,
                !found.class_is_public,
                fit(found)?,
                found.is_inherited,
                is_named_otherwise,
            ))
        };
        let mut ranked: Vec<_> = own.signatures().iter().filter_map(|found| Some((rank(found)?, found))).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        let Some(&(best_rank, best)) = ranked.first() else { return Err(self.missing(own)) };
        let rival = ranked.iter().find(|(_, other)| other.class != best.class && other.span != best.span);
        let Some((rival_rank, rival)) = rival else { return Ok((best.clone(), None)) };
        let (first, second) = (source_name(&best.class), source_name(&rival.class));
        let both = format!("both `{first}` and `{second}` have the method `{}`", best.name);
        if *rival_rank == best_rank {
            return Err(Rejection::unsupported(rival.span, format!("{both}, so it is not clear which to grade")));
        }
        Ok((best.clone(), Some(format!("{both}; the one in `{first}` is graded"))))
    }

    fn missing(&self, own: &Unit) -> Rejection {
        let (name, wanted) = match &self.wanted {
            Wanted::Method(wanted) => (wanted.name.as_str(), declaration(wanted)),
            _ => ("main", "public static void main(String[] args)".into()),
        };
        let methods = || own.signatures().iter().filter(|found| !found.is_inherited);
        let similar = nearest(name, methods().map(|found| found.name.as_str()));
        let closest = methods().find(|found| Some(found.name.as_str()) == similar);
        let Some(closest) = closest.or_else(|| methods().find(|found| found.name != "main")) else {
            return Rejection::error(NOWHERE, format!("the method `{wanted}` is missing"));
        };
        let mend = if closest.name == name && !is_callable(closest) {
            ", which needs to be static, or in a class with a constructor that has no parameters"
        } else {
            ""
        };
        let (found, link) = (declaration(closest), if similar.is_some() { "the nearest is" } else { "the file has" });
        Rejection::error(closest.span, format!("the method `{wanted}` is missing; {link} `{found}`{mend}"))
    }

    fn harnessed(
        &self,
        own: Arc<Unit>,
        file: &SourceFile,
        check: &str,
        method: Option<&str>,
    ) -> Result<Solution, Rejection> {
        let mut classes = own.top_level_classes();
        let holds =
            |class: &Name| own.signatures().iter().any(|found| found.class == *class && Some(&*found.name) == method);
        classes.sort_by_key(|class| !holds(class));
        let mut first_rejection = None;
        for class in classes {
            let harness = match self.compile_harness(file, &own, class.clone()) {
                Ok(harness) => Arc::new(harness),
                Err(rejection) => {
                    first_rejection.get_or_insert_with(|| misfit(&class, &rejection));
                    continue;
                }
            };
            let checks = harness.signatures().iter().filter(|found| found.name == check && found.is_static);
            let Some(entry) = checks.min_by_key(|found| (!found.is_public, found.parameters.len())).cloned() else {
                return Err(Rejection::error(
                    NOWHERE,
                    format!("the harness needs a method `static void {check}(...)`"),
                ));
            };
            let others = self.support.iter().cloned().chain([self.reference.clone(), harness]).collect();
            return Ok(Solution { own, others, entry, note: None });
        }
        Err(first_rejection.unwrap_or_else(|| Rejection::error(NOWHERE, "there is no class")))
    }

    pub(super) fn compile_harness(&self, file: &SourceFile, own: &Unit, class: Name) -> Result<Unit, Rejection> {
        let aliases = vec![("Submission", own, class), ("Reference", &*self.reference, self.reference_class.clone())];
        java::compile(
            std::slice::from_ref(file),
            &Options { aliases, assertions: true, ..self.options(Origin::Harness) },
        )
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

fn is_named_like_a_test(path: &str) -> bool {
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    let stem = file.split(['.', '-', ' ', '(']).next().unwrap_or(file);
    folders.split('/').any(|folder| matches!(folder, "test" | "tests"))
        || stem.starts_with("Test")
        || ["Test", "Tests", "Tester"].iter().any(|ending| stem.ends_with(ending))
}

pub(super) fn is_callable(method: &Signature) -> bool {
    method.is_static || method.can_instantiate
}

fn method_fit(wanted: &Signature, found: &Signature) -> Option<u8> {
    let pairs = || wanted.parameters.iter().zip(&found.parameters).map(|(wanted, found)| (&wanted.ty, &found.ty));
    let returns_alike = match (&wanted.returns, &found.returns) {
        (Some(wanted), Some(found)) => alike(wanted, found),
        (wanted, found) => wanted == found,
    };
    let fits = found.name == wanted.name
        && is_callable(found)
        && returns_alike
        && wanted.parameters.len() == found.parameters.len()
        && pairs().all(|(wanted, found)| alike(wanted, found));
    fits.then(|| pairs().any(|(wanted, found)| wanted != found).into())
}

/// The classic `main` comes before the compact forms.
fn main_fit(own: &Unit, found: &Signature) -> Option<u8> {
    if found.name != "main" || found.returns.is_some() || !is_callable(found) {
        return None;
    }
    let has_no_class = || {
        let parsed = own.files().get(found.span.file as usize).and_then(|file| java::syntax::parse(&file.text, 0).ok());
        parsed.is_some_and(|unit| unit.classes.iter().any(|class| class.is_implicit))
    };
    match &found.parameters[..] {
        [] => Some(2),
        [only] if only.ty.erased != Type::class("java.lang.String").array() => None,
        [_] if found.is_static => Some(0),
        [_] => has_no_class().then_some(1),
        _ => None,
    }
}

fn alike(wanted: &DeclaredType, found: &DeclaredType) -> bool {
    let is_general = |ty: &DeclaredType| {
        ["java.lang.Object", "java.lang.Number", "java.lang.Comparable"].map(Type::class).contains(&ty.erased)
    };
    let mut arguments = wanted.arguments.iter().zip(&found.arguments);
    canonical(&wanted.erased, true) == canonical(&found.erased, true)
        && arguments.all(|(wanted, found)| alike(wanted, found) || is_general(found))
}

/// One type for all that match each other. A solution's own class, such as an enum, goes by its simple name.
fn canonical(ty: &Type, is_outermost: bool) -> Type {
    match ty {
        Type::Array(item) => canonical(item, false).array(),
        Type::Class(name) if name.contains(':') => Type::class(simple_name(name)),
        Type::Class(name) if is_outermost && &**name == "java.util.ArrayList" => Type::class("java.util.List"),
        Type::Class(name) if is_outermost => Primitive::boxed_by(name).map_or_else(|| ty.clone(), Type::Primitive),
        other => other.clone(),
    }
}

pub(super) fn simple_name(class: &str) -> &str {
    class.rsplit([':', '.', '$']).next().unwrap_or(class)
}

fn source_name(class: &str) -> String {
    class.rsplit(':').next().unwrap_or(class).replace('$', ".")
}

/// Such as `int max(int[] a)`.
pub(super) fn declaration(method: &Signature) -> String {
    let returns = method.returns.as_ref().map_or("void".into(), DeclaredType::to_string);
    let parameters: Vec<String> = method.parameters.iter().map(|each| format!("{} {}", each.ty, each.name)).collect();
    format!("{returns} {}({})", method.name, parameters.join(", "))
}
