//! The least, greatest and simplest values in a set of inputs.

use super::manager::{Edge, Manager};
use super::vector::Vector;
use crate::budget::Exhausted;
use crate::ir::Word;
use crate::term::Variable;

/// The part of `set` within the least radius that holds any of it.
pub fn innermost(
    manager: &mut Manager,
    set: Edge,
    variables: &[Variable],
    inputs: &[Vector],
) -> Result<Edge, Exhausted> {
    for radius in radii() {
        let mut near = Edge::TRUE;
        for (variable, value) in variables.iter().zip(inputs).rev() {
            let centre = variable.nearest(0);
            let inside = manager.within(value, (centre.saturating_sub(radius), centre.saturating_add(radius)))?;
            near = manager.and(inside, near)?;
        }
        match manager.and(set, near)? {
            Edge::FALSE => {}
            part => return Ok(part),
        }
    }
    Ok(set)
}

/// The value nearest zero that `value` takes in `set`, which is narrowed to where it takes it.
pub fn fix_nearest_zero(manager: &mut Manager, set: &mut Edge, value: &Vector) -> Result<Word, Exhausted> {
    let positive = extreme(manager, *set, value, false, false)?;
    let negative = if matches!(positive, Some((0 | 1, _))) { None } else { extreme(manager, *set, value, true, true)? };
    let nearest = positive.into_iter().chain(negative).min_by_key(|(word, _)| word.unsigned_abs());
    let (word, narrowed) = nearest.ok_or(Exhausted)?;
    *set = narrowed;
    Ok(word)
}

/// The least or greatest value of one sign that `value` takes in `set`, and where it takes it.
fn extreme(
    manager: &mut Manager,
    set: Edge,
    value: &Vector,
    negative: bool,
    greatest: bool,
) -> Result<Option<(Word, Edge)>, Exhausted> {
    let mut set = manager.and(set, value.sign().flipped_if(!negative))?;
    let mut word = -Word::from(negative);
    for &bit in value.bits().iter().rev().skip(1) {
        let preferred = manager.and(set, bit.flipped_if(!greatest))?;
        word = word << 1 | Word::from(greatest == (preferred != Edge::FALSE));
        set = if preferred == Edge::FALSE { set } else { preferred };
    }
    Ok((set != Edge::FALSE).then_some((word, set)))
}

/// `variable` cut down to the span of its negative values in `set`, and the span of its others.
pub fn confined(manager: &mut Manager, set: Edge, variable: &Variable, value: &Vector) -> Result<Variable, Exhausted> {
    let mut ranges: Vec<(Word, Word)> = Vec::new();
    for negative in [true, false] {
        let ends = extreme(manager, set, value, negative, false)?.zip(extreme(manager, set, value, negative, true)?);
        let Some(((from, _), (to, _))) = ends else { continue };
        let cut = variable.ranges.iter().map(|&(low, high)| (low.max(from), high.min(to)));
        ranges.extend(cut.filter(|(low, high)| low <= high));
    }
    if let Some(at) = ranges.windows(2).position(|pair| (pair[0].1, pair[1].0) == (-1, 0)) {
        ranges[at].1 = ranges.remove(at + 1).1;
    }
    Ok(Variable { sort: variable.sort, ranges })
}

/// The distances from a variable's simplest value that take one digit, two digits, and so on.
pub fn radii() -> impl Iterator<Item = i64> {
    (1..=18).map(|digits| 10i64.pow(digits) - 1)
}
