//! Reads the keys that make up one task, and checks them against the reference.

use std::sync::Arc;

use rug::Rational;

use super::contract::{Contract, Wanted, is_callable, simple_name};
use super::files::{self, Files, HARNESS, REFERENCE};
use super::keys::{Checked, Entry, ExerciseError, Table};
use super::policy::Rules;
use super::{Case, Compare, Input, InputType, OutputMode, OutputRule, Part, Solution, Task, TaskKind, inputs};
use crate::ir::{Name, Origin};
use crate::java::{self, Options, Rejection, Signature, SourceFile, Unit};
use crate::words::suggestion;

pub const DEFAULT_MAX_STEPS: u64 = 100_000;
const MOST_MAX_STEPS: i64 = 1_000_000_000_000;
const DEFAULT_TOLERANCE: f64 = 1e-9;

/// The keys of a task. Each of `[[methods]]` takes those that it lacks from the top of the file.
#[rustfmt::skip]
pub const TASK_KEYS: [&str; 13] = [
    "inputs", "requires", "illegal", "compare", "output", "last", "ignore_case", "tolerance", "max_steps", "weights",
    "cases", "require", "forbid",
];

/// The teacher's Java, which all tasks of an exercise share.
pub struct Code {
    support: Option<Arc<Unit>>,
    reference: Arc<Unit>,
    reference_class: Name,
    pub harness: Option<SourceFile>,
}

impl Code {
    pub fn compile(files: &Files) -> Checked<Code> {
        let compile = |files: &[SourceFile], options: &Options| {
            java::compile(files, options).map(Arc::new).map_err(|rejection| rejected(&rejection, files))
        };
        let support = Some(files::support(files)).filter(|support| !support.is_empty());
        let support = support.map(|support| compile(&support, &Options::new(Origin::Support))).transpose()?;
        let source = files::source(files, REFERENCE)
            .ok_or_else(|| ExerciseError::in_file(REFERENCE, "this file is missing: put a correct solution in it"))?;
        let visible = support.as_deref().into_iter().collect();
        let reference = compile(&[source], &Options { visible, ..Options::new(Origin::Reference) })?;
        let classes = reference.top_level_classes();
        let reference_class = classes.iter().min_by_key(|class| simple_name(class) != "Reference").cloned();
        let reference_class = reference_class
            .ok_or_else(|| ExerciseError::in_file(REFERENCE, "there is no class here: put a correct solution in it"))?;
        Ok(Code { support, reference, reference_class, harness: files::source(files, HARNESS) })
    }

    fn contract(&self, wanted: Wanted) -> Contract {
        let (support, reference) = (self.support.clone(), self.reference.clone());
        Contract { wanted, support, reference, reference_class: self.reference_class.clone() }
    }
}

/// An error of the exercise, from a rejection of the teacher's own `files`.
pub fn rejected(rejection: &Rejection, files: &[SourceFile]) -> ExerciseError {
    let diagnostic = rejection.diagnostic();
    let rendered = diagnostic.render(files);
    let excerpt = rendered.find('\n').map_or("", |end| &rendered[end..]);
    let file = files.get(diagnostic.span.file as usize);
    ExerciseError {
        file: file.or(files.first()).map(|file| file.name.clone()).unwrap_or_default(),
        line: file.map(|_| diagnostic.span.line),
        message: format!("{}{excerpt}", diagnostic.message),
    }
}

/// `check` names the harness's method, where the harness decides.
pub fn part(keys: &Table, code: &Code, check: Option<&str>) -> Checked<Part> {
    let method = keys.optional("method", Entry::text)?;
    let mut task = match (code.harness.as_ref().zip(check), keys.get("stdin")) {
        (Some((harness, check)), _) => harness_task(keys, code, harness, check, method)?,
        (None, Some(stdin)) if method.is_none_or(|method| method == "main") => program_task(keys, code, stdin)?,
        (None, Some(stdin)) => return Err(stdin.error("give `method` for a method or `stdin` for a program, not both")),
        (None, None) => method_task(keys, code)?,
    };
    task.requires = keys.optional("requires", |entry| task.input_condition_at(entry))?;
    task.illegal = keys.optional("illegal", |entry| task.condition_at(entry))?;
    for weight in keys.tables("weights")? {
        weight.only(&["when", "weight"])?;
        let when = task.input_condition_at(weight.required("when")?)?;
        task.weights.push((when, positive(weight.required("weight")?)?));
    }
    Ok(Part {
        name: method.unwrap_or(&task.reference.entry.name).into(),
        points: keys.optional("points", positive)?.unwrap_or(1.into()),
        cases: cases(keys, &task)?,
        rules: Rules::read(keys)?,
        task: Arc::new(task),
    })
}

fn method_task(keys: &Table, code: &Code) -> Checked<Task> {
    let mend = r#"say what to grade: add `method = "name"`, or `stdin` for a program that reads its input"#;
    let entry = reference_method(keys.get("method").ok_or_else(|| keys.error(mend))?, keys, &code.reference)?;
    let inputs = inputs::for_parameters(keys, parameters(&entry, REFERENCE)?)?;
    let contract = code.contract(Wanted::Method(entry.clone()));
    let others = code.support.iter().cloned().collect();
    task(keys, TaskKind::Method, inputs, contract, Solution { own: code.reference.clone(), others, entry, note: None })
}

/// Of overloads, the one whose parameters are the inputs.
fn reference_method(entry: &Entry, keys: &Table, reference: &Unit) -> Checked<Signature> {
    let name = entry.text()?;
    let given: Vec<&str> =
        keys.optional("inputs", Entry::table)?.into_iter().flat_map(Table::entries).map(|(key, _)| key).collect();
    let rank = |method: &&Signature| {
        let takes_inputs = method.parameters.len() == given.len()
            && method.parameters.iter().all(|parameter| given.contains(&parameter.name.as_str()));
        let class = (!method.class_is_top_level, !method.class_is_public);
        (!is_callable(method), !takes_inputs, !method.is_public, method.parameters.len(), class)
    };
    match reference.signatures().iter().filter(|method| method.name == name).min_by_key(rank) {
        Some(method) if is_callable(method) => Ok(method.clone()),
        Some(_) => {
            Err(entry.error(format!("make `{name}` static, or give its class a constructor with no parameters")))
        }
        None => {
            let names: Vec<&str> = reference.signatures().iter().map(|method| method.name.as_str()).collect();
            Err(entry.error(format!("{REFERENCE} has no method `{name}`. {}", suggestion(name, &names))))
        }
    }
}

fn program_task(keys: &Table, code: &Code, stdin: &Entry) -> Checked<Task> {
    let inputs = inputs::for_program(keys)?;
    let kind = TaskKind::Program { stdin: inputs::template(stdin, &inputs)? };
    let contract = code.contract(Wanted::Main);
    let reference = contract.enter(code.reference.clone()).map_err(|why| rejected(&why, code.reference.files()))?;
    task(keys, kind, inputs, contract, reference)
}

fn harness_task(keys: &Table, code: &Code, file: &SourceFile, check: &str, method: Option<&str>) -> Checked<Task> {
    let contract =
        code.contract(Wanted::Harness { file: file.clone(), check: check.into(), method: method.map(Into::into) });
    let reference = contract.solution(code.reference.files()).map_err(|rejection| {
        // A student's message leaves out the harness's line, which the teacher needs.
        let direct = contract.compile_harness(file, &code.reference, code.reference_class.clone());
        rejected(&direct.err().unwrap_or(rejection), std::slice::from_ref(file))
    })?;
    let inputs = inputs::for_parameters(keys, parameters(&reference.entry, HARNESS)?)?;
    task(keys, TaskKind::Harness, inputs, contract, reference)
}

pub fn parameters(method: &Signature, file: &str) -> Checked<Vec<(String, InputType)>> {
    let convert = |java::Parameter { name, ty }: &java::Parameter| match inputs::input_type(ty) {
        Some(ty) => Ok((name.clone(), ty)),
        None => {
            let message = format!(
                "the parameter `{ty} {name}` cannot be an input: the types are {}. A {HARNESS} can build others",
                inputs::TYPES
            );
            Err(ExerciseError { file: file.into(), line: Some(method.span.line), message })
        }
    };
    method.parameters.iter().map(convert).collect()
}

pub fn task(
    keys: &Table,
    kind: TaskKind,
    inputs: Vec<Input>,
    contract: Contract,
    reference: Solution,
) -> Checked<Task> {
    let compare = compare(keys, &kind, reference.entry.returns.is_some())?;
    let max_steps = keys.optional("max_steps", |entry| entry.integer_in(1, MOST_MAX_STEPS))?;
    let max_steps = max_steps.map_or(DEFAULT_MAX_STEPS, i64::unsigned_abs);
    Ok(Task {
        kind,
        inputs,
        compare,
        max_steps,
        reference,
        requires: None,
        illegal: None,
        weights: Vec::new(),
        contract,
    })
}

fn compare(keys: &Table, kind: &TaskKind, returns: bool) -> Checked<Compare> {
    let aspect = |entry: &Entry| entry.choice(&["return", "arguments", "output"].map(|name| (name, name)));
    let stated = keys.optional("compare", |entry| match entry.list() {
        Ok([]) => Err(entry.error(r#"nothing is compared: name "return", "arguments" or "output""#)),
        Ok(aspects) => aspects.iter().map(aspect).collect(),
        Err(_) => Ok(vec![aspect(entry)?]),
    })?;
    let is_method = matches!(kind, TaskKind::Method);
    let aspects = match kind {
        TaskKind::Harness => Vec::new(),
        TaskKind::Program { .. } => stated.unwrap_or(vec!["output"]),
        TaskKind::Method => stated.unwrap_or(if returns { vec!["return"] } else { vec!["arguments", "output"] }),
    };
    Ok(Compare {
        result: returns && aspects.contains(&"return"),
        arguments: is_method && aspects.contains(&"arguments"),
        output: Some(output_rule(keys)?).filter(|_| aspects.contains(&"output")),
        tolerance: keys.optional("tolerance", tolerance)?.unwrap_or(DEFAULT_TOLERANCE),
    })
}

fn tolerance(entry: &Entry) -> Checked<f64> {
    let number = entry.numeral()?.parse::<f64>().ok().filter(|number| number.is_finite() && *number >= 0.0);
    number.ok_or_else(|| entry.error("write a number that is 0 or more, such as 1e-6"))
}

fn output_rule(keys: &Table) -> Checked<OutputRule> {
    let last = keys.optional("last", |entry| entry.integer_in(1, 1_000_000))?.map(|count| count as usize);
    let modes = [
        ("exact", OutputMode::Exact),
        ("lines", OutputMode::Lines),
        ("numbers", OutputMode::Numbers),
        ("last-numbers", OutputMode::LastNumbers(last)),
        ("last-line", OutputMode::LastLine),
    ];
    let mode = keys.optional("output", |entry| entry.choice(&modes))?.unwrap_or(OutputMode::Lines);
    match keys.get("last") {
        Some(entry) if !matches!(mode, OutputMode::LastNumbers(_)) => {
            Err(entry.error(r#"this counts numbers: add `output = "last-numbers"`"#))
        }
        _ => Ok(OutputRule { mode, ignore_case: keys.optional("ignore_case", Entry::flag)?.unwrap_or(false) }),
    }
}

fn cases(keys: &Table, task: &Task) -> Checked<Vec<Case>> {
    let mut cases: Vec<Case> = Vec::new();
    for table in keys.tables("cases")? {
        table.only(&["name", "when", "points", "hint"])?;
        let name = table.required("name")?;
        if cases.iter().any(|earlier| Ok(earlier.name.as_str()) == name.text()) {
            return Err(name.error("an earlier case has this name: choose another"));
        }
        let points = table.optional("points", |entry| match entry.number()? {
            points if points < 0 => Err(entry.error("points cannot be negative")),
            points => Ok(points),
        })?;
        cases.push(Case {
            name: name.text()?.into(),
            when: task.condition_at(table.required("when")?)?,
            points: points.unwrap_or(1.into()),
            hint: table.optional("hint", Entry::text)?.map(Into::into),
        });
    }
    Ok(cases)
}

fn positive(entry: &Entry) -> Checked<Rational> {
    Some(entry.number()?).filter(|number| *number > 0).ok_or_else(|| entry.error("write a number above 0"))
}
