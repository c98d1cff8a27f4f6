//! The escape sequences of a terminal (ECMA-48). Those for colour and emphasis take effect, and all others vanish.

const ESCAPE: char = '\x1b';

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub is_bold: bool,
    pub is_faint: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_inverse: bool,
    pub ink: Option<Colour>,
    pub ground: Option<Colour>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    /// From 0 for black to 7 for white. The theme decides the shade, also of their bright forms.
    Named(u8),
    Exact([u8; 3]),
}

/// One stream's style, which lasts from one line to the next.
#[derive(Default)]
pub struct Terminal(Style);

impl Terminal {
    /// The visible stretches of `text`.
    pub fn read<'a>(&mut self, mut text: &'a str) -> Vec<(Style, &'a str)> {
        let mut stretches = Vec::new();
        while let Some((visible, rest)) = text.split_once(ESCAPE) {
            stretches.push((self.0, visible));
            text = self.obey(rest);
        }
        stretches.push((self.0, text));
        stretches.retain(|(_, text)| !text.is_empty());
        stretches
    }

    /// Gives what follows the sequence.
    fn obey<'a>(&mut self, sequence: &'a str) -> &'a str {
        let after_final = |rest: &'a str| rest.strip_prefix(|last| ('0'..='~').contains(&last)).unwrap_or(rest);
        if let Some(body) = sequence.strip_prefix('[') {
            let rest = body.trim_start_matches(|letter| (' '..='?').contains(&letter));
            if rest.starts_with('m') {
                self.0.select(&body[..body.len() - rest.len()]);
            }
            after_final(rest)
        } else if sequence.starts_with(']') {
            let rest = sequence.trim_start_matches(|letter| !['\x07', ESCAPE, '\n'].contains(&letter));
            rest.strip_prefix('\x07').unwrap_or(rest)
        } else {
            after_final(sequence.trim_start_matches(|letter| (' '..='/').contains(&letter)))
        }
    }
}

impl Style {
    fn select(&mut self, parameters: &str) {
        let mut codes =
            parameters.split(';').filter_map(|code| if code.is_empty() { Some(0) } else { code.parse().ok() });
        while let Some(code) = codes.next() {
            match code {
                0 => *self = Style::default(),
                1 => self.is_bold = true,
                2 => self.is_faint = true,
                22 => (self.is_bold, self.is_faint) = (false, false),
                3 | 23 => self.is_italic = code == 3,
                4 | 24 => self.is_underlined = code == 4,
                7 | 27 => self.is_inverse = code == 7,
                30..=37 | 90..=97 => self.ink = Some(Colour::Named(code % 10)),
                40..=47 | 100..=107 => self.ground = Some(Colour::Named(code % 10)),
                38 => self.ink = Colour::extended(&mut codes),
                48 => self.ground = Colour::extended(&mut codes),
                39 => self.ink = None,
                49 => self.ground = None,
                _ => {}
            }
        }
    }
}

impl Colour {
    /// As xterm has them: red, green and blue, or one of a palette of 256.
    fn extended(codes: &mut impl Iterator<Item = u8>) -> Option<Colour> {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        Some(match (codes.next()?, codes.next()?) {
            (2, red) => Colour::Exact([red, codes.next()?, codes.next()?]),
            (5, index @ 0..16) => Colour::Named(index % 8),
            (5, index @ 16..232) => Colour::Exact([36, 6, 1].map(|unit| level((index - 16) / unit % 6))),
            (5, grey) => Colour::Exact([8 + 10 * (grey - 232); 3]),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_last_until_they_are_reset() {
        let (mut terminal, plain) = (Terminal::default(), Style::default());
        let red = Style { is_bold: true, ink: Some(Colour::Named(1)), ..plain };
        assert_eq!(terminal.read("a\x1b[1;31mb\n"), [(plain, "a"), (red, "b\n")]);
        assert_eq!(terminal.read("c\x1b[md"), [(red, "c"), (plain, "d")]);
        let exact = Style { ink: Some(Colour::Exact([255, 135, 0])), ground: Some(Colour::Exact([1, 2, 3])), ..plain };
        assert_eq!(terminal.read("\x1b[38;5;208;48;2;1;2;3me"), [(exact, "e")]);
    }

    #[test]
    fn other_sequences_vanish_and_broken_ones_take_no_text_along() {
        let text = "\x1b[2J\x1b[?25la\x1b]0;title\x07b\x1b(Bc\x1b[31é\x1b\n\x1b[";
        assert_eq!(Terminal::default().read(text).into_iter().map(|(_, text)| text).collect::<String>(), "abcé\n");
    }
}
