//! Maps and worlds from Tiled, in XML or JSON.

mod cells;
mod custom_types;
mod grid;
mod linked_files;
mod map;
mod object;
mod placing;
mod project;
mod properties;
mod schema;
mod tileset;
mod world;
mod xml;

pub use map::read;
pub use world::read_world;
pub use xml::parse_xml_or_json;
