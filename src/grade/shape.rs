//! A shape is all the inputs with one combination of lengths: a fixed row of variables, each as likely as the next.

use std::sync::Arc;

use rug::{Integer, Rational};

use super::{Arguments, Broken};
use crate::count::domain_size;
use crate::exec::symbolic::{Content, Row};
use crate::exercise::{Domain, Input, InputType, Value};
use crate::ir::{Binary, Primitive, Sort, Word};
use crate::term::{Terms, Variable};

const MOST_SHAPES: usize = 100_000;
/// Bounds the memory that all shapes take together.
const MOST_VARIABLES: usize = 4_000_000;

pub(super) struct Shape {
    /// One for each parameter.
    pub templates: Vec<Template>,
    pub variables: Arc<[Variable]>,
    pub size: Integer,
    /// The chance of each one of its inputs.
    pub chance: Rational,
}

/// A value with variables for its leaves. Each leaf but `Null` takes the next variable.
#[derive(Clone)]
pub(super) enum Template {
    Null,
    Whole(Primitive),
    /// The variable is an index into these.
    Grid(Primitive, Arc<[Word]>),
    Listed(Arc<[Value]>),
    Text(usize),
    Items(Vec<Template>),
}

/// Some templates in a row, with their variables and their chance as a whole.
#[derive(Clone)]
struct Draft {
    templates: Vec<Template>,
    variables: Vec<Variable>,
    chance: Rational,
}

/// Smallest first.
pub(super) fn all(inputs: &[Input]) -> Result<Vec<Shape>, Broken> {
    let mut drafts = vec![Draft::empty()];
    for input in inputs {
        drafts = product(&drafts, &drafts_of(&input.domain, &input.ty)?)?;
    }
    let finish = |Draft { templates, variables, chance }| {
        let size = domain_size(&variables);
        Shape { templates, variables: variables.into(), chance: chance / &size, size }
    };
    let mut shapes: Vec<Shape> = drafts.into_iter().map(finish).collect();
    shapes.sort_by(|a, b| (&a.size, a.variables.len()).cmp(&(&b.size, b.variables.len())));
    Ok(shapes)
}

impl Draft {
    fn empty() -> Draft {
        Draft { templates: Vec::new(), variables: Vec::new(), chance: Rational::from(1) }
    }

    fn leaf(template: Template, variable: Variable) -> Vec<Draft> {
        vec![Draft { templates: vec![template], variables: vec![variable], ..Draft::empty() }]
    }
}

fn drafts_of(domain: &Domain, ty: &InputType) -> Result<Vec<Draft>, Broken> {
    let index_below = |count: usize| Variable::between(Sort::Int, 0, count as i64 - 1);
    Ok(match domain {
        Domain::Ranges(primitive, ranges) => {
            Draft::leaf(Template::Whole(*primitive), Variable { sort: primitive.sort(), ranges: ranges.clone() })
        }
        Domain::Grid(primitive, words) => {
            Draft::leaf(Template::Grid(*primitive, words.clone()), index_below(words.len()))
        }
        Domain::Listed(values) => Draft::leaf(Template::Listed(values.clone()), index_below(values.len())),
        Domain::Rows { shortest, longest, each } => rows(*shortest, *longest, each, ty)?,
        Domain::Nullable(inner) => {
            let mut drafts = drafts_of(inner, ty)?;
            let choices = match **inner {
                Domain::Rows { shortest, longest, .. } => Integer::from(longest - shortest + 1),
                _ => domain_size(&drafts[0].variables),
            };
            let of_null = Rational::from((Integer::from(1), choices + 1));
            drafts.iter_mut().for_each(|draft| draft.chance *= Rational::from(1 - &of_null));
            drafts.push(Draft { templates: vec![Template::Null], variables: Vec::new(), chance: of_null });
            drafts
        }
    })
}

fn rows(shortest: usize, longest: usize, each: &Domain, ty: &InputType) -> Result<Vec<Draft>, Broken> {
    let item = drafts_of(each, if let InputType::Array(item) | InputType::List(item) = ty { item } else { ty })?;
    let (mut rows, mut of_length) = (Vec::new(), vec![Draft::empty()]);
    for length in 0..=longest {
        if length > 0 {
            of_length = product(&of_length, &item)?;
        }
        for Draft { templates, variables, chance } in of_length.iter().filter(|_| length >= shortest).cloned() {
            let template = if *ty == InputType::Text { Template::Text(length) } else { Template::Items(templates) };
            rows.push(Draft { templates: vec![template], variables, chance: chance / (longest - shortest + 1) });
        }
        check_limits(rows.len(), variable_count(&rows))?;
    }
    Ok(rows)
}

fn product(firsts: &[Draft], seconds: &[Draft]) -> Result<Vec<Draft>, Broken> {
    check_limits(
        firsts.len() * seconds.len(),
        variable_count(firsts) * seconds.len() + variable_count(seconds) * firsts.len(),
    )?;
    let pair = |first: &Draft, second: &Draft| Draft {
        templates: [&first.templates[..], &second.templates].concat(),
        variables: [&first.variables[..], &second.variables].concat(),
        chance: Rational::from(&first.chance * &second.chance),
    };
    Ok(firsts.iter().flat_map(|first| seconds.iter().map(move |second| pair(first, second))).collect())
}

fn variable_count(drafts: &[Draft]) -> usize {
    drafts.iter().map(|draft| draft.variables.len()).sum()
}

fn check_limits(shapes: usize, variables: usize) -> Result<(), Broken> {
    if shapes <= MOST_SHAPES && variables <= MOST_VARIABLES {
        return Ok(());
    }
    let message = "the lengths combine in more than 100,000 ways, or to more than 4 million items in all. \
                   Allow fewer lengths, or give inner rows one length";
    Err(Broken::new("inputs", message))
}

impl Shape {
    pub fn terms(&self) -> Terms {
        Terms::new(self.variables.clone())
    }

    /// The greatest length of any string, array or list in it.
    pub fn longest(&self) -> usize {
        self.templates.iter().map(Template::longest).max().unwrap_or(0)
    }

    /// The number of inputs, if a bit for each is affordable.
    pub fn small_size(&self) -> Option<u64> {
        self.size.to_u64().filter(|&size| size <= 1 << 30)
    }

    /// The assignment at `index`, where the first variable varies fastest.
    pub fn at(&self, mut index: u64) -> Vec<Word> {
        let digit = |variable: &Variable| {
            let size = variable.size() as u64;
            let value = variable.nth(index % size);
            index /= size;
            value
        };
        self.variables.iter().map(digit).collect()
    }

    /// The inverse of `at`.
    pub fn index_of(&self, assignment: &[Word]) -> u64 {
        self.variables.iter().zip(assignment).rev().fold(0, |index, (variable, &value)| {
            let below = variable
                .ranges
                .iter()
                .filter(|range| range.0 < value)
                .map(|&(low, high)| high.min(value - 1) - low + 1);
            index * variable.size() as u64 + below.sum::<i64>() as u64
        })
    }

    /// Uniform draws, the same on every call.
    pub fn draws(&self) -> impl Iterator<Item = Vec<Word>> + '_ {
        let mut random = fastrand::Rng::with_seed(self.variables.len() as u64);
        std::iter::repeat_with(move || self.variables.iter().map(|variable| variable.random(&mut random)).collect())
    }

    /// Draws of the values that mistakes gather at: the ends, the values near zero, and repeats.
    pub fn edge_draws(&self) -> impl Iterator<Item = Vec<Word>> + '_ {
        let mut random = fastrand::Rng::with_seed(1);
        std::iter::repeat_with(move || {
            let (mut last, variety) = (0, random.u8(1..=6));
            let draw = |variable: &Variable| {
                last = match random.u8(..variety) {
                    0 => variable.nearest(random.i64(-3..=3)),
                    1 => variable.nearest(last),
                    2 => variable.nearest(variable.bounds().1 - random.i64(0..=1)),
                    3 => variable.bounds().0,
                    _ => variable.random(&mut random),
                };
                last
            };
            self.variables.iter().map(draw).collect()
        })
    }

    pub fn arguments(&self, assignment: &[Word]) -> Arguments {
        let mut arguments = Vec::new();
        self.fill(assignment, &mut arguments);
        arguments
    }

    /// Like `arguments`, in the memory of an earlier input.
    pub fn fill(&self, assignment: &[Word], arguments: &mut Arguments) {
        fill_all(&self.templates, &mut &assignment[..], arguments);
    }

    /// The assignment that gives these arguments, if they are of this shape.
    pub fn assignment(&self, arguments: &[Value]) -> Option<Vec<Word>> {
        let mut words = Vec::new();
        read_all(&self.templates, arguments, &mut words)?;
        self.variables.iter().zip(&words).all(|(variable, &word)| variable.contains(word)).then_some(words)
    }

    /// The arguments as terms of the variables.
    pub fn contents(&self, terms: &mut Terms) -> Vec<Content> {
        let mut variables = 0..;
        self.templates.iter().map(|template| template.content(terms, &mut variables)).collect()
    }
}

fn fill_all(templates: &[Template], words: &mut &[Word], values: &mut Vec<Value>) {
    values.resize(templates.len(), Value::Null);
    templates.iter().zip(values).for_each(|(template, value)| template.fill(words, value));
}

fn read_all(templates: &[Template], values: &[Value], words: &mut Vec<Word>) -> Option<()> {
    (templates.len() == values.len()).then_some(())?;
    templates.iter().zip(values).try_for_each(|(template, value)| template.read(value, words))
}

impl Template {
    fn longest(&self) -> usize {
        match self {
            Template::Text(length) => *length,
            Template::Items(items) => items.iter().map(Template::longest).fold(items.len(), usize::max),
            _ => 0,
        }
    }

    fn fill(&self, words: &mut &[Word], value: &mut Value) {
        let mut next = || words.split_off_first().copied().unwrap_or(0);
        match (self, value) {
            (Template::Null, value) => *value = Value::Null,
            (Template::Whole(primitive), value) => *value = Value::Primitive(*primitive, next()),
            (Template::Grid(primitive, grid), value) => *value = Value::Primitive(*primitive, grid[next() as usize]),
            (Template::Listed(values), value) => value.clone_from(&values[next() as usize]),
            (Template::Text(length), Value::Text(units)) => {
                units.clear();
                units.extend((0..*length).map(|_| next() as u16));
            }
            (Template::Items(templates), Value::Items(items)) => fill_all(templates, words, items),
            (_, value) => {
                *value = if let Template::Text(_) = self { Value::Text(Vec::new()) } else { Value::Items(Vec::new()) };
                self.fill(words, value);
            }
        }
    }

    fn read(&self, value: &Value, words: &mut Vec<Word>) -> Option<()> {
        match (self, value) {
            (Template::Null, Value::Null) => {}
            (Template::Whole(_), Value::Primitive(_, word)) => words.push(*word),
            (Template::Grid(_, grid), Value::Primitive(_, word)) => {
                words.push(grid.iter().position(|known| known == word)? as Word)
            }
            (Template::Listed(values), _) => words.push(values.iter().position(|known| known == value)? as Word),
            (Template::Text(length), Value::Text(units)) if units.len() == *length => {
                words.extend(units.iter().map(|&unit| Word::from(unit)))
            }
            (Template::Items(templates), Value::Items(items)) => read_all(templates, items, words)?,
            _ => return None,
        }
        Some(())
    }

    fn content(&self, terms: &mut Terms, variables: &mut std::ops::RangeFrom<usize>) -> Content {
        let mut next = |terms: &mut Terms| terms.variable(variables.next().unwrap_or(0));
        match self {
            Template::Null => Content::Null,
            Template::Whole(primitive) => Content::Primitive(*primitive, next(terms)),
            Template::Grid(primitive, grid) => {
                let index = next(terms);
                Content::Primitive(*primitive, terms.table(primitive.sort(), grid.clone(), index))
            }
            Template::Listed(values) => {
                let (index, mut joined) = (next(terms), None);
                for (position, value) in values.iter().enumerate().rev() {
                    let (content, position) = (Content::constant(terms, value), terms.int(position as i32));
                    let is_this = terms.binary(Binary::Eq, index, position);
                    joined = joined
                        .as_ref()
                        .zip(content.as_ref())
                        .and_then(|(rest, this)| Content::join(terms, is_this, this, rest))
                        .or(content);
                }
                joined.unwrap_or(Content::Null)
            }
            Template::Text(length) => {
                let cells = (0..*length).map(|_| next(terms)).collect();
                Content::Text(Row::whole(terms, cells))
            }
            Template::Items(templates) => {
                let cells = templates.iter().map(|template| template.content(terms, variables)).collect();
                Content::Items(Row::whole(terms, cells))
            }
        }
    }
}
