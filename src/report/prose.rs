//! Sentences for a terminal: wrapped, with the code in them kept whole.

use crate::words::printable;

const WIDTH: usize = 80;

/// `sentence` in lines that each start with `indent`. A line never breaks inside `backticks`.
pub fn paragraph(indent: &str, sentence: &str) -> String {
    let mut text = String::new();
    for source_line in printable(sentence).lines() {
        // A quoted source line and its caret keep their columns.
        if source_line.starts_with(' ') {
            text += &format!("{indent}{source_line}\n");
            continue;
        }
        let (mut is_code, mut line) = (false, String::new());
        let is_break = |c: char| {
            is_code ^= c == '`';
            c == ' ' && !is_code
        };
        for word in source_line.split(is_break).filter(|word| !word.is_empty()) {
            if !line.is_empty() && indent.len() + line.chars().count() + word.chars().count() > WIDTH {
                text += &format!("{indent}{}\n", std::mem::take(&mut line).trim_end());
            }
            line += &format!("{word} ");
        }
        text += &format!("{indent}{}\n", line.trim_end());
    }
    text
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_never_split() {
        let sentence = format!("{} `a  == b && c`, then", "word ".repeat(14));
        assert_eq!(
            paragraph("  ", &sentence),
            format!("  {}\n  `a  == b && c`, then\n", "word ".repeat(14).trim_end())
        );
    }
}
