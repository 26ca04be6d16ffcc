//! The text that tree-sitter parses: one line, in which each name is `x`, each literal is `0`, and the places where
//! its grammar would go astray are respelled. Names and values are read from the tokens afterwards.

use super::lexer::{Kind, Token, at};
use super::patterns::Patterns;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Parsed as imports and then one class, whose members are the file's classes or its bare methods.
    Unit,
    /// Parsed as a constructor's.
    Body,
    /// Parsed as a `return` statement.
    Expression,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Skeleton {
    pub goal: Goal,
    pub text: String,
    /// For each byte of `text`, the token that it stands for.
    tokens: Vec<u32>,
}

impl Skeleton {
    pub fn new(tokens: &[Token], patterns: &Patterns, goal: Goal) -> Skeleton {
        let (opening_at, opening, closing) = match goal {
            Goal::Unit => (header_length(tokens), "class x {", "}"),
            Goal::Body => (0, "class x { x ( )", "}"),
            Goal::Expression => (0, "return", ";"),
        };
        let mut skeleton = Skeleton { goal, text: String::new(), tokens: Vec::new() };
        for (index, token) in tokens.iter().enumerate() {
            if index == opening_at {
                skeleton.push(opening, index);
            }
            let text = pattern_spelling(tokens, patterns, index).unwrap_or_else(|| spelling(tokens, index));
            skeleton.push(if token.kind == Kind::End { closing } else { text }, index);
        }
        skeleton
    }

    fn push(&mut self, text: &str, token: usize) {
        self.text.push_str(text);
        // `@interface` is one token to tree-sitter.
        if text != "@" {
            self.text.push(' ');
        }
        self.tokens.resize(self.text.len(), token as u32);
    }

    /// The token that the byte at `offset` stands for. Past the text, that is the `End`.
    pub fn token_at(&self, offset: usize) -> usize {
        self.tokens[offset.min(self.tokens.len() - 1)] as usize
    }

    /// Where the text of `token` starts.
    pub fn offset_of(&self, token: usize) -> usize {
        self.tokens.partition_point(|&other| (other as usize) < token)
    }
}

/// How many tokens the package and the imports have.
fn header_length(tokens: &[Token]) -> usize {
    let mut length = 0;
    while matches!(tokens[length].text, "package" | "import" | ";") {
        match tokens[length..].iter().position(|token| token.text == ";") {
            Some(semicolon) => length += semicolon + 1,
            None => return tokens.len() - 1,
        }
    }
    length
}

/// A pattern becomes an array type after `instanceof`, and a bracketed constant in a `case`.
fn pattern_spelling(tokens: &[Token], patterns: &Patterns, index: usize) -> Option<&'static str> {
    let Some((first, last)) = patterns.around(index) else {
        return (tokens[index].text == "when" && patterns.around(index.checked_sub(1)?).is_some()).then_some("when");
    };
    let [opening, closing] = if tokens[first - 1].text == "instanceof" { ["x [", "]"] } else { ["( 0", ")"] };
    Some(if index == first {
        opening
    } else if index == last {
        closing
    } else {
        ""
    })
}

fn spelling<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    let (before, token, after) = (at(tokens, index.wrapping_sub(1)), tokens[index], at(tokens, index + 1));
    match (token.kind, token.text) {
        (Kind::Literal, _) => "0",
        (_, "default") if before.text == "," => "0",
        (_, "module") if before.text == "import" && after.is_name() => "",
        (Kind::Name, word) if is_keyword_here(tokens, index) => word,
        // tree-sitter could take `(a) - b` for a cast, and the `A ->` of a case for a lambda.
        (Kind::Name, _) if before.text == "(" && is_operand_in_parentheses(&tokens[index..]) => "0",
        (Kind::Name, _) if after.text == "->" && before.text != "." && is_in_case_label(&tokens[..index]) => "0",
        (Kind::Name, _) => "x",
        // These are parsed as calls, wherever they stand.
        (_, "this" | "super")
            if after.text == "(" && (before.text != ">" || token.text == "super" && is_qualified(&tokens[..index])) =>
        {
            "x"
        }
        (_, "super") if before.text == "." && after.text == "::" => "x",
        (_, "this") if is_resource(tokens, index) => "x",
        // tree-sitter cannot assign to `(a)`, but can to `(a).x`.
        (_, ")") if after.is_assignment() => ") . x",
        (_, ")") if after.text == "->" && is_in_case_label(&tokens[..=index]) => ") . x",
        // The grammar makes no difference between these, and equal skeletons are parsed once.
        (_, "!=") => "==",
        (_, "-") => "+",
        (_, "%") => "/",
        (_, "*") if before.text != "." => "/",
        (_, text) => text,
    }
}

fn is_keyword_here(tokens: &[Token], index: usize) -> bool {
    let (before, after) = (at(tokens, index.wrapping_sub(1)), at(tokens, index + 1));
    match tokens[index].text {
        "record" => after.is_name() && matches!(at(tokens, index + 2).text, "(" | "<"),
        "sealed" => after.text == "@" || after.kind == Kind::Keyword && after.text != "instanceof",
        "permits" => after.is_name() && (before.is_name() || before.text.ends_with('>')),
        "yield" if matches!(before.text, ";" | "{" | "}" | ":" | ")" | "else" | "do") => match after.text {
            "++" | "--" => at(tokens, index + 2).text != ";",
            "+" | "-" | "!" | "~" | "(" => true,
            _ => after.kind != Kind::Symbol && after.text != "instanceof",
        },
        _ => false,
    }
}

/// Whether `tokens` start with `a.b) -`, or the like.
fn is_operand_in_parentheses(tokens: &[Token]) -> bool {
    let mut end = 1;
    while at(tokens, end).text == "." && at(tokens, end + 1).is_name() {
        end += 2;
    }
    at(tokens, end).text == ")" && matches!(at(tokens, end + 1).text, "+" | "-" | "++" | "--")
}

/// Whether `before` ends inside the labels or the guard of a `case`, and outside any brackets there.
fn is_in_case_label(before: &[Token]) -> bool {
    const LONGEST_LABEL: usize = 5_000;
    let mut depth = 0;
    for token in before.iter().rev().take(LONGEST_LABEL) {
        match token.text {
            ")" => depth += 1,
            "(" if depth > 0 => depth -= 1,
            "case" | "(" | "->" | ":" | ";" | "{" if depth == 0 => return token.text == "case",
            _ => {}
        }
    }
    false
}

/// Whether the type arguments that `before` ends with follow a dot.
fn is_qualified(before: &[Token]) -> bool {
    let statement = before.rsplit(|token| matches!(token.text, "{" | ";")).next().unwrap_or_default();
    statement.first().is_some_and(|first| first.text != "<")
}

fn is_resource(tokens: &[Token], index: usize) -> bool {
    at(tokens, index.wrapping_sub(2)).text == "try" && matches!(at(tokens, index + 1).text, ")" | ";")
}
