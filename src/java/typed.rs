//! The typed tree: what the checker hands to flow analysis and lowering.
//!
//! They may rely on all of this:
//!
//! - Every name is resolved and every type is right. What is left to check is definite assignment, assignment to
//!   `final` variables, effectively final variables, reachability and checked exceptions.
//! - Every conversion is a node: an operand, argument or assigned value already has the type that is needed. Varargs
//!   are packed, implicit `this` and enclosing instances are spelt out, and erasure's casts are in place.
//! - Constant expressions, and only those, are [`ExprKind::Constant`]. Brackets are gone.
//! - Patterns are conditions made of [`ExprKind::InstanceOf`] and [`ExprKind::Bind`].
//! - Jumps name their [`Target`], and method references are lambdas.
//! - Each constructor but `Object`'s has one [`StmtKind::Construct`] among its outermost statements. Default, anonymous and record constructors
//!   and record accessors have ordinary bodies. An enum's constructors take the constant's name and ordinal as their
//!   first two parameters, and its constants are assignments in its static initialiser.
//! - Selectors and arguments leave out enclosing instances and captured variables: passing those is up to lowering.

use std::sync::Arc;

pub use super::syntax::ast::ClassKind;
use super::types::Type;
use crate::ir::{self, Callee, Dispatch, FieldRef, Name, Span, Word};

/// What flow analysis needs to know of classes that are not in the tree.
pub trait Hierarchy {
    /// Whether `class` is `ancestor`, or extends or implements it.
    fn is_subclass(&self, class: &Name, ancestor: &str) -> bool;
}

#[derive(Debug)]
pub struct Class {
    pub name: Name,
    /// Empty for an anonymous class.
    pub simple_name: Name,
    pub origin: ir::Origin,
    /// An annotation counts as an interface.
    pub kind: ClassKind,
    pub superclass: Option<Name>,
    pub interfaces: Vec<Name>,
    /// The class of its enclosing instance, if it has one.
    pub outer: Option<Name>,
    /// A record's instance fields are its components, in order.
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    /// The classes declared as its members. Empty for the library's lazily checked classes.
    pub members: Vec<Class>,
    /// The supertypes to initialise before it, in order, less those for which that does nothing.
    pub initialised_first: Vec<Name>,
    /// Its name in the source.
    pub span: Span,
}

#[derive(Debug)]
pub struct Field {
    pub name: Name,
    pub ty: ir::Type,
    pub is_static: bool,
    pub is_final: bool,
    pub is_enum_constant: bool,
    /// Its initialiser is an assignment in one of the class's two initialisers, except that a static constant has
    /// none, since it is never read.
    pub has_initialiser: bool,
    pub span: Span,
}

#[derive(Debug)]
pub struct Method {
    pub name: Name,
    pub selector: Name,
    pub role: Role,
    pub is_static: bool,
    pub is_private: bool,
    pub parameters: Vec<ir::Type>,
    pub returns: Option<ir::Type>,
    pub throws: Vec<Type>,
    pub code: Code,
    /// Its name in the source, or its class's if it is implicit.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Method,
    Constructor,
    /// `<fields>()`: the instance fields' initialisers and the initialiser blocks, in order. It is private, is there
    /// only if it has something to do, and is to run after each `super(...)`.
    InstanceInitialiser,
    /// `<clinit>()`: the same for static state, without the guard or the superclass's turn.
    StaticInitialiser,
}

#[derive(Debug)]
pub enum Code {
    Abstract,
    Native,
    Body(Body),
    /// A body of the library that has not been checked yet.
    Deferred,
    /// Casts each argument to its type in `parameters`, and calls `selector` virtually on `this`.
    Bridge {
        selector: Name,
        parameters: Vec<ir::Type>,
    },
    EnumValues,
    EnumValueOf,
    RecordToString,
    RecordHash,
    RecordEquals,
}

#[derive(Debug)]
pub struct Body {
    /// Without `this`.
    pub parameters: Vec<Local>,
    pub statements: Vec<Stmt>,
    /// The closing brace, where a missing `return` is reported.
    pub end: Span,
    /// Made up by the checker, as a default constructor or a method reference is.
    pub is_implicit: bool,
}

/// A local variable. Lambdas and local classes use the very same one as the method that they capture it from.
pub type Local = Arc<Variable>;

#[derive(Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: Type,
    /// Declared `final`, or implicitly so: a resource, or the parameter of a multi-catch.
    pub is_final: bool,
    pub span: Span,
}

/// A statement that can be jumped out of. It is unique within the outermost method or initialiser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target(pub u32);

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind {
    /// Also the empty statement. `int a, b;` is two `Declare`s in the block that holds it.
    Block(Vec<Stmt>),
    Declare(Local, Option<Expr>),
    Class(Box<Class>),
    Expr(Expr),
    /// `this(...)` or `super(...)`. `outer` is the enclosing instance that the called constructor needs.
    Construct {
        is_super: bool,
        call: Box<Call>,
        outer: Option<Box<Expr>>,
    },
    If {
        condition: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    Loop(Box<Loop>),
    ForEach(Box<ForEach>),
    /// What `break label` leaves. `continue label` names the loop's own target.
    Labelled(Target, Box<Stmt>),
    Switch(Box<Switch>),
    Break(Target),
    Continue(Target),
    Yield(Target, Expr),
    Return(Option<Expr>),
    Throw(Expr),
    Try(Box<Try>),
    Synchronized {
        lock: Expr,
        body: Box<Stmt>,
    },
    /// `error` makes the `AssertionError`. One that is not enabled is there for flow analysis only.
    Assert {
        condition: Expr,
        error: Box<Expr>,
        is_enabled: bool,
    },
}

/// `while`, `do` or `for`.
#[derive(Debug)]
pub struct Loop {
    pub target: Target,
    pub init: Vec<Stmt>,
    pub condition: Option<Expr>,
    pub update: Vec<Expr>,
    pub body: Stmt,
    /// False for `do`.
    pub tests_first: bool,
    pub header: Span,
}

#[derive(Debug)]
pub struct ForEach {
    pub target: Target,
    pub variable: Local,
    /// An array if its type is one, and otherwise an `Iterable`.
    pub source: Expr,
    /// The variable's value, in terms of the item, which is [`ExprKind::Current`].
    pub value: Expr,
    pub body: Stmt,
    pub header: Span,
}

#[derive(Debug)]
pub struct Switch {
    pub target: Target,
    /// A primitive (already unboxed), a `String` or an enum; or, where the cases have tests, a [`ExprKind::Bind`].
    pub value: Expr,
    pub cases: Vec<Case>,
    /// Written with arrows, so that no case falls into the next. In an expression, `case 1 -> x;` is a `Yield`.
    pub has_arrows: bool,
    /// Whether it has been checked to cover every value, even with no default.
    pub is_exhaustive: bool,
}

#[derive(Debug)]
pub struct Case {
    pub labels: Vec<CaseLabel>,
    /// In place of labels, in a switch with patterns or `null`: conditions that are tried in the order of the cases.
    pub test: Option<Expr>,
    pub guard: Option<Expr>,
    pub is_default: bool,
    pub statements: Vec<Stmt>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum CaseLabel {
    Int(i32),
    Text(Arc<[u16]>),
    Enum { name: Name, ordinal: i32 },
}

#[derive(Debug)]
pub struct Try {
    pub resources: Vec<Resource>,
    pub body: Stmt,
    pub catches: Vec<Catch>,
    pub finally: Option<Stmt>,
}

#[derive(Debug)]
pub struct Resource {
    pub variable: Local,
    pub value: Expr,
    /// False for `try (existing)`, where `variable` is made up and `value` must be effectively final.
    pub is_declared: bool,
    /// `variable.close()`.
    pub close: Expr,
}

#[derive(Debug)]
pub struct Catch {
    pub classes: Vec<Name>,
    pub variable: Local,
    pub body: Stmt,
    pub span: Span,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constant {
    /// Of the expression's type.
    Primitive(Word),
    Text(Arc<[u16]>),
}

#[derive(Debug)]
pub enum ExprKind {
    Constant(Constant),
    Null,
    /// The innermost class's instance, in a lambda too. It may be used before `super(...)` has run, to reach `Outer`.
    This,
    /// The enclosing instance of `object`, an instance of `class`.
    Outer {
        object: Box<Expr>,
        class: Name,
    },
    Local(Local),
    Field(Box<FieldAccess>),
    Item {
        array: Box<Expr>,
        index: Box<Expr>,
    },
    Length(Box<Expr>),
    /// The value that the nearest `Update` or `ForEach` has just read. It is the first thing that its user evaluates.
    Current,
    /// `target` is a `Local`, `Field` or `Item`, or a `Then` with a static field.
    Assign {
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// A compound assignment, `++` or `--`: reads `target` as `Current`, and stores `value` there.
    Update {
        target: Box<Expr>,
        value: Box<Expr>,
        gives_old_value: bool,
    },
    /// `Neg` or `Not`.
    Unary(ir::Unary, Box<Expr>),
    /// On primitives of one sort, except that a shift's count is an `int`. `left` is evaluated first, and for `>` and
    /// `>=` the two values are then swapped.
    Binary {
        op: ir::Binary,
        swapped: bool,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `==` on references. `!=` is `Not` of it.
    Same(Box<Expr>, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// Operands of any type, in order.
    Concat(Vec<Expr>),
    /// From the operand's primitive type to this one. They may be the same, as in `+x` and `(int) x`.
    Convert(Box<Expr>),
    /// From the operand's primitive type to its own box.
    Box(Box<Expr>),
    /// From this primitive type's own box.
    Unbox(Box<Expr>),
    /// A reference cast, which checks each of these types. An upcast has none.
    Cast(Box<Expr>, Vec<ir::Type>),
    InstanceOf {
        object: Box<Expr>,
        class: ir::Type,
        binding: Option<Local>,
    },
    /// Gives a pattern's variable this value, and is `true`.
    Bind(Local, Box<Expr>),
    /// The call of an accessor for a record pattern. What it throws becomes a `MatchException`.
    Component(Box<Expr>),
    Call(Box<Call>),
    New(Box<New>),
    /// `new T[a][b][]`: the expression's type is the whole array's.
    NewArray(Vec<Expr>),
    /// An array of these items.
    Array(Vec<Expr>),
    ClassLiteral(ir::Type),
    Lambda(Box<Lambda>),
    Switch(Box<Switch>),
    /// Evaluates the first and drops it, as for a static member reached through an object.
    Then(Box<Expr>, Box<Expr>),
    /// The operand, after throwing `NullPointerException` if it is `null`.
    NotNull(Box<Expr>),
}

#[derive(Debug)]
pub struct FieldAccess {
    /// `None` for a static field.
    pub object: Option<Expr>,
    /// Names the class that declares it.
    pub field: FieldRef,
    pub is_final: bool,
    /// Written `x` or `this.x`, the forms that definite assignment follows.
    pub is_simple: bool,
}

#[derive(Debug)]
pub struct Call {
    pub dispatch: Dispatch,
    pub callee: Callee,
    /// `None` for a static method or a constructor.
    pub receiver: Option<Expr>,
    pub arguments: Vec<Expr>,
    pub throws: Vec<Type>,
}

#[derive(Debug)]
pub struct New {
    /// The class is the callee's.
    pub constructor: Call,
    /// The enclosing instance, if the class has one. It is evaluated first.
    pub outer: Option<Expr>,
    pub anonymous: Option<Class>,
}

#[derive(Debug)]
pub struct Lambda {
    /// A name for its class that nothing else has.
    pub class: Name,
    pub interfaces: Vec<Name>,
    /// As [`Class::initialised_first`].
    pub initialised_first: Vec<Name>,
    /// The abstract methods that it implements: usually one. Arguments arrive erased, and are to be cast to the types
    /// of the body's parameters.
    pub selectors: Vec<Name>,
    /// A method reference's receiver: evaluated when the lambda is made, and captured as this variable.
    pub bound: Option<(Local, Expr)>,
    /// An expression body is a `Return`, or an `Expr` if nothing is returned.
    pub body: Body,
    pub returns_value: bool,
    /// What the body may throw.
    pub throws: Vec<Type>,
}
