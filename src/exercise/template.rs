//! Text with the inputs filled in: what a program reads, and what its files hold.

use super::keys::{Checked, Entry};
use super::{Input, InputType, Value};
use crate::ir::{Primitive, Word};
use crate::words::suggestion;

#[derive(Clone, Default)]
pub struct TextTemplate {
    pub pieces: Vec<TextPiece>,
}

/// An input goes by its position.
#[derive(Clone)]
pub enum TextPiece {
    Text(Vec<u16>),
    /// `{name}`.
    Value(usize),
    /// `{name.length}`.
    Length(usize),
    /// `{name:lines}`.
    Lines(usize),
}

impl TextTemplate {
    /// Splits the text at each placeholder. Other braces are text.
    pub(super) fn read(entry: &Entry, inputs: &[Input]) -> Checked<TextTemplate> {
        let mut pieces = Vec::new();
        let mut text = Vec::new();
        let mut rest = entry.text()?;
        while let Some((before, after)) = rest.split_once('{') {
            text.extend(before.encode_utf16());
            let hole = after.split_once('}');
            match hole.map(|(hole, _)| placeholder(entry, hole, inputs)).transpose()?.flatten().zip(hole) {
                Some((piece, (_, after))) => {
                    pieces.extend([TextPiece::Text(std::mem::take(&mut text)), piece]);
                    rest = after;
                }
                None => {
                    text.push(b'{'.into());
                    rest = after;
                }
            }
        }
        text.extend(rest.encode_utf16());
        pieces.push(TextPiece::Text(text));
        pieces.retain(|piece| !matches!(piece, TextPiece::Text(text) if text.is_empty()));
        Ok(TextTemplate { pieces })
    }

    /// Those of its own text.
    pub fn units(&self) -> impl Iterator<Item = u16> {
        self.pieces.iter().flat_map(|piece| if let TextPiece::Text(units) = piece { &units[..] } else { &[] }).copied()
    }

    pub fn filled(&self, inputs: &[Value]) -> Vec<u16> {
        let mut text = Vec::new();
        self.write(inputs, &mut text);
        text
    }

    pub fn write(&self, inputs: &[Value], text: &mut Vec<u16>) {
        for piece in &self.pieces {
            match *piece {
                TextPiece::Text(ref units) => text.extend(units),
                TextPiece::Value(input) => inputs[input].write_plain(text),
                TextPiece::Length(input) => {
                    let length = match &inputs[input] {
                        Value::Text(units) => units.len(),
                        other => items(other).len(),
                    };
                    Value::Primitive(Primitive::Int, length as Word).write_plain(text);
                }
                TextPiece::Lines(input) => {
                    for item in items(&inputs[input]) {
                        item.write_plain(text);
                        text.push(b'\n'.into());
                    }
                }
            }
        }
    }
}

fn items(value: &Value) -> &[Value] {
    if let Value::Items(items) = value { items } else { &[] }
}

fn placeholder(entry: &Entry, hole: &str, inputs: &[Input]) -> Checked<Option<TextPiece>> {
    let (name, form) = hole.split_at(hole.find([':', '.']).unwrap_or(hole.len()));
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let names: Vec<&str> = inputs.iter().map(|input| input.name.as_str()).collect();
    let Some(position) = names.iter().position(|other| *other == name) else {
        return match is_name && ["", ".length", ":lines"].contains(&form) {
            true => Err(entry.error(format!("`{{{hole}}}` names no input. {}", suggestion(name, &names)))),
            false => Ok(None),
        };
    };
    let has_items = matches!(inputs[position].ty, InputType::Array(_) | InputType::List(_));
    match form {
        "" => Ok(Some(TextPiece::Value(position))),
        ".length" if has_items || inputs[position].ty == InputType::Text => Ok(Some(TextPiece::Length(position))),
        ".length" => Err(entry.error(format!("`{name}` has no length"))),
        ":lines" if has_items => Ok(Some(TextPiece::Lines(position))),
        ":lines" => Err(entry.error(format!("`{name}` is not an array or a list: write `{{{name}}}\\n`"))),
        _ => Ok(None),
    }
}
