//! Whether a solution fails on a whole class of inputs.

use std::rc::Rc;

use super::{Grader, judge, tagged};
use crate::budget::Work;
use crate::exec::concrete::Machine;
use crate::exec::{Ending, Job, Outcome};
use crate::exercise::Value;
use crate::input::{Content, Row};
use crate::ir::Word;
use crate::split::{STAND_INS, Shared, Splitter, Stage, Untold};

/// For one run. Classes are for programs that are quick on each input.
const MOST_WORK: Work = 20_000_000;
const WORK_OF_A_CLASS: Work = 60;

pub(super) struct OnClasses<'a> {
    grader: &'a Grader,
    requires: Option<Machine<'a>>,
    reference: Option<Machine<'a>>,
    solution: Machine<'a>,
    walk: Option<Walk>,
    classes: Work,
}

/// What is kept from one class of a shape to the next.
struct Walk {
    splitter: Shared,
    contents: Vec<Content>,
    input: Stage<Result<Vec<Value>, Untold>>,
    is_admitted: Stage<Result<bool, Untold>>,
    expected: Stage<Outcome>,
    actual: Stage<Outcome>,
}

impl<'a> OnClasses<'a> {
    /// `None` if the exercise's own text has a character that would be taken for a stand-in, or if its calls are
    /// better counted by their states.
    pub fn new(grader: &'a Grader, job: Job<'a>) -> Option<OnClasses<'a>> {
        let task = grader.task();
        task.templates().all(|template| !template.units().any(|unit| STAND_INS.contains(&unit))).then_some(())?;
        grader.space.shapes.iter().all(|shape| shape.calls.is_none()).then_some(())?;
        let machine = |job: Job<'a>| Machine::on_classes(job.with_limits(task.max_steps, MOST_WORK));
        Some(OnClasses {
            grader,
            requires: task.requires.as_ref().map(|requires| machine(Job::function(task, &requires.code))),
            reference: grader.oracle_job().map(machine),
            solution: machine(job),
            walk: None,
            classes: 0,
        })
    }

    pub fn work(&self) -> Work {
        let machines = self.requires.iter().chain(&self.reference).chain([&self.solution]);
        machines.map(Machine::work).sum::<Work>() + self.classes * WORK_OF_A_CLASS
    }

    /// The answer for the splitter's current class, which is split as the runs go. `amend` may change how the solution
    /// ended.
    pub fn fails(&mut self, shape: usize, splitter: &Shared, amend: impl Fn(&mut Ending)) -> Result<bool, Untold> {
        let OnClasses { grader, requires, reference, solution, walk, classes } = self;
        *classes += 1;
        walk.take_if(|walk| !Rc::ptr_eq(&walk.splitter, splitter));
        let walk = walk.get_or_insert_with(|| {
            let contents = grader.space.shapes[shape].contents(&mut splitter.borrow_mut().terms);
            let (input, is_admitted, expected, actual) = Default::default();
            Walk { splitter: splitter.clone(), contents, input, is_admitted, expected, actual }
        });
        let input = walk.input.get_or_run(splitter, || values(&walk.contents, &mut splitter.borrow_mut()));
        let input = input.as_ref().map_err(|untold| *untold)?;
        if let Some(requires) = requires {
            let admits = || match requires.run_on_class(input, splitter).ending {
                Ending::Returned(Some(Value::Primitive(_, word))) => splitter.borrow_mut().is_true(word),
                _ => Err(Untold),
            };
            if !(*walk.is_admitted.get_or_run(splitter, admits))? {
                return Ok(false);
            }
        }
        let expected =
            reference.as_mut().map(|it| walk.expected.get_or_run(splitter, || it.run_on_class(input, splitter)));
        if expected.is_some_and(|expected| grader.task.leave_out.covers(&expected.ending) == Some(true)) {
            return Ok(false);
        }
        if expected.is_some_and(|expected| expected.ending.is_unknown() || expected.ending.is_stuck()) {
            return Err(Untold);
        }
        let actual = walk.actual.get_or_run(splitter, || {
            let mut outcome = solution.run_on_class(input, splitter);
            amend(&mut outcome.ending);
            outcome
        });
        match expected {
            Some(expected) => tagged::fails(&mut splitter.borrow_mut(), &grader.task.compare, expected, actual),
            None => judge::fails_harness(actual).ok_or(Untold),
        }
    }
}

fn values(contents: &[Content], splitter: &mut Splitter) -> Result<Vec<Value>, Untold> {
    contents.iter().map(|content| value(content, splitter)).collect()
}

/// The value with tags and stand-ins for its leaves. The class is split by any length or `null` that varies.
fn value(content: &Content, splitter: &mut Splitter) -> Result<Value, Untold> {
    Ok(match content {
        Content::Null => Value::Null,
        Content::Nullable(is_null, _) if splitter.is_true(splitter.word(*is_null))? => Value::Null,
        Content::Nullable(_, content) => value(content, splitter)?,
        Content::Primitive(primitive, term) => Value::Primitive(*primitive, splitter.word(*term)),
        Content::Text(row) => {
            let cells: Vec<Word> = cells(row, splitter)?.iter().map(|&cell| splitter.word(cell)).collect();
            Value::Text(cells.into_iter().map(|cell| splitter.stand_in(cell)).collect::<Result<_, _>>()?)
        }
        Content::Constant(name) => {
            let cells: Vec<Word> = cells(name, splitter)?.iter().map(|&cell| splitter.word(cell)).collect();
            Value::Constant(String::from_utf16_lossy(&splitter.units(&cells)?))
        }
        Content::Object(label, parts) => Value::Object(label.clone(), values(parts, splitter)?),
        Content::Items(row) => Value::Items(values(cells(row, splitter)?, splitter)?),
    })
}

fn cells<'r, T>(row: &'r Row<T>, splitter: &mut Splitter) -> Result<&'r [T], Untold> {
    row.cells.get(..splitter.value(splitter.word(row.length))? as usize).ok_or(Untold)
}
