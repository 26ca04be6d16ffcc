//! What a file declares and mentions, as far as its tokens tell. The file need not parse.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::lexer::{self, Token, at};
use super::unicode::Translated;

#[derive(Default)]
pub struct Survey {
    pub package: String,
    /// Those at the top level.
    pub classes: Vec<SurveyedClass>,
    /// The names of the types that it declares, at any depth.
    pub types: FxHashSet<String>,
    /// The names of the methods that it declares, at any depth.
    pub methods: FxHashSet<String>,
    /// Every name outside comments and strings.
    pub names: FxHashSet<String>,
}

pub struct SurveyedClass {
    pub name: String,
    /// From its first modifier to its closing brace.
    pub bytes: Range<usize>,
}

impl Survey {
    pub fn of(text: &str) -> Survey {
        let source = Translated::verbatim(text);
        let tokens = lexer::tokens_despite_errors(&source);
        let mut survey = Survey::default();
        let (mut depth, mut start, mut class) = (0usize, 0, None);
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (at(&tokens, index.wrapping_sub(1)), at(&tokens, index + 1));
            match token.text {
                "package" => {
                    let parts = tokens[index + 1..].iter().take_while(|it| it.is_name() || it.text == ".");
                    survey.package = parts.map(|it| it.text).collect();
                }
                "class" | "interface" | "enum" | "record" if before.text != "." && after.is_name() => {
                    survey.types.insert(after.text.into());
                    class = if depth == 0 { Some(after.text) } else { class };
                }
                "{" | "(" => depth += 1,
                "}" | ")" => depth = depth.saturating_sub(1),
                name if token.is_name() => {
                    survey.names.insert(name.into());
                    survey.methods.extend((after.text == "(" && ends_type(before)).then(|| name.into()));
                }
                _ => {}
            }
            if depth == 0 && matches!(token.text, ";" | "}") || index + 1 == tokens.len() {
                let bytes = tokens[start].span.start as usize..token.span.end as usize;
                survey.classes.extend(class.take().map(|name| SurveyedClass { name: name.into(), bytes }));
                start = index + 1;
            }
        }
        survey
    }
}

fn ends_type(token: Token) -> bool {
    token.is_name() || token.is_primitive() || matches!(token.text, "void" | "]" | ">" | ">>")
}
