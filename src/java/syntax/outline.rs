//! Empties the bodies of methods, so that a large class is quick to parse. The text is taken to be valid Java.

use super::lexer::Token;

/// What has been seen of the member that is being read.
#[derive(Default)]
struct Member {
    is_class: bool,
    is_enum: bool,
    has_parameters: bool,
    /// A field with a value, or an enum's constants: braces there are no method's.
    has_values: bool,
}

/// Removes what stands between the braces of each method of a top-level or member class.
pub fn drop_bodies(tokens: &mut Vec<Token>) {
    let mut kept = Vec::new();
    let (mut index, mut member) = (0, Member::default());
    while let Some(&token) = tokens.get(index) {
        let mut end = index;
        match token.text {
            "{" if member.is_class && !member.has_values => {
                member = Member { has_values: member.is_enum, ..Member::default() };
            }
            "{" if member.has_parameters && !member.has_values => {
                kept.push(token);
                end = closing(tokens, index);
                (index, member) = (end, Member::default());
            }
            "{" | "(" => {
                end = closing(tokens, index);
                member.has_parameters = token.text == "(";
            }
            ";" | "}" => member = Member::default(),
            "=" | "default" if token.text == "=" || member.has_parameters => member.has_values = true,
            "class" | "interface" | "record" | "enum" if tokens[index + 1].is_name() => {
                (member.is_class, member.is_enum) = (true, token.text == "enum");
            }
            _ => {}
        }
        kept.extend_from_slice(&tokens[index..=end]);
        index = end + 1;
    }
    *tokens = kept;
}

fn closing(tokens: &[Token], opening: usize) -> usize {
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += i32::from(matches!(token.text, "{" | "(")) - i32::from(matches!(token.text, "}" | ")"));
        depth == 0
    };
    tokens[opening..].iter().position(closes).map_or(tokens.len() - 1, |length| opening + length)
}
