//! One entry of DWARF's tree, with the few questions that are asked of it.

use super::{Reader, Unit};
use gimli::{AttributeValue, DebuggingInformationEntry, DwAt, DwTag, Operation, constants as dwarf};
use std::ops::Range;

#[derive(Clone)]
pub struct Entry<'a> {
    pub unit: Unit<'a>,
    pub entry: DebuggingInformationEntry<Reader<'a>>,
}

/// The same for every [`Entry`] that stands for one entry.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Reference(gimli::UnitSectionOffset);

#[derive(Clone, Copy, PartialEq)]
pub enum Location {
    Address(u64),
    /// `offset` bytes into the stack object that lies `object` bytes into the frame.
    Frame {
        object: i64,
        offset: Option<u64>,
    },
    /// At the address that is stored at this offset in the frame.
    Behind(u64),
    Unknown,
}

impl Reference {
    pub fn entry<'a>(self, mut units: impl Iterator<Item = Unit<'a>>) -> gimli::Result<Entry<'a>> {
        let found = units.find_map(|unit| Some((unit, self.0.to_unit_offset(&unit)?)));
        let (unit, offset) = found.ok_or(gimli::Error::MissingUnitDie)?;
        Ok(Entry { unit, entry: unit.unit.entry(offset)? })
    }
}

impl<'a> Entry<'a> {
    pub fn tag(&self) -> DwTag {
        self.entry.tag()
    }

    pub fn reference(&self) -> Reference {
        Reference(self.entry.offset().to_unit_section_offset(&self.unit))
    }

    pub fn has(&self, attribute: DwAt) -> bool {
        self.entry.has_attr(attribute)
    }

    pub fn number(&self, attribute: DwAt) -> Option<u64> {
        self.entry.attr_value_raw(attribute)?.udata_value()
    }

    /// The bits of a constant's value.
    pub fn constant(&self) -> Option<u64> {
        match self.entry.attr_value_raw(dwarf::DW_AT_const_value)? {
            AttributeValue::Sdata(number) => Some(number as u64),
            other => other.udata_value(),
        }
    }

    pub fn name(&self) -> gimli::Result<Option<String>> {
        let name = self.entry.attr_value(dwarf::DW_AT_name).map(|name| self.unit.attr_string(name)).transpose()?;
        Ok(name.map(|name| name.to_string_lossy().into_owned()))
    }

    pub fn follow(&self, attribute: DwAt) -> gimli::Result<Option<Entry<'a>>> {
        let Some(AttributeValue::UnitRef(offset)) = self.entry.attr_value(attribute) else { return Ok(None) };
        Ok(Some(Entry { unit: self.unit, entry: self.unit.unit.entry(offset)? }))
    }

    pub fn children(&self) -> gimli::Result<Vec<Entry<'a>>> {
        let mut tree = self.unit.unit.entries_tree(Some(self.entry.offset()))?;
        let (mut children, mut found) = (tree.root()?.children(), Vec::new());
        while let Some(child) = children.next()? {
            found.push(Entry { unit: self.unit, entry: child.entry().clone() });
        }
        Ok(found)
    }

    /// The code of a function or block; none if the linker dropped it.
    pub fn code(&self) -> gimli::Result<Vec<Range<u64>>> {
        if let Some(AttributeValue::Addr(start)) = self.entry.attr_value(dwarf::DW_AT_low_pc) {
            let end = self.number(dwarf::DW_AT_high_pc).and_then(|length| start.checked_add(length));
            return Ok(end.map(|end| start..end).into_iter().collect());
        }
        let (mut ranges, mut found) = (self.unit.die_ranges(&self.entry)?, Vec::new());
        while let Some(range) = ranges.next()? {
            found.push(range.begin..range.end);
        }
        Ok(found)
    }

    /// The operations of a location that is the same throughout the entry's scope.
    fn operations(&self, attribute: DwAt) -> gimli::Result<Vec<Operation<Reader<'a>>>> {
        let Some(expression) = self.entry.attr_value(attribute).and_then(|it| it.exprloc_value()) else {
            return Ok(Vec::new());
        };
        let (mut operations, mut found) = (expression.operations(self.unit.encoding()), Vec::new());
        while let Some(operation) = operations.next()? {
            found.push(operation);
        }
        Ok(found)
    }

    pub fn frame_pointer(&self) -> gimli::Result<Option<u32>> {
        Ok(match self.operations(dwarf::DW_AT_frame_base)?[..] {
            [Operation::WasmLocal { index }, ..] => Some(index),
            _ => None,
        })
    }

    pub fn location(&self) -> gimli::Result<Location> {
        Ok(match self.operations(dwarf::DW_AT_location)?[..] {
            [Operation::Address { address }] if address < 1 << 32 => Location::Address(address),
            [Operation::FrameOffset { offset }] => Location::Frame { object: offset, offset: None },
            [Operation::FrameOffset { offset }, Operation::PlusConstant { value }] => {
                Location::Frame { object: offset, offset: Some(value) }
            }
            [Operation::FrameOffset { offset }, Operation::Deref { .. }] => Location::Behind(offset as u64),
            [Operation::FrameOffset { offset }, Operation::PlusConstant { value }, Operation::Deref { .. }] => {
                Location::Behind((offset as u64).wrapping_add(value))
            }
            _ => Location::Unknown,
        })
    }
}
