//! Splits C and C++ source into tokens, to quote the expression at a place that the compiler has named.

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub line: u32,
    /// In bytes, from 1.
    pub column: u32,
    /// Whether white space or a comment comes before it.
    pub is_spaced: bool,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| is_in_name(first) && !first.is_ascii_digit())
    }
}

const PAIRS: [&str; 18] =
    ["->", "::", "++", "--", "&&", "||", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="];

pub fn tokenize(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut line, mut column, mut is_spaced) = (Vec::new(), 1, 1, false);
    for text in pieces(source) {
        let is_blank = text.starts_with(|first: char| first.is_whitespace() || first == '\\') || is_comment(text);
        if !is_blank {
            tokens.push(Token { text, line, column, is_spaced });
        }
        is_spaced = is_blank;
        line += text.matches('\n').count() as u32;
        column = text.rfind('\n').map_or(column + text.len() as u32, |at| (text.len() - at) as u32);
    }
    tokens
}

/// The whole source, cut into tokens, comments and white space.
pub fn pieces(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let length = match first {
            _ if rest.starts_with("//") => rest.find('\n'),
            _ if rest.starts_with("/*") => rest[2..].find("*/").map(|at| at + 4),
            '"' | '\'' => quoted_length(rest, first),
            'R' | 'L' | 'u' | 'U' if let Some(length) = raw_string_length(rest) => Some(length),
            '0'..='9' => rest.find(|it| !is_in_name(it) && it != '.' && it != '\''),
            _ if is_in_name(first) => rest.find(|it| !is_in_name(it)),
            _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => Some(2),
            _ => Some(first.len_utf8()),
        };
        let piece;
        (piece, rest) = rest.split_at(length.unwrap_or(rest.len()));
        Some(piece)
    })
}

pub fn is_comment(piece: &str) -> bool {
    piece.starts_with("//") || piece.starts_with("/*")
}

pub fn defines_main(source: &str) -> bool {
    let tokens = tokenize(source);
    outermost(&tokens).any(|at| tokens[at].text == "main")
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

/// A quote that is never closed, as in the text of `#error`, ends with its line.
pub fn quoted_length(text: &str, quote: char) -> Option<usize> {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character == quote || character == '\n' {
            return Some(at + 1);
        }
    }
    None
}

/// Of C++'s `R"end(text)end"`, which may span lines.
fn raw_string_length(text: &str) -> Option<usize> {
    const LONGEST_DELIMITER: usize = 16;
    let opened = ["R\"", "LR\"", "uR\"", "UR\"", "u8R\""].iter().find_map(|start| text.strip_prefix(start))?;
    let delimiter = &opened[..opened.bytes().take(LONGEST_DELIMITER + 1).position(|byte| byte == b'(')?];
    let after = opened.split_once(&format!("){delimiter}\"")).map_or("", |(_, after)| after);
    Some(text.len() - after.len())
}

/// The tokens as they were written, on one line.
pub fn spelling(tokens: &[Token]) -> String {
    let parts = tokens.iter().flat_map(|token| [if token.is_spaced { " " } else { "" }, token.text]);
    parts.skip(1).collect()
}

/// The index of the bracket that pairs with the one at `at`, in either direction.
pub fn partner(tokens: &[Token], at: usize) -> Option<usize> {
    let step = nesting(tokens.get(at)?);
    let (mut index, mut depth) = (at, step);
    while depth != 0 {
        index = index.checked_add_signed(step)?;
        depth += nesting(tokens.get(index)?);
    }
    (index != at).then_some(index)
}

/// The indices of the tokens that are not inside brackets.
pub fn outermost<'a>(tokens: &'a [Token]) -> impl Iterator<Item = usize> + 'a {
    let mut depth = 0;
    (0..tokens.len()).filter(move |&index| {
        depth += nesting(&tokens[index]);
        depth == 0 && nesting(&tokens[index]) == 0
    })
}

/// What stands between the commas of a list.
pub fn split_list<'a, 's>(tokens: &'a [Token<'s>]) -> Vec<&'a [Token<'s>]> {
    let commas = outermost(tokens).filter(|&index| tokens[index].text == ",");
    let mut start = 0;
    let ends = commas.chain((!tokens.is_empty()).then_some(tokens.len()));
    ends.map(|end| &tokens[std::mem::replace(&mut start, end + 1)..end]).collect()
}

fn nesting(token: &Token) -> isize {
    match token.text {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}
