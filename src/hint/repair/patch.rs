//! Changes to a solution's text, and how changes to a changed text are traced back to the first.

use serde::{Deserialize, Serialize};

use crate::ir::Span;
use crate::java::SourceFile;

/// One stretch of text replaced. An empty span inserts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub span: Span,
    pub to: String,
    pub slip: Slip,
}

/// The kind of mistake that a change mends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Slip {
    Boundary,
    Comparison,
    Logical,
    Condition,
    Negation,
    Constant,
    Text,
    Offset,
    Arithmetic,
    Increment,
    Bitwise,
    Call,
    LineEnd,
    Conversion,
    Variable,
    Expression,
    Grouping,
    Order,
    Statement,
    Deletion,
    Insertion,
    Declaration,
}

impl Slip {
    /// Its key in the wording.
    pub fn key(self) -> String {
        format!("slip_{self:?}").to_lowercase()
    }
}

/// Changes that do not overlap, in the order of the source.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Patch(pub Vec<Change>);

impl Change {
    fn growth(&self) -> i64 {
        self.to.len() as i64 - i64::from(self.span.end - self.span.start)
    }
}

impl Patch {
    /// `None` if two of them overlap.
    pub fn of(changes: impl IntoIterator<Item = Change>) -> Option<Patch> {
        let mut changes: Vec<Change> = changes.into_iter().collect();
        changes.sort_by_key(|change| (change.span.file, change.span.start, change.span.end));
        let are_apart =
            |pair: &[Change]| pair[0].span.file != pair[1].span.file || pair[0].span.end <= pair[1].span.start;
        changes.windows(2).all(are_apart).then_some(Patch(changes))
    }

    pub fn apply(&self, files: &[SourceFile]) -> Vec<SourceFile> {
        let changed = |(file, position): (&SourceFile, u32)| {
            let whole = Span { file: position, start: 0, end: file.text.len() as u32, line: 1 };
            let changes = self.0.iter().filter(|change| change.span.file == position);
            SourceFile { name: file.name.clone(), text: rewritten(&file.text, whole, changes) }
        };
        files.iter().zip(0..).map(changed).collect()
    }

    /// This patch and then `later`, which is a patch of `patched`. Changes that touch become one.
    pub fn then(&self, later: &Patch, patched: &[SourceFile]) -> Patch {
        let mut composed = Vec::new();
        for (text, file) in patched.iter().map(|file| &file.text).zip(0..) {
            // Each change with where it lies in the patched text, and whether it is of the later patch.
            let mut shift = 0;
            let mut placed: Vec<(u32, u32, bool, &Change)> = Vec::new();
            for change in self.0.iter().filter(|change| change.span.file == file) {
                let start = (i64::from(change.span.start) + shift) as u32;
                placed.push((start, start + change.to.len() as u32, false, change));
                shift += change.growth();
            }
            let second = later.0.iter().filter(|change| change.span.file == file);
            placed.extend(second.map(|change| (change.span.start, change.span.end, true, change)));
            placed.sort_by_key(|&(start, end, ..)| (start, end));

            let (mut rest, mut shift) = (&placed[..], 0);
            while let Some(&(start, mut end, ..)) = rest.first() {
                let mut count = 1;
                while let Some(next) = rest.get(count).filter(|next| next.0 < end) {
                    (end, count) = (end.max(next.1), count + 1);
                }
                let group;
                (group, rest) = rest.split_at(count);
                let of = |is_later: bool| group.iter().filter(move |it| it.2 == is_later).map(|it| it.3);
                let first = (i64::from(start) - shift) as u32;
                shift += of(false).map(Change::growth).sum::<i64>();
                let widest = group.iter().max_by_key(|(start, end, ..)| end - start).unwrap_or(&group[0]);
                composed.push(Change {
                    span: Span { file, start: first, end: (i64::from(end) - shift) as u32, line: 0 },
                    to: rewritten(text, Span { file, start, end, line: 0 }, of(true)),
                    slip: widest.3.slip,
                });
            }
        }
        Patch(composed)
    }
}

/// The part `span` of `text`, with changes inside it made.
pub fn rewritten<'c>(text: &str, span: Span, changes: impl IntoIterator<Item = &'c Change>) -> String {
    let (mut result, mut done) = (String::new(), span.start as usize);
    for change in changes {
        result += &text[done..change.span.start as usize];
        result += &change.to;
        done = change.span.end as usize;
    }
    result + &text[done..span.end as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_composed_patch_does_what_its_two_halves_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut random_patch = |files: &[SourceFile]| {
            let mut cuts: Vec<u32> = (0..2 * rng.usize(..4)).map(|_| rng.u32(..=files[0].text.len() as u32)).collect();
            cuts.sort_unstable();
            let change = |pair: &[u32]| Change {
                span: Span { start: pair[0], end: pair[1], ..Span::default() },
                to: (0..rng.usize(..4)).map(|_| rng.uppercase()).collect(),
                slip: Slip::Expression,
            };
            Patch(cuts.chunks(2).map(change).collect())
        };
        let files = [SourceFile { name: "A.java".into(), text: "abcdefghijkl".into() }];
        for _ in 0..5_000 {
            let first = random_patch(&files);
            let patched = first.apply(&files);
            let second = random_patch(&patched);
            assert_eq!(first.then(&second, &patched).apply(&files), second.apply(&patched), "{first:?} {second:?}");
        }
    }
}
