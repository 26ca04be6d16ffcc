//! Removes the jumps that lowering each statement by itself leaves behind.

use crate::ir::{Body, Instr, Label};

pub fn each_label(instr: &mut Instr, mut visit: impl FnMut(&mut Label)) {
    match instr {
        Instr::Jump { target } | Instr::Branch { target, .. } | Instr::Repeat { head: target } => visit(target),
        Instr::Switch { cases, default, .. } => {
            cases.iter_mut().map(|(_, target)| target).chain([default]).for_each(visit)
        }
        _ => {}
    }
}

pub fn falls_through(instr: &Instr) -> bool {
    use Instr::*;
    !matches!(instr, Jump { .. } | Switch { .. } | Repeat { .. } | Return { .. } | Throw { .. } | Unsupported { .. })
}

pub fn relabel(body: &mut Body, new: impl Fn(Label) -> Label) {
    for instr in &mut body.code {
        each_label(instr, |label| *label = new(*label));
    }
    for handler in &mut body.handlers {
        (handler.from, handler.to, handler.target) = (new(handler.from), new(handler.to), new(handler.target));
    }
}

pub fn shorten_jumps(body: &mut Body) {
    let is_target = skip_jumps_to_jumps(body);
    let mut is_kept = vec![true; body.code.len()];
    for position in 0..body.code.len() {
        let Instr::Jump { target } = body.code[position] else { continue };
        let next = position as Label + 1;
        is_kept[position] = match position.checked_sub(1).map(|previous| &mut body.code[previous]) {
            _ if target == next => false,
            _ if is_target[position] => true,
            // `if (c) break;` is one branch.
            Some(Instr::Branch { when, target: skip, .. }) if *skip == next => {
                (*when, *skip) = (!*when, target);
                false
            }
            _ => true,
        };
    }
    let mut positions = vec![0];
    for &kept in &is_kept {
        positions.push(positions[positions.len() - 1] + Label::from(kept));
    }
    relabel(body, |label| positions[label as usize]);
    retain(&mut body.code, &is_kept);
    retain(&mut body.spans, &is_kept);
}

/// Returns whether each position is then jumped to.
///
/// A switch keeps its targets, since cases that share one are one decision.
fn skip_jumps_to_jumps(body: &mut Body) -> Vec<bool> {
    let mut is_target = vec![false; body.code.len()];
    for position in (0..body.code.len()).rev() {
        let (before, after) = body.code.split_at_mut(position + 1);
        if let Instr::Jump { target } | Instr::Branch { target, .. } = &mut before[position]
            && let Instr::Jump { target: further } = after[*target as usize - position - 1]
        {
            *target = further;
        }
        each_label(&mut before[position], |target| is_target[*target as usize] = true);
    }
    body.handlers.iter().for_each(|handler| is_target[handler.target as usize] = true);
    is_target
}

fn retain<T>(items: &mut Vec<T>, is_kept: &[bool]) {
    let mut is_kept = is_kept.iter();
    items.retain(|_| is_kept.next() == Some(&true));
}
