//! Inputs of every type, with so few values that a JVM can try them all. Each is said three ways: for `exercise.toml`,
//! as values, and as Java that makes the value with a given number.

use fastrand::Rng;

use crate::exercise::Value;
use crate::ir::{Primitive, Sort};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Whole(Primitive),
    Floating(Primitive),
    Flag,
    Text,
    Array,
    List,
    Words,
}

pub const KINDS: [Kind; 13] = [
    Kind::Whole(Primitive::Int),
    Kind::Whole(Primitive::Int),
    Kind::Whole(Primitive::Long),
    Kind::Whole(Primitive::Short),
    Kind::Whole(Primitive::Byte),
    Kind::Whole(Primitive::Char),
    Kind::Floating(Primitive::Double),
    Kind::Floating(Primitive::Float),
    Kind::Flag,
    Kind::Text,
    Kind::Array,
    Kind::List,
    Kind::Words,
];

const CHARS: &str = "a b(B1";
const WORDS: [&str; 4] = ["a", "ab", "", "B"];

/// What [`Input::java`] calls: the digits of a row with some number, the shortest rows coming first.
pub const DIGITS: &str = "static IntStream digits(int number, int length, int base) {
    for (; number >= Math.pow(base, length); length++) number -= (int) Math.pow(base, length);
    int rest = number;
    return IntStream.range(0, length).map(at -> rest / (int) Math.pow(base, at) % base);
}";

pub struct Input {
    pub name: String,
    pub kind: Kind,
    /// The least value or item, and how many there are. Floating-point values are quarters.
    low: i64,
    count: u32,
    lengths: std::ops::RangeInclusive<u32>,
}

impl Input {
    /// With at most `most` values, which is at least 4.
    pub fn random(name: &str, kind: Kind, most: u32, rng: &mut Rng) -> Input {
        let is_row = matches!(kind, Kind::Text | Kind::Array | Kind::List | Kind::Words);
        let count = match kind {
            Kind::Flag => 2,
            Kind::Whole(Primitive::Char) => most.min(CHARS.len() as u32),
            _ if is_row => rng.u32(2..=(most - 1).min(4)),
            _ => rng.u32(most.min(200) / 2..=most.min(200)),
        };
        let bits = match kind {
            Kind::Whole(Primitive::Byte) => 8,
            Kind::Whole(Primitive::Short) => 16,
            Kind::Whole(Primitive::Long) => 64,
            _ => 32,
        };
        let (span, least) = (i64::from(count) - 1, i64::MIN >> (64 - bits));
        let low = match rng.u8(..10) {
            0 => least,
            1 => !least - span,
            2 => (127 - span / 2).min(!least - span),
            3..=5 => rng.i64(0..=1).min(!least - span),
            _ => -span / 2,
        };
        let low = if matches!(kind, Kind::Floating(_)) { low % 1000 } else { low };
        let size = |longest: u32| (0..=longest).map(|length| count.pow(length)).sum::<u32>();
        let longest = if is_row { (1..8).take_while(|&longest| size(longest) <= most).last().unwrap() } else { 0 };
        Input { name: name.into(), kind, low, count, lengths: longest.saturating_sub(rng.u32(..4))..=longest }
    }

    pub fn java_type(&self) -> String {
        match self.kind {
            Kind::Whole(primitive) | Kind::Floating(primitive) => format!("{primitive:?}").to_lowercase(),
            Kind::Flag => "boolean".into(),
            Kind::Text => "String".into(),
            Kind::Array => "int[]".into(),
            Kind::List => "List<Integer>".into(),
            Kind::Words => "String[]".into(),
        }
    }

    /// Its line in `exercise.toml`.
    pub fn bounds(&self) -> String {
        let (low, high, count) = (self.low, self.low + (i64::from(self.count) - 1), self.count as usize);
        let length = format!("length = {{ min = {}, max = {} }}", self.lengths.start(), self.lengths.end());
        let bounds = match self.kind {
            Kind::Flag => return format!("{} = 'any'\n", self.name),
            Kind::Whole(Primitive::Char) => format!("chars = '{}'", &CHARS[..count]),
            Kind::Whole(_) => format!("min = {low}, max = {high}"),
            Kind::Floating(_) => format!("min = {:?}, max = {:?}, step = 0.25", low as f64 / 4.0, high as f64 / 4.0),
            Kind::Text => format!("{length}, chars = '{}'", &CHARS[..count]),
            Kind::Array | Kind::List => format!("{length}, each = {{ min = {low}, max = {high} }}"),
            Kind::Words => format!("{length}, each = {{ values = {:?} }}", &WORDS[..count]),
        };
        format!("{} = {{ {bounds} }}\n", self.name)
    }

    /// In the order of their numbers.
    pub fn values(&self) -> Vec<Value> {
        let unit = |digit: u32| CHARS.as_bytes()[digit as usize];
        let scalar = |digit: u32| match (self.kind, self.low.wrapping_add(digit.into())) {
            (Kind::Flag, _) => Value::Primitive(Primitive::Boolean, digit.into()),
            (Kind::Whole(Primitive::Char), _) => Value::Primitive(Primitive::Char, unit(digit).into()),
            (Kind::Whole(primitive), value) => Value::Primitive(primitive, value),
            (Kind::Floating(primitive), value) => {
                Value::Primitive(primitive, Sort::encode(primitive.sort(), value as f64 / 4.0))
            }
            (Kind::Words, _) => Value::text(WORDS[digit as usize]),
            (_, value) => Value::Primitive(Primitive::Int, value),
        };
        let row = |length: u32, number: u32| {
            let digits = (0..length).map(move |at| number / self.count.pow(at) % self.count);
            match self.kind {
                Kind::Text => Value::Text(digits.map(|digit| unit(digit).into()).collect()),
                _ => Value::Items(digits.map(scalar).collect()),
            }
        };
        match self.kind {
            Kind::Whole(_) | Kind::Floating(_) | Kind::Flag => (0..self.count).map(scalar).collect(),
            _ => self
                .lengths
                .clone()
                .flat_map(|length| (0..self.count.pow(length)).map(move |at| row(length, at)))
                .collect(),
        }
    }

    /// A new value, whose number is in the variable of the input's name.
    pub fn java(&self) -> String {
        let (name, low, ty) = (&self.name, self.low, self.java_type());
        let digits = format!("digits({name}, {}, {})", self.lengths.start(), self.count);
        match self.kind {
            Kind::Flag => format!("{name} == 1"),
            Kind::Whole(Primitive::Char) => format!("\"{CHARS}\".charAt({name})"),
            Kind::Whole(_) => format!("({ty}) ({low}L + {name})"),
            Kind::Floating(_) => format!("({ty}) (({low} + {name}) / 4.0)"),
            Kind::Text => format!("new String({digits}.map(\"{CHARS}\"::charAt).toArray(), 0, (int) {digits}.count())"),
            Kind::Array => format!("{digits}.map(d -> {low} + d).toArray()"),
            Kind::List => format!("new ArrayList<>({digits}.map(d -> {low} + d).boxed().toList())"),
            Kind::Words => {
                let words = WORDS.map(|word| format!("{word:?}")).join(", ");
                format!("{digits}.mapToObj(d -> new String(new String[] {{{words}}}[d])).toArray(String[]::new)")
            }
        }
    }
}
