//! A run as it would look on a terminal, with the input between the prompts.

use serde::{Deserialize, Serialize};

use crate::exec::{Ending, Outcome};
use crate::exercise::{Task, TaskKind, Value};

/// A longer dialogue is cut.
const MOST_LINES: usize = 40;
const MOST_UNITS: usize = 3000;
const NEWLINE: u16 = b'\n' as u16;

/// The reference's run and a solution's, on one input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dialogue {
    /// The name and text of each file that the runs start with.
    pub files: Vec<(String, String)>,
    pub expected: Vec<Turn>,
    pub actual: Vec<Turn>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Turn {
    Printed(String),
    /// One line, without its line end.
    Typed(String),
    /// Ours, on a line of its own: how the run ended, or that the rest is cut.
    Remark(String),
}

impl Dialogue {
    /// There is one where a program reads something, and what it prints is compared.
    pub fn of(task: &Task, input: &[Value], expected: &Outcome, actual: &Outcome) -> Option<Dialogue> {
        let TaskKind::Program { stdin } = &task.kind else { return None };
        let stdin = stdin.filled(input);
        let files = task.world.files.iter().map(|(name, text)| (name.clone(), shown(&text.filled(input))));
        let files: Vec<_> = files.collect();
        let has_input = !stdin.is_empty() || !files.is_empty();
        (has_input && task.compare.output.is_some()).then(|| Dialogue {
            files,
            expected: turns(&stdin, expected),
            actual: turns(&stdin, actual),
        })
    }
}

/// How much of a text is shown.
fn shown_length(text: &[u16]) -> usize {
    text.split_inclusive(|&unit| unit == NEWLINE).take(MOST_LINES).map(<[u16]>::len).sum::<usize>().min(MOST_UNITS)
}

fn shown(text: &[u16]) -> String {
    let length = shown_length(text);
    String::from_utf16_lossy(&text[..length]) + if length < text.len() { "..." } else { "" }
}

/// Each line of `stdin` that a run reads, after how much output. A terminal hands over a whole line when the program
/// first needs any of it.
pub(super) fn typed_lines<'a>(stdin: &'a [u16], outcome: &Outcome) -> Vec<(usize, &'a [u16])> {
    let mut lines = stdin.split_inclusive(|&unit| unit == NEWLINE).peekable();
    let (mut typed, mut taken) = (Vec::new(), 0);
    for read in &outcome.reads {
        while let Some(line) = lines.next_if(|_| taken < read.taken) {
            typed.push((read.printed, line));
            taken += line.len();
        }
    }
    typed
}

fn turns(stdin: &[u16], outcome: &Outcome) -> Vec<Turn> {
    let output = &outcome.output[..shown_length(&outcome.output)];
    let (mut turns, mut printed, mut typed) = (Vec::new(), 0, 0);
    let mut print_up_to = |turns: &mut Vec<Turn>, end: usize| {
        if printed < end {
            turns.push(Turn::Printed(String::from_utf16_lossy(&output[printed..end])));
            printed = end;
        }
    };
    let is_cut = output.len() < outcome.output.len();
    let lines = typed_lines(stdin, outcome).into_iter().take(MOST_LINES);
    for (at, line) in lines.take_while(|&(at, _)| !is_cut || at <= output.len()) {
        print_up_to(&mut turns, at.min(output.len()));
        turns.push(Turn::Typed(shown(line).trim_end_matches(['\r', '\n']).into()));
        typed += line.len();
    }
    print_up_to(&mut turns, output.len());
    if is_cut || outcome.reads.iter().any(|read| typed < read.taken) {
        turns.push(Turn::Remark("and so on".into()));
    }
    if !matches!(outcome.ending, Ending::Returned(_)) {
        turns.push(Turn::Remark(outcome.ending.to_string()));
    }
    turns
}
