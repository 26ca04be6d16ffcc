//! Well-known mistakes, each named only where runs of the attempt show it. To add one, add a file and list it here.

mod endless;
mod exception;
mod integer_division;
mod leftover_newline;
mod off_by_one;
mod overflow;
mod string_identity;
mod two_scanners;

use serde::{Deserialize, Serialize};

use super::evidence::{Evidence, Run};
use super::repair::{Fix, Slip};
use crate::grade::Event;
use crate::inspect::Place;
use crate::ir::Span;

type Classic = fn(&Evidence, Option<&Fix>) -> Option<Finding>;

const CLASSICS: [Classic; 7] = [
    endless::find,
    two_scanners::find,
    leftover_newline::find,
    string_identity::find,
    overflow::find,
    integer_division::find,
    off_by_one::find,
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// Its key in the wording, such as `overflow`.
    pub kind: String,
    pub place: Option<Place>,
    pub text: String,
}

/// Where neither they nor the hint's other parts name a line, it says so.
pub fn find(evidence: &Evidence, fix: Option<&Fix>, is_line_named: bool) -> Vec<Finding> {
    let mut findings: Vec<Finding> = CLASSICS.iter().filter_map(|classic| classic(evidence, fix)).collect();
    if findings.is_empty() {
        findings.extend(exception::find(evidence, fix));
    }
    if !is_line_named && findings.iter().all(|finding| finding.place.is_none()) {
        let kind = "place_unknown";
        findings.push(Finding { kind: kind.into(), place: None, text: evidence.wording.say(kind, &[]) });
    }
    findings
}

impl Finding {
    /// The sentence `kind`, about the code at `span` in `run`.
    fn at(evidence: &Evidence, kind: &str, span: Span, run: &Run) -> Finding {
        let (place, code, input) = (evidence.code.place(span), evidence.code.quote(span), evidence.input_text(run));
        let steps = crate::words::thousands(&evidence.grader.task().max_steps);
        let outcome = &run.trace.outcome.ending;
        let text = evidence.wording.say(
            kind,
            &[("place", &place), ("code", &code), ("input", &input), ("steps", &steps), ("outcome", outcome)],
        );
        Finding { kind: kind.into(), place: Some(place), text }
    }
}

/// A place where something happens in at least half of the failing runs.
struct Telltale<'a> {
    span: Span,
    /// The simplest of those runs.
    run: &'a Run,
    /// The share of failing runs in which it happens, less the share of passing runs.
    contrast: f64,
}

/// The most telling first.
fn telltales<'a>(evidence: &'a Evidence, event: Event) -> Vec<Telltale<'a>> {
    let happens = |run: &&Run, span: Span| run.trace.events.contains(&(span, event));
    let share =
        |runs: &[Run], span| runs.iter().filter(|run| happens(run, span)).count() as f64 / runs.len().max(1) as f64;
    let events = evidence.failing.iter().flat_map(|run| &run.trace.events);
    let spans: std::collections::BTreeSet<Span> =
        events.filter(|(_, kind)| *kind == event).map(|(span, _)| *span).collect();
    let telltale = |span: Span| {
        let (of_failing, run) =
            (share(&evidence.failing, span), evidence.failing.iter().find(|run| happens(run, span))?);
        (of_failing >= 0.5).then(|| Telltale { span, run, contrast: of_failing - share(&evidence.passing, span) })
    };
    let mut telltales: Vec<Telltale> = spans.into_iter().filter_map(telltale).collect();
    telltales.sort_by(|a, b| b.contrast.total_cmp(&a.contrast));
    telltales
}

impl Telltale<'_> {
    /// Whether it sets failing runs apart from passing ones, or the edit that helps is at the same place.
    fn is_to_blame(&self, least_contrast: f64, fix: Option<&Fix>) -> bool {
        let spots = fix.iter().flat_map(|fix| &fix.spots);
        let mut conversions = spots.filter(|spot| matches!(spot.slip, Slip::Conversion | Slip::Call));
        if conversions.clone().any(|spot| crate::inspect::encloses(self.span, spot.span)) {
            return true;
        }
        // Where edits of another kind make the code correct, this does no harm.
        let is_harmless = fix.is_some_and(Fix::is_whole) && conversions.all(|spot| spot.slip == Slip::Call);
        !is_harmless && self.contrast >= least_contrast
    }
}
