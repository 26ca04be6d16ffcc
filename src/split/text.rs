//! Text whose characters may be tags, and in which a printed number takes one cell until its digits are needed.
//!
//! Outside the machine, text is UTF-16 units as ever, with a private-use character standing in for each such cell.

use std::ops::Range;

use super::splitter::{Splitter, Untold};
use super::symbols::{Number, Symbols};
use super::tag::{is_tag, term_of};
use crate::ir::{Binary, Primitive, Sort, Unary, Word, decimal};
use crate::term::Node;

pub const STAND_INS: Range<u16> = 0xe000..0xf900;
/// A number's cell is this and its position. To code that scans for spaces, it is some character beyond ASCII.
const FIRST_NUMBER: Word = 0x1_0000;
const MINUS: Word = b'-' as Word;
const DIGITS: Range<Word> = b'0' as Word..b'9' as Word + 1;

pub fn is_number(cell: Word) -> bool {
    cell >= FIRST_NUMBER && !is_tag(cell)
}

impl Splitter {
    /// Adds a value as Java prints it.
    pub fn print(&mut self, primitive: Primitive, word: Word, cells: &mut Vec<Word>) -> Result<(), Untold> {
        match primitive {
            Primitive::Char => cells.push(word),
            _ if is_tag(word) && primitive != Primitive::Boolean => {
                cells.push(self.cell_of(Number { tag: word, primitive, places: None }));
            }
            _ => primitive.write(self.value(word)?, &mut |unit| cells.push(unit.into())),
        }
        Ok(())
    }

    /// The cell for a tagged `double` with this many places after the point.
    pub fn fixed(&mut self, tag: Word, places: usize) -> Word {
        self.cell_of(Number { tag, primitive: Primitive::Double, places: Some(places) })
    }

    fn cell_of(&mut self, number: Number) -> Word {
        let Symbols { numbers, cells_of_numbers, .. } = &mut self.symbols;
        *cells_of_numbers.entry(number).or_insert_with(|| {
            numbers.push(number);
            FIRST_NUMBER + numbers.len() as Word - 1
        })
    }

    fn number(&self, cell: Word) -> Option<Number> {
        self.symbols.numbers.get(usize::try_from(cell.checked_sub(FIRST_NUMBER)?).ok()?).copied()
    }

    pub fn is_whole_number(&self, cell: Word) -> bool {
        self.number(cell).is_some_and(|number| number.primitive.sort().is_integer())
    }

    pub fn is_float(&self, cell: Word) -> bool {
        self.number(cell).is_some_and(|number| number.primitive == Primitive::Float)
    }

    /// The value of the whole number in a cell, as a `long`.
    pub fn whole_number(&mut self, cell: Word) -> Result<Word, Untold> {
        let Number { tag, primitive, .. } = self.number(cell).filter(|_| self.is_whole_number(cell)).ok_or(Untold)?;
        self.unary(Unary::Convert(Sort::Long), primitive.sort(), tag)
    }

    /// Whether a `double` is always a whole number that a `long` holds exactly, and never -0.0.
    pub fn is_whole(&self, word: Word) -> bool {
        let source = term_of(word).map(|term| self.terms.node(term));
        matches!(source, Some(Node::Unary(Unary::Convert(_), whole)) if self.terms.sort(whole) == Sort::Int)
    }

    /// The `double` in a cell, if reading the cell gives just that back.
    pub fn double(&self, cell: Word) -> Option<Word> {
        self.number(cell).filter(|it| it.primitive == Primitive::Double && it.places.is_none()).map(|it| it.tag)
    }

    /// Adds a cell's characters. A whole number splits the class by its sign and length, and any other by its value.
    pub fn spell(&mut self, cell: Word, cells: &mut Vec<Word>) -> Result<(), Untold> {
        let Some(Number { tag, primitive, places }) = self.number(cell) else {
            cells.push(cell);
            return Ok(());
        };
        let sort = primitive.sort();
        if let Some(places) = places {
            cells.extend(decimal::fixed_text(sort.decode(self.value(tag)?), places).bytes().map(Word::from));
            return Ok(());
        } else if sort.is_floating() {
            return self.value(tag).and_then(|value| self.print(primitive, value, cells));
        }
        let is_negative = self.holds(Binary::Lt, tag, 0)?;
        cells.extend(is_negative.then_some(MINUS));
        let (mut length, most) = (1, if sort == Sort::Int { 10 } else { 19 });
        while length < most {
            let least = 10_i64.pow(length);
            if !if is_negative { self.holds(Binary::Le, tag, -least)? } else { self.holds(Binary::Le, least, tag)? } {
                break;
            }
            length += 1;
        }
        for place in (0..length).rev() {
            let rest = self.binary(Binary::Div, sort, tag, 10_i64.pow(place))?;
            let digit = self.binary(Binary::Rem, sort, rest, 10)?;
            let digit = self.unary(Unary::Convert(Sort::Int), sort, digit)?;
            let digit = self.unary(Unary::Abs, Sort::Int, digit)?;
            cells.push(self.binary(Binary::Add, Sort::Int, digit, DIGITS.start)?);
        }
        Ok(())
    }

    /// The characters of all its numbers but those that are `kept`.
    pub fn spelt(&mut self, text: &[Word], kept: impl Fn(&Splitter, Word) -> bool) -> Result<Vec<Word>, Untold> {
        let mut cells = Vec::with_capacity(text.len());
        for &cell in text {
            if is_number(cell) && !kept(self, cell) { self.spell(cell, &mut cells)? } else { cells.push(cell) }
        }
        Ok(cells)
    }

    /// The very characters, for which the class is split until there is only one choice.
    pub fn units(&mut self, text: &[Word]) -> Result<Vec<u16>, Untold> {
        self.spelt(text, |_, _| false)?.into_iter().map(|cell| Ok(self.value(cell)? as u16)).collect()
    }

    pub fn texts_equal(&mut self, left: &[Word], right: &[Word]) -> Result<bool, Untold> {
        self.work += (left.len() + right.len()) as u64 / 2;
        if !left.iter().chain(right).any(|&cell| is_number(cell)) {
            return Ok(left.len() == right.len() && self.all_equal(left.iter().copied().zip(right.iter().copied()))?);
        }
        // The values are compared last, since the words around them often differ whatever they are.
        let (mut rest, mut pairs) = ([left, right], Vec::new());
        while let [[a, ..], [b, ..]] = rest {
            let lengths = match (is_number(*a), is_number(*b)) {
                _ if a == b => [1, 1],
                (false, false) => {
                    pairs.push((*a, *b));
                    [1, 1]
                }
                _ if rest.iter().any(|side| self.cannot_start_like(side[0], if side[0] == *a { *b } else { *a })) => {
                    return Ok(false);
                }
                _ if rest.iter().all(|side| self.starts_with_a_lone_double(side)) => {
                    let [a, b] =
                        [*a, *b].map(|cell| self.unary(Unary::ToBits, Sort::Double, self.double(cell).ok_or(Untold)?));
                    pairs.push((a?, b?));
                    [1, 1]
                }
                _ => match (self.leading_number(rest[0])?, self.leading_number(rest[1])?) {
                    (Some((a, first)), Some((b, second))) => {
                        pairs.push((a, b));
                        [first, second]
                    }
                    _ => return Ok(self.all_equal(pairs.into_iter())? && self.equal_when_spelt(rest)?),
                },
            };
            rest = [0, 1].map(|side| &rest[side][lengths[side]..]);
        }
        Ok(rest.iter().all(|side| side.is_empty()) && self.all_equal(pairs.into_iter())?)
    }

    /// Whether `cell` is a number, and `other` a character that none starts with.
    fn cannot_start_like(&self, cell: Word, other: Word) -> bool {
        is_number(cell) && other < FIRST_NUMBER && !b"-0123456789NI".iter().any(|&start| other == Word::from(start))
    }

    /// Two such doubles print alike just if they have the same bits.
    fn starts_with_a_lone_double(&self, text: &[Word]) -> bool {
        self.double(text[0]).is_some() && text.get(1).is_none_or(|&next| next <= Word::from(b' '))
    }

    /// The whole number that a text starts with, as a `long`, and its cells, if it is written as Java would write it and
    /// surely ends there.
    fn leading_number(&mut self, text: &[Word]) -> Result<Option<(Word, usize)>, Untold> {
        let ends_at = |at: usize| text.get(at).is_none_or(|cell| *cell < FIRST_NUMBER && !DIGITS.contains(cell));
        if self.is_whole_number(text[0]) {
            return if ends_at(1) { Ok(Some((self.whole_number(text[0])?, 1))) } else { Ok(None) };
        }
        let length = text
            .iter()
            .enumerate()
            .take_while(|&(at, cell)| DIGITS.contains(cell) || at == 0 && *cell == MINUS)
            .count();
        let written: String = text[..length].iter().map(|&cell| char::from(cell as u8)).collect();
        let value = written.parse::<Word>().ok().filter(|value| value.to_string() == written && ends_at(length));
        Ok(value.map(|value| (self.constant(Sort::Long, value), length)))
    }

    /// Spells out the numbers that the two start with, and goes on.
    fn equal_when_spelt(&mut self, texts: [&[Word]; 2]) -> Result<bool, Untold> {
        let [left, right] = texts.map(|text| {
            let run = text
                .iter()
                .take_while(|&&cell| cell >= FIRST_NUMBER || cell == MINUS || DIGITS.contains(&cell))
                .count();
            Ok([&self.spelt(&text[..run], |_, _| false)?, &text[run..]].concat())
        });
        self.texts_equal(&left?, &right?)
    }

    /// A cell as a unit of text outside the machine.
    pub fn stand_in(&mut self, cell: Word) -> Result<u16, Untold> {
        let Symbols { stood_for, stand_ins, .. } = &mut self.symbols;
        match u16::try_from(cell) {
            Ok(unit) => Some(unit).filter(|unit| !STAND_INS.contains(unit)).ok_or(Untold),
            Err(_) if stood_for.len() == STAND_INS.len() => stand_ins.get(&cell).copied().ok_or(Untold),
            Err(_) => Ok(*stand_ins.entry(cell).or_insert_with(|| {
                stood_for.push(cell);
                STAND_INS.start + stood_for.len() as u16 - 1
            })),
        }
    }

    /// The inverse of `stand_in`.
    pub fn cell(&self, unit: u16) -> Word {
        let stood_for = unit.checked_sub(STAND_INS.start).and_then(|at| self.symbols.stood_for.get(usize::from(at)));
        stood_for.copied().unwrap_or(unit.into())
    }

    pub fn cells(&self, units: &[u16]) -> Vec<Word> {
        units.iter().map(|&unit| self.cell(unit)).collect()
    }

    /// Whether a character is among these ranges, asked as one question.
    pub fn is_among(&mut self, cell: Word, ranges: &[(u16, u16)]) -> Result<bool, Untold> {
        let (least, most) = term_of(cell).map_or((cell, cell), |term| self.terms.interval(term));
        let mut is_among = 0;
        for (low, high) in
            ranges.iter().map(|&(low, high)| (low.into(), high.into())).filter(|it| it.0 <= most && least <= it.1)
        {
            let ends = [(low, cell), (cell, high)].map(|(a, b)| self.binary(Binary::Le, Sort::Int, a, b));
            let is_inside = self.binary(Binary::And, Sort::Bool, ends[0]?, ends[1]?)?;
            is_among = self.binary(Binary::Or, Sort::Bool, is_among, is_inside)?;
        }
        self.is_true(is_among)
    }
}
