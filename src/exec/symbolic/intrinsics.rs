//! `howwrong.Host`, on terms.

use super::Executor;
use super::arrays::WORK_OF_AN_ITEM;
use super::state::{Next, State};
use super::value::{Cases, UNKNOWN, Val};
use crate::exec::Ending;
use crate::exec::rules::MAX_OUTPUT;
use crate::ir::{Binary, Sort, Word, decimal};
use crate::link::{ClassId, Intrinsic};
use crate::term::Term;

impl Executor<'_> {
    pub(super) fn intrinsic(&mut self, state: &mut State, which: Intrinsic, arguments: &[Val]) -> Result<Val, Next> {
        let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|at| arguments.get(at).copied().unwrap_or(Val::Null));
        Ok(match which {
            Intrinsic::Unary(op, sort) => {
                let a = self.term(a, sort);
                Val::Term(self.terms.unary(op, a))
            }
            Intrinsic::Binary(op, sort) => {
                let [a, b] = [a, b].map(|value| self.term(value, sort));
                Val::Term(self.terms.binary(op, a, b))
            }
            Intrinsic::Unsupported | Intrinsic::Intern => return Err(Next::UNKNOWN),
            Intrinsic::UnknownChars => Val::Object(UNKNOWN),
            Intrinsic::Copy => {
                let (from, to) = (self.dereference(state, a)?, self.dereference(state, c)?);
                let [from_index, to_index, count] = [b, d, e].map(|value| self.term(value, Sort::Int));
                self.copy(state, (&from, from_index), (to, to_index), count).map(|()| Val::Null)?
            }
            Intrinsic::Slice => {
                let (arrays, [start, length]) =
                    (self.dereference(state, a)?, [b, c].map(|value| self.term(value, Sort::Int)));
                self.slice(state, &arrays, start, length)?
            }
            Intrinsic::SameItems => Val::Term(self.same_items(state, a, b)?),
            Intrinsic::Length => self.for_each_object(state, a, |this, class, length| {
                this.program.layout(class).item.map_or_else(|| this.terms.int(-1), |_| length)
            })?,
            Intrinsic::ClassId => self.for_each_object(state, a, |this, class, _| this.terms.int(class.0 as i32))?,
            Intrinsic::NewRow => {
                let (rows, length) = (self.dereference(state, a)?, self.term(b, Sort::Int));
                let class = self.one_class(state, &rows)?;
                Val::Object(self.new_array(state, self.program.layout(class).item.unwrap_or(class), length)?)
            }
            Intrinsic::ShallowCopy => self.shallow_copy(state, a)?,
            Intrinsic::ClassName | Intrinsic::SimpleName => {
                let class = ClassId(self.known(a, Sort::Int)? as u32);
                let name = self.program.visible_name(class, which == Intrinsic::SimpleName)?;
                let text = self.text(&name);
                self.new_string(state, Some(&text))?
            }
            Intrinsic::OutputIsCompared => Val::Term(Term::bool(self.job.reads_output)),
            Intrinsic::Print if !self.job.reads_output => Val::Null,
            Intrinsic::Print => self.print(state, a).map(|()| Val::Null)?,
            Intrinsic::Input => self.stdin,
            Intrinsic::Exit => return Err(Next::End(Ending::Exited)),
            Intrinsic::Fixed => {
                let known =
                    self.known(a, Sort::Double).ok().zip(self.known(b, Sort::Int).ok().filter(|&places| places < 1000));
                let text = known.map(|(value, places)| {
                    self.text(&decimal::fixed_text(Sort::Double.decode(value), places as usize))
                });
                self.new_string(state, text.as_ref())?
            }
            Intrinsic::Parse(sort) => {
                let units = self.string_text(state, a)?.and_then(|text| text.units(self.terms));
                let word = units.and_then(|units| decimal::parse(sort, &units)).ok_or(Next::UNKNOWN)?;
                Val::Term(self.terms.constant(sort, word))
            }
        })
    }

    fn known(&mut self, value: Val, sort: Sort) -> Result<Word, Next> {
        let term = self.term(value, sort);
        self.terms.as_constant(term).ok_or(Next::UNKNOWN)
    }

    /// `describe` gets each object's class and length.
    fn for_each_object(
        &mut self,
        state: &mut State,
        reference: Val,
        describe: impl Fn(&mut Self, ClassId, Term) -> Term,
    ) -> Result<Val, Next> {
        let cases = self.dereference(state, reference)?;
        Ok(self.across(&cases, |this, id| {
            let (class, length) = (this.object(state, id).class, this.object(state, id).length);
            Some(Val::Term(describe(this, class, length)))
        }))
    }

    fn one_class(&self, state: &State, cases: &Cases) -> Result<ClassId, Next> {
        let mut classes = cases.iter().map(|case| self.object(state, case.1).class);
        classes.next().filter(|&first| classes.all(|class| class == first)).ok_or(Next::UNKNOWN)
    }

    fn slice(&mut self, state: &mut State, arrays: &Cases, start: Term, length: Term) -> Result<Val, Next> {
        let class = self.one_class(state, arrays)?;
        let (copy, available) = (self.new_array(state, class, length)?, self.length(state, arrays));
        let end = self.terms.binary(Binary::Add, start, length);
        let fits = self.terms.binary(Binary::Le, end, available);
        let is_padded = self.guards.recall(self.terms, state.guard, fits) != Some(true);
        let most = self.terms.interval(available).1 - self.terms.interval(start).0.max(0);
        for at in 0..self.object(state, copy).cells.size().min(most.clamp(0, u32::MAX.into()) as u32) {
            self.afford(WORK_OF_AN_ITEM)?;
            let offset = self.terms.int(at as i32);
            let source = self.terms.binary(Binary::Add, start, offset);
            let is_inside = if is_padded { self.terms.binary(Binary::Lt, source, available) } else { Term::TRUE };
            let item = self.item(state, arrays, source);
            self.write(state, (is_inside, copy), at, item);
        }
        Ok(Val::Object(copy))
    }

    /// The copies share their layers with the originals.
    fn shallow_copy(&mut self, state: &mut State, reference: Val) -> Result<Val, Next> {
        let mut cases = self.dereference(state, reference)?;
        for (_, id) in &mut cases {
            let copy = self.object(state, *id).clone();
            self.allocated_cells += copy.cells.size() as usize;
            *id = self.adopt(state, copy);
        }
        Ok(self.reference(cases))
    }

    fn same_items(&mut self, state: &mut State, left: Val, right: Val) -> Result<Term, Next> {
        let (left, right) = (self.dereference(state, left)?, self.dereference(state, right)?);
        let lengths = [&left, &right].map(|arrays| self.length(state, arrays));
        let mut is_same = self.terms.binary(Binary::Eq, lengths[0], lengths[1]);
        // Either length will do, and a known one gives simpler terms.
        let length = lengths[usize::from(self.terms.as_constant(lengths[1]).is_some())];
        for at in 0..self.terms.interval(lengths[0]).1.min(self.terms.interval(lengths[1]).1) {
            if is_same == Term::FALSE {
                break;
            }
            self.afford(WORK_OF_AN_ITEM)?;
            let at = self.terms.int(at as i32);
            let items = [&left, &right].map(|arrays| self.item(state, arrays, at));
            let Some(&Val::Term(typed)) = items.iter().find(|&&item| item != Val::Null) else { continue };
            let [a, b] = items.map(|item| self.term(item, self.terms.sort(typed)));
            let (is_past, is_equal) = (self.terms.binary(Binary::Le, length, at), self.terms.binary(Binary::Eq, a, b));
            let agrees = self.terms.or(is_past, is_equal);
            is_same = self.terms.and(is_same, agrees);
        }
        Ok(is_same)
    }

    fn print(&mut self, state: &mut State, string: Val) -> Result<(), Next> {
        let printed = self.string_text(state, string)?.ok_or(Next::UNKNOWN)?;
        let mut output = self.chars_text(state, state.output)?.ok_or(Next::UNKNOWN)?;
        self.append(&mut output, &printed)?;
        state.output = self.new_chars(state, &output);
        if output.cells.len() > MAX_OUTPUT { Err(Next::UNKNOWN) } else { Ok(()) }
    }
}
