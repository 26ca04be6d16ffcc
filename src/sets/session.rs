//! A run of related questions about sets of inputs. What counting one of them builds serves the next.

use rustc_hash::FxHashMap;

use super::context::Context;
use super::space::Space;

/// Bounds the memory held where there are many shapes.
const MOST_CONTEXTS: usize = 8;

/// What a question costs depends on those before it, so each session keeps to one thread and one order.
pub struct Session<'a> {
    pub(super) space: &'a Space,
    contexts: FxHashMap<usize, Context>,
}

impl<'a> Session<'a> {
    pub fn new(space: &'a Space) -> Session<'a> {
        Session { space, contexts: FxHashMap::default() }
    }

    pub(super) fn in_context<T>(&mut self, shape: usize, ask: impl FnOnce(&mut Context) -> T) -> T {
        let mut context = self.contexts.remove(&shape).unwrap_or_else(|| self.space.context(shape));
        let answer = ask(&mut context);
        if self.contexts.len() < MOST_CONTEXTS {
            self.contexts.insert(shape, context);
        }
        answer
    }
}
