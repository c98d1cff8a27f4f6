//! Frames as one message on the wire: for each a route, its annex and its body.

use crate::transport::{Frame, Head};
use bytemuck::{Pod, Zeroable};
use bytes::{Buf, Bytes};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Route {
    from: u32,
    to: u32,
    annex_length: u32,
    body_length: u32,
    head: Head,
}

/// Adds all but the body, which must follow.
pub fn announce(parcel: &mut Vec<u8>, from: usize, to: usize, frame: &Frame) {
    let [from, to, annex_length, body_length] = [from, to, frame.annex.len(), frame.body.len()].map(|it| it as u32);
    parcel.extend_from_slice(bytemuck::bytes_of(&Route { from, to, annex_length, body_length, head: frame.head }));
    parcel.extend_from_slice(&frame.annex);
}

/// Each frame with its sender and receiver, up to the first bytes that are no frame.
pub fn unpack(parcel: Vec<u8>) -> impl Iterator<Item = (usize, usize, Frame)> {
    let mut parcel = Bytes::from(parcel);
    std::iter::from_fn(move || {
        let (route, rest) = parcel.split_at_checked(size_of::<Route>())?;
        let Route { from, to, annex_length, body_length, head } = bytemuck::pod_read_unaligned(route);
        let (annex, rest) = rest.split_at_checked(annex_length as usize)?;
        let (annex, body_length) = (annex.to_vec(), rest.get(..body_length as usize)?.len());
        parcel.advance(size_of::<Route>() + annex.len());
        // The last body takes the parcel with it, so that a reduction can work in it without a copy.
        let body = if body_length == parcel.len() { std::mem::take(&mut parcel) } else { parcel.split_to(body_length) };
        Some((from as usize, to as usize, Frame { head, annex, body }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn any_bytes_unpack_to_the_frames_that_they_start_with(
            words in prop::collection::vec(prop_oneof![5 => Just(0), 4 => (0..9u32).prop_map(|it| 4 * it), 1 => any::<u32>()], 0..80),
        ) {
            let (bytes, mut again) = (bytemuck::cast_slice(&words).to_vec(), Vec::new());
            for (from, to, frame) in unpack(bytes.clone()) {
                announce(&mut again, from, to, &frame);
                again.extend(frame.body);
            }
            prop_assert!(bytes.starts_with(&again));
        }
    }
}
