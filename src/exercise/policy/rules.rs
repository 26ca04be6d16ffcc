//! The constructs, calls and declarations that an exercise requires or forbids.

use std::fmt;

use super::structure::{self, Structure};
use crate::exercise::keys::{Checked, Entry, Table};
use crate::java::syntax::ast::BinaryOp;
use crate::words::nearest;

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub required: Vec<Rule>,
    pub forbidden: Vec<Rule>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    Construct(Construct),
    Structure(Structure),
    /// Alone, or in a compound assignment.
    Operator(BinaryOp),
    /// By simple names. `None` stands for any.
    Call {
        class: Option<String>,
        method: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    Recursion,
    Loops,
    For,
    ForEach,
    While,
    Do,
    If,
    Switch,
    Conditional,
    Break,
    Continue,
    Try,
    Throw,
    Lambdas,
    Streams,
    NewArrays,
    Fields,
}

/// Each with its name in `exercise.toml`, and its name in a sentence.
const CONSTRUCTS: [(Construct, &str, &str); 17] = [
    (Construct::Recursion, "recursion", "recursion"),
    (Construct::Loops, "loops", "a loop"),
    (Construct::For, "for", "a `for` loop"),
    (Construct::ForEach, "for-each", "a for-each loop"),
    (Construct::While, "while", "a `while` loop"),
    (Construct::Do, "do", "a `do` loop"),
    (Construct::If, "if", "`if`"),
    (Construct::Switch, "switch", "`switch`"),
    (Construct::Conditional, "?:", "`?:`"),
    (Construct::Break, "break", "`break`"),
    (Construct::Continue, "continue", "`continue`"),
    (Construct::Try, "try", "`try`"),
    (Construct::Throw, "throw", "`throw`"),
    (Construct::Lambdas, "lambdas", "a lambda or method reference"),
    (Construct::Streams, "streams", "a stream"),
    (Construct::NewArrays, "new-arrays", "a new array"),
    (Construct::Fields, "fields", "a field"),
];

const PRIVATE_FIELDS: &str = "private-fields";

impl Rules {
    pub fn read(table: &Table) -> Checked<Rules> {
        let mut rules = Rules::default();
        for (key, is_required) in [("require", true), ("forbid", false)] {
            let Some(entry) = table.get(key) else { continue };
            for item in if entry.text().is_ok() { std::slice::from_ref(entry) } else { entry.list()? } {
                match is_required {
                    // This is about every field, so it is kept as a ban on the other kind.
                    true if item.text()?.trim().replace(' ', "-") == PRIVATE_FIELDS => {
                        rules.forbidden.push(Rule::Structure(Structure::OpenField))
                    }
                    true => rules.required.push(Rule::read(item)?),
                    false => rules.forbidden.push(Rule::read(item)?),
                }
            }
        }
        match rules.required.iter().find(|rule| rules.forbidden.contains(rule)) {
            Some(both) => {
                Err(table.required("forbid")?.error(format!("{both} is required too: remove one of the two")))
            }
            None => Ok(rules),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.required.is_empty() && self.forbidden.is_empty()
    }
}

impl Rule {
    fn read(entry: &Entry) -> Checked<Rule> {
        let text = entry.text()?.trim();
        let construct = CONSTRUCTS.iter().find(|(_, name, _)| *name == text).map(|known| Rule::Construct(known.0));
        let operator = BinaryOp::ALL.into_iter().find(|op| op.symbol() == text).map(Rule::Operator);
        let structure = || Structure::parse(text).map(Rule::Structure);
        construct.or(operator).or_else(|| Rule::call(text)).or_else(structure).ok_or_else(|| {
            let names = CONSTRUCTS.map(|(_, name, _)| name);
            let structures = structure::NAMED.map(|(name, _)| name).into_iter().chain([PRIVATE_FIELDS]);
            let mend = match nearest(text, names.into_iter().chain(structures)) {
                Some(PRIVATE_FIELDS) => format!("`{PRIVATE_FIELDS}` goes in `require`"),
                Some(meant) => format!("Did you mean `{meant}`?"),
                None => format!(
                    "Write a call (`Arrays.sort`, `*.sort`), a class (`Math`), an operator (`%`), a declaration (`Dog extends Animal`, `method Box.add(Item)`), or one of `{}`",
                    names.join("`, `")
                ),
            };
            entry.error(format!("unknown rule {text:?}. {mend}"))
        })
    }

    /// `Arrays.sort`, `java.util.Arrays.sort()`, `*.sort`, `Math.*` or `Math`.
    fn call(text: &str) -> Option<Rule> {
        let is_name = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || "_$".contains(c));
        let is_class = |part: &str| is_name(part) && part.starts_with(char::is_uppercase);
        let parts: Vec<&str> = text.trim_end_matches("()").split('.').collect();
        let (class, method) = match parts[..] {
            [.., class] | [.., class, "*"] if is_class(class) => (Some(class), None),
            ["*", method] if is_name(method) => (None, Some(method)),
            [.., class, method] if is_class(class) && is_name(method) => (Some(class), Some(method)),
            _ => return None,
        };
        Some(Rule::Call { class: class.map(str::to_owned), method: method.map(str::to_owned) })
    }
}

/// As it is named in a sentence.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Rule::Construct(construct) => f.write_str(CONSTRUCTS[*construct as usize].2),
            Rule::Structure(structure) => structure.fmt(f),
            Rule::Operator(op) => write!(f, "`{}`", op.symbol()),
            Rule::Call { class, method } => {
                let parts: Vec<&str> = class.iter().chain(method).map(String::as_str).collect();
                write!(f, "`{}`", parts.join("."))
            }
        }
    }
}
