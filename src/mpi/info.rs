//! Info objects: lists of hints (chapter 9).

use super::abi::{Chars, Handle, HandleKind, In, Int, Object, Out};
use super::constants::{ERR_INFO, MAX_INFO_KEY, MAX_INFO_VAL};
use super::{Mistake, Mpi, Process, Result, Settings, functions};
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Info(pub RefCell<Vec<(String, String)>>);

impl Object for Info {
    const KIND: HandleKind = HandleKind {
        number: 7,
        c_name: "MPI_Info",
        null: "MPI_INFO_NULL",
        error_class: ERR_INFO,
        free: Some("MPI_Info_free"),
        predefined,
    };
}

fn predefined(settings: &Settings) -> Vec<(&'static str, Rc<dyn Any>)> {
    vec![("MPI_INFO_ENV", Rc::new(Info(RefCell::new(vec![("maxprocs".into(), settings.ranks.to_string())]))))]
}

functions!(
    #![all(Local, AnyTime)]

    /// An empty list of hints.
    async fn MPI_Info_create(mpi: &Mpi, info: Out<Handle<Info>>) -> Result {
        info.create(mpi, Info::default())
    }

    /// A copy of a list of hints.
    async fn MPI_Info_dup(mpi: &Mpi, info: Rc<Info>, newinfo: Out<Handle<Info>>) -> Result {
        newinfo.create(mpi, Info::clone(&info))
    }

    /// Frees a list of hints.
    async fn MPI_Info_free(mpi: &Mpi, info: Out<Handle<Info>>) -> Result {
        info.freeable(mpi).and_then(|_| info.release(mpi))
    }

    /// Adds a hint, or replaces it.
    async fn MPI_Info_set(mpi: &Mpi, info: Rc<Info>, key: In<Chars>, value: In<Chars>) -> Result {
        let (found, hint) = (info.position(mpi, key)?, (key.text(mpi)?, text_within(mpi, value, 0, MAX_INFO_VAL)?));
        let mut hints = info.0.borrow_mut();
        match found {
            Some(index) => hints[index] = hint,
            None => hints.push(hint),
        }
        Ok(())
    }

    /// Removes a hint.
    async fn MPI_Info_delete(mpi: &Mpi, info: Rc<Info>, key: In<Chars>) -> Result {
        let index = info.position(mpi, key)?.ok_or(Mistake::NoSuchInfoKey { key: key.text(mpi)? })?;
        info.0.borrow_mut().remove(index);
        Ok(())
    }

    /// A hint's value, cut to `valuelen` characters.
    async fn MPI_Info_get(
        mpi: &Mpi,
        info: Rc<Info>,
        key: In<Chars>,
        valuelen: Int,
        value: Out<Chars>,
        flag: Out<bool>,
    ) -> Result {
        let room = valuelen.count()?.min(MAX_INFO_VAL as u64) as i32 + 1;
        info.value(mpi, key, flag)?.map_or(Ok(()), |text| value.set_text(mpi, &text, room).map(drop))
    }

    /// The length of a hint's value.
    async fn MPI_Info_get_valuelen(
        mpi: &Mpi,
        info: Rc<Info>,
        key: In<Chars>,
        valuelen: Out<i32>,
        flag: Out<bool>,
    ) -> Result {
        info.value(mpi, key, flag)?.map_or(Ok(()), |text| valuelen.set(mpi, text.len() as i32))
    }

    /// MPI 4: a hint's value, and the room that it needs.
    async fn MPI_Info_get_string(
        mpi: &Mpi,
        info: Rc<Info>,
        key: In<Chars>,
        buflen: Out<i32>,
        value: Out<Chars>,
        flag: Out<bool>,
    ) -> Result {
        let Some(text) = info.value(mpi, key, flag)? else { return Ok(()) };
        if let room @ 1.. = buflen.get(mpi)? {
            value.set_text(mpi, &text, room)?;
        }
        buflen.set(mpi, text.len() as i32 + 1)
    }

    /// How many hints a list has.
    async fn MPI_Info_get_nkeys(mpi: &Mpi, info: Rc<Info>, nkeys: Out<i32>) -> Result {
        nkeys.set(mpi, info.0.borrow().len() as i32)
    }

    /// The key of one hint.
    async fn MPI_Info_get_nthkey(mpi: &Mpi, info: Rc<Info>, n: Int, key: Out<Chars>) -> Result {
        let hints = info.0.borrow();
        key.set_text(mpi, &hints[n.index_in(hints.len())?].0, MAX_INFO_KEY + 1).map(drop)
    }
);

impl Info {
    pub fn of(hints: &[(&str, &str)]) -> Info {
        Info(RefCell::new(hints.iter().map(|&(key, value)| (key.into(), value.into())).collect()))
    }

    /// Takes the values of the keys that it has itself.
    pub fn update_from(&self, offered: Option<&Info>) {
        for (key, value) in offered.map(|offered| offered.0.borrow().clone()).unwrap_or_default() {
            self.0.borrow_mut().iter_mut().filter(|(own, _)| *own == key).for_each(|(_, old)| old.clone_from(&value));
        }
    }

    fn position(&self, mpi: &Process, key: In<Chars>) -> Result<Option<usize>> {
        let key = text_within(mpi, key, 1, MAX_INFO_KEY)?;
        Ok(self.0.borrow().iter().position(|(other, _)| *other == key))
    }

    fn value(&self, mpi: &Process, key: In<Chars>, flag: Out<bool>) -> Result<Option<String>> {
        let found = self.position(mpi, key)?;
        flag.set(mpi, found.is_some())?;
        Ok(found.map(|index| self.0.borrow()[index].1.clone()))
    }
}

fn text_within(mpi: &Process, given: In<Chars>, shortest: usize, longest: i32) -> Result<String> {
    let text = Some(given.text(mpi)?).filter(|text| (shortest..=longest as usize).contains(&text.len()));
    Ok(text.ok_or(Mistake::BadInfoText { argument: given.argument.name, longest })?)
}
