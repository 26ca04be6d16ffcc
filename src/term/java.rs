//! Prints a term as Java that a student can read, and that means the same.

use super::{Node, TableId, Term, Terms};
use crate::ir::strict_math::{Function, Function2};
use crate::ir::{Binary, Sort, Unary, Word, decimal};

/// Nothing longer is worth reading. This also bounds the printer's recursion.
const MAX_NODES: usize = 400;

/// How an input is written, such as `x`, `a[0]` or `s.charAt(2)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariableName {
    pub text: String,
    pub kind: NameKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Plain,
    /// Constants compared with it are written as characters.
    Char,
    /// The variable is an index into a table of floating-point values, and the name stands for the value there.
    Floating,
    /// Java has no expression for it.
    Unspeakable,
}

/// The term in Java, unless it is too long, or Java has no short way to say it.
pub fn print(terms: &Terms, term: Term, names: &[VariableName]) -> Option<String> {
    Some(Printer { terms, names, nodes_left: MAX_NODES }.term(term)?.text)
}

/// How tightly Java's operators bind, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Conditional,
    Or,
    And,
    Bitwise,
    Comparison,
    Shift,
    Sum,
    Product,
    Prefix,
    Atom,
}

struct Printed {
    text: String,
    binding: Binding,
}

impl Printed {
    fn atom(text: String) -> Printed {
        Printed { binding: if text.starts_with('-') { Binding::Prefix } else { Binding::Atom }, text }
    }

    fn bracketed_below(self, least: Binding) -> String {
        if self.binding < least { format!("({})", self.text) } else { self.text }
    }

    fn prefixed(self, prefix: &str) -> Printed {
        let least = if self.text.starts_with('-') { Binding::Atom } else { Binding::Prefix };
        Printed { text: format!("{prefix}{}", self.bracketed_below(least)), binding: Binding::Prefix }
    }

    /// Brackets go where Java needs them, and where few readers know that it does not.
    fn infix(self, symbol: &str, right: Printed, binding: Binding) -> Printed {
        let (left_least, right_least) = match binding {
            Binding::Sum => (Binding::Sum, Binding::Product),
            Binding::Product => (Binding::Product, Binding::Prefix),
            Binding::Comparison => (Binding::Shift, Binding::Shift),
            Binding::And => (Binding::And, Binding::And),
            Binding::Or => {
                let least = |side: &Printed| if side.binding == Binding::Or { Binding::Or } else { Binding::Bitwise };
                (least(&self), least(&right))
            }
            _ => (Binding::Prefix, Binding::Prefix),
        };
        let text = format!("{} {symbol} {}", self.bracketed_below(left_least), right.bracketed_below(right_least));
        Printed { text, binding }
    }
}

struct Printer<'a> {
    terms: &'a Terms,
    names: &'a [VariableName],
    nodes_left: usize,
}

impl Printer<'_> {
    fn term(&mut self, term: Term) -> Option<Printed> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let sort = self.terms.sort(term);
        match self.terms.node(term) {
            Node::Const(word) => Some(literal(sort, word)),
            Node::Variable(_) => Some(Printed::atom(
                self.name(term).filter(|name| matches!(name.kind, NameKind::Plain | NameKind::Char))?.text.clone(),
            )),
            Node::Unary(Unary::Not, a) if sort == Sort::Bool => self.condition(a, false),
            Node::Unary(op, a) => Some(unary(op, self.terms.sort(a), self.term(a)?)),
            Node::Binary(..) if sort == Sort::Bool => self.condition(term, true),
            Node::Binary(Binary::Add | Binary::Sub, ..) if sort.is_integer() && self.is_short_sum(term) => {
                let (parts, constant) = self.terms.summands(term);
                self.sum(sort, &parts, constant)
            }
            Node::Binary(op, a, b) => Some(binary(op, self.term(a)?, self.term(b)?)),
            Node::Ite(c, a, b) => {
                let [c, a] = [self.term(c)?, self.term(a)?].map(|part| part.bracketed_below(Binding::Or));
                Some(Printed { text: format!("{c} ? {a} : {}", self.term(b)?.text), binding: Binding::Conditional })
            }
            Node::Table(table, index) => self.table(sort, table, index),
        }
    }

    fn name(&self, term: Term) -> Option<&VariableName> {
        if let Node::Variable(index) = self.terms.node(term) { self.names.get(index) } else { None }
    }

    fn is_short_sum(&self, term: Term) -> bool {
        self.terms.summands(term).0[..] != [(term, 1)]
    }

    /// That a condition holds, or that it does not.
    fn condition(&mut self, term: Term, holds: bool) -> Option<Printed> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        match self.terms.node(term) {
            Node::Unary(Unary::Not, a) => self.condition(a, !holds),
            Node::Binary(op @ (Binary::And | Binary::Or), a, b) => {
                let (symbol, binding) =
                    if (op == Binary::And) == holds { ("&&", Binding::And) } else { ("||", Binding::Or) };
                Some(self.condition(a, holds)?.infix(symbol, self.condition(b, holds)?, binding))
            }
            Node::Binary(Binary::Xor, a, b) => {
                Some(self.term(a)?.infix(if holds { "!=" } else { "==" }, self.term(b)?, Binding::Comparison))
            }
            // With NaN, `!(a < b)` is not `a >= b`.
            Node::Binary(Binary::Lt | Binary::Le, a, _)
                if !holds && self.terms.sort(a).is_floating() && !self.are_numbers(term) =>
            {
                Some(self.condition(term, true)?.prefixed("!"))
            }
            Node::Binary(op, a, b) => self.comparison(Relation::of(op, holds)?, a, b),
            _ if holds => self.term(term),
            _ => Some(self.term(term)?.prefixed("!")),
        }
    }

    /// Whether both sides of a floating-point comparison are plainly never NaN.
    fn are_numbers(&self, comparison: Term) -> bool {
        self.terms.node(comparison).operands().all(|side| {
            let is_number = |&word: &Word| !self.terms.sort(side).decode(word).is_nan();
            match self.terms.node(side) {
                Node::Const(word) => is_number(&word),
                Node::Table(table, _) => self.terms.table_values(table).iter().all(is_number),
                Node::Unary(Unary::Convert(_), from) => self.terms.sort(from).is_integer(),
                _ => false,
            }
        })
    }

    fn comparison(&mut self, relation: Relation, a: Term, b: Term) -> Option<Printed> {
        let first_input = |term| self.terms.support(term).trailing_zeros();
        match self.terms.as_constant(b) {
            Some(bound) if self.terms.sort(a).is_integer() => self.against_constant(relation, a, bound),
            _ if first_input(b) < first_input(a) => Some(relation.reversed().between(self.term(b)?, self.term(a)?)),
            _ => Some(relation.between(self.term(a)?, self.term(b)?)),
        }
    }

    fn against_constant(&mut self, relation: Relation, term: Term, bound: Word) -> Option<Printed> {
        let sort = self.terms.sort(term);
        let is_char = self.name(term).is_some_and(|name| name.kind == NameKind::Char);
        let is_round = |word: Word| {
            if is_char { character(word).is_some_and(|c| c.is_ascii_alphanumeric() || c == ' ') } else { word % 5 == 0 }
        };
        // Terms keep `x <= 10` as `x < 11`.
        let is_shifted = bound.checked_sub(1).is_some_and(is_round) && !is_round(bound);
        let (relation, bound) = match relation {
            Relation::Less if is_shifted => (Relation::AtMost, bound - 1),
            Relation::AtLeast if is_shifted => (Relation::Greater, bound - 1),
            _ => (relation, bound),
        };
        if let Some(c) = character(bound).filter(|_| is_char) {
            let text = if c == '"' { "'\"'".to_string() } else { format!("'{}'", c.escape_default()) };
            return Some(relation.between(self.term(term)?, Printed::atom(text)));
        }
        // `a - b - c < 0` reads better as `a < b + c`, which is the same if nothing wraps round.
        let (parts, constant) = self.terms.summands(term);
        let (left, right): (Vec<_>, Vec<_>) = parts.iter().copied().partition(|part| part.1 > 0);
        let right: Vec<_> = right.into_iter().map(|(part, factor)| (part, sort.wrap(factor.wrapping_neg()))).collect();
        let sums = [(&parts[..], constant), (&left, constant), (&right, bound)];
        let is_same = matches!(relation, Relation::Equal | Relation::Unequal)
            || right.iter().all(|part| part.1 > 0)
                && sums.iter().all(|(parts, constant)| self.terms.unwrapped_sum(sort, parts, *constant).is_some());
        if is_same && !left.is_empty() && !right.is_empty() {
            return Some(relation.between(self.sum(sort, &left, constant)?, self.sum(sort, &right, bound)?));
        }
        let bound_sort = if i32::try_from(bound).is_ok() { Sort::Int } else { sort };
        Some(relation.between(self.term(term)?, literal(bound_sort, bound)))
    }

    /// Starts with something positive if there is any: `5 - x`, and not `-x + 5`.
    fn sum(&mut self, sort: Sort, parts: &[(Term, Word)], constant: Word) -> Option<Printed> {
        let mut items: Vec<(Option<Term>, Word)> = parts.iter().map(|&(part, factor)| (Some(part), factor)).collect();
        items.extend((constant != 0).then_some((None, constant)));
        let first_positive = items.iter().position(|item| item.1 > 0).unwrap_or(0);
        items[..=first_positive].rotate_right(1);
        let mut total: Option<Printed> = None;
        for (part, factor) in items {
            let subtracts = factor < 0 && total.is_some();
            let item = match (part, if subtracts { sort.wrap(factor.wrapping_neg()) } else { factor }) {
                (None, constant) => literal(sort, constant),
                (Some(part), 1) => self.term(part)?,
                (Some(part), -1) => self.term(part)?.prefixed("-"),
                (Some(part), factor) => binary(Binary::Mul, self.term(part)?, literal(sort, factor)),
            };
            let op = if subtracts { Binary::Sub } else { Binary::Add };
            total = Some(if let Some(total) = total { binary(op, total, item) } else { item });
        }
        total
    }

    fn table(&mut self, sort: Sort, table: TableId, index: Term) -> Option<Printed> {
        if let Some(name) = self.name(index).filter(|name| name.kind == NameKind::Floating) {
            return Some(Printed::atom(name.text.clone()));
        }
        // Out of range a table gives 0, and an array throws.
        let (values, (low, high)) = (self.terms.table_values(table), self.terms.interval(index));
        self.nodes_left =
            self.nodes_left.checked_sub(values.len()).filter(|_| low >= 0 && high < values.len() as Word)?;
        let items: Vec<String> = values.iter().map(|&word| literal(sort, word).text).collect();
        Some(Printed::atom(format!("(new {}[] {{{}}})[{}]", keyword(sort), items.join(", "), self.term(index)?.text)))
    }
}

#[derive(Clone, Copy)]
enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    fn of(op: Binary, holds: bool) -> Option<Relation> {
        Some(match (op, holds) {
            (Binary::Lt, true) => Relation::Less,
            (Binary::Lt, false) => Relation::AtLeast,
            (Binary::Le, true) => Relation::AtMost,
            (Binary::Le, false) => Relation::Greater,
            (Binary::Eq, true) | (Binary::Ne, false) => Relation::Equal,
            (Binary::Eq, false) | (Binary::Ne, true) => Relation::Unequal,
            _ => return None,
        })
    }

    fn reversed(self) -> Relation {
        match self {
            Relation::Less => Relation::Greater,
            Relation::AtMost => Relation::AtLeast,
            Relation::AtLeast => Relation::AtMost,
            Relation::Greater => Relation::Less,
            Relation::Equal | Relation::Unequal => self,
        }
    }

    fn between(self, left: Printed, right: Printed) -> Printed {
        left.infix(["<", "<=", "==", "!=", ">=", ">"][self as usize], right, Binding::Comparison)
    }
}

fn character(word: Word) -> Option<char> {
    u8::try_from(word).ok().map(char::from).filter(|c| matches!(c, ' '..='~' | '\n' | '\t' | '\r'))
}

fn keyword(sort: Sort) -> &'static str {
    ["boolean", "int", "long", "float", "double"][sort as usize]
}

fn literal(sort: Sort, word: Word) -> Printed {
    let class = ["Boolean", "Integer", "Long", "Float", "Double"][sort as usize];
    let ((min, max), value) = (super::interval::whole(sort), sort.decode(word));
    Printed::atom(match sort {
        Sort::Bool => (word != 0).to_string(),
        Sort::Int | Sort::Long if word == min => format!("{class}.MIN_VALUE"),
        Sort::Int | Sort::Long if word == max => format!("{class}.MAX_VALUE"),
        Sort::Int => word.to_string(),
        Sort::Long => format!("{word}L"),
        _ if value.is_nan() => format!("{class}.NaN"),
        _ if value.is_infinite() => format!("{class}.{}_INFINITY", if value > 0.0 { "POSITIVE" } else { "NEGATIVE" }),
        Sort::Float => format!("{}f", decimal::float_text(value as f32)),
        Sort::Double => decimal::double_text(value),
    })
}

fn unary(op: Unary, sort: Sort, a: Printed) -> Printed {
    let function = match op {
        Unary::Neg => return a.prefixed("-"),
        Unary::Not => return a.prefixed("~"),
        Unary::Convert(to) => return a.prefixed(&format!("({}) ", keyword(to))),
        Unary::ToByte => return a.prefixed("(byte) "),
        Unary::ToShort => return a.prefixed("(short) "),
        Unary::ToChar => return a.prefixed("(char) "),
        Unary::Abs => "Math.abs",
        Unary::Floor => "Math.floor",
        Unary::Ceil => "Math.ceil",
        Unary::Rint => "Math.rint",
        Unary::Sqrt => "Math.sqrt",
        Unary::Round => "Math.round",
        Unary::ToBits if sort == Sort::Float => "Float.floatToIntBits",
        Unary::ToBits => "Double.doubleToLongBits",
        Unary::FromBits if sort == Sort::Int => "Float.intBitsToFloat",
        Unary::FromBits => "Double.longBitsToDouble",
        Unary::Strict(function) => &in_math(&[&Function::NAMED[..], &Function::ROUNDED].concat(), function),
    };
    Printed::atom(format!("{function}({})", a.text))
}

fn binary(op: Binary, a: Printed, b: Printed) -> Printed {
    let call = |function: &str| Printed::atom(format!("{function}({}, {})", a.text, b.text));
    let (symbol, binding) = match op {
        Binary::Min => return call("Math.min"),
        Binary::Max => return call("Math.max"),
        Binary::Strict(function) => {
            return call(&in_math(&[&Function2::NAMED[..], &Function2::ROUNDED].concat(), function));
        }
        Binary::Add => ("+", Binding::Sum),
        Binary::Sub => ("-", Binding::Sum),
        Binary::Mul => ("*", Binding::Product),
        Binary::Div => ("/", Binding::Product),
        Binary::Rem => ("%", Binding::Product),
        Binary::And => ("&", Binding::Bitwise),
        Binary::Or => ("|", Binding::Bitwise),
        Binary::Xor => ("^", Binding::Bitwise),
        Binary::Shl => ("<<", Binding::Shift),
        Binary::Shr => (">>", Binding::Shift),
        Binary::Ushr => (">>>", Binding::Shift),
        Binary::Eq => ("==", Binding::Comparison),
        Binary::Ne => ("!=", Binding::Comparison),
        Binary::Lt => ("<", Binding::Comparison),
        Binary::Le => ("<=", Binding::Comparison),
    };
    a.infix(symbol, b, binding)
}

fn in_math<F: PartialEq>(named: &[(&str, F)], function: F) -> String {
    format!("Math.{}", named.iter().find(|(_, known)| *known == function).map_or("", |(name, _)| name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::Variable;
    use Binary::*;

    /// Prints an expression in postfix form over ints `a` to `d` in 0..99, any int `x`, and the char `ch`.
    fn printed(postfix: &str) -> String {
        let mut variables = vec![Variable::between(Sort::Int, 0, 99); 4];
        variables.extend([
            Variable::between(Sort::Int, i32::MIN.into(), i32::MAX.into()),
            Variable::between(Sort::Int, 0, 200),
        ]);
        let kind = |text| if text == "ch" { NameKind::Char } else { NameKind::Plain };
        let names = ["a", "b", "c", "d", "x", "ch"].map(|text| VariableName { text: text.into(), kind: kind(text) });
        let operators =
            [("+", Add), ("-", Sub), ("*", Mul), ("%", Rem), ("&", And), ("|", Or), ("<", Lt), ("<=", Le), ("==", Eq)];
        let (mut terms, mut stack) = (Terms::new(variables), Vec::new());
        for word in postfix.split(' ') {
            let term = if let Some(&(_, op)) = operators.iter().find(|(symbol, _)| *symbol == word) {
                let (b, a) = (stack.pop().unwrap(), stack.pop().unwrap());
                terms.binary(op, a, b)
            } else if let Some(index) = names.iter().position(|name| name.text == word) {
                terms.variable(index)
            } else if word == "!" {
                terms.not(stack.pop().unwrap())
            } else {
                terms.int(word.parse().unwrap())
            };
            stack.push(term);
        }
        print(&terms, stack[0], &names).unwrap()
    }

    #[test]
    fn conditions_read_as_a_person_would_write_them() {
        for (postfix, expected) in [
            ("a b <= !", "a > b"),
            ("b c == a b == ! & b c + a <= ! &", "b == c && a != b && a < b + c"),
            ("a 0 <= b 10 <= & c 3 < |", "(a <= 0 && b <= 10) || c < 3"),
            ("a 1 < b 7 < | ! ", "a > 0 && b >= 7"),
            ("x -1 + a <", "a > x - 1"),
            ("5 x - 7 %", "(5 - x) % 7"),
            ("x 1 & 0 ==", "(x & 1) == 0"),
            ("a b + c d + <", "a + b < c + d"),
            ("a b + x - d + 0 <", "a + b + d - x < 0"),
            ("97 ch <= ch 122 <= & ch 39 == |", "(ch >= 'a' && ch <= 'z') || ch == '\\''"),
            ("x -2147483648 ==", "x == Integer.MIN_VALUE"),
        ] {
            assert_eq!(printed(postfix.trim()), expected);
        }
    }

    #[test]
    fn a_deep_term_is_refused() {
        let mut terms = Terms::new([Variable::between(Sort::Int, 0, 99)]);
        let x = terms.variable(0);
        let power = (0..100_000).fold(x, |power, _| terms.binary(Mul, power, x));
        assert_eq!(print(&terms, power, &[VariableName { text: "x".into(), kind: NameKind::Plain }]), None);
    }
}
