//! Seeded slips in a program: a token dropped, a type changed, a statement moved.

use fastrand::Rng;

/// Words that can take each other's place.
const KIN: [&str; 9] = [
    "int long double float char byte short boolean String Integer Long Double Character Object var void int[]",
    "+ - * / % & | ^ && || == != < > <= >= << >>> = += -= <<= instanceof ? : ->",
    "++ -- ! ~ -",
    "public private protected static final abstract default",
    "break continue return throw yield assert",
    "if while switch for do else try catch finally synchronized",
    "0 1 300 1L 1.5 2f 'c' \"s\" true false null this super",
    "class interface enum record extends implements throws new",
    "Exception RuntimeException Error Throwable IOException java.io.IOException InterruptedException",
];

const PREFIXES: [&str; 12] = [
    "final ",
    "static ",
    "private ",
    "(int) ",
    "(Object) ",
    "(String) ",
    "(char) ",
    "this.",
    "new ",
    "-",
    "!",
    "() -> ",
];

const STATEMENTS: [&str; 8] =
    ["return;", "break;", "continue;", "return 0;", "throw new Exception();", "while (true) { }", "if (false)", "else"];

/// The text's tokens, near enough, each with the blanks that follow it. Comments are left out.
pub fn split(text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut rest = text.trim_start();
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '/' if rest.starts_with("//") => rest.find('\n'),
            '/' if rest.starts_with("/*") => rest.find("*/").map(|end| end + 2),
            '"' | '\'' => rest[1..].find(first).map(|end| end + 2),
            _ if is_word(first) => rest.find(|c| !is_word(c)),
            _ if "+-&|=<>!:".contains(first) => rest.find(|c| !"+-&|=<>!:".contains(c)),
            _ => Some(first.len_utf8()),
        };
        let after = rest[length.unwrap_or(rest.len())..].trim_start();
        if !rest.starts_with("//") && !rest.starts_with("/*") {
            tokens.push(&rest[..rest.len() - after.len()]);
        }
        rest = after;
    }
    tokens
}

pub fn mutate(text: &str, rng: &mut Rng) -> String {
    if rng.u8(..4) == 0 { mutate_lines(text, rng) } else { mutate_tokens(text, rng) }
}

fn mutate_lines(text: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    let statements = lines.iter().enumerate().filter(|(_, line)| line.ends_with(';'));
    let Some(from) = rng.choice(statements.map(|(index, _)| index).collect::<Vec<_>>()) else { return text.into() };
    let to = rng.usize(from.saturating_sub(5)..lines.len().min(from + 6));
    match rng.u8(..4) {
        0 => _ = lines.remove(from),
        1 => lines.insert(to, lines[from]),
        2 => lines.insert(from, STATEMENTS[rng.usize(..STATEMENTS.len())]),
        _ => {
            let moved = lines.remove(from);
            lines.insert(to, moved);
        }
    }
    lines.join("\n")
}

fn mutate_tokens(text: &str, rng: &mut Rng) -> String {
    let tokens = split(text);
    let Some(index) = rng.choice(0..tokens.len()) else { return String::new() };
    let (word, blanks) = tokens[index].split_at(tokens[index].trim_end().len());
    let is_name = |token: &&str| token.starts_with(char::is_alphabetic) && kin(token.trim_end()).is_none();
    let nearby = &tokens[index.saturating_sub(40)..tokens.len().min(index + 40)];
    let replacement = match (rng.u8(..10), kin(word)) {
        (0, _) => String::new(),
        (1, _) => format!("{word} {}", rng.choice(nearby).unwrap()),
        (2 | 3, _) if word.starts_with(char::is_alphanumeric) => format!("{}{word}", rng.choice(PREFIXES).unwrap()),
        (_, Some(kin)) => format!(" {} ", rng.choice(kin.split(' ').collect::<Vec<_>>()).unwrap()),
        (4, _) if is_name(&word) => rng.choice(KIN[6].split(' ').collect::<Vec<_>>()).unwrap().into(),
        _ if is_name(&word) => rng.choice(nearby.iter().copied().filter(is_name).collect::<Vec<_>>()).unwrap().into(),
        // Most damage to punctuation is a syntax error, and there are enough of those.
        _ => return mutate_tokens(text, rng),
    };
    [&tokens[..index].concat(), &replacement, blanks, &tokens[index + 1..].concat()].concat()
}

fn kin(word: &str) -> Option<&'static str> {
    KIN.into_iter().find(|kin| kin.split(' ').any(|other| other == word))
}
