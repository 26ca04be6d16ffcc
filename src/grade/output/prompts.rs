//! Finds the prompts in a run's output: a prompt is the last line printed before the program reads.

use std::ops::Range;

use super::{NEWLINE, is_blank};
use crate::exec::{Outcome, Read};

/// Some output, with the places at which the program read its input.
#[derive(Clone, Copy)]
pub struct Printed<'a> {
    pub text: &'a [u16],
    pub reads: &'a [Read],
}

impl<'a> From<&'a Outcome> for Printed<'a> {
    fn from(outcome: &'a Outcome) -> Printed<'a> {
        Printed { text: &outcome.output, reads: &outcome.reads }
    }
}

/// A line with a digit is a result, unless it ends as a question does.
pub fn prompts(printed: Printed) -> Vec<Range<usize>> {
    let is_prompt = |line: &Range<usize>| {
        let mut visible = printed.text[line.clone()].iter().filter(|&&unit| !is_blank(unit));
        visible.clone().next_back().is_some_and(|&last| b":?>=".map(u16::from).contains(&last))
            || !visible.any(|&unit| u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_digit()))
    };
    lines_before_reads(printed).into_iter().filter(is_prompt).collect()
}

/// A submission may have the usual prompts, none, or any line at all before each read.
pub fn possible_prompts(printed: Printed) -> [Vec<Range<usize>>; 3] {
    [prompts(printed), Vec::new(), lines_before_reads(printed)]
}

/// Each with the blank lines that follow it.
fn lines_before_reads(Printed { text, reads }: Printed) -> Vec<Range<usize>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for end in reads.iter().map(|read| read.printed) {
        let Some(since_last_read) = text.get(start..end) else { break };
        if let Some(last) = since_last_read.iter().rposition(|&unit| !is_blank(unit)) {
            let line = since_last_read[..last].iter().rposition(|&unit| unit == NEWLINE).map_or(0, |at| at + 1);
            lines.push(start + line..end);
        }
        start = end;
    }
    lines
}

/// `parts` are in order.
pub fn without(text: &[u16], parts: &[Range<usize>]) -> Vec<u16> {
    let starts = [0].into_iter().chain(parts.iter().map(|part| part.end));
    let ends = parts.iter().map(|part| part.start).chain([text.len()]);
    starts.zip(ends).flat_map(|(start, end)| &text[start..end]).copied().collect()
}
