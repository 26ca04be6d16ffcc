//! What to do after a crash.
//!
//! The request is first tried unchanged in a fresh process, since the cause may have been an earlier request, or
//! somebody's `kill`. That try says which engine is at work. If it crashes too, the next goes without that engine.

use super::process::{Cause, Crash};
use super::protocol::Conditions;

const MOST_LEFT_OUT: usize = 3;
/// A process that is killed again and again is being killed for its memory.
const MOST_KILLS_EXCUSED: usize = 3;

pub struct Retries {
    conditions: Conditions,
    kills: usize,
}

impl Retries {
    pub fn new(usual: Conditions) -> Retries {
        Retries { conditions: usual, kills: 0 }
    }

    /// The conditions for the next try, or the crash again if there is to be none.
    pub fn after(&mut self, crash: Crash) -> Result<&Conditions, Crash> {
        let conditions = &mut self.conditions;
        self.kills += usize::from(crash.cause == Cause::Killed);
        if !conditions.is_traced || (crash.cause == Cause::Killed && self.kills <= MOST_KILLS_EXCUSED) {
            conditions.is_traced = true;
            // With two threads, two engines would be at work.
            conditions.allowance.threads = 1;
            return Ok(conditions);
        }
        let can_leave_out =
            |stage: &&String| conditions.left_out.len() < MOST_LEFT_OUT && !conditions.left_out.contains(stage);
        let Some(stage) = crash.stage.as_ref().filter(can_leave_out) else { return Err(crash) };
        let sentence = format!("howwrong {} in `{stage}`, so this was graded without it", crash.cause);
        conditions.handicap = Some(conditions.handicap.iter().fold(sentence, |new, old| format!("{old}; {new}")));
        conditions.left_out.push(stage.clone());
        Ok(conditions)
    }

    pub fn handicap(self) -> Option<String> {
        self.conditions.handicap
    }
}

#[cfg(test)]
mod tests {
    use super::super::Allowance;
    use super::*;

    /// What each try after one of `crashes` leaves out, until there is no more.
    fn tries(crashes: &[(Cause, &str)]) -> Vec<String> {
        let mut retries = Retries::new(Conditions::usual(Allowance::new(1.0, 1, 1)));
        let next = |&(cause, stage): &(Cause, &str)| {
            let crash = Crash { cause, stage: Some(stage.to_owned()).filter(|stage| !stage.is_empty()) };
            Some(retries.after(crash).ok()?.left_out.concat())
        };
        crashes.iter().map_while(next).collect()
    }

    #[test]
    fn engines_are_left_out_one_by_one_after_an_unchanged_try() {
        assert_eq!(tries(&["", "a", "b", "c", "d"].map(|stage| (Cause::Aborted, stage))), ["", "a", "ab", "abc"]);
        assert_eq!(tries(&["", "a", "a"].map(|stage| (Cause::Overran, stage))), ["", "a"]);
        assert_eq!(tries(&[(Cause::Panicked, ""); 3]), [""]);
    }

    #[test]
    fn a_kill_is_blamed_on_an_engine_only_when_it_keeps_happening() {
        assert_eq!(tries(&[(Cause::Killed, "a"); 5]), ["", "", "", "a"]);
    }
}
