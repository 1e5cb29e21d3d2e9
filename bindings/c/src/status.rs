//! How a call tells that it has failed, and keeping panics from C.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use zaroff_host::{Code, Problems};

/// What came of a call. Later versions may add more, so treat any but `ZAROFF_STATUS_OK` as a failure.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffStatus {
    /// It worked.
    Ok = 0,
    /// A pointer is null, a size is wrong, a text is not UTF-8 or JSON, or the game is already in a call.
    BadArgument = 1,
    /// The run cannot do that, as with a stale agent, a NaN or a point outside the world.
    Refused = 2,
    /// A pack, level, save or file cannot be loaded or written.
    NotLoaded = 3,
    /// Zaroff has a bug. Free this game, since every later call on it fails too.
    Bug = 4,
}

pub(crate) struct Failure {
    pub status: ZaroffStatus,
    pub message: String,
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn bad_argument(message: String) -> Self {
        Self { status: ZaroffStatus::BadArgument, message }
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        let is_refusal = problems.0[0].code == Code::RefusedInput;
        let status = if is_refusal { ZaroffStatus::Refused } else { ZaroffStatus::NotLoaded };
        Self { status, message: problems.to_string() }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// C cannot hold a zero within a text, so any is left out.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "")).expect("it has no zero")
}

/// Does the work of one call from C.
pub(crate) fn guarded(work: impl FnOnce() -> Outcome) -> ZaroffStatus {
    let failure = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return ZaroffStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Failure { status: ZaroffStatus::Bug, message: format!("Zaroff has a bug: {}", text.unwrap_or("a panic")) }
        }
    };
    LAST_ERROR.set(c_string(&failure.message));
    failure.status
}

/// Why the last call on this thread that failed did so. It lasts until another fails.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_last_error() -> *const c_char {
    LAST_ERROR.with_borrow(|message| message.as_ptr())
}

/// The version of the library, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
