//! Holds each function against the JVM's `StrictMath` and `Math`.

use std::f64::consts::{E, FRAC_PI_4, LN_2, SQRT_2};
use std::process::Command;

use super::{Function, Function2};

const EDGES: [f64; 18] = [
    0.0,
    0.5,
    1.0,
    2.0,
    3.0,
    10.0,
    22.0,
    709.9,
    710.475,
    745.1,
    E,
    SQRT_2,
    LN_2,
    5e-324,
    f64::MIN_POSITIVE,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
];

fn argument(random: &mut fastrand::Rng) -> f64 {
    let nudged = |x: f64, random: &mut fastrand::Rng| {
        let distance = random.i64(..) >> random.u32(28..64);
        f64::from_bits(x.to_bits().wrapping_add_signed(distance))
    };
    let size = match random.u32(0..8) {
        0 => f64::from_bits(random.u64(..)),
        1 => f64::from(random.u32(0..1000)),
        2 => f64::from(random.u32(0..10_000)) / 100.0,
        3 => f64::from(random.u32(0..720)).to_radians(),
        4 => nudged(f64::from(random.u32(1..200)) * FRAC_PI_4, random),
        5 => nudged(EDGES[random.usize(1..EDGES.len())], random),
        6 => libm::scalbn(random.f64(), random.i32(-60..80)),
        _ => 2.0 * random.f64(),
    };
    if random.bool() { size } else { -size }
}

/// A function's name, and the results on which we differ from the JVM: its arguments, ours and the JVM's.
type Differences = (&'static str, Vec<[f64; 4]>);

const RANDOM_PAIRS: usize = 40_000;

fn differences(
    class: &str,
    of_one: &[(&'static str, Function)],
    of_two: &[(&'static str, Function2)],
) -> Vec<Differences> {
    let mut random = fastrand::Rng::with_seed(1);
    let edges: Vec<f64> = EDGES.iter().flat_map(|&edge| [edge, -edge]).collect();
    let mut pairs: Vec<[f64; 2]> = edges.iter().flat_map(|&x| edges.iter().map(move |&y| [x, y])).collect();
    pairs.extend((0..RANDOM_PAIRS).map(|_| [argument(&mut random), argument(&mut random)]));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pairs.iter().flatten().flat_map(|x| x.to_be_bytes()).collect::<Vec<u8>>()).unwrap();

    let names = of_one.iter().map(|it| it.0).chain(of_two.iter().map(|it| it.0));
    let java =
        Command::new("java").args(["tests/jvm/MathValues.java", class]).arg(file.path()).args(names).output().unwrap();
    assert!(java.status.success(), "{}", String::from_utf8_lossy(&java.stderr));
    let mut values = java.stdout.as_chunks().0.iter().map(|&bytes| f64::from_be_bytes(bytes));

    let mut found = Vec::new();
    let mut compare = |name, ours: &dyn Fn(f64, f64) -> f64| {
        let results = pairs.iter().map(|&[x, y]| [x, y, ours(x, y), values.next().unwrap()]);
        found.push((
            name,
            results.filter(|[.., a, b]| a.to_bits() != b.to_bits() && !(a.is_nan() && b.is_nan())).collect(),
        ));
    };
    of_one.iter().for_each(|(name, function)| compare(*name, &|x, _| function.apply(x)));
    of_two.iter().for_each(|(name, function)| compare(*name, &|x, y| function.apply(x, y)));
    found
}

#[test]
fn every_function_has_the_bits_of_strict_math() {
    for (name, wrong) in differences("StrictMath", &Function::NAMED, &Function2::NAMED) {
        assert!(wrong.is_empty(), "{name}: {} differ, such as {:?}", wrong.len(), wrong[0]);
    }
}

/// On other processors HotSpot has code of its own for fewer functions.
#[test]
#[cfg(target_arch = "x86_64")]
fn hotspot_nearly_always_gives_the_correctly_rounded_result() {
    for (name, other) in differences("Math", &Function::ROUNDED, &Function2::ROUNDED) {
        println!("{name}: {} differ", other.len());
        assert!(other.len() < RANDOM_PAIRS / 100, "{name}: {} differ, such as {:?}", other.len(), other[0]);
        let far = other.iter().find(|[.., ours, theirs]| ours.to_bits().abs_diff(theirs.to_bits()) > 1);
        assert_eq!(far, None, "{name}");
    }
}
