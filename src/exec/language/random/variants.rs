//! One text for a reference and its submissions. `‹a¦b›` marks ways to say the same, and `«a¦b»` a place to slip, with
//! what is right first. They may nest.

use fastrand::Rng;

/// The text with the first of every choice.
pub fn reference(text: &str) -> String {
    Chooser { rng: None, slip: None, places: 0 }.render(&mut text.chars()).0
}

/// The text said in any of the ways, and perhaps with one slip.
pub fn submission(text: &str, rng: &mut Rng) -> String {
    let places = text.matches('«').count();
    let slip = (places > 0 && rng.u8(..4) > 0).then(|| rng.usize(..places));
    Chooser { rng: Some(rng), slip, places: 0 }.render(&mut text.chars()).0
}

struct Chooser<'a> {
    rng: Option<&'a mut Rng>,
    /// The number of the place to slip at, and how many have been passed.
    slip: Option<usize>,
    places: usize,
}

impl Chooser<'_> {
    /// The text up to the end of an alternative, and whether another follows.
    fn render(&mut self, text: &mut std::str::Chars) -> (String, bool) {
        let mut out = String::new();
        while let Some(next) = text.next() {
            match next {
                '¦' | '›' | '»' => return (out, next == '¦'),
                '‹' | '«' => out += &self.choose(next == '«', text),
                _ => out.push(next),
            }
        }
        (out, false)
    }

    fn choose(&mut self, is_slip: bool, text: &mut std::str::Chars) -> String {
        let is_free = !is_slip || self.slip == Some(self.places);
        self.places += usize::from(is_slip);
        let (mut ways, mut has_more) = (Vec::new(), true);
        while has_more {
            let way;
            (way, has_more) = self.render(text);
            ways.push(way);
        }
        let chosen = self.rng.as_mut().filter(|_| is_free).map_or(0, |rng| rng.usize(usize::from(is_slip)..ways.len()));
        ways.swap_remove(chosen)
    }
}
