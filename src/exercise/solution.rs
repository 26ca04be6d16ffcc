//! A solution that is ready to run.

use std::sync::Arc;

use crate::ir::{ClassSource, Name, Type};
use crate::java::{Signature, Unit};

/// Compiled code, and the method to call in it.
#[derive(Clone)]
pub struct Solution {
    /// The solution's own files.
    pub own: Arc<Unit>,
    /// What else it runs with: support classes, a scenario, or the harness with the reference.
    pub others: Vec<Arc<Unit>>,
    /// The method under test, `main`, or the harness's `check`.
    pub entry: Signature,
    /// Says so where another class has the method too.
    pub note: Option<String>,
    /// Where some input is encoded, the method that decodes the inputs and calls `entry`.
    pub adapter: Option<Signature>,
}

impl Solution {
    pub fn new(own: Arc<Unit>, others: Vec<Arc<Unit>>, entry: Signature) -> Solution {
        Solution { own, others, entry, note: None, adapter: None }
    }

    /// The method that a run starts in.
    pub fn start(&self) -> &Signature {
        self.adapter.as_ref().unwrap_or(&self.entry)
    }

    pub fn units(&self) -> impl Iterator<Item = &Arc<Unit>> {
        std::iter::once(&self.own).chain(&self.others)
    }

    /// The class that its caller, for a sequence of calls, was compiled for.
    pub(super) fn called_class(&self) -> Option<Name> {
        let caller = self.others.iter().find_map(|unit| unit.class(&self.entry.class))?;
        let object = caller.fields.iter().find(|field| &*field.name == "object")?;
        if let Type::Class(name) = &object.ty { Some(name.clone()) } else { None }
    }
}
