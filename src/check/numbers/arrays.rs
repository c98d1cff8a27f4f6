//! The unset numbers of a Python guest. `mpilab_guest/unset.py` fills what `np.empty` gives with a pattern that names
//! the rank and the site, and every copy and message keeps it.
//!
//! As a float the pattern is a NaN, which no program computes by chance, and which arithmetic passes on. An integer can
//! have any bits, so it counts only where chance is ruled out: by its 64 bits, or by its company.

use crate::check::memory::Objects;
use crate::mpi::datatype::Representation;
use crate::mpi::remarks::{Birth, Hole};
use crate::mpi::{Process, Rank, Region, UnsetBytes};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

const QUIET_NAN: u32 = 0x7fc0_0000;
/// The upper half of the pattern of 8 bytes, without the rank. The lower has the site, and then the middle of 16 bits
/// to which an integer may have been added.
const WIDE: u32 = 0x7ffd_a500;
const MIDDLE: u16 = 0x8000;
const TWIST: u16 = 0xa5a5;
/// Of the integers of a buffer, at least one in so many must have the same pattern, and at least two.
const SPARSEST: usize = 64;
/// A lone integer counts only among so few, and only in the first so many buffers of that size.
const FEW: usize = 8;
const LONE_TRIES: u32 = 256;

pub struct Arrays {
    objects: Rc<Objects>,
    ranks: u32,
    /// The sites at which this rank has called `np.empty`, with what it assigned the array to.
    names: RefCell<HashMap<u32, Option<String>>>,
    lone_tries: Cell<u32>,
}

impl Arrays {
    pub fn new(objects: Rc<Objects>, ranks: u32) -> Arrays {
        Arrays { objects, ranks, names: RefCell::default(), lone_tries: Cell::new(0) }
    }

    pub fn hear_empty(&self, site: u32, name: Option<String>) {
        self.names.borrow_mut().insert(site, name);
    }

    pub(super) fn name_of(&self, site: u32) -> Option<String> {
        self.names.borrow().get(&site).cloned().flatten()
    }

    /// In a row of numbers of this size.
    pub(super) fn holes_among(&self, packed: &[u8], size: usize, is_real: bool) -> Vec<Hole> {
        let found: Vec<(usize, (Birth, bool))> = match size {
            4 => matches(packed, |bytes| self.in_narrow(u32::from_le_bytes(bytes), is_real)),
            8 => matches(packed, |bytes| self.in_wide(u64::from_le_bytes(bytes), is_real)),
            _ => return Vec::new(),
        };
        let count = packed.len() / size;
        let is_few = count <= FEW && self.lone_tries.get() < LONE_TRIES;
        self.lone_tries.update(|tries| tries + u32::from(is_few && !is_real && size == 4 && found.is_empty()));
        let mut company: HashMap<Birth, usize> = HashMap::new();
        found.iter().for_each(|(_, (birth, _))| *company.entry(*birth).or_default() += 1);
        let is_proved = |&(birth, is_sure): &(Birth, bool)| {
            let is_known = self.names.borrow().contains_key(&birth.site);
            is_sure || company[&birth] >= (count / SPARSEST).max(2) || is_few && is_known
        };
        let mut holes: Vec<Hole> = Vec::new();
        for (index, (birth, _)) in found.into_iter().filter(|(_, it)| is_proved(it)) {
            let bytes = (index * size) as u64..((index + 1) * size) as u64;
            match holes.last_mut() {
                Some(last) if last.birth == birth && last.bytes.end == bytes.start => last.bytes.end = bytes.end,
                _ => holes.push(Hole { bytes, birth }),
            }
        }
        holes
    }

    /// Also tells whether the number is proof enough by itself.
    fn in_narrow(&self, bits: u32, is_real: bool) -> Option<(Birth, bool)> {
        let bits = if is_real { bits & u32::MAX >> 1 } else { bits };
        (bits >> 22 == QUIET_NAN >> 22).then(|| self.birth(bits >> 16 & 0x3f, bits as u16))?.zip(Some(is_real))
    }

    fn in_wide(&self, bits: u64, is_real: bool) -> Option<(Birth, bool)> {
        let upper = (if is_real { bits & u64::MAX >> 1 } else { bits } >> 32) as u32;
        (upper >> 8 == WIDE >> 8)
            .then(|| self.birth(upper & 0xff, (bits >> 16) as u16))?
            .zip(Some(is_real || bits as u16 == MIDDLE))
    }

    fn birth(&self, rank: u32, twisted: u16) -> Option<Birth> {
        let site = u32::from(twisted ^ TWIST);
        self.objects.program.known_site(site).filter(|_| rank < self.ranks).map(|_| Birth { rank: Rank(rank), site })
    }
}

fn matches<const SIZE: usize, T>(packed: &[u8], read: impl Fn([u8; SIZE]) -> Option<T>) -> Vec<(usize, T)> {
    packed.as_chunks().0.iter().enumerate().filter_map(|(index, &bytes)| Some((index, read(bytes)?))).collect()
}

impl UnsetBytes for Arrays {
    fn holes_in(&self, mpi: &Process, region: &Region, bytes: u64) -> Vec<Hole> {
        let Some(basic) = region.datatype.element().basic().filter(|basic| matches!(basic.scalar_size(), 4 | 8)) else {
            return Vec::new();
        };
        let is_real = matches!(basic.representation, Representation::Real | Representation::Complex);
        self.holes_among(&region.read_first(mpi, bytes).unwrap_or_default(), basic.scalar_size(), is_real)
    }
}
