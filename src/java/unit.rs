//! Compiles a program's files together.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::check::{Checker, first_rejection};
use super::symbols::{ClassRef, Exports, FileScope, Scope, Surroundings, Table};
use super::syntax::ast::Flags;
use super::{
    Declaration, DeclaredClass, Dialect, Rejection, Signature, SourceFile, Types, declarations, flow, lower, signature,
    syntax, typed,
};
use crate::ir::{self, Name};

#[derive(Clone)]
pub struct Options<'a> {
    pub origin: ir::Origin,
    pub dialect: Dialect,
    /// Support classes, seen under their own names unless the files declare the same name.
    pub visible: Vec<&'a Unit>,
    /// A simple name that stands for a class of another unit, whose private members may then be used too.
    pub aliases: Vec<(&'a str, &'a Unit, Name)>,
    /// Keeps the private members of `aliases` out of reach after all.
    pub respects_private: bool,
    /// Whether `assert` runs.
    pub assertions: bool,
    /// For trying many variants of a program at once: a block that does not compile throws when it is run, a variable
    /// starts at zero, and the flow of control is not checked.
    pub is_lenient: bool,
}

impl Options<'_> {
    pub fn new(origin: ir::Origin) -> Self {
        Options {
            origin,
            dialect: Dialect::default(),
            visible: Vec::new(),
            aliases: Vec::new(),
            respects_private: false,
            assertions: false,
            is_lenient: false,
        }
    }

    fn surroundings(&self) -> Surroundings {
        let alias =
            |(name, unit, class): &(&str, &Unit, Name)| (Name::from(*name), unit.exports.clone(), class.clone());
        Surroundings {
            visible: self.visible.iter().map(|unit| unit.exports.clone()).collect(),
            aliases: self.aliases.iter().map(alias).collect(),
            respects_private: self.respects_private,
        }
    }
}

/// Files that were compiled together.
pub struct Unit {
    files: Vec<SourceFile>,
    dialect: Dialect,
    signatures: Vec<Signature>,
    declared: Vec<DeclaredClass>,
    exports: Arc<Exports>,
    classes: Vec<Compiled>,
    positions: FxHashMap<Name, usize>,
}

struct Compiled {
    class: Arc<ir::Class>,
    bodies: Vec<Option<Arc<ir::Body>>>,
}

/// Checks files as javac would, and lowers all that is in them.
pub fn compile(files: &[SourceFile], options: &Options) -> Result<Unit, Rejection> {
    let mut table = Table::new(options.origin, options.dialect, options.surroundings());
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
    let declared = symbols.iter().filter_map(|class| DeclaredClass::of(&table, class)).collect();
    Ok(Unit {
        files: files.to_vec(),
        dialect: options.dialect,
        signatures,
        declared,
        exports: Arc::new(table.into_exports()),
        classes,
        positions,
    })
}

/// The types in files that compile.
pub fn types(files: &[SourceFile], options: &Options) -> Result<Types, Rejection> {
    let (_, trees) = check(files, options, &mut Table::new(options.origin, options.dialect, options.surroundings()))?;
    Ok(Types::of(&trees))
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
        unit.novelties.iter().try_for_each(|it| options.dialect.release.require(it.since, it.what, it.span))?;
        let scope = Scope::new(FileScope::new(unit, options.origin));
        symbols.extend(table.declare_file(unit, &scope)?);
        scopes.push(scope);
    }
    scopes.iter().try_for_each(|scope| table.check_imports(scope))?;
    table.complete(&symbols)?;
    let checker = |class| Checker::new(table, class, options.assertions).lenient(options.is_lenient);
    let trees = all(table.own_top_level().iter().map(|class| checker(class).class(class)))?;
    trees.iter().filter(|_| !options.is_lenient).try_for_each(|tree| flow::check(tree, table))?;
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

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The public ones come first.
    pub fn top_level_classes(&self) -> Vec<Name> {
        let mut classes: Vec<&ClassRef> = self.exports.top_level.iter().collect();
        classes.sort_by_key(|class| !class.flags.has(Flags::PUBLIC));
        classes.into_iter().map(|class| class.name.clone()).collect()
    }

    pub fn is_public(&self, top_level_class: &str) -> bool {
        self.exports.top_level.iter().any(|class| &*class.name == top_level_class && class.flags.has(Flags::PUBLIC))
    }

    /// The top-level and member classes, in the order of the source.
    pub fn classes(&self) -> &[DeclaredClass] {
        &self.declared
    }

    /// Those of the top-level and member classes, in the order of the source.
    pub fn signatures(&self) -> &[Signature] {
        &self.signatures
    }

    /// Every class and member, in the order of the source.
    pub fn declarations(&self) -> Vec<Declaration> {
        let surroundings = Surroundings { visible: vec![self.exports.clone()], ..Surroundings::default() };
        let table = Table::new(ir::Origin::Harness, self.dialect, surroundings);
        let classes = self.classes.iter().filter_map(|it| table.find(&it.class.name));
        let mut all: Vec<Declaration> = classes.flat_map(|class| declarations::of_class(&table, &class)).collect();
        all.sort_by_key(|declaration| declaration.span);
        all
    }

    /// Every body, with those of lambdas and local classes.
    pub fn bodies(&self) -> impl Iterator<Item = (&ir::Class, &ir::Method, &ir::Body)> {
        self.classes.iter().flat_map(|Compiled { class, bodies }| {
            class.methods.iter().zip(bodies).filter_map(|(method, body)| Some((&**class, method, body.as_deref()?)))
        })
    }

    pub fn ir_classes(&self) -> impl Iterator<Item = &ir::Class> {
        self.classes.iter().map(|compiled| &*compiled.class)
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
