//! A division of whole numbers that drops a fraction which matters. Most drop one on purpose, so the quotient must be
//! used as a floating-point number, or a different division must be proved to help.

use super::{Evidence, Finding, Fix, telltales};
use crate::grade::Event;
use crate::ir::{Binary, Instr, Operand, Span, Unary};

pub fn find(evidence: &Evidence, fix: Option<&Fix>) -> Option<Finding> {
    let least_contrast = |span: Span| if becomes_floating(evidence, span) { 0.2 } else { f64::INFINITY };
    let mut telltales = telltales(evidence, Event::TruncatingDivision).into_iter();
    let telltale = telltales.find(|each| each.is_to_blame(least_contrast(each.span), fix))?;
    Some(Finding::at(evidence, "integer_division", telltale.span, telltale.run))
}

fn becomes_floating(evidence: &Evidence, division: Span) -> bool {
    let is_converted = |(pair, span): (&[Instr], &Span)| match pair {
        [Instr::Binary { op: Binary::Div, dst, .. }, Instr::Unary { op: Unary::Convert(to), src, .. }] => {
            *span == division && to.is_floating() && *src == Operand::Reg(*dst)
        }
        _ => false,
    };
    evidence.code.calls.bodies().any(|body| body.code.windows(2).zip(&body.spans).any(is_converted))
}
