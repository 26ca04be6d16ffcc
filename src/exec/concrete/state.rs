//! Tells whether two runs have left the same data behind.

use rustc_hash::FxHashMap;

use super::Machine;
use super::heap::{NULL, UNKNOWN};
use crate::exec::rules::slot;
use crate::ir::{Type, Word};

impl Machine<'_> {
    /// Appends all that the static fields lead to after the last run, with objects numbered in the order that they are
    /// met. Runs that write the same words can be told apart by no later code. `None` if the run has data
    /// elsewhere: interned strings, or files.
    pub fn write_state(&mut self, words: &mut Vec<Word>) -> Option<()> {
        (self.heap.interned.is_empty() && self.surroundings.folder == NULL).then_some(())?;
        let (heap, program, start) = (&self.heap, &self.program, words.len());
        let (mut numbers, mut met) = (FxHashMap::default(), Vec::new());
        let mut write = |words: &mut Vec<Word>, met: &mut Vec<Word>, word: Word, is_reference: bool| {
            if !is_reference || word <= UNKNOWN {
                words.push(word);
            } else if program.layout(heap.class(word)).may_be_shared && heap.field(word, slot::SHARED) != 0 {
                // It is `==` to every other shared box of its value.
                words.extend([-1, heap.class(word).0.into(), heap.field(word, slot::VALUE)]);
            } else {
                words.push(*numbers.entry(word).or_insert_with(|| {
                    met.push(word);
                    UNKNOWN + met.len() as Word
                }));
            }
        };
        // Later runs may have linked more classes, whose fields were zero all along.
        for (at, (&word, &is_reference)) in (0..).zip(heap.statics.iter().zip(program.static_references())) {
            if word != 0 {
                words.push(at);
                write(words, &mut met, word, is_reference);
            }
        }
        words.push(-1);
        let mut written = 0;
        while let Some(&object) = met.get(written) {
            let (class, cells) = (heap.class(object), heap.items(object));
            let is_string = self.known.string.is_some_and(|string| [string.0, string.1].contains(&class));
            let is_literal = is_string && heap.literals.objects.contains(&object);
            words.extend([class.0.into(), is_literal.into(), cells.len() as Word]);
            let layout = program.layout(class);
            let holds_references = layout.item.map(|item| !matches!(program.layout(item).ty, Type::Primitive(_)));
            for (at, &cell) in cells.iter().enumerate() {
                write(words, &mut met, cell, holds_references.unwrap_or_else(|| layout.references[at]));
            }
            written += 1;
        }
        self.work += 30 * met.len() as u64 + 4 * (words.len() - start) as u64;
        Some(())
    }
}
