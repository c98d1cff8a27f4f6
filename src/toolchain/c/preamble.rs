//! Finds the includes at the top of a source, which can be compiled once and used for every edit below them.
//!
//! clang says where the leading directives end, and lists their tokens. The precompiled header holds exactly those
//! directives, in order, and clang then skips that many bytes of the unchanged source.

/// Where the directives lie while clang lists their tokens.
pub const LISTED: &str = "/.build/directives";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preamble {
    /// The directives without comments, so that programs with the same includes share one header.
    pub header: Vec<u8>,
    /// The bytes of the source that it stands for.
    pub length: usize,
}

/// Takes the directives up to the last include, or to the end of the condition around it.
/// `listing` is clang's `-dump-raw-tokens` of `directives`.
pub fn split(directives: &[u8], listing: &str) -> Option<Preamble> {
    let tokens = tokens(directives, listing)?;
    let (mut header, mut found) = (Vec::new(), None);
    let (mut depth, mut has_new_include) = (0, false);
    for directive in tokens.chunk_by(|_, next| !next.opens_directive).filter(|tokens| tokens[0].opens_directive) {
        match directive.iter().filter(|token| !token.is_blank).nth(1).map(|name| name.text) {
            Some(b"if" | b"ifdef" | b"ifndef") => depth += 1,
            Some(b"endif") => depth -= 1,
            name => has_new_include |= name == Some(b"include"),
        }
        for words in directive.split(|token| token.is_blank).filter(|words| !words.is_empty()) {
            header.extend(words.iter().flat_map(|token| token.text).chain(b" "));
        }
        header.push(b'\n');
        if depth == 0 && std::mem::take(&mut has_new_include) {
            found = Some(Preamble { header: header.clone(), length: directive.last()?.end });
        }
    }
    found
}

struct Token<'a> {
    text: &'a [u8],
    end: usize,
    is_blank: bool,
    opens_directive: bool,
}

/// Each entry of the listing is `KIND 'TEXT' FLAGS Loc=<FILE:LINE:COLUMN>`. White space has entries too.
fn tokens<'a>(source: &'a [u8], listing: &str) -> Option<Vec<Token<'a>>> {
    let ends_line = |at: usize| source[at] == b'\n' || (source[at] == b'\r' && source.get(at + 1) != Some(&b'\n'));
    let lines: Vec<usize> = [0].into_iter().chain((1..=source.len()).filter(|at| ends_line(at - 1))).collect();
    let (mut entries, mut rest) = (Vec::new(), listing);
    while let Some((entry, after)) = rest.split_once(&format!("\tLoc=<{LISTED}:")) {
        let place;
        (place, rest) = after.split_once(">\n")?;
        let (line, column) = place.split_once(':')?;
        let line_start = lines.get(line.parse::<usize>().ok()?.checked_sub(1)?)?;
        entries.push((line_start + column.parse::<usize>().ok()?.checked_sub(1)?, entry));
    }
    let ends = entries.iter().skip(1).map(|(start, _)| *start).chain([source.len()]);
    let token = |(&(start, entry), end): (&(usize, &str), usize)| {
        let (kind, text) = (entry.split(' ').next()?, source.get(start..end)?);
        let is_space = kind == "unknown" && text.iter().all(|byte| byte.is_ascii_whitespace() || *byte == b'\\');
        let opens_directive = kind == "hash" && entry.contains("[StartOfLine]");
        Some(Token { text, end, is_blank: is_space || kind == "comment", opens_directive })
    };
    entries.iter().zip(ends).map(token).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` separates the tokens.
    fn split_tokens(marked: &str) -> Option<(String, String)> {
        let (mut source, mut listing) = (String::new(), String::new());
        for token in marked.split('|') {
            let kind = match token.as_bytes() {
                b"#" => "hash",
                [b'/', ..] => "comment",
                [b' ' | b'\n', ..] => "unknown",
                _ => "raw_identifier",
            };
            let (line, column) = (source.split('\n').count(), source.rsplit('\n').next().unwrap().len() + 1);
            let flags = if column == 1 { " [StartOfLine]" } else { "" };
            listing += &format!("{kind} '{token}'\t{flags}\tLoc=<{LISTED}:{line}:{column}>\n");
            source += token;
        }
        let preamble = split(source.as_bytes(), &listing)?;
        Some((String::from_utf8(preamble.header).unwrap(), source[preamble.length..].into()))
    }

    #[test]
    fn it_ends_at_the_last_include_and_has_no_comments() {
        let found = split_tokens("// é|\n|#|define| |A| |#|x|\n|#|include| |<a>| |/* x\ny */|\n|#|define| |B|\n");
        assert_eq!(found, Some(("#define A #x \n#include <a> \n".into(), "#define B\n".into())));
    }

    #[test]
    fn it_never_ends_inside_a_condition() {
        let open = "#|ifdef| |X|\n|#|include| |<a>|\n";
        assert_eq!(split_tokens(open), None);
        assert_eq!(split_tokens(&format!("{open}|#|endif|\n|#|undef| |X")).unwrap().1, "#undef X");
    }
}
