//! Grades one solution of one task: on which inputs it fails, how many they are, and a witness.
//!
//! This module puts questions about programs to `crate::decide`. Each answer is an [`InputSet`], which can be combined
//! with others, measured and sampled without knowing how it was found.

mod condition;
mod coverage;
mod dialogue;
mod differ;
mod failing;
mod files;
mod judge;
mod left_out;
mod lookalikes;
mod on_classes;
pub mod output;
mod path_text;
mod paths;
mod reference;
mod replay;
mod sequence;
mod settings;
mod shown;
pub mod side_by_side;
mod slowness;
mod summary;
mod tagged;
mod tidy;
mod trial;
mod verdict;

use std::sync::{Arc, OnceLock};

use rug::Rational;

pub use coverage::Coverage;
pub use dialogue::Dialogue;
pub use lookalikes::Lookalikes;
pub use path_text::ShapeCondition;
pub use paths::{Path, PathCounts, PathTally};
pub use replay::{Replay, Trace};
pub use sequence::outcomes as outcomes_of_steps;
pub use settings::Settings;
pub use trial::{TestCase, Trial, Tried};
pub use verdict::{Grade, Verdict};

pub use crate::decide::Broken;
use crate::decide::Decision;
pub use crate::exec::concrete::Step;
pub use crate::exec::symbolic::{Order, Search};
pub use crate::exec::{Ending, Event, Outcome};
use crate::exercise::{LeaveOut, Task, Value};
use crate::input::Shape;
use crate::sets::{self, Space};
pub use crate::sets::{InputSet, Interval, Measure, Session};
use reference::ReferenceRuns;

/// One input of the domain.
pub type Arguments = Vec<Value>;

/// Serves a whole class, from any number of threads.
#[derive(Clone)]
pub struct Grader {
    task: Arc<Task>,
    space: Space,
    /// How many inputs meet `requires` and are left out all the same, where the task leaves any out.
    left_out: Option<Measure>,
    /// The reference is run once, as far as any question needs it.
    reference: Arc<ReferenceRuns>,
    reference_paths: Arc<OnceLock<Option<Vec<InputSet>>>>,
    decided: Arc<Lookalikes<Decision>>,
}

impl Grader {
    pub fn new(task: Arc<Task>, settings: Settings) -> Result<Grader, Broken> {
        let grader = Grader::unchecked(task, settings)?;
        grader.try_reference()?;
        Ok(grader)
    }

    /// Grades a task whose harness is the very code to verify. With a `search`, its paths are explored one by one.
    pub fn verify(task: Arc<Task>, settings: Settings, search: Option<Search>) -> Result<(Grader, Grade), Broken> {
        let grader = Grader::unchecked(task, settings)?;
        let grade = grader.grade_by(&grader.task.reference, search)?;
        Ok((grader, grade))
    }

    fn unchecked(task: Arc<Task>, settings: Settings) -> Result<Grader, Broken> {
        let shapes = Shape::all(&task.inputs).map_err(|why| Broken::new("inputs", why.to_string()))?;
        let space = Space::new(shapes.into(), settings.budget, settings.for_counters());
        let (reference, reference_paths) = (Arc::new(ReferenceRuns::new(&space)), Arc::default());
        let mut grader =
            Grader { task: task.clone(), space, left_out: None, reference, reference_paths, decided: no_decisions() };
        if let Some(requires) = &task.requires {
            grader.space.domain = grader.settled(requires)?;
        }
        if task.leave_out != LeaveOut::default() {
            let left_out = grader.find_left_out()?;
            grader.left_out = Some(grader.measure(&left_out));
            grader.space.domain = grader.without(grader.domain(), &left_out);
            if grader.is_empty(grader.domain()) == Some(true) && grader.is_empty(&left_out) == Some(false) {
                return Err(Broken::new(
                    "leave_out",
                    "this leaves out every input: mend the reference, or change the bounds",
                ));
            }
        }
        grader.space.weights = grader.weighted_parts(&task)?.into();
        let empty =
            || Broken::new("requires", "no input meets it, so there is nothing to grade: loosen it or the bounds");
        Ok(Grader { space: sets::normalised(grader.space).ok_or_else(empty)?, ..grader })
    }

    fn weighted_parts(&self, task: &Task) -> Result<Vec<(InputSet, Rational)>, Broken> {
        let (mut parts, mut rest) = (Vec::new(), self.domain().clone());
        for (condition, weight) in &task.weights {
            let part = self.both(&rest, &self.settled(condition)?);
            if self.is_empty(&part) == Some(true) {
                return Err(Broken::new(&condition.key, "no input is left that meets it: change it, or remove it"));
            }
            rest = self.without(&rest, &part);
            parts.push((part, weight.clone()));
        }
        parts.extend((!parts.is_empty()).then(|| (rest, Rational::from(1))));
        Ok(parts)
    }

    /// The same grader with `factor` times the budget. It shares what is known of the reference.
    pub fn scaled(&self, factor: f64) -> Grader {
        let mut grader = self.clone();
        grader.space.scale *= factor;
        grader
    }

    /// For a task that differs from this one only in its reference, or in how outcomes are compared.
    pub fn for_variant(&self, task: Arc<Task>) -> Grader {
        let reference = Arc::new(ReferenceRuns::new(&self.space));
        Grader { task, reference, reference_paths: Arc::default(), decided: no_decisions(), ..self.clone() }
    }

    pub fn task(&self) -> &Task {
        &self.task
    }

    /// The inputs that meet `requires`.
    pub fn domain(&self) -> &InputSet {
        &self.space.domain
    }

    pub fn left_out(&self) -> Option<&Measure> {
        self.left_out.as_ref()
    }

    pub fn size(&self) -> &Measure {
        &self.space.size
    }
}

fn no_decisions() -> Arc<Lookalikes<Decision>> {
    Arc::new(Lookalikes::new(|decision| decision.set.bytes()))
}

/// Working with the sets that it gives. Each count, test or pick here is a [`Session`] of one question.
impl Grader {
    pub fn session(&self) -> Session<'_> {
        Session::new(&self.space)
    }

    pub fn both(&self, left: &InputSet, right: &InputSet) -> InputSet {
        self.space.both(left, right)
    }

    pub fn without(&self, left: &InputSet, right: &InputSet) -> InputSet {
        self.space.without(left, right)
    }

    pub fn measure(&self, set: &InputSet) -> Measure {
        self.session().measure(set)
    }

    pub fn is_empty(&self, set: &InputSet) -> Option<bool> {
        self.session().is_empty(set)
    }

    pub fn simplest(&self, set: &InputSet) -> Option<Arguments> {
        self.session().simplest(set)
    }

    pub fn sample(&self, set: &InputSet, count: usize) -> Vec<Arguments> {
        self.session().sample(set, count)
    }

    pub fn weighed_sample(&self, count: usize) -> Vec<(Arguments, f64)> {
        self.space.weighed_sample(count)
    }

    pub fn members(&self, set: &InputSet, inputs: &[Arguments]) -> Vec<Option<bool>> {
        self.space.members(set, inputs)
    }
}
