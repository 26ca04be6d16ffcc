//! The teacher's `Scenario.java`, which is compiled against each solution's own types.

use super::NOWHERE;
use crate::ir::simple_name;
use crate::java::{Rejection, Signature, Unit};

const CLASS: &str = "Scenario";
const METHOD: &str = "run";

pub fn entry(scenario: &Unit) -> Result<Signature, Rejection> {
    let is_run = |found: &&Signature| found.name == METHOD && found.is_static && simple_name(&found.class) == CLASS;
    let entry = scenario.signatures().iter().filter(is_run).min_by_key(|found| !found.is_public).cloned();
    entry.ok_or_else(|| Rejection::error(NOWHERE, format!("this needs a class `{CLASS}` with a static `{METHOD}`")))
}

/// The scenario's own source stays out of the message, which a student reads.
pub fn misfit(rejection: &Rejection) -> Rejection {
    let message = format!("the classes do not have what the exercise uses: {}", rejection.diagnostic().message);
    match rejection {
        Rejection::Error(_) => Rejection::error(NOWHERE, message),
        Rejection::Unsupported(_) => Rejection::unsupported(NOWHERE, message),
    }
}
