//! Failing inputs for a terminal: a table of answers, or printed lines side by side.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::prose::indented;
use super::terminal::Align::Left;
use super::terminal::{BAD, BOLD, Cell, DIM, GOOD, columns, styled};
use crate::exercise::policy::Wording;
use crate::grade::side_by_side::{Kind, Row, SideBySide, Stretch};
use crate::hint::Example;
use crate::words::printable;

/// Anything wider would wrap, and so is stacked.
const WIDEST: usize = 90;

pub fn text(examples: &[Example], wording: &Wording) -> String {
    let headings = ["column_input", "column_expected", "column_actual"].map(|key| wording.say(key, &[]));
    let cells = |example: &Example| [&example.input, &example.expected, &example.actual].map(String::clone);
    let widest = |column: usize| examples.iter().map(|example| cells(example)[column].width()).max().unwrap_or(0);
    let is_plain = examples.iter().all(|example| example.output.is_none() && example.debug.is_empty());
    if examples.is_empty() || !is_plain || widest(0) + widest(1) + widest(2) > WIDEST {
        return examples.iter().map(|example| indented(&stacked(example, wording))).collect::<Vec<_>>().join("\n");
    }
    let rows: Vec<[Cell; 3]> = examples.iter().map(|example| cells(example).map(Cell::from)).collect();
    indented(&columns(headings.each_ref().map(|heading| (heading.as_str(), Left)), &rows))
}

fn stacked(example: &Example, wording: &Wording) -> String {
    let mut facts = vec![("column_input", &example.input)];
    if !example.is_only_output {
        facts.extend([("column_expected", &example.expected), ("column_actual", &example.actual)]);
    }
    facts.extend(example.debug.iter().map(|line| ("column_debug", line)));
    facts.retain(|(key, text)| *key != "column_input" || !text.is_empty());
    let width = facts.iter().map(|(key, _)| wording.say(key, &[]).width()).max().unwrap_or(0);
    let line = |(at, (key, text)): (usize, &(&str, &String))| {
        let label = if at > 0 && facts[at - 1].0 == *key { String::new() } else { wording.say(key, &[]) };
        format!("{}  {}\n", styled(BOLD, &format!("{label:width$}")), printable(text))
    };
    let output = example.output.iter().map(|output| side_by_side(output, wording));
    facts.iter().enumerate().map(line).chain(output).collect()
}

/// One side of a row, as it is shown.
struct Side {
    text: String,
    width: usize,
    /// Where its difference lies, in columns.
    marked: Option<(usize, usize)>,
}

impl Side {
    /// Without colour, typed text is told by its brackets.
    fn of(stretches: &Option<Vec<Stretch>>, differs: Style) -> Side {
        let mut side = Side { text: String::new(), width: 0, marked: None };
        for Stretch { text, kind } in stretches.iter().flatten() {
            let (style, text) = match kind {
                Kind::Plain => (Style::new(), text.clone()),
                Kind::Differs => (differs.bold(), text.clone()),
                Kind::Typed => (DIM, format!("‹{text}›")),
            };
            side.marked = side.marked.or((*kind == Kind::Differs).then_some((side.width, text.width())));
            side.text += &styled(style, &text);
            side.width += text.width();
        }
        side
    }

    fn heading(text: String) -> Side {
        Side { width: text.width(), text: styled(BOLD, &text), marked: None }
    }

    fn carets(&self) -> Side {
        let text = self.marked.map(|(start, width)| " ".repeat(start) + &"^".repeat(width)).unwrap_or_default();
        Side { width: text.len(), text, marked: None }
    }
}

fn side_by_side(output: &SideBySide, wording: &Wording) -> String {
    let headings = ["column_should_print", "column_prints"].map(|key| wording.say(key, &[]));
    let sides = |row: &Row| [Side::of(&row.expected, GOOD), Side::of(&row.actual, BAD)];
    let rows: Vec<_> = output.rows.iter().map(|row| (row.differs, sides(row))).collect();
    let widest = |side: usize| rows.iter().map(|(_, sides)| sides[side].width).fold(headings[side].width(), usize::max);
    let first = rows.iter().position(|(differs, _)| *differs);
    let (width, label) = (widest(0), headings[0].width().max(headings[1].width()));
    let is_stacked = width + widest(1) > WIDEST;
    let beside = |mark: char, [left, right]: &[Side; 2]| {
        format!("{mark} {}{} │ {}", left.text, " ".repeat(width - left.width), right.text).trim_end().to_owned() + "\n"
    };
    let below = |mark: char, name: &str, side: &Side| {
        format!("{mark} {name:label$} │ {}", side.text).trim_end().to_owned() + "\n"
    };
    let remark = |key: &str| format!("  {}\n", styled(DIM, &wording.say(key, &[("count", &output.lines_before)])));

    let mut text = if is_stacked { String::new() } else { beside(' ', &headings.clone().map(Side::heading)) };
    text.extend((output.lines_before > 0).then(|| remark("lines_before")));
    for (at, (differs, sides)) in rows.iter().enumerate() {
        let carets = sides.each_ref().map(Side::carets);
        let has_carets = Some(at) == first;
        if !is_stacked {
            text += &beside(if *differs { '>' } else { ' ' }, sides);
            text.extend(has_carets.then(|| beside(' ', &carets)));
        } else if *differs {
            text.extend(headings.iter().zip(sides).map(|(name, side)| below('>', name, side)));
            text.extend(carets.iter().rfind(|it| has_carets && it.width > 0).map(|carets| below(' ', "", carets)));
        } else {
            text += &below(' ', "", &sides[1]);
        }
    }
    text.extend(output.is_cut.then(|| remark("lines_after")));
    text
}
