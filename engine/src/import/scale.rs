//! From the forms of a drawing, in pixels, to shapes in the world, in metres.

use glam::{DVec2, Vec2};

use super::drawing::Feature;
use super::form::{Form, PixelBox};
use super::selection::ChosenFeature;
use crate::base::{Table, Value};
use crate::geometry::{Contour, Shape, separate};
use crate::world::limits::FURTHEST;

/// Metres across a line: the default, and the least that its `thickness` property can make it.
const LINE_THICKNESS: f32 = 0.2;
const THINNEST_LINE: f32 = 0.005;

#[derive(Clone, Copy)]
pub struct MapScale {
    /// The pixel that is at (0, 0) in the world.
    pub origin: DVec2,
    pub metres_per_pixel: f64,
}

impl MapScale {
    pub fn point(self, pixels: DVec2) -> Vec2 {
        let metres = ((pixels - self.origin) * self.metres_per_pixel).as_vec2();
        metres.max(Vec2::splat(-FURTHEST)).min(Vec2::splat(FURTHEST))
    }

    /// The same table, with every point in it in metres.
    pub fn table(self, table: &Table) -> Table {
        let convert = |value: &Value| match value {
            Value::Vector(pixels) => Value::Vector(self.point(pixels.as_dvec2())),
            Value::Table(inner) => Value::Table(self.table(inner)),
            other => other.clone(),
        };
        Table::new(table.entries().iter().map(|(key, value)| (key.clone(), convert(value))).collect())
    }

    pub fn points(self, form: &Form, offset: DVec2) -> Vec<Vec2> {
        form.points().into_iter().map(|point| self.point(point + offset)).collect()
    }

    /// The connected pieces of the area that some features cover. A point covers none.
    pub fn connected_areas(self, chosen: &[ChosenFeature]) -> Vec<Vec<Contour>> {
        let mut contours = Vec::new();
        let mut cells = Vec::new();
        for ChosenFeature { feature, parts } in chosen {
            let thickness = line_thickness(feature);
            for form in parts.iter().map(|part| &part.form) {
                for &copy in &feature.copies {
                    match form {
                        Form::Point(_) => {}
                        Form::Cell(size) => cells.push(PixelBox { low: copy, high: copy + *size }),
                        Form::Path(_) => contours.extend(Shape::line(&self.points(form, copy), thickness).contours()),
                        // Each area is normalised by itself, or one that is flipped would cancel its neighbour.
                        Form::Area(_) => contours.extend(Shape::polygon(self.points(form, copy)).contours()),
                    }
                }
            }
        }
        for run in join_into_runs(cells) {
            contours.push(Shape::rectangle(self.point(run.low), self.point(run.high)));
        }
        separate(&contours)
    }

    /// The middle of each copy of a feature.
    pub fn middles(self, chosen: &ChosenFeature) -> impl Iterator<Item = Vec2> {
        let bounds = PixelBox::around(chosen.parts.iter().flat_map(|part| part.form.points()));
        let middle = bounds.low.midpoint(bounds.high);
        chosen.feature.copies.iter().map(move |&copy| self.point(middle + copy))
    }
}

fn line_thickness(feature: &Feature) -> f32 {
    let property = feature.labels.number_setting("thickness");
    property.map_or(LINE_THICKNESS, |metres| (metres as f32).clamp(THINNEST_LINE, FURTHEST))
}

/// Joins the cells that touch within a row, which leaves far less for the polygon operations to do.
fn join_into_runs(mut cells: Vec<PixelBox>) -> Vec<PixelBox> {
    cells.sort_by(|a, b| a.low.y.total_cmp(&b.low.y).then(a.low.x.total_cmp(&b.low.x)));
    cells.dedup_by(|cell, run| {
        let is_in_same_row = cell.low.y == run.low.y && cell.high.y == run.high.y;
        let joins = is_in_same_row && cell.low.x <= run.high.x;
        if joins {
            run.high.x = cell.high.x.max(run.high.x);
        }
        joins
    });
    cells
}
