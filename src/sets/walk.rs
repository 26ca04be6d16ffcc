//! Visits a shape's inputs by their indices, cheaply when they come in order.

use crate::exercise::Value;
use crate::input::Shape;
use crate::ir::Word;

/// Up to this far, counting on is quicker than dividing the index out again.
const NEAR: u64 = 16;

pub struct Walk<'a> {
    shape: &'a Shape,
    index: u64,
    assignment: Vec<Word>,
    arguments: Vec<Value>,
}

impl<'a> Walk<'a> {
    pub fn new(shape: &'a Shape) -> Walk<'a> {
        Walk { shape, index: 0, assignment: shape.at(0), arguments: Vec::new() }
    }

    pub fn assignment(&mut self, index: u64) -> &[Word] {
        match index.checked_sub(self.index) {
            Some(distance @ ..NEAR) => (0..distance).for_each(|_| self.count_on()),
            _ => self.assignment = self.shape.at(index),
        }
        self.index = index;
        &self.assignment
    }

    pub fn arguments(&mut self, index: u64) -> &[Value] {
        self.assignment(index);
        self.shape.fill(&self.assignment, &mut self.arguments);
        &self.arguments
    }

    fn count_on(&mut self) {
        for (value, variable) in self.assignment.iter_mut().zip(self.shape.variables.iter()) {
            let later = variable.ranges.partition_point(|range| range.1 <= *value);
            if let Some(range) = variable.ranges.get(later) {
                *value = range.0.max(*value + 1);
                return;
            }
            *value = variable.ranges[0].0;
        }
    }
}
