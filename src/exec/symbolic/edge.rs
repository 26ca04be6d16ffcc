//! The edge of a symbolic run: builds its arguments and its first frame, and reads back what is compared.

use indexmap::IndexMap;

use super::guard::Guard;
use super::schedule::Pending;
use super::state::{Frame, Next, Object, State};
use super::value::{NULL, ObjectId, STATICS, UNKNOWN, Val};
use super::{Content, Executor, Exit, Finish, Row};
use crate::exec::rules::{self, Fault, LIST, ListLayout, MAX_NESTING, PLAIN, RESULTS, Reading, STRING, slot};
use crate::exec::{Ending, Job, PathId};
use crate::exercise::InputType;
use crate::ir::{Binary, Body, Callee, Dispatch, Instr, Operand, Primitive, Reg, Sort, Span, Type};
use crate::link::{ClassId, Code};
use crate::memory::{Cells, Table};
use crate::term::Term;

/// Turns of a loop that need no justifying, besides one for each item of the longest input.
const PATIENCE: u32 = 4;

/// The outermost frame's code. It gets the arguments, makes the receiver, calls the entry and makes its result readable.
fn driver(job: &Job) -> Body {
    let entry = job.code.start();
    let count = entry.parameters.len() as u16;
    let (own, held) = (Reg(count), Operand::Reg(Reg(count)));
    let call = |dst, dispatch, (class, selector): (&str, &str), arguments: Vec<Operand>| {
        let callee = Callee { class: class.into(), selector: selector.into() };
        Instr::Call { dst, dispatch, callee, arguments: arguments.into() }
    };
    let (mut code, mut arguments) = (Vec::new(), Vec::new());
    if !entry.is_static {
        code.push(Instr::New { dst: own, class: entry.class.clone() });
        code.push(call(None, Dispatch::Direct, (&entry.class, "<init>()"), vec![held]));
        arguments.push(held);
    }
    arguments.extend((0..count).map(|at| Operand::Reg(Reg(at))));
    let dispatch = if entry.is_static { Dispatch::Static } else { Dispatch::Direct };
    code.push(call(job.result_type().map(|_| own), dispatch, (&entry.class, &entry.selector), arguments));
    let is_readable = |class: &str| class == STRING || Primitive::boxed_by(class).is_some();
    if job.reads_result
        && matches!(&entry.returns, Some(ty) if matches!(&ty.erased, Type::Class(class) if !is_readable(class)))
    {
        code.push(call(Some(own), Dispatch::Static, (RESULTS, PLAIN), vec![held]));
    }
    code.push(Instr::Return { value: job.result_type().map(|_| held) });
    Body { registers: count + 1, spans: vec![Span::default(); code.len()], code, ..Body::default() }
}

impl Executor<'_> {
    pub(super) fn start(&mut self, inputs: &[Content]) -> Pending {
        self.patience = PATIENCE + inputs.iter().map(Content::longest).max().unwrap_or(0) as u32;
        let mut heap = Table::new();
        *heap.entry(STATICS) =
            Some(Object { class: ClassId(0), length: Term::FALSE, cells: Cells::new(u32::MAX, Val::Null) });
        let frame = Frame::new(Code::standalone(driver(self.job)), &[]);
        let mut state = State {
            guard: Guard::ALWAYS,
            path: PathId::default(),
            frame,
            heap,
            steps: Default::default(),
            output: Val::Null,
        };
        let next = self.pass_inputs(&mut state, inputs).err().unwrap_or(Next::Go(0));
        let mut pending = std::mem::take(&mut self.store.forks);
        pending.push((state, next));
        pending
    }

    fn pass_inputs(&mut self, state: &mut State, inputs: &[Content]) -> Result<(), Next> {
        let no_arguments = [Content::Items(Row::whole(self.store.terms, Vec::new()))];
        let text = self.store.template_text(self.job.stdin.unwrap_or(&Default::default()), inputs)?;
        self.stdin = text.map_or(Val::Object(UNKNOWN), |text| self.store.new_chars(state, &text));
        self.set_surroundings(state, inputs)?;
        let values = if self.job.stdin.is_some() { &no_arguments } else { inputs };
        for (at, (content, ty)) in values.iter().zip(self.job.argument_types()).enumerate() {
            let argument = self.build(state, content, &ty)?;
            state.frame.registers[at] = argument;
            self.arguments.push(argument);
        }
        Ok(())
    }

    fn build(&mut self, state: &mut State, content: &Content, ty: &InputType) -> Result<Val, Next> {
        if ty.is_encoded() {
            let held = Row::whole(self.store.terms, vec![content.clone()]);
            return self.build_plain(state, &Content::Items(held));
        }
        let (is_null, content) = content.parts();
        let built = match (content, ty) {
            (_, InputType::Primitive(_)) => {
                let is_present = self.store.terms.not(is_null);
                self.store.require_or_throw(state, is_present, Fault::Null)?;
                return if let Some(Content::Primitive(_, term)) = content {
                    Ok(Val::Term(*term))
                } else {
                    Err(Next::UNKNOWN)
                };
            }
            (None, _) => Val::Null,
            (Some(&Content::Primitive(primitive, value)), _) => {
                let (class, is_shared) = (self.store.program.load(primitive.box_class())?, self.is_cached(value));
                self.store.new_object(state, class, &[value, is_shared].map(Val::Term))
            }
            (Some(Content::Text(text)), _) => self.store.new_string(state, Some(text))?,
            (Some(Content::Items(row)), InputType::Array(item)) => self.build_array(state, row, item, &ty.erased())?,
            (Some(Content::Items(row)), InputType::List(item)) => {
                let layout = ListLayout::of(&mut self.store.program)?;
                let mut fields = vec![Val::Null; layout.items.max(layout.size) as usize + 1];
                fields[layout.items as usize] =
                    self.build_array(state, row, item, &Type::class("java.lang.Object").array())?;
                fields[layout.size as usize] = Val::Term(row.length);
                self.store.new_object(state, layout.class, &fields)
            }
            _ => return Err(Next::UNKNOWN),
        };
        Ok(self.store.join(is_null, Val::Null, built))
    }

    fn build_plain(&mut self, state: &mut State, content: &Content) -> Result<Val, Next> {
        let (is_null, present) = content.parts();
        let (length, parts) = match present {
            None => return Ok(Val::Null),
            Some(Content::Primitive(primitive, _)) => return self.build(state, content, &InputType::Boxed(*primitive)),
            Some(Content::Text(text) | Content::Constant(text)) => {
                let built = self.store.new_string(state, Some(text))?;
                return Ok(self.store.join(is_null, Val::Null, built));
            }
            Some(Content::Items(row)) => (row.length, &row.cells),
            Some(Content::Object(_, parts)) => (self.store.terms.int(parts.len() as i32), parts),
            Some(Content::Null | Content::Nullable(..)) => return Err(Next::UNKNOWN),
        };
        let cells = parts.iter().map(|part| self.build_plain(state, part)).collect::<Result<Vec<Val>, Next>>()?;
        let class = self.store.program.class_id(&Type::class("java.lang.Object").array());
        let built = Val::Object(self.store.allocate(state, class, length, cells.len() as u32, &cells));
        Ok(self.store.join(is_null, Val::Null, built))
    }

    fn build_array(&mut self, state: &mut State, row: &Row<Content>, item: &InputType, ty: &Type) -> Result<Val, Next> {
        let cells = row.cells.iter().map(|cell| self.build(state, cell, item)).collect::<Result<Vec<Val>, Next>>()?;
        let class = self.store.program.class_id(ty);
        Ok(Val::Object(self.store.allocate(state, class, row.length, cells.len() as u32, &cells)))
    }

    fn is_cached(&mut self, value: Term) -> Term {
        let sort = self.store.terms.sort(value);
        if !sort.is_integer() {
            return Term::bool(sort == Sort::Bool);
        }
        let [low, high] =
            [rules::CACHED.start(), rules::CACHED.end()].map(|&bound| self.store.terms.constant(sort, bound));
        let (above, below) =
            (self.store.terms.binary(Binary::Le, low, value), self.store.terms.binary(Binary::Le, value, high));
        self.store.terms.and(above, below)
    }

    /// Takes a state that has left the outermost frame.
    pub(super) fn finish(&mut self, state: State, next: Next) {
        match next {
            Next::Return(result) => self.finish_normally(&state, Some(result)),
            Next::Throw(exception, at) => {
                for (state, _, class) in self.split_by_class(state, exception) {
                    let ending = self
                        .store
                        .program
                        .simple_name(class)
                        .map_or(Ending::Unknown, |class| Ending::Threw { class, at });
                    self.end(&state, ending);
                }
            }
            _ => self.end(&state, Ending::Unknown),
        }
    }

    pub(super) fn end(&mut self, state: &State, ending: Ending) {
        match ending {
            Ending::Exited if self.job.stdin.is_some() => self.finish_normally(state, None),
            // The files that these leave are compared too, which a concrete run does.
            Ending::Threw { .. } | Ending::Exited if self.job.reads_files => self.end(state, Ending::Unknown),
            Ending::Threw { .. } if self.job.reads_output => {
                let printed = self.store.chars_text(state, state.output).ok().flatten().map(Content::Text);
                let ending = if printed.is_some() { ending } else { Ending::Unknown };
                self.ended.push((state.guard, state.path, (ending, printed)));
            }
            ending => self.ended.push((state.guard, state.path, (ending, None))),
        }
    }

    fn finish_normally(&mut self, state: &State, result: Option<Val>) {
        match self.read_all(state, result) {
            Ok(finish) => {
                let steps = self.coverage.is_some().then(|| self.step_counts.term(self.store.terms, state.steps));
                self.returned.push(Exit {
                    guard: self.store.guards.term(state.guard),
                    path: state.path,
                    finish,
                    printed: None,
                    steps,
                });
            }
            Err(_) => self.end(state, Ending::Unknown),
        }
    }

    fn read_all(&mut self, state: &State, result: Option<Val>) -> Result<Finish, Next> {
        let result =
            result.zip(self.job.result_type()).map(|(value, ty)| self.read_as(state, ty, value, 0)).transpose()?;
        let mut arguments = Vec::new();
        for (value, ty) in
            self.arguments.clone().into_iter().zip(self.job.argument_types()).filter(|_| self.job.reads_arguments)
        {
            let primitive = if let InputType::Primitive(primitive) = ty { Some(primitive) } else { None };
            let value = match value {
                Val::Object(holder) if ty.is_encoded() => self.store.read(state, holder, 0),
                value => value,
            };
            arguments.push(self.read_as(state, primitive, value, 0)?);
        }
        let output = self
            .job
            .reads_output
            .then(|| self.store.chars_text(state, state.output)?.ok_or(Next::UNKNOWN))
            .transpose()?;
        let folder = self.job.reads_files.then(|| self.read_as(state, None, self.folder, 0)).transpose()?;
        Ok(Finish::Returned { result, arguments, output: output.map(Content::Text), folder })
    }

    fn read_as(
        &mut self,
        state: &State,
        primitive: Option<Primitive>,
        value: Val,
        nesting: u32,
    ) -> Result<Content, Next> {
        if let Some(primitive) = primitive {
            return Ok(Content::Primitive(primitive, self.store.term(value, primitive.sort())));
        }
        let mut joined = None;
        for (condition, object) in self.store.cases(value) {
            let content = self.read_object(state, object, nesting)?;
            let join = |rest| Content::join(self.store.terms, condition, &content, &rest).ok_or(Next::UNKNOWN);
            joined = Some(joined.map_or_else(|| Ok(content.clone()), join)?);
        }
        joined.ok_or(Next::UNKNOWN)
    }

    fn read_object(&mut self, state: &State, id: ObjectId, nesting: u32) -> Result<Content, Next> {
        match id {
            NULL => return Ok(Content::Null),
            _ if id == UNKNOWN || nesting > MAX_NESTING => return Err(Next::UNKNOWN),
            _ => {}
        }
        let Object { class, length, ref cells } = *self.store.object(state, id);
        let (size, layout) = (cells.size(), self.store.program.layout(class));
        match (&layout.ty, layout.boxes) {
            (_, Some(primitive)) => {
                let value = self.store.read(state, id, slot::VALUE);
                self.read_as(state, Some(primitive), value, nesting)
            }
            (Type::Array(item), _) => {
                let primitive = if let Type::Primitive(primitive) = **item { Some(primitive) } else { None };
                self.store.afford(u64::from(size) * super::store::WORK_OF_AN_ITEM)?;
                let item = |at| {
                    let item = self.store.read(state, id, at);
                    self.read_as(state, primitive, item, nesting + 1)
                };
                Ok(Content::Items(Row { length, cells: (0..size).map(item).collect::<Result<_, _>>()? }))
            }
            (Type::Class(name), _) if &**name == STRING => {
                self.store.string_text(state, Val::Object(id))?.map(Content::Text).ok_or(Next::UNKNOWN)
            }
            (Type::Class(name), _) if &**name == LIST => {
                let list = ListLayout::of(&mut self.store.program)?;
                let [items, size] = [list.items, list.size].map(|slot| self.store.read(state, id, slot));
                let Content::Items(row) = self.read_as(state, None, items, nesting)? else { return Err(Next::UNKNOWN) };
                Ok(Content::Items(Row { length: self.store.term(size, Sort::Int), ..row }))
            }
            _ => match Reading::of(&mut self.store.program, class)? {
                Reading::Constant { name } => {
                    let name = self.store.read(state, id, name);
                    self.store.string_text(state, name)?.map(Content::Constant).ok_or(Next::UNKNOWN)
                }
                Reading::Fields(label, kinds) => {
                    self.store.afford(kinds.len() as u64 * super::store::WORK_OF_AN_ITEM)?;
                    let field = |(slot, &kind)| {
                        let field = self.store.read(state, id, slot);
                        self.read_as(state, kind, field, nesting + 1)
                    };
                    Ok(Content::Object(label, (0..).zip(kinds.iter()).map(field).collect::<Result<_, _>>()?))
                }
                Reading::Converted => Err(Next::UNKNOWN),
            },
        }
    }

    /// The exits, with those of one path that end alike made one.
    pub(super) fn exits(&mut self) -> Vec<Exit> {
        if self.store.is_void {
            return vec![Exit { finish: Finish::Otherwise(Ending::Unknown), ..Exit::everything() }];
        }
        let mut alike: IndexMap<PathId, Vec<(_, Vec<Guard>)>> = IndexMap::new();
        for (guard, path, ending) in std::mem::take(&mut self.ended) {
            let endings = alike.entry(path).or_default();
            match endings.iter_mut().find(|known| known.0 == ending) {
                Some(known) => known.1.push(guard),
                None => endings.push((ending, vec![guard])),
            }
        }
        let mut exits = std::mem::take(&mut self.returned);
        for (path, endings) in alike {
            for ((ending, printed), guards) in endings {
                let guard = self.store.guards.union(self.store.terms, guards.into_iter());
                exits.push(Exit { guard, path, finish: Finish::Otherwise(ending), printed, steps: None });
            }
        }
        exits
    }
}
