//! Works out new states from old ones in lanes, and adds up their counts.

use super::TRANSITION;
use super::classes::Class;
use super::dont_care::DontCares;
use super::states::{States, Trail};
use crate::budget::{Budget, Exhausted, Work};
use crate::count::lanes::{self, Machine, Program};
use crate::ir::Word;
use crate::term::{Term, Terms};

/// Storing a state that has not been seen.
const NEW_STATE: Work = 40;
/// What a lookup costs more in a table of this many bytes, which has outgrown the nearer caches.
const FAR: (usize, Work) = (4 << 20, 20);

/// Some states, each to be taken with every class of an input.
pub struct Source<'a> {
    pub states: &'a States,
    pub rows: &'a [usize],
    /// The columns that are read, each with the term that stands for it.
    pub columns: &'a [(usize, Term)],
    pub input: Option<Term>,
    pub classes: &'a [Class],
}

pub struct Target<'a> {
    pub states: &'a mut States,
    pub dont_cares: Option<&'a mut DontCares>,
    /// Where the input's values are noted, if one is being taken.
    pub trail: Option<&'a mut Trail>,
    /// The most bytes that the states may take.
    pub room: usize,
}

/// Adds to the target a state with the values of `outputs` for each row and class of the source.
pub fn transfer(
    terms: &Terms,
    source: Source,
    outputs: &[Term],
    target: Target,
    budget: &mut Budget,
) -> Result<(), Exhausted> {
    let columns: Vec<Term> = source.columns.iter().map(|column| column.1).collect();
    let (rows, classes, input) = (source.rows.len(), source.classes.len(), source.input.as_slice());
    // Whichever there are more of go in lanes.
    let rows_in_lanes = rows >= classes;
    let (program, lanes, repeats) = match rows_in_lanes {
        true => (Program::compile(terms, &columns, input, outputs), rows, classes),
        false => (Program::compile(terms, input, &columns, outputs), classes, rows),
    };
    budget.spend(program.cost_to_compile() + program.cost(lanes as Work, repeats as Work))?;
    let mut machine = Machine::new(&program, lanes);
    let mut sink = Sink::new(&source, target);
    let value = |row: usize, column: usize| source.states.value(source.rows[row], column);
    let mut uniforms: Vec<Word> = Vec::new();
    for first in (0..lanes).step_by(machine.lanes()) {
        let block = first..lanes.min(first + machine.lanes());
        if rows_in_lanes {
            for (at, &(column, _)) in source.columns.iter().enumerate() {
                machine.load(at, 0, block.clone().map(|row| value(row, column)));
            }
        } else if source.input.is_some() {
            machine.load(0, 0, source.classes[block.clone()].iter().map(|class| class.value));
        }
        machine.run(block.len());
        for repeat in 0..repeats {
            uniforms.clear();
            let pairs = if rows_in_lanes {
                uniforms.push(source.classes[repeat].value);
                Pairs { row: first, class: repeat, row_step: 1, count: block.len() }
            } else {
                uniforms.extend(source.columns.iter().map(|&(column, _)| value(repeat, column)));
                Pairs { row: repeat, class: first, row_step: 0, count: block.len() }
            };
            machine.repeat(&uniforms);
            sink.absorb(&machine, pairs, budget)?;
        }
    }
    Ok(())
}

/// The row and class of each lane. One of the two goes up from lane to lane.
#[derive(Clone, Copy)]
struct Pairs {
    row: usize,
    class: usize,
    row_step: usize,
    count: usize,
}

impl Pairs {
    #[inline(always)]
    fn at(self, lane: usize) -> (usize, usize) {
        (self.row + lane * self.row_step, self.class + lane * (1 - self.row_step))
    }
}

struct Sink<'a> {
    source: &'a Source<'a>,
    target: Target<'a>,
    /// The counts of the source's rows, with as many limbs as the target's.
    counts: Vec<u64>,
    /// The keys of a block, word by word.
    packed: Vec<u64>,
    /// The keys on which the formula may yet hold, lane by lane.
    keys: Vec<u64>,
    /// The lane of each of those, and the state that it reaches.
    reached: Vec<(usize, usize)>,
}

impl<'a> Sink<'a> {
    fn new<'b: 'a>(source: &'a Source<'a>, target: Target<'b>) -> Sink<'a> {
        let mut counts = vec![0; source.rows.len() * target.states.limbs];
        for (count, &row) in counts.chunks_mut(target.states.limbs).zip(source.rows) {
            count[..source.states.limbs].copy_from_slice(source.states.count(row));
        }
        Sink { source, target, counts, packed: Vec::new(), keys: Vec::new(), reached: Vec::new() }
    }

    fn absorb(&mut self, machine: &Machine, pairs: Pairs, budget: &mut Budget) -> Result<(), Exhausted> {
        let states = &*self.target.states;
        let (words, limbs, before) = (states.layout.words, states.limbs, states.len());
        self.packed.clear();
        self.packed.resize(words * pairs.count, 0);
        lanes::widest(
            #[inline(always)]
            || {
                for (output, field) in states.layout.fields.iter().enumerate() {
                    field.pack(machine.output(output), &mut self.packed[field.word * pairs.count..]);
                }
            },
        );
        // The commonest sizes get loops of their own, which the compiler unrolls.
        match (words, limbs) {
            (1, 1) => self.add_each(pairs, &mut [0], 1),
            (1, 2) => self.add_each(pairs, &mut [0], 2),
            (1, 3) => self.add_each(pairs, &mut [0], 3),
            (1, _) => self.add_each(pairs, &mut [0], limbs),
            _ => self.add_each(pairs, &mut vec![0; words], limbs),
        }

        let Target { states, dont_cares, trail, room } = &mut self.target;
        let lookup = match states.keys.is_direct() {
            true => 0,
            false => 3 * words as Work + if states.bytes() > FAR.0 { FAR.1 } else { 0 },
        };
        let owed = dont_cares.as_mut().map_or(0, |dont_cares| std::mem::take(&mut dont_cares.owed));
        let each = TRANSITION + lookup + limbs as Work / 2;
        budget.spend(each * pairs.count as Work + NEW_STATE * (states.len() - before) as Work + owed)?;
        trail.as_ref().map_or(Ok(()), |trail| trail.check_room())?;
        let bytes = states.bytes() + dont_cares.as_ref().map_or(0, |dont_cares| dont_cares.bytes());
        if bytes <= *room { Ok(()) } else { Err(Exhausted) }
    }

    /// Each stage has a loop to itself, so that its waits for memory overlap.
    #[inline(always)]
    fn add_each(&mut self, pairs: Pairs, scratch: &mut [u64], limbs: usize) {
        let (Target { states, dont_cares, trail, .. }, source) = (&mut self.target, self.source);
        let (words, packed, counts) = (scratch.len(), &self.packed[..], &self.counts[..]);
        self.keys.resize(packed.len(), 0);
        self.reached.resize(pairs.count, (0, 0));
        let (keys, reached, mut kept) = (&mut self.keys[..], &mut self.reached[..], 0);
        let mut keep = |lane: usize, mask: Option<&[u64]>| {
            for word in 0..words {
                keys[kept * words + word] =
                    packed[word * pairs.count + lane] & mask.map_or(u64::MAX, |mask| mask[word]);
            }
            reached[kept].0 = lane;
            kept += 1;
        };
        match dont_cares {
            Some(dont_cares) => dont_cares.sift(packed, scratch, |lane, mask| keep(lane, Some(mask))),
            None => (0..pairs.count).for_each(|lane| keep(lane, None)),
        }

        let (keys, reached) = (keys[..kept * words].chunks_exact(words), &mut reached[..kept]);
        states.keys.expect(keys.clone());
        for (key, (lane, state)) in keys.zip(&mut *reached) {
            *state = states.reach(key, || {
                let (row, class) = pairs.at(*lane);
                let before = source.states.origin(source.rows[row]);
                trail.as_mut().map_or(before, |trail| trail.extend(before, source.classes[class].value))
            });
        }

        for &(lane, state) in &*reached {
            let (row, class) = pairs.at(lane);
            states.add(state, &counts[row * limbs..][..limbs], source.classes[class].size);
        }
    }
}
