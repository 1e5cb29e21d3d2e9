//! From the forms of a drawing to shapes in the world.

use glam::{DVec2, Vec2};

use super::drawing::{Feature, Form, Part};
use crate::base::{Table, Value};
use crate::config::limits::FURTHEST;
use crate::geometry::{Contour, Segment, Shape, separate};

/// Metres, of a line that has no `thickness`.
const THICKNESS: f32 = 0.2;

/// A feature, and those of its parts that were chosen.
pub type Chosen<'a> = (&'a Feature, Vec<&'a Part>);

#[derive(Clone, Copy)]
pub struct Scale {
    /// In pixels.
    pub origin: DVec2,
    /// For each pixel.
    pub metres: f64,
}

impl Scale {
    pub fn point(self, pixels: DVec2) -> Vec2 {
        ((pixels - self.origin) * self.metres).as_vec2().max(Vec2::splat(-FURTHEST)).min(Vec2::splat(FURTHEST))
    }

    /// With the points in it in metres.
    pub fn value(self, value: &Value) -> Value {
        match value {
            Value::Vector(pixels) => Value::Vector(self.point(pixels.as_dvec2())),
            Value::Table(table) => Value::Table(Table::new(
                table.entries().iter().map(|(key, it)| (key.clone(), self.value(it))).collect(),
            )),
            other => other.clone(),
        }
    }

    pub fn points(self, form: &Form, offset: DVec2) -> Vec<Vec2> {
        form.points().into_iter().map(|point| self.point(point + offset)).collect()
    }

    /// The connected pieces of the ground that some features cover. A point covers none.
    pub fn pieces(self, chosen: &[Chosen]) -> Vec<Vec<Contour>> {
        let (mut contours, mut cells) = (Vec::new(), Vec::new());
        for (feature, part) in chosen.iter().flat_map(|(feature, parts)| parts.iter().map(move |part| (feature, part)))
        {
            let thickness = feature.labels.properties.get("thickness").and_then(Value::as_number);
            let thickness = thickness.map_or(THICKNESS, |metres| (metres as f32).clamp(0.005, FURTHEST));
            for &copy in &feature.copies {
                match &part.form {
                    Form::Point(_) => {}
                    Form::Cell(size) => cells.push((copy, copy + *size)),
                    Form::Path(_) => contours.extend(Shape::line(&self.points(&part.form, copy), thickness).contours()),
                    // Each is normalised by itself, or one that is flipped would cancel its neighbour.
                    Form::Area(_) => contours.extend(Shape::polygon(self.points(&part.form, copy)).contours()),
                }
            }
        }
        cells.sort_by(|(a, _), (b, _)| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
        cells.dedup_by(|(low, high), run| {
            let joins = (low.y, high.y) == (run.0.y, run.1.y) && low.x <= run.1.x;
            run.1.x = if joins { high.x.max(run.1.x) } else { run.1.x };
            joins
        });
        contours.extend(cells.into_iter().map(|(low, high)| Shape::rectangle(self.point(low), self.point(high))));
        separate(&contours)
    }

    /// The middle of each copy of a feature.
    pub fn middles(self, (feature, parts): &Chosen) -> impl Iterator<Item = Vec2> {
        let points = parts.iter().flat_map(|part| part.form.points());
        let (low, high) = points.fold((DVec2::MAX, DVec2::MIN), |(low, high), point| (low.min(point), high.max(point)));
        feature.copies.iter().map(move |copy| self.point(low.midpoint(high) + *copy))
    }
}

/// The line of a door that fills an outline: along its length or, if it is about square, from wall to wall.
pub fn leaf(outline: &[Vec2], is_wall: impl Fn(Vec2) -> bool) -> Segment {
    let (low, high) = Shape::Area(vec![outline.to_vec()]).bounds();
    let corners = if outline.len() == 4 { outline.to_vec() } else { Shape::rectangle(low, high) };
    let middle = |side: usize| corners[side].midpoint(corners[(side + 1) % 4]);
    let mut lines = [0, 1].map(|side| Segment::new(middle(side), middle(side + 2)));
    lines.sort_by(|a, b| b.span().length().total_cmp(&a.span().length()));
    let [long, short] = lines;
    let posts = |line: Segment| [line.a, line.b].into_iter().filter(|&end| is_wall(end)).count();
    let line =
        if short.span().length() > 0.8 * long.span().length() && posts(short) > posts(long) { short } else { long };
    if line.span().element_sum() < 0.0 { Segment::new(line.b, line.a) } else { line }
}
