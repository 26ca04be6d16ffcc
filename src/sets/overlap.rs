//! How two partitions of a shape, such as two programs' paths, cut up a set of its inputs.

use rug::Integer;

use super::bits::Bits;
use super::context::Context;
use super::part::Part;
use crate::budget::Budget;
use crate::count;
use crate::input::Shape;
use crate::term::Term;

/// Sets that had to be enumerated are listed once, if they fit, rather than enumerated again for each pair.
const MOST_LISTED: u64 = 1 << 23;

/// By the positions of a part of each partition, how many members of `set` lie in both, where any do.
pub type Sizes = Vec<((usize, usize), Integer)>;

/// `None` unless the sizes are exact.
pub fn sizes(
    context: &mut Context,
    shape: &Shape,
    set: &Part,
    partitions: [&[&Part]; 2],
    budget: &mut Budget,
) -> Option<Sizes> {
    let all = || partitions.into_iter().flatten().copied().chain([set]);
    let is_costly = |part: &Part| match part {
        Part::Empty => false,
        Part::Listed(_) | Part::Diagram(_) => true,
        Part::Described(described) => described.count.as_ref().is_some_and(|count| count.method == "enumerate"),
    };
    if let Some(size) = shape.small_size().filter(|&size| size <= MOST_LISTED && all().any(is_costly)) {
        // The parts share most of their terms, so one sweep lists them all.
        let roots: Vec<Term> = all().filter_map(Part::formula).map(|formula| context.terms.import(formula)).collect();
        let mut members = count::members_of_each(&mut context.terms, &roots, budget).ok()?.into_iter();
        let mut list = |part: &Part| match part.formula() {
            Some(_) => members.next().map(Bits::from_words),
            None => Some(part.listed(size)).filter(|bits| bits.possible.is_none()).map(|bits| bits.sure.clone()),
        };
        // In the order of `all`.
        let (partitions, set) = (convert(partitions, &mut list)?, list(set)?);
        let mut both = |a: &Bits, b: &Bits| {
            budget.spend(size / 64).ok()?;
            let both = a.zip(b, |a, b| a & b);
            Some((both.count().into(), both))
        };
        return cut(set, partitions, &mut both);
    }
    let mut import = |part: &Part| part.formula().map(|formula| context.terms.import(formula));
    let (set, partitions) = (import(set)?, convert(partitions, import)?);
    cut(set, partitions, &mut |a: &Term, b: &Term| {
        let both = context.terms.and(*a, *b);
        Some((context.counter.exact(&mut context.terms, both, budget)?.count, both))
    })
}

/// The parts that are not empty, with their positions.
type Partition<T> = Vec<(usize, T)>;

fn convert<T>(partitions: [&[&Part]; 2], mut convert: impl FnMut(&Part) -> Option<T>) -> Option<[Partition<T>; 2]> {
    let [first, second] = partitions.map(|parts| {
        let occupied = parts.iter().enumerate().filter(|(_, part)| !matches!(part, Part::Empty));
        occupied.map(|(at, part)| Some((at, convert(part)?))).collect::<Option<Partition<T>>>()
    });
    Some([first?, second?])
}

/// `both` gives an intersection, with its size.
fn cut<T>(
    set: T,
    [firsts, seconds]: [Partition<T>; 2],
    both: &mut impl FnMut(&T, &T) -> Option<(Integer, T)>,
) -> Option<Sizes> {
    let mut sizes = Vec::new();
    for (first, part) in &firsts {
        let (mut left, members) = both(&set, part)?;
        for (second, part) in &seconds {
            if left == 0 {
                break;
            }
            let size = both(&members, part)?.0;
            left -= &size;
            sizes.extend((size > 0).then_some(((*first, *second), size)));
        }
    }
    Some(sizes)
}
