//! Arbitrary code over Java's integer types, with inputs of any type, collections and output. The marks in it are those of
//! `variants`.

use fastrand::Rng;

use super::inputs::{Input, Kind};

const TYPES: [&str; 7] = ["int", "int", "int", "long", "byte", "short", "char"];
const OPERATORS: [&str; 14] = ["+", "+", "-", "-", "*", "/", "%", "&", "|", "^", "^", "<<", ">>", ">>>"];
const LITERALS: [&str; 14] =
    ["0", "1", "2", "3", "7", "-1", "31", "33", "255", "'a'", "65536", "Integer.MIN_VALUE", "5L", "Long.MAX_VALUE"];
const HELPERS: usize = 2;

/// In these, `@` stands for an input's name and `#` for any int.
const FLOATING: [&str; 4] = ["(int) (@ * #)", "Math.round(@)", "(@ < # ? 1 : 0)", "(long) Math.floor(@ / 3)"];
const TEXT: [&str; 5] = ["@.length()", "@.charAt(# & 1)", "@.indexOf('a')", "@.trim().length()", "@.compareTo(\"ab\")"];
const ARRAY: [&str; 4] = ["@.length", "@[# & 1]", "(@.length > 0 ? @[@.length - 1]++ : 0)", "Arrays.stream(@).sum()"];
const LIST: [&str; 4] = ["@.size()", "(int) @.get(# & 1)", "@.indexOf(#)", "(@.isEmpty() ? 0 : Collections.max(@))"];
const WORDS: [&str; 3] = ["@.length", "@[# & 1].length()", "Arrays.asList(@).indexOf(\"ab\")"];
const STORED: [&str; 4] =
    ["list.size()", "list.indexOf(#)", "(int) map.getOrDefault(# & 3, 7)", "(set.contains(# & 3) ? 1 : 0)"];
const EFFECTS: [&str; 9] = [
    "list.add(#);",
    "list.remove((Integer) #);",
    "Collections.sort(list);",
    "map.put(# & 3, #);",
    "set.add(# & 3);",
    "System.out.println(#);",
    "System.out.print(# % 10 + \" \" + list);",
    "System.out.printf(\"%3d%s%n\", # & 127, map);",
    "System.out.print((char) ('a' + (# & 3)));",
];

const FIELDS: &str = "static int total = 5;\nstatic int[] ints = {3, -1, 4, 1};\n\
                      static byte[] bytes = new byte[4];\nstatic CLASS one = new CLASS();\n";
const COLLECTIONS: &str = "static List<Integer> list = new ArrayList<>();\nstatic Set<Integer> set = new TreeSet<>();\n\
                           static Map<Integer, Integer> map = new HashMap<>();\n";

/// A class with `static long f(int x)`, which prints nothing.
pub fn over_one_int(rng: &mut Rng) -> String {
    let mut writer = Writer::new(rng);
    let mut text = format!("class CLASS {{\n{FIELDS}short part = 9;\n");
    for index in 0..HELPERS {
        text += &writer.method(&format!("g{index}(int a, long b)"), &["a", "b"], 3, "");
        writer.helpers += 1;
    }
    text + &writer.method("f(int x)", &["x"], 7, "") + "}\n"
}

/// A class with a method of these inputs, and a `reset()` for its fields. If it `is_coarse`, it has few results.
pub fn over(inputs: &[Input], header: &str, is_coarse: bool, rng: &mut Rng) -> String {
    let (length, uses_library) = (rng.usize(1..5), rng.bool());
    let mut writer = Writer { uses_library, ..Writer::new(rng) };
    writer.readings.extend(STORED.iter().filter(|_| uses_library).map(ToString::to_string));
    let helper = writer.method("g0(int a, long b)", &["a", "b"], 1, "");
    let mut wholes = Vec::new();
    for input in inputs {
        let readings: &[&str] = match input.kind {
            Kind::Whole(_) => &[],
            Kind::Floating(_) => &FLOATING,
            Kind::Flag => &["(@ ? # : 1)"],
            Kind::Text => &TEXT,
            Kind::Array => &ARRAY,
            Kind::List => &LIST,
            Kind::Words => &WORDS,
        };
        writer.readings.extend(readings.iter().map(|reading| reading.replace('@', &input.name)));
        wholes.extend(readings.is_empty().then_some(input.name.as_str()));
    }
    writer.helpers = 1;
    let method = writer.method(header, &wholes, length, if is_coarse { " % 3" } else { "" });
    let fields = FIELDS.to_string() + if uses_library { COLLECTIONS } else { "" };
    let reset = |line: &str| {
        let (declared, value) = line.split_once(" = ").unwrap();
        let new = if value.starts_with('{') { "new int[] " } else { "" };
        format!("{} = {new}{value}\n", declared.rsplit(' ').next().unwrap())
    };
    let reset: String = fields.lines().map(reset).collect();
    format!("class CLASS {{\n{fields}short part = 9;\nstatic void reset() {{\n{reset}}}\n{helper}{method}}}\n")
}

struct Writer<'a> {
    rng: &'a mut Rng,
    variables: Vec<String>,
    /// The labels of the loops round this point.
    loops: Vec<String>,
    names: usize,
    /// How many helper methods may be called.
    helpers: usize,
    /// Ways to get a number from the inputs that are not integers, and from the collections.
    readings: Vec<String>,
    /// Whether it may fill collections and print.
    uses_library: bool,
}

impl Writer<'_> {
    fn new(rng: &mut Rng) -> Writer<'_> {
        let (variables, loops, readings) = Default::default();
        Writer { rng, variables, loops, names: 0, helpers: 0, readings, uses_library: false }
    }

    /// One of the words, with another as its slip.
    fn slippery(&mut self, words: &[&'static str]) -> String {
        format!("«{}¦{}»", self.pick(words), self.pick(words))
    }

    fn with_ints(&mut self, template: &str, depth: u32) -> String {
        let join = |done: String, piece| format!("{done}((int) ({})){piece}", self.value(depth));
        let mut pieces = template.split('#');
        let start = pieces.next().unwrap().to_string();
        pieces.fold(start, join)
    }

    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words[self.rng.usize(..words.len())]
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn method(&mut self, header: &str, parameters: &[&str], length: usize, scale: &str) -> String {
        self.variables = parameters.iter().map(ToString::to_string).collect();
        let statements: String = (0..length).map(|_| self.statement(2)).collect();
        let state = ["total", "one.part", "ints[0]", "ints[1]", "ints[2]", "ints[3]", "bytes[0]", "bytes[3]"];
        let parts = self.variables.iter().map(String::as_str).chain(state);
        let parts: Vec<String> = parts.map(String::from).collect();
        let readings = self.readings.clone();
        let start = format!(
            "1L{}",
            self.rng.choice(&readings).map_or(String::new(), |it| format!(" + {}", it.replace('#', "total")))
        );
        let digest = parts.iter().fold(start, |digest, part| format!("({digest}) * 31 + {part}"));
        format!("static long {header} {{\n{statements}return ({digest}){scale};\n}}\n")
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
            2 | 3 if self.uses_library => {
                let effect = self.pick(&EFFECTS);
                self.with_ints(effect, 1) + "\n"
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
            _ => self.rng.choice(&self.variables).cloned().unwrap_or("total".into()),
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
            (op, right) => format!("«{op}¦{}»{suffix} {right}", self.pick(&["+", "-", "*", "&", "^"])),
        }
    }

    fn value(&mut self, depth: u32) -> String {
        let Some(inner) = depth.checked_sub(1) else {
            return match (self.rng.u8(..6), self.rng.choice(&self.readings).cloned()) {
                (0 | 1, _) => self.slippery(&LITERALS),
                (2 | 3, Some(reading)) => self.with_ints(&reading, 0),
                _ => self.place(0),
            };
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
                self.slippery(&["<", "<=", ">", ">=", "==", "!="]),
                self.value(0)
            ),
        }
    }
}
