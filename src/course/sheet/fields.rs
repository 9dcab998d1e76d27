//! Cuts CSV into fields, and keeps each one's place so that it can be replaced with nothing else
//! changed.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

const LINE_ENDS: [char; 2] = ['\r', '\n'];

pub(in crate::course) struct Field {
    pub value: String,
    /// Where it is in the text, with any quotation marks.
    pub span: Range<usize>,
    pub ends_row: bool,
}

/// The fields from the row that begins at `start` to the end of `text`.
pub(in crate::course) fn fields(
    text: &str,
    start: usize,
    separator: u8,
) -> impl Iterator<Item = Field> {
    let mut parser = ReaderBuilder::new().delimiter(separator).build();
    let mut next = start;
    std::iter::from_fn(move || {
        let start = next;
        let (mut value, mut piece) = (Vec::new(), [0; 64]);
        let ends_row = loop {
            let (result, read, written) = parser.read_field(&text.as_bytes()[next..], &mut piece);
            next += read;
            value.extend(&piece[..written]);
            match result {
                ReadFieldResult::Field { record_end } => break record_end,
                ReadFieldResult::End => return None,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        };
        // The parser has also read any empty lines before the field, and what ends it.
        let read = text[start..next].trim_start_matches(LINE_ENDS);
        let length = if ends_row { read.trim_end_matches(LINE_ENDS).len() } else { read.len() - 1 };
        let start = if read.is_empty() { start } else { next - read.len() };
        let value = String::from_utf8_lossy_owned(value);
        Some(Field { value, span: start..start + length, ends_row })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_field_has_its_own_place_whatever_ends_its_line() {
        let text = "a,\"b,\r\n\"\r\n\r\n,é,\r\n\"\",\rx,";
        let marked = fields(text, 0, b',').collect::<Vec<_>>().into_iter().rfold(
            text.to_owned(),
            |mut marked, field| {
                marked.replace_range(field.span, if field.ends_row { "$" } else { "_" });
                marked
            },
        );
        assert_eq!(marked, "_,$\r\n\r\n_,_,$\r\n_,$\r_,$");
    }
}
