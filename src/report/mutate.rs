//! What `howwrong mutate` finds, as tables and as JSON.

use std::path::Path;

use serde::Serialize;

use super::json::{self, Failing, WitnessKeys};
use super::phrases;
use super::prose::{indented, paragraph};
use super::terminal::Align::{Left, Right};
use super::terminal::{BOLD, Cell, columns, styled};
use crate::class::{Tally, Witness};
use crate::exercise::{Exercise, Part};
use crate::grade::Verdict;
use crate::mutate::{Mutant, Mutation, Operator, OperatorSummary};
use crate::words::{counted, nearest_double, percent};

/// How many mutants are listed without `--all`.
const LISTED: usize = 15;

pub fn text(exercise: &Exercise, mutations: &[Mutation], lists_all: bool, junit: Option<&Path>) -> String {
    let parts = exercise.parts.iter().zip(mutations).map(|(part, mutation)| part_text(part, mutation, lists_all));
    let last = match junit {
        Some(path) => format!("These inputs are now a JUnit 5 test in `{}`.", path.display()),
        None => "`--junit FILE` writes these inputs as a JUnit 5 test.".into(),
    };
    parts.collect::<String>() + &paragraph("", &last)
}

fn part_text(part: &Part, mutation: &Mutation, lists_all: bool) -> String {
    let those =
        |test: fn(&Verdict) -> bool| mutation.mutants.iter().filter(|mutant| test(&mutant.verdict)).collect::<Vec<_>>();
    let mut differing = those(|verdict| matches!(verdict, Verdict::Wrong));
    let equivalent = those(|verdict| matches!(verdict, Verdict::Correct));
    let open = those(|verdict| !matches!(verdict, Verdict::Wrong | Verdict::Correct));
    let summary = format!(
        "{} (the reference with one small change): {} behave differently, and {} the same.\nThe inputs: {}.",
        counted(&mutation.mutants.len(), "mutant"),
        differing.len(),
        equivalent.len(),
        part.task.bounds().join("; ")
    );

    differing.sort_by(|a, b| a.changed.share.value.cmp(&b.changed.share.value));
    let mut heading = "Mutants, the hardest to notice first".to_owned();
    if !lists_all && differing.len() > LISTED {
        heading += &format!(" ({LISTED} of {}; --all lists the rest)", differing.len());
        differing.truncate(LISTED);
    }
    let killer = |run: &crate::grade::Replay| [part.task.show(&run.input).into(), run.describe().0.into()];
    let killers: Vec<[Cell; 2]> = mutation.killers.iter().map(killer).collect();
    let operators: Vec<_> = mutation.operators.iter().map(operator_row).collect();
    let operator_headings = [
        ("operator", Left),
        ("mutants", Right),
        ("equivalent", Right),
        ("least", Right),
        ("mean", Right),
        ("most", Right),
    ];
    let sections = [
        (heading, mutant_table(part, &differing)),
        ("Equivalent: proved to behave the same on every input".into(), mutant_table(part, &equivalent)),
        ("Not decided: no difference was found, and none was ruled out".into(), mutant_table(part, &open)),
        ("Operators, by the share of inputs that their mutants change".into(), columns(operator_headings, &operators)),
        (
            format!("{} to catch every mutant that behaves differently", counted(&killers.len(), "input")),
            columns([("input", Left), ("expected", Left)], &killers),
        ),
    ];
    let filled = sections.iter().filter(|(_, table)| !table.trim().is_empty());
    let tables: String =
        filled.map(|(heading, table)| format!("{}\n{}\n", styled(BOLD, heading), indented(table))).collect();
    format!("{}\n{}\n{tables}", styled(BOLD, &part.task.signature()), paragraph("", &summary))
}

fn mutant_table(part: &Part, mutants: &[&Mutant]) -> String {
    let row = |mutant: &&Mutant| {
        let tally = mutant.witness.as_ref().map(|_| Tally::from(&mutant.changed));
        let example = mutant.witness.as_ref().map(|witness| part.task.show(&witness.input));
        let (count, share) = (tally.as_ref().map(phrases::count), tally.as_ref().map(phrases::share));
        let after = if mutant.operator == Operator::Deletion { "(deleted)" } else { &mutant.after };
        let place = format!("{}:{}", mutant.place.line, mutant.column);
        [Some(place), Some(mutant.before.clone()), Some(after.into()), count, share, example]
            .map(|cell| Cell::from(cell.unwrap_or_default()))
    };
    let headings =
        [("line", Left), ("from", Left), ("to", Left), ("inputs changed", Right), ("share", Right), ("such as", Left)];
    columns(headings, &mutants.iter().map(row).collect::<Vec<_>>())
}

fn operator_row(summary: &OperatorSummary) -> [Cell; 6] {
    let [least, mean, most] = summary.shares.as_ref().map(|shares| shares.each_ref().map(percent)).unwrap_or_default();
    [
        summary.operator.description().into(),
        summary.mutants.to_string(),
        summary.equivalent.to_string(),
        least,
        mean,
        most,
    ]
    .map(Cell::from)
}

#[derive(Serialize)]
struct MutationKeys<'a> {
    format: u32,
    mutants: Vec<MutantKeys<'a>>,
    operators: Vec<OperatorKeys<'a>>,
    killers: Vec<KillerKeys<'a>>,
}

#[derive(Serialize)]
struct MutantKeys<'a> {
    method: &'a str,
    line: u32,
    column: usize,
    operator: Operator,
    from: &'a str,
    to: &'a str,
    before: &'a str,
    after: &'a str,
    /// `None` where that is not decided.
    equivalent: Option<bool>,
    failing: Option<Failing<'a>>,
    distance: Option<f64>,
    witness: Option<WitnessKeys<'a>>,
}

#[derive(Serialize)]
struct OperatorKeys<'a> {
    method: &'a str,
    operator: Operator,
    mutants: usize,
    equivalent: usize,
    mean_distance: Option<f64>,
}

#[derive(Serialize)]
struct KillerKeys<'a> {
    method: &'a str,
    input: json::Input<'a>,
    expected: &'a str,
}

pub fn json(exercise: &Exercise, mutations: &[Mutation]) -> String {
    let parts = || exercise.parts.iter().zip(mutations);
    let mutants = parts().flat_map(|(part, mutation)| {
        let witness = |mutant: &Mutant| mutant.witness.as_ref().map(|witness| Witness::new(&part.task, witness));
        mutation.mutants.iter().map(move |mutant| (part, mutant, Tally::from(&mutant.changed), witness(mutant)))
    });
    let killers = parts()
        .flat_map(|(part, mutation)| mutation.killers.iter().map(move |run| (part, Witness::new(&part.task, run))));
    let (mutants, killers): (Vec<_>, Vec<_>) = (mutants.collect(), killers.collect());
    let operators = parts().flat_map(|(part, mutation)| {
        mutation.operators.iter().map(|summary| OperatorKeys {
            method: &part.name,
            operator: summary.operator,
            mutants: summary.mutants,
            equivalent: summary.equivalent,
            mean_distance: summary.shares.as_ref().map(|[_, mean, _]| nearest_double(mean)),
        })
    });
    json::pretty(&MutationKeys {
        format: json::FORMAT,
        mutants: mutants
            .iter()
            .map(|(part, mutant, tally, witness)| mutant_keys(part, mutant, tally, witness.as_ref()))
            .collect(),
        operators: operators.collect(),
        killers: killers
            .iter()
            .map(|(part, run)| KillerKeys {
                method: &part.name,
                input: json::Input(&run.input),
                expected: &run.expected,
            })
            .collect(),
    })
}

fn mutant_keys<'a>(
    part: &'a Part,
    mutant: &'a Mutant,
    tally: &'a Tally,
    witness: Option<&'a Witness>,
) -> MutantKeys<'a> {
    let tally = Some(tally).filter(|_| !matches!(mutant.verdict, Verdict::Unsupported { .. }));
    MutantKeys {
        method: &part.name,
        line: mutant.place.line,
        column: mutant.column,
        operator: mutant.operator,
        from: &mutant.from,
        to: &mutant.to,
        before: &mutant.before,
        after: &mutant.after,
        equivalent: matches!(mutant.verdict, Verdict::Correct | Verdict::Wrong).then_some(witness.is_none()),
        failing: tally.map(Failing::from),
        distance: tally.map(Tally::distance),
        witness: witness.map(WitnessKeys::from),
    }
}
