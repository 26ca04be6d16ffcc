//! Compiles a program's files together.

use std::sync::Arc;

use super::{Rejection, Signature, SourceFile};
use crate::ir::{self, Name};

pub struct Options<'a> {
    pub origin: ir::Origin,
    /// Support classes, seen under their own names unless the files declare the same name.
    pub visible: Vec<&'a Unit>,
    /// A simple name that stands for a class of another unit, whose private members may then be used too.
    pub aliases: Vec<(&'a str, &'a Unit, Name)>,
    /// Whether `assert` runs.
    pub assertions: bool,
}

impl Options<'_> {
    pub fn new(origin: ir::Origin) -> Self {
        Options { origin, visible: Vec::new(), aliases: Vec::new(), assertions: false }
    }
}

/// Files that were compiled together.
pub struct Unit {
    files: Vec<SourceFile>,
    signatures: Vec<Signature>,
}

pub fn compile(_files: &[SourceFile], _options: &Options) -> Result<Unit, Rejection> {
    todo!()
}

impl Unit {
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The public ones come first.
    pub fn top_level_classes(&self) -> Vec<Name> {
        todo!()
    }

    pub fn signatures(&self) -> &[Signature] {
        &self.signatures
    }

    /// Every body, with those of lambdas and local classes.
    pub fn bodies(&self) -> impl Iterator<Item = (&ir::Class, &ir::Method, &ir::Body)> {
        std::iter::empty()
    }
}

impl ir::ClassSource for Unit {
    fn class(&self, _name: &str) -> Option<Arc<ir::Class>> {
        todo!()
    }

    fn body(&self, _class: &ir::Class, _method: usize) -> Result<Arc<ir::Body>, ir::Gap> {
        todo!()
    }
}
