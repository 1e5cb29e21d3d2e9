//! Where a replica's entries come from.

use std::net::{Shutdown, TcpStream};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender};

/// The bytes of one entry or, as the last, why there are no more.
pub type Delivery = Result<Vec<u8>, String>;

/// Where a game was looked for.
#[derive(Clone)]
pub struct GameSearch {
    /// `None` for the one that was started last.
    pub port: Option<u16>,
    /// Of invitations.
    pub folder: PathBuf,
}

/// A connection to a running game. Its threads end when it is dropped.
pub struct Connection {
    pub socket: TcpStream,
    pub deliveries: Receiver<Delivery>,
    pub requests: Sender<Vec<u8>>,
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}
