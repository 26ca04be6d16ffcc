//! What a file sees from outside its classes: its package, its imports and `java.lang`.

use super::platform::Presence;
use super::{ClassRef, Link, Meaning, Scope, Table, dotted, enter};
use crate::ir::{Name, Origin};
use crate::java::syntax::ast::{Flags, Ident, Import, Member};
use crate::java::types::Type;
use crate::java::{Rejection, Release, advice, jdk};

impl Table {
    pub(super) fn class_in_file(&self, name: &Ident, scope: &Scope) -> Result<Option<Name>, Rejection> {
        let key = (scope.file().origin, name.span.file, name.name.clone());
        if let Some(class) = self.imported.borrow().get(&key) {
            return Ok(Some(class.clone()));
        }
        let found = self.search_file(name, scope)?;
        self.imported.borrow_mut().extend(found.clone().map(|class| (key, class)));
        Ok(found)
    }

    fn search_file(&self, name: &Ident, scope: &Scope) -> Result<Option<Name>, Rejection> {
        let file = scope.file();
        if let Some((_, _, class)) = self.surroundings.aliases.iter().find(|(alias, _, _)| *alias == name.name) {
            return Ok(Some(class.clone()));
        }
        for import in file.imports.iter().filter(|import| imports_by_name(import, &name.name)) {
            if let Some(class) = self.imported_class(import, name, scope)? {
                return Ok(Some(class));
            }
        }
        if let Some(class) = self.class_in_package(&file.package, name, scope)? {
            return Ok(Some(class));
        }
        if let Some(class) = self.visible_classes().find(|class| class.simple_name == name.name) {
            return Ok(Some(class.name.clone()));
        }
        let mut found = self.class_in_package("java.lang", name, scope)?;
        for import in file.imports.iter().filter(|import| import.is_on_demand) {
            match (self.imported_class(import, name, scope)?, &found) {
                (Some(class), Some(first)) if class != *first => return Err(advice::ambiguous(name, first, &class)),
                (class @ Some(_), _) => found = class,
                (None, _) => {}
            }
        }
        if found.is_none() {
            found = self.class_in_modules(name, scope)?;
        }
        if found.is_none() && file.is_compact {
            found = advice::likely_package(&name.name).and_then(|it| self.class_in_package(it, name, scope).ok()?);
        }
        Ok(found)
    }

    fn class_in_modules(&self, name: &Ident, scope: &Scope) -> Result<Option<Name>, Rejection> {
        let mut found: Option<Name> = None;
        for package in scope.file().modules.iter().filter_map(|module| jdk::module_packages(&module.name)).flatten() {
            match (self.class_in_package(package, name, scope)?, &found) {
                (Some(class), Some(first)) if class != *first => return Err(advice::ambiguous(name, first, &class)),
                (class, _) => found = class.or(found),
            }
        }
        Ok(found)
    }

    fn visible_classes(&self) -> impl Iterator<Item = &ClassRef> {
        self.surroundings.visible.iter().flat_map(|unit| &unit.top_level)
    }

    pub(super) fn class_in_package(
        &self,
        package: &str,
        name: &Ident,
        scope: &Scope,
    ) -> Result<Option<Name>, Rejection> {
        let is_it = |class: &&ClassRef| class.simple_name == name.name && &*class.package == package;
        if let Some(class) = self.top_level.iter().chain(self.visible_classes()).find(is_it) {
            if !self.is_class_accessible(class, scope) {
                return Err(advice::inaccessible(name.span, &class.describe(), class.flags, package));
            }
            return Ok(Some(class.name.clone()));
        }
        // A file that held a copy of a support class leaves its package to stand for ours.
        if self.packages.iter().any(|own| &**own == package)
            && let Some(class) = self.visible_classes().find(|class| class.simple_name == name.name)
        {
            return Ok(Some(class.name.clone()));
        }
        if package.is_empty() || name.name.contains('$') {
            return Ok(None);
        }
        let full = enter::binary_name(Origin::Library, package, &name.name);
        match self.platform.presence(&full) {
            Presence::Present => Ok(Some(full.into())),
            Presence::Foreign => {
                self.foreign_use.replace(Some((full.as_str().into(), name.span)));
                Err(Rejection::unsupported(name.span, format!("`{full}` is not supported")))
            }
            Presence::Absent => Ok(None),
        }
    }

    /// What the names before an import's last part stand for. They are never looked up in other imports.
    fn import_source(&self, import: &Import, scope: &Scope) -> Result<Meaning, Rejection> {
        let length = import.path.len() - usize::from(!import.is_on_demand);
        let Some((first, rest)) = import.path[..length].split_first() else { return Ok(Meaning::Package(Vec::new())) };
        // A class with no package cannot be imported from, unless it is the teacher's.
        let start = match self.visible_classes().find(|class| class.simple_name == first.name) {
            Some(class) => Meaning::Type(Type::named(class.name.clone())),
            None => Meaning::Package(vec![first.clone()]),
        };
        rest.iter().try_fold(start, |meaning, name| self.select(meaning, name, scope))
    }

    fn imported_class(&self, import: &Import, name: &Ident, scope: &Scope) -> Result<Option<Name>, Rejection> {
        let found = self.import_source(import, scope).and_then(|source| match source {
            Meaning::Package(path) => self.class_in_package(&dotted(&path), name, scope),
            Meaning::Type(outer) => {
                let member = self.select_member_type(&outer, name, scope)?;
                let member = member.as_ref().and_then(Type::class).map(|class| self.class(&class.name));
                // Only a static import reaches what a class inherits.
                let is_imported = |it: &ClassRef| match import.is_static {
                    true => it.flags.has(Flags::STATIC),
                    false => it.enclosing.as_ref().is_some_and(|owner| outer.is_class(owner)),
                };
                Ok(member.filter(is_imported).map(|class| class.name.clone()))
            }
        });
        match found {
            // What cannot be reached is not imported.
            Err(Rejection::Error(_)) if import.is_on_demand => Ok(None),
            found => found,
        }
    }

    /// The classes from which a static member may be imported: by its name, or else on demand.
    pub fn static_imports(&self, name: &Ident, on_demand: bool, scope: &Scope) -> Result<Vec<Type>, Rejection> {
        let applies =
            |it: &&Import| it.is_static && if on_demand { it.is_on_demand } else { imports_by_name(it, &name.name) };
        let imports = scope.file().imports.iter().filter(applies);
        imports.map(|import| self.expect_type(self.import_source(import, scope)?, scope)).collect()
    }

    /// An import of something that we do not model is fine until it is used.
    pub fn check_imports(&self, scope: &Scope) -> Result<(), Rejection> {
        if let Some(module) = scope.file().modules.iter().find(|module| jdk::module_packages(&module.name).is_none()) {
            let advice = advice::did_you_mean(advice::nearest(&module.name, ["java.base"]));
            return Err(Rejection::error(module.span, format!("there is no module called `{}`{advice}", module.name)));
        }
        for import in &scope.file().imports {
            if let Err(error @ Rejection::Error(_)) = self.check_import(import, scope) {
                return Err(error);
            }
        }
        Ok(())
    }

    fn check_import(&self, import: &Import, scope: &Scope) -> Result<(), Rejection> {
        let source = self.import_source(import, scope)?;
        match (import.path.last().filter(|_| !import.is_on_demand), source) {
            (None, Meaning::Package(path)) if !import.is_static => match dotted(&path) {
                package if self.is_package(&package) => Ok(()),
                package => Err(Rejection::error(import.span, format!("there is no package called `{package}`"))),
            },
            (None, source) => self.expect_type(source, scope).map(drop),
            (Some(name), source) if import.is_static => {
                self.check_static_import(&self.expect_type(source, scope)?, name, scope)
            }
            (Some(name), _) => match self.imported_class(import, name, scope)? {
                Some(class) => self.check_import_is_unique(name, &class, scope),
                None => Err(self.unknown_type(&import.path, scope)),
            },
        }
    }

    fn check_static_import(&self, class: &Type, name: &Ident, scope: &Scope) -> Result<(), Rejection> {
        let is_usable = |flags: Flags| flags.has(Flags::STATIC) && !flags.has(Flags::PRIVATE);
        let has_member = class.class().into_iter().flat_map(|class| self.supertypes(class)).any(|ancestor| {
            let ancestor = self.class(&ancestor.name);
            self.fields(&ancestor).iter().any(|field| field.name == name.name && is_usable(field.flags))
                || self.methods_named(&ancestor, &name.name).iter().any(|method| is_usable(method.flags))
        });
        if has_member || self.select_member_type(class, name, scope)?.is_some() {
            return Ok(());
        }
        Err(Rejection::error(name.span, format!("`{class}` has nothing static called `{}` to import", name.name)))
    }

    fn check_import_is_unique(&self, name: &Ident, class: &Name, scope: &Scope) -> Result<(), Rejection> {
        let clashes =
            |own: &&ClassRef| own.simple_name == name.name && own.span().file == name.span.file && own.name != *class;
        if let Some(own) = self.top_level.iter().find(clashes) {
            let message = format!("this file declares its own {}, so it cannot import another", own.describe());
            return Err(Rejection::error(name.span, message));
        }
        match self.class_in_file(name, scope)? {
            Some(first) if first != *class && !self.is_aliased(&self.class(&first).top) => {
                Err(advice::ambiguous(name, &first, class))
            }
            _ => Ok(()),
        }
    }

    fn is_package(&self, package: &str) -> bool {
        jdk::is_package(self.dialect.release, package)
            || self.packages.iter().chain(self.visible_classes().map(|class| &class.package)).any(|it| &**it == package)
    }

    pub fn unknown_type(&self, path: &[Ident], scope: &Scope) -> Rejection {
        let Some((name, package)) = path.split_last() else {
            return Rejection::error(Default::default(), "a type is missing");
        };
        let (package, simple) = (dotted(package), &*name.name);
        let home = if package.is_empty() { advice::likely_package(simple).unwrap_or_default() } else { &package };
        let has_it = |release: &Release| jdk::class_in(*release, &format!("{home}.{simple}")).is_some();
        if let Some(first) = Release::ALL.into_iter().find(has_it).filter(|first| *first > self.dialect.release) {
            return self.dialect.release.lacks(first, &format!("`{simple}`"), name.span);
        }
        let message = if package.is_empty() {
            let known = self.class_names(scope);
            format!("there is no type called `{simple}`{}", advice::for_type(simple, known.iter().map(|it| &**it)))
        } else if self.is_package(&dotted(path)) {
            format!("`{0}` is a package, not a class: its classes are imported by `import {0}.*;`", dotted(path))
        } else if self.is_package(&package) {
            format!("the package `{package}` has no class called `{simple}`{}", advice::for_qualified_type(simple))
        } else if package.starts_with(char::is_uppercase) && !package.starts_with("Java") {
            return self.unknown_type(&path[..1], scope);
        } else {
            format!("there is no package called `{package}`{}", advice::for_qualified_type(simple))
        };
        Rejection::error(name.span, message)
    }

    /// The simple names of the program's own classes that are in scope.
    pub fn class_names(&self, scope: &Scope) -> Vec<Name> {
        let mut names: Vec<Name> =
            self.top_level.iter().chain(self.visible_classes()).map(|it| it.simple_name.clone()).collect();
        for link in scope.links() {
            match link {
                Link::LocalClass { simple_name, .. } => names.push(simple_name.clone()),
                Link::Class(class) => {
                    names.extend(self.class(class).declaration().iter().flat_map(|it| &it.members).filter_map(|it| {
                        match it {
                            Member::Class(member) => Some(member.name.name.clone()),
                            _ => None,
                        }
                    }));
                }
                _ => {}
            }
        }
        names
    }
}

fn imports_by_name(import: &Import, name: &str) -> bool {
    !import.is_on_demand && import.path.last().is_some_and(|last| &*last.name == name)
}
