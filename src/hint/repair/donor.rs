//! Correct solutions to borrow from, and which of their variables stands for which of the student's.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::tree::{Kind, Tree, are_alike};
use crate::budget::Work;
use crate::encoding::decode;
use crate::exercise::{Files, Solution};
use crate::grade::{Arguments, Grader, TestCase};
use crate::inspect::Code;
use crate::java::SourceFile;

/// How many inputs the variables of two solutions are compared on, and for how many lines of each run.
const INPUTS: usize = 5;
const LINES: usize = 120;
/// How many inputs of the whole domain are kept to refute repairs with, and the most work that they may take.
const TESTS: usize = 160;
const WORK_FOR_TESTS: Work = 10_000_000;
const MOST_SAMPLES: usize = 8;

pub struct Donor {
    pub tree: Tree,
    values: Values,
}

/// For each name of a variable, the values that it takes, hashed with the input that they were seen on.
pub struct Values(BTreeMap<String, BTreeSet<u64>>);

/// The reference and the exercise's correct samples, made ready once for a class.
pub struct Donors {
    pub list: Vec<Donor>,
    /// From across the domain.
    pub tests: Vec<TestCase>,
    inputs: Vec<Arguments>,
}

impl Donors {
    pub fn new(grader: &Grader, samples: &Files) -> Donors {
        let task = grader.task();
        let (mut tests, mut work) = (Vec::new(), 0);
        let inputs = grader.sample(grader.domain(), TESTS);
        // Each batch is spread over the whole sample, so that stopping early loses no end of it.
        for first in 0..TESTS / 10 {
            let batch = grader
                .test_cases(inputs.iter().skip(first).step_by(TESTS / 10).filter(|_| work < WORK_FOR_TESTS).cloned());
            work += batch.iter().map(|test| test.work).sum::<Work>();
            tests.extend(batch);
        }
        let inputs = inputs.iter().rev().step_by(inputs.len().div_ceil(INPUTS).max(1)).cloned().collect();
        let mut donors = Donors { list: Vec::new(), tests, inputs };
        let source = |(name, bytes): (&String, &Vec<u8>)| SourceFile { name: name.clone(), text: decode(bytes) };
        let sound = samples.iter().filter_map(|sample| task.solution(&[source(sample)]).ok()).filter(|sample| {
            let mut trial = grader.trial(sample);
            donors.tests.iter().all(|test| trial.run(test).passes())
        });
        let solutions = std::iter::once(task.reference.clone()).chain(sound.take(MOST_SAMPLES));
        donors.list = solutions.filter_map(|solution| donors.prepare(grader, &solution)).collect();
        donors
    }

    pub fn prepare(&self, grader: &Grader, solution: &Solution) -> Option<Donor> {
        let tree = Tree::of(grader.task(), &Code::of(solution))?;
        Some(Donor { values: self.values(grader, solution, &tree), tree })
    }

    pub fn values(&self, grader: &Grader, solution: &Solution, tree: &Tree) -> Values {
        let mut values: BTreeMap<String, BTreeSet<u64>> = BTreeMap::new();
        // The parameters of a lone method go by their positions.
        let methods = tree.nodes.iter().filter(|node| node.kind == Kind::Method).count();
        if methods > 1 || tree.variables.iter().any(|variable| variable.parameter.is_none()) {
            for (input, (_, steps)) in grader.step_through(solution, &self.inputs, LINES).iter().enumerate() {
                for (name, value) in steps.iter().flat_map(|step| &step.changes) {
                    let name = name.trim_start_matches("this.").to_owned();
                    values.entry(name).or_default().insert(FxBuildHasher.hash_one((input, value.replace(".0", ""))));
                }
            }
        }
        Values(values)
    }
}

impl Values {
    /// Jaccard's index, in hundredths.
    fn likeness(&self, name: &str, others: &Values, other: &str) -> usize {
        let (Some(own), Some(other)) = (self.0.get(name), others.0.get(other)) else { return 0 };
        let shared = own.intersection(other).count();
        100 * shared / (own.len() + other.len() - shared)
    }
}

/// What a donor's variables and methods are called in a student's solution.
pub struct Names {
    /// For each of the donor's variables, the student's that could stand for it, the likeliest first.
    pub rivals: Vec<Vec<usize>>,
    /// The best match that gives no two of a scope the same.
    pub variables: Vec<Option<usize>>,
    pub methods: BTreeMap<String, String>,
}

impl Donor {
    /// How many more nodes of each kind one of the two has than the other.
    pub fn distance_to(&self, tree: &Tree) -> usize {
        let mut surplus: FxHashMap<(Kind, Kind), isize> = FxHashMap::default();
        for (tree, sign) in [(&self.tree, 1), (tree, -1)] {
            tree.ids().for_each(|id| *surplus.entry((tree[id].kind, tree.parent(id).kind)).or_default() += sign);
        }
        surplus.into_values().map(isize::unsigned_abs).sum()
    }

    /// Matches variables by the values that they take, and then by their positions, their uses and their names.
    pub fn names_in(&self, tree: &Tree, values: &Values) -> Names {
        let methods = self.methods_in(tree);
        let [their_uses, own_uses] = [&self.tree, tree].map(uses);
        let mut pairs = Vec::new();
        for (from, theirs) in self.tree.variables.iter().enumerate() {
            for (to, own) in tree.variables.iter().enumerate() {
                let by_values = self.values.likeness(&theirs.name, values, &own.name);
                if !are_alike(&theirs.ty, &own.ty) && by_values < 50 {
                    continue;
                }
                let in_same_method = methods
                    .get(method_name(&self.tree, theirs.owner))
                    .is_some_and(|name| name == method_name(tree, own.owner));
                let by_position = match (theirs.parameter, own.parameter) {
                    (Some(a), Some(b)) if a == b && in_same_method => 150,
                    (None, None) => 10 * usize::from(in_same_method),
                    _ => 0,
                };
                let shared = their_uses[from].intersection(&own_uses[to]).count();
                let by_uses = 40 * shared / (their_uses[from].len() + own_uses[to].len() - shared).max(1);
                let by_name = if theirs.name == own.name { 35 } else { 0 };
                let score = by_values + by_position + by_uses + by_name + 5 * usize::from(theirs.ty == own.ty);
                pairs.push((std::cmp::Reverse(score), from.abs_diff(to), from, to));
            }
        }
        pairs.sort_unstable();
        let count = self.tree.variables.len();
        let mut names = Names { rivals: vec![Vec::new(); count], variables: vec![None; count], methods };
        for (_, _, from, to) in pairs {
            names.rivals[from].push(to);
            let overlaps = |other: usize| {
                let [a, b] = [from, other].map(|variable| self.tree.variables[variable].scope);
                a.start < b.end && b.start < a.end
            };
            let is_taken = (0..count).any(|other| names.variables[other] == Some(to) && overlaps(other));
            if names.variables[from].is_none() && !is_taken {
                names.variables[from] = Some(to);
            }
        }
        names
    }

    /// By name, or else by signature.
    fn methods_in(&self, tree: &Tree) -> BTreeMap<String, String> {
        let [theirs, own] = [&self.tree, tree].map(signatures);
        let counterpart = |(name, signature): &(&str, Vec<&str>)| {
            let is_spare = |other: &str| theirs.iter().all(|known| known.0 != other);
            let by_signature = || own.iter().find(|other| other.1 == *signature && is_spare(other.0));
            Some((name.to_string(), own.iter().find(|other| other.0 == *name).or_else(by_signature)?.0.to_owned()))
        };
        theirs.iter().filter_map(counterpart).collect()
    }
}

fn signatures(tree: &Tree) -> Vec<(&str, Vec<&str>)> {
    let signature = |method: usize| {
        let parameters = tree.variables.iter().filter(|variable| variable.owner == method);
        (&*tree[method].label, parameters.map(|parameter| &*parameter.ty).chain([&*tree[method].ty]).collect())
    };
    tree.ids().filter(|&id| tree[id].kind == Kind::Method).map(signature).collect()
}

fn method_name(tree: &Tree, id: usize) -> &str {
    tree.enclosing(id, |kind| kind == Kind::Method).map_or("", |method| &tree[method].label)
}

/// For each variable, the surroundings that it is used in.
fn uses(tree: &Tree) -> Vec<BTreeSet<u64>> {
    let mut uses = vec![BTreeSet::new(); tree.variables.len()];
    for id in tree.ids() {
        let Some(variable) = tree[id].variable else { continue };
        let whole = tree.ancestors(id).take_while(|&at| at == id || tree.is_place(at)).last().unwrap_or(id);
        let parent = tree.parent(whole);
        let surroundings = (parent.kind, tree.parent(tree[whole].parent).kind, tree[whole].parent + 1 == whole);
        uses[variable].insert(FxBuildHasher.hash_one(surroundings));
    }
    uses
}
