//! `howwrong.Host`, on terms.

use super::Executor;
use super::state::{Next, State};
use super::store::{Store, WORK_OF_AN_ITEM};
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
                let a = self.store.term(a, sort);
                Val::Term(self.store.terms.unary(op, a))
            }
            Intrinsic::Binary(op, sort) => {
                let [a, b] = [a, b].map(|value| self.store.term(value, sort));
                Val::Term(self.store.terms.binary(op, a, b))
            }
            Intrinsic::Unsupported | Intrinsic::Unknown | Intrinsic::Intern => return Err(Next::UNKNOWN),
            Intrinsic::UnknownChars => Val::Object(UNKNOWN),
            Intrinsic::Copy => {
                let (from, to) = (self.store.dereference(state, a)?, self.store.dereference(state, c)?);
                let [from_index, to_index, count] = [b, d, e].map(|value| self.store.term(value, Sort::Int));
                self.store.copy(state, (&from, from_index), (to, to_index), count).map(|()| Val::Null)?
            }
            Intrinsic::Slice => {
                let (arrays, [start, length]) =
                    (self.store.dereference(state, a)?, [b, c].map(|value| self.store.term(value, Sort::Int)));
                self.slice(state, &arrays, start, length)?
            }
            Intrinsic::SameItems => Val::Term(self.same_items(state, a, b)?),
            Intrinsic::Length => self.for_each_object(state, a, |this, class, length| {
                this.program.layout(class).item.map_or_else(|| this.terms.int(-1), |_| length)
            })?,
            Intrinsic::ClassId => self.for_each_object(state, a, |this, class, _| this.terms.int(class.0 as i32))?,
            Intrinsic::NewRow => {
                let (rows, length) = (self.store.dereference(state, a)?, self.store.term(b, Sort::Int));
                let class = self.one_class(state, &rows)?;
                Val::Object(self.store.new_array(
                    state,
                    self.store.program.layout(class).item.unwrap_or(class),
                    length,
                )?)
            }
            Intrinsic::ShallowCopy => self.shallow_copy(state, a)?,
            Intrinsic::IsSubclass => {
                let (class, of) = (self.known(a, Sort::Int)?, self.known(b, Sort::Int)?);
                Val::Term(Term::bool(self.store.program.is_subtype(ClassId(class as u32), ClassId(of as u32))?))
            }
            Intrinsic::ClassName | Intrinsic::SimpleName => {
                let class = ClassId(self.known(a, Sort::Int)? as u32);
                let name = self.store.program.visible_name(class, which == Intrinsic::SimpleName)?;
                let text = self.store.text(&name);
                self.store.new_string(state, Some(&text))?
            }
            Intrinsic::ComparesReferences => Val::Term(Term::bool(self.job.compares_references)),
            Intrinsic::OutputIsCompared => Val::Term(Term::bool(self.job.reads_output)),
            Intrinsic::Print if !self.job.reads_output => Val::Null,
            Intrinsic::Print => self.print(state, a).map(|()| Val::Null)?,
            Intrinsic::OfClasses(_) => Val::Term(Term::FALSE),
            Intrinsic::Input => self.stdin,
            Intrinsic::NoteRead | Intrinsic::NoteDrawn(_) => Val::Null,
            Intrinsic::Folder => self.folder,
            Intrinsic::Setting(which) => Val::Term(self.store.terms.constant(Sort::Long, self.job.setting(which))),
            Intrinsic::Draw => Val::Term(self.draw(a)),
            Intrinsic::Exit => return Err(Next::End(Ending::Exited)),
            Intrinsic::Fixed => {
                let known =
                    self.known(a, Sort::Double).ok().zip(self.known(b, Sort::Int).ok().filter(|&places| places < 1000));
                let text = known.map(|(value, places)| {
                    self.store.text(&decimal::fixed_text(Sort::Double.decode(value), places as usize))
                });
                self.store.new_string(state, text.as_ref())?
            }
            Intrinsic::Parse(sort) => {
                let units = self.store.string_text(state, a)?.and_then(|text| text.units(self.store.terms));
                let word = units.and_then(|units| decimal::parse(sort, &units)).ok_or(Next::UNKNOWN)?;
                Val::Term(self.store.terms.constant(sort, word))
            }
        })
    }

    fn known(&mut self, value: Val, sort: Sort) -> Result<Word, Next> {
        let term = self.store.term(value, sort);
        self.store.terms.as_constant(term).ok_or(Next::UNKNOWN)
    }

    /// `describe` gets each object's class and length.
    fn for_each_object(
        &mut self,
        state: &mut State,
        reference: Val,
        describe: impl Fn(&mut Store, ClassId, Term) -> Term,
    ) -> Result<Val, Next> {
        let cases = self.store.dereference(state, reference)?;
        Ok(self.store.across(&cases, |this, id| {
            let (class, length) = (this.object(state, id).class, this.object(state, id).length);
            Some(Val::Term(describe(this, class, length)))
        }))
    }

    fn one_class(&self, state: &State, cases: &Cases) -> Result<ClassId, Next> {
        let mut classes = cases.iter().map(|case| self.store.object(state, case.1).class);
        classes.next().filter(|&first| classes.all(|class| class == first)).ok_or(Next::UNKNOWN)
    }

    fn slice(&mut self, state: &mut State, arrays: &Cases, start: Term, length: Term) -> Result<Val, Next> {
        let class = self.one_class(state, arrays)?;
        let (copy, available) = (self.store.new_array(state, class, length)?, self.store.length(state, arrays));
        let end = self.store.terms.binary(Binary::Add, start, length);
        let fits = self.store.terms.binary(Binary::Le, end, available);
        let is_padded = self.store.guards.recall(self.store.terms, state.guard, fits) != Some(true);
        let most = self.store.terms.interval(available).1 - self.store.terms.interval(start).0.max(0);
        for at in 0..self.store.object(state, copy).cells.size().min(most.clamp(0, u32::MAX.into()) as u32) {
            self.store.afford(WORK_OF_AN_ITEM)?;
            let offset = self.store.terms.int(at as i32);
            let source = self.store.terms.binary(Binary::Add, start, offset);
            let is_inside = if is_padded { self.store.terms.binary(Binary::Lt, source, available) } else { Term::TRUE };
            let item = self.store.item(state, arrays, source);
            self.store.write(state, (is_inside, copy), at, item);
        }
        Ok(Val::Object(copy))
    }

    /// The copies share their layers with the originals.
    fn shallow_copy(&mut self, state: &mut State, reference: Val) -> Result<Val, Next> {
        let mut cases = self.store.dereference(state, reference)?;
        for (_, id) in &mut cases {
            let copy = self.store.object(state, *id).clone();
            self.store.allocated_cells += copy.cells.size() as usize;
            *id = self.store.adopt(state, copy);
        }
        Ok(self.store.reference(cases))
    }

    fn same_items(&mut self, state: &mut State, left: Val, right: Val) -> Result<Term, Next> {
        let (left, right) = (self.store.dereference(state, left)?, self.store.dereference(state, right)?);
        let lengths = [&left, &right].map(|arrays| self.store.length(state, arrays));
        let mut is_same = self.store.terms.binary(Binary::Eq, lengths[0], lengths[1]);
        // Either length will do, and a known one gives simpler terms.
        let length = lengths[usize::from(self.store.terms.as_constant(lengths[1]).is_some())];
        for at in 0..self.store.terms.interval(lengths[0]).1.min(self.store.terms.interval(lengths[1]).1) {
            if is_same == Term::FALSE {
                break;
            }
            self.store.afford(WORK_OF_AN_ITEM)?;
            let at = self.store.terms.int(at as i32);
            let items = [&left, &right].map(|arrays| self.store.item(state, arrays, at));
            let Some(&Val::Term(typed)) = items.iter().find(|&&item| item != Val::Null) else { continue };
            let [a, b] = items.map(|item| self.store.term(item, self.store.terms.sort(typed)));
            let (is_past, is_equal) =
                (self.store.terms.binary(Binary::Le, length, at), self.store.terms.binary(Binary::Eq, a, b));
            let agrees = self.store.terms.or(is_past, is_equal);
            is_same = self.store.terms.and(is_same, agrees);
        }
        Ok(is_same)
    }

    fn print(&mut self, state: &mut State, string: Val) -> Result<(), Next> {
        let printed = self.store.string_text(state, string)?.ok_or(Next::UNKNOWN)?;
        let mut output = self.store.chars_text(state, state.output)?.ok_or(Next::UNKNOWN)?;
        self.store.append(&mut output, &printed)?;
        state.output = self.store.new_chars(state, &output);
        if output.cells.len() > MAX_OUTPUT { Err(Next::UNKNOWN) } else { Ok(()) }
    }
}
