//! The keys and the starter of an exercise on a class, guessed from its reference.

use crate::exercise::{Classes, example_of_arguments, example_of_members, toml_key};
use crate::inspect::zero_literal;
use crate::ir::Instr;
use crate::java::{DeclaredClass, Parameter, Signature, Unit};

/// How the library's methods that change an object begin.
const CHANGING: [&str; 13] =
    ["add", "append", "clear", "insert", "merge", "next", "offer", "poll", "pop", "push", "put", "remove", "set"];

pub struct ClassExercise {
    /// Those above the first table.
    pub keys: String,
    pub tables: String,
    pub starter: String,
}

/// The instance methods that other classes may call.
pub fn offered<'a>(unit: &'a Unit, class: &DeclaredClass) -> Vec<&'a Signature> {
    unit.signatures().iter().filter(|it| it.class == class.name && !it.is_static && !it.is_private).collect()
}

pub fn guess(unit: &Unit, class: &DeclaredClass) -> Result<ClassExercise, String> {
    let (name, classes) = (&class.simple_name, Classes::of_units([unit].into_iter()));
    let constructor =
        class.constructors.first().ok_or_else(|| format!("`{name}` has no constructor that others may call"))?;
    let spelling = |callable: &str, parameters: &[Parameter]| match classes.callable(callable, parameters, None) {
        Ok(callable) => Ok(example_of_arguments(&callable, example_of_members)),
        Err(Parameter { name, ty }) => {
            Err(format!("`{ty} {name}`, a parameter of `{callable}`, needs values that cannot be guessed"))
        }
    };
    let methods = offered(unit, class);
    let (mut observers, mut called): (Vec<&Signature>, Vec<_>) =
        methods.iter().filter(|it| it.name != "hashCode").partition(|method| only_observes(unit, method));
    if called.is_empty() {
        called = std::mem::take(&mut observers);
    }
    let mut table = String::new();
    for (position, method) in called.iter().enumerate() {
        let overloads = || called.iter().filter(|other| other.name == method.name);
        if called[..position].iter().all(|earlier| earlier.name != method.name) {
            table += &match overloads().map(|it| spelling(&it.name, &it.parameters)).collect::<Result<Vec<_>, _>>() {
                Ok(spellings) if spellings.len() == 1 => format!("{} = {}\n", toml_key(&method.name), spellings[0]),
                Ok(spellings) => format!("{} = [{}]\n", toml_key(&method.name), spellings.join(", ")),
                Err(why) => format!("# {why}\n"),
            };
        }
    }
    let observe: Vec<&str> = observers.iter().map(|method| method.name.as_str()).collect();
    let new = if constructor.is_empty() { String::new() } else { format!("new = {}\n", spelling(name, constructor)?) };
    Ok(ClassExercise {
        keys: format!("class = {name:?}\nobserve = {observe:?}    # called after the constructor and after each call"),
        tables: format!("[calls]\nlength = {{ min = 0, max = 4 }}\n{new}\n[calls.methods]\n{table}"),
        starter: starter(name, constructor, &methods),
    })
}

/// Whether a method has no parameters, gives a result, and seems to change nothing.
fn only_observes(unit: &Unit, method: &Signature) -> bool {
    let changes = |instruction: &Instr| match instruction {
        Instr::SetField { .. } | Instr::SetStatic { .. } | Instr::SetItem { .. } | Instr::Throw { .. } => true,
        Instr::Call { callee, .. } if callee.class == method.class => unit.bodies().any(|(_, it, body)| {
            it.selector == callee.selector && body.code.iter().any(|it| matches!(it, Instr::SetField { .. }))
        }),
        Instr::Call { callee, .. } => CHANGING.iter().any(|verb| callee.selector.starts_with(verb)),
        _ => false,
    };
    let mut own = unit.bodies().filter(|(class, it, _)| class.name == method.class && it.selector == method.selector);
    let returns_itself =
        method.returns.as_ref().is_some_and(|ty| ty.erased == crate::ir::Type::Class(method.class.clone()));
    method.parameters.is_empty()
        && method.returns.is_some()
        && !returns_itself
        && (method.name == "toString" || own.all(|(.., body)| !body.code.iter().any(changes)))
}

fn starter(class: &str, constructor: &[Parameter], methods: &[&Signature]) -> String {
    let list = |parameters: &[Parameter]| {
        parameters.iter().map(|it| format!("{} {}", it.ty, it.name)).collect::<Vec<_>>().join(", ")
    };
    let mut members =
        vec![format!("    public {class}({}) {{\n        // Your code goes here.\n    }}\n", list(constructor))];
    for method in methods {
        let returns = method.returns.as_ref().map(ToString::to_string);
        let result = returns.as_ref().map(|ty| format!("        return {};\n", zero_literal(ty))).unwrap_or_default();
        let returns = returns.as_deref().unwrap_or("void");
        members.push(format!(
            "    public {returns} {}({}) {{\n{result}    }}\n",
            method.name,
            list(&method.parameters)
        ));
    }
    let imports = if members.iter().any(|member| member.contains('<')) { "import java.util.*;\n\n" } else { "" };
    format!("{imports}public class {class} {{\n{}}}\n", members.join("\n"))
}
