//! A game's end of one window's connection. Two threads do all the waiting, so that the game does none.

use std::io::{self, BufReader, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};

use crate::stream::{self, Request};

/// A window that falls further behind than this many bytes is dropped.
const LARGEST_BACKLOG: usize = 64 << 20;
/// Bytes.
const LARGEST_REQUEST: u32 = 16 << 20;
const MOST_REQUESTS_WAITING: usize = 16;

pub struct Client {
    socket: Arc<TcpStream>,
    outgoing: Sender<Arc<[u8]>>,
    /// The bytes in `outgoing`.
    backlog: Arc<AtomicUsize>,
    requests: Receiver<Request>,
}

impl Client {
    pub fn new(socket: TcpStream) -> io::Result<Self> {
        let socket = Arc::new(socket);
        let backlog = Arc::new(AtomicUsize::new(0));
        let (outgoing, to_write) = mpsc::channel::<Arc<[u8]>>();
        let (read, requests) = mpsc::sync_channel(MOST_REQUESTS_WAITING);

        let writing = socket.clone();
        let unwritten = backlog.clone();
        std::thread::Builder::new().name("zaroff send".into()).spawn(move || {
            for bytes in to_write {
                unwritten.fetch_sub(bytes.len(), Relaxed);
                if (&*writing).write_all(&bytes).is_err() {
                    return;
                }
            }
        })?;
        let reading = socket.clone();
        std::thread::Builder::new().name("zaroff receive".into()).spawn(move || {
            let mut reader = BufReader::new(&*reading);
            while stream::read(&mut reader, LARGEST_REQUEST).is_ok_and(|request| read.send(request).is_ok()) {}
            // The next write then fails, and the game drops the client.
            let _ = reading.shutdown(Shutdown::Both);
        })?;
        Ok(Self { socket, outgoing, backlog, requests })
    }

    /// Returns false if the window has gone, or is too slow to keep.
    pub fn send(&self, bytes: &Arc<[u8]>) -> bool {
        self.backlog.fetch_add(bytes.len(), Relaxed) <= LARGEST_BACKLOG && self.outgoing.send(bytes.clone()).is_ok()
    }

    pub fn next_request(&self) -> Option<Request> {
        self.requests.try_recv().ok()
    }
}

impl Drop for Client {
    /// That ends both threads, wherever they are waiting.
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}
