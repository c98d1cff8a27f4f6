//! Packs files for a download, and unpacks those that people hand in.

use super::{Files, too_large};
use crate::finding::Text;
use crate::text;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::time::{DosDateTime, UtcDateTime};
use rawzip::{CompressionMethod, ZipArchive, crc32};
use std::collections::BTreeMap;
use std::num::TryFromIntError;

/// The plainest form of PKWARE's APPNOTE, section 4.3: stored files with their sizes before them, and names in UTF-8.
///
/// `rawzip` puts the sizes after a stored file, which Java's reader refuses, and cuts a name off at a colon.
pub fn zip(files: &BTreeMap<String, Vec<u8>>, unix_seconds: i64) -> Result<Vec<u8>, TryFromIntError> {
    const VERSION: u16 = 20;
    const MADE_ON_UNIX: u16 = 3 << 8 | VERSION;
    const NAME_IS_UTF8: u16 = 1 << 11;
    const STORED: u16 = 0;
    const PLAIN_FILE: u32 = 0o100644 << 16;
    let short = |number: usize| u16::try_from(number).map(u16::to_le_bytes);
    let long = |number: usize| u32::try_from(number).map(u32::to_le_bytes);
    let made = DosDateTime::from(&UtcDateTime::from_unix(unix_seconds));
    let form = [VERSION, NAME_IS_UTF8, STORED, made.packed_time(), made.packed_date()].map(u16::to_le_bytes).concat();

    let (mut archive, mut directory) = (Vec::new(), Vec::new());
    for (name, content) in files {
        let (name, size, offset) = (name.as_bytes(), long(content.len())?, long(archive.len())?);
        let header = [&form[..], &crc32(content).to_le_bytes(), &size, &size, &short(name.len())?, &[0; 2]].concat();
        archive.extend([&b"PK\x03\x04"[..], &header, name, content].concat());
        let (maker, kind) = (MADE_ON_UNIX.to_le_bytes(), PLAIN_FILE.to_le_bytes());
        directory.extend([&b"PK\x01\x02"[..], &maker, &header, &[0; 6], &kind, &offset, name].concat());
    }
    let (count, size, offset) = (short(files.len())?, long(directory.len())?, long(archive.len())?);
    archive.extend([&directory[..], b"PK\x05\x06", &[0; 4], &count, &count, &size, &offset, &[0; 2]].concat());
    Ok(archive)
}

/// `room` is how many bytes the files may still take, each with its name.
pub fn unzip(name: &str, bytes: &[u8], room: &mut usize) -> Result<Files, Text> {
    let damaged = || text!("zip-damaged", name = name);
    let archive = ZipArchive::from_slice(bytes).map_err(|_| damaged())?;
    let (mut entries, mut files) = (archive.entries(), Files::new());
    while let Some(entry) = entries.next_entry().map_err(|_| damaged())? {
        let path = String::from_utf8_lossy(entry.file_path().as_bytes()).replace('\\', "/");
        let size = usize::try_from(entry.uncompressed_size_hint()).unwrap_or(usize::MAX);
        *room = room.checked_sub(size.saturating_add(path.len())).ok_or_else(too_large)?;
        let packed = archive.get_entry(entry.wayfinder()).map_err(|_| damaged())?.data();
        let content = match entry.compression_method() {
            _ if size == 0 => Some(Vec::new()),
            CompressionMethod::STORE => Some(packed.to_vec()),
            CompressionMethod::DEFLATE => decompress_to_vec_with_limit(packed, size).ok(),
            _ => None,
        };
        let content = content.filter(|content| content.len() == size && crc32(content) == entry.crc32());
        files.insert(path, content.ok_or_else(damaged)?.as_slice().into());
    }
    Ok(files)
}
