//! The key `rank_by`: what sets one correct solution above another.

use crate::exercise::keys::{Checked, Table};

/// Less is better by each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criterion {
    IllegalPaths,
    Paths,
    Growth,
    Redundancy,
    Readability,
    Work,
    Length,
}

/// In their usual order.
const CRITERIA: [(&str, Criterion); 7] = [
    ("illegal-paths", Criterion::IllegalPaths),
    ("paths", Criterion::Paths),
    ("growth", Criterion::Growth),
    ("redundancy", Criterion::Redundancy),
    ("readability", Criterion::Readability),
    ("work", Criterion::Work),
    ("length", Criterion::Length),
];

/// Paths come first only where the exercise says which inputs are illegal.
pub(super) fn read(root: &Table) -> Checked<Vec<Criterion>> {
    if let Some(entry) = root.get("rank_by") {
        let names = if entry.text().is_ok() { std::slice::from_ref(entry) } else { entry.list()? };
        return names.iter().map(|name| name.choice(&CRITERIA)).collect();
    }
    let has_illegal = root.tables("methods")?.into_iter().chain([root]).any(|table| table.get("illegal").is_some());
    let usual = CRITERIA.into_iter().map(|(_, criterion)| criterion);
    Ok(usual
        .filter(|criterion| has_illegal || !matches!(criterion, Criterion::IllegalPaths | Criterion::Paths))
        .collect())
}
