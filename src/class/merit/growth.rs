//! How a solution's work grows with the size of its input. Within the bounds, rows are seldom long enough to show it,
//! so they are stretched. A stretched input counts only where the solution still agrees with the reference.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::budget::Work;
use crate::exercise::{Solution, Value};
use crate::grade::{Arguments, Ending, Grader, TestCase};
use crate::ir::{Primitive, Word};

/// Each is four times the last, so that the extra work grows fourfold if it is linear, and sixteenfold if quadratic.
const LENGTHS: [usize; 3] = [8, 32, 128];
const NUMBERS: [Word; 3] = [64, 256, 1024];
/// The worst input of a size is sought among the stretchings of this many samples, or among this many numbers in a row.
const SEEDS: usize = 4;
const NEIGHBOURS: Word = 8;
const MOST_STEPS: u64 = 150_000;
const MOST_WORK: Work = 10_000_000;

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Growth {
    /// Only with a number: a row takes linear work just to be built.
    Sublinear,
    /// With n log n.
    Linear,
    Quadratic,
    Steeper,
}

/// One input at three sizes.
pub(super) struct Ladder {
    rungs: Vec<TestCase>,
    is_of_numbers: bool,
}

/// Of the rows whose length varies or, if there are none, of the whole numbers that may be large.
pub(super) fn ladders(grader: &Grader, samples: &[TestCase]) -> Vec<Ladder> {
    let lengths =
        |position: usize| samples.iter().filter_map(|sample| length(&sample.input[position])).collect::<BTreeSet<_>>();
    let rows: Vec<usize> = (0..grader.task().inputs.len()).filter(|&position| lengths(position).len() > 2).collect();
    let inputs = if rows.is_empty() { of_numbers(grader, samples) } else { of_rows(samples, &rows) };
    let returns = |rung: &TestCase| {
        rung.steps < grader.task().max_steps && rung.expected.iter().all(|it| matches!(it.ending, Ending::Returned(_)))
    };
    let ladders =
        inputs.into_iter().map(|inputs| Ladder { rungs: grader.test_cases(inputs), is_of_numbers: rows.is_empty() });
    ladders.filter(|ladder| ladder.rungs.iter().all(returns)).collect()
}

fn length(value: &Value) -> Option<usize> {
    match value {
        Value::Text(units) => Some(units.len()),
        Value::Items(items) => Some(items.len()),
        _ => None,
    }
}

/// A row is repeated whole, or has each item repeated, which keeps it sorted, or has only its first item.
fn of_rows(samples: &[TestCase], rows: &[usize]) -> Vec<[Arguments; 3]> {
    type Stretch = fn(usize, usize, usize) -> usize;
    const STRETCHES: [Stretch; 3] = [|at, old, _| at % old, |at, old, new| at * old / new, |_, _, _| 0];
    let shortest = |input: &Arguments| rows.iter().map(|&row| length(&input[row]).unwrap_or(0)).min().unwrap_or(0);
    let mut seeds: Vec<&Arguments> =
        samples.iter().map(|sample| &sample.input).filter(|input| shortest(input) > 0).collect();
    seeds.sort_by_key(|input| std::cmp::Reverse(shortest(input)));
    let stretched = |seed: &Arguments, stretch: Stretch, new: usize| {
        let mut input = seed.clone();
        for &row in rows {
            match &mut input[row] {
                Value::Text(units) => *units = (0..new).map(|at| units[stretch(at, units.len(), new)]).collect(),
                Value::Items(items) => {
                    *items = (0..new).map(|at| items[stretch(at, items.len(), new)].clone()).collect()
                }
                _ => {}
            }
        }
        input
    };
    let ladder = |seed, stretch| LENGTHS.map(|length| stretched(seed, stretch, length));
    seeds.into_iter().take(SEEDS).flat_map(|seed| STRETCHES.map(|stretch| ladder(seed, stretch))).collect()
}

/// All the whole numbers grow together, or each by itself.
fn of_numbers(grader: &Grader, samples: &[TestCase]) -> Vec<[Arguments; 3]> {
    let Some(seed) = samples.first().map(|sample| &sample.input) else { return Vec::new() };
    let is_whole = |&position: &usize| matches!(seed[position], Value::Primitive(Primitive::Int | Primitive::Long, _));
    let numbers: Vec<usize> = (0..seed.len()).filter(is_whole).take(3).collect();
    let mut choices: Vec<&[usize]> = [&numbers[..]].into_iter().chain(numbers.chunks(1)).collect();
    choices.dedup();
    let ladder = |chosen: &[usize], offset: Word| {
        NUMBERS.map(|number| {
            let mut input = seed.clone();
            for (turn, &position) in (0..).zip(&numbers) {
                if let Value::Primitive(_, word) = &mut input[position] {
                    *word = if chosen.contains(&position) { number + offset + turn } else { 1 };
                }
            }
            input
        })
    };
    let ladders = choices
        .into_iter()
        .filter(|chosen| !chosen.is_empty())
        .flat_map(|chosen| (0..NEIGHBOURS).map(|offset| ladder(chosen, offset)));
    ladders.filter(|inputs| grader.members(grader.domain(), inputs).iter().all(|is_in| *is_in == Some(true))).collect()
}

/// By the most work at each size.
pub(super) fn measure(grader: &Grader, solution: &Solution, ladders: &[Ladder]) -> Option<Growth> {
    let mut trial = grader.trial(solution);
    trial.limit(MOST_STEPS, MOST_WORK);
    // Once a machine is warm its code is quicker, which must not fall between two rungs.
    trial.warm_up(&ladders.first()?.rungs[0]);
    let mut most: Option<[Work; 3]> = None;
    for ladder in ladders {
        let runs: Vec<_> = ladder.rungs.iter().map(|rung| trial.run(rung)).collect();
        let is_cut_short = matches!(runs[2].outcome.ending, Ending::TooSlow { .. } | Ending::Unknown);
        if is_cut_short && runs[0].passes() && grader.task().requires.is_none() {
            return Some(if ladder.is_of_numbers { Growth::Quadratic } else { Growth::Steeper });
        }
        if runs.iter().all(|run| run.passes()) {
            most = Some(std::array::from_fn(|rung| runs[rung].work.max(most.map_or(0, |most| most[rung]))));
        }
    }
    let [small, middle, large] = most?;
    let (first, second) = (middle.saturating_sub(small).max(1), large.saturating_sub(middle));
    let is_slight = |sizes: Work| second < sizes;
    Some(match second / first {
        _ if ladders[0].is_of_numbers && is_slight((NUMBERS[2] - NUMBERS[1]) as Work) => Growth::Sublinear,
        // Less than this is not even a unit for every fourth pair of items.
        _ if is_slight((LENGTHS[2] * LENGTHS[2] / 4) as Work) => Growth::Linear,
        ..8 => Growth::Linear,
        8..32 => Growth::Quadratic,
        _ => Growth::Steeper,
    })
}
