//! Strings in a run on a class of inputs.
//!
//! A string with a printed number in it has no array yet. Its `value` is a marked word, which is spelt out when some code
//! looks at its length or its characters. Concatenation, printing, comparison and the readers of numbers do not look.

use std::borrow::Cow;

use super::code::TextPiece;
use super::heap::{NULL, UNKNOWN};
use super::op::R;
use super::{Machine, Stop};
use crate::exec::rules::slot;
use crate::exercise::Value;
use crate::ir::{Instr, Word};
use crate::link::{Intrinsic, OfClasses};
use crate::split::{Splitter, Untold, is_marked, is_number, is_tag, spelling_of, spelling_word};

impl Machine<'_> {
    /// The cells of a `char[]`, spelt out or not.
    fn cells_of(&self, chars: Word) -> &[Word] {
        let spelling = spelling_of(chars).and_then(|at| self.on_classes.as_ref()?.spellings.get(at));
        spelling.map_or_else(|| self.heap.items(chars), |spelling| &spelling.0)
    }

    fn array_of(&mut self, cells: &[Word]) -> Result<Word, Stop> {
        let (class, start) = (self.string_classes()?.1, self.heap.cells.len());
        self.heap.cells.extend_from_slice(cells);
        Ok(self.heap.adopt(class.0, start, 0))
    }

    /// A `char[]`, which is not spelt out if it has a number in it.
    fn chars_with(&mut self, cells: Vec<Word>) -> Result<Word, Stop> {
        self.meter.work += 20 + cells.len() as u64;
        match self.on_classes.as_mut().filter(|_| cells.iter().any(|&cell| is_number(cell))) {
            Some(classes) => {
                // These are never collected, so their size is charged in full.
                self.meter.work += 4 * cells.len() as u64;
                classes.spellings.push((cells, None));
                Ok(spelling_word(classes.spellings.len() - 1))
            }
            None => self.array_of(&cells),
        }
    }

    /// The array for a `char[]` that may not have one yet.
    pub(super) fn spelt_out(&mut self, chars: Word) -> Result<Word, Stop> {
        let Some((at, classes)) = spelling_of(chars).zip(self.on_classes.as_ref()) else { return Ok(chars) };
        if let Some(array) = classes.spellings[at].1 {
            return Ok(array);
        }
        let cells = self.splitter()?.spelt(self.cells_of(chars), |_, _| false)?;
        let array = self.array_of(&cells)?;
        self.heap.roots.push(array);
        self.on_classes.iter_mut().for_each(|classes| classes.spellings[at].1 = Some(array));
        Ok(array)
    }

    /// A `char[]` of text from outside, which may have stand-ins.
    pub(super) fn chars_from_outside(&mut self, units: impl Iterator<Item = u16>) -> Result<Word, Stop> {
        let cells = self.splitter().map(|splitter| units.map(|unit| splitter.cell(unit)).collect())?;
        self.chars_with(cells)
    }

    /// A string's text for the outside, with stand-ins in a run on a class.
    pub(super) fn text_of(&mut self, string: Word) -> Result<Vec<u16>, Stop> {
        if self.on_classes.is_none() {
            return self.units_of(string);
        }
        let (chars, mut splitter) = (self.chars_of(string)?, self.splitter()?);
        Ok(self.cells_of(chars).iter().map(|&cell| splitter.stand_in(cell)).collect::<Result<_, _>>()?)
    }

    pub(super) fn very_units(&self, chars: Word) -> Result<Vec<u16>, Untold> {
        self.splitter()?.units(self.cells_of(chars))
    }

    /// The inputs as a template must see them: each tagged value as the text that it prints as.
    pub(super) fn printable<'v>(&self, inputs: &'v [Value]) -> Result<Cow<'v, [Value]>, Untold> {
        fn printable(value: &Value, splitter: &mut Splitter) -> Result<Value, Untold> {
            Ok(match *value {
                Value::Primitive(primitive, word) if is_tag(word) => {
                    let mut cells = Vec::new();
                    splitter.print(primitive, word, &mut cells)?;
                    Value::Text(cells.into_iter().map(|cell| splitter.stand_in(cell)).collect::<Result<_, _>>()?)
                }
                Value::Items(ref items) => {
                    Value::Items(items.iter().map(|item| printable(item, splitter)).collect::<Result<_, _>>()?)
                }
                Value::Object(..) => return Err(Untold),
                _ => value.clone(),
            })
        }
        let Ok(mut splitter) = self.splitter() else { return Ok(inputs.into()) };
        inputs.iter().map(|input| printable(input, &mut splitter)).collect()
    }

    /// The concatenation, if a piece needs the splitter.
    pub(super) fn concatenate_tagged(&mut self, pieces: &[TextPiece]) -> Result<Option<Word>, Stop> {
        let chars = |string: R| self.heap.field(self.get(string), slot::VALUE);
        let needs_splitter = |piece: &TextPiece| match *piece {
            TextPiece::Primitive(_, value) => is_tag(self.get(value)),
            TextPiece::Text(string) => is_marked(chars(string)),
            TextPiece::Literal(_) => false,
        };
        if !pieces.iter().any(needs_splitter) {
            return Ok(None);
        }
        let mut cells = Vec::new();
        for piece in pieces {
            match *piece {
                TextPiece::Literal(ref text) => cells.extend(text.iter().map(|&unit| Word::from(unit))),
                TextPiece::Primitive(primitive, value) => {
                    self.splitter()?.print(primitive, self.get(value), &mut cells)?
                }
                TextPiece::Text(string) if self.get(string) == NULL => cells.extend(b"null".map(Word::from)),
                TextPiece::Text(string) if chars(string) == UNKNOWN => return Ok(None),
                TextPiece::Text(string) => cells.extend_from_slice(self.cells_of(chars(string))),
            }
        }
        self.make_room(cells.len())?;
        let chars = self.chars_with(cells)?;
        self.string_of(chars).map(Some)
    }

    /// The result of an intrinsic that can take tags. For the others, their arguments are made plain.
    pub(super) fn intrinsic_tagged(&mut self, which: Intrinsic, at: R) -> Result<Option<Word>, Stop> {
        let [a, b] = [at, at + 1].map(|register| self.get(register));
        let result = match which {
            Intrinsic::SameItems if a > UNKNOWN && b > UNKNOWN => {
                let chars = self.string_classes()?.1.0;
                let (left, right, mut splitter) = (self.cells_of(a), self.cells_of(b), self.splitter()?);
                let pairs = left.iter().copied().zip(right.iter().copied());
                // Only text has numbers. In another array, a large item would look like one.
                Word::from(match () {
                    _ if is_marked(a) || is_marked(b) => splitter.texts_equal(left, right)?,
                    _ if left.len() != right.len() => false,
                    _ if self.heap.header(a).class == chars => splitter.is_same_word(pairs)?,
                    _ => splitter.all_equal(pairs)?,
                })
            }
            Intrinsic::Fixed if is_tag(a) && !is_tag(b) => {
                let cell = self.splitter()?.fixed(a, b as usize);
                let chars = self.chars_with(vec![cell])?;
                self.string_of(chars)?
            }
            Intrinsic::Print | Intrinsic::NoteDrawn(_) => return Ok(None),
            Intrinsic::OfClasses(which) => self.intrinsic_of_classes(which, at)?,
            _ => return self.make_arguments_plain(at).map(|()| None),
        };
        self.charge_splitter().map(|()| Some(result))
    }

    fn make_arguments_plain(&mut self, at: R) -> Result<(), Stop> {
        const MOST_ARGUMENTS: R = 5;
        if (at..at + MOST_ARGUMENTS).any(|register| is_marked(self.get(register))) {
            let (code, call) = self.code.site_before(self.pc).ok_or(Untold)?.instruction();
            let Instr::Call { arguments, .. } = &code.body.code[call as usize] else { return Err(Untold.into()) };
            (at..at + arguments.len() as R).try_for_each(|register| self.make_plain(register))?;
        }
        Ok(())
    }

    fn intrinsic_of_classes(&mut self, which: OfClasses, at: R) -> Result<Word, Stop> {
        let chars = self.get(at);
        let only_cell = || if let (&[cell], true) = (self.cells_of(chars), is_marked(chars)) { cell } else { 0 };
        Ok(match which {
            OfClasses::AreRunning => 1,
            OfClasses::HidesHashes => {
                let mut splitter = self.splitter()?;
                splitter.has_hidden_a_hash = splitter.hides_hashes;
                splitter.hides_hashes.into()
            }
            OfClasses::IsOrderIrrelevant => self.is_order_irrelevant().into(),
            OfClasses::Pick => self.splitter()?.pick(self.get(at))?,
            OfClasses::IsWhole => self.splitter()?.is_whole(chars).into(),
            OfClasses::HasNumbers => is_marked(chars).into(),
            OfClasses::IsWholeNumber => self.splitter()?.is_whole_number(only_cell()).into(),
            OfClasses::WholeNumber => self.splitter()?.whole_number(only_cell())?,
            OfClasses::IsDouble => self.splitter()?.double(only_cell()).is_some().into(),
            OfClasses::DoubleValue => self.splitter()?.double(only_cell()).ok_or(Untold)?,
            OfClasses::Choose => self.splitter()?.choice(self.get(at), self.get(at + 1), self.get(at + 2))?,
            OfClasses::Pack if is_marked(chars) => {
                let cells = self.cells_of(chars).to_vec();
                self.meter.work += cells.len() as u64;
                self.array_of(&cells)?
            }
            OfClasses::Unpack if self.heap.items(chars).iter().any(|&cell| is_number(cell)) => {
                self.chars_with(self.heap.items(chars).to_vec())?
            }
            OfClasses::Pack | OfClasses::Unpack => chars,
        })
    }
}
