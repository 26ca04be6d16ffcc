//! The limits and conventions that both executors keep, so that they agree.

use std::sync::Arc;

use crate::input;
use crate::ir::{FieldRef, Gap, Instr, Label, Operand, Origin, Primitive, Span, Type};
use crate::link::{ClassId, Code, Program};

/// Live fields and array items. A run that gathers more gets an `OutOfMemoryError`.
pub const MAX_CELLS: usize = 1 << 24;
/// Characters of compared output.
pub const MAX_OUTPUT: usize = 1 << 22;
/// How deeply a result may nest, which a list that holds itself passes.
pub const MAX_NESTING: u32 = 64;
/// The values whose boxes `valueOf` shares, unless they are floating.
pub const CACHED: std::ops::RangeInclusive<i64> = -128..=127;

/// The fields that `howwrong.Host` documents.
pub mod slot {
    pub const VALUE: u32 = 0;
    pub const SHARED: u32 = 1;
    pub const RAISED_BY_HOST: u32 = 0;
    pub const INDEX: u32 = 1;
    pub const LENGTH: u32 = 2;
}

pub const STRING: &str = "java.lang.String";
pub const LIST: &str = "java.util.ArrayList";
/// Turns a result into the few classes that the executors can read.
pub const RESULTS: &str = "howwrong.Results";
pub const PLAIN: &str = "plain(java.lang.Object)";

/// An exception that an instruction throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Null,
    Index,
    Zero,
    Cast,
    Store,
    NegativeSize,
    Stack,
    Memory,
}

impl Fault {
    pub fn class(self) -> &'static str {
        match self {
            Fault::Null => "java.lang.NullPointerException",
            Fault::Index => "java.lang.ArrayIndexOutOfBoundsException",
            Fault::Zero => "java.lang.ArithmeticException",
            Fault::Cast => "java.lang.ClassCastException",
            Fault::Store => "java.lang.ArrayStoreException",
            Fault::NegativeSize => "java.lang.NegativeArraySizeException",
            Fault::Stack => "java.lang.StackOverflowError",
            Fault::Memory => "java.lang.OutOfMemoryError",
        }
    }
}

/// What a look inside `Host.unknownChars()` reports.
pub fn unknown_text() -> Gap {
    Gap::new(
        "text that differs between runs (an array or an object with no `toString()` of its own, or a message of the JVM's)",
    )
}

/// Whether the string made at `at` is printed at once and then forgotten. Where output is not compared, such a debug
/// print need not be built.
pub fn is_only_printed(code: &Code, at: Label) -> bool {
    let Some([made, Instr::Call { callee, arguments, .. }]) = code.body.code[at as usize..].first_chunk() else {
        return false;
    };
    &*callee.class == "java.io.PrintStream"
        && ["print(java.lang.String)", "println(java.lang.String)"].contains(&&*callee.selector)
        && made.written().is_some_and(|text| {
            let is_read_later = |next| code.dataflow().live(next).contains(text);
            arguments[1] == Operand::Reg(text)
                && !is_read_later(at + 2)
                && !code.body.handlers.iter().any(|h| is_read_later(h.target))
        })
}

/// Where an `ArrayList` keeps its items.
#[derive(Clone, Copy)]
pub struct ListLayout {
    pub class: ClassId,
    pub items: u32,
    pub size: u32,
}

impl ListLayout {
    pub fn of(program: &mut Program) -> Result<ListLayout, Gap> {
        let mut field = |name: &str| program.field(&FieldRef { class: LIST.into(), name: name.into() }, false);
        Ok(ListLayout { items: field("items")?, size: field("size")?, class: program.load(LIST)? })
    }
}

/// How an object other than a string, a box or an array is read as a result.
#[derive(Clone)]
pub enum Reading {
    /// An enum constant, with the slot of its name.
    Constant { name: u32 },
    /// A record, or an object of a support class. Each field is a primitive of this kind, or else a reference.
    Fields(Arc<input::Label>, Arc<[Option<Primitive>]>),
    /// By what `Results.plain` makes of it, if anything.
    Converted,
}

impl Reading {
    pub fn of(program: &mut Program, class: ClassId) -> Result<Reading, Gap> {
        const ENUM: &str = "java.lang.Enum";
        let lineage = program.lineage(class)?;
        if lineage.iter().any(|class| &*class.name == ENUM) {
            let name = program.field(&FieldRef { class: ENUM.into(), name: "name".into() }, false)?;
            return Ok(Reading::Constant { name });
        }
        // The fields of a solution's own class are its author's choice, so they tell nothing.
        let has_agreed_fields = match &lineage[..] {
            [_, parent, _] if &*parent.name == "java.lang.Record" => true,
            [] | [_] => false,
            [own @ .., _] => own.iter().all(|class| class.origin == Origin::Support && !class.simple_name.is_empty()),
        };
        if !has_agreed_fields {
            return Ok(Reading::Converted);
        }
        for container in ["java.util.Collection", "java.util.Map", "java.lang.CharSequence"] {
            let container = program.class_id(&Type::class(container));
            if program.is_subtype(class, container)? {
                return Ok(Reading::Converted);
            }
        }
        let fields = || lineage.iter().rev().flat_map(|class| &class.fields).filter(|field| !field.is_static);
        let label = input::Label {
            name: lineage[0].simple_name.to_string(),
            parts: fields().map(|it| it.name.to_string()).collect(),
        };
        let kinds =
            fields().map(|field| if let Type::Primitive(primitive) = field.ty { Some(primitive) } else { None });
        Ok(Reading::Fields(label.into(), kinds.collect()))
    }
}

pub fn incomparable(class: &str) -> Gap {
    Gap::new(format!("comparing objects of class {class} without a scenario or a harness"))
}

/// A sequence of decisions, as a 128-bit hash, so that either executor and any shape of input name a path alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PathId(u128);

impl PathId {
    /// The outcome of an instruction that threw out of its method.
    pub(super) const ESCAPED: Label = Label::MAX;
    /// A branch that is not taken. Its target may be the next instruction too, as in `if (a > 4);`.
    pub(super) const FELL_THROUGH: Label = Label::MAX - 1;

    /// The path that goes on from the instruction at `at` to `next`.
    pub(super) fn then(self, span: Span, at: Label, next: Label) -> PathId {
        let step =
            u128::from(span.file) << 112 ^ u128::from(span.start) << 80 ^ u128::from(at) << 40 ^ u128::from(next);
        let mixed = (self.0 ^ step).wrapping_add(1).wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645);
        PathId(mixed ^ mixed >> 61)
    }
}
