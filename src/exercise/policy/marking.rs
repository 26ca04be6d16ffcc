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

const KEYS: [&str; 9] = [
    "credit",
    "most_when_wrong",
    "above_baseline",
    "weigh_answers_evenly",
    "from_estimate",
    "when_rule_broken",
    "when_undecided",
    "when_only_slow",
    "when_wording_differs",
];

#[derive(Clone, Debug, Default)]
pub struct Marking {
    pub credit: Credit,
    /// Below 1.
    pub most_when_wrong: Rational,
    /// Whether the best constant answer and the untouched starter earn nothing.
    pub above_baseline: bool,
    /// Whether an answer that is right for over two thirds of the inputs counts only as much as all the others together.
    pub weigh_answers_evenly: bool,
    pub from_estimate: FromEstimate,
    /// What a mark is multiplied by when `require` or `forbid` is broken.
    pub when_rule_broken: Rational,
    /// The provisional mark where nothing was found to fail. `None` leaves it to a person.
    pub when_undecided: Option<Rational>,
    /// The least that a solution earns whose only fault is passing the default limit on steps.
    pub when_only_slow: Rational,
    /// What the mark for the logic is multiplied by when printed text is worded differently.
    pub when_wording_differs: Rational,
}

/// Which share of failing inputs is marked, where it is an estimate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FromEstimate {
    #[default]
    Likeliest,
    /// The low end of its 99% interval.
    Generous,
}

const FROM_ESTIMATE: [(&str, FromEstimate); 2] =
    [("likeliest", FromEstimate::Likeliest), ("generous", FromEstimate::Generous)];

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

        // The first policy has every key, and the others only those that they change.
        let mut marking = Marking::default();
        for (default, text) in &BUILT_IN[..=usize::from(gives_points_to_cases(root)?)] {
            marking.apply(&super::versioned(default, text)?, "version")?;
        }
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
        self.credit = table.optional("credit", |entry| entry.choice(&CREDITS))?.unwrap_or(self.credit);
        // A policy that gives a wrong solution nothing forgives only what it says that it does.
        if table.get("credit").is_some() && self.credit == Credit::None {
            (self.when_only_slow, self.when_wording_differs) = Default::default();
        }
        for (key, entry) in table.entries() {
            match key {
                "most_when_wrong" => {
                    self.most_when_wrong = share(entry, 99, "0.99, since only a correct solution earns 1")?
                }
                "above_baseline" => self.above_baseline = entry.flag()?,
                "when_rule_broken" => self.when_rule_broken = share(entry, 100, "1")?,
                "when_only_slow" => self.when_only_slow = share(entry, 100, "1")?,
                "when_wording_differs" => self.when_wording_differs = share(entry, 100, "1")?,
                "weigh_answers_evenly" => self.weigh_answers_evenly = entry.flag()?,
                "from_estimate" => self.from_estimate = entry.choice(&FROM_ESTIMATE)?,
                "when_undecided" if entry.text().is_ok() => {
                    self.when_undecided = entry.choice(&[("by-hand", ())]).map(|()| None)?
                }
                "when_undecided" => self.when_undecided = Some(share(entry, 100, r#"1, or "by-hand""#)?),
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
