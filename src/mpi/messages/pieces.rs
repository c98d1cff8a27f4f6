//! Joins pieces of a buffer. Those that never left this worker still lie side by side, and need no copy.
//!
//! So a long broadcast to a thousand ranks of one worker holds its data once, and not a thousand times.

use bytes::Bytes;
use std::cell::RefCell;
use std::sync::{Arc, Weak};

thread_local! {
    static WHOLES: RefCell<Vec<Weak<Bytes>>> = const { RefCell::new(Vec::new()) };
}

struct Whole(Arc<Bytes>);

impl AsRef<[u8]> for Whole {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// The same bytes, which [`joined`] knows for as long as a piece of them lives.
pub fn remembered(data: Bytes) -> Bytes {
    let whole = Arc::new(data);
    WHOLES.with_borrow_mut(|wholes| {
        wholes.retain(|known| known.strong_count() > 0);
        wholes.push(Arc::downgrade(&whole));
    });
    Bytes::from_owner(Whole(whole))
}

pub fn joined(left: &Bytes, right: &Bytes) -> Bytes {
    if left.is_empty() || right.is_empty() {
        return if left.is_empty() { right } else { left }.clone();
    }
    let inside = |whole: Arc<Bytes>| {
        let start = left.as_ptr().addr().checked_sub(whole.as_ptr().addr())?;
        let end = start + left.len() + right.len();
        (end <= whole.len()).then(|| Bytes::from_owner(Whole(whole)).slice(start..end))
    };
    let find = || WHOLES.with_borrow(|wholes| wholes.iter().filter_map(Weak::upgrade).find_map(inside));
    let shared = (left.as_ptr_range().end == right.as_ptr()).then(find).flatten();
    shared.unwrap_or_else(|| [&left[..], right].concat().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_neighbours_of_one_whole_join_without_a_copy() {
        let whole = remembered(Bytes::from(vec![1, 2, 3, 4, 5]));
        let (one, two) = (whole.slice(1..2), whole.slice(2..5));
        assert_eq!((joined(&one, &two).as_ptr(), &joined(&one, &two)[..]), (one.as_ptr(), &[2, 3, 4, 5][..]));
        assert_eq!(joined(&two, &one)[..], [3, 4, 5, 2]);
    }
}
