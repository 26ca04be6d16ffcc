//! No text makes the front end panic, hang or overflow its stack, and what it lowers keeps the IR's rules.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::*;
use crate::ir::{Body, Instr};
use crate::java::syntax::MAX_DEPTH;

const NOISE: [&str; 16] =
    ["\\u", "\\u000a", "\\uD800", "\"\"\"", "'", "\\", "/*", "\r", "\0", "é", "😀", "0x", "1e", "<", "@", "..."];

fn damage(text: &str, other: &str, rng: &mut Rng) -> String {
    let mut cut = |text: &str| (0..=rng.usize(..=text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap();
    let (at, from) = (cut(text), cut(other));
    match rng.u8(..20) {
        0 => text[..at].into(),
        1 => [&text[..at], rng.choice(NOISE).unwrap(), &text[at..]].concat(),
        2 => [&text[..at], &other[from..]].concat(),
        3 => [&text[..at], other[from..].lines().nth(1).unwrap_or_default(), &text[at..]].concat(),
        _ => mutants::mutate(text, rng),
    }
}

fn jumps_go_forward(body: &Body) -> bool {
    let is_ahead = |position: usize, target: u32| (position + 1..body.code.len()).contains(&(target as usize));
    let is_sound = |(position, instr): (usize, &Instr)| match instr {
        Instr::Jump { target } | Instr::Branch { target, .. } => is_ahead(position, *target),
        Instr::Switch { cases, default, .. } => {
            is_ahead(position, *default) && cases.iter().all(|case| is_ahead(position, case.1))
        }
        Instr::Repeat { head } => *head as usize <= position,
        _ => true,
    };
    body.code.iter().enumerate().all(is_sound) && body.handlers.iter().all(|handler| handler.to <= handler.target)
}

/// Whether the text compiles.
fn survives(text: &str) -> bool {
    let check = || match compile_text(text) {
        Ok(unit) => {
            unit.bodies().for_each(|(_, _, body)| assert!(jumps_go_forward(body), "{body}"));
            true
        }
        Err(rejection) => {
            assert!(!rejection.diagnostic().render(&files(text)).contains(|c: char| c.is_control() && c != '\n'));
            false
        }
    };
    std::panic::catch_unwind(check).unwrap_or_else(|_| panic!("the front end panicked on:\n{text}"))
}

#[test]
fn damaged_programs_get_a_verdict() {
    with_deep_stack(|| {
        let (mut rng, start) = (seeded(), Instant::now());
        let seeds = [sources("tests/jvm/language"), sources("tests/cases")];
        let duration = Duration::from_secs(setting("HOWWRONG_FUZZ_SECONDS").unwrap_or(0));
        let mut count = 0;
        while count < 2_000 || start.elapsed() < duration {
            let [mut text, other] =
                [0, 1].map(|_| rng.choice(&seeds).and_then(|folder| rng.choice(folder)).unwrap().clone());
            // Building on what still compiles leads far from the seed, and past the parser.
            for _ in 0..10 {
                let damaged = damage(&text, &other, &mut rng);
                if survives(&damaged) || rng.u8(..8) == 0 {
                    text = damaged;
                }
                count += 1;
            }
        }
        println!("{count} programs");
    });
}

#[test]
fn the_deepest_nesting_that_is_allowed_compiles() {
    with_deep_stack(|| {
        for (start, open, inside, close, levels) in [
            ("return", "(", "a", ")", 1),
            ("return", "a + ", "a", "", 1),
            ("return", "a > 0 ? 1 : ", "a", "", 1),
            ("return", "f(", "a", ")", 2),
            ("return", "Math.max(a, ", "a", ")", 2),
            ("return", "switch (a) { default -> ", "a", "; }", 4),
            ("", "if (a == 0) return 1; else ", "return a", "", 1),
            ("", "while (a > 0) {", "a--;", "}", 2),
            ("", "try {", "a--;", "} finally { a++; }", 2),
        ] {
            let depth = (MAX_DEPTH - 20) / levels;
            let (open, close, end) =
                (open.repeat(depth), close.repeat(depth), if inside.ends_with(';') { "return a" } else { "" });
            assert!(
                survives(&format!("class A {{ int f(int a) {{ {start} {open}{inside}{close}{end}; }} }}")),
                "{inside}"
            );
        }
    });
}

#[test]
fn finally_blocks_that_multiply_are_unsupported() {
    let nest = "try { a++; } finally {".repeat(40) + &"}".repeat(40);
    with_deep_stack(move || {
        assert!(matches!(
            compile_text(&format!("class A {{ void f(int a) {{ {nest} }} }}")),
            Err(Rejection::Unsupported(_))
        ));
    });
}
