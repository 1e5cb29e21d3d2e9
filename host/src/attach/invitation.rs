//! The file by which a game tells its own user where it listens, and the first words on a connection.

use std::cmp::Reverse;
use std::fs::DirBuilder;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

/// It is kept as JSON, in a file that only its user can read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Invitation {
    pub port: u16,
    pub token: String,
}

/// What a window says first. Its form never changes, so that any two versions can tell that they differ.
#[derive(Serialize, Deserialize)]
pub struct Greeting {
    pub token: String,
    pub version: String,
}

/// A game's answer to a [`Greeting`]. An error says why the window is turned away.
pub type Welcome = Result<(), String>;

/// Where the invitations of all of a user's games are.
pub fn usual_folder() -> io::Result<PathBuf> {
    if let Some(folder) = std::env::var_os("ZAROFF_GAMES") {
        return Ok(folder.into());
    }
    let own = dirs::data_local_dir().ok_or(io::Error::other("this user has no home; set ZAROFF_GAMES to a folder"))?;
    Ok(own.join("zaroff").join("games"))
}

impl Invitation {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(secret)) })
    }

    pub fn address(&self) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, self.port).into()
    }

    /// The file goes when what is returned is dropped.
    pub fn leave_in(&self, folder: &Path) -> io::Result<NamedTempFile> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        let mut file = tempfile::Builder::new().prefix("game-").suffix(".json").tempfile_in(folder)?;
        file.write_all(&serde_json::to_vec(self)?)?;
        Ok(file)
    }

    /// Each with its file, the newest first. One of a game that has crashed is still there.
    pub fn all_in(folder: &Path) -> Vec<(PathBuf, Self)> {
        let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let read = |file: PathBuf| Some((file.clone(), serde_json::from_slice(&std::fs::read(file).ok()?).ok()?));
        let mut all: Vec<(PathBuf, Self)> = files.filter_map(read).collect();
        all.sort_by_cached_key(|(file, _)| Reverse(file.metadata().and_then(|metadata| metadata.modified()).ok()));
        all
    }

    /// It takes as long whichever character is wrong.
    pub fn admits(&self, token: &str) -> bool {
        let differences = self.token.bytes().zip(token.bytes()).fold(0, |all, (own, given)| all | (own ^ given));
        token.len() == self.token.len() && differences == 0
    }
}
