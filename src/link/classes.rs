//! Loads classes, lays out their fields, and answers which is a subtype of which.

use std::sync::Arc;

use super::Program;
use crate::ir::{Class, ClassSource, FieldRef, Gap, Name, Origin, Primitive, Type};

const OBJECT: &str = "java.lang.Object";

/// A class, an array type or a primitive type. It may be only a name so far: see [`Program::load`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ClassId(pub u32);

pub struct Layout {
    pub ty: Type,
    /// For an array.
    pub item: Option<ClassId>,
    /// For each field of an instance, inherited ones first, whether it holds a reference.
    pub references: Vec<bool>,
    /// For a box, what it holds.
    pub boxes: Option<Primitive>,
    /// Whether two instances can be `==` by their value: see `howwrong.Host`.
    pub may_be_shared: bool,
    pub(super) definition: Option<Definition>,
}

#[derive(Clone)]
pub(super) struct Definition {
    pub class: Arc<Class>,
    /// `None` for the library.
    source: Option<usize>,
    pub superclass: Option<ClassId>,
    first_static: u32,
}

impl Program {
    pub fn layout(&self, class: ClassId) -> &Layout {
        &self.layouts[class.0 as usize]
    }

    /// The number of a type, which need not be modelled.
    pub fn class_id(&mut self, ty: &Type) -> ClassId {
        if let Some(&id) = self.class_ids.get(ty) {
            return id;
        }
        let (item, name) = match ty {
            Type::Array(item) => (Some(self.class_id(item)), ""),
            Type::Class(name) => (None, &**name),
            Type::Primitive(_) => (None, ""),
        };
        let boxes = Primitive::boxed_by(name);
        let may_be_shared = boxes.is_some() || name == "java.lang.Class";
        let id = ClassId(self.layouts.len() as u32);
        self.layouts.push(Layout {
            ty: ty.clone(),
            item,
            references: Vec::new(),
            boxes,
            may_be_shared,
            definition: None,
        });
        self.class_ids.insert(ty.clone(), id);
        id
    }

    /// Makes a class ready to have instances.
    pub fn load(&mut self, name: &str) -> Result<ClassId, Gap> {
        let id = self.class_id(&Type::class(name));
        self.definition(id)?;
        Ok(id)
    }

    /// An array has the definition of `Object`.
    pub(super) fn definition(&mut self, id: ClassId) -> Result<Definition, Gap> {
        let layout = self.layout(id);
        if let Some(definition) = &layout.definition {
            return Ok(definition.clone());
        }
        let Type::Class(name) = layout.ty.clone() else {
            let object = self.class_id(&Type::class(OBJECT));
            return self.definition(object);
        };
        let (source, class) = self.find(&name).ok_or_else(|| Gap::new(shown_name(&name).replace('$', ".")))?;
        let superclass = class.superclass.as_deref().map(|name| self.load(name)).transpose()?;
        let mut references = superclass.map(|parent| self.layout(parent).references.clone()).unwrap_or_default();
        let instance_fields = class.fields.iter().filter(|field| !field.is_static);
        references.extend(instance_fields.map(|field| !matches!(field.ty, Type::Primitive(_))));
        let first_static = self.static_count() as u32;
        let static_fields = class.fields.iter().filter(|field| field.is_static);
        self.static_references.extend(static_fields.map(|field| !matches!(field.ty, Type::Primitive(_))));
        let definition = Definition { class, source, superclass, first_static };
        let layout = &mut self.layouts[id.0 as usize];
        layout.references = references;
        layout.definition = Some(definition.clone());
        Ok(definition)
    }

    fn find(&self, name: &str) -> Option<(Option<usize>, Arc<Class>)> {
        if !name.contains(':') {
            return self.library.class(name).map(|class| (None, class));
        }
        self.sources.iter().enumerate().find_map(|(at, source)| Some((Some(at), source.class(name)?)))
    }

    pub(super) fn source_of(&self, definition: &Definition) -> &dyn ClassSource {
        definition.source.map_or(self.library, |at| &*self.sources[at])
    }

    /// The position of an instance field in its objects, or of a static field among all static fields.
    pub fn field(&mut self, field: &FieldRef, is_static: bool) -> Result<u32, Gap> {
        let start = self.load(&field.class)?;
        let owners = if is_static { self.supertypes(start, false)? } else { self.superclasses(start)? };
        for owner in owners {
            let definition = self.definition(owner)?;
            let mut alike = definition.class.fields.iter().filter(|candidate| candidate.is_static == is_static);
            if let Some(position) = alike.position(|candidate| candidate.name == field.name) {
                let inherited = definition.superclass.map_or(0, |parent| self.layout(parent).references.len() as u32);
                return Ok(position as u32 + if is_static { definition.first_static } else { inherited });
            }
        }
        Err(Gap::new(format!("{}.{}", shown_name(&field.class), field.name)))
    }

    /// The declaration of a class that is not the library's.
    pub fn written_class(&mut self, class: ClassId) -> Option<Arc<Class>> {
        self.definition(class).ok().filter(|definition| definition.source.is_some()).map(|definition| definition.class)
    }

    /// The class itself, then its superclasses.
    pub fn superclasses(&mut self, class: ClassId) -> Result<Vec<ClassId>, Gap> {
        let mut chain = vec![class];
        while let Some(parent) = self.definition(chain[chain.len() - 1])?.superclass {
            chain.push(parent);
        }
        Ok(chain)
    }

    /// The definitions of the class itself, then of its superclasses.
    pub fn lineage(&mut self, class: ClassId) -> Result<Vec<Arc<Class>>, Gap> {
        self.superclasses(class)?.into_iter().map(|class| Ok(self.definition(class)?.class)).collect()
    }

    /// The class itself, its superclasses, then all their interfaces. Unless `whole`, those with no model are left out.
    pub(super) fn supertypes(&mut self, class: ClassId, whole: bool) -> Result<Vec<ClassId>, Gap> {
        let mut found = self.superclasses(class)?;
        let mut next = 0;
        while let Some(&subtype) = found.get(next) {
            for name in &self.definition(subtype)?.class.interfaces {
                match self.load(name) {
                    Ok(interface) if !found.contains(&interface) => found.push(interface),
                    Err(gap) if whole => return Err(gap),
                    _ => {}
                }
            }
            next += 1;
        }
        Ok(found)
    }

    pub fn is_subtype(&mut self, class: ClassId, of: ClassId) -> Result<bool, Gap> {
        if class == of {
            return Ok(true);
        }
        if let Some(&known) = self.subtypes.get(&(class, of)) {
            return Ok(known);
        }
        let (sub, sup) = (self.layout(class), self.layout(of));
        let answer = match (&sub.ty, &sup.ty, sub.item.zip(sup.item)) {
            (_, _, Some((item, of_item))) => self.is_subtype(item, of_item)?,
            (Type::Array(_), Type::Class(name), _) => {
                [OBJECT, "java.lang.Cloneable", "java.io.Serializable"].contains(&&**name)
            }
            (Type::Class(_), Type::Class(name), _) => {
                &**name == OBJECT
                    || self.superclasses(class)?.contains(&of)
                    || self.supertypes(class, true)?.contains(&of)
            }
            _ => false,
        };
        self.subtypes.insert((class, of), answer);
        Ok(answer)
    }

    /// As a program sees it: `Class.getName`, or `Class.getSimpleName` if `is_simple`.
    pub fn visible_name(&mut self, class: ClassId, is_simple: bool) -> Result<Name, Gap> {
        match &self.layout(class).ty {
            Type::Class(name) if !name.contains(':') && self.library.is_stand_in(name) => {
                Err(Gap::new("the name of a class inside the JDK"))
            }
            Type::Class(name) if !is_simple => Ok(shown_name(name).into()),
            array @ Type::Array(_) if !is_simple => Ok(descriptor(array).into()),
            _ => self.simple_name(class),
        }
    }

    /// As `Class.getSimpleName`.
    pub fn simple_name(&mut self, class: ClassId) -> Result<Name, Gap> {
        let layout = self.layout(class);
        match (&layout.ty, layout.item) {
            (_, Some(item)) => Ok(format!("{}[]", self.simple_name(item)?).into()),
            (Type::Primitive(primitive), _) => Ok(primitive.keyword().into()),
            _ => Ok(self.definition(class)?.class.simple_name.clone()),
        }
    }

    pub(super) fn is_own(&self, origin: Origin) -> bool {
        origin == self.own
    }
}

/// A binary name without its origin's prefix.
pub(super) fn shown_name(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, rest)| rest)
}

fn descriptor(ty: &Type) -> String {
    match ty {
        Type::Array(item) => format!("[{}", descriptor(item)),
        Type::Class(name) => format!("L{};", shown_name(name)),
        Type::Primitive(Primitive::Boolean) => "Z".into(),
        Type::Primitive(Primitive::Long) => "J".into(),
        Type::Primitive(other) => other.keyword()[..1].to_uppercase(),
    }
}
