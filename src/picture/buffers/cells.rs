//! Draws the cells, and sets each received value on its way from where it came.

use super::Scene;
use super::area::{Area, Content, Side};
use super::exchange::{Element, Fate};
use super::layout::Arrangement;
use super::style::{Density, Style};
use super::tiles;
use crate::mpi::Rank;
use crate::picture::geometry::{Rect, at};
use crate::picture::shape::{Font, Shape};
use crate::picture::{Pick, Picture, Reveal, values};
use crate::say;
use crate::trace::Value;

/// More values than this in flight at once are only a blur, and slow to draw.
const MOST_TRAVELLERS: usize = 160;

/// Gives the entries that the cells add to the legend.
pub fn draw(scene: &Scene, picture: &mut Picture) -> Vec<(&'static str, String)> {
    let areas = || scene.exchange.areas.iter().zip(&scene.layout.grids).enumerate();
    let arrivals = areas().map(|(area, (_, grid))| grid.cells.len() * scene.exchange.suppliers[area].len().min(4));
    let travels = arrivals.sum::<usize>() <= 4 * MOST_TRAVELLERS && scene.layout.grids.len() <= 32;
    let mut painter =
        Painter { scene, picture, travellers: if travels { MOST_TRAVELLERS } else { 0 }, legend: Vec::new() };
    // Results come last, so that they travel over the other cells and not beneath them.
    for side in Side::BOTH {
        for (area, (_, grid)) in areas().filter(|(_, (area, _))| area.side == side) {
            let mut previous = None;
            for (position, &rect) in (grid.first..).zip(&grid.cells) {
                previous = painter.cell(area, position, rect, previous);
            }
        }
    }
    painter.legend.iter().map(|&(class, id)| (class, say!(scene.sheet.wording, id))).collect()
}

struct Painter<'a> {
    scene: &'a Scene<'a>,
    picture: &'a mut Picture,
    /// How many more may set out.
    travellers: usize,
    /// The class and the message of each kind of cell that needs a word of explanation.
    legend: Vec<(&'static str, &'static str)>,
}

impl Painter<'_> {
    /// Gives the rank whose value the cell shows. `previous` is that of the cell before.
    fn cell(&mut self, index: usize, position: u64, rect: Rect, previous: Option<Rank>) -> Option<Rank> {
        let Scene { sheet, exchange, layout, selection, .. } = self.scene;
        let area = &exchange.areas[index];
        let style = &layout.column(area.side).style;
        let element = exchange.element(index, position);
        let reveal = if area.side == Side::After { sheet.focus.reveal } else { Reveal::Result };
        let mut origin = None;
        let shape = match element.map(|element| (element, exchange.fate(element))) {
            None if area.content(position) == Content::Gap => self.blank(rect, style, "gap", "legend-gap", ""),
            None => self.blank(rect, style, "unrecorded", "legend-unrecorded", "?"),
            Some((element, _)) if area.is_out_of_bounds(element.index) => {
                self.blank(rect, style, "stuck", "legend-out-of-bounds", "!")
            }
            Some(_) if reveal == Reveal::Nothing => self.blank(rect, style, "empty", "legend-hidden", "?"),
            Some((element, _))
                if reveal == Reveal::OldValues && area.buffer.before.get(element.index) == Some(&Value::Unset) =>
            {
                self.blank(rect, style, "empty", "legend-unset", "")
            }
            Some((element, _)) if reveal == Reveal::OldValues => {
                self.face(area, area.buffer.before.get(element.index), rect, style).marked("old", true)
            }
            Some((_, Fate::Untouched)) if area.side == Side::Before => {
                self.blank(rect, style, "gap", "legend-unsent", "")
            }
            Some((_, Fate::Untouched)) => self.blank(rect, style, "empty", "legend-untouched", ""),
            Some((_, Fate::Unknown)) => self.blank(rect, style, "empty", "legend-never-arrived", ""),
            Some((element, _)) if exchange.value(element) == Some(&Value::Unset) => {
                self.blank(rect, style, "empty", "legend-unset", "")
            }
            Some((element, fate)) => {
                let mut shape = self.face(area, exchange.value(element), rect, style);
                match fate {
                    Fate::From(rank) => (shape, origin) = (shape.of(rank), Some(rank)),
                    Fate::Combined(ranks) => shape.children.extend(stripes(&ranks, rect)),
                    _ => {}
                }
                let needs_badge =
                    area.side == Side::After && (origin != previous || exchange.operation(index).is_some());
                let radius = if style.density == Density::Roomy { 7.5 } else { 6.0 };
                let corner =
                    if style.density.is_tight() { at(rect.x, rect.y + 3.0) } else { at(rect.x + 1.0, rect.y + 2.0) };
                let is_labelled_already = match layout.plan.arrangement {
                    Arrangement::Tiles => tiles::peer(area).is_some() || area.parts().count() > 1,
                    Arrangement::Rows { .. } => style.density.is_tight() && area.parts().count() > 1,
                };
                if let Some(rank) = origin.filter(|_| needs_badge && !is_labelled_already) {
                    shape.children.push(Shape::badge(corner, radius, rank));
                    self.explain("badge", "legend-badge");
                }
                self.set_off(element, shape, rect, origin)
            }
        };
        let is_selected =
            selection.as_ref().is_some_and(|selected| (selected.area, selected.position) == (index, position));
        let is_related =
            selection.as_ref().zip(element).is_some_and(|(selected, element)| selected.related.contains(&element));
        let side = if area.side == Side::Before { "before" } else { "after" };
        let shape = shape.marked(side, true).marked("selected", is_selected);
        let shape = shape.marked("related", is_related && sheet.focus.reveal != Reveal::Nothing);
        self.picture.add_target(
            shape.with("data-rank", area.rank().0.to_string()),
            rect,
            Pick::Cell { area: index, position },
        );
        origin
    }

    fn explain(&mut self, class: &'static str, meaning: &'static str) {
        if !self.legend.contains(&(class, meaning)) {
            self.legend.push((class, meaning));
        }
    }

    fn blank(&mut self, rect: Rect, style: &Style, class: &'static str, meaning: &'static str, sign: &str) -> Shape {
        self.explain(class, meaning);
        let sign = (!sign.is_empty()).then(|| Shape::text(rect.centre(), style.font, "middle muted", sign));
        Shape::group("cell blank", [Shape::rect(rect, style.gap + 2.0, class)].into_iter().chain(sign).collect())
    }

    /// A copied value slides into place. Operands slide in and vanish, and their result appears.
    fn set_off(&mut self, element: Element, shape: Shape, rect: Rect, origin: Option<Rank>) -> Shape {
        let Scene { exchange, layout, .. } = self.scene;
        let sources = exchange.sources(element);
        if sources.is_empty() || sources.len() > self.travellers {
            return shape;
        }
        self.travellers -= sources.len();
        let style = &layout.column(Side::After).style;
        let journey = |source: Element| {
            let start = layout.grids[source.area].cell(exchange.areas[source.area].position(source.index)?)?;
            let (right, down) = (start.centre().x - rect.centre().x, start.centre().y - rect.centre().y);
            Some(format!("--from:translate({}px,{}px)", right as i32, down as i32))
        };
        self.picture.add(Shape::rect(rect.grown(-1.0), style.gap + 2.0, "empty"));
        if let ([source], Some(_)) = (sources.as_slice(), origin) {
            return shape.marked("traveller", true).with("style", journey(*source).unwrap_or_default());
        }
        for (source, journey) in sources.into_iter().filter_map(|source| Some((source, journey(source)?))) {
            let ghost = self.face(&exchange.areas[source.area], exchange.value(source), rect, style);
            let ghost = Shape::group("ghost", ghost.children).of(exchange.rank(source));
            self.picture.add(ghost.with("style", journey));
        }
        shape.marked("outcome", true)
    }

    fn face(&mut self, area: &Area, value: Option<&Value>, rect: Rect, style: &Style) -> Shape {
        let mut children = vec![Shape::rect(rect, style.gap + 2.0, "box")];
        let Some(value) = value else { return Shape::group("cell", children) };
        let pair = values::located(area.buffer, value).filter(|_| style.density == Density::Roomy);
        let text = area.written(pair.map_or(value, |(value, _)| value), style.room());
        if text.starts_with(values::ROUNDED) {
            self.explain("rounded", "legend-rounded");
        }
        let place = rect.centre().moved(0.0, if pair.is_some() { -7.0 } else { 0.0 });
        children.push(Shape::text(place, style.font, "middle value", text));
        if let Some((_, index)) = pair {
            let font = Font::Words(10.5);
            let label = say!(self.scene.sheet.wording, "cell-index", index = area.notation.full(index));
            let label =
                if font.width(&label) <= rect.width { label } else { area.written(index, font.room(rect.width)) };
            children.push(Shape::text(rect.centre().moved(0.0, 11.0), font, "middle ink", label));
        }
        Shape::group("cell", children)
    }
}

/// A result that belongs to no single rank wears the colours of all that went into it.
fn stripes(ranks: &[Rank], cell: Rect) -> impl Iterator<Item = Shape> {
    let count = ranks.len().min(8);
    let width = (cell.width - 10.0) / count as f64;
    let stripe = move |nth: usize| Rect::new(cell.x + 5.0 + nth as f64 * width, cell.bottom() - 6.0, width, 3.0);
    let shown = if cell.height > 24.0 { count } else { 0 };
    ranks.iter().take(shown).enumerate().map(move |(nth, &rank)| Shape::rect(stripe(nth), 0.0, "solid").of(rank))
}
