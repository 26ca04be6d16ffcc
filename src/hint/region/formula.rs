//! Writes cubes as one Java condition, with shared tests factored out and guards before tests that may throw.

use std::cmp::Reverse;

use super::bits::Bits;
use super::cover::Cube;
use super::literal::Literal;

enum Formula {
    Test(usize),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

/// Java for "one of `cubes` holds", or with `negated` for "none does". It throws on none of `samples`.
pub fn write(literals: &[Literal], cubes: Vec<Cube>, samples: &Bits, negated: bool) -> Option<String> {
    let writer = Writer { literals, negated };
    Some(writer.text(&writer.factor(cubes, samples)?))
}

struct Writer<'a> {
    literals: &'a [Literal],
    negated: bool,
}

impl Writer<'_> {
    /// `reaching` are the samples on which this part is evaluated.
    fn factor(&self, mut cubes: Vec<Cube>, reaching: &Bits) -> Option<Formula> {
        if cubes.iter().any(Vec::is_empty) {
            return Some(Formula::All(Vec::new()));
        }
        let mut alternatives = Vec::new();
        while !cubes.is_empty() {
            let first = match self.most_shared(&cubes, reaching) {
                Some(literal) => literal,
                None => {
                    let guard = self.guard(&cubes[0], reaching)?;
                    cubes[0].push(guard);
                    guard
                }
            };
            let (mut with, without): (Vec<Cube>, Vec<Cube>) = cubes.into_iter().partition(|cube| cube.contains(&first));
            with.iter_mut().for_each(|cube| cube.retain(|&literal| literal != first));
            let mut parts = vec![Formula::Test(first)];
            match self.factor(with, &reaching.and(&self.literals[first].holds))? {
                Formula::All(rest) => parts.extend(rest),
                rest => parts.push(rest),
            }
            alternatives.push(if parts.len() == 1 { parts.remove(0) } else { Formula::All(parts) });
            cubes = without;
        }
        Some(if alternatives.len() == 1 { alternatives.remove(0) } else { Formula::Any(alternatives) })
    }

    fn is_safe(&self, literal: usize, reaching: &Bits) -> bool {
        self.literals[literal].throws.count_shared(reaching) == 0
    }

    fn most_shared(&self, cubes: &[Cube], reaching: &Bits) -> Option<usize> {
        let safe = cubes.iter().flatten().copied().filter(|&literal| self.is_safe(literal, reaching));
        safe.min_by_key(|&literal| {
            let uses = cubes.iter().filter(|cube| cube.contains(&literal)).count();
            // A range reads best from its lower end, and before its exceptions.
            let text = &self.literals[literal].text;
            (Reverse(uses), text.contains("!="), text.len(), text.replace('>', ";"))
        })
    }

    /// The cheapest test that `cube` implies and that keeps its first literal from throwing.
    fn guard(&self, cube: &Cube, reaching: &Bits) -> Option<usize> {
        let inside = cube.iter().fold(reaching.clone(), |inside, &literal| inside.and(&self.literals[literal].holds));
        let guards = |&guard: &usize| {
            let holds = &self.literals[guard].holds;
            self.is_safe(guard, reaching) && inside.is_within(holds) && self.is_safe(cube[0], &reaching.and(holds))
        };
        (0..self.literals.len()).filter(guards).min_by_key(|&guard| self.literals[guard].cost)
    }

    fn text(&self, formula: &Formula) -> String {
        let (parts, is_and) = match formula {
            Formula::Test(literal) if self.negated => return self.literals[*literal].opposite.clone(),
            Formula::Test(literal) => return self.literals[*literal].text.clone(),
            Formula::All(parts) => (parts, !self.negated),
            Formula::Any(parts) => (parts, self.negated),
        };
        if parts.is_empty() {
            return is_and.to_string();
        }
        let enclosed = |part: &Formula| match part {
            Formula::Test(_) => self.text(part),
            _ => format!("({})", self.text(part)),
        };
        parts.iter().map(enclosed).collect::<Vec<_>>().join(if is_and { " && " } else { " || " })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Samples are the numbers below 8.
    fn literal(text: &str, holds: fn(usize) -> bool, throws: fn(usize) -> bool) -> Literal {
        let (holds, throws) = (Bits::from_fn(8, holds), Bits::from_fn(8, throws));
        Literal { text: text.into(), opposite: format!("!{text}"), cost: 1, is_unfamiliar: false, holds, throws }
    }

    fn written(cubes: &[&[usize]], negated: bool) -> String {
        let literals = [
            literal("odd", |n| n % 2 == 1, |_| false),
            literal("big", |n| n > 3, |_| false),
            literal("prime", |n| [2, 3, 5, 7].contains(&n), |_| false),
            literal("divides12", |n| n > 0 && 12 % n == 0, |n| n == 0),
            literal("positive", |n| n > 0, |_| false),
        ];
        write(&literals, cubes.iter().map(|cube| cube.to_vec()).collect(), &Bits::from_fn(8, |_| true), negated)
            .unwrap()
    }

    #[test]
    fn shared_tests_are_written_once() {
        assert_eq!(written(&[&[1, 0], &[2, 0]], false), "odd && (big || prime)");
        assert_eq!(written(&[&[1, 0], &[2, 0]], true), "!odd || (!big && !prime)");
    }

    #[test]
    fn a_test_that_may_throw_is_guarded() {
        assert_eq!(written(&[&[3]], false), "positive && divides12");
        assert_eq!(written(&[&[3, 0]], false), "odd && divides12");
    }
}
