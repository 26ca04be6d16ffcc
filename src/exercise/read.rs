//! Reads the keys that make up one task, and checks them against the reference.

use std::sync::Arc;

use rug::Rational;

use super::contract::{Contract, Wanted, is_callable};
use super::files::{self, Files, HARNESS, REFERENCE, SCENARIO, STARTER};
use super::input_types::{Classes, TYPES};
use super::keys::{Checked, Entry, ExerciseError, Table};
use super::policy::Rules;
use super::{
    Calls, Case, Compare, Input, InputType, LeaveOut, OutputMode, OutputRule, Part, Solution, Task, TaskKind, inputs,
    printing,
};
use crate::input::Callable;
use crate::ir::{Name, Origin, simple_name};
use crate::java::syntax::Survey;
use crate::java::{self, Dialect, Options, Rejection, Release, Signature, SourceFile, Unit};
use crate::words::suggestion;

pub const DEFAULT_MAX_STEPS: u64 = 100_000;
const MOST_MAX_STEPS: i64 = 1_000_000_000_000;
const DEFAULT_MAX_DEPTH: u32 = 10_000;
const MOST_MAX_DEPTH: i64 = 100_000;
const DEFAULT_TOLERANCE: f64 = 1e-9;

/// The keys of a task. Each of `[[methods]]` takes those that it lacks from the top of the file.
#[rustfmt::skip]
pub const TASK_KEYS: [&str; 23] = [
    "inputs", "requires", "illegal", "compare", "output", "last", "ignore_case", "tolerance", "max_steps", "weights",
    "class", "observe", "calls", "leave_out",
    "cases", "require", "forbid", "prompts",
    "max_depth", "output_before_exception", "files", "random", "clock",
];

/// The teacher's Java, which all tasks of an exercise share.
pub struct Code {
    support: Option<Arc<Unit>>,
    reference: Arc<Unit>,
    reference_class: Name,
    starter_classes: Vec<String>,
    classes: Vec<String>,
    pub harness: Option<SourceFile>,
    scenario: Option<SourceFile>,
}

impl Code {
    pub fn compile(files: &Files, keys: &Table) -> Checked<Code> {
        let dialect = dialect(keys)?;
        let compile = |files: &[SourceFile], options: &Options| {
            java::compile(files, &Options { dialect, ..options.clone() })
                .map(Arc::new)
                .map_err(|rejection| rejected(&rejection, files))
        };
        let support = Some(files::sources_in(files, files::SUPPORT)).filter(|support| !support.is_empty());
        let support = support.map(|support| compile(&support, &Options::new(Origin::Support))).transpose()?;
        let source = files::source(files, REFERENCE)
            .ok_or_else(|| ExerciseError::in_file(REFERENCE, "this file is missing: put a correct solution in it"))?;
        let visible = support.as_deref().into_iter().collect();
        let reference = compile(&[source], &Options { visible, ..Options::new(Origin::Reference) })?;
        let classes = reference.top_level_classes();
        let reference_class = classes.iter().min_by_key(|class| simple_name(class) != "Reference").cloned();
        let reference_class = reference_class
            .ok_or_else(|| ExerciseError::in_file(REFERENCE, "there is no class here: put a correct solution in it"))?;
        let starter = files::source(files, STARTER).map(|file| Survey::of(&file.text)).unwrap_or_default();
        let starter_classes = starter.classes.into_iter().map(|class| class.name).collect();
        let classes = keys.optional("classes", |entry| class_names(entry, &reference))?.unwrap_or_default();
        let [harness, scenario] = [HARNESS, SCENARIO].map(|name| files::source(files, name));
        Ok(Code { support, reference, reference_class, starter_classes, classes, harness, scenario })
    }

    fn contract(&self, wanted: Wanted) -> Contract {
        let (support, reference) = (self.support.clone(), self.reference.clone());
        Contract {
            wanted,
            support,
            reference,
            reference_class: self.reference_class.clone(),
            starter_classes: self.starter_classes.clone(),
            classes: self.classes.clone(),
        }
    }
}

fn dialect(keys: &Table) -> Checked<Dialect> {
    let release = |entry: &Entry| {
        let number = entry.integer_in(0, 99).ok().or_else(|| entry.text().ok()?.parse().ok());
        let release = Release::ALL.into_iter().find(|release| Some(release.number()) == number);
        release.ok_or_else(|| entry.error("write 17, 21 or 25"))
    };
    let has_strict_math = keys.optional("math", |entry| entry.choice(&[("rounded", false), ("strict", true)]))?;
    Ok(Dialect {
        release: keys.optional("java", release)?.unwrap_or_default(),
        has_strict_math: has_strict_math.unwrap_or(false),
    })
}

/// The names in `classes`, each of which the reference defines.
fn class_names(entry: &Entry, reference: &Unit) -> Checked<Vec<String>> {
    let defined: Vec<&str> = reference.classes().iter().map(|class| &*class.simple_name).collect();
    let read = |entry: &Entry| match entry.text()? {
        name if defined.contains(&name) => Ok(name.to_owned()),
        name => Err(entry.error(format!("{REFERENCE} defines no type `{name}`. {}", suggestion(name, &defined)))),
    };
    match entry.list()? {
        [] => Err(entry.error("name the types that the student writes")),
        names => names.iter().map(read).collect(),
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
        (None, _) if ["class", "observe", "calls"].iter().any(|key| keys.get(key).is_some()) => calls_task(keys, code)?,
        (None, None) if method.is_none() && (code.scenario.is_some() || !code.classes.is_empty()) => {
            scenario_task(keys, code)?
        }
        (None, Some(stdin)) if method.is_none_or(|method| method == "main") => program_task(keys, code, stdin)?,
        (None, Some(stdin)) => return Err(stdin.error("give `method` for a method or `stdin` for a program, not both")),
        (None, None) => method_task(keys, code)?,
    };
    task.requires = keys.optional("requires", |entry| task.input_condition_at(entry))?;
    task.leave_out = keys.optional("leave_out", |entry| leave_out(entry, &task.kind))?.unwrap_or_default();
    task.illegal = keys.optional("illegal", |entry| task.condition_at(entry))?;
    for weight in keys.tables("weights")? {
        weight.only(&["when", "weight"])?;
        let when = task.input_condition_at(weight.required("when")?)?;
        task.weights.push((when, positive(weight.required("weight")?)?));
    }
    Ok(Part {
        name: method.or(keys.optional("class", Entry::text)?).unwrap_or(&task.reference.entry.name).into(),
        points: keys.optional("points", positive)?.unwrap_or(1.into()),
        cases: cases(keys, &task)?,
        rules: Rules::read(keys)?,
        task: Arc::new(task),
    })
}

fn method_task(keys: &Table, code: &Code) -> Checked<Task> {
    let mend = r#"say what to grade: add `method = "name"`, or `stdin` for a program that reads its input"#;
    let entry = reference_method(keys.get("method").ok_or_else(|| keys.error(mend))?, keys, &code.reference)?;
    let contract = code.contract(Wanted::Method(entry.clone()));
    let reference = Solution::new(code.reference.clone(), code.support.iter().cloned().collect(), entry);
    let inputs = inputs::for_parameters(keys, &parameters(&reference, keys, REFERENCE)?)?;
    task(keys, TaskKind::Method, inputs, contract, reference)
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
    let kind = TaskKind::Program { stdin: super::TextTemplate::read(stdin, &inputs)? };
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
    let inputs = inputs::for_parameters(keys, &parameters(&reference, keys, HARNESS)?)?;
    task(keys, TaskKind::Harness, inputs, contract, reference)
}

fn scenario_task(keys: &Table, code: &Code) -> Checked<Task> {
    let mend = "this file is missing: with `classes`, it holds a class `Scenario` whose static `run` uses them";
    let file = code.scenario.as_ref().ok_or_else(|| ExerciseError::in_file(SCENARIO, mend))?;
    if code.classes.is_empty() {
        return Err(keys.error(format!(r#"name the types that {SCENARIO} uses, as in `classes = ["Coin", "Purse"]`"#)));
    }
    let contract = code.contract(Wanted::Scenario(file.clone()));
    let reference = contract.enter(code.reference.clone()).map_err(|rejection| {
        // A student's message leaves out the scenario's line, which the teacher needs.
        let direct = contract.compile_scenario(file, &code.reference);
        rejected(&direct.err().unwrap_or(rejection), std::slice::from_ref(file))
    })?;
    let inputs = inputs::for_parameters(keys, &parameters(&reference, keys, SCENARIO)?)?;
    task(keys, TaskKind::Scenario, inputs, contract, reference)
}

fn calls_task(keys: &Table, code: &Code) -> Checked<Task> {
    let units: Vec<&Unit> = [&*code.reference].into_iter().chain(code.support.as_deref()).collect();
    let (calls, inputs) = Calls::read(keys, &units)?;
    let compares_output =
        aspects(keys)?.map_or_else(|| printing::any_prints(&code.reference), |it| it.contains(&"output"));
    let calls = Arc::new(Calls { compares_output, ..calls });
    let contract =
        Contract { reference_class: calls.class.name.clone(), ..code.contract(Wanted::Calls(calls.clone())) };
    let reference = contract.enter(code.reference.clone()).map_err(|why| rejected(&why, code.reference.files()))?;
    task(keys, TaskKind::Calls(calls), inputs, contract, reference)
}

fn leave_out(entry: &Entry, kind: &TaskKind) -> Checked<LeaveOut> {
    let names = entry.list().unwrap_or(std::slice::from_ref(entry)).iter();
    let named =
        names.map(|name| name.choice(&["endless", "throws"].map(|it| (it, it)))).collect::<Checked<Vec<_>>>()?;
    let leave_out = LeaveOut { endless: named.contains(&"endless"), throwing: named.contains(&"throws") };
    match kind {
        TaskKind::Harness => {
            Err(entry.error("a harness runs the reference itself: say which inputs count with `requires`"))
        }
        TaskKind::Calls(_) if leave_out.throwing => {
            Err(entry.error("a sequence goes on after an exception: narrow the arguments"))
        }
        _ => Ok(leave_out),
    }
}

/// The entry's parameters as inputs.
pub fn parameters(solution: &Solution, keys: &Table, file: &str) -> Checked<Callable> {
    let (entry, given) = (&solution.entry, keys.optional("inputs", Entry::table)?);
    Classes::of(solution).callable(&entry.name, &entry.parameters, given).map_err(|java::Parameter { name, ty }| {
        let message = format!(
            "the parameter `{ty} {name}` cannot be an input: the types are {TYPES}. A {HARNESS} can build others"
        );
        ExerciseError { file: file.into(), line: Some(entry.span.line), message }
    })
}

pub fn task(
    keys: &Table,
    kind: TaskKind,
    mut inputs: Vec<Input>,
    contract: Contract,
    reference: Solution,
) -> Checked<Task> {
    let world = super::World::read(keys, &mut inputs)?;
    let compare = compare(keys, &kind, &reference)?;
    let max_steps = keys.optional("max_steps", |entry| entry.integer_in(1, MOST_MAX_STEPS))?;
    let max_depth = keys.optional("max_depth", |entry| entry.integer_in(1, MOST_MAX_DEPTH))?;
    let returns = reference.entry.returns.as_ref().filter(|_| matches!(kind, TaskKind::Method | TaskKind::Scenario));
    let result_type =
        returns.and_then(|ty| Classes::of(&reference).input_type(ty, None)).filter(InputType::is_rebuildable);
    let task = Task {
        kind,
        inputs,
        result_type,
        compare,
        max_steps: max_steps.map_or(DEFAULT_MAX_STEPS, i64::unsigned_abs),
        sets_max_steps: max_steps.is_some(),
        max_depth: max_depth.map_or(DEFAULT_MAX_DEPTH, |depth| depth as u32),
        reference,
        requires: None,
        leave_out: LeaveOut::default(),
        illegal: None,
        weights: Vec::new(),
        world,
        contract,
    };
    let cannot = |why: Rejection| keys.error(format!("the inputs cannot be made: {}", why.diagnostic().message));
    Ok(Task { reference: task.adapted(task.reference.clone()).map_err(cannot)?, ..task })
}

/// What `compare` names.
fn aspects(keys: &Table) -> Checked<Option<Vec<&'static str>>> {
    let aspect = |entry: &Entry| entry.choice(&["return", "arguments", "output", "files"].map(|name| (name, name)));
    keys.optional("compare", |entry| match entry.list() {
        Ok([]) => Err(entry.error(r#"nothing is compared: name "return", "arguments", "output" or "files""#)),
        Ok(aspects) => aspects.iter().map(aspect).collect(),
        Err(_) => Ok(vec![aspect(entry)?]),
    })
}

fn compare(keys: &Table, kind: &TaskKind, reference: &Solution) -> Checked<Compare> {
    let returns = reference.entry.returns.is_some();
    let stated = aspects(keys)?;
    let is_method = matches!(kind, TaskKind::Method | TaskKind::Scenario);
    let aspects = match kind {
        TaskKind::Harness => Vec::new(),
        TaskKind::Program { .. } => stated.unwrap_or(vec!["output"]),
        TaskKind::Calls(calls) => {
            stated.into_iter().flatten().chain(["return"]).chain(calls.compares_output.then_some("output")).collect()
        }
        _ if returns => stated.unwrap_or(vec!["return"]),
        TaskKind::Method if !printing::may_print(reference) => stated.unwrap_or(vec!["arguments"]),
        TaskKind::Method | TaskKind::Scenario => stated.unwrap_or(vec!["arguments", "output"]),
    };
    Ok(Compare {
        result: returns && aspects.contains(&"return"),
        arguments: is_method && aspects.contains(&"arguments"),
        output: Some(output_rule(keys)?).filter(|_| aspects.contains(&"output")),
        output_before_exception: keys.optional("output_before_exception", Entry::flag)?.unwrap_or(true),
        files: Some(output_rule(keys)?).filter(|_| aspects.contains(&"files")),
        is_per_call: matches!(kind, TaskKind::Calls(_)),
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
        ("words", OutputMode::Words(super::Symbols::NONE)),
        ("numbers", OutputMode::Numbers),
        ("last-numbers", OutputMode::LastNumbers(last)),
        ("last-line", OutputMode::LastLine),
    ];
    let mode = keys.optional("output", |entry| entry.choice(&modes))?.unwrap_or(OutputMode::Lines);
    let ignore_case = keys.optional("ignore_case", Entry::flag)?.unwrap_or(matches!(mode, OutputMode::Words(_)));
    let prompts = keys.optional("prompts", |entry| entry.choice(&[("compare", false), ("ignore", true)]))?;
    match keys.get("last") {
        Some(entry) if !matches!(mode, OutputMode::LastNumbers(_)) => {
            Err(entry.error(r#"this counts numbers: add `output = "last-numbers"`"#))
        }
        _ => Ok(OutputRule { mode, ignore_case, ignore_prompts: prompts.unwrap_or(false) }),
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
