//! Seeded programs over Java's integer types. Each is valid, ends, and has `static long f(int x)` in `Program`.

use fastrand::Rng;

const TYPES: [&str; 7] = ["int", "int", "int", "long", "byte", "short", "char"];
const OPERATORS: [&str; 14] = ["+", "+", "-", "-", "*", "/", "%", "&", "|", "^", "^", "<<", ">>", ">>>"];
const LITERALS: [&str; 14] =
    ["0", "1", "2", "3", "7", "-1", "31", "33", "255", "'a'", "65536", "Integer.MIN_VALUE", "5L", "Long.MAX_VALUE"];
const HELPERS: usize = 2;

pub fn program(rng: &mut Rng) -> String {
    let mut writer = Writer { rng, variables: Vec::new(), loops: Vec::new(), names: 0, helpers: 0 };
    let mut text = String::from(
        "class Program {\nstatic int total = 5;\nstatic int[] ints = {3, -1, 4, 1};\n\
         static byte[] bytes = new byte[4];\nstatic Program one = new Program();\nshort part = 9;\n",
    );
    for index in 0..HELPERS {
        text += &writer.method(&format!("g{index}(int a, long b)"), &["a", "b"], 3);
        writer.helpers += 1;
    }
    text + &writer.method("f(int x)", &["x"], 7) + "}\n"
}

struct Writer<'a> {
    rng: &'a mut Rng,
    variables: Vec<String>,
    /// The labels of the loops round this point.
    loops: Vec<String>,
    names: usize,
    /// How many helper methods may be called.
    helpers: usize,
}

impl Writer<'_> {
    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words[self.rng.usize(..words.len())]
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn method(&mut self, header: &str, parameters: &[&str], length: usize) -> String {
        self.variables = parameters.iter().map(ToString::to_string).collect();
        let statements: String = (0..length).map(|_| self.statement(2)).collect();
        let state = ["total", "one.part", "ints[0]", "ints[1]", "ints[2]", "ints[3]", "bytes[0]", "bytes[3]"];
        let parts = self.variables.iter().map(String::as_str).chain(state);
        let digest = parts.fold("1L".to_string(), |digest, part| format!("({digest}) * 31 + {part}"));
        format!("static long {header} {{\n{statements}return {digest};\n}}\n")
    }

    fn block(&mut self, depth: u32) -> String {
        let count = self.variables.len();
        let statements: String = (0..self.rng.usize(1..4)).map(|_| self.statement(depth)).collect();
        self.variables.truncate(count);
        format!("{{\n{statements}}}\n")
    }

    fn statement(&mut self, depth: u32) -> String {
        match self.rng.u8(..if depth == 0 { 7 } else { 14 }) {
            0 | 1 => {
                let (ty, name, value) = (self.pick(&TYPES), self.name("v"), self.value(3));
                self.variables.push(name.clone());
                format!("{ty} {name} = ({ty}) ({value});\n")
            }
            2..=5 => format!("{};\n", self.change(2)),
            6 => format!("if ({}) {}\n", self.condition(1), self.jump()),
            7 => format!("if ({}) {}", self.condition(2), self.block(depth - 1)),
            8 => format!("if ({}) {}else {}", self.condition(2), self.block(depth - 1), self.block(depth - 1)),
            9 | 10 => self.repetition(depth - 1),
            11 => self.switch(depth - 1),
            _ => self.attempt(depth - 1),
        }
    }

    fn jump(&mut self) -> String {
        match (self.rng.u8(..6), self.rng.choice(&self.loops).cloned()) {
            (0 | 1, Some(label)) => format!("break {label};"),
            (2 | 3, Some(label)) => format!("continue {label};"),
            (4, _) => "throw new IllegalStateException();".into(),
            _ => format!("return {};", self.value(1)),
        }
    }

    fn repetition(&mut self, depth: u32) -> String {
        let (label, counter, limit) = (self.name("loop"), self.name("i"), format!("(({}) & 3)", self.value(1)));
        self.loops.push(label.clone());
        let body = format!("{{\ntotal += {counter};\n{}}}\n", self.block(depth));
        self.loops.pop();
        match self.rng.u8(..4) {
            0 => format!("{label}: for (int {counter} = 0; {counter} < {limit}; {counter}++) {body}"),
            1 => format!("{label}: for (long {counter} : ints) {body}"),
            2 => format!("int {counter} = 0;\n{label}: while ({counter}++ < {limit}) {body}"),
            _ => format!("int {counter} = 0;\n{label}: do {body}while (++{counter} < {limit});\n"),
        }
    }

    fn switch(&mut self, depth: u32) -> String {
        let mut labels = ["case 0", "case 1, 2", "case -1", "default"];
        self.rng.shuffle(&mut labels);
        let (selector, arrow) = (self.value(1), self.pick(&[":", " ->"]));
        let cases = labels[..3].iter().map(|label| {
            let end = if arrow == ":" { self.pick(&["", "break;\n"]) } else { "" };
            format!("{label}{arrow} {}{end}", self.block(depth))
        });
        format!("switch ((int) ({selector}) % 3) {{\n{}}}\n", cases.collect::<String>())
    }

    fn attempt(&mut self, depth: u32) -> String {
        let class = self.pick(&["RuntimeException", "ArithmeticException | IllegalStateException"]);
        let catch = format!("catch ({class} {}) {}", self.name("e"), self.block(depth));
        let finally = format!("finally {}", self.block(depth));
        let ending = [catch.clone(), finally.clone(), catch + &finally];
        format!("try {}{}", self.block(depth), ending[self.rng.usize(..3)])
    }

    fn place(&mut self, depth: u32) -> String {
        match self.rng.u8(..8) {
            0 => self.pick(&["total", "one.part"]).into(),
            1 if depth > 0 => {
                let (array, mask) = (self.pick(&["ints", "bytes"]), self.pick(&["& 3", "& 3", "& 3", "& 3", "% 5"]));
                format!("{array}[(int) ({}) {mask}]", self.value(depth - 1))
            }
            _ => self.rng.choice(&self.variables).cloned().unwrap(),
        }
    }

    /// An assignment, `++` or `--`.
    fn change(&mut self, depth: u32) -> String {
        let place = self.place(depth);
        match self.rng.u8(..8) {
            0 => format!("{place}{}", self.pick(&["++", "--"])),
            1 => format!("{}{place}", self.pick(&["++", "--"])),
            2 if matches!(&*place, "a" | "b" | "x" | "total") => format!("{place} = (int) ({})", self.value(depth)),
            _ => format!("{place} {}", self.operation("=", depth)),
        }
    }

    /// An operator and its right operand, which is seldom a zero divisor.
    fn operation(&mut self, suffix: &str, depth: u32) -> String {
        match (self.pick(&OPERATORS), self.value(depth)) {
            (op @ ("/" | "%"), right) if self.rng.u8(..6) > 0 => format!("{op}{suffix} ({right} | 1)"),
            (op, right) => format!("{op}{suffix} {right}"),
        }
    }

    fn value(&mut self, depth: u32) -> String {
        let Some(inner) = depth.checked_sub(1) else {
            return if self.rng.u8(..3) == 0 { self.pick(&LITERALS).into() } else { self.place(0) };
        };
        match self.rng.u8(..14) {
            0 | 1 => self.place(depth),
            2..=4 => format!("{} {}", self.value(inner), self.operation("", inner)),
            5 | 6 => format!("({}) {}", self.value(inner), self.operation("", inner)),
            7 => format!("{} {}", self.pick(&["-", "~", "+"]), self.value(inner)),
            8 => format!("({}) {}", self.pick(&TYPES), self.value(inner)),
            9 => format!("({})", self.change(inner)),
            10 => format!("({} ? {} : {})", self.condition(inner), self.value(inner), self.value(inner)),
            11 if self.helpers > 0 => {
                format!("g{}((int) ({}), {})", self.rng.usize(..self.helpers), self.value(inner), self.value(inner))
            }
            12 => {
                let [selector, first, second] = [0; 3].map(|_| self.value(inner));
                format!("(switch ((int) ({selector}) & 1) {{ case 0 -> {first}; default -> {{ yield {second}; }} }})")
            }
            _ => format!("Math.{}({}, {})", self.pick(&["min", "max"]), self.value(inner), self.value(inner)),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        match (self.rng.u8(..5), depth.checked_sub(1)) {
            (0, Some(inner)) => format!("!({})", self.condition(inner)),
            (1 | 2, Some(inner)) => {
                let op = self.pick(&["&&", "&&", "||", "||", "&", "|", "^", "=="]);
                format!("({}) {op} ({})", self.condition(inner), self.condition(inner))
            }
            _ => format!(
                "({}) {} ({})",
                self.value(depth),
                self.pick(&["<", "<=", ">", ">=", "==", "!="]),
                self.value(0)
            ),
        }
    }
}
