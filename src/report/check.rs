//! What `howwrong check` finds, as text and as JSON.

use rug::Integer;
use serde::Serialize;

use super::prose::paragraph;
use super::terminal::{BOLD, GOOD, UNSURE, styled};
use super::{json, phrases};
use crate::author::check::{Review, Warning};
use crate::class::{Exact, Tally};
use crate::exercise::policy::{Credit, Rung};
use crate::exercise::{Exercise, Part};
use crate::words::{counted, nearest_double, percent, thousands};

pub fn text(exercise: &Exercise, reviews: &[Review]) -> String {
    let mut text = styled(BOLD, &exercise.title) + "\n";
    for (part, review) in exercise.parts.iter().zip(reviews) {
        text += &format!("\n{}\n", styled(BOLD, &part.task.signature()));
        for (label, fact) in facts(exercise, part, review) {
            const MARGIN: &str = "            ";
            text += &format!("  {label:10}{}", &paragraph(MARGIN, &fact)[MARGIN.len()..]);
        }
        for warning in &review.warnings {
            text +=
                &format!("\n  {} {}", styled(UNSURE, "warning:"), &paragraph(&" ".repeat(11), &warning.message)[11..]);
        }
    }
    let warnings = reviews.iter().map(|review| review.warnings.len()).sum::<usize>();
    let verdict = match warnings {
        0 => styled(GOOD, "The exercise is sound."),
        _ => styled(UNSURE, &format!("The exercise is sound, with {}.", counted(&warnings, "warning"))),
    };
    format!("{text}\n{verdict}\n")
}

fn facts(exercise: &Exercise, part: &Part, review: &Review) -> Vec<(&'static str, String)> {
    let mut facts =
        vec![("inputs", format!("{}: {}", phrases::full_count(&(&review.size).into()), part.task.bounds().join("; ")))];
    if review.trials > 0 {
        let methods: Vec<&str> = review.methods.iter().map(|method| method_in_words(method)).collect();
        let how = if methods.is_empty() { String::new() } else { format!(", by {}", methods.join(" and ")) };
        facts.push((
            "counting",
            format!("exact for {} of {}{how}", review.exact_trials, counted(&review.trials, "trial solution")),
        ));
    }
    let steps = review.most_steps.text(&exercise.policy.wording);
    facts.push((
        "steps",
        format!("the reference's longest run takes {steps}; the limit is {}", thousands(&part.task.max_steps)),
    ));
    let about = if review.is_baseline_exact { "" } else { "about " };
    facts.extend(review.constant.iter().map(|(code, share)| {
        ("constant", format!("the best constant answer, `{code}`, passes {about}{}", percent(share)))
    }));
    facts.extend(
        review.starter.iter().map(|share| ("starter", format!("untouched, it passes {about}{}", percent(share)))),
    );
    let cases: Vec<String> =
        review.cases.iter().map(|(name, size)| format!("{name} ({})", phrases::inputs(&size.into()))).collect();
    facts.extend((!cases.is_empty()).then(|| ("cases", cases.join("; "))));

    let marking = &exercise.policy.marking;
    let by = |basis: &str| format!("a wrong solution earns up to {}, for {basis}", percent(&marking.most_when_wrong));
    facts.push((
        "marks",
        match marking.credit {
            Credit::None => "only a correct solution earns any".into(),
            Credit::Inputs => by("the inputs that it gets right"),
            Credit::Cases => by("the cases that it gets wholly right"),
            Credit::InputsByCase => by("the inputs that it gets right in each case"),
        },
    ));
    facts.push((
        "hints",
        format!(
            "students see {}",
            match exercise.policy.rung {
                Rung::Bar => "only the bar",
                Rung::Inputs => "the bar and some failing inputs",
                Rung::Region => "the bar, some failing inputs and the failing region",
                Rung::Lines => "failing inputs, the failing region and suspect lines",
                Rung::Edit => "failing inputs, the failing region, suspect lines and where to edit",
            }
        ),
    ));
    facts
}

fn method_in_words(method: &str) -> &str {
    match method {
        "bdd" => "decision diagrams",
        "enumerate" => "formula evaluation",
        "propagate" => "state propagation",
        "run" => "running each input",
        "sample" => "sampling",
        "constant" => "simplifying",
        other => other,
    }
}

pub fn json(exercise: &Exercise, reviews: &[Review]) -> String {
    #[derive(Serialize)]
    struct CheckKeys<'a> {
        format: u32,
        title: &'a str,
        methods: Vec<MethodKeys<'a>>,
    }
    #[derive(Serialize)]
    struct MethodKeys<'a> {
        method: &'a str,
        inputs: Exact<Integer>,
        bounds: Vec<String>,
        counted_by: &'a [&'a str],
        constant_passes: Option<f64>,
        starter_passes: Option<f64>,
        warnings: &'a [Warning],
    }
    fn keys<'a>((part, review): (&'a Part, &'a Review)) -> MethodKeys<'a> {
        MethodKeys {
            method: &part.name,
            inputs: Tally::from(&review.size).estimate,
            bounds: part.task.bounds(),
            counted_by: &review.methods,
            constant_passes: review.constant.as_ref().map(|(_, share)| nearest_double(share)),
            starter_passes: review.starter.as_ref().map(nearest_double),
            warnings: &review.warnings,
        }
    }
    let methods = exercise.parts.iter().zip(reviews).map(keys).collect();
    json::pretty(&CheckKeys { format: json::FORMAT, title: &exercise.title, methods })
}
