//! Sequences of calls on an object.

use serde_json::Value;

use crate::support::{Scratch, entry};

const COUNTER: &str = "class Counter {
    private int count;
    Counter(int start) { if (start < 0) throw new IllegalArgumentException(); count = start; }
    void add(int amount) { count = Math.min(5, count + amount); }
    int take() { if (count == 0) throw new IllegalStateException(); return count--; }
    int count() { return count; }
}";

fn keys(longest: usize, most_added: u32) -> String {
    format!(
        "class = 'Counter'\nobserve = ['count']\n[calls]\nlength = {{ min = 0, max = {longest} }}
        new = {{ start = {{ min = -1, max = 1 }} }}\n[calls.methods]\ntake = {{}}\nadd = {{ amount = {{ min = 1, max = {most_added} }} }}"
    )
}

fn graded(keys: &str, reference: &str, submission: &str) -> Value {
    let scratch = Scratch::new();
    scratch.write("x/exercise.toml", keys).write("x/Reference.java", reference).write("a.java", submission);
    entry(&scratch.json(&["grade", "x", "a.java"]), "a").clone()
}

/// The count and the distance of a counter with no cap, by following the chance of each count.
fn truth_without_the_cap(longest: usize, most_added: usize) -> (u128, f64) {
    // For each count, and then for having failed: the sequences, and their chance.
    let mut states = vec![(0u128, 0.0); 7];
    (states[0], states[1]) = ((1, 1.0 / 3.0), (1, 1.0 / 3.0));
    let (mut failing, mut distance) = (0, 0.0);
    for _ in 0..longest {
        let mut next = vec![(0, 0.0); 7];
        for (count, &(sequences, chance)) in states.iter().enumerate() {
            let added = (1..=most_added).map(|amount| ((count + amount).min(6), 0.5 / most_added as f64));
            for (to, odds) in added.chain([(if count == 6 { 6 } else { count.saturating_sub(1) }, 0.5)]) {
                next[to] = (next[to].0 + sequences, next[to].1 + chance * odds);
            }
        }
        states = next;
        (failing, distance) = (failing + states[6].0, distance + states[6].1 / (longest + 1) as f64);
    }
    (failing, distance)
}

#[test]
fn counts_and_distances_are_exact_for_long_sequences_and_for_wide_arguments() {
    for (longest, most_added) in [(2, 3), (30, 3), (3, 1000)] {
        let grade = graded(
            &keys(longest, most_added),
            COUNTER,
            &COUNTER.replace("Math.min(5, count + amount)", "count + amount"),
        );
        let (failing, distance) = truth_without_the_cap(longest, most_added as usize);
        assert_eq!(
            (&grade["failing"]["exact"], &grade["failing"]["lower"]),
            (&true.into(), &failing.to_string().into())
        );
        assert!((grade["distance"].as_f64().unwrap() - distance).abs() < 1e-9, "{distance}: {grade:#}");
    }
}

#[test]
fn the_witness_is_the_shortest_sequence_up_to_the_call_that_differs() {
    let sticks = COUNTER
        .replace("private int count;", "private int count; boolean isStuck;")
        .replace("throw new IllegalStateException();", "{ isStuck = true; throw new IllegalStateException(); }")
        .replace("void add(int amount) {", "void add(int amount) { if (isStuck) return;");
    let witness = &graded(&keys(6, 2), COUNTER, &sticks)["witness"];
    let java = "Counter counter = new Counter(0); try { counter.take(); } catch (IllegalStateException e) { } \
                counter.add(1); counter.count();";
    assert_eq!(witness["java"], java);
    assert_eq!([&witness["expected"], &witness["actual"]], ["1 from counter.count()", "0"]);
}

#[test]
fn hidden_state_keeps_sequences_apart() {
    // Each goes wrong only on the ninth `add`, and counts them where no observer looks.
    let tallies = [
        ("static int adds;", "++adds"),
        ("int[][] adds = {{0}};", "++adds[0][0]"),
        ("String adds = \"\";", "(adds += 'x').length()"),
        (
            "Runnable[] none; java.util.Deque<Object> adds = new java.util.ArrayDeque<>();",
            "(adds.add(this) ? adds.size() : 0)",
        ),
    ];
    for (field, tally) in tallies {
        let hiding = COUNTER.replace(
            "void add(int amount) {",
            &format!("{field} void add(int amount) {{ if ({tally} == 9) count = -9;"),
        );
        assert_eq!(graded(&keys(9, 1), COUNTER, &hiding)["failing"]["lower"], "2", "{field}");
    }
}

#[test]
fn steps_add_up_over_a_sequence_though_its_states_repeat() {
    let slow = COUNTER.replace("void add(int amount) {", "void add(int amount) { for (int i = 0; i < 40; i++) {}");
    let grade = graded(&format!("max_steps = 100\n{}", keys(4, 1)), COUNTER, &slow);
    // Three or four calls of `add`, from either start that does not throw.
    assert_eq!(grade["failing"]["lower"], (2 * (1 + 4 + 1)).to_string());
}

#[test]
fn results_and_output_are_compared_as_each_call_leaves_them() {
    let keys = "class = 'Log'\n[calls]\nlength = 2\n[calls.methods]\nnote = {}\nnotes = {}";
    let log = |note: &str, notes: &str| {
        format!(
            "import java.util.*; class Log {{ List<Integer> all = new ArrayList<>(); void note() {{ all.add(1); {note} }} List<Integer> notes() {{ {notes} }} }}"
        )
    };
    let reference = log("System.out.println(7);", "return new ArrayList<>(all);");
    assert_eq!(graded(keys, &reference, &log("System.out.print(7);", "return all;"))["verdict"], "correct");
    let prints_late = log("", "if (!all.isEmpty()) System.out.println(7); return all;");
    let grade = graded(keys, &reference, &prints_late);
    assert_eq!(grade["failing"]["lower"], "3");
    assert_eq!(
        [&grade["witness"]["expected"], &grade["witness"]["actual"]],
        [r#"prints "7\n" in log.note()"#, "prints nothing"]
    );
}

#[test]
fn the_class_is_found_by_what_it_has_and_what_it_lacks_is_named() {
    let renamed = format!("class Main {{ }} {}", COUNTER.replace("Counter", "Tally"));
    assert_eq!(graded(&keys(2, 2), COUNTER, &renamed)["verdict"], "correct");
    let witness = &graded(&keys(2, 2), COUNTER, &renamed.replace("count = start", "count = 1"))["witness"];
    assert_eq!(witness["java"], "Tally tally = new Tally(0); tally.count();");
    let grade = graded(&keys(2, 2), COUNTER, &COUNTER.replace("int take", "private int take"));
    assert!(grade["verdict"] == "compile-error" && grade["message"].as_str().unwrap().contains("take"), "{grade:#}");
}

#[test]
fn a_generic_class_is_told_what_it_holds() {
    let keys = "class = 'Cell'\n[calls]\nlength = 2\n[calls.methods]\nswap = { next = { type = 'String', values = ['a', 'b'] } }";
    let cell = "class Cell<T> { T held; T swap(T next) { T old = held; held = next; return old; } }";
    assert_eq!(
        graded(keys, cell, &cell.replace("return old", "return old == null ? null : next"))["failing"]["lower"],
        "2"
    );
}

#[test]
fn new_writes_the_table_of_calls() {
    let scratch = Scratch::new();
    scratch.write("Counter.java", COUNTER);
    assert_eq!(scratch.run(&["new", "Counter.java", "x"]).status, Some(0));
    let written = std::fs::read_to_string(scratch.path("x/exercise.toml")).unwrap();
    let keys: Vec<&str> = written.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert!(keys.len() <= 15 && written.contains(r#"observe = ["count"]"#) && keys.contains(&"take = {}"), "{written}");
    let results = scratch.json(&["grade", "x", "Counter.java", "x/Starter.java"]);
    assert_eq!([&entry(&results, "Counter")["verdict"], &entry(&results, "Starter")["verdict"]], ["correct", "wrong"]);
}
