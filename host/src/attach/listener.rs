//! Waiting for windows, on a thread of its own and on this computer alone.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::JoinHandle;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::client::Client;
use super::invitation::{Greeting, Invitation, Welcome};
use crate::stream::{self, VERSION};

/// How long a connection may be silent before it has shown its token.
const PATIENCE: Duration = Duration::from_secs(2);
const MOST_GREETINGS_AT_ONCE: usize = 16;
/// Bytes.
const LARGEST_GREETING: u32 = 256;

pub struct Listener {
    address: SocketAddr,
    newcomers: Receiver<Client>,
    is_closing: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
    _invitation_file: NamedTempFile,
}

impl Listener {
    /// With a port of 0, the system chooses one. The invitation goes into `folder`.
    pub fn open(port: u16, folder: &Path) -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let invitation = Invitation::new(socket.local_addr()?.port())?;
        let invitation_file = invitation.leave_in(folder)?;
        let address = invitation.address();
        let (admitted, newcomers) = mpsc::sync_channel(1);
        let is_closing = Arc::new(AtomicBool::new(false));
        let must_end = is_closing.clone();
        let wait = move || accept(&socket, &Arc::new(invitation), &admitted, &must_end);
        let thread = std::thread::Builder::new().name("zaroff listen".into()).spawn(wait)?;
        Ok(Self { address, newcomers, is_closing, thread: Some(thread), _invitation_file: invitation_file })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// A window that has shown the token since the last call.
    pub fn newcomer(&self) -> Option<Client> {
        self.newcomers.try_recv().ok()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.is_closing.store(true, SeqCst);
        // Only a connection wakes the thread.
        if TcpStream::connect_timeout(&self.address, PATIENCE).is_ok()
            && let Some(thread) = self.thread.take()
        {
            let _ = thread.join();
        }
    }
}

fn accept(socket: &TcpListener, invitation: &Arc<Invitation>, admitted: &SyncSender<Client>, must_end: &AtomicBool) {
    for connection in socket.incoming().take_while(|_| !must_end.load(SeqCst)) {
        let Ok(connection) = connection else {
            // The system is out of something, which trying again at once would not change.
            std::thread::sleep(PATIENCE);
            continue;
        };
        // Each greeting that is under way holds the invitation.
        if Arc::strong_count(invitation) <= MOST_GREETINGS_AT_ONCE {
            let invitation = invitation.clone();
            let admitted = admitted.clone();
            // A connection that fails is only dropped.
            let _ = std::thread::Builder::new().spawn(move || greet(connection, &invitation, &admitted));
        }
    }
}

fn greet(mut connection: TcpStream, invitation: &Invitation, admitted: &SyncSender<Client>) -> io::Result<()> {
    connection.set_nodelay(true)?;
    connection.set_read_timeout(Some(PATIENCE))?;
    let greeting: Greeting = stream::read(&mut connection, LARGEST_GREETING)?;
    let welcome: Welcome = if !invitation.admits(&greeting.token) {
        Err("the game does not know this token; it may have been started again".into())
    } else if greeting.version != VERSION {
        Err(format!("the game has Zaroff {VERSION}, and this is {}; attach with the same version", greeting.version))
    } else {
        Ok(())
    };
    connection.write_all(&stream::encode(&welcome))?;
    if welcome.is_ok() {
        connection.set_read_timeout(None)?;
        // The game has stopped listening if this fails.
        let _ = admitted.send(Client::new(connection)?);
    }
    Ok(())
}
