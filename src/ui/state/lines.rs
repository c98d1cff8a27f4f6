//! Follows a file's lines through edits, so that a finding keeps its line and an untouched line its bytes.

use crate::toolchain::source_text;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

/// A name for each line, which outlasts edits. Until the first edit it is empty, and a line's name is its index.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineNames(Rc<[u32]>);

impl LineNames {
    /// Where the line that had this index in `earlier` is now.
    pub fn find(&self, earlier: &LineNames, index: usize) -> Option<usize> {
        let name = earlier.name(index);
        if self.0.is_empty() { Some(index) } else { self.0.iter().position(|&other| other == name) }
    }

    fn name(&self, index: usize) -> u32 {
        self.0.get(index).copied().unwrap_or(index as u32)
    }
}

/// The file's bytes and names once its text is `text`, which has plain line ends as in the editor.
pub fn edited(bytes: &[u8], names: &LineNames, text: &str) -> (Vec<u8>, LineNames) {
    /// Above the index of any line that the editor shows.
    static NEXT_NAME: AtomicU32 = AtomicU32::new(1 << 24);
    let before = source_text(bytes);
    let (old, new): (Vec<&str>, Vec<&str>) = (before.split('\n').collect(), text.split('\n').collect());
    let is_utf16 = encoding_rs::Encoding::for_bom(bytes).is_some_and(|(_, length)| length != UTF8_MARK.len());
    let bytes = if is_utf16 { before.as_bytes() } else { bytes };
    let (mark, body) = bytes.split_at(if bytes.starts_with(UTF8_MARK) { UTF8_MARK.len() } else { 0 });
    let stored = stored_lines(body);
    let usual_end = Some(stored[0].1).filter(|end| !end.is_empty()).unwrap_or(b"\n");

    let (origins, mut written) = (origins(&old, &new), mark.to_vec());
    for (index, (line, origin)) in new.iter().zip(&origins).enumerate() {
        let kept = origin.filter(|&origin| old[origin] == *line).map(|origin| stored[origin].0);
        written.extend(kept.unwrap_or(line.as_bytes()));
        if index + 1 < new.len() {
            written.extend(origin.map(|origin| stored[origin].1).filter(|end| !end.is_empty()).unwrap_or(usual_end));
        }
    }
    let name = |origin: Option<usize>| {
        origin.map_or_else(|| NEXT_NAME.fetch_add(1, Ordering::Relaxed), |origin| names.name(origin))
    };
    (written, LineNames(origins.into_iter().map(name).collect()))
}

/// Each line and its end. The last has none, and may be empty.
fn stored_lines(mut rest: &[u8]) -> Vec<(&[u8], &[u8])> {
    let mut lines = Vec::new();
    while let Some(length) = rest.iter().position(|byte| b"\r\n".contains(byte)) {
        let (line, after) = rest.split_at(length);
        let (end, after) = after.split_at(if after.starts_with(b"\r\n") { 2 } else { 1 });
        lines.push((line, end));
        rest = after;
    }
    lines.push((rest, &[]));
    lines
}

/// For each new line, the index of the old line that it was.
fn origins(old: &[&str], new: &[&str]) -> Vec<Option<usize>> {
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    let (replaced, inserted) = (head..old.len() - tail, &new[head..new.len() - tail]);

    // In a paste, a line is known by its text where only one had that text.
    let mut by_text = BTreeMap::new();
    for index in replaced.clone() {
        by_text.entry(old[index].trim()).and_modify(|only| *only = None).or_insert(Some(index));
    }
    let mut middle: Vec<_> = inserted.iter().map(|line| by_text.remove(line.trim()).flatten()).collect();
    // Otherwise lines were changed where they stand, or one was split, or two were joined.
    let is_in_place = replaced.len() == inserted.len() || matches!((replaced.len(), inserted.len()), (1, _) | (2, 1));
    if is_in_place && middle.iter().zip(head..).all(|(origin, index)| origin.is_none_or(|origin| origin == index)) {
        middle.iter_mut().zip(replaced.clone()).for_each(|(origin, index)| *origin = Some(index));
    }
    (0..head).map(Some).chain(middle).chain((replaced.end..old.len()).map(Some)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    #[test]
    fn an_edit_changes_only_the_bytes_of_its_own_lines() {
        let cases: [(&[u8], &str, &[u8]); 6] = [
            (b"1\r\n2\r\n", "1\n25\n3\n", b"1\r\n25\r\n3\r\n"),
            (b"a\r\nb\nc\rd", "a\nb!\nc\nd", b"a\r\nb!\nc\rd"),
            (b"a\r\nb", "a\nb\n", b"a\r\nb\r\n"),
            (b"\xef\xbb\xbfx,y\n", "w\nx,y\n", b"\xef\xbb\xbfw\nx,y\n"),
            (b"// caf\xe9\nint a;", "// caf\u{fffd}\nint b;", b"// caf\xe9\nint b;"),
            (b"\xff\xfea\0\r\0\n\0", "a\nb", b"a\nb"),
        ];
        for (bytes, text, wanted) in cases {
            assert_eq!(edited(bytes, &LineNames::default(), text).0, wanted, "{text}");
        }
    }

    #[test]
    fn a_line_is_followed_through_typing_and_pasting() {
        let (mut bytes, mut names) = (b"a\nbug\nc".to_vec(), LineNames::default());
        let steps = [
            ("\na\nbug\nc", Some(2)),
            ("\na\nbugs\nc", Some(2)),
            ("\na\nbu\ngs\nc", Some(2)),
            ("x\ny\nz\n  bu\nw\nv", Some(3)),
            ("x\ny\nz\nw\nv", None),
        ];
        for (text, wanted) in steps {
            (bytes, names) = edited(&bytes, &names, text);
            assert_eq!(names.find(&LineNames::default(), 1), wanted, "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_bytes_hold_the_edited_text(old in "(a|b|é|\n|\r\n){0,12}", new in "[abé\n]{0,12}") {
            prop_assert_eq!(source_text(&edited(old.as_bytes(), &LineNames::default(), &new).0), new);
        }
    }
}
