//! Turns bytes into text, and cuts text into numbered lines of bounded length.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest line, in bytes. An XML file may have thousands of puzzles on one.
pub(crate) const MAX_FILE_LINE: usize = 1 << 20;

/// A line that is too long is skipped, but one that goes on for this many bytes may never end.
const ENDLESS: usize = 16 * MAX_FILE_LINE;

/// A line's number, and its text unless it is too long.
pub(crate) type Line<'a> = (usize, Option<Cow<'a, str>>);

/// `bytes` without their byte order mark, and as UTF-8 if that said UTF-16.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes)
}

/// A line ends in LF, in CRs, or in both: course files have CR CR LF.
pub(crate) struct Lines<R> {
    text: R,
    line: Vec<u8>,
    number: usize,
    after_cr: bool,
}

impl<R: BufRead> Lines<R> {
    /// Begins at the start of `text`.
    pub(crate) fn new(text: R) -> Self {
        Self { text, line: Vec::new(), number: 0, after_cr: false }
    }

    /// The next line, or `None` at the end. A line that shows no sign of ending is an error.
    pub(crate) fn next_line(&mut self) -> io::Result<Option<Line<'_>>> {
        self.line.clear();
        let mut read = 0;
        loop {
            let bytes = self.text.fill_buf()?;
            let end = memchr::memchr2(b'\r', b'\n', bytes);
            let length = end.unwrap_or(bytes.len());
            let ending = end.map(|end| bytes[end]);
            self.line.extend(&bytes[..length.min(MAX_FILE_LINE + 1 - self.line.len())]);
            self.text.consume(length + usize::from(end.is_some()));
            read += length;
            match ending {
                None if read > ENDLESS => {
                    let line = self.number + 1;
                    let cause = format!(
                        "line {line} is far longer than the limit of {MAX_FILE_LINE} bytes"
                    );
                    return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
                }
                None if length > 0 => {}
                None if self.line.is_empty() => return Ok(None),
                Some(ending) if self.after_cr && self.line.is_empty() => {
                    self.after_cr = ending == b'\r';
                }
                _ => {
                    self.after_cr = ending == Some(b'\r');
                    break;
                }
            }
        }
        self.number += 1;
        let decode = || encoding_rs::UTF_8.decode_without_bom_handling(&self.line).0;
        let text = (self.line.len() <= MAX_FILE_LINE).then(decode);
        Ok(Some((self.number, text)))
    }
}
