//! Which exercise a file is for, going by its name, its classes' and its folders'.

use super::Sheet;
use crate::intake::original_stem;
use crate::roster::names::letters;

/// With its number, each names an exercise. `lab3` and `week3` name the whole sheet.
const NUMBERED: &str = "e ex exercise p part problem prob q question t task a aufgabe ejercicio exercice exo oppgave";
/// A shorter name is inside too many others.
const MIN_CONTAINED_LETTERS: usize = 4;

/// A name, whatever its case, punctuation and leading zeros.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Label {
    letters: String,
    numbers: Vec<String>,
}

impl Label {
    fn of(name: &str) -> Label {
        let runs = name.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        Label {
            letters: letters(name).replace(|c: char| c.is_ascii_digit(), ""),
            numbers: runs.map(|run| run.trim_start_matches('0').into()).collect(),
        }
    }

    fn is_empty(&self) -> bool {
        self.letters.is_empty() && self.numbers.is_empty()
    }
}

pub struct Clues {
    /// Of `Week 3: loops`, `Week 3`.
    sheet: Label,
    items: Vec<Names>,
}

struct Names {
    /// The paths that the sheet gives.
    told: Vec<Vec<Label>>,
    /// Its name, its title, and the classes of its starter and reference.
    own: Vec<Label>,
    numbers: Vec<String>,
}

impl Clues {
    pub fn of(sheet: &Sheet) -> Clues {
        let is_numbered = sheet.items.iter().all(|item| !Label::of(&item.name).numbers.is_empty());
        let classes = |position: usize| {
            let parts = sheet.items[position].exercise.parts.iter();
            parts.flat_map(|part| part.task.sought().expected.0).collect::<Vec<&str>>()
        };
        let names = |position: usize| {
            let (item, mut own) = (&sheet.items[position], classes(position));
            let is_shared =
                |class| (0..sheet.items.len()).any(|other| other != position && classes(other).contains(&class));
            own.retain(|&class| !["Main", "Solution", "Reference"].contains(&class) && !is_shared(class));
            for name in [&item.name, &item.exercise.title] {
                // `07-triangle` is `triangle` too.
                let unnumbered = name.rsplit(|c: char| c.is_ascii_digit()).next();
                own.extend(unnumbered.filter(|rest| letters(rest).len() >= MIN_CONTAINED_LETTERS));
                own.push(name);
            }
            let path = |path: &String| {
                let parts = path.split(['/', '\\']).map(|part| Label::of(original_stem(part)[0]));
                parts.filter(|label| !label.is_empty()).collect::<Vec<_>>()
            };
            Names {
                told: item.files.iter().map(path).filter(|path| !path.is_empty()).collect(),
                own: own.into_iter().map(Label::of).collect(),
                numbers: if is_numbered { Label::of(&item.name).numbers } else { vec![(position + 1).to_string()] },
            }
        };
        let title = sheet.title.split(':').next().unwrap_or_default();
        Clues { sheet: Label::of(title), items: (0..sheet.items.len()).map(names).collect() }
    }

    /// Whether a folder is named after the whole sheet, and not after one of its exercises.
    pub fn is_the_sheets(&self, folder: &str) -> bool {
        Label::of(original_stem(folder)[0]) == self.sheet && self.suggested(folder).is_none()
    }

    /// The exercises for which the sheet names this path, or a folder on it.
    pub fn told(&self, path: &str) -> Vec<usize> {
        let with = |spelling: usize| {
            let labels: Vec<Label> = path.split('/').map(|part| Label::of(original_stem(part)[spelling])).collect();
            let is_on_it = |told: &Vec<Label>| labels.windows(told.len()).any(|window| window == told);
            (0..self.items.len()).filter(|&item| self.items[item].told.iter().any(is_on_it)).collect::<Vec<_>>()
        };
        Some(with(0)).filter(|items| !items.is_empty()).unwrap_or_else(|| with(1))
    }

    /// The one exercise that the name of a file, a class or a folder suggests.
    pub fn suggested(&self, name: &str) -> Option<usize> {
        original_stem(name).into_iter().find_map(|spelling| {
            let label = Label::of(spelling);
            let fits: Vec<Option<usize>> = self.items.iter().map(|names| names.fit(&label)).collect();
            let best = fits.iter().flatten().max()?;
            let mut holders = (0..fits.len()).filter(|&item| fits[item] == Some(*best));
            holders.next().filter(|_| holders.next().is_none())
        })
    }
}

impl Names {
    /// Higher for a closer one.
    fn fit(&self, label: &Label) -> Option<usize> {
        let is_inside = |own: &&Label| {
            own.letters.len() >= MIN_CONTAINED_LETTERS
                && label.letters.contains(&own.letters)
                && label.numbers.ends_with(&own.numbers)
        };
        let is_number = label.letters.is_empty() || NUMBERED.split(' ').any(|word| word == label.letters);
        match self.own.iter().filter(is_inside).map(|own| own.letters.len()).max() {
            _ if self.own.contains(label) => Some(usize::MAX),
            None if is_number && label.numbers == self.numbers => Some(0),
            length => length,
        }
    }
}
