//! The fixed text in a program's string literals, and the program with that text changed.

use std::ops::Range;

use crate::exercise::{Solution, Task, Value};
use crate::inspect::{Code, Place};
use crate::ir::Span;
use crate::java::syntax::ast::{ExprKind, Literal, StmtKind, Switch};

const MOST_PHRASES: usize = 400;

/// A literal that is given to one of these is looked at, not printed.
const TESTS: [&str; 8] =
    ["equals", "equalsIgnoreCase", "contains", "startsWith", "endsWith", "indexOf", "matches", "split"];

/// A stretch of a literal that has letters, and no digit, line break or conversion such as `%d`.
pub struct Phrase {
    pub text: String,
    /// Its letters alone. Phrases that share them are the same message.
    pub letters: String,
    pub place: Place,
    literal: usize,
    /// In bytes of the literal's value.
    range: Range<usize>,
}

pub struct Phrases<'a> {
    code: Code<'a>,
    /// Each with its value, in the order of the source.
    literals: Vec<(Span, String)>,
    pub list: Vec<Phrase>,
}

impl<'a> Phrases<'a> {
    pub fn of(solution: &'a Solution) -> Phrases<'a> {
        let code = Code::of(solution);
        let (mut literals, mut tested) = (Vec::new(), Vec::new());
        for expr in code.expressions() {
            match &expr.kind {
                ExprKind::Literal(Literal::String(units)) => {
                    literals.extend(String::from_utf16(units).ok().map(|value| (expr.span, value)))
                }
                ExprKind::Call(call) if TESTS.contains(&&*call.name.name) => {
                    tested.extend(call.target.iter().chain(&call.arguments).map(|operand| operand.span))
                }
                ExprKind::Switch(switch) => tested.extend(labels(switch)),
                _ => {}
            }
        }
        for statement in code.statements() {
            if let StmtKind::Switch(switch) = &statement.kind {
                tested.extend(labels(switch));
            }
        }
        literals.retain(|(span, _)| !tested.contains(span));
        literals.sort_by_key(|(span, _)| (span.file, span.start));
        literals.dedup();
        let mut list = Vec::new();
        for (literal, (span, value)) in literals.iter().enumerate() {
            list.extend(stretches(value).into_iter().map(|range| {
                let text = value[range.clone()].to_owned();
                Phrase { letters: letters(&text), text, place: code.place(*span), literal, range }
            }));
        }
        list.truncate(MOST_PHRASES);
        Phrases { code, literals, list }
    }

    /// The program, with each phrase replaced for which `new_text` gives a text.
    pub fn rewritten(&self, task: &Task, new_text: impl Fn(&Phrase) -> Option<String>) -> Option<Solution> {
        self.with_replaced(task, self.list.iter().filter_map(|phrase| Some((phrase, new_text(phrase)?))).collect())
    }

    /// `changes` come in the order of the list.
    pub fn with_replaced(&self, task: &Task, changes: Vec<(&Phrase, String)>) -> Option<Solution> {
        if changes.is_empty() {
            return Some(self.code.solution.clone());
        }
        let source_of = |changes: &[(&Phrase, String)]| {
            let (span, mut value) = self.literals[changes[0].0.literal].clone();
            changes.iter().rev().for_each(|(phrase, text)| value.replace_range(phrase.range.clone(), text));
            let lines_of_a_text_block = "\n".repeat(self.code.text(span).matches('\n').count());
            (span, format!("{}{lines_of_a_text_block}", Value::Text(value.encode_utf16().collect())))
        };
        let sources: Vec<_> = changes.chunk_by(|a, b| a.0.literal == b.0.literal).map(source_of).collect();
        let replacements: Vec<_> = sources.iter().map(|(span, source)| (*span, source.as_str())).collect();
        task.solution(&self.code.with_replaced(&replacements)).ok()
    }
}

fn labels(switch: &Switch) -> impl Iterator<Item = Span> {
    switch.cases.iter().flat_map(|case| &case.labels).map(|label| label.span)
}

pub fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).collect()
}

fn stretches(value: &str) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    while start < value.len() {
        let is_cut = |c: char| c.is_ascii_digit() || matches!(c, '\n' | '\r' | '%');
        let end = value[start..].find(is_cut).map_or(value.len(), |length| start + length);
        // A minus at the end may be the sign of the number that follows.
        let stretch = value[start..end].trim_end_matches('-');
        if stretch.contains(char::is_alphabetic) {
            found.push(start..start + stretch.len());
        }
        let conversion = value[end..].strip_prefix('%').map_or(0, |rest| {
            let last = rest.trim_start_matches(|c: char| c.is_ascii_digit() || "-#+,(.$".contains(c));
            rest.len() - last.len() + usize::from(last.starts_with(|c: char| c.is_ascii_alphabetic() || c == '%'))
        });
        start = end + 1 + conversion;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_conversions_are_no_part_of_a_phrase() {
        let phrases = |value: &'static str| stretches(value).into_iter().map(|at| &value[at]).collect::<Vec<_>>();
        assert_eq!(phrases("Sum: %-5.2f€ of %d%%%n"), ["Sum: ", "€ of "]);
        assert_eq!(phrases("Room 12b\n--\nowes -"), ["Room ", "b", "owes "]);
    }
}
