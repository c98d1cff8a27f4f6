//! Reads PBM, PGM and PPM files, in text and in binary.

use super::bitmap;
use crate::finding::Text;
use crate::{limits, text};

pub fn as_bitmap(file: &[u8]) -> Result<Vec<u8>, Text> {
    let [b'P', kind @ b'1'..=b'6', rest @ ..] = file else { return Err(text!("preview-not-netpbm")) };
    let (mut reader, is_binary, is_bits) = (Reader(rest), *kind > b'3', matches!(kind, b'1' | b'4'));
    let mut size =
        || reader.number(usize::MAX).filter(|size| (1..1 << 24).contains(size)).ok_or(text!("preview-not-netpbm"));
    let (width, height, most) = (size()? as usize, size()? as usize, if is_bits { 1 } else { size()? });
    let channels = if matches!(kind, b'3' | b'6') { 3 } else { 1 };
    if width as u64 * height as u64 > limits::PREVIEWED as u64 {
        return Err(text!("preview-too-large", mebibytes = limits::PREVIEWED >> 20));
    }
    let wanted = width * height * channels;
    // One byte ends the header.
    let data = reader.0.get(1..).unwrap_or_default();
    let values: Box<dyn Iterator<Item = i64>> = match (is_binary, is_bits) {
        (false, _) => Box::new(std::iter::from_fn(|| reader.number(if is_bits { 1 } else { usize::MAX }))),
        (true, true) => Box::new(
            data.chunks_exact(width.div_ceil(8))
                .flat_map(|row| (0..width).map(|x| (row[x / 8] >> (7 - x % 8) & 1).into())),
        ),
        (true, false) if most > 255 => Box::new(data.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair).into())),
        (true, false) => Box::new(data.iter().map(|&byte| byte.into())),
    };
    let mut levels = Vec::new();
    for value in values.take(wanted) {
        if !(0..=most).contains(&value) {
            return Err(text!(
                "preview-out-of-range",
                value = value,
                most = most,
                row = levels.len() / channels / width
            ));
        }
        levels.push(if is_bits { 255 * (1 - value) } else { (255 * value + most / 2) / most } as u8);
    }
    if levels.len() < wanted {
        return Err(text!("preview-cut-short", width = width, height = height, found = levels.len() / channels));
    }
    let pixels = levels.chunks(channels).map(|pixel| pixel.try_into().unwrap_or([pixel[0]; 3]));
    Ok(bitmap::of(width, height, pixels))
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    /// The next one after any spaces and comments, of at most so many characters.
    fn number(&mut self, most: usize) -> Option<i64> {
        self.0 = self.0.trim_ascii_start();
        while self.0.starts_with(b"#") {
            self.0 = self.0[self.0.iter().position(|byte| b"\r\n".contains(byte))?..].trim_ascii_start();
        }
        let length = self.0.iter().take(most).take_while(|byte| byte.is_ascii_digit() || **byte == b'-').count();
        str::from_utf8(self.0.split_off(..length)?).ok()?.parse().ok()
    }
}
