//! What each release of the JDK declares: an embedded index, of which only the entries asked for are read.
//!
//! It describes the public and protected classes and members of `java.base`'s exported packages.
//! A supertype that is not public is left out: its members and supertypes count as those of the class that extends it.
//!
//! `tools/JdkIndex.java` writes `25.txt`, and for each older release the lines that differ from the next one's. Lines
//! are sorted by their first word, so they are found by bisection:
//!
//! ```text
//! NAME -                      nothing, though the next release has something of this name
//! MODULE/ m PACKAGE...        what importing a module imports
//! PACKAGE p                   a package of java.base
//! PACKAGE o CLASS...          a package of another module, with its classes
//! CLASS KIND FLAGS TYPE-PARAMETERS SUPERCLASS INTERFACES, and then for each member a tab and one of:
//!     f NAME FLAGS TYPE =CONSTANT
//!     m NAME FLAGS TYPE-PARAMETERS PARAMETERS RESULT THROWS
//! ```

mod signature;

use std::cmp::Ordering;

use super::Release;
use super::syntax::ast::{ClassKind, Flags, Literal, Variance};
use crate::ir::Primitive;

/// A generic type.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Void,
    Primitive(Primitive),
    /// A binary name, such as `java.util.Map$Entry`, with its type arguments.
    Class(&'static str, Vec<Type>),
    Variable(&'static str),
    Array(Box<Type>),
    Wildcard(Option<(Variance, Box<Type>)>),
}

#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub name: &'static str,
    /// Never empty.
    pub bounds: Vec<Type>,
}

/// A class's header. Its members are read on request.
#[derive(Clone, Debug)]
pub struct Class {
    /// The binary name. A member class is `Outer$Inner`, and is found by that name.
    pub name: &'static str,
    pub kind: ClassKind,
    /// With those that are implicit, such as an interface's `ABSTRACT` and a member interface's `STATIC`.
    pub flags: Flags,
    pub type_parameters: Vec<TypeParameter>,
    /// `None` for `Object` and for interfaces.
    pub superclass: Option<Type>,
    pub interfaces: Vec<Type>,
    members: &'static str,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: &'static str,
    pub flags: Flags,
    pub ty: Type,
    /// A `byte` or `short` constant is an `Int`.
    pub constant: Option<Literal>,
    pub is_enum_constant: bool,
}

#[derive(Clone, Debug)]
pub struct Method {
    /// `<init>` for a constructor.
    pub name: &'static str,
    /// With those that are implicit: an interface's method is `ABSTRACT`, `DEFAULT` or `STATIC`.
    pub flags: Flags,
    pub is_varargs: bool,
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<Type>,
    pub result: Type,
    pub throws: Vec<Type>,
}

/// By release.
const INDEXES: [&str; 3] = [include_str!("17.txt"), include_str!("21.txt"), include_str!("25.txt")];
const NEWEST: &str = INDEXES[Release::Java25 as usize];

/// The flag of a method with `...`, and of an enum's constant.
const SPECIAL: Flags = Flags(0x10_0000);

impl Class {
    /// Its own fields. Enum constants are in their order.
    pub fn fields(&self) -> impl Iterator<Item = Field> + use<> {
        self.members.split('\t').map_while(|member| member.strip_prefix("f ")).map(field)
    }

    /// Its own methods and constructors.
    pub fn methods(&self) -> impl Iterator<Item = Method> + use<> {
        self.method_entries().map(method)
    }

    /// Its own methods of one name, without reading the others.
    pub fn methods_named(&self, name: &str) -> Vec<Method> {
        let is_named = |entry: &&str| entry.strip_prefix(name).is_some_and(|rest| rest.starts_with(' '));
        self.method_entries().filter(is_named).map(method).collect()
    }

    fn method_entries(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.members.split('\t').filter_map(|member| member.strip_prefix("m "))
    }
}

/// A class of the newest release's `java.base`, by its binary name.
pub fn class(name: &str) -> Option<Class> {
    class_in(Release::default(), name)
}

pub fn class_in(release: Release, name: &str) -> Option<Class> {
    let line = line(release, name)?;
    let (header, members) = line.split_once('\t').unwrap_or((line, ""));
    let [name, kind, flags, type_parameters, superclass, interfaces] = words(header);
    let kind = match kind {
        "c" => ClassKind::Class,
        "i" => ClassKind::Interface,
        "e" => ClassKind::Enum,
        "r" => ClassKind::Record,
        "a" => ClassKind::Annotation,
        _ => return None,
    };
    Some(Class {
        name,
        kind,
        flags: read_flags(flags),
        type_parameters: signature::type_parameters(type_parameters),
        superclass: signature::types(superclass).pop(),
        interfaces: signature::types(interfaces),
        members,
    })
}

/// Whether this is a public top-level class in one of the JDK's other modules, such as `javax.swing.JFrame`.
pub fn is_foreign_class(release: Release, name: &str) -> bool {
    let Some((package, simple_name)) = name.rsplit_once('.') else { return false };
    let classes = line(release, package).and_then(|line| line[package.len()..].strip_prefix(" o "));
    classes.is_some_and(|classes| classes.split(' ').any(|class| class == simple_name))
}

/// Whether any module of the JDK exports this package, so that `import name.*;` compiles.
pub fn is_package(release: Release, name: &str) -> bool {
    line(release, name).is_some_and(|line| matches!(words(line), [_, "p" | "o"]))
}

/// The packages of `java.base` with a top-level class of this simple name, for suggesting an import.
pub fn packages_with(simple_name: &str) -> Vec<&'static str> {
    if !simple_name.starts_with(char::is_uppercase) {
        return Vec::new();
    }
    let names = NEWEST.lines().filter_map(|line| line.split(' ').next()?.rsplit_once('.'));
    names.filter(|&(_, name)| name == simple_name).map(|(package, _)| package).collect()
}

/// The packages that `import module name;` imports, if there is such a module.
pub fn module_packages(name: &str) -> Option<impl Iterator<Item = &'static str> + use<>> {
    Some(search(NEWEST, &format!("{name}/"))?.split(' ').skip(2))
}

fn line(release: Release, name: &str) -> Option<&'static str> {
    INDEXES[release as usize..].iter().find_map(|index| search(index, name))
}

fn search(mut lines: &'static str, name: &str) -> Option<&'static str> {
    while !lines.is_empty() {
        let start = lines[..lines.len() / 2].rfind('\n').map_or(0, |end| end + 1);
        let (line, after) = lines[start..].split_once('\n')?;
        match line.split(' ').next()?.cmp(name) {
            Ordering::Equal => return Some(line),
            Ordering::Less => lines = after,
            Ordering::Greater => lines = &lines[..start],
        }
    }
    None
}

fn words<const N: usize>(entry: &'static str) -> [&'static str; N] {
    let mut words = entry.split(' ');
    std::array::from_fn(|_| words.next().unwrap_or_default())
}

fn read_flags(word: &str) -> Flags {
    Flags(u32::from_str_radix(word, 16).unwrap_or_default())
}

fn field(entry: &'static str) -> Field {
    let [name, flags, ty, constant] = words(entry);
    let (flags, ty) = (read_flags(flags), signature::one(ty));
    let constant = constant.strip_prefix('=').and_then(|text| signature::constant(&ty, text));
    Field { name, flags: flags.without(SPECIAL), ty, constant, is_enum_constant: flags.has(SPECIAL) }
}

fn method(entry: &'static str) -> Method {
    let [name, flags, type_parameters, parameters, result, throws] = words(entry);
    let flags = read_flags(flags);
    Method {
        name,
        flags: flags.without(SPECIAL),
        is_varargs: flags.has(SPECIAL),
        type_parameters: signature::type_parameters(type_parameters),
        parameters: signature::types(parameters),
        result: signature::one(result),
        throws: signature::types(throws),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_found() {
        for (release, index) in Release::ALL.into_iter().zip(INDEXES) {
            index.lines().for_each(|expected| assert_eq!(line(release, words::<1>(expected)[0]), Some(expected)));
        }
        assert!(class("java.util.Lisp").is_none() && class("java.util").is_none() && class("").is_none());
    }

    #[test]
    fn generic_signatures_are_read() {
        let [sort] = &class("java.util.List").unwrap().methods_named("sort")[..] else { panic!() };
        let bound = Type::Wildcard(Some((Variance::Super, Box::new(Type::Variable("E")))));
        assert_eq!(sort.parameters, [Type::Class("java.util.Comparator", vec![bound])]);
        assert!(sort.flags.has(Flags::DEFAULT) && sort.result == Type::Void);
        assert!(class("java.util.Arrays").unwrap().methods_named("asList")[0].is_varargs);
    }

    #[test]
    fn a_hidden_superclass_is_absorbed() {
        let builder = class("java.lang.StringBuilder").unwrap();
        assert_eq!(builder.superclass, Some(Type::Class("java.lang.Object", vec![])));
        assert_eq!(builder.methods_named("setCharAt").len(), 1);
        assert!(builder.interfaces.contains(&Type::Class("java.lang.Appendable", vec![])));
    }

    #[test]
    fn constants_have_their_values() {
        let constant = |owner, name| class(owner).unwrap().fields().find(|field| field.name == name).unwrap().constant;
        assert_eq!(constant("java.lang.Double", "MIN_VALUE"), Some(Literal::Double(5e-324)));
        assert_eq!(constant("java.lang.Float", "NEGATIVE_INFINITY"), Some(Literal::Float(f32::NEG_INFINITY)));
        assert_eq!(constant("java.lang.Character", "MAX_VALUE"), Some(Literal::Char(0xffff)));
        assert_eq!(constant("java.io.File", "separator"), None);
    }

    #[test]
    fn other_modules_are_known_by_name() {
        let is_foreign_class = |name| is_foreign_class(Release::Java17, name);
        let is_package = |name| is_package(Release::Java17, name);
        assert!(is_foreign_class("javax.swing.JFrame") && !is_foreign_class("javax.swing.JFram"));
        assert!(is_package("java.awt") && is_package("java.util") && !is_package("java"));
        assert_eq!(packages_with("Scanner"), ["java.util"]);
    }
}
