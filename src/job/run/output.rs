//! What the ranks print: as text, within the limit, and in portions that give its order.

use crate::job::{Portion, RankOutput};
use crate::limits;
use crate::mpi::Rank;
use crate::progress::{Printed, Stream};
use encoding_rs::{Decoder, UTF_8};

pub struct Output {
    /// By rank: standard output, then standard error.
    texts: Vec<[Text; 2]>,
    /// As they arrived, each with the time at which its rank wrote it.
    portions: Vec<(f64, Portion)>,
    /// How many of them the page has.
    shown: usize,
    room: usize,
}

struct Text {
    /// Holds the start of a character whose end is in the next write.
    decoder: Decoder,
    text: String,
    /// The index of its last portion.
    last: Option<usize>,
}

impl Output {
    pub fn new(ranks: usize) -> Output {
        let text = || Text { decoder: UTF_8.new_decoder_without_bom_handling(), text: String::new(), last: None };
        let texts = (0..ranks).map(|_| [text(), text()]).collect();
        Output { texts, portions: Vec::new(), shown: 0, room: limits::OUTPUT }
    }

    /// Whether all of `bytes` was within the limit.
    pub fn write(&mut self, rank: Rank, stream: Stream, bytes: &[u8], at_ms: f64) -> bool {
        let kept = &bytes[..bytes.len().min(self.room)];
        self.room -= kept.len();
        self.decode(rank, stream, Some(kept), at_ms);
        kept.len() == bytes.len()
    }

    pub fn take_unshown(&mut self) -> Vec<Printed> {
        let unshown = self.portions[std::mem::replace(&mut self.shown, self.portions.len())..].to_vec();
        let printed = |Portion { rank, stream, bytes }| Printed {
            rank,
            stream,
            text: self.texts[rank.index()][stream as usize].text[bytes].to_owned(),
        };
        by_time(unshown).map(printed).collect()
    }

    pub fn finish(mut self, ends: impl Iterator<Item = (Option<i32>, u64)>) -> (Vec<RankOutput>, Vec<Portion>) {
        for rank in (0..self.texts.len() as u32).map(Rank) {
            for stream in [Stream::Stdout, Stream::Stderr] {
                self.decode(rank, stream, None, f64::INFINITY);
            }
        }
        let finish = |(texts, (exit_code, work)): ([Text; 2], _)| {
            let [stdout, stderr] = texts.map(|text| text.text);
            RankOutput { stdout, stderr, exit_code, work }
        };
        (self.texts.into_iter().zip(ends).map(finish).collect(), by_time(self.portions).collect())
    }

    /// `None` ends the stream.
    fn decode(&mut self, rank: Rank, stream: Stream, bytes: Option<&[u8]>, at_ms: f64) {
        let Text { decoder, text, last } = &mut self.texts[rank.index()][stream as usize];
        let (bytes, is_last, start) = (bytes.unwrap_or_default(), bytes.is_none(), text.len());
        // The decoder touches all spare room of its target, so it gets a small one.
        let mut piece = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let _ = decoder.decode_to_string(bytes, &mut piece, is_last);
        text.push_str(&piece);
        match last.filter(|&last| last >= self.shown.max(limits::ORDERED_WRITES)) {
            Some(last) => self.portions[last].1.bytes.end = text.len(),
            None if piece.is_empty() => {}
            None => {
                *last = Some(self.portions.len());
                self.portions.push((at_ms, Portion { rank, stream, bytes: start..text.len() }));
            }
        }
    }
}

/// Those with the same time stay in the order of their arrival.
fn by_time(mut portions: Vec<(f64, Portion)>) -> impl Iterator<Item = Portion> {
    portions.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    portions.into_iter().map(|(_, portion)| portion)
}
