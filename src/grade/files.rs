//! Compares and describes the files that two runs leave.

use super::output;
use crate::exec::File;
use crate::exercise::Compare;

pub(super) fn all_match(compare: &Compare, expected: &[File], actual: &[File]) -> bool {
    expected.len() == actual.len() && expected.iter().zip(actual).all(|(a, b)| matches(compare, a, b))
}

fn matches(compare: &Compare, expected: &File, actual: &File) -> bool {
    expected.name == actual.name
        && compare.files.is_none_or(|rule| output::matches(rule, compare.tolerance, &expected.text, &actual.text))
}

/// The name of each file on which the runs disagree, with what each run left in it.
pub(super) fn differences<'a>(
    compare: &Compare,
    runs @ [expected, actual]: [&'a [File]; 2],
) -> Vec<(&'a str, [Option<&'a File>; 2])> {
    let mut names: Vec<&str> = expected.iter().chain(actual).map(|file| file.name.as_str()).collect();
    names.sort_unstable();
    names.dedup();
    let pairs = names.into_iter().map(|name| (name, runs.map(|files| files.iter().find(|file| file.name == name))));
    pairs.filter(|(_, pair)| !matches!(pair, [Some(a), Some(b)] if matches(compare, a, b))).collect()
}
