//! The IR as text, for tests.

use std::fmt::{self, Display, Formatter};

use super::{Body, Callee, FieldRef, Instr, Operand, Piece, Reg, Sort};

impl Display for Body {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for (position, instr) in self.code.iter().enumerate() {
            writeln!(f, "{position:>4}  {instr}")?;
        }
        self.handlers.iter().try_for_each(|handler| {
            let class = handler.class.as_deref().unwrap_or("any");
            writeln!(
                f,
                "      {}..{} catch {class} as {} at {}",
                handler.from, handler.to, handler.exception, handler.target
            )
        })
    }
}

impl Display for Instr {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let verb = |is_decision: &bool, plain| if *is_decision { "decide" } else { plain };
        match self {
            Instr::Move { dst, src } => write!(f, "{dst} = {src}"),
            Instr::Unary { dst, op, sort, src } => write!(f, "{dst} = {op:?}.{sort:?} {src}"),
            Instr::Binary { dst, op, sort, left, right } => write!(f, "{dst} = {op:?}.{sort:?} {left}, {right}"),
            Instr::Same { dst, left, right } => write!(f, "{dst} = same {left}, {right}"),
            Instr::Literal { dst, text } => write!(f, "{dst} = {:?}", String::from_utf16_lossy(text)),
            Instr::Concat { dst, pieces } => write!(f, "{dst} = concat {}", list(pieces)),
            Instr::ClassId { dst, ty } => write!(f, "{dst} = id of {ty}"),
            Instr::New { dst, class } => write!(f, "{dst} = new {class}"),
            Instr::NewArray { dst, item, length } => write!(f, "{dst} = new {item}[{length}]"),
            Instr::GetField { dst, object, field } => write!(f, "{dst} = {object}.({field})"),
            Instr::SetField { object, field, value } => write!(f, "{object}.({field}) = {value}"),
            Instr::GetStatic { dst, field } => write!(f, "{dst} = {field}"),
            Instr::SetStatic { field, value } => write!(f, "{field} = {value}"),
            Instr::Initialise { class } => write!(f, "initialise {class}"),
            Instr::Length { dst, array } => write!(f, "{dst} = {array}.length"),
            Instr::GetItem { dst, array, index } => write!(f, "{dst} = {array}[{index}]"),
            Instr::SetItem { array, index, value } => write!(f, "{array}[{index}] = {value}"),
            Instr::InstanceOf { dst, object, ty } => write!(f, "{dst} = {object} instanceof {ty}"),
            Instr::CheckCast { object, ty } => write!(f, "cast {object} to {ty}"),
            Instr::Call { dst, dispatch, callee: Callee { class, selector }, arguments } => {
                dst.iter().try_for_each(|dst| write!(f, "{dst} = "))?;
                write!(f, "{dispatch:?} {class}.{selector} [{}]", list(arguments))
            }
            Instr::Jump { target } => write!(f, "jump {target}"),
            Instr::Branch { condition, when, target, is_decision } => {
                write!(f, "{} {condition}: {when} -> {target}", verb(is_decision, "branch"))
            }
            Instr::Switch { value, cases, default, is_decision } => {
                write!(f, "{} {value}: ", verb(is_decision, "switch"))?;
                cases.iter().try_for_each(|(case, target)| write!(f, "{case} -> {target}, "))?;
                write!(f, "default -> {default}")
            }
            Instr::Repeat { head } => write!(f, "repeat {head}"),
            Instr::Return { value: None } => write!(f, "return"),
            Instr::Return { value: Some(value) } => write!(f, "return {value}"),
            Instr::Throw { exception } => write!(f, "throw {exception}"),
        }
    }
}

impl Display for Reg {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "r{}", self.0)
    }
}

impl Display for Operand {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Operand::Reg(register) => register.fmt(f),
            Operand::Null => write!(f, "null"),
            Operand::Const(Sort::Bool, word) => write!(f, "{}", word != 0),
            Operand::Const(Sort::Int, word) => write!(f, "{word}"),
            Operand::Const(Sort::Long, word) => write!(f, "{word}L"),
            Operand::Const(Sort::Float, word) => write!(f, "{:?}f", Sort::Float.decode(word) as f32),
            Operand::Const(Sort::Double, word) => write!(f, "{:?}", Sort::Double.decode(word)),
        }
    }
}

impl Display for Piece {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Piece::Literal(text) => write!(f, "{:?}", String::from_utf16_lossy(text)),
            Piece::Primitive(primitive, value) => write!(f, "{} {value}", primitive.keyword()),
            Piece::Text(value) => value.fmt(f),
        }
    }
}

impl Display for FieldRef {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.class, self.name)
    }
}

fn list(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}
