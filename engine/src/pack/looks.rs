//! `look`, of a group or of items.

use crate::base::{Code, suggest};
use crate::config::Fields;
use crate::files::LevelFiles;
use crate::world::Look;

/// `None` if the table has none, or one that is wrong.
pub fn read_look(table: &Fields, files: &mut dyn LevelFiles) -> Option<Look> {
    let written = table.text("look")?;
    if written.contains(['.', '/']) {
        return table.or_note(files.image(None, &written, table.span("look"))).map(Look::Image);
    }
    let look = Look::named(&written);
    if look.is_none() {
        let advice = suggest(&written, Look::WORDS, "");
        let message = format!("there is no look `{written}`, and an image's path ends in .png; {advice}");
        table.complain_as(Code::UnknownName, "look", message);
    }
    look
}
