//! Grades one solution of one task: on which inputs it fails, how many they are, and a witness.
//!
//! The domain is cut into shapes, one for each combination of lengths. A question about the inputs is put to each shape
//! in the cheapest way that answers it (`decide`), and its answer is an [`InputSet`], which can be combined with
//! others, measured and sampled without knowing how it was found.

mod bits;
mod condition;
mod coverage;
mod decide;
mod differ;
mod failing;
mod floor;
mod inquiry;
mod judge;
mod measure;
mod members;
mod output;
mod overlap;
mod path_text;
mod paths;
mod reference;
mod replay;
mod set;
mod shape;
mod summary;
mod trial;
mod walk;

use std::sync::{Arc, OnceLock};

use rug::Rational;

pub use coverage::Coverage;
pub use failing::{Grade, Verdict};
pub use inquiry::Inquiry;
pub use measure::{Interval, Measure};
pub use paths::Path;
pub use replay::{Replay, Trace};
pub use set::{InputSet, ShapeCondition};
pub use trial::TestCase;

use crate::budget::{Budget, Work};
use crate::count;
pub use crate::exec::symbolic::{Order, Search};
pub use crate::exec::{Ending, Event, Outcome};
use crate::exercise::{Task, Value};
use reference::ReferenceRuns;
use shape::Shape;

/// One input of the domain.
pub type Arguments = Vec<Value>;

#[derive(Clone, Debug)]
pub struct Settings {
    /// Scales all the work allowed.
    pub budget: f64,
    pub count: count::Settings,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { budget: 1.0, count: count::Settings::default() }
    }
}

/// A fault in the exercise that only running it shows.
#[derive(Clone, Debug)]
pub struct Broken {
    /// A key of `exercise.toml`, or a file of the exercise.
    pub key: String,
    pub message: String,
}

impl Broken {
    fn new(key: &str, message: impl Into<String>) -> Broken {
        Broken { key: key.into(), message: message.into() }
    }
}

/// Serves a whole class, from any number of threads.
#[derive(Clone)]
pub struct Grader {
    task: Arc<Task>,
    settings: Settings,
    /// Smallest first.
    shapes: Arc<[Shape]>,
    domain: InputSet,
    size: Measure,
    /// The disjoint parts of the domain, each with how much likelier its inputs are. Empty if none is.
    weights: Arc<[(InputSet, Rational)]>,
    /// The chance of the whole domain before it is scaled to one.
    total_chance: Rational,
    /// The reference is run once, as far as any question needs it.
    reference: Arc<ReferenceRuns>,
    reference_paths: Arc<OnceLock<Option<Vec<InputSet>>>>,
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
        let shapes: Arc<[Shape]> = shape::all(&task.inputs)?.into();
        let mut grader = Grader {
            domain: InputSet::everything(&shapes),
            reference: Arc::new(ReferenceRuns::new(&shapes, settings.budget)),
            reference_paths: Arc::default(),
            size: Measure::default(),
            weights: Arc::default(),
            total_chance: Rational::from(1),
            task: task.clone(),
            settings,
            shapes,
        };
        if let Some(requires) = &task.requires {
            grader.domain = grader.settled(requires)?;
        }
        grader.weights = grader.weighted_parts(&task)?.into();
        let whole = grader.measure(&grader.domain);
        if whole.upper == 0 || whole.share.value == 0 {
            return Err(Broken::new(
                "requires",
                "no input meets it, so there is nothing to grade: loosen it or the bounds",
            ));
        }
        grader.total_chance = whole.share.value.clone();
        grader.size = Measure { share: Interval::exactly(Rational::from(1)), ..whole };
        Ok(grader)
    }

    fn weighted_parts(&self, task: &Task) -> Result<Vec<(InputSet, Rational)>, Broken> {
        let (mut parts, mut rest) = (Vec::new(), self.domain.clone());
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
        Grader { settings: Settings { budget: self.settings.budget * factor, ..self.settings.clone() }, ..self.clone() }
    }

    pub fn task(&self) -> &Task {
        &self.task
    }

    /// The inputs that meet `requires`.
    pub fn domain(&self) -> &InputSet {
        &self.domain
    }

    pub fn size(&self) -> &Measure {
        &self.size
    }

    fn allowed(&self, usual: Work) -> Work {
        (usual as f64 * self.settings.budget) as Work
    }

    fn budget(&self, usual: Work) -> Budget {
        Budget::new(self.allowed(usual))
    }
}
