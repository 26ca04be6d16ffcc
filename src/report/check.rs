//! What `howwrong check` finds, as text and as JSON.

use rug::Integer;
use serde::Serialize;

use super::prose::paragraph;
use super::terminal::{BOLD, GOOD, UNSURE, styled};
use super::{json, phrases};
use crate::author::check::{Review, Warning};
use crate::author::unit_tests::{Survivor, TestReview};
use crate::class::{Exact, Tally};
use crate::exercise::policy::{Credit, Rung};
use crate::exercise::{Exercise, Part};
use crate::words::{counted, nearest_double, percent, printable, thousands};

pub fn text(exercise: &Exercise, reviews: &[Review]) -> String {
    let mut text = styled(BOLD, &exercise.title) + "\n";
    for (part, review) in exercise.parts.iter().zip(reviews) {
        text += &format!("\n{}\n", styled(BOLD, &part.task.signature()));
        for (label, fact) in facts(exercise, part, review) {
            const MARGIN: &str = "            ";
            text += &format!("  {label:10}{}", &paragraph(MARGIN, &fact)[MARGIN.len()..]);
        }
        text.extend(review.tests.iter().flat_map(|tests| &tests.survivors).map(survivor));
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
        vec![("inputs", format!("{}: {}", phrases::full_count(&(&review.size).into()), review.bounds.join("; ")))];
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
    facts.extend(review.tips.iter().map(|tip| ("wording", tip.clone())));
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
    facts.extend(review.tests.iter().map(|review| {
        let (tests, mutants) = (counted(&review.tests, "JUnit test"), counted(&review.mutants, "mutant"));
        let finding = match review.survivors.len() {
            0 => format!("of {mutants} of the reference, none that passes is found wrong"),
            count => format!("{count} of {mutants} of the reference pass, and are wrong all the same:"),
        };
        ("tests", format!("{tests}; {finding}"))
    }));
    facts
}

fn survivor(Survivor { line, before, after, failing, witness }: &Survivor) -> String {
    let failing = phrases::inputs(&failing.into());
    printable(&format!("              line {line}, `{after}` for `{before}`: {failing}, such as `{witness}`\n"))
}

fn method_in_words(method: &str) -> &str {
    match method {
        "bdd" => "decision diagrams",
        "enumerate" => "formula evaluation",
        "propagate" => "state propagation",
        "states" => "merging equal states",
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
        #[serde(skip_serializing_if = "Option::is_none")]
        left_out: Option<Exact<Integer>>,
        counted_by: &'a [&'a str],
        constant_passes: Option<f64>,
        starter_passes: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        tests: Option<TestKeys<'a>>,
        warnings: &'a [Warning],
        tips: &'a [String],
    }
    #[derive(Serialize)]
    struct TestKeys<'a> {
        count: usize,
        mutants: usize,
        survivors: Vec<SurvivorKeys<'a>>,
    }
    #[derive(Serialize)]
    struct SurvivorKeys<'a> {
        line: u32,
        from: &'a str,
        to: &'a str,
        failing: Exact<Integer>,
        witness: &'a str,
    }
    fn test_keys<'a>(review: &'a TestReview) -> TestKeys<'a> {
        let keys = |it: &'a Survivor| SurvivorKeys {
            line: it.line,
            from: &it.before,
            to: &it.after,
            failing: Tally::from(&it.failing).estimate,
            witness: &it.witness,
        };
        TestKeys {
            count: review.tests,
            mutants: review.mutants,
            survivors: review.survivors.iter().map(keys).collect(),
        }
    }
    fn keys<'a>((part, review): (&'a Part, &'a Review)) -> MethodKeys<'a> {
        MethodKeys {
            method: &part.name,
            inputs: Tally::from(&review.size).estimate,
            bounds: review.bounds.clone(),
            left_out: review.left_out.as_ref().map(|count| Tally::from(count).estimate),
            counted_by: &review.methods,
            constant_passes: review.constant.as_ref().map(|(_, share)| nearest_double(share)),
            starter_passes: review.starter.as_ref().map(nearest_double),
            tests: review.tests.as_ref().map(test_keys),
            warnings: &review.warnings,
            tips: &review.tips,
        }
    }
    let methods = exercise.parts.iter().zip(reviews).map(keys).collect();
    json::pretty(&CheckKeys { format: json::FORMAT, title: &exercise.title, methods })
}
