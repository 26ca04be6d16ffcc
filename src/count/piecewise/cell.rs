//! The integer points of a trapezoid: how many they are, and how a line parts them.

use super::linear::{LARGEST, Linear, ceil_div, divide_range, floor_div, floor_sum, solve_congruence};

/// The line `v = (slope * u + offset) / over`, where `over` is positive.
#[derive(Clone, Copy, Debug)]
struct Edge {
    slope: i128,
    offset: i128,
    over: i128,
}

impl Edge {
    fn level(v: i128) -> Edge {
        Edge { slope: 0, offset: v, over: 1 }
    }

    /// The edge of `f >= 0`, and whether that holds from the edge upward, and not below it. `f` depends on `v`.
    fn of(f: Linear) -> (Edge, bool) {
        let rising = if f.v > 0 { f } else { (-f).plus(-1) };
        (Edge { slope: -rising.u, offset: -rising.c, over: rising.v }, f.v > 0)
    }

    /// Not negative from the edge upward.
    fn height(self) -> Linear {
        Linear { u: -self.slope, v: self.over, c: -self.offset }
    }

    /// The first `v` on or above the edge.
    fn at(self, u: i128) -> i128 {
        ceil_div(self.slope * u + self.offset, self.over)
    }

    fn sum(self, first: i128, last: i128) -> i128 {
        floor_sum(last - first + 1, self.slope, self.slope * first + self.offset + self.over - 1, self.over)
    }

    /// A slope and a constant that are not negative at a `u` where every `v` below this edge is also below `other`.
    fn under(self, other: Edge) -> (i128, i128) {
        let slope = other.slope * self.over - self.slope * other.over;
        (slope, other.offset * self.over - (self.offset - 1) * other.over - 1)
    }
}

/// The points with `u` from `first` to `last`, and `v` from the floor up to but not on the ceiling. The floor is
/// nowhere above the ceiling, and the first column has a point.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    first: i128,
    last: i128,
    floor: Edge,
    ceiling: Edge,
    /// The lowest point of the first column.
    lowest: i128,
}

/// A cell in coordinates of its own, and the old coordinates as functions of those.
pub type Chart = (Cell, [Linear; 2]);

impl Cell {
    pub fn rectangle((first, last): (i128, i128), (low, high): (i128, i128)) -> Cell {
        Cell { first, last, floor: Edge::level(low), ceiling: Edge::level(high + 1), lowest: low }
    }

    fn new((mut first, last): (i128, i128), floor: Edge, ceiling: Edge) -> Option<Cell> {
        if first > last {
            return None;
        }
        let mut lowest = floor.at(first);
        if lowest == ceiling.at(first) {
            let start = first;
            let has_points = |end| ceiling.sum(start, end) > floor.sum(start, end);
            let mut end = [(first + 1).min(last), last].into_iter().find(|&end| has_points(end))?;
            while first + 1 < end {
                let middle = (first + end) >> 1;
                *(if has_points(middle) { &mut end } else { &mut first }) = middle;
            }
            (first, lowest) = (end, floor.at(end));
        }
        Some(Cell { first, last, floor, ceiling, lowest })
    }

    /// One of its points.
    pub fn sample(&self) -> (i128, i128) {
        (self.first, self.lowest)
    }

    pub fn size(&self) -> i128 {
        self.ceiling.sum(self.first, self.last) - self.floor.sum(self.first, self.last)
    }

    pub fn width(&self) -> i128 {
        self.last - self.first + 1
    }

    /// Each `u`, with its first `v` and how many it has.
    pub fn columns(&self) -> impl Iterator<Item = (i128, i128, i128)> {
        (self.first..=self.last).map(|u| (u, self.floor.at(u), self.ceiling.at(u) - self.floor.at(u)))
    }

    /// A few points from each end.
    pub fn some_points(&self) -> impl Iterator<Item = (i128, i128)> {
        let ends = |first: i128, last: i128| (first..=last).take(4).chain((first..=last).rev().take(4));
        ends(self.first, self.last)
            .flat_map(move |u| ends(self.floor.at(u), self.ceiling.at(u) - 1).map(move |v| (u, v)))
    }

    /// Bounds on a function, which are tight unless an edge passes between points.
    pub fn range(&self, f: Linear) -> (i128, i128) {
        let at_end = |u: i128| {
            let (floor, top) = (self.floor, Edge { offset: self.ceiling.offset - 1, ..self.ceiling });
            let below = |edge: Edge| floor_div(edge.slope * u + edge.offset, edge.over);
            let (low, high) = (f.at((u, below(floor).min(below(top)))), f.at((u, floor.at(u).max(top.at(u)))));
            (low.min(high), low.max(high))
        };
        let (left, right) = (at_end(self.first), at_end(self.last));
        (left.0.min(right.0), left.1.max(right.1))
    }

    /// Whether `f >= 0`, if the edges show it to be the same on every point. They do on each part of [`Cell::cut`].
    pub fn side(&self, f: Linear) -> Option<bool> {
        let throughout = |(slope, c): (i128, i128)| slope * self.first + c >= 0 && slope * self.last + c >= 0;
        let holds = f.at(self.sample()) >= 0;
        let is_same = if f.v == 0 {
            holds == (f.u * self.last + f.c >= 0)
        } else {
            let (edge, is_upward) = Edge::of(f);
            throughout(if holds == is_upward { edge.under(self.floor) } else { self.ceiling.under(edge) })
        };
        is_same.then_some(holds)
    }

    /// Cuts the cell into at most four, each on one side of `f >= 0`, and says which side.
    pub fn cut(&self, f: Linear, mut part: impl FnMut(Cell, bool)) {
        let mut give = |range, floor, ceiling, holds| {
            if let Some(cell) = Cell::new(range, floor, ceiling) {
                part(cell, holds);
            }
        };
        let (all, floor, ceiling) = ((self.first, self.last), self.floor, self.ceiling);
        if f.v == 0 {
            let [holds, fails] = divide_range(all, f.u, f.c);
            give(holds, floor, ceiling, true);
            return give(fails, floor, ceiling, false);
        }
        let (edge, is_upward) = Edge::of(f);
        let (is_above, is_below) = (edge.under(floor), ceiling.under(edge));
        let [above, rest] = divide_range(all, is_above.0, is_above.1);
        let [below, crossed] = divide_range(rest, is_below.0, is_below.1);
        give(above, floor, ceiling, is_upward);
        give(crossed, edge, ceiling, is_upward);
        give(below, floor, ceiling, !is_upward);
        give(crossed, floor, edge, !is_upward);
    }

    /// A function that is zero on every point, if they plainly lie on a line.
    pub fn carrier(&self) -> Option<Linear> {
        let (floor, ceiling) = (self.floor, self.ceiling);
        let is_thin = (floor.slope, floor.over, floor.offset + 1) == (ceiling.slope, ceiling.over, ceiling.offset);
        if self.first == self.last { Some(Linear::U.plus(-self.first)) } else { is_thin.then(|| floor.height()) }
    }

    /// The points at which `f`, which is not constant, is zero, as a cell that is one row.
    pub fn line(&self, f: Linear) -> Option<Chart> {
        let f = if f.v < 0 || f.v == 0 && f.u < 0 { -f } else { f };
        let (start, step, mut range) = if f.v == 0 {
            let u = floor_div(-f.c, f.u);
            (f.u * u + f.c == 0 && (self.first..=self.last).contains(&u)).then_some(())?;
            ((u, 0), (0, 1), (self.floor.at(u), self.ceiling.at(u) - 1))
        } else {
            let (skipped, period) = solve_congruence(f.u, f.u * self.first + f.c, f.v)?;
            let u = self.first + skipped;
            let start = (u, floor_div(-f.u * u - f.c, f.v));
            (start, (period, floor_div(-f.u * period, f.v)), (0, floor_div(self.last - u, period)))
        };
        for (edge, side) in [(self.floor, 0), (self.ceiling, 1)] {
            let height = edge.height();
            range = divide_range(range, height.u * step.0 + height.v * step.1, height.at(start))[side];
        }
        let along = |start, step| Linear { u: step, v: 0, c: start + step * range.0 };
        let (row, chart) = ((0, range.1 - range.0), [along(start.0, step.0), along(start.1, step.1)]);
        (range.0 <= range.1).then(|| (Cell::rectangle(row, (0, 0)), chart))
    }

    /// Whether [`Cell::residue`] can take these periods.
    pub fn can_stride(&self, (m, k): (i128, i128)) -> bool {
        let fits = |edge: &Edge| edge.slope.abs() * m <= LARGEST && edge.over * k <= LARGEST;
        m <= LARGEST && k <= LARGEST && [self.floor, self.ceiling].iter().all(fits)
    }

    /// The points whose coordinates are `i` modulo `m` and `j` modulo `k`.
    pub fn residue(&self, (i, j): (i128, i128), (m, k): (i128, i128)) -> Option<Chart> {
        let [floor, ceiling] = [self.floor, self.ceiling].map(|edge| Edge {
            slope: edge.slope * m,
            offset: edge.slope * i + edge.offset - edge.over * j,
            over: edge.over * k,
        });
        let cell = Cell::new((ceil_div(self.first - i, m), floor_div(self.last - i, m)), floor, ceiling)?;
        Some((cell, [Linear { u: m, v: 0, c: i }, Linear { u: 0, v: k, c: j }]))
    }

    /// A row as columns of `period` points each, and then what is left over.
    pub fn folded(&self, period: i128) -> impl Iterator<Item = Chart> {
        let whole = floor_div(self.width(), period);
        let chart = [Linear { u: period, v: 1, c: self.first }, Linear::constant(0)];
        let parts = [((0, whole - 1), period), ((whole, whole), self.width() - whole * period)];
        let parts = parts.into_iter().filter(|&((first, last), height)| first <= last && height > 0);
        parts.map(move |(columns, height)| (Cell::rectangle(columns, (0, height - 1)), chart))
    }
}
