//! `output::tidy_lines`, on terms.

use crate::input::Row;
use crate::ir::Binary;
use crate::term::{Term, Terms};

/// Each space that may or may not end a line costs a term for every later character.
const MOST_TERMS: usize = 20_000;
const NOTHING: i32 = -1;

pub(super) struct Tidied {
    /// Past the end they are all one value that no character has.
    cells: Vec<Term>,
    /// Where this holds, the cells mean nothing.
    pub is_unsure: Term,
}

pub(super) fn lines(terms: &mut Terms, text: &Row<Term>) -> Tidied {
    let (nothing, limit) = (terms.int(NOTHING), terms.len() + MOST_TERMS);
    // From the end: whether all that follows is blank, and whether only spaces come before the next line end.
    let (mut is_tail, mut ends_line, mut is_unsure) = (Term::TRUE, Term::FALSE, Term::FALSE);
    let mut reversed: Vec<Term> = Vec::new();
    for (at, &cell) in text.cells.iter().enumerate().rev() {
        let at = terms.int(at as i32);
        let is_inside = terms.binary(Binary::Lt, at, text.length);
        let mut among = |ranges: &[(i32, i32)]| {
            let is_among = ranges.iter().fold(Term::FALSE, |any, &(low, high)| {
                let is_between = between(terms, cell, low, high);
                terms.or(any, is_between)
            });
            terms.and(is_inside, is_among)
        };
        let (is_newline, is_space) = (among(&[(10, 10)]), among(&[(9, 9), (11, 12), (0x1c, 0x20)]));
        let is_rare = among(&[(13, 13), (0x1680, 0x3000)]);
        let is_blank = terms.or(is_newline, is_space);
        let stays_tail = terms.and(is_blank, is_tail);
        is_tail = terms.ite(is_inside, stays_tail, Term::TRUE);
        let is_trailing = terms.and(is_space, ends_line);
        ends_line = terms.or(is_newline, is_trailing);
        let is_dropped = terms.ite(is_tail, Term::FALSE, is_trailing);
        is_unsure = terms.or(is_unsure, is_rare);
        reversed.push(terms.ite(is_tail, nothing, cell));
        match is_dropped {
            Term::FALSE => {}
            Term::TRUE => drop(reversed.pop()),
            _ if terms.len() > limit => is_unsure = terms.or(is_unsure, is_dropped),
            _ => {
                for at in (0..reversed.len()).rev() {
                    let next = at.checked_sub(1).map_or(nothing, |next| reversed[next]);
                    reversed[at] = terms.ite(is_dropped, next, reversed[at]);
                }
            }
        }
    }
    reversed.reverse();
    Tidied { cells: reversed, is_unsure }
}

fn between(terms: &mut Terms, cell: Term, low: i32, high: i32) -> Term {
    let [low, high] = [low, high].map(|bound| terms.int(bound));
    if low == high {
        return terms.binary(Binary::Eq, cell, low);
    }
    let (above, below) = (terms.binary(Binary::Le, low, cell), terms.binary(Binary::Le, cell, high));
    terms.and(above, below)
}

impl Tidied {
    pub fn equals(&self, terms: &mut Terms, other: &Tidied) -> Term {
        let nothing = terms.int(NOTHING);
        (0..self.cells.len().max(other.cells.len())).fold(Term::TRUE, |all, at| {
            let [ours, theirs] = [self, other].map(|side| side.cells.get(at).copied().unwrap_or(nothing));
            let is_equal = terms.binary(Binary::Eq, ours, theirs);
            terms.and(all, is_equal)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::output;
    use super::*;
    use crate::exercise::{OutputMode, OutputRule};
    use crate::ir::Sort;
    use crate::term::{Variable, random};

    #[test]
    fn it_agrees_with_the_rule_on_every_short_text() {
        let letter = Variable { sort: Sort::Int, ranges: vec![(10, 10), (32, 33)] };
        let length = Variable::between(Sort::Int, 0, 4);
        let variables = [vec![length; 2], vec![letter; 8]].concat();
        let mut terms = Terms::new(variables.clone());
        let [left, right] = [0, 1].map(|side| {
            let cells = (0..4).map(|at| terms.variable(2 + 4 * side + at)).collect();
            let text = Row { length: terms.variable(side), cells };
            lines(&mut terms, &text)
        });
        assert_eq!([left.is_unsure, right.is_unsure], [Term::FALSE; 2]);
        let is_equal = left.equals(&mut terms, &right);
        for input in random::all_assignments(&variables).into_iter().step_by(7) {
            let text = |side: usize| input[2 + 4 * side..][..input[side] as usize].iter().map(|&unit| unit as u16);
            let [left, right]: [Vec<u16>; 2] = [0, 1].map(|side| text(side).collect());
            let matches = output::matches(
                OutputRule { mode: OutputMode::Lines, ignore_case: false, ignore_prompts: false },
                0.0,
                &left,
                &right,
            );
            assert_eq!(terms.evaluate_all(&input)[is_equal.index()] != 0, matches, "{left:?} and {right:?}");
        }
    }
}
