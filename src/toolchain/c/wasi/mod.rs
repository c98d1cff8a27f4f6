//! The part of WASI preview 1 that clang and the linker use, over files in memory.

mod files;

pub use files::{Files, Lookups, normal_path};

use std::collections::BTreeMap;

/// The memory of the tool, which is trusted to stay inside it.
pub trait Memory {
    fn read(&self, address: u64, into: &mut [u8]);
    fn write(&self, address: u64, bytes: &[u8]);
}

/// One run of a tool.
pub struct Process<'a> {
    /// Each ends in NUL.
    arguments: Vec<String>,
    files: &'a mut Files,
    open: BTreeMap<u64, OpenFile>,
    /// Standard output and standard error.
    pub output: Vec<u8>,
}

struct OpenFile {
    path: String,
    position: usize,
}

#[derive(Clone, Copy)]
enum Errno {
    BadDescriptor = 8,
    Exists = 20,
    Invalid = 28,
    NoEntry = 44,
    NoSpace = 51,
    NotImplemented = 52,
    NotSeekable = 70,
}

type Result<T = ()> = std::result::Result<T, Errno>;

const ROOT: u64 = 3;
const CHARACTER_DEVICE: u64 = 2;
const DIRECTORY: u64 = 3;
const REGULAR_FILE: u64 = 4;
const CREATE: u64 = 1;
const EXCLUSIVE: u64 = 4;
const TRUNCATE: u64 = 8;
/// A flood of diagnostics is cut here.
const LONGEST_OUTPUT: usize = 1 << 20;

impl<'a> Process<'a> {
    pub fn new(arguments: &[String], files: &'a mut Files) -> Process<'a> {
        let arguments = arguments.iter().map(|argument| format!("{argument}\0")).collect();
        let open = BTreeMap::from([(ROOT, OpenFile { path: String::new(), position: 0 })]);
        Process { arguments, files, open, output: Vec::new() }
    }

    /// Serves one import, and returns its error number.
    pub fn call(&mut self, memory: &dyn Memory, function: &str, arguments: &[i64]) -> u16 {
        // Most are 32-bit addresses, which arrive signed.
        let unsigned: Vec<u64> = arguments.iter().map(|&argument| u64::from(argument as u32)).collect();
        self.serve(&Tool(memory), function, &unsigned).map_or_else(|errno| errno as u16, |()| 0)
    }

    fn serve(&mut self, tool: &Tool, function: &str, arguments: &[u64]) -> Result {
        match (function, arguments) {
            ("args_sizes_get", &[count, size]) => {
                tool.set_size(count, self.arguments.len());
                tool.set_size(size, self.arguments.concat().len());
            }
            ("args_get", &[table, mut text]) => {
                for (slot, argument) in (table..).step_by(4).zip(&self.arguments) {
                    tool.set_size(slot, text as usize);
                    tool.0.write(text, argument.as_bytes());
                    text += argument.len() as u64;
                }
            }
            ("environ_sizes_get", &[count, size]) => [count, size].into_iter().for_each(|at| tool.set_size(at, 0)),
            // A fixed clock and no randomness make builds repeatable.
            ("clock_time_get", &[_, _, time]) => tool.set_words(time, &[0]),
            ("environ_get" | "random_get" | "fd_filestat_set_times" | "path_create_directory", _) => {}
            ("fd_prestat_get", &[ROOT, into]) => tool.set_words(into, &[1 << 32]),
            ("fd_prestat_get", _) => return Err(Errno::BadDescriptor),
            ("fd_prestat_dir_name", &[ROOT, into, _]) => tool.0.write(into, b"/"),
            ("fd_fdstat_get", &[fd, into]) => tool.set_words(into, &[self.status_of(fd)?[2], u64::MAX, u64::MAX]),
            ("fd_filestat_get", &[fd, into]) => tool.set_words(into, &self.status_of(fd)?),
            ("path_filestat_get", &[_, _, path, length, into]) => {
                let path = tool.text(path, length);
                self.files.note_lookup(&path);
                tool.set_words(into, &self.status(&path)?)
            }
            ("path_open", &[_, _, path, length, flags, _, _, _, fd]) => {
                tool.set_size(fd, self.open(tool.text(path, length), flags)? as usize)
            }
            ("fd_close", &[fd]) => drop(self.open.remove(&fd)),
            ("fd_read", &[fd, vectors, count, done]) => {
                let length = self.read(tool, fd, tool.vectors(vectors, count), self.file(fd)?.position)?;
                self.seek(fd, length as i64, 1)?;
                tool.set_size(done, length);
            }
            ("fd_pread", &[fd, vectors, count, position, done]) => {
                tool.set_size(done, self.read(tool, fd, tool.vectors(vectors, count), position as usize)?)
            }
            ("fd_write", &[fd, vectors, count, done]) => {
                let lengths = tool.vectors(vectors, count).into_iter().map(|vector| self.write(tool, fd, vector));
                tool.set_size(done, lengths.sum::<Result<usize>>()?);
            }
            // LLVM then builds an object in memory, and not with thousands of small writes and seeks.
            ("fd_seek", &[fd, ..]) if self.status_of(fd)?[4] == 0 => return Err(Errno::NotSeekable),
            ("fd_seek", &[fd, offset, whence, into]) => {
                tool.set_words(into, &[self.seek(fd, (offset as i32).into(), whence)? as u64])
            }
            ("fd_filestat_set_size", &[fd, size]) => resize(self.content(fd)?, size as usize)?,
            ("path_unlink_file", &[_, path, length]) => {
                self.files.remove(&tool.text(path, length)).ok_or(Errno::NoEntry)?;
            }
            ("path_rename", &[_, from, from_length, _, to, to_length]) => {
                let content = self.files.remove(&tool.text(from, from_length)).ok_or(Errno::NoEntry)?;
                self.files.insert(&tool.text(to, to_length), content);
            }
            ("path_readlink", _) => return Err(Errno::Invalid),
            _ => return Err(Errno::NotImplemented),
        }
        Ok(())
    }

    fn open(&mut self, path: String, flags: u64) -> Result<u64> {
        self.files.note_lookup(&path);
        match self.status(&path) {
            Ok(_) if flags & EXCLUSIVE != 0 => return Err(Errno::Exists),
            Ok(_) if flags & TRUNCATE == 0 => {}
            Err(errno) if flags & CREATE == 0 => return Err(errno),
            _ => self.files.insert(&path, Vec::new()),
        }
        let fd = self.open.last_key_value().map_or(ROOT, |(fd, _)| *fd) + 1;
        self.open.insert(fd, OpenFile { path, position: 0 });
        Ok(fd)
    }

    fn file(&self, fd: u64) -> Result<&OpenFile> {
        self.open.get(&fd).ok_or(Errno::BadDescriptor)
    }

    fn content(&mut self, fd: u64) -> Result<&mut Vec<u8>> {
        let file = self.open.get(&fd).ok_or(Errno::BadDescriptor)?;
        self.files.get_mut(&file.path).ok_or(Errno::NoEntry)
    }

    /// Device, inode, type, links, size and three times.
    fn status(&self, path: &str) -> Result<[u64; 8]> {
        let (kind, size) = match self.files.get(path) {
            Some(content) => (REGULAR_FILE, content.len()),
            None if self.files.is_folder(path) => (DIRECTORY, 0),
            None => return Err(Errno::NoEntry),
        };
        Ok([1, crate::toolchain::fingerprint(&normal_path(path)), kind, 1, size as u64, 0, 0, 0])
    }

    fn status_of(&self, fd: u64) -> Result<[u64; 8]> {
        if fd < ROOT { Ok([0, fd, CHARACTER_DEVICE, 1, 0, 0, 0, 0]) } else { self.status(&self.file(fd)?.path) }
    }

    fn read(&self, tool: &Tool, fd: u64, vectors: Vec<(u64, usize)>, position: usize) -> Result<usize> {
        let content = self.files.get(&self.file(fd)?.path).ok_or(Errno::Invalid)?;
        let mut done = 0;
        for (address, room) in vectors {
            let rest = content.get(position + done..).unwrap_or_default();
            let part = rest.get(..room).unwrap_or(rest);
            tool.0.write(address, part);
            done += part.len();
        }
        Ok(done)
    }

    fn write(&mut self, tool: &Tool, fd: u64, (address, length): (u64, usize)) -> Result<usize> {
        if fd < ROOT {
            let room = LONGEST_OUTPUT - self.output.len();
            self.output.extend(tool.bytes(address, length.min(room)));
            return Ok(length);
        }
        let end = self.seek(fd, length as i64, 1)?;
        let content = self.content(fd)?;
        resize(content, end.max(content.len()))?;
        tool.0.read(address, &mut content[end - length..end]);
        Ok(length)
    }

    fn seek(&mut self, fd: u64, offset: i64, whence: u64) -> Result<usize> {
        let from = match whence {
            0 => 0,
            1 => self.file(fd)?.position as i64,
            _ => self.status_of(fd)?[4] as i64,
        };
        let position = usize::try_from(from + offset).map_err(|_| Errno::Invalid)?;
        self.open.get_mut(&fd).ok_or(Errno::BadDescriptor)?.position = position;
        Ok(position)
    }
}

/// Grows geometrically, and fails without a panic where a static array is larger than this worker's memory.
fn resize(content: &mut Vec<u8>, size: usize) -> Result {
    content.try_reserve(size.saturating_sub(content.len())).map_err(|_| Errno::NoSpace)?;
    content.resize(size, 0);
    Ok(())
}

/// The tool's memory.
struct Tool<'a>(&'a dyn Memory);

impl Tool<'_> {
    fn bytes(&self, address: u64, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.0.read(address, &mut bytes);
        bytes
    }

    fn text(&self, address: u64, length: u64) -> String {
        String::from_utf8_lossy(&self.bytes(address, length as usize)).into_owned()
    }

    /// Addresses and lengths.
    fn vectors(&self, address: u64, count: u64) -> Vec<(u64, usize)> {
        let pairs: Vec<[u32; 2]> = bytemuck::pod_collect_to_vec(&self.bytes(address, count as usize * 8));
        pairs.into_iter().map(|[address, length]| (address.into(), length as usize)).collect()
    }

    fn set_size(&self, address: u64, size: usize) {
        self.0.write(address, &(size as u32).to_le_bytes());
    }

    fn set_words(&self, address: u64, words: &[u64]) {
        self.0.write(address, bytemuck::cast_slice(words));
    }
}
