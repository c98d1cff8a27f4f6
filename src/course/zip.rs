//! Packs files for a download, and unpacks those that people hand in.

use super::files::{Files, too_large};
use crate::check::Text;
use crate::text;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};
use std::collections::BTreeMap;
use std::io::Write;

/// The files are stored as they are: they are small.
pub fn zip(files: &BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, content) in files {
        let (mut entry, settings) = archive.new_file(name.as_str()).unix_permissions(0o644).start()?;
        let mut writer = settings.wrap(&mut entry);
        writer.write_all(content)?;
        let (_, descriptor) = writer.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()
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
        let content = content.filter(|content| content.len() == size && rawzip::crc32(content) == entry.crc32());
        files.insert(path, content.ok_or_else(damaged)?.as_slice().into());
    }
    Ok(files)
}
