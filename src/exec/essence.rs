//! A program without its layout, its comments, most of its names and the code that no run can reach.
//!
//! Two solutions of one task with equal essences behave alike on every input, and cost the engines the same.

use std::collections::BTreeSet;

use super::Job;
use crate::exercise::Solution;
use crate::ir::{Body, Class, Dispatch, Handler, Instr, Method, Name, Type, Word};

#[derive(PartialEq, Eq, Hash)]
pub struct Essence {
    /// The entry's types, and each class's supertypes and fields.
    outline: Vec<String>,
    methods: Vec<Routine>,
    /// What the executors read off the whole program, reached or not.
    traits: [bool; 3],
}

#[derive(PartialEq, Eq, Hash)]
struct Routine {
    class: Name,
    selector: Name,
    /// Whether it is static, is private, and counts as a step.
    flags: [bool; 3],
    code: Vec<Instr>,
    handlers: Vec<Handler>,
}

type Member<'a> = (&'a Class, &'a Method, &'a Body);

/// The entry, every method that is not static, and the static ones that those call, in the order of their first mention.
fn reachable(solution: &Solution) -> Vec<Member<'_>> {
    let is_entry = |it: &Member| it.0.name == solution.entry.class && it.1.selector == solution.entry.selector;
    let (mut reached, mut rest): (Vec<Member>, Vec<Member>) = solution.own.bodies().partition(is_entry);
    // The teacher's code may call any of them.
    let is_all_open = reached.is_empty() || solution.adapter.is_some();
    reached.extend(rest.extract_if(.., |it| is_all_open || !it.1.is_static || it.1.selector.starts_with('<')));
    for next in 0.. {
        let Some(&(.., body)) = reached.get(next) else { break };
        for instr in &body.code {
            if let Instr::Call { callee, dispatch: Dispatch::Static, .. } = instr {
                reached.extend(rest.extract_if(.., |it| it.1.selector == callee.selector));
            }
        }
    }
    reached
}

impl Job<'_> {
    /// The whole numbers and the texts that are written in the code that it may reach.
    pub fn literals(&self) -> BTreeSet<Vec<Word>> {
        reachable(self.code).into_iter().flat_map(|(.., body)| &body.code).flat_map(Instr::literals).collect()
    }

    /// `None` where the teacher's code calls the solution, and so is compiled anew for each.
    pub fn essence(&self) -> Option<Essence> {
        let (entry, members) = (&self.code.entry, reachable(self.code));
        let is_entry = |it: &&Member| it.0.name == entry.class && it.1.selector == entry.selector;
        let main = members.first().filter(is_entry).filter(|_| self.code.adapter.is_none())?.0;
        let returns = entry.returns.as_ref().map(ToString::to_string).unwrap_or_default();
        let asks_for_a_class = |instr: &Instr| match instr {
            Instr::Call { callee, .. } => &*callee.selector == "getClass()",
            _ => matches!(instr, Instr::ClassId { .. }),
        };
        let is_name_seen = main.superclass.as_deref() != Some("java.lang.Object")
            || returns.contains("Object")
            || !self.code.others.is_empty()
            || members.iter().any(|it| it.2.code.iter().any(asks_for_a_class));
        let class = |name: &Name| if *name == main.name && !is_name_seen { Name::from("") } else { name.clone() };
        let selector = |class: &Name, selector: &Name| {
            let is_this = |it: &Member| it.0.name == *class && it.1.selector == *selector && it.1.is_static;
            let is_unique = members.iter().filter(|it| it.1.selector == *selector).count() == 1;
            let position = members.iter().position(is_this).filter(|_| is_unique && !selector.starts_with('<'));
            position.map_or(selector.clone(), |position| position.to_string().into())
        };
        let renamed = |instr: &Instr| {
            let mut instr = instr.clone();
            match &mut instr {
                Instr::Call { callee, .. } => {
                    (callee.class, callee.selector) = (class(&callee.class), selector(&callee.class, &callee.selector))
                }
                Instr::GetField { field, .. }
                | Instr::SetField { field, .. }
                | Instr::GetStatic { field, .. }
                | Instr::SetStatic { field, .. } => {
                    field.class = class(&field.class);
                }
                Instr::New { class: name, .. } | Instr::Initialise { class: name } => *name = class(name),
                _ => {}
            }
            instr
        };
        let routine = |&(owner, method, body): &Member| Routine {
            class: class(&owner.name),
            selector: selector(&owner.name, &method.selector),
            flags: [method.is_static, method.is_private, body.counts_as_step],
            code: body.code.iter().map(renamed).collect(),
            handlers: body.handlers.clone(),
        };
        let described = |it: &Class| {
            format!("{:?}", (class(&it.name), it.is_interface, &it.superclass, &it.interfaces, &it.fields))
        };
        let parameters: Vec<&Type> = entry.parameters.iter().map(|parameter| &parameter.ty.erased).collect();
        Some(Essence {
            outline: [format!("{returns} {parameters:?}")]
                .into_iter()
                .chain(self.code.own.ir_classes().map(described))
                .collect(),
            methods: members.iter().map(routine).collect(),
            traits: [self.may_exit_normally(), self.skips_prints(), self.has_plain_collections()],
        })
    }
}
