//! The files of a new exercise, guessed from its reference.

use std::sync::Arc;

use super::class_scaffold;
use crate::exercise::{Classes, InputType, Solution, example, toml_key};
use crate::inspect::{Code, zero_literal};
use crate::ir::{ClassSource, Origin, Primitive, simple_name};
use crate::java::syntax::ast::{Expr, ExprKind};
use crate::java::syntax::walk::Node;
use crate::java::{self, DeclaredClass, Options, Signature, SourceFile, Unit};

pub struct Scaffold {
    /// The method under test, or the program's class.
    pub name: String,
    /// `exercise.toml`, `Starter.java` and `statement.md`.
    pub files: [(&'static str, String); 3],
}

const OPTIONAL_KEYS: &str = r#"
# Remove the `#` from any of these that you want.
# requires = "..."                  # a Java condition: only the inputs that meet it count
# forbid = ["Arrays.sort"]          # calls and constructs that students may not use
# require = ["recursion"]
# marking = "all-or-nothing"        # the default gives partial credit
# hints = { show = "inputs" }       # the most that hints tell: bar, inputs, region, lines or edit
"#;

/// The error says what is wrong, and how to mend it.
pub fn scaffold(reference: SourceFile, method: Option<&str>, class: Option<&str>) -> Result<Scaffold, String> {
    let files = [reference];
    let own = java::compile(&files, &Options::new(Origin::Reference)).map_err(|why| why.diagnostic().render(&files))?;
    let own = Arc::new(own);
    let as_solution = |entry: &Signature| Solution::new(own.clone(), Vec::new(), entry.clone());
    let declared = own.signatures().iter().filter(|found| found.class_is_top_level && !found.is_inherited);
    let candidates: Vec<Solution> = declared.filter(|found| !found.name.starts_with('<')).map(as_solution).collect();
    let chosen = choose(&candidates, method);
    let is_callable = chosen
        .as_ref()
        .is_ok_and(|it| it.entry.is_static || it.entry.can_instantiate && !has_state(&own, &it.entry.class));
    let with_state = own.classes().iter().filter(|it| has_state(&own, &it.name) && !it.constructors.is_empty());
    let likeliest = with_state
        .max_by_key(|it| class_scaffold::offered(&own, it).len())
        .filter(|_| method.is_none() && !is_callable);
    let named = |name| {
        own.classes().iter().find(|it| &*it.simple_name == name).ok_or_else(|| format!("it has no class `{name}`"))
    };
    if let Some(class) = class.map(named).transpose()?.or(likeliest) {
        return class_exercise(&own, class);
    }
    let solution = chosen?;
    if solution.entry.name == "main" { Ok(program(solution)) } else { method_exercise(solution) }
}

fn has_state(unit: &Unit, class: &str) -> bool {
    unit.class(class).is_some_and(|class| class.fields.iter().any(|field| !field.is_static))
}

fn class_exercise(unit: &Unit, class: &DeclaredClass) -> Result<Scaffold, String> {
    let class_scaffold::ClassExercise { keys, tables, starter } = class_scaffold::guess(unit, class)?;
    Ok(assemble(&class.simple_name, &keys, &tables, starter, &format!("Write the class `{}`.", class.simple_name)))
}

/// The method that is asked for, or else the only one that no other calls, leaving `main` aside if it reads nothing.
fn choose<'a>(candidates: &'a [Solution], method: Option<&str>) -> Result<&'a Solution, String> {
    let named =
        |name: &str| candidates.iter().filter(|each| each.entry.name == name).min_by_key(|each| !each.entry.is_public);
    let names = |solutions: &[&Solution]| {
        solutions.iter().map(|each| format!("`{}`", each.entry.name)).collect::<Vec<_>>().join(", ")
    };
    if candidates.is_empty() {
        return Err("it has no method to grade".into());
    }
    if let Some(method) = method {
        return named(method)
            .ok_or_else(|| format!("it has no method `{method}`, only {}", names(&Vec::from_iter(candidates))));
    }
    let reads_input = |main: &&Solution| {
        Code::of(main).files().iter().any(|file| file.text.contains("System.in") || file.text.contains("IO.readln"))
    };
    if let Some(main) = named("main").filter(reads_input) {
        return Ok(main);
    }
    let methods: Vec<&Solution> = candidates.iter().filter(|each| each.entry.name != "main").collect();
    let calls = |caller: &Solution, name: &str| {
        caller.entry.name != name
            && Code::of(caller)
                .expressions()
                .any(|expr| matches!(&expr.kind, ExprKind::Call(call) if &*call.name.name == name))
    };
    let is_helper = |each: &&Solution| methods.iter().any(|caller| calls(caller, &each.entry.name));
    let outermost: Vec<&Solution> = methods.iter().copied().filter(|each| !is_helper(each)).collect();
    match (&outermost[..], &methods[..]) {
        ([only], _) => Ok(only),
        (_, []) => Ok(&candidates[0]),
        _ => Err(format!("say which method to grade with --method: it has {}", names(&methods))),
    }
}

fn method_exercise(solution: &Solution) -> Result<Scaffold, String> {
    let entry = &solution.entry;
    let mut inputs = String::from("[inputs]\n");
    for parameter in &entry.parameters {
        let ty = Classes::of(solution).input_type(&parameter.ty, None).ok_or_else(|| {
            format!(
                "`{}` is a `{}`, which cannot be an input: write a Harness.java that builds one from simple values",
                parameter.name, parameter.ty
            )
        })?;
        inputs += &format!("{} = {}\n", toml_key(&parameter.name), example(&ty));
    }
    let parameters: Vec<String> = entry.parameters.iter().map(|each| format!("{} {}", each.ty, each.name)).collect();
    let returns = entry.returns.as_ref().map(ToString::to_string);
    let declaration = format!("{} {}({})", returns.as_deref().unwrap_or("void"), entry.name, parameters.join(", "));
    let imports = if declaration.contains('<') { "import java.util.*;\n\n" } else { "" };
    let result = returns.map(|ty| format!("        return {};\n", zero_literal(&ty))).unwrap_or_default();
    let modifier = if entry.is_static { "static " } else { "" };
    let starter = format!(
        "{imports}public class Solution {{\n    public {modifier}{declaration} {{\n        // Your code goes here.\n{result}    }}\n}}\n"
    );
    Ok(assemble(
        &entry.name,
        &format!("method = {:?}", entry.name),
        &inputs,
        starter,
        &format!("Write `{declaration}`."),
    ))
}

fn program(solution: &Solution) -> Scaffold {
    let code = Code::of(solution);
    let (mut template, mut inputs, mut names) = (String::new(), String::from("[inputs]\n"), Vec::new());
    for (name, ty) in values_read(&code) {
        let name = name.filter(|name| !names.contains(name)).unwrap_or_else(|| format!("value{}", names.len() + 1));
        let bounds = example(&ty);
        let bounds = bounds.strip_prefix('{').unwrap_or(" values = [true, false] }");
        template += &format!("{{{name}}}\\n");
        inputs += &format!("{} = {{ type = \"{ty}\",{bounds}\n", toml_key(&name));
        names.push(name);
    }
    let keys = format!(
        "# What the program reads. This is a guess: where it reads in a loop, use an array, as in \"{{xs.length}}\\n{{xs}}\\n\".\n\
         stdin = \"{template}\"\n# \"words\" ignores spacing, case and punctuation, and \"numbers\" all but the numbers.\noutput = \"lines\"\n\
         # prompts = \"ignore\"                # students may ask for input in their own words, or not at all"
    );
    let starter = "import java.util.Scanner;\n\npublic class Solution {\n    public static void main(String[] args) {\n        \
                   Scanner in = new Scanner(System.in);\n        // Your code goes here.\n    }\n}\n";
    assemble(
        simple_name(&solution.entry.class),
        &keys,
        &inputs,
        starter.into(),
        "Write a program that reads its input and prints the answer.",
    )
}

/// Each value that a Scanner or a reader is asked for, with the variable that it goes into.
fn values_read(code: &Code) -> Vec<(Option<String>, InputType)> {
    let read_by = |expr: &Expr| {
        let ExprKind::Call(call) = &expr.kind else { return None };
        let name = &*call.name.name;
        let ty = name.strip_prefix("next").or(name.strip_prefix("parse")).map(str::to_lowercase);
        match Primitive::ALL.into_iter().find(|primitive| Some(primitive.keyword()) == ty.as_deref()) {
            Some(primitive) => Some(InputType::Primitive(primitive)),
            None => ["next", "nextLine", "readLine", "readln"].contains(&name).then_some(InputType::Text),
        }
    };
    let (mut values, mut variable, mut read_until) = (Vec::new(), None, 0);
    for node in code.nodes() {
        match node {
            Node::Variable(declared) => variable = Some(declared),
            // A line that is read only to be thrown away is no input.
            Node::Stmt(stmt)
                if code.text(stmt.span).ends_with(".nextLine();") && !code.text(stmt.span).contains(' ') =>
            {
                read_until = stmt.span.end
            }
            Node::Expr(expr) if expr.span.start >= read_until => {
                let Some(ty) = read_by(expr) else { continue };
                let target = variable.filter(|variable| crate::inspect::encloses(variable.span, expr.span));
                values.push((target.map(|variable| variable.name.name.to_string()), ty));
                read_until = expr.span.end;
            }
            _ => {}
        }
    }
    values
}

fn assemble(name: &str, keys: &str, tables: &str, starter: String, task: &str) -> Scaffold {
    let settings = format!(
        "format = 1\ntitle = {name:?}\n{keys}\n{OPTIONAL_KEYS}\n# Every combination of these values is checked. \
         Both ends of a range are included.\n{tables}"
    );
    let statement = format!("{task}\n\nSay here what it should do, and give an example.\n");
    Scaffold {
        name: name.into(),
        files: [("exercise.toml", settings), ("Starter.java", starter), ("statement.md", statement)],
    }
}
