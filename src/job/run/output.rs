//! What the ranks print: as text, within the limit, and in portions for the page.

use crate::job::{Printed, RankOutput};
use crate::limits;
use crate::mpi::Rank;
use crate::trace::Stream;
use encoding_rs::{Decoder, UTF_8};

pub struct Output {
    /// By rank: standard output, then standard error.
    texts: Vec<[Text; 2]>,
    room: usize,
}

struct Text {
    /// Holds the start of a character whose end is in the next write.
    decoder: Decoder,
    text: String,
    shown: usize,
}

impl Output {
    pub fn new(ranks: usize) -> Output {
        let text = || Text { decoder: UTF_8.new_decoder_without_bom_handling(), text: String::new(), shown: 0 };
        Output { texts: (0..ranks).map(|_| [text(), text()]).collect(), room: limits::OUTPUT }
    }

    /// Whether all of `bytes` was within the limit.
    pub fn write(&mut self, rank: Rank, stream: Stream, bytes: &[u8]) -> bool {
        let kept = &bytes[..bytes.len().min(self.room)];
        self.room -= kept.len();
        self.texts[rank.0 as usize][stream as usize].decode(kept, false);
        kept.len() == bytes.len()
    }

    pub fn take_unshown(&mut self) -> Vec<Printed> {
        let mut printed = Vec::new();
        for (rank, texts) in (0..).map(Rank).zip(&mut self.texts) {
            for (stream, text) in [Stream::Stdout, Stream::Stderr].into_iter().zip(texts) {
                if text.shown < text.text.len() {
                    printed.push(Printed { rank, stream, text: text.text[text.shown..].to_owned() });
                    text.shown = text.text.len();
                }
            }
        }
        printed
    }

    pub fn finish(self, exit_codes: impl Iterator<Item = Option<i32>>) -> Vec<RankOutput> {
        let finish = |(texts, exit_code): ([Text; 2], _)| {
            let [stdout, stderr] = texts.map(|mut text| {
                text.decode(&[], true);
                text.text
            });
            RankOutput { stdout, stderr, exit_code }
        };
        self.texts.into_iter().zip(exit_codes).map(finish).collect()
    }
}

impl Text {
    fn decode(&mut self, bytes: &[u8], is_last: bool) {
        // The decoder touches all spare room of its target, so it gets a small one.
        let mut piece = String::with_capacity(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let _ = self.decoder.decode_to_string(bytes, &mut piece, is_last);
        self.text.push_str(&piece);
    }
}
