//! LLVM's bitstream: nested blocks of records, whose layouts the stream itself defines.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_LAYOUT: u64 = 2;
const PLAIN_RECORD: u64 = 3;
/// The block that defines layouts for other blocks.
const LAYOUTS_BLOCK: u64 = 0;
const NAMES_BLOCK: u64 = 23;
const WORD: usize = 32;

#[derive(Clone, Copy)]
enum Field {
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    /// A length, and then so many of the next field.
    Array,
    Letter,
    Blob,
}

type Layout = Rc<[Field]>;

/// Copies a stream, while its user reads, changes or leaves out the parts. Each method gives `None` for a damaged one.
pub struct Copier<'a> {
    input: &'a [u8],
    /// In bits, as is `written`.
    position: usize,
    output: Vec<u8>,
    written: usize,
    blocks: Vec<Block>,
    shared_layouts: HashMap<u64, Vec<Layout>>,
}

struct Block {
    id_width: u32,
    layouts: Vec<Layout>,
    /// Where its length stands in the output.
    length_at: usize,
}

pub enum Entry {
    /// Enter it, copy it or leave it out.
    Block(Header),
    /// Keep it, replace it or leave it out. Its code and operands are in the caller's list.
    Record(Range<usize>),
    End,
}

pub struct Header {
    pub kind: u64,
    id_width: u32,
    words: usize,
}

impl<'a> Copier<'a> {
    pub fn new(input: &'a [u8]) -> Option<Copier<'a>> {
        let output = input.get(..WORD / 8)?.to_vec();
        let blocks = vec![Block { id_width: 2, layouts: Vec::new(), length_at: 0 }];
        Some(Copier { input, position: WORD, output, written: WORD, blocks, shared_layouts: HashMap::new() })
    }

    /// The table of the symbols' names, which is the one record of a block at the end.
    pub fn names(input: &'a [u8]) -> Option<&'a [u8]> {
        let mut reader = Copier::new(input)?;
        let header = loop {
            let Entry::Block(header) = reader.next(&mut Vec::new())? else { return None };
            if header.kind == NAMES_BLOCK {
                break header;
            }
            reader.leave_out(header);
        };
        (reader.fixed(header.id_width)? == DEFINE_LAYOUT).then(|| reader.layout())??;
        reader.fixed(header.id_width)?;
        let length = reader.variable(6)? as usize;
        input.get(reader.position.next_multiple_of(WORD) / 8..)?.get(..length)
    }

    pub fn finish(self) -> Vec<u8> {
        self.output
    }

    /// `record` gets a record's code, followed by its operands.
    pub fn next(&mut self, record: &mut Vec<u64>) -> Option<Entry> {
        loop {
            let start = self.position;
            if self.blocks.len() == 1 && start + WORD > self.input.len() * 8 {
                return Some(Entry::End);
            }
            match self.fixed(self.blocks.last()?.id_width)? {
                END_BLOCK => return self.leave(),
                ENTER_BLOCK => match self.header()? {
                    header @ Header { kind: LAYOUTS_BLOCK, .. } => self.take_layouts(header)?,
                    header => return Some(Entry::Block(header)),
                },
                DEFINE_LAYOUT => {
                    let layout = self.layout()?;
                    self.blocks.last_mut()?.layouts.push(layout);
                    self.keep(start..self.position)?;
                }
                id => return self.record(id, record).map(|()| Entry::Record(start..self.position)),
            }
        }
    }

    pub fn enter(&mut self, header: Header) -> Option<()> {
        self.put_header(&header)?;
        let layouts = self.shared_layouts.get(&header.kind).cloned().unwrap_or_default();
        self.blocks.push(Block { id_width: header.id_width, layouts, length_at: self.output.len() - WORD / 8 });
        Some(())
    }

    pub fn copy(&mut self, header: Header) -> Option<()> {
        self.put_header(&header)?;
        let start = self.position / 8;
        self.leave_out(header);
        self.output.extend(self.input.get(start..self.position / 8)?);
        self.written = self.output.len() * 8;
        Some(())
    }

    pub fn leave_out(&mut self, header: Header) {
        self.position = self.position.saturating_add(header.words.saturating_mul(WORD));
    }

    pub fn keep(&mut self, bits: Range<usize>) -> Option<()> {
        for start in bits.clone().step_by(WORD) {
            let width = WORD.min(bits.end - start) as u32;
            self.put(self.bits_at(start, width)?, width);
        }
        Some(())
    }

    pub fn write(&mut self, record: &[u64]) -> Option<()> {
        let (&code, operands) = record.split_first()?;
        self.put(PLAIN_RECORD, self.blocks.last()?.id_width);
        [code, operands.len() as u64].iter().chain(operands).for_each(|&number| self.put_variable(number, 6));
        Some(())
    }

    fn header(&mut self) -> Option<Header> {
        let (kind, id_width) = (self.variable(8)?, self.variable(4)? as u32);
        self.position = self.position.next_multiple_of(WORD);
        Some(Header { kind, id_width, words: self.fixed(WORD as u32)? as usize })
    }

    fn leave(&mut self) -> Option<Entry> {
        let block = self.blocks.pop().filter(|_| !self.blocks.is_empty())?;
        self.position = self.position.next_multiple_of(WORD);
        self.put(END_BLOCK, block.id_width);
        self.align();
        let (length, content) = self.output[block.length_at..].split_at_mut(WORD / 8);
        length.copy_from_slice(&((content.len() * 8 / WORD) as u32).to_le_bytes());
        Some(Entry::End)
    }

    fn take_layouts(&mut self, header: Header) -> Option<()> {
        let (start, id_width, mut record) = (self.position, header.id_width, Vec::new());
        loop {
            match self.fixed(id_width)? {
                END_BLOCK => break,
                DEFINE_LAYOUT => {
                    let layout = self.layout()?;
                    // The record before them names the kind of block that they are for.
                    self.shared_layouts.entry(*record.get(1)?).or_default().push(layout);
                }
                id => self.record(id, &mut record)?,
            }
        }
        self.position = start;
        self.copy(header)
    }

    fn layout(&mut self) -> Option<Layout> {
        let field = |copier: &mut Self| match copier.fixed(1)? {
            1 => copier.variable(8).map(Field::Literal),
            _ => match copier.fixed(3)? {
                1 => Some(Field::Fixed(copier.variable(5)? as u32)),
                2 => Some(Field::Variable(copier.variable(5)? as u32)),
                3 => Some(Field::Array),
                4 => Some(Field::Letter),
                5 => Some(Field::Blob),
                _ => None,
            },
        };
        (0..self.variable(5)?).map(|_| field(self)).collect()
    }

    fn record(&mut self, id: u64, record: &mut Vec<u64>) -> Option<()> {
        record.clear();
        let layout: Layout = match id.checked_sub(PLAIN_RECORD + 1) {
            Some(index) => self.blocks.last()?.layouts.get(index as usize)?.clone(),
            None => [Field::Variable(6), Field::Array, Field::Variable(6)].into(),
        };
        let mut fields = layout.iter().copied();
        while let Some(field) = fields.next() {
            let (count, element) = match field {
                Field::Array => (self.variable(6).filter(|&it| it < self.input.len() as u64 * 8)?, fields.next()?),
                _ => (1, field),
            };
            for _ in 0..count {
                record.push(self.scalar(element)?);
            }
        }
        Some(())
    }

    /// Blobs stand only in blocks that are copied whole.
    fn scalar(&mut self, field: Field) -> Option<u64> {
        match field {
            Field::Literal(value) => Some(value),
            Field::Fixed(width) => self.fixed(width),
            Field::Variable(width) => self.variable(width),
            Field::Letter => self.fixed(6),
            Field::Array | Field::Blob => None,
        }
    }

    fn bits_at(&self, position: usize, width: u32) -> Option<u64> {
        let rest = self.input.get(position / 8..).filter(|_| width as usize <= WORD)?;
        let word = rest.first_chunk().map_or_else(
            || rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
            |&bytes| u64::from_le_bytes(bytes),
        );
        Some(word >> (position % 8) & ((1 << width) - 1))
    }

    fn fixed(&mut self, width: u32) -> Option<u64> {
        let value = self.bits_at(self.position, width)?;
        self.position += width as usize;
        Some(value)
    }

    /// In chunks whose top bit says that another follows.
    fn variable(&mut self, width: u32) -> Option<u64> {
        let (payload, mut value) = (width.checked_sub(1).filter(|&payload| payload > 0)?, 0);
        for shift in (0..u64::BITS).step_by(payload as usize) {
            let chunk = self.fixed(width)?;
            value |= (chunk & ((1 << payload) - 1)) << shift;
            if chunk >> payload == 0 {
                return Some(value);
            }
        }
        None
    }

    fn put_header(&mut self, header: &Header) -> Option<()> {
        self.put(ENTER_BLOCK, self.blocks.last()?.id_width);
        self.put_variable(header.kind, 8);
        self.put_variable(header.id_width.into(), 4);
        self.align();
        self.put(header.words as u64, WORD as u32);
        Some(())
    }

    fn put(&mut self, value: u64, width: u32) {
        let (first, shifted) = (self.written / 8, value << (self.written % 8));
        self.written += width as usize;
        self.output.resize(self.written.div_ceil(8), 0);
        self.output[first..].iter_mut().zip(shifted.to_le_bytes()).for_each(|(byte, bits)| *byte |= bits);
    }

    fn put_variable(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.put(value % more + more, width);
            value /= more;
        }
        self.put(value, width);
    }

    fn align(&mut self) {
        self.put(0, (self.written.next_multiple_of(WORD) - self.written) as u32);
    }
}
