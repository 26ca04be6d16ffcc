//! The splitter against plain enumeration.

use fastrand::Rng;

use super::*;
use crate::ir::{Binary, Primitive, Sort, Unary, Word, strict_math};
use crate::term::{Term, Terms, Variable, random};

/// Walks all the classes of a "program", and holds the tree to `truth` on every input.
fn check(
    variables: Vec<Variable>,
    program: impl Fn(&mut Splitter, &[Word]) -> Result<bool, Untold>,
    seed: u64,
) -> Members {
    let mut splitter = Splitter::new(Terms::new(variables.clone()), true);
    let inputs: Vec<Word> = (0..variables.len())
        .map(|at| splitter.terms.variable(at))
        .collect::<Vec<_>>()
        .into_iter()
        .map(|term| splitter.word(term))
        .collect();
    let members = loop {
        let answer = program(&mut splitter, &inputs).ok();
        if let Some(members) = splitter.conclude(answer) {
            break members;
        }
    };
    let (formula, mut plain, mut count) =
        (splitter.terms.extract(members.holds), Splitter::new(Terms::new(Vec::new()), true), 0);
    for input in random::all_assignments(&variables) {
        let truth = program(&mut plain, &input).unwrap();
        plain.conclude(Some(truth));
        assert_eq!(formula.holds(&input), truth, "seed {seed} on {input:?}");
        count += u32::from(truth);
    }
    assert!(members.count.as_ref().is_none_or(|counted| *counted == count), "seed {seed}");
    members
}

/// Each answer decides what is asked next.
fn questions(splitter: &mut Splitter, inputs: &[Word], seed: u64, kinds: u8) -> Result<bool, Untold> {
    let mut state = seed;
    for _ in 0..8 {
        let mut rng = Rng::with_seed(state);
        let [a, b, c, d] = [(); 4].map(|()| inputs[rng.usize(..inputs.len())]);
        let answer = match rng.u8(..kinds) {
            0 => splitter.holds(if rng.bool() { Binary::Eq } else { Binary::Lt }, a, rng.i64(0..4))?,
            1 | 2 => splitter.holds(Binary::Eq, a, b)?,
            3 => splitter.all_equal([(a, b), (c, d)].into_iter())?,
            4 | 5 => splitter.holds(Binary::Lt, a, b)?,
            6 => {
                let sum = splitter.binary(Binary::Add, Sort::Int, a, b)?;
                splitter.holds(if rng.bool() { Binary::Eq } else { Binary::Le }, sum, if rng.bool() { c } else { 3 })?
            }
            7 => {
                let mut either =
                    |a, b| splitter.binary(if rng.bool() { Binary::Min } else { Binary::Max }, Sort::Int, a, b);
                let extreme = either(a, b).and_then(|inner| either(inner, d))?;
                let sum = splitter.binary(Binary::Add, Sort::Int, extreme, c)?;
                splitter.holds(if rng.bool() { Binary::Eq } else { Binary::Lt }, sum, d)?
            }
            _ => {
                let gap = splitter.binary(Binary::Sub, Sort::Int, a, b)?;
                splitter.value(gap)? % 2 == 0
            }
        };
        state = rng.u64(..) ^ u64::from(answer);
    }
    Ok(Rng::with_seed(state).bool())
}

#[test]
fn the_tree_and_its_count_are_those_of_enumeration() {
    for seed in 0..random::seeds(150) {
        let mut rng = Rng::with_seed(seed);
        let variables: Vec<_> = (0..5).map(|_| Variable::between(Sort::Int, rng.i64(0..2), rng.i64(2..5))).collect();
        let plain = check(variables.clone(), |splitter, inputs| questions(splitter, inputs, seed, 4), seed);
        assert!(plain.count.is_some(), "seed {seed}");
        check(variables, |splitter, inputs| questions(splitter, inputs, seed, 9), seed);
    }
}

#[test]
fn an_extreme_is_known_from_a_scan_in_any_order() {
    let misses_the_least = |splitter: &mut Splitter, inputs: &[Word]| {
        let least =
            inputs[1..].iter().try_fold(inputs[0], |least, &it| splitter.binary(Binary::Min, Sort::Int, least, it))?;
        let mut found = inputs[3];
        for &item in inputs[..3].iter().rev() {
            found = if splitter.holds(Binary::Lt, item, found)? { item } else { found };
        }
        splitter.holds(Binary::Ne, least, found)
    };
    assert_eq!(check(vec![Variable::between(Sort::Int, 0, 4); 4], misses_the_least, 0).holds, Term::FALSE);
}

#[test]
fn inputs_in_a_ring_of_comparisons_are_equal() {
    let is_a_ring_with_another_sum = |splitter: &mut Splitter, inputs: &[Word]| {
        for at in 0..3 {
            if splitter.holds(Binary::Lt, inputs[at], inputs[(at + 1) % 3])? {
                return Ok(false);
            }
        }
        let sum = splitter.binary(Binary::Add, Sort::Int, inputs[0], inputs[1])?;
        let twice = splitter.binary(Binary::Mul, Sort::Int, inputs[2], 2)?;
        splitter.holds(Binary::Ne, sum, twice)
    };
    assert_eq!(check(vec![Variable::between(Sort::Int, 0, 4); 3], is_a_ring_with_another_sum, 0).holds, Term::FALSE);
}

#[test]
fn a_chain_of_three_way_comparisons_is_strict() {
    let rises_to_where_it_began = |splitter: &mut Splitter, inputs: &[Word]| {
        for pair in inputs.windows(2) {
            if splitter.holds(Binary::Lt, pair[1], pair[0])? || splitter.holds(Binary::Eq, pair[1], pair[0])? {
                return Ok(false);
            }
        }
        splitter.holds(Binary::Eq, inputs[0], inputs[2])
    };
    assert_eq!(check(vec![Variable::between(Sort::Int, 0, 4); 3], rises_to_where_it_began, 0).count, Some(0.into()));
}

#[test]
fn a_pick_changes_no_answer_unless_its_sides_disagree() {
    let variables = vec![Variable::between(Sort::Int, 0, 3); 3];
    let starts_with_a_small_pair = |splitter: &mut Splitter, inputs: &[Word]| {
        let is_pair = splitter.holds(Binary::Eq, inputs[0], inputs[1])?;
        splitter.pick(3)?;
        Ok(is_pair && splitter.holds(Binary::Lt, inputs[1], 3)?)
    };
    assert_eq!(check(variables.clone(), starts_with_a_small_pair, 0).count, Some(12.into()));

    let (mut splitter, mut seen) = (Splitter::new(Terms::new(variables), true), Vec::new());
    let members = loop {
        seen.push([2, 3].map(|options| splitter.pick(options).unwrap()));
        if let Some(members) = splitter.conclude(Some(seen.last() == Some(&[0, 2]))) {
            break members;
        }
    };
    seen.sort();
    assert_eq!(seen, [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2]]);
    assert_eq!((splitter.has_disagreed(), members.unknown, members.count), (true, Term::TRUE, None));
}

#[test]
fn texts_with_numbers_are_equal_just_if_their_digits_are() {
    for seed in 0..random::seeds(200) {
        let compare = |splitter: &mut Splitter, inputs: &[Word]| {
            let mut rng = Rng::with_seed(seed);
            let mut texts = [Vec::new(), Vec::new()];
            for _ in 0..rng.u8(1..4) {
                let shared = rng.u8(..7);
                for text in &mut texts {
                    match if rng.bool() { shared } else { rng.u8(..7) } {
                        0..3 => splitter.print(Primitive::Int, inputs[rng.usize(..2)], text)?,
                        piece => text.extend([" ", "-", "1", "01"][usize::from(piece - 3)].bytes().map(Word::from)),
                    }
                }
            }
            splitter.texts_equal(&texts[0], &texts[1])
        };
        check(vec![Variable::between(Sort::Int, -12, 12); 2], compare, seed);
    }
}

#[test]
fn a_wide_input_is_cut_where_a_monotone_condition_changes() {
    let has_three_digits = |splitter: &mut Splitter, inputs: &[Word]| {
        let steps = [
            (Unary::Abs, Sort::Int),
            (Unary::Convert(Sort::Double), Sort::Int),
            (Unary::Strict(strict_math::Function::RoundedLog10), Sort::Double),
            (Unary::Convert(Sort::Int), Sort::Double),
        ];
        let power = steps.into_iter().try_fold(inputs[0], |word, (op, sort)| splitter.unary(op, sort, word))?;
        splitter.holds(Binary::Eq, power, 2)
    };
    assert_eq!(check(vec![Variable::between(Sort::Int, -3000, 3000)], has_three_digits, 0).count, Some(1800.into()));
}

#[test]
fn a_condition_in_floating_point_is_cut_within_its_class() {
    let has_a_seventh_for_root = |splitter: &mut Splitter, inputs: &[Word]| {
        let steps = [
            (Unary::Convert(Sort::Double), Sort::Int),
            (Unary::Sqrt, Sort::Double),
            (Unary::Convert(Sort::Int), Sort::Double),
        ];
        let root = steps.into_iter().try_fold(inputs[0], |word, (op, sort)| splitter.unary(op, sort, word))?;
        let seventh = splitter.binary(Binary::Div, Sort::Int, inputs[0], 7)?;
        Ok(splitter.holds(Binary::Lt, inputs[0], 50)? && splitter.holds(Binary::Eq, root, seventh)?)
    };
    assert_eq!(check(vec![Variable::between(Sort::Int, 0, 3000)], has_a_seventh_for_root, 0).count, Some(10.into()));
}

#[test]
fn monotone_rules_never_misjudge_a_range() {
    let mut settled = 0;
    for seed in 0..random::seeds(400) {
        let mut rng = Rng::with_seed(seed);
        let variables = random::variables(&mut rng, 1, 200);
        let mut terms = Terms::new(variables.clone());
        for term in random::Expression::random(&mut rng, &variables, 12).build(&mut terms) {
            let formula = terms.extract(term);
            if let Some(values) = monotone::values(&formula, &mut 0).filter(|_| terms.sort(term) == Sort::Bool) {
                let is_listed = |value| values.as_slice().iter().any(|range| range.0 <= value && value <= range.1);
                assert!(variables[0].values().all(|value| is_listed(value) == formula.holds(&[value])), "seed {seed}");
                settled += usize::from(terms.as_constant(term).is_none());
            }
        }
    }
    assert!(settled > 100, "{settled}");
}
