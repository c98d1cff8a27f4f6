//! Finds the loops whose inner loop only adds up, as in a matrix product, and asks clang to unroll and jam them.
//!
//! Such a sum waits for each of its additions. Four turns of the outer loop side by side hide that wait, and each
//! still adds in its own order. gcc gains the same by vectorising the outer loop.
//!
//! LLVM must not choose the loops itself. It never compares a store with itself, so it reorders the stores of
//! `last[i + j] = x`. A sum also loads what it stores, and that pair it does compare.

use super::tokens::{Token, partner, tokenize};

const HINT: &str = "_Pragma(\"unroll_and_jam(4)\") ";
/// Bounds the search through the statements of one loop.
const MOST_TOKENS: usize = 400;

/// The source with a hint before each such loop. Its lines keep their numbers.
pub fn with_hints(source: &str) -> String {
    let tokens = tokenize(source);
    let (mut hinted, mut done) = (String::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        if is_loop_of_sums(&tokens[at..tokens.len().min(at + MOST_TOKENS)]) == Some(true) {
            let offset = token.text.as_ptr().addr() - source.as_ptr().addr();
            hinted.extend([&source[done..offset], HINT]);
            done = offset;
        }
    }
    hinted + &source[done..]
}

fn is_loop_of_sums(tokens: &[Token]) -> Option<bool> {
    let inner = match after_loop_head(tokens)? {
        [Token { text: "{", .. }, block @ ..] => {
            &block[block.iter().position(|token| matches!(token.text, "for" | "{" | "}"))?..]
        }
        statement => statement,
    };
    let body = after_loop_head(inner)?;
    let end = body.iter().position(|token| token.text == ";")?;
    Some(match &body[..end] {
        [Token { text: "{", .. }, statement @ ..] => body.get(end + 1)?.text == "}" && is_sum(statement)?,
        statement => is_sum(statement)?,
    })
}

fn after_loop_head<'a, 's>(tokens: &'a [Token<'s>]) -> Option<&'a [Token<'s>]> {
    let [Token { text: "for", .. }, Token { text: "(", .. }, ..] = tokens else { return None };
    tokens.get(partner(tokens, 1)? + 1..)
}

/// `x += y` or `x = x + y`, without a call or another assignment.
fn is_sum(statement: &[Token]) -> Option<bool> {
    let words: Vec<&str> = statement.iter().map(|token| token.text).collect();
    let mut changes = (0..words.len()).filter(|&at| words[at].ends_with('=') || matches!(words[at], "++" | "--"));
    let operator = changes.next()?;
    let (target, value) = (&words[..operator], &words[operator + 1..]);
    let adds = words[operator] == "+=" || words[operator] == "=" && value.starts_with(&[target, &["+"]].concat());
    let calls = statement.windows(2).any(|pair| pair[0].is_name() && pair[1].text == "(");
    Some(adds && !calls && changes.next().is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each `@` marks where a hint belongs.
    #[test]
    fn only_the_loop_around_a_plain_sum_gets_a_hint() {
        for marked in [
            "for (i;;) @for (j;;) for (k;;) c[i][j] += a[i][k] * b[k][j];",
            "/* é */ @for (j;;) {\n double s = 0;\n for (k;;) { s = s + (a[k] * b[k]); }\n c[j] = s; }",
            "for (i;;) for (j;;) last[i + j] = x;",
            "for (i;;) for (j;;) { s += x; last[i + j] = x; }",
            "for (i;;) for (j;;) s += last[i + j] = x;",
            "for (i;;) for (j;;) s += f(j);",
            "for (i;;) { x = 1; } for (j;;) s += x;",
            "puts(R\"x(\n)\" \nfor (i;;) for (j;;) s += 1;\n)x\"); @for (i;;) for (j;;) s += 1;",
            "for (i;;) for (j;",
        ] {
            assert_eq!(with_hints(&marked.replace('@', "")), marked.replace('@', HINT));
        }
    }
}
