//! What a run finds around it: `[files]`, `[random]` and `clock`.

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use rug::Integer;

use super::keys::{Checked, Entry, Table};
use super::{Domain, Input, InputType, TextTemplate};
use crate::ir::Primitive;
use crate::words::{counted, thousands};

/// The name of the input that holds the random draws.
const DRAWS: &str = "draws";
const MOST_DRAWS: i64 = 1000;
const USUAL_SIDES: [i64; 11] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 100];

#[derive(Clone, Default)]
pub struct World {
    /// Each file's name within the run's folder, and its text.
    pub files: Vec<(String, TextTemplate)>,
    pub draws: Option<Draws>,
    /// Milliseconds since 1970, in UTC.
    pub clock: Option<i64>,
}

/// Unseeded randomness, as one more input: an `int[]` with an item for each draw.
#[derive(Clone, Copy)]
pub struct Draws {
    /// The input's position.
    pub input: usize,
    pub most: usize,
    /// Item `k` stands for the `k`th of this many equal parts of the range that is drawn from.
    pub values: i32,
}

impl Draws {
    pub(super) fn bounds(self) -> String {
        format!(
            "{}, with {} equally likely values for each",
            counted(&self.most, "random draw"),
            thousands(&self.values)
        )
    }
}

impl World {
    /// Adds the draws to `inputs`.
    pub(super) fn read(keys: &Table, inputs: &mut Vec<Input>) -> Checked<World> {
        let files = keys.optional("files", |entry| files(entry.table()?, inputs))?.unwrap_or_default();
        let draws = keys.optional("random", |entry| draws(entry.table()?, inputs))?;
        Ok(World { files, draws, clock: keys.optional("clock", clock)? })
    }
}

fn files(table: &Table, inputs: &[Input]) -> Checked<Vec<(String, TextTemplate)>> {
    let file = |(name, entry): (&str, &Entry)| {
        if entry.table().is_ok() {
            return Err(entry.error(r#"put the file's name in quotes, as in "marks.txt" = "{marks:lines}""#));
        }
        if name.split('/').any(|part| ["", ".", ".."].contains(&part)) || name.contains(['\\', '\0']) {
            return Err(entry.error(r#"name a file within the run's folder, such as "marks.txt" or "data/marks.txt""#));
        }
        if table.entries().any(|(other, _)| other.strip_prefix(name).is_some_and(|rest| rest.starts_with('/'))) {
            return Err(entry.error("another file has this as its folder: rename one of the two"));
        }
        Ok((name.to_owned(), TextTemplate::read(entry, inputs)?))
    };
    table.entries().map(file).collect()
}

fn draws(table: &Table, inputs: &mut Vec<Input>) -> Checked<Draws> {
    table.only(&["draws", "sides"])?;
    if inputs.iter().any(|input| input.name == DRAWS) {
        return Err(table.error(format!("the random numbers are an input named `{DRAWS}`: rename the other one")));
    }
    let most = table.required("draws")?.integer_in(1, MOST_DRAWS)? as usize;
    let sides = table.optional("sides", |entry| {
        let listed = entry.list().unwrap_or(std::slice::from_ref(entry));
        listed.iter().map(|sides| sides.integer_in(1, i32::MAX.into())).collect()
    })?;
    let values = sides.unwrap_or(USUAL_SIDES.to_vec()).into_iter().fold(Integer::from(1), |all, n| all.lcm(&n.into()));
    let values = values.to_i32().filter(|&values| values > 1).ok_or_else(|| {
        table.error("the least common multiple of `sides` must be from 2 to 2,147,483,647: list other numbers")
    })?;
    let each = Domain::Ranges(Primitive::Int, vec![(0, i64::from(values) - 1)]);
    inputs.push(Input {
        name: DRAWS.into(),
        ty: InputType::Array(InputType::Primitive(Primitive::Int).into()),
        domain: Domain::Rows { shortest: most, longest: most, each: each.into() },
    });
    Ok(Draws { input: inputs.len() - 1, most, values })
}

fn clock(entry: &Entry) -> Checked<i64> {
    let mend = || entry.error("write a date, or a date and a time with no zone, such as 2026-03-15T09:30:00");
    let text = entry.date().map_err(|_| mend())?.trim();
    let has_zone = text.parse::<jiff::Timestamp>().is_ok() || text.contains('[');
    let time = text.parse::<DateTime>().ok().filter(|_| !has_zone).ok_or_else(mend)?;
    Ok(TimeZone::UTC.to_timestamp(time).map_err(|_| mend())?.as_millisecond())
}
