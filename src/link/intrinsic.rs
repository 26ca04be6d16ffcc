//! The library's `native` methods. `library/howwrong/Host.java` says what each does.

use crate::ir::strict_math::{Function, Function2};
use crate::ir::{Binary, Primitive, Sort, Unary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    Unary(Unary, Sort),
    Binary(Binary, Sort),
    Unsupported,
    UnknownChars,
    Copy,
    Slice,
    SameItems,
    Length,
    NewRow,
    ShallowCopy,
    ClassId,
    ClassName,
    SimpleName,
    Intern,
    OutputIsCompared,
    Print,
    Input,
    Exit,
    Fixed,
    Parse(Sort),
}

impl Intrinsic {
    pub(super) fn named(class: &str, selector: &str) -> Option<Intrinsic> {
        let (name, parameters) = selector.split_once('(')?;
        match class {
            "howwrong.Host" => Self::of_host(name),
            _ if class.starts_with("java.lang.") => {
                let first = parameters.split([',', ')']).next()?;
                Self::operator(name, Primitive::ALL.into_iter().find(|primitive| primitive.keyword() == first)?.sort())
            }
            _ => None,
        }
    }

    fn of_host(name: &str) -> Option<Intrinsic> {
        Some(match name {
            "unsupported" => Self::Unsupported,
            "unknownChars" => Self::UnknownChars,
            "copy" => Self::Copy,
            "slice" => Self::Slice,
            "sameItems" => Self::SameItems,
            "length" => Self::Length,
            "newRow" => Self::NewRow,
            "shallowCopy" => Self::ShallowCopy,
            "classId" => Self::ClassId,
            "className" => Self::ClassName,
            "simpleName" => Self::SimpleName,
            "intern" => Self::Intern,
            "outputIsCompared" => Self::OutputIsCompared,
            "print" => Self::Print,
            "input" => Self::Input,
            "exit" => Self::Exit,
            "fixed" => Self::Fixed,
            "parseDouble" => Self::Parse(Sort::Double),
            "parseFloat" => Self::Parse(Sort::Float),
            _ => return None,
        })
    }

    fn operator(name: &str, sort: Sort) -> Option<Intrinsic> {
        let unary = match name {
            "abs" => Unary::Abs,
            "floor" => Unary::Floor,
            "ceil" => Unary::Ceil,
            "rint" => Unary::Rint,
            "round" => Unary::Round,
            "sqrt" => Unary::Sqrt,
            "doubleToLongBits" | "floatToIntBits" => Unary::ToBits,
            "longBitsToDouble" | "intBitsToFloat" => Unary::FromBits,
            "min" => return Some(Self::Binary(Binary::Min, sort)),
            "max" => return Some(Self::Binary(Binary::Max, sort)),
            _ => match Function2::NAMED.iter().find(|(known, _)| *known == name) {
                Some(&(_, function)) => return Some(Self::Binary(Binary::Strict(function), sort)),
                None => Unary::Strict(Function::NAMED.iter().find(|(known, _)| *known == name)?.1),
            },
        };
        Some(Self::Unary(unary, sort))
    }
}
