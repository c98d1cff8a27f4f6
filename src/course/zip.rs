//! Packs files for a download.

use rawzip::ZipArchiveWriter;
use std::collections::BTreeMap;
use std::io::Write;

/// The files are stored as they are: they are small, and a compressor would slow down every first visit.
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
