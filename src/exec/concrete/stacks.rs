//! Stacks for machines, kept from one to the next. A hint makes hundreds of machines, and each uses very little of its
//! stack, so clearing a whole new one would cost more than the runs.

use std::cell::RefCell;

use crate::ir::Word;

/// How many registers a frame can name. A window of this size needs no bounds checks.
pub(super) const WINDOW: usize = 1 << 16;
/// A frame that starts past this makes the stack grow.
const LAST_BASE: usize = 1024;
const MOST_SPARE: usize = 4;

thread_local! {
    static SPARE: RefCell<Vec<Vec<Word>>> = RefCell::default();
}

/// All zeros, so that no run depends on what its thread did before.
pub(super) fn take() -> Vec<Word> {
    SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(|| vec![0; LAST_BASE + WINDOW])
}

/// Takes back a stack on which no frame had more than `widest_frame` registers.
pub(super) fn give_back(mut stack: Vec<Word>, widest_frame: usize) {
    if stack.len() == LAST_BASE + WINDOW {
        stack[..LAST_BASE + widest_frame.min(WINDOW)].fill(0);
        debug_assert!(stack.iter().all(|&word| word == 0));
        // A thread that is ending has no use for it.
        let _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            spare.truncate(MOST_SPARE - 1);
            spare.push(stack);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stack_is_used_again_and_is_clear() {
        let mut stack = take();
        let address = stack.as_ptr();
        stack[..LAST_BASE + 30].fill(7);
        give_back(stack, 30);
        let again = take();
        assert_eq!(again.as_ptr(), address);
        assert!(again.iter().all(|&word| word == 0));
    }
}
