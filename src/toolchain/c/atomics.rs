//! Whether an object file had atomic operations, which the compiler makes plain ones for a memory without threads.

use wasmparser::{BinaryReader, Parser, Payload, Result};

/// It then forbids the feature `shared-mem`, as it also does for thread-local variables.
pub fn had_atomics(object: &[u8]) -> bool {
    Parser::new(0).parse_all(object).any(|payload| match payload {
        Ok(Payload::CustomSection(section)) if section.name() == "target_features" => {
            forbids_shared_memory(BinaryReader::new(section.data(), 0)).unwrap_or(false)
        }
        _ => false,
    })
}

fn forbids_shared_memory(mut features: BinaryReader) -> Result<bool> {
    for _ in 0..features.read_var_u32()? {
        if (features.read_u8()?, features.read_string()?) == (b'-', "shared-mem") {
            return Ok(true);
        }
    }
    Ok(false)
}
