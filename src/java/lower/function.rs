//! The state of lowering one body, and how each kind of body starts and ends.

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::captures::Captures;
use super::scope::Scope;
use super::{Result, has_static_state};
use crate::ir::{self, Callee, Dispatch, Instr, Name, Operand, Reg, Span};
use crate::java::typed::{Body, Class, Code, ExprKind, Lambda, Local, Method, Role, Stmt};
use crate::java::types::OBJECT;
use crate::java::visit::{Node, VariableKey, key};

/// What the first register holds.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    /// The body is static.
    Nobody,
    Object,
    /// An object of this lambda class.
    Lambda(&'a Name),
}

pub const RECEIVER: Operand = Operand::Reg(Reg(0));

pub struct Function<'a> {
    pub code: Builder,
    /// The class that the code is written in.
    pub class: &'a Class,
    pub owner: Owner<'a>,
    pub captures: &'a Captures<'a>,
    pub registers: FxHashMap<VariableKey, Reg>,
    /// The statements that a jump from here could leave, outermost first.
    pub scopes: Vec<Scope>,
    /// What [`ExprKind::Current`] stands for.
    pub current: Operand,
}

impl<'a> Function<'a> {
    pub fn new(class: &'a Class, owner: Owner<'a>, captures: &'a Captures<'a>, parameters: usize, span: Span) -> Self {
        let parameters = parameters + usize::from(!matches!(owner, Owner::Nobody));
        let mut code = Builder::new(parameters as u16, span);
        if parameters > usize::from(u8::MAX) {
            code.fail("a method with over 255 parameters");
        }
        Function {
            code,
            class,
            owner,
            captures,
            registers: FxHashMap::default(),
            scopes: Vec::new(),
            current: Operand::Null,
        }
    }

    pub fn method(mut self, method: &Method) -> Result<Option<ir::Body>> {
        match &method.code {
            Code::Abstract | Code::Native | Code::Deferred => return Ok(None),
            Code::Body(body) => return self.written(method, body).map(Some),
            Code::Bridge { selector, parameters } => self.bridge(method, selector, parameters),
            Code::EnumValues => self.enum_values(),
            Code::EnumValueOf => self.enum_value_of(),
            Code::RecordToString => self.record_to_string(),
            Code::RecordHash => self.record_hash_code(),
            Code::RecordEquals => self.record_equals(),
        }
        self.code.finish(false).map(Some)
    }

    pub fn written(mut self, method: &Method, body: &Body) -> Result<ir::Body> {
        if method.role == Role::StaticInitialiser {
            return self.static_initialiser(&body.statements);
        }
        if method.is_static || method.role == Role::Constructor {
            self.initialise_own_class();
        }
        self.run(body, method.role != Role::InstanceInitialiser)
    }

    pub fn lambda_body(mut self, lambda: &Lambda) -> Result<ir::Body> {
        for (index, parameter) in lambda.body.parameters.iter().enumerate() {
            let ty = parameter.ty.erased();
            let name = ty.to_string();
            let arrives_so = |selector: &Name| selector.split(['(', ',', ')']).nth(index + 1) == Some(&name);
            if parameter.ty.primitive().is_none() && name != OBJECT && !lambda.selectors.iter().all(arrives_so) {
                self.code.emit(Instr::CheckCast { object: Operand::Reg(Reg(index as u16 + 1)), ty });
            }
        }
        self.run(&lambda.body, !lambda.body.is_implicit)
    }

    fn run(mut self, body: &Body, counts_as_step: bool) -> Result<ir::Body> {
        let first = u16::from(!matches!(self.owner, Owner::Nobody));
        for (parameter, register) in body.parameters.iter().zip(first..=u16::MAX) {
            self.bind(parameter, Reg(register), true);
        }
        self.outermost_block(&body.statements);
        self.code.span = body.end;
        self.code.finish(counts_as_step)
    }

    /// A pattern's variable can outlive its statement, so each has its register for the whole body.
    pub fn outermost_block(&mut self, statements: &[Stmt]) {
        for statement in statements {
            Node::Stmt(statement).walk(&mut |node| {
                if let Node::Expr(expr) = node
                    && let ExprKind::InstanceOf { binding: Some(variable), .. } | ExprKind::Bind(variable, _) =
                        &expr.kind
                {
                    self.declare(variable);
                }
                !matches!(node, Node::Class(_) | Node::Lambda(_))
            });
        }
        self.block(statements);
    }

    pub fn declare(&mut self, variable: &Local) -> Reg {
        let register = self.code.register();
        self.bind(variable, register, false);
        register
    }

    fn bind(&mut self, variable: &Local, register: Reg, is_parameter: bool) {
        self.registers.insert(key(variable), register);
        if self.class.origin != ir::Origin::Library {
            self.code.name(register, variable.name.clone(), variable.ty.erased(), is_parameter);
        }
    }

    pub fn initialise(&mut self, classes: &[Name]) {
        classes.iter().for_each(|class| self.code.emit(Instr::Initialise { class: class.clone() }));
    }

    pub fn initialise_own_class(&mut self) {
        if has_static_state(self.class) {
            self.code.emit(Instr::Initialise { class: self.class.name.clone() });
        }
    }

    /// Calls a method that the source does not name.
    pub fn invoke(
        &mut self,
        dst: Option<Reg>,
        dispatch: Dispatch,
        (class, selector): (&str, &str),
        arguments: &[Operand],
    ) {
        let callee = Callee { class: class.into(), selector: selector.into() };
        self.code.emit(Instr::Call { dst, dispatch, callee, arguments: arguments.into() });
    }

    /// The same, for its result.
    pub fn ask(
        &mut self,
        dst: Option<Reg>,
        dispatch: Dispatch,
        method: (&str, &str),
        arguments: &[Operand],
    ) -> Operand {
        let dst = dst.unwrap_or_else(|| self.code.register());
        self.invoke(Some(dst), dispatch, method, arguments);
        Operand::Reg(dst)
    }
}
