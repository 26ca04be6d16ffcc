//! Whether a solution has code that prints.

use super::Solution;
use crate::ir::{Body, Class, Instr, Method};
use crate::java::Unit;

/// It errs towards yes: a call reaches every method of its selector, and the library may call any of a new object's.
pub fn may_print(solution: &Solution) -> bool {
    let units = std::iter::once(&solution.own).chain(&solution.others);
    let mut unreached: Vec<(&Class, &Method, &Body)> = units.flat_map(|unit| unit.bodies()).collect();
    let entry = &solution.entry;
    let is_start = |class: &Class, method: &Method| {
        method.selector == entry.selector
            || method.selector.starts_with("<clinit>")
            || !entry.is_static && class.name == entry.class && &*method.selector == "<init>()"
    };
    let mut waiting: Vec<_> = unreached.extract_if(.., |(class, method, _)| is_start(class, method)).collect();
    while let Some((.., body)) = waiting.pop() {
        if body.code.iter().any(prints) {
            return true;
        }
        let is_reached = |owner: &Class, method: &Method| {
            body.code.iter().any(|instruction| match instruction {
                Instr::Call { callee, .. } => callee.selector == method.selector,
                Instr::New { class, .. } => *class == owner.name,
                _ => false,
            })
        };
        waiting.extend(unreached.extract_if(.., |(class, method, _)| is_reached(class, method)));
    }
    false
}

/// Whether any of a unit's code prints, other than a `main` that tries it out.
pub fn any_prints(unit: &Unit) -> bool {
    unit.bodies().any(|(_, method, body)| !method.selector.starts_with("main(") && body.code.iter().any(prints))
}

fn prints(instruction: &Instr) -> bool {
    match instruction {
        Instr::GetStatic { field, .. } => &*field.class == "java.lang.System" && &*field.name == "out",
        Instr::Call { callee, .. } => &*callee.class == "java.lang.IO",
        _ => false,
    }
}
