//! Finds the elements of libc++'s containers, as the toolchain's version of it lays them out.

use crate::program::scopes::Container;
use std::ops::Range;

const WORD: u64 = 8;
/// A string of up to this length lies in the object itself.
const LONGEST_SHORT_STRING: u64 = 22;
/// A node of a tree has its children, its parent and its colour before its value.
const TREE_NODE: u64 = 3 * WORD + 1;
/// No balanced tree that fits the memory is higher.
const HIGHEST_TREE: usize = 64;
const DEQUE_BLOCK: u64 = 4096;
const FEWEST_IN_DEQUE_BLOCK: u64 = 16;

/// The guest's memory.
pub trait Words {
    fn word(&mut self, address: u64) -> Option<u64>;
    fn holds(&self, address: u64, length: u64) -> bool;
}

/// Each with the number of elements that there are.
pub enum Elements {
    /// Side by side from this address.
    Row(u64, u64),
    Text(u64, u64),
    Bits(u64, u64),
    /// The addresses of the first.
    Scattered(Vec<u64>, u64),
}

/// `object` is the container itself. `None` if it is damaged, or has a comparison or an allocator that takes room.
pub fn elements(
    memory: &mut impl Words,
    container: Container,
    object: Range<u64>,
    size: u64,
    alignment: u64,
    most: usize,
) -> Option<Elements> {
    let words: Vec<u64> =
        object.clone().step_by(WORD as usize).take(7).map(|at| memory.word(at)).collect::<Option<_>>()?;
    let wanted = |length: u64| length.min(most as u64) as usize;
    let chain = |memory: &mut dyn Words, first: u64, link: u64, length: u64| {
        let nodes = std::iter::successors(Some(first), |node| memory.word(node.wrapping_add(link)));
        let values = nodes.take(wanted(length)).map(|node| node.wrapping_add((2 * WORD).next_multiple_of(alignment)));
        Elements::Scattered(values.collect(), length)
    };
    let found = match (container, &words[..]) {
        (Container::Vector, &[start, end, ..]) => Elements::Row(start, end.checked_sub(start)?.checked_div(size)?),
        (Container::Span, &[start, length]) => Elements::Row(start, length),
        (Container::Owner, &[start, ..]) => Elements::Row(start, u64::from(start != 0)),
        (Container::Bits, &[start, length, _]) => Elements::Bits(start, length),
        (Container::StringView, &[start, length]) => Elements::Text(start, length),
        (Container::String, &[start, length, last]) => match last >> 56 {
            short @ ..=LONGEST_SHORT_STRING => Elements::Text(object.start, short),
            0x80.. => Elements::Text(start, length),
            _ => return None,
        },
        (Container::List, &[_, first, length]) => chain(memory, first, WORD, length),
        (Container::Table, &[_, _, first, length, _]) => chain(memory, first, 0, length),
        (Container::Tree, &[_, root, length]) => {
            let nodes = in_order(memory, root, wanted(length))?.into_iter();
            Elements::Scattered(nodes.map(|node| node + TREE_NODE.next_multiple_of(alignment)).collect(), length)
        }
        (Container::Deque, &[_, blocks, _, _, first, length]) => {
            let in_block = DEQUE_BLOCK.checked_div(size)?.max(FEWEST_IN_DEQUE_BLOCK);
            let address = |index: u64| {
                let block = memory.word(blocks.checked_add((index / in_block).checked_mul(WORD)?)?)?;
                block.checked_add(index % in_block * size)
            };
            Elements::Scattered((first..u64::MAX).take(wanted(length)).map(address).collect::<Option<_>>()?, length)
        }
        _ => return None,
    };
    let is_sound = match found {
        Elements::Row(start, length) => memory.holds(start, length.saturating_mul(size)),
        Elements::Text(start, length) => memory.holds(start, length),
        Elements::Bits(start, length) => memory.holds(start, length / 8),
        Elements::Scattered(..) => true,
    };
    is_sound.then_some(found)
}

/// The first `count` nodes of a tree.
fn in_order(memory: &mut impl Words, root: u64, count: usize) -> Option<Vec<u64>> {
    let (mut found, mut above, mut node) = (Vec::new(), Vec::new(), root);
    while found.len() < count {
        while node != 0 && above.len() < HIGHEST_TREE {
            above.push(node);
            node = memory.word(node)?;
        }
        let next = above.pop()?;
        found.push(next);
        node = memory.word(next + WORD)?;
    }
    Some(found)
}
