//! The one format of a recording and of what a game sends to a window.
//!
//! It is [`MAGIC`], the number of the format in four bytes, and then entries. Each of those is its length in four bytes,
//! a checksum in four, and MessagePack with the names of its fields. Numbers have their lowest byte first.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use serde_json::Value as Json;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};
use zaroff_engine::Sim;
use zaroff_engine::inspect::{Edit, Input, Sources};

use crate::answers::Answer;

pub const MAGIC: &[u8; 17] = b"zaroff recording\n";
pub const FORMAT: u32 = 1;
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Bytes.
pub const LARGEST_ENTRY: u32 = 1 << 30;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// Always the first.
    Beginning(Beginning),
    /// They come before the input or the tick in which they were asked for.
    Answers(Vec<Answer>),
    Input(Input),
    Reload(PackChange),
    /// One step, and what it came to.
    Tick {
        checksum: u64,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Beginning {
    /// Of the Zaroff in the game.
    pub version: String,
    /// Of the pack.
    pub name: String,
    /// Where the pack is on disk. A recording leaves it out, since it may be sent to someone else.
    pub folder: Option<PathBuf>,
    pub pack: PackChange,
    pub save: ByteBuf,
}

/// What a pack was loaded from, as far as that differs from the load before.
#[derive(Debug, Serialize, Deserialize)]
pub struct PackChange {
    /// `None` for a file that is no longer read.
    files: BTreeMap<String, Option<ByteBuf>>,
    /// `None` if it is as it was.
    level: Option<Json>,
    scenario: String,
    overrides: Vec<String>,
    edits: Vec<Edit>,
    functions: Vec<String>,
}

impl PackChange {
    pub fn between(before: &Sources, now: &Sources) -> Self {
        let gone = before.files.keys().filter(|path| !now.files.contains_key(*path)).map(|path| (path.clone(), None));
        let changed = now.files.iter().filter(|(path, bytes)| before.files.get(*path) != Some(bytes));
        Self {
            files: changed.map(|(path, bytes)| (path.clone(), Some(bytes.to_vec().into()))).chain(gone).collect(),
            level: now.level.as_deref().filter(|_| now.level != before.level).cloned(),
            scenario: now.scenario.clone(),
            overrides: now.overrides.clone(),
            edits: now.edits.clone(),
            functions: now.functions.clone(),
        }
    }

    pub fn apply_to(self, sources: &mut Sources) {
        for (path, bytes) in self.files {
            match bytes {
                Some(bytes) => sources.files.insert(path, bytes.into_vec().into()),
                None => sources.files.remove(&path),
            };
        }
        sources.level = self.level.map(Arc::new).or(sources.level.take());
        sources.scenario = self.scenario;
        sources.overrides = self.overrides;
        sources.edits = self.edits;
        sources.functions = self.functions;
    }
}

/// What a window asks of the game that it is attached to.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Input(Input),
    /// The edits to the scenario that are not saved, in place of any before.
    Edits(Vec<Edit>),
}

/// Of who is where. Unlike the hash of a run, it is cheap, and means the same in every release.
pub fn checksum(sim: &Sim) -> u64 {
    let mut hasher = Xxh3::new();
    for body in sim.inspector().bodies() {
        let words = [body.agent.number(), body.position.x.to_bits(), body.position.y.to_bits()];
        let words = words.into_iter().chain(body.velocity.to_array().map(f32::to_bits));
        for word in words {
            hasher.update(&word.to_le_bytes());
        }
    }
    hasher.digest()
}

pub fn header() -> Vec<u8> {
    [&MAGIC[..], &FORMAT.to_le_bytes()].concat()
}

/// Returns the number of the format, or `None` if this is something else altogether.
pub fn read_header(reader: &mut impl Read) -> Option<u32> {
    let mut magic = [0; MAGIC.len()];
    reader.read_exact(&mut magic).ok()?;
    read_number(reader).ok().filter(|_| magic == *MAGIC)
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let body = rmp_serde::to_vec_named(message).expect("it is plain data");
    [&(body.len() as u32).to_le_bytes()[..], &(xxh3_64(&body) as u32).to_le_bytes(), &body].concat()
}

fn read_number(reader: &mut impl Read) -> io::Result<u32> {
    let mut bytes = [0; 4];
    reader.read_exact(&mut bytes)?;
    Ok(u32::from_le_bytes(bytes))
}

/// The bytes of the next message, which may be at most `largest`.
pub fn read_body(reader: &mut impl Read, largest: u32) -> io::Result<Vec<u8>> {
    let length = read_number(reader)?;
    let expected_checksum = read_number(reader)?;
    if length > largest {
        return Err(ErrorKind::InvalidData.into());
    }
    let mut body = Vec::new();
    if reader.take(length.into()).read_to_end(&mut body)? < length as usize {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    if xxh3_64(&body) as u32 == expected_checksum { Ok(body) } else { Err(ErrorKind::InvalidData.into()) }
}

pub fn decode<T: DeserializeOwned>(body: &[u8]) -> io::Result<T> {
    /// Deeper data would overflow the stack of a thread.
    const DEEPEST: usize = 100;
    let mut deserializer = rmp_serde::Deserializer::from_read_ref(body);
    deserializer.set_max_depth(DEEPEST);
    T::deserialize(&mut deserializer).map_err(|error| io::Error::new(ErrorKind::InvalidData, error))
}

pub fn read<T: DeserializeOwned>(reader: &mut impl Read, largest: u32) -> io::Result<T> {
    decode(&read_body(reader, largest)?)
}
