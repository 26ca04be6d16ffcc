//! An input of the student's own: what their code does with it and, in a mystery exercise, what the answer is.

use super::Site;
use super::catalogue::Offer;
use super::jobs::Subject;
use super::record::{Known, Record};
use super::refusal::Refusal;
use super::store::Student;
use super::tutoring::{Answer, Question, Run, Typed};
use crate::exercise::policy::Rung;
use crate::exercise::{Exercise, InputType, Task, TaskKind};
use crate::ir::Primitive;

/// A harness's run would tell of the reference.
pub fn can_be_run(task: &Task) -> bool {
    !matches!(task.kind, TaskKind::Harness)
}

/// How to write a value of the type.
pub fn example(ty: &InputType) -> String {
    let call = |name: &str, parameters: &[InputType]| {
        format!("{name}({})", parameters.iter().map(example).collect::<Vec<_>>().join(", "))
    };
    match ty {
        InputType::Primitive(primitive) | InputType::Boxed(primitive) => match primitive {
            Primitive::Boolean => "true".into(),
            Primitive::Char => "'a'".into(),
            Primitive::Float | Primitive::Double => "1.5".into(),
            _ => "3".into(),
        },
        InputType::Text => "\"abc\"".into(),
        InputType::Array(item) | InputType::List(item) => format!("[{0}, {0}]", example(item)),
        InputType::Set(item) => format!("{{{}}}", example(item)),
        InputType::Map(key, value) => format!("{{{}={}}}", example(key), example(value)),
        InputType::Enum(_, constants) => constants.first().cloned().unwrap_or_default(),
        InputType::Object(_, constructor) => call(&constructor.label.name, &constructor.parameters),
        InputType::Call(methods) => methods.first().map(|it| call(&it.label.name, &it.parameters)).unwrap_or_default(),
    }
}

/// Whether finding the rule is the game, and the teacher lets students see inputs with their answers.
pub fn answers_questions(exercise: &Exercise) -> bool {
    exercise.hides_statement && exercise.policy.rung >= Rung::Inputs
}

impl Site {
    pub(super) async fn run(
        &'static self,
        student: Student,
        offer: &Offer,
        source: String,
        typed: Typed,
    ) -> Result<Run, Refusal> {
        match self.try_out(student, offer, typed, |typed| Question::Run { source, typed }).await? {
            Answer::Run(run) => Ok(*run),
            _ => Err(Refusal::panicked()),
        }
    }

    /// The reference's answer, which joins those that the student already has.
    pub(super) async fn question(
        &'static self,
        student: Student,
        offer: &'static Offer,
        typed: Typed,
    ) -> Result<(Known, Record), Refusal> {
        if !answers_questions(offer.exercise) {
            return Err(Refusal::NotFound);
        }
        let part = typed.part;
        let Answer::Expected { input, expected } = self.try_out(student, offer, typed, Question::Expected).await?
        else {
            return Err(Refusal::panicked());
        };
        let known = Known { part, input, expected };
        let learnt = known.clone();
        Ok((known, self.store.change(student, offer, |record| record.learn(&offer.fingerprint, [learnt])).await?))
    }

    async fn try_out(
        &'static self,
        student: Student,
        offer: &Offer,
        typed: Typed,
        question: impl FnOnce(Typed) -> Question,
    ) -> Result<Answer, Refusal> {
        let part = offer.exercise.parts.get(typed.part).filter(|part| can_be_run(&part.task));
        if part.ok_or(Refusal::NotFound)?.task.inputs.len() != typed.input.len() {
            return Err(Refusal::Malformed);
        }
        let question = question(typed);
        let subject = Subject { exercise: offer.position, text: serde_json::to_string(&question).unwrap_or_default() };
        let asked = self.queues.quick.ask(offer.request(question));
        match self.trials.run(student, subject, async { Ok(asked.await?.answer) }).await? {
            Answer::Unusable(why) => Err(Refusal::Unusable(why)),
            answer => Ok(answer),
        }
    }
}
