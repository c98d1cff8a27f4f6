//! Handles, and the objects that they stand for.
//!
//! A handle packs its kind, a generation and a slot into 31 bits. So it fits a pointer of either width,
//! is never 0, and a freed or misplaced one is recognised.

use super::{Argument, CType, Chars, In, Out, Raw, Scalar, Width};
use crate::mpi::attribute::{Attribute, Keyval};
use crate::mpi::constants::MAX_OBJECT_NAME;
use crate::mpi::error_handler::ErrorHandler;
use crate::mpi::group::Group;
use crate::mpi::info::Info;
use crate::mpi::io::File;
use crate::mpi::one_sided::Window;
use crate::mpi::op::Op;
use crate::mpi::point_to_point::probe::Taken;
use crate::mpi::request::Request;
use crate::mpi::{Communicator, Datatype, Mistake, Origin, Process, Result, Settings};
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::rc::Rc;

const SLOT_BITS: u32 = 20;
const GENERATION_BITS: u32 = 7;

pub const KINDS: &[HandleKind] = &[
    Communicator::KIND,
    Group::KIND,
    Datatype::KIND,
    Op::KIND,
    Request::KIND,
    Taken::KIND,
    Info::KIND,
    ErrorHandler::KIND,
    Keyval::KIND,
    Window::KIND,
    File::KIND,
];

pub trait Object: Any {
    const KIND: HandleKind;
    const WIDTH: Width = Width::Pointer;

    /// For the kinds that have a name, attributes or an error handler.
    fn properties(&self) -> Option<&Properties> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct HandleKind {
    /// Its place in [`KINDS`], from 1.
    pub number: u32,
    pub c_name: &'static str,
    pub null: &'static str,
    pub error_class: i32,
    /// The function that frees one, for kinds whose leaks are worth a note.
    pub free: Option<&'static str>,
    /// The predefined objects with their names, in the order of their slots from 1.
    pub predefined: fn(&Settings) -> Predefined,
}

pub type Predefined = Vec<(&'static str, Rc<dyn Any>)>;

/// Stands for a predefined object until its first use, which makes it from its slot. A thousand ranks use few of them.
#[derive(Clone, Copy)]
pub struct Unmade(pub fn(&Handles, usize) -> Rc<dyn Any>);

impl HandleKind {
    pub const fn handle(&self, generation: u32, slot: usize) -> i64 {
        ((self.number << GENERATION_BITS | generation) << SLOT_BITS | slot as u32) as i64
    }
}

/// What communicators, datatypes, windows and files have in common.
#[derive(Default)]
pub struct Properties {
    /// The first handle that stood for the object.
    pub handle: Cell<i64>,
    /// The call that made the object, and the argument that received it.
    pub made: Cell<Option<(Origin, Raw)>>,
    pub name: RefCell<String>,
    pub attributes: RefCell<Vec<Attribute>>,
    pub error_handler: RefCell<Rc<ErrorHandler>>,
}

impl Properties {
    pub fn predefined(name: &str, handle: i64) -> Properties {
        Properties { handle: Cell::new(handle), name: RefCell::new(name.into()), ..Properties::default() }
    }

    pub fn set_name(&self, mpi: &Process, name: In<Chars>) -> Result {
        *self.name.borrow_mut() = name.text(mpi)?.trim_end_matches(' ').into();
        Ok(())
    }

    pub fn get_name(&self, mpi: &Process, name: Out<Chars>, length: Out<i32>) -> Result {
        length.set(mpi, name.set_text(mpi, &self.name.borrow(), MAX_OBJECT_NAME)?)
    }

    /// What the program calls the object: the name that it set, or else its variable.
    pub fn label(&self, mpi: &Process) -> Option<String> {
        let name = Some(self.name.borrow().clone()).filter(|name| !name.is_empty());
        name.or_else(|| self.made.get().and_then(|(origin, argument)| mpi.name_of(origin, argument)))
    }
}

pub struct Handles(Vec<RefCell<Table>>);

struct Table {
    slots: Vec<Slot>,
    /// Oldest first, so that a stale handle stays recognisable for long.
    vacant: VecDeque<usize>,
}

#[derive(Clone, Default)]
struct Slot {
    generation: u32,
    object: Option<Rc<dyn Any>>,
    unmade: Option<Unmade>,
    predefined: Option<&'static str>,
    made: Option<Origin>,
}

impl Handles {
    pub fn new(settings: &Settings) -> Handles {
        let table = |kind: &HandleKind| {
            let predefined = (kind.predefined)(settings).into_iter();
            let slots = predefined.map(|(name, object)| {
                let unmade = object.downcast_ref().copied();
                Slot { object: unmade.is_none().then_some(object), unmade, predefined: Some(name), ..Slot::default() }
            });
            RefCell::new(Table { slots: [Slot::default()].into_iter().chain(slots).collect(), vacant: VecDeque::new() })
        };
        Handles(KINDS.iter().map(table).collect())
    }

    /// The calls that made the objects of a kind that are still alive, with the objects.
    pub fn alive(&self, kind: &HandleKind) -> Vec<(Origin, Rc<dyn Any>)> {
        self.table(kind).borrow().slots.iter().filter_map(|slot| slot.made.zip(slot.object.clone())).collect()
    }

    /// A handle of any kind as a debugger shows it: by its name, or by the function that made its object.
    pub fn spell(&self, handle: i64) -> String {
        let kind = KINDS.iter().find(|kind| handle >> (SLOT_BITS + GENERATION_BITS) == i64::from(kind.number));
        let name = kind.and_then(|kind| {
            let slot = self.table(kind).borrow().slots.get(slot_of(handle)).cloned();
            let slot = slot.filter(|slot| handle == kind.handle(slot.generation, slot_of(handle)))?;
            let made = slot.made.map(|origin| format!("{}(…)", origin.function.name));
            made.or(slot.predefined.or((slot_of(handle) == 0).then_some(kind.null)).map(String::from))
        });
        name.unwrap_or_else(|| format!("{handle:#x}"))
    }

    pub fn predefined<T: Object>(&self, slot: usize) -> Option<Rc<T>> {
        self.find(&T::KIND, T::KIND.handle(0, slot), "").ok()?.downcast().ok()
    }

    fn table(&self, kind: &HandleKind) -> &RefCell<Table> {
        &self.0[kind.number as usize - 1]
    }

    fn insert(&self, kind: &HandleKind, object: Rc<dyn Any>, made: Origin) -> Result<i64> {
        let Table { slots, vacant } = &mut *self.table(kind).borrow_mut();
        let index = vacant.pop_front().unwrap_or(slots.len());
        if index >> SLOT_BITS != 0 {
            return Err(Mistake::TooManyHandles { expected: kind.c_name }.into());
        }
        slots.resize(slots.len().max(index + 1), Slot::default());
        let slot = &mut slots[index];
        (slot.object, slot.made) = (Some(object), Some(made));
        Ok(kind.handle(slot.generation, index))
    }

    fn find(&self, kind: &HandleKind, handle: i64, argument: &'static str) -> Result<Rc<dyn Any>> {
        let (index, class) = (slot_of(handle), kind.error_class);
        let table = self.table(kind).borrow();
        let slot = table.slots.get(index).filter(|_| handle >> (SLOT_BITS + GENERATION_BITS) == i64::from(kind.number));
        match slot {
            Some(Slot { object: Some(object), generation, .. }) if handle == kind.handle(*generation, index) => {
                Ok(object.clone())
            }
            Some(&Slot { unmade: Some(Unmade(make)), .. }) if handle == kind.handle(0, index) => {
                drop(table);
                let object = make(self, index);
                Ok(self.table(kind).borrow_mut().slots[index].object.insert(object).clone())
            }
            _ if handle == kind.handle(0, 0) => Err(Mistake::NullHandle { argument, null: kind.null, class }.into()),
            Some(_) => Err(Mistake::FreedHandle { argument, class }.into()),
            None => Err(Mistake::BadHandle { argument, expected: kind.c_name, class }.into()),
        }
    }

    fn predefined_name(&self, kind: &HandleKind, handle: i64) -> Option<&'static str> {
        self.table(kind).borrow().slots.get(slot_of(handle))?.predefined
    }

    /// Does nothing to a predefined or stale handle.
    fn remove(&self, kind: &HandleKind, handle: i64) {
        let (Table { slots, vacant }, index) = (&mut *self.table(kind).borrow_mut(), slot_of(handle));
        if let Some(slot) =
            slots.get_mut(index).filter(|slot| slot.made.is_some() && handle == kind.handle(slot.generation, index))
        {
            *slot = Slot { generation: (slot.generation + 1) % (1 << GENERATION_BITS), ..Slot::default() };
            vacant.push_back(index);
        }
    }
}

fn slot_of(handle: i64) -> usize {
    (handle & ((1 << SLOT_BITS) - 1)) as usize
}

pub struct Handle<T>(pub i64, PhantomData<T>);

impl<T> Copy for Handle<T> {}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Object> Scalar for Handle<T> {
    const C_NAME: &'static str = T::KIND.c_name;
    const WIDTH: Width = T::WIDTH;

    fn from_word(word: i64) -> Self {
        Handle(word, PhantomData)
    }

    fn word(self) -> i64 {
        self.0
    }
}

impl<T: Object> Handle<T> {
    pub const NULL: Handle<T> = Handle::predefined(0);

    pub const fn predefined(slot: usize) -> Handle<T> {
        Handle(T::KIND.handle(0, slot), PhantomData)
    }

    /// Another handle for `object`, which the program must free.
    pub fn new(mpi: &Process, object: Rc<T>) -> Result<Handle<T>> {
        mpi.handles.insert(&T::KIND, object, mpi.call.origin.get()).map(Handle::from_word)
    }

    pub fn is_null(self) -> bool {
        self.0 == Self::NULL.0
    }

    pub fn object(self, mpi: &Process, argument: &'static str) -> Result<Rc<T>> {
        let object = mpi.handles.find(&T::KIND, self.0, argument)?;
        Ok(object.downcast().unwrap_or_else(|_| unreachable!("each table holds one kind")))
    }

    pub fn forget(self, mpi: &Process) {
        mpi.handles.remove(&T::KIND, self.0);
    }
}

impl<T: Object> Out<Handle<T>> {
    pub fn object(self, mpi: &Process) -> Result<Rc<T>> {
        self.get(mpi)?.object(mpi, self.argument.name)
    }

    /// Gives the program a handle for a new object.
    pub fn create(self, mpi: &Process, object: impl Into<Rc<T>>) -> Result {
        let object = object.into();
        let handle = Handle::new(mpi, object.clone())?;
        if let Some(properties) = object.properties() {
            properties.handle.set(handle.0);
            properties.made.set(Some((mpi.call.origin.get(), self.argument)));
            mpi.observers().for_each(|observer| observer.created(mpi, &*object));
        }
        self.set(mpi, handle).inspect_err(|_| handle.forget(mpi))
    }

    pub fn create_or_null(self, mpi: &Process, object: Option<T>) -> Result {
        object.map_or_else(|| self.set(mpi, Handle::NULL), |object| self.create(mpi, object))
    }

    /// The object, if the program may free it.
    pub fn freeable(self, mpi: &Process) -> Result<Rc<T>> {
        let object = self.object(mpi)?;
        match mpi.handles.predefined_name(&T::KIND, self.get(mpi)?.0) {
            Some(name) => Err(Mistake::FreesPredefined { name, class: T::KIND.error_class }.into()),
            None => Ok(object),
        }
    }

    /// Ends a valid handle, and sets the program's variable to the null handle.
    pub fn release(self, mpi: &Process) -> Result {
        let handle = self.get(mpi)?;
        handle.object(mpi, self.argument.name)?;
        handle.forget(mpi);
        self.set(mpi, Handle::NULL)
    }
}

impl<T: Object> Argument for Rc<T> {
    const C_TYPE: CType = CType::value(T::KIND.c_name);

    fn decode(mpi: &Process, raw: Raw) -> Result<Rc<T>> {
        Handle::from_word(raw.value).object(mpi, raw.name)
    }
}

/// A handle that is looked up only if it matters: many are ignored away from the root.
pub struct Given<T> {
    pub handle: Handle<T>,
    pub name: &'static str,
}

impl<T> Copy for Given<T> {}

impl<T> Clone for Given<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Object> Argument for Given<T> {
    const C_TYPE: CType = CType::value(T::KIND.c_name);

    fn decode(_: &Process, raw: Raw) -> Result<Given<T>> {
        Ok(Given { handle: Handle::from_word(raw.value), name: raw.name })
    }
}

impl<T: Object> Given<T> {
    pub fn get(self, mpi: &Process) -> Result<Rc<T>> {
        self.handle.object(mpi, self.name)
    }

    pub fn unless_null(self, mpi: &Process) -> Result<Option<Rc<T>>> {
        if self.handle.is_null() { Ok(None) } else { self.get(mpi).map(Some) }
    }
}
