//! `==` on strings or boxes that are equal, but are not the same object.

use super::{Evidence, Finding, Fix, telltales};
use crate::grade::Event;

pub fn find(evidence: &Evidence, fix: Option<&Fix>) -> Option<Finding> {
    let telltale = telltales(evidence, Event::EqualButNotSame).into_iter().find(|each| each.is_to_blame(0.2, fix))?;
    Some(Finding::at(evidence, "string_identity", telltale.span, telltale.run))
}
