//! Finds methods, and what each instruction of a body refers to.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::Arc;

use super::classes::shown_name;
use super::{ClassId, Dataflow, Intrinsic, Program};
use crate::ir::{Body, Dispatch, Gap, Handler, Instr, Label, Name, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MethodId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SelectorId(pub u32);

#[derive(Clone)]
pub enum Routine {
    Code(Rc<Code>),
    Intrinsic(Intrinsic),
}

pub struct Code {
    pub id: MethodId,
    pub body: Arc<Body>,
    /// Whether it belongs to the solution that is being run.
    pub is_own: bool,
    targets: Box<[Cell<Option<Target>>]>,
    dataflow: OnceCell<Dataflow>,
}

/// What the name in an instruction stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Class(ClassId),
    Field(u32),
    Method(MethodId),
    Selector(SelectorId),
    /// The instruction names nothing, or the initialiser of a class that has none.
    Nothing,
}

impl Code {
    fn new(id: MethodId, body: Arc<Body>, is_own: bool) -> Rc<Code> {
        let targets = body.code.iter().map(|_| Cell::new(None)).collect();
        Rc::new(Code { id, body, is_own, targets, dataflow: OnceCell::new() })
    }

    /// Code that belongs to no class, and that nothing calls.
    pub fn standalone(body: Body) -> Rc<Code> {
        Code::new(MethodId(u32::MAX), Arc::new(body), false)
    }

    pub fn dataflow(&self) -> &Dataflow {
        self.dataflow.get_or_init(|| Dataflow::of(&self.body))
    }

    /// The instruction's target, if a run has reached it.
    pub fn known_target(&self, at: Label) -> Option<Target> {
        self.targets[at as usize].get()
    }

    /// Whether entering it takes a step and a level of the call depth.
    pub fn is_metered(&self) -> bool {
        self.is_own && self.body.counts_as_step
    }
}

impl Program {
    pub fn routine(&self, method: MethodId) -> &Routine {
        &self.routines[method.0 as usize]
    }

    pub fn target(&mut self, code: &Code, at: Label) -> Result<Target, Gap> {
        if let Some(target) = code.known_target(at) {
            return Ok(target);
        }
        let target = match &code.body.code[at as usize] {
            Instr::New { class, .. } => Target::Class(self.load(class)?),
            Instr::NewArray { item, .. } => Target::Class(self.class_id(&item.clone().array())),
            Instr::ClassId { ty, .. } | Instr::InstanceOf { ty, .. } | Instr::CheckCast { ty, .. } => {
                Target::Class(self.class_id(ty))
            }
            Instr::GetField { field, .. } | Instr::SetField { field, .. } => Target::Field(self.field(field, false)?),
            Instr::GetStatic { field, .. } | Instr::SetStatic { field, .. } => Target::Field(self.field(field, true)?),
            Instr::Initialise { class } => {
                let class = self.load(holder_of_statics(class))?;
                self.declared(class, "<clinit>()", true)?.map_or(Target::Nothing, Target::Method)
            }
            Instr::Call { dispatch: Dispatch::Virtual, callee, .. } => {
                Target::Selector(self.selector(&callee.selector))
            }
            Instr::Call { callee, .. } => Target::Method(self.method(&callee.class, &callee.selector)?),
            _ => Target::Nothing,
        };
        code.targets[at as usize].set(Some(target));
        Ok(target)
    }

    /// A constructor of `class`, or a method that it declares or inherits.
    pub fn method(&mut self, class: &str, selector: &str) -> Result<MethodId, Gap> {
        let class = self.load(class)?;
        if selector.starts_with('<') {
            return self.declared(class, selector, true)?.ok_or_else(|| self.missing(class, selector));
        }
        self.inherited(class, selector, true)
    }

    /// The method that a virtual call runs on an instance of `class`.
    pub fn dispatch(&mut self, class: ClassId, selector: SelectorId) -> Result<MethodId, Gap> {
        if let Some(&method) = self.overrides.get(&(class, selector)) {
            return Ok(method);
        }
        let name = self.selectors[selector.0 as usize].clone();
        let method = if self.layout(class).item.is_some() && &*name == "clone()" {
            self.add(Routine::Intrinsic(Intrinsic::ShallowCopy))
        } else {
            self.inherited(class, &name, false)?
        };
        self.overrides.insert((class, selector), method);
        Ok(method)
    }

    /// The handler that takes an exception of `class` thrown at `at`.
    pub fn handler<'a>(&mut self, body: &'a Body, at: Label, class: ClassId) -> Result<Option<&'a Handler>, Gap> {
        for handler in body.handlers.iter().filter(|handler| (handler.from..handler.to).contains(&at)) {
            let caught = handler.class.as_ref().map_or(class, |name| self.class_id(&Type::Class(name.clone())));
            if self.is_subtype(class, caught)? {
                return Ok(Some(handler));
            }
        }
        Ok(None)
    }

    fn selector(&mut self, name: &Name) -> SelectorId {
        let position = self.selectors.iter().position(|known| known == name).unwrap_or_else(|| {
            self.selectors.push(name.clone());
            self.selectors.len() - 1
        });
        SelectorId(position as u32)
    }

    fn inherited(&mut self, class: ClassId, selector: &str, direct: bool) -> Result<MethodId, Gap> {
        for owner in self.superclasses(class)? {
            if let Some(method) = self.declared(owner, selector, direct)? {
                return Ok(method);
            }
        }
        let mut most_specific: Option<ClassId> = None;
        for owner in self.supertypes(class, false)? {
            let is_candidate = self.position(owner, selector, false)?.is_some();
            if is_candidate && most_specific.map_or(Ok(true), |best| self.is_subtype(owner, best))? {
                most_specific = Some(owner);
            }
        }
        let default = most_specific.map(|owner| self.declared(owner, selector, false)).transpose()?;
        default.flatten().ok_or_else(|| self.missing(class, selector))
    }

    /// Only a `direct` call can reach a static or private method.
    fn position(&mut self, class: ClassId, selector: &str, direct: bool) -> Result<Option<usize>, Gap> {
        let methods = &self.definition(class)?.class.methods;
        Ok(methods
            .iter()
            .position(|method| &*method.selector == selector && (direct || !(method.is_static || method.is_private))))
    }

    fn declared(&mut self, class: ClassId, selector: &str, direct: bool) -> Result<Option<MethodId>, Gap> {
        let Some(position) = self.position(class, selector, direct)? else { return Ok(None) };
        if let Some(&method) = self.method_ids.get(&(class, position)) {
            return Ok(Some(method));
        }
        let definition = self.definition(class)?;
        let routine = if definition.class.methods[position].is_native {
            let intrinsic = Intrinsic::named(&definition.class.name, selector);
            Routine::Intrinsic(intrinsic.ok_or_else(|| self.missing(class, selector))?)
        } else {
            let body = self.source_of(&definition).body(&definition.class, position)?;
            Routine::Code(Code::new(MethodId(self.routines.len() as u32), body, self.is_own(definition.class.origin)))
        };
        let method = self.add(routine);
        self.method_ids.insert((class, position), method);
        Ok(Some(method))
    }

    fn add(&mut self, routine: Routine) -> MethodId {
        self.routines.push(routine);
        MethodId(self.routines.len() as u32 - 1)
    }

    fn missing(&self, class: ClassId, selector: &str) -> Gap {
        let class = self.layout(class).ty.to_string();
        let (class, selector) = (shown_name(&class), selector.replace("java.lang.", "").replace(',', ", "));
        match selector.strip_prefix("<init>") {
            Some(parameters) => Gap::new(format!("new {class}{parameters}")),
            None => Gap::new(format!("{class}.{selector}")),
        }
    }
}

/// Two busy classes of the library inherit their static fields, so that their methods have no initialiser to run.
fn holder_of_statics(class: &str) -> &str {
    match class {
        "java.lang.String" => "java.lang.StringConstants",
        "java.lang.Boolean" => "java.lang.BooleanConstants",
        _ => class,
    }
}
