//! Reads the few forms of expression with which programs point at a buffer.

use crate::toolchain::c::tokens::{Token, outermost, partner, spelling};

type Tokens<'a> = &'a [Token<'a>];

/// One layer of an expression. Its operands are read when they are needed.
pub enum Expression<'a> {
    Name(&'a str),
    AddressOf(Tokens<'a>),
    Dereference(Tokens<'a>),
    Index {
        array: Tokens<'a>,
        index: Tokens<'a>,
    },
    /// With `.` or `->`.
    Member {
        object: Tokens<'a>,
        name: &'a str,
    },
    Method {
        object: Tokens<'a>,
        name: &'a str,
    },
    /// A sum or difference, by its first operand.
    Offset(Tokens<'a>),
    Cast {
        to: Tokens<'a>,
        value: Tokens<'a>,
    },
    /// Parentheses, or a choice between this and a constant such as `MPI_IN_PLACE`.
    Same(Tokens<'a>),
    Other,
}

const NO_BUFFER: [&str; 5] = ["MPI_IN_PLACE", "MPI_BOTTOM", "NULL", "nullptr", "0"];
const CASTS: [&str; 3] = ["static_cast", "reinterpret_cast", "const_cast"];
/// Bounds the recursion over operands.
const MOST_TOKENS: usize = 200;
const LONGEST_NAME: usize = 60;

pub fn parse<'a>(tokens: Tokens<'a>) -> Expression<'a> {
    if tokens.len() > MOST_TOKENS {
        return Expression::Other;
    }
    choice(tokens).or_else(|| named_cast(tokens)).or_else(|| operation(tokens)).unwrap_or(Expression::Other)
}

/// What the report calls the buffer that this argument points at.
pub fn buffer_name(tokens: Tokens) -> String {
    match parse(tokens) {
        Expression::Same(value) | Expression::Cast { value, .. } => buffer_name(value),
        Expression::Method { object, name: "data" | "c_str" | "get" } => short_spelling(object),
        Expression::AddressOf(place) => short_spelling(without_first_element(place)),
        _ => short_spelling(tokens),
    }
}

pub fn short_spelling(tokens: Tokens) -> String {
    let text = spelling(tokens);
    match text.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn without_first_element<'a>(place: Tokens<'a>) -> Tokens<'a> {
    match parse(place) {
        Expression::Index { array, index: [Token { text: "0", .. }] } => without_first_element(array),
        Expression::Method { object: inner, name: "front" } | Expression::Same(inner) => without_first_element(inner),
        _ => place,
    }
}

fn choice<'a>(tokens: Tokens<'a>) -> Option<Expression<'a>> {
    let question = outermost(tokens).find(|&at| tokens[at].text == "?")?;
    let Some(colon) = outermost(tokens).find(|&at| at > question && tokens[at].text == ":") else {
        return Some(Expression::Other);
    };
    let (first, second) = (&tokens[question + 1..colon], &tokens[colon + 1..]);
    let is_constant = |tokens: Tokens| {
        // It may stand behind a cast, or in parentheses.
        let last = tokens.iter().rposition(|token| token.text != ")").unwrap_or_default();
        let is_alone = last == 0 || matches!(tokens[last - 1].text, "(" | ")");
        is_alone && tokens.get(last).is_some_and(|token| NO_BUFFER.contains(&token.text))
    };
    Some(match () {
        () if is_constant(first) => Expression::Same(second),
        () if is_constant(second) => Expression::Same(first),
        () => Expression::Other,
    })
}

fn named_cast<'a>(tokens: Tokens<'a>) -> Option<Expression<'a>> {
    CASTS.iter().find(|&&cast| tokens.first().is_some_and(|first| first.text == cast))?;
    let open = tokens.iter().position(|token| token.text == "(")?;
    let to = tokens.get(2..open.checked_sub(1)?)?;
    (partner(tokens, open)? == tokens.len() - 1)
        .then(|| Expression::Cast { to, value: &tokens[open + 1..tokens.len() - 1] })
}

fn operation<'a>(tokens: Tokens<'a>) -> Option<Expression<'a>> {
    if let Some(sign) = outermost(tokens).find(|&at| at > 0 && matches!(tokens[at].text, "+" | "-")) {
        return Some(Expression::Offset(&tokens[..sign]));
    }
    let (first, rest) = tokens.split_first()?;
    match first.text {
        "&" => return Some(Expression::AddressOf(rest)),
        "*" => return Some(Expression::Dereference(rest)),
        "(" => {
            let close = partner(tokens, 0)?;
            let (inside, after) = (&tokens[1..close], &tokens[close + 1..]);
            match after.first().map(|token| token.text) {
                None => return Some(Expression::Same(inside)),
                Some("[" | "." | "->") => {}
                Some(_) => return Some(Expression::Cast { to: inside, value: after }),
            }
        }
        _ => {}
    }
    (postfix_start(tokens) == Some(0)).then(|| postfix(tokens))?
}

fn postfix<'a>(tokens: Tokens<'a>) -> Option<Expression<'a>> {
    let (last, before) = tokens.split_last()?;
    let open = partner(tokens, before.len());
    match (last.text, before.split_last()) {
        (name, None) => Some(Expression::Name(name)),
        ("]", _) => Some(Expression::Index { array: &tokens[..open?], index: &before[open? + 1..] }),
        (")", _) => match postfix(&tokens[..open?])? {
            Expression::Member { object, name } => Some(Expression::Method { object, name }),
            _ => None,
        },
        (name, Some((Token { text: "." | "->", .. }, object))) => Some(Expression::Member { object, name }),
        _ => None,
    }
}

/// Where the expression such as `a.b[i]->c` starts that `tokens` end with.
pub fn postfix_start(tokens: Tokens) -> Option<usize> {
    let mut at = tokens.len().checked_sub(1)?;
    loop {
        let is_name = tokens[at].is_name();
        if !is_name {
            at = partner(tokens, at).filter(|&open| open < at && tokens[open].text != "{")?;
        }
        let Some(before) = at.checked_sub(1).map(|index| tokens[index]) else { return Some(at) };
        let is_keyword = matches!(before.text, "return" | "else" | "if" | "while" | "for" | "do");
        at = match before.text {
            "." | "->" | "::" if is_name => at.checked_sub(2)?,
            "]" | ")" if tokens[at].text == "[" => at - 1,
            _ if !is_name && before.is_name() && !is_keyword => at - 1,
            _ => return Some(at),
        };
    }
}

/// Where the expression such as `a.b[i]->c` ends that has a name at `at`.
pub fn postfix_end(tokens: Tokens, at: usize) -> usize {
    let mut end = at + 1;
    loop {
        end = match tokens.get(end..end + 2) {
            Some([Token { text: "[", .. }, _]) => match partner(tokens, end) {
                Some(close) => close + 1,
                None => return end,
            },
            Some([Token { text: "." | "->", .. }, _]) => end + 2,
            _ => return end,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolchain::c::tokens::tokenize;
    use proptest::prelude::*;

    #[test]
    fn names_the_buffer_of_an_argument() {
        for (argument, name) in [
            ("&total", "total"),
            ("all", "all"),
            ("v.data()", "v"),
            ("(void *) &x", "x"),
            ("static_cast<void *>(rows[i].data())", "rows[i]"),
            ("&(m[0][0])", "m"),
            ("&m[i][0]", "m[i]"),
            ("& p->field /* , */ [i + 1]", "p->field [i + 1]"),
            ("rank == 0 ? MPI_IN_PLACE : &x", "x"),
            ("(rank ? a : (void *)NULL)", "a"),
            ("rank ? a : b", "rank ? a : b"),
            ("requests +\n  slot", "requests + slot"),
        ] {
            assert_eq!(buffer_name(&tokenize(argument)), name);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn any_text_gets_a_short_name(text in r#"([\]\[(){}&*+?:.,"'/\\é0x \n]|->|static_cast<|data)*"#) {
            prop_assert!(buffer_name(&tokenize(&text)).chars().count() <= LONGEST_NAME + 1);
        }
    }
}
