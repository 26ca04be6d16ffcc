//! Writes the class that makes a sequence of calls, and compiles it against a solution's class.

use super::classes::{self, Alias};
use super::names::source_name;
use super::{Contract, NOWHERE, adapter};
use crate::exercise::calls::{Calls, END_OF_STEP, Method};
use crate::input::{Decoder, InputType};
use crate::ir::{Primitive, Type};
use crate::java::{DeclaredClass, Rejection, SourceFile, Unit};

/// Copies a result, so that later calls do not change it. `OWN` stands for the tests of the solution's own classes.
const KEPT: &str = "static Object kept(Object result) throws Throwable {
    OWN
    if (result instanceof CharSequence) return result.toString();
    if (result instanceof java.util.Set) {
        java.util.Set copy = new java.util.HashSet();
        for (Object member : ((java.util.Set) result).toArray()) copy.add(kept(member));
        return copy;
    }
    if (result instanceof java.util.Map) {
        java.util.Map copy = new java.util.HashMap((java.util.Map) result);
        for (Object key : copy.keySet().toArray()) copy.put(key, kept(copy.get(key)));
        return copy;
    }
    if (result instanceof java.util.Collection) result = ((java.util.Collection) result).toArray();
    if (result instanceof Object[]) {
        Object[] items = (Object[]) result, copy = new Object[items.length];
        for (int i = 0; i < copy.length; i++) copy[i] = kept(items[i]);
        return new java.util.ArrayList(java.util.Arrays.asList(copy));
    }
";

impl Contract {
    /// The caller, for the class of the reference's name, or else the only one that has what is called.
    pub(super) fn caller(&self, calls: &Calls, own: &Unit) -> Result<Unit, Rejection> {
        let file = SourceFile { name: "exercise.toml".into(), text: source(calls) };
        if let Some(class) = classes::called(own, &calls.class.simple_name)? {
            return self.compile_caller(&file, calls, own, class);
        }
        let has = |class: &DeclaredClass, name: &str| {
            own.signatures().iter().any(|it| it.class == class.name && it.name == name)
        };
        let missing =
            |class: &&DeclaredClass| calls.all_methods().filter(|it| !has(class, &it.callable.label.name)).count();
        let mut candidates: Vec<&DeclaredClass> =
            own.classes().iter().filter(|class| !class.constructors.is_empty()).collect();
        candidates.sort_by_key(missing);
        let compiled = candidates.into_iter().map(|class| (class, self.compile_caller(&file, calls, own, class)));
        let (mut fitting, misfits): (Vec<_>, Vec<_>) = compiled.partition(|(_, caller)| caller.is_ok());
        let names = self.expected_names();
        fitting.sort_by_key(|(class, _)| (!names.has(&class.name), names.looks_spare(&class.name)));
        if let [(first, _), (second, _), ..] = &fitting[..]
            && !names.has(&first.name)
            && names.looks_spare(&first.name) == names.looks_spare(&second.name)
        {
            let both = format!("both `{}` and `{}`", source_name(&first.name), source_name(&second.name));
            return Err(Rejection::unsupported(
                second.span,
                format!("{both} have what the exercise calls, so it is not clear which to grade"),
            ));
        }
        let best = fitting.into_iter().chain(misfits).next();
        best.map_or_else(|| Err(classes::missing(own, &calls.class.simple_name, &[])), |(_, caller)| caller)
    }

    fn compile_caller(
        &self,
        file: &SourceFile,
        calls: &Calls,
        own: &Unit,
        class: &DeclaredClass,
    ) -> Result<Unit, Rejection> {
        let misfit = |reason: &str| {
            format!("the class `{}` does not have what the exercise calls: {reason}", source_name(&class.name))
        };
        let declares_text =
            |unit: &Unit, class: &str| unit.signatures().iter().any(|it| *it.class == *class && it.name == "toString");
        // `Object`'s would compile, and give text that differs between runs.
        if calls.all_methods().any(|it| it.callable.label.name == "toString")
            && class.kind != crate::java::syntax::ast::ClassKind::Record
            && !declares_text(own, &class.name)
        {
            return Err(Rejection::error(class.span, misfit("it has no `public String toString()`")));
        }
        let callables = calls.methods.iter().map(|method| &method.callable).chain([&calls.constructor]);
        let used = callables.flat_map(|it| &it.parameters).flat_map(InputType::classes).chain(&calls.shown_as_text);
        let support: Vec<_> = self.support.iter().cloned().collect();
        let mut aliases: Vec<Alias> = adapter::aliases(own, &support, used.filter(|it| **it != calls.class))?;
        aliases.push((&calls.class.simple_name, own, class.name.clone()));
        self.compile_using(file, aliases).map_err(|rejection| match &rejection {
            Rejection::Error(error) => Rejection::error(class.span, misfit(&error.message)),
            Rejection::Unsupported(gap) => Rejection::unsupported(NOWHERE, misfit(&gap.message)),
        })
    }
}

/// The objects are left in static fields, as the state of the run.
fn source(calls: &Calls) -> String {
    let (class, mut decoder) = (&calls.class.simple_name, Decoder::default());
    let (mut parameters, mut arguments) = (String::new(), Vec::new());
    for (at, ty) in calls.constructor.parameters.iter().enumerate() {
        parameters +=
            &format!("{} input{at}, ", if ty.is_encoded() { "Object[]".into() } else { Decoder::type_name(ty) });
        arguments.push(if ty.is_encoded() {
            decoder.decoded(ty, &format!("input{at}[0]"))
        } else {
            format!("input{at}")
        });
    }
    let end = format!("System.out.print(\"\\u{END_OF_STEP:04x}\");");
    let caught = "catch (Throwable e) { thrown[step] = e.getClass().getSimpleName();";
    let make = |object: &str, arguments: &str| {
        format!("try {{ {object} = new {class}({arguments}); }} {caught} return both; }}\nstep++; if (PRINTS) {end}\n")
    };
    let step = |statement: String| format!("try {{ {statement} }} {caught} }}\nstep++; if (PRINTS) {end}\n");
    let mut objects = vec!["object"];
    let mut start = make("object", &arguments.join(", "));
    if let Some(values) = &calls.other {
        let literals: Vec<String> =
            calls.constructor.parameters.iter().zip(values).map(|(ty, it)| ty.literal(it)).collect();
        start += &make("other", &literals.join(", "));
        objects.push("other");
    }
    let observations = objects.iter().flat_map(|object| calls.observers.iter().map(move |it| call(object, it, "")));
    let observe: String = observations.map(step).collect();
    let case = |(position, method): (usize, &Method)| {
        format!(
            "case {}: {{ {} break; }}\n",
            position + 1,
            call("object", method, &decoder.arguments(&method.callable))
        )
    };
    let dispatch =
        step(format!("switch (call.length) {{\n{}}}", calls.methods.iter().enumerate().map(case).collect::<String>()));
    let (made, observed) = (objects.len(), objects.len() * calls.observers.len());
    let kept =
        if [&observe, &dispatch].iter().any(|code| code.contains("kept(")) { kept(calls) } else { String::new() };
    format!(
        "import java.util.*;\nclass Scenario {{\nstatic final boolean PRINTS = {};\nstatic {class} object, other;\n\
         static Object[] run({parameters}Object[] held) {{\nObject[] calls = (Object[]) held[0];\n\
         Object[] results = new Object[{made} + {observed} + calls.length * (1 + {observed})];\n\
         Object[] thrown = new Object[results.length], both = {{results, thrown}};\nint step = 0;\n{start}\
         for (int next = 0; ; next++) {{\n{observe}if (next == calls.length) return both;\n\
         Object[] call = (Object[]) calls[next], parts = (Object[]) call[call.length - 1];\n{dispatch}}}\n}}\n{kept}{}}}\n",
        calls.compares_output,
        decoder.source()
    )
}

/// Statements that make a call and note its result.
fn call(object: &str, method: &Method, arguments: &str) -> String {
    let call = format!("{object}.{}({arguments})", method.callable.label.name);
    let Some(returns) = &method.returns else { return call + ";" };
    match &returns.erased {
        Type::Class(name) if Primitive::boxed_by(name).is_none() && &**name != "java.lang.String" => {
            format!("results[step] = kept({call});")
        }
        Type::Array(_) => format!("results[step] = kept({call});"),
        _ => format!("{returns} result = {call}; results[step] = result;"),
    }
}

fn kept(calls: &Calls) -> String {
    let class = &calls.class.simple_name;
    let observed = calls.observers.iter().filter(|it| it.returns.is_some());
    let observed: Vec<String> = observed.map(|it| format!("(({class}) result).{}()", it.callable.label.name)).collect();
    let mut own = format!("if (result instanceof {class}) return kept(new Object[] {{{}}});\n", observed.join(", "));
    own.extend(
        calls
            .shown_as_text
            .iter()
            .map(|it| format!("if (result instanceof {}) return result.toString();\n", it.simple_name)),
    );
    let arrays = Primitive::ALL
        .map(|it| format!("if (result instanceof {0}[]) return (({0}[]) result).clone();\n", it.keyword()));
    format!("{}{}return result;\n}}\n", KEPT.replace("OWN", &own), arrays.concat())
}
