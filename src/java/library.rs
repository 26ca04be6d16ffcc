//! Our model of the JDK as IR. A class is outlined when it is first named, and a method compiled when it is first run.

use std::sync::{Arc, LazyLock, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::check::Checker;
use super::lower::{self, Lowered};
use super::symbols::platform::{Platform, library_files};
use super::symbols::{ClassRef, Surroundings, Table};
use super::{Dialect, Rejection, Release, typed};
use crate::ir::{self, Gap, Name, Origin};

/// Our model of the JDK, which every thread shares.
pub fn library() -> &'static dyn ir::ClassSource {
    static LIBRARY: LazyLock<Library> = LazyLock::new(Library::default);
    &*LIBRARY
}

/// The library as it behaves in `release`.
pub fn library_of(release: Release) -> &'static dyn ir::ClassSource {
    match release {
        Release::Java17 => &Older(Release::Java17),
        Release::Java21 => &Older(Release::Java21),
        Release::Java25 => library(),
    }
}

/// The library, but for the answer of `howwrong.Release.number()`.
struct Older(Release);

impl ir::ClassSource for Older {
    fn class(&self, name: &str) -> Option<Arc<ir::Class>> {
        library().class(name)
    }

    fn body(&self, class: &ir::Class, method: usize) -> Result<Arc<ir::Body>, Gap> {
        if &*class.name != "howwrong.Release" {
            return library().body(class, method);
        }
        let code = vec![ir::Instr::Return { value: Some(ir::Operand::Const(ir::Sort::Int, self.0.number())) }];
        Ok(Arc::new(ir::Body { code, spans: vec![ir::Span::default()], ..ir::Body::default() }))
    }

    fn is_stand_in(&self, name: &str) -> bool {
        library().is_stand_in(name)
    }
}

#[derive(Default)]
struct Library {
    entries: RwLock<FxHashMap<Name, Arc<Entry>>>,
}

struct Entry {
    class: Arc<ir::Class>,
    bodies: Vec<OnceLock<Result<Arc<ir::Body>, Gap>>>,
    /// `None` for a class that is declared inside a method, which is compiled whole with that method.
    source: Option<(ClassRef, typed::Class)>,
}

impl Entry {
    fn new(lowered: Lowered, source: Option<(ClassRef, typed::Class)>) -> Entry {
        let bodies = lowered.bodies.into_iter().map(|body| body.map_or_else(OnceLock::new, |body| Ok(body).into()));
        Entry { class: Arc::new(lowered.class), bodies: bodies.collect(), source }
    }
}

fn table() -> Table {
    Table::new(Origin::Library, Dialect::default(), Surroundings::default())
}

/// A fault in the library is our gap, never the student's error.
fn gap(rejection: &Rejection) -> Gap {
    let fault = rejection.diagnostic();
    let class = library_files().get(fault.span.file as usize).map_or("the library", |file| &file.class);
    Gap::new(format!("a part of {class} (line {}: {})", fault.span.line, fault.message))
}

impl Library {
    fn entry(&self, name: &str) -> Result<Option<Arc<Entry>>, Rejection> {
        if let Some(entry) = self.entries.read().unwrap_or_else(PoisonError::into_inner).get(name) {
            return Ok(Some(entry.clone()));
        }
        let Some(symbol) = Platform::library().find(name)?.filter(|it| it.declaration().is_some()) else {
            return Ok(None);
        };
        let table = table();
        table.complete(std::slice::from_ref(&symbol))?;
        let outline = Checker::new(&table, &symbol, false).outline(&symbol);
        let lowered = lower::class(&outline)?.into_iter().next();
        Ok(lowered.map(|lowered| self.add(Entry::new(lowered, Some((symbol, outline))))))
    }

    fn add(&self, entry: Entry) -> Arc<Entry> {
        let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
        entries.entry(entry.class.name.clone()).or_insert_with(|| Arc::new(entry)).clone()
    }

    fn compile(&self, entry: &Entry, method: usize) -> Result<Arc<ir::Body>, Gap> {
        let selector = &entry.class.methods[method].selector;
        let no_body = || Gap::new(format!("{}.{selector}", entry.class.name));
        let (symbol, outline) = entry.source.as_ref().ok_or_else(no_body)?;
        let is_it = |it: &typed::Method| it.selector == *selector && matches!(it.code, typed::Code::Deferred);
        let index = outline.methods.iter().position(is_it).ok_or_else(no_body)?;
        let (table, method) = (table(), &outline.methods[index]);
        let body = Checker::new(&table, symbol, false).body(symbol, index, method.role);
        let (body, classes) = body.and_then(|body| lower::deferred(outline, method, &body)).map_err(|it| gap(&it))?;
        classes.into_iter().for_each(|lowered| _ = self.add(Entry::new(lowered, None)));
        Ok(Arc::new(body))
    }
}

impl ir::ClassSource for Library {
    fn class(&self, name: &str) -> Option<Arc<ir::Class>> {
        Some(self.entry(name).ok()??.class.clone())
    }

    fn body(&self, class: &ir::Class, method: usize) -> Result<Arc<ir::Body>, Gap> {
        let entry = self.entry(&class.name).map_err(|it| gap(&it))?.ok_or_else(|| Gap::new(class.name.clone()))?;
        entry.bodies[method].get_or_init(|| self.compile(&entry, method)).clone()
    }

    fn is_stand_in(&self, name: &str) -> bool {
        super::jdk::class(name).is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::ClassSource;
    use crate::java::syntax::ast::Member;

    fn faults_in(library: &Library, name: &str) -> Vec<String> {
        let entry = match library.entry(name) {
            Ok(Some(entry)) => entry,
            Ok(None) => return vec![format!("{name} is not in its file")],
            Err(rejection) => return vec![gap(&rejection).what.to_string()],
        };
        let written = entry.class.methods.iter().enumerate().filter(|(_, method)| !method.is_native);
        let mut faults: Vec<String> =
            written.filter_map(|(index, _)| Some(library.body(&entry.class, index).err()?.what.to_string())).collect();
        for member in entry.source.iter().flat_map(|(symbol, _)| &symbol.declaration().unwrap().members) {
            if let Member::Class(member) = member {
                faults.extend(faults_in(library, &format!("{name}${}", member.name.name)));
            }
        }
        faults
    }

    #[test]
    fn every_method_compiles() {
        let library = Library::default();
        let check = move || library_files().iter().flat_map(|file| faults_in(&library, &file.class)).collect();
        let faults: Vec<String> =
            std::thread::Builder::new().stack_size(64 << 20).spawn(check).unwrap().join().unwrap();
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }

    #[test]
    fn a_class_with_no_model_is_absent() {
        assert!(library().class("java.lang.String").is_some());
        assert!(library().class("java.net.Socket").is_none());
    }
}
