//! Finding a running game, and connecting to it.

use std::io::{self, BufReader, ErrorKind, Write};
use std::net::TcpStream;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use zaroff_engine::{Builtins, Code, Diagnostic, Problems, Sim};

use super::feed::Feed;
use super::source::{Connection, GameSearch};
use crate::attach::{Greeting, Invitation, Welcome};
use crate::stream::{self, Beginning, Entry, FORMAT, LARGEST_ENTRY, VERSION};

/// How long a game may take to answer.
const PATIENCE: Duration = Duration::from_secs(10);
const THIS_COMPUTER: [&str; 3] = ["", "127.0.0.1", "localhost"];

fn refused(message: impl Into<String>) -> Problems {
    Diagnostic::error(message).with_code(Code::RefusedInput).into()
}

/// Connects to the game that listens at `address`, which is a port or `localhost:port`; with none, to the one that was
/// started last. Its invitation must be in `folder`. Returns its feed, and its run as it is now.
pub fn attach(address: Option<&str>, folder: &Path, builtins: &Builtins) -> Result<(Feed, Sim), Problems> {
    GameSearch { port: address.map(port_of).transpose()?, folder: folder.to_owned() }.attach(builtins)
}

/// Connects to whichever game now listens where a feed's did, as when that has been started again.
pub fn attach_again(feed: &Feed) -> Result<(Feed, Sim), Problems> {
    feed.search
        .as_ref()
        .ok_or_else(|| refused("this is a recording, with no game to attach to"))?
        .attach(&feed.builtins)
}

impl GameSearch {
    fn attach(&self, builtins: &Builtins) -> Result<(Feed, Sim), Problems> {
        let (mut feed, sim) = find_and_join(self.port, &self.folder, builtins)?;
        feed.search = Some(self.clone());
        Ok((feed, sim))
    }
}

fn find_and_join(port: Option<u16>, folder: &Path, builtins: &Builtins) -> Result<(Feed, Sim), Problems> {
    for (file, invitation) in Invitation::all_in(folder) {
        if port.is_some_and(|port| port != invitation.port) {
            continue;
        }
        match TcpStream::connect_timeout(&invitation.address(), PATIENCE) {
            Ok(socket) => return join(socket, &invitation, builtins),
            // Its game has crashed, or it would have taken the file away itself.
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => drop(std::fs::remove_file(file)),
            Err(_) => {}
        }
    }
    let at = port.map(|port| format!(" at port {port}")).unwrap_or_default();
    Err(refused(format!("no game of yours is listening{at}; start one that calls `listen`")))
}

fn port_of(address: &str) -> Result<u16, Problems> {
    let (computer, port) = address.rsplit_once(':').unwrap_or(("", address));
    match port.parse() {
        Ok(port) if THIS_COMPUTER.contains(&computer) => Ok(port),
        _ => Err(refused(format!("`{address}` is no port of this computer; a game listens only here, as at `7070`"))),
    }
}

fn join(socket: TcpStream, invitation: &Invitation, builtins: &Builtins) -> Result<(Feed, Sim), Problems> {
    let failed = |error: io::Error| match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::TimedOut => {
            refused("the game does not answer; while it is paused, it must go on calling `poll`")
        }
        _ => refused(format!("the game at {} cannot be followed: {error}", invitation.address())),
    };
    let mut reader = greet(&socket, invitation).map_err(failed)?;
    stream::read::<Welcome>(&mut reader, LARGEST_ENTRY).map_err(failed)?.map_err(refused)?;
    let beginning = read_beginning(&mut reader).map_err(failed)?;
    Feed::begin(beginning, Some(keep_up(socket, reader).map_err(failed)?), builtins)
}

fn greet(mut socket: &TcpStream, invitation: &Invitation) -> io::Result<BufReader<TcpStream>> {
    socket.set_nodelay(true)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.write_all(&stream::encode(&Greeting { token: invitation.token.clone(), version: VERSION.into() }))?;
    Ok(BufReader::new(socket.try_clone()?))
}

fn read_beginning(reader: &mut BufReader<TcpStream>) -> io::Result<Beginning> {
    // A game that is silent shows here, as a timeout.
    io::BufRead::fill_buf(reader)?;
    if stream::read_header(reader) != Some(FORMAT) {
        return Err(io::Error::other("it speaks another format"));
    }
    match stream::read(reader, LARGEST_ENTRY)? {
        Entry::Beginning(beginning) => Ok(beginning),
        _ => Err(ErrorKind::InvalidData.into()),
    }
}

/// Starts the threads that do all the waiting from now on.
fn keep_up(socket: TcpStream, mut reader: BufReader<TcpStream>) -> io::Result<Connection> {
    reader.get_ref().set_read_timeout(None)?;
    let (deliver, deliveries) = mpsc::channel();
    std::thread::spawn(move || {
        while let Ok(body) = stream::read_body(&mut reader, LARGEST_ENTRY) {
            if deliver.send(Ok(body)).is_err() {
                return;
            }
        }
        let _ = deliver.send(Err("the game has gone".into()));
    });
    let (requests, to_write) = mpsc::channel::<Vec<u8>>();
    let mut writer = socket.try_clone()?;
    std::thread::spawn(move || to_write.iter().try_for_each(|bytes| writer.write_all(&bytes)));
    Ok(Connection { socket, deliveries, requests })
}
