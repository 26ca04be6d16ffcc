//! Guesses conditions from samples, and checks each guess against the count.

use rug::Rational;

use super::bits::{Bits, CAPACITY};
use super::cover::{Cube, Problem};
use super::features::{Features, Probe, RESULT, answers};
use super::literal::{Literal, literals};
use super::plain::is_readable;
use super::{formula, from_code, from_terms, templates};
use crate::budget::Work;
use crate::exercise::{TaskKind, Value};
use crate::grade::{Arguments, Grade, Grader, InputSet};
use crate::hint::effort::{self, Effort};
use crate::inspect::Code;

/// How many samples of each kind a search starts with, and how many a wrong guess adds.
const FIRST_SAMPLES: usize = 80;
const COUNTEREXAMPLES: usize = 12;
const EXACT_GUESSES: usize = 14;
const PARTIAL_GUESSES: usize = 5;
/// A condition that is only part of the story must be shorter still than [`is_readable`] asks.
const LONGEST_PARTIAL: usize = 80;
/// What learning and compiling one guess costs.
const GUESS: Work = 5_000_000;

pub struct Search<'a> {
    grader: &'a Grader,
    grade: &'a Grade,
    effort: Effort<'a>,
    features: Features,
    probe: Probe,
    inputs: Vec<Arguments>,
    /// For each sample, the value of each feature.
    rows: Vec<Vec<Value>>,
    fails: Vec<bool>,
    /// Conditions that turned out to hold on failing inputs only, with the share of all inputs that they cover.
    sufficient: Vec<(Rational, String)>,
}

/// The tests that tell the samples apart.
struct Sorted {
    literals: Vec<Literal>,
    failing: Bits,
    passing: Bits,
}

impl<'a> Search<'a> {
    pub fn start(grader: &'a Grader, code: &Code, grade: &'a Grade) -> Option<Search<'a>> {
        let mut features = features_of(grader, code, &grade.failing);
        let probe = Probe::compile(grader, &mut features)?;
        if always_has_result(grader) {
            features.add_result();
        }
        let effort = Effort::new(grader, effort::REGION);
        let (inputs, rows, fails, sufficient) = Default::default();
        let mut search = Search { grader, grade, effort, features, probe, inputs, rows, fails, sufficient };
        search.add(&grade.failing, true, FIRST_SAMPLES)?;
        search.add(&grader.without(grader.domain(), &grade.failing), false, FIRST_SAMPLES)?;
        search.withhold_the_answer();
        Some(search)
    }

    /// A feature that is the right answer on every sample would hand the student the reference's formula.
    fn withhold_the_answer(&mut self) {
        let answers: Vec<Value> = answers(self.grader, &self.inputs).collect();
        let is_answer = |&position: &usize| {
            !self.features.list[position].is_plain && self.rows.iter().map(|row| &row[position]).eq(&answers)
        };
        self.features.withheld = (0..self.features.list.len()).filter(is_answer).collect();
    }

    pub fn knows_result(&self) -> bool {
        self.features.has_result
    }

    pub fn exactly(&mut self) -> Option<String> {
        for _ in 0..EXACT_GUESSES {
            let sorted = self.sorted();
            let text = sorted.simplest_guess()?;
            let inside = self.satisfying(&text)?;
            let (holds_them_all, is_pure) = (self.holds_all_failing(&inside)?, self.holds_no_passing(&inside)?);
            match (holds_them_all, is_pure) {
                (true, true) => return Some(text),
                (false, true) if text.len() <= LONGEST_PARTIAL => self.note_sufficient(&inside, text),
                _ => {}
            }
        }
        None
    }

    /// A condition that holds on every failing input, and rules out many that pass.
    pub fn only_when(&mut self) -> Option<String> {
        self.effort.renew(effort::REGION / 3);
        for _ in 0..PARTIAL_GUESSES {
            let sorted = self.sorted();
            let problem = sorted.problem(false);
            let hull = problem.tightest_hull(3);
            let is_telling = 4 * problem.narrow(&sorted.passing, &hull).count() <= 3 * sorted.passing.count();
            let text = sorted.write(vec![hull], false).filter(|text| is_telling && text.len() <= LONGEST_PARTIAL)?;
            let inside = self.satisfying(&text)?;
            if self.holds_all_failing(&inside)? {
                // It is worded as not being the whole story, so that has to be so.
                return (!self.holds_no_passing(&inside)?).then_some(text);
            }
        }
        None
    }

    /// A condition that holds on a tenth of the failing inputs at least, but not all, and on no others.
    pub fn whenever(&mut self) -> Option<String> {
        self.effort.renew(effort::REGION / 3);
        for _ in 0..PARTIAL_GUESSES {
            let sorted = self.sorted();
            let cube = sorted.problem(false).widest_cube(&sorted.failing);
            let text =
                cube.and_then(|cube| sorted.write(vec![cube], false)).filter(|text| text.len() <= LONGEST_PARTIAL);
            let Some((inside, text)) = text.and_then(|text| Some((self.satisfying(&text)?, text))) else { break };
            match self.holds_no_passing(&inside) {
                Some(false) => continue,
                Some(true) => self.note_sufficient(&inside, text),
                None => {}
            }
            break;
        }
        let all = &self.grade.measure.share;
        let is_part = |(share, _): &&(Rational, String)| share.clone() * 10 >= all.value && *share < all.low;
        let worth = |(share, text): &&(Rational, String)| share.clone() / (text.len() as u32 + 40);
        self.sufficient.iter().filter(is_part).max_by_key(worth).map(|(_, text)| text.clone())
    }

    fn note_sufficient(&mut self, inside: &InputSet, text: String) {
        self.sufficient.extend(self.effort.count(inside).map(|measure| (measure.share.value, text)));
    }

    fn satisfying(&mut self, text: &str) -> Option<InputSet> {
        if self.effort.is_spent() {
            return None;
        }
        // The engine does not say what these sets cost, but they are about as hard as the failing inputs were.
        self.effort.spend(GUESS + self.grade.work);
        satisfying(self.grader, text)
    }

    fn holds_all_failing(&mut self, inside: &InputSet) -> Option<bool> {
        self.is_empty_or_add(&self.grader.without(&self.grade.failing, inside), true)
    }

    fn holds_no_passing(&mut self, inside: &InputSet) -> Option<bool> {
        self.is_empty_or_add(&self.grader.without(inside, &self.grade.failing), false)
    }

    /// `None` if that is not decided, or if the samples can learn nothing from it.
    fn is_empty_or_add(&mut self, set: &InputSet, fails: bool) -> Option<bool> {
        if self.effort.session.is_empty(set)? {
            return Some(true);
        }
        self.add(set, fails, COUNTEREXAMPLES).map(|()| false)
    }

    fn add(&mut self, set: &InputSet, fails: bool, count: usize) -> Option<()> {
        // The simplest input is often on an edge of the set, where a draw would seldom fall.
        let simplest = self.effort.session.simplest(set);
        let mut inputs = self.effort.session.sample(set, count);
        inputs.extend(simplest.filter(|simplest| !inputs.contains(simplest)));
        inputs.retain(|input| !self.inputs.contains(input));
        inputs.truncate(CAPACITY - self.inputs.len());
        if inputs.is_empty() {
            return None;
        }
        self.rows.extend(self.probe.run(self.grader, &self.features, &inputs)?);
        self.fails.extend(inputs.iter().map(|_| fails));
        self.inputs.extend(inputs);
        Some(())
    }

    fn sorted(&self) -> Sorted {
        let those = |wanted: bool| Bits::from_fn(self.fails.len(), |sample| self.fails[sample] == wanted);
        let failing = those(true);
        Sorted { literals: literals(&self.features, &self.rows, &failing), failing, passing: those(false) }
    }
}

fn satisfying(grader: &Grader, text: &str) -> Option<InputSet> {
    grader.satisfying(&grader.task().condition("region", text).ok()?, None).ok()
}

/// A condition that reads `result` is false where there is none, which a reader would not expect.
fn always_has_result(grader: &Grader) -> bool {
    let task = grader.task();
    let returns = task.reference.entry.returns.as_ref().map(ToString::to_string).unwrap_or_default();
    let is_readable = matches!(task.kind, TaskKind::Method)
        && ["boolean", "char", "byte", "short", "int", "long", "String"].contains(&returns.as_str())
        && task.inputs.iter().all(|input| input.name != RESULT);
    let answered = is_readable.then(|| satisfying(grader, &format!("true || {RESULT} == {RESULT}"))).flatten();
    answered.is_some_and(|answered| grader.is_empty(&grader.without(grader.domain(), &answered)) == Some(true))
}

impl Sorted {
    fn problem(&self, negated: bool) -> Problem<'_> {
        let (accept, reject) = if negated { (&self.passing, &self.failing) } else { (&self.failing, &self.passing) };
        Problem { literals: &self.literals, accept, reject }
    }

    fn simplest_guess(&self) -> Option<String> {
        let (plain, negated) = (self.problem(false), self.problem(true));
        let covers = [(plain.cover(), false), (plain.cover_within_hull(), false), (negated.cover(), true)];
        let guesses = covers.into_iter().filter_map(|(cubes, negated)| {
            let literals: std::collections::BTreeSet<usize> = cubes.iter().flatten().flatten().copied().collect();
            let cost: u32 = literals.iter().map(|&literal| self.literals[literal].cost).sum();
            self.write(cubes?, negated).map(|text| (cost as usize + text.len(), text))
        });
        guesses.min().map(|(_, text)| text)
    }

    fn write(&self, cubes: Vec<Cube>, negated: bool) -> Option<String> {
        formula::write(&self.literals, cubes, &self.failing.or(&self.passing), negated).filter(|text| is_readable(text))
    }
}

fn features_of(grader: &Grader, code: &Code, failing: &InputSet) -> Features {
    let mut features = Features::new();
    templates::add(&mut features, grader.task(), code);
    features.list.iter_mut().for_each(|feature| feature.is_guess = !feature.is_plain);
    from_code::add(&mut features, grader.task(), code);
    from_terms::add(&mut features, grader.conditions(failing).unwrap_or_default());
    features
}
