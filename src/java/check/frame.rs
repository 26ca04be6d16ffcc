//! The innermost method or lambda: what it returns, and the statements that a jump could leave.

use super::open::Open;
use super::{Checked, error};
use crate::ir::{Name, Span};
use crate::java::syntax::ast::Ident;
use crate::java::typed::Target;
use crate::java::types::Type;

/// The innermost method or lambda.
#[derive(Default)]
pub struct Frame {
    pub returns: Returns,
    pub jumps: Vec<Jump>,
    /// What the innermost lambda returns or switch expression yields, in order.
    pub results: Vec<Open>,
}

#[derive(Clone, Default)]
pub enum Returns {
    #[default]
    Never,
    Declared(Type),
    Inferred,
}

pub struct Jump {
    pub kind: JumpKind,
    pub target: Target,
    pub is_left_by_break: bool,
}

#[derive(PartialEq)]
pub enum JumpKind {
    Loop,
    Switch,
    SwitchExpression,
    Label { name: Name, is_loop: bool },
}

impl Jump {
    pub fn has_label(&self, label: &Ident) -> bool {
        matches!(&self.kind, JumpKind::Label { name, .. } if *name == label.name)
    }
}

impl Frame {
    /// The position of the innermost enclosing statement that passes `test`.
    fn find_jump(
        &self,
        keyword: &str,
        label: Option<&Ident>,
        span: Span,
        test: impl Fn(&JumpKind) -> bool,
    ) -> Checked<usize> {
        let jumps = &self.jumps;
        let is_it = |jump: &Jump| label.map_or_else(|| test(&jump.kind), |label| jump.has_label(label));
        match (jumps.iter().rposition(|jump| is_it(jump) || jump.kind == JumpKind::SwitchExpression), label) {
            (Some(position), _) if is_it(&jumps[position]) => Ok(position),
            (Some(_), _) => error(span, format!("`{keyword}` cannot leave a switch expression: use `yield`")),
            (None, Some(label)) => error(label.span, format!("there is no label `{}` around this", label.name)),
            (None, None) => error(span, format!("`{keyword}` is not inside a loop")),
        }
    }

    pub fn break_target(&mut self, label: Option<&Ident>, span: Span) -> Checked<Target> {
        let position =
            self.find_jump("break", label, span, |kind| matches!(kind, JumpKind::Loop | JumpKind::Switch))?;
        self.jumps[position..].iter_mut().for_each(|jump| jump.is_left_by_break = true);
        Ok(self.jumps[position].target)
    }

    pub fn continue_target(&self, label: Option<&Ident>, span: Span) -> Checked<Target> {
        let inside = &self.jumps[self.find_jump("continue", label, span, |kind| *kind == JumpKind::Loop)?..];
        match inside.iter().find(|jump| !matches!(jump.kind, JumpKind::Label { is_loop: true, .. })) {
            Some(Jump { kind: JumpKind::Loop, target, .. }) => Ok(*target),
            _ => error(span, "`continue` needs the label of a loop"),
        }
    }
}
