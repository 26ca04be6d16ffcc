//! Facts about a body's registers that the executors use to merge, fuse and spot endless loops.

use smallvec::SmallVec;

use crate::ir::{Body, Dispatch, Instr, Label, Operand, Piece, Reg};

/// A set of registers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Registers(SmallVec<[u64; 2]>);

impl Registers {
    fn none(body: &Body) -> Registers {
        Registers(SmallVec::from_elem(0, usize::from(body.registers).div_ceil(64)))
    }

    pub fn contains(&self, Reg(register): Reg) -> bool {
        self.0.get(usize::from(register / 64)).is_some_and(|word| word >> (register % 64) & 1 == 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = Reg> + '_ {
        self.0.iter().enumerate().flat_map(|(at, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| Reg((at * 64) as u16 + rest.trailing_zeros() as u16))
        })
    }

    fn set(&mut self, Reg(register): Reg, present: bool) {
        let (word, bit) = (&mut self.0[usize::from(register / 64)], 1 << (register % 64));
        *word = if present { *word | bit } else { *word & !bit };
    }

    fn include(&mut self, other: &Registers) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }
}

pub struct Dataflow {
    live: Vec<Registers>,
    cursors: Vec<Registers>,
    is_target: Vec<bool>,
}

impl Dataflow {
    pub(super) fn of(body: &Body) -> Dataflow {
        let mut is_target = vec![false; body.code.len() + 1];
        let handlers = body.handlers.iter().map(|handler| handler.target);
        for target in body.code.iter().flat_map(Instr::jumps).chain(handlers) {
            is_target[target as usize] = true;
        }
        let live = needed(body, 0, body.code.len(), |instr, _, before| instr.read().for_each(|r| before.set(r, true)));
        Dataflow { live, cursors: cursors(body), is_target }
    }

    /// The registers that may be read, from just before this instruction on.
    pub fn live(&self, at: Label) -> &Registers {
        &self.live[at as usize]
    }

    /// The registers that walk along an array or string: counted up or down, and yet to be used as an index.
    pub fn cursors(&self, at: Label) -> &Registers {
        &self.cursors[at as usize]
    }

    pub fn is_target(&self, at: Label) -> bool {
        self.is_target[at as usize]
    }

    /// The registers at a loop's head that can affect whether it goes on. A mere tally is not among them, so if these
    /// and the heap repeat, the loop never ends.
    pub fn steering(body: &Body, head: Label, repeat: Label) -> Registers {
        let (start, end) = (head as usize, repeat as usize + 1);
        let at_head = |is_text_a_tally: bool| {
            let mut sets = needed(body, start, end, |instr, result_is_needed, before| {
                let is_harmless = match instr {
                    Instr::Concat { .. } => is_text_a_tally,
                    _ => instr.is_arithmetic() || matches!(instr, Instr::Return { .. }),
                };
                if result_is_needed || !is_harmless {
                    instr.read().for_each(|register| before.set(register, true));
                }
            });
            sets.swap_remove(0)
        };
        let with_text = at_head(false);
        if may_double_text(body, &body.code[start..end], &with_text) { with_text } else { at_head(true) }
    }
}

/// Whether a loop may join two strings that it has itself made longer, and so soon run out of memory. `carried` are the
/// registers that one turn hands to the next.
fn may_double_text(body: &Body, code: &[Instr], carried: &Registers) -> bool {
    let copies = || code.iter().filter(|instr| matches!(instr, Instr::Concat { .. } | Instr::Move { .. }));
    let mut growing = Registers::none(body);
    loop {
        let before = growing.clone();
        for (instr, register) in copies().filter_map(|instr| Some((instr, instr.written()?))) {
            if carried.contains(register) || instr.read().any(|source| growing.contains(source)) {
                growing.set(register, true);
            }
        }
        if growing == before {
            break;
        }
    }
    let is_growing = |piece: &&Piece| matches!(piece, Piece::Text(Operand::Reg(text)) if growing.contains(*text));
    code.iter()
        .any(|instr| matches!(instr, Instr::Concat { pieces, .. } if pieces.iter().filter(is_growing).count() > 1))
}

/// A backward analysis of `start..end`: the registers needed before each instruction, and none at `end`. `add_needs` is
/// told whether the instruction's own result is needed.
fn needed(body: &Body, start: usize, end: usize, add_needs: impl Fn(&Instr, bool, &mut Registers)) -> Vec<Registers> {
    let mut sets = vec![Registers::none(body); end - start + 1];
    let has_loop = body.code[start..end].iter().any(|instr| matches!(instr, Instr::Repeat { .. }));
    let inside = |target: Label| (target as usize).checked_sub(start).filter(|&at| at < end - start);
    loop {
        let mut changed = false;
        for (offset, instr) in body.code[start..end].iter().enumerate().rev() {
            let mut before = if instr.falls_through() { sets[offset + 1].clone() } else { Registers::none(body) };
            instr.jumps().into_iter().filter_map(inside).for_each(|target| before.include(&sets[target]));
            let result_is_needed = instr.written().is_some_and(|register| before.contains(register));
            instr.written().into_iter().for_each(|register| before.set(register, false));
            add_needs(instr, result_is_needed, &mut before);
            let at = (start + offset) as Label;
            for handler in body.handlers.iter().filter(|handler| (handler.from..handler.to).contains(&at)) {
                let Some(target) = inside(handler.target) else { continue };
                sets[target].iter().filter(|&r| r != handler.exception).for_each(|r| before.set(r, true));
            }
            changed |= before != sets[offset];
            sets[offset] = before;
        }
        if !(changed && has_loop) {
            return sets;
        }
    }
}

fn cursors(body: &Body) -> Vec<Registers> {
    let mut counted = Registers::none(body);
    // One that only remembers a position, as `best = i` does, is better merged: `a[best]` is then a running maximum.
    let sums = body.code.iter().filter(|instr| is_sum(instr));
    sums.flat_map(Instr::read).for_each(|register| counted.set(register, true));
    let mut sets = needed(body, 0, body.code.len(), |instr, result_is_needed, before| match instr {
        Instr::GetItem { index: Operand::Reg(index), .. } | Instr::SetItem { index: Operand::Reg(index), .. } => {
            before.set(*index, true);
        }
        Instr::Call { dispatch: Dispatch::Virtual | Dispatch::Direct, callee, .. } if takes_index(&callee.selector) => {
            instr.read().skip(1).for_each(|register| before.set(register, true));
        }
        Instr::Move { .. } | Instr::Unary { .. } | Instr::Binary { .. } if result_is_needed => {
            instr.read().for_each(|register| before.set(register, true));
        }
        _ => {}
    });
    for set in &mut sets {
        set.0.iter_mut().zip(&counted.0).for_each(|(word, counted)| *word &= counted);
    }
    sets
}

fn is_sum(instr: &Instr) -> bool {
    use crate::ir::{Binary, Sort};
    matches!(instr, Instr::Binary { op: Binary::Add | Binary::Sub, sort: Sort::Int, .. })
}

fn takes_index(selector: &str) -> bool {
    ["charAt(int", "substring(int", "get(int", "set(int", "setCharAt(int"]
        .iter()
        .any(|start| selector.starts_with(start))
}
