//! Rules about what a solution declares, such as `Dog extends Animal` or `private method isPrime(int)`.

use std::fmt;

use crate::java::syntax::ast::{ClassKind, Flags};
use crate::java::{DeclarationKind, plain_type};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Structure {
    /// A field that is neither private nor a constant.
    OpenField,
    /// A static field that is not `final`.
    StaticField,
    /// `None` stands for any class.
    Subtype {
        class: Option<String>,
        keyword: &'static str,
        ancestor: String,
    },
    Declared(Declared),
}

/// A class or a member. `None` stands for any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declared {
    pub kind: DeclarationKind,
    pub is_override: bool,
    pub flags: Flags,
    pub ty: Option<String>,
    /// The class that a member is in.
    pub class: Option<String>,
    pub name: Option<String>,
    pub parameters: Option<Vec<String>>,
}

const KINDS: [(&str, DeclarationKind); 8] = [
    ("class", DeclarationKind::Type(ClassKind::Class)),
    ("interface", DeclarationKind::Type(ClassKind::Interface)),
    ("enum", DeclarationKind::Type(ClassKind::Enum)),
    ("record", DeclarationKind::Type(ClassKind::Record)),
    ("field", DeclarationKind::Field),
    ("method", DeclarationKind::Method),
    ("override", DeclarationKind::Method),
    ("constructor", DeclarationKind::Constructor),
];

/// The rules of one word.
pub const NAMED: [(&str, Structure); 2] =
    [("non-private-fields", Structure::OpenField), ("static-fields", Structure::StaticField)];

impl Structure {
    pub fn parse(text: &str) -> Option<Structure> {
        let words: Vec<&str> = text.split_whitespace().collect();
        if let Some((_, named)) = NAMED.into_iter().find(|(name, _)| *name == words.join("-")) {
            return Some(named);
        }
        let link = words
            .iter()
            .enumerate()
            .find_map(|(at, word)| Some((at, ["extends", "implements"].into_iter().find(|it| it == word)?)));
        let Some((at, keyword)) = link else { return Declared::parse(text).map(Structure::Declared) };
        let (["class" | "interface", class] | [class]) = words[..at] else { return None };
        Some(Structure::Subtype {
            class: name_or_any(class)?,
            keyword,
            ancestor: name_or_any(&plain_type(&words[at + 1..].concat()))??,
        })
    }
}

impl Declared {
    /// `[modifiers] kind [type] [Class.]name[(types)]`.
    fn parse(text: &str) -> Option<Declared> {
        let text = without_type_arguments(text);
        let (head, parameters) = match text.split_once('(') {
            Some((head, list)) => {
                (head, Some(list.trim_end().strip_suffix(')')?.split(',').filter_map(parameter_type).collect()))
            }
            None => (&*text, None),
        };
        let mut words = head.split_whitespace().peekable();
        let mut flags = Flags::NONE;
        while let Some((flag, _)) = Flags::KEYWORDS.into_iter().find(|(_, word)| words.next_if_eq(word).is_some()) {
            flags = flags | flag;
        }
        let (word, kind) = KINDS.into_iter().find(|(word, _)| words.next_if_eq(word).is_some())?;
        let is_member = matches!(kind, DeclarationKind::Field | DeclarationKind::Method);
        let (ty, path) = match words.collect::<Vec<_>>()[..] {
            [path] => (None, path),
            [ty, path] if is_member => (Some(plain_type(ty)), path),
            _ => return None,
        };
        let (class, name) = match path.split_once('.') {
            Some((class, name)) if is_member => (name_or_any(class)?, name_or_any(name)?),
            None if kind == DeclarationKind::Constructor => (name_or_any(path)?, None),
            _ => (None, name_or_any(path)?),
        };
        let takes_parameters = matches!(kind, DeclarationKind::Method | DeclarationKind::Constructor);
        (takes_parameters || parameters.is_none()).then_some(Declared {
            kind,
            is_override: word == "override",
            flags,
            ty,
            class,
            name,
            parameters,
        })
    }
}

fn without_type_arguments(text: &str) -> String {
    let mut depth = 0;
    let is_outside = |character: &char| {
        depth += i32::from(*character == '<');
        let is_outside = depth == 0;
        depth -= i32::from(*character == '>');
        is_outside
    };
    text.chars().filter(is_outside).collect()
}

/// A parameter's name, if it is given, is left aside.
fn parameter_type(parameter: &str) -> Option<String> {
    parameter.split_whitespace().next().map(plain_type)
}

/// `Some(None)` for `*`.
fn name_or_any(text: &str) -> Option<Option<String>> {
    let is_name = !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_$".contains(c));
    (is_name || text == "*").then(|| is_name.then(|| text.into()))
}

/// As it is named in a sentence.
impl fmt::Display for Structure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Structure::OpenField => f.write_str("a field that is not `private`"),
            Structure::StaticField => f.write_str("a `static` field that is not `final`"),
            Structure::Subtype { class: Some(class), keyword, ancestor } => write!(f, "`{class} {keyword} {ancestor}`"),
            Structure::Subtype { class: None, keyword, ancestor } => write!(f, "a class that {keyword} `{ancestor}`"),
            Structure::Declared(declared) => declared.fmt(f),
        }
    }
}

impl fmt::Display for Declared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = KINDS.iter().find(|(_, kind)| *kind == self.kind).map(|(word, _)| *word);
        let words: Vec<&str> =
            self.flags.keywords().chain(self.is_override.then_some("overriding")).chain(kind).collect();
        let words = words.join(" ");
        write!(f, "{} {words}", if words.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })?;
        let ty = self.ty.as_ref().map(|ty| format!("{ty} "));
        let parameters = self.parameters.as_ref().map(|types| format!("({})", types.join(", ")));
        let code: String = [ty, self.name.clone(), parameters].into_iter().flatten().collect();
        if !code.is_empty() {
            write!(f, " `{}`", code.trim_end())?;
        }
        self.class.iter().try_for_each(|class| write!(f, " in `{class}`"))
    }
}
