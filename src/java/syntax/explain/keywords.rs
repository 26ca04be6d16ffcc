//! A reserved word with a typo or a capital letter reads as a name, and the parser stops some way after it.

use super::{Fault, Kind, Rejection, Skeleton, Token, tree};
use crate::java::advice::{keyword_near, misspelt_keyword};
use crate::java::syntax::patterns::Patterns;

/// Each trial parses the file up to the fault, and a little further.
const MAX_TRIALS: usize = 4;
const TOKENS_AFTER: usize = 3;
const MOST_TOKENS: usize = 5_000;

impl Fault<'_> {
    /// The first name in the statement that lets parsing go on if it is taken for a reserved word.
    pub(super) fn keyword(&self) -> Option<Rejection> {
        let statement = (self.index - self.statement().len()..=self.index).filter(|_| self.index < MOST_TOKENS);
        let names = statement.filter(|&index| self.tokens[index].is_name());
        let mut slips =
            names.filter_map(|index| Some((index, keyword_near(self.tokens[index].text)?))).take(MAX_TRIALS);
        let (index, keyword) = slips.find(|&(index, keyword)| self.goes_on_with(index, keyword))?;
        Some(Rejection::error(self.tokens[index].span, misspelt_keyword(self.tokens[index].text, keyword)))
    }

    fn goes_on_with(&self, index: usize, keyword: &'static str) -> bool {
        let mut tokens = self.tokens.to_vec();
        tokens[index] = Token { kind: Kind::Keyword, text: keyword, ..tokens[index] };
        let skeleton = Skeleton::new(&tokens, &Patterns::find(&tokens), self.skeleton.goal);
        let reached = tree::first_error(&skeleton.text[..skeleton.offset_of(self.index + TOKENS_AFTER)]);
        reached >= skeleton.offset_of(self.index + 2)
    }
}
