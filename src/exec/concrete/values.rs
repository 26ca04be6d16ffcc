//! The edge of a concrete run: builds its arguments, calls the entry, and reads back what is compared.

use smallvec::SmallVec;

use super::heap::{NULL, UNKNOWN};
use super::{Machine, Stop};
use crate::exec::Ending;
use crate::exec::rules::{self, Fault, LIST, ListLayout, MAX_NESTING, PLAIN, RESULTS, Reading, STRING, slot};
use crate::exercise::{InputType, TextTemplate, Value};
use crate::input::Plain;
use crate::ir::{Primitive, Type, Word};
use crate::link::{ClassId, MethodId};

/// How to build an argument, with its classes looked up.
pub(super) enum Recipe {
    Primitive,
    Boxed(ClassId),
    Text,
    Array(ClassId, Box<Recipe>),
    /// The class is that of `Object[]`.
    List(ListLayout, ClassId, Box<Recipe>),
    Encoded(PlainClasses),
}

/// What plain forms are made of.
pub(super) struct PlainClasses {
    objects: ClassId,
    /// In the order of `Primitive::ALL`.
    boxes: Vec<ClassId>,
}

/// What each run starts with.
pub(super) struct Start {
    /// For an instance method, the class to make and its constructor.
    receiver: Option<(ClassId, MethodId)>,
    method: MethodId,
    recipes: Vec<Recipe>,
}

impl Machine<'_> {
    pub(super) fn call_entry(&mut self, inputs: &[Value], after: &mut Vec<Value>) -> Result<Option<Value>, Stop> {
        let start = match self.known.start.clone() {
            Some(start) => start,
            None => self.link_start().map(|start| self.known.start.insert(start.into()).clone())?,
        };
        let no_arguments = [Value::Items(Vec::new())];
        let values = if let Some(template) = self.job.stdin {
            self.fill_stdin(template, &self.printable(inputs)?, &no_arguments)
        } else {
            inputs
        };
        if let Some((class, _)) = start.receiver {
            let receiver = self.new_object(class);
            self.heap.roots.push(receiver);
        }
        for (value, recipe) in values.iter().zip(&start.recipes) {
            let argument = self.build(value, recipe)?;
            self.heap.roots.push(argument);
        }
        let arguments: SmallVec<[Word; 8]> = SmallVec::from_slice(&self.heap.roots);
        self.set_surroundings(inputs)?;
        if let Some((_, constructor)) = start.receiver {
            self.call(constructor, &arguments[..1])?;
        }
        let result = self.call(start.method, &arguments)?;
        let result = self.job.result_type().map(|primitive| self.read_as(primitive, result, 0)).transpose()?;
        if self.job.reads_arguments {
            let given = arguments[usize::from(start.receiver.is_some())..].iter().zip(&start.recipes).zip(inputs);
            for ((&argument, recipe), input) in given {
                after.push(match recipe {
                    Recipe::Array(..) | Recipe::List(..) => self.read(argument, 0)?,
                    Recipe::Encoded(_) => self.read(self.heap.field(argument, 0), 0)?,
                    _ => input.clone(),
                });
            }
        }
        Ok(result)
    }

    fn link_start(&mut self) -> Result<Start, Stop> {
        let entry = self.job.code.start();
        let receiver = match entry.is_static {
            true => None,
            false => Some((self.program.load(&entry.class)?, self.program.method(&entry.class, "<init>()")?)),
        };
        let recipes = self.job.argument_types().iter().map(|ty| self.recipe(ty)).collect::<Result<_, _>>()?;
        Ok(Start { receiver, method: self.program.method(&entry.class, &entry.selector)?, recipes })
    }

    fn recipe(&mut self, ty: &InputType) -> Result<Recipe, Stop> {
        let objects = self.program.class_id(&Type::class("java.lang.Object").array());
        Ok(match ty {
            InputType::Primitive(_) => Recipe::Primitive,
            InputType::Boxed(primitive) => Recipe::Boxed(self.program.load(primitive.box_class())?),
            InputType::Text => Recipe::Text,
            InputType::Array(item) if !ty.is_encoded() => {
                Recipe::Array(self.program.class_id(&ty.erased()), self.recipe(item)?.into())
            }
            InputType::List(item) if !ty.is_encoded() => {
                Recipe::List(self.list_layout()?, objects, self.recipe(item)?.into())
            }
            _ => {
                let boxes = Primitive::ALL.into_iter().map(|primitive| self.program.load(primitive.box_class()));
                Recipe::Encoded(PlainClasses { objects, boxes: boxes.collect::<Result<_, _>>()? })
            }
        })
    }

    fn list_layout(&mut self) -> Result<ListLayout, Stop> {
        let layout = self.known.list.map_or_else(|| ListLayout::of(&mut self.program), Ok)?;
        Ok(*self.known.list.insert(layout))
    }

    /// Sets standard input, and passes on `arguments`.
    fn fill_stdin<'v>(&mut self, template: &TextTemplate, inputs: &[Value], arguments: &'v [Value]) -> &'v [Value] {
        self.stdin.clear();
        template.write(inputs, &mut self.stdin);
        arguments
    }

    fn build(&mut self, value: &Value, recipe: &Recipe) -> Result<Word, Stop> {
        self.meter.work += 4;
        match (value, recipe) {
            (Value::Primitive(_, word), Recipe::Primitive) => Ok(*word),
            (_, Recipe::Encoded(classes)) => self.build_parts(std::slice::from_ref(value), classes),
            (Value::Null, Recipe::Primitive) => Err(self.fault(Fault::Null, 0, 0)),
            (Value::Null, _) => Ok(NULL),
            (&Value::Primitive(primitive, word), Recipe::Boxed(class)) => self.build_box(*class, primitive, word),
            (Value::Text(units), _) => self.new_string(units.iter().copied()),
            (Value::Items(items), Recipe::Array(class, each)) => self.build_array(*class, items, each),
            (Value::Items(items), Recipe::List(layout, class, each)) => {
                let (array, list) = (self.build_array(*class, items, each)?, self.new_object(layout.class));
                let fields = self.heap.items_mut(list);
                (fields[layout.items as usize], fields[layout.size as usize]) = (array, items.len() as Word);
                Ok(list)
            }
            _ => Err(Stop::Ended(Ending::Unknown)),
        }
    }

    fn build_box(&mut self, class: ClassId, primitive: Primitive, word: Word) -> Result<Word, Stop> {
        let (start, is_cached) = (self.heap.cells.len(), self.is_cached(primitive, word)?);
        self.heap.cells.extend([word, is_cached]);
        Ok(self.heap.adopt(class.0, start, 0))
    }

    /// An `Object[]` of the plain forms.
    fn build_parts(&mut self, parts: &[Value], classes: &PlainClasses) -> Result<Word, Stop> {
        self.meter.work += 8 * parts.len() as u64;
        let array = self.heap.allocate(classes.objects.0, parts.len(), 0);
        let start = self.heap.range(array).start;
        for (index, part) in parts.iter().enumerate() {
            self.heap.cells[start + index] = match part.plain() {
                Plain::Null => NULL,
                Plain::Boxed(primitive, word) => self.build_box(classes.boxes[primitive as usize], primitive, word)?,
                Plain::Text(units) => self.new_string(units.iter().copied())?,
                Plain::Parts(inner) => self.build_parts(&inner, classes)?,
            };
        }
        Ok(array)
    }

    fn build_array(&mut self, class: ClassId, items: &[Value], each: &Recipe) -> Result<Word, Stop> {
        let array = self.heap.allocate(class.0, items.len(), self.checked_item(class));
        let start = self.heap.range(array).start;
        for (index, item) in items.iter().enumerate() {
            self.heap.cells[start + index] = self.build(item, each)?;
        }
        Ok(array)
    }

    fn read_as(&mut self, primitive: Option<Primitive>, word: Word, nesting: u32) -> Result<Value, Stop> {
        primitive.map_or_else(|| self.read(word, nesting), |primitive| Ok(Value::Primitive(primitive, word)))
    }

    fn read(&mut self, object: Word, nesting: u32) -> Result<Value, Stop> {
        self.meter.work += 20;
        match object {
            NULL => return Ok(Value::Null),
            UNKNOWN => return Err(rules::unknown_text().into()),
            _ if nesting > MAX_NESTING || self.meter.work > self.meter.work_limit => {
                return Err(Stop::Ended(Ending::Unknown));
            }
            _ => {}
        }
        let layout = self.program.layout(self.heap.class(object));
        let first_field = self.heap.field(object, slot::VALUE);
        if let Some(primitive) = layout.boxes {
            return Ok(Value::Primitive(primitive, first_field));
        }
        let Type::Class(class) = &layout.ty else {
            return self.read_items(object, self.heap.items(object).len(), nesting).map(Value::Items);
        };
        match &**class {
            STRING => self.text_of(object).map(Value::Text),
            LIST => {
                let list = self.list_layout()?;
                let (items, size) = (self.heap.field(object, list.items), self.heap.field(object, list.size));
                self.read_items(items, size as usize, nesting).map(Value::Items)
            }
            "howwrong.Results$Members" => {
                let mut members = self.read_items(first_field, self.heap.items(first_field).len(), nesting)?;
                members.sort();
                Ok(Value::Set(members))
            }
            "howwrong.Results$Entries" => {
                let items = self.read_items(first_field, self.heap.items(first_field).len(), nesting)?;
                let mut entries: Vec<_> =
                    items.chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect();
                entries.sort();
                Ok(Value::Map(entries))
            }
            _ => self.read_object(object, nesting),
        }
    }

    fn read_object(&mut self, object: Word, nesting: u32) -> Result<Value, Stop> {
        let class = self.heap.class(object);
        let reading = match self.known.readings.get(&class) {
            Some(reading) => reading.clone(),
            None => Reading::of(&mut self.program, class)
                .map(|it| self.known.readings.entry(class).or_insert(it).clone())?,
        };
        match reading {
            Reading::Constant { name } => {
                Ok(Value::Constant(String::from_utf16_lossy(&self.units_of(self.heap.field(object, name))?)))
            }
            Reading::Fields(label, kinds) => {
                self.heap.roots.push(object);
                let field = |(slot, &kind)| self.read_as(kind, self.heap.field(object, slot), nesting + 1);
                Ok(Value::Object(label, (0..).zip(kinds.iter()).map(field).collect::<Result<_, _>>()?))
            }
            Reading::Converted => {
                let plain = self.program.method(RESULTS, PLAIN)?;
                match self.call(plain, &[object])? {
                    converted if converted == object => {
                        Err(rules::incomparable(&self.program.simple_name(class)?).into())
                    }
                    converted => self.read(converted, nesting + 1),
                }
            }
        }
    }

    fn read_items(&mut self, array: Word, count: usize, nesting: u32) -> Result<Vec<Value>, Stop> {
        let item = self.program.layout(self.heap.class(array)).item.map(|item| &self.program.layout(item).ty);
        let primitive = if let Some(Type::Primitive(primitive)) = item { Some(*primitive) } else { None };
        self.heap.roots.push(array);
        self.meter.work += 3 * count as u64;
        let mut items = Vec::with_capacity(count);
        for index in 0..count {
            items.push(self.read_as(primitive, self.heap.field(array, index as u32), nesting + 1)?);
        }
        Ok(items)
    }
}
