//! What a register or cell holds.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::term::Term;

/// Numbers are never reused within a run, so the heaps of two states join by union.
pub(super) type ObjectId = u32;

pub(super) const NULL: ObjectId = 0;
/// What `Host.unknownChars()` gives. It also stands for text that terms cannot express.
pub(super) const UNKNOWN: ObjectId = 1;
/// The object whose cells are the static fields.
pub(super) const STATICS: ObjectId = 2;
pub(super) const FIRST_OBJECT: ObjectId = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Val {
    /// `null`, and also the zero of any sort, so that fresh memory needs no types.
    Null,
    Term(Term),
    Object(ObjectId),
    /// One of several objects, depending on the input.
    Choice(u32),
}

/// The objects that a reference may be, by number, each with its condition. Under the guard of the state that holds
/// the reference, exactly one condition holds.
pub(super) type Cases = SmallVec<[(Term, ObjectId); 2]>;

#[derive(Default)]
pub(super) struct Choices {
    pub cases: Vec<Rc<Cases>>,
    pub numbers: FxHashMap<Rc<Cases>, u32>,
}
