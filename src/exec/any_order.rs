//! Proves that a loop over a collection gives the same result in any order, so that it may see a hash table's items
//! without their hashes.
//!
//! The loop must visit every item, change no object, and only add to totals, raise maxima or set flags. It must also not
//! throw, which only the run can tell.

use crate::ir::{Binary, Dispatch, Instr, Label, Operand, Reg};
use crate::link::Code;

/// The library's methods of these names change nothing.
#[rustfmt::skip]
const READERS: [&str; 23] = [
    "get", "getOrDefault", "containsKey", "contains", "getKey", "getValue", "size", "isEmpty", "length", "charAt", "equals",
    "startsWith", "endsWith", "intValue", "longValue", "doubleValue", "charValue", "booleanValue", "valueOf", "abs", "min",
    "max", "compareTo",
];
/// They may call these, and a loop calls the last three.
const CALLED_BACK: [&str; 5] = ["hashCode", "toString", "iterator", "hasNext", "next"];

fn name(selector: &str) -> &str {
    selector.split_once('(').map_or(selector, |(name, _)| name)
}

/// Whether a program with this method might run it where the library's is expected.
pub(super) fn may_intrude(selector: &str) -> bool {
    READERS.iter().chain(&CALLED_BACK).any(|&known| known == name(selector))
}

/// Whether a program with this instruction may have a collection that reading can change: a map in order of access, or a
/// tree that calls a comparator.
pub(super) fn makes_reading_write(instr: &Instr) -> bool {
    let Instr::Call { callee, .. } = instr else { return false };
    &*callee.selector == "<init>(int,float,boolean)"
        || callee.class.starts_with("java.util.Tree") && &*callee.selector == "<init>(java.util.Comparator)"
}

/// Whether the instruction at `at` makes the iterator of such a loop.
pub(super) fn starts_such_a_loop(code: &Code, at: Label) -> bool {
    let (body, head) = (&code.body, at + 1);
    let Some(end) = body.code.iter().position(|instr| matches!(instr, Instr::Repeat { head: to } if *to == head))
    else {
        return false;
    };
    let Some([made, test, Instr::Branch { condition, when: false, target, .. }, next, turn @ ..]) =
        body.code.get(at as usize..end)
    else {
        return false;
    };
    let Some(cursor) = made.written().filter(|_| matches!(made, Instr::Call { callee, .. } if &*callee.selector == "iterator()" && !callee.class.contains("Stream"))) else {
        return false;
    };
    let calls = |instr: &Instr, wanted: &str| matches!(instr, Instr::Call { callee, arguments, .. } if &*callee.selector == wanted && arguments[..] == [Operand::Reg(cursor)]);
    let stays_inside = |instr: &Instr| instr.jumps().iter().all(|&to| to > head + 2 && to as usize <= end);
    let carried = code.dataflow().live(head);
    calls(test, "hasNext()")
        && calls(next, "next()")
        && test.written().map(Operand::Reg) == Some(*condition)
        && *target as usize > end
        && body.handlers.is_empty()
        && !code.dataflow().live(*target).contains(cursor)
        && [test, next].iter().all(|instr| instr.written().is_some_and(|written| !carried.contains(written)))
        && turn.iter().all(|instr| only_reads(instr) && stays_inside(instr) && instr.read().all(|read| read != cursor))
        && carried.iter().all(|register| is_gathered(register, turn))
}

fn only_reads(instr: &Instr) -> bool {
    use Instr::*;
    match instr {
        Call { callee, .. } => {
            callee.class.starts_with("java.") && READERS.contains(&name(&callee.selector)) && is_plain(&callee.class)
        }
        Move { .. } | Unary { .. } | Binary { .. } | Literal { .. } | Jump { .. } | Branch { .. } | Switch { .. } => {
            true
        }
        Repeat { .. } | GetField { .. } | GetItem { .. } | Length { .. } | CheckCast { .. } | InstanceOf { .. } => true,
        _ => false,
    }
}

/// `get` on a `Supplier` runs anything.
fn is_plain(class: &str) -> bool {
    class.starts_with("java.lang.") || ["Map", "Set", "List", "Entry"].iter().any(|kind| class.ends_with(kind))
}

/// Whether a turn leaves the register alone, or folds a value into it by one operation that commutes.
fn is_gathered(register: Reg, turn: &[Instr]) -> bool {
    #[derive(PartialEq)]
    enum Fold<'a> {
        Sum,
        Extreme(&'a str),
        Flag(Operand),
    }
    let own = Operand::Reg(register);
    let fold = |instr| match instr {
        &Instr::Binary { dst, op: Binary::Add | Binary::Sub, sort, left, right }
            if dst == register && sort.is_integer() =>
        {
            (left == own && right != own).then_some(Fold::Sum)
        }
        &Instr::Move { dst, src: value @ Operand::Const(..) } if dst == register => Some(Fold::Flag(value)),
        Instr::Call { dst, dispatch: Dispatch::Static, callee, arguments } if *dst == Some(register) => {
            let is_extreme = &*callee.class == "java.lang.Math" && ["min", "max"].contains(&name(&callee.selector));
            (is_extreme && arguments.iter().filter(|&&argument| argument == own).count() == 1)
                .then_some(Fold::Extreme(&callee.selector))
        }
        _ => None,
    };
    let mut folds = turn
        .iter()
        .filter(|instr| instr.written() == Some(register) || instr.read().any(|read| read == register))
        .map(fold);
    turn.iter().all(|instr| instr.written() != Some(register))
        || folds.next().flatten().is_some_and(|first| folds.all(|fold| fold.as_ref() == Some(&first)))
}
