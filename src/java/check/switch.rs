//! Switch statements and expressions (JLS 14.11, 15.28).

use super::frame::JumpKind;
use super::open::{Choice, Chooser, Open};
use super::pattern::{bind, both, is_instance};
use super::rules::completion::all_complete;
use super::rules::convert::to_primitive;
use super::rules::exhaustive::{Cover, uncovered};
use super::{Checked, Checker, error, hidden_local};
use crate::ir::{self, Callee, Dispatch, Primitive, Sort, Span};
use crate::java::Release;
use crate::java::advice::{self, a};
use crate::java::symbols::ClassRef;
use crate::java::syntax::ast::{self, ClassKind};
use crate::java::typed::{Call, Case, CaseLabel, Constant, Expr, ExprKind, Local, StmtKind, Switch};
use crate::java::types::{ENUM, STRING, Type};

/// The value that a switch chooses by, and what the cases so far make of it.
struct Selector {
    ty: Type,
    /// Holds the value, where cases test it one by one.
    variable: Option<Local>,
    /// Those of the cases with no guard.
    covers: Vec<Cover>,
    /// Each constant's class and value. `null` has no value.
    constants: rustc_hash::FxHashSet<(String, Option<CaseLabel>)>,
}

impl Checker<'_> {
    pub(super) fn switch_statement(&mut self, written: &ast::Switch) -> Checked<StmtKind> {
        self.switch(written, JumpKind::Switch, written.selector.span).map(StmtKind::Switch)
    }

    pub(super) fn switch_expression(&mut self, written: &ast::Switch, span: Span) -> Checked<Open> {
        let outer = std::mem::take(&mut self.frame.results);
        let switch = self.switch(written, JumpKind::SwitchExpression, span);
        let (results, switch) = (std::mem::replace(&mut self.frame.results, outer), switch?);
        if results.is_empty() {
            return error(span, "this switch is used as a value, but no case gives one");
        }
        Ok(Open::Choice(Box::new(Choice { chooser: Chooser::Switch(switch), results, span })))
    }

    fn enum_class(&self, ty: &Type) -> Option<ClassRef> {
        ty.bound().class().map(|ty| self.table.class(&ty.name)).filter(|class| class.kind == ClassKind::Enum)
    }

    /// Whether plain constants can be the cases for this type.
    fn has_constants(&self, ty: &Type) -> bool {
        ty.unboxed().is_some_and(|it| it.sort() == Sort::Int) || ty.is_class(STRING) || self.enum_class(ty).is_some()
    }

    fn switch(&mut self, written: &ast::Switch, kind: JumpKind, span: Span) -> Checked<Box<Switch>> {
        let value = self.value(&written.selector)?;
        let (ty, value_span, is_expression) = (value.ty.bound(), value.span, kind == JumpKind::SwitchExpression);
        let is_tested = written.has_patterns_or_null() || !self.has_constants(&ty);
        if is_tested && (!ty.is_reference() || self.table.dialect.release < Release::Java21) {
            let message = match self.has_constants(&ty) {
                true => format!("a pattern or `null` needs a switch on an object, not on {}", a(&ty)),
                false => format!("a switch works on an `int`, a `char`, a `String` or an enum, not on {}", a(&ty)),
            };
            return error(value_span, message);
        }
        let variable = is_tested.then(|| hidden_local("selector", value.ty.clone(), value_span));
        let value = match (&variable, ty.unboxed()) {
            (Some(it), _) if written.cases.iter().any(|it| it.labels.iter().any(ast::Expr::is_null)) => {
                bind(it, value, value_span)
            }
            (Some(it), _) => bind(it, value.wrap(ExprKind::NotNull, it.ty.clone()), value_span),
            (None, Some(primitive)) => to_primitive(value, primitive),
            (None, None) => Expr { ty: ty.clone(), ..value },
        };
        let mut selector = Selector { ty, variable, covers: Vec::new(), constants: Default::default() };
        let (cases, target, _) = self.scoped(|this| this.jumpable(kind, |this| this.cases(written, &mut selector)))?;
        let has_default = cases.iter().any(|case| case.is_default);
        if let Some(missing) = (!has_default && (is_expression || is_tested))
            .then(|| uncovered(self.table, &selector.ty, &selector.covers))
            .flatten()
        {
            let why = if is_expression { "is used as a value" } else { "has to cover every value" };
            let case = if missing == selector.ty.raw().to_string() {
                String::new()
            } else {
                format!(" or a case for `{missing}`")
            };
            return error(span, format!("this switch {why}, so it needs a `default`{case}"));
        }
        let is_exhaustive = has_default || is_expression || is_tested;
        Ok(Box::new(Switch { target, value, cases, has_arrows: written.has_arrows, is_exhaustive }))
    }

    fn cases(&mut self, written: &ast::Switch, selector: &mut Selector) -> Checked<Vec<Case>> {
        let mut cases = Vec::new();
        for (index, case) in written.cases.iter().enumerate() {
            let (earlier, later) = (&written.cases[..index], &written.cases[index + 1..]);
            self.check_order(case, earlier.iter().find(|it| it.is_default), selector)?;
            let (mut checked, variables) = self.case_labels(case, selector)?;
            if !variables.is_empty() && !written.has_arrows {
                let is_fallen_into = !case.body.is_empty() && earlier.last().is_some_and(|it| all_complete(&it.body));
                if is_fallen_into || case.body.is_empty() && later.iter().any(|it| !it.body.is_empty()) {
                    return error(
                        case.span,
                        "a pattern with variables cannot share its code with another case: is a `break` missing?",
                    );
                }
            }
            // Later cases see the variables that this one's statements declare, but not those of its pattern.
            let outer = self.here.scope.clone();
            self.bind(&variables)?;
            if let Some(guard) = &case.guard {
                let (guard, bindings) = self.condition(guard)?;
                match guard.truth() {
                    Some(false) => return error(guard.span, "this `when` is never true"),
                    Some(true) => {}
                    None => selector.covers.truncate(selector.covers.len() - case.patterns.len()),
                }
                self.bind(&bindings.when_true)?;
                checked.guard = Some(guard);
            }
            let start = self.here.scope.clone();
            checked.statements = self.statements(&case.body)?;
            if start.depth() > outer.depth() {
                self.here.scope = outer.with_declarations(&self.here.scope, &start);
            }
            cases.push(checked);
        }
        Ok(cases)
    }

    fn check_order(&self, case: &ast::Case, default: Option<&ast::Case>, selector: &Selector) -> Checked<()> {
        let is_covered = || selector.covers.iter().any(|cover| cover.has_all(self.table, &selector.ty));
        let needs_to_be_earlier = !case.patterns.is_empty() || case.labels.iter().any(ast::Expr::is_null);
        match default {
            Some(_) if case.is_default => error(case.span, "this switch already has a `default`"),
            Some(default) if needs_to_be_earlier || !default.labels.is_empty() => {
                error(case.span, "this case has to come before the `default`")
            }
            None if case.is_default && is_covered() => {
                error(case.span, "an earlier pattern matches every value, so this `default` can never be reached")
            }
            _ => Ok(()),
        }
    }

    /// The case without its guard and statements, and the variables of its pattern.
    fn case_labels(&mut self, case: &ast::Case, selector: &mut Selector) -> Checked<(Case, Vec<Local>)> {
        let (mut labels, mut tests, mut variables) = (Vec::new(), Vec::new(), Vec::new());
        let (variable, table) = (selector.variable.clone(), self.table);
        let value = |span| variable.as_ref().map(|variable| Expr::of_local(variable, span));
        let add = |covers: &mut Vec<Cover>, cover: Cover, span| {
            if variable.is_some() && covers.iter().any(|earlier| earlier.dominates(table, &cover)) {
                return error(span, "an earlier case already matches all that this one does: put this one first");
            }
            covers.push(cover);
            Ok(())
        };
        for label in &case.labels {
            let constant = if label.is_null() { None } else { Some(self.case_constant(label, &selector.ty)?) };
            let (ty, constant) = constant.unzip();
            let class = ty.as_ref().map(|ty| ty.erased().to_string()).unwrap_or_default();
            if !selector.constants.insert((class, constant.clone())) {
                return error(label.span, "this switch already has a case for this value");
            }
            let Some((ty, constant)) = ty.zip(constant) else {
                let null = Box::new(Expr::new(ExprKind::Null, Type::Null, label.span));
                tests.extend(value(label.span).map(|it| it.wrap(|it| ExprKind::Same(it, null), Type::BOOLEAN)));
                continue;
            };
            let ordinal = if let CaseLabel::Enum { ordinal, .. } = constant { Some(ordinal) } else { None };
            add(&mut selector.covers, Cover::Constant(ty.clone(), ordinal), label.span)?;
            match &variable {
                Some(variable) => tests.push(equals_constant(variable, &ty, constant, label.span)),
                None => labels.push(constant),
            }
        }
        for pattern in &case.patterns {
            let Some(value) = value(pattern.span) else { continue };
            let matching = self.pattern(value, pattern, pattern.span)?;
            if case.patterns.len() > 1 && !matching.variables.is_empty() {
                return error(pattern.span, "patterns that share a `case` cannot have variables: write `_` for each");
            }
            add(&mut selector.covers, matching.cover, pattern.span)?;
            tests.push(matching.test);
            variables = matching.variables;
        }
        let test =
            tests.into_iter().reduce(|all, next| all.wrap(|all| ExprKind::Or(all, Box::new(next)), Type::BOOLEAN));
        let (is_default, span) = (case.is_default, case.span);
        Ok((Case { labels, test, guard: None, is_default, statements: Vec::new(), span }, variables))
    }

    /// A constant's class and value.
    fn case_constant(&mut self, label: &ast::Expr, ty: &Type) -> Checked<(Type, CaseLabel)> {
        if let (Some(class), ast::ExprKind::Name(name)) = (self.enum_class(ty), &label.kind) {
            return self.enum_label(&class, &name.name, label.span);
        }
        if self.enum_class(ty).is_some() || !self.has_constants(ty) {
            let value = self.value(label)?;
            let (ExprKind::Field(access), ast::ExprKind::Field { .. } | ast::ExprKind::Name(_)) =
                (&value.kind, &label.kind)
            else {
                return error(label.span, format!("a case for {} has to be a pattern or an enum's constant", a(ty)));
            };
            let class = self
                .enum_class(&value.ty)
                .filter(|class| class.name == access.field.class && self.table.is_subtype(&value.ty, ty));
            let Some(class) = class else { return error(label.span, format!("this is not a constant of `{ty}`")) };
            let what = "the name of an enum before a case's constant";
            self.table.dialect.release.require(Release::Java21, what, label.span)?;
            return self.enum_label(&class, &access.field.name, label.span);
        }
        let value = self.expr_as(label, ty)?;
        match if let ExprKind::Box(inner) = &value.kind { inner } else { &value }.as_constant() {
            Some(Constant::Primitive(word)) => Ok((ty.boxed(), CaseLabel::Int(*word as i32))),
            Some(Constant::Text(text)) => Ok((ty.clone(), CaseLabel::Text(text.clone()))),
            None => {
                error(label.span, "a case has to be a constant: a literal, or a `final` variable that is set to one")
            }
        }
    }

    fn enum_label(&self, class: &ClassRef, name: &str, span: Span) -> Checked<(Type, CaseLabel)> {
        let constants = || self.table.fields(class).iter().filter_map(|field| Some((&field.name, field.ordinal?)));
        let Some((name, ordinal)) = constants().find(|(it, _)| &***it == name) else {
            let advice = advice::did_you_mean(advice::nearest(name, constants().map(|(it, _)| &**it)));
            return error(span, format!("`{}` has no constant called `{name}`{advice}", class.this_type()));
        };
        Ok((class.this_type(), CaseLabel::Enum { name: name.clone(), ordinal }))
    }
}

/// Whether `variable` holds a constant of class `ty`.
fn equals_constant(variable: &Local, ty: &Type, constant: CaseLabel, span: Span) -> Expr {
    let value = Expr { ty: ty.clone(), ..Expr::of_local(variable, span) };
    let call = |class: &str, selector: &str, receiver, arguments, ty| {
        let callee = Callee { class: class.into(), selector: selector.into() };
        let call =
            Call { dispatch: Dispatch::Virtual, callee, receiver: Some(receiver), arguments, throws: Vec::new() };
        Expr::new(ExprKind::Call(Box::new(call)), ty, span)
    };
    let (number, wanted) = match constant {
        CaseLabel::Text(text) => {
            return call(STRING, "equals(java.lang.Object)", Expr::of_text(text, span), vec![value], Type::BOOLEAN);
        }
        CaseLabel::Int(number) => (to_primitive(value, Primitive::Int), number),
        CaseLabel::Enum { ordinal, .. } => (call(ENUM, "ordinal()", value, Vec::new(), Type::INT), ordinal),
    };
    let right = Box::new(Expr::of_word(wanted.into(), Primitive::Int, span));
    let is_equal =
        number.wrap(|left| ExprKind::Binary { op: ir::Binary::Eq, swapped: false, left, right }, Type::BOOLEAN);
    both(is_instance(Expr::of_local(variable, span), ty, None, span), is_equal)
}
