//! The answer of `verify`, as text and as JSON.

use rug::Integer;
use serde::Serialize;

use super::json::{self, Failing, WitnessKeys};
use super::phrases;
use super::terminal::{BAD, BOLD, GOOD, UNSURE, styled};
use crate::class::{Exact, Tally, Witness};
use crate::grade::Verdict;
use crate::words::{printable, thousands};

pub struct Verification {
    pub signature: String,
    pub inputs: Tally,
    pub bounds: Vec<String>,
    pub max_steps: u64,
    pub verdict: Verdict,
    pub failing: Tally,
    pub witness: Option<Witness>,
    pub exact_within: Option<String>,
}

pub fn text(found: &Verification) -> String {
    let (style, answer, reason) = match &found.verdict {
        Verdict::Correct => {
            let steps = thousands(&found.max_steps);
            (
                GOOD,
                "Safe and terminating",
                format!("on every input it ends within {steps} steps, no assert fails and nothing is thrown."),
            )
        }
        Verdict::Wrong => {
            let failing =
                format!("it fails on {} ({}).", phrases::inputs(&found.failing), phrases::share(&found.failing));
            let example =
                found.witness.as_ref().map(|witness| format!("\nFor instance, {}: {}", witness.call(), witness.actual));
            (BAD, "Unsafe", failing + &example.unwrap_or_default())
        }
        Verdict::Undecided => (
            UNSURE,
            "Not decided",
            "no failing input was found, and no proof. Try smaller bounds or a larger --budget.".into(),
        ),
        Verdict::Unsupported { message } => (UNSURE, "Not decided", message.clone()),
    };
    let uncertainty =
        phrases::uncertainty(&found.failing, found.exact_within.as_deref()).filter(|_| found.witness.is_some());
    let reason = printable(&[reason].into_iter().chain(uncertainty).collect::<Vec<_>>().join("\n"));
    let inputs = printable(&format!("{}: {}", phrases::inputs(&found.inputs), found.bounds.join("; ")));
    format!("{}\n{inputs}\n\n{}: {reason}\n", styled(BOLD, &found.signature), styled(style, answer))
}

pub fn json(found: &Verification) -> String {
    #[derive(Serialize)]
    struct Keys<'a> {
        format: u32,
        verdict: &'static str,
        message: Option<&'a str>,
        inputs: &'a Exact<Integer>,
        bounds: &'a [String],
        failing: Option<Failing<'a>>,
        witness: Option<WitnessKeys<'a>>,
    }
    let (verdict, message) = match &found.verdict {
        Verdict::Correct => ("safe", None),
        Verdict::Wrong => ("unsafe", None),
        Verdict::Undecided => ("undecided", None),
        Verdict::Unsupported { message } => ("undecided", Some(message.as_str())),
    };
    json::pretty(&Keys {
        format: json::FORMAT,
        verdict,
        message,
        inputs: &found.inputs.estimate,
        bounds: &found.bounds,
        failing: message.is_none().then(|| (&found.failing).into()),
        witness: found.witness.as_ref().map(Into::into),
    })
}
