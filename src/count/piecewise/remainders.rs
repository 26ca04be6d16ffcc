//! Counts the points of a cell that leave a given remainder, without making a cell for each divisor and quotient.

use super::cell::Cell;
use super::linear::{Linear, floor_div, solve_congruence};

const WORK_PER_LINE: i128 = 70;

/// The points at which `n % d` is `rest`, where `n` is not negative and `d` is positive and not constant.
pub struct Remainders {
    /// `n - rest`.
    multiple: Linear,
    d: Linear,
    /// The parts of the cell with small divisors, and those with large ones, each with the values to try: divisors in
    /// the first, and quotients in the second.
    parts: Vec<(Cell, bool, (i128, i128))>,
}

impl Remainders {
    /// `None` if the numbers are too large.
    pub fn new(cell: &Cell, n: Linear, d: Linear, rest: i128) -> Option<Remainders> {
        let (multiple, most) = (n.plus(-rest), cell.range(n).1);
        let middle = most.isqrt().max(rest + 1);
        let mut parts = Vec::new();
        cell.cut(d.plus(-middle), |part, is_large| {
            let ((least, most), (smallest, largest)) = (part.range(multiple), part.range(d));
            let values = match is_large {
                true => (floor_div(least.max(0), largest), floor_div(most, smallest.max(middle))),
                false => (smallest.max(rest + 1), largest.min(middle - 1)),
            };
            parts.push((part, is_large, values));
        });
        let fits =
            |&(_, is_large, (_, last)): &(Cell, bool, (i128, i128))| !is_large || (multiple - d.times(last)).fits();
        (multiple.fits() && parts.iter().all(fits)).then_some(Remainders { multiple, d, parts })
    }

    pub fn cost(&self) -> i128 {
        self.parts.iter().map(|(_, _, (first, last))| WORK_PER_LINE * (last - first + 1).max(0)).sum()
    }

    /// How many they are, and one of them.
    pub fn count(&self) -> (i128, Option<(i128, i128)>) {
        let (mut count, mut example) = (0, None);
        for (cell, is_large, (first, last)) in &self.parts {
            for value in *first..=*last {
                let found = if *is_large { self.with_quotient(cell, value) } else { self.with_divisor(cell, value) };
                if let Some((more, point)) = found {
                    (count, example) = (count + more, example.or(Some(point)));
                }
            }
        }
        (count, example)
    }

    fn with_quotient(&self, cell: &Cell, quotient: i128) -> Option<(i128, (i128, i128))> {
        let gap = self.multiple - self.d.times(quotient);
        if gap.is_constant() {
            return (gap.c == 0).then(|| (cell.size(), cell.sample()));
        }
        cell.line(gap).map(|(row, [u, v])| (row.width(), (u.c, v.c)))
    }

    fn with_divisor(&self, cell: &Cell, divisor: i128) -> Option<(i128, (i128, i128))> {
        let (row, [u, v]) = cell.line(self.d.plus(-divisor))?;
        let slope = self.multiple.u * u.u + self.multiple.v * v.u;
        let (skipped, period) = solve_congruence(slope, self.multiple.at((u.c, v.c)), divisor)?;
        let count = floor_div(row.width() - 1 - skipped, period) + 1;
        (count > 0).then(|| (count, (u.at((skipped, 0)), v.at((skipped, 0)))))
    }
}
