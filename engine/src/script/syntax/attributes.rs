//! Attributes such as `@native` and `@[deprecated]`. None has an effect here, the parser does not know the bracketed
//! form, and Luau gives a function the line of its first attribute. So they are taken out before a script is read.

use std::borrow::Cow;

use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult, Symbol, Token, TokenType};

/// The source, with a space for each byte of an attribute. Every offset and line stays as it was.
pub fn without_attributes(source: &str) -> Cow<'_, str> {
    if !has_code_that_may_be_attribute(source) {
        return source.into();
    }
    let LexerResult::Ok(tokens) = Lexer::new(source, LuaVersion::luau()).collect() else { return source.into() };
    let mut code = tokens.iter().filter(|token| !token.token_type().is_trivia());
    let mut bytes = source.as_bytes().to_vec();
    while let Some(at_sign) = code.find(|token| is_symbol(token, Symbol::AtSign)) {
        let mut open_brackets = 0;
        let is_last = |token: &&Token| {
            open_brackets += i32::from(is_symbol(token, Symbol::LeftBracket));
            open_brackets -= i32::from(is_symbol(token, Symbol::RightBracket));
            open_brackets == 0
        };
        let Some(last) = code.find(is_last) else { break };
        let attribute = &mut bytes[at_sign.start_position().bytes()..last.end_position().bytes()];
        for byte in attribute.iter_mut().filter(|byte| **byte != b'\n') {
            *byte = b' ';
        }
    }
    String::from_utf8(bytes).expect("whole characters were replaced").into()
}

/// Annotations and the names of signals have an `@` too, and spare most scripts a second pass.
fn has_code_that_may_be_attribute(source: &str) -> bool {
    source
        .match_indices('@')
        .any(|(offset, _)| !source[..offset].ends_with("---") && !source[..offset].ends_with("= \""))
}

fn is_symbol(token: &Token, wanted: Symbol) -> bool {
    matches!(token.token_type(), TokenType::Symbol { symbol } if *symbol == wanted)
}
