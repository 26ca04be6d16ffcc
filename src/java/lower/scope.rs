//! The statements that are open around the code being lowered, which a jump out of it must heed.

use super::builder::Mark;
use crate::ir::{Operand, Reg};
use crate::java::typed::Target;

/// A way out of a statement other than its end or an exception.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Break(Target),
    Continue(Target),
    Return(Option<Operand>),
}

pub enum Scope {
    Jumps {
        target: Target,
        end: Mark,
        /// Where a loop's `continue` goes.
        next: Mark,
        /// Where a switch expression's `yield` puts its value.
        result: Option<Reg>,
    },
    /// Code with a `finally` or a resource. Each way out of it goes first to a mark, where the clean-up is repeated.
    Guarded {
        exits: Vec<(Exit, Mark)>,
        /// Holds the value that is being returned meanwhile.
        returned: Reg,
    },
}
