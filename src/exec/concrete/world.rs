//! What a concrete run finds around it and leaves there: its files, its random draws and its reads of standard input.

use super::heap::NULL;
use super::{Machine, Stop};
use crate::exec::rules::STRING;
use crate::exec::{File, Read};
use crate::exercise::Value;
use crate::ir::{Type, Word};

/// Those of the current run.
#[derive(Default)]
pub(super) struct Surroundings {
    /// The array that `Host.folder()` gives.
    pub folder: Word,
    pub draws: Vec<Word>,
    /// What the draws came to.
    pub drawn: Vec<Value>,
    pub reads: Vec<Read>,
}

impl Surroundings {
    pub fn clear(&mut self) {
        self.folder = NULL;
        self.draws.clear();
        self.drawn.clear();
        self.reads.clear();
    }
}

impl Machine<'_> {
    /// The random values that the last run got, in order.
    pub fn drawn(&self) -> &[Value] {
        &self.surroundings.drawn
    }

    pub(super) fn set_surroundings(&mut self, inputs: &[Value]) -> Result<(), Stop> {
        if let Some(Value::Items(draws)) = self.job.world.draws.map(|draws| &inputs[draws.input]) {
            let word = |draw: &Value| if let Value::Primitive(_, word) = draw { *word } else { 0 };
            self.surroundings.draws.extend(draws.iter().map(word));
        }
        let Some(layout) = self.job.folder.clone() else { return Ok(()) };
        let class = self.program.class_id(&Type::class(STRING).array());
        let folder = self.heap.allocate(class.0, layout.length(), self.checked_item(class));
        self.heap.roots.push(folder);
        self.surroundings.folder = folder;
        let printable = self.printable(inputs)?;
        for (at, (name, template)) in layout.entries.iter().enumerate() {
            let text = template.map(|template| template.filled(&printable));
            self.meter.work += 20 + text.as_ref().map_or(0, Vec::len) as u64;
            let name = self.new_string(name.encode_utf16())?;
            let text = text.map_or(Ok(NULL), |text| self.new_string(text.into_iter()))?;
            self.heap.items_mut(folder)[2 * at..][..2].copy_from_slice(&[name, text]);
        }
        Ok(())
    }

    /// Sorted by name. There are none unless the job reads them.
    pub(super) fn read_files(&mut self) -> Result<Vec<File>, Stop> {
        let (folder, mut files) = (self.surroundings.folder, Vec::new());
        if self.job.reads_files && folder != NULL {
            for entry in self.heap.items(folder).to_vec().chunks_exact(2).filter(|entry| !entry.contains(&NULL)) {
                let (name, text) = (String::from_utf16_lossy(&self.units_of(entry[0])?), self.text_of(entry[1])?);
                self.work += 40 + text.len() as u64;
                files.push(File { name, text });
            }
            files.sort_unstable();
        }
        Ok(files)
    }

    /// The program has looked at all of standard input but for its last `left` units.
    pub(super) fn note_read(&mut self, left: Word) {
        let read = Read { printed: self.output.len(), taken: self.stdin.len().saturating_sub(left as usize) };
        match self.surroundings.reads.last_mut() {
            Some(last) if last.printed == read.printed => last.taken = last.taken.max(read.taken),
            _ if self.job.reads_output => self.surroundings.reads.push(read),
            _ => {}
        }
    }
}
