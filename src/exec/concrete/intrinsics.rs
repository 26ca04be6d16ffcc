//! `howwrong.Host`, on concrete values.

use super::heap::{NULL, UNKNOWN};
use super::op::R;
use super::{Machine, Stop};
use crate::exec::Ending;
use crate::exec::rules::{self, MAX_OUTPUT};
use crate::exercise::Value;
use crate::ir::{Gap, Sort, Word, decimal};
use crate::link::{ClassId, Intrinsic};

const WORK_OF_A_CONVERSION: u64 = 200;

impl Machine<'_> {
    /// The arguments start at register `at`.
    pub(super) fn intrinsic(&mut self, which: Intrinsic, at: R) -> Result<Word, Stop> {
        if self.on_classes.is_some()
            && let Some(result) = self.intrinsic_tagged(which, at)?
        {
            return Ok(result);
        }
        let [a, b, c] = [0, 1, 2].map(|offset| self.get(at + offset));
        Ok(match which {
            Intrinsic::Unary(op, sort) => op.apply(sort, a),
            Intrinsic::Binary(op, sort) => op.apply(sort, a, b),
            Intrinsic::Unsupported => return Err(Gap::new(String::from_utf16_lossy(&self.units_of(a)?)).into()),
            Intrinsic::UnknownChars => {
                self.unknown_text_at = self.own_span();
                UNKNOWN
            }
            Intrinsic::Copy => self.copy((a, b), (c, self.get(at + 3)), self.get(at + 4)).map(|()| 0)?,
            Intrinsic::Slice => self.slice(a, b, c)?,
            Intrinsic::SameItems => {
                let (left, right) = (self.object(a)?, self.object(b)?);
                self.meter.work += u64::from(self.heap.header(left).len) / 4;
                (self.heap.items(left) == self.heap.items(right)).into()
            }
            Intrinsic::Length => {
                let class = self.class_of(a)?;
                self.program.layout(class).item.map_or(-1, |_| self.heap.header(a).len.into())
            }
            Intrinsic::NewRow => {
                let rows = self.class_of(a)?;
                self.new_array(self.program.layout(rows).item.unwrap_or(rows), b)?
            }
            Intrinsic::ShallowCopy => self.slice(a, 0, self.heap.header(a).len.into())?,
            Intrinsic::ClassId => self.class_of(a)?.0.into(),
            Intrinsic::IsSubclass => self.program.is_subtype(ClassId(a as u32), ClassId(b as u32))?.into(),
            Intrinsic::ClassName | Intrinsic::SimpleName => {
                let name = self.program.visible_name(ClassId(a as u32), which == Intrinsic::SimpleName)?;
                self.new_string(name.encode_utf16())?
            }
            Intrinsic::Intern => self.intern(a)?,
            Intrinsic::ComparesReferences => self.job.compares_references.into(),
            Intrinsic::OutputIsCompared => self.job.reads_output.into(),
            Intrinsic::Print => self.print(a).map(|()| 0)?,
            Intrinsic::Input => {
                let text = std::mem::take(&mut self.stdin);
                let chars = self.new_chars(text.iter().copied());
                self.stdin = text;
                chars?
            }
            Intrinsic::NoteRead => {
                self.note_read(a);
                0
            }
            Intrinsic::Folder => self.surroundings.folder,
            Intrinsic::Setting(which) => self.job.setting(which),
            Intrinsic::Draw => *self.surroundings.draws.get(a as usize).ok_or(Stop::Ended(Ending::Unknown))?,
            Intrinsic::NoteDrawn(primitive) => {
                self.surroundings.drawn.push(Value::Primitive(primitive, a));
                0
            }
            Intrinsic::Unknown => return Err(Stop::Ended(Ending::Unknown)),
            Intrinsic::OfClasses(_) => 0,
            Intrinsic::Exit => return Err(Stop::Ended(Ending::Exited)),
            Intrinsic::Fixed => {
                self.meter.work += WORK_OF_A_CONVERSION;
                self.make_room(b as usize)?;
                self.new_string(decimal::fixed_text(Sort::Double.decode(a), b as usize).encode_utf16())?
            }
            Intrinsic::Parse(sort) => {
                self.meter.work += WORK_OF_A_CONVERSION;
                decimal::parse(sort, &self.units_of(a)?).ok_or(Stop::Ended(Ending::Unknown))?
            }
        })
    }

    fn object(&mut self, object: Word) -> Result<Word, Stop> {
        match object {
            NULL => Err(self.bad_access(NULL, 0)),
            UNKNOWN => Err(rules::unknown_text().into()),
            _ => Ok(object),
        }
    }

    fn class_of(&mut self, object: Word) -> Result<ClassId, Stop> {
        self.object(object).map(|object| self.heap.class(object))
    }

    fn copy(&mut self, from: (Word, Word), to: (Word, Word), count: Word) -> Result<(), Stop> {
        let mut start_of = |(array, index): (Word, Word)| {
            let cells = self.object(array).map(|array| self.heap.range(array))?;
            let fits = index >= 0 && count >= 0 && (index + count) as usize <= cells.len();
            if fits { Ok(cells.start + index as usize) } else { Err(self.bad_access(array, index + count)) }
        };
        let (source, destination) = (start_of(from)?, start_of(to)?);
        self.meter.work += count as u64 / 4;
        self.heap.cells.copy_within(source..source + count as usize, destination);
        Ok(())
    }

    fn slice(&mut self, array: Word, start: Word, length: Word) -> Result<Word, Stop> {
        let class = self.class_of(array)?;
        let copy = self.new_array(class, length)?;
        let count = length.min(Word::from(self.heap.header(array).len) - start);
        self.copy((array, start), (copy, 0), count).map(|()| copy)
    }

    fn print(&mut self, text: Word) -> Result<(), Stop> {
        if self.job.reads_output && self.on_classes.is_some() {
            let text = self.text_of(text)?;
            self.meter.work += 3 * text.len() as u64;
            self.output.extend(text);
        } else if self.job.reads_output {
            let chars = self.chars_of(text)?;
            self.output.extend(self.heap.items(chars).iter().map(|&unit| unit as u16));
            self.meter.work += u64::from(self.heap.header(chars).len);
        }
        if self.output.len() > MAX_OUTPUT { Err(Stop::Ended(Ending::Flooded)) } else { Ok(()) }
    }
}
