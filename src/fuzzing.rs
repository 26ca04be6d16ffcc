//! What the fuzzers of files share: a seeded loop, and ways to damage bytes.

use std::time::{Duration, Instant};

use fastrand::Rng;

/// Tries `rounds` seeds from `HOWWRONG_SEED`, and then more until `HOWWRONG_FUZZ_SECONDS` have passed.
pub fn fuzz(rounds: u64, attempt: impl FnMut(&mut Rng) + Send) {
    // A test's own thread has far less stack than the product gives its threads.
    let thread = std::thread::Builder::new().stack_size(crate::budget::STACK_BYTES);
    std::thread::scope(|scope| thread.spawn_scoped(scope, || try_seeds(rounds, attempt)).unwrap().join().unwrap());
}

fn try_seeds(rounds: u64, mut attempt: impl FnMut(&mut Rng)) {
    let setting = |name: &str| std::env::var(name).map_or(0, |value| value.parse().expect("a whole number"));
    let (first, duration, start) =
        (setting("HOWWRONG_SEED"), Duration::from_secs(setting("HOWWRONG_FUZZ_SECONDS")), Instant::now());
    let mut slowest = (Duration::ZERO, first);
    let mut seed = first;
    while seed < first + rounds || start.elapsed() < duration {
        let began = Instant::now();
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| attempt(&mut Rng::with_seed(seed))));
        assert!(outcome.is_ok(), "HOWWRONG_SEED={seed} fails");
        slowest = slowest.max((began.elapsed(), seed));
        seed += 1;
    }
    println!("{} cases; the slowest took {:?}, with seed {}", seed - first, slowest.0, slowest.1);
}

/// Makes a few small changes, some of them with `words`, which are separated by spaces.
pub fn damage(bytes: &mut Vec<u8>, words: &str, rng: &mut Rng) {
    let words: Vec<&str> = words.split(' ').collect();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let is_boundary = |byte: &u8| !byte.is_ascii_alphanumeric();
        let word_start = bytes[..start].iter().rposition(is_boundary).map_or(0, |before| before + 1);
        let word = word_start..bytes[start..].iter().position(is_boundary).map_or(bytes.len(), |length| start + length);
        let span = start..bytes.len().min(start + rng.usize(..40));
        let chosen = words[rng.usize(..words.len())];
        let (range, replacement) = match rng.u8(..10) {
            0 => (span, Vec::new()),
            1 => (start..start, bytes[span].to_vec()),
            2 => (start..bytes.len().min(start + 1), vec![rng.u8(..)]),
            3 => (start..start, chosen.repeat(rng.usize(1..300)).into()),
            4 | 5 => (start..start, chosen.into()),
            _ => (word, chosen.into()),
        };
        bytes.splice(range, replacement);
    }
}
