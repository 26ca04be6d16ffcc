//! Whether a class of inputs fails, given both outcomes with their tags. `judge` says the same of one input.

use super::output::{self, Number, Reading};
use super::{differ, judge};
use crate::exec::{Ending, File, Outcome};
use crate::exercise::{Compare, OutputMode, OutputRule, Value};
use crate::ir::{Binary, Primitive, Sort, Unary, Word};
use crate::split::{STAND_INS, Splitter, Untold, is_number, is_tag};

/// What the rules for lines may drop or change: the blanks of `output::is_blank`.
const BLANKS: [(u16, u16); 6] =
    [(9, 13), (0x1c, 0x20), (0x1680, 0x1680), (0x2000, 0x2029), (0x205f, 0x205f), (0x3000, 0x3000)];
const PARTS_OF_NUMBERS: [(u16, u16); 5] = [(43, 43), (45, 46), (48, 57), (69, 69), (101, 101)];
const EVERYTHING: [(u16, u16); 1] = [(0, u16::MAX)];
/// To find a printed number again after a rule has read the text, it is written as these digits and then its position.
const LABEL: &str = "73104729658120937465";

pub(super) fn fails(
    splitter: &mut Splitter,
    compare: &Compare,
    expected: &Outcome,
    actual: &Outcome,
) -> Result<bool, Untold> {
    let mut comparer = Comparer { splitter, compare };
    let is_same = match (&expected.ending, &actual.ending) {
        (Ending::Returned(result), Ending::Returned(other)) => {
            (!compare.result || comparer.rows(result.as_slice(), other.as_slice())?)
                && comparer.rows(&expected.arguments, &actual.arguments)?
                && comparer.runs(expected, actual)?
        }
        (Ending::Threw { class, .. }, Ending::Threw { class: other, .. }) if class == other => {
            !compare.output_before_exception || comparer.runs(expected, actual)?
        }
        (Ending::Exited, Ending::Exited) => true,
        _ => return judge::fails(compare, expected, actual).ok_or(Untold),
    };
    Ok(!is_same || !comparer.files(&expected.files, &actual.files)?)
}

struct Comparer<'a> {
    splitter: &'a mut Splitter,
    compare: &'a Compare,
}

impl Comparer<'_> {
    fn rows(&mut self, expected: &[Value], actual: &[Value]) -> Result<bool, Untold> {
        let mut pairs = expected.iter().zip(actual);
        pairs.try_fold(expected.len() == actual.len(), |all, (a, b)| Ok(all && self.values(a, b)?))
    }

    fn values(&mut self, expected: &Value, actual: &Value) -> Result<bool, Untold> {
        match (expected, actual) {
            _ if expected == actual => Ok(true),
            (&Value::Primitive(ty, a), &Value::Primitive(other, b)) if ty == other && ty.sort().is_floating() => {
                self.are_near(ty.sort(), a, b)
            }
            (Value::Items(expected), Value::Items(actual)) => self.rows(expected, actual),
            (Value::Object(label, expected), Value::Object(other, actual)) if label == other => {
                self.rows(expected, actual)
            }
            _ => self.are_identical(expected, actual),
        }
    }

    /// With no tolerance, as inside a set or a map.
    fn are_identical(&mut self, expected: &Value, actual: &Value) -> Result<bool, Untold> {
        match (expected, actual) {
            _ if expected == actual => Ok(true),
            (&Value::Primitive(ty, a), &Value::Primitive(other, b)) if ty == other => {
                let mut bits = |word| {
                    if ty.sort().is_floating() { self.splitter.unary(Unary::ToBits, ty.sort(), word) } else { Ok(word) }
                };
                let (a, b) = (bits(a)?, bits(b)?);
                self.splitter.holds(Binary::Eq, a, b)
            }
            (Value::Text(a), Value::Text(b)) => self.texts(a, b),
            (Value::Object(label, _), Value::Object(other, _)) if label != other => Ok(false),
            (Value::Items(a), Value::Items(b)) | (Value::Object(_, a), Value::Object(_, b)) => {
                a.iter().zip(b).try_fold(a.len() == b.len(), |all, (a, b)| Ok(all && self.are_identical(a, b)?))
            }
            (Value::Set(a), Value::Set(b)) => self.in_any_order(a, b, Self::are_identical),
            (Value::Map(a), Value::Map(b)) => self.in_any_order(a, b, |this, a, b| {
                Ok(this.are_identical(&a.0, &b.0)? && this.are_identical(&a.1, &b.1)?)
            }),
            _ => Ok(false),
        }
    }

    fn in_any_order<T: PartialEq>(
        &mut self,
        expected: &[T],
        actual: &[T],
        is_same: impl Fn(&mut Self, &T, &T) -> Result<bool, Untold>,
    ) -> Result<bool, Untold> {
        let mut unmatched: Vec<&T> = actual.iter().collect();
        for item in expected.iter().filter(|_| expected.len() == actual.len()) {
            let mut found = unmatched.iter().position(|&other| other == item);
            for (at, other) in unmatched.iter().enumerate() {
                if found.is_none() && is_same(self, item, other)? {
                    found = Some(at);
                }
            }
            let Some(at) = found else { return Ok(false) };
            unmatched.remove(at);
        }
        Ok(expected.len() == actual.len())
    }

    fn are_near(&mut self, sort: Sort, expected: Word, actual: Word) -> Result<bool, Untold> {
        let (expected, actual) = (self.splitter.term(expected, sort)?, self.splitter.term(actual, sort)?);
        let are_near = differ::are_same(&mut self.splitter.terms, self.compare.tolerance, expected, actual);
        self.splitter.is_true(self.splitter.word(are_near))
    }

    fn texts(&mut self, expected: &[u16], actual: &[u16]) -> Result<bool, Untold> {
        let [expected, actual] = [expected, actual].map(|text| self.splitter.cells(text));
        self.splitter.texts_equal(&expected, &actual)
    }

    fn files(&mut self, expected: &[File], actual: &[File]) -> Result<bool, Untold> {
        let has_same_names = expected.iter().map(|file| &file.name).eq(actual.iter().map(|file| &file.name));
        let mut pairs = expected.iter().zip(actual);
        pairs.try_fold(has_same_names, |all, (a, b)| Ok(all && self.outputs(self.compare.files, &a.text, &b.text)?))
    }

    fn runs(&mut self, expected: &Outcome, actual: &Outcome) -> Result<bool, Untold> {
        let rule = self.compare.output;
        if self.compare.is_per_call && rule.is_some() && expected.output != actual.output {
            return Err(Untold);
        }
        let is_same = self.outputs(rule, &expected.output, &actual.output)?;
        if is_same || !rule.is_some_and(|rule| rule.ignore_prompts) {
            return Ok(is_same);
        }
        let (ours, theirs) = (self.outline(&expected.output)?, self.outline(&actual.output)?);
        let wanted =
            output::without(&expected.output, &output::prompts(output::Printed { text: &ours, ..expected.into() }));
        let mut choices = output::possible_prompts(output::Printed { text: &theirs, ..actual.into() }).into_iter();
        choices.try_fold(false, |any, prompts| {
            Ok(any || self.outputs(rule, &wanted, &output::without(&actual.output, &prompts))?)
        })
    }

    /// A text of the same length and with the same prompts, in which each number is one digit.
    fn outline(&mut self, text: &[u16]) -> Result<Vec<u16>, Untold> {
        let cells = self.splitter.cells(text);
        let unit = |cell| match is_number(cell) {
            true => self.is_finite(cell)?.then_some(b'0'.into()).ok_or(Untold),
            false => Ok(self.splitter.value(cell)? as u16),
        };
        cells.into_iter().map(unit).collect()
    }

    /// Whether a number surely prints as digits, and not as a word.
    fn is_finite(&mut self, cell: Word) -> Result<bool, Untold> {
        let Some(double) = self.splitter.double(cell) else { return Ok(!self.splitter.is_float(cell)) };
        let size = self.splitter.unary(Unary::Abs, Sort::Double, double)?;
        let is_finite = self.splitter.binary(Binary::Le, Sort::Double, size, Sort::Double.encode(f64::MAX))?;
        self.splitter.is_true(is_finite)
    }

    fn outputs(&mut self, rule: Option<OutputRule>, expected: &[u16], actual: &[u16]) -> Result<bool, Untold> {
        let Some(rule) = rule.filter(|_| expected != actual) else { return Ok(true) };
        let noticed: &[_] = match rule.mode {
            OutputMode::Numbers | OutputMode::LastNumbers(_) => return self.numbers(rule, [expected, actual]),
            OutputMode::Words(_) => {
                let (expected, actual) = (self.words(rule, expected)?, self.words(rule, actual)?);
                return Ok(expected.0 == actual.0 && self.same_numbers(rule, &expected.1, &actual.1)?);
            }
            _ if rule.ignore_case => &EVERYTHING,
            OutputMode::Exact => &[],
            OutputMode::Lines | OutputMode::LastLine => &BLANKS,
        };
        let is_kept = |splitter: &Splitter, cell| !rule.ignore_case || splitter.is_whole_number(cell);
        let [expected, actual] = [expected, actual].map(|text| {
            let cells = self.splitter.spelt(&self.splitter.cells(text), is_kept)?;
            Ok(output::read(rule, &self.settled(cells, noticed)?))
        });
        match (expected?, actual?) {
            (Reading::Text(expected), Reading::Text(actual)) => self.texts(&expected, &actual),
            _ => Err(Untold),
        }
    }

    /// The text with its very character wherever a tag is among those that the rule notices, and stand-ins elsewhere.
    fn settled(&mut self, cells: Vec<Word>, noticed: &[(u16, u16)]) -> Result<Vec<u16>, Untold> {
        let unit = |cell| {
            let is_noticed = is_tag(cell) && self.splitter.is_among(cell, noticed)?;
            let cell = if is_noticed { self.splitter.value(cell)? } else { cell };
            self.splitter.stand_in(cell)
        };
        cells.into_iter().map(unit).collect()
    }

    fn numbers(&mut self, rule: OutputRule, texts: [&[u16]; 2]) -> Result<bool, Untold> {
        let (expected, actual) = (self.printed_numbers(texts[0])?, self.printed_numbers(texts[1])?);
        self.same_numbers(rule, &expected, &actual)
    }

    /// The letters and the numbers that `output = "words"` reads.
    fn words(&mut self, rule: OutputRule, text: &[u16]) -> Result<(String, Vec<Printed>), Untold> {
        let cells = self.splitter.spelt(&self.splitter.cells(text), |it, cell| it.is_whole_number(cell))?;
        let units = self.settled(cells, &EVERYTHING)?;
        let cells = self.splitter.cells(&units);
        let label = |(at, (&unit, &cell)): (usize, (&u16, &Word))| {
            if is_number(cell) { format!("{LABEL}{at:05}").encode_utf16().collect() } else { vec![unit] }
        };
        let labelled: Vec<u16> = units.iter().zip(&cells).enumerate().flat_map(label).collect();
        let Reading::Words(letters, numbers) = output::read(rule, &labelled) else { return Err(Untold) };
        let printed = |number: Number| {
            let digits = number.whole.as_deref().unwrap_or_default();
            match digits
                .strip_prefix(LABEL)
                .filter(|at| at.len() == 5)
                .and_then(|at| cells.get(at.parse::<usize>().ok()?))
            {
                Some(&cell) if is_number(cell) => Ok(Printed::Tagged(cell, true)),
                // Leading zeros count here, so such a number is not just its value.
                _ if number.whole.is_some()
                    && digits.parse::<i64>().map(|it| it.to_string()).as_deref() != Ok(digits) =>
                {
                    Err(Untold)
                }
                _ => Ok(Printed::Known(number)),
            }
        };
        let numbers = numbers.into_iter().map(printed).collect::<Result<Vec<_>, _>>()?;
        // A tagged number that runs into its neighbours is not found again.
        let found = numbers.iter().filter(|number| matches!(number, Printed::Tagged(..))).count();
        let is_whole = found == cells.iter().filter(|&&cell| is_number(cell)).count();
        is_whole.then_some((letters, numbers)).ok_or(Untold)
    }

    fn same_numbers(&mut self, rule: OutputRule, expected: &[Printed], actual: &[Printed]) -> Result<bool, Untold> {
        let Some(pairs) = output::paired(rule, expected, actual) else { return Ok(false) };
        for (expected, actual) in pairs {
            let is_same = match (expected, actual) {
                (Printed::Known(a), Printed::Known(b)) => a.matches(b, self.compare.tolerance),
                _ => match (self.as_whole(expected)?, self.as_whole(actual)?) {
                    (Some(a), Some(b)) => self.splitter.holds(Binary::Eq, a, b)?,
                    _ if expected.is_whole() && actual.is_whole() => false,
                    _ => {
                        let (a, b) = (self.as_double(expected)?, self.as_double(actual)?);
                        self.are_near(Sort::Double, a, b)?
                    }
                },
            };
            if !is_same {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn printed_numbers(&mut self, text: &[u16]) -> Result<Vec<Printed>, Untold> {
        let mut cells = self
            .splitter
            .spelt(&self.splitter.cells(text), |it, cell| it.is_whole_number(cell) || it.double(cell).is_some())?;
        for cell in cells.iter_mut().filter(|cell| is_number(**cell)) {
            if !self.is_finite(*cell)? {
                *cell = b'?'.into();
            }
        }
        let units = self.settled(cells, &PARTS_OF_NUMBERS)?;
        let cells = self.splitter.cells(&units);
        let mut labelled = Vec::new();
        for (at, (&unit, &cell)) in units.iter().zip(&cells).enumerate() {
            if is_number(cell) { labelled.extend(format!("{LABEL}{at}").encode_utf16()) } else { labelled.push(unit) }
        }
        let is_apart = |at: usize| {
            let is_part =
                |unit: &u16| b"0123456789".contains(&(*unit as u8)) && *unit < 128 || STAND_INS.contains(unit);
            !units[..at].last().is_some_and(is_part) && !units.get(at + 1).is_some_and(is_part)
        };
        let printed = |number: Number| {
            let at = number.whole.as_ref().and_then(|whole| whole.strip_prefix(LABEL)?.parse::<usize>().ok());
            match at.filter(|&at| cells.get(at).is_some_and(|&cell| is_number(cell)) && is_apart(at)) {
                Some(at) => Printed::Tagged(cells[at], self.splitter.is_whole_number(cells[at])),
                None => Printed::Known(number),
            }
        };
        let found: Vec<Printed> = output::numbers(&labelled).into_iter().map(printed).collect();
        let tagged = found.iter().filter(|number| matches!(number, Printed::Tagged(..))).count();
        if tagged == cells.iter().filter(|&&cell| is_number(cell)).count() {
            return Ok(found);
        }
        // Some number runs into its neighbours, so its digits matter.
        let spelt = self.splitter.spelt(&cells, |_, _| false)?;
        Ok(output::numbers(&self.settled(spelt, &PARTS_OF_NUMBERS)?).into_iter().map(Printed::Known).collect())
    }

    /// As a `long`, if it is a plain integer that fits.
    fn as_whole(&mut self, number: &Printed) -> Result<Option<Word>, Untold> {
        match number {
            Printed::Tagged(cell, is_whole) => is_whole.then(|| self.splitter.whole_number(*cell)).transpose(),
            Printed::Known(Number { whole, .. }) => {
                let value =
                    whole.as_ref().and_then(|whole| if whole.is_empty() { Some(0) } else { whole.parse().ok() });
                Ok(value.map(|value| self.splitter.constant(Primitive::Long.sort(), value)))
            }
        }
    }

    fn as_double(&mut self, number: &Printed) -> Result<Word, Untold> {
        match *number {
            Printed::Known(Number { value, .. }) => Ok(Sort::Double.encode(value)),
            Printed::Tagged(cell, false) => self.splitter.double(cell).ok_or(Untold),
            Printed::Tagged(cell, true) => {
                let whole = self.splitter.whole_number(cell)?;
                self.splitter.unary(Unary::Convert(Sort::Double), Sort::Long, whole)
            }
        }
    }
}

enum Printed {
    Known(Number),
    /// Its cell, and whether it is a whole number or else a finite `double`.
    Tagged(Word, bool),
}

impl Printed {
    fn is_whole(&self) -> bool {
        matches!(self, Printed::Tagged(_, true) | Printed::Known(Number { whole: Some(_), .. }))
    }
}
