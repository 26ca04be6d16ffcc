//! Paths in words: conditions in Java over the parameters' names, and outcomes.

use super::{Grader, InputSet};
use crate::exec::Ending;
use crate::exec::symbolic::{Content, Exit, Finish};
use crate::exercise::Solution;
use crate::input::{Naming, Shape};
use crate::sets::Part;
use crate::term::java::{self, VariableName};
use crate::term::{Term, Terms};

/// One shape of a set, as a term.
pub struct ShapeCondition {
    pub terms: Terms,
    pub condition: Term,
    pub names: Vec<VariableName>,
}

/// One path in one shape.
pub(super) struct Piece {
    pub shape: usize,
    pub part: Part,
    /// Whether some input of it is illegal, if terms have told.
    pub is_illegal: Option<bool>,
    pub wording: Option<Wording>,
}

/// One path in one shape, as far as Java can say it briefly.
pub(super) struct Wording {
    condition: Option<String>,
    outcome: Option<String>,
}

impl Grader {
    /// The set as a term for each shape, if it is known in that form.
    pub fn conditions(&self, set: &InputSet) -> Option<Vec<ShapeCondition>> {
        let condition = |(part, shape): (&Part, &Shape)| {
            let mut terms = shape.terms();
            let condition = if let Part::Empty = part { Term::FALSE } else { terms.import(part.formula()?) };
            Some(ShapeCondition { terms, condition, names: Naming::of(shape, &self.task.inputs).names })
        };
        set.0.iter().zip(self.space.shapes.iter()).map(condition).collect()
    }

    pub(super) fn word_piece(&self, shape: usize, guard: Term, exits: &[Exit], terms: &Terms) -> Wording {
        let names = Naming::of(&self.space.shapes[shape], &self.task.inputs).names;
        let outcome = |exit: &Exit| match &exit.finish {
            Finish::Otherwise(ending) => Some(ending.to_string()),
            Finish::Returned { result: None, .. } => Some(Ending::Returned(None).to_string()),
            Finish::Returned { result: Some(result), .. } => match (result.value(terms), result) {
                (Some(value), _) => Some(format!("returns {value}")),
                (None, Content::Primitive(_, term)) => Some(format!("returns {}", java::print(terms, *term, &names)?)),
                (None, _) => None,
            },
        };
        Wording { condition: java::print(terms, guard, &names), outcome: common(exits.iter().map(outcome)) }
    }

    /// A path's condition and outcome. Where Java has no short way to say one, an example stands in.
    pub(super) fn word_path(&self, solution: &Solution, pieces: &[Piece], inputs: &InputSet) -> (String, String) {
        let outcome = common(pieces.iter().map(|piece| piece.wording.as_ref()?.outcome.clone()));
        let condition = self.word_condition(pieces);
        let example = (outcome.is_none() || condition.is_none()).then(|| self.simplest(inputs)).flatten();
        let replay = self.replay(solution, example.as_slice()).pop();
        let outcome = outcome.or_else(|| {
            let replay = replay?;
            Some(match replay.actual.ending {
                Ending::Returned(Some(_)) => format!("returns, for instance, {}", replay.describe().1),
                _ => replay.describe().1,
            })
        });
        let condition = condition.or_else(|| Some(format!("/* such as {} */", self.task.show(&example?))));
        (condition.unwrap_or_default(), outcome.unwrap_or_default())
    }

    fn word_condition(&self, pieces: &[Piece]) -> Option<String> {
        // The shapes that share a condition are named together.
        let mut groups: Vec<(&str, Vec<String>)> = Vec::new();
        for piece in pieces.iter().rev() {
            let condition = piece.wording.as_ref()?.condition.as_deref()?;
            let shape = Naming::of(&self.space.shapes[piece.shape], &self.task.inputs).tests.join(" && ");
            match groups.iter_mut().find(|group| group.0 == condition) {
                Some(group) => group.1.push(shape),
                None => groups.push((condition, vec![shape])),
            }
        }
        let word = |(condition, shapes): &(&str, Vec<String>)| {
            let shapes = if shapes.len() == self.space.shapes.len() { String::new() } else { any_shape(shapes) };
            let bracketed = |part: &str| {
                if part.contains(" || ") || part.contains(" ? ") { format!("({part})") } else { part.to_owned() }
            };
            match (&shapes[..], *condition) {
                ("", only) | (only, "true") => only.to_owned(),
                _ => format!("{} && {}", bracketed(&shapes), bracketed(condition)),
            }
        };
        Some(groups.iter().map(word).collect::<Vec<_>>().join(" || "))
    }
}

/// A run of lengths of one input becomes a range.
fn any_shape(tests: &[String]) -> String {
    let lengths = tests.iter().map(|test| {
        let (length, value) = test.rsplit_once(" == ").filter(|(length, _)| !length.contains(' '))?;
        Some((length, value.parse::<usize>().ok()?))
    });
    match lengths.collect::<Option<Vec<_>>>().as_deref() {
        Some(all @ [(name, first), _, .., (_, last)])
            if all.iter().copied().eq((*first..=*last).map(|value| (*name, value))) =>
        {
            format!("{name} >= {first} && {name} <= {last}")
        }
        _ => tests.join(" || "),
    }
}

/// What all of them say, if they agree.
fn common(mut texts: impl Iterator<Item = Option<String>>) -> Option<String> {
    let first = texts.next()??;
    texts.all(|text| text.as_ref() == Some(&first)).then_some(first)
}
