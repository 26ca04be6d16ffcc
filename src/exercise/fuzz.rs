//! No `exercise.toml` makes the reader panic, and whatever it accepts has sound domains.

use std::path::Path;

use super::files::{SETTINGS, read_folder};
use super::{Domain, Exercise, Files};
use crate::fuzzing::{damage, fuzz};

const WORDS: &str = "0 -1 1 7 0.5 -0.0 1e400 1e-400 nan inf 0x7f 9223372036854775807 -9223372036854775808 99999999999999999999 \
    true 1979-05-27 \"any\" \"\" [ ] { } [] {} , = . \" ' \n # - é 😀 \\u0000 min max step values length each chars type nullable \
    int long double float char boolean String int[] List<Integer> result method stdin inputs requires illegal compare output \
    \nlast=2\n \ntolerance=-1\n \n[[methods]]\nmethod=\"f\"\n \n[[cases]]\nname=\"a\"\nwhen=\"true\"\n ,nullable=true \
    \n[[weights]]\nwhen=\"true\"\nweight=2\n \nforbid=[\"loop\"]\n \nmarking=\"by-cases\"\n \n[hints]\nshow=\"bar\"\n";

fn is_sound(domain: &Domain) -> bool {
    match domain {
        Domain::Ranges(_, ranges) => {
            let is_apart = ranges.windows(2).all(|pair| pair[0].1 < pair[1].0);
            !ranges.is_empty() && is_apart && ranges.iter().all(|(low, high)| low <= high)
        }
        Domain::Grid(_, words) => !words.is_empty() && words.windows(2).all(|pair| pair[0] != pair[1]),
        Domain::Rows { shortest, longest, each } => shortest <= longest && is_sound(each),
        Domain::Listed(values) => !values.is_empty(),
        Domain::Sets { shortest, longest, subsets, values } => {
            shortest <= longest && *longest <= subsets.members.len() && values.as_deref().is_none_or(is_sound)
        }
        Domain::Object(parts) => parts.iter().all(is_sound),
        Domain::Calls(methods) => !methods.is_empty() && methods.iter().flatten().all(is_sound),
        Domain::Nullable(inner) => is_sound(inner),
    }
}

#[test]
fn damaged_exercises_are_read_or_refused() {
    let cases = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).sort_by_file_name();
    let folders = cases.into_iter().flatten().filter(|entry| entry.path().join(SETTINGS).exists());
    let samples: Vec<Files> = folders.map(|folder| read_folder(folder.path()).unwrap()).collect();
    let mut accepted = 0;
    fuzz(1500, |rng| {
        let mut files = samples[rng.usize(..samples.len())].clone();
        damage(files.get_mut(SETTINGS).unwrap(), WORDS, rng);
        match Exercise::from_files("x", files) {
            Ok(exercise) => exercise.parts.iter().for_each(|part| {
                accepted += 1;
                assert!(part.task.inputs.iter().all(|input| is_sound(&input.domain)));
                assert!(part.task.bounds().len() >= part.task.inputs.len());
            }),
            Err(error) => assert!(error.file.starts_with("x/") && !error.message.is_empty(), "{error}"),
        }
    });
    assert!(accepted > 0);
}
