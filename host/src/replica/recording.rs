//! Opening a recording.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind};
use std::path::Path;

use zaroff_engine::{Builtins, Code, Diagnostic, Problems, Sim};

use super::feed::Feed;
use crate::stream::{self, Entry, FORMAT, LARGEST_ENTRY};

/// Whether a file is named or begins as a recording does.
pub fn is_recording(path: &Path) -> bool {
    let begins_as_one = || File::open(path).is_ok_and(|mut file| stream::read_header(&mut file).is_some());
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zrec")) || (path.is_file() && begins_as_one())
}

/// Returns all that can be read of it, and the run as it was when the recording began.
pub fn open_recording(path: &Path, builtins: &Builtins) -> Result<(Feed, Sim), Problems> {
    let refuse = |code: Code, message: String| Diagnostic::in_file(path.display(), 0, message).with_code(code);
    let file =
        File::open(path).map_err(|error| refuse(Code::UnreadableFile, format!("this cannot be read: {error}")))?;
    let mut reader = BufReader::new(file);
    match stream::read_header(&mut reader) {
        Some(FORMAT) => {}
        Some(format) => {
            let message =
                format!("this recording is of format {format}, and this Zaroff reads {FORMAT}; use a newer one");
            return Err(refuse(Code::WrongFormat, message).into());
        }
        None => return Err(refuse(Code::WrongFormat, "this is not a Zaroff recording".into()).into()),
    }
    let Ok(Entry::Beginning(beginning)) = stream::read(&mut reader, LARGEST_ENTRY) else {
        let message = "this recording is damaged or cut short before its first tick, so it has nothing to show";
        return Err(refuse(Code::DamagedSave, message.into()).into());
    };
    let (mut feed, sim) = Feed::begin(beginning, None, builtins)?;
    while feed.ending().is_none() && reader.fill_buf().is_ok_and(|rest| !rest.is_empty()) {
        let tick = feed.newest_tick();
        feed.take_in(stream::read_body(&mut reader, LARGEST_ENTRY).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => format!("the recording is cut short after tick {tick}"),
            _ => format!("the recording is damaged after tick {tick}"),
        }));
    }
    Ok((feed, sim))
}
