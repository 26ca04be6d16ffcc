//! A marking policy: one of those in `grading/marking`, or the exercise's own, with any keys that it overrides.

use rug::Rational;

use crate::exercise::Files;
use crate::exercise::keys::{Checked, Entry, Table};
use crate::words::suggestion;

const BUILT_IN: [(&str, &str); 3] = [
    ("partial-credit", include_str!("../../../grading/marking/partial-credit.toml")),
    ("by-cases", include_str!("../../../grading/marking/by-cases.toml")),
    ("all-or-nothing", include_str!("../../../grading/marking/all-or-nothing.toml")),
];

const KEYS: [&str; 4] = ["credit", "most_when_wrong", "above_baseline", "when_rule_broken"];

#[derive(Clone, Debug, Default)]
pub struct Marking {
    pub credit: Credit,
    /// Below 1.
    pub most_when_wrong: Rational,
    /// Whether the best constant answer and the untouched starter earn nothing.
    pub above_baseline: bool,
    /// What a mark is multiplied by when `require` or `forbid` is broken.
    pub when_rule_broken: Rational,
}

/// What a wrong solution earns marks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Credit {
    #[default]
    None,
    Inputs,
    /// Each case is all or nothing.
    Cases,
    /// Each case earns the share of its inputs that pass.
    InputsByCase,
}

const CREDITS: [(&str, Credit); 4] = [
    ("inputs", Credit::Inputs),
    ("cases", Credit::Cases),
    ("inputs-by-case", Credit::InputsByCase),
    ("none", Credit::None),
];

impl Marking {
    pub(super) fn read(root: &Table, files: &Files) -> Checked<Marking> {
        let chosen = root.get("marking");
        let overrides = chosen.and_then(|entry| entry.table().ok());
        let name = if overrides.is_some() { overrides.and_then(|table| table.get("policy")) } else { chosen };

        let (default, text) = BUILT_IN[usize::from(gives_points_to_cases(root)?)];
        let mut marking = Marking::default();
        marking.apply(&super::versioned(default, text)?, "version")?;
        if let Some(name) = name {
            marking.apply(&named(name, files)?, "version")?;
        }
        if let Some(overrides) = overrides {
            marking.apply(overrides, "policy")?;
        }
        Ok(marking)
    }

    fn apply(&mut self, table: &Table, also_known: &str) -> Checked<()> {
        table.only(&[&KEYS[..], &[also_known]].concat())?;
        for (key, entry) in table.entries() {
            match key {
                "credit" => self.credit = entry.choice(&CREDITS)?,
                "most_when_wrong" => {
                    self.most_when_wrong = share(entry, 99, "0.99, since only a correct solution earns 1")?
                }
                "above_baseline" => self.above_baseline = entry.flag()?,
                "when_rule_broken" => self.when_rule_broken = share(entry, 100, "1")?,
                _ => {}
            }
        }
        Ok(())
    }
}

fn named(entry: &Entry, files: &Files) -> Checked<Table> {
    let name = entry.text()?;
    match BUILT_IN.iter().find(|(known, _)| *known == name) {
        Some((_, text)) => super::versioned(name, text),
        None if name.ends_with(".toml") => super::own_file(entry, files),
        None => {
            let mend = suggestion(name, &BUILT_IN.map(|(known, _)| known));
            Err(entry.error(format!("unknown policy {name:?}. {mend}")))
        }
    }
}

/// A teacher who gives points to cases expects them to count.
fn gives_points_to_cases(root: &Table) -> Checked<bool> {
    let mut cases = root.tables("cases")?;
    for method in root.tables("methods")? {
        cases.extend(method.tables("cases")?);
    }
    Ok(cases.iter().any(|case| case.get("points").is_some()))
}

fn share(entry: &Entry, most_percent: u32, most: &str) -> Checked<Rational> {
    let number = entry.number()?;
    if number < 0 || number > Rational::from((most_percent, 100)) {
        return Err(entry.error(format!("write a number from 0 to {most}")));
    }
    Ok(number)
}
