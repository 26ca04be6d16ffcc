//! How a run on one input turned out.

use std::fmt;

use crate::exercise::Value;
use crate::ir::{Gap, Name, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub ending: Ending,
    /// Their contents after the call, if the exercise compares them.
    pub arguments: Vec<Value>,
    /// Standard output, if the exercise compares it.
    pub output: Vec<u16>,
    /// Each time that it read standard input, if the exercise compares output.
    pub reads: Vec<Read>,
    /// The files that are there afterwards, by name, if the exercise compares them.
    pub files: Vec<File>,
    pub steps: u64,
}

/// A look at standard input. Several with nothing printed between them are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Read {
    /// The length of the output at that moment.
    pub printed: usize,
    /// How much of standard input had been looked at when it ended.
    pub taken: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct File {
    pub name: String,
    pub text: Vec<u16>,
}

impl Outcome {
    /// Of a run that leaves nothing to compare.
    pub fn bare(ending: Ending) -> Outcome {
        Outcome { ending, arguments: Vec::new(), output: Vec::new(), reads: Vec::new(), files: Vec::new(), steps: 0 }
    }
}

/// Spans are in the solution's own files.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// There is no value if the method is `void`, or if nothing looks at it.
    Returned(Option<Value>),
    /// `class` is a simple name.
    Threw { class: Name, at: Option<Span> },
    /// A method called `System.exit`.
    Exited,
    /// The loop came back to a state that it had been in.
    NeverEnds { at: Span },
    /// It took more than `max_steps`. It might end later.
    TooSlow { at: Span },
    /// Its loop cannot be left within `max_steps`, except by throwing. Only a run with a cutoff ends so.
    Diverges,
    /// It printed more than the limit.
    Flooded,
    /// Our gap: the run needs something that we do not model.
    Unsupported { gap: Gap, at: Option<Span> },
    /// Our limit: the library's work or the memory ran out before the program's own limits did.
    Unknown,
}

impl Ending {
    /// Whether this says nothing about the program.
    pub fn is_unknown(&self) -> bool {
        matches!(self, Ending::Unsupported { .. } | Ending::Unknown)
    }

    /// Whether the program passed a limit, which fails the input whatever the reference does.
    pub fn is_stuck(&self) -> bool {
        matches!(self, Ending::NeverEnds { .. } | Ending::TooSlow { .. } | Ending::Flooded)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Returned(Some(value)) => write!(f, "{value}"),
            Ending::Returned(None) => f.write_str("ends normally"),
            Ending::Threw { class, .. } => write!(f, "throws {class}"),
            Ending::Exited => f.write_str("calls System.exit"),
            Ending::NeverEnds { at } => write!(f, "never ends (the loop on line {})", at.line),
            Ending::TooSlow { at } => write!(f, "takes too many steps (still running on line {})", at.line),
            Ending::Diverges => f.write_str("takes too many steps, or throws, in a loop that it cannot leave"),
            Ending::Flooded => f.write_str("prints too much"),
            Ending::Unsupported { gap, at: Some(at) } => write!(f, "line {}: {} is not supported", at.line, gap.what),
            Ending::Unsupported { gap, at: None } => write!(f, "{} is not supported", gap.what),
            Ending::Unknown => f.write_str("needs more work or memory than the grader allows"),
        }
    }
}

/// Something that a run did which is legal, and often a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Event {
    /// Integer arithmetic, or a narrowing cast, wrapped round.
    Overflow,
    /// An integer division left a remainder.
    TruncatingDivision,
    /// `==` gave false on equal strings or boxes.
    EqualButNotSame,
}
