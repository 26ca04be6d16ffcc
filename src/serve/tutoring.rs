//! What the site asks of its workers, and how a worker answers. Only here is any Java run.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::exercise::policy::Rung;
use crate::exercise::{Exercise, ExerciseError, Input, InputType, Task, Value};
use crate::grade::{Grader, Settings};
use crate::hint::walkthrough::Walkthrough;
use crate::hint::{Advice, Summary, Tutor, read_input};
use crate::java::SourceFile;
use crate::words::printable;
use crate::worker::{Assignment, Service, optional_stage};

/// What errors call the student's file.
const FILE_NAME: &str = "Solution.java";
/// How many exercises a worker keeps the reference's runs of.
const MOST_TUTORS: usize = 12;
/// In UTF-16 units.
const MOST_OUTPUT_SHOWN: usize = 10_000;

#[derive(Serialize, Deserialize)]
pub struct Request {
    /// Its position in the catalogue.
    pub exercise: usize,
    pub question: Question,
}

#[derive(Serialize, Deserialize)]
pub enum Question {
    /// Runs the reference, so that the first attempt need not.
    Prepare,
    /// The bar, the count and the table, within `share` of the budget.
    Glance {
        source: String,
        previous: Vec<Option<Summary>>,
        share: f64,
    },
    Hints {
        source: String,
        previous: Option<String>,
    },
    Run {
        source: String,
        typed: Typed,
    },
    /// The reference's answer.
    Expected(Typed),
}

/// An input of the student's own.
#[derive(Serialize, Deserialize)]
pub struct Typed {
    #[serde(default)]
    pub part: usize,
    /// A text for each of the part's inputs.
    pub input: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Answer {
    Nothing,
    Glance {
        advice: Advice,
        is_settled: bool,
        score: Option<f64>,
    },
    Hints(Advice),
    Run(Box<Run>),
    Expected {
        input: String,
        expected: String,
    },
    /// What is wrong with a typed input.
    Unusable(String),
}

/// What a student's code did with one input.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Run {
    /// Why it could not be run.
    problem: Option<String>,
    input: String,
    actual: String,
    output: String,
    walkthrough: Option<Walkthrough>,
}

pub struct Tutoring;

impl Service for Tutoring {
    const NAME: &str = "site";
    type Setup = Vec<Assignment>;
    type Request = Request;
    type Answer = Result<Answer, ExerciseError>;

    fn serve(assignments: Self::Setup, requests: impl Iterator<Item = Request>, reply: impl Fn(Self::Answer)) {
        let opened: Vec<_> = assignments.into_iter().map(|it| std::cell::LazyCell::new(|| it.open())).collect();
        let mut recent = Recent::default();
        for Request { exercise: position, question } in requests {
            let tutor = opened[position].as_ref().map_err(Clone::clone).and_then(|it| recent.tutor(position, it));
            reply(tutor.and_then(|tutor| answer(tutor, question)));
        }
    }
}

/// The latest first.
#[derive(Default)]
struct Recent<'a>(VecDeque<(usize, Tutor<'a>)>);

impl<'a> Recent<'a> {
    fn tutor(&mut self, position: usize, opened: &'a (Exercise, Settings)) -> Result<&Tutor<'a>, ExerciseError> {
        let kept = self.0.iter().position(|(known, _)| *known == position).and_then(|at| self.0.remove(at));
        self.0.truncate(MOST_TUTORS - 1);
        self.0.push_front(match kept {
            Some(kept) => kept,
            None => (position, Tutor::new(&opened.0, &opened.1)?),
        });
        Ok(&self.0[0].1)
    }
}

fn answer(tutor: &Tutor, question: Question) -> Result<Answer, ExerciseError> {
    Ok(match question {
        Question::Prepare => Answer::Nothing,
        Question::Glance { source, previous, share } => {
            let glance = tutor.glance(&files(source), &previous, share)?;
            Answer::Glance { advice: glance.advice, is_settled: glance.is_settled, score: glance.score }
        }
        Question::Hints { source, previous } => {
            let advise = || tutor.advise(&files(source), previous.map(files).as_deref(), Rung::Edit);
            optional_stage("hints", advise).transpose()?.map_or(Answer::Nothing, Answer::Hints)
        }
        Question::Run { source, typed } => run(tutor, &files(source), &typed).unwrap_or_else(Answer::Unusable),
        Question::Expected(typed) => expected(tutor.grader(typed.part), &typed).unwrap_or_else(Answer::Unusable),
    })
}

fn run(tutor: &Tutor, files: &[SourceFile], typed: &Typed) -> Result<Answer, String> {
    let grader = tutor.grader(typed.part);
    let input = read(grader.task(), typed)?;
    let solution = match grader.task().solution(files) {
        Ok(solution) => solution,
        Err(rejection) => {
            let problem = Some(rejection.diagnostic().render(files));
            return Ok(Answer::Run(Run { problem, ..Run::default() }.into()));
        }
    };
    let (actual, printed) = grader.run_alone(&solution, &input);
    let mut output = printable(&String::from_utf16_lossy(&printed[..printed.len().min(MOST_OUTPUT_SHOWN)]));
    output.extend((printed.len() > MOST_OUTPUT_SHOWN).then_some("..."));
    // At the lowest rung a walkthrough never tells the answer, or any exercise could be questioned as a mystery can.
    let walkthrough = tutor.hinter(typed.part).up_to(Rung::Bar).walk(&solution, &input);
    Ok(Answer::Run(Run { problem: None, input: grader.task().show(&input), actual, output, walkthrough }.into()))
}

fn expected(grader: &Grader, typed: &Typed) -> Result<Answer, String> {
    let (task, inputs) = (grader.task(), [read(grader.task(), typed)?]);
    if grader.members(grader.domain(), &inputs) != [Some(true)] {
        return Err(format!("Ask about an input that is checked: {}.", task.bounds().join("; ")));
    }
    let expected = grader.replay(&task.reference, &inputs).remove(0).describe().0;
    Ok(Answer::Expected { input: task.show(&inputs[0]), expected })
}

/// Each input has a field of its own, so a string needs no quotes.
fn read(task: &Task, typed: &Typed) -> Result<Vec<Value>, String> {
    let value = |(input, text): (&Input, &String)| match input.ty {
        InputType::Text if !text.trim_start().starts_with('"') && text != "null" => Ok(vec![Value::text(text)]),
        _ => read_input(std::slice::from_ref(input), text).map_err(|why| format!("That cannot be run: {why}.")),
    };
    Ok(task.inputs.iter().zip(&typed.input).map(value).collect::<Result<Vec<_>, _>>()?.concat())
}

pub fn files(source: String) -> Vec<SourceFile> {
    vec![SourceFile { name: FILE_NAME.into(), text: source }]
}
