//! The picture on a student's page.

use askama::Template;
use askama::filters::HtmlSafe;
use rug::Rational;

use super::Prose;
use crate::class::picture::{Bar, FAILS, Map, PASSES, Picture};
use crate::report::phrases;
use crate::words::percent;

#[derive(Template)]
#[template(path = "report/picture.html")]
pub struct Drawing<'a> {
    pub picture: &'a Picture,
}

impl HtmlSafe for Drawing<'_> {}

/// An SVG path that covers the cells which hold `mark`, a unit each.
fn cover(map: &Map, mark: char) -> String {
    let mut path = String::new();
    for (top, row) in map.rows.iter().enumerate() {
        let mut left = 0;
        for run in row.as_bytes().chunk_by(u8::eq) {
            if char::from(run[0]) == mark {
                path += &format!("M{left} {top}h{0}v1h-{0}z", run.len());
            }
            left += run.len();
        }
    }
    path
}

fn failing_cells(map: &Map) -> String {
    cover(map, FAILS)
}

fn passing_cells(map: &Map) -> String {
    cover(map, PASSES)
}

fn map_caption(map: &Map) -> Prose<String> {
    let mut caption = String::from("Each cell is one input");
    if !map.fixed.is_empty() {
        caption += &format!(", with `{}`", map.fixed.join(", "));
    }
    if map.across.is_thinned || map.up.as_ref().is_some_and(|axis| axis.is_thinned) {
        caption += ". Only some of the values are drawn, spread over the whole range";
    }
    if map.rows.iter().any(|row| row.contains(' ')) {
        caption += ". A blank cell does not count, or is not known";
    }
    Prose(caption + ".")
}

/// As a percentage of the widest.
fn bar_width(bar: &Bar, bars: &[Bar]) -> f64 {
    ratio(&bar.share.0, bars.iter().map(|bar| &bar.share.0).max().unwrap_or(&bar.share.0))
}

fn failing_width(bar: &Bar) -> f64 {
    ratio(&bar.failing.share.0, &bar.share.0)
}

fn ratio(part: &Rational, whole: &Rational) -> f64 {
    if *whole == 0 { 0.0 } else { (Rational::from(part / whole).to_f64() * 1000.0).round().min(1000.0) / 10.0 }
}

fn bar_text(bar: &Bar) -> String {
    let failing = match &bar.failing {
        failing if failing.upper.0 == 0 => "none fails".into(),
        failing if failing.is_exact() && failing.share == bar.share => "all fail".into(),
        failing => format!("{} failing", phrases::count(failing)),
    };
    format!("{} of the inputs, {failing}", percent(&bar.share.0))
}
