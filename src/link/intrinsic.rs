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
    IsSubclass,
    ClassName,
    SimpleName,
    Intern,
    OutputIsCompared,
    ComparesReferences,
    Print,
    Input,
    Exit,
    Fixed,
    Parse(Sort),
    NoteRead,
    Folder,
    Setting(Setting),
    Draw,
    NoteDrawn(Primitive),
    Unknown,
    OfClasses(OfClasses),
}

/// A `long` that the exercise fixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    MostDraws,
    ValuesOfADraw,
    Clock,
}

/// Those of `howwrong.Classes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfClasses {
    AreRunning,
    HidesHashes,
    HasNumbers,
    IsWholeNumber,
    WholeNumber,
    IsDouble,
    DoubleValue,
    IsWhole,
    IsOrderIrrelevant,
    Pick,
    Choose,
    Pack,
    Unpack,
}

impl OfClasses {
    fn named(name: &str) -> Option<OfClasses> {
        Some(match name {
            "areRunning" => Self::AreRunning,
            "hidesHashes" => Self::HidesHashes,
            "hasNumbers" => Self::HasNumbers,
            "isWholeNumber" => Self::IsWholeNumber,
            "wholeNumber" => Self::WholeNumber,
            "isDouble" => Self::IsDouble,
            "doubleValue" => Self::DoubleValue,
            "isWhole" => Self::IsWhole,
            "isOrderIrrelevant" => Self::IsOrderIrrelevant,
            "pick" => Self::Pick,
            "choose" => Self::Choose,
            "pack" => Self::Pack,
            "unpack" => Self::Unpack,
            _ => return None,
        })
    }
}

impl Intrinsic {
    pub(super) fn named(class: &str, selector: &str) -> Option<Intrinsic> {
        let (name, parameters) = selector.split_once('(')?;
        match class {
            "howwrong.Host" => Self::of_host(name),
            "howwrong.Classes" => OfClasses::named(name).map(Self::OfClasses),
            _ if class.starts_with("java.lang.") => {
                let first = parameters.split([',', ')']).next()?;
                let sort = Primitive::ALL.into_iter().find(|primitive| primitive.keyword() == first)?.sort();
                Self::operator(name, sort)
                    .or_else(|| {
                        Self::function(name, &Function::ROUNDED, &Function2::ROUNDED)
                            .filter(|_| class == "java.lang.Math")
                    })
                    .or_else(|| Self::function(name, &Function::NAMED, &Function2::NAMED))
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
            "isSubclass" => Self::IsSubclass,
            "className" => Self::ClassName,
            "simpleName" => Self::SimpleName,
            "intern" => Self::Intern,
            "outputIsCompared" => Self::OutputIsCompared,
            "comparesReferences" => Self::ComparesReferences,
            "print" => Self::Print,
            "input" => Self::Input,
            "noteRead" => Self::NoteRead,
            "folder" => Self::Folder,
            "mostDraws" => Self::Setting(Setting::MostDraws),
            "valuesOfADraw" => Self::Setting(Setting::ValuesOfADraw),
            "clock" => Self::Setting(Setting::Clock),
            "draw" => Self::Draw,
            "noteDrawnLong" => Self::NoteDrawn(Primitive::Long),
            "noteDrawnDouble" => Self::NoteDrawn(Primitive::Double),
            "noteDrawnBoolean" => Self::NoteDrawn(Primitive::Boolean),
            "unknown" => Self::Unknown,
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
            _ => return None,
        };
        Some(Self::Unary(unary, sort))
    }

    fn function(name: &str, of_one: &[(&str, Function)], of_two: &[(&str, Function2)]) -> Option<Intrinsic> {
        let unary = of_one.iter().find(|it| it.0 == name).map(|it| Self::Unary(Unary::Strict(it.1), Sort::Double));
        unary.or_else(|| {
            of_two.iter().find(|it| it.0 == name).map(|it| Self::Binary(Binary::Strict(it.1), Sort::Double))
        })
    }
}
