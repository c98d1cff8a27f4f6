//! Takes a load or a store apart.

use crate::toolchain::c::lower::LowerError;
use crate::toolchain::c::lower::function::{Address, address_of};
use wasmparser::BinaryReader;

pub struct Access<'a> {
    pub address: Address,
    pub offset: u32,
    pub size: u32,
    pub writes: bool,
    opcode: &'a [u8],
    /// Empty unless it moves one lane of a vector.
    lane: &'a [u8],
}

impl<'a> Access<'a> {
    /// `instruction` has the bytes of just one. This goes by the opcode, as `address_of` does.
    pub fn of(instruction: &'a [u8]) -> Result<Option<Access<'a>>, LowerError> {
        let mut reader = BinaryReader::new(instruction, 0);
        let address = address_of(reader.clone())?;
        if address == Address::None {
            return Ok(None);
        }
        let (size, writes) = match reader.read_u8()? {
            0xfd => {
                let opcode = reader.read_var_u32()?;
                let size = match opcode {
                    7 | 84 | 88 => 1,
                    8 | 85 | 89 => 2,
                    9 | 86 | 90 | 92 => 4,
                    1..=6 | 10 | 87 | 91 | 93 => 8,
                    _ => 16,
                };
                (size, matches!(opcode, 11 | 88..=91))
            }
            opcode => {
                let size = match opcode {
                    0x2c | 0x2d | 0x30 | 0x31 | 0x3a | 0x3c => 1,
                    0x2e | 0x2f | 0x32 | 0x33 | 0x3b | 0x3d => 2,
                    0x28 | 0x2a | 0x34..=0x36 | 0x38 | 0x3e => 4,
                    _ => 8,
                };
                (size, address != Address::OnTop)
            }
        };
        let opcode = &instruction[..reader.current_position()];
        let (_alignment, offset) = (reader.read_var_u32()?, reader.read_var_u32()?);
        Ok(Some(Access { address, offset, size, writes, opcode, lane: &instruction[reader.current_position()..] }))
    }

    /// The same instruction without its offset.
    pub fn encode(&self, bytes: &mut Vec<u8>) {
        [self.opcode, &[0, 0], self.lane].into_iter().for_each(|part| bytes.extend_from_slice(part));
    }
}
