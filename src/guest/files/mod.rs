//! A rank's file descriptors. `assets/guest/libc/files.c` turns the C library's system calls into these.

pub mod descriptors;
mod open_file;
pub mod paths;

use crate::mpi::abi::Outcome;
use crate::mpi::io::store::{Entry, Errno};
use crate::mpi::{Error, Mpi};
use crate::progress::Stream;
use open_file::OpenFile;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

/// As on Linux.
const MOST_DESCRIPTORS: usize = 1024;

// The flags of the guest's `fcntl.h`.
const ACCESS_MODE: i32 = 0o3;
const READ_ONLY: i32 = 0o0;
const WRITE_ONLY: i32 = 0o1;
const CREATE: i32 = 0o100;
const EXCLUSIVE: i32 = 0o200;
const TRUNCATE: i32 = 0o1000;
const APPEND: i32 = 0o2000;
const DIRECTORY: i32 = 0o200000;

pub struct Descriptors(RefCell<Vec<Option<Rc<Description>>>>);

/// What a descriptor and its duplicates stand for.
struct Description {
    flags: Cell<i32>,
    object: Object,
}

enum Object {
    Input,
    Output(Stream),
    Null,
    Zeros,
    Random,
    File(OpenFile),
    Directory(OpenDirectory),
}

struct OpenDirectory {
    path: String,
    entry: Entry,
    /// `None` before the first entry is read.
    listing: RefCell<Option<VecDeque<(String, Entry)>>>,
}

/// A system call returns `-errno`, unless it ends the rank.
pub enum Failure {
    Code(Errno),
    Fatal(Error),
}

type Attempt<T = i64> = Result<T, Failure>;

impl Default for Descriptors {
    fn default() -> Descriptors {
        let standard = [Object::Input, Object::Output(Stream::Stdout), Object::Output(Stream::Stderr)];
        let described = standard.into_iter().zip([READ_ONLY, WRITE_ONLY, WRITE_ONLY]);
        Descriptors(RefCell::new(described.map(|(object, flags)| Some(Description::new(object, flags))).collect()))
    }
}

impl Descriptors {
    fn get(&self, fd: i32) -> Result<Rc<Description>, Errno> {
        self.0.borrow().get(fd as usize).cloned().flatten().ok_or(Errno::BadDescriptor)
    }

    fn first_free(&self, lowest: usize) -> Result<usize, Errno> {
        let table = self.0.borrow();
        (lowest..MOST_DESCRIPTORS).find(|&fd| table.get(fd).is_none_or(Option::is_none)).ok_or(Errno::TooManyOpen)
    }

    /// Gives what the descriptor stood for.
    fn replace(&self, fd: usize, description: Option<Rc<Description>>) -> Option<Rc<Description>> {
        let mut table = self.0.borrow_mut();
        let length = table.len().max(fd + 1);
        table.resize(length, None);
        std::mem::replace(&mut table[fd], description)
    }
}

impl Description {
    fn new(object: Object, flags: i32) -> Rc<Description> {
        Rc::new(Description { object, flags: flags.into() })
    }

    fn file(&self) -> Result<&OpenFile, Errno> {
        if let Object::File(file) = &self.object { Ok(file) } else { Err(Errno::NotSeekable) }
    }
}

impl From<Errno> for Failure {
    fn from(errno: Errno) -> Failure {
        Failure::Code(errno)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Fatal(error)
    }
}

impl Outcome for Attempt {
    const C_TYPE: &'static str = "long long";

    async fn into_word(self, _: &Mpi) -> crate::mpi::Result<i64> {
        match self {
            Ok(result) => Ok(result),
            Err(Failure::Code(errno)) => Ok(-(errno as i64)),
            Err(Failure::Fatal(error)) => Err(error),
        }
    }
}
