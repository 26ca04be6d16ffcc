//! Arithmetic that wraps round. Some correct programs rely on that, so it must go with failing.

use super::{Evidence, Finding, Fix, telltales};
use crate::grade::Event;

pub fn find(evidence: &Evidence, fix: Option<&Fix>) -> Option<Finding> {
    let telltale = telltales(evidence, Event::Overflow).into_iter().find(|each| each.is_to_blame(0.4, fix))?;
    Some(Finding::at(evidence, "overflow", telltale.span, telltale.run))
}
