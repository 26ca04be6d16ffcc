//! Strings as rows of terms.

use std::sync::Arc;

use super::Store;
use super::arrays::WORK_OF_AN_ITEM;
use crate::exec::rules::{STRING, slot};
use crate::exec::symbolic::state::{Next, State};
use crate::exec::symbolic::value::{NULL, UNKNOWN, Val};
use crate::input::Row;
use crate::ir::{Binary, Piece, Primitive, Sort, Type, Unary};
use crate::term::Term;

pub type Text = Row<Term>;

impl Store<'_> {
    pub fn text(&mut self, text: &str) -> Text {
        Row::of_units(self.terms, text.encode_utf16())
    }

    pub fn new_chars(&mut self, state: &mut State, text: &Text) -> Val {
        let class = self.program.class_id(&Type::Primitive(Primitive::Char).array());
        let cells: Vec<Val> = text.cells.iter().copied().map(Val::Term).collect();
        Val::Object(self.allocate(state, class, text.length, cells.len() as u32, &cells))
    }

    /// With no text, a string that nothing may look inside.
    pub fn new_string(&mut self, state: &mut State, text: Option<&Text>) -> Result<Val, Next> {
        let (class, chars) =
            (self.program.load(STRING)?, text.map_or(Val::Object(UNKNOWN), |text| self.new_chars(state, text)));
        Ok(self.new_object(state, class, &[chars]))
    }

    pub fn literal(&mut self, state: &State, units: &Arc<[u16]>) -> Result<Val, Next> {
        if let Some(&string) = self.literals.get(units) {
            return Ok(string);
        }
        let (mut scratch, first) = (state.clone(), self.next_object);
        let text = Row::of_units(self.terms, units.iter().copied());
        let string = self.new_string(&mut scratch, Some(&text))?;
        self.constants.extend((first..self.next_object).filter_map(|id| Some((id, scratch.heap.get(id)?.clone()))));
        self.literals.insert(units.clone(), string);
        Ok(string)
    }

    /// The contents of a `char[]`, where null counts as empty. `None` if it may be unknown.
    pub fn chars_text(&mut self, state: &State, chars: Val) -> Result<Option<Text>, Next> {
        self.join_texts(chars, |this, array| match array {
            NULL => Ok(Some(this.text(""))),
            UNKNOWN => Ok(None),
            _ => {
                let (length, size) = (this.object(state, array).length, this.object(state, array).cells.size());
                this.afford(u64::from(size) * WORK_OF_AN_ITEM)?;
                let cell = |at| {
                    let value = this.read(state, array, at);
                    this.term(value, Sort::Int)
                };
                Ok(Some(Row { length, cells: (0..size).map(cell).collect() }))
            }
        })
    }

    /// The contents of a string, or "null". `None` if it may be unknown.
    pub fn string_text(&mut self, state: &State, string: Val) -> Result<Option<Text>, Next> {
        self.join_texts(string, |this, string| match string {
            NULL => Ok(Some(this.text("null"))),
            _ => {
                let chars = this.read(state, string, slot::VALUE);
                this.chars_text(state, chars)
            }
        })
    }

    fn join_texts(
        &mut self,
        reference: Val,
        mut text_of: impl FnMut(&mut Self, u32) -> Result<Option<Text>, Next>,
    ) -> Result<Option<Text>, Next> {
        let mut joined: Option<Text> = None;
        for (condition, object) in self.cases(reference) {
            let Some(text) = text_of(self, object)? else { return Ok(None) };
            joined = Some(joined.map_or(text.clone(), |rest| self.either_text(condition, &text, &rest)));
        }
        Ok(joined)
    }

    fn either_text(&mut self, selector: Term, first: &Text, second: &Text) -> Text {
        let joined = Row::join(self.terms, selector, [first, second], |terms, a, b| Some(terms.ite(selector, *a, *b)));
        joined.unwrap_or_else(|| first.clone())
    }

    pub fn concatenate(&mut self, state: &mut State, pieces: &[Piece]) -> Result<Val, Next> {
        let mut whole = self.text("");
        for piece in pieces {
            let text = match *piece {
                Piece::Literal(ref units) => Some(Row::of_units(self.terms, units.iter().copied())),
                Piece::Primitive(primitive, value) => {
                    let value = self.operand_term(state, value, primitive.sort());
                    self.primitive_text(primitive, value)
                }
                Piece::Text(string) => {
                    let string = self.operand(state, string);
                    self.string_text(state, string)?
                }
            };
            let Some(text) = text else { return self.new_string(state, None) };
            self.append(&mut whole, &text)?;
        }
        self.new_string(state, Some(&whole))
    }

    pub fn append(&mut self, text: &mut Text, tail: &Text) -> Result<(), Next> {
        let lengths = self.candidates(text.length, text.cells.len() as u32 + 1);
        let head = text.cells.split_off(lengths.start as usize);
        for at in lengths.start..(lengths.end + tail.cells.len() as u32).saturating_sub(1) {
            self.afford(WORK_OF_AN_ITEM)?;
            let position = self.terms.int(at as i32);
            let offset = self.terms.binary(Binary::Sub, position, text.length);
            let appended = self.unit_at(&tail.cells, offset);
            let is_old = self.terms.binary(Binary::Lt, position, text.length);
            text.cells.push(match (head.get((at - lengths.start) as usize), appended) {
                (Some(&old), Some(appended)) => self.terms.ite(is_old, old, appended),
                (old, appended) => old.copied().or(appended).unwrap_or(position),
            });
        }
        text.length = self.terms.binary(Binary::Add, text.length, tail.length);
        Ok(())
    }

    fn unit_at(&mut self, cells: &[Term], index: Term) -> Option<Term> {
        let unit = self.select(index, cells.len() as u32, &mut |_, at| Val::Term(cells[at as usize]))?;
        Some(self.term(unit, Sort::Int))
    }

    /// `None` for a floating value that depends on the input.
    pub fn primitive_text(&mut self, primitive: Primitive, value: Term) -> Option<Text> {
        if let Some(word) = self.terms.as_constant(value) {
            let mut units = Vec::new();
            primitive.write(word, &mut |unit| units.push(unit));
            return Some(Row::of_units(self.terms, units.into_iter()));
        }
        match primitive {
            Primitive::Char => Some(Row::whole(self.terms, vec![value])),
            Primitive::Boolean => {
                let (yes, no) = (self.text("true"), self.text("false"));
                Some(self.either_text(value, &yes, &no))
            }
            Primitive::Float | Primitive::Double => None,
            _ => Some(self.decimal(value)),
        }
    }

    fn decimal(&mut self, value: Term) -> Text {
        let (sort, (low, high)) = (self.terms.sort(value), self.terms.interval(value));
        let places = low.unsigned_abs().max(high.unsigned_abs()).checked_ilog10().unwrap_or(0) + 1;
        let [zero, ten] = [0, 10].map(|word| self.terms.constant(sort, word));
        let [nothing, one, digit_zero, minus] = [0, 1, b'0', b'-'].map(|word| self.terms.int(word.into()));
        let is_negative = self.terms.binary(Binary::Lt, value, zero);
        let (mut digits, mut last) = (Vec::new(), nothing);
        for place in 0..places {
            let unit = self.terms.constant(sort, 10_i64.pow(place));
            let rest = self.terms.binary(Binary::Div, value, unit);
            let digit = self.terms.binary(Binary::Rem, rest, ten);
            let digit = [Unary::Convert(Sort::Int), Unary::Abs]
                .into_iter()
                .fold(digit, |digit, op| self.terms.unary(op, digit));
            digits.push(self.terms.binary(Binary::Add, digit, digit_zero));
            let (is_needed, place) = (self.terms.binary(Binary::Ne, rest, zero), self.terms.int(place as i32));
            last = self.terms.ite(is_needed, place, last);
        }
        let mut unsigned = Row { length: self.terms.binary(Binary::Add, last, one), cells: Vec::new() };
        for at in 0..places {
            let at = self.terms.int(at as i32);
            let place = self.terms.binary(Binary::Sub, last, at);
            unsigned.cells.push(self.unit_at(&digits, place).unwrap_or(digit_zero));
        }
        let signed = Row {
            length: self.terms.binary(Binary::Add, unsigned.length, one),
            cells: [&[minus], &unsigned.cells[..]].concat(),
        };
        if is_negative == Term::FALSE { unsigned } else { self.either_text(is_negative, &signed, &unsigned) }
    }
}
