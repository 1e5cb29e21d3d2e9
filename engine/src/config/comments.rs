//! Putting back the comments that an edit to a TOML file has taken out.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

fn comments_in(text: &str) -> Vec<&str> {
    let comments = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    comments.map(|token| text[token.span().start()..token.span().end()].trim_end()).collect()
}

/// `after`, with the comments that only `before` has on lines of their own, where the two first differ. `None` if no
/// comment was lost.
pub fn with_lost_comments(before: &str, after: &str) -> Option<String> {
    let mut kept = comments_in(after);
    let mut lost = String::new();
    for comment in comments_in(before) {
        match kept.iter().position(|other| *other == comment) {
            Some(position) => drop(kept.remove(position)),
            None => lost += &format!("{comment}\n"),
        }
    }
    if lost.is_empty() {
        return None;
    }
    let pairs = before.split_inclusive('\n').zip(after.split_inclusive('\n'));
    let alike: usize = pairs.take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum();
    Some(format!("{}{lost}{}", &after[..alike], &after[alike..]))
}
