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
    !matches!(instr, Jump { .. } | Switch { .. } | Repeat { .. } | Return { .. } | Throw { .. })
}

pub fn relabel(body: &mut Body, new: impl Fn(Label) -> Label) {
    for instr in &mut body.code {
        each_label(instr, |label| *label = new(*label));
    }
    for handler in &mut body.handlers {
        (handler.from, handler.to, handler.target) = (new(handler.from), new(handler.to), new(handler.target));
    }
    for local in &mut body.locals {
        local.scope = new(local.scope.start)..new(local.scope.end);
    }
}

pub fn shorten_jumps(body: &mut Body) {
    skip_jumps_to_jumps(&mut body.code);
    let mut is_reachable = true;
    let is_needed = |(instr, is_target): (&Instr, bool)| {
        let is_needed = is_reachable || is_target;
        is_reachable = is_needed && falls_through(instr);
        is_needed
    };
    let is_target = targets(body);
    let is_kept: Vec<bool> = body.code.iter().zip(is_target).map(is_needed).collect();
    keep(body, &is_kept);
    let is_target = targets(body);
    let is_kept: Vec<bool> = (0..body.code.len()).map(|at| !absorb_jump(&mut body.code, at, is_target[at])).collect();
    keep(body, &is_kept);
}

/// Makes the jump at `position` needless if that is possible, and says whether it is.
fn absorb_jump(code: &mut [Instr], position: usize, is_target: bool) -> bool {
    let Instr::Jump { target } = code[position] else { return false };
    let next = position as Label + 1;
    match code[..position].last_mut() {
        // `if (c) break;` is one branch.
        Some(Instr::Branch { when, target: skip, .. }) if *skip == next && !is_target => {
            (*when, *skip) = (!*when, target);
            true
        }
        _ => target == next,
    }
}

fn keep(body: &mut Body, is_kept: &[bool]) {
    let mut positions = vec![0];
    for &kept in is_kept {
        positions.push(positions[positions.len() - 1] + Label::from(kept));
    }
    relabel(body, |label| positions[label as usize]);
    retain(&mut body.code, is_kept);
    retain(&mut body.spans, is_kept);
}

/// A switch keeps its targets, since cases that share one are one decision.
fn skip_jumps_to_jumps(code: &mut [Instr]) {
    for position in (0..code.len()).rev() {
        let (before, after) = code.split_at_mut(position + 1);
        if let Instr::Jump { target } | Instr::Branch { target, .. } = &mut before[position]
            && let Instr::Jump { target: further } = after[*target as usize - position - 1]
        {
            *target = further;
        }
    }
}

/// Whether each position is jumped to.
fn targets(body: &mut Body) -> Vec<bool> {
    let mut is_target = vec![false; body.code.len()];
    body.code.iter_mut().for_each(|instr| each_label(instr, |target| is_target[*target as usize] = true));
    body.handlers.iter().for_each(|handler| is_target[handler.target as usize] = true);
    is_target
}

fn retain<T>(items: &mut Vec<T>, is_kept: &[bool]) {
    let mut is_kept = is_kept.iter();
    items.retain(|_| is_kept.next() == Some(&true));
}
