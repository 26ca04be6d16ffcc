//! Holds loops and recursions in closed form to plain runs, near the limits on steps and depth and the ends of `int`.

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

const CENTRES: [i64; 10] = [-2_147_483_645, -1000, -300, 0, 60, 300, 600, 1000, 2_147_483_000, 2_147_483_644];

/// Capitals stand for a condition, a statement, a value, a counter's step and a part of a total.
fn program(rng: &mut fastrand::Rng) -> String {
    let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
    let mut text = String::from(pick(&[
        "int i = V, j = 0; long k = 0; while (C) { S S i += D; } return k + i + j;",
        "int i = V, j = 0; long k = 0; for (; C; i += D) { S } return k + i + j;",
        "int i = V, j = 0; long k = 0; do { i += D; S } while (C && C); return k + i + j;",
        "return g(V, x, 0); } static long g(int i, int x, long k) { if (!(C)) return k; return P + g(i + D, x, k);",
        "return g(V, x, 0); } static int g(int i, int x, int k) { return C ? g(i + D, x, k + i) - (int) (P) : k;",
        "return g(V, x, 0); } static long g(int i, int x, long k) { if (i == 700) throw new Error(); return C ? g(i + D, x, k + P) : k;",
        "return g(V, x, 0); } static long g(int i, int x, long k) { if (!(C)) return 1; return P - g(i + D, x, k);",
    ]));
    while let Some(at) = text.find(['C', 'S', 'V', 'D', 'P']) {
        let filling = match &text[at..=at] {
            "C" => {
                pick(&["i < x", "i <= x", "i > 0", "i != x", "i != 0", "i >= -x", "2 * i < x", "i < x + 500L", "x > 5"])
            }
            "V" => pick(&["0", "1", "x", "x", "x - 400"]),
            "D" => pick(&["1", "1", "-1", "-1", "2", "-3", "((x & 3) + 1)"]),
            "P" => pick(&["i", "1", "x", "i * i", "(long) i * i", "2 * i - x", "(long) i * x"]),
            _ => pick(&[
                "k += P;",
                "k += P;",
                "k -= P;",
                "j += i;",
                "j++;",
                "k += j;",
                "k = i;",
                "if (i == 500) break;",
                "if (i > 800) return j;",
            ]),
        };
        text.replace_range(at..=at, filling);
    }
    format!("class A {{ static long f(int x) {{ {text} }} }}")
}

#[test]
fn a_leap_ends_as_a_plain_run_does() {
    with_deep_stack(|| {
        let (mut rng, mut long_runs) = (seeded(), 0);
        let tasks =
            ["max_steps = 1000\nmax_depth = 600", "max_steps = 300\nmax_depth = 302"].map(|keys| task("long", keys));
        for number in 0..program_count(200) as usize {
            let (task, program) = (&tasks[number % 2], program(&mut rng));
            let solution = task.solution(&files(&program)).unwrap_or_else(|_| panic!("{program}"));
            let job = Job::solution(task, &solution);
            let inputs = Variable { sort: Sort::Int, ranges: CENTRES.map(|x| (x - 3, x + 3)).into() };
            let mut terms = Terms::new([inputs.clone()]);
            let unknown = [Content::Primitive(Primitive::Int, terms.variable(0))];
            // Too little to unroll a hundred turns.
            let (counter, budget) =
                (&mut Counter::new(&terms, &Settings::new(crate::policy::COUNTERS)), &mut Budget::new(2_000_000));
            let exits = Executor::new(&job, Workspace { terms: &mut terms, counter, budget, assumed: Term::TRUE })
                .merged(&unknown);
            let mut machine = Machine::new(job.clone());
            for x in inputs.values() {
                let plain = machine.run(&[Value::Primitive(Primitive::Int, x)]).ending;
                let leapt = ending(&exits, &terms.evaluate_all(&[x]));
                let is_same = leapt.to_string() == plain.to_string() || leapt.is_stuck() && plain.is_stuck();
                assert!(
                    is_same && (leapt == plain || !matches!(plain, Ending::Returned(_))) || leapt.is_unknown(),
                    "f({x}): {leapt}, not {plain}, in {program}"
                );
                long_runs += usize::from(matches!(leapt, Ending::TooSlow { .. } | Ending::Threw { .. }));
            }
        }
        assert!(long_runs > 1000, "{long_runs}");
    });
}
