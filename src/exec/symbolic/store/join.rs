//! Reads values as terms or as references, and joins two of them.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::Store;
use crate::budget::Work;
use crate::exec::symbolic::value::{Cases, Choices, NULL, ObjectId, Val};
use crate::ir::Sort;
use crate::term::Term;

const WORK_OF_A_CASE: Work = 60;

impl Store<'_> {
    pub fn term(&mut self, value: Val, sort: Sort) -> Term {
        match value {
            Val::Term(term) if self.terms.sort(term) == sort => term,
            _ => {
                self.is_void |= value != Val::Null;
                self.terms.constant(sort, 0)
            }
        }
    }

    pub fn cases(&self, reference: Val) -> Cases {
        match reference {
            Val::Object(object) => smallvec![(Term::TRUE, object)],
            Val::Choice(number) => Cases::clone(&self.choices.cases[number as usize]),
            Val::Null | Val::Term(_) => smallvec![(Term::TRUE, NULL)],
        }
    }

    pub fn reference(&mut self, mut cases: Cases) -> Val {
        cases.retain(|case| case.0 != Term::FALSE);
        match cases[..] {
            [] | [(_, NULL)] => Val::Null,
            [(_, object)] => Val::Object(object),
            _ => {
                let Choices { cases: known, numbers } = &mut self.choices;
                Val::Choice(*numbers.entry(Rc::new(cases)).or_insert_with_key(|cases| {
                    known.push(cases.clone());
                    known.len() as u32 - 1
                }))
            }
        }
    }

    /// `first` where `selector` holds, and `second` elsewhere.
    pub fn join(&mut self, selector: Term, first: Val, second: Val) -> Val {
        match (first, second) {
            _ if first == second || selector == Term::TRUE => first,
            _ if selector == Term::FALSE => second,
            (Val::Term(term), _) | (_, Val::Term(term)) => {
                let [first, second] = [first, second].map(|value| self.term(value, self.terms.sort(term)));
                Val::Term(self.terms.ite(selector, first, second))
            }
            _ => self.join_references(selector, first, second),
        }
    }

    fn join_references(&mut self, selector: Term, first: Val, second: Val) -> Val {
        let (first, second) = (self.cases(first), self.cases(second));
        let mut objects: SmallVec<[ObjectId; 8]> = first.iter().chain(&second).map(|case| case.1).collect();
        objects.sort_unstable();
        objects.dedup();
        let _ = self.budget.spend(objects.len() as Work * WORK_OF_A_CASE);
        let condition = |cases: &Cases, object| {
            cases.binary_search_by_key(&object, |case| case.1).map_or(Term::FALSE, |at| cases[at].0)
        };
        let joined = |object| (self.terms.ite(selector, condition(&first, object), condition(&second, object)), object);
        let cases = objects.into_iter().map(joined).collect();
        self.reference(cases)
    }

    /// The value that each case gives, joined. Cases that give nothing are known not to happen.
    pub fn across(
        &mut self,
        cases: &[(Term, ObjectId)],
        mut value: impl FnMut(&mut Self, ObjectId) -> Option<Val>,
    ) -> Val {
        let _ = self.budget.spend(cases.len() as Work * WORK_OF_A_CASE);
        let mut joined = None;
        for &(condition, object) in cases {
            if let Some(value) = value(self, object) {
                joined = Some(joined.map_or(value, |rest| self.join(condition, value, rest)));
            }
        }
        joined.unwrap_or(Val::Null)
    }

    /// The condition under which a reference is one of the objects that `test` picks.
    pub fn among(&mut self, cases: &[(Term, ObjectId)], test: impl Fn(ObjectId) -> bool) -> Term {
        let picked = cases.iter().filter(|case| test(case.1)).count();
        // The shorter side gives the smaller term, and gives the same one for a test and its opposite.
        let wanted =
            picked * 2 < cases.len() || picked * 2 == cases.len() && cases.first().is_some_and(|case| test(case.1));
        let side = cases
            .iter()
            .filter(|case| test(case.1) == wanted)
            .fold(Term::FALSE, |any, case| self.terms.or(any, case.0));
        if wanted { side } else { self.terms.not(side) }
    }
}
