//! Visits a type's data in message order.

use super::{Basic, Datatype, Piece, Shape};
use std::ops::ControlFlow;
use std::rc::Rc;

impl Datatype {
    /// Descends through `count` instances at `offset` until `is_leaf` holds or a basic type is reached,
    /// and gives `visit` the offset, type and count of each such leaf.
    pub fn walk<'a>(
        &'a self,
        offset: i64,
        count: u64,
        is_leaf: &impl Fn(&Datatype, u64) -> bool,
        visit: &mut impl FnMut(i64, &'a Datatype, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if count == 0 || self.size == 0 {
            return ControlFlow::Continue(());
        }
        if self.basic().is_some() || is_leaf(self, count) {
            return visit(offset, self, count);
        }
        let instances = (0..count as i64).map(|instance| offset.wrapping_add(instance.wrapping_mul(self.extent())));
        if count > 1 && is_leaf(self, 1) {
            return instances.into_iter().try_for_each(|start| visit(start, self, 1));
        }
        for start in instances {
            match &self.shape {
                Shape::Strided { count, stride, block } => {
                    let whole = is_leaf(&block.inner, block.count);
                    for at in (0..*count as i64).map(|copy| start.wrapping_add(copy * stride)) {
                        if whole {
                            visit(at, &block.inner, block.count)?
                        } else {
                            block.inner.walk(at, block.count, is_leaf, visit)?
                        }
                    }
                }
                shape => {
                    for piece in shape.pieces() {
                        let Piece { offset, count, inner } = piece;
                        match inner.basic() {
                            Some(_) if *count > 0 && inner.size > 0 => {
                                visit(start.wrapping_add(*offset), inner, *count)?
                            }
                            _ => inner.walk(start.wrapping_add(*offset), *count, is_leaf, visit)?,
                        }
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Gives `visit` the offset and length of each run of bytes among the first `bytes` of `count` instances.
    pub fn for_each_run(&self, count: u64, mut bytes: u64, mut visit: impl FnMut(i64, u64)) {
        let _ = self.walk(0, count, &Datatype::is_contiguous, &mut |offset, leaf, count| {
            let length = leaf.size_of(count).min(bytes);
            if length > 0 {
                visit(offset.wrapping_add(leaf.bounds.true_lower), length);
            }
            bytes -= length;
            if bytes == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    /// Gives `visit` the offset, type and count of each block of one basic type.
    pub fn for_each_basic(&self, count: u64, mut visit: impl FnMut(i64, &'static Basic, u64) -> ControlFlow<()>) {
        let _ = self.walk(0, count, &|_, _| false, &mut |offset, leaf, count| {
            leaf.basic().map_or(ControlFlow::Continue(()), |basic| visit(offset, basic, count))
        });
    }

    /// The offsets of the first `most` [elements](Self::element) of `count` instances.
    pub fn element_offsets(self: &Rc<Self>, count: u64, most: usize) -> Vec<i64> {
        let (element, mut offsets) = (&**self.element(), Vec::new());
        let _ = self.walk(0, count, &|node, _| std::ptr::eq(node, element), &mut |offset, _, count| {
            let all = (0..count as i64).map(|index| offset.wrapping_add(index.wrapping_mul(element.extent())));
            offsets.extend(all.take(most - offsets.len()));
            if offsets.len() == most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        offsets
    }

    /// The offset of the data byte at `position` in a message of such instances.
    pub fn offset_of_byte(&self, position: u64) -> i64 {
        let Some(instance) = position.checked_div(self.size) else { return 0 };
        let (start, rest) = ((instance as i64).wrapping_mul(self.extent()), position % self.size);
        start.wrapping_add(match &self.shape {
            Shape::Basic(_) => rest as i64,
            Shape::Strided { stride, block, .. } => {
                (rest / block.size()) as i64 * stride + block.inner.offset_of_byte(rest % block.size())
            }
            Shape::Pieces(pieces) => {
                let ends = self.piece_ends.get_or_init(|| {
                    let add = |end: &mut u64, piece: &Piece| {
                        *end += piece.size();
                        Some(*end)
                    };
                    pieces.iter().scan(0, add).collect()
                });
                let index = ends.partition_point(|&end| end <= rest);
                let inside = |piece: &Piece| piece.inner.offset_of_byte(rest + piece.size() - ends[index]);
                pieces.get(index).map_or(0, |piece| piece.offset + inside(piece))
            }
        })
    }

    /// How many basic elements a message of `bytes` holds; `None` if it ends inside one.
    pub fn basic_elements_in(&self, bytes: u64) -> Option<u64> {
        let Some(instances) = bytes.checked_div(self.size) else { return Some(0) };
        let (mut elements, mut rest) = (instances * self.basic_elements, bytes % self.size);
        for piece in self.shape.pieces() {
            let share = if matches!(self.shape, Shape::Strided { .. }) { rest } else { rest.min(piece.size()) };
            elements += piece.inner.basic_elements_in(share)?;
            rest -= share;
        }
        (rest == 0).then_some(elements)
    }

    /// The inverse of [`Self::basic_elements_in`].
    pub fn bytes_of_basic_elements(&self, elements: u64) -> u64 {
        let Some(instances) = elements.checked_div(self.basic_elements) else { return 0 };
        let (mut bytes, mut rest) = (instances.saturating_mul(self.size), elements % self.basic_elements);
        for piece in self.shape.pieces() {
            let whole = piece.count * piece.inner.basic_elements;
            let share = if matches!(self.shape, Shape::Strided { .. }) { rest } else { rest.min(whole) };
            bytes = bytes.saturating_add(piece.inner.bytes_of_basic_elements(share));
            rest -= share;
        }
        bytes
    }
}
