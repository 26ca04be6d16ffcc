//! A task with no reference: a method that checks itself with `assert`.

use std::sync::Arc;

use super::contract::{Contract, Wanted, is_callable};
use super::keys::{Checked, ExerciseError, Table};
use super::{Solution, Task, TaskKind, inputs, read};
use crate::input::Callable;
use crate::ir::Origin;
use crate::java::{self, Options, Signature, SourceFile, Unit};
use crate::words::suggestion;

/// What the command line says about the method to verify.
pub struct Verification<'a> {
    pub method: Option<&'a str>,
    /// Each is `name=LOW..HIGH`, or `name=` and a spelling as in `exercise.toml`.
    pub bounds: &'a [String],
    pub requires: Option<&'a str>,
    pub max_steps: Option<u64>,
}

const FLAG: &str = "--input";

impl Task {
    pub fn verification(files: &[SourceFile], request: &Verification) -> Checked<Task> {
        let options = Options { assertions: true, ..Options::new(Origin::Submission) };
        let own = Arc::new(java::compile(files, &options).map_err(|why| read::rejected(&why, files))?);
        let file = files.first().map_or("", |file| &file.name);
        let entry = method(&own, request.method).map_err(|message| ExerciseError::in_file(file, message))?;
        let solution = Solution::new(own.clone(), Vec::new(), entry.clone());
        let parameters = read::parameters(&solution, &Table::parse(FLAG, "")?, file)?;
        let without_line = |error| ExerciseError { line: None, ..error };
        let keys = Table::parse(FLAG, &as_toml(request.bounds, &parameters)?).map_err(without_line)?;
        let inputs = inputs::for_parameters(&keys, &read::parameters(&solution, &keys, file)?).map_err(without_line)?;

        let (wanted, reference_class) = (Wanted::Method(entry.clone()), entry.class.clone());
        let contract = Contract {
            wanted,
            support: None,
            reference: own.clone(),
            reference_class,
            starter_classes: Vec::new(),
            classes: Vec::new(),
        };
        let mut task = read::task(&keys, TaskKind::Harness, inputs, contract, solution)?;
        (task.max_steps, task.sets_max_steps) = (request.max_steps.unwrap_or(task.max_steps), true);
        if let Some(text) = request.requires {
            let condition = task.condition("--requires", text).and_then(|condition| match condition.reads_result {
                true => Err("this may read only the inputs, not `result`".into()),
                false => Ok(condition),
            });
            task.requires = Some(condition.map_err(|message| ExerciseError::in_file("--requires", message))?);
        }
        Ok(task)
    }
}

/// With no name given: the only method, or else the only one with an `assert`.
fn method(unit: &Unit, name: Option<&str>) -> Result<Signature, String> {
    let mut methods: Vec<&Signature> =
        unit.signatures().iter().filter(|method| is_callable(method) && !method.is_inherited).collect();
    methods.sort_by_key(|method| (method.span.file, method.span.start));
    let names: Vec<&str> = methods.iter().map(|method| method.name.as_str()).collect();
    if let Some(name) = name {
        let found = methods.iter().find(|method| method.name == name).map(|method| (*method).clone());
        return found.ok_or_else(|| format!("there is no method `{name}` to call. {}", suggestion(name, &names)));
    }
    let asserts = |position: usize| {
        let span = methods[position].span;
        let text = &unit.files()[span.file as usize].text;
        let next = methods.get(position + 1).map(|next| next.span).filter(|next| next.file == span.file);
        let body = text.get(span.start as usize..next.map_or(text.len(), |next| next.start as usize));
        body.is_some_and(|body| body.contains("assert ") || body.contains("assert("))
    };
    let narrowings: [&dyn Fn(usize) -> bool; 3] =
        [&|position| names[position] != "main", &asserts, &|position| methods[position].is_public];
    let mut candidates: Vec<usize> = (0..methods.len()).collect();
    for keeps in narrowings {
        if candidates.iter().any(|&position| keeps(position)) {
            candidates.retain(|&position| keeps(position));
        }
    }
    match candidates[..] {
        [only] => Ok(methods[only].clone()),
        [] => Err("there is no method to verify".into()),
        _ => Err(format!("choose a method with --method: there are `{}`", names.join("`, `"))),
    }
}

fn as_toml(bounds: &[String], method: &Callable) -> Checked<String> {
    let mut toml = String::from("[inputs]\n");
    let mut given = Vec::new();
    for bound in bounds {
        let (name, spelling) = bound.split_once('=').ok_or_else(|| {
            ExerciseError::in_file(FLAG, format!("write a name and its values, as in x=0..99, not {bound:?}"))
        })?;
        let spelling = match spelling.trim().split_once("..") {
            Some((low, high)) if !spelling.contains('{') => format!("{{ min = {low}, max = {high} }}"),
            _ if spelling.trim() == "any" => r#""any""#.into(),
            _ => spelling.into(),
        };
        toml += &format!("{:?} = {spelling}\n", name.trim());
        given.push(name.trim());
    }
    for (name, ty) in
        method.label.parts.iter().zip(&method.parameters).filter(|(name, _)| !given.contains(&name.as_str()))
    {
        if inputs::whole(ty).is_none() {
            let example = inputs::example(ty);
            return Err(ExerciseError::in_file(
                FLAG,
                format!("`{ty} {name}` needs bounds: add {FLAG} '{name}={example}'"),
            ));
        }
        toml += &format!("{name:?} = \"any\"\n");
    }
    Ok(toml)
}
