use super::*;
use crate::term::random::{Expression, variables};

/// Every random term, with its first variables in lanes and the rest uniform, on both code paths.
#[test]
fn lanes_agree_with_plain_evaluation() {
    for seed in 0..1500 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut terms = Terms::new(variables(&mut rng, 3, u64::MAX));
        let outputs = Expression::random(&mut rng, terms.variables(), 30).build(&mut terms);
        let inputs: Vec<Term> = (0..3).map(|index| terms.variable(index)).collect();
        let in_lanes = rng.usize(..=3);
        let program = Program::compile(&terms, &inputs[..in_lanes], &inputs[in_lanes..], &outputs);
        let mut machine = Machine::new(&program, 37);
        machine.portable = seed % 2 == 0;
        let rows: Vec<_> = (0..37).map(|_| crate::term::random::assignment(&mut rng, terms.variables())).collect();
        (0..in_lanes).for_each(|column| machine.load(column, 0, rows.iter().map(|row| row[column])));
        machine.run(rows.len());
        for source in 0..2 {
            let uniforms = rows[source + 1][in_lanes..].to_vec();
            machine.repeat(&uniforms);
            for (lane, row) in rows.iter().enumerate() {
                let values = terms.evaluate_all(&[&row[..in_lanes], &uniforms].concat());
                for (index, output) in outputs.iter().enumerate() {
                    assert_eq!(machine.output(index).get(lane), values[output.index()], "seed {seed}, output {index}");
                }
            }
        }
    }
}
