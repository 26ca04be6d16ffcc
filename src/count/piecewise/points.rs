//! Tries the points of small cells in lanes, many cells to a batch.

use super::Found;
use super::cell::Cell;
use super::linear::Wrapping;
use crate::count::lanes::{Machine, Program};
use crate::ir::{Sort, Word};

pub struct Batch<'a> {
    machine: Machine<'a>,
    /// The values of each input.
    columns: Vec<Vec<Word>>,
}

impl<'a> Batch<'a> {
    pub fn new(program: &'a Program, inputs: usize) -> Batch<'a> {
        Batch { machine: Machine::new(program, usize::MAX), columns: vec![Vec::new(); inputs] }
    }

    pub fn add(&mut self, cell: &Cell, is_row: bool, inputs: &[(Sort, Wrapping)], found: &mut Found) {
        if is_row {
            return self.add_run(cell.sample(), (1, 0), cell.width(), inputs, found);
        }
        for (u, v, count) in cell.columns() {
            self.add_run((u, v), (0, 1), count, inputs, found);
        }
    }

    fn add_run(
        &mut self,
        mut start: (i128, i128),
        step: (i128, i128),
        mut count: i128,
        inputs: &[(Sort, Wrapping)],
        found: &mut Found,
    ) {
        while count > 0 {
            let taken = count.min((self.machine.lanes() - self.columns[0].len()) as i128);
            for (column, &(sort, input)) in self.columns.iter_mut().zip(inputs) {
                let (first, stride) = (input.at(sort, start), if step.0 == 1 { input.u } else { input.v });
                column.extend((0..taken as Word).map(|at| first.wrapping_add(stride.wrapping_mul(at))));
            }
            (start, count) = ((start.0 + step.0 * taken, start.1 + step.1 * taken), count - taken);
            if self.columns[0].len() == self.machine.lanes() {
                self.flush(inputs.iter().map(|input| input.0), found);
            }
        }
    }

    pub fn flush(&mut self, sorts: impl Iterator<Item = Sort>, found: &mut Found) {
        let count = self.columns[0].len();
        for (at, (column, sort)) in self.columns.iter_mut().zip(sorts).enumerate() {
            column.iter_mut().for_each(|value| *value = sort.wrap(*value));
            self.machine.load(at, 0, column.iter().copied());
        }
        self.machine.run(count);
        let flags = self.machine.flags(0);
        let holds = i128::from(flags.iter().sum::<i32>());
        (found.holds, found.fails) = (found.holds + holds, found.fails + count as i128 - holds);
        if let Some(lane) = flags.iter().position(|&flag| flag != 0) {
            found.offer(self.columns.iter().map(|column| column[lane]));
        }
        self.columns.iter_mut().for_each(Vec::clear);
    }
}
