//! Makes the files of programs that write images through `png.h`. `assets/guest/libc/png.c` collects their rows.

use super::Guest;
use crate::mpi::abi::{In, Opaque, Out};
use crate::mpi::{Result, functions};
use std::rc::Rc;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const WITH_PALETTE: i32 = 3;
const COMPRESSION_LEVEL: u8 = 3;

functions!(
    /// Writes the file if it fits, and returns its length.
    #[is(TellsNothing)]
    async fn mpilab_encode_png(
        guest: &Rc<Guest>,
        into: Out<Opaque>,
        room: i64,
        pixels: In<Opaque>,
        row_bytes: i64,
        width: i32,
        height: i32,
        depth: i32,
        colour_type: i32,
        palette: In<Opaque>,
        colours: i32,
    ) -> Result<i64> {
        let mpi = &guest.mpi;
        let pixels = mpi.read_bytes("pixels", pixels.address, (row_bytes as u64).saturating_mul(height as u64))?;
        let palette = mpi.read_bytes("palette", palette.address, 3 * u64::from(colours as u16))?;
        // Each row starts with the number of its filter, and 0 is none.
        let rows: Vec<u8> =
            pixels.chunks(row_bytes.max(1) as usize).flat_map(|row| [&[0], row]).flatten().copied().collect();
        let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &[depth as u8, colour_type as u8, 0, 0, 0]];

        let mut file = SIGNATURE.to_vec();
        add_chunk(&mut file, b"IHDR", &header.concat());
        if colour_type == WITH_PALETTE {
            add_chunk(&mut file, b"PLTE", &palette);
        }
        add_chunk(&mut file, b"IDAT", &miniz_oxide::deflate::compress_to_vec_zlib(&rows, COMPRESSION_LEVEL));
        add_chunk(&mut file, b"IEND", &[]);
        if file.len() as i64 <= room {
            mpi.write_bytes("into", into.address, &file)?;
        }
        Ok(file.len() as i64)
    }
);

fn add_chunk(file: &mut Vec<u8>, kind: &[u8; 4], data: &[u8]) {
    file.extend((data.len() as u32).to_be_bytes());
    let start = file.len();
    file.extend(kind.iter().chain(data));
    file.extend(rawzip::crc32(&file[start..]).to_be_bytes());
}
