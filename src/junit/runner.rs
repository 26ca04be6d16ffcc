//! Finds the tests in a file by their annotations, and writes a class that runs each as JUnit would.

use std::sync::Arc;

use super::api::CHECKS;
use crate::exercise::Value;
use crate::ir::Span;
use crate::java::SourceFile;
use crate::java::syntax::ast::{self, Annotation, ClassDecl, ElementValue, Flags, Member, MethodDecl, Modifiers};

pub const RUNNER: &str = "RunnerOfTheTests";

/// A file of the teacher's, parsed.
pub struct Parsed {
    pub file: SourceFile,
    pub unit: ast::Unit,
}

pub struct Runner {
    /// Its method `test0` runs the first test, and so on.
    pub source: SourceFile,
    pub names: Vec<String>,
}

/// A method, and the file that it is written in.
type Written<'a> = (&'a MethodDecl, &'a Parsed);

/// A test class, with the variable that holds its object and the methods that it declares and inherits, the oldest first.
struct Level<'a> {
    class: String,
    object: String,
    methods: Vec<Written<'a>>,
}

/// `all` are searched for superclasses. The error names what is not modelled.
pub fn write(tests: &Parsed, all: &[Parsed]) -> Result<Runner, String> {
    let mut cases = Vec::new();
    for class in tests.unit.classes.iter().filter(|class| !class.modifiers.flags.has(Flags::ABSTRACT)) {
        gather(class, tests, all, &mut Vec::new(), &mut cases)?;
    }
    let package: Vec<&str> = tests.unit.package.iter().map(|part| &*part.name).collect();
    let package = if package.is_empty() { String::new() } else { format!("package {};", package.join(".")) };
    // An argument or an expected exception may be a name that the tests import.
    let imports: String = tests.unit.imports.iter().map(|import| tests.text(import.span)).collect();
    let method = |(number, (_, body)): (usize, &(String, String))| {
        format!("static void test{number}() throws Throwable {{\n{body}}}\n")
    };
    let text = format!(
        "{package}{imports}\nclass {RUNNER} {{\n{}}}",
        cases.iter().enumerate().map(method).collect::<String>()
    );
    Ok(Runner {
        source: SourceFile { name: tests.file.name.clone(), text },
        names: cases.into_iter().map(|(name, _)| name).collect(),
    })
}

/// Adds the name and the statements of each test of a class, and of its `@Nested` classes.
fn gather<'a>(
    class: &'a ClassDecl,
    file: &'a Parsed,
    all: &'a [Parsed],
    levels: &mut Vec<Level<'a>>,
    cases: &mut Vec<(String, String)>,
) -> Result<(), String> {
    if is_disabled(&class.modifiers) {
        return Ok(());
    }
    let name =
        levels.last().map_or(class.name.name.to_string(), |outer| format!("{}.{}", outer.class, class.name.name));
    let methods = methods_of(class, file, all, all.len());
    levels.push(Level { class: name.clone(), object: format!("test{}", levels.len()), methods: methods.clone() });
    for (method, file) in methods.into_iter().filter(|(method, _)| !is_disabled(&method.modifiers)) {
        let Some(test) = annotation(&method.modifiers, &["Test", "RepeatedTest", "ParameterizedTest"]) else {
            continue;
        };
        for arguments in argument_lists(method, file)? {
            let call = format!("test{}.{}({arguments});", levels.len() - 1, method.name.name);
            let call = match element(test, "expected").first() {
                Some(expected) => format!(
                    "Throwable thrown = null; try {{ {call} }} catch (Throwable caught) {{ thrown = caught; }}\n{CHECKS}.thrown({}, thrown, null);",
                    file.text(*expected)
                ),
                None => call,
            };
            let arguments = if arguments.is_empty() { arguments } else { format!("({arguments})") };
            cases.push((format!("{name}.{}{arguments}", method.name.name), around(levels, &call)));
        }
    }
    for member in &class.members {
        if let Member::Class(inner) = member
            && annotation(&inner.modifiers, &["Nested"]).is_some()
        {
            gather(inner, file, all, levels, cases)?;
        }
    }
    levels.pop();
    Ok(())
}

/// `call`, with the objects made and the set-up and tear-down methods called.
fn around(levels: &[Level], call: &str) -> String {
    let calls = |annotations: &[&str], is_static: bool| -> Vec<String> {
        let of_level = |level: &Level| {
            let receiver = if is_static { &level.class } else { &level.object };
            let annotated =
                level.methods.iter().filter(|(method, _)| annotation(&method.modifiers, annotations).is_some());
            annotated.map(|(method, _)| format!("{receiver}.{}();\n", method.name.name)).collect::<Vec<_>>()
        };
        levels.iter().flat_map(of_level).collect()
    };
    let make = |(depth, Level { class, object, .. }): (usize, &Level)| match class.rsplit_once('.') {
        Some((_, inner)) => format!("{class} {object} = {}.new {inner}();\n", levels[depth - 1].object),
        None => format!("{class} {object} = new {class}();\n"),
    };
    let objects: String = levels.iter().enumerate().map(make).collect();
    let [first, before] =
        [calls(&["BeforeAll", "BeforeClass"], true), calls(&["BeforeEach", "Before"], false)].map(|it| it.concat());
    let [after, last] = [calls(&["AfterEach", "After"], false), calls(&["AfterAll", "AfterClass"], true)]
        .map(|it| it.into_iter().rev().collect::<String>());
    format!("{first}{objects}try {{\n{before}{call}\n}} finally {{\n{after}}}\n{last}")
}

/// `depth` bounds a circle of superclasses, which the compiler will report.
fn methods_of<'a>(class: &'a ClassDecl, file: &'a Parsed, all: &'a [Parsed], depth: usize) -> Vec<Written<'a>> {
    let is_parent =
        |other: &&Arc<ClassDecl>| class.superclass.as_ref().is_some_and(|ty| file.text(ty.span) == &*other.name.name);
    let parent =
        all.iter().find_map(|file| Some((file.unit.classes.iter().find(is_parent)?, file))).filter(|_| depth > 0);
    let mut methods = parent.map(|(parent, file)| methods_of(parent, file, all, depth - 1)).unwrap_or_default();
    for member in &class.members {
        if let Member::Method(method) = member {
            methods.retain(|(known, _)| {
                known.name.name != method.name.name || known.parameters.len() != method.parameters.len()
            });
            methods.push((method, file));
        }
    }
    methods
}

/// The arguments of each run of a test, as Java.
fn argument_lists(method: &MethodDecl, file: &Parsed) -> Result<Vec<String>, String> {
    if let Some(source) = annotation(&method.modifiers, &["ValueSource"]) {
        let values = source.elements.iter().flat_map(|(name, _)| element(source, &name.name));
        return Ok(values.map(|span| file.text(span).to_owned()).collect());
    }
    let Some(source) = annotation(&method.modifiers, &["CsvSource"]) else {
        let needs_source =
            format!("`{}` has parameters, and neither `@ValueSource` nor `@CsvSource`", method.name.name);
        return if method.parameters.is_empty() { Ok(vec![String::new()]) } else { Err(needs_source) };
    };
    let row = |span: Span| {
        let text = file
            .text(span)
            .strip_prefix('"')
            .and_then(|it| it.strip_suffix('"'))
            .filter(|it| !it.contains(['"', '\\']));
        let text = text.ok_or_else(|| format!("the rows of `{}` must be strings without escapes", method.name.name))?;
        let cells = cells(text).into_iter().zip(&method.parameters);
        Ok(cells.map(|(cell, parameter)| argument(cell, file.text(parameter.ty.span))).collect::<Vec<_>>().join(", "))
    };
    element(source, "value").into_iter().map(row).collect()
}

/// Commas within single quotes are text, and a cell with nothing in it is null.
fn cells(row: &str) -> Vec<Option<String>> {
    let mut is_quoted = false;
    let cells = row.split(|character| {
        is_quoted ^= character == '\'';
        character == ',' && !is_quoted
    });
    let unquoted =
        |cell: &str| cell.strip_prefix('\'').and_then(|it| it.strip_suffix('\'')).map(|it| it.replace("''", "'"));
    cells.map(str::trim).map(|cell| unquoted(cell).or_else(|| (!cell.is_empty()).then(|| cell.to_owned()))).collect()
}

fn argument(cell: Option<String>, ty: &str) -> String {
    let Some(cell) = cell else { return "null".into() };
    match ty {
        "String" => Value::text(&cell).to_string(),
        "char" | "Character" => format!("{}.charAt(0)", Value::text(&cell)),
        "int" | "Integer" => cell.parse::<i32>().map_or(cell, |number| number.to_string()),
        "long" | "Long" => cell.parse::<i64>().map_or(cell, |number| format!("{number}L")),
        "double" | "Double" => cell + "d",
        "float" | "Float" => cell + "f",
        "boolean" | "Boolean" => cell.to_lowercase(),
        "byte" | "short" => format!("({ty}) {cell}"),
        enum_type => format!("{enum_type}.{cell}"),
    }
}

fn is_disabled(modifiers: &Modifiers) -> bool {
    annotation(modifiers, &["Disabled", "Ignore"]).is_some()
}

fn annotation<'a>(modifiers: &'a Modifiers, names: &[&str]) -> Option<&'a Annotation> {
    modifiers.annotations.iter().find(|it| it.path.last().is_some_and(|last| names.contains(&&*last.name)))
}

/// Where each of an element's values is written.
fn element(annotation: &Annotation, name: &str) -> Vec<Span> {
    let values =
        annotation.elements.iter().filter(|(known, _)| &*known.name == name).flat_map(|(_, value)| match value {
            ElementValue::Array(items) => &items[..],
            single => std::slice::from_ref(single),
        });
    values.filter_map(|value| if let ElementValue::Expr(expr) = value { Some(expr.span) } else { None }).collect()
}

impl Parsed {
    fn text(&self, span: Span) -> &str {
        self.file.text.get(span.start as usize..span.end as usize).unwrap_or_default()
    }
}
