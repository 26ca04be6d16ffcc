//! The flat memory of concrete runs. A reference is an index into a table of headers, so cells can move.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::exec::rules::slot;
use crate::ir::{Type, Word};
use crate::link::{ClassId, Program};

pub(super) const NULL: Word = 0;
/// What `Host.unknownChars()` gives.
pub(super) const UNKNOWN: Word = 1;

/// A run that allocates fewer cells than this never collects.
const FIRST_COLLECTION: usize = 1 << 18;
/// What an object costs besides its fields, in cells.
pub(super) const HEADER_CELLS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub(super) struct Header {
    pub class: u32,
    pub start: u32,
    pub len: u32,
    /// For an array that must check what is stored in it, its item class; otherwise zero.
    pub checked_item: u32,
}

/// `NULL`, `UNKNOWN` and freed objects have no cells, so the bounds check of an access catches them too.
const NOTHING: Header = Header { class: u32::MAX, start: 0, len: 0, checked_item: 0 };

pub(super) struct Heap {
    pub headers: Vec<Header>,
    pub cells: Vec<Word>,
    pub statics: Vec<Word>,
    /// References that the machine itself holds.
    pub roots: Vec<Word>,
    pub literals: Literals,
    /// Strings that this run interned, other than literals.
    pub interned: FxHashMap<Vec<u16>, Word>,
    /// The headers and cells of literals, which outlast a run.
    floor: (usize, usize),
    free: Vec<u32>,
    /// Cells in use, headers included, and the figure at which to collect.
    pub used: usize,
    pub collect_at: usize,
    pub margins: Option<Margins>,
}

/// Free cells on both sides of a long string's characters. A longer string can take them, and share the rest.
pub(super) struct Margins {
    pub text: Range<usize>,
    pub whole: Range<usize>,
}

#[derive(Default)]
pub(super) struct Literals {
    pub numbers: FxHashMap<Arc<[u16]>, u32>,
    pub texts: Vec<Arc<[u16]>>,
    /// `NULL` until a run needs the string.
    pub objects: Vec<Word>,
    /// Whether some object lies above the heap's floor.
    pub are_unsettled: bool,
}

impl Literals {
    pub fn number(&mut self, text: &Arc<[u16]>) -> u32 {
        *self.numbers.entry(text.clone()).or_insert_with(|| {
            self.texts.push(text.clone());
            self.objects.push(NULL);
            self.texts.len() as u32 - 1
        })
    }
}

impl Heap {
    pub fn new(program: &mut Program) -> Heap {
        // `Object` takes the number zero, so that `checked_item` is zero for `Object[]`.
        program.class_id(&Type::class("java.lang.Object"));
        Heap {
            headers: vec![NOTHING; 2],
            cells: Vec::new(),
            statics: Vec::new(),
            roots: Vec::new(),
            literals: Literals::default(),
            interned: FxHashMap::default(),
            floor: (2, 0),
            free: Vec::new(),
            used: 0,
            collect_at: FIRST_COLLECTION,
            margins: None,
        }
    }

    /// Drops all that the last run made. If `whole`, the literals go too.
    pub fn clear(&mut self, whole: bool) {
        let (headers, cells) = if whole { (2, 0) } else { self.floor };
        self.headers.truncate(headers);
        self.cells.truncate(cells);
        // A `memset` of nothing, at a dangling address, is slow on some processors.
        if !self.statics.is_empty() {
            self.statics.fill(0);
        }
        self.roots.clear();
        self.free.clear();
        self.interned.clear();
        (self.used, self.collect_at, self.margins) = (0, FIRST_COLLECTION, None);
    }

    /// Makes all that exists now outlast later runs.
    pub fn settle(&mut self) {
        self.floor = (self.headers.len(), self.cells.len());
        (self.literals.are_unsettled, self.used) = (false, 0);
    }

    #[inline(always)]
    pub fn header(&self, object: Word) -> Header {
        self.headers.get(object as usize).copied().unwrap_or(NOTHING)
    }

    pub fn class(&self, object: Word) -> ClassId {
        ClassId(self.header(object).class)
    }

    #[inline(always)]
    pub fn range(&self, object: Word) -> Range<usize> {
        let header = self.header(object);
        header.start as usize..header.start as usize + header.len as usize
    }

    pub fn items(&self, object: Word) -> &[Word] {
        &self.cells[self.range(object)]
    }

    pub fn items_mut(&mut self, object: Word) -> &mut [Word] {
        let range = self.range(object);
        &mut self.cells[range]
    }

    /// `None` if the object has no such cell.
    #[inline(always)]
    pub fn cell(&mut self, object: Word, index: Word) -> Option<&mut Word> {
        let header = self.headers.get(object as usize)?;
        if index as u64 >= u64::from(header.len) {
            return None;
        }
        self.cells.get_mut(header.start as usize + index as usize)
    }

    pub fn field(&self, object: Word, slot: u32) -> Word {
        self.items(object).get(slot as usize).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn has_room(&self, cells: usize) -> bool {
        self.used + cells < self.collect_at
    }

    /// Never collects, so references held by the caller stay good. Make room first.
    #[inline(always)]
    pub fn allocate(&mut self, class: u32, len: usize, checked_item: u32) -> Word {
        let start = self.cells.len();
        if len <= 4 {
            // A fixed-size write is much quicker than a call of `memset`.
            self.cells.extend_from_slice(&[0; 4]);
            self.cells.truncate(start + len);
        } else {
            self.cells.resize(start + len, 0);
        }
        self.adopt(class, start, checked_item)
    }

    /// Makes an object of the cells from `start` to the end.
    #[inline(always)]
    pub fn adopt(&mut self, class: u32, start: usize, checked_item: u32) -> Word {
        self.used += self.cells.len() - start;
        self.view(class, start..self.cells.len(), checked_item)
    }

    /// Makes an object of cells that are accounted for. Only arrays that never change may overlap.
    #[inline(always)]
    pub fn view(&mut self, class: u32, cells: Range<usize>, checked_item: u32) -> Word {
        let header = Header { class, start: cells.start as u32, len: cells.len() as u32, checked_item };
        self.used += HEADER_CELLS;
        match self.free.pop() {
            Some(handle) => {
                self.headers[handle as usize] = header;
                handle.into()
            }
            None => {
                self.headers.push(header);
                self.headers.len() as Word - 1
            }
        }
    }

    /// Frees what cannot be reached, and slides the rest together. Registers have no types, so any word of `stack`
    /// that could be a reference keeps its object.
    pub fn collect(&mut self, program: &Program, stack: &[Word]) {
        let (mut is_live, mut live) = (vec![false; self.headers.len()], Vec::new());
        let mut mark = |object: Word, live: &mut Vec<u32>| {
            if (self.floor.0..is_live.len()).contains(&(object as usize))
                && !is_live[object as usize]
                && self.header(object) != NOTHING
            {
                is_live[object as usize] = true;
                live.push(object as u32);
            }
        };
        let roots = [stack, &self.statics, &self.roots, &self.literals.objects];
        roots.into_iter().flatten().chain(self.interned.values()).for_each(|&root| mark(root, &mut live));
        for scanned in 0.. {
            let Some(&object) = live.get(scanned) else { break };
            self.each_reference(program, object.into(), |held| mark(held, &mut live));
        }
        live.sort_unstable_by_key(|&object| self.headers[object as usize].start);
        let (mut end, mut moved_until) = (self.floor.1, 0);
        for &object in &live {
            let range = self.range(object.into());
            let rest = range.start.max(moved_until)..range.end.max(moved_until);
            self.headers[object as usize].start = (end - (rest.start - range.start)) as u32;
            if rest.start != end {
                self.cells.copy_within(rest.clone(), end);
            }
            (end, moved_until) = (end + rest.len(), rest.end);
        }
        self.margins = None;
        self.cells.truncate(end);
        self.free = (self.floor.0..is_live.len()).rev().filter(|&at| !is_live[at]).map(|at| at as u32).collect();
        self.free.iter().for_each(|&object| self.headers[object as usize] = NOTHING);
        self.used = end - self.floor.1 + live.len() * HEADER_CELLS;
        self.collect_at = FIRST_COLLECTION.max(self.used * 2);
    }

    fn each_reference(&self, program: &Program, object: Word, visit: impl FnMut(Word)) {
        let (layout, items) = (program.layout(self.class(object)), self.items(object).iter().copied());
        match layout.item.map(|item| &program.layout(item).ty) {
            Some(Type::Primitive(_)) => {}
            Some(_) => items.filter(|&item| item != NULL).for_each(visit),
            None => items.zip(&layout.references).filter(|(_, is)| **is).map(|(item, _)| item).for_each(visit),
        }
    }

    /// `==` on references.
    #[inline(always)]
    pub(super) fn is_same(&self, program: &Program, left: Word, right: Word) -> bool {
        left == right
            || self.may_be_shared_alike(program, left, right)
                && self.field(left, slot::SHARED) != 0
                && self.items(left) == self.items(right)
    }

    /// Whether these are two objects of a class whose equal values may be shared.
    #[inline(always)]
    pub(super) fn may_be_shared_alike(&self, program: &Program, left: Word, right: Word) -> bool {
        let class = self.class(left);
        left != right && class.0 != NOTHING.class && class == self.class(right) && program.layout(class).may_be_shared
    }
}
