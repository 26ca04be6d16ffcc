use crate::ir::{Binary, Sort, Unary};
use crate::term::random::{self, Expression};
use crate::term::{Term, Terms, Variable};

fn items(count: usize) -> (Terms, Vec<Term>) {
    let mut terms = Terms::new(vec![Variable::between(Sort::Int, -50, 50); count]);
    let items = (0..count).map(|index| terms.variable(index)).collect();
    (terms, items)
}

/// The guards of the two branches on `condition`.
fn split(terms: &mut Terms, guard: Term, condition: Term) -> (Term, Term) {
    let otherwise = terms.not(condition);
    (terms.and(guard, condition), terms.and(guard, otherwise))
}

#[test]
fn rewrites_and_intervals_agree_with_plain_evaluation() {
    for seed in 0..random::seeds(3000) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let most = [4, 20, u64::MAX][seed as usize % 3];
        let variables = random::variables(&mut rng, 1 + seed as usize % 5, most);
        let expression = Expression::random(&mut rng, &variables, 80);
        let terms = Terms::new(variables.clone());
        let mut terms = if seed % 4 == 0 { terms.thorough() } else { terms };
        let built = expression.build(&mut terms);
        for _ in 0..20 {
            let assignment = random::assignment(&mut rng, &variables);
            let values = terms.evaluate_all(&assignment);
            for (step, (term, expected)) in built.iter().zip(expression.evaluate(&assignment)).enumerate() {
                assert_eq!(
                    values[term.index()],
                    expected,
                    "seed {seed}, step {step} on {assignment:?}: {expression:?}"
                );
            }
            for term in terms.all() {
                let (low, high) = terms.interval(term);
                assert!((low..=high).contains(&values[term.index()]), "seed {seed}: {:?}", terms.node(term));
            }
        }
    }
}

/// Splits and joins guards at random, as an executor might.
#[test]
fn guards_keep_their_meaning() {
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut terms, items) = items(6);
        let inputs: Vec<_> = (0..30).map(|_| random::assignment(&mut rng, terms.variables())).collect();
        let mut guards = vec![(Term::TRUE, vec![true; inputs.len()])];
        for _ in 0..70 {
            let (guard, truth) =
                guards.remove(if rng.u8(..4) == 0 { rng.usize(..guards.len()) } else { guards.len() - 1 });
            if guards.is_empty() || rng.u8(..5) < 3 {
                let (x, bound) = (rng.usize(..6), rng.i32(-50..-35));
                let constant = terms.int(bound);
                let condition = terms.binary(Binary::Ne, items[x], constant);
                let (taken, skipped) = split(&mut terms, guard, condition);
                let side = |wanted| {
                    truth.iter().zip(&inputs).map(|(&t, i)| t && (i[x] != i64::from(bound)) == wanted).collect()
                };
                guards.extend([(skipped, side(false)), (taken, side(true))]);
                continue;
            }
            let (other, other_truth) = guards.remove(rng.usize(..guards.len()));
            let joined = terms.or(guard, other);
            for (at, input) in inputs.iter().enumerate() {
                assert_eq!(terms.evaluate(joined, input) != 0, truth[at] || other_truth[at], "seed {seed}");
            }
            guards.insert(
                rng.usize(..=guards.len()),
                (joined, truth.iter().zip(other_truth).map(|(a, b)| a | b).collect()),
            );
        }
    }
}

#[test]
fn joining_a_long_loops_exits_gives_back_its_guard_in_linear_space() {
    let (mut terms, items) = items(2);
    let outer = terms.binary(Binary::Lt, items[0], items[1]);
    let (mut guard, mut exits, mut value) = (outer, Term::FALSE, items[0]);
    for _ in 0..20_000 {
        value = terms.binary(Binary::Mul, value, items[1]);
        let goes_on = terms.binary(Binary::Ne, value, items[0]);
        let (inside, exit) = split(&mut terms, guard, goes_on);
        (guard, exits) = (inside, terms.or(exits, exit));
    }
    assert_eq!(terms.or(exits, guard), outer);
    assert!(terms.len() < 20_000 * 12, "{}", terms.len());
}

#[test]
fn the_order_of_a_loop_is_forgotten() {
    let (mut terms, items) = items(20);
    let mut larger = |best, item| {
        let is_larger = terms.binary(Binary::Le, best, item);
        terms.ite(is_larger, item, best)
    };
    assert_eq!(items.iter().copied().reduce(&mut larger), items.iter().copied().rev().reduce(&mut larger));

    let zero = terms.int(0);
    let mut count_positive = |count, item| {
        let (is_positive, more) = (terms.binary(Binary::Lt, zero, item), terms.binary(Binary::Add, count, item));
        terms.ite(is_positive, more, count)
    };
    let forwards = items.iter().copied().fold(zero, &mut count_positive);
    let again = items.iter().copied().fold(zero, &mut count_positive);
    assert_eq!(terms.binary(Binary::Sub, forwards, again), zero);
}

#[test]
fn a_mean_in_longs_is_the_mean_in_ints() {
    let (mut terms, items) = items(10);
    let [in_ints, in_longs] = [Sort::Int, Sort::Long].map(|sort| {
        let total = items.iter().fold(terms.constant(sort, 0), |total, &item| {
            let item = terms.unary(Unary::Convert(sort), item);
            terms.binary(Binary::Add, total, item)
        });
        let count = terms.constant(sort, 10);
        let mean = terms.binary(Binary::Div, total, count);
        terms.unary(Unary::Convert(Sort::Int), mean)
    });
    assert_eq!(in_ints, in_longs);
}

#[test]
fn a_sum_in_doubles_is_the_sum_in_ints() {
    let (mut terms, items) = items(10);
    let start = terms.constant(Sort::Double, Sort::Double.encode(0.0));
    let in_doubles = items.iter().rev().fold(start, |sum, &item| {
        let item = terms.unary(Unary::Convert(Sort::Double), item);
        terms.binary(Binary::Add, sum, item)
    });
    let in_ints = items.into_iter().reduce(|sum, item| terms.binary(Binary::Add, sum, item));
    assert_eq!(Some(terms.unary(Unary::Convert(Sort::Int), in_doubles)), in_ints);
}

#[test]
fn the_spread_of_items_is_never_negative_unless_it_wraps() {
    for (limit, is_plain) in [(50, true), (i32::MAX.into(), false)] {
        let mut terms = Terms::new(vec![Variable::between(Sort::Int, -limit, limit); 3]);
        let items = [0, 1, 2].map(|index| terms.variable(index));
        let [least, greatest] =
            [Binary::Min, Binary::Max].map(|op| items.into_iter().reduce(|a, b| terms.binary(op, a, b)).unwrap());
        let gaps = [(greatest, least), (least, greatest)].map(|(a, b)| terms.binary(Binary::Sub, a, b));
        assert_eq!(gaps.map(|gap| terms.unary(Unary::Abs, gap) == gaps[0]), [is_plain; 2]);
    }
}

#[test]
fn quotients_of_whole_numbers_round_and_compare_as_floating_point_does() {
    use {Binary::*, Unary::*};
    let mut rng = fastrand::Rng::with_seed(1);
    for sort in [Sort::Float, Sort::Double] {
        for (low, high) in [(-40, 40), (0, 40), (-(1 << 22), 1 << 22), (0, i32::MAX.into()), (i32::MIN.into(), 5)] {
            let ranges = [(low, high), (1, high), (-3, 3)];
            let mut terms = Terms::new(ranges.map(|(low, high)| Variable::between(Sort::Int, low, high)));
            let inputs = [0, 1, 2].map(|index| terms.variable(index));
            let [x, y, z] = inputs.map(|input| terms.unary(Convert(sort), input));
            let (quotient, [zero, one]) =
                (terms.binary(Div, x, y), [0.0, 1.0].map(|it| terms.constant(sort, sort.encode(it))));
            let fraction = terms.binary(Rem, quotient, one);
            let rounded =
                [Floor, Ceil, Round, Convert(Sort::Int), Convert(Sort::Long)].map(|op| (op, terms.unary(op, quotient)));
            let pairs = [(quotient, z), (z, quotient), (fraction, zero), (quotient, rounded[0].1)];
            let compared = pairs.map(|(a, b)| [Eq, Ne, Lt, Le].map(|op| (op, a, b, terms.binary(op, a, b))));
            let rest = (Rem, x, y, terms.binary(Rem, x, y));
            for _ in 0..2000 {
                let mut input = random::assignment(&mut rng, terms.variables());
                if rng.bool() {
                    input[0] = (input[1] * rng.i64(-6..6) / 2 + rng.i64(-1..=1)).clamp(low, high);
                }
                let values = terms.evaluate_all(&input);
                let value = |term: Term| values[term.index()];
                for (op, term) in rounded {
                    assert_eq!(value(term), op.apply(sort, value(quotient)), "{op:?} {input:?}");
                }
                for &(op, a, b, term) in compared.iter().flatten().chain([&rest]) {
                    assert_eq!(value(term), op.apply(sort, value(a), value(b)), "{op:?} {input:?}");
                }
            }
        }
    }
}

#[test]
fn sums_are_compared_in_one_form() {
    let (mut terms, items) = items(6);
    let mut sum = |items: &[Term]| items.iter().copied().reduce(|a, b| terms.binary(Binary::Add, a, b)).unwrap();
    let (left, right, total) = (sum(&items[..2]), sum(&items[2..]), sum(&items));
    let (two, zero) = (terms.int(2), terms.int(0));
    let (twice, lead) = (terms.binary(Binary::Mul, left, two), terms.binary(Binary::Sub, right, left));
    let doubled_lead = terms.binary(Binary::Mul, lead, two);
    for op in [Binary::Eq, Binary::Lt, Binary::Le] {
        let forms = [(twice, total), (zero, lead), (zero, doubled_lead)].map(|(a, b)| terms.binary(op, a, b));
        assert_eq!(forms, [terms.binary(op, left, right); 3], "{op:?}");
    }
}

#[test]
fn multiplying_a_quotient_back_leaves_the_remainder() {
    let mut terms = Terms::new(vec![Variable::between(Sort::Int, i32::MIN.into(), i32::MAX.into()); 2]);
    let (x, zero) = (terms.variable(0), terms.int(0));
    for y in [terms.variable(1), terms.int(10)] {
        let [quotient, rest] = [Binary::Div, Binary::Rem].map(|op| terms.binary(op, x, y));
        let product = terms.binary(Binary::Mul, y, quotient);
        assert_eq!(terms.binary(Binary::Eq, product, x), terms.binary(Binary::Eq, rest, zero));
    }
}

#[test]
fn an_extreme_that_is_kept_in_an_else_branch_is_the_extreme() {
    for (first, second) in [(Binary::Max, Binary::Min), (Binary::Min, Binary::Max)] {
        for test in [Binary::Lt, Binary::Le] {
            let (mut terms, items) = items(8);
            let (mut best, mut kept) = (items[0], items[0]);
            for &item in &items[1..] {
                let is_best =
                    if first == Binary::Max { terms.binary(test, best, item) } else { terms.binary(test, item, best) };
                let updated = terms.binary(second, kept, item);
                (best, kept) = (terms.binary(first, best, item), terms.ite(is_best, kept, updated));
            }
            assert_eq!(Some(kept), items.into_iter().reduce(|a, b| terms.binary(second, a, b)));
        }
    }
}
