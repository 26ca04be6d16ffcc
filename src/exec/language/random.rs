//! Seeded programs, each valid and sure to end: arbitrary `code`, and the `idioms` of first-year exercises.

mod code;
#[rustfmt::skip]
mod idioms;
mod inputs;
mod variants;

use fastrand::Rng;

use crate::exercise::Value;
use inputs::{Input, KINDS};

const IMPORTS: &str = "import java.io.*;\nimport java.util.*;\nimport java.util.stream.IntStream;\n";
/// In one case's domain, roughly.
const MOST_INPUTS: f64 = 1500.0;

/// Has `static long f(int x)` in `Program`.
pub fn program(rng: &mut Rng) -> String {
    variants::reference(&code::over_one_int(rng)).replace("CLASS", "Program")
}

/// An exercise for a method `f`, and a submission to it.
pub struct Case {
    inputs: Vec<Input>,
    /// The text of each class, with `CLASS` for its name.
    classes: [String; 2],
    compares_output: bool,
}

impl Case {
    pub fn random(rng: &mut Rng) -> Case {
        let theme = idioms::THEMES.get(rng.usize(..idioms::THEMES.len() + 4));
        let arbitrary = ["p", "q", "r", "s"].map(|name| (name, KINDS[rng.usize(..KINDS.len())]));
        let kinds = theme.map_or(&arbitrary[..rng.usize(1..=4)], |theme| theme.0);
        let mut room = MOST_INPUTS;
        let input = |(&(name, kind), to_come): (&(&str, _), i32)| {
            let share = room.powf(if name == "t" { 0.25 } else { 1.0 / f64::from(to_come) });
            let input = Input::random(name, kind, (share as u32).max(4), rng);
            room /= input.values().len() as f64;
            input
        };
        let inputs: Vec<Input> = kinds.iter().zip((1..=kinds.len() as i32).rev()).map(input).collect();
        let parameters: Vec<String> =
            inputs.iter().map(|input| format!("{} {}", input.java_type(), input.name)).collect();
        let header = format!("f({})", parameters.join(", "));
        // A fault that two copies of one program share would cancel out, so some submissions are other programs.
        let is_unrelated = rng.u8(..3) == 0;
        let class = |rng: &mut Rng| match theme {
            Some((_, body)) => {
                let body = idioms::expand(body, rng);
                let helpers = if body.contains("down(") || body.contains("pays(") { idioms::HELPERS } else { "" };
                format!("class CLASS {{\nstatic void reset() {{}}\n{helpers}static long {header} {{\n{body}\n}}\n}}\n")
            }
            None => code::over(&inputs, &header, is_unrelated, rng),
        };
        let first = class(rng);
        let second = if is_unrelated { class(rng) } else { first.clone() };
        let classes = [variants::reference(&first), variants::submission(&second, rng)];
        Case { inputs, classes, compares_output: !is_unrelated && rng.u8(..4) > 0 }
    }

    /// The text of `exercise.toml`.
    pub fn exercise(&self) -> String {
        let compare = if self.compares_output { "compare = ['return', 'output']\noutput = 'exact'\n" } else { "" };
        format!("method = 'f'\n{compare}[inputs]\n{}", self.inputs.iter().map(Input::bounds).collect::<String>())
    }

    pub fn reference(&self) -> String {
        format!("{IMPORTS}{}", self.classes[0].replace("CLASS", "Reference"))
    }

    pub fn submission(&self) -> String {
        format!("{IMPORTS}{}", self.classes[1].replace("CLASS", "Attempt"))
    }

    /// Every input, with the last parameter running fastest.
    pub fn domain(&self) -> Vec<Vec<Value>> {
        self.inputs.iter().map(Input::values).fold(vec![Vec::new()], |starts, values| {
            starts
                .iter()
                .flat_map(|start| values.iter().map(move |value| [start, std::slice::from_ref(value)].concat()))
                .collect()
        })
    }

    /// A `Program` whose `f(int)` gives a digit for each input of the domain: 1 where the submission fails, or else 0.
    pub fn judge(&self) -> String {
        let each = |input: &Input| format!("for (int {0} = 0; {0} < {1}; {0}++) ", input.name, input.values().len());
        let loops: String = self.inputs.iter().map(each).collect();
        let arguments = self.inputs.iter().map(Input::java).collect::<Vec<_>>().join(", ");
        let [expected, actual] = ["Reference", "Attempt"].map(|class| {
            format!("try {{ {class}.reset(); ends.add({class}.f({arguments})); }} catch (Exception e) {{ ends.add(e.getClass()); }}
                ends.add({} ? printed.toString() : \"\"); printed.reset();", self.compares_output)
        });
        format!(
            "{}{}class Program {{ {}
                static String f(int unused) {{
                    var out = System.out; var printed = new ByteArrayOutputStream(); var digits = new StringBuilder();
                    System.setOut(new PrintStream(printed));
                    {loops} {{
                        var ends = new ArrayList<Object>(); {expected} {actual}
                        digits.append(ends.subList(0, 2).equals(ends.subList(2, 4)) ? 0 : 1);
                    }}
                    System.setOut(out);
                    return digits.toString();
                }}
            }}",
            self.reference(),
            self.classes[1].replace("CLASS", "Attempt"),
            inputs::DIGITS,
        )
    }
}
