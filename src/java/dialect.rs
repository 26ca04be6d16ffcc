//! Which Java an exercise is in.

use std::fmt;

use super::Rejection;
use crate::ir::{Callee, Span};

/// A release with long-term support.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Release {
    Java17,
    Java21,
    #[default]
    Java25,
}

impl Release {
    pub const ALL: [Release; 3] = [Release::Java17, Release::Java21, Release::Java25];

    pub fn number(self) -> i64 {
        [17, 21, 25][self as usize]
    }

    /// Those after this one, oldest first.
    pub fn later(self) -> impl Iterator<Item = Release> {
        Release::ALL.into_iter().filter(move |other| *other > self)
    }

    /// Refuses `what` if this release is older than the `first` that has it.
    pub(super) fn require(self, first: Release, what: &str, span: Span) -> Result<(), Rejection> {
        if self < first { Err(self.lacks(first, what, span)) } else { Ok(()) }
    }

    pub(super) fn lacks(self, first: Release, what: &str, span: Span) -> Rejection {
        Rejection::error(span, format!("{what} needs {first}, and this exercise is in {self}"))
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Java {}", self.number())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    pub release: Release,
    /// Whether `Math` gives the results of `StrictMath`.
    pub has_strict_math: bool,
}

impl Dialect {
    /// What a call of `callee` runs.
    pub(super) fn implementation(self, callee: Callee) -> Callee {
        let is_strict = &*callee.class == "java.lang.Math"
            && match callee.selector.split('(').next() {
                Some("cbrt" | "tanh") => self.has_strict_math || self.release < Release::Java25,
                Some("sin" | "cos" | "tan" | "exp" | "log" | "log10" | "pow") => self.has_strict_math,
                _ => false,
            };
        if is_strict { Callee { class: "java.lang.StrictMath".into(), ..callee } } else { callee }
    }
}
