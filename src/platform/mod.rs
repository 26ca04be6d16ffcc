//! Results in the forms that course platforms take back.

mod feedback;
pub mod gradebook;
pub mod gradescope;
pub mod junit;
pub mod package;
pub mod prairielearn;

/// A score as points, to two decimal places. Only a score of 1 gets them all.
fn points(score: f64, most: f64) -> f64 {
    let rounded = (score * most * 100.0).round() / 100.0;
    match rounded {
        _ if score >= 1.0 => most,
        _ if rounded >= most => (((most * 100.0).ceil() - 1.0) / 100.0).max(0.0),
        _ => rounded,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_gives_full_points() {
        assert_eq!([1.0, 0.9999, 0.8739, 0.0].map(|score| points(score, 10.0)), [10.0, 9.99, 8.74, 0.0]);
    }
}
