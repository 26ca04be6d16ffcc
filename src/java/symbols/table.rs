//! The classes that one compilation can see, by binary name.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, PoisonError};

use rustc_hash::FxHashMap;

use super::from_source::Written;
use super::platform::Platform;
use super::{
    ClassRef, ClassSource, ClassSymbol, FieldRef, Header, MethodRef, Nesting, Placement, Scope, enter, from_jdk,
    remember,
};
use crate::ir::{Name, Origin, Span};
use crate::java::syntax::ast;
use crate::java::types::{CAPTURED, ClassType, OBJECT, Substitution, Type, TypeVariable};
use crate::java::{Dialect, Rejection, typed};

/// How many classes may be waiting on one another's supertypes, and how many supertypes a class may have.
const MAX_INHERITANCE: usize = 200;
/// The steps of subtyping and inference that one compilation may take.
const WORK: u32 = 5_000_000;

/// A compiled unit's classes, for other units to be checked against. Nothing in them is left to resolve.
pub struct Exports {
    classes: FxHashMap<Name, ClassRef>,
    pub top_level: Vec<ClassRef>,
    dependencies: Vec<Arc<Exports>>,
    _variables: OwnedVariables,
}

impl Exports {
    fn find(&self, name: &str) -> Option<&ClassRef> {
        self.classes.get(name).or_else(|| self.dependencies.iter().find_map(|unit| unit.find(name)))
    }
}

/// The other units that a compilation uses.
#[derive(Default)]
pub struct Surroundings {
    pub visible: Vec<Arc<Exports>>,
    /// A simple name, and the class that it stands for.
    pub aliases: Vec<(Name, Arc<Exports>, Name)>,
    pub respects_private: bool,
}

impl Surroundings {
    fn units(&self) -> impl Iterator<Item = &Arc<Exports>> {
        self.visible.iter().chain(self.aliases.iter().map(|(_, unit, _)| unit))
    }
}

/// A variable's bounds may mention it, so it is freed only once they are cleared.
#[derive(Default)]
struct OwnedVariables(Vec<TypeVariable>);

impl Drop for OwnedVariables {
    fn drop(&mut self) {
        self.0.iter().for_each(|variable| variable.set_bounds(None, None));
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Parents,
    Ancestors,
}

pub struct Table {
    pub origin: Origin,
    pub dialect: Dialect,
    pub(super) platform: &'static Platform,
    pub(super) surroundings: Surroundings,
    pub(super) top_level: Vec<ClassRef>,
    /// Those that its files declare.
    pub(super) packages: Vec<Name>,
    /// Its own classes, and each other that it has looked up.
    classes: RefCell<FxHashMap<Name, ClassRef>>,
    /// What a simple name has been found to mean in a file.
    pub(super) imported: RefCell<FxHashMap<(Origin, u32, Name), Name>>,
    variables: RefCell<OwnedVariables>,
    in_progress: RefCell<Vec<(Stage, Name)>>,
    /// Parameterised types whose arguments are yet to be held against their bounds.
    pub(super) unchecked_types: RefCell<Vec<(Arc<ClassType>, Span)>>,
    work: Cell<u32>,
    is_unsure: Cell<bool>,
    /// The latest use of a class of the JDK that we know only by name.
    pub(super) foreign_use: RefCell<Option<(Name, Span)>>,
}

impl Table {
    pub fn new(origin: Origin, dialect: Dialect, surroundings: Surroundings) -> Table {
        Table {
            origin,
            dialect,
            platform: if origin == Origin::Library { Platform::library() } else { Platform::jdk(dialect.release) },
            surroundings,
            top_level: Vec::new(),
            packages: Vec::new(),
            classes: RefCell::default(),
            imported: RefCell::default(),
            variables: RefCell::default(),
            in_progress: RefCell::default(),
            unchecked_types: RefCell::default(),
            work: Cell::new(WORK),
            is_unsure: Cell::new(false),
            foreign_use: RefCell::default(),
        }
    }

    pub fn into_exports(self) -> Exports {
        let mut classes = self.classes.into_inner();
        classes.retain(|_, class| class.origin == self.origin);
        let dependencies = self.surroundings.units().cloned().collect();
        Exports { classes, top_level: self.top_level, dependencies, _variables: self.variables.into_inner() }
    }

    /// The library is checked in full by a test, so a run leaves out whatever only finds errors.
    pub fn is_trusted(&self) -> bool {
        self.origin == Origin::Library
    }

    /// Notes that an answer was a guess, so that an error found from here on may be ours.
    pub fn become_unsure(&self) {
        self.is_unsure.set(true);
    }

    pub fn is_unsure(&self) -> bool {
        self.is_unsure.get()
    }

    /// The class that `rejection` is about, if it is one that we know only by name.
    pub fn foreign_class(&self, rejection: &Rejection) -> Option<Name> {
        let (class, span) = self.foreign_use.borrow().clone()?;
        matches!(rejection, Rejection::Unsupported(gap) if gap.span == span).then_some(class)
    }

    /// Takes some steps of work, if they are left.
    pub fn spend(&self, steps: usize) -> bool {
        self.work.set(self.work.get().saturating_sub(steps as u32));
        !self.is_exhausted()
    }

    pub fn exhaust(&self) {
        self.work.set(0);
    }

    pub fn is_exhausted(&self) -> bool {
        self.work.get() == 0
    }

    /// Enters a file's classes, and returns them with their member classes.
    pub fn declare_file(&mut self, unit: &ast::Unit, scope: &Scope) -> Result<Vec<ClassRef>, Rejection> {
        let classes = enter::file(unit, scope);
        self.add(&classes)?;
        self.packages.push(scope.file().package.clone());
        self.top_level.extend(classes.iter().filter(|class| class.nesting == Nesting::TopLevel).cloned());
        Ok(classes)
    }

    /// Enters a local class, or with its `header` an anonymous one, and returns it followed by its member classes.
    pub fn declare_local(
        &self,
        declaration: &Arc<ast::ClassDecl>,
        placement: Placement,
        header: Option<Header>,
    ) -> Result<Vec<ClassRef>, Rejection> {
        let mut classes = Vec::new();
        let class = enter::class(declaration, placement, &mut classes);
        if let Some(header) = header {
            class.lazy.parents.get_or_init(|| header.supertypes().map(|ty| ty.name.clone()).collect());
            class.lazy.header.get_or_init(|| header);
        }
        self.add(&classes).map(|()| classes)
    }

    fn add(&self, classes: &[ClassRef]) -> Result<(), Rejection> {
        for class in classes {
            if self.classes.borrow_mut().insert(class.name.clone(), class.clone()).is_some() {
                let message = format!("there is already a class called {}", class.describe());
                return Err(Rejection::error(class.span(), message));
            }
        }
        Ok(())
    }

    pub fn own_top_level(&self) -> &[ClassRef] {
        &self.top_level
    }

    /// The top-level and member classes of this unit and of those that it uses, in no fixed order.
    pub fn named_classes(&self) -> Vec<ClassRef> {
        let own = self.classes.borrow();
        let all = own.values().chain(self.surroundings.units().flat_map(|unit| unit.classes.values()));
        let is_named = |class: &&ClassRef| matches!(class.nesting, Nesting::TopLevel | Nesting::Member);
        all.filter(|class| class.origin != Origin::Library).filter(is_named).cloned().collect()
    }

    /// Whether this compilation has declared or used the class.
    pub fn has_met(&self, name: &str) -> bool {
        self.classes.borrow().contains_key(name)
    }

    pub fn find(&self, name: &str) -> Option<ClassRef> {
        if let Some(class) = self.classes.borrow().get(name) {
            return Some(class.clone());
        }
        let class = if name.contains(':') {
            self.surroundings.units().find_map(|unit| unit.find(name))?.clone()
        } else {
            self.platform.find(name).ok()??
        };
        self.classes.borrow_mut().insert(class.name.clone(), class.clone());
        Some(class)
    }

    /// A class that a type or a symbol names.
    pub fn class(&self, name: &str) -> ClassRef {
        self.find(name).unwrap_or_else(|| from_jdk::hidden(name))
    }

    pub fn is_aliased(&self, top: &Name) -> bool {
        self.surroundings.aliases.iter().any(|(_, _, class)| self.class(class).top == *top)
    }

    /// Has these variables freed with the table, or with what it exports.
    pub fn own_variables(&self, variables: &[TypeVariable]) {
        self.variables.borrow_mut().0.extend_from_slice(variables);
    }

    /// A variable for a captured wildcard, with no bounds yet.
    pub fn fresh_variable(&self) -> TypeVariable {
        let variable = TypeVariable::new(CAPTURED.into());
        self.own_variables(std::slice::from_ref(&variable));
        variable
    }

    pub fn take_unchecked_types(&self) -> Vec<(Arc<ClassType>, Span)> {
        self.unchecked_types.take()
    }

    fn written<'a>(&'a self, class: &'a ClassSymbol, declaration: &'a ast::ClassDecl) -> Written<'a> {
        Written { table: self, class, declaration }
    }

    /// Runs `compute`, unless that would go round in a circle or too deep.
    fn guarded<T>(&self, stage: Stage, class: &ClassSymbol, compute: impl FnOnce() -> T) -> Option<T> {
        let key = (stage, class.name.clone());
        if self.in_progress.borrow().len() > MAX_INHERITANCE {
            self.exhaust();
        }
        // What is worked out for a shared class is kept, so it must not depend on this compilation's limits.
        if (self.is_exhausted() && class.origin != Origin::Library) || self.in_progress.borrow().contains(&key) {
            return None;
        }
        self.in_progress.borrow_mut().push(key);
        let result = compute();
        self.in_progress.borrow_mut().pop();
        Some(result)
    }

    /// The direct supertypes in which to look for a member class.
    pub(super) fn parents<'c>(&self, class: &'c ClassSymbol) -> &'c [Name] {
        if let Some(parents) = class.lazy.parents.get() {
            return parents;
        }
        let parents = self.guarded(Stage::Parents, class, || match class.declaration() {
            Some(declaration) => self.written(class, declaration).parents(),
            None => self.header(class).supertypes().map(|ty| ty.name.clone()).collect(),
        });
        parents.map_or(&[], |parents| class.lazy.parents.get_or_init(|| parents))
    }

    /// Once this has run, the class's type variables have their bounds.
    pub fn header<'c>(&self, class: &'c ClassSymbol) -> &'c Header {
        remember(&class.lazy.header, || match &class.source {
            ClassSource::Written { declaration, .. } => {
                if let Some(enclosing) = &class.enclosing {
                    self.header(&self.class(enclosing));
                }
                self.written(class, declaration).header()
            }
            ClassSource::Jdk(entry) => from_jdk::header(class, entry),
            ClassSource::Hidden => Header { superclass: Some(ClassType::raw(OBJECT.into())), interfaces: Vec::new() },
        })
    }

    /// The class's own type, its superclasses from the nearest, and then its interfaces, in terms of its variables.
    pub fn ancestors<'c>(&self, class: &'c ClassSymbol) -> &'c [Arc<ClassType>] {
        if let Some(ancestors) = class.lazy.ancestors.get() {
            return ancestors;
        }
        let Some(ancestors) = self.guarded(Stage::Ancestors, class, || self.collect_ancestors(class)) else {
            class.note::<()>(Err(Rejection::error(class.span(), format!("{} inherits from itself", class.describe()))));
            return std::slice::from_ref(&class.ty);
        };
        class.lazy.ancestors.get_or_init(|| ancestors)
    }

    fn collect_ancestors(&self, class: &ClassSymbol) -> Vec<Arc<ClassType>> {
        let mut ancestors = vec![class.ty.clone()];
        for supertype in self.header(class).supertypes() {
            for ancestor in self.supertypes(supertype) {
                if ancestors.iter().all(|known| known.name != ancestor.name) {
                    ancestors.push(ancestor);
                }
            }
        }
        if ancestors.len() > MAX_INHERITANCE || ancestors.iter().any(|it| Type::Class(it.clone()).is_huge()) {
            self.exhaust();
        }
        ancestors
    }

    /// The ancestors of a class type, with its arguments in place.
    pub fn supertypes(&self, ty: &ClassType) -> Vec<Arc<ClassType>> {
        let (class, substitution) = (self.class(&ty.name), self.substitution(ty));
        self.ancestors(&class).iter().map(|ancestor| instantiate(ancestor, substitution.as_ref())).collect()
    }

    /// The one of its ancestors that is of this class.
    pub fn ancestor(&self, ty: &Arc<ClassType>, name: &str) -> Option<Arc<ClassType>> {
        if &*ty.name == name {
            return Some(ty.clone());
        }
        let class = self.class(&ty.name);
        let ancestor = self.ancestors(&class).iter().find(|ancestor| &*ancestor.name == name)?;
        if !ancestor.is_parameterised() {
            return Some(ancestor.clone());
        }
        Some(instantiate(ancestor, self.substitution(ty).as_ref()))
    }

    /// What a type gives for the variables of its class and of those around it. `None` for a raw type.
    pub fn substitution(&self, ty: &ClassType) -> Option<Substitution> {
        let class = self.class(&ty.name);
        if class.variables.len() != ty.arguments.len() || class.ty.outer.is_some() != ty.outer.is_some() {
            return None;
        }
        let mut substitution = Substitution::new(&class.variables, &ty.arguments);
        if let Some(outer) = &ty.outer {
            substitution.extend(self.substitution(outer)?);
        }
        Some(substitution)
    }

    pub fn is_raw(&self, ty: &ClassType) -> bool {
        !ty.is_parameterised() && self.class(&ty.name).ty.is_parameterised()
    }

    pub fn fields<'c>(&self, class: &'c ClassSymbol) -> &'c [FieldRef] {
        remember::<Vec<_>>(&class.lazy.fields, || {
            self.header(class);
            match &class.source {
                ClassSource::Written { declaration, .. } => self.written(class, declaration).fields(),
                ClassSource::Jdk(entry) => from_jdk::fields(class, entry),
                ClassSource::Hidden => Vec::new(),
            }
        })
    }

    /// All its own methods and constructors.
    pub fn methods<'c>(&self, class: &'c ClassSymbol) -> &'c [MethodRef] {
        remember::<Vec<_>>(&class.lazy.methods, || {
            self.header(class);
            match &class.source {
                ClassSource::Written { declaration, .. } => self.written(class, declaration).methods(),
                ClassSource::Jdk(entry) => entry.methods().map(|method| from_jdk::method(class, &method)).collect(),
                ClassSource::Hidden => Vec::new(),
            }
        })
    }

    /// Its own methods of one name. Of a JDK class, only those are read.
    pub fn methods_named(&self, class: &ClassSymbol, name: &str) -> Arc<[MethodRef]> {
        let cache = &class.lazy.methods_by_name;
        if let Some(methods) = cache.read().unwrap_or_else(PoisonError::into_inner).get(name) {
            return methods.clone();
        }
        let methods: Vec<MethodRef> = match &class.source {
            ClassSource::Jdk(entry) => entry.methods_named(name).iter().map(|it| from_jdk::method(class, it)).collect(),
            _ => self.methods(class).iter().filter(|method| &*method.name == name).cloned().collect(),
        };
        // Programs can ask for any name, so remembering a miss would let a shared class grow without end.
        let Some(first) = methods.first() else { return Arc::default() };
        let mut cache = cache.write().unwrap_or_else(PoisonError::into_inner);
        cache.entry(first.name.clone()).or_insert_with(|| methods.into()).clone()
    }

    /// Resolves the supertypes of classes that were declared together, and then their members' signatures.
    pub fn complete(&self, classes: &[ClassRef]) -> Result<(), Rejection> {
        let first_fault = || classes.iter().find_map(|class| class.lazy.fault.get()).cloned().map_or(Ok(()), Err);
        for class in classes {
            self.parents(class);
            self.ancestors(class);
        }
        first_fault()?;
        for class in classes {
            self.fields(class);
            self.methods(class);
        }
        first_fault()
    }
}

fn instantiate(ancestor: &Arc<ClassType>, substitution: Option<&Substitution>) -> Arc<ClassType> {
    match substitution {
        Some(substitution) => substitution.apply_to_class(ancestor),
        None => ClassType::raw(ancestor.name.clone()),
    }
}

impl typed::Hierarchy for Table {
    fn is_subclass(&self, class: &Name, ancestor: &str) -> bool {
        &**class == ancestor
            || ancestor == OBJECT
            || self.ancestors(&self.class(class)).iter().any(|it| &*it.name == ancestor)
    }
}
