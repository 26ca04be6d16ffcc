//! Where an input is encoded, a run starts in a class written here, which decodes the inputs and calls the entry.

use std::sync::Arc;

use super::classes::{self, Alias};
use super::scenario::misfit;
use crate::exercise::Solution;
use crate::input::{Decoder, InputType, NamedClass};
use crate::ir::{Origin, Type, simple_name};
use crate::java::{self, Options, Rejection, Signature, SourceFile, Unit};

/// Stands for the entry's class, whose own name an input's class may have too.
const ENTRY: &str = "EntryOfTheRun";

/// The solution with its adapter, if it needs one. `inputs` start with those for the entry's parameters.
pub fn added<'a>(mut solution: Solution, inputs: impl Iterator<Item = &'a InputType>) -> Result<Solution, Rejection> {
    let inputs: Vec<&InputType> = inputs.take(solution.entry.parameters.len()).collect();
    if !inputs.iter().any(|ty| ty.is_encoded()) {
        return Ok(solution);
    }
    let file = SourceFile { name: "exercise.toml".into(), text: source(&solution.entry, &inputs) };
    let mut aliases = aliases(&solution.own, &solution.others, inputs.iter().flat_map(|ty| ty.classes()))?;
    for unit in solution.units() {
        // Each unit must be in sight, since the entry's signature may name a class of any.
        let class = unit.classes().iter().min_by_key(|class| class.name != solution.entry.class);
        aliases.extend(
            class.map(|it| (if it.name == solution.entry.class { ENTRY } else { "" }, &**unit, it.name.clone())),
        );
    }
    let adapter =
        java::compile(&[file], &Options { aliases, dialect: solution.own.dialect(), ..Options::new(Origin::Harness) })
            .map_err(|why| misfit(&why))?;
    solution.adapter = adapter.signatures().first().cloned();
    solution.others.push(Arc::new(adapter));
    Ok(solution)
}

/// What the simple name of each class means: the very class if it is among `others`, or else the one in `own`.
pub fn aliases<'a>(
    own: &'a Unit,
    others: &'a [Arc<Unit>],
    named: impl Iterator<Item = &'a NamedClass>,
) -> Result<Vec<Alias<'a>>, Rejection> {
    let alias = |NamedClass { name, simple_name, .. }: &'a NamedClass| {
        if let Some(unit) = others.iter().find(|unit| unit.classes().iter().any(|class| class.name == *name)) {
            return Ok((&**simple_name, &**unit, name.clone()));
        }
        let class = classes::called(own, simple_name)?.ok_or_else(|| classes::missing(own, simple_name, &[]))?;
        Ok((&**simple_name, own, class.name.clone()))
    };
    named.map(alias).collect()
}

fn source(entry: &Signature, inputs: &[&InputType]) -> String {
    let (mut decoder, mut parameters, mut statements, mut arguments) =
        (Decoder::default(), Vec::new(), String::new(), Vec::new());
    for (at, (ty, parameter)) in inputs.iter().zip(&entry.parameters).enumerate() {
        let name = Decoder::type_name(ty);
        parameters.push(match ty {
            _ if ty.is_encoded() => format!("Object[] held{at}"),
            InputType::Primitive(_) | InputType::Boxed(_) => format!("{} input{at}", parameter.ty),
            _ => format!("{name} input{at}"),
        });
        if ty.is_encoded() {
            let decoded = decoder.decoded(ty, &format!("held{at}[0]"));
            statements += &format!("{name} input{at} = {decoded}; held{at}[0] = input{at};\n");
        }
        arguments.push(format!("input{at}"));
    }
    let receiver = if entry.is_static { ENTRY.into() } else { format!("new {ENTRY}()") };
    let call = format!("{receiver}.{}({})", entry.name, arguments.join(", "));
    let (returns, last) = match entry.returns.as_ref().map(|ty| &ty.erased) {
        None => ("void", call),
        Some(Type::Primitive(primitive)) => (primitive.keyword(), format!("return {call}")),
        Some(_) => ("Object", format!("return {call}")),
    };
    format!(
        "class AdapterOf{} {{\nstatic {returns} start({}) throws Throwable {{\n{statements}{last};\n}}\n{}}}",
        simple_name(&entry.class),
        parameters.join(", "),
        decoder.source()
    )
}
