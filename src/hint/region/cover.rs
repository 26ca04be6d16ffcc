//! Learns a short condition that tells one group of sample inputs from another, out of a list of tests.

use std::sync::LazyLock;

use super::bits::{Bits, CAPACITY};
use super::literal::Literal;

/// Literals that all hold, by their positions.
pub type Cube = Vec<usize>;

/// How many partial cubes are kept at each length.
const BEAM: usize = 5;
const MOST_LITERALS: usize = 7;
const MOST_CUBES: usize = 8;

/// Of every number of samples, and of two more.
static LOGARITHMS: LazyLock<Vec<f64>> = LazyLock::new(|| (0..CAPACITY + 3).map(|n| libm::log(n as f64)).collect());

/// The samples to accept and to reject, and the tests to do it with.
pub struct Problem<'a> {
    pub literals: &'a [Literal],
    pub accept: &'a Bits,
    pub reject: &'a Bits,
}

struct Partial {
    cube: Cube,
    accepted: Bits,
    let_through: Bits,
}

impl Problem<'_> {
    /// Cubes that between them hold on every sample to accept, and on none to reject.
    pub fn cover(&self) -> Option<Vec<Cube>> {
        let mut cubes: Vec<Cube> = Vec::new();
        let mut left = self.accept.clone();
        while !left.is_empty() {
            if cubes.len() == MOST_CUBES {
                return None;
            }
            let cube = self.widest_cube(&left)?;
            left = left.without(&self.narrow(&left, &cube));
            cubes.push(cube);
        }
        Some(self.tidy(cubes))
    }

    /// Another cover, whose cubes all start with what the samples to accept have in common.
    pub fn cover_within_hull(&self) -> Option<Vec<Cube>> {
        let (hull, let_through) = self.exclude_greedily(self.accept, MOST_LITERALS, 1, false);
        if let_through.is_empty() {
            return Some(vec![self.prune(hull)]);
        }
        let cubes = Problem { reject: &let_through, ..*self }.cover()?;
        Some(cubes.into_iter().map(|cube| self.prune([hull.clone(), cube].concat())).collect())
    }

    /// A cube that holds on no sample to reject, and on as many of `wanted` as its length is worth.
    pub fn widest_cube(&self, wanted: &Bits) -> Option<Cube> {
        let mut beam = vec![Partial { cube: Vec::new(), accepted: wanted.clone(), let_through: self.reject.clone() }];
        let mut best: Option<(f64, Cube)> = None;
        for _ in 0..MOST_LITERALS {
            let (complete, open): (Vec<_>, Vec<_>) =
                self.extend(&beam).into_iter().partition(|partial| partial.let_through.is_empty());
            for partial in complete {
                let cube = self.shortest_for(&partial.accepted, partial.cube);
                let worth = self.worth(&self.narrow(wanted, &cube), &cube);
                if best.as_ref().is_none_or(|(most, _)| worth > *most) {
                    best = Some((worth, cube));
                }
            }
            let most = best.as_ref().map_or(0.0, |(most, _)| *most);
            beam = open.into_iter().filter(|partial| self.worth(&partial.accepted, &partial.cube) > most).collect();
        }
        best.map(|(_, cube)| cube)
    }

    /// At most `most` literals that hold on every sample to accept, and on few of the others.
    pub fn tightest_hull(&self, most: usize) -> Cube {
        let least_gain = (self.reject.count() / 10).max(1);
        self.exclude_greedily(self.accept, most, least_gain, false).0
    }

    /// The samples among `samples` on which `cube` holds.
    pub fn narrow(&self, samples: &Bits, cube: &[usize]) -> Bits {
        cube.iter().fold(samples.clone(), |samples, &literal| samples.and(&self.literals[literal].holds))
    }

    fn cost(&self, cube: &[usize]) -> u32 {
        cube.iter().map(|&literal| self.literals[literal].cost).sum()
    }

    fn worth(&self, accepted: &Bits, cube: &[usize]) -> f64 {
        f64::from(accepted.count()) / f64::from(self.cost(cube) + 60)
    }

    /// The most promising ways to add one literal, by FOIL's information gain for its length.
    fn extend(&self, beam: &[Partial]) -> Vec<Partial> {
        let purity = |good: u32, bad: u32| LOGARITHMS[good as usize] - LOGARITHMS[(good + bad) as usize];
        let at_first = purity(self.accept.count().max(1), self.reject.count() + 1);
        let mut choices: Vec<(f64, usize, usize)> = Vec::new();
        for (from, partial) in beam.iter().enumerate() {
            let (bad_before, cost) = (partial.let_through.count(), self.cost(&partial.cube));
            let good_before = partial.accepted.count();
            let start = at_first.min(purity(good_before, bad_before + 1));
            for (index, literal) in self.literals.iter().enumerate() {
                let good = partial.accepted.count_shared(&literal.holds);
                let bad = if good == 0 { bad_before } else { partial.let_through.count_shared(&literal.holds) };
                if bad < bad_before {
                    let gain = f64::from(good) * (purity(good, bad) - start);
                    choices.push((gain / f64::from(cost + literal.cost + 60), from, index));
                }
            }
        }
        let by_promise =
            |a: &(f64, usize, usize), b: &(f64, usize, usize)| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2)));
        if choices.len() > 8 * BEAM {
            choices.select_nth_unstable_by(8 * BEAM, by_promise);
            choices.truncate(8 * BEAM);
        }
        choices.sort_by(by_promise);

        let mut extended: Vec<Partial> = Vec::new();
        for (_, from, index) in choices {
            let holds = &self.literals[index].holds;
            let (accepted, let_through) = (beam[from].accepted.and(holds), beam[from].let_through.and(holds));
            let is_new = !extended.iter().any(|other| other.accepted == accepted && other.let_through == let_through);
            if is_new && extended.len() < BEAM {
                extended.push(Partial { cube: [&beam[from].cube[..], &[index]].concat(), accepted, let_through });
            }
        }
        extended
    }

    /// The cheaper of `cube` and a new cube for the same samples, without any literal that is not needed.
    fn shortest_for(&self, accepted: &Bits, cube: Cube) -> Cube {
        let cube = self.prune(cube);
        let (other, let_through) = self.exclude_greedily(accepted, MOST_LITERALS, 1, true);
        let other = self.prune(other);
        if let_through.is_empty() && self.cost(&other) < self.cost(&cube) { other } else { cube }
    }

    /// Picks literals that hold on all of `accepted`, each of which rejects at least `least_gain` more samples.
    fn exclude_greedily(&self, accepted: &Bits, most: usize, least_gain: u32, may_be_unfamiliar: bool) -> (Cube, Bits) {
        let is_usable =
            |literal: &Literal| accepted.is_within(&literal.holds) && (may_be_unfamiliar || !literal.is_unfamiliar);
        let usable: Vec<usize> = (0..self.literals.len()).filter(|&index| is_usable(&self.literals[index])).collect();
        let (mut cube, mut let_through) = (Vec::new(), self.reject.clone());
        while cube.len() < most {
            let before = let_through.count();
            let gain = |index: usize| before - let_through.count_shared(&self.literals[index].holds);
            let merit = |index: usize| 4096 * gain(index) / (self.literals[index].cost + 20);
            let useful = usable.iter().copied().filter(|&index| gain(index) >= least_gain);
            let Some(best) = useful.min_by_key(|&index| std::cmp::Reverse(merit(index))) else { break };
            let_through = let_through.and(&self.literals[best].holds);
            cube.push(best);
        }
        (cube, let_through)
    }

    fn prune(&self, mut cube: Cube) -> Cube {
        cube.sort_by_key(|&literal| (self.literals[literal].cost, literal));
        for position in (0..cube.len()).rev() {
            let literal = cube.remove(position);
            if !self.narrow(self.reject, &cube).is_empty() {
                cube.insert(position, literal);
            }
        }
        cube
    }

    /// Shortens each cube to what the others leave it to cover, and drops it if that is nothing.
    fn tidy(&self, mut cubes: Vec<Cube>) -> Vec<Cube> {
        for position in (0..cubes.len()).rev() {
            let cube = cubes.remove(position);
            let own = cubes.iter().fold(self.accept.clone(), |own, other| own.without(&self.narrow(&own, other)));
            if !own.is_empty() {
                cubes.insert(position, self.shortest_for(&own, cube));
            }
        }
        cubes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Samples are the numbers below 64, and the literals say whether each of their bits is set or clear.
    fn bit_tests() -> Vec<Literal> {
        let test = |bit: usize, wanted: usize| Literal {
            text: format!("bit{bit} == {wanted}"),
            opposite: format!("bit{bit} != {wanted}"),
            cost: 10,
            is_unfamiliar: false,
            holds: Bits::from_fn(64, |sample| sample >> bit & 1 == wanted),
            throws: Bits::from_fn(64, |_| false),
        };
        (0..6).flat_map(|bit| [test(bit, 0), test(bit, 1)]).collect()
    }

    #[test]
    fn a_cover_accepts_exactly_the_wanted_samples() {
        let (literals, mut rng) = (bit_tests(), fastrand::Rng::with_seed(5));
        for _ in 0..200 {
            let patterns: Vec<(usize, usize)> = (0..3).map(|_| (rng.usize(1..64), rng.usize(..64))).collect();
            let wanted = |sample: usize| patterns.iter().any(|(mask, bits)| sample & mask == bits & mask);
            let (accept, reject) = (Bits::from_fn(64, wanted), Bits::from_fn(64, |sample| !wanted(sample)));
            if reject.is_empty() {
                continue;
            }
            let problem = Problem { literals: &literals, accept: &accept, reject: &reject };
            let cubes = problem.cover().unwrap();
            let holds = |cube: &Cube, sample| cube.iter().all(|&literal| literals[literal].holds.has(sample));
            assert!(Bits::from_fn(64, |sample| cubes.iter().any(|cube| holds(cube, sample))) == accept);
            assert!(cubes.len() <= 3, "{patterns:?} needs only three cubes, not {cubes:?}");
        }
    }
}
