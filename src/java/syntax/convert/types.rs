//! Types and type parameters. Annotations inside a type are dropped.

use super::{Converter, Node, Result, all, is_annotation, optional};
use crate::ir::Primitive;
use crate::java::syntax::ast::{Ident, Segment, Type, TypeKind, TypeParameter, Variance};

impl Converter<'_> {
    pub(super) fn ty(&self, node: &Node) -> Result<Type> {
        let kind = match node.kind {
            "void_type" => return self.error(node, "`void` can only be what a method returns"),
            "annotated_type" => return self.ty(self.last_child(node)?),
            "array_type" => {
                return Ok(self.with_dimensions(self.ty(self.part(node, "element")?)?, node.field("dimensions")));
            }
            "wildcard" => TypeKind::Wildcard(optional(plain(node).find(|bound| bound.kind != "super"), |bound| {
                let variance = if node.child("super").is_some() { Variance::Super } else { Variance::Extends };
                Ok((variance, Box::new(self.ty(bound)?)))
            })?),
            _ => match Primitive::ALL.into_iter().find(|primitive| primitive.keyword() == self.text(node.first)) {
                Some(primitive) => TypeKind::Primitive(primitive),
                None => TypeKind::Named(self.segments(node, false)?),
            },
        };
        Ok(Type { kind, span: self.span(node) })
    }

    pub(super) fn type_or_void(&self, node: &Node) -> Result<Type> {
        if node.kind == "void_type" { Ok(Type { kind: TypeKind::Void, span: self.span(node) }) } else { self.ty(node) }
    }

    /// The type of a local variable, with the brackets that follow its name.
    pub(super) fn type_or_var(&self, node: &Node, dimensions: Option<&Node>) -> Result<Type> {
        if node.first != node.last || self.text(node.first) != "var" {
            return Ok(self.with_dimensions(self.ty(node)?, dimensions));
        }
        match dimensions {
            Some(dimensions) => self.error(dimensions, "a variable declared with `var` takes no `[]`"),
            None => Ok(Type { kind: TypeKind::Var, span: self.span(node) }),
        }
    }

    /// The class after `new`, which may have a diamond.
    pub(super) fn created_type(&self, node: &Node) -> Result<Type> {
        if !matches!(node.kind, "type_identifier" | "scoped_type_identifier" | "generic_type") {
            return self.error(node, "`new` makes objects and arrays, and this is neither a class nor followed by `[`");
        }
        Ok(Type { kind: TypeKind::Named(self.segments(node, true)?), span: self.span(node) })
    }

    pub(super) fn with_dimensions(&self, item: Type, dimensions: Option<&Node>) -> Type {
        let tokens = dimensions.map_or(&[][..], |node| &self.tokens[node.first..=node.last]);
        tokens.iter().filter(|token| token.text == "]").fold(item, |item, _| array_of(item))
    }

    fn segments(&self, node: &Node, allows_diamond: bool) -> Result<Vec<Segment>> {
        let mut segments = Vec::new();
        self.add_segments(node, allows_diamond, &mut segments)?;
        match &segments[..] {
            [only] if &*only.name.name == "var" => {
                self.error(node, "`var` can be used only for one local variable with a value")
            }
            _ => Ok(segments),
        }
    }

    fn add_segments(&self, node: &Node, allows_diamond: bool, segments: &mut Vec<Segment>) -> Result<()> {
        match node.kind {
            "scoped_type_identifier" | "generic_type" => {
                let allows_diamond = allows_diamond && node.kind == "generic_type";
                plain(node).try_for_each(|part| {
                    self.add_segments(part, allows_diamond && part.kind == "type_arguments", segments)
                })?;
            }
            "type_arguments" => {
                let arguments = if allows_diamond && node.children.is_empty() {
                    Vec::new()
                } else {
                    self.type_arguments(Some(node))?
                };
                if let Some(last) = segments.last_mut() {
                    last.arguments = Some(arguments);
                }
            }
            _ => segments.push(Segment { name: self.ident(node)?, arguments: None }),
        }
        Ok(())
    }

    pub(super) fn type_arguments(&self, node: Option<&Node>) -> Result<Vec<Type>> {
        match node {
            Some(node) if node.children.is_empty() => {
                self.error(node, "`<>` can be empty only after `new`: name the type")
            }
            _ => self.types(node),
        }
    }

    /// The types that `list` holds.
    pub(super) fn types(&self, list: Option<&Node>) -> Result<Vec<Type>> {
        let Some(list) = list else { return Ok(Vec::new()) };
        all(&list.child("type_list").unwrap_or(list).children, |ty| self.ty(ty))
    }

    pub(super) fn type_parameters(&self, declaration: &Node) -> Result<Vec<TypeParameter>> {
        all(declaration.children_of("type_parameters"), |parameter| {
            let name = self.type_name(parameter.child("type_identifier").unwrap_or(parameter))?;
            Ok(TypeParameter { name, bounds: self.types(parameter.child("type_bound"))? })
        })
    }

    /// The name that a class or a type parameter is declared with.
    pub(super) fn type_name(&self, node: &Node) -> Result<Ident> {
        match self.text(node.first) {
            word @ ("var" | "yield" | "record" | "sealed" | "permits") => {
                self.error(node, format!("a type cannot be named `{word}`"))
            }
            _ => self.ident(node),
        }
    }
}

pub fn array_of(item: Type) -> Type {
    Type { span: item.span, kind: TypeKind::Array(Box::new(item)) }
}

fn plain(node: &Node) -> impl Iterator<Item = &Node> {
    node.children.iter().filter(|child| !is_annotation(child))
}
