//! Fills a template in with inputs that are terms.

use super::Store;
use super::text::Text;
use crate::exec::symbolic::state::Next;
use crate::exercise::{TextPiece, TextTemplate};
use crate::input::{Content, Row};
use crate::ir::Primitive;

impl Store<'_> {
    /// `None` if terms cannot express it.
    pub fn template_text(&mut self, template: &TextTemplate, inputs: &[Content]) -> Result<Option<Text>, Next> {
        let mut text = self.text("");
        for piece in &template.pieces {
            let piece = match *piece {
                TextPiece::Text(ref units) => Some(Row::of_units(self.terms, units.iter().copied())),
                TextPiece::Value(input) => self.plain_text(&inputs[input])?,
                TextPiece::Lines(input) => self.items_text(&inputs[input], ["", "\n"])?,
                TextPiece::Length(input) => match inputs[input] {
                    Content::Text(Row { length, .. }) | Content::Items(Row { length, .. }) => {
                        self.primitive_text(Primitive::Int, length)
                    }
                    _ => None,
                },
            };
            let Some(piece) = piece else { return Ok(None) };
            self.append(&mut text, &piece)?;
        }
        Ok(Some(text))
    }

    fn plain_text(&mut self, content: &Content) -> Result<Option<Text>, Next> {
        match content {
            Content::Primitive(primitive, value) => Ok(self.primitive_text(*primitive, *value)),
            Content::Text(text) => Ok(Some(text.clone())),
            _ => self.items_text(content, [" ", ""]),
        }
    }

    fn items_text(&mut self, content: &Content, [between, after]: [&str; 2]) -> Result<Option<Text>, Next> {
        let row = match content {
            Content::Items(row) if self.terms.as_constant(row.length).is_some() => row,
            _ => return Ok(None),
        };
        let [mut text, between, after] = ["", between, after].map(|part| self.text(part));
        for (position, item) in row.cells.iter().enumerate() {
            let Some(item) = self.plain_text(item)? else { return Ok(None) };
            for part in &[&between, &item, &after][usize::from(position == 0)..] {
                self.append(&mut text, part)?;
            }
        }
        Ok(Some(text))
    }
}
