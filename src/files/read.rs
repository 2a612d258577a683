//! Opening users' files, and decoding their text.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// On Windows, an editor or a virus scanner often holds a file for a moment after a save.
const LOCK_RETRIES: usize = 10;
const LOCK_PAUSE: Duration = Duration::from_millis(30);

/// Opens a regular file of at most `limit` bytes. The error does not repeat the path.
///
/// The kind is checked first, because opening a pipe would wait for its writer.
pub fn open(path: &Path, limit: u64) -> io::Result<File> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20)));
    }
    for _ in 0..LOCK_RETRIES {
        match File::open(path) {
            Err(error) if is_lock(&error) => std::thread::sleep(LOCK_PAUSE),
            other => return other,
        }
    }
    File::open(path)
}

fn is_lock(error: &io::Error) -> bool {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    error.kind() == io::ErrorKind::ResourceBusy
        || cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}

/// Drops a byte order mark and turns UTF-16 into UTF-8. Other bytes pass through.
pub fn decoded(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}

/// All of `reader` as text. Bytes that are not UTF-8 become U+FFFD.
pub fn text(reader: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    decoded(reader).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The text with `\n` at the end of each line.
pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}
