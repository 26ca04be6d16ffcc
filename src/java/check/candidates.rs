//! What a call might mean, and the phases in which that is narrowed down (JLS 15.12.2).

use crate::java::relations::Member;
use crate::java::types::Type;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Strict,
    Loose,
    Varargs,
}

impl Phase {
    /// The type that the argument at `index` is passed as.
    pub fn parameter(self, parameters: &[Type], index: usize) -> &Type {
        match parameters.last().and_then(Type::item) {
            Some(item) if self == Phase::Varargs && index + 1 >= parameters.len() => item,
            _ => &parameters[index],
        }
    }

    pub fn admits(self, member: &Member, arguments: usize) -> bool {
        match self {
            Phase::Varargs => member.method.is_varargs && arguments + 1 >= member.ty.parameters.len(),
            _ => arguments == member.ty.parameters.len(),
        }
    }
}

/// The methods or constructors that a call might mean.
#[derive(Default)]
pub struct Candidates {
    pub usable: Vec<Member>,
    pub inaccessible: Vec<Member>,
}

impl Candidates {
    pub fn new(members: Vec<Member>, is_usable: impl Fn(&Member) -> bool) -> Candidates {
        let (usable, inaccessible) = members.into_iter().partition(is_usable);
        Candidates { usable, inaccessible }
    }

    pub fn is_empty(&self) -> bool {
        self.usable.is_empty() && self.inaccessible.is_empty()
    }
}
