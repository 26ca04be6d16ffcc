//! Classes and their members.

use std::sync::Arc;

use super::{Body, Name, Type};

/// Whose code a class is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// Our model of the JDK.
    Library,
    /// Classes that the teacher gives to everyone.
    Support,
    /// The harness, and conditions such as `requires`.
    Harness,
    Reference,
    Submission,
}

impl Origin {
    /// What the binary names of this origin's classes start with.
    pub fn prefix(self) -> &'static str {
        match self {
            Origin::Library => "",
            Origin::Support => "support:",
            Origin::Harness => "harness:",
            Origin::Reference => "reference:",
            Origin::Submission => "submission:",
        }
    }
}

#[derive(Debug)]
pub struct Class {
    pub name: Name,
    /// As `Class.getSimpleName` gives it: empty for an anonymous class.
    pub simple_name: Name,
    pub origin: Origin,
    pub is_interface: bool,
    /// `None` for `java.lang.Object` alone.
    pub superclass: Option<Name>,
    pub interfaces: Vec<Name>,
    /// Its own fields in the order of the source, then synthetic ones.
    pub fields: Vec<Field>,
    /// Its own methods that are not abstract, with constructors and bridges.
    ///
    /// A class with static state to set up, or with a supertype to initialise first, also has `<clinit>()`. That method
    /// guards itself with a synthetic static flag, so it does nothing from the second call on. Each static method and
    /// constructor of such a class starts with [`Instr::Initialise`](super::Instr::Initialise).
    pub methods: Vec<Method>,
}

#[derive(Debug)]
pub struct Field {
    pub name: Name,
    pub ty: Type,
    pub is_static: bool,
}

#[derive(Debug)]
pub struct Method {
    pub selector: Name,
    pub is_static: bool,
    /// A private method or a constructor: it overrides nothing.
    pub is_private: bool,
    /// An intrinsic of the library: it has no body.
    pub is_native: bool,
}

/// Something that is valid Java, but that we do not model. It is our gap, never the student's fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    /// A noun phrase, such as `java.util.Random` or `threads`.
    pub what: Arc<str>,
}

impl Gap {
    pub fn new(what: impl Into<Arc<str>>) -> Gap {
        Gap { what: what.into() }
    }
}

/// Classes by name: the library, or files that were compiled together.
pub trait ClassSource: Send + Sync {
    /// Finds a class, which may be a local, anonymous or lambda class of any body that [`Self::body`] has returned.
    fn class(&self, name: &str) -> Option<Arc<Class>>;

    /// The body of `class.methods[method]`. The library lowers it on first request.
    fn body(&self, class: &Class, method: usize) -> Result<Arc<Body>, Gap>;

    /// Whether a class stands in for one that has another name in the JDK.
    fn is_stand_in(&self, _name: &str) -> bool {
        false
    }
}
