//! The values of literals.

use super::ast::Literal;
use super::unicode;

type Result<T> = std::result::Result<T, String>;

/// The value of a literal token, or what is wrong with it. `is_negated` allows the one integer that needs a `-`.
pub fn value(text: &str, is_negated: bool) -> Result<Literal> {
    match text {
        "true" | "false" => Ok(Literal::Boolean(text == "true")),
        "null" => Ok(Literal::Null),
        _ if text.starts_with("\"\"\"") => {
            Ok(Literal::String(unescape(&text_block(&text[3..text.len() - 3])?)?.into()))
        }
        _ if text.starts_with('"') => Ok(Literal::String(unescape(&text[1..text.len() - 1])?.into())),
        _ if text.starts_with('\'') => match unescape(&text[1..text.len() - 1])?[..] {
            [unit] => Ok(Literal::Char(unit)),
            [] => Err("a character cannot be empty: a space is `' '`, and empty text is `\"\"`".into()),
            _ => Err("single quotes hold just one character: put text in double quotes".into()),
        },
        _ => number(text, is_negated),
    }
}

fn number(text: &str, is_negated: bool) -> Result<Literal> {
    let lower = text.to_ascii_lowercase();
    let (radix, body) = match lower.split_at_checked(2) {
        Some(("0x", body)) => (16, body),
        Some(("0b", body)) => (2, body),
        _ => (10, lower.as_str()),
    };
    let malformed = || format!("`{text}` is not a number, and a name cannot start with a digit");
    let is_digit = |c: char| c == '_' || c.is_digit(radix.max(10));
    if body.split(|c| !is_digit(c)).any(|digits| digits.starts_with('_') || digits.ends_with('_')) {
        return Err("in a number, `_` can stand only between digits".into());
    }
    let body = body.replace('_', "");
    let digits = body.strip_suffix('l').unwrap_or(&body);
    if !digits.is_empty() && digits.chars().all(|c| c.is_digit(radix)) {
        let radix = if radix == 10 && digits.starts_with('0') { 8 } else { radix };
        return integer(text, digits, radix, body.ends_with('l'), is_negated);
    }
    let is_float = body.ends_with('f');
    let body = body.strip_suffix(['f', 'd']).unwrap_or(&body);
    let (value, mantissa) = match radix {
        16 => (hexadecimal(body, is_float), body.split('p').next()),
        10 if is_float => (body.parse::<f32>().ok().map(f64::from), body.split('e').next()),
        10 => (body.parse().ok(), body.split('e').next()),
        _ => (None, None),
    };
    let (value, ty) = (value.ok_or_else(malformed)?, if is_float { "float" } else { "double" });
    if value.is_infinite() {
        Err(format!("`{text}` is too large for a `{ty}`"))
    } else if value == 0.0 && mantissa.is_some_and(|digits| digits.contains(|c| c != '0' && c != '.')) {
        Err(format!("`{text}` is too small for a `{ty}`"))
    } else {
        Ok(if is_float { Literal::Float(value as f32) } else { Literal::Double(value) })
    }
}

fn integer(text: &str, digits: &str, radix: u32, is_long: bool, is_negated: bool) -> Result<Literal> {
    if radix == 8 && digits.contains(['8', '9']) {
        return Err(format!("`{text}` starts with 0, which makes it octal, with no digit 8 or 9: leave out the 0"));
    }
    let unsigned_max = if is_long { u64::MAX } else { u32::MAX.into() };
    let max = if radix == 10 { unsigned_max / 2 + u64::from(is_negated) } else { unsigned_max };
    match u64::from_str_radix(digits, radix) {
        Ok(value) if value <= max => Ok(if is_long { Literal::Long(value as i64) } else { Literal::Int(value as i32) }),
        Ok(value) if !is_long && value <= i64::MAX as u64 => {
            Err(format!("`{text}` is too large for an `int`: a `long` is written `{text}L`"))
        }
        _ => Err(format!("`{text}` is too large even for a `long`")),
    }
}

/// The value of `1.8p3`, rounded once, to a float if `is_float`.
fn hexadecimal(body: &str, is_float: bool) -> Option<f64> {
    let (mantissa, exponent) = body.split_once('p')?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut exponent = i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    let mut bits = (mantissa != "." && !mantissa.is_empty()).then_some(0u128)?;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u128::from(digit.to_digit(16)?);
        if bits >> 120 == 0 {
            bits = bits << 4 | digit;
        } else {
            bits |= u128::from(digit != 0);
            exponent += 4;
        }
    }
    let (precision, least_exponent) = if is_float { (24, -149) } else { (53, -1074) };
    let dropped = (i64::from(128 - bits.leading_zeros()) - precision).max(least_exponent - exponent).clamp(0, 126);
    if dropped > 0 {
        bits = (bits + (1 << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
    }
    let value = libm::scalbn(bits as f64, (exponent + dropped).clamp(-5000, 5000) as i32);
    Some(if is_float { (value as f32).into() } else { value })
}

/// Strips the indentation that the lines share, and the blanks at their ends.
fn text_block(inside: &str) -> Result<String> {
    let is_blank = |c: char| c.is_whitespace() && !matches!(c, '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}');
    let inside = inside.replace("\r\n", "\n").replace('\r', "\n");
    let Some(content) = inside.trim_start_matches([' ', '\t', '\x0c']).strip_prefix('\n') else {
        return Err("a text block must start on the line after its `\"\"\"`".into());
    };
    let lines: Vec<&str> = content.split('\n').collect();
    let significant = lines.iter().enumerate().filter(|(i, line)| i + 1 == lines.len() || !line.chars().all(is_blank));
    let indent = significant.map(|(_, line)| line.chars().take_while(|&c| is_blank(c)).count()).min().unwrap_or(0);
    let stripped = lines.iter().map(|line| line.trim_end_matches(is_blank).chars().skip(indent).collect());
    Ok(stripped.collect::<Vec<String>>().join("\n"))
}

fn unescape(mut text: &str) -> Result<Vec<u16>> {
    let mut units = Vec::with_capacity(text.len());
    while let Some(start) = text.find('\\') {
        units.extend(text[..start].encode_utf16());
        let (unit, length) = escape(&text[start..])?;
        units.extend(unit);
        text = &text[start + length..];
    }
    units.extend(text.encode_utf16());
    Ok(units)
}

/// The value, if it has one, and the length of the escape that `text` starts with.
fn escape(text: &str) -> Result<(Option<u16>, usize)> {
    if let Some((surrogate @ 0xd800..=0xdfff, length)) = unicode::escape(text) {
        return Ok((Some(surrogate), length));
    }
    let unit = match text[1..].chars().next().unwrap_or(' ') {
        '\n' => return Ok((None, 2)),
        first @ '0'..='7' => {
            let digits = text[1..].bytes().take(if first < '4' { 3 } else { 2 });
            let length = 1 + digits.take_while(|digit| (b'0'..=b'7').contains(digit)).count();
            return Ok((u16::from_str_radix(&text[1..length], 8).ok(), length));
        }
        'b' => 8,
        't' => b'\t',
        'n' => b'\n',
        'f' => 12,
        'r' => b'\r',
        's' => b' ',
        same @ ('"' | '\'' | '\\') => same as u8,
        other => return Err(format!("`\\{other}` is not an escape: for a backslash itself, write `\\\\`")),
    };
    Ok((Some(unit.into()), 2))
}
