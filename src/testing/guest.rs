//! A guest written in Rust, which calls the runtime through the gate as `gate.c` does.

use crate::guest::{CALLBACK, Host, Launch, Runtime, STOP, WAIT, catalogue, header};
use crate::mpi::Memory;
use crate::mpi::abi::MAX_ARGUMENTS;
use crate::mpi::callback::Signature;
use crate::transport::Link;
use bytemuck::Pod;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;

/// Where the first allocation lies.
const HEAP: usize = 4096;

type UserFunction = fn(&TestGuest, &[i64]) -> i64;

pub struct TestGuest {
    pub rank: usize,
    runtime: Runtime,
    memory: Rc<Bytes>,
    functions: RefCell<Vec<UserFunction>>,
    busy: Cell<bool>,
}

struct Bytes(RefCell<Vec<u8>>);

/// The value of a constant or handle in `mpi.h`.
pub fn constant(name: &str) -> i64 {
    static DEFINED: LazyLock<HashMap<String, i64>> = LazyLock::new(|| {
        let [(_, header), ..] = header::files();
        let definition = |line: &str| {
            let (name, value) = line.strip_prefix("#define ")?.split_once(' ')?;
            let number = value.trim_matches(['(', ')']).rsplit(')').next()?;
            let value = number.strip_prefix("0x").map_or(number.parse(), |hex| i64::from_str_radix(hex, 16));
            Some((name.to_owned(), value.ok()?))
        };
        header.lines().filter_map(definition).collect()
    });
    DEFINED[name]
}

impl TestGuest {
    pub(super) fn new(launch: Launch, link: Rc<dyn Link>, host: Rc<dyn Host>) -> TestGuest {
        let (rank, memory) = (launch.rank.index(), Rc::new(Bytes(RefCell::new(vec![0; HEAP]))));
        let runtime = Runtime::new(launch, memory.clone(), link, host);
        TestGuest { rank, runtime, memory, functions: RefCell::default(), busy: Cell::new(false) }
    }

    /// Never returns once the rank is stopped.
    pub async fn call(&self, name: &str, arguments: &[i64]) -> i64 {
        let mut words = [0; MAX_ARGUMENTS];
        words[..arguments.len()].copy_from_slice(arguments);
        self.busy.set(true);
        let mut step = self.runtime.call(catalogue::find(name).expect(name).id, 0, words);
        loop {
            step = match step {
                WAIT => {
                    futures::pending!();
                    self.runtime.resume(0)
                }
                CALLBACK => self.runtime.resume(self.call_back()),
                STOP => std::future::pending().await,
                result => return result,
            }
        }
    }

    /// Calls a function whose last parameter receives a `T`.
    pub async fn get<T: Pod>(&self, name: &str, arguments: &[i64]) -> T {
        let out = self.store(&[T::zeroed()]);
        self.call(name, &[arguments, &[out]].concat()).await;
        self.load(out, 1)[0]
    }

    /// Allocates a copy of `values`.
    pub fn store<T: Pod>(&self, values: &[T]) -> i64 {
        let mut memory = self.memory.0.borrow_mut();
        let address = memory.len().next_multiple_of(16);
        memory.resize(address, 0);
        memory.extend_from_slice(bytemuck::cast_slice(values));
        address as i64
    }

    pub fn load<T: Pod>(&self, address: i64, count: usize) -> Vec<T> {
        bytemuck::pod_collect_to_vec(&self.memory.0.borrow()[address as usize..][..count * size_of::<T>()])
    }

    pub fn overwrite<T: Pod>(&self, address: i64, values: &[T]) {
        self.memory.write(address as u64, bytemuck::cast_slice(values));
    }

    /// A function pointer.
    pub fn function(&self, function: UserFunction) -> i64 {
        self.functions.borrow_mut().push(function);
        self.functions.borrow().len() as i64
    }

    /// Whether it made a call since this was last asked.
    pub(super) fn is_busy(&self) -> bool {
        self.busy.take()
    }

    pub(super) fn end(&self) {
        self.runtime.end(None);
    }

    fn call_back(&self) -> i64 {
        const LARGEST_ALLOCATION: i64 = 1 << 20;
        let words: Vec<i64> = (0..8).map(|index| self.runtime.callback_argument(index)).collect();
        let function = self.functions.borrow().get((words[1] as usize).wrapping_sub(1)).copied();
        match words[0] == Signature::Allocate as i64 {
            true if (0..LARGEST_ALLOCATION).contains(&words[2]) => self.store(&vec![0xa5u8; words[2] as usize]),
            _ => function.map_or(0, |function| function(self, &words[2..])),
        }
    }
}

impl Memory for Bytes {
    fn size(&self) -> u64 {
        self.0.borrow().len() as u64
    }

    fn read(&self, address: u64, into: &mut [u8]) {
        into.copy_from_slice(&self.0.borrow()[address as usize..][..into.len()]);
    }

    fn write(&self, address: u64, bytes: &[u8]) {
        self.0.borrow_mut()[address as usize..][..bytes.len()].copy_from_slice(bytes);
    }
}
