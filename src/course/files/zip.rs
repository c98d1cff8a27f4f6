//! Packs files for a download, and unpacks those that people hand in.

use super::{Content, Files, too_large};
use crate::finding::Text;
use crate::text;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::time::{DosDateTime, UtcDateTime};
use rawzip::{CompressionMethod, ReaderAt, ZipArchive, ZipFileHeaderRecord, ZipLocator, crc32};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::TryFromIntError;
use std::ops::Range;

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

pub fn is_zip(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".zip")
}

/// What a zip's directory says of a file's content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Packed {
    pub size: u64,
    packed_size: u64,
    is_deflated: bool,
    checksum: u32,
}

impl Packed {
    fn of(entry: &ZipFileHeaderRecord) -> (String, Packed) {
        let path = String::from_utf8_lossy(entry.file_path().as_bytes()).replace('\\', "/");
        let (size, packed_size) = (entry.uncompressed_size_hint(), entry.compressed_size_hint());
        let is_deflated = entry.compression_method() == CompressionMethod::DEFLATE;
        (path, Packed { size, packed_size, is_deflated, checksum: entry.crc32() })
    }

    /// Any other method than deflating, and a password, show as a wrong checksum.
    fn unpack(&self, data: &[u8]) -> Option<Content> {
        let content = match usize::try_from(self.size).ok()? {
            0 => Vec::new(),
            size if self.is_deflated => decompress_to_vec_with_limit(data, size).ok()?,
            _ => data.to_vec(),
        };
        (content.len() as u64 == self.size && crc32(&content) == self.checksum).then(|| Content(content.into()))
    }

    /// From the bytes that `list` gave for it, which start with a header (APPNOTE, section 4.3.7).
    pub fn unpack_record(&self, record: &[u8]) -> Option<Content> {
        let length = |at: usize| Some(usize::from(u16::from_le_bytes(*record.get(at..)?.first_chunk()?)));
        let data = record.get(30 + length(26)? + length(28)?..)?;
        self.unpack(data.get(..usize::try_from(self.packed_size).ok()?)?)
    }
}

/// `room` is how many bytes the files may still take, each with its name.
pub fn unzip(name: &str, bytes: &[u8], room: &mut usize) -> Result<Files, Text> {
    let damaged = || text!("zip-damaged", name = name);
    let archive = ZipArchive::from_slice(bytes).map_err(|_| damaged())?;
    let (mut entries, mut files) = (archive.entries(), Files::new());
    while let Some(entry) = entries.next_entry().map_err(|_| damaged())? {
        let (path, packed) = Packed::of(&entry);
        let size = usize::try_from(packed.size).unwrap_or(usize::MAX);
        *room = room.checked_sub(size.saturating_add(path.len())).ok_or_else(too_large)?;
        let data = archive.get_entry(entry.wayfinder()).map_err(|_| damaged())?.data();
        files.insert(path, packed.unpack(data).ok_or_else(damaged)?);
    }
    Ok(files)
}

/// How much of a zip's end `list` needs. It holds the directory of some 50,000 files.
pub const DIRECTORY_BYTES: u64 = 8 << 20;

/// The last bytes of a file, from `start` on.
struct Tail<'a> {
    start: u64,
    bytes: &'a [u8],
}

impl ReaderAt for Tail<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> std::io::Result<usize> {
        self.bytes.read_at(buffer, offset.checked_sub(self.start).ok_or(std::io::ErrorKind::InvalidInput)?)
    }
}

/// Each file's path and place in a zip of `length` bytes that ends in `tail`, so that it can be unpacked alone.
pub fn list(tail: &[u8], length: u64) -> Option<Vec<(String, Range<u64>, Packed)>> {
    let tail = Tail { start: length.checked_sub(tail.len() as u64)?, bytes: tail };
    let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
    let archive = ZipLocator::new().locate_in_reader(tail, &mut buffer, length).ok()?;
    let (mut entries, mut files) = (archive.entries(&mut buffer), Vec::new());
    while let Some(entry) = entries.next_entry().ok()? {
        let (path, packed) = Packed::of(&entry);
        files.push((path, entry.local_header_offset()..archive.directory_offset(), packed));
    }
    files.sort_by_key(|(_, bytes, _)| bytes.start);
    for next in 1..files.len() {
        files[next - 1].1.end = files[next].1.start;
    }
    Some(files)
}
