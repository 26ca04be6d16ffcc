//! Which supertypes are initialised before a class, by section 5.5 of the JVM's specification.

use super::Checker;
use crate::ir::{Name, Origin};
use crate::java::symbols::ClassRef;

impl Checker<'_> {
    /// Its superclass and then its interfaces, where they have anything to set up. An interface starts no other.
    pub(super) fn initialised_before(&mut self, class: &ClassRef) -> Vec<Name> {
        if class.is_interface() {
            return Vec::new();
        }
        let (table, header) = (self.table, self.table.header(class));
        let superclass = header.superclass.iter().map(|it| it.name.clone()).find(|name| {
            table.ancestors(&table.class(name)).iter().any(|it| self.affects_subclasses(&table.class(&it.name)))
        });
        let interfaces: Vec<Name> = header.interfaces.iter().map(|it| it.name.clone()).collect();
        superclass.into_iter().chain(self.initialised_with_implementer(&interfaces)).collect()
    }

    /// Those of `interfaces` and their ancestors that a class initialises by implementing them, ancestors first.
    pub(super) fn initialised_with_implementer(&mut self, interfaces: &[Name]) -> Vec<Name> {
        let (mut seen, mut found) = (Vec::new(), Vec::new());
        interfaces.iter().for_each(|name| self.visit_interface(name, &mut seen, &mut found));
        found
    }

    fn visit_interface(&mut self, name: &Name, seen: &mut Vec<Name>, found: &mut Vec<Name>) {
        let interface = self.table.class(name);
        if interface.origin == Origin::Library || seen.contains(name) {
            return;
        }
        seen.push(name.clone());
        self.table.header(&interface).interfaces.iter().for_each(|it| self.visit_interface(&it.name, seen, found));
        found.extend(self.affects_subclasses(&interface).then(|| name.clone()));
    }

    /// Whether initialising a subclass runs its initialiser. No interface of the library has one.
    fn affects_subclasses(&mut self, class: &ClassRef) -> bool {
        let has_instance_code = || self.table.methods(class).iter().any(|it| !it.is_static() && !it.is_abstract());
        (!class.is_interface() || class.origin != Origin::Library && has_instance_code())
            && self.has_initialiser(class, true)
    }
}
