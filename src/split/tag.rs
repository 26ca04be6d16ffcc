//! Words that stand for something else. A `long` that happens to look like one is made the tag of a constant.

use crate::ir::Word;
use crate::term::Term;

/// The upper half of a tag. No `int`, reference or computed `double` has it.
const TERM: Word = 0x7ff5_a3c0;
const SPELLING: Word = TERM | 1;

#[inline(always)]
pub fn is_tag(word: Word) -> bool {
    word >> 32 == TERM
}

/// A tag, or the word for a text that has not been spelt out.
#[inline(always)]
pub fn is_marked(word: Word) -> bool {
    word >> 33 == TERM >> 1
}

pub(super) fn tag_of(term: Term) -> Word {
    TERM << 32 | term.index() as Word
}

pub(super) fn term_of(word: Word) -> Option<Term> {
    is_tag(word).then(|| Term::at(word as u32))
}

/// Stands for a `char[]` that has numbers in it whose digits are not known yet.
pub fn spelling_word(position: usize) -> Word {
    SPELLING << 32 | position as Word
}

pub fn spelling_of(word: Word) -> Option<usize> {
    (word >> 32 == SPELLING).then_some(word as u32 as usize)
}
