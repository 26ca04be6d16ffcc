//! Failing inputs on a page: a table of answers, and printed lines side by side.

use askama::Template;

use crate::exercise::policy::Wording;
use crate::grade::side_by_side::SideBySide;
use crate::hint::Example;
use crate::words;

#[derive(Template)]
#[template(path = "report/examples.html")]
pub struct Examples<'a> {
    wording: &'a Wording,
    examples: &'a [Example],
    /// Those with more to show than their output.
    answers: Vec<&'a Example>,
    has_debug: bool,
}

impl<'a> Examples<'a> {
    pub fn new(examples: &'a [Example], wording: &'a Wording) -> Examples<'a> {
        let has_debug = examples.iter().any(|example| !example.debug.is_empty());
        let answers = examples.iter().filter(|example| !example.is_only_output || !example.debug.is_empty()).collect();
        Examples { wording, examples, answers, has_debug }
    }

    fn say(&self, key: &str) -> String {
        self.wording.say(key, &[])
    }

    fn lines_before(&self, output: &SideBySide) -> String {
        self.wording.say("lines_before", &[("count", &output.lines_before)])
    }
}
