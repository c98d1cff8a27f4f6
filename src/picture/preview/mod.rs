//! What a file that the program wrote looks like. Its extension says what it is meant to be.

mod bitmap;
mod netpbm;
mod table;
#[cfg(test)]
mod tests;

pub use table::{Table, label};

use crate::finding::Text;
use crate::{limits, text};

#[derive(Debug, PartialEq)]
pub enum Preview {
    /// In a format that browsers show.
    Image {
        media_type: &'static str,
        bytes: Vec<u8>,
    },
    Table(Table),
}

#[derive(Clone, Copy)]
enum Format {
    Shown(&'static str),
    Netpbm,
    Table,
}

pub const SVG: &str = "image/svg+xml";
pub const BMP: &str = "image/bmp";

fn format_of(name: &str) -> Option<Format> {
    Some(match &*name.rsplit_once('.')?.1.to_ascii_lowercase() {
        "png" => Format::Shown("image/png"),
        "jpg" | "jpeg" => Format::Shown("image/jpeg"),
        "gif" => Format::Shown("image/gif"),
        "bmp" => Format::Shown(BMP),
        "svg" => Format::Shown(SVG),
        "pbm" | "pgm" | "ppm" | "pnm" => Format::Netpbm,
        "csv" | "tsv" => Format::Table,
        _ => return None,
    })
}

pub fn has_preview(name: &str) -> bool {
    format_of(name).is_some()
}

/// An `Err` says why there is none.
pub fn preview(name: &str, bytes: &[u8]) -> Result<Preview, Text> {
    match format_of(name) {
        _ if bytes.is_empty() => Err(text!("preview-empty")),
        _ if bytes.len() > limits::PREVIEWED => Err(text!("preview-too-large", mebibytes = limits::PREVIEWED >> 20)),
        Some(Format::Shown(media_type)) => Ok(Preview::Image { media_type, bytes: bytes.into() }),
        Some(Format::Netpbm) => netpbm::as_bitmap(bytes).map(|bytes| Preview::Image { media_type: BMP, bytes }),
        _ => Ok(Preview::Table(Table::read(&String::from_utf8_lossy(bytes)))),
    }
}
