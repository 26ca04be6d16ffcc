//! Limits counted in work, never in seconds, so that a grade is the same on every machine.

/// One unit is about a nanosecond on a current core. Each algorithm states what its own steps cost.
pub type Work = u64;

/// The stack that a thread needs to grade: the front end and the executors recurse, within limits of their own.
pub const STACK_BYTES: usize = 256 << 20;

/// The budget ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

#[derive(Clone, Debug)]
pub struct Budget {
    limit: Work,
    spent: Work,
}

impl Budget {
    pub fn new(limit: Work) -> Budget {
        Budget { limit, spent: 0 }
    }

    pub fn left(&self) -> Work {
        self.limit.saturating_sub(self.spent)
    }

    pub fn spent(&self) -> Work {
        self.spent
    }

    /// Records work that was done, or is about to be.
    #[inline]
    pub fn spend(&mut self, work: Work) -> Result<(), Exhausted> {
        self.spent = self.spent.saturating_add(work);
        if self.spent <= self.limit { Ok(()) } else { Err(Exhausted) }
    }

    /// Lets `task` spend at most `limit` of what is left.
    pub fn within<T>(&mut self, limit: Work, task: impl FnOnce(&mut Budget) -> T) -> T {
        let mut part = Budget::new(limit.min(self.left()));
        let result = task(&mut part);
        self.spent = self.spent.saturating_add(part.spent.min(part.limit));
        result
    }
}
