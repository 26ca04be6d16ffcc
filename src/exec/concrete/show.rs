//! The values of a paused run, as text for people.

use std::sync::Arc;

use super::heap::{NULL, UNKNOWN};
use super::{Machine, WINDOW};
use crate::exec::rules::{STRING, slot};
use crate::exercise::Value;
use crate::ir::{Class, FieldRef, Instr, Method, Type, Word};
use crate::java::Unit;
use crate::link::{ClassId, Code};

const MOST_ITEMS: usize = 16;
const LONGEST_TEXT: usize = 200;
const DEEPEST: usize = 3;
/// The library's objects that are shown, by their own `toString`.
const PRINTABLE: [&str; 5] =
    ["java.util.Collection", "java.util.Map", "java.lang.CharSequence", "java.lang.Number", "java.util.Map$Entry"];

impl Machine<'_> {
    /// `None` for a value that would tell a student nothing, such as a `Scanner`.
    pub(super) fn show(&mut self, ty: &Type, word: Word) -> Option<String> {
        self.show_within(ty, word, DEEPEST)
    }

    /// The static fields of the class that `code` is in, and the fields of the object that it runs on.
    pub(super) fn show_fields(&mut self, code: &Code, base: u32) -> Vec<(String, String)> {
        let own = self.job.code.own.clone();
        let Some((class, method)) = declaration(&own, code) else { return Vec::new() };
        let mut fields = self.fields_of(class, None, DEEPEST);
        if !method.is_static {
            fields.extend(self.instance_fields(self.stack[base as usize], DEEPEST));
        }
        // It is yet to be set.
        fields.retain(|(_, value)| value != "null");
        let is_hidden = |name: &str| code.body.locals.iter().any(|local| *local.name == *name);
        fields
            .into_iter()
            .map(|(name, value)| (if is_hidden(&name) { format!("this.{name}") } else { name }, value))
            .collect()
    }

    /// Only a method that the source declares has a known type of result.
    pub(super) fn show_result(&mut self, code: &Code, word: Word) -> Option<String> {
        let own = self.job.code.own.clone();
        let (class, method) = declaration(&own, code)?;
        let signature = own.signatures().iter().find(|it| it.class == class.name && it.selector == method.selector)?;
        self.show(&signature.returns.as_ref()?.erased, word)
    }

    fn show_within(&mut self, ty: &Type, word: Word, depth: usize) -> Option<String> {
        if let Type::Primitive(primitive) = ty {
            return Some(Value::Primitive(*primitive, word).to_string());
        }
        let class = match word {
            NULL => return Some("null".into()),
            UNKNOWN => return None,
            // In the middle of a statement, a variable's register may hold something else.
            _ => Some(self.heap.class(word)).filter(|class| class.0 != u32::MAX)?,
        };
        let layout = self.program.layout(class);
        match (layout.boxes, layout.ty.clone()) {
            (Some(primitive), _) => Some(Value::Primitive(primitive, self.heap.field(word, slot::VALUE)).to_string()),
            (_, Type::Class(name)) if &*name == STRING => Some(Value::Text(self.shortened(word)?).to_string()),
            _ if depth == 0 => Some("...".into()),
            (_, Type::Array(item)) => {
                let length = self.heap.items(word).len();
                let shown = |index| self.show_within(&item, self.heap.field(word, index as u32), depth - 1);
                let mut items = (0..length.min(MOST_ITEMS)).map(shown).collect::<Option<Vec<_>>>()?;
                items.extend((length > MOST_ITEMS).then(|| "...".into()));
                Some(format!("[{}]", items.join(", ")))
            }
            _ if self.is_any_of(class, &["java.lang.Enum"]) => self.printed(word),
            _ if self.program.written_class(class).is_some() => {
                let fields: Vec<String> = self
                    .instance_fields(word, depth - 1)
                    .iter()
                    .map(|(name, value)| format!("{name}={value}"))
                    .collect();
                (!fields.is_empty()).then(|| format!("{{{}}}", fields.join(", ")))
            }
            _ => self.is_any_of(class, &PRINTABLE).then(|| self.printed(word))?,
        }
    }

    fn instance_fields(&mut self, object: Word, depth: usize) -> Vec<(String, String)> {
        let classes = self.program.superclasses(self.heap.class(object)).unwrap_or_default();
        let written: Vec<_> = classes.into_iter().rev().filter_map(|class| self.program.written_class(class)).collect();
        written.iter().flat_map(|class| self.fields_of(class, Some(object), depth)).collect()
    }

    /// The fields that the source declares in `class`: those of `object`, or else the static ones that ever change.
    fn fields_of(&mut self, class: &Class, object: Option<Word>, depth: usize) -> Vec<(String, String)> {
        let declared =
            class.fields.iter().filter(|field| field.is_static == object.is_none() && !field.name.contains(['$', '<']));
        let shown = declared.filter_map(|field| {
            let slot = self
                .program
                .field(&FieldRef { class: class.name.clone(), name: field.name.clone() }, field.is_static)
                .ok()?;
            let word = match object {
                Some(object) => self.heap.field(object, slot),
                None => *self.heap.statics.get(slot as usize).filter(|_| self.is_ever_set(&field.name))?,
            };
            Some((field.name.to_string(), self.show_within(&field.ty, word, depth)?))
        });
        shown.collect()
    }

    /// A constant's value is written where it is used, and its field stays at zero.
    fn is_ever_set(&self, name: &str) -> bool {
        let mut code = self.job.code.own.bodies().flat_map(|(.., body)| &body.code);
        code.any(|instr| matches!(instr, Instr::SetStatic { field, .. } if *field.name == *name))
    }

    fn is_any_of(&mut self, class: ClassId, names: &[&str]) -> bool {
        names
            .iter()
            .any(|name| self.program.load(name).and_then(|other| self.program.is_subtype(class, other)) == Ok(true))
    }

    fn shortened(&mut self, string: Word) -> Option<Vec<u16>> {
        let chars = self.chars_of(string).ok()?;
        let units = self.heap.items(chars);
        let dots = "...".encode_utf16().filter(|_| units.len() > LONGEST_TEXT);
        Some(units.iter().take(LONGEST_TEXT).map(|&unit| unit as u16).chain(dots).collect())
    }

    /// Calls `toString` on top of the paused run, and then puts the run back as it was.
    fn printed(&mut self, object: Word) -> Option<String> {
        let method = self.program.method(STRING, "valueOf(java.lang.Object)").ok()?;
        let paused = (self.pc, self.base, self.meter.steps, self.meter.depth, self.thrown);
        let (frames, above) = (std::mem::take(&mut self.frames), self.base + self.code.widest_frame as u32);
        self.stack.resize(self.stack.len().max(above as usize + WINDOW + 1), 0);
        let string = self.call_above(above, method, &[object]);
        (self.pc, self.base, self.meter.steps, self.meter.depth, self.thrown) = paused;
        self.frames = frames;
        Some(crate::words::printable(&String::from_utf16_lossy(&self.shortened(string.ok()?)?)))
    }
}

fn declaration<'u>(unit: &'u Unit, code: &Code) -> Option<(&'u Class, &'u Method)> {
    unit.bodies()
        .find(|(.., body)| std::ptr::eq(*body, Arc::as_ptr(&code.body)))
        .map(|(class, method, _)| (class, method))
}
