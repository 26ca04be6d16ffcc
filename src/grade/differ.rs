//! The inputs that fail, as terms, given the exits of both runs. `judge` says the same of one input.

use super::{output, tidy};
use crate::exec::Ending;
use crate::exec::symbolic::{Content, Exit, Finish, Row};
use crate::exercise::{Compare, OutputMode, OutputRule};
use crate::ir::{Binary, Sort, Unary};
use crate::term::{Term, Terms};

/// Two disjoint conditions.
pub(super) struct Difference {
    pub fails: Term,
    pub unknown: Term,
}

fn guards_of(terms: &mut Terms, exits: &[Exit], test: impl Fn(&Ending) -> bool) -> Term {
    let picked = exits.iter().filter(|exit| matches!(&exit.finish, Finish::Otherwise(ending) if test(ending)));
    picked.fold(Term::FALSE, |any, exit| terms.or(any, exit.guard))
}

pub(super) fn of_harness(terms: &mut Terms, exits: &[Exit]) -> Difference {
    Difference {
        fails: guards_of(terms, exits, |ending| !ending.is_unknown()),
        unknown: guards_of(terms, exits, Ending::is_unknown),
    }
}

/// A reference that does not finish is left unknown, for a concrete run to report.
pub(super) fn between(terms: &mut Terms, compare: &Compare, expected: &[Exit], actual: &[Exit]) -> Difference {
    let unknowns = [
        guards_of(terms, expected, |ending| ending.is_unknown() || ending.is_stuck()),
        guards_of(terms, actual, Ending::is_unknown),
    ];
    let mut whole = Difference { fails: Term::FALSE, unknown: terms.or(unknowns[0], unknowns[1]) };
    for expected in expected {
        for actual in actual {
            let both = terms.and(expected.guard, actual.guard);
            let Some(pair) = (both != Term::FALSE).then(|| Comparer { terms, compare }.exits(expected, actual)) else {
                continue;
            };
            for (whole, part) in [(&mut whole.fails, pair.fails), (&mut whole.unknown, pair.unknown)] {
                let here = terms.and(both, part);
                *whole = terms.or(*whole, here);
            }
        }
    }
    whole
}

struct Comparer<'a> {
    terms: &'a mut Terms,
    compare: &'a Compare,
}

impl Comparer<'_> {
    fn exits(&mut self, expected: &Exit, actual: &Exit) -> Difference {
        use Finish::{Otherwise, Returned};
        let fails = match (&expected.finish, &actual.finish) {
            (Otherwise(ending), _) if ending.is_unknown() || ending.is_stuck() => false,
            (_, Otherwise(ending)) if ending.is_unknown() => false,
            (Otherwise(_), Otherwise(Ending::Diverges)) => {
                return Difference { fails: Term::FALSE, unknown: Term::TRUE };
            }
            (Otherwise(Ending::Threw { class: a, .. }), Otherwise(Ending::Threw { class: b, .. })) => {
                let printed = expected.printed.as_ref().zip(actual.printed.as_ref());
                return self.with_output(
                    Term::bool(a == b),
                    printed.filter(|_| a == b && self.compare.output_before_exception),
                );
            }
            (Otherwise(Ending::Exited), Otherwise(Ending::Exited)) => false,
            (
                Returned { result, arguments, output, folder },
                Returned {
                    result: their_result,
                    arguments: their_arguments,
                    output: their_output,
                    folder: their_folder,
                },
            ) => {
                let pairs = result.iter().zip(their_result).chain(arguments.iter().zip(their_arguments));
                let is_same = pairs.fold(Term::TRUE, |all, (expected, actual)| {
                    let is_same = self.contents(expected, actual);
                    self.terms.and(all, is_same)
                });
                let difference = self.with_output(is_same, output.as_ref().zip(their_output.as_ref()));
                return self.with_folders(difference, folder.as_ref().zip(their_folder.as_ref()));
            }
            _ => true,
        };
        Difference { fails: Term::bool(fails), unknown: Term::FALSE }
    }

    /// Terms tell whether texts are identical, or have the same lines. Whether another rule forgives the others is left to concrete runs.
    fn with_output(&mut self, is_rest_same: Term, outputs: Option<(&Content, &Content)>) -> Difference {
        let (is_same, is_decided) = match outputs.zip(self.compare.output) {
            Some(((Content::Text(expected), Content::Text(actual)), rule))
                if !self.compare.is_per_call
                    && expected.units(self.terms).is_some()
                    && actual.units(self.terms).is_some() =>
            {
                let [expected, actual] = [expected, actual].map(|text| text.units(self.terms).unwrap_or_default());
                (Term::bool(output::matches(rule, self.compare.tolerance, &expected, &actual)), !rule.ignore_prompts)
            }
            Some(((expected @ Content::Text(left), actual @ Content::Text(right)), rule))
                if !self.compare.is_per_call
                    && rule == (OutputRule { mode: OutputMode::Lines, ignore_case: false, ignore_prompts: false }) =>
            {
                let is_identical = self.contents(expected, actual);
                return self.with_lines(is_rest_same, is_identical, [left, right]);
            }
            Some(((expected, actual), rule)) => (
                self.contents(expected, actual),
                rule == OutputRule { mode: OutputMode::Exact, ignore_case: false, ignore_prompts: false },
            ),
            None => (Term::TRUE, true),
        };
        let (rest_differs, output_differs) = (self.terms.not(is_rest_same), self.terms.not(is_same));
        if is_decided {
            return Difference { fails: self.terms.or(rest_differs, output_differs), unknown: Term::FALSE };
        }
        Difference { fails: rest_differs, unknown: self.terms.and(is_rest_same, output_differs) }
    }

    /// Folders that are not identical may yet match, as when the files were made in another order.
    fn with_folders(&mut self, rest: Difference, folders: Option<(&Content, &Content)>) -> Difference {
        let Some((expected, actual)) = folders else { return rest };
        let is_same = self.contents(expected, actual);
        let is_settled = self.terms.or(rest.fails, is_same);
        let is_open = self.terms.not(is_settled);
        Difference { unknown: self.terms.or(rest.unknown, is_open), ..rest }
    }

    fn with_lines(&mut self, is_rest_same: Term, is_identical: Term, texts: [&Row<Term>; 2]) -> Difference {
        let terms = &mut *self.terms;
        let (differs, rest_differs) = (terms.not(is_identical), terms.not(is_rest_same));
        let in_question = terms.and(is_rest_same, differs);
        if in_question == Term::FALSE {
            return Difference { fails: rest_differs, unknown: Term::FALSE };
        }
        let [expected, actual] = texts.map(|text| tidy::lines(terms, text));
        let (is_unsure, is_same) = (terms.or(expected.is_unsure, actual.is_unsure), expected.equals(terms, &actual));
        let is_spared = terms.or(is_unsure, is_same);
        let fails_by_output = terms.ite(is_spared, Term::FALSE, in_question);
        Difference { fails: terms.or(rest_differs, fails_by_output), unknown: terms.and(in_question, is_unsure) }
    }

    /// When two contents are the same.
    fn contents(&mut self, expected: &Content, actual: &Content) -> Term {
        let ((expected_is_null, expected), (actual_is_null, actual)) = (expected.parts(), actual.parts());
        let is_same = match expected.zip(actual) {
            Some((Content::Primitive(ty, a), Content::Primitive(other, b))) if ty == other => self.primitives(*a, *b),
            Some((Content::Text(a), Content::Text(b)) | (Content::Constant(a), Content::Constant(b))) => {
                self.rows(a, b, |this, a, b| this.primitives(*a, *b))
            }
            Some((Content::Object(label, a), Content::Object(other, b))) if label == other => {
                let [a, b] = [a, b].map(|parts| Row::whole(self.terms, parts.clone()));
                self.rows(&a, &b, Self::contents)
            }
            Some((Content::Items(a), Content::Items(b))) => self.rows(a, b, Self::contents),
            _ => Term::FALSE,
        };
        let unless_expected_is_null = self.terms.ite(actual_is_null, Term::FALSE, is_same);
        self.terms.ite(expected_is_null, actual_is_null, unless_expected_is_null)
    }

    fn rows<T>(&mut self, expected: &Row<T>, actual: &Row<T>, items: impl Fn(&mut Self, &T, &T) -> Term) -> Term {
        let mut is_same = self.terms.binary(Binary::Eq, expected.length, actual.length);
        for (at, (a, b)) in expected.cells.iter().zip(&actual.cells).enumerate() {
            let at = self.terms.int(at as i32);
            let is_past = self.terms.binary(Binary::Le, expected.length, at);
            if is_past != Term::TRUE && is_same != Term::FALSE {
                let is_equal = items(self, a, b);
                let agrees = self.terms.or(is_past, is_equal);
                is_same = self.terms.and(is_same, agrees);
            }
        }
        is_same
    }

    fn primitives(&mut self, expected: Term, actual: Term) -> Term {
        are_same(self.terms, self.compare.tolerance, expected, actual)
    }
}

/// When two primitives of one sort are the same, floating ones within the tolerance.
pub(super) fn are_same(terms: &mut Terms, tolerance: f64, expected: Term, actual: Term) -> Term {
    if expected == actual || !terms.sort(expected).is_floating() {
        return if expected == actual { Term::TRUE } else { terms.binary(Binary::Eq, expected, actual) };
    }
    let [expected, actual] = [expected, actual].map(|term| terms.unary(Unary::Convert(Sort::Double), term));
    let [one, tolerance, infinity] =
        [1.0, tolerance, f64::INFINITY].map(|value| terms.constant(Sort::Double, Sort::Double.encode(value)));
    let gap = terms.binary(Binary::Sub, expected, actual);
    let [gap, size, actual_size] = [gap, expected, actual].map(|term| terms.unary(Unary::Abs, term));
    let scale = terms.binary(Binary::Max, size, one);
    let allowed = terms.binary(Binary::Mul, tolerance, scale);
    let mut all = |tests: &[(Binary, Term, Term)]| {
        tests.iter().fold(Term::TRUE, |all, &(op, a, b)| {
            let test = terms.binary(op, a, b);
            terms.and(all, test)
        })
    };
    let ways = [
        all(&[(Binary::Eq, expected, actual)]),
        all(&[(Binary::Ne, expected, expected), (Binary::Ne, actual, actual)]),
        all(&[(Binary::Lt, size, infinity), (Binary::Lt, actual_size, infinity), (Binary::Le, gap, allowed)]),
    ];
    ways.into_iter().fold(Term::FALSE, |any, way| terms.or(any, way))
}
