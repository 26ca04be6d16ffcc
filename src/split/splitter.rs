//! Computes with tags, and answers questions about them for the current class.

use std::cell::RefCell;
use std::rc::Rc;

use rug::Integer;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::atom::{Atom, Atoms, Reading, Subject, WORK_OF_A_TERM};
use super::class::Class;
use super::deduce::Deductions;
use super::size;
use super::symbols::Symbols;
use super::tag::{is_marked, is_tag, tag_of, term_of};
use super::tree::{Members, Place, Tree};
use crate::budget::Work;
use crate::ir::{Binary, Sort, Unary, Word};
use crate::term::{Node, Term, Terms};

/// A run that splits more often than this is counting up to an input, which other engines do better.
const MOST_FORKS: usize = 600;
/// The orders of seven items.
const MOST_PICKED: Word = 5040;
const DEEPEST_CONNECTIVE: u32 = 400;
/// Bounds the memory.
const MOST_TERMS: usize = 300_000;
const WORK_TO_RECALL: Work = 6;
const WORK_TO_LOOK_UP: Work = 15;
/// What a lookup costs more in a table with this many entries, which has outgrown the nearer caches.
const FAR: (usize, Work) = (1 << 16, 60);
const WORK_TO_SETTLE: Work = 40;
/// For the size of one class, and for the same once the sizes can no longer be added up.
const WORK_TO_COUNT: Work = 300_000;
const WORK_TO_FIND_EMPTY: Work = 10_000;

/// The machines that take turns on one class all ask the same splitter.
pub type Shared = Rc<RefCell<Splitter>>;

/// The question cannot be answered for this class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Untold;

pub struct Splitter {
    pub terms: Terms,
    /// Whether hash tables find their keys by equality alone, which serves until their order is seen.
    pub hides_hashes: bool,
    pub has_hidden_a_hash: bool,
    pub(super) symbols: Symbols,
    pub(super) work: Work,
    binaries: FxHashMap<(Binary, Sort, Word, Word), Word>,
    unaries: FxHashMap<(Unary, Word), Word>,
    choices: FxHashMap<[Word; 3], Word>,
    conjunctions: FxHashMap<SmallVec<[(Word, Word); 3]>, Word>,
    deductions: Deductions,
    atoms: Atoms,
    class: Class,
    tree: Tree,
    /// The next run mostly asks what the last one did, in the same order.
    answers: Vec<Answer>,
    position: Position,
    count: Option<Integer>,
    /// With one, each split takes a side at random.
    dice: Option<fastrand::Rng>,
}

/// How far the runs on the current class have got.
#[derive(Clone, Copy)]
struct Position {
    answered: usize,
    picked: usize,
    /// How many ways the picks so far could have gone.
    ways: Word,
}

const START: Position = Position { answered: 0, picked: 0, ways: 1 };

struct Answer {
    question: (Binary, Word, Word),
    holds: bool,
    /// It is good while the tree's first forks, this many, stay as they are.
    depth: usize,
}

/// A result that holds for a class, and so for the classes that are cut from it.
pub struct Stage<T>(Option<(T, Place, Position)>);

impl<T> Default for Stage<T> {
    fn default() -> Stage<T> {
        Stage(None)
    }
}

impl<T> Stage<T> {
    pub fn get_or_run(&mut self, splitter: &Shared, run: impl FnOnce() -> T) -> &T {
        self.0.take_if(|kept| !splitter.borrow().tree.is_below(kept.1));
        let (value, _, position) = self.0.get_or_insert_with(|| {
            let value = run();
            (value, splitter.borrow().tree.here(), splitter.borrow().position)
        });
        let mut splitter = splitter.borrow_mut();
        splitter.position = Position { answered: splitter.answers.len().min(position.answered), ..*position };
        value
    }
}

impl Splitter {
    /// Its first class is all the inputs.
    pub fn new(terms: Terms, hides_hashes: bool) -> Splitter {
        let (atoms, mut class) = (Atoms::new(terms.variables()), Class::default());
        class.extend_to(&atoms.subjects);
        Splitter {
            terms,
            hides_hashes,
            has_hidden_a_hash: false,
            symbols: Symbols::default(),
            work: 0,
            binaries: FxHashMap::default(),
            unaries: FxHashMap::default(),
            choices: FxHashMap::default(),
            conjunctions: FxHashMap::default(),
            deductions: Deductions::default(),
            atoms,
            class,
            tree: Tree::default(),
            answers: Vec::new(),
            position: START,
            count: Some(Integer::new()),
            dice: None,
        }
    }

    /// For one run down a random path, and no `conclude`. Two to the power of its `splits` is on average the number of
    /// classes (Knuth, "Estimating the efficiency of backtrack programs", 1975).
    pub fn at_random(self, seed: u64) -> Splitter {
        Splitter { dice: Some(fastrand::Rng::with_seed(seed)), ..self }
    }

    /// How many times the shape was cut to get the current class.
    pub fn splits(&self) -> usize {
        self.tree.depth()
    }

    /// The work since this was last called.
    pub fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.work)
    }

    pub fn is_full(&self) -> bool {
        self.terms.len() > MOST_TERMS || self.binaries.len() > 2 * MOST_TERMS
    }

    /// Takes the answer for the current class, and moves to the next. After the last, gives the answer for all.
    pub fn conclude(&mut self, answer: Option<bool>) -> Option<Members> {
        let (inputs, before) = (self.terms.variables().len(), self.terms.len());
        let effort = if self.count.is_some() { WORK_TO_COUNT } else { WORK_TO_FIND_EMPTY };
        let size = if answer == Some(false) { None } else { size::of(&self.class, inputs, effort, &mut self.work) };
        let is_empty = size.as_ref().map_or_else(|| answer != Some(false) && self.class.is_absurd(), |size| *size == 0);
        // The first side of each pick counts for all.
        if answer != Some(false) && !is_empty && !self.tree.picks.contains(&false) {
            self.count = self.count.take().zip(answer.and(size)).map(|(count, size)| count + size);
        }
        let leaf = (!is_empty).then_some([answer == Some(true), answer.is_none()].map(Term::bool));
        let whole = self.tree.advance(&mut self.class, &mut self.terms, leaf);
        self.work += 2 * WORK_TO_SETTLE + (self.terms.len() - before) as Work * 2 * WORK_OF_A_TERM;
        while self.answers.pop_if(|answer| answer.depth >= self.tree.depth()).is_some() {}
        self.position = START;
        let [holds, unknown] = whole?.unwrap_or([Term::FALSE; 2]);
        Some(Members { holds, unknown, count: self.count.take().filter(|_| unknown == Term::FALSE) })
    }

    /// The word for a term: its value, or else a tag.
    pub fn word(&self, term: Term) -> Word {
        self.terms.as_constant(term).filter(|&word| !is_marked(word)).unwrap_or(tag_of(term))
    }

    /// The word for a value that is known.
    pub fn constant(&mut self, sort: Sort, value: Word) -> Word {
        if is_marked(value) { tag_of(self.terms.constant(sort, value)) } else { value }
    }

    pub fn term(&mut self, word: Word, sort: Sort) -> Result<Term, Untold> {
        let term = term_of(word).unwrap_or_else(|| self.terms.constant(sort, word));
        if self.terms.sort(term) == sort && !self.is_full() { Ok(term) } else { Err(Untold) }
    }

    fn sort_of_either(&self, a: Word, b: Word) -> Option<Sort> {
        term_of(a).or(term_of(b)).map(|term| self.terms.sort(term))
    }

    pub fn unary(&mut self, op: Unary, sort: Sort, a: Word) -> Result<Word, Untold> {
        self.work += WORK_TO_LOOK_UP;
        if !is_tag(a) {
            return Ok(self.constant(op.result(sort), op.apply(sort, a)));
        } else if let Some(&known) = self.unaries.get(&(op, a)) {
            return Ok(known);
        }
        let operand = self.term(a, sort)?;
        let result = self.build(|terms| terms.unary(op, operand));
        Ok(*self.unaries.entry((op, a)).or_insert(result))
    }

    pub fn binary(&mut self, op: Binary, sort: Sort, a: Word, b: Word) -> Result<Word, Untold> {
        self.work += WORK_TO_LOOK_UP + if self.binaries.len() > FAR.0 { FAR.1 } else { 0 };
        let is_shift = matches!(op, Binary::Shl | Binary::Shr | Binary::Ushr);
        if !is_tag(a) && !is_tag(b) {
            return Ok(self.constant(op.result(sort), op.apply(sort, a, b)));
        } else if let Some(&known) = self.binaries.get(&(op, sort, a, b)) {
            return Ok(known);
        }
        let operands = (self.term(a, sort)?, self.term(b, if is_shift { Sort::Int } else { sort })?);
        let result = self.build(|terms| terms.binary(op, operands.0, operands.1));
        Ok(*self.binaries.entry((op, sort, a, b)).or_insert(result))
    }

    /// One of two `int`s, with no question asked.
    pub fn choice(&mut self, condition: Word, a: Word, b: Word) -> Result<Word, Untold> {
        self.work += WORK_TO_LOOK_UP;
        let Some(selector) = term_of(condition) else { return Ok(if condition != 0 { a } else { b }) };
        if let Some(&known) = self.choices.get(&[condition, a, b]) {
            return Ok(known);
        }
        let (first, second) = (self.term(a, Sort::Int)?, self.term(b, Sort::Int)?);
        let result = self.build(|terms| terms.ite(selector, first, second));
        Ok(*self.choices.entry([condition, a, b]).or_insert(result))
    }

    fn build(&mut self, build: impl FnOnce(&mut Terms) -> Term) -> Word {
        let before = self.terms.len();
        let term = build(&mut self.terms);
        self.work += (self.terms.len() - before + 1) as Work * WORK_OF_A_TERM;
        self.word(term)
    }

    /// Compares two whole numbers or booleans. The answer holds for the class, which may have been split for it.
    pub fn holds(&mut self, op: Binary, a: Word, b: Word) -> Result<bool, Untold> {
        self.work += WORK_TO_RECALL;
        if let Some(answer) = self.answers.get(self.position.answered).filter(|answer| answer.question == (op, a, b)) {
            self.position.answered += 1;
            return Ok(answer.holds);
        }
        let Some(sort) = self.sort_of_either(a, b) else { return Ok(op.apply(Sort::Long, a, b) != 0) };
        let condition = self.binary(op, sort, a, b)?;
        let holds = term_of(condition).map_or(Ok(condition != 0), |condition| self.settle(condition, 0))?;
        self.answers.truncate(self.position.answered);
        self.answers.push(Answer { question: (op, a, b), holds, depth: self.tree.depth() });
        self.position.answered += 1;
        Ok(holds)
    }

    pub fn is_true(&mut self, word: Word) -> Result<bool, Untold> {
        self.holds(Binary::Ne, word, 0)
    }

    /// Whether each pair of whole numbers is equal. The pairs of inputs are one question, and any other is one by itself.
    pub fn all_equal(&mut self, pairs: impl Iterator<Item = (Word, Word)> + Clone) -> Result<bool, Untold> {
        self.are_equal(pairs, |splitter, word| splitter.input_of(word).is_some())
    }

    /// The same as one question, so that a class is cut by whether a word is there, and not by which letter is not.
    pub fn is_same_word(&mut self, pairs: impl Iterator<Item = (Word, Word)> + Clone) -> Result<bool, Untold> {
        self.are_equal(pairs, |_, _| true)
    }

    fn are_equal(
        &mut self,
        pairs: impl Iterator<Item = (Word, Word)> + Clone,
        goes_together: impl Fn(&Splitter, Word) -> bool,
    ) -> Result<bool, Untold> {
        self.work += 2 * pairs.size_hint().0 as Work;
        let pairs = pairs.filter(|(a, b)| a != b);
        if pairs.clone().any(|(a, b)| !is_tag(a) && !is_tag(b)) {
            return Ok(false);
        }
        let mut together = SmallVec::<[(Word, Word); 3]>::new();
        for (a, b) in pairs {
            if goes_together(self, a) && goes_together(self, b) {
                together.push((a, b));
            } else if !self.holds(Binary::Eq, a, b)? {
                return Ok(false);
            }
        }
        match together[..] {
            [] => Ok(true),
            [(a, b)] => self.holds(Binary::Eq, a, b),
            _ => self.conjunction(together).and_then(|all| self.is_true(all)),
        }
    }

    fn input_of(&self, word: Word) -> Option<Subject> {
        if let Node::Variable(input) = self.terms.node(term_of(word)?) { Some(input) } else { None }
    }

    fn conjunction(&mut self, pairs: SmallVec<[(Word, Word); 3]>) -> Result<Word, Untold> {
        self.work += 2 * WORK_TO_LOOK_UP;
        if let Some(&known) = self.conjunctions.get(&pairs) {
            return Ok(known);
        }
        let (mut all, mut sides) = (1, Vec::new());
        for &(a, b) in &pairs {
            let sort = self.sort_of_either(a, b).ok_or(Untold)?;
            let is_equal = self.binary(Binary::Eq, sort, a, b)?;
            all = self.binary(Binary::And, Sort::Bool, all, is_equal)?;
            sides.push((self.term(a, sort)?, self.term(b, sort)?));
        }
        term_of(all).into_iter().for_each(|all| self.atoms.take_whole(&self.terms, all, &sides));
        Ok(*self.conjunctions.entry(pairs).or_insert(all))
    }

    /// The word's value, for which the class is split until there is only one.
    pub fn value(&mut self, word: Word) -> Result<Word, Untold> {
        let Some(term) = term_of(word) else { return Ok(word) };
        let (mut low, mut high) = match self.terms.sort(term) {
            Sort::Bool => return self.is_true(word).map(Word::from),
            Sort::Int | Sort::Long => self.terms.interval(term),
            Sort::Float | Sort::Double => return self.value_by_inputs(term),
        };
        while low < high {
            let middle = low.wrapping_add_unsigned(high.abs_diff(low) / 2);
            let bound = self.constant(Sort::Long, middle);
            (low, high) = if self.holds(Binary::Le, word, bound)? { (low, middle) } else { (middle + 1, high) };
        }
        if is_marked(low) { Err(Untold) } else { Ok(low) }
    }

    fn value_by_inputs(&mut self, term: Term) -> Result<Word, Untold> {
        let (cone, mut assignment) = (self.terms.cone(&[term]), vec![0; self.terms.variables().len()]);
        self.work += 80 * cone.len() as Work + self.terms.len() as Work / 4;
        for input in self.terms.variables_in(&cone).collect::<Vec<_>>() {
            let variable = self.terms.variable(input);
            assignment[input] = self.value(self.word(variable))?;
        }
        Some(self.terms.evaluate(term, &assignment)).filter(|&value| !is_marked(value)).ok_or(Untold)
    }

    fn settle(&mut self, condition: Term, nesting: u32) -> Result<bool, Untold> {
        if let Some(value) = self.terms.as_constant(condition) {
            return Ok(value != 0);
        }
        self.work += WORK_TO_SETTLE + self.class.work_to_compare();
        let (atom, plainest) = match self.atoms.read(&mut self.terms, condition, &mut self.work) {
            Reading::Atom(atom, plainest) => (atom, plainest),
            Reading::Choice(..) if nesting > DEEPEST_CONNECTIVE => return Err(Untold),
            Reading::Choice(selector, a, b) => {
                let taken = if self.settle(selector, nesting + 1)? { a } else { b };
                return self.settle(taken, nesting + 1);
            }
        };
        self.class.extend_to(&self.atoms.subjects);
        if let Some(holds) = self.class.settles(&atom) {
            return Ok(holds);
        }
        let Splitter { terms, class, atoms, deductions, work, .. } = self;
        if !atoms.is_on_inputs(&atom, terms.variables().len()) && nesting <= DEEPEST_CONNECTIVE {
            if let Some(holds) = deductions.value(condition, terms, class, work) {
                return Ok(holds);
            }
            let resolved = deductions.resolved(condition, terms, class, work);
            if let Some(plainer) = resolved.or_else(|| deductions.as_ranges(condition, terms, class, work)) {
                return self.settle(plainer, nesting + 1);
            }
        }
        if self.tree.depth() < MOST_FORKS { Ok(self.fork(Some((plainest, atom)))) } else { Err(Untold) }
    }

    fn fork(&mut self, cut: Option<(Term, Rc<Atom>)>) -> bool {
        self.work += WORK_TO_SETTLE;
        let side = self.dice.as_mut().is_none_or(fastrand::Rng::bool);
        self.tree.fork(&mut self.class, cut, side);
        side
    }

    /// A number below `options`, for something that the program cannot rely on. Later runs get the others.
    pub fn pick(&mut self, options: Word) -> Result<Word, Untold> {
        self.position.ways =
            Some(self.position.ways.saturating_mul(options)).filter(|&ways| ways <= MOST_PICKED).ok_or(Untold)?;
        let is_taken = |_: &Word| {
            self.position.picked += 1;
            self.tree.picks.get(self.position.picked - 1).copied().unwrap_or_else(|| self.fork(None))
        };
        Ok((1..options).find(is_taken).unwrap_or(0))
    }

    /// Whether some answer has turned on a pick.
    pub fn has_disagreed(&self) -> bool {
        self.tree.has_disagreed
    }
}
