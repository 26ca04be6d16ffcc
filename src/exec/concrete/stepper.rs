//! Records a run line by line: which of the solution's variables each line changes, what it decides and what it prints.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Machine;
use crate::exec::Outcome;
use crate::exercise::Value;
use crate::ir::{Body, Instr, Label, Span};
use crate::link::Code;

/// One visit to one line.
#[derive(Clone, Debug, Default)]
pub struct Step {
    /// Of its first instruction.
    pub span: Span,
    /// How many of the solution's own calls lie around its own.
    pub depth: usize,
    /// The loops that it is in, those of its callers too, outermost first.
    pub turns: Vec<Turn>,
    /// The name and the new value of each variable that it changes.
    pub changes: Vec<(String, String)>,
    pub decisions: Vec<(Span, bool)>,
    pub printed: Vec<u16>,
    /// It only gives a call its arguments.
    pub is_entry: bool,
    /// The result of the call that it ends.
    pub returned: Option<String>,
}

/// One time round a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Tells this run of the loop from all others.
    pub run: usize,
    pub header: Span,
    /// From 0.
    pub number: usize,
}

#[derive(Default)]
pub(super) struct Stepper {
    steps: Vec<Step>,
    most: usize,
    /// Whether the last step has yet to end.
    is_open: bool,
    calls: Vec<Call>,
    loop_runs: usize,
    /// How much of the output belongs to earlier steps.
    printed: usize,
    /// The last value given for each field.
    fields: BTreeMap<String, String>,
}

/// A call of the solution's own code that has yet to return.
struct Call {
    code: Rc<Code>,
    /// Its depth among all frames, and where its registers start.
    frames: usize,
    base: u32,
    /// The instruction that it ran last.
    at: Label,
    /// For each local, `None` until it is assigned, and then the last value given for it.
    shown: Vec<Option<String>>,
    /// Each with the position of its `Repeat`.
    turns: Vec<(Label, Turn)>,
}

impl Machine<'_> {
    /// A run of a machine that traces [`Detail::Steps`](super::Detail::Steps), with its first `most` steps.
    pub fn step_through(&mut self, inputs: &[Value], most: usize) -> (Outcome, Vec<Step>) {
        self.stepper = Some(Box::new(Stepper { most, ..Stepper::default() }));
        let outcome = self.run(inputs);
        let mut stepper = self.stepper.take().unwrap_or_default();
        if let Some(last) = stepper.steps.last_mut().filter(|_| stepper.is_open) {
            last.printed = self.output.get(stepper.printed..).unwrap_or_default().to_vec();
        }
        (outcome, stepper.steps)
    }

    /// Looks at the instruction that is about to run.
    pub(super) fn record_step(&mut self) {
        let Some(mut stepper) = self.stepper.take() else { return };
        let site = self.code.site_before(self.pc).filter(|_| stepper.is_open || stepper.steps.len() < stepper.most);
        // What the compiler makes up, such as a method reference's body, has no line to show.
        let site = site.filter(|site| site.translation.code.body.counts_as_step);
        if let Some((code, at)) = site.map(|site| (site.translation.code.clone(), site.at)) {
            stepper.advance(self, code, at);
        }
        self.stepper = Some(stepper);
    }
}

impl Stepper {
    fn advance(&mut self, machine: &mut Machine, code: Rc<Code>, at: Label) {
        let (instr, span) = (&code.body.code[at as usize], code.body.spans[at as usize]);
        let frames = machine.frames.len();
        // An exception leaves calls without a `return`, and their registers may have been used again.
        while self
            .calls
            .pop_if(|call| call.frames > frames || call.frames == frames && call.code.id != code.id)
            .is_some()
        {
            self.is_open = false;
        }
        // What a call has changed belongs to the line that made it.
        let resumed = self.calls.last().filter(|call| call.frames == frames && !self.is_open);
        let resumed = resumed.filter(|call| matches!(call.code.body.code[call.at as usize], Instr::Call { .. }));
        if let Some(span) = resumed.map(|call| call.code.body.spans[call.at as usize]) {
            self.start_step(span);
        }
        match self.calls.last_mut().filter(|call| call.frames == frames) {
            Some(call) => {
                call.note_assignment(at);
                let is_same_line = |step: &Step| (step.span.file, step.span.line) == (span.file, span.line);
                let is_repeat = matches!(call.code.body.code[call.at as usize], Instr::Repeat { .. });
                if is_repeat || !self.steps.last().is_some_and(is_same_line) {
                    self.end_step(machine);
                }
            }
            None => self.enter(machine, &code, at),
        }
        self.move_to(at);
        // A jump carries the line of a statement that has been run already.
        if !self.is_open && !matches!(instr, Instr::Jump { .. } | Instr::Initialise { .. }) {
            self.start_step(span);
        }
        let Some(step) = self.steps.last_mut().filter(|_| self.is_open) else { return };
        match *instr {
            Instr::Branch { condition, is_decision: true, .. } => {
                step.decisions.push((span, machine.operand(condition) != 0))
            }
            Instr::Return { value } => {
                step.returned = value.and_then(|value| machine.show_result(&code, machine.operand(value)));
                self.end_step(machine);
                self.calls.pop();
            }
            _ => {}
        }
    }

    fn enter(&mut self, machine: &mut Machine, code: &Rc<Code>, at: Label) {
        self.end_step(machine);
        let shown = code.body.locals.iter().map(|local| local.is_parameter.then(String::new)).collect();
        let (frames, base) = (machine.frames.len(), machine.base);
        self.calls.push(Call { code: code.clone(), frames, base, at, shown, turns: Vec::new() });
        self.start_step(code.body.spans[at as usize]);
        if let Some(step) = self.steps.last_mut().filter(|_| self.is_open) {
            step.is_entry = true;
        }
        self.end_step(machine);
    }

    fn move_to(&mut self, at: Label) {
        let Some(call) = self.calls.last_mut() else { return };
        let body = &call.code.body;
        if let Some((_, turn)) = call.turns.last_mut().filter(|(repeat, _)| *repeat == call.at && at <= call.at) {
            turn.number += 1;
        }
        let around = loops_around(body, at);
        let kept = call.turns.iter().zip(&around).take_while(|(turn, repeat)| turn.0 == **repeat).count();
        call.turns.truncate(kept);
        for &repeat in &around[kept..] {
            self.loop_runs += 1;
            call.turns.push((repeat, Turn { run: self.loop_runs, header: body.spans[repeat as usize], number: 0 }));
        }
        for (shown, local) in call.shown.iter_mut().zip(&body.locals) {
            shown.take_if(|_| !local.scope.contains(&at));
        }
        call.at = at;
    }

    fn start_step(&mut self, span: Span) {
        self.is_open = self.steps.len() < self.most;
        let turns = self.calls.iter().flat_map(|call| &call.turns).map(|(_, turn)| *turn).collect();
        self.steps.extend(self.is_open.then(|| Step { span, depth: self.calls.len() - 1, turns, ..Step::default() }));
    }

    fn end_step(&mut self, machine: &mut Machine) {
        let (true, Some(step), Some(call)) = (self.is_open, self.steps.last_mut(), self.calls.last_mut()) else {
            return;
        };
        self.is_open = false;
        step.printed = machine.output.get(self.printed..).unwrap_or_default().to_vec();
        self.printed = machine.output.len();
        for (local, shown) in call.code.body.locals.iter().zip(&mut call.shown) {
            let word = machine.stack[call.base as usize + usize::from(local.register.0)];
            if let Some(shown) = shown
                && let Some(value) = machine.show(&local.ty, word).filter(|value| value != shown)
            {
                step.changes.push((local.name.to_string(), value.clone()));
                *shown = value;
            }
        }
        for (name, value) in machine.show_fields(&call.code, call.base) {
            let is_news = match self.fields.insert(name.clone(), value.clone()) {
                Some(earlier) => earlier != value,
                None => !["0", "0.0", "false", "'\\u0000'"].contains(&&*value),
            };
            step.changes.extend(is_news.then_some((name, value)));
        }
    }
}

impl Call {
    /// The last instruction has written its result if the run went straight on from it.
    fn note_assignment(&mut self, next: Label) {
        let written = self.code.body.code[self.at as usize].written().filter(|_| next == self.at + 1);
        for (shown, local) in self.shown.iter_mut().zip(&self.code.body.locals) {
            if Some(local.register) == written && local.scope.contains(&self.at) {
                // To be given the value that it had is worth a mention too.
                *shown = Some(String::new());
            }
        }
    }
}

/// The `Repeat` of each loop that holds `at`, outermost first.
fn loops_around(body: &Body, at: Label) -> Vec<Label> {
    let closes = |&repeat: &Label| matches!(body.code[repeat as usize], Instr::Repeat { head } if head <= at);
    (at..body.code.len() as Label).rev().filter(closes).collect()
}
