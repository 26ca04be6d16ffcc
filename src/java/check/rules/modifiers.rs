//! Which modifiers may go where, and together.

use crate::ir::Span;
use crate::java::check::{Checked, error};
use crate::java::symbols::{ACCESS, ClassSymbol, Nesting};
use crate::java::syntax::ast::{ClassKind, Flags, MethodDecl, MethodKind, Variable};

fn check(written: Flags, allowed: Flags, exclusive: &[(Flags, Flags)], what: &str, span: Span) -> Checked<()> {
    if let Some(keyword) = written.without(allowed).keywords().next() {
        return error(span, format!("{what} cannot be `{keyword}`: remove that word"));
    }
    let access = [(Flags::PUBLIC, Flags::PROTECTED | Flags::PRIVATE), (Flags::PROTECTED, Flags::PRIVATE)];
    for (one, others) in access.iter().chain(exclusive) {
        let first_of = |flags: &Flags| Flags(written.0 & flags.0).keywords().next();
        if let Some((one, other)) = first_of(one).zip(first_of(others)) {
            return error(span, format!("{what} cannot be both `{one}` and `{other}`"));
        }
    }
    Ok(())
}

pub fn check_class(class: &ClassSymbol, written: Flags, in_interface: bool) -> Checked<()> {
    let sealing = Flags::SEALED | Flags::NON_SEALED;
    let (of_kind, kind) = match class.kind {
        ClassKind::Class => (Flags::ABSTRACT | Flags::FINAL | sealing, "class"),
        ClassKind::Interface => (Flags::ABSTRACT | sealing, "interface"),
        ClassKind::Annotation => (Flags::ABSTRACT, "annotation"),
        ClassKind::Enum => (Flags::NONE, "enum"),
        ClassKind::Record => (Flags::FINAL, "record"),
    };
    let (allowed, place) = match class.nesting {
        Nesting::TopLevel => (of_kind | Flags::PUBLIC, "a top-level"),
        Nesting::Member if in_interface => (of_kind | Flags::PUBLIC | Flags::STATIC, "an interface's"),
        Nesting::Member => (of_kind | ACCESS | Flags::STATIC, "a nested"),
        Nesting::Local | Nesting::Anonymous => (of_kind.without(sealing), "a local"),
    };
    let exclusive = [(Flags::FINAL, Flags::ABSTRACT | sealing), (Flags::SEALED, Flags::NON_SEALED)];
    check(written, allowed | Flags::STRICTFP, &exclusive, &format!("{place} {kind}"), class.span())
}

pub fn check_field(class: &ClassSymbol, field: &Variable) -> Checked<()> {
    let (allowed, what) = match class.is_interface() {
        true => (Flags::PUBLIC | Flags::STATIC | Flags::FINAL, "an interface's field"),
        false => (ACCESS | Flags::STATIC | Flags::FINAL | Flags::TRANSIENT | Flags::VOLATILE, "a field"),
    };
    check(field.modifiers.flags, allowed, &[(Flags::FINAL, Flags::VOLATILE)], what, field.name.span)
}

pub fn check_method(class: &ClassSymbol, method: &MethodDecl) -> Checked<()> {
    let anywhere = Flags::PUBLIC | Flags::PRIVATE | Flags::ABSTRACT | Flags::STATIC | Flags::STRICTFP;
    let in_classes = anywhere | Flags::PROTECTED | Flags::FINAL | Flags::SYNCHRONIZED;
    let (allowed, what) = match (class.kind, method.kind == MethodKind::Method) {
        (ClassKind::Enum, false) => (Flags::PRIVATE, "an enum's constructor"),
        (_, false) => (ACCESS, "a constructor"),
        (ClassKind::Annotation, true) => (Flags::PUBLIC | Flags::ABSTRACT, "an annotation's method"),
        (ClassKind::Interface, true) => (anywhere | Flags::DEFAULT, "an interface's method"),
        (ClassKind::Record, true) => (in_classes, "a record's method"),
        (_, true) => (in_classes | Flags::NATIVE, "a class's method"),
    };
    let concrete = Flags::PRIVATE
        | Flags::STATIC
        | Flags::FINAL
        | Flags::NATIVE
        | Flags::SYNCHRONIZED
        | Flags::STRICTFP
        | Flags::DEFAULT;
    let exclusive = [
        (Flags::ABSTRACT, concrete),
        (Flags::DEFAULT, Flags::STATIC | Flags::PRIVATE),
        (Flags::NATIVE, Flags::STRICTFP),
    ];
    check(method.modifiers.flags, allowed, &exclusive, what, method.name.span)
}

/// From 0 for `private` to 3 for `public`.
pub fn openness(flags: Flags) -> usize {
    [Flags::PRIVATE, Flags::NONE, Flags::PROTECTED, Flags::PUBLIC].iter().position(|it| flags.has(*it)).unwrap_or(1)
}
