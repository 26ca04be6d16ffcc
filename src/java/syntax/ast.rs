//! The untyped syntax tree of Java 25. It holds only what javac's parser accepts: which modifiers may go where, and
//! what names mean, is checked later.

use std::sync::{Arc, OnceLock};

use crate::ir::{Name, Primitive, Span};
use crate::java::Release;
use crate::java::diagnostic::Rejection;

/// One source file.
#[derive(Clone, Debug, Default)]
pub struct Unit {
    /// Empty for the unnamed package.
    pub package: Vec<Ident>,
    pub imports: Vec<Import>,
    /// A file with bare methods has just one, whose `is_implicit` is set.
    pub classes: Vec<Arc<ClassDecl>>,
    /// The modules that it imports, each name with its dots.
    pub modules: Vec<Ident>,
    pub novelties: Vec<Novelty>,
}

/// A use of syntax that some release lacks.
#[derive(Clone, Debug)]
pub struct Novelty {
    pub since: Release,
    pub what: &'static str,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Ident {
    pub name: Name,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Import {
    /// Without the final `*`.
    pub path: Vec<Ident>,
    pub is_static: bool,
    pub is_on_demand: bool,
    pub span: Span,
}

/// A set of modifiers. Those that class files have keep their bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(pub u32);

impl Flags {
    pub const NONE: Flags = Flags(0);
    pub const PUBLIC: Flags = Flags(0x1);
    pub const PRIVATE: Flags = Flags(0x2);
    pub const PROTECTED: Flags = Flags(0x4);
    pub const STATIC: Flags = Flags(0x8);
    pub const FINAL: Flags = Flags(0x10);
    pub const SYNCHRONIZED: Flags = Flags(0x20);
    pub const VOLATILE: Flags = Flags(0x40);
    pub const TRANSIENT: Flags = Flags(0x80);
    pub const NATIVE: Flags = Flags(0x100);
    pub const ABSTRACT: Flags = Flags(0x400);
    pub const STRICTFP: Flags = Flags(0x800);
    pub const DEFAULT: Flags = Flags(0x1_0000);
    pub const SEALED: Flags = Flags(0x2_0000);
    pub const NON_SEALED: Flags = Flags(0x4_0000);

    pub const KEYWORDS: [(Flags, &str); 14] = [
        (Self::PUBLIC, "public"),
        (Self::PRIVATE, "private"),
        (Self::PROTECTED, "protected"),
        (Self::STATIC, "static"),
        (Self::FINAL, "final"),
        (Self::SYNCHRONIZED, "synchronized"),
        (Self::VOLATILE, "volatile"),
        (Self::TRANSIENT, "transient"),
        (Self::NATIVE, "native"),
        (Self::ABSTRACT, "abstract"),
        (Self::STRICTFP, "strictfp"),
        (Self::DEFAULT, "default"),
        (Self::SEALED, "sealed"),
        (Self::NON_SEALED, "non-sealed"),
    ];

    /// Whether any of `flags` is set.
    pub const fn has(self, flags: Flags) -> bool {
        self.0 & flags.0 != 0
    }

    pub const fn without(self, flags: Flags) -> Flags {
        Flags(self.0 & !flags.0)
    }

    pub fn keywords(self) -> impl Iterator<Item = &'static str> {
        Self::KEYWORDS.into_iter().filter(move |(flag, _)| self.has(*flag)).map(|(_, keyword)| keyword)
    }
}

impl std::ops::BitOr for Flags {
    type Output = Flags;

    fn bitor(self, other: Flags) -> Flags {
        Flags(self.0 | other.0)
    }
}

/// The modifiers as written. None is repeated, and a local variable or a parameter has at most `final`.
#[derive(Clone, Debug, Default)]
pub struct Modifiers {
    pub flags: Flags,
    pub annotations: Vec<Annotation>,
}

#[derive(Clone, Debug)]
pub struct Annotation {
    pub path: Vec<Ident>,
    /// `@A(x)` has one element, named `value`.
    pub elements: Vec<(Ident, ElementValue)>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ElementValue {
    Expr(Expr),
    Annotation(Annotation),
    Array(Vec<ElementValue>),
}

#[derive(Clone, Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    /// Only as a method's result, or in `void.class`.
    Void,
    /// Only for a single local variable or a lambda's parameter, and never as an array's item.
    Var,
    Primitive(Primitive),
    /// `a.b.C<T>.D`. It has at least one segment.
    Named(Vec<Segment>),
    Array(Box<Type>),
    /// Only as a type argument.
    Wildcard(Option<(Variance, Box<Type>)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variance {
    Extends,
    Super,
}

#[derive(Clone, Debug)]
pub struct Segment {
    pub name: Ident,
    /// An empty list is the diamond, which occurs only in the last segment after `new`.
    pub arguments: Option<Vec<Type>>,
}

#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub name: Ident,
    pub bounds: Vec<Type>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClassKind {
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
}

#[derive(Clone, Debug)]
pub struct ClassDecl {
    pub kind: ClassKind,
    pub modifiers: Modifiers,
    /// Empty for an anonymous class.
    pub name: Ident,
    /// The class put round bare methods. It is named `Main`, unless the file has a constructor or a class of that name.
    pub is_implicit: bool,
    pub type_parameters: Vec<TypeParameter>,
    pub superclass: Option<Type>,
    /// What a class implements or an interface extends.
    pub interfaces: Vec<Type>,
    pub permits: Vec<Type>,
    /// A record's header.
    pub components: Vec<Parameter>,
    pub constants: Vec<EnumConstant>,
    pub members: Vec<Member>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct EnumConstant {
    pub annotations: Vec<Annotation>,
    pub name: Ident,
    pub arguments: Vec<Expr>,
    pub body: Option<Arc<ClassDecl>>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Member {
    /// `int a, b;` is two members.
    Field(Arc<Variable>),
    Method(Arc<MethodDecl>),
    Initialiser {
        is_static: bool,
        body: Arc<Block>,
    },
    Class(Arc<ClassDecl>),
}

/// A field or a local variable.
#[derive(Clone, Debug)]
pub struct Variable {
    pub modifiers: Modifiers,
    /// With any brackets that follow the name.
    pub ty: Type,
    pub name: Ident,
    pub value: Option<Expr>,
    /// From the name to the end of the value.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub modifiers: Modifiers,
    /// For `int... xs` this is `int[]`.
    pub ty: Type,
    /// Only ever the last parameter.
    pub is_varargs: bool,
    pub name: Ident,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodKind {
    Method,
    /// It has its class's name, and `void` as its result.
    Constructor,
    /// A record's constructor with no parameter list.
    CompactConstructor,
}

#[derive(Clone, Debug)]
pub struct MethodDecl {
    pub kind: MethodKind,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameter>,
    pub result: Type,
    pub name: Ident,
    pub parameters: Vec<Parameter>,
    pub throws: Vec<Type>,
    pub body: Option<MethodBody>,
    /// The `default` of an annotation's element.
    pub default: Option<ElementValue>,
    pub span: Span,
}

/// A method's block, which in the library is parsed when it is first needed.
#[derive(Clone, Debug)]
pub struct MethodBody {
    pub span: Span,
    /// The whole file, if parsing was put off.
    pub(super) source: &'static str,
    pub(super) block: OnceLock<Result<Block, Rejection>>,
}

impl MethodBody {
    /// Fails only for a file that was read by [`parse_outline`](super::parse_outline).
    pub fn block(&self) -> Result<&Block, Rejection> {
        self.block.get_or_init(|| super::parse_body(self.source, self.span)).as_ref().map_err(Rejection::clone)
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    pub statements: Vec<Stmt>,
    pub span: Span,
    /// The closing brace.
    pub end: Span,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Empty,
    Block(Block),
    Variables(Vec<Variable>),
    Class(Arc<ClassDecl>),
    /// An assignment, `++`, `--`, a call or `new`.
    Expr(Expr),
    /// `this(...)` or `super(...)`: only ever directly in a constructor's body, and only once there.
    ConstructorCall(Box<ConstructorCall>),
    If {
        condition: Expr,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    While {
        condition: Expr,
        body: Box<Stmt>,
    },
    DoWhile {
        body: Box<Stmt>,
        condition: Expr,
    },
    For {
        init: Vec<Stmt>,
        condition: Option<Expr>,
        update: Vec<Expr>,
        body: Box<Stmt>,
    },
    ForEach {
        variable: Box<Parameter>,
        items: Expr,
        body: Box<Stmt>,
    },
    Labelled {
        label: Ident,
        body: Box<Stmt>,
    },
    Switch(Box<Switch>),
    Break(Option<Ident>),
    Continue(Option<Ident>),
    Yield(Expr),
    Return(Option<Expr>),
    Throw(Expr),
    Try(Box<Try>),
    Synchronized {
        lock: Expr,
        body: Block,
    },
    Assert {
        condition: Expr,
        message: Option<Expr>,
    },
}

#[derive(Clone, Debug)]
pub struct ConstructorCall {
    pub is_super: bool,
    /// `outer.super(...)`.
    pub outer: Option<Expr>,
    pub type_arguments: Vec<Type>,
    pub arguments: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub struct Switch {
    pub selector: Expr,
    /// Whether the cases have `->`, and so do not fall through. The two forms are never mixed.
    pub has_arrows: bool,
    pub cases: Vec<Case>,
}

/// One `case a, b` or `default`, with the statements up to the next.
///
/// After an arrow there is just one: a block, a `throw`, or an expression, which is an `Expr` statement in a switch
/// statement and a `Yield` in a switch expression.
#[derive(Clone, Debug)]
pub struct Case {
    /// Constants, or `null`.
    pub labels: Vec<Expr>,
    /// Never beside `labels`.
    pub patterns: Vec<Pattern>,
    /// What follows `when`.
    pub guard: Option<Expr>,
    /// `default`, or `case null, default`.
    pub is_default: bool,
    pub body: Vec<Stmt>,
    /// The label, from `case` or `default` on.
    pub span: Span,
}

/// It has at least one resource, `catch` or `finally`.
#[derive(Clone, Debug)]
pub struct Try {
    pub resources: Vec<Resource>,
    pub body: Block,
    pub catches: Vec<Catch>,
    pub finally: Option<Block>,
}

#[derive(Clone, Debug)]
pub enum Resource {
    Declared(Box<Variable>),
    /// A name, a field or `this`.
    Existing(Expr),
}

#[derive(Clone, Debug)]
pub struct Catch {
    pub modifiers: Modifiers,
    pub types: Vec<Type>,
    pub name: Ident,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Literal(Literal),
    /// A variable, or the start of a type's or a package's name.
    Name(Ident),
    /// `target.name`, where `target` may be a package, a type or `Super`.
    Field {
        target: Box<Expr>,
        name: Ident,
    },
    /// `this` or `Outer.this`.
    This(Option<Box<Type>>),
    /// `super` or `Outer.super`: only as the target of a field, a call or a method reference.
    Super(Option<Box<Type>>),
    /// A type that is more than a name, such as `int[]` or `List<T>`: only as the target of a method reference.
    Type(Box<Type>),
    ClassLiteral(Box<Type>),
    Parenthesised(Box<Expr>),
    Index {
        array: Box<Expr>,
        index: Box<Expr>,
    },
    Call(Box<Call>),
    New(Box<New>),
    /// `new int[a][b][]`. `ty` is the whole array's type, and `lengths` is not empty.
    NewArray {
        ty: Box<Type>,
        lengths: Vec<Expr>,
    },
    /// `new int[] {...}`, with the whole array's type; or, without one, `{...}` as a variable's value or an item.
    ArrayLiteral {
        ty: Option<Box<Type>>,
        items: Vec<Expr>,
    },
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    /// `++` or `--`.
    Step {
        is_increment: bool,
        is_prefix: bool,
        target: Box<Expr>,
    },
    Binary {
        op: BinaryOp,
        op_span: Span,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `=`, or with `op` a compound assignment.
    Assign {
        op: Option<BinaryOp>,
        op_span: Span,
        target: Box<Expr>,
        value: Box<Expr>,
    },
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// More than one type is an intersection.
    Cast {
        types: Vec<Type>,
        operand: Box<Expr>,
    },
    InstanceOf {
        operand: Box<Expr>,
        pattern: Box<Pattern>,
    },
    Lambda(Arc<Lambda>),
    /// For a constructor `name` is `new`.
    MethodRef {
        target: Box<Expr>,
        type_arguments: Vec<Type>,
        name: Ident,
    },
    Switch(Box<Switch>),
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum PatternKind {
    /// Only directly after `instanceof`.
    Type(Type),
    Variable {
        is_final: bool,
        ty: Type,
        name: Ident,
    },
    Record {
        ty: Type,
        components: Vec<Pattern>,
    },
    /// `_`, only as a record's component.
    Any,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub target: Option<Expr>,
    pub type_arguments: Vec<Type>,
    pub name: Ident,
    pub arguments: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub struct New {
    /// `outer.new Inner()`.
    pub outer: Option<Expr>,
    /// The constructor's, not the class's.
    pub type_arguments: Vec<Type>,
    pub ty: Type,
    pub arguments: Vec<Expr>,
    pub body: Option<Arc<ClassDecl>>,
}

#[derive(Clone, Debug)]
pub struct Lambda {
    /// Either all have a type, or all have `var`, or none has either.
    pub parameters: Vec<LambdaParameter>,
    pub body: LambdaBody,
}

#[derive(Clone, Debug)]
pub struct LambdaParameter {
    pub modifiers: Modifiers,
    pub ty: Option<Type>,
    pub name: Ident,
}

#[derive(Clone, Debug)]
pub enum LambdaBody {
    Expr(Expr),
    Block(Block),
}

/// The `2147483648` of `-2147483648` is `Int(i32::MIN)`, which negation leaves alone. So too for `Long`.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Boolean(bool),
    Char(u16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(Arc<[u16]>),
    Null,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Plus,
    Neg,
    /// `!`
    Not,
    /// `~`
    Complement,
}

impl UnaryOp {
    pub const ALL: [UnaryOp; 4] = [Self::Plus, Self::Neg, Self::Not, Self::Complement];

    pub fn symbol(self) -> &'static str {
        ["+", "-", "!", "~"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Ushr,
    BitAnd,
    BitOr,
    BitXor,
    /// `&&`
    And,
    /// `||`
    Or,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl BinaryOp {
    pub const ALL: [BinaryOp; 19] = {
        use BinaryOp::*;
        [Add, Sub, Mul, Div, Rem, Shl, Shr, Ushr, BitAnd, BitOr, BitXor, And, Or, Eq, Ne, Lt, Le, Gt, Ge]
    };

    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%", "<<", ">>", ">>>", "&", "|", "^", "&&", "||", "==", "!=", "<", "<=", ">", ">="]
            [self as usize]
    }

    /// Higher binds more tightly.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::BitOr => 3,
            Self::BitXor => 4,
            Self::BitAnd => 5,
            Self::Eq | Self::Ne => 6,
            Self::Lt | Self::Le | Self::Gt | Self::Ge => 7,
            Self::Shl | Self::Shr | Self::Ushr => 8,
            Self::Add | Self::Sub => 9,
            Self::Mul | Self::Div | Self::Rem => 10,
        }
    }
}

impl Ident {
    /// Whether this is `_`, which declares a variable that nothing can use.
    pub fn is_unnamed(&self) -> bool {
        &*self.name == "_"
    }
}

impl Switch {
    /// Whether it has a pattern or `case null`, and so has to cover every value.
    pub fn has_patterns_or_null(&self) -> bool {
        self.cases.iter().any(|case| !case.patterns.is_empty() || case.labels.iter().any(Expr::is_null))
    }
}

impl Expr {
    pub fn is_null(&self) -> bool {
        matches!(self.without_parentheses().kind, ExprKind::Literal(Literal::Null))
    }

    pub fn without_parentheses(&self) -> &Expr {
        let mut expr = self;
        while let ExprKind::Parenthesised(inner) = &expr.kind {
            expr = inner;
        }
        expr
    }

    /// Whether this may stand as a statement.
    pub fn is_statement(&self) -> bool {
        matches!(self.kind, ExprKind::Assign { .. } | ExprKind::Step { .. } | ExprKind::Call(_) | ExprKind::New(_))
    }
}
