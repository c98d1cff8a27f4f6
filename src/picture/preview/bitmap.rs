//! Writes pixels as a BMP file, the simplest that browsers show.

const HEADERS: usize = 54;

/// `pixels` has red, green and blue, row by row from the top.
pub fn of(width: usize, height: usize, mut pixels: impl Iterator<Item = [u8; 3]>) -> Vec<u8> {
    let row = (3 * width).next_multiple_of(4);
    // One plane of 24 bits. A negative height puts the first row at the top.
    let words = [HEADERS + row * height, 0, HEADERS, 40, width, height.wrapping_neg(), 24 << 16 | 1, 0, 0, 0, 0, 0, 0];
    let mut file = b"BM".to_vec();
    file.extend(words.iter().flat_map(|&word| (word as u32).to_le_bytes()));
    for done in 1..=height {
        file.extend(pixels.by_ref().take(width).flat_map(|[red, green, blue]| [blue, green, red]));
        file.resize(HEADERS + done * row, 0);
    }
    file
}
