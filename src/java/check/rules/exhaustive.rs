//! Which values the cases of a switch cover (JLS 14.11.1): whether all are covered, and whether a case adds any.

use crate::ir::Name;
use crate::java::relations::Inference;
use crate::java::symbols::{ClassSymbol, Table};
use crate::java::syntax::ast::{ClassKind, Flags};
use crate::java::types::{Type, Wildcard};

/// How many components and subclasses may be split one inside another.
const MAX_DEPTH: usize = 500;

/// The values that a label matches.
pub enum Cover {
    Everything,
    Type(Type),
    Record(Type, Vec<Cover>),
    /// Of this type, with its ordinal if it is an enum's.
    Constant(Type, Option<i32>),
}

impl Cover {
    pub fn has_all(&self, table: &Table, ty: &Type) -> bool {
        match self {
            Cover::Everything => true,
            Cover::Type(own) => table.is_erased_subtype(ty, own),
            _ => false,
        }
    }

    /// Whether a case with this cover leaves nothing for a later one with `other`.
    pub fn dominates(&self, table: &Table, other: &Cover) -> bool {
        match (self, other) {
            (Cover::Record(ty, parts), Cover::Record(other, others)) => {
                ty.erased() == other.erased() && parts.iter().zip(others).all(|(a, b)| a.dominates(table, b))
            }
            (_, Cover::Type(ty) | Cover::Record(ty, _) | Cover::Constant(ty, _)) => self.has_all(table, ty),
            (_, Cover::Everything) => matches!(self, Cover::Everything),
        }
    }
}

/// A value of `ty` that none of `covers` matches, as far as a name or a type tells it.
pub fn uncovered(table: &Table, ty: &Type, covers: &[Cover]) -> Option<String> {
    missing(table, std::slice::from_ref(ty), &covers.iter().map(|cover| vec![cover]).collect::<Vec<_>>(), 0)
}

/// Each row has a cover for each of `types`. The first type is split into its parts until rows cover each whole.
fn missing(table: &Table, types: &[Type], rows: &[Vec<&Cover>], depth: usize) -> Option<String> {
    let Some((ty, rest)) = types.split_first() else { return rows.is_empty().then(String::new) };
    if depth > MAX_DEPTH {
        table.exhaust();
    }
    if !table.spend(1 + rows.len() * types.len()) {
        return None;
    }
    let missing = |first: &[Type], rows: &[Vec<&Cover>]| missing(table, &[first, rest].concat(), rows, depth + 1);
    let is_missing_among = |fits: &dyn Fn(&Cover) -> bool| {
        let rows = rows.iter().filter(|row| row[0].has_all(table, ty) || fits(row[0]));
        missing(&[], &rows.map(|row| row[1..].to_vec()).collect::<Vec<_>>()).is_some()
    };
    let whole = Some(ty.raw().to_string());
    if !is_missing_among(&|_| false) {
        return None;
    }
    let class = match ty {
        Type::Variable(variable) => return missing(&[variable.upper()], rows),
        Type::Intersection(parts) => {
            return parts.iter().try_fold(String::new(), |_, it| missing(std::slice::from_ref(it), rows));
        }
        Type::Class(class) => table.class(&class.name),
        _ => return whole,
    };
    let is_own = |other: &Type| other.is_class(&class.name);
    match class.kind {
        ClassKind::Enum => table.fields(&class).iter().filter(|it| it.ordinal.is_some()).find_map(|constant| {
            let is_it =
                |cover: &Cover| matches!(cover, Cover::Constant(of, it) if is_own(of) && *it == constant.ordinal);
            is_missing_among(&is_it).then(|| constant.name.to_string())
        }),
        ClassKind::Record if rows.iter().any(|row| matches!(row[0], Cover::Record(of, _) if is_own(of))) => {
            let parts: Vec<Type> = components(table, ty).into_iter().map(|(_, ty)| ty).collect();
            let opened = rows.iter().filter_map(|row| {
                let first: Vec<&Cover> = match row[0] {
                    Cover::Record(of, covers) if is_own(of) => covers.iter().collect(),
                    cover => cover.has_all(table, ty).then(|| vec![&Cover::Everything; parts.len()])?,
                };
                Some([&first[..], &row[1..]].concat())
            });
            missing(&parts, &opened.collect::<Vec<_>>()).map(|_| format!("{}(...)", class.simple_name))
        }
        _ if class.flags.has(Flags::SEALED) && class.flags.has(Flags::ABSTRACT) => {
            let mut subclasses = table.direct_subclasses(&class);
            subclasses.sort_by_key(|it| it.span());
            subclasses.retain(|it| table.is_castable(ty, &wildcards_for(it)));
            subclasses.iter().find_map(|it| missing(&[narrowed(table, it, ty)], rows))
        }
        _ => whole,
    }
}

/// The names and types of a record's components.
pub fn components(table: &Table, record: &Type) -> Vec<(Name, Type)> {
    let Some(class) = record.class().map(|it| table.class(&it.name)) else { return Vec::new() };
    let fields = table.fields(&class).iter().filter(|field| !field.is_static());
    fields.filter_map(|field| Some((field.name.clone(), table.fields_named(record, &field.name).pop()?.1))).collect()
}

fn wildcards_for(class: &ClassSymbol) -> Type {
    Type::generic(class.name.clone(), class.variables.iter().map(|_| Wildcard::Any.into()).collect())
}

/// The type that a value of type `known` has if it is of `class` (JLS 18.5.5).
pub fn narrowed(table: &Table, class: &ClassSymbol, known: &Type) -> Type {
    let mut inference = Inference::new(table);
    let unknowns: Vec<Type> = class.variables.iter().map(|_| inference.fresh()).collect();
    let open = Type::generic(class.name.clone(), unknowns.clone());
    for part in known.bound().parts() {
        for (ours, theirs) in table.shared_generic_ancestors(&open, &table.capture(part)) {
            ours.arguments.iter().zip(&theirs.arguments).for_each(|(a, b)| _ = inference.same(a, b));
        }
    }
    let argument =
        |unknown| Some(inference.apply(unknown)).filter(Type::is_proper).unwrap_or_else(|| Wildcard::Any.into());
    table.capture(&Type::generic(class.name.clone(), unknowns.iter().map(argument).collect()))
}
