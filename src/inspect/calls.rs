//! Which of a solution's methods its entry can reach, and what those call. A `main` or a spare helper beside the
//! method under test is no part of the answer.

use std::collections::BTreeSet;

use crate::exercise::Solution;
use crate::ir::{Body, Callee, Class, ClassSource, Dispatch, Instr, Method, Name, Span};
use crate::java;

pub struct Calls<'a> {
    solution: &'a Solution,
    methods: Vec<(&'a Class, &'a Method, &'a Body)>,
    /// For each method, those that it may enter.
    edges: Vec<Vec<Edge>>,
    reached: Vec<usize>,
}

struct Edge {
    target: usize,
    at: Span,
    /// False where the target is only made ready to run, as by `new`.
    is_call: bool,
}

impl<'a> Calls<'a> {
    pub fn of(solution: &'a Solution) -> Calls<'a> {
        let mut calls =
            Calls { solution, methods: solution.own.bodies().collect(), edges: Vec::new(), reached: Vec::new() };
        calls.edges = calls.methods.iter().map(|(_, _, body)| calls.edges_from(body)).collect();
        calls.reached = calls.reachable_from(calls.roots(), |_| true);
        calls
    }

    /// Every instruction that a run might reach, with its source.
    pub fn instructions(&self) -> impl Iterator<Item = (&'a Instr, Span)> {
        self.bodies().flat_map(|body| body.code.iter().zip(body.spans.iter().copied()))
    }

    pub fn bodies(&self) -> impl Iterator<Item = &'a Body> {
        self.reached.iter().map(|&index| self.methods[index].2)
    }

    /// The solution's classes that have a method that a run might reach, and those that they inherit from.
    pub fn used_classes(&self) -> Vec<Name> {
        let reached: BTreeSet<&Name> = self.reached.iter().map(|&index| &self.methods[index].0.name).collect();
        reached.into_iter().flat_map(|class| self.ancestors(class)).collect()
    }

    /// Those of its classes that are called from outside it.
    pub fn entered_classes(&self) -> Vec<&'a Name> {
        self.roots().into_iter().map(|index| &self.methods[index].0.name).collect()
    }

    /// A call by which a method comes to enter itself again.
    pub fn recursion(&self) -> Option<Span> {
        self.reached.iter().find_map(|&index| {
            let leads_back = |edge: &Edge| self.reachable_from(vec![edge.target], |edge| edge.is_call).contains(&index);
            self.edges[index].iter().find(|edge| edge.is_call && leads_back(edge)).map(|edge| edge.at)
        })
    }

    /// `class` and everything that it extends or implements.
    pub fn ancestors(&self, class: &Name) -> Vec<Name> {
        let mut found = vec![class.clone()];
        let mut next = 0;
        while let Some(name) = found.get(next) {
            let mut units = std::iter::once(&self.solution.own).chain(&self.solution.others);
            let class = units.find_map(|unit| unit.class(name)).or_else(|| java::library().class(name));
            for parent in class.iter().flat_map(|class| class.superclass.iter().chain(&class.interfaces)) {
                if !found.contains(parent) {
                    found.push(parent.clone());
                }
            }
            next += 1;
        }
        found
    }

    fn matching(&self, test: impl Fn(&Class, &Method) -> bool) -> Vec<usize> {
        (0..self.methods.len()).filter(|&index| test(self.methods[index].0, self.methods[index].1)).collect()
    }

    fn roots(&self) -> Vec<usize> {
        let entry = &self.solution.entry;
        if self.solution.own.class(&entry.class).is_none() {
            let harness = self.solution.others.iter().flat_map(|unit| unit.bodies());
            return harness.flat_map(|(_, _, body)| self.edges_from(body)).map(|edge| edge.target).collect();
        }
        let called = |selector: &str| {
            self.targets(&Callee { class: entry.class.clone(), selector: selector.into() }, Dispatch::Direct)
        };
        [called(&entry.selector), if entry.is_static { Vec::new() } else { called("<init>()") }].concat()
    }

    fn targets(&self, callee: &Callee, dispatch: Dispatch) -> Vec<usize> {
        if self.solution.own.class(&callee.class).is_none() {
            return Vec::new();
        }
        let declared_in =
            |name: &Name| self.matching(|class, method| class.name == *name && method.selector == callee.selector);
        let mut targets =
            self.ancestors(&callee.class).iter().map(declared_in).find(|found| !found.is_empty()).unwrap_or_default();
        if dispatch == Dispatch::Virtual {
            targets.extend(self.matching(|class, method| {
                method.selector == callee.selector && self.ancestors(&class.name)[1..].contains(&callee.class)
            }));
        }
        targets
    }

    /// The methods of a new object that the library may call: a lambda's, `compareTo` or `toString`.
    fn callbacks(&self, name: &Name) -> Vec<usize> {
        let ancestors = self.ancestors(name);
        let inherited: Vec<_> = ancestors.iter().filter_map(|parent| java::library().class(parent)).collect();
        let has_interface = inherited.iter().any(|class| class.is_interface);
        self.matching(|class, method| {
            let overrides =
                || inherited.iter().flat_map(|class| &class.methods).any(|own| own.selector == method.selector);
            ancestors.contains(&class.name) && !method.is_static && !method.is_private && (has_interface || overrides())
        })
    }

    fn edges_from(&self, body: &Body) -> Vec<Edge> {
        let entered = |instruction: &Instr| match instruction {
            Instr::Call { callee, dispatch, .. } => self.targets(callee, *dispatch),
            Instr::New { class, .. } if self.solution.own.class(class).is_some() => self.callbacks(class),
            Instr::Initialise { class } => {
                self.targets(&Callee { class: class.clone(), selector: "<clinit>()".into() }, Dispatch::Static)
            }
            _ => Vec::new(),
        };
        let mut edges = Vec::new();
        for (instruction, &at) in body.code.iter().zip(&body.spans) {
            for target in entered(instruction) {
                let is_lambda =
                    || matches!(instruction, Instr::New { .. }) && self.methods[target].0.simple_name.is_empty();
                edges.push(Edge { target, at, is_call: matches!(instruction, Instr::Call { .. }) || is_lambda() });
            }
        }
        edges
    }

    fn reachable_from(&self, mut waiting: Vec<usize>, follows: impl Fn(&Edge) -> bool) -> Vec<usize> {
        let mut is_reached = vec![false; self.methods.len()];
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[index], true) {
                waiting.extend(self.edges[index].iter().filter(|edge| follows(edge)).map(|edge| edge.target));
            }
        }
        (0..self.methods.len()).filter(|&index| is_reached[index]).collect()
    }
}
