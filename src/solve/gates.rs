//! Gates as clauses in CaDiCaL, each distinct gate once, and a search whose work is counted.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Exhausted, Work};

/// A variable of the solver, or the negative of one for its opposite.
pub type Bit = i32;

pub const TRUE: Bit = 1;
pub const FALSE: Bit = -1;

/// With their clauses these take about 120 MB.
const MOST_GATES: Bit = 200_000;
const WORK_TO_START: Work = 60_000;
const WORK_PER_GATE: Work = 900;

#[derive(PartialEq, Eq, Hash)]
enum Gate {
    And(Bit, Bit),
    Xor(Bit, Bit),
    Select(Bit, Bit, Bit),
}

pub struct Gates {
    solver: cadical::Solver<Meter>,
    outputs: FxHashMap<Gate, Bit>,
    newest: Bit,
    /// The newest that has been paid for.
    charged: Bit,
}

/// Counts the steps of a search, which CaDiCaL takes alike on every machine, and stops it at a limit.
struct Meter {
    spent: Work,
    limit: Work,
    /// A conflict costs more in a larger circuit, where more is propagated on the way to it.
    per_conflict: Work,
}

impl cadical::Callbacks for Meter {
    fn terminate(&mut self) -> bool {
        const WORK_BETWEEN_CALLS: Work = 1500;
        self.spent += WORK_BETWEEN_CALLS;
        self.spent > self.limit
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, clause: &[i32]) {
        const WORK_PER_LITERAL: Work = 150;
        self.spent += self.per_conflict + WORK_PER_LITERAL * clause.len() as Work;
    }
}

impl Gates {
    pub fn new(budget: &mut Budget) -> Result<Gates, Exhausted> {
        budget.spend(WORK_TO_START)?;
        let mut solver = cadical::Solver::new();
        solver.add_clause([TRUE]);
        Ok(Gates { solver, outputs: FxHashMap::default(), newest: TRUE, charged: TRUE })
    }

    /// Pays for the gates made since the last call. It fails for good once they are too many.
    pub fn charge(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        let made = self.newest - std::mem::replace(&mut self.charged, self.newest);
        budget.spend(made as Work * WORK_PER_GATE)?;
        if self.is_full() { Err(Exhausted) } else { Ok(()) }
    }

    pub fn is_full(&self) -> bool {
        self.newest > MOST_GATES
    }

    /// Whether some setting of the inputs makes `bit` true.
    pub fn solve(&mut self, bit: Bit, budget: &mut Budget) -> Result<bool, Exhausted> {
        self.charge(budget)?;
        if bit == FALSE {
            return Ok(false);
        }
        let size = self.newest as Work;
        budget.spend(5000 + 100 * size)?;
        self.solver.set_callbacks(Some(Meter { spent: 0, limit: budget.left(), per_conflict: 8000 + 4 * size }));
        let answer = self.solver.solve_with([bit]);
        // An answer that took the last of the budget is still good.
        let _ = budget.spend(self.solver.get_callbacks().map_or(0, |meter| meter.spent));
        answer.ok_or(Exhausted)
    }

    /// The bit's value in the setting that was just found.
    pub fn value(&self, bit: Bit) -> bool {
        self.solver.value(bit.abs()).unwrap_or(false) == (bit > 0)
    }

    pub fn input(&mut self) -> Bit {
        self.newest += 1;
        self.newest
    }

    pub fn require_any(&mut self, bits: impl IntoIterator<Item = Bit>) {
        self.solver.add_clause(bits);
    }

    pub fn and(&mut self, a: Bit, b: Bit) -> Bit {
        match (a, b) {
            (FALSE, _) | (_, FALSE) => FALSE,
            (TRUE, other) | (other, TRUE) => other,
            _ if a == b => a,
            _ if a == -b => FALSE,
            _ => self.gate(Gate::And(a.min(b), a.max(b))),
        }
    }

    pub fn or(&mut self, a: Bit, b: Bit) -> Bit {
        -self.and(-a, -b)
    }

    pub fn xor(&mut self, a: Bit, b: Bit) -> Bit {
        let plain = match (a.abs().min(b.abs()), a.abs().max(b.abs())) {
            (a, b) if a == b => FALSE,
            (TRUE, other) => -other,
            (a, b) => self.gate(Gate::Xor(a, b)),
        };
        plain * a.signum() * b.signum()
    }

    /// `c ? a : b`.
    pub fn select(&mut self, c: Bit, a: Bit, b: Bit) -> Bit {
        match () {
            () if c < 0 => self.select(-c, b, a),
            () if c == TRUE || a == b => a,
            () if a == -b => self.xor(c, b),
            () if a == TRUE || a == c => self.or(c, b),
            () if a == FALSE || a == -c => self.and(-c, b),
            () if b == TRUE || b == -c => self.or(-c, a),
            () if b == FALSE || b == c => self.and(c, a),
            () => a.signum() * self.gate(Gate::Select(c, a.abs(), b * a.signum())),
        }
    }

    fn gate(&mut self, gate: Gate) -> Bit {
        if let Some(&known) = self.outputs.get(&gate) {
            return known;
        }
        let out = self.input();
        let clauses: &[&[Bit]] = match gate {
            Gate::And(a, b) => &[&[-out, a], &[-out, b], &[out, -a, -b]],
            Gate::Xor(a, b) => &[&[-out, a, b], &[-out, -a, -b], &[out, -a, b], &[out, a, -b]],
            // The last two follow from the rest, but let equal branches decide the output at once.
            Gate::Select(c, a, b) => {
                &[&[-out, -c, a], &[out, -c, -a], &[-out, c, b], &[out, c, -b], &[-out, a, b], &[out, -a, -b]]
            }
        };
        clauses.iter().for_each(|clause| self.solver.add_clause(clause.iter().copied()));
        self.outputs.insert(gate, out);
        out
    }
}
