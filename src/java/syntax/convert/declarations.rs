//! Files, classes and members.

use std::sync::{Arc, OnceLock};

use super::types::array_of;
use super::{Converter, Node, Result, all, optional};
use crate::ir::Span;
use crate::java::Release;
use crate::java::diagnostic::Rejection;
use crate::java::syntax::ast::*;

impl Converter<'_> {
    pub fn unit(&self, root: &Node) -> Result<Unit> {
        let mut unit = Unit::default();
        for node in &root.children {
            match node.kind {
                "package_declaration" if node.first == 0 => unit.package = self.path(self.last_child(node)?),
                "package_declaration" => return self.error(node, "`package` must be the first line of the file"),
                "import_declaration" if self.text(node.first + 1) == "module" && self.text(node.first + 2) != "." => {
                    unit.modules.push(self.module(node)?);
                }
                "import_declaration" => unit.imports.push(self.import(node)?),
                "class_declaration" if node.last + 1 == self.tokens.len() && unit.classes.is_empty() => {
                    // Only a stray `}` can end the skeleton's own class early, and its other `}` then has no partner.
                    unit.classes = self.top_level(self.part(node, "body")?)?;
                }
                _ => return self.misplaced(node),
            }
        }
        Ok(Unit { novelties: self.novelties.take(), ..unit })
    }

    fn module(&self, import: &Node) -> Result<Ident> {
        let [name] = &import.children[..] else { return self.error(import, "a module is imported with no `.*`") };
        self.note_novelty(Release::Java25, "`import module`", self.span(import));
        let dotted: String = self.tokens[name.first..=name.last].iter().map(|token| token.text).collect();
        Ok(Ident { name: dotted.into(), span: self.span(name) })
    }

    fn import(&self, node: &Node) -> Result<Import> {
        let path = node.children.first().map(|name| self.path(name)).unwrap_or_default();
        let is_on_demand = node.child("asterisk").is_some();
        if path.len() < 2 && !is_on_demand {
            return self.error(node, "an import names a package and a class, as in `import java.util.List;`");
        }
        Ok(Import { path, is_static: self.text(node.first + 1) == "static", is_on_demand, span: self.span(node) })
    }

    fn top_level(&self, body: &Node) -> Result<Vec<Arc<ClassDecl>>> {
        if body.child("method_declaration").is_none() && body.child("constructor_declaration").is_none() {
            return all(&body.children, |node| match class_kind(node) {
                Some(_) => self.class(node),
                None => self.error(node, "this is outside any class: is there a `}` too many above it?"),
            });
        }
        let is_taken =
            |name: &str| body.children.iter().any(|node| class_kind(node).is_some() && self.declares(node, name));
        let constructor = body.child("constructor_declaration").and_then(|node| node.field("name"));
        let own_name =
            constructor.map(|name| self.text(name.first)).filter(|name| name.starts_with(char::is_uppercase));
        let name = own_name.unwrap_or(if is_taken("Main") { "Main$" } else { "Main" });
        let span = self.span(body);
        let mut class =
            empty_class(ClassKind::Class, Ident { name: name.into(), span: self.tokens[body.first].span }, span);
        class.is_implicit = true;
        self.add_members(body, &mut class)?;
        refuse_strays(&class)?;
        Ok(vec![Arc::new(class)])
    }

    fn declares(&self, node: &Node, name: &str) -> bool {
        node.field("name").is_some_and(|declared| self.text(declared.first) == name)
    }

    pub(super) fn class(&self, node: &Node) -> Result<Arc<ClassDecl>> {
        let Some(kind) = class_kind(node) else { return self.misplaced(node) };
        let mut class = ClassDecl {
            modifiers: self.modifiers(node)?,
            type_parameters: self.type_parameters(node)?,
            superclass: self.types(node.field("superclass"))?.pop(),
            interfaces: self.types(node.field("interfaces").or(node.child("extends_interfaces")))?,
            permits: self.types(node.field("permits"))?,
            components: self.parameters(node.field("parameters"), false)?,
            ..empty_class(kind, self.type_name(self.part(node, "name")?)?, self.span(node))
        };
        if let Some(component) = class.components.iter().find(|component| component.modifiers.flags != Flags::NONE) {
            return Err(Rejection::error(component.name.span, "a record's component takes no modifiers"));
        }
        if let Some(brackets) = node.children_of("formal_parameters").iter().find_map(|it| it.field("dimensions")) {
            return self.error(brackets, "in a record's header, `[]` goes after the type");
        }
        self.add_members(self.part(node, "body")?, &mut class)?;
        Ok(Arc::new(class))
    }

    pub(super) fn anonymous_class(&self, owner: &Node) -> Result<Option<Arc<ClassDecl>>> {
        optional(owner.child("class_body"), |body| {
            let name = Ident { name: "".into(), span: self.tokens[owner.first].span };
            let mut class = empty_class(ClassKind::Class, name, self.span(body));
            self.add_members(body, &mut class)?;
            Ok(Arc::new(class))
        })
    }

    fn add_members(&self, body: &Node, class: &mut ClassDecl) -> Result<()> {
        for node in &body.children {
            match node.kind {
                "enum_constant" => class.constants.push(self.enum_constant(node)?),
                "enum_body_declarations" => self.add_members(node, class)?,
                "field_declaration" | "constant_declaration" => self.add_fields(node, class)?,
                "block" if class.kind == ClassKind::Record => {
                    return self.error(node, "a record cannot have an instance initialiser: use a constructor");
                }
                "block" | "static_initializer" => {
                    let body =
                        Arc::new(self.block(node.child("block").filter(|_| node.kind != "block").unwrap_or(node))?);
                    class.members.push(Member::Initialiser { is_static: node.kind != "block", body });
                }
                _ if class_kind(node).is_some() => class.members.push(Member::Class(self.class(node)?)),
                _ => class.members.push(Member::Method(Arc::new(self.method(node, class)?))),
            }
        }
        Ok(())
    }

    fn enum_constant(&self, node: &Node) -> Result<EnumConstant> {
        let Modifiers { flags: Flags::NONE, annotations } = self.modifiers(node)? else {
            return self.error(node, "an enum's constant takes no modifiers");
        };
        let (name, arguments) = (self.ident(self.part(node, "name")?)?, self.arguments(node)?);
        Ok(EnumConstant { annotations, name, arguments, body: self.anonymous_class(node)?, span: self.span(node) })
    }

    fn add_fields(&self, node: &Node, class: &mut ClassDecl) -> Result<()> {
        let (modifiers, ty) = (self.modifiers(node)?, self.ty(self.part(node, "type")?)?);
        if class.kind == ClassKind::Record && !modifiers.flags.has(Flags::STATIC) {
            return self.error(node, "a record's fields go in its header, unless they are `static`");
        }
        for declarator in node.fields("declarator") {
            if node.kind == "constant_declaration" && declarator.field("value").is_none() {
                return self.error(declarator, "a field of an interface is a constant, so it needs a value");
            }
            class.members.push(Member::Field(Arc::new(Variable {
                modifiers: modifiers.clone(),
                ty: self.with_dimensions(ty.clone(), declarator.field("dimensions")),
                name: self.ident(self.part(declarator, "name")?)?,
                value: optional(declarator.field("value"), |value| self.expression(value))?,
                span: self.span(declarator),
            })));
        }
        Ok(())
    }

    fn method(&self, node: &Node, class: &ClassDecl) -> Result<MethodDecl> {
        let name = self.ident(self.part(node, "name")?)?;
        let kind = match node.kind {
            "constructor_declaration" if name.name == class.name.name => MethodKind::Constructor,
            "constructor_declaration" => {
                let message = format!("`{}` needs a return type, such as `void` or `int`, before its name", name.name);
                return Err(Rejection::error(name.span, message));
            }
            "compact_constructor_declaration" if class.kind == ClassKind::Record && name.name == class.name.name => {
                MethodKind::CompactConstructor
            }
            "compact_constructor_declaration" => {
                return Err(Rejection::error(name.span, "`(` and `)` are missing after this name"));
            }
            _ => MethodKind::Method,
        };
        let result = match (node.field("type"), node.field("dimensions")) {
            (Some(ty), None) => self.type_or_void(ty)?,
            (Some(ty), dimensions) => self.with_dimensions(self.ty(ty)?, dimensions),
            (None, _) => Type { kind: TypeKind::Void, span: name.span },
        };
        Ok(MethodDecl {
            kind,
            modifiers: self.modifiers(node)?,
            type_parameters: self.type_parameters(node)?,
            result,
            name,
            parameters: self.parameters(node.field("parameters"), false)?,
            throws: self.types(node.child("throws"))?,
            body: optional(node.field("body"), |body| self.method_body(body, kind))?,
            default: optional(node.field("value"), |value| self.element_value(value))?,
            span: self.span(node),
        })
    }

    fn method_body(&self, node: &Node, kind: MethodKind) -> Result<MethodBody> {
        let is_put_off = self.outlined.is_some() && node.first + 1 == node.last;
        let block = if is_put_off { OnceLock::new() } else { Ok(self.body(node, kind != MethodKind::Method)?).into() };
        Ok(MethodBody { span: self.span(node), source: self.outlined.unwrap_or_default(), block })
    }

    pub(super) fn parameters(&self, list: Option<&Node>, of_lambda: bool) -> Result<Vec<Parameter>> {
        let Some(list) = list else { return Ok(Vec::new()) };
        if let Some(varargs) = list.children.iter().rev().skip(1).find(|node| node.kind == "spread_parameter") {
            return self.error(varargs, "only the last parameter can have `...`");
        }
        if self.text(list.last - 1) == "," {
            return Err(Rejection::error(self.tokens[list.last - 1].span, "a parameter is missing after this `,`"));
        }
        all(list.children.iter().filter(|node| node.kind != "receiver_parameter"), |node| {
            self.parameter(node, of_lambda)
        })
    }

    /// `is_local` allows `var` and `_`.
    pub(super) fn parameter(&self, node: &Node, is_local: bool) -> Result<Parameter> {
        let modifiers = self.local_modifiers(node)?;
        let declarator = node.child("variable_declarator").unwrap_or(node);
        let (name, dimensions) = (self.part(declarator, "name")?, declarator.field("dimensions"));
        let is_varargs = node.kind == "spread_parameter";
        let ty = match node.children.iter().find(|child| child.kind != "modifiers") {
            Some(ty) if is_varargs && declarator.children.len() == 1 => array_of(self.ty(ty)?),
            Some(ty) if !is_varargs && is_local => self.type_or_var(ty, dimensions)?,
            Some(ty) if !is_varargs => self.with_dimensions(self.ty(ty)?, dimensions),
            _ => return self.error(declarator, "nothing can follow the name of a parameter with `...`"),
        };
        Ok(Parameter {
            modifiers,
            ty,
            is_varargs,
            name: if is_local { self.local_name(name)? } else { self.ident(name)? },
        })
    }
}

/// A method beside a class that is plainly the program has slipped out of it. It is no bare method.
fn refuse_strays(implicit: &ClassDecl) -> Result<()> {
    fn methods(class: &ClassDecl) -> impl Iterator<Item = &Ident> {
        class
            .members
            .iter()
            .filter_map(|member| if let Member::Method(method) = member { Some(&method.name) } else { None })
    }
    let has_main = |class: &ClassDecl| methods(class).any(|name| &*name.name == "main");
    let program = implicit.members.iter().find_map(|member| match member {
        Member::Class(class) if class.kind == ClassKind::Class && !class.modifiers.flags.has(Flags::STATIC) => {
            (class.modifiers.flags.has(Flags::PUBLIC) || has_main(class)).then_some(&class.name.name)
        }
        _ => None,
    });
    match (program, methods(implicit).next()) {
        (Some(class), Some(Ident { name, span })) if !has_main(implicit) => Err(Rejection::error(
            *span,
            format!("`{name}` is outside the class `{class}`: move it between the class's braces"),
        )),
        _ => Ok(()),
    }
}

pub fn class_kind(node: &Node) -> Option<ClassKind> {
    Some(match node.kind {
        "class_declaration" => ClassKind::Class,
        "interface_declaration" => ClassKind::Interface,
        "enum_declaration" => ClassKind::Enum,
        "record_declaration" => ClassKind::Record,
        "annotation_type_declaration" => ClassKind::Annotation,
        _ => return None,
    })
}

fn empty_class(kind: ClassKind, name: Ident, span: Span) -> ClassDecl {
    ClassDecl {
        kind,
        modifiers: Modifiers::default(),
        name,
        is_implicit: false,
        type_parameters: Vec::new(),
        superclass: None,
        interfaces: Vec::new(),
        permits: Vec::new(),
        components: Vec::new(),
        constants: Vec::new(),
        members: Vec::new(),
        span,
    }
}
