//! Switch statements and expressions (JLS 14.11, 15.28).

use rustc_hash::FxHashSet;

use super::convert::to_primitive;
use super::jump::JumpKind;
use super::open::{Choice, Chooser, Open};
use super::{Checked, Checker, error};
use crate::ir::{Sort, Span};
use crate::java::advice::{self, a};
use crate::java::symbols::ClassRef;
use crate::java::syntax::ast::{self, ClassKind};
use crate::java::typed::{Case, CaseLabel, Constant, ExprKind, StmtKind, Switch};
use crate::java::types::{STRING, Type};

impl Checker<'_> {
    pub(super) fn switch_statement(&mut self, written: &ast::Switch) -> Checked<StmtKind> {
        self.switch(written, JumpKind::Switch).map(StmtKind::Switch)
    }

    pub(super) fn switch_expression(&mut self, written: &ast::Switch, span: Span) -> Checked<Open> {
        let outer = std::mem::take(&mut self.here.frame.results);
        let switch = self.switch(written, JumpKind::SwitchExpression);
        let (results, switch) = (std::mem::replace(&mut self.here.frame.results, outer), switch?);
        if results.is_empty() {
            return error(span, "this switch is used as a value, but no case gives one");
        }
        if !switch.cases.iter().any(|case| case.is_default) {
            let Some(class) = self.enum_class(&switch.value.ty) else {
                return error(span, "a switch that is used as a value needs a `default`");
            };
            let labels = switch.cases.iter().flat_map(|case| &case.labels);
            let covered: FxHashSet<_> = labels
                .filter_map(|it| if let CaseLabel::Enum { ordinal, .. } = it { Some(ordinal) } else { None })
                .collect();
            if let Some(missing) =
                self.table.fields(&class).iter().find(|it| it.ordinal.is_some_and(|it| !covered.contains(&it)))
            {
                return error(
                    span,
                    format!("this switch is used as a value, so it needs a `default` or a case for `{}`", missing.name),
                );
            }
        }
        Ok(Open::Choice(Box::new(Choice { chooser: Chooser::Switch(switch), results, span })))
    }

    fn enum_class(&self, ty: &Type) -> Option<ClassRef> {
        ty.bound().class().map(|ty| self.table.class(&ty.name)).filter(|class| class.kind == ClassKind::Enum)
    }

    fn switch(&mut self, written: &ast::Switch, kind: JumpKind) -> Checked<Box<Switch>> {
        let mut value = self.value(&written.selector)?;
        let ty = value.ty.bound();
        match ty.unboxed().filter(|primitive| primitive.sort() == Sort::Int) {
            Some(primitive) => value = to_primitive(value, primitive),
            None if ty.is_class(STRING) || self.enum_class(&ty).is_some() => value.ty = ty.clone(),
            None => {
                return error(
                    value.span,
                    format!("a switch works on an `int`, a `char`, a `String` or an enum, not on {}", a(&ty)),
                );
            }
        }
        let (cases, target, _) = self.scoped(|this| this.jumpable(kind, |this| this.cases(written, &ty)))?;
        Ok(Box::new(Switch { target, value, cases, has_arrows: written.has_arrows }))
    }

    fn cases(&mut self, written: &ast::Switch, ty: &Type) -> Checked<Vec<Case>> {
        let (mut cases, mut seen) = (Vec::<Case>::new(), FxHashSet::default());
        for case in &written.cases {
            let is_default = case.labels.is_empty();
            if is_default && cases.iter().any(|earlier| earlier.is_default) {
                return error(case.span, "this switch already has a `default`");
            }
            let mut labels = Vec::new();
            for label in &case.labels {
                let value = self.case_label(label, ty)?;
                if !seen.insert(value.clone()) {
                    return error(label.span, "this switch already has a case for this value");
                }
                labels.push(value);
            }
            cases.push(Case { labels, is_default, statements: self.statements(&case.body)?, span: case.span });
        }
        Ok(cases)
    }

    fn case_label(&mut self, label: &ast::Expr, ty: &Type) -> Checked<CaseLabel> {
        if let Some(class) = self.enum_class(ty) {
            let ast::ExprKind::Name(name) = &label.kind else {
                return error(
                    label.span,
                    format!("a case here is just the name of a constant of `{ty}`, with nothing before it"),
                );
            };
            let mut constants =
                self.table.fields(&class).iter().filter_map(|field| Some((&field.name, field.ordinal?)));
            let advice = advice::nearest(&name.name, constants.clone().map(|(it, _)| &**it));
            return match constants.find(|(it, _)| **it == name.name) {
                Some((name, ordinal)) => Ok(CaseLabel::Enum { name: name.clone(), ordinal }),
                None => error(
                    label.span,
                    format!("`{ty}` has no constant called `{}`{}", name.name, advice::did_you_mean(advice)),
                ),
            };
        }
        let value = self.expr_as(label, ty)?;
        match if let ExprKind::Box(inner) = &value.kind { inner } else { &value }.as_constant() {
            Some(Constant::Primitive(word)) => Ok(CaseLabel::Int(*word as i32)),
            Some(Constant::Text(text)) => Ok(CaseLabel::Text(text.clone())),
            None => {
                error(label.span, "a case has to be a constant: a literal, or a `final` variable that is set to one")
            }
        }
    }
}
