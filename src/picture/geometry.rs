//! Points and boxes, in CSS pixels from a picture's top left corner.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

pub fn at(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn moved(self, right: f64, down: f64) -> Point {
        at(self.x + right, self.y + down)
    }

    pub fn towards(self, other: Point, distance: f64) -> Point {
        let share = distance / (other.x - self.x).hypot(other.y - self.y).max(f64::EPSILON);
        self.moved((other.x - self.x) * share, (other.y - self.y) * share)
    }
}

impl Rect {
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Rect {
        Rect { x, y, width: width.max(0.0), height: height.max(0.0) }
    }

    pub fn around(centre: Point, width: f64, height: f64) -> Rect {
        Rect::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }

    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        at(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn moved(self, right: f64, down: f64) -> Rect {
        Rect { x: self.x + right, y: self.y + down, ..self }
    }

    pub fn grown(self, margin: f64) -> Rect {
        Rect::around(self.centre(), self.width + 2.0 * margin, self.height + 2.0 * margin)
    }

    pub fn joined(self, other: Rect) -> Rect {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Rect::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }
}
