//! Counts the members of a plain class, which is counting the colourings of a graph.
//!
//! A row of inputs that must differ from other rows, which all differ from each other and take only its own values, has
//! just that many choices fewer. Where there is no such row, the count is the one without a difference, less the one where
//! its rows are equal.

use rug::Integer;
use smallvec::SmallVec;

use super::atom::{Pairs, Subject};
use super::class::Class;
use super::ranges::Ranges;
use crate::budget::Work;

type Row = SmallVec<[Subject; 3]>;

#[derive(Clone)]
struct Colouring {
    /// `None` for an input that is counted already, or with another.
    values: Vec<Option<Ranges>>,
    apart: Vec<Pairs>,
}

/// `None` if the class is not plain, or too tangled for `effort`.
pub(super) fn of(class: &Class, inputs: usize, effort: Work, work: &mut Work) -> Option<Integer> {
    class.is_plain(inputs).then_some(())?;
    let roots = |pairs: &Pairs| pairs.iter().map(|pair| (class.root(pair.0), class.root(pair.1))).collect();
    // A constant is counted as an input with one value.
    let is_free =
        |it: Subject| if it < inputs { class.root(it) == it } else { class.values(it).only_value().is_some() };
    let subjects = class.apart.iter().flatten().fold(inputs, |most, &(a, b)| most.max(a.max(b) + 1));
    let colouring = Colouring {
        values: (0..subjects).map(|it| is_free(it).then(|| class.values(it).clone())).collect(),
        apart: class.apart.iter().map(roots).collect(),
    };
    let mut spent = 0;
    let size = colouring.count(effort, &mut spent);
    *work += spent;
    size
}

impl Colouring {
    fn count(mut self, effort: Work, spent: &mut Work) -> Option<Integer> {
        *spent += 100 + 20 * self.values.len() as Work + 80 * self.apart.len() as Work;
        (*spent <= effort).then_some(())?;
        self.apart.iter_mut().for_each(|pairs| pairs.retain(|pair| pair.0 != pair.1));
        if self.apart.iter().any(|pairs| pairs.is_empty()) {
            return Some(Integer::new());
        }
        let mut apart = std::mem::take(&mut self.apart);
        apart.retain(|pairs| pairs.iter().all(|&pair| self.may_be_equal(pair)));
        self.apart = apart;
        let factor = self.remove_simple_rows();
        let Some(pairs) = self.apart.pop() else {
            return Some(self.values.iter().flatten().fold(factor, |size, values| size * values.size()));
        };
        let equal = self.clone().joining(pairs).count(effort, spent)?;
        Some(factor * (self.count(effort, spent)? - equal))
    }

    fn may_be_equal(&self, (a, b): (Subject, Subject)) -> bool {
        self.values[a].as_ref().zip(self.values[b].as_ref()).is_some_and(|(a, b)| a.meets(b))
    }

    /// Gives the product of their choices.
    fn remove_simple_rows(&mut self) -> Integer {
        let (mut rows, mut neighbours, mut edges) = (Vec::<Row>::new(), [0_u64; 64], Vec::new());
        for pairs in &self.apart {
            let sides: (Row, Row) = pairs.iter().copied().unzip();
            let [a, b] = <[Row; 2]>::from(sides).map(|row| {
                rows.iter().position(|known| *known == row).unwrap_or_else(|| {
                    rows.push(row);
                    rows.len() - 1
                })
            });
            if rows.len() > neighbours.len() {
                return Integer::from(1);
            }
            (neighbours[a], neighbours[b]) = (neighbours[a] | 1 << b, neighbours[b] | 1 << a);
            edges.push(1_u64 << a | 1 << b);
        }
        // Rows with no value in common differ without being told to.
        let is_disjoint = |a: &Row, b: &Row| a.iter().zip(b).any(|(&a, &b)| !self.may_be_equal((a, b)));
        let apart_from = |at: usize| {
            (0..rows.len())
                .filter(|&other| neighbours[at] >> other & 1 == 0 && is_disjoint(&rows[at], &rows[other]))
                .fold(neighbours[at], |apart, other| apart | 1 << other)
        };
        let apart: Vec<u64> = (0..rows.len()).map(apart_from).collect();
        let mut uses = vec![0; self.values.len()];
        rows.iter().flatten().for_each(|&input| uses[input] += 1);
        let (mut factor, mut removed) = (Integer::from(1), 0_u64);
        loop {
            let is_simple = |&row: &usize| {
                let others = neighbours[row] & !removed;
                let fits = |other: usize| {
                    let values = |input: &Subject| self.values[*input].as_ref();
                    others & !apart[other] & !(1 << other) == 0
                        && rows[other]
                            .iter()
                            .zip(&rows[row])
                            .all(|(a, b)| values(a).zip(values(b)).is_some_and(|(a, b)| a.is_within(b)))
                };
                removed >> row & 1 == 0
                    && rows[row].iter().all(|&input| uses[input] == 1)
                    && (0..rows.len()).filter(|other| others >> other & 1 == 1).all(fits)
            };
            let Some(row) = (0..rows.len()).rev().find(is_simple) else { break };
            let values = rows[row].iter().filter_map(|&input| self.values[input].take());
            factor *= values.fold(Integer::from(1), |size, values| size * values.size())
                - (neighbours[row] & !removed).count_ones();
            removed |= 1 << row;
        }
        let mut edges = edges.into_iter();
        self.apart.retain(|_| edges.next().is_some_and(|edge| edge & removed == 0));
        factor
    }

    fn joining(mut self, mut pairs: Pairs) -> Colouring {
        while let Some((kept, joined)) = pairs.pop() {
            if kept == joined {
                continue;
            }
            let values = self.values[joined].take();
            self.values[kept] = self.values[kept].as_ref().zip(values).map(|(ours, theirs)| ours.and(&theirs));
            let sides = self.apart.iter_mut().flatten().chain(&mut pairs).flat_map(|(a, b)| [a, b]);
            sides.filter(|side| **side == joined).for_each(|side| *side = kept);
        }
        self
    }
}
