//! Holds the proofs that a loop is diverging to plain runs, on random loops that mostly miscount.

use super::{ending, task};
use crate::budget::Budget;
use crate::count::{Counter, Settings};
use crate::exec::concrete::Machine;
use crate::exec::symbolic::{Content, Executor, Workspace};
use crate::exec::{Ending, Job};
use crate::exercise::Value;
use crate::ir::{Primitive, Sort};
use crate::java::differential::{files, program_count, seeded, with_deep_stack};
use crate::term::{Term, Terms, Variable};

const INPUTS: [i64; 9] = [-2_147_483_000, -900, -3, 0, 1, 2, 700, 5000, 2_147_483_000];
const VALUES: [&str; 12] = ["x", "i", "j", "k", "0", "1", "3", "-2", "600", "2147483640", "a.length", "s.length()"];

/// Capitals stand for a condition, a statement, a value and a variable.
fn program(rng: &mut fastrand::Rng) -> String {
    let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
    let mut text =
        String::from("int i = x, j = 1; long k = 0; boolean done = false; j += V; while (C) { S S S } return 0;");
    while let Some(at) = text.find(['C', 'S', 'V', 'W']) {
        let filling = match &text[at..=at] {
            "C" => {
                pick(&["V < V", "V <= V", "V != V", "V > V", "V == V", "V < V && V != V", "V < V || !done", "!done"])
            }
            "V" => pick(&VALUES),
            "W" => pick(&["x", "i", "j", "k"]),
            _ => pick(&[
                "W++;",
                "W--;",
                "W += V;",
                "W -= V;",
                "W *= 2;",
                "s += 1 / j > 5 ? \"b\" : \"\";",
                "if (C) W++;",
                "if (C) W--; else W += 3;",
                "if (C) done = true;",
                "if (C) break;",
                "if (C) continue;",
                "if (C) return 1;",
                "if (C) a = new int[900];",
                "for (int n = 0; n < 3; n++) W--;",
            ]),
        };
        text.replace_range(at..=at, filling);
    }
    format!("class A {{ static long f(int x) {{ int[] a = new int[4]; String s = \"abc\"; {text} }} }}")
}

#[test]
fn a_diverging_run_does_not_return() {
    with_deep_stack(|| {
        let (task, mut rng, mut diverging) = (task("long", "max_steps = 1000"), seeded(), [0; 2]);
        for program in (0..program_count(300)).map(|_| program(&mut rng)) {
            // A constant condition can leave a statement unreachable.
            let Ok(solution) = task.solution(&files(&program)) else { continue };
            let job = Job::solution(&task, &solution);
            let mut terms = Terms::new([Variable { sort: Sort::Int, ranges: INPUTS.map(|x| (x, x)).into() }]);
            let unknown = [Content::Primitive(Primitive::Int, terms.variable(0))];
            let (counter, budget) =
                (&mut Counter::new(&terms, &Settings::new(crate::policy::COUNTERS)), &mut Budget::new(3_000_000));
            let workspace = Workspace { terms: &mut terms, counter, budget, assumed: Term::TRUE };
            let (exits, mut machine) =
                (Executor::new(&job, workspace).with_cutoff().merged(&unknown), Machine::new(job.clone()));
            for x in INPUTS {
                let input = [Value::Primitive(Primitive::Int, x)];
                let returns = matches!(machine.run(&input).ending, Ending::Returned(_));
                let cut_off = [machine.run_with_cutoff(&input).ending, ending(&exits, &terms.evaluate_all(&[x]))];
                for (count, _) in diverging.iter_mut().zip(cut_off).filter(|(_, ending)| *ending == Ending::Diverges) {
                    assert!(!returns, "f({x}) returns in {program}");
                    *count += 1;
                }
            }
        }
        assert!(diverging.iter().all(|&count| count > 30), "{diverging:?}");
    });
}
