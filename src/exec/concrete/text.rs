//! Strings in concrete memory.

use std::ops::Range;

use super::code::TextPiece;
use super::heap::{Margins, NULL, UNKNOWN};
use super::{Machine, Stop};
use crate::exec::rules::{self, STRING, slot};
use crate::ir::{Primitive, Type, Word};
use crate::link::ClassId;
use crate::split::{STAND_INS, Untold};

/// Room for any primitive as text.
const LONGEST_PRIMITIVE: usize = 26;
/// A string this long that gains a little is likely to do so again, as in `text += c`, and gets margins.
const LONG: usize = 1024;
const MARGIN: usize = 2048;

impl Machine<'_> {
    /// `String` and `char[]`.
    pub(super) fn string_classes(&mut self) -> Result<(ClassId, ClassId), Stop> {
        if let Some(classes) = self.known.string {
            return Ok(classes);
        }
        let chars = self.program.class_id(&Type::Primitive(Primitive::Char).array());
        Ok(*self.known.string.insert((self.program.load(STRING)?, chars)))
    }

    pub(super) fn new_chars(&mut self, units: impl Iterator<Item = u16>) -> Result<Word, Stop> {
        if self.on_classes.is_some() {
            return self.chars_from_outside(units);
        }
        let (class, start) = (self.string_classes()?.1, self.heap.cells.len());
        self.heap.cells.extend(units.map(Word::from));
        Ok(self.heap.adopt(class.0, start, 0))
    }

    pub(super) fn new_string(&mut self, units: impl Iterator<Item = u16>) -> Result<Word, Stop> {
        let chars = self.new_chars(units)?;
        self.string_of(chars)
    }

    pub(super) fn string_of(&mut self, chars: Word) -> Result<Word, Stop> {
        let (class, start) = (self.string_classes()?.0, self.heap.cells.len());
        self.heap.cells.push(chars);
        Ok(self.heap.adopt(class.0, start, 0))
    }

    /// The characters of a string, as an array.
    pub(super) fn chars_of(&mut self, string: Word) -> Result<Word, Stop> {
        match self.heap.field(string, slot::VALUE) {
            UNKNOWN => Err(rules::unknown_text().into()),
            NULL => Err(self.bad_access(NULL, 0)),
            chars => Ok(chars),
        }
    }

    pub(super) fn units_of(&mut self, string: Word) -> Result<Vec<u16>, Stop> {
        let chars = self.chars_of(string)?;
        if self.on_classes.is_some() {
            return Ok(self.very_units(chars)?);
        }
        Ok(self.heap.items(chars).iter().map(|&unit| unit as u16).collect())
    }

    pub(super) fn concatenate(&mut self, pieces: u32) -> Result<Word, Stop> {
        let pieces = self.code.concats[pieces as usize].clone();
        if self.on_classes.is_some()
            && let Some(string) = self.concatenate_tagged(&pieces)?
        {
            return Ok(string);
        }
        let (mut most, mut longest) = (0, (0, 0));
        for (position, piece) in pieces.iter().enumerate() {
            let length = match *piece {
                TextPiece::Literal(ref text) => text.len(),
                TextPiece::Text(string) if self.get(string) != NULL => {
                    match self.heap.field(self.get(string), slot::VALUE) {
                        UNKNOWN => return self.string_of(UNKNOWN),
                        chars => self.heap.items(chars).len(),
                    }
                }
                TextPiece::Primitive(Primitive::Char, _) => 1,
                _ => LONGEST_PRIMITIVE,
            };
            (most, longest) = (most + length, longest.max((length, position)));
        }
        let class = self.string_classes()?.1.0;
        // A watch takes a write in the margins for a change of state, so it gets copies while they are cheap.
        let long = if self.watch.is_some() { 16 * LONG } else { LONG };
        if longest.0 >= long && most - longest.0 <= MARGIN / 8 {
            let cells = self.lengthen(&pieces, longest.1, most)?;
            let chars = self.heap.view(class, cells, 0);
            return self.string_of(chars);
        }
        self.make_room(most)?;
        let start = self.heap.cells.len();
        pieces.iter().for_each(|piece| self.append(piece));
        let chars = self.heap.adopt(class, start, 0);
        self.string_of(chars)
    }

    /// Writes the other pieces into the margins of the one at `core`, which is copied first if it has none to spare.
    fn lengthen(&mut self, pieces: &[TextPiece], core: usize, most: usize) -> Result<Range<usize>, Stop> {
        self.make_room(0)?;
        let text = match pieces[core] {
            TextPiece::Text(string) => self.heap.range(self.heap.field(self.get(string), slot::VALUE)),
            _ => 0..0,
        };
        let added = most - text.len();
        let fits = |margins: &Margins| {
            margins.text == text && margins.whole.start + added <= text.start && text.end + added <= margins.whole.end
        };
        let Margins { text, whole } = match self.heap.margins.take().filter(fits) {
            Some(margins) => margins,
            None => self.copy_with_margins(&pieces[core], most)?,
        };
        let scratch = self.heap.cells.len();
        pieces[..core].iter().for_each(|piece| self.append(piece));
        let middle = self.heap.cells.len();
        pieces[core + 1..].iter().for_each(|piece| self.append(piece));
        let cells = &mut self.heap.cells;
        let longer = text.start - (middle - scratch)..text.end + (cells.len() - middle);
        cells.copy_within(scratch..middle, longer.start);
        cells.copy_within(middle.., text.end);
        cells.truncate(scratch);
        self.heap.margins = Some(Margins { text: longer.clone(), whole });
        Ok(longer)
    }

    fn copy_with_margins(&mut self, piece: &TextPiece, most: usize) -> Result<Margins, Stop> {
        self.make_room(most + 2 * MARGIN)?;
        let start = self.heap.cells.len();
        self.heap.cells.resize(start + MARGIN, 0);
        self.append(piece);
        let text = start + MARGIN..self.heap.cells.len();
        self.heap.cells.resize(text.end + MARGIN, 0);
        self.heap.used += text.len() + 2 * MARGIN;
        Ok(Margins { whole: start..text.end + MARGIN, text })
    }

    fn append(&mut self, piece: &TextPiece) {
        match *piece {
            TextPiece::Literal(ref text) => self.heap.cells.extend(text.iter().map(|&unit| Word::from(unit))),
            TextPiece::Primitive(primitive, value) => {
                const WORK_TO_PRINT_A_DOUBLE: u64 = 250;
                self.meter.work += if primitive.sort().is_floating() { WORK_TO_PRINT_A_DOUBLE } else { 0 };
                primitive.write(self.get(value), &mut |unit| self.heap.cells.push(unit.into()));
            }
            TextPiece::Text(string) if self.get(string) == NULL => self.heap.cells.extend(b"null".map(Word::from)),
            TextPiece::Text(string) => {
                let chars = self.heap.range(self.heap.field(self.get(string), slot::VALUE));
                self.heap.cells.extend_from_within(chars);
            }
        }
    }

    pub(super) fn make_literal(&mut self, literal: u32) -> Result<Word, Stop> {
        let text = self.heap.literals.texts[literal as usize].clone();
        let string = match self.heap.interned.get(&*text) {
            _ if self.on_classes.is_some() && text.iter().any(|unit| STAND_INS.contains(unit)) => {
                return Err(Untold.into());
            }
            Some(&string) => string,
            None => self.new_string(text.iter().copied())?,
        };
        self.heap.literals.objects[literal as usize] = string;
        self.heap.literals.are_unsettled = true;
        Ok(string)
    }

    /// A literal is interned when a run first evaluates it, but no program should rest on that, and we take every
    /// literal of the code that has been reached to be interned already.
    pub(super) fn intern(&mut self, string: Word) -> Result<Word, Stop> {
        let units = self.units_of(string)?;
        match self
            .heap
            .literals
            .numbers
            .get(&units[..])
            .map(|&literal| (literal, self.heap.literals.objects[literal as usize]))
        {
            Some((literal, NULL)) => self.make_literal(literal),
            Some((_, literal)) => Ok(literal),
            None => Ok(*self.heap.interned.entry(units).or_insert(string)),
        }
    }

    /// Empties the heap for a new run, with the literals that runs have used at its bottom.
    pub(super) fn reset_heap(&mut self) -> Result<(), Stop> {
        self.heap.clear(self.heap.literals.are_unsettled);
        if self.heap.literals.are_unsettled {
            for literal in 0..self.heap.literals.objects.len() {
                if self.heap.literals.objects[literal] != NULL {
                    self.make_literal(literal as u32)?;
                }
            }
            self.heap.settle();
        }
        Ok(())
    }
}
