//! Where a solution fails, as data for a picture: a map over two inputs, or sets of inputs drawn to size.

use rug::Rational;
use serde::{Deserialize, Serialize};

use super::exact::{Exact, Tally};
use crate::exercise::{Domain, InputType, Solution, Value};
use crate::grade::{Arguments, Grade, Grader, InputSet};

/// An axis shows every value up to this many, since leaving some out breaks up the lines that failures form.
const MAX_WHOLE_AXIS: u128 = 128;
const THINNED_AXIS: u128 = 49;
const MAX_BARS: usize = 12;
/// With more paths than this, the largest few say too little.
const MAX_PATHS: usize = 64;
/// A longer condition explains nothing.
const LONGEST_LABEL: usize = 80;
/// The simplest failing input is often a corner, where a slice of the domain shows little.
const ANCHOR_SAMPLES: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Picture {
    Map(Map),
    Paths(Vec<Bar>),
    Lengths(Vec<Bar>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Map {
    pub across: Axis,
    pub up: Option<Axis>,
    /// The other inputs, such as `c = 2`.
    pub fixed: Vec<String>,
    /// From the top: [`FAILS`], [`PASSES`], or a space where the input does not count or is not known.
    pub rows: Vec<String>,
}

pub const FAILS: char = 'x';
pub const PASSES: char = '.';

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Axis {
    pub name: String,
    pub first: String,
    pub last: String,
    /// Whether values in between are left out.
    pub is_thinned: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bar {
    /// A Java condition.
    pub label: String,
    pub share: Exact<Rational>,
    pub failing: Tally,
}

pub fn draw(grader: &Grader, solution: &Solution, grade: &Grade, paths: Option<usize>) -> Option<Picture> {
    let bar = |label: String, share: Rational, inputs: &InputSet| {
        let failing = (&grader.measure(&grader.both(inputs, &grade.failing))).into();
        Bar { label, share: Exact(share), failing }
    };
    let by_paths = || {
        paths.filter(|paths| (2..=MAX_PATHS).contains(paths))?;
        let largest: Vec<_> = grader.paths(solution, None)?.into_iter().take(MAX_BARS).collect();
        largest.iter().all(|path| path.condition.len() <= LONGEST_LABEL).then_some(())?;
        Some(Picture::Paths(largest.into_iter().map(|path| bar(path.condition, path.share, &path.inputs)).collect()))
    };
    let by_length = || {
        let bars = length_conditions(grader)?.into_iter().map(|text| {
            let inputs = grader.satisfying(&grader.task().condition("inputs", &text).ok()?, None).ok()?;
            Some(bar(text, grader.measure(&inputs).share.value, &inputs))
        });
        bars.collect::<Option<_>>().map(Picture::Lengths)
    };
    map(grader, grade).map(Picture::Map).or_else(by_paths).or_else(by_length)
}

/// The shortest lengths of the first string, array or list one by one, and then the rest together.
fn length_conditions(grader: &Grader) -> Option<Vec<String>> {
    grader.task().inputs.iter().find_map(|input| {
        let Domain::Rows { shortest, longest, .. } = input.domain else { return None };
        let length = match input.ty {
            InputType::Array(_) => "length",
            InputType::List(_) => "size()",
            _ => "length()",
        };
        let last = longest.min(shortest + MAX_BARS - 1);
        let operator = |each: usize| if each == last && last < longest { ">=" } else { "==" };
        Some((shortest..=last).map(|each| format!("{}.{length} {} {each}", input.name, operator(each))).collect())
    })
}

fn map(grader: &Grader, grade: &Grade) -> Option<Map> {
    let inputs = &grader.task().inputs;
    let mut scalars: Vec<(usize, u128)> =
        inputs.iter().enumerate().filter_map(|(position, input)| Some((position, size(&input.domain)?))).collect();
    if scalars.len() < inputs.len().clamp(1, 2) {
        return None;
    }
    scalars.sort_by_key(|(_, size)| std::cmp::Reverse(*size.min(&THINNED_AXIS)));
    scalars.truncate(2);
    scalars.sort_unstable();
    let typical = (inputs.len() > 2).then(|| grader.sample(&grade.failing, ANCHOR_SAMPLES).pop()).flatten();
    let anchor = typical.or_else(|| Some(grade.witness.as_ref()?.input.clone()))?;

    let axis = |&(position, size): &(usize, u128)| {
        let values = spread(&inputs[position].domain, size, &anchor);
        let (first, last) = (values[0].to_string(), values[values.len() - 1].to_string());
        let axis = Axis { name: inputs[position].name.clone(), first, last, is_thinned: size > values.len() as u128 };
        (position, values, axis)
    };
    let (across, up) = (axis(&scalars[0]), scalars.get(1).map(axis));
    let with = |base: &Arguments, position: usize, value: &Value| {
        let mut input = base.clone();
        input[position] = value.clone();
        input
    };
    let bases = match &up {
        Some((position, values, _)) => values.iter().rev().map(|value| with(&anchor, *position, value)).collect(),
        None => vec![anchor.clone()],
    };
    let points: Vec<_> =
        bases.iter().flat_map(|base| across.1.iter().map(|value| with(base, across.0, value))).collect();
    let admitted = match grader.task().requires {
        Some(_) => grader.members(grader.domain(), &points),
        None => vec![Some(true); points.len()],
    };
    let verdicts = admitted.into_iter().zip(grader.members(&grade.failing, &points));
    let cell = |verdict| match verdict {
        (Some(true), Some(true)) => FAILS,
        (Some(true), Some(false)) => PASSES,
        _ => ' ',
    };
    let cells: Vec<char> = verdicts.map(cell).collect();
    let others = (0..inputs.len()).filter(|position| scalars.iter().all(|(axis, _)| axis != position));
    Some(Map {
        rows: cells.chunks(across.1.len()).map(String::from_iter).collect(),
        fixed: others.map(|position| format!("{} = {}", inputs[position].name, anchor[position])).collect(),
        across: across.2,
        up: up.map(|(_, _, axis)| axis),
    })
}

/// `None` unless its values lie along a line.
fn size(domain: &Domain) -> Option<u128> {
    match domain {
        Domain::Ranges(_, ranges) => Some(ranges.iter().map(|&(low, high)| u128::from(high.abs_diff(low)) + 1).sum()),
        Domain::Grid(_, words) => Some(words.len() as u128),
        _ => None,
    }
}

/// Evenly spaced values, and those of `anchor`, so that the map holds a failure and shows where two inputs are equal.
fn spread(domain: &Domain, size: u128, anchor: &[Value]) -> Vec<Value> {
    let count = if size <= MAX_WHOLE_AXIS { size } else { THINNED_AXIS };
    let evenly = (0..count).map(|step| step * (size - 1) / (count - 1).max(1));
    let mut places: Vec<u128> = evenly.chain(anchor.iter().filter_map(|value| place_of(domain, value))).collect();
    places.sort_unstable();
    places.dedup();
    places.into_iter().filter_map(|place| value_at(domain, place)).collect()
}

fn value_at(domain: &Domain, mut place: u128) -> Option<Value> {
    match domain {
        Domain::Grid(primitive, words) => Some(Value::Primitive(*primitive, *words.get(place as usize)?)),
        Domain::Ranges(primitive, ranges) => ranges.iter().find_map(|&(low, high)| {
            let Some(beyond) = place.checked_sub(u128::from(high.abs_diff(low)) + 1) else {
                return Some(Value::Primitive(*primitive, low.wrapping_add_unsigned(place as u64)));
            };
            place = beyond;
            None
        }),
        _ => None,
    }
}

fn place_of(domain: &Domain, value: &Value) -> Option<u128> {
    match (domain, value) {
        (Domain::Grid(own, words), Value::Primitive(primitive, word)) if own == primitive => {
            words.iter().position(|other| other == word).map(|place| place as u128)
        }
        (Domain::Ranges(own, ranges), Value::Primitive(primitive, word)) if own == primitive => {
            let up_to = ranges.iter().filter(|(low, _)| low <= word);
            let count: u128 = up_to.map(|&(low, high)| u128::from(high.min(*word).abs_diff(low)) + 1).sum();
            ranges.iter().any(|(low, high)| (low..=high).contains(&word)).then(|| count - 1)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::Primitive;

    #[test]
    fn an_axis_spans_the_domain_and_holds_the_anchor() {
        let long = |word| Value::Primitive(Primitive::Long, word);
        let domain = Domain::Ranges(Primitive::Long, vec![(i64::MIN, -5), (7, i64::MAX)]);
        let values = spread(&domain, size(&domain).unwrap(), &[long(8), long(0)]);
        assert_eq!(values.len() as u128, THINNED_AXIS + 1);
        assert_eq!((values.first(), values.last()), (Some(&long(i64::MIN)), Some(&long(i64::MAX))));
        assert!(values.contains(&long(8)) && values.is_sorted());
    }
}
