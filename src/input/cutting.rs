//! Cuts domains into shapes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rug::{Integer, Rational};

use super::template::Template;
use super::{CallVariables, Domain, Input, InputType, Plain, Shape, Subsets, Value};
use crate::count::domain_size;
use crate::ir::{Sort, Word};
use crate::term::{Variable, complexity};

const MOST_SHAPES: usize = 100_000;
/// Bounds the memory that all shapes take together.
const MOST_VARIABLES: usize = 4_000_000;

/// With no more different calls than this, one variable picks each call of a sequence. Otherwise each sequence of methods
/// is a shape, whose arguments are variables of their own, as long as that makes few shapes.
const FEW_CALLS: usize = 256;
const FEW_SEQUENCES: f64 = 2000.0;
const MOST_LISTED_CALLS: usize = 10_000;

#[derive(Debug, thiserror::Error)]
#[error(
    "the lengths combine in more than 100,000 ways, or to more than 4 million items in all. \
     Allow fewer lengths, or give inner rows one length"
)]
pub struct TooManyShapes;

/// Some templates in a row, with their variables and their chance as a whole.
#[derive(Clone)]
struct Draft {
    templates: Vec<Template>,
    variables: Vec<Variable>,
    chance: Rational,
    calls: Option<CallVariables>,
}

type Drafts = Result<Vec<Draft>, TooManyShapes>;

impl Shape {
    /// Smallest first.
    pub fn all(inputs: &[Input]) -> Result<Vec<Shape>, TooManyShapes> {
        let drafts = in_a_row(inputs.iter().map(|input| (&input.domain, &input.ty)))?;
        let mut shapes: Vec<Shape> = drafts.into_iter().map(Draft::finish).collect();
        shapes.sort_by(|a, b| (&a.size, a.variables.len()).cmp(&(&b.size, b.variables.len())));
        Ok(shapes)
    }
}

impl Draft {
    fn empty() -> Draft {
        Draft { templates: Vec::new(), variables: Vec::new(), chance: Rational::from(1), calls: None }
    }

    fn leaf(template: Template, variable: Variable) -> Vec<Draft> {
        vec![Draft { templates: vec![template], variables: vec![variable], ..Draft::empty() }]
    }

    /// Makes one template of all, as one of `ways` that are equally likely.
    fn joined(self, ways: usize, template: impl FnOnce(Vec<Template>) -> Template) -> Draft {
        Draft { templates: vec![template(self.templates)], chance: self.chance / ways, ..self }
    }

    fn finish(self) -> Shape {
        let Draft { templates, variables, chance, calls } = self;
        let size = domain_size(&variables);
        Shape { templates, variables: variables.into(), chance: chance / &size, size, calls }
    }
}

fn index_below(count: Word) -> Variable {
    Variable::between(if count > Word::from(i32::MAX) { Sort::Long } else { Sort::Int }, 0, count - 1)
}

fn drafts_of(domain: &Domain, ty: &InputType) -> Drafts {
    Ok(match (domain, ty) {
        (Domain::Ranges(primitive, ranges), _) => {
            Draft::leaf(Template::Whole(*primitive), Variable { sort: primitive.sort(), ranges: ranges.clone() })
        }
        (Domain::Grid(primitive, words), _) => {
            Draft::leaf(Template::Grid(*primitive, words.clone()), index_below(words.len() as Word))
        }
        (Domain::Listed(values), _) => Draft::leaf(Template::Listed(values.clone()), index_below(values.len() as Word)),
        (Domain::Rows { shortest, longest, each }, InputType::Array(item) | InputType::List(item)) => {
            let items = drafts_of(each, item)?;
            match listed_calls(each, &items, *longest) {
                Some(calls) => call_rows(*shortest..=*longest, &calls)?,
                None => rows(*shortest..=*longest, &items, Template::Items)?,
            }
        }
        (Domain::Rows { shortest, longest, each }, _) => {
            rows(*shortest..=*longest, &drafts_of(each, ty)?, |characters| Template::Text(characters.len()))?
        }
        (Domain::Sets { shortest, longest, subsets, values }, _) => {
            sets(*shortest..=*longest, subsets, values.as_deref(), ty)?
        }
        (Domain::Object(parts), InputType::Object(_, constructor)) => {
            let object = |draft: Draft| draft.joined(1, |parts| Template::Object(constructor.label.clone(), parts));
            in_a_row(parts.iter().zip(&constructor.parameters))?.into_iter().map(object).collect()
        }
        (Domain::Calls(domains), InputType::Call(methods)) => {
            let mut drafts = Vec::new();
            for (position, (method, arguments)) in methods.iter().zip(domains).enumerate() {
                let call = |draft: Draft| {
                    draft.joined(methods.len(), |parts| Template::Call(position, method.label.clone(), parts))
                };
                drafts.extend(in_a_row(arguments.iter().zip(&method.parameters))?.into_iter().map(call));
            }
            drafts
        }
        (Domain::Object(_) | Domain::Calls(_), _) => unreachable!("a domain is read for its own type"),
        (Domain::Nullable(inner), _) => nullable(inner, ty)?,
    })
}

fn in_a_row<'a>(mut parts: impl Iterator<Item = (&'a Domain, &'a InputType)>) -> Drafts {
    parts.try_fold(vec![Draft::empty()], |drafts, (domain, ty)| product(&drafts, &drafts_of(domain, ty)?))
}

fn nullable(inner: &Domain, ty: &InputType) -> Drafts {
    let mut drafts = drafts_of(inner, ty)?;
    let choices = match *inner {
        Domain::Rows { shortest, longest, .. } | Domain::Sets { shortest, longest, .. } => {
            Integer::from(longest - shortest + 1)
        }
        _ => drafts.iter().map(|draft| domain_size(&draft.variables)).sum(),
    };
    let of_null = Rational::from((Integer::from(1), choices + 1));
    drafts.iter_mut().for_each(|draft| draft.chance *= Rational::from(1 - &of_null));
    drafts.push(Draft { templates: vec![Template::Null], chance: of_null, ..Draft::empty() });
    Ok(drafts)
}

fn rows(lengths: RangeInclusive<usize>, item: &[Draft], template: impl Fn(Vec<Template>) -> Template) -> Drafts {
    let (mut rows, mut of_length) = (Vec::new(), vec![Draft::empty()]);
    for length in 0..=*lengths.end() {
        if length > 0 {
            of_length = product(&of_length, item)?;
        }
        let wanted = of_length.iter().filter(|_| lengths.contains(&length));
        rows.extend(wanted.map(|draft| draft.clone().joined(lengths.clone().count(), &template)));
        check_limits(rows.len(), variable_count(&rows))?;
    }
    Ok(rows)
}

fn sets(sizes: RangeInclusive<usize>, subsets: &Arc<Subsets>, values: Option<&Domain>, ty: &InputType) -> Drafts {
    let mut drafts = match (values, ty) {
        (Some(values), InputType::Map(_, value)) => {
            rows(sizes, &drafts_of(values, value)?, |values| Template::Map(subsets.clone(), values))?
        }
        _ => sizes
            .clone()
            .map(|size| Draft::empty().joined(sizes.clone().count(), |_| Template::Set(subsets.clone(), size)))
            .collect(),
    };
    for draft in &mut drafts {
        let size = match &draft.templates[..] {
            [Template::Map(_, values)] => values.len(),
            templates => templates[0].longest(),
        };
        draft.variables.insert(0, index_below(subsets.count(size)));
    }
    Ok(drafts)
}

/// Every call with its odds, if one variable is to pick among them.
fn listed_calls(each: &Domain, calls: &[Draft], longest: usize) -> Option<CallVariables> {
    matches!(each, Domain::Calls(_)).then_some(())?;
    let sequences = (0..longest).fold(1.0, |sequences, _| sequences * calls.len() as f64);
    let mut values = values_of(calls, if sequences <= FEW_SEQUENCES { FEW_CALLS } else { MOST_LISTED_CALLS })?;
    // A witness has the earliest choices that it can, so those with arguments near zero go first.
    values.sort_by_cached_key(|(call, _)| {
        (if let Value::Call(call) = call { call.method } else { 0 }, complexities(call))
    });
    let odds = values.iter().map(|(_, chance)| Rational::from(chance * Integer::from(values.len()))).collect();
    Some(CallVariables { positions: 0..0, odds, choices: values.into_iter().map(|(call, _)| call).collect() })
}

fn complexities(value: &Value) -> Vec<(u64, bool)> {
    match value.plain() {
        Plain::Boxed(primitive, word) if !primitive.sort().is_floating() => vec![complexity(word)],
        Plain::Parts(parts) => parts.iter().flat_map(complexities).collect(),
        _ => Vec::new(),
    }
}

fn call_rows(lengths: RangeInclusive<usize>, calls: &CallVariables) -> Drafts {
    let call = Draft::leaf(Template::Listed(calls.choices.clone()), index_below(calls.choices.len() as Word));
    let with_calls =
        |row: Draft| Draft { calls: Some(CallVariables { positions: 0..row.variables.len(), ..calls.clone() }), ..row };
    Ok(rows(lengths, &call, Template::Items)?.into_iter().map(with_calls).collect())
}

/// Each value with its chance, unless there are more than `most`.
fn values_of(drafts: &[Draft], most: usize) -> Option<Vec<(Value, Rational)>> {
    let shapes: Vec<Shape> = drafts.iter().cloned().map(Draft::finish).collect();
    (shapes.iter().map(|shape| &shape.size).sum::<Integer>() <= most).then_some(())?;
    let values = shapes.iter().flat_map(|shape| {
        let indices = 0..shape.size.to_u64_wrapping();
        indices.flat_map(|index| shape.arguments(&shape.at(index))).map(|value| (value, shape.chance.clone()))
    });
    Some(values.collect())
}

fn product(firsts: &[Draft], seconds: &[Draft]) -> Drafts {
    check_limits(
        firsts.len() * seconds.len(),
        variable_count(firsts) * seconds.len() + variable_count(seconds) * firsts.len(),
    )?;
    let pair = |first: &Draft, second: &Draft| {
        let shift = first.variables.len();
        let shifted = |calls: CallVariables| CallVariables {
            positions: calls.positions.start + shift..calls.positions.end + shift,
            ..calls
        };
        Draft {
            templates: [&first.templates[..], &second.templates].concat(),
            variables: [&first.variables[..], &second.variables].concat(),
            chance: Rational::from(&first.chance * &second.chance),
            calls: first.calls.clone().or_else(|| second.calls.clone().map(shifted)),
        }
    };
    Ok(firsts.iter().flat_map(|first| seconds.iter().map(move |second| pair(first, second))).collect())
}

fn variable_count(drafts: &[Draft]) -> usize {
    drafts.iter().map(|draft| draft.variables.len()).sum()
}

fn check_limits(shapes: usize, variables: usize) -> Result<(), TooManyShapes> {
    if shapes <= MOST_SHAPES && variables <= MOST_VARIABLES { Ok(()) } else { Err(TooManyShapes) }
}

impl Domain {
    /// All its values, unless there are more than `most`. Primitives and enum constants are in ascending order.
    pub fn values(&self, ty: &InputType, most: usize) -> Option<Vec<Value>> {
        Some(values_of(&drafts_of(self, ty).ok()?, most)?.into_iter().map(|(value, _)| value).collect())
    }
}
