//! Maps from Tiled, in XML or JSON.

mod cells;
mod map;
mod object;
mod properties;
mod schema;
mod tileset;
mod xml;

pub use map::read;
pub use xml::parse_xml_or_json;
