//! Compiles a program's files together.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::check::{Checker, first_rejection};
use super::symbols::{ClassRef, Exports, FileScope, Scope, Surroundings, Table};
use super::syntax::ast::Flags;
use super::{Rejection, Signature, SourceFile, flow, lower, signature, syntax, typed};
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

    fn surroundings(&self) -> Surroundings {
        let alias =
            |(name, unit, class): &(&str, &Unit, Name)| (Name::from(*name), unit.exports.clone(), class.clone());
        Surroundings {
            visible: self.visible.iter().map(|unit| unit.exports.clone()).collect(),
            aliases: self.aliases.iter().map(alias).collect(),
        }
    }
}

/// Files that were compiled together.
pub struct Unit {
    files: Vec<SourceFile>,
    signatures: Vec<Signature>,
    exports: Arc<Exports>,
    classes: Vec<Compiled>,
    positions: FxHashMap<Name, usize>,
}

struct Compiled {
    class: Arc<ir::Class>,
    bodies: Vec<Option<Arc<ir::Body>>>,
}

/// Checks files as javac 17 would, and lowers all that is in them.
pub fn compile(files: &[SourceFile], options: &Options) -> Result<Unit, Rejection> {
    let mut table = Table::new(options.origin, options.surroundings());
    let checked = check(files, options, &mut table);
    let (symbols, trees) = doubt(checked, &table)?;
    let mut classes = Vec::new();
    for tree in &trees {
        classes.extend(
            lower::class(tree)?.into_iter().map(|it| Compiled { class: Arc::new(it.class), bodies: it.bodies }),
        );
    }
    let positions = classes.iter().enumerate().map(|(position, it)| (it.class.name.clone(), position)).collect();
    let signatures = symbols.iter().flat_map(|class| signature::of_class(&table, class)).collect();
    Ok(Unit { files: files.to_vec(), signatures, exports: Arc::new(table.into_exports()), classes, positions })
}

/// Gives the top-level and member classes, and the typed tree of each top-level one.
fn check(
    files: &[SourceFile],
    options: &Options,
    table: &mut Table,
) -> Result<(Vec<ClassRef>, Vec<typed::Class>), Rejection> {
    let units = all((0..).zip(files).map(|(position, file)| syntax::parse(&file.text, position)))?;
    let (mut scopes, mut symbols) = (Vec::new(), Vec::new());
    for unit in &units {
        let scope = Scope::new(FileScope::new(unit, options.origin));
        symbols.extend(table.declare_file(unit, &scope)?);
        scopes.push(scope);
    }
    scopes.iter().try_for_each(|scope| table.check_imports(scope))?;
    table.complete(&symbols)?;
    let trees =
        all(table.own_top_level().iter().map(|class| Checker::new(table, class, options.assertions).class(class)))?;
    trees.iter().try_for_each(|tree| flow::check(tree, table))?;
    Ok((symbols, trees))
}

/// Goes on after a rejection, since a sure error later on counts for more than a gap of ours.
fn all<T>(results: impl Iterator<Item = Result<T, Rejection>>) -> Result<Vec<T>, Rejection> {
    let mut rejections = Vec::new();
    let values = results.filter_map(|result| result.map_err(|rejection| rejections.push(rejection)).ok()).collect();
    first_rejection(rejections).map(|()| values)
}

/// What was found after a guess, or after the work ran out, cannot be held against a program.
fn doubt<T>(checked: Result<T, Rejection>, table: &Table) -> Result<T, Rejection> {
    let first_class = || table.own_top_level().first().map(|class| class.span()).unwrap_or_default();
    match checked {
        checked if table.is_exhausted() => {
            let span = checked.err().map_or_else(first_class, |rejection| rejection.diagnostic().span);
            Err(Rejection::unsupported(span, "types or constants that take too long to work out"))
        }
        Err(Rejection::Error(error)) if table.is_unsure() => {
            Err(Rejection::unsupported(error.span, "a lambda whose exceptions have to be inferred"))
        }
        checked => checked,
    }
}

impl Unit {
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The public ones come first.
    pub fn top_level_classes(&self) -> Vec<Name> {
        let mut classes: Vec<&ClassRef> = self.exports.top_level.iter().collect();
        classes.sort_by_key(|class| !class.flags.has(Flags::PUBLIC));
        classes.into_iter().map(|class| class.name.clone()).collect()
    }

    /// Those of the top-level and member classes, in the order of the source.
    pub fn signatures(&self) -> &[Signature] {
        &self.signatures
    }

    /// Every body, with those of lambdas and local classes.
    pub fn bodies(&self) -> impl Iterator<Item = (&ir::Class, &ir::Method, &ir::Body)> {
        self.classes.iter().flat_map(|Compiled { class, bodies }| {
            class.methods.iter().zip(bodies).filter_map(|(method, body)| Some((&**class, method, body.as_deref()?)))
        })
    }

    fn compiled(&self, name: &str) -> Option<&Compiled> {
        self.positions.get(name).map(|position| &self.classes[*position])
    }
}

impl ir::ClassSource for Unit {
    fn class(&self, name: &str) -> Option<Arc<ir::Class>> {
        self.compiled(name).map(|compiled| compiled.class.clone())
    }

    fn body(&self, class: &ir::Class, method: usize) -> Result<Arc<ir::Body>, ir::Gap> {
        let body = self.compiled(&class.name).and_then(|compiled| compiled.bodies.get(method)?.clone());
        body.ok_or_else(|| ir::Gap::new("native methods"))
    }
}
