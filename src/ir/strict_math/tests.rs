//! Holds each function against the JVM's `StrictMath`.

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

#[test]
fn every_function_has_the_bits_of_strict_math() {
    let mut random = fastrand::Rng::with_seed(1);
    let edges: Vec<f64> = EDGES.iter().flat_map(|&edge| [edge, -edge]).collect();
    let mut pairs: Vec<[f64; 2]> = edges.iter().flat_map(|&x| edges.iter().map(move |&y| [x, y])).collect();
    pairs.extend((0..40_000).map(|_| [argument(&mut random), argument(&mut random)]));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pairs.iter().flatten().flat_map(|x| x.to_be_bytes()).collect::<Vec<u8>>()).unwrap();

    let names = Function::NAMED.map(|(name, _)| name).into_iter().chain(Function2::NAMED.map(|(name, _)| name));
    let java =
        Command::new("java").arg("tests/jvm/StrictMathValues.java").arg(file.path()).args(names).output().unwrap();
    assert!(java.status.success(), "{}", String::from_utf8_lossy(&java.stderr));
    let mut values = java.stdout.as_chunks().0.iter().map(|&bytes| f64::from_be_bytes(bytes));

    let mut faults = Vec::new();
    let mut compare = |name: &str, ours: &dyn Fn(f64, f64) -> f64| {
        let results = pairs.iter().map(|&[x, y]| (x, y, ours(x, y), values.next().unwrap()));
        let wrong: Vec<_> =
            results.filter(|(.., a, b)| a.to_bits() != b.to_bits() && !(a.is_nan() && b.is_nan())).collect();
        if !wrong.is_empty() {
            faults.push(format!(
                "{name}: {} differ, as (x, y, ours, Java's) {:?}",
                wrong.len(),
                &wrong[..wrong.len().min(4)]
            ));
        }
    };
    Function::NAMED.iter().for_each(|(name, function)| compare(name, &|x, _| function.apply(x)));
    Function2::NAMED.iter().for_each(|(name, function)| compare(name, &|x, y| function.apply(x, y)));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
