use fastrand::Rng;

use super::*;
use crate::count::tests::alone;
use crate::count::{domain_size, enumerate};
use crate::term::random;

#[test]
fn guesses_change_no_count() {
    let mut guessed = 0;
    for seed in 0..random::seeds(120) {
        let (formula, budget) = (random::array(&mut Rng::with_seed(seed)), &mut Budget::new(Work::MAX));
        let truth = enumerate::count(&formula, budget).unwrap().count;
        match alone(engine, &formula) {
            Ok(models) => {
                models.check(&formula, &truth, seed);
                guessed += 1;
            }
            Err(stop) => assert_eq!(stop, Stop::DoesNotApply, "seed {seed}"),
        }
        // A guess must also be harmless where it gains nothing.
        if let Some(items) = lanes::longest_row(formula.terms()).filter(|_| domain_size(formula.variables()) < 40_000) {
            let op = [Binary::Add, Binary::Min, Binary::Max][seed as usize % 3];
            let guessing = with_guesses(&formula, &items, &[op], budget).unwrap().unwrap();
            assert_eq!(enumerate::count(&guessing, budget).unwrap().count, truth, "seed {seed}");
        }
    }
    assert!(guessed > 5, "{guessed}");
}
