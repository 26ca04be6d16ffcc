//! The ways to cut a cell on which a term is not linear, and which is likely to cost least.

use super::cell::Cell;
use super::linear::{Linear, floor_div, floor_mod, gcd_and_factor, solve_congruence};

/// The work of making a cell and evaluating what is left of a formula on it, roughly.
pub const CELL: i128 = 250;

#[derive(Clone, Copy, Debug)]
pub enum Cut {
    /// Where a function is negative and where it is not. This may be the first of as many cuts as there are `pieces`.
    Half { by: Linear, pieces: i128 },
    /// A row for each value of a function.
    Slices(Linear),
    /// A cell for each pair of residues of the coordinates.
    Residues(i128, i128),
    /// A row into columns of this height.
    Fold(i128),
    /// Try every point.
    Points,
}

/// A cell, with what it takes to reason about functions on it.
pub struct Region<'a> {
    pub cell: &'a Cell,
    /// Whether it is a row, on which no function depends on `v`.
    pub is_row: bool,
    /// The work of trying one point.
    pub point: i128,
}

impl Region<'_> {
    pub fn is_not_negative(&self, f: Linear) -> Result<bool, Cut> {
        if f.fits() { self.cell.side(f).ok_or(Cut::Half { by: f, pieces: 1 }) } else { Err(Cut::Points) }
    }

    /// Makes sure that `low <= f < high` throughout, as it is on the sample.
    pub fn keep_between(&self, f: Linear, low: Linear, high: Linear) -> Result<(), Cut> {
        self.is_not_negative(f - high).and_then(|_| self.is_not_negative(f - low)).map(|_| ())
    }

    /// Whether a function is a multiple of `modulus`.
    pub fn is_multiple(&self, f: Linear, modulus: i128) -> Result<bool, Cut> {
        let value = if f.fits() { f.at(self.cell.sample()) } else { return Err(Cut::Points) };
        let rest = floor_mod(value, modulus);
        let (f, (low, high)) = (f.plus(rest - value), if rest == 0 { (0, 1) } else { (1, modulus) });
        let Err(cut) = self.keep_between(f, Linear::constant(low), Linear::constant(high)) else {
            return Ok(rest == 0);
        };
        let wraps = floor_div(self.span(f), modulus);
        if wraps < 2 {
            return Err(cut);
        } else if !self.is_row {
            return Err(self.cheapest([with_pieces(cut, 2 * wraps)].into_iter().chain(self.along_an_axis())));
        }
        match solve_congruence(f.u, rest, modulus).filter(|&(skipped, _)| skipped < self.cell.width()) {
            None => Ok(false),
            Some((_, 1)) => Ok(true),
            Some((skipped, period)) => {
                let by = Linear::U.plus(-self.cell.sample().0 - skipped.max(1));
                let next = Cut::Half { by, pieces: 1 + 2 * floor_div(self.cell.width(), period) };
                Err(self.cheapest([next].into_iter().chain(self.residues(period, 1))))
            }
        }
    }

    /// `floor(n / d)` for a positive constant `d`.
    pub fn floor_div(&self, n: Linear, d: i128) -> Result<Linear, Cut> {
        let level = |n: Linear| {
            let quotient = if n.fits() { floor_div(n.at(self.cell.sample()), d) } else { return Err(Cut::Points) };
            self.keep_between(n, Linear::constant(quotient * d), Linear::constant(quotient * d + d)).map(|()| quotient)
        };
        let mut cut = match level(n) {
            Ok(quotient) => return Ok(Linear::constant(quotient)),
            Err(Cut::Points) => return Err(Cut::Points),
            Err(cut) => with_pieces(cut, 1 + floor_div(self.span(n), d)),
        };
        let whole = Linear { u: floor_div(n.u + (d >> 1), d), v: floor_div(n.v + (d >> 1), d), c: 0 };
        let rest = n - whole.times(d);
        if !whole.is_constant() {
            match level(rest) {
                Ok(quotient) => return Ok(whole.plus(quotient)),
                Err(Cut::Points) => {}
                Err(other) => cut = self.cheaper(cut, with_pieces(other, 1 + floor_div(self.span(rest), d))),
            }
        }
        if matches!(cut, Cut::Half { pieces: ..=3, .. }) {
            return Err(cut);
        }
        let [m, k] = [rest.u, rest.v].map(|slope| floor_div(d, gcd_and_factor(slope, d).0));
        // A fold leaves as many pieces as there are wraps in one period.
        let fold_pays = self.is_row && m > 3 && 3 * m < self.cell.width();
        if fold_pays && (2 + floor_div(rest.u.abs() * m, d)) * 2 < m.min(self.cell.width() * self.point / CELL) {
            return Err(Cut::Fold(m));
        }
        let slices = self.along_an_axis().filter(|&slices| 8 * self.cost(slices) < self.cost(cut));
        Err(self.cheapest([cut].into_iter().chain(self.residues(m, k)).chain(slices)))
    }

    /// `n / d`, where `n` is not negative and `d` is positive but not constant.
    ///
    /// One of the divisor and the quotient is at most the square root of `n`. With either fixed, all is linear.
    pub fn quotient(&self, n: Linear, d: Linear) -> Result<i128, Cut> {
        let quotient = floor_div(n.at(self.cell.sample()), d.at(self.cell.sample()));
        let Err(cut) = self.keep_between(n, d.times(quotient), d.times(quotient + 1)) else { return Ok(quotient) };
        let ((least, most), (smallest, largest)) = (self.cell.range(n), self.cell.range(d));
        let smallest = smallest.max(1);
        let quotients = floor_div(most, smallest) - floor_div(least.max(0), largest) + 1;
        if quotients <= 3 {
            return Err(cut);
        }
        if least < largest {
            // On one side of this the quotient is zero, and on the other so is that of the opposite division.
            self.is_not_negative(n - d)?;
        }
        let divisors = largest - smallest + 1;
        let by_points = floor_div(self.cell.size() * self.point, divisors).max(1);
        let slice = by_points.min(CELL * (4 + n.u.abs().min(n.v.abs())));
        let middle = floor_div(most * 3 * CELL, slice).isqrt();
        let at_once = (3 * CELL * quotients).min(slice * divisors);
        if smallest < middle
            && middle <= largest
            && 3 * at_once > 4 * (slice * (middle - smallest) + 3 * CELL * floor_div(most, middle))
        {
            self.is_not_negative(d.plus(-middle))?;
        }
        Err(match () {
            () if 3 * CELL * quotients < slice * divisors => with_pieces(cut, quotients),
            () if slice == by_points || self.is_row => Cut::Points,
            () => Cut::Slices(d),
        })
    }

    /// A cut that makes one of these functions constant.
    pub fn fixing(&self, functions: impl IntoIterator<Item = Linear>) -> Cut {
        let varying = functions.into_iter().filter(|f| f.fits() && !f.is_constant() && !self.is_row);
        self.cheapest(varying.map(Cut::Slices))
    }

    /// The work that a cut leads to, if its parts need no more.
    pub fn cost(&self, cut: Cut) -> i128 {
        match cut {
            Cut::Points => self.cell.size() * self.point + if self.is_row { 0 } else { 8 * self.cell.width() },
            _ => CELL * self.parts(cut),
        }
    }

    /// About how many parts a cut makes.
    pub fn parts(&self, cut: Cut) -> i128 {
        match cut {
            Cut::Half { pieces, .. } => pieces,
            Cut::Slices(f) => self.span(f) + 1,
            Cut::Residues(m, k) => m * k,
            Cut::Fold(_) => 4,
            Cut::Points => 1,
        }
    }

    fn span(&self, f: Linear) -> i128 {
        let (low, high) = self.cell.range(f);
        high - low
    }

    fn residues(&self, m: i128, k: i128) -> Option<Cut> {
        self.cell.can_stride((m, k)).then_some(Cut::Residues(m, k))
    }

    fn along_an_axis(&self) -> Option<Cut> {
        (!self.is_row).then(|| self.cheaper(Cut::Slices(Linear::U), Cut::Slices(Linear::V)))
    }

    fn cheaper(&self, a: Cut, b: Cut) -> Cut {
        if self.cost(a) <= self.cost(b) { a } else { b }
    }

    fn cheapest(&self, cuts: impl IntoIterator<Item = Cut>) -> Cut {
        cuts.into_iter().fold(Cut::Points, |best, cut| self.cheaper(best, cut))
    }
}

fn with_pieces(cut: Cut, pieces: i128) -> Cut {
    if let Cut::Half { by, .. } = cut { Cut::Half { by, pieces } } else { cut }
}
