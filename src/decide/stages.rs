//! Takes one question through the stages of a plan.

use super::board::{Board, Started};
use super::question::{Halt, Question};
use crate::budget::Work;
use crate::plan::{self, Entrant, Ledger, Share};
use crate::sets::{InputSet, Space};

/// A row of the policy's table.
pub struct EngineRow {
    /// The engines of one stage take turns. The next stage starts when none of them can go on.
    pub stage: u8,
    pub name: &'static str,
    pub start: for<'a> fn(&Board<'a>) -> Started<'a>,
    pub share: Share,
    pub limit: Work,
}

pub struct Plan {
    /// In the order of their stages.
    pub engines: &'static [EngineRow],
    /// The most that the engines of one stage may spend together.
    pub limit_of_a_stage: Work,
}

#[derive(Clone)]
pub struct Decision {
    pub set: InputSet,
    /// The engines and counters that gave its counts.
    pub methods: Vec<&'static str>,
    /// How many different inputs were run in shapes that stayed open, and found not to be members.
    pub ruled_out: usize,
    /// The work of running one input of the largest shape that stayed open.
    pub each: f64,
    pub engines: Ledger,
    /// What went on within the engines' turns.
    pub counters: Ledger,
}

pub fn decide(space: &Space, question: &mut dyn Question, plan: &Plan) -> Result<Decision, Halt> {
    let (mut board, mut engines) = (Board::new(space, question), Ledger::default());
    for rows in plan.engines.chunk_by(|a, b| a.stage == b.stage) {
        let entrant = |row: &EngineRow| Entrant {
            name: row.name,
            share: row.share,
            limit: space.allowed(row.limit),
            engine: (row.start)(&board),
        };
        let (entrants, mut budget) = (rows.iter().map(entrant).collect(), space.budget(plan.limit_of_a_stage));
        if let Some((end, _)) = plan::race(entrants, &mut board, &space.counting.controls, &mut budget, &mut engines) {
            end?;
            break;
        }
    }
    let (ruled_out, counters) = (board.ruled_out(), std::mem::take(&mut board.counters));
    let each = board.open.last_key_value().map_or(0.0, |(_, open)| open.each);
    let (set, methods) = board.close();
    Ok(Decision { set, methods, ruled_out, each, engines, counters })
}
