//! An exception that the student's code did not throw on purpose, where no other classic explains it.

use super::{Evidence, Finding, Fix};
use crate::grade::Ending;

pub fn find(evidence: &Evidence, _: Option<&Fix>) -> Option<Finding> {
    evidence.failing.iter().find_map(|run| {
        let Ending::Threw { class, at: Some(at) } = &run.trace.outcome.ending else { return None };
        let kind = match &**class {
            _ if evidence.code.mentions(*at, "throw") => return None,
            "NullPointerException" => "null_value",
            _ => "exception",
        };
        Some(Finding::at(evidence, kind, *at, run))
    })
}
