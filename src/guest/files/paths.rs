//! The system calls on paths and directories. `folder` is a directory's descriptor, or negative for the working one.

use super::open_file::OpenFile;
use super::{
    ACCESS_MODE, Attempt, CREATE, DIRECTORY, Description, EXCLUSIVE, Object, OpenDirectory, READ_ONLY, TRUNCATE,
};
use crate::guest::Guest;
use crate::mpi::abi::{Chars, In, Out};
use crate::mpi::functions;
use crate::mpi::io::FileProblem;
use crate::mpi::io::store::{Entry, Errno, FileAnswer, FileRequest, Opening, resolve};
use crate::progress::Stream;
use std::collections::VecDeque;
use std::rc::Rc;

/// As `DT_FIFO` and its kin number them.
#[derive(Clone, Copy)]
enum Sort {
    Pipe = 1,
    Device = 2,
    Directory = 4,
    File = 8,
}

functions!(
    /// Opens a file, directory or device with the flags of `open`.
    async fn mpilab_open(guest: &Rc<Guest>, folder: i32, path: In<Chars>, flags: i32) -> Attempt {
        let (fd, resolved) = (guest.descriptors.first_free(0)?, guest.resolve(folder, path)?);
        let object = match device(&resolved) {
            Some(device) => device,
            None => guest.open(resolved, flags).await?,
        };
        guest.descriptors.replace(fd, Some(Description::new(object, flags & !(CREATE | EXCLUSIVE | TRUNCATE))));
        Ok(fd as i64)
    }

    /// Gives the sort of a path or, if that is null, of `folder` itself, and stores its number and size.
    async fn mpilab_status(guest: &Rc<Guest>, folder: i32, path: In<Chars>, number_and_size: Out<i64>) -> Attempt {
        let (sort, entry) = match path.address {
            0 => match &guest.descriptors.get(folder)?.object {
                Object::File(file) => (Sort::File, file.entry(&guest.mpi).await?),
                Object::Directory(directory) => (Sort::Directory, directory.entry),
                Object::Input | Object::Output(_) => (Sort::Pipe, Entry::default()),
                _ => (Sort::Device, Entry::default()),
            },
            _ => match guest.resolve(folder, path)? {
                path if device(&path).is_some() => (Sort::Device, Entry::default()),
                path => guest.ask(FileRequest::Look(path)).await.map(|found| (Sort::of(found.entry), found.entry))?,
            },
        };
        guest.store_entry(number_and_size, entry)?;
        Ok(sort as i64)
    }

    /// Gives the sort of a directory's next entry, or 0 at the end, and stores its name of up to 256 bytes.
    async fn mpilab_next_entry(guest: &Rc<Guest>, folder: i32, name: Out<Chars>, number_and_size: Out<i64>) -> Attempt {
        let description = guest.descriptors.get(folder)?;
        let Object::Directory(directory) = &description.object else { return Err(Errno::NotDirectory.into()) };
        if directory.listing.borrow().is_none() {
            directory.listing.replace(Some(guest.list(directory).await?));
        }
        let Some((next, entry)) = directory.listing.borrow_mut().as_mut().and_then(VecDeque::pop_front) else {
            return Ok(0);
        };
        guest.mpi.write_bytes("name", name.address, &[&next.as_bytes()[..next.len().min(255)], &[0]].concat())?;
        guest.store_entry(number_and_size, entry)?;
        Ok(Sort::of(entry) as i64)
    }

    /// Makes a directory.
    async fn mpilab_make_directory(guest: &Rc<Guest>, folder: i32, path: In<Chars>) -> Attempt {
        guest.ask(FileRequest::MakeDirectory(guest.resolve(folder, path)?)).await.map(|_| 0)
    }

    /// Removes a file or an empty directory.
    async fn mpilab_remove(guest: &Rc<Guest>, folder: i32, path: In<Chars>, is_directory: bool) -> Attempt {
        guest.ask(FileRequest::Remove { path: guest.resolve(folder, path)?, is_directory }).await.map(|_| 0)
    }

    /// Moves a file or a directory.
    async fn mpilab_rename(
        guest: &Rc<Guest>,
        folder: i32,
        path: In<Chars>,
        new_folder: i32,
        new_path: In<Chars>,
    ) -> Attempt {
        let (from, to) = (guest.resolve(folder, path)?, guest.resolve(new_folder, new_path)?);
        guest.ask(FileRequest::Rename { from, to }).await.map(|_| 0)
    }

    /// Changes this rank's working directory.
    async fn mpilab_change_directory(guest: &Rc<Guest>, folder: i32, path: In<Chars>) -> Attempt {
        let path = guest.resolve(folder, path)?;
        if !guest.ask(FileRequest::Look(path.clone())).await?.entry.is_directory {
            return Err(Errno::NotDirectory.into());
        }
        guest.mpi.files.store.directory.replace(path);
        Ok(0)
    }

    /// Stores the working directory, and gives its size with the closing NUL.
    async fn mpilab_directory(guest: &Rc<Guest>, into: Out<Chars>, room: i64) -> Attempt {
        let path = format!("/{}\0", guest.mpi.files.store.directory.borrow());
        if path.len() as u64 > room as u64 {
            return Err(Errno::Range.into());
        }
        guest.mpi.write_bytes("into", into.address, path.as_bytes())?;
        Ok(path.len() as i64)
    }
);

impl Guest {
    async fn ask(&self, request: FileRequest) -> Attempt<FileAnswer> {
        Ok(self.mpi.ask_files(request).await??)
    }

    fn resolve(&self, folder: i32, path: In<Chars>) -> Attempt<String> {
        let path = path.text(&self.mpi)?;
        if folder < 0 || path.starts_with('/') {
            return Ok(resolve(&self.mpi.files.store.directory.borrow(), &path)?);
        }
        match &self.descriptors.get(folder)?.object {
            Object::Directory(directory) => Ok(resolve(&directory.path, &path)?),
            _ => Err(Errno::NotDirectory.into()),
        }
    }

    async fn open(&self, path: String, flags: i32) -> Attempt<Object> {
        let (has, writes) = (|flag: i32| flags & flag != 0, flags & ACCESS_MODE != READ_ONLY);
        let how = Opening {
            writes,
            creates: has(CREATE),
            must_be_new: has(CREATE) && has(EXCLUSIVE),
            empties: writes && has(TRUNCATE),
        };
        if how.empties {
            self.mpi.files.store.forget_reads();
        }
        let request = if has(DIRECTORY) && !writes {
            FileRequest::Look(path.clone())
        } else {
            FileRequest::Open { path: path.clone(), how }
        };
        match self.mpi.ask_files(request).await?.map(|answer| answer.entry) {
            Ok(entry) if entry.is_directory => {
                Ok(Object::Directory(OpenDirectory { path, entry, listing: None.into() }))
            }
            Ok(_) if has(DIRECTORY) => Err(Errno::NotDirectory.into()),
            Ok(entry) => Ok(Object::File(OpenFile::new(entry.node))),
            Err(errno) => {
                // Python looks for `<string>` and the like when it words a syntax error in code without a file.
                if errno == Errno::NoEntry && !path.ends_with('>') {
                    self.mpi.note(&FileProblem::MissingFile { path });
                }
                Err(errno.into())
            }
        }
    }

    async fn list(&self, directory: &OpenDirectory) -> Attempt<VecDeque<(String, Entry)>> {
        let mut listing = VecDeque::from([".", ".."].map(|name| (name.to_owned(), directory.entry)));
        let mut after = String::new();
        loop {
            let names = self.ask(FileRequest::List { path: directory.path.clone(), after }).await?.names;
            let Some((last, _)) = names.last() else { return Ok(listing) };
            after = last.clone();
            listing.extend(names);
        }
    }

    fn store_entry(&self, into: Out<i64>, Entry { node, size, .. }: Entry) -> crate::mpi::Result {
        self.mpi.write_bytes("into", into.address, bytemuck::bytes_of(&[node, size]))
    }
}

impl Sort {
    fn of(entry: Entry) -> Sort {
        if entry.is_directory { Sort::Directory } else { Sort::File }
    }
}

fn device(path: &str) -> Option<Object> {
    Some(match path.strip_prefix("dev/")? {
        "null" => Object::Null,
        "zero" => Object::Zeros,
        "random" | "urandom" => Object::Random,
        "stdin" => Object::Input,
        "stdout" => Object::Output(Stream::Stdout),
        "stderr" => Object::Output(Stream::Stderr),
        _ => return None,
    })
}
