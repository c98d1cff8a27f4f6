//! Places boxes as words are placed on a page.

use super::geometry::{Point, at};

pub struct Flow {
    left: f64,
    right: f64,
    gap: f64,
    next: Point,
    /// Of all boxes so far.
    pub bottom: f64,
}

impl Flow {
    pub fn new(corner: Point, width: f64, gap: f64) -> Flow {
        Flow { left: corner.x, right: corner.x + width, gap, next: corner, bottom: corner.y }
    }

    /// The top left corner of the next box. Its height is told with [`Flow::reach`].
    pub fn place(&mut self, width: f64) -> Point {
        if self.next.x > self.left && self.next.x + width > self.right + 0.5 {
            self.next = at(self.left, self.bottom + self.gap);
        }
        let corner = self.next;
        self.next.x += width + self.gap;
        corner
    }

    pub fn reach(&mut self, bottom: f64) {
        self.bottom = self.bottom.max(bottom);
    }
}
