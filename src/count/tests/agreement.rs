//! Random conditions on domains small enough to list.

use fastrand::Rng;

use super::{alone, ample, diagrams_for};
use crate::budget::Budget;
use crate::count::bdd::{Diagrams, MAX_NODES, Order};
use crate::count::hunt::hunt;
use crate::count::slice::{self, Slice};
use crate::count::truth::TruthTables;
use crate::count::{Answer, Counter, Settings, witness};
use crate::ir::{Binary, Sort, Word};
use crate::plan::Stop;
use crate::solve::{Incremental, Solver};
use crate::term::random::{self, Expression, all_assignments};
use crate::term::{Term, Terms};

/// An arena over a few thousand inputs at most.
fn small_arena(rng: &mut Rng) -> Terms {
    let (count, most) = [(1, 40), (2, 40), (3, 12), (4, 6), (8, 2)][rng.usize(..5)];
    Terms::new(random::variables(rng, count, most))
}

fn condition(terms: &mut Terms, rng: &mut Rng, size: usize) -> Term {
    let built = Expression::random(rng, terms.variables(), 10 * size).build(terms);
    let is_open = |term: &Term| terms.sort(*term) == Sort::Bool && terms.as_constant(*term).is_none();
    let parts: Vec<Term> = built.into_iter().rev().filter(is_open).take(size).collect();
    let join = |a, b| terms.binary([Binary::And, Binary::Or, Binary::Xor][rng.usize(..3)], a, b);
    parts.into_iter().reduce(join).unwrap_or(Term::TRUE)
}

/// The inputs that meet `condition`, found one by one.
fn models(terms: &Terms, condition: Term) -> Vec<Vec<Word>> {
    let formula = terms.extract(condition);
    all_assignments(terms.variables()).into_iter().filter(|input| formula.holds(input)).collect()
}

/// Runs `check` on random conditions, with the inputs that meet each.
fn for_random(cases: u64, mut check: impl FnMut(u64, &mut Terms, Term, &[Vec<Word>])) {
    let mut telling = 0;
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let mut terms = small_arena(&mut rng);
        let root = condition(&mut terms, &mut rng, 1 + seed as usize % 4);
        let models = models(&terms, root);
        telling += u64::from(!models.is_empty() && models.len() < all_assignments(terms.variables()).len());
        check(seed, &mut terms, root, &models);
    }
    assert!(telling > cases / 4, "too many of the conditions are constant");
}

#[test]
fn every_counter_agrees_with_plain_enumeration() {
    let mut answered = vec![0; crate::policy::COUNTERS.len()];
    for_random(600, |seed, terms, root, models| {
        let formula = terms.extract(root);
        let sliced =
            slice::count(terms, root, &Settings::new(crate::policy::COUNTERS), &mut ample(), &mut Default::default())
                .unwrap()
                .models;
        sliced.check(&formula, &models.len().into(), seed);
        for (row, answered) in crate::policy::COUNTERS.iter().zip(&mut answered) {
            match alone(row.start, &formula) {
                Ok(counted) => {
                    counted.check(&formula, &models.len().into(), seed);
                    *answered += 1;
                }
                Err(Stop::DoesNotApply) => {}
                // A proof takes floating-point results as unknown, and one in integers also what may overflow.
                Err(Stop::CannotFollow) if ["sat", "integers"].contains(&row.name) => {}
                Err(stop) => panic!("seed {seed}: {} {stop}", row.name),
            }
        }
        for order in Order::candidates(&formula).into_iter().chain([Order::blind(terms.variables())]) {
            let mut diagrams = Diagrams::new(terms.variables(), &order, MAX_NODES).unwrap();
            let set = diagrams.set_of(terms, root, &mut ample()).unwrap();
            assert_eq!(diagrams.count(set, &mut ample()).unwrap(), models.len(), "seed {seed}");
            assert!(diagrams.any(set).map_or(models.is_empty(), |input| models.contains(&input)), "seed {seed}");
        }
    });
    // These formulas seldom suit the counters for arrays, which are held to formulas of their own.
    assert!(answered.iter().filter(|&&count| count > 10).count() >= 5, "{answered:?}");
}

#[test]
fn diagrams_go_on_from_where_the_work_ran_out() {
    for_random(100, |seed, terms, root, models| {
        let mut diagrams = diagrams_for(terms);
        let set = (8..40).find_map(|power| diagrams.set_of(terms, root, &mut Budget::new(1 << power)).ok()).unwrap();
        assert_eq!(diagrams.count(set, &mut ample()).unwrap(), models.len(), "seed {seed}");
    });
}

#[test]
fn one_counter_answers_many_questions_as_its_terms_grow() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let mut terms = small_arena(&mut rng);
        let mut counter = Counter::new(&terms, &Settings::new(crate::policy::COUNTERS));
        for _ in 0..8 {
            let root = condition(&mut terms, &mut rng, 3);
            let models = models(&terms, root);
            match counter.satisfy(&mut terms, root, &mut ample()) {
                Answer::Yes(input) => assert!(models.contains(&input) && counter.seen(&terms, root), "seed {seed}"),
                answer => assert_eq!((answer, models.len()), (Answer::No, 0), "seed {seed}"),
            }
            assert_eq!(counter.exact(&mut terms, root, &mut ample()).unwrap().count, models.len(), "seed {seed}");
            let bits = crate::count::members(&terms.extract(root), &mut ample()).unwrap();
            let members = all_assignments(terms.variables())
                .into_iter()
                .enumerate()
                .filter(|(at, _)| bits[at / 64] >> (at % 64) & 1 == 1);
            assert_eq!(members.map(|(_, input)| input).collect::<Vec<_>>(), models, "seed {seed}");
            let mut sample = counter.sample(&mut terms, root, 5, &mut ample());
            sample.sort();
            sample.dedup();
            assert!(sample.iter().all(|input| models.contains(input)), "seed {seed}");
            assert_eq!(sample.len(), models.len().min(5), "seed {seed}");
        }
    }
}

#[test]
fn truth_tables_serve_paths_that_grow_and_backtrack() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let mut terms = small_arena(&mut rng);
        let mut tables = TruthTables::new(&terms).unwrap();
        let mut path = vec![Term::TRUE];
        for _ in 0..6 {
            path.truncate(rng.usize(1..4));
            let branch = condition(&mut terms, &mut rng, 2);
            for side in [terms.not(branch), branch] {
                let taken = terms.and(path[path.len() - 1], side);
                let (plan, models) = (tables.plan(&mut terms, taken), models(&terms, taken));
                let found = tables.count(&mut terms, plan, &mut ample()).unwrap();
                assert_eq!((found.count, found.witness.as_ref()), (models.len().into(), models.first()), "seed {seed}");
            }
            path.push(terms.and(path[path.len() - 1], branch));
        }
    }
}

#[test]
fn z3_agrees_in_both_modes_as_paths_grow_and_backtrack() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let mut terms = small_arena(&mut rng);
        let mut solvers = [Incremental::Full, Incremental::Partial].map(Solver::new);
        let mut path = Vec::new();
        for _ in 0..12 {
            path.truncate(rng.usize(..4));
            path.push(condition(&mut terms, &mut rng, 2));
            let all = path.iter().fold(Term::TRUE, |all, &conjunct| terms.and(all, conjunct));
            let models = models(&terms, all);
            for solver in &mut solvers {
                match solver.check(&terms, &path, &mut ample()) {
                    Answer::Yes(input) => assert!(models.contains(&input), "seed {seed}"),
                    Answer::No => assert!(models.is_empty(), "seed {seed}"),
                    Answer::Unknown => assert!(terms.cone(&path).iter().any(|&part| terms.sort(part).is_floating())),
                }
            }
        }
    }
}

#[test]
fn a_finished_hunt_has_every_input() {
    let mut finished = 0;
    for_random(60, |seed, terms, root, _| {
        let formula = Slice::new(terms, root, &mut ample()).unwrap().formula;
        let (found, models) = (hunt(&formula, 6, &mut ample()), models(formula.terms(), formula.root()));
        assert!(found.inputs.iter().all(|input| models.contains(input)), "seed {seed}");
        assert!(!found.is_complete || found.inputs.len() == models.len(), "seed {seed}");
        finished += usize::from(found.is_complete && !models.is_empty());
    });
    assert!(finished > 3);
}

#[test]
fn bounds_hold_the_true_count_however_starved() {
    for_random(150, |seed, terms, root, models| {
        for work in [0, 3_000, 100_000, 3_000_000].into_iter().chain((seed % 10 == 0).then_some(100_000_000)) {
            let mut budget = Budget::new(work);
            let mut counter = Counter::new(terms, &Settings::new(crate::policy::COUNTERS));
            let exact = budget.within(work / 2, |budget| counter.exact(terms, root, budget));
            assert!(exact.is_none_or(|exact| exact.count == models.len()), "seed {seed}");
            let bounds = counter.bounds(terms, root, &mut budget);
            assert!(bounds.lower <= models.len() && bounds.upper >= models.len(), "seed {seed}, work {work}");
            assert!(bounds.witness.is_none_or(|input| models.contains(&input)), "seed {seed}");
            assert!(bounds.estimate.is_none_or(|near| bounds.lower <= near.low && near.high <= bounds.upper));
        }
    });
}

#[test]
fn the_simplest_input_has_the_fewest_digits_and_then_is_nearest_zero() {
    for_random(300, |seed, terms, root, models| {
        let key = |input: &&Vec<Word>| {
            let gaps = input.iter().zip(terms.variables()).map(|(value, variable)| value.abs_diff(variable.nearest(0)));
            let digits = gaps.max().unwrap().max(1).ilog10();
            (digits, input.iter().map(|&value| (value.unsigned_abs(), value < 0)).collect::<Vec<_>>())
        };
        let mut diagrams = diagrams_for(terms);
        let set = diagrams.set_of(terms, root, &mut ample()).unwrap();
        let Some(simplest) = models.iter().min_by_key(key) else {
            return assert_eq!(diagrams.any(set), None, "seed {seed}");
        };
        assert_eq!(&diagrams.simplest(terms, set, &mut ample()).unwrap(), simplest, "seed {seed}");
        let mut shrunk = models[models.len() - 1].clone();
        witness::simplify(terms, root, &mut shrunk, &mut ample());
        assert!(models.contains(&shrunk), "seed {seed}");
        assert!(key(&simplest).0 > 2 || &shrunk == simplest, "seed {seed}");
    });
}

#[test]
fn the_cache_changes_neither_answers_nor_work() {
    let shared = Settings::new(crate::policy::COUNTERS);
    for_random(150, |seed, terms, root, _| {
        for work in [20_000, 20_000_000] {
            let [off, cold, warm] = [&Settings { cache: None, ..shared.clone() }, &shared, &shared].map(|settings| {
                let mut budget = Budget::new(work);
                let counted = slice::count(&mut terms.clone(), root, settings, &mut budget, &mut Default::default());
                (counted.map(|counted| (counted.models.count, counted.models.witness, counted.method)), budget.spent())
            });
            assert_eq!((&cold, &warm), (&off, &off), "seed {seed}");
        }
    });
    assert!(shared.cache.unwrap().len() > 5);
}
