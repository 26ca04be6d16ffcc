//! What a symbolic run finds around it: its files and its random draws.

use super::state::{Next, State};
use super::value::Val;
use super::{Content, Executor};
use crate::exec::rules::STRING;
use crate::ir::{Binary, Sort, Type};
use crate::term::Term;

impl Executor<'_> {
    pub(super) fn set_surroundings(&mut self, state: &mut State, inputs: &[Content]) -> Result<(), Next> {
        if let Some(Content::Items(row)) = self.job.world.draws.map(|draws| &inputs[draws.input]) {
            let term = |draw: &Content| if let Content::Primitive(_, term) = draw { Some(*term) } else { None };
            self.draws = row.cells.iter().map(term).collect::<Option<_>>().ok_or(Next::UNKNOWN)?;
        }
        let Some(layout) = self.job.folder.clone() else { return Ok(()) };
        let mut cells = Vec::new();
        for (name, template) in &layout.entries {
            let name = self.store.text(name);
            cells.push(self.store.new_string(state, Some(&name))?);
            let text = template.map(|template| self.store.template_text(template, inputs)).transpose()?;
            cells.push(text.map_or(Ok(Val::Null), |text| self.store.new_string(state, text.as_ref()))?);
        }
        let (class, size) = (self.store.program.class_id(&Type::class(STRING).array()), layout.length() as u32);
        let length = self.store.terms.int(size as i32);
        self.folder = Val::Object(self.store.allocate(state, class, length, size, &cells));
        Ok(())
    }

    /// The draw at `index`, which the library has checked.
    pub(super) fn draw(&mut self, index: Val) -> Term {
        let index = self.store.term(index, Sort::Int);
        let (first, last) = self.store.terms.interval(index);
        let mut chosen = None;
        for (at, &draw) in (0..).zip(&self.draws).filter(|(at, _)| (first..=last).contains(at)) {
            let at = self.store.terms.int(at as i32);
            let is_this = self.store.terms.binary(Binary::Eq, index, at);
            chosen = Some(chosen.map_or(draw, |other| self.store.terms.ite(is_this, draw, other)));
        }
        chosen.unwrap_or_else(|| self.store.terms.int(0))
    }
}
