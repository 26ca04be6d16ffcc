//! Writes the Java that makes inputs from their plain forms.

use super::{Callable, InputType};

/// Gathers static methods for a class in which the inputs' classes go by their simple names.
#[derive(Default)]
pub struct Decoder {
    methods: Vec<(InputType, String)>,
}

impl Decoder {
    /// An expression for the value whose plain form is the `Object` that `plain` gives.
    pub fn decoded(&mut self, ty: &InputType, plain: &str) -> String {
        match ty {
            InputType::Primitive(primitive) => format!("({ty}) ({}) {plain}", InputType::Boxed(*primitive)),
            InputType::Boxed(_) | InputType::Text => format!("({ty}) {plain}"),
            _ => format!("decode{}({plain})", self.method(ty)),
        }
    }

    /// The arguments of a call, whose plain forms are in the `Object[]` called `parts`.
    pub fn arguments(&mut self, callable: &Callable) -> String {
        let arguments =
            callable.parameters.iter().enumerate().map(|(at, ty)| self.decoded(ty, &format!("parts[{at}]")));
        arguments.collect::<Vec<_>>().join(", ")
    }

    /// The methods that the expressions call.
    pub fn source(&self) -> String {
        let method = |(number, (ty, body)): (usize, &(InputType, String))| {
            let header = format!("static {} decode{number}(Object plain) throws Throwable", Decoder::type_name(ty));
            format!("{header} {{\nif (plain == null) return null;\n{body}\n}}\n")
        };
        self.methods.iter().enumerate().map(method).collect()
    }

    /// The class that a value is made as. It is raw, so that it suits whatever type arguments a solution has.
    pub fn type_name(ty: &InputType) -> String {
        match ty {
            InputType::Array(item) => Decoder::type_name(item) + "[]",
            InputType::List(_) => "java.util.ArrayList".into(),
            InputType::Set(_) => "java.util.HashSet".into(),
            InputType::Map(..) => "java.util.HashMap".into(),
            other => other.to_string(),
        }
    }

    fn method(&mut self, ty: &InputType) -> usize {
        self.methods.iter().position(|(known, _)| known == ty).unwrap_or_else(|| {
            let body = self.body(ty);
            self.methods.push((ty.clone(), body));
            self.methods.len() - 1
        })
    }

    fn body(&mut self, ty: &InputType) -> String {
        const PARTS: &str = "Object[] parts = (Object[]) plain;";
        let name = Decoder::type_name(ty);
        let filled = |empty: String, step: usize, statement: String| {
            format!(
                "{PARTS} {name} made = {empty};\nfor (int i = 0; i < parts.length; i += {step}) {statement};\nreturn made;"
            )
        };
        match ty {
            InputType::Primitive(_) | InputType::Boxed(_) | InputType::Text => {
                format!("return {};", self.decoded(ty, "plain"))
            }
            InputType::Array(item) => {
                let empty = format!("new {}", name.replacen("[]", "[parts.length]", 1));
                filled(empty, 1, format!("made[i] = {}", self.decoded(item, "parts[i]")))
            }
            InputType::List(item) | InputType::Set(item) => {
                filled(format!("new {name}()"), 1, format!("made.add({})", self.decoded(item, "parts[i]")))
            }
            InputType::Map(key, value) => {
                let (key, value) = (self.decoded(key, "parts[i]"), self.decoded(value, "parts[i + 1]"));
                filled(format!("new {name}()"), 2, format!("made.put({key}, {value})"))
            }
            InputType::Enum(_, constants) => {
                let Some((last, others)) = constants.split_last() else { return "return null;".into() };
                let test = |constant| format!("if (\"{constant}\".equals(plain)) return {name}.{constant};\n");
                format!("{}return {name}.{last};", others.iter().map(test).collect::<String>())
            }
            InputType::Object(_, constructor) => format!("{PARTS} return new {name}({});", self.arguments(constructor)),
            InputType::Call(methods) => {
                let names: Vec<String> = methods.iter().map(|method| format!("\"{}\"", method.label.name)).collect();
                format!("{PARTS} return new String[] {{{}}}[parts.length - 1];", names.join(", "))
            }
        }
    }
}
