//! Resolves the IR's names to numbers, each when a run first needs it.
//!
//! A [`Program`] belongs to one run of one solution. Its numbers depend on the order in which that run met things, and
//! never on other threads. It knows nothing of values, concrete or symbolic.

mod classes;
mod dataflow;
mod intrinsic;
mod methods;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use classes::{ClassId, Layout};
pub use dataflow::{Dataflow, Registers};
pub use intrinsic::{Intrinsic, OfClasses, Setting};
pub use methods::{Code, MethodId, Routine, SelectorId, Target};

use crate::ir::{ClassSource, Name, Origin, Type};

pub struct Program {
    library: &'static dyn ClassSource,
    sources: Vec<Arc<dyn ClassSource>>,
    /// Whose steps count, and whose decisions make paths.
    own: Origin,
    layouts: Vec<Layout>,
    class_ids: FxHashMap<Type, ClassId>,
    subtypes: FxHashMap<(ClassId, ClassId), bool>,
    static_references: Vec<bool>,
    routines: Vec<Routine>,
    method_ids: FxHashMap<(ClassId, usize), MethodId>,
    selectors: Vec<Name>,
    overrides: FxHashMap<(ClassId, SelectorId), MethodId>,
}

impl Program {
    pub fn new(library: &'static dyn ClassSource, sources: Vec<Arc<dyn ClassSource>>, own: Origin) -> Program {
        Program {
            library,
            sources,
            own,
            layouts: Vec::new(),
            class_ids: FxHashMap::default(),
            subtypes: FxHashMap::default(),
            static_references: Vec::new(),
            routines: Vec::new(),
            method_ids: FxHashMap::default(),
            selectors: Vec::new(),
            overrides: FxHashMap::default(),
        }
    }

    /// How many static fields the classes loaded so far have.
    pub fn static_count(&self) -> usize {
        self.static_references.len()
    }

    /// For each of them, whether it holds a reference.
    pub fn static_references(&self) -> &[bool] {
        &self.static_references
    }
}
