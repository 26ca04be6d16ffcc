//! The syntax errors that beginners make most, each in its own words.

use super::{Fault, Kind, Rejection, Span, Token, at, tree};
use crate::java::syntax::ast::BinaryOp;

fn error(token: Token, message: impl Into<String>) -> Option<Rejection> {
    Some(Rejection::error(token.span, message))
}

impl Fault<'_> {
    pub(super) fn slip(&self) -> Option<Rejection> {
        let slips =
            [Self::orphan, Self::misplaced, Self::condition, Self::statement_form, Self::operator, Self::declaration];
        slips.into_iter().find_map(|slip| slip(self))
    }

    fn first(&self) -> Token<'_> {
        self.back(self.statement().len())
    }

    fn orphan(&self) -> Option<Rejection> {
        let token = self.back(0);
        let word = token.text;
        match word {
            _ if !self.statement().is_empty() => None,
            "else" => {
                error(token, "this `else` has no `if`: look for a `;` straight after `if (...)`, or for missing braces")
            }
            "catch" | "finally" => error(token, format!("this `{word}` has no `try`")),
            "case" | "default" => error(token, format!("this `{word}` is not directly inside a `switch`")),
            "import" | "package" => error(token, format!("`{word}` belongs at the top of the file")),
            _ if self.back(1).text == "}" && self.progress("finally { }", 0) > 0 => {
                error(self.back(1), "a `try` needs a `catch` or a `finally` after it")
            }
            _ => None,
        }
    }

    fn misplaced(&self) -> Option<Rejection> {
        let (token, first) = (self.back(0), self.first());
        let is_name = first.is_name() && self.statement().iter().skip(1).step_by(2).all(|dot| dot.text == ".");
        let acts = token.is_assignment() || matches!(token.text, "++" | "--" | "(");
        let is_keyword = matches!(first.text, "if" | "for" | "while" | "do" | "switch" | "return" | "try" | "throw");
        if (is_keyword || is_name && acts) && self.is_outside_methods() {
            return error(first, "this statement is outside any method: is there a `}` too many above it?");
        }
        error(self.back(1), "a method cannot be declared inside another: is a `}` missing above it?")
            .filter(|_| self.is_method_header())
    }

    /// Whether a method could stand where the statement does, but a statement could not.
    fn is_outside_methods(&self) -> bool {
        let statement = self.offset.saturating_sub(self.skeleton.offset_of(self.index - self.statement().len()));
        let before = &self.before[..self.before.len().saturating_sub(statement)];
        let accepts = |text: &str| tree::first_error(&format!("{before}{text}")) >= before.len() + text.len();
        !before.contains('{') || !accepts("return ; ") && accepts("void x ( ) { } ")
    }

    /// Brackets round only a part of a condition, or round none of it.
    fn condition(&self) -> Option<Rejection> {
        let start = self.index - self.statement().len();
        let keyword = (start..self.index).rfind(|&at| matches!(self.tokens[at].text, "if" | "while" | "switch"))?;
        let (word, rest) = (self.tokens[keyword].text, &self.tokens[keyword + 1..=self.index]);
        if rest[0].text != "(" {
            return error(rest[0], format!("what follows `{word}` goes in brackets: `{word} (...)`"));
        }
        let mut depth = 0;
        let closing = rest.iter().position(|token| {
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            depth == 0
        })?;
        let operator = *rest.get(closing + 1).filter(|it| BinaryOp::ALL.iter().any(|op| op.symbol() == it.text))?;
        error(
            operator,
            format!("the whole condition goes inside one pair of brackets: `{word} ((...) {} ...)`", operator.text),
        )
    }

    fn statement_form(&self) -> Option<Rejection> {
        let (token, first, statement) = (self.back(0), self.first(), self.statement());
        let mut header = self.tokens[self.index..].iter().take_while(|token| token.text != "{");
        match (first.text, token.text) {
            ("case" | "default", "->" | ":") if self.progress(if token.text == ":" { "->" } else { ":" }, 1) > 0 => {
                error(token, "one `switch` cannot have both cases with `:` and cases with `->`")
            }
            ("else", "{") if statement.get(1).is_some_and(|token| token.text == "(") => {
                error(first, "`else` takes no condition: write `else if (...)`")
            }
            ("elif" | "elseif" | "elsif" | "elseIf" | "ElseIf", _) if statement.len() > 1 => {
                error(first, "Java spells this `else if`")
            }
            ("for", _) if token.text == "in" || self.back(1).text == "in" => {
                error(first, "Java writes this loop as `for (int item : items)`")
            }
            ("for", _) if statement.iter().any(|token| token.text == ",") && header.all(|token| token.text != ";") => {
                error(token, "the three parts of a `for` are separated by `;`, not by `,`")
            }
            _ => None,
        }
    }

    fn operator(&self) -> Option<Rejection> {
        let (before, token) = (self.back(1), self.back(0));
        let both = Token { span: Span { end: token.span.end, ..before.span }, ..token };
        match (before.text, token.text) {
            ("=", sign @ ("<" | ">")) => error(both, format!("Java spells this `{sign}=`")),
            (sign @ ("<" | ">" | "!" | "=" | "+" | "-" | "*" | "/" | "%"), "=") => {
                error(both, format!("write `{sign}=` with no space in it"))
            }
            ("==" | "!=", "=") => error(both, format!("Java spells this `{}`", before.text)),
            ("*", "*") => error(both, "Java has no `**`: multiply, or use `Math.pow`"),
            (joint @ ("&&" | "||"), sign @ ("<" | "<=" | ">" | ">=" | "==" | "!=")) => error(
                token,
                format!("each side of `{joint}` is a whole comparison, so name the variable again before `{sign}`"),
            ),
            ("<", ">") if self.back(2).kind != Kind::Keyword && self.progress("", 1) > 0 => {
                error(both, "Java spells this `!=`")
            }
            // `a <>` parses as a type, so the fault is at what follows.
            (">", _) if self.back(2).text == "<" && self.back(3).text.starts_with(char::is_lowercase) => {
                error(self.back(2), "Java spells `<>` as `!=`")
            }
            ("not", _) => error(before, "Java writes `not` as `!`"),
            (_, "and") => error(token, "Java writes `and` as `&&`"),
            (_, "or") => error(token, "Java writes `or` as `||`"),
            _ => None,
        }
    }

    fn declaration(&self) -> Option<Rejection> {
        let (before, token, after) = (self.back(1), self.back(0), at(self.tokens, self.index + 1));
        let follows_type = (before.is_primitive() || before.is_name()) && before.span.line == token.span.line;
        match (before.text, token.text) {
            ("=" | "return", "{") => {
                error(token, "away from a declaration, an array is written like `new int[] {1, 2}`")
            }
            ("[", word) if self.back(2).is_primitive() && self.back(3).text != "new" && word != "]" => {
                error(token, "an array's length goes after `new`, not in its type: `int[] a = new int[5]`")
            }
            (_, word)
                if token.kind == Kind::Keyword
                    && follows_type
                    && matches!(after.text, "=" | ";" | "," | ")")
                    && self.progress("x", 1) > 0 =>
            {
                error(token, format!("`{word}` is a reserved word, so it cannot be a name"))
            }
            _ => None,
        }
    }
}
