//! Turns a class into its typed form: its outline, and the bodies of its methods and initialisers.

use super::constructor::{check_no_recursion, initialise};
use super::context::Place;
use super::frame::Returns;
use super::{Checked, Checker, hidden_local, own_field};
use crate::ir::{self, Callee, Dispatch, Name, Span};
use crate::java::Rejection;
use crate::java::symbols::{ClassRef, ClassSymbol, FieldRef, MethodRef, MethodSource};
use crate::java::syntax::ast::{self, ClassKind, Flags, MethodKind};
use crate::java::typed::{Body, Call, Class, Code, Expr, ExprKind, Field, Local, Method, Role, Stmt, StmtKind};
use crate::java::types::Type;

/// The one to report: an error before a gap of ours, and then the earliest in the source.
pub fn first_rejection(rejections: Vec<Rejection>) -> Checked<()> {
    let key = |it: &Rejection| (matches!(it, Rejection::Unsupported(_)), it.diagnostic().span);
    rejections.into_iter().min_by_key(key).map_or(Ok(()), Err)
}

impl Checker<'_> {
    /// Checks a class and everything in it.
    pub fn class(&mut self, symbol: &ClassRef) -> Checked<Class> {
        let mut rejections = Vec::new();
        if !self.table.is_trusted() {
            self.within(symbol, symbol.body_scope(), Place::Method, Checker::check_declarations)?;
        }
        let mut class = self.outline(symbol);
        let outer_variables = self.declared.len();
        for index in 0..class.methods.len() {
            if matches!(class.methods[index].code, Code::Deferred) {
                self.declared.truncate(outer_variables);
                let role = class.methods[index].role;
                match self.body(symbol, index, role).or_else(|gap| self.foreign_body(gap, role)) {
                    Ok(body) => class.methods[index].code = Code::Body(body),
                    Err(rejection) => rejections.push(rejection),
                }
            }
        }
        self.declared.truncate(outer_variables);
        for member in members(symbol) {
            let ast::Member::Class(member) = member else { continue };
            match self.class(&self.table.class(&format!("{}${}", symbol.name, member.name.name))) {
                Ok(member) => class.members.push(member),
                Err(rejection) => rejections.push(rejection),
            }
        }
        rejections.extend(self.rules.check_type_arguments().err());
        rejections.extend(check_no_recursion(&class.methods).err());
        first_rejection(rejections).map(|()| class)
    }

    /// A method that uses a class such as Swing's cannot be checked. It is unsupported only in a run that enters it.
    fn foreign_body(&self, rejection: Rejection, role: Role) -> Checked<Body> {
        let class = self.table.foreign_class(&rejection).filter(|_| matches!(role, Role::Method | Role::Constructor));
        let (span, Some(class)) = (rejection.diagnostic().span, class) else { return Err(rejection) };
        let callee = Callee { class: "howwrong.Host".into(), selector: "unsupported(java.lang.String)".into() };
        let arguments = vec![Expr::of_text(format!("`{class}`").encode_utf16().collect(), span)];
        let call = Call { dispatch: Dispatch::Static, callee, receiver: None, arguments, throws: Vec::new() };
        let refusal = Expr::new(ExprKind::Call(Box::new(call)), Type::named("java.lang.Error"), span);
        let statements = vec![Stmt { kind: StmtKind::Throw(refusal), span }];
        Ok(Body { parameters: Vec::new(), statements, end: span, is_implicit: true })
    }

    /// A class with no bodies and no member classes. Its first methods are its symbol's, in their order.
    pub fn outline(&mut self, class: &ClassRef) -> Class {
        let table = self.table;
        let header = table.header(class);
        let mut methods: Vec<Method> = table.methods(class).iter().map(outline_of).collect();
        for (is_static, name, role) in
            [(false, "<fields>", Role::InstanceInitialiser), (true, "<clinit>", Role::StaticInitialiser)]
        {
            if self.has_initialiser(class, is_static) {
                methods.push(Method {
                    role,
                    is_static,
                    is_private: true,
                    ..synthetic(name.into(), Vec::new(), Code::Deferred, class.span())
                });
            }
        }
        methods.extend(self.rules.bridges(class));
        Class {
            name: class.name.clone(),
            simple_name: class.simple_name.clone(),
            origin: class.origin,
            kind: if class.is_interface() { ClassKind::Interface } else { class.kind },
            superclass: header.superclass.as_ref().map(|it| it.name.clone()),
            interfaces: header.interfaces.iter().map(|it| it.name.clone()).collect(),
            outer: class.enclosing.clone().filter(|_| class.is_inner),
            fields: table.fields(class).iter().map(outline_of_field).collect(),
            methods,
            members: Vec::new(),
            initialised_first: self.initialised_before(class),
            span: class.span(),
        }
    }

    pub(super) fn has_initialiser(&mut self, class: &ClassRef, is_static: bool) -> bool {
        let is_block =
            |it: &ast::Member| matches!(it, ast::Member::Initialiser { is_static: it, .. } if *it == is_static);
        let table = self.table;
        // Every constant is worked out here, so that other units find it done.
        let fields = class.declaration().map_or(&[][..], |_| table.fields(class));
        let to_set =
            fields.iter().filter(|field| field.is_static() == is_static && self.needs_assignment(field)).count();
        to_set > 0 || members(class).iter().any(is_block)
    }

    fn needs_assignment(&mut self, field: &FieldRef) -> bool {
        has_value(field) && !(self.field_constant(field).is_some() && field.is_static())
    }

    /// The body of the method at `index` in the class's outline.
    pub fn body(&mut self, class: &ClassRef, index: usize, role: Role) -> Checked<Body> {
        match self.table.methods(class).get(index) {
            Some(method) => {
                let scope = class.body_scope().for_method(method.flags, &method.ty.variables);
                let place = if method.is_constructor() { Place::Constructor } else { Place::Method };
                self.within(class, scope, place, |this| this.method_body(method))
            }
            None => self.initialiser(class, role == Role::StaticInitialiser),
        }
    }

    fn method_body(&mut self, method: &MethodRef) -> Checked<Body> {
        let (class, declaration) = (self.here.class.clone(), method.declaration());
        let block = declaration.and_then(|it| it.body.as_ref()).map(ast::MethodBody::block).transpose()?;
        let sets_components =
            method.is_constructor() && declaration.is_none_or(|it| it.kind == MethodKind::CompactConstructor);
        let hidden = &method.erased[..method.erased.len() - method.ty.parameters.len()];
        let mut parameters: Vec<Local> =
            hidden.iter().map(|ty| hidden_local("constant", ty.into(), method.span)).collect();
        let written = if sets_components {
            class.declaration().map(|it| &it.components)
        } else {
            declaration.map(|it| &it.parameters)
        };
        for (parameter, ty) in written.into_iter().flatten().zip(&method.ty.parameters) {
            let modifiers = if sets_components { &ast::Modifiers::default() } else { &parameter.modifiers };
            parameters.push(self.declare(&parameter.name, ty.clone(), modifiers)?);
        }
        self.frame.returns =
            if sets_components { Returns::Never } else { Returns::Declared(method.ty.returns.clone()) };
        let (mut rest, mut statements) = (block.map_or(&[][..], |block| &block.statements), Vec::new());
        if method.is_constructor() {
            (statements, rest) = self.construction(rest, &parameters[..hidden.len()], method.span)?;
        }
        statements.extend(self.statements(rest)?);
        let (fields, end) = (self.table.fields(&class), block.map_or(method.span, |block| block.end));
        if sets_components {
            let components = fields.iter().zip(&parameters[hidden.len()..]);
            statements
                .extend(components.map(|(field, value)| initialise(&class, field, Expr::of_local(value, end), end)));
        } else if let Some(field) = fields.iter().find(|it| declaration.is_none() && it.name == method.name) {
            statements
                .push(Stmt { kind: StmtKind::Return(Some(own_field(&class, field, field.span))), span: field.span });
        }
        Ok(Body { parameters, statements, end, is_implicit: declaration.is_none() })
    }

    fn initialiser(&mut self, class: &ClassRef, is_static: bool) -> Checked<Body> {
        let scope = class.body_scope().for_member(if is_static { Flags::STATIC } else { Flags::NONE });
        let at = |span: Span| Place::Initialiser { position: span.start };
        let (fields, mut statements) = (self.table.fields(class), Vec::new());
        let constants = class.declaration().filter(|_| is_static).map_or(&[][..], |it| &it.constants);
        for ((ordinal, constant), field) in (0..).zip(constants).zip(fields) {
            let value =
                self.within(class, scope.clone(), at(field.span), |this| this.enum_constant(constant, ordinal))?;
            statements.push(initialise(class, field, value, constant.span));
        }
        let mut written_fields = fields.iter().filter(|field| field.declaration.is_some());
        for member in members(class) {
            match member {
                ast::Member::Initialiser { is_static: it, body } if *it == is_static => {
                    statements.push(self.within(class, scope.clone(), at(body.span), |this| this.block(body))?);
                }
                ast::Member::Field(variable) => {
                    let field = written_fields.next().filter(|field| field.is_static() == is_static);
                    let Some((field, value)) = field.zip(variable.value.as_ref()) else { continue };
                    if self.needs_assignment(field) {
                        let value =
                            self.within(class, scope.clone(), at(field.span), |this| this.expr_as(value, &field.ty))?;
                        statements.push(initialise(class, field, value, variable.span));
                    }
                }
                _ => {}
            }
        }
        Ok(Body { parameters: Vec::new(), statements, end: class.span(), is_implicit: true })
    }

    /// A static constant has no assignment, so its value is checked here, where the order of fields counts.
    pub(super) fn check_static_constant(&mut self, field: &FieldRef) -> Checked<()> {
        let value = field.declaration.as_ref().and_then(|it| it.value.as_ref());
        let Some(value) = value.filter(|_| !self.needs_assignment(field)) else { return Ok(()) };
        let (class, place) = (self.here.class.clone(), Place::Initialiser { position: field.span.start });
        self.within(&class, class.body_scope().for_member(field.flags), place, |this| this.expr_as(value, &field.ty))
            .map(drop)
    }
}

pub fn members(class: &ClassSymbol) -> &[ast::Member] {
    class.declaration().map_or(&[], |declaration| &declaration.members)
}

fn has_value(field: &FieldRef) -> bool {
    field.ordinal.is_some() || field.declaration.as_ref().is_some_and(|it| it.value.is_some())
}

fn outline_of_field(field: &FieldRef) -> Field {
    Field {
        name: field.name.clone(),
        ty: field.ty.erased(),
        is_static: field.is_static(),
        is_final: field.flags.has(Flags::FINAL),
        is_enum_constant: field.ordinal.is_some(),
        has_initialiser: has_value(field),
        span: field.span,
    }
}

pub fn synthetic(name: Name, parameters: Vec<ir::Type>, code: Code, span: Span) -> Method {
    let (selector, role) = (ir::selector(&name, &parameters), Role::Method);
    Method {
        name,
        selector,
        role,
        is_static: false,
        is_private: false,
        parameters,
        returns: None,
        throws: Vec::new(),
        code,
        span,
    }
}

pub fn outline_of(method: &MethodRef) -> Method {
    let code = match method.source {
        _ if method.is_abstract() => Code::Abstract,
        _ if method.flags.has(Flags::NATIVE) => Code::Native,
        MethodSource::EnumValues => Code::EnumValues,
        MethodSource::EnumValueOf => Code::EnumValueOf,
        MethodSource::RecordToString => Code::RecordToString,
        MethodSource::RecordHash => Code::RecordHash,
        MethodSource::RecordEquals => Code::RecordEquals,
        _ => Code::Deferred,
    };
    Method {
        name: method.name.clone(),
        selector: method.selector.clone(),
        role: if method.is_constructor() { Role::Constructor } else { Role::Method },
        is_static: method.is_static(),
        is_private: method.flags.has(Flags::PRIVATE),
        parameters: method.erased.clone(),
        returns: (!method.ty.returns.is_void()).then(|| method.ty.returns.erased()),
        throws: method.ty.throws.clone(),
        code,
        span: method.span,
    }
}
