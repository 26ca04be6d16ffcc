//! Puts a proved condition into English where it is a plain property, and turns down one that is long or obscure.

const MOST_TESTS: usize = 4;
const LONGEST: usize = 130;

/// Whether a beginner could take the condition in.
pub fn is_readable(condition: &str) -> bool {
    let (tests, text) = (tests_in(condition), sentence(condition));
    let of_all_items = tests.iter().filter(|test| over_items(test.trim_start_matches('!')).is_some()).count();
    tests.len() <= MOST_TESTS
        && text.chars().count() <= LONGEST
        && of_all_items <= 1
        && !["stream", "ndexOf(", "compareTo", "?", ">>", "<<"]
            .iter()
            .any(|obscure| outside_quotes(&text).contains(obscure))
}

/// With Java between backticks. It is all Java unless some part is better said in words.
pub fn sentence(condition: &str) -> String {
    if tests_in(condition).iter().all(|test| property(test).is_none()) {
        return format!("`{condition}`");
    }
    let all_of = |part: &str| {
        let any_of = |part: &str| match &split(unwrapped(part), " || ")[..] {
            [only] => in_words(only),
            several => format!("either {}", several.iter().map(|test| in_words(test)).collect::<Vec<_>>().join(" or ")),
        };
        split(unwrapped(part), " && ").into_iter().map(any_of).collect::<Vec<_>>().join(" and ")
    };
    split(condition, " || ").into_iter().map(all_of).collect::<Vec<_>>().join(", or when ")
}

fn in_words(test: &str) -> String {
    let is_single = tests_in(test).len() == 1;
    property(test).filter(|_| is_single).unwrap_or_else(|| format!("`{test}`"))
}

fn tests_in(condition: &str) -> Vec<&str> {
    let condition = unwrapped(condition);
    let parts = [" || ", " && "].into_iter().map(|joint| split(condition, joint)).find(|parts| parts.len() > 1);
    parts.map_or(vec![condition], |parts| parts.into_iter().flat_map(tests_in).collect())
}

/// The text with each character of its literals blanked out.
fn outside_quotes(text: &str) -> String {
    let (mut quote, mut is_escaped) = (None, false);
    let blank = |c: char| {
        let was_inside = quote.is_some();
        match (quote, c) {
            (None, '"' | '\'') => quote = Some(c),
            (Some(open), _) if open == c && !is_escaped => quote = None,
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
        if was_inside && quote.is_some() { "_".repeat(c.len_utf8()) } else { c.to_string() }
    };
    text.chars().map(blank).collect()
}

/// At each `joint` that is outside brackets and literals.
fn split<'a>(text: &'a str, joint: &str) -> Vec<&'a str> {
    let masked = outside_quotes(text);
    let is_outermost =
        |at: &usize| masked[..*at].matches(['(', '[']).count() == masked[..*at].matches([')', ']']).count();
    let cuts: Vec<usize> = masked.match_indices(joint).map(|(at, _)| at).filter(is_outermost).collect();
    let starts = [0].into_iter().chain(cuts.iter().map(|cut| cut + joint.len()));
    starts.zip(cuts.iter().copied().chain([text.len()])).map(|(start, end)| &text[start..end]).collect()
}

fn unwrapped(text: &str) -> &str {
    let is_balanced = |inner: &&str| {
        let steps = outside_quotes(inner).into_bytes().into_iter().map(|c| i32::from(c == b'(') - i32::from(c == b')'));
        steps.scan(0, |depth, step| Some(*depth + step).inspect(|now| *depth = *now)).all(|depth| depth >= 0)
    };
    text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).filter(is_balanced).unwrap_or(text)
}

fn comparison(test: &str) -> Option<(&str, &str, &str)> {
    let sides = |operator: &'static str| match split(test, operator)[..] {
        [left, right] => Some((left, operator.trim(), right)),
        _ => None,
    };
    [" == ", " != ", " <= ", " >= ", " < ", " > "].into_iter().find_map(sides)
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic()) && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// `None` where Java says it as well.
fn property(test: &str) -> Option<String> {
    let Some((left, operator, right)) = comparison(test) else { return flag(test) };
    if let Some((name, noun)) = length_of(left) {
        return of_length(name, noun, operator, right.parse().ok()?);
    }
    if let Some((name, call)) = over_items(left) {
        let sought = call.strip_prefix("filter(").and_then(|it| it.strip_suffix(").count()")?.split_once(" == "));
        match (sought, call, operator) {
            (Some((_, item)), ..) => {
                let times = match (operator, right) {
                    ("==" | "<=", "0") | ("<", "1") => return Some(format!("`{item}` is not in `{name}`")),
                    ("!=" | ">", "0") | (">=", "1") => "",
                    (">", "1") | (">=", "2") => " more than once",
                    ("==", "1") => " just once",
                    _ => return None,
                };
                return Some(format!("`{item}` is in `{name}`{times}"));
            }
            (_, "distinct().count()", "<" | "!=" | "==" | ">=") if length_of(right)?.0 == name => {
                let amount = if matches!(operator, "<" | "!=") { "a" } else { "no" };
                return Some(format!("`{name}` has {amount} repeated item"));
            }
            _ => {}
        }
    }
    let (subject, predicate) = match left
        .rsplit_once(" % ")
        .filter(|(value, _)| is_name(value) || noun(value).is_some())
    {
        Some((value, divisor)) => (value, of_remainder(divisor, operator, right)?),
        None if is_name(left) && left != "result" && (right != "0" || matches!(operator, "==" | "!=")) => return None,
        None => (left, of_value(operator, right)),
    };
    Some(format!("{} {predicate}", noun(subject).or_else(|| is_name(subject).then(|| format!("`{subject}`")))?))
}

/// A test that is a call, such as `s.isEmpty()`.
fn flag(test: &str) -> Option<String> {
    let (call, is_denied) = test.strip_prefix('!').map_or((test, false), |call| (call, true));
    if let Some((name, call)) = over_items(call) {
        let (method, lambda) = call.strip_suffix(')')?.split_once('(')?;
        let (item, test) = lambda.split_once(" -> ")?;
        let (left, operator, right) = comparison(test)?;
        let predicate = match left.strip_prefix(item)? {
            "" => of_value(operator, right),
            remainder => of_remainder(remainder.strip_prefix(" % ")?, operator, right)?,
        };
        let quantifier = match (method, is_denied) {
            ("anyMatch", false) => "some",
            ("noneMatch", false) => "no",
            ("allMatch", false) => "every",
            ("allMatch", true) => "not every",
            _ => return None,
        };
        return Some(format!("{quantifier} item of `{name}` {predicate}"));
    }
    let (name, call) = call.split_once('.').filter(|(name, _)| is_name(name))?;
    let (method, argument) = call.strip_suffix(')')?.split_once('(')?;
    let own = |change: &str| method == "equals" && argument == format!("{name}.{change}()");
    let is_simple = is_name(argument) || outside_quotes(argument).trim_matches(['"', '_']).is_empty();
    let [yes, no] = match method {
        "isEmpty" => ["is empty", "is not empty"],
        "isBlank" => ["is blank", "is not blank"],
        _ if own("toLowerCase") => ["has no capital letter", "has a capital letter"],
        _ if own("toUpperCase") => ["has no small letter", "has a small letter"],
        _ if own("trim") => ["has no space at either end", "has a space at one end"],
        "contains" if is_simple => ["contains `{}`", "does not contain `{}`"],
        "startsWith" if is_simple => ["starts with `{}`", "does not start with `{}`"],
        "endsWith" if is_simple => ["ends with `{}`", "does not end with `{}`"],
        "equals" if is_simple => ["is `{}`", "is not `{}`"],
        _ => return None,
    };
    let subject = noun(name).unwrap_or_else(|| format!("`{name}`"));
    Some(format!("{subject} {}", if is_denied { no } else { yes }.replace("{}", argument)))
}

/// The name of what is measured, and of its parts.
fn length_of(value: &str) -> Option<(&str, &'static str)> {
    let measures = [(".length", "item"), (".size()", "item"), (".length()", "character")];
    measures.into_iter().find_map(|(call, part)| Some((value.strip_suffix(call).filter(|name| is_name(name))?, part)))
}

/// The name of an array or a list, and what is called on the stream of its items.
fn over_items(value: &str) -> Option<(&str, &str)> {
    let of_array = value.strip_prefix("Arrays.stream(").and_then(|rest| rest.split_once(")."));
    of_array.or_else(|| value.split_once(".stream().")).filter(|(name, _)| is_name(name))
}

fn noun(value: &str) -> Option<String> {
    if value == "result" {
        return Some("the right answer".into());
    } else if let Some((name, _)) = length_of(value) {
        return Some(format!("the length of `{name}`"));
    } else if let Some((name, call)) = over_items(value) {
        let wholes = [("sum(", "sum"), ("max(", "largest item"), ("min(", "smallest item")];
        return wholes
            .iter()
            .find(|(start, _)| call.starts_with(start))
            .map(|(_, noun)| format!("the {noun} of `{name}`"));
    }
    let value =
        value.split_once(") ").filter(|(cast, _)| cast.strip_prefix('(').is_some_and(is_name)).map_or(value, |it| it.1);
    let forms = [("[", ']', "item"), (".get(", ')', "item"), (".charAt(", ')', "character")];
    forms.into_iter().find_map(|(open, close, part)| {
        let (name, index) = value.strip_suffix(close)?.split_once(open).filter(|(name, _)| is_name(name))?;
        let is_last = index.strip_suffix(" - 1").and_then(length_of).is_some_and(|(measured, _)| measured == name);
        let which = if is_last { "last" } else { ["first", "second"].get(index.parse::<usize>().ok()?)? };
        Some(format!("the {which} {part} of `{name}`"))
    })
}

fn of_length(name: &str, part: &str, operator: &str, length: u32) -> Option<String> {
    let (bound, length) = match (operator, length) {
        ("==" | "<=", 0) | ("<", 1) => return Some(format!("`{name}` is empty")),
        ("!=" | ">", 0) | (">=", 1) => return Some(format!("`{name}` is not empty")),
        ("==", _) => ("has exactly", length),
        ("!=", _) => ("does not have exactly", length),
        ("<=", _) => ("has at most", length),
        ("<", _) => ("has at most", length.checked_sub(1)?),
        (">=", _) => ("has at least", length),
        _ => ("has at least", length.checked_add(1)?),
    };
    Some(format!("`{name}` {bound} {}", crate::words::counted(&length, part)))
}

fn of_remainder(divisor: &str, operator: &str, remainder: &str) -> Option<String> {
    let is_plain = is_name(divisor) || divisor.parse::<u64>().is_ok();
    Some(match (divisor, operator, remainder) {
        ("2", "==", "0") => "is even".into(),
        ("2", "!=", "0") => "is odd".into(),
        ("2", "==" | ">=", "1") | ("2", ">", "0") => "is odd and positive".into(),
        ("2", "==" | "<=", "-1") | ("2", "<", "0") => "is odd and negative".into(),
        ("1", "==", "0") => "is a whole number".into(),
        ("1", "!=", "0") => "is not a whole number".into(),
        (_, "==", "0") if is_plain => format!("is a multiple of `{divisor}`"),
        (_, "!=", "0") if is_plain => format!("is not a multiple of `{divisor}`"),
        _ => return None,
    })
}

fn of_value(operator: &str, value: &str) -> String {
    let relation = match (operator, value) {
        ("<", "0") => return "is negative".into(),
        (">", "0") => return "is positive".into(),
        (">=", "0") => return "is not negative".into(),
        ("==", _) => "is",
        ("!=", _) => "is not",
        ("<", _) => "is less than",
        ("<=", _) => "is at most",
        (">", _) => "is more than",
        _ => "is at least",
    };
    format!("{relation} {}", noun(value).unwrap_or_else(|| format!("`{value}`")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_property_is_said_in_words() {
        for (condition, words) in [
            ("xs.length == 0", "`xs` is empty"),
            ("n % 2 == -1 || n == 8", "`n` is odd and negative, or when `n == 8`"),
            ("a == b && b != c", "`a == b && b != c`"),
            (
                "s.length() > 1 && !s.contains(\" || \")",
                "`s` has at least 2 characters and `s` does not contain `\" || \"`",
            ),
            ("Arrays.stream(a).allMatch(x -> x < 0)", "every item of `a` is negative"),
            ("a[a.length - 1] > a[0]", "the last item of `a` is more than the first item of `a`"),
            ("n > 0 && (result == 4 || n < m)", "`n` is positive and either the right answer is `4` or `n < m`"),
            ("xs.stream().filter(x -> x == k).count() > 1", "`k` is in `xs` more than once"),
        ] {
            assert_eq!(sentence(condition), words);
            assert!(is_readable(condition), "{condition}");
        }
    }

    #[test]
    fn an_obscure_condition_is_turned_down() {
        for condition in [
            "s.indexOf(\"a\") > 0 || s.indexOf(\"b\") > 0",
            "Arrays.stream(a).anyMatch(x -> x % 2 == 1) && Arrays.stream(a).max().getAsInt() > 6",
            "n == 1 || n == 3 || n == 9 || n == 27 || n == 81",
        ] {
            assert!(!is_readable(condition), "{condition}");
        }
    }
}
