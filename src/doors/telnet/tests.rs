//! What real clients send, split at every position.

use proptest::prelude::*;
use tokio::time::Instant;
use tokio_util::bytes::BufMut;
use tokio_util::codec::Decoder;

use super::*;
use crate::config::{Config, Limit};
use crate::dialogue::{Input, MAX_LINE, Reply};
use crate::doors::StreamConnection;
use crate::doors::decoder::{Decoded, StreamDecoder};
use crate::doors::wire::FILLER;
use crate::session::budget::Limits;
use crate::session::{self, Connection, tests::Lab};
use crate::testing::{ENTER_MOVE, seeded};

/// What the server made of a stream: the player's inputs, and the answers that it sent.
#[derive(Debug, PartialEq)]
enum Seen {
    In(Input),
    Out([u8; 3]),
}

use Seen::{In, Out};

fn line(text: &str) -> Seen {
    In(Input::Line(text.into()))
}

fn decode<'a>(reads: impl IntoIterator<Item = &'a [u8]>) -> Vec<Seen> {
    let mut decoder = StreamDecoder::new(Telnet::default());
    let mut buffer = BytesMut::new();
    let mut decoded = Vec::new();
    for read in reads {
        buffer.put_slice(read);
        decoded.extend(std::iter::from_fn(|| decoder.decode(&mut buffer).unwrap()));
        assert!(buffer.is_empty(), "the decoder leaves no bytes waiting");
    }
    decoded.extend(std::iter::from_fn(|| decoder.decode_eof(&mut buffer).unwrap()));
    let seen = |item| match item {
        Decoded::Input(input) => Some(In(input)),
        Decoded::Answer(answer) => Some(Out(answer)),
        Decoded::Filler => None,
    };
    decoded.into_iter().filter_map(seen).collect()
}

#[track_caller]
fn check(bytes: &[u8], expected: &[Seen]) {
    for cut in 0..=bytes.len() {
        assert_eq!(decode([&bytes[..cut], &bytes[cut..]]), expected, "cut at {cut}");
    }
    assert_eq!(decode(bytes.chunks(1)), expected, "a byte at a time");
}

#[test]
fn every_kind_of_enter_ends_one_line() {
    for enter in ["\n", "\r\n", "\r\0", "\r"] {
        let bytes = format!("3 1{enter}{enter}quit{enter}");
        check(bytes.as_bytes(), &[line("3 1"), line(""), line("quit")]);
    }
}

#[test]
fn a_last_unterminated_line_is_delivered() {
    check(b"3 1\nquit", &[line("3 1"), line("quit")]);
}

#[test]
fn inetutils_opening_is_refused_option_by_option() {
    let opening = b"\xff\xfd\x26\xff\xfb\x26\xff\xfd\x03\xff\xfb\x18\xff\xfb\x1f\xff\xfb\x20\
                    \xff\xfb\x21\xff\xfb\x22\xff\xfb\x27\xff\xfd\x05";
    let answers = [
        b"\xff\xfc\x26",
        b"\xff\xfe\x26",
        b"\xff\xfc\x03",
        b"\xff\xfe\x18",
        b"\xff\xfe\x1f",
        b"\xff\xfe\x20",
        b"\xff\xfe\x21",
        b"\xff\xfe\x22",
        b"\xff\xfe\x27",
        b"\xff\xfc\x05",
    ];
    check(opening, &answers.map(|answer| Out(*answer)));
}

#[test]
fn plink_opening_is_refused_option_by_option() {
    let opening = b"\xff\xfb\x1f\xff\xfb\x20\xff\xfb\x18\xff\xfb\x27\xff\xfd\x01\xff\xfb\x03\
                    \xff\xfd\x03\xff\xfb\x24";
    let answers = [
        b"\xff\xfe\x1f",
        b"\xff\xfe\x20",
        b"\xff\xfe\x18",
        b"\xff\xfe\x27",
        b"\xff\xfc\x01",
        b"\xff\xfe\x03",
        b"\xff\xfc\x03",
        b"\xff\xfe\x24",
    ];
    check(opening, &answers.map(|answer| Out(*answer)));
}

#[test]
fn a_refusal_is_not_answered() {
    check(b"\xff\xfc\x01\xff\xfe\x03q\n", &[line("q")]);
}

#[test]
fn a_window_size_inside_a_line_is_skipped() {
    check(b"3\xff\xfa\x1f\x00\x50\x00\x18\xff\xf0 1\n", &[line("3 1")]);
    check(b"3\xff\xfa\x1f\x00\xff\xff\xf0\x0a\xff\xf0 1\n", &[line("3 1")]);
}

#[test]
fn ctrl_c_z_and_backslash_get_their_timing_mark_before_any_words() {
    for key in [0xf4, 0xed, 0xf3] {
        let bytes = [b"1 3", &[0xff, key, 0xff, 0xfd, 0x06][..], b"q\r\n"].concat();
        check(&bytes, &[Out([0xff, 0xfb, 0x06]), In(Input::Interrupt), line("q")]);
    }
}

#[test]
fn a_raw_ctrl_c_drops_the_line_so_far() {
    check(b"1 3\x03q\n", &[In(Input::Interrupt), line("q")]);
}

#[test]
fn ctrl_d_quits_after_any_unterminated_line() {
    for ctrl_d in [&b"\x04"[..], b"\xff\xec"] {
        check(ctrl_d, &[In(Input::Quit)]);
        check(&[b"3 1", ctrl_d].concat(), &[line("3 1"), In(Input::Quit)]);
    }
}

#[test]
fn backspaces_are_applied() {
    check(b"3 2\x081\n", &[line("3 1")]);
    check(b"\x7f3 2\x7f1\r\0", &[line("3 1")]);
    check(b"3 2\xff\xf71\n", &[line("3 1")]);
    check("3 \u{e9}\x7f1\n".as_bytes(), &[line("3 1")]);
    check(b"oops\x153 1\n", &[line("3 1")]);
}

#[test]
fn escape_sequences_are_dropped() {
    check(b"3\x1b[A \x1b[1;5D\x1bOP\x1b[3~1\n", &[line("3 1")]);
    check(b"\x1b3 1\n", &[line("3 1")]);
    check(b"3 1\x1b[\nq\n", &[line("3 1"), line("q")]);
}

#[test]
fn bytes_that_are_not_utf8_do_not_end_the_stream() {
    check(b"\xe9\xff\xff\nq\n", &[line("\u{fffd}\u{fffd}"), line("q")]);
}

#[test]
fn a_line_over_the_limit_is_one_item_and_the_stream_goes_on() {
    let longest = "x".repeat(MAX_LINE);
    check(format!("{longest}\r\n").as_bytes(), &[line(&longest)]);
    check(format!("{longest}x\r\nq\n").as_bytes(), &[In(Input::TooLong), line("q")]);
}

#[tokio::test]
async fn replies_go_out_with_cr_lf() {
    let mut bytes = Vec::new();
    let mut connection =
        StreamConnection::new(tokio::io::join(tokio::io::empty(), &mut bytes), Telnet::default());
    connection.send(&Reply::Notice("Hello.".into()));
    connection.flush().await.unwrap();
    assert_eq!(bytes, b"\r\n* Hello.\r\n");
}

#[tokio::test(start_paused = true)]
async fn an_endless_line_or_subnegotiation_is_slowed_like_any_flood() {
    let lab = Lab::new([]);
    let config = Config { max_lines_per_second: Limit(10), ..Config::default() };
    lab.services.set_limits(Limits::of(&config));
    for (start, end) in [(&b""[..], &b"\n"[..]), (b"\xff\xfa", b"\xff\xf0\n")] {
        let script = [start, &vec![b'x'; 75 * FILLER as usize], end, b"3 1\n"].concat();
        let mut replies = Vec::new();
        let mut connection =
            StreamConnection::new(tokio::io::join(&script[..], &mut replies), Telnet::default());
        let began = Instant::now();
        session::run(&mut connection, Box::default(), &lab.services).await.unwrap();
        assert_eq!(began.elapsed().as_secs(), 2);
        assert!(replies.ends_with(ENTER_MOVE.as_bytes()));
    }
}

/// Bytes that lean toward the ones with a meaning.
fn streams() -> impl Strategy<Value = Vec<u8>> {
    let special =
        prop::sample::select(&b"\r\n\0\x03\x04\x06\x08\x1b[\xec\xf0\xfa\xfb\xfd\xff\xff"[..]);
    prop::collection::vec(prop_oneof![any::<u8>(), special], 0..200)
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn how_bytes_are_split_makes_no_difference(bytes in streams(), size in 1..9usize) {
        prop_assert_eq!(decode(bytes.chunks(size)), decode([&bytes[..]]));
    }

    #[test]
    fn no_ascii_control_character_but_a_tab_reaches_a_line(bytes in streams()) {
        for seen in decode([&bytes[..]]) {
            if let In(Input::Line(text)) = seen {
                prop_assert!(!text.contains(|c: char| c.is_ascii_control() && c != '\t'), "{text:?}");
            }
        }
    }

    #[test]
    fn plain_lines_come_through_unchanged(lines in prop::collection::vec("[ -~]{0,30}", 0..9)) {
        let bytes: String = lines.iter().map(|text| format!("{text}\r\n")).collect();
        let expected: Vec<_> = lines.iter().map(|text| line(text)).collect();
        prop_assert_eq!(decode([bytes.as_bytes()]), expected);
    }
}
