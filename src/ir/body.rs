//! Method bodies: a flat list of instructions over registers.

use std::sync::Arc;

use super::{Binary, Name, Primitive, Sort, Span, Type, Unary, Word};

/// A local variable or a temporary. A register is written before it is read, and need not keep one sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Reg(pub u16);

/// A position in [`Body::code`].
pub type Label = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Reg(Reg),
    Const(Sort, Word),
    Null,
}

/// A method's code.
///
/// Code is laid out in the order of the source. Every jump, and every edge to a handler, goes **forward**, except
/// [`Instr::Repeat`], which is a loop's last instruction and its only way back (`continue` jumps forward to it).
/// Running the lowest position first therefore brings branches together again, which merging relies on.
#[derive(Debug, Default)]
pub struct Body {
    /// The arguments arrive in the first of them, `this` first.
    pub registers: u16,
    pub code: Vec<Instr>,
    /// For each instruction, the expression or statement that it comes from. For a branch that is its condition, and
    /// for `Repeat` the loop's header.
    pub spans: Vec<Span>,
    /// Innermost first: the first that covers the position and matches the exception takes it.
    pub handlers: Vec<Handler>,
    /// Whether entering counts towards `max_steps` and the call depth: true for methods, constructors and lambdas, and
    /// false for what the compiler makes up (bridges, method references, `<clinit>`).
    pub counts_as_step: bool,
    /// The source's variables, for showing a run. The library's are left out.
    pub locals: Vec<Local>,
}

/// A named variable, and the instructions for which a register is its own.
#[derive(Debug)]
pub struct Local {
    pub name: Name,
    pub ty: Type,
    pub register: Reg,
    pub is_parameter: bool,
    pub scope: std::ops::Range<Label>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Handler {
    pub from: Label,
    /// Exclusive.
    pub to: Label,
    /// `None` catches everything.
    pub class: Option<Name>,
    pub exception: Reg,
    pub target: Label,
}

/// A field, looked up from `class` upwards.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FieldRef {
    pub class: Name,
    pub name: Name,
}

/// A method, looked up from `class` upwards and then among default methods.
///
/// For a JDK method `class` is the class that the source names, or the receiver's static type, since our model may
/// declare the method at another level than the JDK does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Callee {
    pub class: Name,
    pub selector: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dispatch {
    Static,
    /// A constructor, a private method or `super.m()`. The receiver is checked for `null`.
    Direct,
    /// By the receiver's class. An array has the methods of `Object`, and `clone()` is among them.
    Virtual,
}

/// One operand of a string concatenation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Literal(Arc<[u16]>),
    Primitive(Primitive, Operand),
    /// A `String`, or `null`. Other objects go through `String.valueOf` first.
    Text(Operand),
}

/// An instruction. Each throws what the JVM would: on `null`, a bad index, a zero divisor, a bad cast or store.
///
/// `dst` may be among the operands, and is left as it was when the instruction throws.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Instr {
    Move {
        dst: Reg,
        src: Operand,
    },
    /// `sort` is the operand's.
    Unary {
        dst: Reg,
        op: Unary,
        sort: Sort,
        src: Operand,
    },
    /// `sort` is that of both operands, except that a shift's count is always an `Int`.
    Binary {
        dst: Reg,
        op: Binary,
        sort: Sort,
        left: Operand,
        right: Operand,
    },
    /// `==` on references.
    Same {
        dst: Reg,
        left: Operand,
        right: Operand,
    },
    /// The one interned string with these UTF-16 units.
    Literal {
        dst: Reg,
        text: Arc<[u16]>,
    },
    /// A new string.
    Concat {
        dst: Reg,
        pieces: Box<[Piece]>,
    },
    /// The number that `Class.of(int)` turns into a class literal.
    ClassId {
        dst: Reg,
        ty: Type,
    },

    /// An object with every field zero, on which a constructor is yet to run.
    New {
        dst: Reg,
        class: Name,
    },
    /// An array with one dimension. Lowering fills in the further ones by calling `howwrong.Grids`.
    NewArray {
        dst: Reg,
        item: Type,
        length: Operand,
    },
    GetField {
        dst: Reg,
        object: Operand,
        field: FieldRef,
    },
    SetField {
        object: Operand,
        field: FieldRef,
        value: Operand,
    },
    GetStatic {
        dst: Reg,
        field: FieldRef,
    },
    SetStatic {
        field: FieldRef,
        value: Operand,
    },
    /// Calls the class's `<clinit>()`, if it has one. It precedes each use of a static field from another class.
    Initialise {
        class: Name,
    },
    Length {
        dst: Reg,
        array: Operand,
    },
    GetItem {
        dst: Reg,
        array: Operand,
        index: Operand,
    },
    SetItem {
        array: Operand,
        index: Operand,
        value: Operand,
    },
    InstanceOf {
        dst: Reg,
        object: Operand,
        ty: Type,
    },
    CheckCast {
        object: Operand,
        ty: Type,
    },

    /// The receiver, if there is one, is the first argument.
    Call {
        dst: Option<Reg>,
        dispatch: Dispatch,
        callee: Callee,
        arguments: Box<[Operand]>,
    },
    Jump {
        target: Label,
    },
    /// Jumps if `condition` equals `when`. `is_decision` is true for the conditions that a path is made of: those of
    /// `if`, loops and `?:`, and each operand of `&&` and `||`, the last one too.
    Branch {
        condition: Operand,
        when: bool,
        target: Label,
        is_decision: bool,
    },
    /// `cases` is sorted by value.
    Switch {
        value: Operand,
        cases: Box<[(i32, Label)]>,
        default: Label,
        is_decision: bool,
    },
    /// Jumps back to a loop's head, which takes one step.
    Repeat {
        head: Label,
    },
    Return {
        value: Option<Operand>,
    },
    Throw {
        exception: Operand,
    },
}
