//! A file that holds a table, as text: CSV in some encoding, or a workbook.

use std::io::{self, Cursor, Read};

use calamine::{Data, Range, Reader};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use itertools::Itertools;

use super::TITLE_ROWS;
use super::headings::Headings;
use crate::text::{folded, inert};

/// The largest file, in bytes. A gradebook of 20,000 students and 100 columns takes half.
const LARGEST: u64 = 32 << 20;

/// The most that a workbook may unpack to. That gradebook takes half of this too.
const LARGEST_UNPACKED: u128 = 256 << 20;

/// How the two kinds of workbook begin: a zip archive, and Excel's older form.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// A file's table as CSV, and how to write such text back in the same form.
#[derive(Debug)]
pub(crate) struct SheetFile {
    pub text: String,
    /// It is not CSV, so it cannot be written back as it was.
    pub is_workbook: bool,
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
}

/// Why a file gives no text.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadFile {
    #[error("it is larger than {} MiB, or unpacks to more than {}", LARGEST >> 20, LARGEST_UNPACKED >> 20)]
    TooLarge,
    #[error(
        "line {0} is not {1}; save the file as \"CSV UTF-8\", or pass its encoding, which from Excel \
         is usually --encoding windows-1252"
    )]
    Encoding(usize, &'static str),
    #[error("this workbook cannot be read ({0}); remove any password, or save it as CSV")]
    Workbook(#[from] calamine::Error),
    #[error("name one of its sheets with --sheet: {:?}", .0.iter().format(", "))]
    WhichSheet(Vec<String>),
    #[error(transparent)]
    Csv(#[from] csv::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl SheetFile {
    /// Reads a file. Text is in the `encoding` given, or else UTF-8, unless it begins with a byte
    /// order mark. A workbook needs its `sheet` named if several could be meant.
    pub(crate) fn read(
        file: impl Read,
        encoding: Option<&'static Encoding>,
        sheet: Option<&str>,
    ) -> Result<Self, BadFile> {
        let mut bytes = Vec::new();
        if file.take(LARGEST + 1).read_to_end(&mut bytes)? as u64 > LARGEST {
            return Err(BadFile::TooLarge);
        }
        if WORKBOOKS.iter().any(|start| bytes.starts_with(start)) {
            let text = workbook_as_csv(&bytes, sheet)?;
            return Ok(Self {
                text,
                is_workbook: true,
                encoding: UTF_8,
                has_byte_order_mark: false,
            });
        }
        let (text, encoding, is_faulty) = encoding.unwrap_or(UTF_8).decode(&bytes);
        if is_faulty {
            let lines =
                text.split('\n').take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
            return Err(BadFile::Encoding(lines.count() + 1, encoding.name()));
        }
        let has_byte_order_mark = Encoding::for_bom(&bytes).is_some();
        Ok(Self { text: text.into(), is_workbook: false, encoding, has_byte_order_mark })
    }

    /// Other `text`, as this file would hold it.
    pub(crate) fn encode(&self, text: &str) -> Vec<u8> {
        let mark = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        let text = format!("{mark}{text}");
        match self.encoding {
            it if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            it if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            it => it.encode(&text).0.into(),
        }
    }
}

/// The sheet that is `wanted`, or else the one that has a heading for ids, or else the one that holds
/// anything.
fn workbook_as_csv(bytes: &[u8], wanted: Option<&str>) -> Result<String, BadFile> {
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).ok();
    if archive.and_then(|it| it.decompressed_size()).is_some_and(|it| it > LARGEST_UNPACKED) {
        return Err(BadFile::TooLarge);
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let names = workbook.sheet_names();
    let mut sheets = Vec::new();
    for name in names.iter().filter(|name| wanted.is_none_or(|it| folded(it) == folded(name))) {
        sheets.push((name.clone(), workbook.worksheet_range(name)?));
    }
    sheets.retain(|(_, sheet)| !sheet.is_empty());
    let has_ids = |sheet: &Range<Data>| {
        sheet.rows().take(TITLE_ROWS).any(|row| Headings::new(row.iter().map(cell_text)).has_ids())
    };
    let likeliest = sheets.into_iter().max_set_by_key(|(_, sheet)| has_ids(sheet));
    let sheet = match &likeliest[..] {
        [(_, sheet)] => sheet,
        [] if wanted.is_none() => return Ok(String::new()),
        _ => return Err(BadFile::WhichSheet(names)),
    };
    // The empty rows above it keep each row's number.
    let mut text = vec![b'\n'; sheet.start().map_or(0, |(row, _)| row as usize)];
    let mut csv = csv::Writer::from_writer(&mut text);
    sheet.rows().try_for_each(|row| csv.write_record(row.iter().map(cell_text)))?;
    drop(csv);
    Ok(String::from_utf8_lossy_owned(text))
}

/// A dash by itself is how Moodle writes that there is no grade.
fn cell_text(cell: &Data) -> String {
    match cell {
        Data::String(text) if text != "-" => inert(text).into(),
        _ => cell.to_string(),
    }
}
