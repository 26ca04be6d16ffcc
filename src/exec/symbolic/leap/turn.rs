//! One turn of a loop, or one level of a recursion, as straight code whose registers are polynomials in the turn's number.

use crate::ir::{Binary, Body, Dispatch, Instr, Label, Operand, Reg, Sort, Unary};
use crate::link::Code;

const LONGEST_TURN: usize = 120;
pub const HIGHEST_DEGREE: u8 = 3;

pub struct Turn {
    /// Moves, operators and branches. The turn goes on past a branch if its condition equals `when`.
    pub code: Vec<Instr>,
    /// For each of those, the degrees of its operands.
    pub degrees: Vec<[u8; 2]>,
    /// The registers that one turn writes and the next reads, with their degrees.
    pub carried: Vec<(Reg, u8)>,
    /// How many registers it uses.
    pub registers: usize,
}

/// How a value depends on the number of the turn, while one register is being looked at.
#[derive(Clone, Copy, PartialEq)]
enum Growth {
    /// It is a polynomial of this degree.
    Degree(u8),
    /// It is that register's value at the start of the turn, plus something that would give the register this degree.
    Onward(u8),
    /// It compares two values that are linear.
    Test,
    Wild,
}

impl Turn {
    pub fn of_loop(code: &Code, head: Label, repeat: Label) -> Option<Turn> {
        let path = path(&code.body, head, repeat)?;
        Turn::new(path, code.dataflow().live(head).iter().collect(), code.body.registers.into())
    }

    /// For a method that only calls itself at `call`, and returns that result plus something. The last register holds
    /// what the levels so far add to it.
    pub fn of_recursion(body: &Body, call: Label) -> Option<Turn> {
        let Instr::Call { dst: Some(result), arguments, .. } = &body.code[call as usize] else { return None };
        let deepens = |(at, instr): (Label, &Instr)| match instr {
            Instr::Call { dispatch: Dispatch::Direct, callee, .. } if callee.class.starts_with("java.lang.") => false,
            Instr::Call { .. } | Instr::Initialise { .. } => at != call,
            _ => false,
        };
        let is_plain = !(0..).zip(&body.code).any(deepens) && body.handlers.is_empty();
        (is_plain && usize::from(body.registers) < LONGEST_TURN).then_some(())?;
        // Another receiver might have another method.
        let is_static = matches!(body.code[call as usize], Instr::Call { dispatch: Dispatch::Static, .. });
        (is_static || arguments.first() == Some(&Operand::Reg(Reg(0)))).then_some(())?;
        let count = arguments.len() as u16;
        let (spare, total) = (|at| Reg(body.registers + at), Reg(body.registers + count));
        let mut code = path(body, 0, call)?;
        code.extend((0..).zip(arguments).map(|(at, &src)| Instr::Move { dst: spare(at), src }));
        code.push(Instr::Move { dst: *result, src: Operand::Reg(total) });
        let mut at = call as usize + 1;
        let returned = loop {
            match *body.code.get(at)? {
                Instr::Jump { target } => at = target as usize,
                Instr::Return { value } => break value?,
                ref instr => {
                    code.push(instr.is_arithmetic().then(|| instr.clone())?);
                    at += 1;
                }
            }
        };
        code.push(Instr::Move { dst: total, src: returned });
        code.extend((0..count).map(|at| Instr::Move { dst: Reg(at), src: Operand::Reg(spare(at)) }));
        let turn = Turn::new(code, (0..count).map(Reg).chain([total]).collect(), usize::from(total.0) + 1)?;
        // The levels add their parts in the opposite order, so nothing else may look at the total.
        let is_only_added = turn.carried.iter().any(|carried| carried.0 == total) && turn.ignores(total);
        is_only_added.then_some(turn)
    }

    /// Finds each live register's degree, from the registers that its step depends on.
    fn new(code: Vec<Instr>, mut live: Vec<Reg>, registers: usize) -> Option<Turn> {
        let mut turn = Turn { code, degrees: Vec::new(), carried: Vec::new(), registers };
        live.retain(|&register| turn.code.iter().any(|instr| instr.written() == Some(register)));
        while !live.is_empty() {
            let degree = |&register: &Reg| match turn.follow(&turn.carried, Some(register)).0[usize::from(register.0)] {
                Growth::Onward(degree @ ..=HIGHEST_DEGREE) => Some((register, degree)),
                _ => None,
            };
            let found = live.iter().find_map(degree)?;
            live.retain(|&register| register != found.0);
            turn.carried.push(found);
        }
        turn.degrees = turn.follow(&turn.carried, None).1?;
        Some(turn)
    }

    /// Whether the branches and the other registers are polynomials even if this register is not.
    fn ignores(&self, register: Reg) -> bool {
        let others: Vec<(Reg, u8)> = self.carried.iter().copied().filter(|carried| carried.0 != register).collect();
        let (after, degrees) = self.follow(&others, Some(register));
        degrees.is_some() && others.iter().all(|other| matches!(after[usize::from(other.0.0)], Growth::Degree(_)))
    }

    /// How each register has grown after a turn, and the degrees of the operands if every branch is a linear test.
    fn follow(&self, known: &[(Reg, u8)], looked_at: Option<Reg>) -> (Vec<Growth>, Option<Vec<[u8; 2]>>) {
        let mut registers = vec![Growth::Degree(0); self.registers];
        let mut set = |Reg(register), growth| registers[usize::from(register)] = growth;
        self.code.iter().filter_map(Instr::written).for_each(|register| set(register, Growth::Wild));
        known.iter().for_each(|&(register, degree)| set(register, Growth::Degree(degree)));
        looked_at.into_iter().for_each(|register| set(register, Growth::Onward(0)));
        let (mut degrees, mut is_linear) = (Vec::new(), true);
        for instr in &self.code {
            let mut operands = instr.operands().into_iter().map(|operand| match operand {
                Operand::Reg(Reg(register)) => registers[usize::from(register)],
                _ => Growth::Degree(0),
            });
            let [a, b] = [(); 2].map(|()| operands.next().unwrap_or(Growth::Degree(0)));
            degrees.push([a, b].map(|growth| if let Growth::Degree(degree) = growth { degree } else { u8::MAX }));
            match instr.written() {
                Some(Reg(register)) => registers[usize::from(register)] = growth(instr, a, b),
                None => is_linear &= matches!(a, Growth::Degree(0) | Growth::Test),
            }
        }
        (registers, is_linear.then_some(degrees))
    }
}

fn growth(instr: &Instr, a: Growth, b: Growth) -> Growth {
    use Growth::{Degree, Onward, Test, Wild};
    match (instr, a, b) {
        (Instr::Move { .. }, ..) | (_, Degree(0), Degree(0)) => a,
        (Instr::Unary { sort: Sort::Int | Sort::Long, op, .. }, Degree(degree), _) => match (op, degree) {
            (Unary::Neg | Unary::Not | Unary::Convert(Sort::Int), _) | (Unary::Convert(Sort::Long), 1) => a,
            _ => Wild,
        },
        (Instr::Binary { sort: Sort::Int | Sort::Long, op, .. }, ..) => match (op, a, b) {
            (Binary::Add | Binary::Sub, Degree(x), Degree(y)) => Degree(x.max(y)),
            (Binary::Add | Binary::Sub, Onward(x), Degree(y)) | (Binary::Add, Degree(y), Onward(x)) => {
                Onward(x.max(y + 1))
            }
            (Binary::Mul, Degree(x), Degree(y)) if x + y <= HIGHEST_DEGREE => Degree(x + y),
            (_, Degree(..=1), Degree(..=1)) if op.is_comparison() => Test,
            _ => Wild,
        },
        _ => Wild,
    }
}

/// The one way from an instruction to a later one, if it only computes.
fn path(body: &Body, from: Label, to: Label) -> Option<Vec<Instr>> {
    let code = body.code.get(from as usize..to as usize).filter(|code| code.len() <= LONGEST_TURN)?;
    let mut arrives = vec![false; code.len()];
    let can_arrive = |arrives: &[bool], at: Label| at == to || from <= at && at < to && arrives[(at - from) as usize];
    for (at, instr) in (from..to).zip(code).rev() {
        arrives[(at - from) as usize] = match *instr {
            Instr::Repeat { .. } => return None,
            Instr::Return { .. } | Instr::Throw { .. } => false,
            Instr::Jump { target } => can_arrive(&arrives, target),
            _ => instr.jumps().into_iter().chain([at + 1]).any(|next| can_arrive(&arrives, next)),
        };
    }
    // A handler within the turn would be a second way through it.
    body.handlers.iter().all(|handler| !(from..=to).contains(&handler.target)).then_some(())?;
    let (mut path, mut at) = (Vec::new(), from);
    while at != to {
        can_arrive(&arrives, at).then_some(())?;
        at = match body.code[at as usize] {
            Instr::Jump { target } => target,
            Instr::Branch { condition, when, target, is_decision } => {
                let jumps = can_arrive(&arrives, target);
                (jumps != can_arrive(&arrives, at + 1)).then_some(())?;
                path.push(Instr::Branch { condition, when: when == jumps, target, is_decision });
                if jumps { target } else { at + 1 }
            }
            ref instr => {
                path.push(instr.is_arithmetic().then(|| instr.clone())?);
                at + 1
            }
        };
    }
    Some(path)
}
