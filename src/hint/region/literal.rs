//! The tests that a region is written with: comparisons of features with constants and with each other.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::features::{Features, RESULT};
use crate::exercise::Value;
use crate::ir::{Primitive, Word};

pub struct Literal {
    /// Java that binds at least as tightly as `==`.
    pub text: String,
    pub opposite: String,
    /// Its length, and more where it is likely to fit the samples by chance.
    pub cost: u32,
    /// Whether it has a constant that only the samples suggest.
    pub is_unfamiliar: bool,
    pub holds: Bits,
    pub throws: Bits,
}

/// What `&&` and the spaces round it add.
const JOINING: u32 = 4;
/// The extra cost of a constant that only the samples suggest.
const UNFAMILIAR: u32 = 12;
/// The extra cost of a feature that only a template suggests.
const GUESSED: u32 = 8;
/// The extra cost of the right answer, which says less than a property of the input does.
const OF_THE_ANSWER: u32 = 4;
/// A feature with no more values than this is compared with each of them.
const FEW_VALUES: usize = 16;

/// Every test that tells samples apart, the cheapest of those that agree on all of them.
///
/// `rows` has the value of each feature on each sample, with `Null` where it throws.
pub fn literals(features: &Features, rows: &[Vec<Value>], failing: &Bits) -> Vec<Literal> {
    let mut list = List {
        samples: rows.len(),
        all: Bits::from_fn(rows.len(), |_| true),
        literals: Vec::new(),
        by_truth: FxHashMap::default(),
    };
    let columns: Vec<Column> = (0..features.list.len()).map(|index| Column::new(features, rows, index)).collect();
    let is_shown = |index: &usize| !features.withheld.contains(index);
    for (index, column) in columns.iter().enumerate().filter(|(index, _)| is_shown(index)) {
        match column.ty {
            Some(Primitive::Boolean) if column.text == RESULT => list.add_answer(column),
            Some(Primitive::Boolean) => list.add_flag(&column.text, column, |sample| column.keys[sample] == 1),
            Some(ty) => list.add_thresholds(column, ty, &features.constants, failing),
            None => list.add_texts(column, |sample| &rows[sample][index], failing),
        }
    }
    for (left, right) in features.pairs().into_iter().filter(|(left, right)| is_shown(left) && is_shown(right)) {
        let (left, right) = (&columns[left], &columns[right]);
        if left.is_comparable_with(right) {
            let order = |sample: usize| left.keys[sample].cmp(&right.keys[sample]);
            let extra = Extra { cost: 1 + left.extra_cost + right.extra_cost, is_unfamiliar: false };
            list.add_comparisons((&left.text, &right.text), extra, left.defined.and(&right.defined), order);
        }
    }
    list.literals
}

/// One feature on every sample.
struct Column {
    text: String,
    is_plain: bool,
    extra_cost: u32,
    /// `None` for a string.
    ty: Option<Primitive>,
    /// Numbers in the order of the values.
    keys: Vec<i64>,
    defined: Bits,
}

impl Column {
    fn new(features: &Features, rows: &[Vec<Value>], index: usize) -> Column {
        let number =
            |row: &Vec<Value>| if let Value::Primitive(ty, word) = row[index] { Some((ty, word)) } else { None };
        Column {
            text: features.list[index].text.clone(),
            is_plain: features.list[index].is_plain,
            extra_cost: match &features.list[index] {
                feature if feature.text == RESULT => OF_THE_ANSWER,
                feature if feature.is_guess => GUESSED,
                _ => 0,
            },
            ty: rows.iter().find_map(number).map(|(ty, _)| ty),
            keys: rows.iter().map(|row| number(row).map_or(0, |(ty, word)| flip(ty, word))).collect(),
            defined: Bits::from_fn(rows.len(), |sample| rows[sample][index] != Value::Null),
        }
    }

    fn is_comparable_with(&self, other: &Column) -> bool {
        let (Some(own), Some(other)) = (self.ty, other.ty) else { return false };
        let is_number = |ty: Primitive| ty.sort().is_integer() && ty != Primitive::Char;
        own != Primitive::Boolean && (own == other || is_number(own) && is_number(other))
    }

    fn values_on(&self, samples: &Bits) -> BTreeSet<i64> {
        let is_wanted = |&sample: &usize| samples.has(sample) && self.defined.has(sample);
        (0..self.keys.len()).filter(is_wanted).map(|sample| self.keys[sample]).collect()
    }
}

/// Turns a word into a key that sorts as its value does, and such a key back into its word.
fn flip(ty: Primitive, word: Word) -> i64 {
    match ty {
        Primitive::Double if word < 0 => word ^ i64::MAX,
        Primitive::Float if word as i32 & i32::MIN != 0 => (word as i32 ^ i32::MAX).into(),
        _ => word,
    }
}

fn constant_text(ty: Primitive, key: i64) -> Option<String> {
    let word = if ty == Primitive::Float { flip(ty, key) & 0xffff_ffff } else { flip(ty, key) };
    if ty.sort().is_floating() && !ty.sort().decode(word).is_finite() {
        return None;
    }
    let fits_int = matches!(ty, Primitive::Byte | Primitive::Short | Primitive::Long) && i32::try_from(word).is_ok();
    Some(crate::inspect::primitive_literal(if fits_int { Primitive::Int } else { ty }, word))
}

/// What counts against a test besides its length.
#[derive(Clone, Copy)]
struct Extra {
    cost: u32,
    is_unfamiliar: bool,
}

struct List {
    samples: usize,
    all: Bits,
    literals: Vec<Literal>,
    by_truth: FxHashMap<Bits, usize>,
}

impl List {
    fn add(
        &mut self,
        holds: Bits,
        defined: &Bits,
        length: usize,
        extra: Extra,
        texts: impl FnOnce() -> (String, String),
    ) {
        if holds.is_empty() || holds == self.all {
            return;
        }
        let throws = self.all.without(defined);
        // A test that may throw needs a guard in front of it.
        let cost = length as u32 + extra.cost + JOINING + if throws.is_empty() { 0 } else { 6 };
        let position = *self.by_truth.entry(holds.clone()).or_insert(self.literals.len());
        if self.literals.get(position).is_some_and(|known| known.cost <= cost) {
            return;
        }
        let (text, opposite) = texts();
        let literal = Literal { text, opposite, cost, is_unfamiliar: extra.is_unfamiliar, holds, throws };
        match self.literals.get_mut(position) {
            Some(known) => *known = literal,
            None => self.literals.push(literal),
        }
    }

    fn add_flag(&mut self, text: &str, column: &Column, holds: impl Fn(usize) -> bool) {
        let holds = Bits::from_fn(self.samples, holds).and(&column.defined);
        let negated =
            || if text.contains(".anyMatch(") { text.replace(".anyMatch(", ".noneMatch(") } else { format!("!{text}") };
        let extra = Extra { cost: 0, is_unfamiliar: false };
        self.add(column.defined.without(&holds), &column.defined, text.len() + 1, extra, || (negated(), text.into()));
        self.add(holds, &column.defined, text.len(), extra, || (text.into(), negated()));
    }

    /// `result == true` reads better than `result`.
    fn add_answer(&mut self, column: &Column) {
        for wanted in [true, false] {
            let holds =
                Bits::from_fn(self.samples, |sample| column.keys[sample] == i64::from(wanted)).and(&column.defined);
            let [text, opposite] = [wanted, !wanted].map(|value| format!("{RESULT} == {value}"));
            self.add(holds, &column.defined, text.len(), Extra { cost: 0, is_unfamiliar: false }, || (text, opposite));
        }
    }

    fn add_comparisons(&mut self, sides: (&str, &str), extra: Extra, defined: Bits, order: impl Fn(usize) -> Ordering) {
        let less = Bits::from_fn(self.samples, |sample| order(sample).is_lt()).and(&defined);
        let equal = Bits::from_fn(self.samples, |sample| order(sample).is_eq()).and(&defined);
        let greater = defined.without(&less.or(&equal));
        for (holds, symbols) in [(equal, ["==", "!="]), (less, ["<", ">="]), (greater, [">", "<="])] {
            self.add_pair(sides, symbols, holds, &defined, extra);
        }
    }

    /// A comparison and its opposite.
    fn add_pair(&mut self, sides: (&str, &str), symbols: [&str; 2], holds: Bits, defined: &Bits, extra: Extra) {
        let ((left, right), [symbol, opposite]) = (sides, symbols);
        let length = left.len() + right.len() + 4;
        let texts = |first, second| (format!("{left} {first} {right}"), format!("{left} {second} {right}"));
        let others = defined.without(&holds);
        self.add(holds, defined, length, extra, || texts(symbol, opposite));
        self.add(others, defined, length, extra, || texts(opposite, symbol));
    }

    fn add_thresholds(&mut self, column: &Column, ty: Primitive, familiar: &BTreeSet<i64>, failing: &Bits) {
        let (seen, when_failing) = (column.values_on(&column.defined), column.values_on(failing));
        let when_passing = column.values_on(&column.defined.without(failing));
        let (Some(&least), Some(&most)) = (seen.first(), seen.last()) else { return };
        let key_of =
            |&number: &i64| if ty.sort().is_floating() { flip(ty, ty.sort().encode(number as f64)) } else { number };
        let familiar: BTreeSet<i64> = familiar.iter().map(key_of).filter(|key| (least..=most).contains(key)).collect();

        let mut keys = familiar.clone();
        for group in [&when_failing, &when_passing] {
            keys.extend(group.first().into_iter().chain(group.last()));
            if group.len() <= FEW_VALUES && (column.is_plain || seen.len() <= FEW_VALUES) {
                keys.extend(group);
            }
        }
        // A large number that only the samples suggest says nothing to a reader, unless it is an input.
        let is_input = column.is_plain && column.text != RESULT;
        keys.retain(|key| is_input || ty.sort().is_floating() || key.unsigned_abs() < 10_000 || familiar.contains(key));
        for key in keys {
            let Some(constant) = constant_text(ty, key) else { continue };
            let surcharge = if familiar.contains(&key) { 0 } else { UNFAMILIAR / (1 + u32::from(column.is_plain)) };
            let extra = Extra { cost: column.extra_cost + surcharge, is_unfamiliar: surcharge == UNFAMILIAR };
            let order = |sample: usize| column.keys[sample].cmp(&key);
            // Answers of which there are few are codes, so `result == 4` reads better than `result > 3`.
            if column.text == RESULT && seen.len() <= FEW_VALUES {
                let equal = Bits::from_fn(self.samples, |sample| order(sample).is_eq()).and(&column.defined);
                self.add_pair((RESULT, &constant), ["==", "!="], equal, &column.defined, extra);
                continue;
            }
            self.add_comparisons((&column.text, &constant), extra, column.defined.clone(), order);
        }
    }

    /// Tests for particular strings, where the failing or the passing samples have only a few.
    fn add_texts<'a>(&mut self, column: &Column, value: impl Fn(usize) -> &'a Value, failing: &Bits) {
        // Of many answers, the few that pass by chance are no lead.
        let kinds: &[bool] = if column.text == RESULT { &[true] } else { &[true, false] };
        for &wanted in kinds {
            let group: BTreeSet<&Value> =
                (0..self.samples).filter(|&sample| failing.has(sample) == wanted).map(&value).collect();
            if group.len() <= FEW_VALUES {
                for &text in group.iter().filter(|text| matches!(text, Value::Text(_))) {
                    self.add_flag(&format!("{}.equals({text})", column.text), column, |sample| value(sample) == text);
                }
            }
        }
    }
}
